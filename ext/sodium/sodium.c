/* Errors, random keys, and libsodium's helpers for bytes. */
#include "ext/random/random.h"
#include "ext/sodium/library.h"
#include "ext/sodium/sodium.stub.h"
#include "vm/request/diagnostics.h"

static void set_up_library(void)
{
    if (sodium.sodium_init() < 0)
        panic("libsodium could not be initialized");
}

#if SODIUM_LIBRARY_VERSION_MAJOR >= 26
SHARED_LIBRARY_DEFINE(sodium, SODIUM_SYMBOLS, "libsodium.so.26", set_up_library);
#else
SHARED_LIBRARY_DEFINE(sodium, SODIUM_SYMBOLS, "libsodium.so.23", set_up_library);
#endif

bool load_sodium(void)
{
    return SHARED_LIBRARY_REQUIRE(sodium);
}

/* The callers' arguments may be secrets too. */
static Value hide_arguments(void)
{
    Object *exception = request->exception;
    Array *trace = array_empty();
    array_each(entry, exception_trace(exception)) {
        Array *frame = array_retain(entry_value(entry).array);
        if (array_find_name(frame, LITERAL("args")))
            array_set_field(&frame, "args", value_array(array_empty()));
        array_append(&trace, value_array(frame));
    }
    place_replace(&exception->properties[THROWABLE_TRACE], value_array(trace));
    return value_thrown();
}

Value sodium_fail(const char *message)
{
    throw_error(class_SodiumException(), "%s", message);
    return hide_arguments();
}

Value sodium_refuse(uint32_t position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    String *message = string_vprintf(format, arguments);
    va_end(arguments);
    throw_argument_error(class_SodiumException(), position, "%s", message->data);
    string_release(message);
    return hide_arguments();
}

bool check_size(const String *argument, uint32_t position, size_t size, const char *name)
{
    if (argument->length == size)
        return load_sodium();
    String *written = string_from_chars(name), *constant = string_to_upper(written);
    sodium_refuse(position, "must be SODIUM_%s bytes long", constant->data);
    string_release(written);
    string_release(constant);
    return false;
}

bool check_positive(int64_t number, uint32_t position)
{
    if (number <= 0)
        sodium_refuse(position, "must be greater than 0");
    return number > 0 && load_sodium();
}

Value output_or_false(String *output, int status)
{
    if (status == 0)
        return value_string(output);
    string_release(output);
    return value_bool(false);
}

Value output_or_fail(String *output, int status)
{
    Value result = output_or_false(output, status);
    return status ? sodium_fail("internal error") : result;
}

String *string_to_change(Value *place, const char *complaint)
{
    Value *held = place_deref(place);
    if (held->type != TYPE_STRING)
        sodium_fail(complaint);
    if (held->type != TYPE_STRING || !load_sodium())
        return NULL;
    held->string = string_resize(held->string, held->string->length);
    return held->string;
}

Value constant_SODIUM_LIBRARY_VERSION(void)
{
    return value_string(LITERAL(SODIUM_VERSION_STRING));
}

Value constant_SODIUM_LIBRARY_MAJOR_VERSION(void)
{
    return value_int(SODIUM_LIBRARY_VERSION_MAJOR);
}

Value constant_SODIUM_LIBRARY_MINOR_VERSION(void)
{
    return value_int(SODIUM_LIBRARY_VERSION_MINOR);
}

static Value random_key(size_t size)
{
    String *key = string_alloc(size);
    random_fill_secure(key->data, size);
    return value_string(key);
}

/* Every other kind of key has this size too. */
Value php_sodium_crypto_secretbox_keygen(void)
{
    return random_key(crypto_secretbox_KEYBYTES);
}

Value php_sodium_crypto_shorthash_keygen(void)
{
    return random_key(crypto_shorthash_KEYBYTES);
}

Value php_sodium_memzero(Value *string)
{
    Value held = *place_deref(string);
    if (held.type != TYPE_STRING)
        return sodium_fail("a PHP string is required");
    if (held.string->header.count == 1)
        explicit_bzero(held.string->data, held.string->length);
    place_assign(string, value_null());
    return value_null();
}

