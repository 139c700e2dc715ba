/*
 * multipart/form-data, and the files that it brings.
 *
 * The body passes through a window of fixed size, so an upload takes no memory. A part's content is all
 * that comes before the next delimiter, "\n--" and the boundary; the window's last bytes are held back
 * until it is clear that no delimiter starts in them.
 */
#include "base/chars.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/url/form.h"
#include "ext/standard/web/input.stub.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

INI_SETTING(ini_file_uploads, .name = "file_uploads", .default_text = "1", .access = INI_SYSTEM);
INI_SETTING(ini_max_file_uploads, .name = "max_file_uploads", .default_text = "20",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_max_body_parts, .name = "max_multipart_body_parts", .default_text = "-1",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_upload_max_filesize, .name = "upload_max_filesize", .default_text = "2M",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_upload_tmp_dir, .name = "upload_tmp_dir", .access = INI_SYSTEM);
extern IniSetting ini_max_input_vars;

enum { WINDOW_SIZE = 32 * 1024, MAX_BOUNDARY_LENGTH = 5 * 1024 };

/* The values of the UPLOAD_ERR_ constants. */
typedef enum UploadError {
    UPLOAD_OK,
    UPLOAD_PAST_INI_SIZE,
    UPLOAD_PAST_FORM_SIZE,
    UPLOAD_PARTIAL,
    UPLOAD_NO_FILE,
    UPLOAD_NO_DIRECTORY = 6,
    UPLOAD_CANNOT_WRITE,
} UploadError;

/* The uploaded files that are still where they were put: their paths are the keys. */
static void start_uploads(void *state)
{
    *(Array **)state = array_empty();
}

static void delete_uploads(void *state)
{
    array_each(entry, *(Array **)state)
        unlink(entry_key(entry).string->data);
}

static RequestState uploads_state = {
    .size = sizeof(Array *), .init = start_uploads, .finish = delete_uploads};

typedef struct Parser {
    char window[WINDOW_SIZE];
    size_t start, end;
    String *delimiter;
    bool is_past_delimiter;
    Array **fields, **files;
    int64_t field_count, file_count;
    int64_t form_limit; /* MAX_FILE_SIZE, or zero */
} Parser;

typedef struct Part {
    String *name, *filename, *type; /* each may be NULL */
} Part;

/* False if no more came. */
static bool refill(Parser *parser)
{
    memmove(parser->window, parser->window + parser->start, parser->end - parser->start);
    parser->end -= parser->start;
    parser->start = 0;
    size_t room = WINDOW_SIZE - parser->end;
    size_t count = room && body_is_within_limit() ? body_consume(parser->window + parser->end, room) : 0;
    parser->end += count;
    return count;
}

static Span unread(const Parser *parser)
{
    return (Span){parser->window + parser->start, parser->end - parser->start};
}

/* Without its ending. False at the end of the body, or for a line longer than the window. */
static bool read_line(Parser *parser, Span *line)
{
    const char *newline;
    while (!(newline = memchr(unread(parser).data, '\n', unread(parser).length))) {
        if (!refill(parser))
            return false;
    }
    *line = span_between(unread(parser).data, newline);
    parser->start += line->length + 1;
    line->length -= line->length && newline[-1] == '\r';
    return true;
}

/* The next piece of a part's content. False after the last; is_past_delimiter tells whether it was whole. */
static bool read_content(Parser *parser, Span *piece)
{
    size_t held_back = parser->delimiter->length;
    while (!parser->is_past_delimiter) {
        Span rest = unread(parser);
        const char *found = memmem(rest.data, rest.length, parser->delimiter->data, held_back);
        if (found) {
            *piece = span_between(rest.data, found);
            parser->start += piece->length + held_back;
            piece->length -= piece->length && found[-1] == '\r';
            parser->is_past_delimiter = true;
            return true;
        }
        if (rest.length > held_back) {
            *piece = (Span){rest.data, rest.length - held_back};
            parser->start += piece->length;
            return true;
        }
        if (!refill(parser))
            break;
    }
    return false;
}

/* Takes a word, perhaps in quotes, up to a semicolon. */
static String *take_attribute_value(const char **text)
{
    const char *at = *text + strspn(*text, " \t");
    char quote = (char)(*at == '"' || *at == '\'' ? *at++ : '\0');
    StringBuilder value = {0};
    for (; *at && (quote ? *at != quote : *at != ';' && !char_is_space(*at)); at++) {
        at += at[0] == '\\' && (at[1] == '\\' || (quote && at[1] == quote));
        builder_append_char(&value, *at);
    }
    *text = at + strcspn(at, ";");
    return builder_finish(&value);
}

