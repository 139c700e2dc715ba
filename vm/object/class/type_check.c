/* Whether a value has a declared type, how scalars are coerced to one, and how a type is printed. */
#include "vm/object/type_check.h"

#include "vm/object/callable.h"
#include "vm/object/property/internal.h"
#include "vm/value/string_builder.h"

ALWAYS_INLINE const Class *meaning_of(const HintClass *member, const Class *self)
{
    if (LIKELY(member->kind == CLASS_NAMED))
        return name_class(member->name.name);
    return self && member->kind == CLASS_PARENT ? self->parent : self;
}

static NOINLINE bool fits_any_member(const TypeHint *hint, const Class *cls, const Class *self)
{
    if (hint->mask & HINT_OBJECT || (hint->mask & HINT_ITERABLE && cls->flags & CLASS_TRAVERSABLE))
        return true;
    bool fits = false; /* all of the current intersection so far */
    for (uint32_t i = 0; i < hint->class_count; i++) {
        const HintClass *member = &hint->classes[i];
        if (fits != member->joins_previous) {
            if (fits)
                return true;
            continue;
        }
        const Class *wanted = meaning_of(member, self);
        fits = wanted && class_is_a(cls, wanted);
    }
    return fits;
}

bool hint_accepts_class(const TypeHint *hint, const Class *cls, const Class *self)
{
    if (LIKELY(hint->class_count == 1)) {
        const HintClass *member = hint->classes;
        const Class *wanted = member->kind == CLASS_SELF    ? self
                              : member->kind == CLASS_NAMED ? *(Class **)cell_address(member->name.name->cell)
                                                            : NULL;
        if (LIKELY(wanted && class_is_a(cls, wanted)))
            return true;
    }
    return fits_any_member(hint, cls, self);
}

bool hint_accepts(const TypeHint *hint, Value value, HintScope scope)
{
    if (hint_mask_accepts(hint, value))
        return true;
    if (value.type == TYPE_BOOL)
        return hint->mask & (value.integer ? HINT_TRUE : HINT_FALSE);
    if (value.type == TYPE_OBJECT) {
        const Class *cls = object_class(value.object);
        if (hint_accepts_class(hint, cls, scope.self) ||
            (hint->mask & HINT_STATIC && scope.called && class_is_a(cls, scope.called)))
            return true;
    }
    return hint->mask & HINT_CALLABLE && value_is_callable(value);
}

static Value float_as_int(double number, const String *source)
{
    if (!float_fits_int(number))
        return value_undef();
    if (!float_is_integral(number)) {
        if (source)
            deprecate_lossy_float_string(source);
        else
            deprecate_lossy_float(number);
    }
    return value_int((int64_t)number);
}

static Value as_number(Value value, uint32_t mask)
{
    Value number = value.type == TYPE_STRING ? numeric_value(string_span(value.string))
                   : value.type == TYPE_BOOL ? value_int(value.integer)
                                             : value;
    if (number.type == TYPE_INT)
        return mask & HINT_INT ? number : value_float((double)number.integer);
    if (number.type != TYPE_FLOAT || mask & HINT_FLOAT)
        return number;
    return float_as_int(number.real, value.type == TYPE_STRING ? value.string : NULL);
}

static Value coerced_weakly(uint32_t mask, Value value)
{
    if (value.type == TYPE_OBJECT)
        return mask & HINT_STRING ? object_try_cast(value.object, TYPE_STRING) : value_undef();
    if (value.type < TYPE_BOOL || value.type > TYPE_STRING)
        return value_undef();
    Value number = mask & (HINT_INT | HINT_FLOAT) ? as_number(value, mask) : value_undef();
    if (number.type != TYPE_UNDEF)
        return number;
    if (mask & HINT_STRING)
        return value_cast(value, TYPE_STRING);
    return mask & HINT_BOOL ? value_cast(value, TYPE_BOOL) : value_undef();
}

