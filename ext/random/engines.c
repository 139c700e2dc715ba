#include "ext/random/engines.h"

#include "base/chars.h"
#include "ext/random/engines.stub.h"
#include "ext/random/mt19937.h"
#include "ext/standard/encoding/binary.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"

typedef unsigned __int128 Uint128;

/* PCG (O'Neill) uses two of the words, the high one first; xoshiro256** (Blackman and Vigna) all four. */
typedef struct SmallEngine {
    RandomEngine engine;
    uint64_t words[4];
} SmallEngine;

static uint64_t rotate_left(uint64_t word, unsigned distance)
{
    return word << (distance & 63) | word >> (-distance & 63);
}

static Uint128 join(uint64_t high, uint64_t low)
{
    return (Uint128)high << 64 | low;
}

/* Composes the generator's step with itself by squaring. */
static void pcg_advance(uint64_t words[2], uint64_t steps)
{
    Uint128 state = join(words[0], words[1]);
    Uint128 multiplier = join(2549297995355413924U, 4865540595714422341U);
    Uint128 increment = join(6364136223846793005U, 1442695040888963407U);
    for (; steps; steps >>= 1, increment *= multiplier + 1, multiplier *= multiplier) {
        if (steps & 1)
            state = state * multiplier + increment;
    }
    words[0] = (uint64_t)(state >> 64);
    words[1] = (uint64_t)state;
}

static RandomBits pcg_next(RandomEngine *engine)
{
    uint64_t *words = CONTAINER_OF(engine, SmallEngine, engine)->words;
    pcg_advance(words, 1);
    return (RandomBits){rotate_left(words[0] ^ words[1], -(unsigned)(words[0] >> 58)), sizeof(uint64_t)};
}

static RandomBits xoshiro_next(RandomEngine *engine)
{
    uint64_t *words = CONTAINER_OF(engine, SmallEngine, engine)->words;
    uint64_t result = rotate_left(words[1] * 5, 7) * 9;
    uint64_t shifted = words[1] << 17;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_left(words[3], 45);
    return (RandomBits){result, sizeof(result)};
}

static void init_twister(Object *object)
{
    NATIVE_STATE(Mt19937, object)->engine.next = mt19937_next;
}

static void init_pcg(Object *object)
{
    NATIVE_STATE(SmallEngine, object)->engine.next = pcg_next;
}

static void init_xoshiro(Object *object)
{
    NATIVE_STATE(SmallEngine, object)->engine.next = xoshiro_next;
}

static void clone_twister(Object *copy, Object *original)
{
    *NATIVE_STATE(Mt19937, copy) = *NATIVE_STATE(Mt19937, original);
}

static void clone_small(Object *copy, Object *original)
{
    *NATIVE_STATE(SmallEngine, copy) = *NATIVE_STATE(SmallEngine, original);
}

const NativeClass native_Random_Engine_Mt19937 = {
    .size = sizeof(Mt19937), .init = init_twister, .clone = clone_twister};
const NativeClass native_Random_Engine_PcgOneseq128XslRr64 = {
    .size = sizeof(SmallEngine), .init = init_pcg, .clone = clone_small};
const NativeClass native_Random_Engine_Xoshiro256StarStar = {
    .size = sizeof(SmallEngine), .init = init_xoshiro, .clone = clone_small};
const NativeClass native_Random_Engine_Secure = {.is_uncloneable = true};

RandomEngine *builtin_engine_of(Object *object)
{
    const NativeClass *native = object_class(object)->native;
    if (native == &native_Random_Engine_Mt19937)
        return &NATIVE_STATE(Mt19937, object)->engine;
    if (native && native->clone == clone_small)
        return &NATIVE_STATE(SmallEngine, object)->engine;
    return native == &native_Random_Engine_Secure ? random_secure_engine() : NULL;
}

Value php_Random_Engine_Mt19937___construct(Object *self, Value seed, int64_t mode)
{
    if (mode != MT_MODE_STANDARD && mode != MT_MODE_LEGACY)
        return throw_argument_value_error(2, "must be either MT_RAND_MT19937 or MT_RAND_PHP");
    if (seed.type == TYPE_INT || random_fill_secure(&seed.integer, sizeof(seed.integer)))
        mt19937_seed_in_mode(NATIVE_STATE(Mt19937, self), (uint32_t)seed.integer, mode);
    return value_null();
}

/* From a string of the right size, or for null from the system. */
static bool read_seed(uint64_t *words, size_t size, Value seed)
{
    if (seed.type == TYPE_NULL)
        return random_fill_secure(words, size);
    if (seed.string->length == size)
        memcpy(words, seed.string->data, size);
    else
        throw_argument_value_error(1, "must be a %zu byte (%zu bit) string", size, size * 8);
    return !exception_pending();
}

Value php_Random_Engine_PcgOneseq128XslRr64___construct(Object *self, Value seed)
{
    uint64_t halves[2] = {0, (uint64_t)seed.integer};
    if (seed.type != TYPE_INT && !read_seed(halves, sizeof(halves), seed))
        return value_thrown();
    uint64_t *words = NATIVE_STATE(SmallEngine, self)->words;
    words[0] = words[1] = 0;
    pcg_advance(words, 1);
    words[1] += halves[1];
    words[0] += halves[0] + (words[1] < halves[1]);
    pcg_advance(words, 1);
    return value_null();
}

Value php_Random_Engine_PcgOneseq128XslRr64_jump(Object *self, int64_t advance)
{
    if (advance < 0)
        return throw_negative_argument(1);
    pcg_advance(NATIVE_STATE(SmallEngine, self)->words, (uint64_t)advance);
    return value_null();
}

static uint64_t splitmix64(uint64_t *state)
{
    uint64_t word = *state += 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    return word ^ word >> 31;
}

