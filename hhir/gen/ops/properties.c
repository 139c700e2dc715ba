/* Properties, static properties and class constants. */
#include "base/race_notes.h"
#include "hhir/gen/gen.h"

#include "vm/array/key.h"
#include "vm/value/string.h"

/* Where a property lies. If that differs by class, `declaration` is one like it; NULL if untyped or only
 * read. */
typedef struct PropertyPlace {
    const Property *declaration;
    Place place;
} PropertyPlace;

static Accessor accessor_here(const Gen *g)
{
    return accessor_of(g->frame->func, gen_insn(g)->b == operand_make(OPERAND_SLOT, SLOT_CONTEXT));
}

static MemberCache *new_member_cache(Gen *g, String *name, MemberUse use, const Property *model)
{
    MemberCache *cache = arena_new(g->lasting, MemberCache);
    cache->next = g->member_caches;
    g->member_caches = cache;
    cache->name = name;
    cache->accessor = accessor_here(g);
    cache->use = use;
    cache->model = model;
    cache->creates = gen_insn(g)->opcode == OP_SET_PROP;
    note_handed_to_code(cache);
    return cache;
}

Instr *gen_member_cache(Gen *g, String *name, MemberUse use)
{
    return ir_pointer(g->unit, new_member_cache(g, name, use, NULL));
}

static Instr *look_up_in(Gen *g, MemberCache *cache, Instr *subject)
{
    MemberUse use = cache->use;
    Instr *cls =
        use == MEMBER_STATIC_METHOD ? subject : emit_field(g, FIELD_OBJECT_CLASS, subject, T_POINTER);
    Type type = type_of(use <= MEMBER_STATIC_METHOD ? T_POINTER : T_INT);
    Instr *answer = emit_full(g, IR_LOOK_UP_MEMBER, type, EXTRA(Member, cache), ARGS(cls));
    emit_guard(g, emit_compare(g, CMP_NE, answer, emit_int(g, 0)));
    return answer;
}

Instr *gen_look_up_member(Gen *g, Instr *subject, String *name, MemberUse use)
{
    return look_up_in(g, new_member_cache(g, name, use, NULL), subject);
}

static const Property *resolve(const Gen *g, const Class *cls, String *name, MemberUse use)
{
    if (!cls || cls->flags & CLASS_INTERFACE)
        return NULL;
    return (use == MEMBER_READ ? property_for_read : property_for_write)(cls, name, accessor_here(g));
}

const Class *gen_seen_receiver(const Gen *g, const Instr *object, bool *is_exact)
{
    const TargetProfile *receivers = gen_seen_targets(g);
    const Class *seen = target_single(receivers);
    *is_exact = seen;
    if (!seen && receivers->base_class > PROFILE_MANY)
        seen = low_address(receivers->base_class);
    return seen && !type_is_disjoint(object->type, type_of_class(seen, *is_exact)) ? seen : NULL;
}

/* A subclass keeps a property's slot and type, but may give it hooks. */
static const Property *guard_declaration(Gen *g, Instr **object, String *name, MemberUse use)
{
    const Property *property = resolve(g, low_address((*object)->type.cls), name, use);
    if ((*object)->type.is_exact || (property && property->modifiers & (MOD_PRIVATE | MOD_FINAL)))
        return property;
    bool is_exact;
    const Class *seen = gen_seen_receiver(g, *object, &is_exact);
    if (is_exact ? seen != NULL : !property) {
        property = resolve(g, seen, name, use);
        if (property)
            *object = emit_check_type(g, *object, type_of_class(seen, is_exact));
    }
    if (property && !(*object)->type.is_exact && !(property->modifiers & (MOD_PRIVATE | MOD_FINAL))) {
        Instr *cls = emit_field(g, FIELD_OBJECT_CLASS, *object, T_POINTER);
        emit_guard_clear(g, emit_field(g, FIELD_CLASS_FLAGS, cls, T_INT), CLASS_HAS_HOOKS);
    }
    return property;
}

