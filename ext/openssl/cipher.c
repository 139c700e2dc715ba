/* OpenSSL's symmetric ciphers. */
#include "ext/openssl/cipher.stub.h"
#include "ext/openssl/openssl.h"
#include "ext/random/random.h"
#include "ext/standard/encoding/binary.h"
#include "vm/request/shield.h"

#include <limits.h>

enum { RAW_DATA = 1, NO_PADDING = 2, KEEPS_KEY_SHORT = 4, MAX_TAG_LENGTH = 16 };

static const EVP_CIPHER *find_cipher(const String *name)
{
    const EVP_CIPHER *cipher =
        SHARED_LIBRARY_REQUIRE(crypto) ? crypto.EVP_get_cipherbyname(name->data) : NULL;
    if (!cipher && !exception_pending())
        builtin_warning("Unknown cipher algorithm");
    return cipher;
}

typedef struct Job {
    const EVP_CIPHER *cipher;
    bool encrypts;
    int64_t options;
    const String *input, *key, *iv, *extra;
    char *tag; /* to fill, or to check; may be NULL */
    int tag_length;
    const char *complaint; /* a warning runs PHP code, so it waits until the context is freed */
} Job;

static bool is_authenticated(const Job *job)
{
    return crypto.EVP_CIPHER_get_flags(job->cipher) & EVP_CIPH_FLAG_AEAD_CIPHER;
}

static bool give_up(Job *job, const char *complaint)
{
    job->complaint = complaint;
    return false;
}

static void warn_of_iv_length(const Job *job)
{
    int given = (int)job->iv->length, wanted = crypto.EVP_CIPHER_get_iv_length(job->cipher);
    if (given == wanted || is_authenticated(job))
        return;
    if (given > wanted)
        builtin_warning(
            "IV passed is %d bytes long which is longer than the %d expected by selected cipher, truncating",
            given, wanted);
    else if (given)
        builtin_warning(
            "IV passed is only %d bytes long, cipher expects an IV of precisely %d bytes, padding with \\0",
            given, wanted);
    else if (job->encrypts)
        builtin_warning(
            "Using an empty Initialization Vector (iv) is potentially insecure and not recommended");
}

static bool prepare_authentication(Job *job, EVP_CIPHER_CTX *context)
{
    int mode = crypto.EVP_CIPHER_get_mode(job->cipher), iv_length = (int)job->iv->length;
    if (crypto.EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, iv_length, NULL) != 1)
        return give_up(job, "Setting of IV length for AEAD mode failed");
    if ((mode == EVP_CIPH_OCB_MODE || (mode == EVP_CIPH_CCM_MODE && job->encrypts)) &&
        crypto.EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, job->tag_length, NULL) <= 0)
        return give_up(job, "Setting tag length for AEAD cipher failed");
    if (!job->encrypts && job->tag_length &&
        crypto.EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, job->tag_length, job->tag) <= 0)
        return give_up(job, "Setting tag for AEAD cipher decryption failed");
    return true;
}

/* The bytes themselves if there are enough; otherwise a copy in the zeroed buffer. */
static const unsigned char *padded(const String *bytes, unsigned char *buffer, size_t size)
{
    return bytes->length >= size ? (const unsigned char *)bytes->data
                                 : memcpy(buffer, bytes->data, bytes->length);
}

static bool prepare(Job *job, EVP_CIPHER_CTX *context)
{
    if (!crypto.EVP_CipherInit_ex(context, job->cipher, NULL, NULL, NULL, job->encrypts) ||
        (is_authenticated(job) && !prepare_authentication(job, context)))
        return false;
    int given = (int)job->key->length, wanted = crypto.EVP_CIPHER_get_key_length(job->cipher);
    if (given > wanted)
        crypto.EVP_CIPHER_CTX_set_key_length(context, given); /* one of fixed length takes the first bytes */
    else if (given < wanted && job->options & KEEPS_KEY_SHORT &&
             crypto.EVP_CIPHER_CTX_set_key_length(context, given) <= 0)
        return give_up(job, "Key length cannot be set for the cipher algorithm");
    unsigned char key[EVP_MAX_KEY_LENGTH] = {0}, iv[EVP_MAX_IV_LENGTH] = {0};
    return crypto.EVP_CipherInit_ex(context, NULL, NULL, padded(job->key, key, sizeof(key)),
                                    padded(job->iv, iv, sizeof(iv)), job->encrypts) &&
           (!(job->options & NO_PADDING) || crypto.EVP_CIPHER_CTX_set_padding(context, 0));
}

static bool transform(Job *job, EVP_CIPHER_CTX *context, unsigned char *output, int *length)
{
    bool is_single_run = crypto.EVP_CIPHER_get_mode(job->cipher) == EVP_CIPH_CCM_MODE;
    int count = 0, input_length = (int)job->input->length;
    if (is_single_run && !crypto.EVP_CipherUpdate(context, NULL, &count, NULL, input_length))
        return give_up(job, "Setting of data length failed");
    if (is_authenticated(job) &&
        !crypto.EVP_CipherUpdate(context, NULL, &count, (const unsigned char *)job->extra->data,
                                 (int)job->extra->length))
        return give_up(job, "Setting of additional application data failed");
    if (!crypto.EVP_CipherUpdate(context, output, length, (const unsigned char *)job->input->data,
                                 input_length))
        return false;
    if (is_single_run && !job->encrypts)
        return true;
    if (!crypto.EVP_CipherFinal_ex(context, output + *length, &count))
        return false;
    *length += count;
    if (!job->encrypts || !is_authenticated(job))
        return true;
    if (!job->tag)
        return give_up(job, "A tag should be provided when using AEAD mode");
    return (job->tag_length > 0 &&
            crypto.EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, job->tag_length, job->tag) == 1) ||
           give_up(job, "Retrieving verification tag failed");
}

