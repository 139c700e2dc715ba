/* From CGI's parameters and the body to the superglobals. */
#include "base/chars.h"
#include "ext/standard/encoding/binary.h"
#include "ext/standard/url/form.h"
#include "ext/standard/url/url.h"
#include "ext/standard/web/input.stub.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/interp/variables.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

INI_SETTING(ini_post_data_reading, .name = "enable_post_data_reading", .default_text = "1",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_register_argc_argv, .name = "register_argc_argv", .default_text = "0",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_request_order, .name = "request_order", .access = INI_PERDIR | INI_SYSTEM);
extern IniSetting ini_variables_order;

typedef struct Input {
    Array *query, *fields, *cookies, *files;
} Input;

static void start_input(void *state)
{
    *(Input *)state = (Input){array_empty(), array_empty(), array_empty(), array_empty()};
}

static RequestState input_state = {.size = sizeof(Input), .init = start_input};

/* A client's Proxy header must not pass for the variable that chooses a program's proxy. */
static bool is_withheld(const char *name)
{
    return strcasecmp(name, "HTTP_PROXY") == 0;
}

const char *web_parameter(const char *name)
{
    const WebHost *web = request_host()->web;
    for (size_t i = web ? web->parameter_count : 0; i-- > 0;) {
        if (strcmp(web->parameters[i].name, name) == 0)
            return is_withheld(name) ? NULL : web->parameters[i].value;
    }
    return NULL;
}

const char *web_parameter_or_empty(const char *name)
{
    const char *value = web_parameter(name);
    return value ? value : "";
}

Array *web_environment(void)
{
    const WebHost *web = request_host()->web;
    Array *variables = environment_all();
    for (size_t i = 0; web && i < web->parameter_count; i++) {
        if (!is_withheld(web->parameters[i].name))
            array_set_span(&variables, span_of(web->parameters[i].name),
                           value_from_chars(web->parameters[i].value));
    }
    return variables;
}

/* Browsers vouch for names with these prefixes, so no other name may turn into one. */
static bool gains_secure_prefix(Span written, Span stored)
{
    return (span_starts_with(stored, SPAN("__Host-")) || span_starts_with(stored, SPAN("__Secure-"))) &&
           !span_starts_with(written, SPAN("__"));
}

/* Of two plain cookies with one name, the first is the more specific, and stays. */
static void add_cookie(Array **cookies, Span name, Span value)
{
    Array *alone = array_empty();
    form_assign(&alone, name, value_null());
    array_each(entry, alone) {
        ArrayKey key = entry_key(entry);
        bool is_repeated = entry.slot->type != TYPE_ARRAY && array_find(*cookies, key);
        if (!is_repeated && !(key.string && gains_secure_prefix(name, string_span(key.string))))
            form_assign(cookies, name, value_string(url_decode(value, URL_RAW)));
    }
    array_release(alone);
}

static void parse_cookies(Array **cookies, const char *text)
{
    int64_t count = 0;
    while (*(text += strspn(text, "; \t"))) {
        Span cookie = {text, strcspn(text, ";")}, name = {text, strcspn(text, "=;")};
        text += cookie.length;
        if (!form_count_field(&count))
            return;
        add_cookie(cookies, name, span_from(cookie, MIN(name.length + 1, cookie.length)));
    }
}

/* False if the body is not a form. */
static bool parse_posted(Input *input)
{
    const char *content_type = web_parameter_or_empty("CONTENT_TYPE");
    Span type = {content_type, strcspn(content_type, ";, ")};
    if (!body_is_within_limit())
        return true;
    if (span_equal_folded(type, SPAN("multipart/form-data"))) {
        multipart_parse(content_type, &input->fields, &input->files);
    } else if (span_equal_folded(type, SPAN("application/x-www-form-urlencoded"))) {
        Stream *body = body_open_stream();
        String *text = stream_read_all(body, SIZE_MAX);
        stream_release(body);
        if (body_is_within_limit())
            form_parse_separated(&input->fields, string_span(text), SPAN("&"));
        string_release(text);
    } else {
        return false;
    }
    return true;
}