MemoryData gen_property_memory(uint32_t slot)
{
    return memory_at(ALIAS_PROPERTY, offsetof(Object, properties) + slot * sizeof(Value));
}

Type gen_stored_type(const Property *property)
{
    Type type = gen_hint_type(&property->type, property->owner);
    type.bits |= T_UNDEF | T_REF;
    return type;
}

static PropertyPlace place_found_at(Gen *g, Instr *address)
{
    return (PropertyPlace){NULL,
                           gen_place_in_memory(g, address, memory_at(ALIAS_UNKNOWN, 0), type_of(T_VARIABLE))};
}

/* For a computed name, or a property that no class declares. */
static PropertyPlace find_by_helper(Gen *g, Instr *object, Instr *name, MemberUse use)
{
    Instr *cache = gen_member_cache(g, ir_is_const(name) ? type_value(name->type).string : NULL, use);
    Instr *address;
    if (use == MEMBER_WRITE) {
        Instr *assigned = gen_insn(g)->opcode == OP_SET_PROP ? gen_read(g, AT_D, false).value : g->undef;
        slots_secure(g, T_ARRAY);
        address = emit_helper(g, HELPER_FIND_PROPERTY_TO_WRITE, type_of(T_POINTER),
                              ARGS(cache, object, name, assigned));
    } else {
        address = emit_helper(g, HELPER_FIND_PROPERTY, type_of(T_POINTER), ARGS(cache, object, name));
    }
    emit_guard(g, emit_compare(g, CMP_NE, address, ir_pointer(g->unit, NULL)));
    return place_found_at(g, address);
}

/* As object_dynamic_properties. Only the payload of such a place exists, which is all that an array needs. */
static Place dynamic_table(Gen *g, Instr *object)
{
    Instr *flags = emit2(g, IR_AND_INT, emit_field(g, FIELD_HEADER_FLAGS, object, T_INT),
                         emit_int(g, OBJECT_HAS_DYNAMIC_PROPERTIES | OBJECT_LAZY));
    emit_guard(g, emit_compare(g, CMP_EQ, flags, emit_int(g, OBJECT_HAS_DYNAMIC_PROPERTIES)));
    Instr *tables = gen_load_cell(g, (CellOffset){offsetof(Request, objects.dynamic)});
    Instr *entry = emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {sizeof(Array *)}),
                             ARGS(tables, emit_field(g, FIELD_OBJECT_ID, object, T_INT)));
    return gen_place_in_memory(g, entry, memory_at(ALIAS_PROPERTY, 0), type_of(T_ARRAY));
}

/* For a dynamic property that has always been there. The profile has the table in place of the name. */
static bool find_in_dynamic_table(Gen *g, Instr *object, Instr *name, MemberUse use, PropertyPlace *found)
{
    bool is_exact;
    const Class *cls = gen_seen_receiver(g, object, &is_exact);
    Value literal = gen_constant_operand(g, AT_C);
    TypeBits missing = gen_insn(g)->opcode == OP_SET_PROP ? T_UNDEF | T_NULL : T_UNDEF;
    if (!cls || !is_exact || literal.type != TYPE_STRING || !key_of_string(literal.string).string ||
        gen_seen_subject(g)->bits & missing ||
        !property_is_plain_dynamic(cls, literal.string, g->frame->func->scope))
        return false;
    Place table = dynamic_table(g, emit_check_type(g, object, type_of_class(cls, true)));
    Type likely = gen_likely_array(table.current.value, gen_seen(g, AT_C));
    *found = (PropertyPlace){NULL, use == MEMBER_READ ? gen_named_element(g, table.current, name, likely)
                                                      : gen_existing_element(g, table, name, likely)};
    return true;
}

/* Unrelated classes that meet at a site mostly declare the property alike, so any of them can be the model.
 */
