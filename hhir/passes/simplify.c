#include "hhir/passes/simplify.h"

#include "vm/array/layout.h"
#include "vm/value/string.h"

static const Simplified KEPT = {SIMPLIFY_KEPT};

static Simplified replace_by(Instr *value)
{
    return (Simplified){SIMPLIFY_REPLACED, value};
}

void instr_become(IrUnit *unit, Instr *instr, IrOp op, Extra extra, Instr *const *args, uint32_t count)
{
    instr->op = op;
    instr->extra = extra_clone(unit->arena, extra).data;
    instr->args = arena_copy(unit->arena, args, count * sizeof(Instr *));
    instr->arg_count = count;
    if (!instr_is(instr, INSTR_EXITS))
        instr->state = NULL;
}

static Instr *decide_test(IrUnit *unit, Type known, Type tested)
{
    if (type_is_subtype(known, tested))
        return ir_bool(unit, true);
    return type_is_disjoint(known, tested) ? ir_bool(unit, false) : NULL;
}

static Simplified simplify_refinement(Instr *instr)
{
    Instr *value = instr->args[0];
    if (type_is_subtype(value->type, instr->type))
        return replace_by(value);
    if (type_is_disjoint(value->type, instr->type))
        return instr->op == IR_CHECK_TYPE ? (Simplified){SIMPLIFY_ALWAYS_EXITS} : KEPT;
    instr->type = type_intersect(value->type, instr->type);
    return KEPT;
}

static Instr *simplify_payload(IrUnit *unit, const Instr *instr)
{
    Instr *value = instr->args[0];
    if (ir_is_const(value) && type_is(instr->type, T_INT | T_POINTER))
        return ir_const(
            unit, type_of_constant((Value){.integer = value->type.payload, .type = type_tag(instr->type)}));
    return type_is_subtype(value->type, instr->type) ? value : NULL;
}

static const String *string_of(const Instr *value)
{
    return ir_is_const(value) ? type_value(value->type).string : NULL;
}

static Instr *byte_of(Instr *string)
{
    string = ir_root(string);
    return string->op == IR_BYTE_STRING ? ir_resolve(string->args[0]) : NULL;
}

static Instr *simplify_same_string(IrUnit *unit, Instr *instr)
{
    bool swaps = ir_is_const(instr->args[0]);
    Instr *a = instr->args[swaps], *b = instr->args[!swaps];
    instr->args[0] = a;
    instr->args[1] = b;
    const String *literal = string_of(b);
    if (ir_root(a) == ir_root(b) || (literal && string_of(a)))
        return ir_bool(unit, ir_root(a) == ir_root(b) || string_equal(string_of(a), literal));
    if (byte_of(a) && literal && literal->length != 1)
        return ir_bool(unit, false);
    Instr *other_byte = literal ? ir_int(unit, (unsigned char)literal->data[0]) : byte_of(b);
    if (byte_of(a) && other_byte)
        instr_become(unit, instr, IR_COMPARE, EXTRA(Compare, CMP_EQ), ARGS(byte_of(a), other_byte));
    return NULL;
}

static Instr *simplify_string_byte(IrUnit *unit, const Instr *instr)
{
    const String *literal = string_of(instr->args[0]);
    if (!ir_is_const(instr->args[1]))
        return NULL;
    uint64_t index = (uint64_t)instr->args[1]->type.payload;
    if (literal && index < literal->length)
        return ir_int(unit, (unsigned char)literal->data[index]);
    return index == 0 ? byte_of(instr->args[0]) : NULL;
}

static Instr *field_constant(IrUnit *unit, const Instr *load, uint64_t bits)
{
    return ir_const(unit, type_of_constant((Value){.integer = (int64_t)bits, .type = type_tag(load->type)}));
}

/* Shared data can be read now. */
static Instr *read_fixed_field(IrUnit *unit, const Instr *load, const FieldInfo *field)
{
    const Instr *base = load->args[0];
    int32_t offset = field->offset;
    if (base->op == IR_ADDRESS_OF) {
        offset += instr_extra(base, Memory)->offset.bytes;
        base = ir_resolve(base->args[0]);
    }
    if (!ir_is_const(base) || !base->type.payload || field->alias != ALIAS_FIXED)
        return NULL;
    uint64_t bits = 0;
    memcpy(&bits, (const char *)type_value(base->type).pointer + offset, field->size);
    return field_constant(unit, load, bits);
}

