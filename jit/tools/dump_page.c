/*
 * The page grows by a section for each region, so it can be read while the program runs. Each line that
 * comes from a line of PHP names it in `data-at`, by which the page's script links the columns.
 */
#include "jit/tools/dump_page.h"

#include "base/markup.h"
#include "jit/settings.h"
#include "jit/tools/source_map.h"
#include "profiling/dump/source.h"
#include "vm/bytecode/print.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>

extern const char dump_page_head[]; /* dump_page_head.S */

enum { MOST_REGIONS = 200 };

typedef VEC(const Func *) Funcs;

typedef struct Listing {
    Text *out;
    const Func *func;
} Listing;

static Span take_line(Span *text)
{
    const char *end = memchr(text->data, '\n', text->length);
    Span line = {text->data, end ? (size_t)(end - text->data) : text->length};
    *text = span_from(*text, line.length + !!end);
    return line;
}

static void begin_column(Text *out, Span title)
{
    text_printf(out, "<section><button>");
    markup_append_text(out, title);
    text_printf(out, "</button><div>\n");
}

static void end_column(Text *out)
{
    text_printf(out, "</div></section>\n");
}

static void put_line(Text *out, Span text, Span place)
{
    text_printf(out, "<p data-at='");
    markup_append_text(out, place);
    text_printf(out, "'>");
    markup_append_text(out, text);
    text_printf(out, "</p>\n");
}

static void put_line_from(Text *out, Text *text, const Func *func, uint32_t line)
{
    Text place = {0};
    func_show(func, &place);
    text_printf(&place, ":%u", line);
    put_line(out, text_span(text), text_span(&place));
    text_free(&place);
    text_free(text);
}

static void put_function_name(Text *out, const Func *func)
{
    Text name = {0};
    func_show(func, &name);
    text_printf(out, "<h2>");
    markup_append_text(out, text_span(&name));
    text_printf(out, "</h2>\n");
    text_free(&name);
}

static void put_source_line(uint32_t line, Span source, void *data)
{
    const Listing *listing = data;
    Text text = {0};
    text_printf(&text, "%4u  %.*s", line, SPAN_ARGS(source));
    put_line_from(listing->out, &text, listing->func, line);
}

static void put_source(Text *out, const Funcs *funcs)
{
    SourceCache cache = {0};
    begin_column(out, SPAN("source"));
    vec_each(func, funcs) {
        DumpSource source = dump_source_of((*func)->decl);
        put_function_name(out, *func);
        source_visit_lines(&cache, &source, put_source_line, &(Listing){out, *func});
    }
    end_column(out);
    text_free(&cache.text);
}

static void put_bytecode(Text *out, const Funcs *funcs)
{
    begin_column(out, SPAN("bytecode"));
    vec_each(func, funcs) {
        const FuncDecl *decl = (*func)->decl;
        put_function_name(out, *func);
        for (uint32_t pc = 0; pc < decl->code_length; pc++) {
            Text text = {0};
            text_printf(&text, "%4u  ", pc);
            print_insn(&text, decl, &decl->code[pc]);
            put_line_from(out, &text, *func, decl->lines[pc]);
        }
    }
    end_column(out);
}

static void put_stage_line(Text *out, Span line)
{
    const char *mark = NULL, *end = line.data + line.length;
    for (const char *at = line.data; (at = memmem(at, (size_t)(end - at), ORIGIN_MARK, strlen(ORIGIN_MARK)));
         at++)
        mark = at;
    size_t length = mark ? (size_t)(mark - line.data) : line.length;
    put_line(out, (Span){line.data, length}, span_from(line, mark ? length + strlen(ORIGIN_MARK) : length));
}

static void put_stages(Text *out, Span stages)
{
    begin_column(out, SPAN("region"));
    while (stages.length) {
        Span line = take_line(&stages);
        if (span_starts_with(line, SPAN("HHIR after ")) || span_starts_with(line, SPAN("--- vasm"))) {
            end_column(out);
            begin_column(out, span_from(line, strspn(line.data, "- ")));
        } else {
            put_stage_line(out, line);
        }
    }
    end_column(out);
}

static void put_machine_code(Text *out, const Translation *translation)
{
    Text listing = {0};
    code_disassemble(jit_code_cache->machine.target, &translation->code, &listing);
    begin_column(out, SPAN("machine code"));
    for (Span rest = text_span(&listing); rest.length;) {
        Span line = take_line(&rest);
        const uint8_t *address = (const uint8_t *)strtoull(line.data, NULL, 16);
        if (translation_at(address) != translation) {
            put_line(out, line, SPAN(""));
            continue;
        }
        const SourceSpan *span = source_map_find(translation->source_map, address);
        Text text = {0};
        text_append(&text, line);
        put_line_from(out, &text, span->frame->func, span->line);
    }
    end_column(out);
    text_free(&listing);
}

/* The region's own, and those that it inlines. */
static Funcs functions_in(const Translation *translation)
{
    Funcs funcs = {0};
    vec_push(NULL, &funcs, translation->job.func);
    const RegionSummary *region = &translation->region;
    for (const CallSummary *call = region->calls; call < region->calls + region->call_count; call++) {
        const Func *callee = low_address(call->target);
        bool is_new = call->verdict == VERDICT_INLINED && callee->decl->code;
        vec_each(func, &funcs)
            is_new &= *func != callee;
        if (is_new)
            vec_push(NULL, &funcs, callee);
    }
    return funcs;
}

static void put_region(Text *out, const Translation *translation, Span stages)
{
    Span heading = take_line(&stages);
    Funcs funcs = functions_in(translation);
    text_printf(out, "<details><summary>");
    markup_append_text(out, span_from(heading, strspn(heading.data, "= ")));
    text_printf(out, "</summary><main>\n");
    put_source(out, &funcs);
    put_bytecode(out, &funcs);
    put_stages(out, stages);
    put_machine_code(out, translation);
    text_printf(out, "</main></details>\n");
    vec_free(&funcs);
}

static bool write_to_file(const char *path, const Text *text, bool is_first)
{
    FILE *file = fopen(path, is_first ? "we" : "ae");
    bool is_written = file && fwrite(text->data, 1, text->length, file) == text->length;
    return file && fclose(file) == 0 && is_written;
}

void dump_page_add(const Translation *translation, Span stages)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static uint32_t region_count;
    const char *path = jit_settings.dump_path ? jit_settings.dump_path : "kiln-dump.html";
    pthread_mutex_lock(&lock);
    if (region_count < MOST_REGIONS) {
        Text out = {0};
        text_printf(&out, "%s", region_count ? "" : dump_page_head);
        put_region(&out, translation, stages);
        if (!write_to_file(path, &out, !region_count++)) {
            fprintf(stderr, "kiln: cannot write kiln.dump to %s: %s\n", path, strerror(errno));
            region_count = MOST_REGIONS;
        } else if (region_count == MOST_REGIONS) {
            fprintf(stderr, "kiln: %s is full, at %d regions; kiln.dump_only chooses fewer\n", path,
                    MOST_REGIONS);
        }
        text_free(&out);
    }
    pthread_mutex_unlock(&lock);
}
