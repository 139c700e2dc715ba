/* Signed and encrypted messages in files: S/MIME with PKCS #7, and its successor CMS. */
#include "ext/openssl/certificates/messages.stub.h"
#include "ext/openssl/openssl.h"

typedef enum Encoding { ENCODING_DER, ENCODING_SMIME, ENCODING_PEM } Encoding;

/* What the two formats share */

/* The first two arguments of most of these functions. */
typedef struct Files {
    BIO *input, *output;
} Files;

static bool open_files(Scope *scope, Files *files, const String *input, const String *output)
{
    files->input = open_file(scope, input, "rb", 1);
    files->output = files->input ? open_file(scope, output, "wb", 2) : NULL;
    return files->output;
}

static Value finish_file(BIO *output, bool is_written)
{
    return value_bool(is_written && crypto.BIO_ctrl(output, BIO_CTRL_FLUSH, 0, NULL) > 0);
}

static bool rewind_file(BIO *file)
{
    return crypto.BIO_ctrl(file, BIO_CTRL_RESET, 0, NULL) >= 0;
}

/* A line break that does not fold the line would start another header, or the body. */
static bool is_one_header(const String *text)
{
    for (const char *at = text->data; (at = strpbrk(at, "\r\n"));) {
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        if (*at != ' ' && *at != '\t')
            return false;
    }
    return true;
}

static bool write_headers(Scope *scope, BIO *output, const Array *headers)
{
    array_each(entry, headers ? headers : array_empty()) {
        const String *name = entry_key(entry).string,
                     *text = scope_own_string(scope, value_to_string(entry_value(entry)));
        if (!text)
            return false;
        if (name && !(is_one_header(name) && is_one_header(text)))
            return complain("A header must not contain a line break");
        crypto.BIO_printf(output, "%s%s%s\n", name ? name->data : "", name ? ": " : "", text->data);
    }
    return true;
}

typedef struct Signer {
    X509 *certificate;
    EVP_PKEY *key;
    CertificateStack *others;
} Signer;

static bool prepare_signing(Scope *scope, Signer *signer, Value certificate, Value key, const String *others,
                            uint32_t others_position)
{
    *signer = (Signer){0};
    if (!scope_begin(scope) ||
        (others && !(signer->others = certificates_in_file(scope, others, others_position))))
        return false;
    signer->key = key_of_argument(scope, key, KEY_PRIVATE, NULL);
    signer->certificate = signer->key ? certificate_of_argument(scope, certificate) : NULL;
    if (!signer->certificate)
        warn_false(signer->key ? "X.509 Certificate cannot be retrieved" : "Error getting private key");
    return signer->certificate;
}

static bool open_files_to_sign(Scope *scope, Files *files, const String *input, const String *output)
{
    return open_files(scope, files, input, output) ||
           complain("Error opening %s file %s!", files->input ? "output" : "input",
                    (files->input ? output : input)->data);
}

static bool prepare_decrypting(Scope *scope, Signer *recipient, Value certificate, Value key)
{
    recipient->certificate = begin_with_certificate(scope, certificate);
    recipient->key =
        recipient->certificate
            ? key_of_argument(scope, key.type == TYPE_NULL ? certificate : key, KEY_PRIVATE, NULL)
            : NULL;
    if (!recipient->key)
        warn_false(recipient->certificate ? "Unable to get private key"
                                          : "X.509 Certificate cannot be retrieved");
    return recipient->key;
}

static const EVP_CIPHER *chosen_cipher(Value algorithm)
{
    const EVP_CIPHER *cipher = cipher_of_value(algorithm);
    if (!cipher)
        warn_false("Failed to get cipher");
    return cipher;
}

/* The optional files of a verification, which are its arguments 3 to 7. */
typedef struct Verification {
    const String *signers_path;
    const Array *trusted;
    const String *others_path, *content_path, *structure_path;
    X509_STORE *store;
    CertificateStack *others;
    BIO *content, *structure;
} Verification;

