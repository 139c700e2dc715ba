#include "ext/openssl/settings.h"

#include "vm/request/environment.h"

#include <stdlib.h>

enum { DEFAULT_KEY_BITS = 2048 };

static const char *configured(const CONF *file, const char *section, const char *name)
{
    crypto.ERR_set_mark();
    const char *text = crypto.NCONF_get_string(file, section, name);
    crypto.ERR_pop_to_mark();
    return text;
}

const char *settings_text(const Settings *settings, const char *name)
{
    return configured(settings->file, settings->section, name);
}

/* An error handler could change the options, so the text is held. */
static const char *option_or(Scope *scope, const Array *options, const char *name, const char *otherwise)
{
    String *option = string_option(options, name);
    return option ? scope_own_string(scope, string_retain(option))->data : otherwise;
}

/* A system without the default file gets the built-in defaults. */
static CONF *load_file(Scope *scope, const Array *options)
{
    CONF *file = OWN(scope, crypto.NCONF_new(NULL), crypto.NCONF_free);
    const String *chosen = string_option(options, "config");
    if (chosen) {
        const char *path = checked_path(scope, chosen, 0);
        return path && crypto.NCONF_load(file, path, NULL) > 0 ? file : NULL;
    }
    String *path = environment_get(SPAN("OPENSSL_CONF"));
    path = scope_own_string(
        scope, path ? path : string_printf("%s/openssl.cnf", crypto.X509_get_default_cert_area()));
    crypto.ERR_set_mark();
    crypto.NCONF_load(file, path->data, NULL);
    crypto.ERR_pop_to_mark();
    return file;
}

static bool add_object_names(const Settings *settings)
{
    const char *section = configured(settings->file, NULL, "oid_section");
    const void *entries = section ? crypto.NCONF_get_section(settings->file, section) : NULL;
    for (int i = 0; i < stack_count(entries); i++) {
        const CONF_VALUE *entry = stack_item(entries, i);
        if (crypto.OBJ_sn2nid(entry->name) == NID_undef && crypto.OBJ_ln2nid(entry->name) == NID_undef &&
            crypto.OBJ_create(entry->value, entry->name, entry->name) == NID_undef) {
            warn_false("Problem creating object %s=%s", entry->name, entry->value);
            return false;
        }
    }
    return true;
}

static bool check_extensions(const Settings *settings, const char *kind, const char *section,
                             const Array *options)
{
    X509V3_CTX context;
    crypto.X509V3_set_ctx(&context, NULL, NULL, NULL, NULL, X509V3_CTX_TEST);
    crypto.X509V3_set_nconf(&context, settings->file);
    if (!section || crypto.X509V3_EXT_add_nconf(settings->file, &context, section, NULL))
        return true;
    const String *file = string_option(options, "config");
    warn_false("Error loading %s section %s of %s", kind, section, file ? file->data : "openssl.cnf");
    return false;
}

static bool read_key_cipher(Settings *settings, const Array *options)
{
    Value encrypts = option_named(options, "encrypt_key"),
          cipher = option_named(options, "encrypt_key_cipher");
    const char *text = settings_text(settings, "encrypt_key");
    if (encrypts.type == TYPE_UNDEF ? text && strcmp(text, "no") == 0
                                    : encrypts.type != TYPE_BOOL || !encrypts.integer)
        return true;
    settings->key_cipher =
        cipher_of_value(cipher.type == TYPE_INT ? cipher : value_string(LITERAL("des-ede3-cbc")));
    if (!settings->key_cipher)
        warn_false("Unknown cipher algorithm for private key");
    return settings->key_cipher;
}

bool settings_read(Scope *scope, Settings *settings, const Array *options)
{
    *settings =
        (Settings){load_file(scope, options), option_or(scope, options, "config_section_name", "req")};
    if (!settings->file || !add_object_names(settings) || !read_key_cipher(settings, options))
        return false;
    const char *bits = settings_text(settings, "default_bits");
    const char *digest = option_or(scope, options, "digest_alg", settings_text(settings, "default_md"));
    settings->digest = digest ? crypto.EVP_get_digestbyname(digest) : NULL;
    if (!settings->digest)
        settings->digest = crypto.EVP_get_digestbyname("sha256");
    settings->key_bits =
        int_or(option_named(options, "private_key_bits"), bits ? strtol(bits, NULL, 10) : DEFAULT_KEY_BITS);
    settings->key_type = int_or(option_named(options, "private_key_type"), KEY_RSA);
    settings->curve = settings->key_type == KEY_EC ? option_or(scope, options, "curve_name", NULL) : NULL;
    if (settings->curve && crypto.OBJ_sn2nid(settings->curve) == NID_undef) {
        warn_false("Unknown elliptic curve (short) name %s", settings->curve);
        return false;
    }
    settings->certificate_extensions =
        option_or(scope, options, "x509_extensions", settings_text(settings, "x509_extensions"));
    settings->request_extensions =
        option_or(scope, options, "req_extensions", settings_text(settings, "req_extensions"));
    return check_extensions(settings, "extensions_section", settings->certificate_extensions, options) &&
           check_extensions(settings, "request_extensions_section", settings->request_extensions, options);
}

const EVP_MD *settings_digest_for(const Settings *settings, const EVP_PKEY *key)
{
    return crypto.EVP_PKEY_is_a(key, "ED25519") || crypto.EVP_PKEY_is_a(key, "ED448") ? NULL
                                                                                      : settings->digest;
}
