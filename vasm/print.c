#include "vasm/cfg.h"

#include <inttypes.h>

static const char condition_names[VCC_COUNT][16] = {
#define X(name, text, swapped) text,
    VASM_CONDITIONS(X)
#undef X
};

static void print_constant(const VregInfo *info, Text *out)
{
    if (info->class == VCLASS_DOUBLE) {
        double value;
        memcpy(&value, &info->bits, sizeof value);
        text_printf(out, "%.17gd", value);
    } else if (fits_int32(info->bits)) {
        text_printf(out, "%" PRId64, info->bits);
    } else {
        text_printf(out, "0x%" PRIx64, (uint64_t)info->bits);
    }
}

void vasm_print_vreg(const Vunit *unit, Vreg value, Text *out)
{
    const VregInfo *info = vreg_info(unit, value);
    switch ((VregKind)info->kind) {
    case VREG_IS_NONE: text_append_char(out, '_'); break;
    case VREG_IS_VARIABLE:
        text_printf(out, "%c%u", info->class == VCLASS_DOUBLE ? 'd' : 'v', value.id);
        break;
    case VREG_IS_CONSTANT: print_constant(info, out); break;
    case VREG_IS_FRAME_ADDRESS: text_printf(out, "area(%" PRId64 ")", info->bits); break;
    case VREG_IS_PINNED: text_append(out, SPAN("pinned")); break;
    case VREG_IS_FRAME_POINTER: text_append(out, SPAN("fp")); break;
    }
}

static void print_vregs(const Vunit *unit, const Vreg *values, uint32_t count, Text *out)
{
    text_append_char(out, '(');
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            text_append(out, SPAN(", "));
        vasm_print_vreg(unit, values[i], out);
    }
    text_append_char(out, ')');
}

static void print_address(const Vunit *unit, Vaddr address, Text *out)
{
    text_append_char(out, '[');
    vasm_print_vreg(unit, address.base, out);
    if (address.index.id) {
        text_append(out, SPAN(" + "));
        vasm_print_vreg(unit, address.index, out);
        text_printf(out, "*%u", address.scale);
    }
    if (address.displacement)
        text_printf(out, " %c %lld", address.displacement < 0 ? '-' : '+', llabs(address.displacement));
    text_append_char(out, ']');
}

static void print_operands(const Vunit *unit, const Vinst *inst, Text *out)
{
    const char *separator = " ";
    if (vop_is(inst->op, VOP_HAS_ADDRESS)) {
        text_append_char(out, ' ');
        print_address(unit, vinst_address(inst), out);
        separator = ", ";
    }
    for (Vinput input = IN_A; input <= IN_D; input++) {
        bool is_memory = inst->memory_inputs & input_bit(input);
        if (!is_memory && !inst->inputs[input].id)
            continue;
        text_append(out, span_of(separator));
        separator = ", ";
        if (is_memory)
            print_address(unit, vinst_address(inst), out);
        else
            vasm_print_vreg(unit, inst->inputs[input], out);
    }
    if (vop_is(inst->op, VOP_IS_SIMPLE) && !inst->memory_inputs && inst->shift.count)
        text_printf(out, " %s %u", vop_table[inst->shift.op].name, inst->shift.count);
    if (inst->arguments) {
        text_append_char(out, ' ');
        print_vregs(unit, inst->arguments->items, inst->arguments->count, out);
    }
}

static void print_site(const Vunit *unit, const Vsite *site, Text *out)
{
    text_printf(out, " state 0x%" PRIxPTR, site->state.tag);
    if (site->state.values)
        print_vregs(unit, site->state.values->items, site->state.values->count, out);
    if (site->exit.width)
        text_printf(out, " then exit_if.%u %s word%u, %d", site->exit.width * 8,
                    condition_names[site->exit.cc], site->exit.word, site->exit.value);
}

void vasm_print_inst(const Vunit *unit, const Vinst *inst, Text *out)
{
    if (inst->result.id) {
        vasm_print_vreg(unit, inst->result, out);
        if (vinst_second_result(inst).id) {
            text_append(out, SPAN(", "));
            vasm_print_vreg(unit, vinst_second_result(inst), out);
        }
        text_append(out, SPAN(" = "));
    }
    text_append(out, span_of(vop_table[inst->op].name));
    if (vop_is(inst->op, VOP_HAS_WIDTH) && inst->width != W64)
        text_printf(out, ".%u", inst->width * 8);
    if (vop_is(inst->op, VOP_HAS_CONDITION))
        text_printf(out, " %s", condition_names[inst->cc]);
    print_operands(unit, inst, out);
    if (vop_is(inst->op, VOP_MAY_EXIT))
        print_site(unit, inst->site, out);
}

static void print_block(const Vunit *unit, const Vblock *block, Text *out)
{
    text_printf(out, "b%u", block->id);
    if (block->parameters.count)
        print_vregs(unit, block->parameters.items, block->parameters.count, out);
    text_printf(out, ": weight %" PRIu64 "%s", block->weight, block->is_cold ? ", cold" : "");
    vec_each(inst, &block->insts) {
        if (inst->op == VOP_NOP)
            continue;
        text_append(out, SPAN("\n    "));
        vasm_print_inst(unit, inst, out);
    }
    uint32_t target_count = block->case_count ? block->case_count : block->successor_count;
    for (uint32_t i = 0; i < target_count; i++)
        text_printf(out, "%sb%u", i ? ", " : " -> ",
                    block->successors[block->case_count ? block->cases[i] : i]->id);
    text_append_char(out, '\n');
}

void vasm_print(Vunit *unit, Text *out)
{
    vasm_order_blocks(unit);
    vec_each(block, &unit->order)
        print_block(unit, *block, out);
}
