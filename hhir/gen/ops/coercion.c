/* What code without strict types does with a scalar that a declared type does not accept as it is. */
#include "hhir/gen/gen.h"

/* The one scalar type of the hint, which leaves no choice; or UNDEF. A `bool` beside another is tried last.
 */
static ValueType target_of(const TypeHint *hint)
{
    switch (hint->mask & (HINT_INT | HINT_FLOAT | HINT_STRING)) {
    case HINT_INT: return TYPE_INT;
    case HINT_FLOAT: return TYPE_FLOAT;
    case HINT_STRING: return TYPE_STRING;
    case 0: return hint->mask & HINT_BOOL ? TYPE_BOOL : TYPE_UNDEF;
    default: return TYPE_UNDEF;
    }
}

bool gen_can_coerce(const Instr *value, const TypeHint *hint)
{
    switch (target_of(hint)) {
    case TYPE_INT: return type_is(value->type, T_NUMBER | T_STRING) && !type_is(value->type, T_INT);
    case TYPE_FLOAT: return type_is(value->type, T_NUMBER | T_STRING) && type_maybe(value->type, T_STRING);
    case TYPE_STRING: return type_is(value->type, T_NUMBER | T_STRING) && !type_is(value->type, T_STRING);
    case TYPE_BOOL: return type_is(value->type, T_INT | T_BOOL) && !type_is(value->type, T_BOOL);
    default: return false;
    }
}

/* Guards that a string is wholly numeric, and that it then has one of these types. */
static Instr *as_number(Gen *g, Instr *value, TypeBits bits)
{
    if (!type_maybe(value->type, T_STRING))
        return value;
    Instr *number = emit_helper(g, HELPER_TO_NUMBER, type_of(T_NUMBER | T_UNDEF), ARGS(value));
    return emit_check_type(g, number, type_of(bits));
}

Instr *gen_whole_number(Gen *g, Instr *number)
{
    if (type_is(number->type, T_INT))
        return number;
    Instr *real = gen_as_float(g, number), *integer = gen_convert(g, real, TYPE_INT);
    emit_guard(g, emit_compare(g, CMP_EQ, gen_as_float(g, integer), real));
    return emit_select(g, emit_is_type(g, number, T_INT), emit_payload(g, number), integer);
}

Instr *gen_coerce(Gen *g, Instr *value, const TypeHint *hint)
{
    switch (target_of(hint)) {
    case TYPE_INT: return gen_whole_number(g, as_number(g, value, T_INT));
    case TYPE_FLOAT: return gen_as_float(g, as_number(g, value, T_NUMBER));
    case TYPE_STRING: return gen_scalar_to_string(g, value);
    default: return emit_nonzero(g, emit_payload(g, value));
    }
}

void gen_coerce_argument(Gen *g, GenSlot slot, const TypeHint *hint)
{
    Instr *value = slot_value(g, slot);
    if (!gen_can_coerce(value, hint))
        return;
    Instr *coerced = gen_coerce(g, value, hint);
    slot_release(g, slot);
    slot_set(g, slot, owned(coerced));
}
