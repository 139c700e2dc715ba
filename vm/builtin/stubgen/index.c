/* Writes the index of all global names. */
#include "vm/builtin/stubgen/stubgen.h"

typedef struct IndexSize {
    uint32_t count, bucket_count;
} IndexSize;

static IndexSize write_names(Library *library, NameKind kind, Text *source)
{
    IndexSize size = {0, 16};
    while (size.bucket_count < 2 * library->symbols[kind].count)
        size.bucket_count *= 2;
    uint16_t *buckets = arena_array(&library->arena, uint16_t, size.bucket_count);

    text_printf(source, "static const StubEntry entries_%u[] = {\n", kind);
    vec_each(stub, &library->stubs) {
        vec_each(item, &(*stub)->symbols) {
            const Symbol *symbol = *item;
            if (symbol->kind != kind)
                continue;
            uint32_t hash = stub_hash(symbol->name);
            text_printf(source, "    {%#x, %u, %u}, /* %.*s */\n", hash, symbol->stub->number, symbol->row,
                        SPAN_ARGS(symbol->name));
            while (buckets[hash % size.bucket_count])
                hash++;
            buckets[hash % size.bucket_count] = (uint16_t)++size.count;
        }
    }
    text_printf(source, "};\n\nstatic const uint16_t buckets_%u[] = {", kind);
    for (uint32_t i = 0; i < size.bucket_count; i++)
        text_printf(source, "%s%u,", i % 16 ? " " : "\n    ", buckets[i]);
    text_printf(source, "\n};\n\nstatic _Atomic(const void *) made_%u[%u];\n\n", kind, size.count);
    return size;
}

static uint32_t write_extensions(Library *library, Text *source)
{
    Map seen = {0};
    text_printf(source, "static const char *const extensions[] = {\n");
    vec_each(stub, &library->stubs) {
        if (!map_get_text(&seen, span_of((*stub)->extension)))
            text_printf(source, "    \"%s\",\n", (*stub)->extension);
        map_set_text(&seen, span_of((*stub)->extension), *stub);
    }
    text_printf(source, "};\n\n");
    uint32_t count = seen.count;
    map_free(&seen);
    return count;
}

void write_index(Library *library, Text *source)
{
    text_printf(source, "/* Generated from all the stubs. */\n#include \"vm/builtin/tables.h\"\n\n");
    vec_each(stub, &library->stubs)
        text_printf(source, "extern const StubModule module_%s;\n",
                    c_identifier(library, (*stub)->stem, SPAN("")).data);
    text_printf(source, "\nstatic const StubModule *const modules[] = {\n");
    vec_each(stub, &library->stubs)
        text_printf(source, "    &module_%s,\n", c_identifier(library, (*stub)->stem, SPAN("")).data);
    text_printf(source, "};\n\n");

    uint32_t extension_count = write_extensions(library, source);
    IndexSize sizes[NAME_KIND_COUNT];
    for (unsigned kind = 0; kind < NAME_KIND_COUNT; kind++)
        sizes[kind] = write_names(library, kind, source);
    text_printf(source, "const BuiltinTables generated_builtin_tables = {\n    modules,\n    {\n");
    for (unsigned kind = 0; kind < NAME_KIND_COUNT; kind++)
        text_printf(source, "        {entries_%u, buckets_%u, made_%u, %u, %u},\n", kind, kind, kind,
                    sizes[kind].count, sizes[kind].bucket_count - 1);
    text_printf(source, "    },\n    extensions,\n    %u,\n};\n", extension_count);
}
