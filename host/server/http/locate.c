#include "host/server/http/locate.h"

#include "base/chars.h"
#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

/* The path */

/* NULL for a bad escape or a NUL. */
static char *decode(Span written, Arena *arena)
{
    char *decoded = arena_alloc(arena, written.length + 1), *next = decoded;
    for (size_t i = 0; i < written.length; i++) {
        char byte = written.data[i];
        if (byte == '%') {
            if (i + 2 >= written.length || !char_is_hex(written.data[i + 1]) ||
                !char_is_hex(written.data[i + 2]))
                return NULL;
            byte = hex_pair_value(&written.data[i + 1]);
            i += 2;
        }
        if (!byte)
            return NULL;
        *next++ = byte;
    }
    return decoded;
}

/* Resolves "." and "..", and merges slashes. NULL if the path climbs above the root. */
static char *normalize(const char *path, Arena *arena)
{
    char *normal = arena_alloc(arena, strlen(path) + 2), *end = normal;
    bool names_directory = true;
    for (Span segment = {path, 0}; segment.data[segment.length];) {
        segment.data += segment.length + (segment.data[segment.length] == '/');
        segment.length = strcspn(segment.data, "/");
        bool is_parent = span_equal(segment, SPAN(".."));
        names_directory = is_parent || !segment.length || span_equal(segment, SPAN("."));
        if (is_parent && end == normal)
            return NULL;
        if (is_parent) {
            end = memrchr(normal, '/', (size_t)(end - normal));
        } else if (!names_directory) {
            *end++ = '/';
            end = mempcpy(end, segment.data, segment.length);
        }
    }
    if (names_directory)
        *end++ = '/';
    *end = '\0';
    return normal;
}

static bool is_hidden(const char *path)
{
    return strstr(path, "/.");
}

static bool is_script_name(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && strcmp(extension, ".php") == 0;
}

/* Such as a.PHP, a.php5, a.php.bak, a.php~ and a.inc. */
static bool is_source_name(const char *path)
{
    static const char *const extensions[] = {"php", "phps", "phpt", "pht", "phtml", "phar", "inc"};
    for (const char *dot = strrchr(path, '/'); (dot = strchr(dot + 1, '.'));) {
        Span letters = {dot + 1, 0};
        while (char_is_alpha(dot[letters.length + 1]))
            letters.length++;
        for (size_t i = 0; i < COUNT_OF(extensions); i++) {
            if (span_equal_folded(letters, span_of(extensions[i])))
                return true;
        }
    }
    return false;
}

/* The file system */

typedef enum Entry { ENTRY_NONE, ENTRY_DIRECTORY, ENTRY_FILE, ENTRY_SCRIPT } Entry;

typedef struct Walk {
    const DocumentRoot *root;
    Arena *arena;
    const char *path;
    Text place; /* the root, followed by as much of the path as has been walked */
} Walk;

static Entry classify(const char *path, mode_t mode)
{
    if (S_ISDIR(mode))
        return ENTRY_DIRECTORY;
    if (!S_ISREG(mode))
        return ENTRY_NONE;
    return is_script_name(path) ? ENTRY_SCRIPT : is_source_name(path) ? ENTRY_NONE : ENTRY_FILE;
}

/* A link may lead only to something that could be asked for by its own name, and is treated alike. */
static Entry follow_link(const Walk *walk)
{
    char root[PATH_MAX], target[PATH_MAX];
    struct stat status;
    if (!realpath(*walk->root->path ? walk->root->path : "/", root) || !realpath(walk->place.data, target) ||
        stat(target, &status) != 0)
        return ENTRY_NONE;
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (strncmp(target, root, length) != 0 || (target[length] && target[length] != '/') ||
        is_hidden(target + length))
        return ENTRY_NONE;
    Entry entry = classify(target, status.st_mode);
    return entry == classify(walk->place.data, status.st_mode) ? entry : ENTRY_NONE;
}

/* Looks at `name`, which starts with a slash, in the directory that is the first `depth` bytes of the path.
 */
static Entry look(Walk *walk, size_t depth, Span name)
{
    walk->place.length = strlen(walk->root->path) + depth;
    text_append(&walk->place, name);
    struct stat status;
    if (name.data[1] == '.' || lstat(walk->place.data, &status) != 0)
        return ENTRY_NONE;
    return S_ISLNK(status.st_mode) ? follow_link(walk) : classify(walk->place.data, status.st_mode);
}

static Target found(const Walk *walk, TargetKind kind, const char *path_info)
{
    return (Target){kind, walk->path, arena_copy_span(walk->arena, text_span(&walk->place)).data, path_info};
}

static Target find_front_controller(Walk *walk, size_t depth)
{
    for (depth = walk->root->is_for_development ? depth : 0;;) {
        if (look(walk, depth, SPAN("/index.php")) == ENTRY_SCRIPT)
            return found(walk, TARGET_SCRIPT, walk->path + depth);
        if (!depth)
            return (Target){TARGET_NONE, walk->path};
        depth = (size_t)((const char *)memrchr(walk->path, '/', depth) - walk->path);
    }
}

static Target find_index(Walk *walk, size_t depth)
{
    TargetKind kind = look(walk, depth, SPAN("/index.php")) == ENTRY_SCRIPT  ? TARGET_SCRIPT
                      : look(walk, depth, SPAN("/index.html")) == ENTRY_FILE ? TARGET_FILE
                                                                             : TARGET_NONE;
    if (kind == TARGET_NONE)
        return find_front_controller(walk, depth);
    return found(walk, walk->path[depth] || walk->root->is_for_development ? kind : TARGET_DIRECTORY, "");
}

static Target walk_path(Walk *walk)
{
    for (size_t depth = 0;;) {
        const char *rest = walk->path + depth;
        if (!rest[0] || !rest[1])
            return find_index(walk, depth);
        Span name = {rest, 1 + strcspn(rest + 1, "/")};
        Entry entry = look(walk, depth, name);
        rest += name.length;
        if (entry == ENTRY_SCRIPT || (entry == ENTRY_FILE && !*rest))
            return found(walk, entry == ENTRY_SCRIPT ? TARGET_SCRIPT : TARGET_FILE, rest);
        if (entry != ENTRY_DIRECTORY)
            return find_front_controller(walk, depth);
        depth += name.length;
    }
}

Target locate(const DocumentRoot *root, Span written_path, Arena *arena)
{
    const char *decoded = decode(written_path, arena);
    const char *path = decoded && (!*decoded || *decoded == '/') ? normalize(decoded, arena) : NULL;
    if (!path)
        return (Target){TARGET_MALFORMED};
    /* Applications answer for /.well-known/, though no file is taken from there either. */
    Span well_known = SPAN("/.well-known/");
    if (is_hidden(strncmp(path, well_known.data, well_known.length) == 0 ? path + 1 : path))
        return (Target){TARGET_NONE, path};
    Walk walk = {root, arena, path};
    text_append(&walk.place, span_of(root->path));
    Target target = walk_path(&walk);
    text_free(&walk.place);
    return target;
}
