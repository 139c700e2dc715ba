/* Choosing the wrapper for a path, and opening streams through it. */
#include "ext/standard/stream/wrapper.h"

#include "ext/phar/wrapper.h"
#include "ext/standard/stream/streams.stub.h"
#include "ext/standard/url/url.h"
#include "ext/zlib/streams.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/request/loader.h"
#include "vm/value/convert.h"

#include <errno.h>
#include <stdio.h>

INI_SETTING(ini_allow_url_fopen, .name = "allow_url_fopen", .default_text = "1", .access = INI_SYSTEM);
INI_SETTING(ini_allow_url_include, .name = "allow_url_include", .default_text = "0", .access = INI_SYSTEM);

/* Its address is NULL in a build without libzip. */
extern const StreamWrapper zip_wrapper __attribute__((weak));

static const struct {
    const char *protocol;
    const StreamWrapper *wrapper;
} originals[] = {{"https", &http_wrapper}, {"compress.zlib", &zlib_wrapper}, {"php", &php_wrapper},
                 {"file", &plain_wrapper}, {"glob", &glob_wrapper},          {"data", &data_wrapper},
                 {"http", &http_wrapper},  {"phar", &phar_wrapper},          {"zip", &zip_wrapper}};

const StreamWrapper *original_wrapper(Span protocol)
{
    for (size_t i = 0; i < COUNT_OF(originals); i++) {
        if (span_equal_folded(protocol, span_of(originals[i].protocol)))
            return originals[i].wrapper;
    }
    return NULL;
}

static void start_table(void *state)
{
    Array **table = state;
    *table = array_empty();
    for (size_t i = 0; i < COUNT_OF(originals); i++) {
        if (originals[i].wrapper)
            array_set_span(table, span_of(originals[i].protocol), value_pointer(originals[i].wrapper));
    }
}

static RequestState table_state = {.size = sizeof(Array *), .init = start_table};

Array **wrapper_table(void)
{
    return request_state(&table_state);
}

static const StreamWrapper *find_wrapper(Span protocol)
{
    Array **table = request_state_if_started(&table_state);
    if (!table)
        return original_wrapper(protocol);
    const Value *found = array_find_span(*table, protocol);
    if (!found) {
        String *written = string_new(protocol);
        String *lowered = string_to_lower(written);
        found = array_find_string(*table, lowered);
        string_release(written);
        string_release(lowered);
    }
    return found ? found->pointer : NULL;
}

/* Empty if the path has none. */
static Span protocol_of(const String *path)
{
    size_t length = 0;
    while (char_is_of_scheme(path->data[length]))
        length++;
    bool is_protocol =
        length > 1 && (strncmp(path->data + length, "://", 3) == 0 || strncmp(path->data, "data:", 5) == 0);
    return (Span){path->data, is_protocol ? length : 0};
}

const char *plain_path(const String *path)
{
    if (path->length < strlen("file://") || path->data[strlen("file")] != ':')
        return path->data;
    if (strncasecmp(path->data, "file://localhost/", strlen("file://localhost/")) == 0)
        return path->data + strlen("file://localhost");
    if (strncasecmp(path->data, "file://", strlen("file://")) != 0)
        return path->data;
    const char *rest = path->data + strlen("file://");
    return *rest ? rest : "/";
}

static bool is_surely_plain(const String *path)
{
    return path->data[0] == '/' && !request_state_if_started(&table_state);
}

const StreamWrapper *wrapper_for(const String *path, bool complains)
{
    if (is_surely_plain(path))
        return &plain_wrapper;
    Span protocol = protocol_of(path);
    bool is_file = !protocol.length || span_equal_folded(protocol, SPAN("file"));
    const StreamWrapper *wrapper = is_file ? NULL : find_wrapper(protocol);
    if (wrapper && wrapper->is_url && !ini_bool(&ini_allow_url_fopen)) {
        if (complains)
            builtin_warning("%.*s:// wrapper is disabled in the server configuration by allow_url_fopen=0",
                            SPAN_ARGS(protocol));
        return NULL;
    }
    if (wrapper)
        return wrapper;
    if (protocol.length && !(is_file && find_wrapper(protocol)) && complains)
        builtin_warning(
            "Unable to find the wrapper \"%.*s\" - did you forget to enable it when you configured PHP?",
            (int)MIN(protocol.length, 31), protocol.data);
    if (is_file && protocol.length && plain_path(path)[0] != '/') {
        if (complains)
            builtin_warning("Remote host file access not supported, %s", path->data);
        return NULL;
    }
    wrapper = find_wrapper(SPAN("file"));
    if (!wrapper && complains)
        builtin_warning("file:// wrapper is disabled in the server configuration");
    return wrapper;
}

Value php_stream_is_local(Value subject)
{
    const StreamWrapper *wrapper = NULL;
    if (subject.type == TYPE_RESOURCE) {
        const Stream *stream = resource_fetch(subject.resource, &stream_kind);
        wrapper = stream ? stream->wrapper : NULL;
    } else {
        String *path = value_to_string(subject);
        /* Only an unknown protocol is worth a warning; a forbidden one is simply not local. */
        wrapper = path && wrapper_for(path, false) ? wrapper_for(path, true) : NULL;
        string_release_nullable(path);
    }
    return value_bool(wrapper && !wrapper->is_url);
}

Value php_stream_resolve_include_path(String *filename)
{
    return value_string_or_false(loader_resolve(filename));
}

Value php_stream_get_wrappers(void)
{
    Array *protocols = array_empty();
    array_each(entry, *wrapper_table())
        array_append(&protocols, value_string(value_to_string(key_value(entry_key(entry)))));
    return value_array(protocols);
}

