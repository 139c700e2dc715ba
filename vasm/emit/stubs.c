/* Assembles the stubs that a target writes, and finds where each has come to lie. */
#include "vasm/emit/emitter.h"

Stubs emit_stubs(const StubWriters *writers, CodeSpace space, ExitHandler *handler)
{
    enum { COUNTS = VASM_MAX_PRESERVING_ARGUMENTS + 1 };
    Arena arena = {0};
    Assembler *as = assembler_new(&arena, writers->relocator);
    vec_reserve(&arena, &as->section->bytes, space.size);
    Label enter = writers->enter(as);
    Label exit = writers->exit(as, handler);
    Label calls[2 * COUNTS];
    for (uint32_t i = 0; i < COUNT_OF(calls); i++)
        calls[i] = writers->preserving_call(as, i / COUNTS, i % COUNTS);
    uint32_t size = assembler_settle(as).hot;
    if (size > space.size)
        panic("the stubs need %u bytes", size);
    assembler_write(as, space, space, NULL);

    Stubs stubs = {.enter = (EnterFunction *)assembler_address(as, enter, space, space),
                   .end = space.start + size};
    stubs.enter_end = stubs.exit = assembler_address(as, exit, space, space);
    for (uint32_t i = 0; i < COUNT_OF(calls); i++)
        stubs.preserving_call[i / COUNTS][i % COUNTS] = assembler_address(as, calls[i], space, space);
    arena_free(&arena);
    return stubs;
}
