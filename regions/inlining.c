/*
 * Choosing the calls that a region inlines.
 *
 * Each target that a call's profile saw is a candidate, worth how often it runs per instruction
 * that it would add. The best candidate is decided first; inlining it makes its own calls
 * candidates. So the region's budget goes to the hottest small callees at any depth, and not to
 * whatever comes first in the source. A polymorphic call is split: each of its common targets is
 * a candidate of its own, and a real call serves the rest.
 *
 * Most of a large program's code runs seldom, as once in a request, and has left the processor's caches by
 * the next time. There a copy of a callee costs more to fetch than the call would, so only tiny ones are
 * inlined.
 *
 * Copies of callees are also most of the compiler's work, while most of the gain is in being compiled at all.
 * So a compiler that is behind asks for lean regions, which treat calls as seldom until they prove not to be.
 */
#include "regions/region.h"

#include "vm/interp/observers.h"

enum {
    REGION_BUDGET = 700, /* inlined instructions in all */
    TINY_SIZE = 10,      /* about what the call itself would cost, so always worth it */
    USUAL_SIZE = 60,     /* for a call that runs about once per entry */
    HOT_SIZE = 160,      /* for a call in a loop */
    MAX_DEPTH = 6,
    MAX_RECURSION = 1,
    MAX_SMALL_RECURSION = 3, /* where the calls themselves are most of the work */
    SMALL_RECURSIVE_SIZE = 24,
};

static const double COLD_FREQUENCY = 0.05;
static const double HOT_FREQUENCY = 3;
static const double LONG_LOOP_FREQUENCY = 50;
static const double SELDOM_GAP_MICROSECONDS = 100;
static const double SMALLEST_SHARE = 0.1;

typedef struct Candidate {
    RegionFrame *caller;
    CallDecision *decision;
    RegionFrame *callee;
} Candidate;

typedef VEC(Candidate) Candidates;

/* What rules a callee out, whatever its size. */
static InlineVerdict judge_kind(const Region *region, const RegionFrame *caller, const CallDecision *call)
{
    const FuncDecl *decl = call->target->decl;
    uint32_t recursion = 0;
    for (const RegionFrame *frame = caller; frame; frame = frame->caller)
        recursion += frame->func == call->target;
    if (!decl->code || decl->flags & FUNC_TRAMPOLINE)
        return VERDICT_BUILTIN;
    if (!region->options.inlines)
        return VERDICT_DISABLED;
    if (func_is_observed(call->target))
        return VERDICT_OBSERVED;
    if (decl->flags & (FUNC_DYNAMIC_VARS | FUNC_GENERATOR))
        return VERDICT_NEEDS_FRAME;
    const Insn *insn = &caller->func->decl->code[call->pc.index];
    if (call_may_warn(insn, call->target))
        return VERDICT_UNUSUAL_CALLEE;
    if (insn->opcode == OP_CALL && insn->c < decl->required_count)
        return VERDICT_TOO_FEW_ARGUMENTS;
    if (recursion > (decl->code_length <= SMALL_RECURSIVE_SIZE ? MAX_SMALL_RECURSION : MAX_RECURSION))
        return VERDICT_RECURSIVE;
    return caller->depth < MAX_DEPTH ? VERDICT_INLINED : VERDICT_TOO_DEEP;
}

bool call_is_seldom(double runs, double microseconds)
{
    return microseconds > SELDOM_GAP_MICROSECONDS * runs;
}

static double runs_in_profile(const Region *region, const CallDecision *call)
{
    return call->frequency / region->root->scale;
}

/* A frame in a long loop would not get to the better region. Implicit calls are not always counted. */
static bool can_wait(const Region *region, const Candidate *candidate)
{
    const CallDecision *call = candidate->decision;
    return region->options.is_lean && !region->starts_at_loop && call->frequency < LONG_LOOP_FREQUENCY &&
           candidate->caller->func->decl->code[call->pc.index].opcode == OP_CALL;
}

static bool is_seldom(const Region *region, const Candidate *candidate)
{
    double runs = runs_in_profile(region, candidate->decision);
    return region->options.skips_seldom_calls &&
           (can_wait(region, candidate) || call_is_seldom(runs, region->root->profile->microseconds));
}

static void note_seldom(Region *region, const CallDecision *call)
{
    float runs = (float)runs_in_profile(region, call);
    region->seldom_calls.all_runs += runs;
    region->seldom_calls.most_runs = MAX(region->seldom_calls.most_runs, runs);
}

bool region_has_seldom_call(const RegionFrame *frame, BytecodeOffset pc)
{
    vec_each(call, &frame->calls) {
        if ((*call)->pc.index == pc.index && (*call)->verdict == VERDICT_SELDOM_CALL)
            return true;
    }
    return false;
}

