/* SplFileObject, which iterates over a file's lines or CSV records. */
#include "ext/spl/files/file.stub.h"
#include "ext/spl/files/file_info.h"
#include "ext/standard/file/handles.stub.h"
#include "ext/standard/file/status.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/string/scan.h"
#include "vm/builtin/call.h"

#include <inttypes.h>
#include <stdio.h>

enum { DROP_NEW_LINE = 1, READ_AHEAD = 2, SKIP_EMPTY = 4, READ_CSV = 8, PUBLIC_FLAGS = 15 };

Value php_SplFileObject___construct(Object *self, String *filename, String *mode, bool use_include_path,
                                    Resource *context)
{
    FileInfo *info = file_info_of(self);
    if (info->handle)
        return throw_plain_error("Cannot call constructor twice");
    if (php_is_dir(filename).integer)
        return throw_error(class_LogicException(), "Cannot use SplFileObject with directories");
    Class *usual = warnings_throw_as(class_RuntimeException());
    Value handle = php_fopen(filename, mode, use_include_path, context);
    warnings_throw_as(usual);
    if (handle.type != TYPE_RESOURCE)
        return exception_pending()
                   ? value_thrown()
                   : throw_error(class_RuntimeException(), "Cannot open file '%s'", filename->data);
    info->handle = handle.resource;
    ((Stream *)handle.resource->data)->pin_count++;
    string_put(&info->mode, string_retain(mode));
    file_info_set_path(info, filename);
    return value_null();
}

Value php_SplTempFileObject___construct(Object *self, int64_t max_memory)
{
    String *name = LITERAL("php://temp");
    if (max_memory < 0)
        name = LITERAL("php://memory");
    else if (builtin_argument_count())
        name = string_printf("php://temp/maxmemory:%" PRId64, max_memory);
    if (!value_is_thrown(php_SplFileObject___construct(self, name, LITERAL("wb"), false, NULL)))
        string_put(&file_info_of(self)->directory, string_empty());
    string_release(name);
    return value_null();
}

/* NULL if it threw. */
static FileInfo *file_of(Object *self)
{
    return file_info_stream(self) ? file_info_of(self) : NULL;
}

static Stream *stream_in(const FileInfo *file)
{
    return file->handle->data;
}

static bool has_current(const FileInfo *file)
{
    return file->line || file->record.type != TYPE_UNDEF;
}

static void forget_current(FileInfo *file)
{
    string_put(&file->line, NULL);
    place_replace(&file->record, value_undef());
}

static bool is_exhausted(const FileInfo *file, bool throws)
{
    bool is_at_end = stream_is_at_end(stream_in(file));
    if (is_at_end && throws)
        throw_error(class_RuntimeException(), "Cannot read from file %s", file->pathname->data);
    return is_at_end || exception_pending();
}

/* Makes the next line current. The index moves on by `step`. */
static bool read_plain_line(FileInfo *file, bool throws, int64_t step, bool keeps_ending)
{
    forget_current(file);
    if (is_exhausted(file, throws))
        return false;
    String *line =
        stream_read_line(stream_in(file), file->max_line_length ? (size_t)file->max_line_length : SIZE_MAX);
    line = line ? line : string_empty();
    size_t length = line->length;
    if (!keeps_ending && file->flags & DROP_NEW_LINE && length && line->data[length - 1] == '\n')
        length -= length > 1 && line->data[length - 2] == '\r' ? 2 : 1;
    string_put(&file->line, string_slice(line, 0, length));
    string_release(line);
    file->index += step;
    return true;
}

static bool is_blank(const FileInfo *file)
{
    bool drops_ending = file->flags & READ_CSV && file->flags & DROP_NEW_LINE;
    return !file->line->length ||
           (drops_ending && (string_is(file->line, "\n") || string_is(file->line, "\r\n")));
}

static bool read_record(FileInfo *file, CsvFormat format, bool throws)
{
    do {
        if (!read_plain_line(file, throws, file->line != NULL, true))
            return false;
    } while (file->flags & SKIP_EMPTY && is_blank(file));
    place_replace(&file->record, value_array(csv_parse(format, string_retain(file->line), stream_in(file))));
    return true;
}

