/* Goes through the blocks in their final order, and encodes each step. */
#include "x64/emitter.h"

enum { LOOP_ALIGNMENT = 32, TYPICAL_STEP_BYTES = 4 };

/* A double constant is stored as its bits. */
static Operand stored_value(Emitter *emitter, Location from, Vwidth width)
{
    Operand value = from.kind == LOCATION_CONSTANT
                        ? immediate(vreg_info(emitter->unit, (Vreg){from.index})->bits)
                        : x64_location(emitter, from);
    return x64_as_register_or_immediate(emitter, width, value);
}

static void emit_move(Emitter *emitter, Location to, Location from)
{
    if (to.kind == LOCATION_REGISTER)
        x64_load(emitter, W64, to.index, x64_location(emitter, from));
    else
        x64_store(emitter->as, W64, x64_location(emitter, to), stored_value(emitter, from, W64));
}

static void emit_add_to_memory(Emitter *emitter, const Step *step)
{
    Vwidth width = step->inst->width;
    Operand amount = stored_value(emitter, step->inputs[IN_A], width);
    if (amount.kind == OPERAND_IMMEDIATE && (amount.value == 1 || amount.value == -1))
        x64_increment(emitter->as, width, x64_address(emitter, step), amount.value < 0);
    else
        x64_alu(emitter->as, X64_ADD, width, x64_address(emitter, step), amount);
}

static void emit_step(Emitter *emitter, const Step *step)
{
    Assembler *as = emitter->as;
    Vwidth width = step->inst->width;
    Register result = step->result.index;
    switch ((Vop)step->inst->op) {
    case VOP_COPY:
    case VOP_BITS_TO_DOUBLE:
    case VOP_DOUBLE_TO_BITS: emit_move(emitter, step->result, step->inputs[IN_A]); break;
    case VOP_ADDRESS_OF: x64_lea(as, W64, result, x64_address(emitter, step)); break;
    case VOP_LOAD: x64_load(emitter, width, result, x64_address(emitter, step)); break;
    case VOP_LOAD_SIGNED: x64_sign_extend(as, width, result, x64_address(emitter, step)); break;
    case VOP_STORE:
        x64_store(as, width, x64_address(emitter, step), stored_value(emitter, step->inputs[IN_A], width));
        break;
    case VOP_ADD_TO_MEMORY: emit_add_to_memory(emitter, step); break;
    case VOP_ADD:
    case VOP_SUB:
    case VOP_MUL:
    case VOP_AND:
    case VOP_OR:
    case VOP_XOR: x64_emit_binary(emitter, step); break;
    case VOP_MUL_HIGH: x64_emit_multiply_high(emitter, step); break;
    case VOP_DIV:
    case VOP_REM: x64_emit_division(emitter, step); break;
    case VOP_SHL:
    case VOP_SHR:
    case VOP_SAR: x64_emit_shift(emitter, step); break;
    case VOP_NOT:
    case VOP_NEG:
    case VOP_ZERO_EXTEND:
    case VOP_SIGN_EXTEND:
    case VOP_INT_TO_DOUBLE: x64_emit_unary(emitter, step); break;
    case VOP_ADD_CHECKED:
    case VOP_SUB_CHECKED:
    case VOP_MUL_CHECKED: x64_emit_checked(emitter, step); break;
    case VOP_FADD:
    case VOP_FSUB:
    case VOP_FMUL:
    case VOP_FDIV: x64_emit_double_binary(emitter, step); break;
    case VOP_FSQRT:
    case VOP_FNEG:
    case VOP_FABS:
    case VOP_FFLOOR:
    case VOP_FCEIL:
    case VOP_DOUBLE_TO_INT: x64_emit_double_unary(emitter, step); break;
    case VOP_SET: x64_emit_set(emitter, step); break;
    case VOP_SELECT: x64_emit_select(emitter, step); break;
    case VOP_EXIT_IF: {
        Flags flags = x64_emit_condition(emitter, step);
        x64_jump_if(emitter, flags, x64_exit_stub(emitter, step));
        break;
    }
    case VOP_CALL_LEAF:
    case VOP_CALL_FULL: x64_emit_call(emitter, step); break;
    case VOP_CALL_PRESERVING: x64_emit_preserving_call(emitter, step); break;
    default: UNREACHABLE();
    }
}

static Label label_of(const Emitter *emitter, const Vblock *block)
{
    return emitter->block_labels[block->order];
}

static void go_to(Emitter *emitter, const Vblock *target, const Vblock *next)
{
    if (target != next)
        x64_jump(emitter->as, X64_ALWAYS, label_of(emitter, target));
}

