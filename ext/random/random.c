#include "ext/random/random.h"

#include "ext/random/mt19937.h"
#include "ext/random/random.stub.h"
#include "ext/random/throwables.stub.h"
#include "ext/standard/string/part.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

#include <errno.h>
#include <sys/random.h>
#include <time.h>

enum { MAX_ATTEMPTS = 50 };

static bool read_system_bytes(void *buffer, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = getrandom((char *)buffer + done, size - done, 0);
        if (got < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(got, 0);
    }
    return true;
}

bool random_fill_secure(void *buffer, size_t size)
{
    if (read_system_bytes(buffer, size))
        return true;
    throw_error(class_Random_RandomException(), "Could not gather sufficient random data");
    return false;
}

static RandomBits secure_next(RandomEngine *engine)
{
    uint64_t bits = 0;
    bool is_ok = random_fill_secure(&bits, sizeof(bits));
    return (RandomBits){bits, is_ok ? sizeof(bits) : 0};
}

RandomEngine *random_secure_engine(void)
{
    static const RandomEngine engine = {secure_next};
    return (RandomEngine *)&engine;
}

static uint64_t fresh_seed(void)
{
    uint64_t seed;
    if (read_system_bytes(&seed, sizeof(seed)))
        return seed;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return hash_combine((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec);
}

static RequestState twister_state = {.size = sizeof(Mt19937)};
static RequestState is_seeded_state = {.size = sizeof(bool)};

ALWAYS_INLINE Mt19937 *default_twister(void)
{
    Mt19937 *twister = request_state(&twister_state);
    if (UNLIKELY(!twister->engine.next))
        mt19937_seed(twister, (uint32_t)fresh_seed());
    return twister;
}

RandomEngine *random_default_engine(void)
{
    return &default_twister()->engine;
}

bool random_default_is_seeded(void)
{
    return *(const bool *)request_state(&is_seeded_state);
}

bool random_may_retry(int *failures)
{
    if (++*failures > MAX_ATTEMPTS && !exception_pending())
        throw_error(class_Random_BrokenRandomEngineError(),
                    "Failed to generate an acceptable random number in %d attempts", MAX_ATTEMPTS);
    return !exception_pending();
}

/* Draws until it has `size` bytes. */
ALWAYS_INLINE uint64_t draw(RandomEngine *engine, uint32_t size)
{
    uint64_t bits = 0;
    for (uint32_t have = 0; have < size;) {
        RandomBits step = engine->next(engine);
        if (!step.size)
            return 0;
        bits |= step.bits << have * 8;
        have += step.size;
    }
    return size == sizeof(uint32_t) ? (uint32_t)bits : bits;
}

/* Rejects the draws above the last whole multiple of the range, which would favour small results. */
ALWAYS_INLINE uint64_t draw_up_to(RandomEngine *engine, uint64_t most, uint32_t size)
{
    uint64_t largest = size == sizeof(uint32_t) ? UINT32_MAX : UINT64_MAX;
    uint64_t bits = draw(engine, size);
    if ((most & (most + 1)) == 0)
        return bits & most;
    for (int failures = 0; UNLIKELY(bits >= largest - most) && bits >= largest - largest % (most + 1);) {
        if (!random_may_retry(&failures))
            return 0;
        bits = draw(engine, size);
    }
    return size == sizeof(uint32_t) ? (uint32_t)bits % (uint32_t)(most + 1) : bits % (most + 1);
}

uint64_t random_up_to(RandomEngine *engine, uint64_t most)
{
    return draw_up_to(engine, most, sizeof(uint64_t));
}

int64_t random_range(RandomEngine *engine, int64_t min, int64_t max)
{
    uint64_t most = (uint64_t)max - (uint64_t)min;
    uint64_t offset =
        most > UINT32_MAX ? random_up_to(engine, most) : draw_up_to(engine, most, sizeof(uint32_t));
    return (int64_t)((uint64_t)min + offset);
}

String *random_shuffle_bytes(RandomEngine *engine, const String *bytes)
{
    String *result = string_mutable_copy(bytes);
    for (int64_t last = (int64_t)result->length - 1; last > 0; last--) {
        int64_t other = random_range(engine, 0, last);
        if (exception_pending()) {
            string_release(result);
            return NULL;
        }
        char held = result->data[last];
        result->data[last] = result->data[other];
        result->data[other] = held;
    }
    return result;
}

Value php_str_shuffle(String *string)
{
    String *result = random_shuffle_bytes(random_default_engine(), string);
    return result ? value_string(result) : value_thrown();
}

Value php_mt_srand(Value seed, int64_t mode)
{
    uint64_t bits = seed.type == TYPE_INT ? (uint64_t)seed.integer : fresh_seed();
    mt19937_seed_in_mode(request_state(&twister_state), (uint32_t)bits, mode);
    *(bool *)request_state(&is_seeded_state) = seed.type == TYPE_INT;
    return value_null();
}

/* rand and mt_rand take both bounds or neither. */
static Value without_bounds(Value min)
{
    if (min.type != TYPE_UNDEF)
        return throw_argument_count_error("%s() expects exactly 2 arguments, 1 given",
                                          running_function_name());
    return value_int((int64_t)(mt19937_next(random_default_engine()).bits >> 1));
}

static Value twister_range(int64_t min, int64_t max)
{
    Mt19937 *twister = default_twister();
    return value_int(twister->is_legacy ? mt19937_scaled(twister, min, max)
                                        : random_range(&twister->engine, min, max));
}

Value php_mt_rand(Value min, Value max)
{
    if (max.type == TYPE_UNDEF)
        return without_bounds(min);
    if (max.integer < min.integer)
        return throw_argument_value_error(2, "must be greater than or equal to argument #1 ($min)");
    return twister_range(min.integer, max.integer);
}

Value php_rand(Value min, Value max)
{
    if (max.type == TYPE_UNDEF)
        return without_bounds(min);
    return twister_range(MIN(min.integer, max.integer), MAX(min.integer, max.integer));
}

Value php_mt_getrandmax(void)
{
    return value_int(INT32_MAX);
}

/* It cannot be seeded, so any uniform source serves, as long as it leaves the twister alone. */
Value php_lcg_value(void)
{
    return value_float((double)(fresh_seed() >> 11 | 1) * 0x1p-53);
}

Value php_random_bytes(int64_t length)
{
    if (length < 1)
        return throw_argument_value_error(1, "must be greater than 0");
    String *bytes = string_alloc((size_t)length);
    random_fill_secure(bytes->data, bytes->length);
    return value_string(bytes);
}

Value php_random_int(int64_t min, int64_t max)
{
    if (min > max)
        return throw_argument_value_error(1, "must be less than or equal to argument #2 ($max)");
    return value_int(random_range(random_secure_engine(), min, max));
}
