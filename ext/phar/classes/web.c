/* Phar::webPhar: an archive as a web site, whose files the path after the script's name selects. */
#include "ext/standard/web/web.h"
#include "ext/phar/classes/support.h"
#include "ext/standard/source/source.stub.h"
#include "vm/interp/call.h"
#include "vm/interp/variables.h"
#include "vm/object/callable.h"
#include "vm/request/loader.h"
#include "vm/request/output.h"

enum { SERVE_AS_PHP, SERVE_AS_SOURCE };

typedef enum Variable {
    VARIABLE_PHP_SELF,
    VARIABLE_REQUEST_URI,
    VARIABLE_SCRIPT_NAME,
    VARIABLE_SCRIPT_FILENAME,
    VARIABLE_COUNT
} Variable;

static const char *const variable_names[] = {"PHP_SELF", "REQUEST_URI", "SCRIPT_NAME", "SCRIPT_FILENAME"};
static const char expected_names[] =
    "expecting an array of any of these strings: PHP_SELF, REQUEST_URI, SCRIPT_FILENAME, SCRIPT_NAME";

/* Which of $_SERVER's elements should speak of the archive's inside. */
static RequestState munged_state = {.size = VARIABLE_COUNT * sizeof(bool)};

Value php_Phar_mungServer(Class *called, Array *variables)
{
    if (!array_count(variables) || array_count(variables) > VARIABLE_COUNT)
        return throw_error(class_PharException(), "%s values passed to Phar::mungServer(), %s",
                           array_count(variables) ? "Too many" : "No", expected_names);
    bool *is_munged = request_state(&munged_state);
    array_each(item, variables) {
        if (entry_value(item).type != TYPE_STRING)
            return throw_error(class_PharException(), "Non-string value passed to Phar::mungServer(), %s",
                               expected_names);
        for (Variable i = 0; i < VARIABLE_COUNT; i++)
            is_munged[i] |= string_equal_span(entry_value(item).string, span_of(variable_names[i]));
    }
    return value_null();
}

/* The old value stays, with PHAR_ before its name. */
static void replace_variable(Array **server, const char *name, Span value)
{
    const Value *old = array_find_span(*server, span_of(name));
    if (!old)
        return;
    Value kept = value_copy_deref(*old);
    String *key = string_printf("PHAR_%s", name);
    Value fresh = value_from_span(value);
    array_set_string(server, key, kept);
    array_set_span(server, span_of(name), fresh);
    string_release(key);
}

static Span after_script_name(const char *parameter)
{
    const char *script = web_parameter_or_empty("SCRIPT_NAME"), *text = web_parameter_or_empty(parameter);
    return span_of(strncmp(text, script, strlen(script)) == 0 ? text + strlen(script) : text);
}

static void adjust_server_variables(const String *url, const String *name, Span path_info)
{
    Value *place = place_deref(variables_place(globals_table(), LITERAL("_SERVER")));
    if (place->type != TYPE_ARRAY)
        return;
    String *script_name = string_concat(string_of_byte('/'), (String *)name);
    Span values[] = {span_of(web_parameter_or_empty("PATH_INFO")), after_script_name("REQUEST_URI"),
                     string_span(script_name), string_span(url)};
    if (path_info.length)
        replace_variable(&place->array, "PATH_INFO", path_info);
    replace_variable(&place->array, "PATH_TRANSLATED", string_span(url));
    const bool *is_munged = request_state(&munged_state);
    for (Variable i = 0; i < VARIABLE_COUNT; i++) {
        if (is_munged[i])
            replace_variable(&place->array, variable_names[i], values[i]);
    }
    string_release(script_name);
}

/* A media type, or one of the SERVE_AS numbers; borrowed. */
static Value type_of(const String *name, const Array *overrides)
{
    // clang-format off
    static const char *const types[][2] = {
        {"avi", "video/avi"}, {"bmp", "image/bmp"}, {"c", "text/plain"}, {"cc", "text/plain"}, {"cpp", "text/plain"},
        {"c++", "text/plain"}, {"css", "text/css"}, {"dtd", "text/plain"}, {"gif", "image/gif"}, {"h", "text/plain"},
        {"htm", "text/html"}, {"html", "text/html"}, {"htmls", "text/html"}, {"ico", "image/x-ico"},
        {"jpe", "image/jpeg"}, {"jpeg", "image/jpeg"}, {"jpg", "image/jpeg"}, {"js", "application/x-javascript"},
        {"log", "text/plain"}, {"mid", "audio/midi"}, {"midi", "audio/midi"}, {"mod", "audio/mod"},
        {"mov", "movie/quicktime"}, {"mp3", "audio/mp3"}, {"mpeg", "video/mpeg"}, {"mpg", "video/mpeg"},
        {"pdf", "application/pdf"}, {"png", "image/png"}, {"rng", "text/plain"}, {"swf", "application/shockwave-flash"},
        {"tif", "image/tiff"}, {"tiff", "image/tiff"}, {"txt", "text/plain"}, {"wav", "audio/wav"},
        {"xbm", "image/xbm"}, {"xml", "text/xml"}, {"xsd", "text/plain"},
    };
    // clang-format on
    const char *dot = strrchr(name->data, '.');
    const char *extension = dot ? dot + 1 : "";
    const Value *chosen = array_find_span(overrides, span_of(extension));
    if (chosen)
        return value_deref(*chosen);
    if (strcmp(extension, "php") == 0 || strcmp(extension, "inc") == 0 || strcmp(extension, "phps") == 0)
        return value_int(strcmp(extension, "phps") == 0 ? SERVE_AS_SOURCE : SERVE_AS_PHP);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(extension, types[i][0]) == 0)
            return value_string(string_intern(span_of(types[i][1])));
    }
    return value_string(LITERAL("application/octet-stream"));
}

