/* HashContext: hashing piece by piece. */
#include "ext/hash/hash.h"
#include "ext/hash/hash.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"

enum { HASH_HMAC = 1 };

/* Marks the layout of a serialized state, which is Kiln's own. */
enum { SERIALIZED_LAYOUT = 0x4B01 };

typedef enum SerializedField {
    FIELD_ALGORITHM,
    FIELD_FLAGS,
    FIELD_STATE,
    FIELD_LAYOUT,
    FIELD_PROPERTIES,
    FIELD_COUNT
} SerializedField;

typedef struct HashContext {
    bool is_open;
    char storage[sizeof(Hasher) + _Alignof(Hasher)]; /* the heap does not align as a Hasher needs */
} HashContext;

static HashContext *context_of(Object *object)
{
    return NATIVE_STATE(HashContext, object);
}

static Hasher *hasher_of(Object *object)
{
    char *storage = context_of(object)->storage;
    return (Hasher *)(storage + -(uintptr_t)storage % _Alignof(Hasher));
}

static void open_context(Object *object, const Hasher *hasher)
{
    *hasher_of(object) = *hasher;
    context_of(object)->is_open = true;
}

static void clone_context(Object *copy, Object *original)
{
    if (context_of(original)->is_open)
        open_context(copy, hasher_of(original));
    else
        throw_plain_error("Cannot clone a finalized HashContext");
}

const NativeClass native_HashContext = {.size = sizeof(HashContext), .clone = clone_context};

static Value new_context(const Hasher *hasher)
{
    Object *object = object_new(class_HashContext());
    open_context(object, hasher);
    return value_object(object);
}

Hasher *hash_context_argument(Object *context)
{
    if (context_of(context)->is_open)
        return hasher_of(context);
    throw_argument_type_error(1, "must be a valid, non-finalized HashContext");
    return NULL;
}

Value php_hash_init(String *algo, int64_t flags, String *key, Array *options)
{
    const HashAlgorithm *algorithm = hash_algorithm_argument(algo);
    if (!algorithm)
        return value_thrown();
    Hasher hasher = {0};
    if (!(flags & HASH_HMAC))
        return hasher_start_with_options(&hasher, algorithm, options) ? new_context(&hasher) : value_thrown();
    if (!(algorithm->traits & HASH_CRYPTOGRAPHIC))
        return throw_argument_value_error(1,
                                          "must be a cryptographic hashing algorithm if HMAC is requested");
    if (!key->length)
        return throw_argument_value_error(3, "must not be empty when HMAC is requested");
    hasher_start_hmac(&hasher, algorithm, string_span(key));
    return new_context(&hasher);
}

Value php_hash_update(Object *context, String *data)
{
    Hasher *hasher = hash_context_argument(context);
    if (hasher)
        hasher_update(hasher, string_span(data));
    return value_bool(true);
}

Value php_hash_final(Object *context, bool binary)
{
    Hasher *hasher = hash_context_argument(context);
    context_of(context)->is_open = false;
    return hasher ? hasher_finish_value(hasher, binary) : value_thrown();
}

Value php_hash_copy(Object *context)
{
    Hasher *hasher = hash_context_argument(context);
    return hasher ? new_context(hasher) : value_thrown();
}

Value php_HashContext___construct(Object *self)
{
    return throw_exception("Illegal call to private/final constructor");
}

Value php_HashContext___debugInfo(Object *self)
{
    const HashAlgorithm *algorithm = hasher_of(self)->algorithm;
    Array *info = array_empty();
    if (algorithm)
        array_set_field(&info, "algo", value_from_chars(algorithm->name));
    return value_array(info);
}

static bool is_serializable(const HashAlgorithm *algorithm)
{
    return !(algorithm->traits & HASH_TAKES_SECRET);
}

Value php_HashContext___serialize(Object *self)
{
    const Hasher *hasher = hasher_of(self);
    const HashAlgorithm *algorithm = hasher->algorithm;
    if (hasher->is_hmac)
        return throw_exception("HashContext with HASH_HMAC option cannot be serialized");
    if (!context_of(self)->is_open || !is_serializable(algorithm))
        return throw_exception("HashContext for algorithm \"%s\" cannot be serialized",
                               algorithm ? algorithm->name : "");
    Value fields[FIELD_COUNT] = {
        [FIELD_ALGORITHM] = value_from_chars(algorithm->name),
        [FIELD_FLAGS] = value_int(0),
        [FIELD_STATE] = value_from_span((Span){(const char *)&hasher->state, algorithm->methods->state_size}),
        [FIELD_LAYOUT] = value_int(SERIALIZED_LAYOUT),
        [FIELD_PROPERTIES] = value_array(array_empty()),
    };
    return value_array(array_new_list(fields, FIELD_COUNT));
}

static bool restore_state(Hasher *hasher, Value state)
{
    const HashMethods *methods = hasher->algorithm->methods;
    if (state.type != TYPE_STRING || state.string->length != methods->state_size)
        return false;
    memcpy(&hasher->state, state.string->data, methods->state_size);
    return !methods->is_sound || methods->is_sound(hasher->algorithm, &hasher->state);
}

Value php_HashContext___unserialize(Object *self, Array *data)
{
    if (context_of(self)->is_open)
        return throw_exception("HashContext::__unserialize called on initialized object");
    Value fields[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++)
        fields[i] = array_get_int(data, i);
    if (fields[FIELD_ALGORITHM].type != TYPE_STRING || fields[FIELD_FLAGS].type != TYPE_INT ||
        fields[FIELD_STATE].type == TYPE_UNDEF || fields[FIELD_LAYOUT].type != TYPE_INT ||
        fields[FIELD_PROPERTIES].type != TYPE_ARRAY)
        return throw_exception("Incomplete or ill-formed serialization data");
    if (fields[FIELD_FLAGS].integer & HASH_HMAC)
        return throw_exception("HashContext with HASH_HMAC option cannot be serialized");

    Hasher hasher = {.algorithm = hash_algorithm_named(string_span(fields[FIELD_ALGORITHM].string))};
    if (!hasher.algorithm)
        return throw_exception("Unknown hash algorithm");
    if (!is_serializable(hasher.algorithm))
        return throw_exception("Hash algorithm \"%s\" cannot be unserialized", hasher.algorithm->name);
    if (fields[FIELD_LAYOUT].integer != SERIALIZED_LAYOUT || !restore_state(&hasher, fields[FIELD_STATE]))
        return throw_exception("Incomplete or ill-formed serialization data (\"%s\" code -1)",
                               hasher.algorithm->name);
    open_context(self, &hasher);
    return value_null();
}
