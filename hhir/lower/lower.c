/* Values, frame states and control flow. */
#include "hhir/lower/lowering.h"

#include "hhir/lower/recovery.h"

enum { UNLIKELY_SHARE = 8 };

static bool has_payload(Type type)
{
    return type.bits & ~(T_UNDEF | T_NULL | T_THROWN);
}

Vreg word_of(Lowering *l, const Instr *value)
{
    const Lowered *registers = &l->values[value->id];
    if (value->type.is_constant)
        return imm(l, value->type.payload);
    if (registers->real.id && (!registers->word.id || type_is(value->type, T_FLOAT)))
        return vasm_double_to_bits(l->v, registers->real);
    return registers->word.id ? registers->word : imm(l, 0);
}

Vreg real_of(Lowering *l, const Instr *value)
{
    if (!type_maybe(value->type, T_FLOAT))
        return vasm_double(l->v, 0);
    if (value->type.is_constant)
        return vasm_double(l->v, type_value(value->type).real);
    Vreg real = l->values[value->id].real;
    return real.id ? real : vasm_bits_to_double(l->v, word_of(l, value));
}

void store_tag(Lowering *l, Vaddr value, Vreg tag)
{
    vasm_store(l->v, W64, vaddr_plus(value, offsetof(Value, type)), tag);
}

Vreg tag_of(Lowering *l, const Instr *value)
{
    Vreg tag = l->values[value->id].tag;
    return type_has_one_tag(value->type) || !tag.id ? imm(l, type_tag(value->type)) : tag;
}

void define(Lowering *l, const Instr *instr, Lowered registers)
{
    l->values[instr->id] = registers;
}

Vblock *likely_block(Lowering *l)
{
    const Vblock *current = vasm_current_block(l->v);
    return vasm_block(l->v, vasm_block_weight(current), vasm_block_heat(current));
}

Vblock *unlikely_block(Lowering *l, Vheat heat)
{
    const Vblock *current = vasm_current_block(l->v);
    uint64_t weight = heat == VASM_COLD ? 0 : vasm_block_weight(current) / UNLIKELY_SHARE;
    return vasm_block(l->v, weight, MAX(heat, vasm_block_heat(current)));
}

void branch_away_if(Lowering *l, Vcond condition, Vblock *target)
{
    Vblock *next = likely_block(l);
    vasm_branch(l->v, condition, target, next);
    vasm_switch_to(l->v, next);
}

void fall_into(Lowering *l, Vblock *target, const Vreg *arguments, uint32_t count)
{
    vasm_jump(l->v, target, arguments, count);
    vasm_switch_to(l->v, target);
}

Vreg call_preserving(Lowering *l, void (*function)(void), const Vreg *arguments, uint32_t count)
{
    Vcall call = {VCALL_PRESERVING, address_constant(l, (const void *)function), .arguments = arguments,
                  .argument_count = count, .returns = VRETURNS_WORD};
    return vasm_call(l->v, &call).first;
}

static const InlineFrameData *lasting_frame(Lowering *l, const InlineFrameData *frame)
{
    InlineFrameData *copy = frame ? map_get_word(&l->frames, (uintptr_t)frame) : NULL;
    if (frame && !copy) {
        copy = arena_copy(l->lasting, frame, sizeof(*frame));
        copy->caller = lasting_frame(l, frame->caller);
        map_set_word(&l->frames, (uintptr_t)frame, copy);
    }
    return copy;
}

/* Whichever register has the payload: a stack map reads both kinds. */
static Vreg any_payload(Lowering *l, const Instr *value)
{
    Vreg real = l->values[value->id].real;
    bool prefers_real = real.id && (type_is(value->type, T_FLOAT) || !l->values[value->id].word.id);
    return prefers_real && !value->type.is_constant ? real : word_of(l, value);
}

