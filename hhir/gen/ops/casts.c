/* Casts, and the conversions that raise nothing. */
#include "hhir/gen/gen.h"

#include "vm/array/array.h"
#include "vm/value/string.h"

Instr *gen_digit_value(Gen *g, Instr *string, Instr **is_digit)
{
    Instr *digit = emit2(g, IR_SUB_INT, emit2(g, IR_STRING_BYTE, string, emit_int(g, 0)), emit_int(g, '0'));
    *is_digit = emit_compare(g, CMP_BELOW, digit, emit_int(g, 10));
    return digit;
}

void gen_guard_not_nan(Gen *g, Instr *scalar)
{
    if (!type_maybe(scalar->type, T_FLOAT))
        return;
    if (type_is(scalar->type, T_FLOAT)) {
        emit_guard(g, emit_compare(g, CMP_EQ, scalar, scalar));
        return;
    }
    Instr *real = emit_full(g, IR_PAYLOAD, type_of(T_FLOAT), NO_EXTRA, ARGS(scalar));
    emit_guard(g, emit_select(g, emit_is_type(g, scalar, T_FLOAT), emit_compare(g, CMP_EQ, real, real),
                              ir_bool(g->unit, true)));
}

Instr *gen_convert(Gen *g, Instr *value, ValueType to)
{
    ValueType from = type_tag(value->type);
    if (to == TYPE_INT && from == TYPE_BOOL)
        return emit_payload(g, value);
    if (to == TYPE_INT && from == TYPE_FLOAT) {
        Instr *integer = emit1(g, IR_FLOAT_TO_INT, value);
        emit_guard(g, emit_compare(g, CMP_NE, integer, emit_int(g, INT64_MIN)));
        return integer;
    }
    if (to == TYPE_INT && ir_root(value)->op == IR_BYTE_STRING) {
        Instr *is_digit, *digit = gen_digit_value(g, value, &is_digit);
        return emit_select(g, is_digit, digit, emit_int(g, 0));
    }
    if (to == TYPE_INT && from == TYPE_STRING)
        return emit_helper(g, HELPER_STRING_TO_INT, type_of(T_INT), ARGS(value));
    if (to == TYPE_FLOAT && from == TYPE_INT)
        return gen_as_float(g, value);
    if (to == TYPE_FLOAT && from == TYPE_STRING)
        return emit_helper(g, HELPER_STRING_TO_FLOAT, type_of(T_FLOAT), ARGS(value));
    if (to == TYPE_STRING && type_is(value->type, T_NUMBER | T_BOOL))
        return gen_scalar_to_string(g, value);
    if (to == TYPE_INT && from == TYPE_NULL)
        return emit_int(g, 0);
    if (to == TYPE_ARRAY && from == TYPE_NULL)
        return emit_const(g, value_array(array_empty()));
    if (to == TYPE_STRING && from == TYPE_NULL)
        return emit_const(g, value_string(string_empty()));
    return NULL;
}

static void cast(Gen *g, Held value, ValueType to)
{
    TypeFork other;
    Held same = value;
    same.value = gen_if_type(g, &other, value.value, type_bits_of_tags(1U << to));
    if (g->block)
        gen_finish(g, same);
    Instr *source = gen_else(g, &other);
    if (g->block && to == TYPE_ARRAY && type_is(source->type, T_SCALAR & ~T_NULL)) {
        gen_guard_not_nan(g, source);
        slot_set(g, gen_loose(g, LOOSE_VALUE), (Held){source, value.hold, value.lender});
        gen_finish(g, owned(gen_gather(g, gen_loose(g, LOOSE_VALUE), 1, NULL)));
        return;
    }
    Instr *result = g->block && type_has_one_tag(source->type) ? gen_convert(g, source, to) : NULL;
    if (result)
        gen_finish(g, owned(result));
    else if (g->block && !(to == TYPE_STRING && type_is(source->type, T_OBJECT) &&
                           gen_to_string_method(g, (Held){source, value.hold, value.lender})))
        gen_exec(g);
}

enum { FARTHEST_JOIN = 40 };

/* Whether the result is only a part for CONCAT_MANY, which can write an integer's digits itself. */
static bool is_joined_later(const Gen *g)
{
    const FuncDecl *decl = g->frame->decl;
    Slot result = operand_index(gen_insn(g)->a);
    uint32_t end = MIN(g->frame->pc + FARTHEST_JOIN, decl->code_length);
    for (const Insn *insn = gen_insn(g) + 1; result >= decl->first_temp && insn < decl->code + end; insn++) {
        for (unsigned position = 0; position < OPERANDS_PER_INSN; position++) {
            SlotRange range = insn_slots(insn, position);
            if (position != AT_A && result - range.first < range.count)
                return insn->opcode == OP_CONCAT_MANY;
        }
        if (opcode_info[insn->opcode].x_role == ROLE_TARGET)
            break;
    }
    return false;
}

bool gen_cast(Gen *g)
{
    Held value = gen_read(g, AT_B, false);
    if (value.value && gen_insn(g)->mode == TYPE_BOOL)
        gen_finish_truth(g, value.value, gen_seen(g, AT_B), false);
    else if (value.value && gen_insn(g)->mode == TYPE_STRING &&
             type_is(value.value->type, T_INT | T_STRING) && gen_has_operand(g, AT_A) && is_joined_later(g))
        gen_finish(g, value);
    else if (value.value)
        cast(g, value, gen_insn(g)->mode);
    return value.value;
}
