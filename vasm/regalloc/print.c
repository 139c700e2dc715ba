#include "vasm/regalloc/allocation.h"

static void print_location(const Allocation *allocation, const Target *target, Location location, Text *out)
{
    switch ((LocationKind)location.kind) {
    case LOCATION_NONE: break;
    case LOCATION_REGISTER: text_append(out, span_of(target->register_names[location.index])); break;
    case LOCATION_SLOT: text_printf(out, "[fp%+d]", location.index); break;
    case LOCATION_ADDRESS: text_printf(out, "fp%+d", location.index); break;
    case LOCATION_CONSTANT: vasm_print_vreg(allocation->unit, (Vreg){location.index}, out); break;
    }
}

static void print_step(const Allocation *allocation, const Target *target, const Step *step, Text *out)
{
    text_append(out, SPAN("    "));
    if (step->inst)
        vasm_print_inst(allocation->unit, step->inst, out);
    else
        text_append(out, SPAN("move"));
    const char *separator = step->inst ? "  ; " : " ";
    if (step->result.kind != LOCATION_NONE) {
        text_append(out, span_of(separator));
        print_location(allocation, target, step->result, out);
        separator = " <- ";
    }
    for (int i = 0; i < INPUT_COUNT; i++) {
        if (step->inputs[i].kind == LOCATION_NONE)
            continue;
        text_append(out, span_of(separator));
        print_location(allocation, target, step->inputs[i], out);
        separator = ", ";
    }
    text_append_char(out, '\n');
}

void allocation_print_block(const Allocation *allocation, const Target *target, const Vblock *block,
                            Text *out)
{
    text_printf(out, "b%u:%s\n", block->id, block->is_cold ? " cold" : "");
    StepRange range = allocation->blocks[block->order];
    for (uint32_t i = range.first; i < range.end; i++)
        print_step(allocation, target, &allocation->steps.items[i], out);
}