/* The settings that request_parse_body can override. */
static const char *const body_options[] = {"max_file_uploads", "max_input_vars", "max_multipart_body_parts",
                                           "post_max_size", "upload_max_filesize"};

static IniSetting *setting_for_option(const String *name)
{
    for (size_t i = 0; name && i < COUNT_OF(body_options); i++) {
        if (span_equal_folded(string_span(name), span_of(body_options[i])))
            return ini_find(span_of(body_options[i]));
    }
    if (name && name->length)
        throw_value_error("Invalid key \"%s\" in $options argument", name->data);
    else
        throw_value_error("Invalid %s key in $options argument", name ? "empty string" : "integer");
    return NULL;
}

static void apply_body_option(IniSetting *setting, Value value)
{
    if (value.type != TYPE_INT && value.type != TYPE_STRING) {
        throw_value_error("Invalid %s value in $options argument", value_name(value));
        return;
    }
    String *text = value_to_string(value), *complaint;
    ini_parse_quantity(string_span(text), &complaint);
    ini_change(setting, text);
    string_release(text);
    if (complaint)
        raise_message(E_WARNING, running_location(), complaint);
}

static void parse_on_request(Input *input)
{
    const char *type = web_parameter_or_empty("CONTENT_TYPE");
    Class *previous = warnings_throw_as(class_RequestParseBodyException());
    if (!*type)
        body_complain("Request does not provide a content type");
    else if (!parse_posted(input))
        body_complain("Content-Type \"%.*s\" is not supported", (int)strcspn(type, ";, "), type);
    warnings_throw_as(previous);
}

Value php_request_parse_body(Array *options)
{
    array_each(entry, options ? options : array_empty()) {
        IniSetting *setting = exception_pending() ? NULL : setting_for_option(entry_key(entry).string);
        if (setting)
            apply_body_option(setting, entry_value(entry));
    }
    Input input;
    start_input(&input);
    if (!exception_pending())
        parse_on_request(&input);
    for (size_t i = 0; options && i < COUNT_OF(body_options); i++)
        ini_restore(ini_find(span_of(body_options[i])));
    return value_array(array_new_list((Value[]){value_array(input.fields), value_array(input.files)}, 2));
}

void web_read_input(void)
{
    Input *input = request_state(&input_state);
    if (superglobal_is_wanted('G'))
        form_parse(&input->query, span_of(web_parameter_or_empty("QUERY_STRING")));
    if (superglobal_is_wanted('C'))
        parse_cookies(&input->cookies, web_parameter_or_empty("HTTP_COOKIE"));
    if (superglobal_is_wanted('P') && ini_bool(&ini_post_data_reading) &&
        strcmp(web_parameter_or_empty("REQUEST_METHOD"), "POST") == 0)
        parse_posted(input);
}

static void add_credentials(Array **server, const char *authorization)
{
    if (strncasecmp(authorization, "Digest ", strlen("Digest ")) == 0)
        array_set_field(server, "PHP_AUTH_DIGEST", value_from_chars(authorization + strlen("Digest ")));
    if (strncasecmp(authorization, "Basic ", strlen("Basic ")) != 0)
        return;
    String *pair = base64_decode(span_of(authorization + strlen("Basic ")), false);
    const char *colon = pair ? strchr(pair->data, ':') : NULL;
    if (colon)
        array_set_field(server, "PHP_AUTH_USER", value_from_span(span_between(pair->data, colon)));
    if (colon && colon[1])
        array_set_field(server, "PHP_AUTH_PW", value_from_chars(colon + 1));
    string_release_nullable(pair);
}

static void add_query_as_arguments(Array **server, const char *query)
{
    Array *arguments = array_empty();
    for (bool has_more = *query; has_more; has_more = *query++) {
        Span word = {query, strcspn(query, "+")};
        array_append(&arguments, value_from_span(word));
        query += word.length;
    }
    array_set_field(server, "argv", value_array(arguments));
    array_set_field(server, "argc", value_int(array_count(arguments)));
}

