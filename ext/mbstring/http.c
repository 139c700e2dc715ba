/* Converting a request's input and output, and reporting the settings. */
#include "ext/mbstring/http.stub.h"

#include "ext/mbstring/convert.stub.h"
#include "ext/mbstring/settings.h"
#include "ext/mbstring/settings.stub.h"
#include "ext/pcre/matcher.h"
#include "ext/standard/url/form.h"
#include "ext/standard/url/url.h"
#include "ext/standard/web/response.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

enum { HANDLER_START = 1, HANDLER_END = 8 };

INI_SETTING(ini_mb_converted_types, .name = "mbstring.http_output_conv_mimetypes",
            .default_text = "^(text/|application/xhtml\\+xml)", .extension = "mbstring");

typedef struct HttpState {
    const Encoding *parsed; /* what mb_parse_str last found */
    bool converts_output;
} HttpState;

static RequestState http_state = {.size = sizeof(HttpState)};

Value php_mb_parse_str(String *string, Value *result)
{
    EncodingList candidates;
    current_input_encodings(&candidates);
    String *bytes = url_decode(span_of(string->data), URL_FORM);
    const Encoding *encoding = candidates.count ? encoding_list_choose(&candidates, bytes) : NULL;
    string_release(bytes);
    if (candidates.count && !encoding)
        builtin_warning("Unable to detect encoding");
    ((HttpState *)request_state(&http_state))->parsed = encoding;

    Array *fields = array_empty();
    form_parse(&fields, span_of(string->data));
    Value variables = value_array(fields);
    if (encoding)
        place_replace(&variables,
                      php_mb_convert_encoding(variables, string_intern(span_of(internal_encoding()->name)),
                                              value_string(string_intern(span_of(encoding->name)))));
    place_assign(result, variables);
    return value_bool(string->length);
}

Value php_mb_http_input(String *type)
{
    const Encoding *parsed = ((HttpState *)request_state(&http_state))->parsed;
    if (!type)
        return parsed ? value_from_chars(parsed->name) : value_bool(false);
    char letter = type->length == 1 ? ascii_upper(type->data[0]) : '\0';
    if (!letter || !strchr("GPCSIL", letter))
        return throw_argument_value_error(1, "must be one of \"G\", \"P\", \"C\", \"S\", \"I\", or \"L\"");
    if (letter != 'I' && letter != 'L')
        return value_bool(false); /* the superglobals are never converted */
    EncodingList list;
    if (!current_input_encodings(&list))
        return letter == 'I' ? value_array(array_empty()) : value_bool(false);
    Array *names = array_empty();
    StringBuilder joined = {0};
    for (size_t i = 0; i < MAX(list.count, 1); i++) {
        const char *name = list.count ? list.items[i]->name : "pass";
        if (letter == 'I')
            array_append(&names, value_from_chars(name));
        else
            builder_printf(&joined, "%s%s", i ? "," : "", name);
    }
    return letter == 'I' ? value_array(names) : value_string(builder_finish(&joined));
}

/* The type that the script has set, without its parameters; NULL if it has set none. */
static String *chosen_content_type(void)
{
    Span label = SPAN("Content-Type:");
    Value lines = php_headers_list();
    String *type = NULL;
    array_each(entry, lines.array) {
        const char *line = entry_value(entry).string->data;
        if (!type && strncasecmp(line, label.data, label.length) == 0) {
            line += label.length + strspn(line + label.length, " ");
            type = string_new((Span){line, strcspn(line, ";")});
        }
    }
    value_release(lines);
    return type;
}

static bool is_converted_type(String *type)
{
    String *source =
        string_concat_spans(SPAN("\1"), string_span(ini_string(&ini_mb_converted_types)), SPAN("\1i"));
    const Pattern *pattern = pattern_find(source);
    string_release(source);
    if (!pattern)
        return false;
    Matcher matcher = matcher_start(pattern, type, 0);
    return matcher_next(&matcher);
}

/* Whether the response is text; if so, names the encoding in its header. */
static bool begin_output(const Encoding *encoding)
{
    String *type = chosen_content_type();
    bool is_text = !type || is_converted_type(type);
    if (is_text && *encoding->mime_name && !php_headers_sent(NULL, NULL).integer) {
        String *line = string_printf("Content-Type: %s; charset=%s", type ? type->data : "text/html",
                                     encoding->mime_name);
        php_header(line, true, 0);
        string_release(line);
    }
    string_release_nullable(type);
    return is_text;
}

Value php_mb_output_handler(String *string, int64_t status)
{
    HttpState *state = request_state(&http_state);
    const Encoding *encoding = output_encoding();
    if (encoding && status & HANDLER_START)
        state->converts_output = begin_output(encoding);
    bool converts = encoding && state->converts_output;
    if (status & HANDLER_END)
        state->converts_output = false;
    return value_string(converts ? encoding_encode(encoding, encoding_decode(internal_encoding(), string))
                                 : string_retain(string));
}

static Array *all_settings(void)
{
    Array *info = array_empty();
    Value input = php_mb_http_input(NULL);
    array_set_field(&info, "internal_encoding", php_mb_internal_encoding(NULL));
    if (input.type == TYPE_STRING)
        array_set_field(&info, "http_input", input);
    array_set_field(&info, "http_output", php_mb_http_output(NULL));
    array_set_field(&info, "http_output_conv_mimetypes",
                    value_string(string_retain(ini_string(&ini_mb_converted_types))));
    array_set_field(&info, "mail_charset", value_from_chars(mail_encodings()->charset));
    array_set_field(&info, "mail_header_encoding", value_from_chars(mail_encodings()->header));
    array_set_field(&info, "mail_body_encoding", value_from_chars(mail_encodings()->body));
    array_set_field(&info, "illegal_chars", value_int(*illegal_character_count()));
    array_set_field(&info, "encoding_translation", value_from_chars("Off"));
    array_set_field(&info, "language", php_mb_language(NULL));
    array_set_field(&info, "detect_order", php_mb_detect_order(value_null()));
    array_set_field(&info, "substitute_character", php_mb_substitute_character(value_null()));
    array_set_field(&info, "strict_detection",
                    value_from_chars(ini_bool(&ini_mb_strict_detection) ? "On" : "Off"));
    return info;
}

Value php_mb_get_info(String *type)
{
    Value result = value_array(all_settings());
    String *key = string_to_lower(type);
    const Value *setting = array_find_string(result.array, key);
    if (setting || string_is(key, "http_input")) {
        place_replace(&result, setting ? value_retain(*setting) : value_null());
    } else if (!string_is(key, "all")) {
        place_replace(&result, value_bool(false));
        builtin_warning("argument #1 ($type) must be a valid type");
    }
    string_release(key);
    return result;
}