/* Of a header's value such as `form-data; name="a"`; NULL if it has none. */
static String *find_attribute(const char *text, Span wanted)
{
    while (*(text += strspn(text, "; \t"))) {
        Span name = {text, strcspn(text, "=;")};
        text += name.length;
        if (*text != '=')
            continue;
        text++;
        String *value = take_attribute_value(&text);
        if (span_equal_folded(name, wanted))
            return value;
        string_release(value);
    }
    return NULL;
}

static void read_header(Part *part, Span line)
{
    const char *colon = memchr(line.data, ':', line.length);
    if (!colon)
        return;
    Span name = span_between(line.data, colon);
    String *copy = string_new(span_from(line, name.length + 1));
    const char *value = copy->data + strspn(copy->data, " \t");
    if (span_equal_folded(name, SPAN("Content-Disposition")) && !part->name && !part->filename) {
        part->name = find_attribute(value, SPAN("name"));
        part->filename = find_attribute(value, SPAN("filename"));
    } else if (span_equal_folded(name, SPAN("Content-Type")) && !part->type) {
        part->type = string_new((Span){value, strcspn(value, ";")});
    }
    string_release(copy);
}

/* From just after a delimiter. False if no part follows. */
static bool read_headers(Parser *parser, Part *part)
{
    Span line;
    if (!read_line(parser, &line) || span_starts_with(line, SPAN("--")))
        return false;
    while (read_line(parser, &line)) {
        if (!line.length)
            return true;
        read_header(part, line);
    }
    return false;
}

static void read_field(Parser *parser, const Part *part)
{
    StringBuilder content = {0};
    for (Span piece; read_content(parser, &piece);)
        builder_append(&content, piece);
    String *value = builder_finish(&content);
    if (span_equal_folded(string_span(part->name), SPAN("MAX_FILE_SIZE")))
        parser->form_limit = string_to_int(value);
    if (form_count_field(&parser->field_count))
        form_assign(parser->fields, string_span(part->name), value_string(value));
    else
        string_release(value);
}

static UploadError copy_content(Parser *parser, int file, int64_t *size)
{
    int64_t limit = ini_int(&ini_upload_max_filesize);
    for (Span piece; read_content(parser, &piece);) {
        *size += (int64_t)piece.length;
        if (limit > 0 && *size > limit)
            return UPLOAD_PAST_INI_SIZE;
        if (parser->form_limit && *size > parser->form_limit)
            return UPLOAD_PAST_FORM_SIZE;
        if (write(file, piece.data, piece.length) != (ssize_t)piece.length)
            return UPLOAD_CANNOT_WRITE;
    }
    return parser->is_past_delimiter ? UPLOAD_OK : UPLOAD_PARTIAL;
}

/* Sets *path only if all is well. */
static UploadError store_file(Parser *parser, String **path, int64_t *size)
{
    String *chosen = ini_string(&ini_upload_tmp_dir), *fallback = temporary_directory(), *made;
    int file = chosen->length ? create_temporary_file(chosen->data, "php", &made) : -1;
    if (file < 0)
        file = create_temporary_file(fallback->data, "php", &made);
    string_release(fallback);
    if (file < 0)
        return UPLOAD_NO_DIRECTORY;
    UploadError error = copy_content(parser, file, size);
    close(file);
    if (error) {
        unlink(made->data);
        string_release(made);
    } else {
        array_set_name(request_state(&uploads_state), *path = made, value_null());
    }
    return error;
}

/* The file of the field a[b] is described in a[name][b], a[size][b] and so on. */
static void describe_file(Parser *parser, const String *field, const char *fact, Value value)
{
    int length = (int)strcspn(field->data, "[");
    String *name = string_printf("%.*s[%s]%s", length, field->data, fact, field->data + length);
    form_assign(parser->files, string_span(name), value);
    string_release(name);
}

/* Whether all that follows the base name is indexes, so that no field can pose as another's description. */
static bool is_sound_file_field(const char *name)
{
    name += strcspn(name, "[]");
    while (*name == '[') {
        name += 1 + strcspn(name + 1, "[]");
        if (*name++ != ']')
            return false;
    }
    return !*name;
}

static RequestState records_state = {.size = sizeof(Array *), .init = start_uploads};

const Array *multipart_upload_records(void)
{
    Array *const *records = request_state_if_started(&records_state);
    return records ? *records : NULL;
}