/* Takes it. */
static void send_header(String *line)
{
    response_add_header(string_span(line), true);
    string_release(line);
}

static void send_status(const char *status)
{
    send_header(string_printf("HTTP/1.1 %s", status));
    output_printf("<html><head><title>%s</title></head><body><h1>%s</h1></body></html>", status, status);
}

static void send_file(String *url, const String *type)
{
    Stream *stream = stream_open(url, "rb", OPEN_REPORTS_ERRORS, NULL);
    struct stat status;
    if (!stream)
        return;
    send_header(string_printf("Content-type: %s", type->data));
    if (stream_stat(stream, &status))
        send_header(string_printf("Content-length: %zu", (size_t)status.st_size));
    stream_copy(stream, NULL, SIZE_MAX);
    stream_release(stream);
}

static void serve(const Archive *archive, const String *name, Value type, Span path_info)
{
    String *url = archive_url(archive, name);
    if (type.type == TYPE_STRING) {
        send_file(url, type.string);
    } else if (type.type != TYPE_INT || (type.integer != SERVE_AS_PHP && type.integer != SERVE_AS_SOURCE)) {
        throw_error(class_PharException(), "Unknown mime type specifier used, only Phar::PHP, Phar::PHPS and "
                                           "a mime type string are allowed");
    } else if (type.integer == SERVE_AS_SOURCE) {
        value_release(php_highlight_file(url, false));
    } else {
        adjust_server_variables(url, name, path_info);
        Value result;
        const Unit *unit = loader_include(REQUIRE, value_string(url), &result);
        if (unit)
            value_release(run_unit_for_builtin(unit));
    }
    string_release(url);
}

/* The longest start of the path that names a file; NULL if there is none. */
static String *find_file(Archive *archive, const String *path)
{
    for (Span start = string_span(path); start.length && !entry_name_is_magic(start);) {
        String *name = string_new(start);
        const Entry *entry = archive_find_target(archive, name);
        if ((entry && !entry->is_directory) || array_find_name(archive->mounts, name))
            return name;
        string_release(name);
        const char *slash = memrchr(start.data, '/', start.length);
        start.length = slash ? (size_t)(slash - start.data) : 0;
    }
    return NULL;
}

typedef struct Site {
    Archive *archive;
    const String *index, *not_found_script;
    const Array *types;
} Site;

static void respond(const Site *site, const String *requested)
{
    String *path = path_confine(string_span(requested));
    String *index = path_confine(site->index ? string_span(site->index) : SPAN("index.php"));
    String *name = find_file(site->archive, path->length ? path : index);
    String *fallback = path_confine(text_or_empty(site->not_found_script));
    if (name && !path->length) {
        send_header(LITERAL("HTTP/1.1 301 Moved Permanently"));
        send_header(string_printf("Location: %s/%s", web_parameter_or_empty("SCRIPT_NAME"), index->data));
    } else if (name) {
        serve(site->archive, name, type_of(name, site->types), span_from(string_span(path), name->length));
    } else if (archive_find(site->archive, fallback)) {
        serve(site->archive, fallback, value_int(SERVE_AS_PHP), SPAN(""));
    } else {
        send_status("404 Not Found");
    }
    string_release(fallback);
    string_release_nullable(name);
    string_release(index);
    string_release(path);
}

Value php_Phar_webPhar(Class *called, String *alias, String *index, String *not_found_script, Array *types,
                       const Callable *rewrite)
{
    Archive *archive = map_running_file(alias);
    if (!archive || !request_host()->web)
        return value_null();
    archive->users++;
    Value path = value_from_chars(web_parameter_or_empty("PATH_INFO"));
    if (rewrite)
        path = callable_call(rewrite, &path, 1);
    if (path.type == TYPE_STRING)
        respond(&(Site){archive, index, not_found_script, types}, path.string);
    else if (path.type == TYPE_BOOL && !path.integer)
        send_status("403 Access Denied");
    else if (!exception_pending())
        throw_error(class_PharException(), "phar error: rewrite callback must return a string or false");
    value_release(path);
    archive->users--;
    return exception_pending() ? value_thrown() : throw_exit();
}
