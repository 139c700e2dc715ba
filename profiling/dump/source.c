#include "profiling/dump/source.h"

#include "base/map.h"

#include <stdio.h>
#include <sys/stat.h>

static void load(SourceCache *cache, const DumpSource *source)
{
    cache->hash = source->file_hash;
    text_free(&cache->text);
    struct stat status;
    FILE *file =
        stat(source->path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(source->path, "re") : NULL;
    if (!file)
        return;
    char piece[BUFSIZ];
    for (size_t count; (count = fread(piece, 1, sizeof(piece), file));)
        text_append(&cache->text, (Span){piece, count});
    fclose(file);
    if (hash_bytes(text_span(&cache->text)) != source->file_hash)
        text_free(&cache->text);
}

void source_visit_lines(SourceCache *cache, const DumpSource *source, SourceVisitor *visit, void *data)
{
    if (cache->hash != source->file_hash)
        load(cache, source);
    const char *at = text_chars(&cache->text), *end = at + cache->text.length;
    for (uint32_t line = 1; at < end && (line <= source->end_line || source->is_whole_file); line++) {
        const char *stop = at;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        if (line >= source->line)
            visit(line, (Span){at, (size_t)(stop - at)}, data);
        at = stop + 1 + (stop[0] == '\r' && stop[1] == '\n');
    }
}
