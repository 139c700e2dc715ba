/* OpenSSLCertificateSigningRequest: making requests, and certificates from them. */
#include "ext/openssl/certificates/request.stub.h"
#include "ext/openssl/settings.h"

#include <limits.h>

enum { X509_VERSION_THREE = 2, LONGEST_SERIAL = 200 };

static X509_REQ **request_in(Object *object)
{
    return NATIVE_STATE(X509_REQ *, object);
}

static void free_request(Object *object)
{
    if (*request_in(object))
        crypto.X509_REQ_free(*request_in(object));
    *request_in(object) = NULL;
}

const NativeClass native_OpenSSLCertificateSigningRequest = {
    .size = sizeof(X509_REQ *),
    .free = free_request,
    .holds_external_memory = true,
    .compare = compare_never,
    .refuses_new =
        "Cannot directly construct OpenSSLCertificateSigningRequest, use openssl_csr_new() instead"};

static X509_REQ *begin_with_request(Scope *scope, Value source)
{
    if (!scope_begin(scope))
        return NULL;
    if (source.type == TYPE_OBJECT)
        return *request_in(source.object);
    BIO *input = open_source(scope, source);
    return input ? OWN(scope, crypto.PEM_read_bio_X509_REQ(input, NULL, give_passphrase, NULL),
                       crypto.X509_REQ_free)
                 : NULL;
}

/* Making a request. These are false after a warning. */

static bool add_name_entry(Scope *scope, X509_NAME *name, int id, Value value)
{
    const String *text = scope_own_string(scope, value_to_string(value));
    if (text && text->length < INT_MAX &&
        crypto.X509_NAME_add_entry_by_NID(name, id, MBSTRING_UTF8, bytes_of(text), (int)text->length, -1, 0))
        return true;
    warn_false("dn: add_entry_by_NID %d -> %s (failed; check error queue and value of string_mask OpenSSL "
               "option if illegal characters are reported)",
               id, text ? text->data : "");
    return false;
}

static bool add_given_names(Scope *scope, X509_NAME *name, const Array *fields)
{
    array_each(field, fields) {
        const String *key = entry_key(field).string;
        int id = key ? crypto.OBJ_txt2nid(key->data) : NID_undef;
        Value value = entry_value(field);
        if (key && id == NID_undef)
            warn_false("dn: %s is not a recognized name", key->data);
        if (id != NID_undef && value.type != TYPE_ARRAY && !add_name_entry(scope, name, id, value))
            return false;
        if (id == NID_undef || value.type != TYPE_ARRAY)
            continue;
        array_append(&scope->held, value_retain(value));
        array_each(item, value.array) {
            if (!add_name_entry(scope, name, id, entry_value(item)))
                return false;
        }
    }
    return true;
}

static const void *section_named_by(const Settings *settings, const char *setting)
{
    const char *section = settings_text(settings, setting);
    return section ? crypto.NCONF_get_section(settings->file, section) : NULL;
}

/* From lines such as "0.organizationName_default = Example", for the fields that were not given. */
static bool add_default_names(Scope *scope, X509_NAME *name, const Settings *settings)
{
    const void *lines = section_named_by(settings, "distinguished_name");
    for (int i = 0; i < stack_count(lines); i++) {
        const CONF_VALUE *line = stack_item(lines, i);
        const char *suffix = strrchr(line->name, '_'), *mark = strpbrk(line->name, ":,.");
        const char *start = mark && mark < suffix ? mark + 1 : line->name;
        if (!suffix || strcmp(suffix, "_default") != 0)
            continue;
        const char *type = scope_own_string(scope, string_new((Span){start, (size_t)(suffix - start)}))->data;
        if (crypto.X509_NAME_get_index_by_NID(name, crypto.OBJ_txt2nid(type), -1) < 0 &&
            !crypto.X509_NAME_add_entry_by_txt(name, type, MBSTRING_UTF8, (unsigned char *)line->value, -1,
                                               -1, 0))
            return complain("add_entry_by_txt %s -> %s (failed)", type, line->value);
    }
    return true;
}