static const Property *model_for_write(Gen *g, String *name)
{
    const Class *cls = low_address(gen_seen_targets(g)->targets[0]);
    ir_pointer(g->unit, cls); /* so that the translation goes when the class does */
    return resolve(g, cls, name, MEMBER_WRITE);
}

static bool find_property(Gen *g, Instr *object, MemberUse use, PropertyPlace *found)
{
    Instr *given = gen_read(g, AT_C, false).value;
    if (!given || !type_is(given->type, T_STRING) || gen_site(g)->flags & SITE_UNUSUAL)
        return false;
    if (!ir_is_const(given) || gen_site(g)->flags & SITE_UNDECLARED) {
        if (!find_in_dynamic_table(g, object, given, use, found))
            *found = find_by_helper(g, object, given, use);
        return true;
    }
    Value name = type_value(given->type);
    const Property *property = guard_declaration(g, &object, name.string, use);
    if (property) {
        MemoryData memory = gen_property_memory(property->slot);
        *found = (PropertyPlace){property, gen_place_in_memory(g, object, memory, gen_stored_type(property))};
        return true;
    }
    if (object->type.is_exact)
        return false;
    const Property *model = use == MEMBER_WRITE ? model_for_write(g, name.string) : NULL;
    Instr *offset = look_up_in(g, new_member_cache(g, name.string, use, model), object);
    *found =
        place_found_at(g, emit_full(g, IR_ELEMENT, type_of(0), EXTRA(Stride, {1}), ARGS(object, offset)));
    found->declaration = model;
    return true;
}

/* An unset property may go to a magic method, but an uninitialized one never does. */
static void guard_uninitialized_if_undef(Gen *g, Instr *stored)
{
    Instr *reason = emit_payload(g, stored);
    Instr *is_uninitialized = emit_compare(g, CMP_EQ, reason, emit_int(g, PROPERTY_UNINITIALIZED));
    if (gen_seen_subject(g)->bits == T_UNDEF)
        emit_guard(g, is_uninitialized);
    else if (gen_seen_subject(g)->bits & T_UNDEF)
        emit_guard(
            g, emit_select(g, emit_is_type(g, stored, T_UNDEF), is_uninitialized, ir_bool(g->unit, true)));
}

static void finish_read(Gen *g, Place place, bool is_isset)
{
    guard_uninitialized_if_undef(g, place.current.value);
    Held value = gen_read_place(g, place, gen_seen_subject(g));
    if (is_isset)
        gen_finish_isset(g, value.value);
    else
        gen_finish_quietly(g, value);
}

bool gen_get_prop(Gen *g)
{
    const Insn *insn = gen_insn(g);
    bool is_isset = insn->opcode == OP_ISSET_PROP, is_quiet = is_isset || insn->mode == ACCESS_QUIET;
    Held held = gen_read(g, AT_B, is_quiet);
    Instr *base = held.value;
    if (base && type_is(base->type, T_OBJECT) && gen_property_method(g, held))
        return true;
    if (!base || (gen_seen_subject(g)->bits & T_UNDEF && !is_quiet))
        return false;
    TypeFork fork;
    PropertyPlace found;
    Instr *object = gen_if_type(g, &fork, base, T_OBJECT);
    if (g->block && find_property(g, object, MEMBER_READ, &found))
        finish_read(g, found.place, is_isset);
    else if (g->block)
        gen_exec(g);
    gen_else(g, &fork);
    if (!g->block)
        return true;
    if (!is_quiet || gen_constant_operand(g, AT_C).type != TYPE_STRING)
        gen_exec(g);
    else if (is_isset)
        gen_finish_isset(g, emit_const(g, value_null()));
    else
        gen_finish(g, owned(emit_const(g, value_null())));
    return true;
}

static const TypeHint *hint_of(const PropertyPlace *found)
{
    static const TypeHint untyped = {0};
    return found->declaration ? &found->declaration->type : &untyped;
}

static bool is_readonly(const PropertyPlace *found)
{
    return found->declaration && found->declaration->modifiers & MOD_READONLY;
}