static Array *server_variables(void)
{
    Array *server = web_environment();
    String *self =
        string_printf("%s%s", web_parameter_or_empty("SCRIPT_NAME"), web_parameter_or_empty("PATH_INFO"));
    array_set_field(&server, "PHP_SELF", value_string(self));
    add_credentials(&server, web_parameter_or_empty("HTTP_AUTHORIZATION"));
    server_variables_add_times(&server);
    if (ini_bool(&ini_register_argc_argv))
        add_query_as_arguments(&server, web_parameter_or_empty("QUERY_STRING"));
    return server;
}

/* The depth is within max_input_nesting_level. */
static void merge_into(Array **target, const Array *source)
{
    array_each(entry, source) {
        Value *slot = array_slot(target, entry_key(entry));
        if (slot->type == TYPE_ARRAY && entry.slot->type == TYPE_ARRAY)
            merge_into(&slot->array, entry.slot->array);
        else
            place_replace(slot, value_retain(*entry.slot));
    }
}

static Array *merged_input(const Input *input)
{
    const String *order = ini_value(&ini_request_order)->text;
    Array *merged = array_empty();
    for (const char *letter = (order ? order : ini_string(&ini_variables_order))->data; *letter; letter++) {
        switch (ascii_upper(*letter)) {
        case 'G': merge_into(&merged, input->query); break;
        case 'P': merge_into(&merged, input->fields); break;
        case 'C': merge_into(&merged, input->cookies); break;
        default: break;
        }
    }
    return merged;
}

Array *web_superglobal(const String *name)
{
    const Input *input = request_state(&input_state);
    if (string_is(name, "_GET"))
        return array_retain(input->query);
    if (string_is(name, "_POST"))
        return array_retain(input->fields);
    if (string_is(name, "_COOKIE"))
        return array_retain(input->cookies);
    if (string_is(name, "_FILES"))
        return array_retain(input->files);
    if (string_is(name, "_REQUEST"))
        return merged_input(input);
    if (string_is(name, "_SERVER"))
        return superglobal_is_wanted('S') ? server_variables() : array_empty();
    if (string_is(name, "_ENV"))
        return superglobal_is_wanted('E') ? web_environment() : array_empty();
    return NULL;
}

const String *server_variable(Span name)
{
    const Value *server = variables_find(globals_table(), LITERAL("_SERVER"));
    Value variables = server ? value_deref(*server) : value_null();
    const Value *found = variables.type == TYPE_ARRAY ? array_find_span(variables.array, name) : NULL;
    return found && value_deref(*found).type == TYPE_STRING ? value_deref(*found).string : NULL;
}

/* From HTTP_USER_AGENT to User-Agent; NULL for a parameter that stands for no header. */
static String *header_name_of(const char *parameter)
{
    if (span_starts_with(span_of(parameter), SPAN("HTTP_")))
        parameter += strlen("HTTP_");
    else if (strcmp(parameter, "CONTENT_TYPE") != 0 && strcmp(parameter, "CONTENT_LENGTH") != 0)
        return NULL;
    String *name = string_alloc(strlen(parameter));
    for (size_t i = 0; i < name->length; i++) {
        bool starts_word = i == 0 || parameter[i - 1] == '_';
        name->data[i] = (char)(parameter[i] == '_' ? '-'
                               : starts_word       ? parameter[i]
                                                   : ascii_lower(parameter[i]));
    }
    return name;
}

Value php_getallheaders(void)
{
    const WebHost *web = request_host()->web;
    Array *headers = array_empty();
    for (size_t i = 0; web && i < web->parameter_count; i++) {
        String *name = header_name_of(web->parameters[i].name);
        if (name)
            array_set_string(&headers, name, value_from_chars(web->parameters[i].value));
        string_release_nullable(name);
    }
    return value_array(headers);
}