static void record_upload(const Part *part, String *path, UploadError error, int64_t size)
{
    Array *record = array_empty();
    array_set_field(&record, "field_name", value_string(string_retain(part->name)));
    array_set_field(&record, "name", value_string(string_retain(part->filename)));
    array_set_field(&record, "tmp_name", error ? value_null() : value_string(string_retain(path)));
    array_set_field(&record, "error", value_int(error));
    array_set_field(&record, "done", value_bool(true));
    array_set_field(&record, "start_time", value_int(time(NULL)));
    array_set_field(&record, "bytes_processed", value_int(size));
    array_append(request_state(&records_state), value_array(record));
}

static void read_file(Parser *parser, const Part *part)
{
    if (!ini_bool(&ini_file_uploads) || !is_sound_file_field(part->name->data))
        return;
    int64_t limit = ini_int(&ini_max_file_uploads), size = 0;
    parser->file_count += part->filename->length > 0;
    if (parser->file_count > limit) {
        if (parser->file_count - 1 == limit && part->filename->length)
            body_complain("Maximum number of allowable file uploads has been exceeded");
        return;
    }
    String *path = string_empty();
    UploadError error = part->filename->length ? store_file(parser, &path, &size) : UPLOAD_NO_FILE;
    record_upload(part, path, error, size);
    const char *base = part->filename->data + part->filename->length;
    while (base > part->filename->data && base[-1] != '/' && base[-1] != '\\')
        base--;
    describe_file(parser, part->name, "name", value_from_chars(base));
    describe_file(parser, part->name, "full_path", value_string(string_retain(part->filename)));
    describe_file(parser, part->name, "type", value_from_chars(part->type && !error ? part->type->data : ""));
    describe_file(parser, part->name, "tmp_name", value_string(path));
    describe_file(parser, part->name, "error", value_int(error));
    describe_file(parser, part->name, "size", value_int(error ? 0 : size));
}

static bool skip_to_delimiter(Parser *parser)
{
    for (Span piece; read_content(parser, &piece);)
        continue;
    bool is_found = parser->is_past_delimiter;
    parser->is_past_delimiter = false;
    return is_found;
}

static void read_parts(Parser *parser)
{
    int64_t limit = ini_int(&ini_max_body_parts);
    if (limit < 0)
        limit = ini_int(&ini_max_input_vars) + ini_int(&ini_max_file_uploads);
    bool goes_on = true;
    for (int64_t count = 1; goes_on && !exception_pending() && skip_to_delimiter(parser); count++) {
        Part part = {0};
        goes_on = read_headers(parser, &part);
        if (goes_on && count > limit) {
            body_complain("Multipart body parts limit exceeded %" PRId64
                          ". To increase the limit change max_multipart_body_parts in php.ini.",
                          limit);
            goes_on = false;
        }
        if (goes_on && part.name)
            (part.filename ? read_file : read_field)(parser, &part);
        string_release_nullable(part.name);
        string_release_nullable(part.filename);
        string_release_nullable(part.type);
    }
}

void multipart_parse(const char *content_type, Array **fields, Array **files)
{
    String *boundary = find_attribute(content_type, SPAN("boundary"));
    if (!boundary) {
        body_complain("Missing boundary in multipart/form-data POST data");
    } else if (boundary->length > MAX_BOUNDARY_LENGTH) {
        body_complain("Boundary too large in multipart/form-data POST data");
    } else {
        /* The first delimiter needs no newline before it. */
        Parser parser = {"\n", .end = 1, string_concat(LITERAL("\n--"), boundary), .fields = fields, files};
        read_parts(&parser);
        string_release(parser.delimiter);
    }
    string_release_nullable(boundary);
}

Value php_is_uploaded_file(String *filename)
{
    return value_bool(array_find_name(*(Array **)request_state(&uploads_state), filename));
}

Value php_move_uploaded_file(String *from, String *to)
{
    if (!php_is_uploaded_file(from).integer || !path_is_permitted(to->data))
        return value_bool(false);
    PathBuffer buffer;
    const char *target = system_path(&buffer, to->data);
    if (rename(from->data, target) == 0) {
        chmod(target, 0666 & ~request_umask());
    } else if (copy_file(from, to, NULL)) {
        unlink(from->data);
    } else {
        builtin_warning("Unable to move \"%s\" to \"%s\"", from->data, to->data);
        return value_bool(false);
    }
    array_remove(request_state(&uploads_state), key_of_name(from));
    return value_bool(true);
}
