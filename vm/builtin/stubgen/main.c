/* kiln-stubgen ROOT OUTPUT STUB...: each STUB is a path from ROOT. The folders under OUTPUT must exist. */
#include "vm/builtin/stubgen/stubgen.h"

#include <stdio.h>

static bool file_holds(const char *path, Span contents)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    char *bytes = checked_malloc(contents.length + 1);
    bool is_same = span_equal((Span){bytes, fread(bytes, 1, contents.length + 1, file)}, contents);
    free(bytes);
    fclose(file);
    return is_same;
}

/* Frees the text. An unchanged file keeps its time, so that nothing is rebuilt for it. */
static void save(const char *path, Text *text)
{
    if (!file_holds(path, text_span(text))) {
        FILE *file = fopen(path, "w");
        if (!file || fwrite(text->data, 1, text->length, file) != text->length || fclose(file) != 0) {
            perror(path);
            exit(EXIT_FAILURE);
        }
    }
    text_free(text);
    *text = (Text){0};
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: kiln-stubgen ROOT OUTPUT STUB...\n", stderr);
        return EXIT_FAILURE;
    }
    static Library library;
    for (int i = 3; i < argc; i++)
        library_read_stub(&library, argv[1], argv[i]);

    Text header = {0};
    Text source = {0};
    vec_each(stub, &library.stubs) {
        write_module(&library, *stub, &header, &source);
        save(library_printf(&library, "%s/%.*s.stub.h", argv[2], SPAN_ARGS((*stub)->stem)).data, &header);
        save(library_printf(&library, "%s/%.*s.stub.c", argv[2], SPAN_ARGS((*stub)->stem)).data, &source);
    }
    write_index(&library, &source);
    save(library_printf(&library, "%s/builtin_index.c", argv[2]).data, &source);
    return EXIT_SUCCESS;
}
