/* `clone`, with or without properties to change, of objects that need no more than a copy of their slots. */
#include "hhir/gen/gen.h"

#include "vm/array/shape.h"
#include "vm/object/property.h"

enum { MOST_SLOTS_CLONED_INLINE = 16 };

/* By slot, what the copy gets in place of the original's value; or NULL. */
typedef struct Changes {
    Instr *values[MOST_SLOTS_CLONED_INLINE];
} Changes;

static const Class *class_to_copy(const Instr *original, const ValueProfile *seen)
{
    const Class *cls = original && type_is(original->type, T_OBJECT) ? gen_exact_class(original, seen) : NULL;
    bool is_plain =
        cls && !cls->native && !cls->special[METHOD_CLONE] && !(cls->flags & CLASS_NOT_INSTANTIABLE);
    return is_plain ? cls : NULL;
}

static Instr *guard_original(Gen *g, Instr *original, const Class *cls)
{
    original = emit_check_type(g, original, type_of_class(cls, true));
    emit_guard_clear(g, emit_field(g, FIELD_HEADER_FLAGS, original, T_INT), UINT8_MAX);
    return original;
}

/* A reference among the properties makes it exit. */
static Instr *copy_inline(Gen *g, Instr *original, const Class *cls, Changes changes)
{
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        Instr *value = emit_load(g, original, gen_property_memory(slot), gen_stored_type(cls->slots[slot]));
        emit_guard(g, emit_is_type(g, value, T_VALUE | T_UNDEF));
        if (!changes.values[slot])
            changes.values[slot] = emit_assert_type(g, value, type_of(T_VALUE | T_UNDEF));
    }
    Instr *copy = emit_full(g, IR_ALLOC_OBJECT, original->type, EXTRA(Class, cls), NO_ARGS);
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        emit1(g, IR_RETAIN, changes.values[slot]);
        emit_store(g, copy, gen_property_memory(slot), changes.values[slot]);
    }
    return copy;
}

bool gen_clone(Gen *g)
{
    Instr *original = gen_read(g, AT_B, false).value;
    const Class *cls = class_to_copy(original, gen_seen(g, AT_B));
    if (!cls)
        return false;
    original = guard_original(g, original, cls);
    gen_finish(g, owned(cls->slot_count <= MOST_SLOTS_CLONED_INLINE
                            ? copy_inline(g, original, cls, (Changes){0})
                            : emit_helper(g, HELPER_COPY_OBJECT, original->type, ARGS(original))));
    return true;
}

/* No profile has the values within an array, so each is taken to suit its property. */
static Instr *guard_new_value(Gen *g, Instr *element, const Property *property)
{
    TypeBits suiting = type_of_hint(&property->type).bits;
    ValueProfile guess = {suiting == T_FLOAT ? T_NUMBER : suiting};
    return gen_check_hint(g, emit_check_type(g, element, type_of(T_VALUE)), &property->type, property->owner,
                          &guess);
}

/* False unless each key names a property that this scope can simply write. */
static bool find_changes(Gen *g, const Class *cls, Instr *record, const Shape *shape, Changes *changes)
{
    for (uint32_t i = 0; i < shape->count; i++) {
        const Property *property =
            property_for_write(cls, shape->keys[i], accessor_in(g->frame->func->scope));
        Instr *element = gen_vector_element(g, owned(record), emit_int(g, i)).current.value;
        Instr *value = property ? guard_new_value(g, element, property) : NULL;
        if (!value)
            return false;
        changes->values[property->slot] = value;
    }
    return true;
}

bool gen_clone_with(Gen *g)
{
    Instr *original = gen_argument(g, 0), *record = gen_argument(g, 1);
    const Class *cls = class_to_copy(original, gen_seen(g, AT_B));
    if (!cls || cls->special[METHOD_SET] || cls->slot_count > MOST_SLOTS_CLONED_INLINE ||
        !type_is(record->type, T_ARRAY))
        return false;
    Type likely = gen_likely_array(record, gen_seen(g, AT_C));
    const Shape *shape = likely.bits == T_RECORD ? low_address(likely.shape) : NULL;
    Changes changes = {0};
    if (!shape || !find_changes(g, cls, emit_check_type(g, record, type_of_record(shape)), shape, &changes))
        return false;
    gen_finish_intrinsic(g, owned(copy_inline(g, guard_original(g, original, cls), cls, changes)));
    return true;
}
