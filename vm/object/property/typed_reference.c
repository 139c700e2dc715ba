/* References that typed properties hold: a value must suit every one of them, and in the same way. */
#include "vm/object/property/internal.h"

#include "vm/object/callable.h"

/* Counted per declaration, because many objects of a class often share a reference. */
typedef struct Holder {
    const Property *property;
    size_t count;
} Holder;

typedef struct RefConstraints {
    uint32_t count, capacity;
    Holder holders[];
} RefConstraints;

static size_t constraints_size(uint32_t capacity)
{
    return sizeof(RefConstraints) + capacity * sizeof(Holder);
}

static Holder *find_holder(RefConstraints *constraints, const Property *property)
{
    for (uint32_t i = 0; constraints && i < constraints->count; i++) {
        if (constraints->holders[i].property == property)
            return &constraints->holders[i];
    }
    return NULL;
}

void ref_add_constraint(Ref *ref, const Property *property)
{
    RefConstraints *constraints = ref->constraints;
    Holder *holder = find_holder(constraints, property);
    if (holder) {
        holder->count++;
        return;
    }
    uint32_t count = constraints ? constraints->count : 0;
    if (!constraints || count == constraints->capacity) {
        uint32_t capacity = MAX(count * 2, 1);
        constraints = ref->constraints =
            heap_realloc(constraints, constraints ? constraints_size(count) : 0, constraints_size(capacity));
        constraints->capacity = capacity;
    }
    constraints->holders[count] = (Holder){property, 1};
    constraints->count = count + 1;
}

void ref_remove_constraint(Ref *ref, const Property *property)
{
    RefConstraints *constraints = ref->constraints;
    Holder *holder = find_holder(constraints, property);
    if (!holder || --holder->count)
        return;
    *holder = constraints->holders[--constraints->count];
    if (!constraints->count) {
        heap_free(constraints, constraints_size(constraints->capacity));
        ref->constraints = NULL;
    }
}

/* By position, because coercing can run PHP code that changes the list. NULL past the end. */
static const Property *holder_at(const Ref *ref, uint32_t position)
{
    const RefConstraints *constraints = ref->constraints;
    return constraints && position < constraints->count ? constraints->holders[position].property : NULL;
}

const Property *ref_first_refusing(const Ref *ref, uint32_t mask)
{
    const Property *property;
    for (uint32_t i = 0; (property = holder_at(ref, i)); i++) {
        if (!(property->type.mask & mask))
            return property;
    }
    return NULL;
}

/* "property A::$b of type int" */
static String *describe(const Property *property)
{
    String *type = hint_to_string(&property->type, (HintScope){0});
    String *text = string_printf("property %s::$%s of type %s", PROPERTY_ARGS(property), type->data);
    string_release(type);
    return text;
}

static void throw_refused(const char *through, const Property *property, Value value)
{
    if (exception_pending())
        return;
    String *text = describe(property);
    throw_type_error("Cannot assign %s to %s%s", value_name(value), through, text->data);
    string_release(text);
}

void throw_property_type(const Property *property, Value value)
{
    throw_refused("", property, value);
}

static void throw_inconsistent(const Property *first, const Property *second, Value value)
{
    String *first_text = describe(first);
    String *second_text = describe(second);
    throw_type_error(
        "Cannot assign %s to reference held by %s and %s, as this would result in an inconsistent type "
        "conversion",
        value_name(value), first_text->data, second_text->data);
    string_release(first_text);
    string_release(second_text);
}

/* The value as the property would hold it; THROWN if it would not. */
static Value as_held_by(const Property *property, Value value, bool is_strict)
{
    value_retain(value);
    if (hint_coerce(&property->type, &value, (HintScope){property->owner}, is_strict))
        return value;
    throw_refused("reference held by ", property, value);
    value_release(value);
    return value_thrown();
}

static Value as_held_by_all(const Ref *ref, Value value, bool is_strict)
{
    const Property *first = holder_at(ref, 0);
    Value held = as_held_by(first, value, is_strict);
    const Property *property;
    for (uint32_t i = 1; !exception_pending() && (property = holder_at(ref, i)); i++) {
        Value other = as_held_by(property, value, is_strict);
        bool is_unchanged = held.type == value.type && other.type == value.type;
        if (!exception_pending() && !is_unchanged && !value_identical(held, other))
            throw_inconsistent(first, property, value);
        value_release(other);
    }
    return result_unless_thrown(held);
}

Value ref_assign_result(Ref *ref, Value value, bool is_strict)
{
    if (!ref_first_refusing(ref, 1U << value.type)) {
        place_replace(&ref->value, value_retain(value));
        return value;
    }
    counted_retain(&ref->header);
    Value held = as_held_by_all(ref, value, is_strict);
    if (!value_is_thrown(held))
        place_replace(&ref->value, value_retain(held));
    value_release(value);
    counted_release(&ref->header);
    return held;
}

bool ref_assign_checked(Ref *ref, Value value, bool is_strict)
{
    Value held = ref_assign_result(ref, value, is_strict);
    value_release(held);
    return !value_is_thrown(held);
}

bool ref_assign_constrained(Ref *ref, Value value)
{
    return ref_assign_checked(ref, value, ref_first_refusing(ref, 1U << value.type) && caller_is_strict());
}

static void throw_incompatible(const Ref *ref, const Property *property)
{
    String *holder = describe(holder_at(ref, 0));
    String *newcomer = describe(property);
    throw_type_error("Reference with value of type %s held by %s is not compatible with %s",
                     value_type_name(ref->value), holder->data, newcomer->data);
    string_release(holder);
    string_release(newcomer);
}

/* It looks again after a coercion, since the old value's destructor may assign to the reference. */
bool ref_admit_property(Ref *ref, const Property *property, bool is_strict)
{
    while (!hint_accepts(&property->type, ref->value, (HintScope){property->owner})) {
        Value value = value_retain(ref->value);
        bool is_coerced = property_coerce(property, &value, is_strict);
        if (!is_coerced || ref->constraints) {
            if (is_coerced)
                throw_incompatible(ref, property);
            value_release(value);
            return false;
        }
        place_replace(&ref->value, value);
    }
    return true;
}