static bool is_stuck(const uint64_t words[4])
{
    return !(words[0] | words[1] | words[2] | words[3]);
}

Value php_Random_Engine_Xoshiro256StarStar___construct(Object *self, Value seed)
{
    uint64_t words[4];
    uint64_t mixer = (uint64_t)seed.integer;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = splitmix64(&mixer);
    if (seed.type != TYPE_INT && !read_seed(words, sizeof(words), seed))
        return value_thrown();
    if (is_stuck(words))
        return throw_argument_value_error(1, "must not consist entirely of NUL bytes");
    memcpy(NATIVE_STATE(SmallEngine, self)->words, words, sizeof(words));
    return value_null();
}

static Value xoshiro_jump(Object *self, const uint64_t polynomial[4])
{
    SmallEngine *state = NATIVE_STATE(SmallEngine, self);
    uint64_t sum[4] = {0};
    for (unsigned bit = 0; bit < 256; bit++, xoshiro_next(&state->engine)) {
        for (size_t i = 0; polynomial[bit / 64] >> bit % 64 & 1 && i < COUNT_OF(sum); i++)
            sum[i] ^= state->words[i];
    }
    memcpy(state->words, sum, sizeof(sum));
    return value_null();
}

Value php_Random_Engine_Xoshiro256StarStar_jump(Object *self)
{
    return xoshiro_jump(
        self, (uint64_t[]){0x180EC6D33CFD0ABA, 0xD5A61266F0C9392C, 0xA9582618E03FC9AA, 0x39ABDC4529B1661C});
}

Value php_Random_Engine_Xoshiro256StarStar_jumpLong(Object *self)
{
    return xoshiro_jump(
        self, (uint64_t[]){0x76E15D3EFEFDCBBF, 0xC5004E441C522FB3, 0x77710069854EE241, 0x39109BB02ACBE635});
}

/* The other engines share the remaining methods. */

Value php_Random_Engine_Mt19937_generate(Object *self)
{
    RandomEngine *engine = builtin_engine_of(self);
    RandomBits step = engine->next(engine);
    return value_from_span((Span){(const char *)&step.bits, step.size});
}

typedef struct StateWords {
    char *bytes;
    size_t count, size;
    Mt19937 *twister; /* if it is one, with two numbers more to save */
} StateWords;

static StateWords state_words(Object *self)
{
    RandomEngine *engine = builtin_engine_of(self);
    if (engine->next != mt19937_next)
        return (StateWords){(char *)NATIVE_STATE(SmallEngine, self)->words, engine->next == pcg_next ? 2 : 4,
                            sizeof(uint64_t)};
    Mt19937 *twister = NATIVE_STATE(Mt19937, self);
    return (StateWords){(char *)twister->words, MT_WORDS, sizeof(uint32_t), twister};
}

static Value save_state(Object *self)
{
    StateWords words = state_words(self);
    Array *list = array_new(words.count + 2);
    for (size_t i = 0; i < words.count; i++)
        array_push_reserved(list, value_string(hex_encode((Span){words.bytes + i * words.size, words.size})));
    if (words.twister) {
        array_push_reserved(list, value_int(words.twister->used));
        array_push_reserved(list, value_int(words.twister->is_legacy));
    }
    return value_array(list);
}

/* UNDEF unless it is there with that type. */
static Value element_of_type(const Array *list, size_t index, ValueType type)
{
    const Value *element = array_find_int(list, (int64_t)index);
    return element && element->type == type ? *element : value_undef();
}

static bool restore_state(Object *self, const Array *list)
{
    StateWords words = state_words(self);
    if (array_count(list) != words.count + (words.twister ? 2 : 0))
        return false;
    for (size_t i = 0; i < words.count; i++) {
        Value hex = element_of_type(list, i, TYPE_STRING);
        if (!hex.type || hex.string->length != 2 * words.size ||
            strspn(hex.string->data, "0123456789abcdefABCDEF") != 2 * words.size)
            return false;
        for (size_t byte = 0; byte < words.size; byte++)
            words.bytes[i * words.size + byte] = hex_pair_value(hex.string->data + 2 * byte);
    }
    if (!words.twister)
        return words.count == 2 || !is_stuck((uint64_t *)words.bytes);
    Value used = element_of_type(list, MT_WORDS, TYPE_INT);
    Value mode = element_of_type(list, MT_WORDS + 1, TYPE_INT);
    if (!used.type || (uint64_t)used.integer > MT_WORDS || !mode.type ||
        (uint64_t)mode.integer > MT_MODE_LEGACY)
        return false;
    words.twister->used = (uint32_t)used.integer;
    words.twister->is_legacy = mode.integer;
    return true;
}

bool restore_properties(Object *object, const Array *properties)
{
    array_each(entry, properties) {
        const String *name = entry_key(entry).string;
        if (!name || !property_update(object, string_span(name), value_retain(entry_value(entry))))
            return false;
    }
    return true;
}

Value php_Random_Engine_Mt19937___serialize(Object *self)
{
    return value_array(
        array_new_list((Value[]){value_array(object_plain_properties(self)), save_state(self)}, 2));
}

Value php_Random_Engine_Mt19937___unserialize(Object *self, Array *data)
{
    Value properties = element_of_type(data, 0, TYPE_ARRAY);
    Value state = element_of_type(data, 1, TYPE_ARRAY);
    if (array_count(data) == 2 && properties.type && state.type &&
        restore_properties(self, properties.array) && restore_state(self, state.array))
        return value_null();
    return throw_exception("Invalid serialization data for %s object", object_class(self)->name->data);
}

Value php_Random_Engine_Mt19937___debugInfo(Object *self)
{
    Array *info = object_plain_properties(self);
    array_set_field(&info, "__states", save_state(self));
    return value_array(info);
}
