/* The C library's character set conversion. Text is measured and searched as UCS-4. */
#include "ext/iconv/iconv.stub.h"

#include "ext/standard/encoding/converter.h"
#include "ext/standard/encoding/settings.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

#include <errno.h>
#include <gnu/libc-version.h>

enum { LONGEST_NAME = 64, WIDE = 4 };

static const char wide_encoding[] = "UCS-4LE";

Value constant_ICONV_VERSION(void)
{
    return value_from_chars(gnu_get_libc_version());
}

/* NULL after a diagnostic. */
static String *convert(Span bytes, const char *to, const char *from)
{
    if (strlen(to) >= LONGEST_NAME || strlen(from) >= LONGEST_NAME) {
        builtin_warning("Encoding parameter exceeds the maximum allowed length of %d characters",
                        LONGEST_NAME);
        return NULL;
    }
    iconv_t converter = converter_for(to, from);
    if (!converter) {
        builtin_warning("Wrong encoding, conversion from \"%s\" to \"%s\" is not allowed", from, to);
        return NULL;
    }
    StringBuilder result = {0};
    int error = converter_run(converter, &bytes, &result);
    while (error == EILSEQ && strstr(to, "//IGNORE"))
        error = bytes.length ? converter_run(converter, &bytes, &result) : 0;
    converter_finish(converter, &result);
    if (!error)
        return builder_finish(&result);
    builder_discard(&result);
    builtin_notice("Detected an %s character in input string",
                   error == EINVAL ? "incomplete multibyte" : "illegal");
    return NULL;
}

Value php_iconv(String *from_encoding, String *to_encoding, String *string)
{
    return value_string_or_false(convert(string_span(string), to_encoding->data, from_encoding->data));
}

static const char *name_or_default(const String *encoding)
{
    return (encoding ? encoding : configured_internal_encoding())->data;
}

static String *widen(const String *string, const String *encoding)
{
    return convert(string_span(string), wide_encoding, name_or_default(encoding));
}

Value php_iconv_strlen(String *string, String *encoding)
{
    String *wide = widen(string, encoding);
    Value length = wide ? value_int(wide->length / WIDE) : value_bool(false);
    string_release_nullable(wide);
    return length;
}

Value php_iconv_substr(String *string, int64_t offset, Value length, String *encoding)
{
    String *wide = widen(string, encoding);
    if (!wide)
        return value_bool(false);
    Span range = span_clamp((Span){wide->data, wide->length / WIDE}, offset, int_or(length, INT64_MAX));
    Span part = {wide->data + (range.data - wide->data) * WIDE, range.length * WIDE};
    String *result = convert(part, name_or_default(encoding), wide_encoding);
    string_release(wide);
    return value_string_or_false(result);
}

static Value wide_position(Span text, Span wanted, int64_t offset, bool wants_last)
{
    int64_t count = (int64_t)(text.length / WIDE);
    if (offset < -count || offset > count)
        return throw_argument_value_error(3, "must be contained in argument #1 ($haystack)");
    Value position = value_bool(false);
    for (int64_t i = offset < 0 ? offset + count : offset; wanted.length && i < count; i++) {
        if (!span_starts_with(span_from(text, (size_t)i * WIDE), wanted))
            continue;
        position = value_int(i);
        if (!wants_last)
            break;
    }
    return position;
}

static Value position(const String *haystack, const String *needle, int64_t offset, const String *encoding,
                      bool wants_last)
{
    String *text = widen(haystack, encoding);
    String *wanted = text ? widen(needle, encoding) : NULL;
    Value result = wanted ? wide_position(string_span(text), string_span(wanted), offset, wants_last)
                          : value_bool(false);
    string_release_nullable(wanted);
    string_release_nullable(text);
    return result;
}

Value php_iconv_strpos(String *haystack, String *needle, int64_t offset, String *encoding)
{
    return position(haystack, needle, offset, encoding, false);
}

Value php_iconv_strrpos(String *haystack, String *needle, String *encoding)
{
    return position(haystack, needle, 0, encoding, true);
}

Value php_iconv_get_encoding(String *type)
{
    Array *all = array_empty();
    array_set_field(&all, "input_encoding", value_string(string_retain(configured_input_encoding())));
    array_set_field(&all, "output_encoding", value_string(string_retain(configured_output_encoding())));
    array_set_field(&all, "internal_encoding", value_string(string_retain(configured_internal_encoding())));
    if (span_equal_folded(string_span(type), SPAN("all")))
        return value_array(all);
    String *key = string_to_lower(type);
    const Value *found = array_find_string(all, key);
    Value result = found ? value_retain(*found) : value_bool(false);
    string_release(key);
    array_release(all);
    return result;
}