bool path_stat(String *path, StatOptions options, struct stat *status)
{
    String *intercepted = phar_intercept(path);
    path = intercepted ? intercepted : path;
    const StreamWrapper *wrapper = wrapper_for(path, !(options & STAT_QUIETLY));
    if (wrapper != &plain_wrapper)
        *status = (struct stat){0};
    bool exists = wrapper && wrapper->stat && wrapper->stat(wrapper, path, options, status);
    string_release_nullable(intercepted);
    return exists;
}

static void report_failure(const String *path, const char *kind, const StreamWrapper *wrapper,
                           Opening *opening)
{
    int failure = errno;
    const char *reason = wrapper == &plain_wrapper ? strerror(failure) : "operation failed";
    if (!wrapper)
        reason = "no suitable wrapper could be found";
    if (opening->options & OPEN_REPORTS_ERRORS && !exception_pending())
        builtin_warning_about(path->data, "Failed to open %s: %s", kind,
                              opening->failure ? opening->failure->data : reason);
    errno = failure;
}

static const StreamWrapper *wrapper_for_opening(const Opening *opening)
{
    const StreamWrapper *wrapper = wrapper_for(opening->path, opening->options & OPEN_REPORTS_ERRORS);
    if (!wrapper || !wrapper->is_url || !(opening->options & OPEN_FOR_INCLUDE) ||
        ini_bool(&ini_allow_url_include))
        return wrapper;
    builtin_warning("%.*s:// wrapper is disabled in the server configuration by allow_url_include=0",
                    SPAN_ARGS(protocol_of(opening->path)));
    return NULL;
}

static Stream *open_stream(Opening *opening)
{
    String *written = opening->path;
    if (!written->length) {
        throw_value_error("Path must not be empty");
        return NULL;
    }
    String *resolved = opening->options & OPEN_USES_INCLUDE_PATH ? loader_resolve(written) : NULL;
    if (!resolved && opening->mode[0] == 'r' && !strchr(opening->mode, '+'))
        resolved = phar_intercept(written);
    opening->path = resolved ? resolved : string_retain(written);
    const StreamWrapper *wrapper = exception_pending() ? NULL : wrapper_for_opening(opening);
    Stream *stream = NULL;
    if (wrapper && wrapper->open)
        stream = wrapper->open(wrapper, opening);
    else if (wrapper)
        opening->failure = LITERAL("wrapper does not support stream open");
    if (stream) {
        stream->wrapper = wrapper;
        string_release_nullable(stream->uri);
        stream->uri = string_retain(opening->path);
        if (opening->context && !stream->context && wrapper != &plain_wrapper)
            stream->context = resource_retain(opening->context);
    } else {
        report_failure(written, "stream", wrapper, opening);
    }
    string_release(opening->path);
    string_release_nullable(opening->failure);
    return stream;
}

Stream *stream_open(String *path, const char *mode, OpenOptions options, Resource *context)
{
    Opening opening = {path, mode, options, context};
    Stream *stream = open_stream(&opening);
    string_release_nullable(opening.opened_path);
    return stream;
}

Stream *stream_open_directory(String *path, Resource *context)
{
    if (!path->length)
        return NULL;
    String *intercepted = phar_intercept(path);
    Opening opening = {intercepted ? intercepted : path, "r", OPEN_REPORTS_ERRORS, context};
    const StreamWrapper *wrapper = wrapper_for(opening.path, true);
    Stream *stream = NULL;
    if (wrapper && wrapper->open_directory)
        stream = wrapper->open_directory(wrapper, &opening);
    else if (wrapper)
        opening.failure = LITERAL("not implemented");
    if (stream)
        stream->wrapper = wrapper;
    else
        report_failure(path, "directory", wrapper, &opening);
    string_release_nullable(intercepted);
    string_release_nullable(opening.failure);
    return stream;
}

static String *read_and_release(Stream *stream)
{
    if (!stream)
        return NULL;
    String *contents = stream_read_all(stream, SIZE_MAX);
    if (stream->is_spoilt) {
        string_release(contents);
        contents = NULL;
    }
    stream_release(stream);
    return contents;
}

String *stream_read_file(String *path, OpenOptions options)
{
    return read_and_release(stream_open(path, "rb", options, NULL));
}

static bool claims_include(const String *path)
{
    if (is_surely_plain(path))
        return false;
    Span protocol = protocol_of(path);
    if (protocol.length && !span_equal_folded(protocol, SPAN("file")))
        return true;
    return wrapper_for(path, false) != &plain_wrapper;
}

static String *read_include(String *path, String **opened_path)
{
    Opening opening = {path, "rb", OPEN_REPORTS_ERRORS | OPEN_FOR_INCLUDE, context_of_argument(NULL)};
    Stream *stream = open_stream(&opening);
    *opened_path = opening.opened_path;
    if (stream)
        stream_set_option(stream, OPTION_READ_BUFFER, 0, value_int(STREAM_CHUNK_SIZE));
    return read_and_release(stream);
}

static bool include_exists(String *path)
{
    struct stat status;
    return path_stat(path, STAT_QUIETLY, &status);
}

static String *identify_include(const String *path, struct stat *status)
{
    return wrapper_for(path, false) == &phar_wrapper ? phar_identify(path, status) : NULL;
}

void wrappers_serve_includes(void)
{
    loader_hooks = (LoaderHooks){claims_include,   read_include,      include_exists,
                                 identify_include, phar_find_include, phar_unpack_stub};
}
