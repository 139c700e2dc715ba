/* Noting what an instruction is about to see. It only looks: the instruction runs afterwards. */
#include "profiling/profile.h"

#include "vm/array/storage.h"
#include "vm/interp/generator/state.h"
#include "vm/interp/variables.h"
#include "vm/object/closure.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/value/convert.h"

typedef struct Recorder {
    Func *func;
    FuncProfile *profile;
    const Insn *pc;
    const Value *slots;
    SiteProfile *site;
    Value values[OPERANDS_PER_INSN]; /* behind any PLACE and reference; UNDEF if the operand is none */
} Recorder;

static void note_flag(SiteProfile *site, SiteFlags flag)
{
    if (!(site->flags & flag)) {
        site->flags |= flag;
        site->version++;
    }
}

static bool note_detail(LowPointer *known, LowPointer seen)
{
    if (*known == seen || *known == PROFILE_MANY)
        return false;
    *known = *known ? PROFILE_MANY : seen;
    return true;
}

/* Gives the value behind any PLACE and reference. */
static Value note_value(SiteProfile *site, ValueProfile *profile, Value value)
{
    SeenAs ways = value.type == TYPE_PLACE ? SEEN_PLACE : SEEN_DIRECT;
    if (value.type == TYPE_PLACE)
        value = *value.place;
    ways |= value.type == TYPE_REF ? SEEN_REF : SEEN_PLAIN;
    value = value_deref(value);

    TypeBits bit = type_bit_of_value(value);
    bool is_new = (bit & ~profile->bits) || (ways & ~profile->ways);
    if (bit == T_OBJECT)
        is_new |= note_detail(&profile->cls, value.object->cls);
    else if (bit == T_RECORD)
        is_new |= note_detail(&profile->shape, value.array->shape);
    if (is_new) {
        profile->bits |= bit;
        profile->ways |= ways;
        site->version++;
    }
    return value;
}

static void note_subject(const Recorder *recorder, const Value *subject)
{
    note_value(recorder->site, site_part(recorder->site, PART_SUBJECT), subject ? *subject : value_undef());
}

static void note_target(SiteProfile *site, const void *target)
{
    TargetProfile *profile = site_targets(site);
    for (unsigned i = 0; i < PROFILE_MAX_TARGETS && target; i++) {
        if (!profile->targets[i]) {
            profile->targets[i] = low_pointer(target);
            site->version++;
        }
        if (profile->targets[i] == low_pointer(target)) {
            profile->counts[i]++;
            return;
        }
    }
    site->version += profile->other_count++ == 0;
}

static void note_receiver(SiteProfile *site, const Class *cls)
{
    note_target(site, cls);
    TargetProfile *profile = site_targets(site);
    LowPointer known = profile->base_class;
    if (known == PROFILE_MANY)
        return;
    const Class *base = known ? low_address(known) : cls;
    while (base && !class_extends(cls, base))
        base = base->parent;
    profile->base_class = base ? low_pointer(base) : PROFILE_MANY;
    site->version += profile->base_class != known;
}

static void note_operands(Recorder *recorder)
{
    const FuncDecl *decl = recorder->func->decl;
    SiteProfile *site = recorder->site;
    for (unsigned i = 0; i < OPERANDS_PER_INSN; i++) {
        Operand operand = insn_operand(recorder->pc, i);
        if (!profile_notes_operand(decl, recorder->pc, i))
            recorder->values[i] = value_undef();
        else if (operand_kind(operand) == OPERAND_CONSTANT)
            recorder->values[i] = decl->constants[operand_index(operand)];
        else
            recorder->values[i] =
                note_value(site, site_part(site, i), recorder->slots[operand_index(operand)]);
    }
}

/* Whether arithmetic on two integers gives an integer. */
static void note_arithmetic(const Recorder *recorder, Opcode opcode, Value left, Value right)
{
    if (left.type != TYPE_INT || right.type != TYPE_INT)
        return;
    int64_t a = left.integer, b = right.integer, result;
    if (opcode == OP_DIV && recorder->pc->opcode == OP_DIV)
        note_subject(recorder, &(Value){.type = b && b != -1 && a % b ? TYPE_FLOAT : TYPE_INT});
    if ((opcode == OP_ADD && __builtin_add_overflow(a, b, &result)) ||
        (opcode == OP_SUB && __builtin_sub_overflow(a, b, &result)) ||
        (opcode == OP_MUL && __builtin_mul_overflow(a, b, &result)))
        note_flag(recorder->site, SITE_UNUSUAL);
}

