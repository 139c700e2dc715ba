/* Regions as text. */
#include "regions/region.h"

#include "vm/bytecode/print.h"

const char *const verdict_texts[] = {
#define X(NAME, text) text,
    INLINE_VERDICTS(X)
#undef X
};

/* Lists the runs of instructions that are in the region, or that it leaves out for never having run. */
static void print_runs(const RegionFrame *frame, bool included, Text *out)
{
    uint32_t length = frame->func->decl->code_length;
    for (uint32_t pc = 0, first = 0, runs = 0; pc <= length; pc++) {
        bool is_wanted = pc < length && region_includes(frame, pc) == included &&
                         (included || !frame->profile->sites[pc].count);
        if (is_wanted)
            continue;
        if (first < pc && !runs++)
            text_printf(out, "%*s%s", 2 + 4 * frame->depth, "", included ? "covers" : "never ran");
        if (first < pc)
            text_printf(out, " %u-%u", first, pc - 1);
        if (pc == length && runs)
            text_append_char(out, '\n');
        first = pc + 1;
    }
}

static void print_frame(const RegionFrame *frame, Text *out)
{
    print_runs(frame, true, out);
    print_runs(frame, false, out);
    vec_each(each, &frame->calls) {
        const CallDecision *call = *each;
        text_printf(out, "%*scall at %u to ", 2 + 4 * frame->depth, "", call->pc.index);
        func_show(call->target, out);
        text_printf(out, ": %s\n", verdict_texts[call->verdict]);
        if (call->callee)
            print_frame(call->callee, out);
    }
}

void region_print(const Region *region, Text *out)
{
    text_printf(out, "region of ");
    func_show(region->root->func, out);
    text_printf(out, " from %u\n", region->start.index);
    print_frame(region->root, out);
}
