/* The instructions on an object's properties: an inline cache in front of vm/object/property.h. */
#include "vm/interp/exec/shared.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/object/type_check.h"

enum { NOT_CACHED = UINT32_MAX };

static Accessor site_accessor(const Func *func, const Insn *pc)
{
    return accessor_of(func, pc->b == operand_make(OPERAND_SLOT, SLOT_CONTEXT));
}

/* Classes that inherit a property from one ancestor share its answer, so a base class's method never misses.
 */
static bool shares_answer(const Class *cls, CacheEntry cached)
{
    uint32_t slot = cached.answer & CACHED_SLOT_MASK;
    if (!cached.key || slot >= cls->slot_count || cls->flags & CLASS_HAS_HOOKS)
        return false;
    const Property *known = ((const Class *)low_address(cached.key))->slots[slot];
    const Property *here = cls->slots[slot];
    return here == known || (here->prototype == known->prototype && here->prototype->slot == slot &&
                             here->modifiers == known->modifiers);
}

/* NULL if the name is computed. */
ALWAYS_INLINE String *literal_name(const Func *func, const Insn *pc)
{
    const Value *name = pc->c & OPERAND_CONSTANT ? value_at(func->decl->constants, pc->c) : NULL;
    return name && name->type == TYPE_STRING ? name->string : NULL;
}

static NOINLINE uint32_t resolve_answer(const Func *func, const Insn *pc, const Class *cls, bool writes)
{
    String *name = value_at(func->decl->constants, pc->c)->string;
    const Property *property =
        (writes ? property_for_write : property_for_read)(cls, name, site_accessor(func, pc));
    bool is_locked = !property || property->modifiers & MOD_READONLY;
    if (!property && pc->opcode == OP_PLACE_PROP) /* the next step may only need the object in it */
        property = property_for_read(cls, name, site_accessor(func, pc));
    if (!property || property->slot > CACHED_SLOT_MASK)
        return NOT_CACHED;
    uint32_t types = hint_is_declared(&property->type) ? property->type.mask & HINT_MIXED : HINT_MIXED;
    uint32_t answer = property->slot;
    if (writes)
        answer |= types << CACHED_TYPES_SHIFT | (is_locked ? CACHED_READONLY : 0);
    cache_store(func, pc, cls, answer);
    return answer;
}

/* See CACHED_SLOT_MASK. */
ALWAYS_INLINE uint32_t site_answer(const Func *func, const Insn *pc, const Object *object, bool writes)
{
    CacheEntry cached = cache_load(func, pc);
    if (LIKELY(cached.key == object->cls) || shares_answer(object_class(object), cached))
        return cached.answer;
    return literal_name(func, pc) && object_class(object)->slot_count
               ? resolve_answer(func, pc, object_class(object), writes)
               : NOT_CACHED;
}

/* The property's slot, if it has a value that this site may simply read; otherwise NULL. */
ALWAYS_INLINE Value *readable_slot(const Func *func, const Insn *pc, Value subject)
{
    if (subject.type == TYPE_OBJECT && !object_class(subject.object)->slot_count) /* as with stdClass */
        return literal_name(func, pc) ? property_find_dynamic(subject.object, literal_name(func, pc)) : NULL;
    uint32_t answer = subject.type == TYPE_OBJECT ? site_answer(func, pc, subject.object, false) : NOT_CACHED;
    return answer != NOT_CACHED && subject.object->properties[answer].type != TYPE_UNDEF
               ? &subject.object->properties[answer]
               : NULL;
}

/* The property that the site names, if NativeClass.get_virtual serves it; otherwise NULL. */
ALWAYS_INLINE const Property *virtual_property(const Func *func, const Insn *pc, Value subject)
{
    const Class *cls = subject.type == TYPE_OBJECT ? object_class(subject.object) : NULL;
    if (LIKELY(!cls || !(cls->flags & CLASS_NATIVE_PROPERTIES)) || !cls->native->get_virtual)
        return NULL;
    String *name = literal_name(func, pc);
    const Property *property = name ? class_find_property(cls, name) : NULL;
    return property && property->modifiers & MOD_VIRTUAL && property->owner->flags & CLASS_BUILTIN ? property
                                                                                                   : NULL;
}

