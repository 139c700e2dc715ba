#include "vasm/emit/emitter.h"

#include <inttypes.h>

enum { TYPICAL_STEP_BYTES = 4 };

Label emitter_pooled_constant(Emitter *emitter, Location location)
{
    if (!emitter->constant_labels)
        emitter->constant_labels = arena_array(emitter->unit->arena, Label, emitter->unit->vregs.count);
    Label *label = &emitter->constant_labels[location.index];
    if (!label->id) {
        SectionId previous = assembler_switch_section(emitter->as, SECTION_DATA);
        assembler_align(emitter->as, sizeof(uint64_t));
        *label = assembler_label_here(emitter->as);
        assembler_data_word(emitter->as, (uint64_t)emitter_constant(emitter, location)->bits);
        assembler_switch_section(emitter->as, previous);
    }
    return *label;
}

Label emitter_jump_table(Emitter *emitter)
{
    Assembler *as = emitter->as;
    const Vblock *block = emitter->block;
    SectionId previous = assembler_switch_section(as, SECTION_DATA);
    assembler_align(as, sizeof(uint64_t));
    Label table = assembler_label_here(as);
    for (uint32_t i = 0; i < block->case_count; i++)
        assembler_data_address(
            as, emitter_label_of(emitter, layout_successor(emitter->layout, block, block->cases[i])));
    assembler_switch_section(as, previous);
    return table;
}

/* The conditional jump goes to the side that is not next; if neither is, to the likelier one. */
BranchPlan emitter_plan_branch(const Emitter *emitter)
{
    const Vblock *block = emitter->block;
    const Vblock *if_true = layout_successor(emitter->layout, block, 0);
    const Vblock *if_false = layout_successor(emitter->layout, block, 1);
    bool prefers_false = vblock_frequency(block->successors[1]) > vblock_frequency(block->successors[0]);
    if (if_true == emitter->next || (if_false != emitter->next && prefers_false))
        return (BranchPlan){true, if_false, if_true};
    return (BranchPlan){false, if_true, if_false};
}

void emitter_go_to(Emitter *emitter, const Vblock *target)
{
    if (target != emitter->next)
        emitter->encoder->jump(emitter->as, emitter_label_of(emitter, target));
}

void emitter_add_call_site(Emitter *emitter, const Step *step)
{
    assembler_site(emitter->as, (PendingSite){step->inst, step->first_location, false});
}

void emitter_add_exit_site(Emitter *emitter, const Step *step)
{
    assembler_site(emitter->as,
                   (PendingSite){step->inst, step->first_location, step->inst->site->exit.width != 0});
}

static uint32_t state_size(const Step *step)
{
    const Vlist *state = vinst_state_values(step->inst);
    return state ? state->count : 0;
}

bool emitter_state_holds(const Emitter *emitter, const Step *step, Register reg)
{
    for (uint32_t i = 0; i < state_size(step); i++) {
        if (location_equal(emitter->allocation->state_locations.items[step->first_location + i],
                           register_location(reg)))
            return true;
    }
    return false;
}

static void mark_origin(Emitter *emitter, Vorigin origin)
{
    emitter->origin = origin;
    if (origin)
        assembler_mark(emitter->as, MARK_ORIGIN, 0, origin);
}

/* What has no origin, such as a reload, serves the next step that has one. */
static void mark_origin_of_step(Emitter *emitter, const Step *step, const Step *end)
{
    while (step < end && !(step->inst && step->inst->origin))
        step++;
    if (step < end && step->inst->origin != emitter->origin)
        mark_origin(emitter, step->inst->origin);
}

ExitStub emitter_begin_exit_stub(Emitter *emitter)
{
    SectionId section = emitter->block->is_cold ? SECTION_EXITS : emitter->encoder->exits_of_hot_code;
    SectionId interrupted = assembler_switch_section(emitter->as, section);
    mark_origin(emitter, emitter->origin);
    return (ExitStub){assembler_label_here(emitter->as), interrupted};
}

Label emitter_end_exit_stub(Emitter *emitter, ExitStub stub, const Step *step)
{
    emitter->encoder->exit(emitter, step);
    assembler_switch_section(emitter->as, stub.interrupted);
    return stub.label;
}

