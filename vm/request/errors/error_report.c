/* Recording, logging and showing the diagnostics that no handler took. */
#include "vm/array/array.h"
#include "vm/interp/backtrace.h"
#include "vm/request/environment.h"
#include "vm/request/error_handler.h"
#include "vm/request/ini.h"
#include "vm/request/internal.h"
#include "vm/request/output.h"
#include "vm/request/system_log.h"
#include "vm/value/string_builder.h"

#include <fcntl.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

INI_SETTING(ini_display_errors, .name = "display_errors", .default_text = "1");
INI_SETTING(ini_html_errors, .name = "html_errors", .default_text = "0");
INI_SETTING(ini_log_errors, .name = "log_errors", .default_text = "0");
static bool accept_log_path(const IniValue *value)
{
    return !value->text->length || string_is(value->text, "syslog") || path_is_permitted(value->text->data);
}

INI_SETTING(ini_error_log, .name = "error_log", .accept = accept_log_path);
INI_SETTING(ini_error_log_mode, .name = "error_log_mode", .default_text = "0644");
INI_SETTING(ini_error_prepend_string, .name = "error_prepend_string");
INI_SETTING(ini_error_append_string, .name = "error_append_string");
INI_SETTING(ini_ignore_repeated_errors, .name = "ignore_repeated_errors", .default_text = "0");
INI_SETTING(ini_ignore_repeated_source, .name = "ignore_repeated_source", .default_text = "0");

static RequestState last_error_state = {.size = sizeof(LastError)};

const LastError *last_error(void)
{
    return request_state(&last_error_state);
}

static void replace_last_error(LastError next)
{
    LastError *last = request_state(&last_error_state);
    LastError old = *last;
    *last = next;
    string_release_nullable(old.message);
    string_release_nullable(old.where.file);
    array_release_nullable(old.trace);
}

void last_error_clear(void)
{
    replace_last_error((LastError){0});
}

static const char *level_title(ErrorLevel level)
{
    switch (level) {
    case E_ERROR:
    case E_CORE_ERROR:
    case E_COMPILE_ERROR:
    case E_USER_ERROR: return "Fatal error";
    case E_RECOVERABLE_ERROR: return "Recoverable fatal error";
    case E_WARNING:
    case E_CORE_WARNING:
    case E_COMPILE_WARNING:
    case E_USER_WARNING: return "Warning";
    case E_PARSE: return "Parse error";
    case E_NOTICE:
    case E_USER_NOTICE: return "Notice";
    case E_DEPRECATED:
    case E_USER_DEPRECATED: return "Deprecated";
    default: return "Unknown error";
    }
}

static bool append_to_log_file(const char *path, Span message)
{
    PathBuffer buffer;
    int file = open(system_path(&buffer, path), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC,
                    (mode_t)ini_int(&ini_error_log_mode));
    if (file < 0)
        return false;
    time_t now = time(NULL);
    struct tm parts;
    char stamp[48];
    size_t length = strftime(stamp, sizeof(stamp), "[%d-%b-%Y %H:%M:%S UTC] ", gmtime_r(&now, &parts));
    String *line = string_concat_spans((Span){stamp, length}, message, SPAN("\n"));
    output_sync(); /* the file may be where the output goes */
    bool is_written = write(file, line->data, line->length) >= 0;
    string_release(line);
    close(file);
    return is_written;
}

static void write_to_log(Span message, int priority)
{
    String *path = ini_string(&ini_error_log);
    if (string_is(path, "syslog")) {
        system_log_write(priority, message);
        return;
    }
    if (path->length && append_to_log_file(path->data, message))
        return;
    String *line = string_concat_spans(message, SPAN("\n"), SPAN(""));
    output_error(string_span(line));
    string_release(line);
}

void error_log_write(Span message)
{
    write_to_log(message, LOG_NOTICE);
}

static int priority_of(ErrorLevel level)
{
    if (level & E_FATAL_LEVELS)
        return LOG_ERR;
    if (level & (E_DEPRECATED | E_USER_DEPRECATED))
        return LOG_INFO;
    return level & (E_NOTICE | E_USER_NOTICE) ? LOG_NOTICE : LOG_WARNING;
}

