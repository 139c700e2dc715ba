#include "host/server/http/static_file.h"

#include "host/server/http/http.h"
#include "host/server/responder.h"
#include "host/server/server.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file up to this size goes out with its head, in one system call. */
enum { FIRST_READ_SIZE = 32 * 1024 };

typedef struct OpenFile {
    int descriptor;
    off_t size;
    HttpDate modified;
    char tag[48];
    Span start;
} OpenFile;

typedef struct Range {
    off_t start, end;
} Range;

static const char *type_header_of(const char *path)
{
    static const struct {
        const char *extension, *header;
    } types[] = {
#define MEDIA_TYPE(extension, type) {"." extension, "Content-Type: " type},
#include "host/server/http/media_types.def"
#undef MEDIA_TYPE
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (span_equal_folded(span_of(extension), span_of(types[i].extension)))
            return types[i].header;
    }
    return "Content-Type: application/octet-stream";
}

/* Whatever its name: a command such as `artisan`, or an editor's backup. */
static bool starts_as_php(Span text)
{
    if (text.length >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0)
        text = span_from(text, 3);
    const char *line_end = memchr(text.data, '\n', text.length);
    if (line_end && text.data[0] == '#' && text.data[1] == '!')
        text = span_from(text, (size_t)(line_end - text.data));
    while (text.length && strchr(" \t\r\n", text.data[0]))
        text = span_from(text, 1);
    Span tag = SPAN("<?php");
    return span_equal_folded((Span){text.data, MIN(text.length, tag.length)}, tag);
}

static bool is_cached_by_client(const Exchange *exchange, const OpenFile *file)
{
    const char *tags = exchange_parameter(exchange, "HTTP_IF_NONE_MATCH");
    if (tags)
        return strcmp(tags, "*") == 0 || strstr(tags, file->tag);
    const char *since = exchange_parameter(exchange, "HTTP_IF_MODIFIED_SINCE");
    return since && strcmp(since, file->modified.text) == 0;
}

/* -1 if there are no digits. */
static off_t take_offset(const char **text)
{
    char *end;
    if (**text < '0' || **text > '9')
        return -1;
    off_t offset = strtoll(*text, &end, 10);
    *text = end;
    return offset;
}

/* A request for several ranges, or a malformed one, gets the whole file. */
static Status choose_range(const Exchange *exchange, const OpenFile *file, Range *range)
{
    *range = (Range){0, file->size};
    const char *text = exchange_parameter(exchange, "HTTP_RANGE");
    const char *condition = exchange_parameter(exchange, "HTTP_IF_RANGE");
    if (!text || strncmp(text, "bytes=", strlen("bytes=")) != 0 ||
        (condition && strcmp(condition, file->tag) != 0 && strcmp(condition, file->modified.text) != 0))
        return STATUS_OK;
    text += strlen("bytes=");
    off_t first = take_offset(&text);
    if (*text++ != '-')
        return STATUS_OK;
    off_t last = take_offset(&text);
    if (*text || (first < 0 && last < 0) || (last >= 0 && first > last))
        return STATUS_OK;
    if (first < 0)
        range->start = file->size - MIN(last, file->size);
    else
        *range = (Range){first, last < 0 || last >= file->size ? file->size : last + 1};
    return range->start < range->end ? STATUS_PARTIAL_CONTENT : STATUS_BAD_RANGE;
}

static void begin_file_response(Exchange *exchange, const char *path, const OpenFile *file, Status status,
                                Range range)
{
    char modified[80], tag[64], length[48], content_range[96];
    snprintf(modified, sizeof(modified), "Last-Modified: %s", file->modified.text);
    snprintf(tag, sizeof(tag), "ETag: %s", file->tag);
    snprintf(length, sizeof(length), "Content-Length: %jd", (intmax_t)(range.end - range.start));
    snprintf(content_range, sizeof(content_range), "Content-Range: bytes %jd-%jd/%jd", (intmax_t)range.start,
             (intmax_t)range.end - 1, (intmax_t)file->size);
    const char *headers[] = {modified, tag, type_header_of(path), length,
                             status == STATUS_PARTIAL_CONTENT ? content_range : "Accept-Ranges: bytes"};
    size_t count = status == STATUS_NOT_MODIFIED ? 2 : COUNT_OF(headers);
    begin_response(exchange, &(KilnHead){status, NULL, headers, count});
}

/* Returns whether it took the descriptor. */
static bool send_file(Exchange *exchange, const char *path, const OpenFile *file, bool wants_body)
{
    Range range = {0};
    Status status =
        is_cached_by_client(exchange, file) ? STATUS_NOT_MODIFIED : choose_range(exchange, file, &range);
    if (status == STATUS_BAD_RANGE) {
        char header[64];
        snprintf(header, sizeof(header), "Content-Range: bytes */%jd", (intmax_t)file->size);
        respond_with_status(exchange, status, header);
        return false;
    }
    begin_file_response(exchange, path, file, status, range);
    bool is_in_hand = (size_t)range.end <= file->start.length;
    if (is_in_hand) {
        exchange->protocol->add_output(
            exchange, (Span){file->start.data + range.start, (size_t)(range.end - range.start)});
    } else if (wants_body) {
        http_note_body_sent(exchange);
        server_send_file(exchange, file->descriptor, range.start, range.end);
    }
    server_end_response(exchange);
    return !is_in_hand && wants_body;
}

static Status examine(OpenFile *file, char *buffer)
{
    struct stat status;
    if (file->descriptor < 0)
        return errno == EACCES ? STATUS_FORBIDDEN : errno == ENOENT ? STATUS_NOT_FOUND : STATUS_SERVER_ERROR;
    if (fstat(file->descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return STATUS_NOT_FOUND;
    ssize_t count = pread(file->descriptor, buffer, FIRST_READ_SIZE, 0);
    if (count < 0)
        return STATUS_SERVER_ERROR;
    file->start = (Span){buffer, (size_t)count};
    file->size = status.st_size;
    file->modified = http_date_of(status.st_mtime);
    snprintf(file->tag, sizeof(file->tag), "\"%jx.%lx-%jx\"", (uintmax_t)status.st_mtime,
             status.st_mtim.tv_nsec, (uintmax_t)status.st_size);
    return starts_as_php(file->start) ? STATUS_NOT_FOUND : STATUS_OK;
}

void respond_with_file(Exchange *exchange, const char *path)
{
    const char *method = exchange_parameter(exchange, "REQUEST_METHOD");
    bool wants_body = strcmp(method, "GET") == 0;
    char buffer[FIRST_READ_SIZE];
    OpenFile file = {open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    Status status = examine(&file, buffer);
    if (status != STATUS_OK)
        respond_with_status(exchange, status, NULL);
    else if (!wants_body && strcmp(method, "HEAD") != 0)
        respond_with_status(exchange, STATUS_METHOD_NOT_ALLOWED, "Allow: GET, HEAD");
    else if (send_file(exchange, path, &file, wants_body))
        return;
    if (file.descriptor >= 0)
        close(file.descriptor);
}
