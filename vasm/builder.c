/* Appends instructions as they are asked for. Simplifying them is left to the passes. */
#include "vasm/unit.h"

void vasm_switch_to(Vunit *unit, Vblock *block)
{
    unit->current = block;
}

void vasm_set_origin(Vunit *unit, Vorigin origin)
{
    unit->origin = origin;
}

Vblock *vasm_current_block(const Vunit *unit)
{
    return unit->current;
}

bool vasm_is_terminated(const Vunit *unit)
{
    return unit->current->insts.count && vop_is(vblock_terminator(unit->current)->op, VOP_ENDS_BLOCK);
}

/* The pointer is valid until the next instruction is appended. */
static Vinst *append(Vunit *unit, Vop op, Vwidth width, Vreg a, Vreg b)
{
    if (vasm_is_terminated(unit))
        panic("vasm: %s follows the terminator of block %u", vop_table[op].name, unit->current->id);
    VinstVec *insts = &unit->current->insts;
    vec_reserve(unit->arena, insts, (size_t)insts->count + 1);
    Vinst *inst = &insts->items[insts->count++];
    *inst = (Vinst){.op = op, .width = width, .scale = 1, .origin = unit->origin, .inputs = {a, b}};
    return inst;
}

static Vreg define(Vunit *unit, Vinst *inst, Vclass class)
{
    inst->result = vasm_new_variable(unit, class);
    return inst->result;
}

static Vinst *append_with_address(Vunit *unit, Vop op, Vwidth width, Vaddr address, Vreg value)
{
    Vinst *inst = append(unit, op, width, value, VREG_NONE);
    vinst_set_address(inst, address);
    return inst;
}

static Vinst *append_with_condition(Vunit *unit, Vop op, Vcond condition)
{
    Vwidth width = vcc_compares_doubles(condition.cc) ? W64 : condition.width;
    Vinst *inst = append(unit, op, width, condition.a, condition.b);
    inst->cc = condition.cc;
    return inst;
}

static Vinst *with_state(Vunit *unit, Vinst *inst, Vstate state)
{
    inst->site = arena_new(unit->arena, Vsite);
    inst->site->state = state;
    return inst;
}

Vreg vasm_address_of(Vunit *unit, Vaddr address)
{
    return define(unit, append_with_address(unit, VOP_ADDRESS_OF, W64, address, VREG_NONE), VCLASS_GENERAL);
}

Vreg vasm_load(Vunit *unit, Vwidth width, Vaddr address)
{
    return define(unit, append_with_address(unit, VOP_LOAD, width, address, VREG_NONE), VCLASS_GENERAL);
}

Vreg vasm_load_double(Vunit *unit, Vaddr address)
{
    return define(unit, append_with_address(unit, VOP_LOAD, W64, address, VREG_NONE), VCLASS_DOUBLE);
}

void vasm_store(Vunit *unit, Vwidth width, Vaddr address, Vreg value)
{
    append_with_address(unit, VOP_STORE, width, address, value);
}

void vasm_add_to_memory(Vunit *unit, Vwidth width, Vaddr address, Vreg amount)
{
    append_with_address(unit, VOP_ADD_TO_MEMORY, width, address, amount);
}

Vreg vasm_copy(Vunit *unit, Vreg value)
{
    return define(unit, append(unit, VOP_COPY, W64, value, VREG_NONE), vasm_class_of(unit, value));
}

static Vreg compute(Vunit *unit, Vop op, Vwidth width, Vreg a, Vreg b)
{
    Vclass class = vop_table[op].result == 'd' ? VCLASS_DOUBLE : VCLASS_GENERAL;
    return define(unit, append(unit, op, width, a, b), class);
}