/* NULL on failure. */
static String *run(Job *job)
{
    if (MAX(MAX(job->input->length, job->key->length), MAX(job->iv->length, job->extra->length)) >
        INT_MAX - 2 * EVP_MAX_BLOCK_LENGTH) {
        throw_value_error("%s(): An argument is too long", running_function_name());
        return NULL;
    }
    warn_of_iv_length(job);
    String *output = string_alloc((size_t)job->input->length + EVP_MAX_BLOCK_LENGTH);
    EVP_CIPHER_CTX *context = crypto.EVP_CIPHER_CTX_new();
    int length = 0;
    bool is_done =
        context && prepare(job, context) && transform(job, context, (unsigned char *)output->data, &length);
    crypto.EVP_CIPHER_CTX_free(context);
    if (is_done)
        return string_shrink(output, (size_t)length);
    keep_errors();
    string_release(output);
    if (job->complaint)
        builtin_warning("%s", job->complaint);
    return NULL;
}

Value php_openssl_encrypt(String *data, String *cipher_algo, String *passphrase, int64_t options, String *iv,
                          Value *tag, String *aad, int64_t tag_length)
{
    char tag_bytes[MAX_TAG_LENGTH];
    Job job = {find_cipher(cipher_algo),
               true,
               options,
               data,
               passphrase,
               iv,
               aad,
               tag ? tag_bytes : NULL,
               tag_length > 0 && tag_length <= MAX_TAG_LENGTH ? (int)tag_length : 0};
    String *output = job.cipher ? run(&job) : NULL;
    if (!output)
        return value_bool(false);
    if (tag)
        place_assign(tag, is_authenticated(&job) ? value_from_span((Span){tag_bytes, (size_t)job.tag_length})
                                                 : value_null());
    if (options & RAW_DATA)
        return value_string(output);
    String *encoded = base64_encode(string_span(output));
    string_release(output);
    return value_string(encoded);
}

Value php_openssl_decrypt(String *data, String *cipher_algo, String *passphrase, int64_t options, String *iv,
                          String *tag, String *aad)
{
    if (!cipher_algo->length)
        return throw_empty_argument(2);
    String *input = options & RAW_DATA ? string_retain(data) : base64_decode(string_span(data), false);
    Job job = {find_cipher(cipher_algo),
               false,
               options,
               input,
               passphrase,
               iv,
               aad,
               tag ? tag->data : NULL,
               tag ? (int)MIN(tag->length, INT_MAX) : 0};
    if (job.cipher && job.tag_length && !is_authenticated(&job))
        builtin_warning("The tag cannot be used because the cipher algorithm does not support AEAD");
    String *output = job.cipher && input ? run(&job) : NULL;
    string_release_nullable(input);
    return output ? value_string(output) : value_bool(false);
}

static Value measure(const String *name, bool of_key)
{
    if (!name->length)
        return throw_empty_argument(1);
    const EVP_CIPHER *cipher = find_cipher(name);
    if (!cipher)
        return value_bool(false);
    return value_int(of_key ? crypto.EVP_CIPHER_get_key_length(cipher)
                            : crypto.EVP_CIPHER_get_iv_length(cipher));
}

Value php_openssl_cipher_iv_length(String *cipher_algo)
{
    return measure(cipher_algo, false);
}

Value php_openssl_cipher_key_length(String *cipher_algo)
{
    return measure(cipher_algo, true);
}

static void add_lowered(const char *name, Array **list)
{
    String *written = string_from_chars(name);
    array_append(list, value_string(string_to_lower(written)));
    string_release(written);
}

static void add_name(const char *name, void *list)
{
    SHIELDED(add_lowered(name, list));
}

static void add_first_name(EVP_CIPHER *cipher, void *list)
{
    add_name(crypto.EVP_CIPHER_get0_name(cipher), list);
}

static void add_all_names(EVP_CIPHER *cipher, void *list)
{
    crypto.EVP_CIPHER_names_do_all(cipher, add_name, list);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const Value *)left)->string->data, ((const Value *)right)->string->data);
}

Value php_openssl_get_cipher_methods(bool aliases)
{
    if (!SHARED_LIBRARY_REQUIRE(crypto))
        return value_thrown();
    Array *names = array_empty();
    crypto.EVP_CIPHER_do_all_provided(NULL, aliases ? add_all_names : add_first_name, &names);
    shield_resume();
    qsort(array_list_values(names), array_count(names), sizeof(Value), compare_names);
    return value_array(names);
}

Value php_openssl_random_pseudo_bytes(int64_t length, Value *strong_result)
{
    if (length <= 0)
        return throw_nonpositive_argument(1);
    if (length > INT_MAX)
        return throw_argument_value_error(1, "must be less than or equal to %d", INT_MAX);
    String *bytes = string_alloc((size_t)length);
    if (random_fill_secure(bytes->data, bytes->length) && strong_result)
        place_assign(strong_result, value_bool(true));
    return value_string(bytes);
}
