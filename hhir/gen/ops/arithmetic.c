/* Binary operators, also as compound assignments. */
#include "hhir/gen/gen.h"

#include "vm/value/string.h"

/* An operation, and where its result goes. */
typedef struct Operation {
    Opcode opcode;
    const Place *target; /* NULL for the instruction's own result */
    const TypeHint *hint;
    bool gives_old_value;
} Operation;

Instr *gen_as_float(Gen *g, Instr *number)
{
    if (type_has_one_tag(number->type))
        return type_is(number->type, T_INT) ? emit1(g, IR_INT_TO_FLOAT, number) : number;
    Instr *integer = emit_payload(g, number);
    Instr *real = emit_full(g, IR_PAYLOAD, type_of(T_FLOAT), NO_EXTRA, ARGS(number));
    return emit_select(g, emit_is_type(g, number, T_INT), emit1(g, IR_INT_TO_FLOAT, integer), real);
}

static void deliver(Gen *g, const Operation *operation, Instr *left, Instr *result)
{
    if (!g->block)
        return;
    const TypeHint *hint = operation->hint;
    if (!operation->target) {
        gen_finish(g, owned(result));
    } else if (hint && hint_is_declared(hint) && type_bits_tags(result->type.bits) & ~hint->mask) {
        gen_exec(g);
    } else {
        Place place = *operation->target;
        place.current.value = left;
        slot_set(g, gen_loose(g, LOOSE_VALUE), owned(result));
        gen_finish_assigning(g, place, operation->gives_old_value ? left : NULL);
    }
}

/* Neither zero nor -1, the one divisor whose quotient can overflow. */
static void guard_divisor(Gen *g, Instr *divisor)
{
    emit_guard(g,
               emit_compare(g, CMP_NOT_BELOW, emit2(g, IR_ADD_INT, divisor, emit_int(g, 1)), emit_int(g, 2)));
}

Instr *gen_int_quotient(Gen *g, Instr *left, Instr *right)
{
    guard_divisor(g, right);
    return emit2(g, IR_DIV_INT, left, right);
}

static Instr *emit_divides(Gen *g, Instr *left, Instr *right)
{
    int64_t divisor = ir_is_const(right) ? right->type.payload : 0;
    bool is_power_of_two = divisor > 0 && !(divisor & (divisor - 1));
    Instr *rest = is_power_of_two ? emit2(g, IR_AND_INT, left, emit_int(g, divisor - 1))
                                  : emit2(g, IR_REM_INT, left, right);
    return emit_compare(g, CMP_EQ, rest, emit_int(g, 0));
}

/* The next instruction, if it consumes this one's result as its operand b, or as its only argument. */
static const Insn *consumer_of_result(const Gen *g)
{
    const Insn *insn = gen_insn(g), *next = insn + 1;
    Slot taken = operand_index(next->b) + (next->opcode == OP_CALL && next->c == 1 ? 2 : 0);
    return insn->opcode == OP_DIV && insn_consumes(next, AT_B) && taken == operand_index(insn->a) ? next
                                                                                                  : NULL;
}

static bool calls_builtin(Gen *g, const Insn *call, const char *name)
{
    const Instr *callee =
        call->opcode == OP_CALL ? g->slots.items[gen_slot(g, operand_index(call->b))].value : NULL;
    const Func *func = callee && ir_is_const(callee) ? type_value(callee->type).pointer : NULL;
    return func && func->decl->builtin && !func->scope && !func_is_observed(func) &&
           span_equal(string_span(func->name), span_of(name));
}

/*
 * Whether a quotient is whole is anybody's guess. It need not be asked where the quotient is cut or
 * rounded at once, and is small enough to come out the same either way.
 */
static bool divide_for_rounding(Gen *g, const Operation *operation, Instr *left, Instr *right)
{
    const int64_t exact = INT64_C(1) << 52;
    const Insn *next = consumer_of_result(g);
    bool is_cut =
        next && ((next->opcode == OP_CAST && next->mode == TYPE_INT) || calls_builtin(g, next, "intval"));
    if (!is_cut && !(next && (calls_builtin(g, next, "floor") || calls_builtin(g, next, "ceil") ||
                              calls_builtin(g, next, "round"))))
        return false;
    if (!is_cut) /* a float zero would have the divisor's sign */
        emit_guard(g, emit_compare(g, CMP_GT, right, emit_int(g, 0)));
    Instr *offset = emit2(g, IR_ADD_INT, left, emit_int(g, exact));
    emit_guard(g, emit_compare(g, CMP_BELOW, offset, emit_int(g, 2 * exact)));
    deliver(g, operation, left,
            is_cut ? emit2(g, IR_DIV_INT, left, right)
                   : emit2(g, IR_DIV_FLOAT, gen_as_float(g, left), gen_as_float(g, right)));
    return true;
}