static bool read_through_override(Object *self, FileInfo *file, bool throws)
{
    forget_current(file);
    Value line = is_exhausted(file, throws) ? value_thrown() : call_by_name(self, SPAN("getCurrentLine"));
    if (value_is_thrown(line))
        return false;
    file->index += has_current(file);
    forget_current(file);
    if (line.type == TYPE_STRING) {
        file->line = line.string;
        return true;
    }
    throw_type_error("%s::getCurrentLine(): Return value must be of type string, %s returned",
                     object_class(self)->name->data, value_name(line));
    value_release(line);
    return false;
}

static bool read_element(Object *self, FileInfo *file)
{
    if (file->flags & READ_CSV)
        return read_record(file, file->csv, false);
    bool is_overridden = find_override(object_class(self), SPAN("getCurrentLine"));
    while (is_overridden ? read_through_override(self, file, false)
                         : read_plain_line(file, false, file->line != NULL, false)) {
        if (!(file->flags & SKIP_EMPTY) || !file->line || !is_blank(file))
            return true;
        forget_current(file);
    }
    return false;
}

Value php_SplFileObject_rewind(Object *self)
{
    FileInfo *file = file_of(self);
    if (!file)
        return value_thrown();
    if (!stream_seek(stream_in(file), 0, SEEK_SET))
        return throw_error(class_RuntimeException(), "Cannot rewind file %s", file->pathname->data);
    forget_current(file);
    file->index = 0;
    if (file->flags & READ_AHEAD)
        read_element(self, file);
    return value_null();
}

Value php_SplFileObject_valid(Object *self)
{
    const FileInfo *file = file_of(self);
    return value_bool(file &&
                      (file->flags & READ_AHEAD ? has_current(file) : !stream_is_at_end(stream_in(file))));
}

Value php_SplFileObject_current(Object *self)
{
    FileInfo *file = file_of(self);
    if (!file || (!has_current(file) && !read_element(self, file)))
        return value_bool(false);
    return file->record.type != TYPE_UNDEF ? value_retain(file->record)
                                           : value_string(string_retain(file->line));
}

Value php_SplFileObject_key(Object *self)
{
    const FileInfo *file = file_of(self);
    return file ? value_int(file->index) : value_thrown();
}

Value php_SplFileObject_next(Object *self)
{
    FileInfo *file = file_of(self);
    if (!file)
        return value_thrown();
    forget_current(file);
    if (file->flags & READ_AHEAD)
        read_element(self, file);
    file->index++;
    return value_null();
}

Value php_SplFileObject_seek(Object *self, int64_t line)
{
    FileInfo *file = file_of(self);
    if (!file || line < 0)
        return throw_negative_argument(1);
    php_SplFileObject_rewind(self);
    for (int64_t i = 0; i < line; i++) {
        if (!read_element(self, file))
            return value_null();
    }
    if (line > 0 && !(file->flags & READ_AHEAD)) {
        file->index++;
        forget_current(file);
    }
    return value_null();
}

Value php_SplFileObject_fgets(Object *self)
{
    FileInfo *file = file_of(self);
    return file && read_plain_line(file, true, 1, false) ? value_string(string_retain(file->line))
                                                         : value_thrown();
}

Value php_SplFileObject___toString(Object *self)
{
    FileInfo *file = file_of(self);
    return file && (file->line || read_plain_line(file, true, 0, false))
               ? value_string(string_retain(file->line))
               : value_thrown();
}

Value php_SplFileObject_fscanf(Object *self, String *format, VarArgs variables)
{
    FileInfo *file = file_of(self);
    if (!file || !read_plain_line(file, true, file->line != NULL, false))
        return value_thrown();
    String *line = string_retain(file->line);
    Value result = scan_text(line->data, format, variables);
    string_release(line);
    return result;
}

Value php_SplFileObject_fgetcsv(Object *self, String *separator, String *enclosure, String *escape)
{
    FileInfo *file = file_of(self);
    CsvFormat format = file_info_of(self)->csv;
    if (!file || !csv_take_arguments(&format, 1, separator, enclosure, escape) ||
        !read_record(file, format, false))
        return value_bool(false);
    return value_retain(file->record);
}

Value php_SplFileObject_fputcsv(Object *self, Array *fields, String *separator, String *enclosure,
                                String *escape, String *eol)
{
    const FileInfo *file = file_of(self);
    CsvFormat format = file_info_of(self)->csv;
    if (!file || !csv_take_arguments(&format, 2, separator, enclosure, escape))
        return value_thrown();
    return csv_write(format, file->handle, fields, eol);
}