static ExecResult get_virtual(Func *func, const Insn *pc, Value *slots, const Property *property)
{
    Object *object = operand_take(func, slots, pc->b).object;
    Value result = object_class(object)->native->get_virtual(object, property);
    object_release(object);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_get_prop(Func *func, const Insn *pc, Value *slots)
{
    const Property *served = virtual_property(func, pc, operand_peek(func, slots, pc->b));
    if (served)
        return get_virtual(func, pc, slots, served);
    const Value *slot = readable_slot(func, pc, operand_peek(func, slots, pc->b));
    if (LIKELY(slot)) {
        Value value = value_copy_deref(value_load(slot));
        operand_drop(slots, pc->b);
        return put_result(func, slots, pc->a, value);
    }
    bool is_quiet = pc->mode == ACCESS_QUIET;
    Value subject = is_quiet ? operand_take_quietly(func, slots, pc->b) : operand_take(func, slots, pc->b);
    String *name = operand_take_string(func, slots, pc->c);
    Value result = value_null();
    if (name && subject.type == TYPE_OBJECT)
        result = property_get(subject.object, name, site_accessor(func, pc), pc->mode);
    else if (name && !is_quiet)
        raise_warning("Attempt to read property \"%s\" on %s", name->data, value_name(subject));
    string_release_nullable(name);
    value_release(subject);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_isset_prop(Func *func, const Insn *pc, Value *slots)
{
    bool tests_empty = pc->mode == ISSET_EMPTY;
    Value subject = operand_take_quietly(func, slots, pc->b);
    const Property *served = virtual_property(func, pc, subject);
    const Value *slot = served ? NULL : readable_slot(func, pc, subject);
    bool is_there;
    if (served) {
        Value value = object_class(subject.object)->native->get_virtual(subject.object, served);
        is_there = !value_is_thrown(value) && (tests_empty ? value_to_bool(value) : value.type != TYPE_NULL);
        value_release(value);
    } else if (LIKELY(slot)) {
        is_there = tests_empty ? value_to_bool(value_deref(*slot)) : value_deref(*slot).type != TYPE_NULL;
    } else {
        String *name = operand_take_string(func, slots, pc->c);
        is_there = name && subject.type == TYPE_OBJECT &&
                   property_has(subject.object, name, site_accessor(func, pc),
                                tests_empty ? PRESENCE_NOT_EMPTY : PRESENCE_ISSET);
        string_release_nullable(name);
    }
    value_release(subject);
    return put_result(func, slots, pc->a, value_bool(is_there != tests_empty));
}

/* The object and the name of a write, both owned. */
typedef struct Subject {
    Value value;
    String *name;
} Subject;

static Value take_container(const Func *func, const Insn *pc, Value *slots, bool warns_if_unset)
{
    Value held;
    Value *place = operand_place(func, slots, pc->b, &held);
    Value value = value_copy_deref(value_load(place));
    value_release(held);
    return UNLIKELY(value.type == TYPE_UNDEF) && warns_if_unset ? warn_undefined_variable(func, pc->b)
                                                                : value;
}

/* False if it threw, as it does for anything but an object. `verb` words that error. Takes d too, if asked.
 */
static bool take_subject(Subject *subject, const Func *func, const Insn *pc, Value *slots, Access access,
                         const char *verb, Value *operand)
{
    subject->value = take_container(func, pc, slots, access != ACCESS_WRITE);
    if (operand)
        *operand = operand_take(func, slots, pc->d);
    /* As in PHP, a literal name lets the access go on although the handler of a warning has thrown. */
    String *literal = literal_name(func, pc);
    subject->name = literal ? string_retain(literal) : operand_take_string(func, slots, pc->c);
    if (subject->name && subject->value.type != TYPE_OBJECT && access != ACCESS_UNSET)
        throw_plain_error("Attempt to %s property \"%s\" on %s", verb, subject->name->data,
                          value_name(subject->value));
    return subject->name && subject->value.type == TYPE_OBJECT;
}

static ExecResult finish_write(const Func *func, const Insn *pc, Value *slots, Subject subject, Value result)
{
    string_release_nullable(subject.name);
    return put_result(func, slots, pc->a, place_outliving(result, subject.value));
}

/* The slot, if this site may overwrite or initialize it with a value of its type; otherwise NULL. */
ALWAYS_INLINE Value *writable_slot(const Func *func, const Insn *pc, Object *object, uint32_t *answer)
{
    *answer = site_answer(func, pc, object, true);
    if (*answer == NOT_CACHED)
        return NULL;
    Value *slot = &object->properties[*answer & CACHED_SLOT_MASK];
    if (slot->type == TYPE_UNDEF)
        return slot->integer == PROPERTY_UNINITIALIZED ? slot : NULL;
    return slot->type == TYPE_REF || *answer & CACHED_READONLY ? NULL : slot;
}

static bool slot_accepts(const Object *object, uint32_t answer, Value value)
{
    if ((answer >> CACHED_TYPES_SHIFT >> value.type) & 1)
        return true;
    const Property *property = object_class(object)->slots[answer & CACHED_SLOT_MASK];
    return value.type == TYPE_OBJECT &&
           hint_accepts_class(&property->type, object_class(value.object), property->owner);
}

/* Does all of SET_PROP but its result, if that is one store. */
ALWAYS_INLINE bool try_store(const Func *func, const Insn *pc, Value *slots)
{
    Value subject = value_load(operand_at(func, slots, pc->b));
    subject = value_deref(subject.type == TYPE_PLACE ? value_load(subject.place) : subject);
    Value value = operand_peek(func, slots, pc->d);
    uint32_t answer;
    Value *slot = subject.type == TYPE_OBJECT ? writable_slot(func, pc, subject.object, &answer) : NULL;
    if (!slot || !slot_accepts(subject.object, answer, value))
        return false;
    place_replace(slot, operand_take(func, slots, pc->d));
    operand_drop(slots, pc->b);
    return true;
}

static Value assign_property(const Func *func, const Insn *pc, Subject subject, Value value)
{
    uint32_t answer;
    Value *slot = operand_is_present(pc->a) ? writable_slot(func, pc, subject.value.object, &answer) : NULL;
    if (!slot || !slot_accepts(subject.value.object, answer, value))
        return property_set(subject.value.object, subject.name, site_accessor(func, pc), value);
    place_replace(slot, value_retain(value));
    return value_retain(value);
}

/* With a count of its own: what a plain store would overwrite. Null if the assignment is not one. */
static Value hold_replaced(const Func *func, const Insn *pc, Subject subject)
{
    Object *object = subject.value.object;
    uint32_t answer = site_answer(func, pc, object, true);
    const Value *variable = answer == NOT_CACHED ? property_find_dynamic(object, subject.name)
                                                 : &object->properties[answer & CACHED_SLOT_MASK];
    return variable ? value_copy_deref(*variable) : value_null();
}

/* Takes `value`. As in compiled code, only the property owns it when the old value's destructor runs. */
static Value move_into_property(const Func *func, const Insn *pc, Subject subject, Value value)
{
    Value replaced = hold_replaced(func, pc, subject);
    value_release(assign_property(func, pc, subject, value));
    value_release(value);
    value_release(replaced);
    return exception_pending() ? value_thrown() : value_null();
}

/* An error handler has thrown for the unset variable that is assigned. PHP still stores its null, where it
 * can. */
static COLD void store_null_regardless(const Func *func, const Insn *pc, Subject subject)
{
    Object *object = subject.value.object;
    const Class *cls = object_class(object);
    uint32_t answer;
    if (writable_slot(func, pc, object, &answer)
            ? !slot_accepts(object, answer, value_null())
            : !(cls->flags & CLASS_ALLOWS_DYNAMIC_PROPERTIES) ||
                  !property_is_plain_dynamic(cls, subject.name, func->scope))
        return;
    Object *thrown = exception_take();
    value_release(assign_property(func, pc, subject, value_null()));
    exception_restore(thrown);
}

ExecResult exec_set_prop(Func *func, const Insn *pc, Value *slots)
{
    if (LIKELY(!operand_is_present(pc->a) && try_store(func, pc, slots)))
        return exec_status();
    Subject subject;
    Value value;
    bool is_object = take_subject(&subject, func, pc, slots, ACCESS_WRITE, "assign", &value);
    bool can_assign = is_object && !exception_pending();
    if (UNLIKELY(is_object && !can_assign) && value.type == TYPE_NULL)
        store_null_regardless(func, pc, subject);
    if (can_assign && !operand_is_present(pc->a) && (value.type == TYPE_OBJECT || value.type == TYPE_ARRAY))
        return finish_write(func, pc, slots, subject, move_into_property(func, pc, subject, value));
    Value result = can_assign ? assign_property(func, pc, subject, value) : value_thrown();
    value_release(value);
    return finish_write(func, pc, slots, subject, result);
}

/* The slot, if it has a value and this site may change that. Asking also fills the quick handlers' cache. */
static Value *changeable_slot(const Func *func, const Insn *pc, Subject subject)
{
    uint32_t answer;
    Value *slot = writable_slot(func, pc, subject.value.object, &answer);
    return slot && slot->type != TYPE_UNDEF ? slot : NULL;
}

static Value update_property(const Func *func, const Insn *pc, Subject subject, Value operand)
{
    Value *slot = changeable_slot(func, pc, subject);
    if (slot && pc->mode == OP_CONCAT && place_try_append(slot, operand))
        return value_retain(*slot);
    return property_assign_op(subject.value.object, subject.name, site_accessor(func, pc), pc->mode, operand);
}

ExecResult exec_set_prop_op(Func *func, const Insn *pc, Value *slots)
{
    Subject subject;
    Value operand;
    bool is_object = take_subject(&subject, func, pc, slots, ACCESS_UPDATE, "assign", &operand);
    Value result =
        is_object && !exception_pending() ? update_property(func, pc, subject, operand) : value_thrown();
    value_release(operand);
    return finish_write(func, pc, slots, subject, result);
}

static Value step_property(const Func *func, const Insn *pc, Subject subject)
{
    Value *slot = changeable_slot(func, pc, subject);
    Value result;
    if (slot && int_try_step(slot, pc->mode, &result))
        return result;
    return property_inc_dec(subject.value.object, subject.name, site_accessor(func, pc), pc->mode);
}

ExecResult exec_inc_dec_prop(Func *func, const Insn *pc, Value *slots)
{
    Subject subject;
    bool is_object = take_subject(&subject, func, pc, slots, ACCESS_UPDATE, "increment/decrement", NULL);
    return finish_write(func, pc, slots, subject,
                        is_object ? step_property(func, pc, subject) : value_thrown());
}

static Value place_property(const Func *func, const Insn *pc, Subject subject)
{
    Value *slot = changeable_slot(func, pc, subject);
    if (slot && place_needs_no_check(slot, pc->d))
        return value_place(slot);
    return property_place(subject.value.object, subject.name, site_accessor(func, pc), pc->mode, pc->d);
}

ExecResult exec_place_prop(Func *func, const Insn *pc, Value *slots)
{
    Subject subject;
    bool is_object = take_subject(&subject, func, pc, slots, pc->mode, "modify", NULL);
    return finish_write(func, pc, slots, subject,
                        is_object ? place_property(func, pc, subject) : value_null());
}

ExecResult exec_bind_prop(Func *func, const Insn *pc, Value *slots)
{
    Subject subject;
    BoundSource source = bound_source_take(func, pc, slots);
    Value result = value_thrown();
    if (take_subject(&subject, func, pc, slots, ACCESS_WRITE, "modify", NULL)) {
        Accessor accessor = site_accessor(func, pc);
        if (source.value.type == TYPE_REF &&
            property_bind(subject.value.object, subject.name, accessor, source.value.ref))
            result = value_copy_deref(source.value);
        else if (source.value.type != TYPE_REF && notice_binding_a_value())
            result = property_set(subject.value.object, subject.name, accessor, source.value);
    }
    bound_source_release(source);
    return finish_write(func, pc, slots, subject, result);
}

ExecResult exec_unset_prop(Func *func, const Insn *pc, Value *slots)
{
    Subject subject = {take_container(func, pc, slots, false), operand_take_string(func, slots, pc->c)};
    if (subject.name && subject.value.type == TYPE_OBJECT)
        property_unset(subject.value.object, subject.name, site_accessor(func, pc));
    return finish_write(func, pc, slots, subject, value_null());
}

ExecResult exec_clone(Func *func, const Insn *pc, Value *slots)
{
    Value original = operand_take(func, slots, pc->b);
    Object *copy = NULL;
    if (original.type == TYPE_OBJECT)
        copy = object_clone(original.object, func->scope, NULL);
    else if (!exception_pending())
        throw_type_error("clone(): Argument #1 ($object) must be of type object, %s given",
                         value_name(original));
    value_release(original);
    return put_result(func, slots, pc->a, copy ? value_object(copy) : value_thrown());
}