static void divide_ints(Gen *g, const Operation *operation, Instr *left, Instr *right)
{
    TypeBits seen = operation->target || !gen_seen_subject(g)->bits ? T_NUMBER : gen_seen_subject(g)->bits;
    guard_divisor(g, right);
    if (divide_for_rounding(g, operation, left, right))
        return;
    Instr *divides = emit_divides(g, left, right);
    if (seen != T_NUMBER) {
        emit_guard(g, seen == T_INT ? divides : emit1(g, IR_NOT, divides));
        divides = ir_bool(g->unit, seen == T_INT);
    }
    Path fraction = gen_fork(g, divides, 0.5);
    int64_t divisor = ir_is_const(right) ? right->type.payload : 0;
    bool is_shift = divisor > 0 && !(divisor & (divisor - 1));
    deliver(g, operation, left,
            is_shift ? emit2(g, IR_SHR_INT, left, emit_int(g, __builtin_ctzll((uint64_t)divisor)))
                     : emit2(g, IR_DIV_INT, left, right));
    gen_resume(g, fraction);
    deliver(g, operation, left, emit2(g, IR_DIV_FLOAT, gen_as_float(g, left), gen_as_float(g, right)));
}

static Instr *compute_int(Gen *g, Opcode opcode, Instr *left, Instr *right)
{
    static const IrOp ops[OPCODE_COUNT] = {
        [OP_ADD] = IR_ADD_CHECKED, [OP_SUB] = IR_SUB_CHECKED, [OP_MUL] = IR_MUL_CHECKED,
        [OP_MOD] = IR_REM_INT,     [OP_SHL] = IR_SHL_INT,     [OP_SHR] = IR_SHR_INT,
        [OP_BIT_AND] = IR_AND_INT, [OP_BIT_OR] = IR_OR_INT,   [OP_BIT_XOR] = IR_XOR_INT,
    };
    if (opcode == OP_MOD)
        guard_divisor(g, right);
    if (opcode == OP_SHL || opcode == OP_SHR)
        emit_guard(g, emit_compare(g, CMP_BELOW, right, emit_int(g, 64)));
    return emit2(g, ops[opcode], left, right);
}

/* An index into a ring or a torus is at most one turn ahead, which takes no division. */
static void wrap_around(Gen *g, const Operation *operation, Instr *left, Instr *right)
{
    Instr *rest =
        emit_select(g, emit_compare(g, CMP_BELOW, left, right), left, emit2(g, IR_SUB_INT, left, right));
    Path further = gen_fork(g, emit_compare(g, CMP_BELOW, right, emit_int(g, INT32_MAX)), 1);
    gen_fork_again(g, emit_compare(g, CMP_BELOW, rest, right), 1, &further);
    deliver(g, operation, left, rest);
    gen_resume(g, further);
    deliver(g, operation, left, compute_int(g, OP_MOD, left, right));
}

/* Without a sign, a remainder by a power of two is a mask, and any is known to suit an index. */
static void take_natural_remainder(Gen *g, const Operation *operation, Instr *left, Instr *right)
{
    if (!ir_is_const(right) && !(gen_site(g)->flags & SITE_DIVIDES)) {
        wrap_around(g, operation, left, right);
        return;
    }
    if (ir_is_const(right))
        emit_guard(g, emit_compare(g, CMP_GE, left, emit_int(g, 0)));
    deliver(g, operation, left, compute_int(g, OP_MOD, left, right));
}

static Instr *compute_float(Gen *g, Opcode opcode, Instr *left, Instr *right)
{
    static const IrOp ops[OPCODE_COUNT] = {
        [OP_ADD] = IR_ADD_FLOAT, [OP_SUB] = IR_SUB_FLOAT, [OP_MUL] = IR_MUL_FLOAT, [OP_DIV] = IR_DIV_FLOAT};
    if (opcode == OP_DIV) {
        Value zero = type_is(right->type, T_INT) ? value_int(0) : value_float(0);
        emit_guard(g, emit_compare(g, CMP_NE, right, emit_const(g, zero)));
    }
    return emit2(g, ops[opcode], gen_as_float(g, left), gen_as_float(g, right));
}

