/* crypt and the password functions, on libcrypt, which is loaded at first use. */
#include "ext/standard/password/password.stub.h"

#include "ext/random/random.h"
#include "ext/standard/string/chars.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <crypt.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

enum { DEFAULT_COST = 12, LEAST_COST = 4, GREATEST_COST = 31, BCRYPT_LENGTH = 60, SHORTEST_HASH = 13 };
enum { BCRYPT_SALT_BYTES = 16, BCRYPT_KEY_BYTES = 72, LONGEST_SETTING = 123 };

static __typeof__(crypt_rn) *hash_function;
static __typeof__(crypt_gensalt_rn) *salt_function;

static void load_library(void)
{
    void *handle = dlopen("libcrypt.so.1", RTLD_LAZY);
    if (handle) {
        *(void **)&hash_function = dlsym(handle, "crypt_rn");
        *(void **)&salt_function = dlsym(handle, "crypt_gensalt_rn");
    }
}

static void require_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    if (!hash_function || !salt_function)
        raise_fatal("%s() needs libcrypt, which could not be loaded", running_function_name());
}

/* The library knows more methods than PHP does. */
static bool is_known_method(const char *setting)
{
    return setting[0] != '$' || setting[1] == '2' ||
           (setting[1] && strchr("156", setting[1]) && setting[2] == '$');
}

/* NULL if the setting is invalid. */
static String *hash_with(const String *password, const char *setting)
{
    require_library();
    if (!is_known_method(setting))
        return NULL;
    /* The library refuses long passwords, even for the methods that read only their start. */
    bool reads_start = setting[0] == '$' ? setting[1] == '2' : setting[0] != '_';
    struct crypt_data *work = heap_alloc_zeroed(sizeof(*work));
    const char *key = reads_start ? strncpy(work->input, password->data, BCRYPT_KEY_BYTES) : password->data;
    const char *hash =
        hash_function(key, strncpy(work->setting, setting, LONGEST_SETTING), work, sizeof(*work));
    String *result = hash ? string_from_chars(hash) : NULL;
    explicit_bzero(work, sizeof(*work));
    heap_free(work, sizeof(*work));
    return result;
}

Value php_crypt(String *string, String *salt)
{
    String *hash = hash_with(string, salt->data);
    return hash ? value_string(hash)
                : value_from_chars(span_starts_with(string_span(salt), SPAN("*0")) ? "*1" : "*0");
}

Value php_password_verify(String *password, String *hash)
{
    String *expected = hash_with(password, hash->data);
    bool is_comparable = expected && expected->length == hash->length && hash->length >= SHORTEST_HASH;
    volatile char difference = 0; /* the time taken must not tell where they differ */
    for (size_t i = 0; is_comparable && i < hash->length; i++)
        difference |= (char)(expected->data[i] ^ hash->data[i]);
    string_release_nullable(expected);
    return value_bool(is_comparable && !difference);
}

static bool names_bcrypt(Value algorithm)
{
    if (algorithm.type == TYPE_STRING)
        return string_is(algorithm.string, "2y");
    return algorithm.type == TYPE_NULL || algorithm.integer == 0 || algorithm.integer == 1;
}

static int64_t wanted_cost(const Array *options)
{
    const Value *cost = array_find_name(options, LITERAL("cost"));
    return cost ? value_to_int(*cost) : DEFAULT_COST;
}

/* Negative if it is no bcrypt hash. */
static int64_t cost_of(const String *hash)
{
    if (hash->length != BCRYPT_LENGTH || !span_starts_with(string_span(hash), SPAN("$2y$")))
        return -1;
    return strtol(hash->data + strlen("$2y$"), NULL, 10);
}

Value php_password_hash(String *password, Value algo, Array *options)
{
    if (!names_bcrypt(algo))
        return throw_argument_value_error(2, "must be a valid password hashing algorithm");
    if (memchr(password->data, '\0', password->length))
        return throw_value_error("Bcrypt password must not contain null character");
    int64_t cost = wanted_cost(options);
    if (cost < LEAST_COST || cost > GREATEST_COST)
        return throw_value_error("Invalid bcrypt cost parameter specified: %" PRId64, cost);
    if (array_find_name(options, LITERAL("salt")))
        builtin_warning(
            "The \"salt\" option has been ignored, since providing a custom salt is no longer supported");

    char salt[BCRYPT_SALT_BYTES];
    char setting[CRYPT_GENSALT_OUTPUT_SIZE];
    require_library();
    if (!random_fill_secure(salt, sizeof(salt)))
        return value_thrown();
    String *hash = salt_function("$2y$", (unsigned long)cost, salt, sizeof(salt), setting, sizeof(setting))
                       ? hash_with(password, setting)
                       : NULL;
    return hash ? value_string(hash) : throw_plain_error("Password hashing failed for unknown reason");
}

Value php_password_needs_rehash(String *hash, Value algo, Array *options)
{
    if (names_bcrypt(algo))
        return value_bool(cost_of(hash) < 0 || cost_of(hash) != wanted_cost(options));
    builtin_warning("Unknown password hashing algorithm: %" PRId64, algo.type == TYPE_INT ? algo.integer : 0);
    return value_bool(false);
}

Value php_password_get_info(String *hash)
{
    bool is_bcrypt = cost_of(hash) >= 0;
    Array *options = array_empty();
    if (is_bcrypt)
        array_set_field(&options, "cost", value_int(cost_of(hash)));
    Array *info = array_empty();
    array_set_field(&info, "algo", is_bcrypt ? value_from_chars("2y") : value_null());
    array_set_field(&info, "algoName", value_from_chars(is_bcrypt ? "bcrypt" : "unknown"));
    array_set_field(&info, "options", value_array(options));
    return value_array(info);
}

Value php_password_algos(void)
{
    return value_array(array_new_list((Value[]){value_from_chars("2y")}, 1));
}
