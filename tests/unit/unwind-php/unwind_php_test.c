/*
 * libunwind walks from the host's output callback, through the optimized regions of three PHP functions
 * and off the request's stack, to main. Each region must have unwind data, since a walk that merely
 * follows frame pointers could get through on x64.
 */
#include "host/kiln.h"
#include "jit/tiers/translation.h"
#include "vm/bytecode/print.h"

#define UNW_LOCAL_ONLY
#include <libunwind.h>
#include <stdio.h>

static const char source[] = "function inner($x) { echo $x; return 1; }"
                             "function middle($x) { return inner($x) + 1; }"
                             "function outer($x) { return middle($x) + 1; }"
                             "for ($i = 0; $i < 10; $i++) outer('.');";
static const char expected[] = "inner middle outer {main} main";

static void *return_into_main;

static void note_frame(unw_cursor_t *cursor, Text *walk)
{
    unw_word_t word;
    unw_proc_info_t info;
    unw_get_reg(cursor, UNW_REG_IP, &word);
    const void *address = (const void *)word; // NOLINT(performance-no-int-to-ptr)
    const Translation *translation = jit_code_cache ? translation_at(address) : NULL;
    if (address == return_into_main)
        text_printf(walk, "main");
    if (!translation || translation->job.tier != TIER_OPTIMIZED)
        return;
    bool has_data = unw_get_proc_info(cursor, &info) == 0 && info.start_ip < word && word < info.end_ip;
    func_show(translation->job.func, walk);
    text_printf(walk, has_data ? " " : " (without unwind data) ");
}

/* Leaves the last walk in `data`. */
static bool walk_stack(void *data, const char *bytes, size_t length)
{
    unw_context_t context;
    unw_cursor_t cursor;
    text_free(data);
    unw_getcontext(&context);
    unw_init_local(&cursor, &context);
    while (unw_step(&cursor) > 0)
        note_frame(&cursor, data);
    return true;
}

static NOINLINE int run(Text *walk)
{
    return_into_main = __builtin_return_address(0);
    KilnEngine *engine = kiln_engine_new();
    if (kiln_engine_set(engine, "kiln.jit", "eager") || kiln_engine_set(engine, "kiln.disable", "inlining"))
        return 1;
    int status = kiln_run(engine, &(KilnRequest){"unwind.php", source, strlen(source), .starts_as_code = true,
                                                 .write_output = walk_stack, .writer_data = walk,
                                                 .is_interactive = true});
    kiln_engine_free(engine);
    return status;
}

int main(void)
{
    Text walk = {0};
    bool passes = run(&walk) == 0 && strcmp(text_chars(&walk), expected) == 0;
    if (!passes)
        fprintf(stderr, "libunwind finds \"%s\", and not \"%s\"\n", text_chars(&walk), expected);
    text_free(&walk);
    return passes ? 0 : 1;
}
