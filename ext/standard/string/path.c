#include "ext/standard/string/path.h"

#include "base/chars.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/path.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

enum { INFO_DIRNAME = 1, INFO_BASENAME = 2, INFO_EXTENSION = 4, INFO_FILENAME = 8, INFO_ALL = 15 };

static Span without_trailing_slashes(Span path)
{
    while (path.length && path.data[path.length - 1] == '/')
        path.length--;
    return path;
}

Span path_basename(Span path)
{
    path = without_trailing_slashes(path);
    const char *slash = memrchr(path.data, '/', path.length);
    return slash ? span_between(slash + 1, span_end(path)) : path;
}

Span path_dirname(Span path)
{
    if (!path.length)
        return path;
    Span name = path_basename(path);
    if (name.length && name.data == path.data)
        return SPAN(".");
    Span directory = without_trailing_slashes(span_between(path.data, name.data));
    return (Span){path.data, MAX(directory.length, 1)};
}

Value php_basename(String *path, String *suffix)
{
    Span name = path_basename(string_span(path));
    if (suffix->length < name.length &&
        string_equal_span(suffix, span_from(name, name.length - suffix->length)))
        name.length -= suffix->length;
    return value_of_part(path, name);
}

Value php_dirname(String *path, int64_t levels)
{
    if (levels < 1)
        return throw_argument_value_error(2, "must be greater than or equal to 1");
    Span directory = string_span(path);
    size_t before;
    do {
        before = directory.length;
        directory = path_dirname(directory);
    } while (--levels && directory.length < before);
    return value_from_span(directory);
}

Value php_pathinfo(String *path, int64_t flags)
{
    Span directory = path_dirname(string_span(path));
    Span name = path_basename(string_span(path));
    const char *dot = memrchr(name.data, '.', name.length);
    directory.length = strnlen(directory.data, directory.length);

    Array *info = array_empty();
    if (flags & INFO_DIRNAME && directory.length)
        array_set_field(&info, "dirname", value_from_span(directory));
    if (flags & INFO_BASENAME)
        array_set_field(&info, "basename", value_of_part(path, name));
    if (flags & INFO_EXTENSION && dot)
        array_set_field(&info, "extension", value_from_span(span_between(dot + 1, span_end(name))));
    if (flags & INFO_FILENAME)
        array_set_field(&info, "filename", value_of_part(path, dot ? span_between(name.data, dot) : name));
    if (flags == INFO_ALL)
        return value_array(info);
    Value first = array_count(info) ? value_retain(*array_value_at(info, 0)) : value_string(string_empty());
    array_release(info);
    return first;
}
