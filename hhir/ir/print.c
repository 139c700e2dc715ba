/*
 * HHIR as text. Blocks and values are numbered in the order in which they are printed.
 *
 *     B1(t2:Int) weight 40:
 *       t3:Int = AddChecked t2, Int=1 {guard sum@7 2=t2 3=&t0 4=home}
 *       Store<property,16> t0, t3
 *       Branch t4 -> B1, B2
 *
 * A frame state has its reason, its innermost frame and pc, and its slots; & marks a borrowed one.
 */
#include "hhir/ir/ir.h"

#include "vm/bytecode/print.h"

#include <inttypes.h>

const char *const exit_reason_names[EXIT_REASON_COUNT] = {
#define X(NAME, text) text,
    EXIT_REASONS(X)
#undef X
};

typedef struct Printer {
    Text *out;
    uint32_t *numbers; /* by id: the printed number plus one */
    uint32_t count;
    const Origin *origins;
} Printer;

static void print_value(const Printer *printer, const Instr *value)
{
    if (ir_is_const(value))
        type_show(value->type, printer->out);
    else if (printer->numbers[value->id])
        text_printf(printer->out, "t%u", printer->numbers[value->id] - 1);
    else
        text_printf(printer->out, "undefined%u", value->id);
}

static void print_definition(const Printer *printer, const Instr *value)
{
    print_value(printer, value);
    text_append_char(printer->out, ':');
    type_show(value->type, printer->out);
}

static void print_state(const Printer *printer, const FrameState *state)
{
    Text *out = printer->out;
    text_printf(out, " {%s ", exit_reason_names[state->reason]);
    if (state->frame)
        func_show(state->frame->func, out);
    text_printf(out, "@%u", state->pc.index);
    for (const StateEntry *entry = state->entries; entry < state->entries + state->entry_count; entry++) {
        text_printf(out, " %u=%s", entry->slot.index,
                    entry->hold == HOLD_HOME       ? "home"
                    : entry->hold == HOLD_BORROWED ? "&"
                                                   : "");
        if (entry->value)
            print_value(printer, entry->value);
    }
    text_append_char(out, '}');
}

static void print_origin(Origin origin, Text *out)
{
    text_printf(out, ORIGIN_MARK);
    func_show(origin.frame->func, out);
    text_printf(out, ":%u", origin.frame->func->decl->lines[origin.pc.index]);
}

static void print_instr(const Printer *printer, const Instr *instr)
{
    Text *out = printer->out;
    text_printf(out, "  ");
    if (instr->type.bits) {
        print_definition(printer, instr);
        text_printf(out, " = ");
    }
    text_printf(out, "%s", instr_info[instr->op].name);
    if (instr->extra) {
        text_append_char(out, '<');
        extra_show(instr_any_extra(instr), out);
        text_append_char(out, '>');
    }
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        text_printf(out, i ? ", " : " ");
        print_value(printer, instr->args[i]);
    }
    for (uint32_t i = 0; instr_is(instr, INSTR_TERMINATES) && i < instr->block->targets.count; i++)
        text_printf(out, "%sB%u", i ? ", " : " -> ", instr->block->targets.items[i]->order);
    if (instr->state)
        print_state(printer, instr->state);
    text_printf(out, "%s", instr->exits_on_throw ? " exits" : "");
    if (instr->origin)
        print_origin(printer->origins[instr->origin - 1], out);
    text_append_char(out, '\n');
}

static void print_block(const Printer *printer, const Block *block)
{
    text_printf(printer->out, "B%u", block->order);
    vec_each(param, &block->params) {
        text_printf(printer->out, param == block->params.items ? "(" : ", ");
        print_definition(printer, *param);
    }
    text_printf(printer->out, "%s", block->params.count ? ")" : "");
    if (block->weight != 1)
        text_printf(printer->out, " weight %" PRIu64, block->weight);
    text_printf(printer->out, block->is_cold ? " cold:\n" : ":\n");
    block_each(instr, block)
        print_instr(printer, instr);
}

void ir_print(IrUnit *unit, Text *out)
{
    ir_analyze(unit);
    Printer printer = {out, arena_array(unit->arena, uint32_t, unit->instr_count),
                       .origins = unit->origins.items};
    vec_each(block, &unit->order) {
        vec_each(param, &(*block)->params)
            printer.numbers[(*param)->id] = ++printer.count;
        block_each(instr, *block) {
            if (instr->type.bits)
                printer.numbers[instr->id] = ++printer.count;
        }
    }
    vec_each(block, &unit->order)
        print_block(&printer, *block);
}
