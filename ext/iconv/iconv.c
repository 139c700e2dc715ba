/* The C library's character set conversion. Text is measured and searched as UCS-4. */
#include "ext/iconv/iconv.stub.h"

#include "ext/iconv/conversion.h"
#include "ext/standard/encoding/settings.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"

#include <errno.h>
#include <gnu/libc-version.h>

enum { LONGEST_NAME = 64, WIDE = 4 };

#define WIDE_ENCODING LITERAL("UCS-4LE")

Value constant_ICONV_VERSION(void)
{
    return value_from_chars(gnu_get_libc_version());
}

static bool deprecate_setting(const char *name)
{
    builtin_deprecated("Use of iconv.%s is deprecated", name);
    return true;
}

static bool is_short(const IniValue *value)
{
    return !value->text || value->text->length < LONGEST_NAME;
}

static bool accept_input_encoding(const IniValue *value)
{
    return is_short(value) && deprecate_setting("input_encoding");
}

static bool accept_output_encoding(const IniValue *value)
{
    return is_short(value) && deprecate_setting("output_encoding");
}

static bool accept_internal_encoding(const IniValue *value)
{
    return is_short(value) && deprecate_setting("internal_encoding");
}

INI_SETTING(ini_iconv_input, .name = "iconv.input_encoding", .default_text = "", .extension = "iconv",
            .accept = accept_input_encoding, .is_applied_at_start = true);
INI_SETTING(ini_iconv_output, .name = "iconv.output_encoding", .default_text = "", .extension = "iconv",
            .accept = accept_output_encoding, .is_applied_at_start = true);
INI_SETTING(ini_iconv_internal, .name = "iconv.internal_encoding", .default_text = "", .extension = "iconv",
            .accept = accept_internal_encoding, .is_applied_at_start = true);

static String *own_or_general(IniSetting *own, String *(*general)(void))
{
    return ini_string(own)->length ? ini_string(own) : general();
}

String *iconv_internal_encoding(void)
{
    return own_or_general(&ini_iconv_internal, configured_internal_encoding);
}

bool encoding_name_fits(const String *name)
{
    if (name->length < LONGEST_NAME)
        return true;
    builtin_warning("Encoding parameter exceeds the maximum allowed length of %d characters", LONGEST_NAME);
    return false;
}

int conversion_append(StringBuilder *output, Span bytes, const char *to, const char *from)
{
    iconv_t converter = converter_for(to, from);
    if (!converter)
        return NO_SUCH_CONVERSION;
    int error = converter_run(converter, &bytes, output);
    while (error == EILSEQ && strstr(to, "//IGNORE"))
        error = bytes.length ? converter_run(converter, &bytes, output) : 0;
    converter_finish(converter, output);
    return error;
}

String *conversion_finish(StringBuilder *output, int problem, const char *to, const char *from)
{
    if (!problem)
        return builder_finish(output);
    builder_discard(output);
    if (problem == NO_SUCH_CONVERSION)
        builtin_warning("Wrong encoding, conversion from \"%s\" to \"%s\" is not allowed", from, to);
    else if (problem == MALFORMED_HEADER || problem == E2BIG)
        builtin_warning(problem == E2BIG ? "Buffer length exceeded" : "Malformed string");
    else
        builtin_notice("Detected an %s character in input string",
                       problem == EINVAL ? "incomplete multibyte" : "illegal");
    return NULL;
}

/* NULL after a diagnostic. */
static String *convert(Span bytes, const String *to, const String *from)
{
    StringBuilder result = {0};
    if (!encoding_name_fits(to) || !encoding_name_fits(from))
        return NULL;
    return conversion_finish(&result, conversion_append(&result, bytes, to->data, from->data), to->data,
                             from->data);
}

Value php_iconv(String *from_encoding, String *to_encoding, String *string)
{
    return value_string_or_false(convert(string_span(string), to_encoding, from_encoding));
}

static const String *name_or_default(const String *encoding)
{
    return encoding ? encoding : iconv_internal_encoding();
}

static String *widen(const String *string, const String *encoding)
{
    return convert(string_span(string), WIDE_ENCODING, name_or_default(encoding));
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
    String *result = convert(part, name_or_default(encoding), WIDE_ENCODING);
    string_release(wide);
    return value_string_or_false(result);
}

static Value wide_position(Span text, Span wanted, int64_t offset, bool wants_last)
{
    int64_t count = (int64_t)(text.length / WIDE);
    if (offset < -count || offset > count)
        return throw_outside_haystack(3);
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
    array_set_field(&all, "input_encoding",
                    value_string(string_retain(own_or_general(&ini_iconv_input, configured_input_encoding))));
    array_set_field(
        &all, "output_encoding",
        value_string(string_retain(own_or_general(&ini_iconv_output, configured_output_encoding))));
    array_set_field(&all, "internal_encoding", value_string(string_retain(iconv_internal_encoding())));
    if (span_equal_folded(string_span(type), SPAN("all")))
        return value_array(all);
    String *key = string_to_lower(type);
    const Value *found = array_find_string(all, key);
    Value result = found ? value_retain(*found) : value_bool(false);
    string_release(key);
    array_release(all);
    return result;
}

Value php_iconv_set_encoding(String *type, String *encoding)
{
    IniSetting *const settings[] = {&ini_iconv_input, &ini_iconv_output, &ini_iconv_internal};
    if (!encoding_name_fits(encoding))
        return value_bool(false);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (span_equal_folded(string_span(type), span_of(settings[i]->name + strlen("iconv."))))
            return value_bool(ini_change(settings[i], encoding));
    }
    return value_bool(false);
}
