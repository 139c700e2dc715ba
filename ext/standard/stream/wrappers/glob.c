/* Paths that match a pattern, and the wrapper glob://. */
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/string/path.h"
#include "vm/array/array.h"
#include "vm/request/environment.h"
#include "vm/request/shield.h"

#include <glob.h>

/* The pattern, led by the request's working directory if it must be; `skipped` is the length of that. */
static String *anchor_pattern(const char *pattern, int flags, size_t *skipped)
{
    PathBuffer buffer;
    *skipped = 0;
    if (system_path(&buffer, pattern) == pattern)
        return string_from_chars(pattern);
    StringBuilder anchored = {0};
    for (const char *c = working_directory()->data; *c; c++) {
        if (strchr("\\*?[{", *c) && !(flags & GLOB_NOESCAPE))
            builder_append_char(&anchored, '\\');
        builder_append_char(&anchored, *c);
    }
    builder_printf(&anchored, "/%s", pattern);
    *skipped = working_directory()->length + 1;
    return builder_finish(&anchored);
}

static Array *list_matches(const glob_t *matches, int flags, size_t skipped)
{
    Array *paths = array_empty();
    for (size_t i = 0; i < matches->gl_pathc; i++) {
        const char *path = matches->gl_pathv[i];
        struct stat status;
        if (path_is_permitted_quietly(path) &&
            (!(flags & GLOB_ONLYDIR) || (stat(path, &status) == 0 && S_ISDIR(status.st_mode))))
            array_append(&paths, value_from_chars(path + skipped));
    }
    return paths;
}

static Array *take_matches(glob_t *matches, int flags, size_t skipped)
{
    return WITH_CLEANUP(list_matches(matches, flags, skipped), globfree(matches));
}

Array *match_paths(const char *pattern, int flags)
{
    size_t skipped;
    String *anchored = anchor_pattern(pattern, flags, &skipped);
    glob_t matches = {0};
    int result = glob(anchored->data, flags, NULL, &matches);
    string_release(anchored);
    if (result == 0 || result == GLOB_NOMATCH)
        return take_matches(&matches, flags, skipped);
    globfree(&matches);
    return NULL;
}

/* A glob:// stream keeps the matches in `data`, and the number that it has given in `position`. */

static String *read_match(Stream *stream)
{
    const Value *match = array_find_int(stream->data, stream->position);
    stream->position += match != NULL;
    stream->is_at_end = !match;
    return match ? string_new(path_basename(string_span(match->string))) : NULL;
}

static int64_t rewind_matches(Stream *stream, int64_t offset, int whence)
{
    return 0;
}

static void release_matches(Stream *stream)
{
    array_release(stream->data);
}

static const StreamOps glob_ops = {"glob", .seek = rewind_matches, .close = release_matches,
                                   .read_entry = read_match};

const Array *glob_stream_matches(const Stream *stream)
{
    return stream->ops == &glob_ops ? stream->data : NULL;
}

static Stream *open_matches(const StreamWrapper *self, Opening *opening)
{
    Array *matches = match_paths(opening->path->data + strlen("glob://"), 0);
    return matches ? stream_new(&glob_ops, matches, "r") : NULL;
}

const StreamWrapper glob_wrapper = {.label = "glob", .open_directory = open_matches};