static Instr *simplify_field(IrUnit *unit, Instr *load)
{
    FieldId field = instr_extra(load, Field)->field;
    Instr *base = load->args[0], *source = ir_root(base);
    Type type = base->type;
    if (field == FIELD_STRING_LENGTH && byte_of(base))
        return ir_int(unit, 1);
    if (field == FIELD_OBJECT_CLASS && type_exact_class(type))
        return field_constant(unit, load, type.cls);
    if (field == FIELD_ARRAY_SHAPE && (type_is(type, T_RECORD) ? type.shape : !type_maybe(type, T_RECORD)))
        return field_constant(unit, load, type.shape);
    if (field == FIELD_LAYOUT && type_is(type, T_ARRAY) && __builtin_popcount(type.bits) == 1)
        return ir_int(unit, type_bit_layout(type.bits));
    if (field == FIELD_ARRAY_COUNT && source->op == IR_ALLOC_ARRAY)
        return ir_int(unit, instr_extra(source, Array)->count);
    if (field == FIELD_CLOSURE_FUNC && source->op == IR_ALLOC_CLOSURE)
        return ir_pointer(unit, instr_extra(source, Closure)->func);
    return read_fixed_field(unit, load, &field_info[field]);
}

static Instr *simplify_select(Instr *instr)
{
    Instr **args = instr->args;
    if (ir_is_const(args[0]))
        return args[0]->type.payload ? args[1] : args[2];
    return args[1] == args[2] ? args[1] : NULL;
}

static Instr *simplify_value(IrUnit *unit, Instr *instr)
{
    Instr *a = instr->arg_count ? instr->args[0] : NULL;
    switch (instr->op) {
    case IR_IS_TYPE: return decide_test(unit, a->type, type_of(instr_extra(instr, Test)->types));
    case IR_INSTANCE_OF:
        return decide_test(unit, a->type, type_of_class(instr_extra(instr, Class)->cls, false));
    case IR_PAYLOAD: return simplify_payload(unit, instr);
    case IR_SAME_STRING: return simplify_same_string(unit, instr);
    case IR_STRING_BYTE: return simplify_string_byte(unit, instr);
    case IR_BYTE_STRING:
        return ir_is_const(a)
                   ? ir_const(unit, type_of_constant(value_string(string_of_byte((uint8_t)a->type.payload))))
                   : NULL;
    case IR_SELECT: return simplify_select(instr);
    case IR_UNBOX: return type_maybe(a->type, T_REF) ? NULL : a;
    case IR_LOAD_FIELD: return simplify_field(unit, instr);
    default: return simplify_number(unit, instr);
    }
}

Simplified simplify_instr(IrUnit *unit, Instr *instr)
{
    Instr *a = instr->arg_count ? instr->args[0] : NULL;
    switch (instr->op) {
    case IR_CHECK_TYPE:
    case IR_ASSERT_TYPE: return simplify_refinement(instr);
    case IR_GUARD:
        if (!ir_is_const(a))
            return KEPT;
        return a->type.payload ? replace_by(NULL) : (Simplified){SIMPLIFY_ALWAYS_EXITS};
    case IR_RETAIN:
    case IR_RELEASE:
        if (!type_maybe(a->type, T_CONTAINER)) {
            instr->state = NULL;
            instr->exits_on_throw = false;
        }
        return type_maybe_counted(a->type) ? KEPT : replace_by(NULL);
    default: {
        Instr *value = simplify_value(unit, instr);
        return value ? replace_by(value) : KEPT;
    }
    }
}

bool simplify_in_pass(IrUnit *unit, Instr *instr)
{
    Simplified simpler = simplify_instr(unit, instr);
    if (simpler.outcome == SIMPLIFY_ALWAYS_EXITS && instr->op == IR_CHECK_TYPE) {
        Instr *guard = ir_instr(unit, IR_GUARD, type_of(0), NO_EXTRA, ARGS(ir_bool(unit, false)));
        guard->state = instr->state;
        ir_insert_before(instr, guard);
        instr_become(unit, instr, IR_ASSERT_TYPE, NO_EXTRA, ARGS(instr->args[0]));
    } else if (simpler.outcome == SIMPLIFY_REPLACED) {
        ir_replace(instr, simpler.value);
    }
    return simpler.outcome != SIMPLIFY_REPLACED;
}