static bool prepare_verification(Scope *scope, Verification *check)
{
    return scope_begin(scope) &&
           (!check->others_path || (check->others = certificates_in_file(scope, check->others_path, 5))) &&
           (check->store = open_trust_store(scope, check->trusted)) &&
           (!check->content_path || (check->content = open_file(scope, check->content_path, "wb", 6))) &&
           (!check->structure_path || (check->structure = open_file(scope, check->structure_path, "wb", 7)));
}

/* Takes the stack, but not what is in it. */
static bool write_signers(Scope *scope, const Verification *check, CertificateStack *signers)
{
    OWN(scope, signers, crypto.OPENSSL_sk_free);
    if (!check->signers_path)
        return true;
    BIO *file = open_file(scope, check->signers_path, "wb", 3);
    if (!file)
        return complain("Signature OK, but cannot open file %s for writing", check->signers_path->data);
    for (int i = 0; i < stack_count(signers); i++)
        crypto.PEM_write_bio_X509(file, stack_item(signers, i));
    return true;
}

static Value assign_contents(Scope *scope, Value *place, const void *certificates, const void *revocations)
{
    Array *list = array_empty();
    for (int i = 0; i < stack_count(certificates); i++)
        array_append(&list, certificate_to_pem(scope, stack_item(certificates, i)));
    for (int i = 0; i < stack_count(revocations); i++) {
        BIO *pem = open_memory(scope);
        crypto.PEM_write_bio_X509_CRL(pem, stack_item(revocations, i));
        array_append(&list, contents_of(pem));
    }
    return value_bool(place_assign(place, value_array(list)));
}

/* PKCS #7 */

Value php_openssl_pkcs7_sign(String *input_filename, String *output_filename, Value certificate,
                             Value private_key, Array *headers, int64_t flags,
                             String *untrusted_certificates_filename)
{
    SCOPED scope = {0};
    Signer signer;
    Files files;
    if (!prepare_signing(&scope, &signer, certificate, private_key, untrusted_certificates_filename, 7) ||
        !open_files_to_sign(&scope, &files, input_filename, output_filename))
        return value_bool(false);
    PKCS7 *message =
        OWN(&scope, crypto.PKCS7_sign(signer.certificate, signer.key, signer.others, files.input, (int)flags),
            crypto.PKCS7_free);
    if (!message)
        return warn_false("Error creating PKCS7 structure!");
    return finish_file(files.output,
                       rewind_file(files.input) && write_headers(&scope, files.output, headers) &&
                           crypto.SMIME_write_PKCS7(files.output, message, files.input, (int)flags));
}

Value php_openssl_pkcs7_verify(String *input_filename, int64_t flags, String *signers_certificates_filename,
                               Array *ca_info, String *untrusted_certificates_filename, String *content,
                               String *output_filename)
{
    SCOPED scope = {0};
    Verification check = {signers_certificates_filename, ca_info, untrusted_certificates_filename, content,
                          output_filename};
    BIO *input = prepare_verification(&scope, &check) ? open_file(&scope, input_filename, "rb", 1) : NULL,
        *detached = NULL;
    PKCS7 *message = input ? OWN(&scope, crypto.SMIME_read_PKCS7(input, &detached), crypto.PKCS7_free) : NULL;
    if (!message)
        return value_int(-1);
    int options = (int)flags & ~PKCS7_DETACHED;
    if (!crypto.PKCS7_verify(message, check.others, check.store, OWN(&scope, detached, crypto.BIO_free_all),
                             check.content, options))
        return value_bool(false);
    if (!write_signers(&scope, &check, crypto.PKCS7_get0_signers(message, check.others, options)) ||
        (check.structure && !crypto.PEM_write_bio_PKCS7(check.structure, message)))
        return value_int(-1);
    return value_bool(true);
}

Value php_openssl_pkcs7_encrypt(String *input_filename, String *output_filename, Value certificate,
                                Array *headers, int64_t flags, int64_t cipher_algo)
{
    SCOPED scope = {0};
    Files files;
    CertificateStack *recipients =
        scope_begin(&scope) && open_files(&scope, &files, input_filename, output_filename)
            ? certificates_of_argument(&scope, certificate)
            : NULL;
    const EVP_CIPHER *cipher = recipients ? chosen_cipher(value_int(cipher_algo)) : NULL;
    PKCS7 *message = cipher ? OWN(&scope, crypto.PKCS7_encrypt(recipients, files.input, cipher, (int)flags),
                                  crypto.PKCS7_free)
                            : NULL;
    if (!message)
        return value_bool(false);
    return finish_file(files.output, write_headers(&scope, files.output, headers) &&
                                         crypto.SMIME_write_PKCS7(files.output, message, NULL, (int)flags));
}