static void note_remainder(const Recorder *recorder, Value left, Value right)
{
    if (left.type != TYPE_INT || right.type != TYPE_INT || left.integer < 0)
        note_flag(recorder->site, SITE_UNUSUAL);
    else if (left.integer / 2 >= right.integer)
        note_flag(recorder->site, SITE_DIVIDES);
}

static void note_native_element(const Recorder *recorder, Object *object, int64_t index)
{
    const NativeClass *native = object_class(object)->native;
    const NativeElements *elements =
        native && native->has_elements ? NATIVE_STATE(NativeElements, object) : NULL;
    if (elements)
        note_subject(recorder, (uint64_t)index < elements->size ? &elements->values[index] : NULL);
}

static void note_string_offset(const Recorder *recorder, Value string, int64_t offset)
{
    int64_t length = string.string->length;
    if (offset < 0)
        note_flag(recorder->site, SITE_UNUSUAL);
    note_subject(recorder, offset < length && offset >= -length ? &string : NULL);
}

static void note_numbered_element(const Recorder *recorder, const Array *array, int64_t key)
{
    const Value *found = array_find_int(array, key);
    note_subject(recorder, found);
    if (found && array->header.kind == HEAP_HASH &&
        array_position_of(array, found) != hash_counted_position(as_hash(array), key))
        note_flag(recorder->site, SITE_SCATTERS);
}

static void note_element(const Recorder *recorder)
{
    Value base = recorder->values[1], key = recorder->values[2];
    if (base.type == TYPE_ARRAY && (key.type == TYPE_INT || key.type == TYPE_BOOL))
        note_numbered_element(recorder, base.array, key.integer);
    else if (base.type == TYPE_ARRAY && key.type == TYPE_FLOAT)
        note_numbered_element(recorder, base.array, float_saturate_to_int(key.real));
    else if (base.type == TYPE_ARRAY && key.type == TYPE_STRING)
        note_subject(recorder, array_find_string(base.array, key.string));
    else if (base.type == TYPE_OBJECT && key.type == TYPE_INT)
        note_native_element(recorder, base.object, key.integer);
    else if (base.type == TYPE_STRING && key.type == TYPE_INT)
        note_string_offset(recorder, base, key.integer);
}

static void note_dynamic_property(const Recorder *recorder, const Object *object, const String *name)
{
    const Array *table = object_dynamic_properties(object);
    const Value *found = table ? array_find_name(table, name) : NULL;
    note_flag(recorder->site, SITE_UNDECLARED);
    if (found && operand_kind(recorder->pc->c) == OPERAND_CONSTANT)
        note_value(recorder->site, site_part(recorder->site, 2), value_array((Array *)table));
    note_subject(recorder,
                 !found && recorder->pc->opcode == OP_SET_PROP ? &(Value){.type = TYPE_NULL} : found);
}

static void note_property(const Recorder *recorder)
{
    Value base = recorder->values[1], name = recorder->values[2];
    if (base.type != TYPE_OBJECT || name.type != TYPE_STRING)
        return;
    const Class *cls = object_class(base.object);
    note_receiver(recorder->site, cls);
    Opcode opcode = recorder->pc->opcode;
    Accessor accessor =
        accessor_of(recorder->func, recorder->pc->b == operand_make(OPERAND_SLOT, SLOT_CONTEXT));
    const Property *property = opcode == OP_GET_PROP || opcode == OP_ISSET_PROP
                                   ? property_for_read(cls, name.string, accessor)
                                   : property_for_write(cls, name.string, accessor);
    if (!property && opcode == OP_PLACE_PROP) {
        const Property *readable = property_for_read(cls, name.string, accessor);
        property = readable && base.object->properties[readable->slot].type == TYPE_OBJECT ? readable : NULL;
    }
    const Value *slot = property ? &base.object->properties[property->slot] : NULL;
    if (!slot && property_is_plain_dynamic(cls, name.string, recorder->func->scope))
        note_dynamic_property(recorder, base.object, name.string);
    else if (!slot || (slot->type == TYPE_UNDEF && slot->integer != PROPERTY_UNINITIALIZED))
        note_flag(recorder->site, SITE_UNUSUAL);
    else
        note_subject(recorder, slot);
}

