/* Choosing the instructions of a region. */
#include "regions/region.h"

#include "profiling/mislead.h"

enum { LARGEST_FLOW_BYTES = 16 << 20, MOST_INSTRUCTIONS = 30000, MOST_SLOTS = 1000 };

typedef struct Subject {
    const FuncProfile *profile;
    const Flow *flow;
} Subject;

typedef struct Reach {
    const Region *region;
    RegionFrame *frame;
    VEC(uint32_t) pending;
} Reach;

bool region_can_cover(const FuncDecl *decl)
{
    return decl->code_length <= MOST_INSTRUCTIONS && decl->slot_count <= MOST_SLOTS &&
           flow_size(decl) <= LARGEST_FLOW_BYTES;
}

static const Subject *subject_of(Region *region, Func *func)
{
    Subject *subject = map_get_word(&region->subjects, (uintptr_t)func);
    if (subject)
        return subject;
    subject = arena_new(region->arena, Subject);
    FuncProfile *profile = region_can_cover(func->decl) ? profile_snapshot(region->arena, func) : NULL;
    if (profile && region->options.lie_period)
        profile_mislead(profile, region->options.lie_period, region->options.lie_seed);
    subject->profile = profile;
    if (profile)
        subject->flow = flow_analyze(region->arena, func->decl);
    map_set_word(&region->subjects, (uintptr_t)func, subject);
    return subject;
}

static void reach(uint32_t target, bool jumps, void *data)
{
    Reach *search = data;
    RegionFrame *frame = search->frame;
    bool has_run = frame->profile->sites[target].count > 0;
    if (region_includes(frame, target) || !(has_run || search->region->options.covers_unseen))
        return;
    bitset_add(frame->included, target);
    frame->size++;
    vec_push(search->region->arena, &search->pending, target);
}

RegionFrame *region_frame_new(Region *region, Func *func, BytecodeOffset start)
{
    const Subject *subject = subject_of(region, func);
    if (!subject->profile)
        return NULL;
    const FuncDecl *decl = func->decl;
    RegionFrame *frame = arena_new(region->arena, RegionFrame);
    *frame = (RegionFrame){func, subject->profile, subject->flow};
    frame->included = bitset_new(region->arena, decl->code_length);

    Reach search = {region, frame};
    reach(start.index, false, &search);
    while (search.pending.count) {
        uint32_t pc = vec_pop(&search.pending);
        /* What follows a suspension is another entry point's. */
        if (!(opcode_info[decl->code[pc].opcode].flags & OP_SUSPENDS))
            insn_visit_successors(decl, pc, reach, &search);
        const Handler *handler = frame->flow->facts[pc].handler;
        if (handler)
            reach(handler->target, true, &search);
    }
    return frame;
}

Region *region_select(Arena *arena, Func *func, uint32_t entry, RegionOptions options)
{
    Region *region = arena_new(arena, Region);
    BytecodeOffset *offsets = arena_array(arena, BytecodeOffset, func->decl->entry_count);
    flow_find_entry_points(func->decl, offsets);
    *region = (Region){arena, options, .entry = entry, .start = offsets[entry]};
    region->root = region_frame_new(region, func, region->start);
    assert(region->root);
    /* Measured against calls of the function, a loop's body weighs more than what surrounds it. */
    const SiteProfile *sites = region->root->profile->sites;
    region->starts_at_loop = entry && region->root->flow->facts[region->start.index].loop_end;
    region->root->scale = 1.0 / MAX(sites[region->starts_at_loop ? 0 : region->start.index].count, 1);
    region_plan_inlining(region);
    return region;
}

void region_free(Region *region)
{
    map_free(&region->subjects);
}