/* A typed property stays a reference for good once it has been passed to sort() or the like. */
static bool enter_ref_to_assign(Gen *g, PropertyPlace *found, const Instr *value)
{
    const ValueProfile *seen = gen_seen_subject(g);
    if (!(seen->ways & SEEN_REF) || !hint_is_declared(hint_of(found)))
        return gen_enter_ref(g, &found->place, seen, TO_ASSIGN);
    TypeBits kept = gen_type_to_keep(seen);
    return kept && type_is(value->type, kept) && gen_enter_ref(g, &found->place, seen, TO_ASSIGN_SAME_TYPE);
}

static bool assign(Gen *g, PropertyPlace found, bool may_initialize)
{
    const ValueProfile *seen = gen_seen_subject(g);
    Held value = gen_read(g, AT_D, false);
    if (!value.value || (is_readonly(&found) && seen->bits != T_UNDEF))
        return false;
    const Class *owner = found.declaration ? found.declaration->owner : NULL;
    bool coerces = !(g->frame->decl->flags & FUNC_STRICT_TYPES) &&
                   gen_can_coerce(value.value, hint_of(&found)) && !(seen->ways & SEEN_REF);
    if (!coerces)
        value.value = gen_check_hint(g, value.value, hint_of(&found), owner, gen_seen(g, AT_D));
    if (may_initialize)
        guard_uninitialized_if_undef(g, found.place.current.value);
    if (!value.value || !enter_ref_to_assign(g, &found, value.value))
        return false;
    TypeBits allowed = is_readonly(&found) ? T_UNDEF : T_VALUE | (may_initialize ? seen->bits & T_UNDEF : 0);
    found.place.current.value = emit_check_type(g, found.place.current.value, type_of(allowed));
    slot_set(g, gen_loose(g, LOOSE_VALUE),
             coerces ? owned(gen_coerce(g, value.value, hint_of(&found))) : value);
    gen_finish_assigning(g, found.place, NULL);
    return true;
}

/* A write to an object's member only reads the property that holds it, which may then be readonly. */
static bool passes_through_object(const Gen *g)
{
    const SiteProfile *site = gen_site(g);
    return gen_insn(g)->opcode == OP_PLACE_PROP && gen_insn(g)->d <= USE_PROP &&
           site_subject(site)->bits == T_OBJECT && !(site_subject(site)->ways & SEEN_REF) &&
           !(site->flags & SITE_UNDECLARED) && gen_constant_operand(g, AT_C).type == TYPE_STRING;
}

static bool give_place_of_object(Gen *g, Instr *holder)
{
    PropertyPlace found;
    if (!find_property(g, holder, MEMBER_READ, &found))
        return false;
    found.place.current.value = emit_check_type(g, found.place.current.value, type_of(T_OBJECT));
    gen_finish_with_place(g, found.place);
    return true;
}

static bool give_place(Gen *g, PropertyPlace found)
{
    const ValueProfile *seen = gen_seen_subject(g);
    PlaceUse use = gen_insn(g)->d;
    bool is_typed = hint_is_declared(hint_of(&found)), wants_ref = use == USE_REF || use == USE_LIST_REF;
    /* The next step cannot break the property's type if it only changes an array, object or string. */
    TypeBits allowed = !is_typed   ? T_VALUE | T_REF
                       : wants_ref ? T_REF
                                   : T_REF | T_OBJECT | T_ARRAY | T_STRING;
    TypeBits stored = (seen->ways & SEEN_REF ? T_REF : 0) | (seen->ways & SEEN_PLAIN ? seen->bits : 0);
    bool has_slow_case = stored & ~allowed;
    if (is_readonly(&found) || (has_slow_case && !(stored & allowed)) || (is_typed && use == USE_INC_DEC))
        return false;
    /* That is mostly each object's first time, which creates the reference or the array. */
    TypeFork fork;
    found.place.current.value = has_slow_case ? gen_if_type(g, &fork, found.place.current.value, allowed)
                                              : gen_narrow(g, found.place.current.value, stored, allowed);
    if (wants_ref)
        gen_box(g, found.place, seen);
    gen_finish_with_place(g, found.place);
    if (has_slow_case) {
        gen_else(g, &fork);
        gen_exec(g);
    }
    return true;
}