static bool add_attributes(Scope *scope, X509_REQ *made, const Array *attributes)
{
    array_each(field, attributes) {
        const String *key = entry_key(field).string;
        int id = key ? crypto.OBJ_txt2nid(key->data) : NID_undef;
        if (key && id == NID_undef)
            warn_false("attribs: attribute name %s is not recognized", key->data);
        const String *text =
            id == NID_undef ? NULL : scope_own_string(scope, value_to_string(entry_value(field)));
        if (text &&
            (text->length > INT_MAX ||
             !crypto.X509_REQ_add1_attr_by_NID(made, id, MBSTRING_UTF8, bytes_of(text), (int)text->length)))
            return complain("attribs: add_attr_by_NID %d -> %s (failed)", id, text->data);
    }
    return !exception_pending();
}

static bool add_request_extensions(X509_REQ *made, const Settings *settings)
{
    X509V3_CTX context;
    crypto.X509V3_set_ctx(&context, NULL, NULL, made, NULL, 0);
    crypto.X509V3_set_nconf(&context, settings->file);
    return !settings->request_extensions ||
           crypto.X509V3_EXT_REQ_add_nconf(settings->file, &context, settings->request_extensions, made) ||
           complain("Error loading extension section %s", settings->request_extensions);
}

Value php_openssl_csr_new(Array *distinguished_names, Value *private_key, Array *options,
                          Array *extra_attributes)
{
    SCOPED scope = {0};
    Settings settings;
    if (!scope_begin(&scope) || !settings_read(&scope, &settings, options))
        return value_bool(false);
    Value source = value_copy_deref(*private_key);
    array_append(&scope.held, source);
    EVP_PKEY *given = key_of_argument(&scope, source, KEY_PRIVATE, NULL);
    EVP_PKEY *key = given || exception_pending() ? given : generate_key(&scope, &settings);
    if (!key)
        return warn_false("Unable to generate a private key");
    Object *object = object_new(class_OpenSSLCertificateSigningRequest());
    array_append(&scope.held, value_object(object));
    X509_REQ *made = *request_in(object) = crypto.X509_REQ_new();
    X509_NAME *name = crypto.X509_REQ_get_subject_name(made);
    if (!add_given_names(&scope, name, distinguished_names) || !add_default_names(&scope, name, &settings) ||
        (extra_attributes && !add_attributes(&scope, made, extra_attributes)) ||
        !crypto.X509_REQ_set_pubkey(made, key) || !add_request_extensions(made, &settings))
        return value_bool(false);
    if (crypto.X509_REQ_sign(made, key, settings_digest_for(&settings, key)) <= 0)
        return warn_false("Error signing request");
    if (!given)
        place_assign(private_key, new_key_object(key, KEY_PRIVATE));
    return value_object(object_retain(object));
}

/* Signing one */

static bool set_serial(Scope *scope, X509 *certificate, int64_t serial, const String *hex)
{
    ASN1_INTEGER *field = crypto.X509_get_serialNumber(certificate);
    if (!hex)
        return crypto.ASN1_INTEGER_set_int64(field, serial);
    BIGNUM *number = NULL;
    int used = hex->length <= LONGEST_SERIAL ? crypto.BN_hex2bn(&number, hex->data) : -1;
    if (OWN(scope, number, crypto.BN_clear_free) && used == (int)hex->length)
        return crypto.BN_to_ASN1_INTEGER(number, field);
    return complain(used < 0 ? "Error parsing serial number because it is too long"
                             : "Error parsing serial number");
}

static bool fill_certificate(X509 *certificate, X509_REQ *wanted, X509 *issuer, int64_t days,
                             const Settings *settings)
{
    if (!crypto.X509_set_version(certificate, X509_VERSION_THREE) ||
        !crypto.X509_set_subject_name(certificate, crypto.X509_REQ_get_subject_name(wanted)) ||
        !crypto.X509_set_issuer_name(certificate, crypto.X509_get_subject_name(issuer)) ||
        !crypto.X509_time_adj_ex(crypto.X509_getm_notBefore(certificate), 0, 0, NULL) ||
        !crypto.X509_time_adj_ex(crypto.X509_getm_notAfter(certificate), (int)days, 0, NULL) ||
        !crypto.X509_set_pubkey(certificate, crypto.X509_REQ_get0_pubkey(wanted)))
        return false;
    X509V3_CTX context;
    crypto.X509V3_set_ctx(&context, issuer, certificate, NULL, NULL, 0);
    crypto.X509V3_set_nconf(&context, settings->file);
    return !settings->certificate_extensions ||
           crypto.X509V3_EXT_add_nconf(settings->file, &context, settings->certificate_extensions,
                                       certificate);
}