Value php_openssl_pkcs7_decrypt(String *input_filename, String *output_filename, Value certificate,
                                Value private_key)
{
    SCOPED scope = {0};
    Signer recipient;
    Files files;
    if (!prepare_decrypting(&scope, &recipient, certificate, private_key) ||
        !open_files(&scope, &files, input_filename, output_filename))
        return value_bool(false);
    PKCS7 *message = OWN(&scope, crypto.SMIME_read_PKCS7(files.input, NULL), crypto.PKCS7_free);
    return finish_file(files.output,
                       message && crypto.PKCS7_decrypt(message, recipient.key, recipient.certificate,
                                                       files.output, PKCS7_DETACHED));
}

Value php_openssl_pkcs7_read(String *data, Value *certificates)
{
    SCOPED scope = {0};
    BIO *input = scope_begin(&scope) ? open_bytes(&scope, string_span(data)) : NULL;
    const PKCS7 *message =
        input ? OWN(&scope, crypto.PEM_read_bio_PKCS7(input, NULL, give_passphrase, NULL), crypto.PKCS7_free)
              : NULL;
    if (!message)
        return value_bool(false);
    int type = message->d.ptr ? crypto.OBJ_obj2nid(message->type) : NID_undef;
    if (type == NID_pkcs7_signed)
        return assign_contents(&scope, certificates, message->d.sign->cert, message->d.sign->crl);
    if (type == NID_pkcs7_signedAndEnveloped)
        return assign_contents(&scope, certificates, message->d.signed_and_enveloped->cert,
                               message->d.signed_and_enveloped->crl);
    return assign_contents(&scope, certificates, NULL, NULL);
}

/* CMS */

static bool check_encoding(int64_t encoding, uint32_t position)
{
    if (encoding < ENCODING_DER || encoding > ENCODING_PEM)
        throw_argument_value_error(position, "must be an OPENSSL_ENCODING_* constant");
    return !exception_pending();
}

/* S/MIME may bring the signed content along, in *detached. */
static CMS_ContentInfo *read_cms(Scope *scope, BIO *input, Encoding encoding, BIO **detached)
{
    BIO *content = NULL;
    CMS_ContentInfo *message = encoding == ENCODING_DER ? crypto.d2i_CMS_bio(input, NULL)
                               : encoding == ENCODING_PEM
                                   ? crypto.PEM_read_bio_CMS(input, NULL, give_passphrase, NULL)
                                   : crypto.SMIME_read_CMS(input, &content);
    if (OWN(scope, content, crypto.BIO_free_all) && detached)
        *detached = content;
    return OWN(scope, message, crypto.CMS_ContentInfo_free);
}

static Value write_cms(Scope *scope, Files files, CMS_ContentInfo *message, const Array *headers,
                       int64_t flags, Encoding encoding)
{
    if (encoding != ENCODING_SMIME)
        return finish_file(files.output, encoding == ENCODING_DER
                                             ? crypto.i2d_CMS_bio(files.output, message)
                                             : crypto.PEM_write_bio_CMS(files.output, message));
    return finish_file(files.output,
                       rewind_file(files.input) && write_headers(scope, files.output, headers) &&
                           crypto.SMIME_write_CMS(files.output, message, files.input, (int)flags));
}

Value php_openssl_cms_sign(String *input_filename, String *output_filename, Value certificate,
                           Value private_key, Array *headers, int64_t flags, int64_t encoding,
                           String *untrusted_certificates_filename)
{
    SCOPED scope = {0};
    Signer signer;
    Files files;
    if (!check_encoding(encoding, 7) ||
        !prepare_signing(&scope, &signer, certificate, private_key, untrusted_certificates_filename, 8))
        return value_bool(false);
    if (encoding == ENCODING_SMIME && flags & CMS_DETACHED)
        return warn_false("Detached signatures not possible with S/MIME encoding");
    if (!open_files_to_sign(&scope, &files, input_filename, output_filename))
        return value_bool(false);
    CMS_ContentInfo *message = OWN(
        &scope, crypto.CMS_sign(signer.certificate, signer.key, signer.others, files.input, (unsigned)flags),
        crypto.CMS_ContentInfo_free);
    return message ? write_cms(&scope, files, message, headers, flags, encoding)
                   : warn_false("Error creating CMS structure!");
}

