/* crypt and the password functions, on libcrypt, which is loaded at first use. */
#include "ext/standard/password/password.stub.h"

#include "base/chars.h"
#include "ext/random/random.h"
#include "ext/standard/password/argon2.h"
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

/* Argon2 */

typedef struct Argon2Costs {
    int64_t memory, time, threads; /* the memory in KiB */
} Argon2Costs;

/* These two give "argon2i", "argon2id" or NULL. */

static const char *argon2_named(Value algorithm)
{
    static const char *const names[] = {[2] = "argon2i", [3] = "argon2id"}; /* by their old numbers */
    for (int64_t i = 2; has_argon2() && i < (int64_t)COUNT_OF(names); i++) {
        if (algorithm.type == TYPE_STRING ? string_equal_span(algorithm.string, span_of(names[i]))
                                          : int_or(algorithm, 0) == i)
            return names[i];
    }
    return NULL;
}

static const char *argon2_of_hash(const String *hash)
{
    Span text = string_span(hash);
    return argon2_named(value_int(span_starts_with(text, SPAN("$argon2i$"))    ? 2
                                  : span_starts_with(text, SPAN("$argon2id$")) ? 3
                                                                               : 0));
}

static int64_t option_or(const Array *options, String *name, int64_t otherwise)
{
    const Value *option = array_find_name(options, name);
    return option ? value_to_int(*option) : otherwise;
}

static Argon2Costs wanted_argon2_costs(const Array *options)
{
    enum { DEFAULT_MEMORY = 65536, DEFAULT_TIME = 4 };
    return (Argon2Costs){option_or(options, LITERAL("memory_cost"), DEFAULT_MEMORY),
                         option_or(options, LITERAL("time_cost"), DEFAULT_TIME),
                         option_or(options, LITERAL("threads"), 1)};
}

static int64_t number_after(const String *hash, const char *label, int64_t otherwise)
{
    const char *at = strstr(hash->data, label);
    return at ? strtoll(at + strlen(label), NULL, 10) : otherwise;
}

static Argon2Costs argon2_costs_of(const String *hash)
{
    Argon2Costs usual = wanted_argon2_costs(array_empty());
    return (Argon2Costs){number_after(hash, "$m=", usual.memory), number_after(hash, ",t=", usual.time),
                         number_after(hash, ",p=", usual.threads)};
}

static void warn_of_salt(const Array *options)
{
    if (array_find_name(options, LITERAL("salt")))
        builtin_warning(
            "The \"salt\" option has been ignored, since providing a custom salt is no longer supported");
}

static Value hash_with_argon2(const String *password, const char *name, const Array *options)
{
    enum { LEAST_MEMORY = 8 };
    Argon2Costs costs = wanted_argon2_costs(options);
    if (costs.memory < LEAST_MEMORY || costs.memory > UINT32_MAX)
        return throw_value_error("Memory cost is outside of allowed memory range");
    if (costs.time < 1 || costs.time > UINT32_MAX)
        return throw_value_error("Time cost is outside of allowed time range");
    if (costs.threads != 1)
        return throw_value_error("A thread value other than 1 is not supported by this implementation");
    warn_of_salt(options);
    String *hash = argon2_provider.hash(password, strcmp(name, "argon2id") == 0, (uint64_t)costs.time,
                                        (size_t)costs.memory << 10);
    return hash ? value_string(hash) : throw_value_error("Unexpected failure hashing password");
}

static bool argon2_needs_rehash(const String *hash, const char *name, const Array *options)
{
    enum { CURRENT_VERSION = 19 };
    Argon2Costs wanted = wanted_argon2_costs(options), actual = argon2_costs_of(hash);
    return argon2_of_hash(hash) != name || number_after(hash, "$v=", 0) < CURRENT_VERSION ||
           memcmp(&wanted, &actual, sizeof(wanted)) != 0;
}

/* The password functions */

Value php_password_verify(String *password, String *hash)
{
    if (argon2_of_hash(hash))
        return value_bool(argon2_provider.verify(password, hash));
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
    return option_or(options, LITERAL("cost"), DEFAULT_COST);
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
    if (argon2_named(algo))
        return hash_with_argon2(password, argon2_named(algo), options);
    if (!names_bcrypt(algo))
        return throw_argument_value_error(2, "must be a valid password hashing algorithm");
    if (string_has_nul(password))
        return throw_value_error("Bcrypt password must not contain null character");
    int64_t cost = wanted_cost(options);
    if (cost < LEAST_COST || cost > GREATEST_COST)
        return throw_value_error("Invalid bcrypt cost parameter specified: %" PRId64, cost);
    warn_of_salt(options);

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
    if (argon2_named(algo))
        return value_bool(argon2_needs_rehash(hash, argon2_named(algo), options));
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
    const char *argon2 = argon2_of_hash(hash);
    if (argon2) {
        Argon2Costs costs = argon2_costs_of(hash);
        array_set_field(&options, "memory_cost", value_int(costs.memory));
        array_set_field(&options, "time_cost", value_int(costs.time));
        array_set_field(&options, "threads", value_int(costs.threads));
    }
    Array *info = array_empty();
    array_set_field(&info, "algo",
                    is_bcrypt ? value_from_chars("2y")
                    : argon2  ? value_from_chars(argon2)
                              : value_null());
    array_set_field(&info, "algoName", value_from_chars(is_bcrypt ? "bcrypt" : argon2 ? argon2 : "unknown"));
    array_set_field(&info, "options", value_array(options));
    return value_array(info);
}

Value php_password_algos(void)
{
    Value names[] = {value_string(LITERAL("2y")), value_string(LITERAL("argon2i")),
                     value_string(LITERAL("argon2id"))};
    return value_array(array_new_list(names, has_argon2() ? COUNT_OF(names) : 1));
}
