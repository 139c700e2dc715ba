/* ReflectionType and its three kinds. */
#include "ext/reflection/reflector.h"

/* The builtin members, with iterable and mixed as one each. */
static uint32_t count_builtins(uint32_t mask)
{
    if ((mask & HINT_MIXED) == HINT_MIXED)
        return 1;
    if (mask & HINT_BOOL)
        mask &= ~(HINT_FALSE | HINT_TRUE);
    return (uint32_t)__builtin_popcount(mask & ~(HINT_NULL | HINT_ITERABLE));
}

/* The number of classes in the member of the union that starts at `start`. */
static uint32_t member_length(const TypeHint *type, uint32_t start)
{
    uint32_t end = start + 1;
    while (end < type->class_count && type->classes[end].joins_previous)
        end++;
    return end - start;
}

static bool is_intersection(const TypeHint *type)
{
    return !type->mask && type->class_count > 1 && member_length(type, 0) == type->class_count;
}

Value reflect_type(const TypeHint *type)
{
    if (!hint_is_declared(type))
        return value_null();
    Class *cls = is_intersection(type)                                ? class_ReflectionIntersectionType()
                 : type->class_count + count_builtins(type->mask) > 1 ? class_ReflectionUnionType()
                                                                      : class_ReflectionNamedType();
    return reflector_new(cls, (Reflected){.type = *type}, NULL, NULL);
}

/* Or NULL. */
static String *common_type_name(uint32_t mask)
{
    switch (mask) {
    case HINT_INT: return LITERAL("int");
    case HINT_FLOAT: return LITERAL("float");
    case HINT_STRING: return LITERAL("string");
    case HINT_BOOL: return LITERAL("bool");
    case HINT_ARRAY: return LITERAL("array");
    default: return NULL;
    }
}

static Value type_text(TypeHint type)
{
    if (!type.class_count && common_type_name(type.mask))
        return value_string(common_type_name(type.mask));
    if (!type.class_count && (type.mask & ~HINT_NULL) == (HINT_ITERABLE | HINT_ARRAY))
        return value_string(type.mask & HINT_NULL ? LITERAL("?iterable") : LITERAL("iterable"));
    /* A member of an intersection is still marked as joined to the one before it. */
    if (type.class_count == 1 && !type.mask)
        return value_string(type.classes[0].name.written);
    return value_string(hint_to_string(&type, (HintScope){0}));
}

Value php_ReflectionType_allowsNull(Object *self)
{
    return value_bool(reflected(self).type.mask & HINT_NULL);
}

Value php_ReflectionType___toString(Object *self)
{
    return type_text(reflected(self).type);
}

Value php_ReflectionNamedType_getName(Object *self)
{
    TypeHint type = reflected(self).type;
    if (type.class_count || (type.mask != HINT_NULL && type.mask != HINT_MIXED))
        type.mask &= ~HINT_NULL;
    return type_text(type);
}

Value php_ReflectionNamedType_isBuiltin(Object *self)
{
    TypeHint type = reflected(self).type;
    return value_bool(!type.class_count && !(type.mask & HINT_STATIC));
}

Value php_ReflectionUnionType_getTypes(Object *self)
{
    static const uint32_t builtins[] = {HINT_STATIC, HINT_CALLABLE, HINT_OBJECT, HINT_ARRAY,
                                        HINT_STRING, HINT_INT,      HINT_FLOAT,  HINT_BOOL,
                                        HINT_TRUE,   HINT_FALSE,    HINT_NULL};
    TypeHint type = reflected(self).type;
    Array *members = array_empty();
    for (uint32_t start = 0, length; start < type.class_count; start += length) {
        length = is_intersection(&type) ? 1 : member_length(&type, start);
        array_append(&members, reflect_type(&(TypeHint){0, length, type.classes + start}));
    }
    uint32_t mask = type.mask & HINT_BOOL ? type.mask & ~(HINT_TRUE | HINT_FALSE) : type.mask;
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (mask & builtins[i])
            array_append(&members, reflect_type(&(TypeHint){builtins[i]}));
    }
    return value_array(members);
}
