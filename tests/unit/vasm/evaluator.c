#include "tests/unit/vasm/evaluator.h"

#include <math.h>

enum { MOST_LISTED = 256 };

typedef struct Evaluator {
    const EvaluatorHooks *hooks;
    uint64_t *values;
    char *frame_area;
    bool has_returned;
    WordPair result;
} Evaluator;

static uint64_t cut(uint64_t value, Vwidth width)
{
    return width == W64 ? value : value & (((uint64_t)1 << width * 8) - 1);
}

static __int128 widen(uint64_t value, Vwidth width)
{
    __int128 half = (__int128)1 << (width * 8 - 1);
    return cut(value, width) < half ? cut(value, width) : cut(value, width) - 2 * half;
}

static bool overflows(__int128 exact, Vwidth width)
{
    return widen((uint64_t)exact, width) != exact;
}

static bool holds(Vcc cc, Vwidth width, uint64_t a, uint64_t b)
{
    if (cc & 1)
        return !holds(cc - 1, width, a, b);
    switch (cc) {
    case VCC_EQ: return cut(a, width) == cut(b, width);
    case VCC_LT: return widen(a, width) < widen(b, width);
    case VCC_LE: return widen(a, width) <= widen(b, width);
    case VCC_ULT: return cut(a, width) < cut(b, width);
    case VCC_ULE: return cut(a, width) <= cut(b, width);
    case VCC_TEST_ZERO: return cut(a & b, width) == 0;
    case VCC_ADD_OVERFLOWS: return overflows(widen(a, width) + widen(b, width), width);
    case VCC_SUB_OVERFLOWS: return overflows(widen(a, width) - widen(b, width), width);
    case VCC_MUL_OVERFLOWS: return overflows(widen(a, width) * widen(b, width), width);
    case VCC_FEQ: return as_double(a) == as_double(b);
    case VCC_FLT: return as_double(a) < as_double(b);
    case VCC_FLE: return as_double(a) <= as_double(b);
    case VCC_FGT: return as_double(a) > as_double(b);
    case VCC_FGE: return as_double(a) >= as_double(b);
    default: return isnan(as_double(a)) || isnan(as_double(b));
    }
}

static __int128 exact_result(Vop op, Vwidth width, uint64_t a, uint64_t b)
{
    unsigned count = b % (width * 8UL);
    switch (op) {
    case VOP_ADD:
    case VOP_ADD_CHECKED: return widen(a, width) + widen(b, width);
    case VOP_SUB:
    case VOP_SUB_CHECKED: return widen(a, width) - widen(b, width);
    case VOP_MUL:
    case VOP_MUL_CHECKED: return widen(a, width) * widen(b, width);
    case VOP_DIV: return widen(a, width) / widen(b, width);
    case VOP_REM: return widen(a, width) % widen(b, width);
    case VOP_AND: return a & b;
    case VOP_OR: return a | b;
    case VOP_XOR: return a ^ b;
    case VOP_SHL: return a << count;
    case VOP_SHR: return cut(a, width) >> count;
    case VOP_SAR: return widen(a, width) >> count;
    case VOP_NEG: return -a;
    case VOP_ZERO_EXTEND: return a;
    default: panic("the evaluator lacks %s", vop_table[op].name);
    }
}

static uint64_t double_result(Vop op, double a, double b)
{
    switch (op) {
    case VOP_FADD: return as_bits(a + b);
    case VOP_FSUB: return as_bits(a - b);
    case VOP_FMUL: return as_bits(a * b);
    case VOP_FDIV: return as_bits(a / b);
    case VOP_FSQRT: return as_bits(sqrt(a));
    case VOP_FABS: return as_bits(fabs(a));
    case VOP_FFLOOR: return as_bits(floor(a));
    case VOP_FCEIL: return as_bits(ceil(a));
    case VOP_DOUBLE_TO_INT: return a >= -0x1p63 && a < 0x1p63 ? (int64_t)a : INT64_MIN;
    default: panic("the evaluator lacks %s", vop_table[op].name);
    }
}

static uint64_t input(const Evaluator *evaluator, const Vinst *inst, Vinput which)
{
    return evaluator->values[inst->inputs[which].id];
}

static void *address(const Evaluator *evaluator, const Vinst *inst)
{
    return (void *)(input(evaluator, inst, IN_BASE) + input(evaluator, inst, IN_INDEX) * inst->scale +
                    inst->displacement);
}

static uint64_t load(const Evaluator *evaluator, const Vinst *inst)
{
    uint64_t value = 0;
    memcpy(&value, address(evaluator, inst), inst->width);
    return value;
}

static void store(const Evaluator *evaluator, const Vinst *inst, uint64_t value)
{
    memcpy(address(evaluator, inst), &value, inst->width);
}

static uint32_t read_list(const Evaluator *evaluator, Vlist *list, uint64_t values[MOST_LISTED])
{
    uint32_t count = 0;
    vlist_each(item, list)
        values[count++] = evaluator->values[item->id];
    return count;
}

static void report_site(const Evaluator *evaluator, const Vinst *inst)
{
    uint64_t values[MOST_LISTED];
    uint32_t count = read_list(evaluator, inst->site->state.values, values);
    evaluator->hooks->site(inst->site->state.tag, values, count, evaluator->frame_area);
}