static bool is_same_exit(const Step *a, const Step *b)
{
    bool are_alike =
        a->inst->site->exit.width || b->inst->site->exit.width ? a->inst->op == b->inst->op : true;
    return are_alike && a->inst->site->state.tag == b->inst->site->state.tag &&
           a->first_location == b->first_location && state_size(a) == state_size(b);
}

Label emitter_exit_stub(Emitter *emitter, const Step *step)
{
    if (!emitter->last_exit || !is_same_exit(emitter->last_exit, step)) {
        emitter->last_exit = step;
        emitter->last_exit_stub = emitter_end_exit_stub(emitter, emitter_begin_exit_stub(emitter), step);
    }
    return emitter->last_exit_stub;
}

static void emit_block(Emitter *emitter)
{
    const Encoder *encoder = emitter->encoder;
    const Vblock *block = emitter->block;
    assembler_switch_section(emitter->as, block->is_cold ? SECTION_COLD : SECTION_HOT);
    if (emitter->layout->is_loop_top[block->order])
        assembler_align(emitter->as, encoder->loop_alignment);
    assembler_bind(emitter->as, emitter_label_of(emitter, block));
    if (block == emitter->unit->entry)
        encoder->prologue(emitter);
    emitter->origin = 0;
    StepRange range = emitter->allocation->blocks[block->order];
    const Step *steps = emitter->allocation->steps.items;
    for (const Step *step = steps + range.first; step < steps + range.end; step++) {
        if (emitter->marks_origins)
            mark_origin_of_step(emitter, step, steps + range.end);
        if (!step->inst || step->inst->op == VOP_COPY)
            encoder->move(emitter, step->result, step->inputs[IN_A]);
        else if (step->inst->op == VOP_JUMP)
            emitter_go_to(emitter, layout_successor(emitter->layout, block, 0));
        else if (step->inst->op == VOP_EXIT)
            encoder->exit(emitter, step);
        else
            encoder->step(emitter, step);
    }
}

void emit_blocks(Assembly *assembly, const Encoder *encoder, void *own)
{
    const Vunit *unit = assembly->allocation.unit;
    Assembler *as = assembly->as = assembler_new(unit->arena, encoder->relocator);
    assembly->block_labels = arena_array(unit->arena, Label, unit->order.count);
    Emitter emitter = {
        .as = as,
        .encoder = encoder,
        .machine = assembly->machine,
        .unit = unit,
        .allocation = &assembly->allocation,
        .layout = &assembly->layout,
        .block_labels = assembly->block_labels,
        .marks_origins = assembly->origins,
        .own = own,
    };
    const VblockVec *blocks = &assembly->layout.blocks;
    vec_reserve(unit->arena, &as->section->bytes,
                (size_t)assembly->allocation.steps.count * TYPICAL_STEP_BYTES);
    vec_each(block, blocks)
        emitter.block_labels[(*block)->order] = assembler_new_label(as);
    for (uint32_t i = 0; i < blocks->count; i++) {
        emitter.block = blocks->items[i];
        bool falls_through = i + 1 < blocks->count && blocks->items[i + 1]->is_cold == emitter.block->is_cold;
        emitter.next = falls_through ? blocks->items[i + 1] : NULL;
        emit_block(&emitter);
    }
    if (encoder->finish)
        encoder->finish(&emitter);
    assembler_switch_section(as, SECTION_HOT);
    assembly->end_of_hot_blocks = assembler_label_here(as);
}

void assembly_print_places(const Assembly *assembly, CodeSpace hot, CodeSpace cold, Text *out)
{
    text_printf(out, "--- vasm, placed\n");
    vec_each(at, &assembly->layout.blocks) {
        const Vblock *block = *at;
        const uint8_t *address =
            assembler_address(assembly->as, assembly->block_labels[block->order], hot, cold);
        text_printf(out, "b%u at %" PRIxPTR ", weight %" PRIu64 ", loop depth %u%s\n", block->id,
                    (uintptr_t)address, block->weight, block->loop_depth, block->is_cold ? ", cold" : "");
    }
    Label end = assembly->end_of_hot_blocks;
    text_printf(out, "hot blocks end at %" PRIxPTR "\n",
                (uintptr_t)assembler_address(assembly->as, end, hot, cold));
}