bool hint_coerce_scalar(uint32_t mask, Value *value, bool is_strict)
{
    if (value->type == TYPE_INT && mask & HINT_FLOAT) {
        value_store(value, value_float((double)value->integer));
        return true;
    }
    if (is_strict)
        return false;
    Value original = value_retain(*value);
    Value coerced = result_unless_thrown(coerced_weakly(mask, original));
    bool is_coerced = coerced.type != TYPE_UNDEF && !value_is_thrown(coerced);
    if (is_coerced)
        place_replace(value, coerced);
    value_release(original);
    return is_coerced;
}

bool hint_coerce(const TypeHint *hint, Value *value, HintScope scope, bool is_strict)
{
    return hint_accepts(hint, *value, scope) ||
           (!exception_pending() && hint_coerce_scalar(hint->mask, value, is_strict));
}

bool property_coerce(const Property *property, Value *value, bool is_strict)
{
    if (LIKELY(hint_mask_accepts(&property->type, *value)) || !property_is_typed(property) ||
        hint_coerce(&property->type, value, (HintScope){property->owner}, is_strict))
        return true;
    throw_property_type(property, *value);
    return false;
}

/* An anonymous class's name is cut at its NUL. */
static const char *member_name(const HintClass *member, HintScope scope)
{
    if (member->kind == CLASS_NAMED)
        return member->name.written->data;
    const Class *cls = meaning_of(member, scope.self);
    if (cls)
        return cls->name->data;
    return member->name.written ? member->name.written->data : member->kind == CLASS_SELF ? "self" : "parent";
}

static void append_classes(StringBuilder *text, const TypeHint *hint, HintScope scope)
{
    bool is_union = hint->mask != 0;
    for (uint32_t i = 1; i < hint->class_count; i++)
        is_union |= !hint->classes[i].joins_previous;
    for (uint32_t i = 0; i < hint->class_count; i++) {
        bool joins = hint->classes[i].joins_previous;
        bool is_joined = i + 1 < hint->class_count && hint->classes[i + 1].joins_previous;
        builder_printf(text, "%s%s%s%s",
                       joins ? "&"
                       : i   ? "|"
                             : "",
                       is_union && is_joined && !joins ? "(" : "", member_name(&hint->classes[i], scope),
                       is_union && joins && !is_joined ? ")" : "");
    }
}

static void append_member(StringBuilder *text, const char *name)
{
    if (text->length)
        builder_append_char(text, '|');
    builder_append_chars(text, name);
}

String *hint_to_string(const TypeHint *hint, HintScope scope)
{
    static const struct {
        HintMask bit;
        const char *name;
    } members[] = {
        {HINT_ITERABLE, "Traversable"},
        {HINT_STATIC, "static"},
        {HINT_CALLABLE, "callable"},
        {HINT_OBJECT, "object"},
        {HINT_ARRAY, "array"},
        {HINT_STRING, "string"},
        {HINT_INT, "int"},
        {HINT_FLOAT, "float"},
        {HINT_BOOL, "bool"},
        {HINT_FALSE, "false"},
        {HINT_TRUE, "true"},
        {HINT_VOID, "void"},
        {HINT_NEVER, "never"},
    };
    uint32_t mask = hint->mask & HINT_BOOL ? hint->mask & ~(HINT_FALSE | HINT_TRUE) : hint->mask;
    if ((mask & HINT_MIXED) == HINT_MIXED)
        return LITERAL("mixed");
    StringBuilder text = {0};
    append_classes(&text, hint, scope);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (mask & members[i].bit)
            append_member(&text, members[i].bit == HINT_STATIC && scope.called ? scope.called->name->data
                                                                               : members[i].name);
    }
    bool is_single = text.length && !memchr(builder_span(&text).data, '|', text.length) &&
                     !memchr(builder_span(&text).data, '&', text.length);
    if (mask & HINT_NULL && !is_single)
        append_member(&text, "null");
    String *result = builder_finish(&text);
    if (!(mask & HINT_NULL && is_single))
        return result;
    String *nullable = string_concat(string_of_byte('?'), result);
    string_release(result);
    return nullable;
}
