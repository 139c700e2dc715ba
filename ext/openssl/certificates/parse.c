/* openssl_x509_parse. */
#include "ext/openssl/certificates/certificate.stub.h"
#include "ext/openssl/openssl.h"
#include "vm/request/shield.h"

#include <time.h>

/* Takes bytes that OpenSSL allocated. */
static Value take_bytes(void *bytes, size_t length)
{
    return WITH_CLEANUP(value_from_bytes(bytes, length), free_crypto_memory(bytes));
}

Array *name_to_array(const X509_NAME *name, bool has_short_names)
{
    Array *fields = array_empty();
    for (int i = 0; i < crypto.X509_NAME_entry_count(name); i++) {
        const X509_NAME_ENTRY *entry = crypto.X509_NAME_get_entry(name, i);
        int id = crypto.OBJ_obj2nid(crypto.X509_NAME_ENTRY_get_object(entry));
        unsigned char *utf8 = NULL;
        int length = crypto.ASN1_STRING_to_UTF8(&utf8, crypto.X509_NAME_ENTRY_get_data(entry));
        if (length < 0)
            continue;
        Value text = take_bytes(utf8, (size_t)length);
        String *key = string_from_chars((has_short_names ? crypto.OBJ_nid2sn : crypto.OBJ_nid2ln)(id));
        Value *field = array_slot_string(&fields, key);
        string_release(key);
        if (field->type == TYPE_STRING)
            *field = value_array(array_new_list(field, 1));
        if (field->type == TYPE_ARRAY)
            array_append(&field->array, text);
        else
            *field = text;
    }
    return fields;
}

static Value take_text(char *text)
{
    return take_bytes(text, text ? strlen(text) : 0);
}

static Value timestamp_of(const ASN1_TIME *time)
{
    struct tm fields;
    return value_int(crypto.ASN1_TIME_to_tm(time, &fields) ? timegm(&fields) : -1);
}

static Array *purposes_of(X509 *certificate, bool has_short_names)
{
    Array *purposes = array_empty();
    for (int i = 0; i < crypto.X509_PURPOSE_get_count(); i++) {
        const X509_PURPOSE *purpose = crypto.X509_PURPOSE_get0(i);
        Value facts[] = {value_bool(crypto.X509_check_purpose(certificate, purpose->purpose, false)),
                         value_bool(crypto.X509_check_purpose(certificate, purpose->purpose, true)),
                         value_from_chars(has_short_names ? purpose->sname : purpose->name)};
        array_set_int(&purposes, purpose->purpose, value_array(array_new_list(facts, COUNT_OF(facts))));
    }
    return purposes;
}

/* OpenSSL would cut a name at a NUL byte, and so make it look like another. */
static bool print_alternative_names(Scope *scope, BIO *output, X509_EXTENSION *extension)
{
    GENERAL_NAMES *names = OWN(scope, crypto.X509V3_EXT_d2i(extension), crypto.GENERAL_NAMES_free);
    for (int i = 0; i < stack_count(names); i++) {
        GENERAL_NAME *name = stack_item(names, i);
        const char *label = name->type == GEN_EMAIL ? "email:"
                            : name->type == GEN_DNS ? "DNS:"
                            : name->type == GEN_URI ? "URI:"
                                                    : NULL;
        crypto.BIO_printf(output, "%s%s", i ? ", " : "", label ? label : "");
        if (label)
            crypto.BIO_write(output, name->d.ia5->data, name->d.ia5->length);
        else
            crypto.GENERAL_NAME_print(output, name);
    }
    return names;
}

static Array *extensions_of(Scope *scope, const X509 *certificate)
{
    Array *extensions = array_empty();
    for (int i = 0; i < crypto.X509_get_ext_count(certificate); i++) {
        X509_EXTENSION *extension = crypto.X509_get_ext(certificate, i);
        const ASN1_OBJECT *object = crypto.X509_EXTENSION_get_object(extension);
        int id = crypto.OBJ_obj2nid(object);
        char number[256] = "";
        crypto.OBJ_obj2txt(number, sizeof(number), object, true);
        BIO *text = open_memory(scope);
        bool is_printed = id == NID_subject_alt_name ? print_alternative_names(scope, text, extension)
                                                     : crypto.X509V3_EXT_print(text, extension, 0, 0);
        array_set_span(&extensions, span_of(id == NID_undef ? number : crypto.OBJ_nid2sn(id)),
                       is_printed ? contents_of(text)
                                  : value_from_asn1(crypto.X509_EXTENSION_get_data(extension)));
    }
    return extensions;
}

Value php_openssl_x509_parse(Value certificate, bool short_names)
{
    SCOPED scope = {0};
    X509 *read = begin_with_certificate(&scope, certificate);
    if (!read)
        return value_bool(false);
    const X509_NAME *subject = crypto.X509_get_subject_name(read);
    const ASN1_INTEGER *serial = crypto.X509_get0_serialNumber(read);
    const ASN1_TIME *from = crypto.X509_get0_notBefore(read), *to = crypto.X509_get0_notAfter(read);
    const char *alias = (char *)crypto.X509_alias_get0(read, NULL);
    int signature = crypto.X509_get_signature_nid(read);
    Array *fields = array_empty();
    array_set_field(&fields, "name", take_text(crypto.X509_NAME_oneline(subject, NULL, 0)));
    array_set_field(&fields, "subject", value_array(name_to_array(subject, short_names)));
    array_set_field(&fields, "hash",
                    value_string(string_printf("%08lx", crypto.X509_subject_name_hash(read))));
    array_set_field(&fields, "issuer",
                    value_array(name_to_array(crypto.X509_get_issuer_name(read), short_names)));
    array_set_field(&fields, "version", value_int(crypto.X509_get_version(read)));
    array_set_field(&fields, "serialNumber", take_text(crypto.i2s_ASN1_INTEGER(NULL, serial)));
    array_set_field(&fields, "serialNumberHex",
                    take_text(crypto.BN_bn2hex(
                        OWN(&scope, crypto.ASN1_INTEGER_to_BN(serial, NULL), crypto.BN_clear_free))));
    array_set_field(&fields, "validFrom", value_from_asn1(from));
    array_set_field(&fields, "validTo", value_from_asn1(to));
    array_set_field(&fields, "validFrom_time_t", timestamp_of(from));
    array_set_field(&fields, "validTo_time_t", timestamp_of(to));
    if (alias)
        array_set_field(&fields, "alias", value_from_chars(alias));
    array_set_field(&fields, "signatureTypeSN", value_from_chars(crypto.OBJ_nid2sn(signature)));
    array_set_field(&fields, "signatureTypeLN", value_from_chars(crypto.OBJ_nid2ln(signature)));
    array_set_field(&fields, "signatureTypeNID", value_int(signature));
    array_set_field(&fields, "purposes", value_array(purposes_of(read, short_names)));
    array_set_field(&fields, "extensions", value_array(extensions_of(&scope, read)));
    return value_array(fields);
}
