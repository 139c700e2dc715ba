/*
 * The type lattice: unions of the runtime's types, refined by array layout, class, shape and
 * constant. The compiler thread uses it, so it reads only shared data.
 */
#pragma once

#include "base/text.h"
#include "vm/bytecode/decl.h"

#define TYPE_BIT_NAMES(X) \
    X(UNDEF, "Undef") \
    X(NULL, "Null") \
    X(BOOL, "Bool") \
    X(INT, "Int") \
    X(FLOAT, "Float") \
    X(POINTER, "Pointer") \
    X(PLACE, "Place") \
    X(THROWN, "Thrown") \
    X(STRING, "String") \
    X(PACKED, "Packed") \
    X(BASED, "Based") \
    X(RECORD, "Record") \
    X(HASH, "Hash") \
    X(OBJECT, "Object") \
    X(RESOURCE, "Resource") \
    X(REF, "Ref")

enum {
#define X(NAME, text) TYPE_BIT_##NAME,
    TYPE_BIT_NAMES(X)
#undef X
};

typedef uint16_t TypeBits;

enum {
#define X(NAME, text) T_##NAME = 1 << TYPE_BIT_##NAME,
    TYPE_BIT_NAMES(X)
#undef X
        T_NUMBERED = T_PACKED | T_BASED,
    T_ARRAY = T_NUMBERED | T_RECORD | T_HASH,
    T_NUMBER = T_INT | T_FLOAT,
    T_SCALAR = T_NULL | T_BOOL | T_NUMBER | T_STRING,
    T_VALUE = T_SCALAR | T_ARRAY | T_OBJECT | T_RESOURCE,  /* what an expression can give */
    T_VARIABLE = T_VALUE | T_UNDEF | T_REF,                /* what a variable can hold */
    T_CONTAINER = T_ARRAY | T_OBJECT | T_RESOURCE | T_REF, /* freeing one can run PHP code */
    T_HEAP = T_CONTAINER | T_STRING,
    T_ANY = (T_REF << 1) - 1,
};

typedef struct Type {
    TypeBits bits;
    bool is_constant;  /* then `payload` is the value's */
    bool is_uncounted; /* a string or array in it is shared */
    bool is_exact;     /* an object in it is of `cls` itself */
    LowPointer cls;    /* an object in it is an instance of this class; or zero */
    LowPointer shape;  /* a record in it has this shape; or zero */
    int64_t payload;
} Type;

static inline Type type_of(TypeBits bits)
{
    return (Type){.bits = bits};
}

/* It is not empty, and lies within `bits`. */
static inline bool type_is(Type type, TypeBits bits)
{
    return type.bits && !(type.bits & ~bits);
}

static inline bool type_maybe(Type type, TypeBits bits)
{
    return type.bits & bits;
}

static inline bool type_maybe_counted(Type type)
{
    return type.bits & (type.is_uncounted ? T_OBJECT | T_RESOURCE | T_REF : T_HEAP);
}

static inline bool type_has_one_value(Type type)
{
    return type.is_constant || type.bits == T_UNDEF || type.bits == T_NULL || type.bits == T_THROWN;
}

static inline const Class *type_exact_class(Type type)
{
    return type.bits == T_OBJECT && type.is_exact ? low_address(type.cls) : NULL;
}

/* The one bit of a value at run time. The bits are in the tags' order, but an array's tag has four. */
static inline TypeBits type_bit_of_value(Value value)
{
    if (value.type == TYPE_ARRAY)
        return (TypeBits)(T_PACKED << (value.counted->kind - HEAP_PACKED));
    return (
        TypeBits)(1U << (value.type < TYPE_ARRAY ? value.type : value.type + TYPE_BIT_OBJECT - TYPE_OBJECT));
}

/* Of one layout's bit. */
static inline HeapKind type_bit_layout(TypeBits bit)
{
    return (HeapKind)(HEAP_PACKED + __builtin_ctz(bit) - TYPE_BIT_PACKED);
}

/* The bits of every value with one of these tags, a mask of 1 << ValueType. */
TypeBits type_bits_of_tags(uint32_t tags);
/* The mask of the tags that such values can have. */
uint32_t type_bits_tags(TypeBits bits);

static inline bool type_has_one_tag(Type type)
{
    return type.bits && (!(type.bits & (type.bits - 1)) || type_is(type, T_ARRAY));
}

/* Of a type that has one. */
static inline ValueType type_tag(Type type)
{
    return (ValueType)__builtin_ctz(type_bits_tags(type.bits));
}

/* Of a type that has one value. */
static inline Value type_value(Type type)
{
    return (Value){.integer = type.payload, .type = type_tag(type)};
}

/* A string or array must be uncounted. */
Type type_of_constant(Value value);
Type type_of_class(const Class *cls, bool is_exact);
Type type_of_record(const Shape *shape);
/* What has passed a declared type; any value if none was declared. Classes are left out. */
Type type_of_hint(const TypeHint *hint);

bool type_equal(Type a, Type b);
bool type_is_subtype(Type a, Type b);
/* Whether it is certain that no value is in both. */
bool type_is_disjoint(Type a, Type b);
Type type_union(Type a, Type b);
/* At least every value that is in both, and only values of `b`. */
Type type_intersect(Type a, Type b);
/* Keeps only these bits. */
Type type_restrict(Type type, TypeBits bits);
/* Forgets a constant's payload. */
Type type_widen(Type type);

/* How text that names classes and functions is read back. Either may be NULL. */
typedef struct TypeNames {
    const Class *(*find_class)(Span name);
    Func *(*find_func)(Span name);
} TypeNames;

/* Such as Int, Int=3, String="a", Null|Object<=Node and Object=Leaf. */
void type_show(Type type, Text *out);
/* Reads what type_show wrote, but for shapes and constant arrays. */
bool type_parse(Span text, const TypeNames *names, Type *type);