static InlineVerdict judge_size(const Region *region, const Candidate *candidate)
{
    uint32_t size = candidate->callee->size;
    double frequency = candidate->decision->frequency;
    if (size <= TINY_SIZE)
        return region->inlined_size < 2 * REGION_BUDGET ? VERDICT_INLINED : VERDICT_OVER_BUDGET;
    if (frequency < COLD_FREQUENCY)
        return VERDICT_COLD_CALL;
    if (size > (frequency >= HOT_FREQUENCY ? HOT_SIZE : USUAL_SIZE))
        return VERDICT_TOO_LARGE;
    if (region->inlined_size + size > REGION_BUDGET)
        return VERDICT_OVER_BUDGET;
    return is_seldom(region, candidate) ? VERDICT_SELDOM_CALL : VERDICT_INLINED;
}

static CallDecision *add_decision(Region *region, RegionFrame *caller, uint32_t pc, Func *target,
                                  double count)
{
    CallDecision *decision = arena_new(region->arena, CallDecision);
    *decision = (CallDecision){{pc}, target, .frequency = count * caller->scale};
    decision->verdict = judge_kind(region, caller, decision);
    vec_push(region->arena, &caller->calls, decision);
    return decision;
}

/* That spares analyzing it. */
static bool is_plainly_too_large(const Func *func)
{
    const FuncProfile *profile = func->profile;
    uint32_t size = 0;
    for (uint32_t pc = 0; profile && pc < func->decl->code_length && size <= HOT_SIZE; pc++)
        size += profile->sites[pc].count > 0;
    return size > HOT_SIZE;
}

static void consider(Region *region, RegionFrame *caller, CallDecision *decision, Candidates *candidates)
{
    if (decision->verdict != VERDICT_INLINED)
        return;
    if (is_plainly_too_large(decision->target)) {
        decision->verdict = VERDICT_TOO_LARGE;
        return;
    }
    RegionFrame *callee = region_frame_new(region, decision->target, (BytecodeOffset){0});
    if (!callee || !callee->profile->sites[0].count)
        decision->verdict = VERDICT_NO_PROFILE;
    else if (callee->flow->has_tangled_loops)
        decision->verdict = VERDICT_NEEDS_FRAME;
    else
        vec_push(region->arena, candidates, (Candidate){caller, decision, callee});
}

static void consider_calls(Region *region, RegionFrame *frame, Candidates *candidates)
{
    bitset_each(pc, frame->included) {
        if (frame->func->decl->code[pc].opcode != OP_CALL)
            continue;
        const TargetProfile *targets = site_targets(&frame->profile->sites[pc]);
        for (unsigned i = 0; i < PROFILE_MAX_TARGETS && targets->targets[i]; i++) {
            Func *target = low_address(targets->targets[i]);
            double share = (double)targets->counts[i] / MAX(target_total(targets), 1);
            CallDecision *decision =
                add_decision(region, frame, (uint32_t)pc, target, share * frame->profile->sites[pc].count);
            if (decision->verdict == VERDICT_INLINED && share < SMALLEST_SHARE)
                decision->verdict = VERDICT_RARE_TARGET;
            consider(region, frame, decision, candidates);
        }
    }
}

static double worth(const Candidate *candidate)
{
    return candidate->decision->frequency / (candidate->callee->size + 1);
}

static void decide_all(Region *region, Candidates *candidates)
{
    while (candidates->count) {
        Candidate *best = candidates->items;
        vec_each(other, candidates)
            best = worth(other) > worth(best) ? other : best;
        Candidate chosen = *best;
        *best = vec_pop(candidates);

        chosen.decision->verdict = judge_size(region, &chosen);
        if (chosen.decision->verdict == VERDICT_SELDOM_CALL)
            note_seldom(region, chosen.decision);
        if (chosen.decision->verdict != VERDICT_INLINED)
            continue;
        RegionFrame *callee = chosen.decision->callee = chosen.callee;
        callee->caller = chosen.caller;
        callee->depth = chosen.caller->depth + 1;
        callee->scale = chosen.decision->frequency / callee->profile->sites[0].count;
        region->inlined_size += callee->size;
        consider_calls(region, callee, candidates);
    }
}

void region_plan_inlining(Region *region)
{
    Candidates candidates = {0};
    consider_calls(region, region->root, &candidates);
    decide_all(region, &candidates);
}

RegionFrame *region_callee(Region *region, RegionFrame *frame, BytecodeOffset pc, Func *target,
                           bool is_proven)
{
    CallDecision *decision = NULL;
    vec_each(known, &frame->calls) {
        if ((*known)->pc.index == pc.index && (*known)->target == target)
            decision = *known;
    }
    if (!is_proven || (decision && decision->verdict != VERDICT_RARE_TARGET))
        return decision ? decision->callee : NULL;

    uint32_t count = frame->profile->sites[pc.index].count;
    if (!decision)
        decision = add_decision(region, frame, pc.index, target, count);
    decision->frequency = count * frame->scale;
    decision->verdict = judge_kind(region, frame, decision);
    Candidates candidates = {0};
    consider(region, frame, decision, &candidates);
    decide_all(region, &candidates);
    return decision->callee;
}