/* The conditional jump goes to the side that is not next; if neither is, to the likelier one. */
static void emit_branch(Emitter *emitter, Flags flags, const Vblock *block, const Vblock *next)
{
    const Vblock *if_true = layout_successor(emitter->layout, block, 0);
    const Vblock *if_false = layout_successor(emitter->layout, block, 1);
    bool prefers_false = vblock_frequency(block->successors[1]) > vblock_frequency(block->successors[0]);
    bool jumps_if_false = if_true == next || (if_false != next && prefers_false);
    x64_jump_if(emitter, jumps_if_false ? flags_not(flags) : flags,
                label_of(emitter, jumps_if_false ? if_false : if_true));
    go_to(emitter, jumps_if_false ? if_true : if_false, next);
}

static void emit_jump_table(Emitter *emitter, const Step *step, const Vblock *block)
{
    Assembler *as = emitter->as;
    Label table = x64_new_label(as);
    x64_lea(as, W64, SCRATCH, memory_at_label(table));
    x64_jump_to(as, memory_indexed(SCRATCH, step->inputs[IN_A].index, 8, 0));
    SectionId previous = x64_switch_section(as, SECTION_DATA);
    x64_align(as, 8);
    x64_bind(as, table);
    for (uint32_t i = 0; i < block->case_count; i++)
        x64_data_address(as, label_of(emitter, layout_successor(emitter->layout, block, block->cases[i])));
    x64_switch_section(as, previous);
}

static void emit_terminator(Emitter *emitter, const Step *step, const Vblock *block, const Vblock *next)
{
    Assembler *as = emitter->as;
    switch ((Vop)step->inst->op) {
    case VOP_JUMP: go_to(emitter, layout_successor(emitter->layout, block, 0), next); break;
    case VOP_BRANCH: emit_branch(emitter, x64_emit_condition(emitter, step), block, next); break;
    case VOP_DECREMENT_BRANCH:
        x64_increment(as, step->inst->width, x64_address(emitter, step), true);
        emit_branch(emitter, (Flags){X64_E, false}, block, next);
        break;
    case VOP_JUMP_TABLE: emit_jump_table(emitter, step, block); break;
    case VOP_RETURN:
        if (emitter->allocation->frame_size)
            x64_plain(as, X64_LEAVE);
        else
            x64_pop(as, RBP);
        x64_plain(as, X64_RET);
        break;
    case VOP_TAIL_CALL: x64_emit_tail_call(emitter, step); break;
    case VOP_EXIT: x64_emit_exit(emitter, step); break;
    case VOP_TRAP: x64_plain(as, X64_UD2); break;
    default: UNREACHABLE();
    }
}

static void emit_prologue(Emitter *emitter)
{
    x64_push(emitter->as, reg_operand(RBP));
    x64_move(emitter->as, reg_operand(RBP), reg_operand(RSP));
    if (emitter->allocation->frame_size)
        x64_alu(emitter->as, X64_SUB, W64, reg_operand(RSP), immediate(emitter->allocation->frame_size));
}

/* `next` is the block that this one falls into, if any. */
static void emit_block(Emitter *emitter, const Vblock *block, const Vblock *next)
{
    x64_switch_section(emitter->as, block->is_cold ? SECTION_COLD : SECTION_HOT);
    if (emitter->layout->is_loop_top[block->order])
        x64_align(emitter->as, LOOP_ALIGNMENT);
    x64_bind(emitter->as, label_of(emitter, block));
    if (block == emitter->unit->entry)
        emit_prologue(emitter);
    StepRange range = emitter->allocation->blocks[block->order];
    const Step *steps = emitter->allocation->steps.items;
    for (const Step *step = steps + range.first; step < steps + range.end - 1; step++) {
        if (step->inst)
            emit_step(emitter, step);
        else
            emit_move(emitter, step->result, step->inputs[IN_A]);
    }
    emit_terminator(emitter, steps + range.end - 1, block, next);
}

void x64_emit(Assembly *assembly)
{
    const Vunit *unit = assembly->allocation.unit;
    Assembler *as = x64_assembler_new(unit->arena);
    Emitter emitter = {
        .as = as,
        .machine = assembly->machine,
        .unit = unit,
        .allocation = &assembly->allocation,
        .layout = &assembly->layout,
        .block_labels = arena_array(unit->arena, Label, unit->order.count),
    };
    const VblockVec *blocks = &assembly->layout.blocks;
    vec_reserve(unit->arena, &as->section->bytes,
                (size_t)assembly->allocation.steps.count * TYPICAL_STEP_BYTES);
    vec_each(block, blocks)
        emitter.block_labels[(*block)->order] = x64_new_label(as);
    for (uint32_t i = 0; i < blocks->count; i++) {
        bool falls_through =
            i + 1 < blocks->count && blocks->items[i + 1]->is_cold == blocks->items[i]->is_cold;
        emit_block(&emitter, blocks->items[i], falls_through ? blocks->items[i + 1] : NULL);
    }
    assembly->size = x64_settle(as);
    assembly->site_count = as->sites.count;
    assembly->encoding = as;
}
