/* The wrapper php://, and the constants STDIN, STDOUT and STDERR. */
#include "ext/standard/stream/filters/filter.h"
#include "ext/standard/stream/streams.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/url/url.h"
#include "ext/standard/web/web.h"
#include "vm/object/exception.h"
#include "vm/request/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_TEMP_MEMORY = 2 * 1024 * 1024 };

static const char *const standard_names[] = {"stdin", "stdout", "stderr"};

static Value open_standard(int descriptor)
{
    Stream *stream = stream_from_descriptor(descriptor, descriptor == STDIN_FILENO ? "r" : "w");
    stream->wrapper = &php_wrapper;
    stream->uri = string_printf("php://%s", standard_names[descriptor]);
    use_reserved_id(stream->resource, (ReservedId)(ID_OF_STDIN + descriptor));
    return stream_to_value(stream);
}

Value constant_STDIN(void)
{
    return open_standard(STDIN_FILENO);
}

Value constant_STDOUT(void)
{
    return open_standard(STDOUT_FILENO);
}

Value constant_STDERR(void)
{
    return open_standard(STDERR_FILENO);
}

static ssize_t write_output(Stream *stream, Span bytes)
{
    output_write(bytes);
    return (ssize_t)bytes.length;
}

static ssize_t read_nothing(Stream *stream, char *bytes, size_t count)
{
    stream->is_at_end = true;
    return 0;
}

static const StreamOps output_ops = {"Output", read_nothing, write_output};

static Stream *open_duplicate(long descriptor, Opening *opening)
{
    int copy = fcntl((int)descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0)
        return stream_from_descriptor(copy, opening->mode);
    opening->failure = string_printf("Error duping file descriptor %ld; possibly it doesn't exist: [%d]: %s",
                                     descriptor, errno, strerror(errno));
    return NULL;
}

static Stream *open_numbered(const char *digits, Opening *opening)
{
    char *end;
    long descriptor = strtol(digits, &end, 10);
    if (end == digits || *end)
        opening->failure = LITERAL("php://fd/ stream must be specified in the form php://fd/<orig fd>");
    else if (descriptor < 0 || descriptor >= getdtablesize())
        opening->failure = string_printf("The file descriptors must be non-negative numbers smaller than %d",
                                         getdtablesize());
    return opening->failure ? NULL : open_duplicate(descriptor, opening);
}

static bool take_prefix(const char **text, const char *prefix)
{
    bool is_there = strncasecmp(*text, prefix, strlen(prefix)) == 0;
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

static Stream *open_temp(const char *rest, const char *mode)
{
    long long limit = take_prefix(&rest, "/maxmemory:") ? strtoll(rest, NULL, 10) : DEFAULT_TEMP_MEMORY;
    if (limit >= 0)
        return stream_open_memory(mode, (size_t)limit);
    throw_negative_argument(2);
    return NULL;
}

/* Between `list` and `end` lies `read=a|b/write=c/d`. */
static void attach_listed_filters(Stream *stream, const char *list, const char *end, const char *mode)
{
    while (list < end && !exception_pending()) {
        bool to_reading = take_prefix(&list, "read=");
        bool to_writing = !to_reading && take_prefix(&list, "write=");
        if (!to_reading && !to_writing) {
            to_reading = strpbrk(mode, "r+");
            to_writing = strpbrk(mode, "wa+");
        }
        do {
            Span encoded = {list, strcspn(list, "|/")};
            String *name = url_decode(encoded, URL_FORM);
            if (name->length && !filter_attach_named(stream, name, to_reading, to_writing))
                builtin_warning("Unable to create filter (%s)", name->data);
            list += encoded.length;
            string_release(name);
        } while (*list++ == '|');
    }
}

static Stream *open_filtered(const char *rest, Opening *opening)
{
    const char *marker = strstr(rest, "/resource=");
    if (!marker) {
        throw_plain_error("No URL resource specified");
        return NULL;
    }
    String *path = string_from_chars(marker + strlen("/resource="));
    Stream *stream =
        request_check_stack()
            ? stream_open(path, opening->mode, opening->options & ~OPEN_REPORTS_ERRORS, opening->context)
            : NULL;
    string_release(path);
    if (stream)
        attach_listed_filters(stream, rest + 1, marker, opening->mode);
    return stream;
}

static Stream *open_php(const StreamWrapper *self, Opening *opening)
{
    const char *name = opening->path->data + strlen("php://");
    if (take_prefix(&name, "temp"))
        return open_temp(name, opening->mode);
    if (strcasecmp(name, "memory") == 0)
        return stream_open_memory(opening->mode, SIZE_MAX);
    if (strcasecmp(name, "output") == 0)
        return stream_new(&output_ops, NULL, "wb");
    if (strcasecmp(name, "input") == 0)
        return body_open_stream();
    for (size_t i = 0; i < COUNT_OF(standard_names); i++) {
        if (strcasecmp(name, standard_names[i]) == 0)
            return open_duplicate((long)i, opening);
    }
    if (!request_host()->web &&
        take_prefix(&name, "fd/")) /* a server's descriptors are other requests' too */
        return open_numbered(name, opening);
    if (take_prefix(&name, "filter/"))
        return open_filtered(name - 1, opening);
    builtin_warning("Invalid php:// URL specified");
    return NULL;
}

const StreamWrapper php_wrapper = {.label = "PHP", .open = open_php};
