/* Removes the instructions and parameters that no effect depends on, cycles of them included. */
#include "vasm/passes/passes.h"

/* Where a value comes from: an instruction, or else a block's parameter. */
typedef struct Source {
    const Vinst *inst;
    const Vblock *block;
    uint32_t parameter;
    bool is_needed;
} Source;

typedef struct Marker {
    Vunit *unit;
    Source *sources;
    Vreg *pending; /* has room for every value, and each enters once */
    uint32_t pending_count;
} Marker;

static void need(Marker *marker, Vreg value)
{
    if (marker->sources[value.id].is_needed)
        return;
    marker->sources[value.id].is_needed = true;
    marker->pending[marker->pending_count++] = value;
}

static void need_inputs(Marker *marker, const Vinst *inst)
{
    input_each(i)
        need(marker, inst->inputs[i]);
    if (inst->op != VOP_JUMP) {
        vlist_each(argument, inst->arguments)
            need(marker, *argument);
    }
    Vlist *state = vinst_state_values(inst);
    if (vlist_is_unvisited(marker->unit, state)) {
        vlist_each(value, state)
            need(marker, *value);
    }
}

static void mark_roots(Marker *marker, const Vblock *block)
{
    for (uint32_t i = 0; i < block->parameters.count; i++) {
        Source *source = &marker->sources[block->parameters.items[i].id];
        source->block = block;
        source->parameter = i;
    }
    vec_each(inst, &block->insts) {
        if (vop_is(inst->op, VOP_HAS_EFFECT))
            need_inputs(marker, inst);
        else if (inst->result.id)
            marker->sources[inst->result.id].inst = inst;
    }
}

static void propagate(Marker *marker)
{
    while (marker->pending_count) {
        const Source *source = &marker->sources[marker->pending[--marker->pending_count].id];
        if (source->inst)
            need_inputs(marker, source->inst);
        for (uint32_t i = 0; source->block && i < source->block->predecessor_count; i++)
            need(marker,
                 vblock_terminator(source->block->predecessors[i])->arguments->items[source->parameter]);
    }
}

/* Keeps the items that stand for needed parameters, and gives their count. */
static uint32_t keep_needed(const Marker *marker, const Vblock *block, Vreg *items)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < block->parameters.count; i++) {
        if (marker->sources[block->parameters.items[i].id].is_needed)
            items[kept++] = items[i];
    }
    return kept;
}

static void sweep_parameters(const Marker *marker, Vblock *block)
{
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        Vinst *jump = vblock_terminator(block->predecessors[i]);
        jump->arguments->count = keep_needed(marker, block, jump->arguments->items);
        if (!jump->arguments->count)
            jump->arguments = NULL;
    }
    block->parameters.count = keep_needed(marker, block, block->parameters.items);
}

static void sweep_insts(const Marker *marker, Vblock *block)
{
    Vinst *kept = block->insts.items;
    vec_each(inst, &block->insts) {
        if (!vop_is(inst->op, VOP_HAS_EFFECT) &&
            !(inst->result.id && marker->sources[inst->result.id].is_needed))
            continue;
        if (kept != inst)
            *kept = *inst;
        kept++;
    }
    block->insts.count = (uint32_t)(kept - block->insts.items);
}

void vasm_remove_dead_code(Vunit *unit)
{
    size_t count = unit->vregs.count;
    Marker marker = {unit, checked_calloc(count, sizeof(Source)), checked_malloc(count * sizeof(Vreg)), 0};
    unit->visit++;
    vec_each(block, &unit->order)
        mark_roots(&marker, *block);
    propagate(&marker);
    vec_each(block, &unit->order) {
        if (*block != unit->entry && (*block)->parameters.count)
            sweep_parameters(&marker, *block);
        sweep_insts(&marker, *block);
    }
    free(marker.sources);
    free(marker.pending);
}