static Vstate lower_new_state(Lowering *l, const FrameState *state)
{
    RecoveryEntry entries[1 + state->entry_count];
    Vreg values[1 + 2 * state->entry_count];
    uint32_t count = 0;
    if (l->unit->frame)
        values[count++] = word_of(l, l->unit->frame);
    for (uint32_t i = 0; i < state->entry_count; i++) {
        const Instr *value = state->entries[i].value;
        RecoveryEntry entry = {state->entries[i].slot.index, state->entries[i].hold,
                               .is_result = state->result.index &&
                                            state->entries[i].slot.index == state->result.index};
        if (value) {
            entry.tag = type_has_one_tag(value->type) ? type_tag(value->type) : RECOVERY_DYNAMIC_TAG;
            entry.has_payload = has_payload(value->type);
        }
        if (entry.has_payload)
            values[count++] = any_payload(l, value);
        if (entry.tag == RECOVERY_DYNAMIC_TAG)
            values[count++] = tag_of(l, value);
        entries[i] = entry;
    }
    Recovery recovery = {
        .frame = lasting_frame(l, state->frame),
        .pc = state->pc,
        .entries = shared_lists_add(l->unit->arena, &l->recovery_entries, entries, state->entry_count).start,
        .reason = state->reason,
        .profile_version = state->profile_version,
        .entry_count = (uint16_t)state->entry_count};
    return vasm_state(l->v, (uintptr_t)arena_copy(l->lasting, &recovery, sizeof(recovery)), values, count);
}

Vstate lower_state(Lowering *l, FrameState *state)
{
    if (!state)
        return (Vstate){0};
    if (!state->lowered) {
        Vstate lowered = lower_new_state(l, state);
        state->lowered = arena_copy(l->unit->arena, &lowered, sizeof(lowered));
    }
    return *(const Vstate *)state->lowered;
}

static void add_block(Lowering *l, const Block *block)
{
    Vblock *lowered = block == l->unit->entry
                          ? vasm_current_block(l->v)
                          : vasm_block(l->v, block->weight, block->is_cold ? VASM_COLD : VASM_HOT);
    l->blocks[block->order] = lowered;
    vec_each(each, &block->params) {
        Type type = (*each)->type;
        Lowered registers = {0};
        if (keeps_real(type))
            registers.real = vasm_parameter(l->v, lowered, VCLASS_DOUBLE);
        if (has_payload(type) && !type_is(type, T_FLOAT))
            registers.word = vasm_parameter(l->v, lowered, VCLASS_GENERAL);
        if (!type_has_one_tag(type))
            registers.tag = vasm_parameter(l->v, lowered, VCLASS_GENERAL);
        define(l, *each, registers);
    }
}

static Vblock *target_of(const Lowering *l, const Instr *terminator, uint32_t index)
{
    return l->blocks[terminator->block->targets.items[index]->order];
}

static void lower_jump(Lowering *l, const Instr *jump)
{
    Vreg arguments[sizeof(Lowered) / sizeof(Vreg) * jump->arg_count + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < jump->arg_count; i++) {
        const Lowered *param = &l->values[jump->block->targets.items[0]->params.items[i]->id];
        if (param->real.id)
            arguments[count++] = real_of(l, jump->args[i]);
        if (param->word.id)
            arguments[count++] = word_of(l, jump->args[i]);
        if (param->tag.id)
            arguments[count++] = tag_of(l, jump->args[i]);
    }
    vasm_jump(l->v, target_of(l, jump, 0), arguments, count);
}

static bool is_fused_into_branch(const Lowering *l, const Instr *instr)
{
    const Instr *last = instr->block ? instr->block->last : NULL;
    return instr->op == IR_SAME_STRING && l->use_counts[instr->id] == 1 && instr->next == last &&
           last->op == IR_BRANCH && last->args[0] == instr && same_string_branches(instr);
}

static void lower_branch(Lowering *l, const Instr *branch)
{
    const Instr *condition = branch->args[0];
    if (is_fused_into_branch(l, condition)) {
        branch_on_same_string(l, condition, target_of(l, branch, 0), target_of(l, branch, 1));
        return;
    }
    /* An exit needs no block. */
    for (uint32_t side = 0; side < 2; side++) {
        const Instr *first = branch->block->targets.items[side]->first;
        if (first->op == IR_EXIT) {
            Vcond holds = condition_of(l, condition);
            vasm_exit_if(l->v, side ? vcond_not(holds) : holds, lower_state(l, first->state));
            vasm_jump(l->v, target_of(l, branch, !side), NULL, 0);
            return;
        }
    }
    vasm_branch(l->v, condition_of(l, condition), target_of(l, branch, 0), target_of(l, branch, 1));
}

