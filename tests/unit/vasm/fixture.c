#include "tests/unit/vasm/fixture.h"

Vunit *unit;
CompiledCode code;

static Arena arena;
static CodeCache *cache;
static Text dump;

static WordPair handle_exit(RegisterFile *registers, NativeFrame *frame, const uint8_t *return_address)
{
    const Site *site = compiled_code_site(&code, return_address);
    return (WordPair){site->tag,
                      site->location_count ? stack_maps_read(code.maps, site, 0, frame, registers) : 0};
}

void fixture_set_up(void)
{
    fixture_set_up_for(code_native_target());
}

void fixture_set_up_for(const Target *target)
{
    cache = code_cache_new(target, 1 << 20, handle_exit);
    cr_assert_not_null(cache);
    restart(1);
}

static void forget_unit(void)
{
    if (code.entry)
        code_cache_release(cache, &code);
    arena_free(&arena);
    text_free(&dump);
}

void fixture_tear_down(void)
{
    forget_unit();
    code_cache_free(cache);
}

void restart(uint64_t entry_weight)
{
    forget_unit();
    unit = vasm_unit_new(&arena, entry_weight);
}

void compile(void)
{
    if (!code_cache_compile(cache, unit, &(CompileOptions){.dump = &dump, .check = true}, CODE_SPLIT, &code,
                            &code))
        cr_assert_fail("the cache is full");
}

WordPair run(int64_t a, int64_t b)
{
    return cache->machine.stubs.enter(a, b, 0, 0, NULL, code.entry);
}

/* The indented lines that follow a heading, each without its first `skipped_words`. */
static const char *lines_under(const char *text, const char *heading, const char *next_heading,
                               int skipped_words)
{
    Text lines = {0};
    const char *line = strstr(text, heading);
    while (line && (line = strchr(line, '\n') + 1, *line) &&
           strncmp(line, next_heading, strlen(next_heading)) != 0) {
        if (*line != ' ')
            continue;
        for (int i = 0; i < skipped_words; i++)
            line = strchr(line + strspn(line, " "), ' ');
        line += strspn(line, " ");
        text_append(&lines, (Span){line, strcspn(line, "\n") + 1});
    }
    const char *copy = arena_copy_span(&arena, text_span(&lines)).data;
    text_free(&lines);
    return copy;
}

const char *optimized_text(void)
{
    return lines_under(text_chars(&dump), "--- vasm, optimized", "---", 0);
}

static void cut_after_hot_blocks(Text *listing)
{
    const char *heading = "hot blocks end at ";
    const char *address = strstr(text_chars(&dump), heading) + strlen(heading);
    Text line = {0};
    text_printf(&line, "    %.*s ", (int)strcspn(address, "\n"), address);
    const char *tail = strstr(text_chars(listing), text_chars(&line));
    if (tail)
        listing->data[tail - listing->data] = 0;
    text_free(&line);
}

static const char *machine_text(const char *area)
{
    Text listing = {0};
    code_disassemble(cache->machine.target, &code, &listing);
    if (strcmp(area, "hot:") == 0)
        cut_after_hot_blocks(&listing);
    const char *lines = lines_under(text_chars(&listing), area, "cold:", 1);
    text_free(&listing);
    return lines;
}

const char *hot_text(void)
{
    return machine_text("hot:");
}

const char *cold_text(void)
{
    return machine_text("cold:");
}

int count_occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}