Value php_SplFileObject_setCsvControl(Object *self, String *separator, String *enclosure, String *escape)
{
    FileInfo *file = file_of(self);
    CsvFormat format = csv_default_format();
    if (!file)
        return value_thrown();
    format.escape = file->csv.escape;
    format.is_escape_chosen = file->csv.is_escape_chosen;
    if (csv_take_arguments(&format, 1, separator, enclosure, escape))
        file->csv = format;
    return value_null();
}

Value php_SplFileObject_getCsvControl(Object *self)
{
    CsvFormat format = file_info_of(self)->csv;
    Value control[] = {
        value_string(string_of_byte((unsigned char)format.separator)),
        value_string(string_of_byte((unsigned char)format.enclosure)),
        value_string(format.escape == CSV_NO_ESCAPE ? string_empty()
                                                    : string_of_byte((unsigned char)format.escape)),
    };
    return value_array(array_new_list(control, COUNT_OF(control)));
}

Value php_SplFileObject_setFlags(Object *self, int64_t flags)
{
    FileInfo *file = file_of(self);
    if (file)
        file->flags = flags;
    return value_null();
}

Value php_SplFileObject_getFlags(Object *self)
{
    const FileInfo *file = file_of(self);
    return file ? value_int(file->flags & PUBLIC_FLAGS) : value_thrown();
}

Value php_SplFileObject_setMaxLineLen(Object *self, int64_t max_length)
{
    FileInfo *file = file_of(self);
    if (!file || max_length < 0)
        return throw_negative_argument(1);
    file->max_line_length = max_length;
    return value_null();
}

Value php_SplFileObject_getMaxLineLen(Object *self)
{
    const FileInfo *file = file_of(self);
    return file ? value_int(file->max_line_length) : value_thrown();
}

Value php_SplFileObject_hasChildren(Object *self)
{
    return value_bool(false);
}

Value php_SplFileObject_getChildren(Object *self)
{
    return value_null();
}

/* The rest are the stream's own functions. */

static Value apply(Object *self, Value (*function)(Resource *handle))
{
    const FileInfo *file = file_of(self);
    return file ? function(file->handle) : value_thrown();
}

Value php_SplFileObject_eof(Object *self)
{
    return apply(self, php_feof);
}

Value php_SplFileObject_fflush(Object *self)
{
    return apply(self, php_fflush);
}

Value php_SplFileObject_ftell(Object *self)
{
    return apply(self, php_ftell);
}

Value php_SplFileObject_fpassthru(Object *self)
{
    return apply(self, php_fpassthru);
}

Value php_SplFileObject_fstat(Object *self)
{
    return apply(self, php_fstat);
}

Value php_SplFileObject_fgetc(Object *self)
{
    forget_current(file_info_of(self));
    Value byte = apply(self, php_fgetc);
    file_info_of(self)->index += byte.type == TYPE_STRING && byte.string->data[0] == '\n';
    return byte;
}

Value php_SplFileObject_fread(Object *self, int64_t length)
{
    const FileInfo *file = file_of(self);
    return file && length > 0 ? php_fread(file->handle, length) : throw_nonpositive_argument(1);
}

Value php_SplFileObject_fwrite(Object *self, String *data, Value length)
{
    const FileInfo *file = file_of(self);
    return file ? php_fwrite(file->handle, data, length) : value_thrown();
}

Value php_SplFileObject_fseek(Object *self, int64_t offset, int64_t whence)
{
    FileInfo *file = file_of(self);
    if (!file)
        return value_thrown();
    forget_current(file);
    return php_fseek(file->handle, offset, whence);
}

Value php_SplFileObject_flock(Object *self, int64_t operation, Value *would_block)
{
    const FileInfo *file = file_of(self);
    if (!file || !(operation & 3))
        return throw_argument_value_error(1, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN");
    return php_flock(file->handle, operation, would_block);
}

Value php_SplFileObject_ftruncate(Object *self, int64_t size)
{
    const FileInfo *file = file_of(self);
    if (!file || size < 0)
        return throw_negative_argument(1);
    if (!stream_in(file)->ops->truncate)
        return throw_error(class_LogicException(), "Can't truncate file %s", file->pathname->data);
    return php_ftruncate(file->handle, size);
}