static void lower_switch(Lowering *l, const Instr *instr)
{
    const SwitchData *table = instr_extra(instr, Switch);
    uint32_t count = (uint32_t)table->count;
    Vblock **targets = arena_array(l->unit->arena, Vblock *, count);
    for (uint32_t i = 0; i < count; i++)
        targets[i] = target_of(l, instr, i);
    Vreg index = vasm_sub(l->v, W64, word_of(l, instr->args[0]), imm(l, table->first));
    branch_away_if(l, vcond(VCC_UGE, W64, index, imm(l, count)), target_of(l, instr, count));
    vasm_jump_table(l->v, index, targets, count);
}

static void lower_instr(Lowering *l, const Instr *instr)
{
    const Instr *a = instr->arg_count ? instr->args[0] : NULL;
    vasm_set_origin(l->v, instr->origin);
    switch (instr->op) {
    case IR_ARGUMENT:
        define(l, instr, (Lowered){vasm_argument(l->v, (uint32_t)instr_extra(instr, Argument)->index)});
        break;
    case IR_REQUEST: define(l, instr, (Lowered){vasm_pinned(l->v)}); break;
    case IR_FRAME_AREA: define(l, instr, (Lowered){vasm_frame_address(l->v, 0)}); break;
    case IR_CHECK_TYPE: lower_check_type(l, instr); FALLTHROUGH;
    case IR_ASSERT_TYPE:
        define(l, instr, ir_is_const(a) ? (Lowered){word_of(l, a), .tag = tag_of(l, a)} : l->values[a->id]);
        break;
    case IR_GUARD: vasm_exit_if(l->v, vcond_not(condition_of(l, a)), lower_state(l, instr->state)); break;
    case IR_SAME_STRING:
        if (!is_fused_into_branch(l, instr))
            define(l, instr, (Lowered){lower_same_string(l, instr)});
        break;
    case IR_BEGIN_INLINE: break;
    case IR_JUMP: lower_jump(l, instr); break;
    case IR_BRANCH: lower_branch(l, instr); break;
    case IR_SWITCH: lower_switch(l, instr); break;
    case IR_RETURN: vasm_return(l->v, has_payload(a->type) ? word_of(l, a) : VREG_NONE, tag_of(l, a)); break;
    case IR_EXIT: vasm_exit(l->v, lower_state(l, instr->state)); break;
    default:
        if (!lower_arithmetic(l, instr) && !lower_memory(l, instr) && !lower_heap(l, instr) &&
            !lower_count(l, instr) && !lower_reference(l, instr) && !lower_call(l, instr))
            panic("%s has no lowering", instr_info[instr->op].name);
    }
}

static void count_uses(Lowering *l, const Block *block)
{
    uint32_t visit = l->unit->visit;
    block_each(instr, block) {
        for (uint32_t i = 0; i < instr->arg_count; i++)
            l->use_counts[instr->args[i]->id]++;
        FrameState *state = instr->state;
        for (uint32_t i = 0; state && state->visit != visit && i < state->entry_count; i++) {
            if (state->entries[i].value)
                l->use_counts[state->entries[i].value->id]++;
        }
        if (state)
            state->visit = visit;
    }
}

Vunit *ir_lower(IrUnit *unit, Arena *lasting, const uint32_t **recovery_entries)
{
    Lowering l = {unit, vasm_unit_new(unit->arena, unit->entry->weight), lasting};
    l.values = arena_array(unit->arena, Lowered, unit->instr_count);
    l.use_counts = arena_array(unit->arena, uint32_t, unit->instr_count);
    l.blocks = arena_array(unit->arena, Vblock *, unit->order.count);
    vasm_set_frame_area(l.v, unit->home_count * (uint32_t)sizeof(Value));
    unit->visit++;
    vec_each(block, &unit->order) {
        add_block(&l, *block);
        count_uses(&l, *block);
    }
    vec_each(block, &unit->order) {
        vasm_switch_to(l.v, l.blocks[(*block)->order]);
        block_each(instr, *block)
            lower_instr(&l, instr);
    }
    map_free(&l.frames);
    *recovery_entries =
        arena_copy(lasting, l.recovery_entries.pool.items, l.recovery_entries.pool.count * sizeof(uint32_t));
    return l.v;
}