static bool update(Gen *g, PropertyPlace found, bool is_inc_dec)
{
    return !is_readonly(&found) &&
           gen_update_variable(g, found.place, gen_seen_subject(g), is_inc_dec, hint_of(&found));
}

bool gen_write_prop(Gen *g)
{
    const Insn *insn = gen_insn(g);
    Place base;
    PropertyPlace found;
    /* A place inside an object would not outlast a temporary that is its only owner. */
    if (!gen_raw_place(g, AT_B, &base) ||
        (insn->opcode == OP_PLACE_PROP && !base.base && insn_consumes(insn, AT_B)))
        return false;
    Held held = gen_read_place(g, base, gen_seen(g, AT_B));
    Instr *object = held.value;
    if (insn->opcode == OP_SET_PROP && type_is(object->type, T_OBJECT) && gen_property_method(g, held))
        return true;
    if (type_is(object->type, T_OBJECT) && passes_through_object(g))
        return give_place_of_object(g, object);
    bool lacks_value = insn->opcode == OP_SET_PROP && !gen_read(g, AT_D, false).value;
    if (!type_is(object->type, T_OBJECT) || lacks_value || !find_property(g, object, MEMBER_WRITE, &found))
        return false;
    if (insn->opcode == OP_SET_PROP)
        return assign(g, found, true);
    return insn->opcode == OP_PLACE_PROP ? give_place(g, found)
                                         : update(g, found, insn->opcode == OP_INC_DEC_PROP);
}

static bool find_static_by_helper(Gen *g, Instr *cls, String *name, bool for_write, PropertyPlace *found)
{
    if (gen_site(g)->flags & SITE_LOADS)
        return false;
    /* A subclass that declares it again must repeat its type. */
    const Class *scope = g->frame->func->scope;
    const Property *model = for_write && scope ? static_property_resolve(scope, name, scope, true) : NULL;
    MemberUse use = for_write ? MEMBER_STATIC_WRITE : MEMBER_STATIC_READ;
    Instr *cache = ir_pointer(g->unit, new_member_cache(g, name, use, model));
    *found = place_found_at(g, emit_helper(g, HELPER_FIND_STATIC, type_of(T_POINTER), ARGS(cache, cls)));
    found->declaration = model;
    found->place.current.value = emit_check_type(g, found->place.current.value, type_of(T_VALUE | T_REF));
    return true;
}

/* Its cell is UNDEF until its class is initialized, which the guards on its value rule out. */
static bool find_static(Gen *g, bool for_write, PropertyPlace *found)
{
    Instr *cls = gen_read(g, AT_B, false).value;
    Value name = gen_constant_operand(g, AT_C);
    if (!cls || name.type != TYPE_STRING || !gen_seen_subject(g)->bits)
        return false;
    if (!ir_is_const(cls))
        return find_static_by_helper(g, cls, name.string, for_write, found);
    const Class *owner = type_value(cls->type).pointer;
    const Property *property = static_property_resolve(owner, name.string, g->frame->func->scope, for_write);
    if (!property || owner->flags & CLASS_TRAIT)
        return false;
    gen_prepare(g, gen_cell_has_value(g, property->cell), HELPER_INITIALIZE_STATIC, owner, property);
    MemoryData memory = memory_at(ALIAS_CELL, property->cell.bytes);
    *found = (PropertyPlace){property, gen_place_in_memory(g, g->request, memory, gen_stored_type(property))};
    return true;
}

bool gen_get_static(Gen *g)
{
    PropertyPlace found;
    if (!find_static(g, false, &found))
        return false;
    gen_finish(g, gen_read_place(g, found.place, gen_seen_subject(g)));
    return true;
}

