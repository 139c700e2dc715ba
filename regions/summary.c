#include "regions/summary.h"

typedef VEC(CallSummary) CallSummaries;

static void list_calls(const Region *region, const RegionFrame *frame, CallSummaries *list)
{
    vec_each(each, &frame->calls) {
        const CallDecision *call = *each;
        if (call->verdict != VERDICT_BUILTIN)
            vec_push(
                region->arena, list,
                (CallSummary){call->pc, low_pointer(call->target), (uint16_t)frame->depth, call->verdict});
        if (call->callee)
            list_calls(region, call->callee, list);
    }
}

RegionSummary region_summarize(const Region *region, Arena *arena)
{
    CallSummaries list = {0};
    list_calls(region, region->root, &list);
    BitSet included = bitset_new(arena, region->root->func->decl->code_length);
    bitset_copy(included, region->root->included);
    CallSummary *calls = list.count ? arena_copy(arena, list.items, list.count * sizeof(CallSummary)) : NULL;
    return (RegionSummary){region->start, included, list.count, calls, region->seldom_calls};
}
