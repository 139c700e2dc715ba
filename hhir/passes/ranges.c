/*
 * Range analysis, against overflow checks and comparisons whose outcome is certain.
 *
 * A walk in block order gives each integer an interval, and a narrower one below each guard or branch that
 * compares it. A loop's parameter starts with what enters the loop. If a back edge brings more, the parameter
 * is widened and the walk repeated; a bound moves first to what was brought, and then by a few fixed steps,
 * so that this ends soon. Only a walk that has widened nothing is sound, and a last one acts on its
 * intervals.
 */
#include "hhir/passes/interval.h"
#include "hhir/passes/passes.h"

enum { MOST_WALKS = 8, MOST_FACTS_SEARCHED = 16 };

typedef struct Fact {
    const Block *block; /* it holds in those that this one dominates */
    Interval interval;
    struct Fact *older;
} Fact;

typedef struct Known {
    Interval interval;
    Fact *facts;
    uint8_t times_widened; /* a parameter's */
    bool is_set;
} Known;

typedef struct Analysis {
    IrUnit *unit;
    Known *values; /* by id */
    uint32_t value_count;
    bool has_widened, rewrites;
} Analysis;

static Interval interval_at(const Analysis *analysis, Instr *value, const Block *block)
{
    const Instr *root = ir_root(value);
    if (!type_is(value->type, T_INT))
        return ANY_INTEGER;
    if (ir_is_const(root) || root->id >= analysis->value_count)
        return interval_of_result(root, ANY_INTEGER, ANY_INTEGER);
    const Known *known = &analysis->values[root->id];
    const Fact *fact = known->facts;
    for (unsigned searched = 0; fact && searched < MOST_FACTS_SEARCHED; fact = fact->older, searched++) {
        if (block_dominates(fact->block, block))
            return fact->interval;
    }
    return known->is_set ? known->interval : ANY_INTEGER;
}

static void note(Analysis *analysis, Instr *value, const Block *block, Interval interval)
{
    const Instr *root = ir_root(value);
    if (ir_is_const(root))
        return;
    Fact **facts = &analysis->values[root->id].facts;
    *facts = arena_copy(analysis->unit->arena, &(Fact){block, interval, *facts}, sizeof(Fact));
}

static bool compares_integers(const Instr *instr)
{
    return instr->op == IR_COMPARE && type_is(instr->args[0]->type, T_INT) &&
           type_is(instr->args[1]->type, T_INT);
}

static void learn(Analysis *analysis, const Instr *condition, bool holds, const Block *block)
{
    /* With the operands swapped. The last tells nothing, and so serves where there is no such comparison. */
    static const Comparison mirrored[] = {CMP_EQ, CMP_NE, CMP_GT,        CMP_LE,
                                          CMP_GE, CMP_LT, CMP_NOT_BELOW, CMP_NOT_BELOW};
    if (!compares_integers(condition))
        return;
    Comparison comparison = instr_extra(condition, Compare)->comparison ^ !holds;
    Interval a = interval_at(analysis, condition->args[0], block),
             b = interval_at(analysis, condition->args[1], block);
    note(analysis, condition->args[0], block, interval_narrow(comparison, a, b));
    note(analysis, condition->args[1], block, interval_narrow(mirrored[comparison], b, a));
}

/* The steps suit counters: below a count or a length, or below some other integer. */
static Interval widened(Interval old, Interval wanted)
{
    if (wanted.least < old.least)
        wanted.least = wanted.least >= 0    ? 0
                       : wanted.least == -1 ? -1
                                            : INT64_MIN + (wanted.least > INT64_MIN);
    if (wanted.greatest > old.greatest)
        wanted.greatest =
            wanted.greatest <= UINT32_MAX ? UINT32_MAX : INT64_MAX - (wanted.greatest < INT64_MAX);
    return wanted;
}

static void pass_arguments(Analysis *analysis, const Block *from, Block *to)
{
    bool is_back_edge = to->order <= from->order;
    for (uint32_t i = 0; i < to->params.count; i++) {
        Known *param = &analysis->values[to->params.items[i]->id];
        Interval brought = interval_at(analysis, from->last->args[i], from);
        Interval both = param->is_set ? interval_union(param->interval, brought) : brought;
        if (is_back_edge &&
            (both.least < param->interval.least || both.greatest > param->interval.greatest)) {
            both = param->times_widened++ ? widened(param->interval, both) : both;
            analysis->has_widened = true;
        }
        param->interval = both;
        param->is_set = true;
    }
}

static void visit_instr(Analysis *analysis, Instr *instr)
{
    const Block *block = instr->block;
    if (instr->op == IR_GUARD)
        learn(analysis, instr->args[0], true, block);
    if (instr->op != IR_COMPARE && (!instr->type.bits || !type_is(instr->type, T_INT)))
        return;
    uint32_t first = instr->op == IR_SELECT;
    Interval a = instr->arg_count > first ? interval_at(analysis, instr->args[first], block) : ANY_INTEGER;
    Interval b =
        instr->arg_count > first + 1 ? interval_at(analysis, instr->args[first + 1], block) : ANY_INTEGER;
    analysis->values[instr->id] = (Known){
        instr->op == IR_SELECT ? interval_union(a, b) : interval_of_result(instr, a, b), .is_set = true};
    if (!analysis->rewrites)
        return;
    Certainty certainty = compares_integers(instr)
                              ? interval_compare(instr_extra(instr, Compare)->comparison, a, b)
                              : UNDECIDED;
    if (certainty == UNDECIDED)
        interval_reduce(analysis->unit, instr, a, b);
    else
        ir_replace(instr, ir_bool(analysis->unit, certainty == SURELY_HOLDS));
}

static void walk(Analysis *analysis)
{
    analysis->has_widened = false;
    for (uint32_t id = 0; id < analysis->value_count; id++)
        analysis->values[id].facts = NULL;
    vec_each(each, &analysis->unit->order) {
        Block *block = *each;
        const Block *before = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
        if (before && before->last->op == IR_BRANCH)
            learn(analysis, before->last->args[0], before->targets.items[0] == block, block);
        block_each(instr, block)
            visit_instr(analysis, instr);
        if (block->last->op == IR_JUMP)
            pass_arguments(analysis, block, block->targets.items[0]);
    }
}

static bool has_loop(const IrUnit *unit)
{
    vec_each(block, &unit->order) {
        if ((*block)->last->op == IR_JUMP && (*block)->targets.items[0]->order <= (*block)->order)
            return true;
    }
    return false;
}

void pass_ranges(IrUnit *unit)
{
    Analysis analysis = {unit, arena_array(unit->arena, Known, unit->instr_count), unit->instr_count};
    bool is_settled = !has_loop(unit);
    for (unsigned walks = 0; !is_settled; walks++) {
        if (walks == MOST_WALKS)
            return;
        walk(&analysis);
        is_settled = !analysis.has_widened;
    }
    analysis.rewrites = true;
    walk(&analysis);
}