static void note_global(const Recorder *recorder)
{
    Value name = recorder->values[1];
    const Value *variable = name.type == TYPE_STRING ? variables_find(globals_table(), name.string) : NULL;
    if (variable)
        note_subject(recorder, variable);
}

static void note_static_property(const Recorder *recorder)
{
    Value cls = recorder->values[1], name = recorder->values[2];
    if (cls.type != TYPE_POINTER || name.type != TYPE_STRING)
        return;
    const Property *property =
        static_property_resolve(cls.pointer, name.string, recorder->func->scope, false);
    const Value *cell = property ? cell_address(property->cell) : NULL;
    if (cell && cell->type != TYPE_UNDEF)
        note_subject(recorder, cell);
    else if (cell)
        note_flag(recorder->site, SITE_LOADS);
}

static void note_iteration(const Recorder *recorder)
{
    const Value *pair = &recorder->slots[operand_index(recorder->pc->b)];
    const Iterator *iterator = pair[0].type == TYPE_OBJECT ? iterator_of(pair[0].object) : NULL;
    if (iterator)
        note_receiver(recorder->site, object_class(iterator->subject));
    if (iterator && iterator->ops != &generator_iterator_ops)
        note_flag(recorder->site, SITE_UNUSUAL);
    if (pair[0].type != TYPE_ARRAY)
        return;
    ArrayPosition position = array_seek(pair[0].array, (ArrayPosition)pair[1].integer);
    if (position < array_end(pair[0].array))
        note_subject(recorder, array_value_at(pair[0].array, position));
}

static const Class *class_operand(const Recorder *recorder)
{
    ClassRef kind = recorder->pc->mode;
    const Class *scope = recorder->func->scope;
    Value source = kind == CLASS_STATIC ? recorder->slots[SLOT_CONTEXT] : recorder->values[1];
    if (kind == CLASS_NAMED)
        return name_class(((const NameRef *)source.pointer)->name);
    if (kind == CLASS_SELF || kind == CLASS_PARENT)
        return scope && kind == CLASS_PARENT ? scope->parent : scope;
    if (source.type == TYPE_STRING)
        return class_lookup_string(source.string, LOOKUP_LOADED);
    return source.type == TYPE_OBJECT    ? object_class(source.object)
           : source.type == TYPE_POINTER ? source.pointer
                                         : NULL;
}

static bool is_unevaluated_constant(const Recorder *recorder, const Class *cls)
{
    Value name = recorder->values[2];
    const ClassConstant *constant = name.type == TYPE_STRING ? class_find_constant(cls, name.string) : NULL;
    return constant && constant->literal.type == TYPE_UNDEF &&
           ((const Value *)cell_address(constant->cell))->type == TYPE_UNDEF;
}

static void note_class(const Recorder *recorder)
{
    const Insn *pc = recorder->pc;
    const Class *cls = class_operand(recorder);
    if (site_targets(recorder->site) && (pc->mode == CLASS_STATIC || pc->mode == CLASS_DYNAMIC))
        note_target(recorder->site, cls);
    if (!cls || (pc->opcode == OP_NEW && !class_is_initialized(cls)) ||
        (pc->opcode == OP_CLASS_CONSTANT && is_unevaluated_constant(recorder, cls)))
        note_flag(recorder->site, SITE_LOADS);
}

static void note_callable(const Recorder *recorder)
{
    Value callable = recorder->values[1];
    bool is_closure = callable.type == TYPE_OBJECT && object_is_closure(callable.object);
    const Func *func = is_closure ? closure_of(callable.object)->func : NULL;
    note_target(recorder->site, func);
    if (!func || !(func->decl->flags & FUNC_CLOSURE))
        note_flag(recorder->site, SITE_UNUSUAL);
}

static void note_callee(const Recorder *recorder, const Func *callee)
{
    if (recorder->pc->opcode == OP_CALL)
        note_target(recorder->site, callee);
    if (!callee || callee->decl->flags & CALLEE_UNUSUAL_FLAGS)
        note_flag(recorder->site, SITE_UNUSUAL);
}