bool gen_write_static(Gen *g)
{
    Opcode opcode = gen_insn(g)->opcode;
    PropertyPlace found;
    if (!find_static(g, true, &found))
        return false;
    if (opcode == OP_SET_STATIC)
        return assign(g, found, false);
    return opcode == OP_PLACE_STATIC ? give_place(g, found) : update(g, found, opcode == OP_INC_DEC_STATIC);
}

bool gen_fetch_class(Gen *g)
{
    const Class *cls = gen_class_operand(g, gen_insn(g)->mode, AT_B);
    Instr *pointer = cls ? ir_pointer(g->unit, cls) : gen_varying_class(g, gen_insn(g)->mode, AT_B);
    if (pointer)
        gen_finish(g, owned(pointer));
    return pointer;
}

bool gen_class_name(Gen *g)
{
    ClassRef kind = gen_insn(g)->mode;
    Instr *cls = kind == CLASS_STATIC ? gen_called_class(g) : NULL;
    Instr *object = kind == CLASS_DYNAMIC ? gen_read(g, AT_B, false).value : NULL;
    if (object && type_is(object->type, T_OBJECT))
        cls = emit_field(g, FIELD_OBJECT_CLASS, object, T_POINTER);
    if (cls)
        gen_finish(g, owned(gen_name_of_class(g, cls)));
    return cls;
}

Instr *gen_name_of_class(Gen *g, Instr *cls)
{
    if (ir_is_const(cls))
        return emit_const(g, value_string(((const Class *)type_value(cls->type).pointer)->name));
    Instr *name = emit_field(g, FIELD_FIXED_POINTER, emit_address(g, cls, ALIAS_FIXED, offsetof(Class, name)),
                             T_POINTER);
    return emit_full(g, IR_PAYLOAD, (Type){T_STRING, .is_uncounted = true}, NO_EXTRA, ARGS(name));
}

static bool find_constant_by_helper(Gen *g, String *name)
{
    Instr *cls = gen_varying_class(g, gen_insn(g)->mode, AT_B);
    if (!cls || gen_site(g)->flags & SITE_LOADS)
        return false;
    Instr *address = emit_helper(g, HELPER_FIND_CONSTANT, type_of(T_POINTER),
                                 ARGS(gen_member_cache(g, name, MEMBER_CONSTANT), cls));
    Instr *value = emit_load(g, address, memory_at(ALIAS_UNKNOWN, 0), type_of(T_VALUE | T_UNDEF));
    gen_finish(g, borrowed(emit_check_type(g, value, type_of(T_VALUE)), LENDER_CALLER));
    return true;
}

bool gen_class_constant(Gen *g)
{
    Value name = gen_constant_operand(g, AT_C);
    const Class *cls = name.type == TYPE_STRING ? gen_class_operand(g, gen_insn(g)->mode, AT_B) : NULL;
    const ClassConstant *constant =
        cls ? class_constant_resolve(cls, name.string, g->frame->func->scope) : NULL;
    if (!constant)
        return !cls && name.type == TYPE_STRING && find_constant_by_helper(g, name.string);
    /* Within a constant expression, only the slow path notices a constant that needs itself. */
    if (constant->literal.type == TYPE_UNDEF && !(g->frame->decl->flags & FUNC_THUNK))
        gen_prepare(g, gen_cell_has_value(g, constant->cell), HELPER_EVALUATE_CONSTANT, constant, NULL);
    Type type = constant->decl->is_case ? type_of_class(constant->owner, true) : type_of(T_VALUE);
    Instr *value = constant->literal.type != TYPE_UNDEF
                       ? emit_const(g, constant->literal)
                       : emit_full(g, IR_LOAD_CONSTANT, type, EXTRA(Cell, constant->cell), NO_ARGS);
    gen_finish(g, borrowed(value, LENDER_CALLER));
    return true;
}