static void append_html(StringBuilder *text, const char *plain)
{
    for (; *plain; plain++) {
        switch (*plain) {
        case '&': builder_append_chars(text, "&amp;"); break;
        case '<': builder_append_chars(text, "&lt;"); break;
        case '>': builder_append_chars(text, "&gt;"); break;
        case '"': builder_append_chars(text, "&quot;"); break;
        default: builder_append_char(text, *plain);
        }
    }
}

static void append_trace(StringBuilder *text, const LastError *error)
{
    if (!error->trace)
        return;
    String *trace = backtrace_to_string(error->trace, true);
    builder_append_chars(text, "\nStack trace:\n");
    builder_append_string(text, trace);
    string_release(trace);
}

static void append_plain_report(StringBuilder *text, const LastError *error, const char *gap)
{
    builder_printf(text, "%s:%s", level_title(error->level), gap);
    builder_append_string(text, error->message);
    builder_printf(text, " in %s on line %u", error->where.file->data, error->where.line);
    append_trace(text, error);
}

static void append_html_report(StringBuilder *text, const LastError *error)
{
    builder_printf(text, "<br />\n<b>%s</b>:  ", level_title(error->level));
    if (error->level & (E_ERROR | E_PARSE))
        append_html(text, error->message->data);
    else
        builder_append_chars(text, error->message->data);
    builder_printf(text, " in <b>%s</b> on line <b>%u</b><br />", error->where.file->data, error->where.line);
    append_trace(text, error);
}

static void log_error(const LastError *error)
{
    StringBuilder text = {0};
    builder_append_chars(&text, "PHP ");
    append_plain_report(&text, error, "  ");
    write_to_log(builder_span(&text), priority_of(error->level));
    builder_discard(&text);
}

static void show_error(const LastError *error, bool on_error_channel)
{
    StringBuilder text = {0};
    if (on_error_channel) {
        append_plain_report(&text, error, " ");
        builder_append_char(&text, '\n');
        output_error(builder_span(&text));
    } else {
        builder_append_string(&text, ini_string(&ini_error_prepend_string));
        if (ini_bool(&ini_html_errors)) {
            append_html_report(&text, error);
        } else {
            builder_append_char(&text, '\n');
            append_plain_report(&text, error, " ");
        }
        builder_append_char(&text, '\n');
        builder_append_string(&text, ini_string(&ini_error_append_string));
        output_write(builder_span(&text));
    }
    builder_discard(&text);
}

static void publish(const LastError *error)
{
    Span display = string_span(ini_string(&ini_display_errors));
    bool on_error_channel = span_equal_folded(display, SPAN("stderr")) || span_equal(display, SPAN("2"));
    bool is_shown =
        on_error_channel || ini_bool(&ini_display_errors) || span_equal_folded(display, SPAN("stdout"));
    bool would_show_twice = on_error_channel && !ini_string(&ini_error_log)->length;
    bool would_hide_bad_setting = request->is_configuring && !is_shown;
    if ((ini_bool(&ini_log_errors) && !would_show_twice) || would_hide_bad_setting)
        log_error(error);
    if (is_shown)
        show_error(error, on_error_channel);
}

static bool is_ignored_repetition(SourceLocation where, const String *message)
{
    const LastError *last = last_error();
    return ini_bool(&ini_ignore_repeated_errors) && last->message && string_equal(last->message, message) &&
           (ini_bool(&ini_ignore_repeated_source) ||
            (last->where.line == where.line && string_equal(last->where.file, where.file)));
}

void error_report(ErrorLevel level, SourceLocation where, String *message, Array *trace)
{
    if (is_ignored_repetition(where, message))
        return;
    string_retain(where.file);
    LastError error = {level, string_retain(message), where, trace ? array_retain(trace) : NULL};
    replace_last_error(error);
    if (level & E_FATAL_LEVELS && request_host()->web)
        web_hooks.note_fatal_error(ini_bool(&ini_display_errors));
    const RequestHost *host = request_host();
    if (host->note_error && level & (request->error_reporting | E_FATAL_LEVELS))
        host->note_error(host->data, level, message, where.file, where.line);
    if (request->error_reporting & level || level & (E_CORE_ERROR | E_CORE_WARNING))
        publish(&error);
}