static void note_call(const Recorder *recorder)
{
    const Value *pair = &recorder->slots[operand_index(recorder->pc->b)];
    note_callee(recorder, pair->pointer);
    for (uint32_t i = 0; i < MIN(recorder->pc->c, PROFILED_ARGUMENTS); i++)
        note_value(recorder->site, site_part(recorder->site, 1 + i), pair[2 + i]);
}

static void note_frame(const Recorder *recorder)
{
    const FuncDecl *decl = recorder->func->decl;
    ValueProfile *seen = site_slots(recorder->site);
    for (Slot slot = 0; slot < decl->slot_count; slot++) {
        /* A dead temporary may hold a stale PLACE. */
        if (recorder->slots[slot].type != TYPE_PLACE)
            note_value(recorder->site, &seen[slot], recorder->slots[slot]);
    }
    if (recorder->pc != decl->code)
        return;
    Value argc = recorder->slots[SLOT_ARGUMENTS];
    int64_t count = argc.type == TYPE_INT           ? argc.integer
                    : array_list_values(argc.array) ? decl->param_count + array_count(argc.array)
                                                    : ARGC_OTHER_BIT;
    uint32_t bits = 1U << (count < ARGC_COUNT_BITS ? count : ARGC_OTHER_BIT);
    if (decl->flags & FUNC_HEEDS_DISCARD && recorder->slots[decl->discard_slot].type == TYPE_BOOL)
        bits |= 1U << ARGC_DISCARDS_BIT;
    FuncProfile *profile = recorder->profile;
    recorder->site->version += !!(bits & ~profile->argument_counts);
    profile->argument_counts |= bits;
}

void profile_record(FuncProfile *profile, const Insn *pc, const Value *slots)
{
    Func *func = profile->func;
    Recorder recorder = {func, profile, pc, slots, &profile->sites[pc - func->decl->code]};
    const Value *values = recorder.values;
    if (site_slots(recorder.site))
        note_frame(&recorder);
    note_operands(&recorder);
    switch (pc->opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_DIV: note_arithmetic(&recorder, pc->opcode, values[1], values[2]); break;
    case OP_MOD: note_remainder(&recorder, values[1], values[2]); break;
    case OP_ASSIGN_OP: note_arithmetic(&recorder, pc->mode, values[1], values[3]); break;
    case OP_GET_DIM:
    case OP_ISSET_DIM:
    case OP_PLACE_DIM:
    case OP_SET_DIM:
    case OP_SET_DIM_OP: note_element(&recorder); break;
    case OP_GET_PROP:
    case OP_ISSET_PROP:
    case OP_PLACE_PROP:
    case OP_SET_PROP:
    case OP_SET_PROP_OP:
    case OP_INC_DEC_PROP: note_property(&recorder); break;
    case OP_FETCH_GLOBAL: note_global(&recorder); break;
    case OP_GET_STATIC:
    case OP_PLACE_STATIC:
    case OP_SET_STATIC:
    case OP_SET_STATIC_OP:
    case OP_INC_DEC_STATIC: note_static_property(&recorder); break;
    case OP_CONCAT_MANY:
        for (uint32_t i = 0; i < pc->c; i++)
            note_subject(&recorder, &slots[operand_index(pc->b) + i]);
        break;
    case OP_RESUME: note_subject(&recorder, &generator_of_frame(frame_of_slots((Value *)slots))->sent); break;
    case OP_ITER_NEXT: note_iteration(&recorder); break;
    case OP_INIT_METHOD:
        if (values[1].type == TYPE_OBJECT)
            note_receiver(recorder.site, object_class(values[1].object));
        break;
    case OP_INIT_STATIC_METHOD:
    case OP_NEW:
    case OP_INSTANCE_OF:
    case OP_FETCH_CLASS:
    case OP_CLASS_CONSTANT: note_class(&recorder); break;
    case OP_INIT_CALLABLE: note_callable(&recorder); break;
    case OP_SPREAD_ARGUMENTS:
    case OP_SEND_VARIABLE:
    case OP_SEND_RESULT:
    case OP_JUMP_IF_BY_REF: note_callee(&recorder, values[2].pointer); break;
    case OP_CALL: note_call(&recorder); break;
    default: break;
    }
}
