/* PKCS #12: a key and its certificates under one password. */
#include "ext/openssl/certificates/certificate.stub.h"
#include "ext/openssl/openssl.h"

static Value export_bundle(Value source, Destination destination, Value private_key, const String *passphrase,
                           const Array *options)
{
    SCOPED scope = {0};
    X509 *certificate = begin_with_certificate(&scope, source);
    if (!certificate)
        return warn_false("X.509 Certificate cannot be retrieved");
    EVP_PKEY *key = key_of_argument(&scope, private_key, KEY_PRIVATE, NULL);
    if (!key)
        return warn_false("Cannot get private key from parameter 3");
    if (!crypto.X509_check_private_key(certificate, key))
        return warn_false("Private key does not correspond to cert");
    Value extra = option_named(options, "extracerts");
    CertificateStack *chain = NULL;
    if (extra.type != TYPE_UNDEF && !(chain = certificates_of_argument(&scope, extra)))
        return warn_false("Cannot get certificate for array item");
    const String *name = string_option(options, "friendly_name");
    const PKCS12 *bundle = OWN(&scope,
                               crypto.PKCS12_create(passphrase->data, name ? name->data : NULL, key,
                                                    certificate, chain, 0, 0, 0, 0, 0),
                               crypto.PKCS12_free);
    BIO *output = bundle ? open_destination(&scope, destination) : NULL;
    return finish_export(destination, output, output && crypto.i2d_PKCS12_bio(output, bundle));
}

Value php_openssl_pkcs12_export(Value certificate, Value *output, Value private_key, String *passphrase,
                                Array *options)
{
    return export_bundle(certificate, (Destination){.place = output}, private_key, passphrase, options);
}

Value php_openssl_pkcs12_export_to_file(Value certificate, String *output_filename, Value private_key,
                                        String *passphrase, Array *options)
{
    return export_bundle(certificate, (Destination){output_filename}, private_key, passphrase, options);
}

Value php_openssl_pkcs12_read(String *pkcs12, Value *certificates, String *passphrase)
{
    SCOPED scope = {0};
    BIO *input = scope_begin(&scope) ? open_bytes(&scope, string_span(pkcs12)) : NULL;
    PKCS12 *bundle = input ? OWN(&scope, crypto.d2i_PKCS12_bio(input, NULL), crypto.PKCS12_free) : NULL;
    EVP_PKEY *key = NULL;
    X509 *certificate = NULL;
    CertificateStack *chain = NULL;
    if (!bundle || !crypto.PKCS12_parse(bundle, passphrase->data, &key, &certificate, &chain))
        return value_bool(false);
    OWN(&scope, chain, free_certificates);
    OWN(&scope, key, crypto.EVP_PKEY_free);
    Array *parts = array_empty(), *extra = array_empty();
    if (OWN(&scope, certificate, crypto.X509_free))
        array_set_field(&parts, "cert", certificate_to_pem(&scope, certificate));
    BIO *pem = open_memory(&scope);
    if (key && crypto.PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL))
        array_set_field(&parts, "pkey", contents_of(pem));
    for (int i = 0; i < stack_count(chain); i++)
        array_append(&extra, certificate_to_pem(&scope, stack_item(chain, i)));
    if (array_count(extra))
        array_set_field(&parts, "extracerts", value_array(extra));
    return value_bool(place_assign(certificates, value_array(parts)));
}