Value php_sodium_increment(Value *string)
{
    const String *number = string_to_change(string, "a PHP string is required");
    if (number)
        sodium.sodium_increment(bytes_of(number), number->length);
    return value_null();
}

static bool have_same_length(const String *first, const String *second)
{
    if (first->length != second->length)
        sodium_refuse(1, "and argument #2 ($string_2) must have the same length");
    return first->length == second->length && load_sodium();
}

Value php_sodium_add(Value *string1, String *string2)
{
    const String *sum = string_to_change(string1, "PHP strings are required");
    if (sum && have_same_length(sum, string2))
        sodium.sodium_add(bytes_of(sum), bytes_of(string2), sum->length);
    return value_null();
}

Value php_sodium_memcmp(String *string1, String *string2)
{
    return have_same_length(string1, string2)
               ? value_int(sodium.sodium_memcmp(string1->data, string2->data, string1->length))
               : value_thrown();
}

Value php_sodium_compare(String *string1, String *string2)
{
    return have_same_length(string1, string2)
               ? value_int(sodium.sodium_compare(bytes_of(string1), bytes_of(string2), string1->length))
               : value_thrown();
}

Value php_sodium_pad(String *string, int64_t block_size)
{
    if (!check_positive(block_size, 2))
        return value_thrown();
    size_t block = (size_t)block_size;
    String *padded = string_alloc(string->length - string->length % block + block);
    memcpy(padded->data, string->data, string->length);
    return output_or_fail(padded,
                          sodium.sodium_pad(NULL, bytes_of(padded), string->length, block, padded->length));
}

Value php_sodium_unpad(String *string, int64_t block_size)
{
    size_t length;
    if (!check_positive(block_size, 2))
        return value_thrown();
    if (string->length < block_size)
        return sodium_refuse(1, "must be at least as long as the block size");
    if (sodium.sodium_unpad(&length, bytes_of(string), string->length, (size_t)block_size) != 0)
        return sodium_fail("invalid padding");
    return value_string(string_slice(string, 0, length));
}

Value php_sodium_bin2hex(String *string)
{
    if (!load_sodium())
        return value_thrown();
    String *text = string_alloc((size_t)string->length * 2);
    sodium.sodium_bin2hex(text->data, (size_t)text->length + 1, bytes_of(string), string->length);
    return value_string(text);
}

Value php_sodium_hex2bin(String *string, String *ignore)
{
    if (!load_sodium())
        return value_thrown();
    String *bytes = string_alloc(string->length / 2);
    size_t length;
    if (sodium.sodium_hex2bin(bytes_of(bytes), bytes->length, string->data, string->length, ignore->data,
                              &length, NULL) == 0)
        return value_string(string_shrink(bytes, length));
    string_release(bytes);
    return sodium_refuse(1, "must be a valid hexadecimal string");
}

static bool check_variant(int64_t id)
{
    if ((id & ~6) != 1)
        sodium_refuse(2, "must be a valid base64 variant identifier");
    return (id & ~6) == 1 && load_sodium();
}

Value php_sodium_bin2base64(String *string, int64_t id)
{
    if (!check_variant(id))
        return value_thrown();
    size_t size = sodium.sodium_base64_encoded_len(string->length, (int)id);
    String *text = string_alloc(size - 1);
    sodium.sodium_bin2base64(text->data, size, bytes_of(string), string->length, (int)id);
    return value_string(text);
}

Value php_sodium_base642bin(String *string, int64_t id, String *ignore)
{
    if (!check_variant(id))
        return value_thrown();
    String *bytes = string_alloc(string->length);
    size_t length;
    if (sodium.sodium_base642bin(bytes_of(bytes), bytes->length, string->data, string->length, ignore->data,
                                 &length, NULL, (int)id) == 0)
        return value_string(string_shrink(bytes, length));
    string_release(bytes);
    return sodium_refuse(1, "must be a valid base64 string");
}