/* Zero to a negative power is deprecated. */
Instr *gen_power(Gen *g, Instr *base, Instr *exponent)
{
    if (ir_is_const(exponent) && type_is(exponent->type, T_INT) && exponent->type.payload == 2)
        return type_is(base->type, T_INT) ? emit2(g, IR_MUL_CHECKED, base, base)
                                          : emit_helper(g, HELPER_SQUARE, type_of(T_FLOAT), ARGS(base));
    Instr *zero = emit_const(g, value_float(0));
    emit_guard(g, emit_select(g, emit_compare(g, CMP_LT, gen_as_float(g, exponent), zero),
                              emit_compare(g, CMP_NE, gen_as_float(g, base), zero), ir_bool(g->unit, true)));
    bool is_float = type_is(base->type, T_FLOAT) || type_is(exponent->type, T_FLOAT);
    return emit_helper(g, HELPER_ARITHMETIC, type_of(is_float ? T_FLOAT : T_NUMBER),
                       ARGS(emit_int(g, OP_POW), base, exponent));
}

static bool may_overflow(Opcode opcode)
{
    return opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL;
}

static void compute(Gen *g, const Operation *operation, Instr *left, Instr *right)
{
    TypeFork fork;
    if (!g->block)
        return;
    if (!type_has_one_tag(left->type)) {
        compute(g, operation, gen_if_integer(g, &fork, left), right);
        compute(g, operation, gen_else(g, &fork), right);
    } else if (!type_has_one_tag(right->type)) {
        compute(g, operation, left, gen_if_integer(g, &fork, right));
        compute(g, operation, left, gen_else(g, &fork));
    } else if (operation->opcode == OP_POW) {
        deliver(g, operation, left, gen_power(g, left, right));
    } else if (!type_is(left->type, T_INT) || !type_is(right->type, T_INT)) {
        deliver(g, operation, left, compute_float(g, operation->opcode, left, right));
    } else if (operation->opcode == OP_DIV) {
        divide_ints(g, operation, left, right);
    } else if (gen_insn(g)->opcode == OP_MOD && !(gen_site(g)->flags & SITE_UNUSUAL)) {
        take_natural_remainder(g, operation, left, right);
    } else if (may_overflow(operation->opcode) && gen_site(g)->flags & SITE_UNUSUAL) {
        deliver(g, operation, left,
                emit_helper(g, HELPER_ARITHMETIC, type_of(T_NUMBER),
                            ARGS(emit_int(g, operation->opcode), left, right)));
    } else {
        deliver(g, operation, left, compute_int(g, operation->opcode, left, right));
    }
}

static bool takes_floats(Opcode opcode)
{
    return may_overflow(opcode) || opcode == OP_DIV || opcode == OP_POW;
}

static bool can_compute(const Gen *g, Opcode opcode, const Instr *left, const Instr *right)
{
    TypeBits operands = takes_floats(opcode) ? T_NUMBER : T_INT;
    return opcode != OP_CONCAT && type_is(left->type, operands) && type_is(right->type, operands) &&
           !gen_site(g)->thrown;
}

/* Null, booleans and numeric strings take part in arithmetic as numbers, and whole floats as integers. */
static Instr *as_number(Gen *g, Opcode opcode, Instr *value)
{
    if (!(opcode >= OP_ADD && opcode <= OP_BIT_XOR) || gen_site(g)->thrown)
        return value;
    if (type_is(value->type, T_NULL | T_BOOL | T_INT))
        return emit_select(g, emit_is_type(g, value, T_NULL), emit_int(g, 0), emit_payload(g, value));
    if (!takes_floats(opcode) && type_is(value->type, T_NUMBER))
        return gen_whole_number(g, value);
    if (opcode > OP_MOD || !type_maybe(value->type, T_STRING) || !type_is(value->type, T_STRING | T_NUMBER))
        return value;
    if (ir_root(value)->op == IR_BYTE_STRING) {
        Instr *is_digit, *digit = gen_digit_value(g, value, &is_digit);
        emit_guard(g, is_digit);
        return digit;
    }
    Instr *number = emit_helper(g, HELPER_TO_NUMBER, type_of(T_NUMBER | T_UNDEF), ARGS(value));
    return emit_check_type(g, number, type_of(opcode == OP_MOD ? T_INT : T_NUMBER));
}

