/* Checks a unit against the instruction table and the rules of SSA form. */
#include "vasm/cfg.h"

typedef struct Checker {
    Vunit *unit;
    const Vblock **defined_in; /* by Vreg, for the definitions met so far in reverse postorder */
    const Vblock *block;
} Checker;

/* Each check gives NULL, or what is wrong. */

static const char *check_use(const Checker *checker, Vreg value)
{
    if (value.id >= checker->unit->vregs.count)
        return "uses a value of another unit";
    if (!vreg_is_variable(checker->unit, value))
        return NULL;
    const Vblock *home = checker->defined_in[value.id];
    return home && vblock_dominates(home, checker->block)
               ? NULL
               : "uses a value whose definition does not dominate it";
}

static const char *check_uses(const Checker *checker, const Vinst *inst)
{
    const char *problem = NULL;
    for (int i = 0; i < INPUT_COUNT && !problem; i++)
        problem = check_use(checker, inst->inputs[i]);
    vlist_each(argument, inst->arguments) {
        if (!problem)
            problem = argument->id ? check_use(checker, *argument) : "has a missing argument";
    }
    vlist_each(value, vinst_state_values(inst)) {
        if (!problem)
            problem = check_use(checker, *value);
    }
    return problem;
}

static bool matches_letter(const Vunit *unit, const Vinst *inst, char letter, Vreg value)
{
    if (!value.id)
        return letter == '-' || letter == '\0' || letter == 'o' || letter == '?';
    bool is_double = vasm_class_of(unit, value) == VCLASS_DOUBLE;
    switch (letter) {
    case 'g':
    case 'o': return !is_double;
    case 'd': return is_double;
    case 'c': return is_double == vcc_compares_doubles(inst->cc);
    case 'r': return vasm_class_of(unit, value) == vasm_class_of(unit, inst->result);
    case 'a':
    case '?': return true;
    default: return false;
    }
}

static const char *check_classes(const Vunit *unit, const Vinst *inst)
{
    const VopInfo *info = &vop_table[inst->op];
    if (!matches_letter(unit, inst, info->result, inst->result))
        return "has a result of the wrong class";
    for (Vinput input = IN_A; input <= IN_D; input++) {
        char letter = inst->memory_inputs & input_bit(input) ? '-' : info->inputs[input];
        if (!matches_letter(unit, inst, letter, inst->inputs[input]))
            return "has an input that is missing or of the wrong class";
    }
    if (!vop_is(inst->op, VOP_HAS_ADDRESS) && !inst->memory_inputs)
        return NULL;
    if (!matches_letter(unit, inst, 'g', inst->inputs[IN_BASE]) ||
        !matches_letter(unit, inst, 'o', inst->inputs[IN_INDEX]))
        return "has an address without a base, or with a double in it";
    return __builtin_popcount(inst->scale) == 1 && inst->scale <= 32 ? NULL : "has a bad scale";
}

static const char *check_width(const Vunit *unit, const Vinst *inst)
{
    if (!vop_is(inst->op, VOP_HAS_WIDTH))
        return NULL;
    Vwidth narrowest = W32;
    if (inst->op == VOP_STORE && vasm_class_of(unit, inst->inputs[IN_A]) == VCLASS_DOUBLE)
        narrowest = W64;
    else if (vop_is(inst->op, VOP_HAS_ADDRESS) || inst->op == VOP_ZERO_EXTEND ||
             inst->op == VOP_SIGN_EXTEND ||
             (vop_is(inst->op, VOP_HAS_CONDITION) && !vcc_tests_overflow(inst->cc)))
        narrowest = W8;
    bool is_valid = __builtin_popcount(inst->width) == 1 && inst->width >= narrowest && inst->width <= W64;
    return is_valid ? NULL : "has a bad width";
}

static const char *check_call(const Vunit *unit, const Vinst *inst)
{
    if (inst->op == VOP_CALL_LEAF && !inst->inputs[IN_A].id && !inst->memory_inputs)
        return "has no callee";
    if (!inst->site || !inst->site->exit.width)
        return NULL;
    const VcallExit *exit = &inst->site->exit;
    if (inst->op == VOP_CALL_LEAF || exit->cc > VCC_TEST_NONZERO)
        return "cannot have this exit";
    Vreg tested = exit->word ? inst->site->second_result : inst->result;
    return exit->word < 2 && matches_letter(unit, inst, 'g', tested)
               ? NULL
               : "exits on a word that it does not return";
}

static const char *check_edges(const Vunit *unit, const Vblock *block, const Vinst *inst)
{
    if (vop_is(inst->op, VOP_ENDS_BLOCK) != (inst == vblock_terminator(block)))
        return "leaves its block without a terminator at the end";
    if (inst != vblock_terminator(block))
        return NULL;
    if (inst->op == VOP_JUMP_TABLE && !block->case_count)
        return "has no targets";
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const Vblock *target = block->successors[i];
        if (target == unit->entry)
            return "leads to the entry block";
        if (is_back_edge(block, target) && !vblock_dominates(target, block))
            return "closes a loop that has several entries";
        if (target->parameters.count != (inst->arguments ? inst->arguments->count : 0))
            return "passes the wrong number of arguments";
        for (uint32_t n = 0; n < target->parameters.count; n++) {
            if (vasm_class_of(unit, target->parameters.items[n]) !=
                vasm_class_of(unit, inst->arguments->items[n]))
                return "passes an argument of the wrong class";
        }
    }
    return NULL;
}

static const char *check_inst(const Checker *checker, const Vinst *inst)
{
    const char *problem = check_uses(checker, inst);
    if (!problem)
        problem = check_classes(checker->unit, inst);
    if (!problem)
        problem = check_width(checker->unit, inst);
    if (!problem)
        problem = check_call(checker->unit, inst);
    if (!problem)
        problem = check_edges(checker->unit, checker->block, inst);
    if (!problem && inst->result.id && checker->defined_in[inst->result.id])
        problem = "defines a value again";
    return problem;
}

static bool check_block(Checker *checker, const Vblock *block, Text *out)
{
    if (!block->insts.count) {
        text_printf(out, "b%u is empty", block->id);
        return false;
    }
    checker->block = block;
    vec_each(parameter, &block->parameters)
        checker->defined_in[parameter->id] = block;
    vec_each(inst, &block->insts) {
        const char *problem = check_inst(checker, inst);
        if (problem) {
            text_printf(out, "in b%u, `", block->id);
            vasm_print_inst(checker->unit, inst, out);
            text_printf(out, "` %s", problem);
            return false;
        }
        checker->defined_in[inst->result.id] = block;
        checker->defined_in[vinst_second_result(inst).id] = block;
    }
    return true;
}

bool vasm_check(Vunit *unit, Text *problem)
{
    vasm_order_blocks(unit);
    vasm_find_dominators(unit);
    Checker checker = {unit, checked_calloc(unit->vregs.count, sizeof(Vblock *)), NULL};
    bool is_valid = true;
    for (uint32_t i = 0; i < unit->order.count && is_valid; i++)
        is_valid = check_block(&checker, unit->order.items[i], problem);
    free(checker.defined_in);
    return is_valid;
}