#define INTEGER_BINARY(name, op) \
    Vreg vasm_##name(Vunit *unit, Vwidth width, Vreg a, Vreg b) \
    { \
        return compute(unit, VOP_##op, width, a, b); \
    }
#define INTEGER_SHIFT(name, op) \
    Vreg vasm_##name(Vunit *unit, Vwidth width, Vreg a, Vreg count) \
    { \
        return compute(unit, VOP_##op, width, a, count); \
    }
#define INTEGER_UNARY(name, op) \
    Vreg vasm_##name(Vunit *unit, Vwidth width, Vreg a) \
    { \
        return compute(unit, VOP_##op, width, a, VREG_NONE); \
    }
#define INTEGER_CHECKED(name, op) \
    Vreg vasm_##name(Vunit *unit, Vwidth width, Vreg a, Vreg b, Vstate state) \
    { \
        return define(unit, with_state(unit, append(unit, VOP_##op, width, a, b), state), VCLASS_GENERAL); \
    }
#define DOUBLE_BINARY(name, op) \
    Vreg vasm_##name(Vunit *unit, Vreg a, Vreg b) \
    { \
        return compute(unit, VOP_##op, W64, a, b); \
    }
#define DOUBLE_UNARY(name, op) \
    Vreg vasm_##name(Vunit *unit, Vreg a) \
    { \
        return compute(unit, VOP_##op, W64, a, VREG_NONE); \
    }

INTEGER_BINARY(add, ADD)
INTEGER_BINARY(sub, SUB)
INTEGER_BINARY(mul, MUL)
INTEGER_BINARY(div, DIV)
INTEGER_BINARY(rem, REM)
INTEGER_BINARY(and, AND)
INTEGER_BINARY(or, OR)
INTEGER_BINARY(xor, XOR)
INTEGER_SHIFT(shl, SHL)
INTEGER_SHIFT(shr, SHR)
INTEGER_SHIFT(sar, SAR)
INTEGER_UNARY(neg, NEG)
INTEGER_CHECKED(add_checked, ADD_CHECKED)
INTEGER_CHECKED(sub_checked, SUB_CHECKED)
INTEGER_CHECKED(mul_checked, MUL_CHECKED)
DOUBLE_BINARY(fadd, FADD)
DOUBLE_BINARY(fsub, FSUB)
DOUBLE_BINARY(fmul, FMUL)
DOUBLE_BINARY(fdiv, FDIV)
DOUBLE_UNARY(fsqrt, FSQRT)
DOUBLE_UNARY(fabs, FABS)
DOUBLE_UNARY(ffloor, FFLOOR)
DOUBLE_UNARY(fceil, FCEIL)
DOUBLE_UNARY(int_to_double, INT_TO_DOUBLE)
DOUBLE_UNARY(double_to_int, DOUBLE_TO_INT)
DOUBLE_UNARY(bits_to_double, BITS_TO_DOUBLE)
DOUBLE_UNARY(double_to_bits, DOUBLE_TO_BITS)

Vreg vasm_zero_extend(Vunit *unit, Vwidth from, Vreg a)
{
    return from == W64 ? a : compute(unit, VOP_ZERO_EXTEND, from, a, VREG_NONE);
}

Vreg vasm_sign_extend(Vunit *unit, Vwidth from, Vreg a)
{
    return from == W64 ? a : compute(unit, VOP_SIGN_EXTEND, from, a, VREG_NONE);
}

Vreg vasm_set(Vunit *unit, Vcond condition)
{
    return define(unit, append_with_condition(unit, VOP_SET, condition), VCLASS_GENERAL);
}

Vreg vasm_select(Vunit *unit, Vcond condition, Vreg if_true, Vreg if_false)
{
    Vinst *inst = append_with_condition(unit, VOP_SELECT, condition);
    inst->inputs[IN_C] = if_true;
    inst->inputs[IN_D] = if_false;
    return define(unit, inst, vasm_class_of(unit, if_true));
}

Vstate vasm_state(Vunit *unit, uintptr_t tag, const Vreg *values, uint32_t count)
{
    return (Vstate){tag, vlist_new(unit, values, count)};
}

void vasm_exit_if(Vunit *unit, Vcond condition, Vstate state)
{
    with_state(unit, append_with_condition(unit, VOP_EXIT_IF, condition), state);
}

static Vinst *append_preserving_call(Vunit *unit, const Vcall *call)
{
    if (call->argument_count > VASM_MAX_PRESERVING_ARGUMENTS || call->returns > VRETURNS_WORD)
        panic("vasm: a preserving call takes at most three arguments and gives at most one word");
    Vreg callee = call->callee.id ? call->callee : vasm_load(unit, W64, call->callee_at);
    Vinst *inst = append(unit, VOP_CALL_PRESERVING, W64, callee, VREG_NONE);
    for (uint32_t i = 0; i < call->argument_count; i++)
        inst->inputs[IN_B + i] = call->arguments[i];
    return inst;
}

static Vinst *append_abi_call(Vunit *unit, const Vcall *call)
{
    Vop op = call->kind == VCALL_LEAF ? VOP_CALL_LEAF : VOP_CALL_FULL;
    Vinst *inst = append(unit, op, W64, call->callee, VREG_NONE);
    if (!call->callee.id && call->callee_at.base.id) {
        vinst_set_address(inst, call->callee_at);
        inst->memory_inputs = input_bit(IN_A);
    }
    inst->arguments = vlist_new(unit, call->arguments, call->argument_count);
    return inst;
}

Vresults vasm_call(Vunit *unit, const Vcall *call)
{
    Vinst *inst =
        call->kind == VCALL_PRESERVING ? append_preserving_call(unit, call) : append_abi_call(unit, call);
    with_state(unit, inst, call->kind == VCALL_LEAF ? (Vstate){0} : call->state);
    inst->site->exit = call->exit;
    if (call->returns != VRETURNS_NOTHING)
        define(unit, inst, call->returns == VRETURNS_DOUBLE ? VCLASS_DOUBLE : VCLASS_GENERAL);
    if (call->returns == VRETURNS_TWO_WORDS)
        inst->site->second_result = vasm_new_variable(unit, VCLASS_GENERAL);
    return (Vresults){inst->result, inst->site->second_result};
}

static void set_successors(Vunit *unit, Vblock *const *successors, uint32_t count)
{
    unit->current->successors = arena_copy(unit->arena, successors, count * sizeof(Vblock *));
    unit->current->successor_count = count;
}

void vasm_jump(Vunit *unit, Vblock *target, const Vreg *arguments, uint32_t count)
{
    append(unit, VOP_JUMP, W64, VREG_NONE, VREG_NONE)->arguments = vlist_new(unit, arguments, count);
    set_successors(unit, &target, 1);
}

void vasm_branch(Vunit *unit, Vcond condition, Vblock *if_true, Vblock *if_false)
{
    append_with_condition(unit, VOP_BRANCH, condition);
    set_successors(unit, (Vblock *[]){if_true, if_false}, 2);
}

void vasm_branch_with(Vunit *unit, Vcond condition, Vedge if_true, Vedge if_false)
{
    vasm_branch(unit, condition, if_true.target, if_false.target);
    Vedge edges[] = {if_true, if_false};
    for (uint32_t i = 0; i < 2; i++) {
        Vlist *arguments = vlist_new(unit, edges[i].arguments, edges[i].argument_count);
        if (arguments)
            edges[i].target = vasm_edge_block(unit, unit->current, i, arguments);
    }
    for (uint32_t i = 0; i < 2; i++)
        unit->current->successors[i] = edges[i].target;
}

void vasm_jump_table(Vunit *unit, Vreg index, Vblock *const *targets, uint32_t count)
{
    append(unit, VOP_JUMP_TABLE, W64, index, VREG_NONE);
    Vblock *block = unit->current;
    block->successors = arena_array(unit->arena, Vblock *, count);
    block->cases = arena_array(unit->arena, uint32_t, count);
    block->case_count = count;
    unit->visit++;
    for (uint32_t i = 0; i < count; i++) {
        Vblock *target = targets[i];
        if (target->visit != unit->visit) {
            target->visit = unit->visit;
            target->order = block->successor_count; /* free until the blocks are ordered */
            block->successors[block->successor_count++] = target;
        }
        block->cases[i] = target->order;
    }
}

void vasm_return(Vunit *unit, Vreg first, Vreg second)
{
    append(unit, VOP_RETURN, W64, first, second);
}

void vasm_exit(Vunit *unit, Vstate state)
{
    with_state(unit, append(unit, VOP_EXIT, W64, VREG_NONE, VREG_NONE), state);
}

void vasm_trap(Vunit *unit)
{
    append(unit, VOP_TRAP, W64, VREG_NONE, VREG_NONE);
}
