/* Telling a file's kind by its contents, with the system's libmagic and its database. */
#include "ext/fileinfo/fileinfo.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/builtin/shared_library.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"
#include "vm/value/convert.h"

#include <magic.h>
#include <stdio.h>

// clang-format off
#define MAGIC_SYMBOLS(X) \
    X(magic_open) X(magic_close) X(magic_load) X(magic_setflags) X(magic_buffer) X(magic_errno) X(magic_error)
// clang-format on

SHARED_LIBRARY_DECLARE(magic, MAGIC_SYMBOLS);
SHARED_LIBRARY_DEFINE(magic, MAGIC_SYMBOLS, "libmagic.so.1", NULL);

enum { MOST_BYTES_EXAMINED = 7 << 20 };
/* With these libmagic would start programs, or write to the process's standard error. */
enum { REFUSED_FLAGS = MAGIC_DEBUG | MAGIC_COMPRESS | MAGIC_COMPRESS_TRANSP | MAGIC_CHECK };

typedef struct Detector {
    magic_t cookie; /* or NULL */
    int64_t flags;
} Detector;

static void close_detector(void *state)
{
    Detector *detector = state;
    if (detector->cookie)
        magic.magic_close(detector->cookie);
    detector->cookie = NULL;
}

static void free_finfo(Object *object)
{
    close_detector(NATIVE_STATE(Detector, object));
}

const NativeClass native_finfo = {
    .size = sizeof(Detector), .free = free_finfo, .holds_external_memory = true};

/* `database` may be NULL. False after a warning or a throw. */
static bool open_detector(Detector *detector, int64_t flags, const String *database)
{
    PathBuffer buffer;
    const char *path = database && database->length ? system_path(&buffer, database->data) : NULL;
    if (!SHARED_LIBRARY_REQUIRE(magic))
        return false;
    /* To libmagic, a colon starts another path. */
    if (path && (!path_is_permitted(database->data) || strchr(path, ':')))
        return false;
    close_detector(detector);
    *detector = (Detector){magic.magic_open(0), flags};
    if (detector->cookie && magic.magic_load(detector->cookie, path) == 0)
        return true;
    close_detector(detector);
    builtin_warning("Failed to load magic database at \"%s\"", path ? path : "(null)");
    return false;
}

Value php_finfo_open(int64_t flags, String *magic_database)
{
    Object *object = object_new(class_finfo());
    if (open_detector(NATIVE_STATE(Detector, object), flags, magic_database))
        return value_object(object);
    object_release(object);
    return value_bool(false);
}

Value php_finfo___construct(Object *self, int64_t flags, String *magic_database)
{
    Class *usual = warnings_throw_as(class_Exception());
    bool is_open = open_detector(NATIVE_STATE(Detector, self), flags, magic_database);
    warnings_throw_as(usual);
    return is_open || exception_pending() ? value_null() : throw_exception("Constructor failed");
}

Value php_finfo_close(Object *finfo)
{
    return value_bool(true);
}

/* NULL after a throw. */
static Detector *detector_of(Object *object)
{
    Detector *detector = NATIVE_STATE(Detector, object);
    if (detector->cookie)
        return detector;
    throw_plain_error("Invalid finfo object");
    return NULL;
}

Value php_finfo_set_flags(Object *finfo, int64_t flags)
{
    Detector *detector = detector_of(finfo);
    if (detector)
        detector->flags = flags;
    return value_bool(true);
}

static Value identify(const Detector *detector, int64_t flags, Span contents)
{
    if (exception_pending() || !detector->cookie)
        return value_bool(false);
    magic.magic_setflags(detector->cookie, (int)(flags ? flags : detector->flags) & ~REFUSED_FLAGS);
    const char *kind = magic.magic_buffer(detector->cookie, contents.data, contents.length);
    if (kind)
        return value_from_chars(kind);
    const char *error = magic.magic_error(detector->cookie);
    builtin_warning("Failed identify data %d:%s", magic.magic_errno(detector->cookie), error ? error : "");
    return value_bool(false);
}

static Value identify_stream(const Detector *detector, int64_t flags, Stream *stream)
{
    String *start = stream_read_all(stream, MOST_BYTES_EXAMINED);
    Value kind = identify(detector, flags, string_span(start));
    string_release(start);
    return kind;
}

static Value identify_file(const Detector *detector, int64_t flags, String *path, Resource *context,
                           uint32_t position)
{
    if (!path->length)
        return throw_empty_argument(position);
    context = context_of_argument(context);
    Stream *stream = context ? stream_open(path, "rb", OPEN_REPORTS_ERRORS, context) : NULL;
    if (!stream)
        return value_bool(false);
    struct stat status;
    bool is_directory = stream_stat(stream, &status) && S_ISDIR(status.st_mode);
    Value kind = is_directory ? value_string(LITERAL("directory")) : identify_stream(detector, flags, stream);
    stream_release(stream);
    return kind;
}

Value php_finfo_file(Object *finfo, String *filename, int64_t flags, Resource *context)
{
    const Detector *detector = detector_of(finfo);
    return detector ? identify_file(detector, flags, filename, context, 2) : value_thrown();
}

Value php_finfo_method_file(Object *self, String *filename, int64_t flags, Resource *context)
{
    const Detector *detector = detector_of(self);
    return detector ? identify_file(detector, flags, filename, context, 1) : value_thrown();
}

Value php_finfo_buffer(Object *finfo, String *string, int64_t flags, Resource *context)
{
    if (context)
        builtin_deprecated("The $context parameter has no effect for finfo_buffer()");
    const Detector *detector = detector_of(finfo);
    return detector ? identify(detector, flags, string_span(string)) : value_thrown();
}

Value php_finfo_method_buffer(Object *self, String *string, int64_t flags, Resource *context)
{
    return php_finfo_buffer(self, string, flags, context);
}

Value php_finfo_method_set_flags(Object *self, int64_t flags)
{
    return php_finfo_set_flags(self, flags);
}

Value php_mime_content_type(Value filename)
{
    static RequestState shared_state = {.size = sizeof(Detector), .finish = close_detector};
    if (filename.type != TYPE_STRING && filename.type != TYPE_RESOURCE)
        return throw_argument_type_error(1, "must be of type resource|string, %s given",
                                         value_name(filename));
    if (filename.type == TYPE_STRING && string_has_nul(filename.string))
        return throw_argument_type_error(1, "must not contain any null bytes");
    Detector *detector = request_state(&shared_state);
    if (!detector->cookie && !open_detector(detector, MAGIC_MIME_TYPE, NULL))
        return value_bool(false);
    if (filename.type == TYPE_STRING)
        return identify_file(detector, 0, filename.string, NULL, 1);
    Stream *stream = resource_fetch(filename.resource, &stream_kind);
    if (!stream)
        return value_thrown();
    int64_t position = stream->position;
    stream->pin_count++;
    stream_seek(stream, 0, SEEK_SET);
    Value kind = identify_stream(detector, 0, stream);
    stream_seek(stream, position, SEEK_SET);
    stream->pin_count--;
    return kind;
}