Value php_openssl_csr_sign(Value csr, Value ca_certificate, Value private_key, int64_t days, Array *options,
                           int64_t serial, String *serial_hex)
{
    SCOPED scope = {0};
    X509_REQ *wanted = begin_with_request(&scope, csr);
    if (!wanted)
        return warn_false("X.509 Certificate Signing Request cannot be retrieved");
    X509 *issuer = NULL;
    if (ca_certificate.type != TYPE_NULL && !(issuer = certificate_of_argument(&scope, ca_certificate)))
        return warn_false("X.509 Certificate cannot be retrieved");
    EVP_PKEY *key = key_of_argument(&scope, private_key, KEY_PRIVATE, NULL);
    if (!key)
        return warn_false("Cannot get private key from parameter 3");
    if (issuer && !crypto.X509_check_private_key(issuer, key))
        return warn_false("Private key does not correspond to signing cert");
    if (days < 0 || days > INT_MAX)
        return warn_false("Days must be between 0 and %d", INT_MAX);
    Settings settings;
    if (!settings_read(&scope, &settings, options))
        return value_bool(false);
    EVP_PKEY *subject_key = crypto.X509_REQ_get0_pubkey(wanted);
    if (!subject_key || crypto.X509_REQ_verify(wanted, subject_key) <= 0)
        return warn_false(subject_key ? "Signature did not match the certificate request"
                                      : "Error unpacking public key");
    X509 *certificate = OWN(&scope, crypto.X509_new(), crypto.X509_free);
    if (!set_serial(&scope, certificate, serial, serial_hex) ||
        !fill_certificate(certificate, wanted, issuer ? issuer : certificate, days, &settings))
        return value_bool(false);
    if (crypto.X509_sign(certificate, key, settings_digest_for(&settings, key)) <= 0)
        return warn_false("Failed to sign it");
    /* A copy has forgotten what was worked out about it while it was incomplete. */
    X509 *finished = OWN(&scope, crypto.X509_dup(certificate), crypto.X509_free);
    return finished ? new_certificate_object(finished) : value_bool(false);
}

/* Reading one */

static Value export_request(Value source, Destination destination, bool has_text)
{
    SCOPED scope = {0};
    X509_REQ *read = begin_with_request(&scope, source);
    if (!read)
        return warn_false("X.509 Certificate Signing Request cannot be retrieved");
    BIO *output = open_destination(&scope, destination);
    return finish_export(destination, output,
                         output && (!has_text || crypto.X509_REQ_print(output, read)) &&
                             crypto.PEM_write_bio_X509_REQ(output, read));
}

Value php_openssl_csr_export(Value csr, Value *output, bool no_text)
{
    return export_request(csr, (Destination){.place = output}, !no_text);
}

Value php_openssl_csr_export_to_file(Value csr, String *output_filename, bool no_text)
{
    return export_request(csr, (Destination){output_filename}, !no_text);
}

Value php_openssl_csr_get_subject(Value csr, bool short_names)
{
    SCOPED scope = {0};
    const X509_REQ *read = begin_with_request(&scope, csr);
    return read ? value_array(name_to_array(crypto.X509_REQ_get_subject_name(read), short_names))
                : value_bool(false);
}

/* Through its encoding, since a new request still holds the private key too. */
Value php_openssl_csr_get_public_key(Value csr, bool short_names)
{
    SCOPED scope = {0};
    const X509_REQ *read = begin_with_request(&scope, csr);
    BIO *bytes = read ? open_memory(&scope) : NULL;
    X509_REQ *copy = bytes && crypto.i2d_X509_REQ_bio(bytes, read)
                         ? OWN(&scope, crypto.d2i_X509_REQ_bio(bytes, NULL), crypto.X509_REQ_free)
                         : NULL;
    return new_key_object(copy ? crypto.X509_REQ_get0_pubkey(copy) : NULL, KEY_PUBLIC);
}
