/* What the names of archives, aliases and entries may be, and what they say. */
#include "ext/phar/archive/archive.h"

/* Whether the file's own name has this extension, perhaps before others. */
static bool has_extension(Span path, Span extension)
{
    Span name = path_basename(path);
    for (size_t i = 1; i + extension.length <= name.length; i++) {
        size_t end = i + extension.length;
        if (memcmp(name.data + i, extension.data, extension.length) == 0 &&
            (end == name.length || name.data[end] == '.'))
            return true;
    }
    return false;
}

bool name_is_executable(Span path)
{
    return has_extension(path, SPAN(".phar"));
}

bool name_is_data(Span path)
{
    Span name = path_basename(path);
    return name.length > 2 && memchr(name.data + 1, '.', name.length - 2) && !name_is_executable(path);
}

Format format_of_name(Span path, Format otherwise)
{
    return has_extension(path, SPAN(".zip"))   ? FORMAT_ZIP
           : has_extension(path, SPAN(".tar")) ? FORMAT_TAR
                                               : otherwise;
}

bool alias_is_valid(Span alias)
{
    for (size_t i = 0; i < alias.length; i++) {
        if (strchr("/\\:;\r\n", alias.data[i]))
            return false;
    }
    return true;
}

const char *entry_name_fault(Span name)
{
    for (size_t i = 0; i < name.length; i++) {
        unsigned char c = (unsigned char)name.data[i];
        if (c == '\\')
            return "back-slash";
        if (c == '*')
            return "star";
        if (c < ' ')
            return "illegal character";
    }
    return name.length ? NULL : "empty entry";
}

bool entry_name_is_within(Span name, Span folder)
{
    return span_starts_with(name, folder) &&
           (name.length == folder.length || name.data[folder.length] == '/');
}

bool entry_name_is_magic(Span name)
{
    return entry_name_is_within(name, SPAN(".phar"));
}
