/* The back end's pipeline. */
#include "vasm/emit/assembly.h"
#include "vasm/passes/passes.h"

typedef struct Pass {
    const char *name;
    void (*run)(Vunit *unit);
} Pass;

static const Pass passes[] = {
    {"simplify", vasm_simplify},
    {"dead-code", vasm_remove_dead_code}, /* drops what simplify leaves, so that empty blocks look empty */
    {"thread-jumps", vasm_thread_jumps},  /* brings comparisons and loads next to their users */
    {"division", vasm_reduce_division},
    {"fuse", vasm_fuse},
};

/* Layout runs after allocation, but can be switched off like the others. */
enum { LAYOUT_BIT = 1U << COUNT_OF(passes) };

#ifdef NDEBUG
enum { ALWAYS_CHECKS = false };
#else
enum { ALWAYS_CHECKS = true };
#endif

uint32_t vasm_pass_bit(Span name)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (span_equal(name, span_of(passes[i].name)))
            return 1U << i;
    }
    return span_equal(name, SPAN("layout")) ? LAYOUT_BIT : 0;
}

static void check(Vunit *unit, const CompileOptions *options, const char *after)
{
    Text problem = {0};
    if (!(ALWAYS_CHECKS || options->check) || vasm_check(unit, &problem))
        return;
    text_append_char(&problem, '\n');
    vasm_print(unit, &problem);
    panic("vasm after %s: %s", after, text_chars(&problem));
}

static void dump_unit(Vunit *unit, const CompileOptions *options, const char *stage)
{
    if (options->dump) {
        text_printf(options->dump, "--- vasm, %s\n", stage);
        vasm_print(unit, options->dump);
    }
}

static void dump_allocation(const Assembly *assembly, Text *out)
{
    text_printf(out, "--- vasm, allocated, with a frame of %u bytes\n", assembly->allocation.frame_size);
    vec_each(at, &assembly->layout.blocks) {
        const Vblock *block = *at;
        allocation_print_block(&assembly->allocation, assembly->machine->target, block, out);
        for (uint32_t i = 0; i < block->successor_count; i++) {
            text_printf(out, "%s b%u%s", i ? "," : "    ->",
                        layout_successor(&assembly->layout, block, i)->id,
                        i + 1 == block->successor_count ? "\n" : "");
        }
    }
}

static void optimize(Vunit *unit, const CompileOptions *options)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (options->disabled_passes & (1U << i))
            continue;
        passes[i].run(unit);
        check(unit, options, passes[i].name);
    }
}

Assembly *vasm_compile(Vunit *unit, const Machine *machine, const CompileOptions *options)
{
    dump_unit(unit, options, "as built");
    check(unit, options, "building");
    vasm_order_blocks(unit);
    unit->may_fuse_loads = machine->target->has_memory_operands;
    optimize(unit, options);
    dump_unit(unit, options, "optimized");

    vasm_split_critical_edges(unit);
    vasm_find_dominators(unit);
    vasm_find_loops(unit);
    machine->target->lower(unit, machine);
    check(unit, options, "lowering");

    Assembly *assembly = arena_new(unit->arena, Assembly);
    assembly->machine = machine;
    assembly->dump = options->dump;
    assembly->origins = options->origins;
    assembly->allocation = vasm_allocate_registers(unit, machine->target, options->spare_registers);
    assembly->layout = vasm_lay_out(&assembly->allocation, !(options->disabled_passes & LAYOUT_BIT));
    if (options->dump)
        dump_allocation(assembly, options->dump);
    machine->target->emit(assembly);
    assembly->size = assembler_settle(assembly->as);
    vec_each(block, &assembly->layout.blocks) {
        Vop op = vblock_terminator(*block)->op;
        assembly->size.epilogues += op == VOP_RETURN;
    }
    vec_free(&assembly->allocation.steps);
    return assembly;
}

AssemblySize vasm_assembly_size(const Assembly *assembly)
{
    return assembly->size;
}