/* `&`, `|` or `^` of two strings, which mostly have one byte each. */
static void combine_strings(Gen *g, Opcode opcode, Instr *left, Instr *right)
{
    Instr *one = emit_int(g, 1);
    Instr *excess =
        emit2(g, IR_OR_INT, emit2(g, IR_XOR_INT, emit_field(g, FIELD_STRING_LENGTH, left, T_INT), one),
              emit2(g, IR_XOR_INT, emit_field(g, FIELD_STRING_LENGTH, right, T_INT), one));
    Path others = gen_fork(g, emit_compare(g, CMP_EQ, excess, emit_int(g, 0)), 0.5);
    if (g->block) {
        Instr *byte = compute_int(g, opcode, emit2(g, IR_STRING_BYTE, left, emit_int(g, 0)),
                                  emit2(g, IR_STRING_BYTE, right, emit_int(g, 0)));
        gen_finish(g, owned(gen_byte_string(g, byte)));
    }
    gen_resume(g, others);
    if (g->block)
        gen_finish(g, owned(emit_helper(g, HELPER_COMBINE_STRINGS, type_of(T_STRING),
                                        ARGS(emit_int(g, opcode), left, right))));
}

bool gen_binary(Gen *g)
{
    Opcode opcode = gen_insn(g)->opcode;
    Held left = gen_read(g, AT_B, false), right = gen_read(g, AT_C, false);
    if (!left.value || !right.value)
        return false;
    TypeBits bits = left.value->type.bits | right.value->type.bits;
    Instr *a = as_number(g, opcode, left.value), *b = as_number(g, opcode, right.value);
    if (can_compute(g, opcode, a, b))
        compute(g, &(Operation){opcode}, a, b);
    else if (opcode == OP_CONCAT && !(bits & ~T_SCALAR))
        gen_concat(g, left, right);
    else if (opcode >= OP_BIT_AND && opcode <= OP_BIT_XOR && bits == T_STRING)
        combine_strings(g, opcode, left.value, right.value);
    else
        return false;
    return true;
}

static bool update_uniformly(Gen *g, Place place, bool is_inc_dec, const TypeHint *hint)
{
    uint8_t mode = gen_insn(g)->mode;
    Operation operation = {mode, &place, hint};
    Instr *left = place.current.value;
    Held right = is_inc_dec ? owned(emit_int(g, 1)) : gen_read(g, AT_D, false);
    if (is_inc_dec) {
        operation.opcode = mode == PRE_INC || mode == POST_INC ? OP_ADD : OP_SUB;
        operation.gives_old_value = mode == POST_INC || mode == POST_DEC;
    }
    if (!right.value)
        return false;
    right.value = as_number(g, operation.opcode, right.value);
    if (can_compute(g, operation.opcode, left, right.value))
        compute(g, &operation, left, right.value);
    else if (operation.opcode == OP_CONCAT && type_is(left->type, T_STRING) &&
             type_is(right.value->type, T_SCALAR))
        gen_append(g, place, right);
    else
        return false;
    return true;
}

/* A sum or a text often starts as null, and then only its first update takes the slow path. */
bool gen_update(Gen *g, Place place, bool is_inc_dec, const TypeHint *hint)
{
    TypeBits usual = !is_inc_dec && gen_insn(g)->mode == OP_CONCAT ? T_STRING : T_NUMBER;
    Type type = place.current.value->type;
    if (type_is(type, usual) || !type_maybe(type, usual))
        return update_uniformly(g, place, is_inc_dec, hint);
    TypeFork fork;
    place.current.value = gen_if_type(g, &fork, place.current.value, usual);
    if (!update_uniformly(g, place, is_inc_dec, hint))
        gen_exec(g);
    gen_else(g, &fork);
    return false;
}

bool gen_update_variable(Gen *g, Place place, const ValueProfile *seen, bool is_inc_dec, const TypeHint *hint)
{
    TypeBits kept = gen_site(g)->flags & SITE_UNUSUAL ? 0 : gen_type_to_keep(seen);
    if (kept)
        return gen_enter_ref(g, &place, seen, TO_ASSIGN_SAME_TYPE) &&
               gen_update(g, place, is_inc_dec, &(TypeHint){type_bits_tags(kept)});
    return !(seen->ways & SEEN_REF && hint && hint_is_declared(hint)) &&
           gen_enter_ref(g, &place, seen, TO_ASSIGN) && gen_update(g, place, is_inc_dec, hint);
}

bool gen_assign_op(Gen *g)
{
    Place place;
    return gen_raw_place(g, AT_B, &place) && gen_update_variable(g, place, gen_seen(g, AT_B), false, NULL);
}

bool gen_inc_dec(Gen *g)
{
    Place place;
    return gen_raw_place(g, AT_B, &place) && gen_update_variable(g, place, gen_seen(g, AT_B), true, NULL);
}

bool gen_unary(Gen *g)
{
    Instr *value = gen_read(g, AT_B, false).value;
    if (!value || !type_is(value->type, T_INT))
        return false;
    gen_finish(g, owned(emit2(g, IR_XOR_INT, value, emit_int(g, -1))));
    return true;
}
