#include "vm/lattice/lattice.h"

#include "vm/array/layout.h"
#include "vm/object/class.h"

TypeBits type_bits_of_tags(uint32_t tags)
{
    uint32_t below = tags & ((1U << TYPE_ARRAY) - 1);
    uint32_t above = (tags & ((1U << VALUE_TYPE_COUNT) - 1)) >> TYPE_OBJECT << TYPE_BIT_OBJECT;
    return (TypeBits)(below | (tags & 1U << TYPE_ARRAY ? T_ARRAY : 0) | above);
}

uint32_t type_bits_tags(TypeBits bits)
{
    uint32_t below = bits & (T_PACKED - 1);
    uint32_t above = (uint32_t)(bits >> TYPE_BIT_OBJECT) << TYPE_OBJECT;
    return below | (bits & T_ARRAY ? 1U << TYPE_ARRAY : 0) | above;
}

Type type_of_constant(Value value)
{
    Type type = type_of(type_bit_of_value(value));
    if (type_has_one_value(type))
        return type;
    type.is_constant = true;
    type.payload = value.integer;
    type.is_uncounted = value_is_counted(value);
    if (type.bits == T_RECORD)
        type.shape = value.array->shape;
    return type;
}

Type type_of_class(const Class *cls, bool is_exact)
{
    return (Type){
        .bits = T_OBJECT, .cls = low_pointer(cls), .is_exact = is_exact || cls->flags & CLASS_FINAL};
}

Type type_of_record(const Shape *shape)
{
    return (Type){.bits = T_RECORD, .shape = low_pointer(shape)};
}

Type type_of_hint(const TypeHint *hint)
{
    if (!hint_is_declared(hint))
        return type_of(T_VALUE);
    TypeBits bits = type_bits_of_tags(hint->mask & HINT_MIXED);
    if (hint->class_count || hint->mask & (HINT_ITERABLE | HINT_STATIC))
        bits |= T_OBJECT;
    if (hint->mask & (HINT_FALSE | HINT_TRUE))
        bits |= T_BOOL;
    if (hint->mask & HINT_CALLABLE)
        bits |= T_STRING | T_ARRAY | T_OBJECT;
    if (hint->mask & (HINT_VOID | HINT_NEVER))
        bits |= T_NULL;
    return type_of(bits);
}

bool type_equal(Type a, Type b)
{
    return a.bits == b.bits && a.is_constant == b.is_constant && a.payload == b.payload &&
           a.is_uncounted == b.is_uncounted && a.is_exact == b.is_exact && a.cls == b.cls &&
           a.shape == b.shape;
}

static bool objects_fit(Type a, Type b)
{
    if (!(a.bits & T_OBJECT) || !b.cls)
        return true;
    if (b.is_exact)
        return a.is_exact && a.cls == b.cls;
    return a.cls && class_is_a(low_address(a.cls), low_address(b.cls));
}

bool type_is_subtype(Type a, Type b)
{
    if (!a.bits || a.bits & ~b.bits)
        return !a.bits;
    if (b.is_constant)
        return a.is_constant && a.payload == b.payload;
    if (b.is_uncounted && !a.is_uncounted && a.bits & (T_STRING | T_ARRAY))
        return false;
    return objects_fit(a, b) && (!(a.bits & T_RECORD) || !b.shape || a.shape == b.shape);
}

static bool classes_are_disjoint(Type a, Type b)
{
    if (!a.cls || !b.cls || objects_fit(a, b) || objects_fit(b, a))
        return false;
    const Class *first = low_address(a.cls), *second = low_address(b.cls);
    return a.is_exact || b.is_exact || !((first->flags | second->flags) & CLASS_INTERFACE);
}

bool type_is_disjoint(Type a, Type b)
{
    TypeBits common = a.bits & b.bits;
    if (common & T_OBJECT && classes_are_disjoint(a, b))
        common &= ~T_OBJECT;
    if (a.shape && b.shape && a.shape != b.shape)
        common &= ~T_RECORD;
    return !common || (a.is_constant && b.is_constant && a.payload != b.payload);
}

Type type_restrict(Type type, TypeBits bits)
{
    type.bits &= bits;
    if (!type.bits)
        return type_of(0);
    if (!(type.bits & T_OBJECT)) {
        type.cls = 0;
        type.is_exact = false;
    }
    if (!(type.bits & T_RECORD))
        type.shape = 0;
    if (!(type.bits & (T_STRING | T_ARRAY)))
        type.is_uncounted = false;
    return type;
}

Type type_widen(Type type)
{
    type.is_constant = false;
    type.payload = 0;
    return type;
}

static LowPointer common_ancestor(const Class *a, const Class *b)
{
    if (!a || !b)
        return 0;
    if (class_is_a(a, b))
        return low_pointer(b);
    while (a && !class_is_a(b, a))
        a = a->parent;
    return low_pointer(a);
}

static bool has_no_counted_data(Type type)
{
    return type.is_uncounted || !(type.bits & (T_STRING | T_ARRAY));
}

Type type_union(Type a, Type b)
{
    if (type_is_subtype(a, b))
        return b;
    if (type_is_subtype(b, a))
        return a;
    Type both = type_of(a.bits | b.bits);
    both.is_uncounted = has_no_counted_data(a) && has_no_counted_data(b);
    if (a.bits & b.bits & T_OBJECT) {
        both.cls = common_ancestor(low_address(a.cls), low_address(b.cls));
        both.is_exact = a.is_exact && b.is_exact && a.cls == b.cls;
    } else {
        both.cls = a.cls | b.cls;
        both.is_exact = a.is_exact || b.is_exact;
    }
    if (!(a.bits & b.bits & T_RECORD) || a.shape == b.shape)
        both.shape = a.shape | b.shape;
    return type_restrict(both, T_ANY);
}

Type type_intersect(Type a, Type b)
{
    if (a.is_constant && b.is_constant && a.payload != b.payload)
        return type_of(0);
    if (b.is_constant && !a.is_constant)
        return type_restrict(b, a.bits);
    if (classes_are_disjoint(a, b))
        b.bits &= ~T_OBJECT;
    if (a.shape && b.shape && a.shape != b.shape)
        b.bits &= ~T_RECORD;
    Type both = a;
    both.is_uncounted |= b.is_uncounted;
    if (!a.shape)
        both.shape = b.shape;
    if (!objects_fit(a, b)) {
        both.cls = b.cls;
        both.is_exact = b.is_exact;
    }
    return type_restrict(both, b.bits);
}