Value php_openssl_cms_verify(String *input_filename, int64_t flags, String *certificates, Array *ca_info,
                             String *untrusted_certificates_filename, String *content, String *pk7,
                             String *sigfile, int64_t encoding)
{
    SCOPED scope = {0};
    Verification check = {certificates, ca_info, untrusted_certificates_filename, content, pk7};
    BIO *input = check_encoding(encoding, 9) && prepare_verification(&scope, &check)
                     ? open_file(&scope, input_filename, "rb", 1)
                     : NULL;
    bool is_detached = sigfile && flags & CMS_DETACHED;
    if (input && is_detached && encoding == ENCODING_SMIME)
        return warn_false("Detached signatures not possible with S/MIME encoding");
    BIO *signature = input && is_detached ? open_file(&scope, sigfile, "rb", 8) : input,
        *detached = is_detached ? input : NULL;
    CMS_ContentInfo *message = signature ? read_cms(&scope, signature, encoding, &detached) : NULL;
    return value_bool(
        message &&
        crypto.CMS_verify(message, check.others, check.store, detached, check.content, (unsigned)flags) &&
        write_signers(&scope, &check, crypto.CMS_get0_signers(message)) &&
        (!check.structure || crypto.PEM_write_bio_CMS(check.structure, message)));
}

Value php_openssl_cms_encrypt(String *input_filename, String *output_filename, Value certificate,
                              Array *headers, int64_t flags, int64_t encoding, Value cipher_algo)
{
    SCOPED scope = {0};
    Files files;
    if (!check_encoding(encoding, 6) || !scope_begin(&scope) ||
        !open_files(&scope, &files, input_filename, output_filename))
        return value_bool(false);
    CertificateStack *recipients = certificates_of_argument(&scope, certificate);
    const EVP_CIPHER *cipher = recipients ? chosen_cipher(cipher_algo) : NULL;
    CMS_ContentInfo *message =
        cipher ? OWN(&scope, crypto.CMS_encrypt(recipients, files.input, cipher, (unsigned)flags),
                     crypto.CMS_ContentInfo_free)
               : NULL;
    return message ? write_cms(&scope, files, message, headers, flags, encoding) : value_bool(false);
}

Value php_openssl_cms_decrypt(String *input_filename, String *output_filename, Value certificate,
                              Value private_key, int64_t encoding)
{
    SCOPED scope = {0};
    Signer recipient;
    Files files;
    if (!prepare_decrypting(&scope, &recipient, certificate, private_key) || !check_encoding(encoding, 5) ||
        !open_files(&scope, &files, input_filename, output_filename))
        return value_bool(false);
    CMS_ContentInfo *message = read_cms(&scope, files.input, encoding, NULL);
    return finish_file(
        files.output,
        message && crypto.CMS_decrypt(message, recipient.key, recipient.certificate, NULL, files.output, 0));
}

static void free_revocations(OPENSSL_STACK *stack)
{
    crypto.OPENSSL_sk_pop_free(stack, (Disposer *)crypto.X509_CRL_free);
}

/* Despite its name, the argument is the text itself. */
Value php_openssl_cms_read(String *input_filename, Value *certificates)
{
    SCOPED scope = {0};
    BIO *input = scope_begin(&scope) ? open_bytes(&scope, string_span(input_filename)) : NULL;
    CMS_ContentInfo *message = input ? read_cms(&scope, input, ENCODING_PEM, NULL) : NULL;
    if (!message)
        return value_bool(false);
    return assign_contents(&scope, certificates,
                           OWN(&scope, crypto.CMS_get1_certs(message), free_certificates),
                           OWN(&scope, crypto.CMS_get1_crls(message), free_revocations));
}