static void take_exit(Evaluator *evaluator, const Vinst *inst, const WordPair *results)
{
    report_site(evaluator, inst);
    evaluator->result = evaluator->hooks->exit(inst->site->state.tag, results);
    evaluator->has_returned = true;
}

static WordPair call(Evaluator *evaluator, const Vinst *inst)
{
    uint64_t arguments[MOST_LISTED] = {input(evaluator, inst, IN_B), input(evaluator, inst, IN_C),
                                       input(evaluator, inst, IN_D)};
    read_list(evaluator, inst->arguments, arguments);
    if (vop_is(inst->op, VOP_MAY_EXIT))
        report_site(evaluator, inst);
    WordPair results = evaluator->hooks->call(
        inst->memory_inputs ? load(evaluator, inst) : input(evaluator, inst, IN_A), arguments);
    if (vinst_second_result(inst).id)
        evaluator->values[vinst_second_result(inst).id] = results.second;
    VcallExit exit = inst->site ? inst->site->exit : (VcallExit){0};
    if (exit.width && holds(exit.cc, exit.width, exit.word ? results.second : results.first, exit.value))
        take_exit(evaluator, inst, &results);
    return results;
}

static uint64_t execute(Evaluator *evaluator, const Vinst *inst)
{
    uint64_t a = input(evaluator, inst, IN_A);
    uint64_t b = input(evaluator, inst, IN_B);
    switch (inst->op) {
    case VOP_COPY:
    case VOP_BITS_TO_DOUBLE:
    case VOP_DOUBLE_TO_BITS: return a;
    case VOP_ADDRESS_OF: return (uintptr_t)address(evaluator, inst);
    case VOP_LOAD: return load(evaluator, inst);
    case VOP_STORE: store(evaluator, inst, a); return 0;
    case VOP_ADD_TO_MEMORY: store(evaluator, inst, load(evaluator, inst) + a); return 0;
    case VOP_SIGN_EXTEND: return (uint64_t)widen(a, inst->width);
    case VOP_INT_TO_DOUBLE: return as_bits((double)(int64_t)a);
    case VOP_SET: return holds(inst->cc, inst->width, a, b);
    case VOP_SELECT: return input(evaluator, inst, holds(inst->cc, inst->width, a, b) ? IN_C : IN_D);
    case VOP_EXIT_IF:
        if (holds(inst->cc, inst->width, a, b))
            take_exit(evaluator, inst, NULL);
        return 0;
    case VOP_CALL_LEAF:
    case VOP_CALL_FULL:
    case VOP_CALL_PRESERVING: return call(evaluator, inst).first;
    default: break;
    }
    if (vop_table[inst->op].inputs[IN_A] == 'd')
        return double_result(inst->op, as_double(a), as_double(b));
    __int128 exact = exact_result(inst->op, inst->width, a, b);
    if (inst->site && overflows(exact, inst->width))
        take_exit(evaluator, inst, NULL);
    return cut((uint64_t)exact, inst->width);
}

/* Gives the next block, or NULL. */
static const Vblock *terminate(Evaluator *evaluator, const Vblock *block, const Vinst *inst)
{
    uint64_t a = input(evaluator, inst, IN_A);
    uint64_t b = input(evaluator, inst, IN_B);
    uint64_t arguments[MOST_LISTED];
    switch (inst->op) {
    case VOP_JUMP:
        for (uint32_t i = read_list(evaluator, inst->arguments, arguments); i-- > 0;)
            evaluator->values[block->successors[0]->parameters.items[i].id] = arguments[i];
        return block->successors[0];
    case VOP_BRANCH: return block->successors[!holds(inst->cc, inst->width, a, b)];
    case VOP_JUMP_TABLE: return block->successors[block->cases[a]];
    case VOP_RETURN: evaluator->result = (WordPair){a, b}; return NULL;
    case VOP_EXIT: take_exit(evaluator, inst, NULL); return NULL;
    default: panic("the program reached a trap");
    }
}

static const Vblock *run_block(Evaluator *evaluator, const Vblock *block)
{
    for (const Vinst *inst = block->insts.items; !evaluator->has_returned; inst++) {
        if (vop_is(inst->op, VOP_ENDS_BLOCK))
            return terminate(evaluator, block, inst);
        uint64_t result = execute(evaluator, inst);
        if (inst->result.id)
            evaluator->values[inst->result.id] = result;
    }
    return NULL;
}

WordPair evaluate(const Vunit *unit, const uint64_t arguments[4], void *pinned, const EvaluatorHooks *hooks)
{
    Evaluator evaluator = {hooks, checked_calloc(unit->vregs.count, sizeof(uint64_t)),
                           checked_calloc(unit->frame_area_size + 1, 1)};
    for (uint32_t id = 0; id < unit->vregs.count; id++) {
        const VregInfo *info = &unit->vregs.items[id];
        if (info->kind == VREG_IS_CONSTANT)
            evaluator.values[id] = info->bits;
        else if (info->kind == VREG_IS_FRAME_ADDRESS)
            evaluator.values[id] = (uintptr_t)(evaluator.frame_area + info->bits);
    }
    evaluator.values[vasm_pinned(unit).id] = (uintptr_t)pinned;
    for (int i = 0; i < 4; i++)
        evaluator.values[unit->entry->parameters.items[i].id] = arguments[i];
    for (const Vblock *block = unit->entry; block;)
        block = run_block(&evaluator, block);
    free(evaluator.values);
    free(evaluator.frame_area);
    return evaluator.result;
}
