#include "ext/standard/mail/mail.h"

#include "base/chars.h"
#include "base/trim.h"
#include "ext/date/date.stub.h"
#include "ext/standard/mail/mail.stub.h"
#include "ext/standard/stream/stream.h"
#include "ext/standard/system/command.stub.h"
#include "ext/standard/system/process.stub.h"
#include "ext/standard/system/spawn.h"
#include "vm/array/array.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"
#include "vm/request/system_log.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <syslog.h>
#include <unistd.h>

static bool accept_line_mode(const IniValue *value)
{
    const String *mode = value->text;
    if (!mode->length || string_is(mode, "crlf") || string_is(mode, "lf") || string_is(mode, "mixed") ||
        string_is(mode, "os"))
        return true;
    builtin_warning(
        "Invalid value \"%s\" for mail.cr_lf_mode. Must be one of: \"crlf\", \"lf\", \"mixed\", \"os\"",
        mode->data);
    return false;
}

INI_SETTING(ini_sendmail_path, .name = "sendmail_path", .default_text = "/usr/sbin/sendmail -t -i",
            .access = INI_SYSTEM);
INI_SETTING(ini_mail_adds_origin, .name = "mail.add_x_header", .default_text = "0",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_mail_line_mode, .name = "mail.cr_lf_mode", .default_text = "crlf",
            .access = INI_PERDIR | INI_SYSTEM, .accept = accept_line_mode, .is_applied_at_start = true);
INI_SETTING(ini_mail_mixes_breaks, .name = "mail.mixed_lf_and_crlf", .default_text = "0",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_mail_forced_options, .name = "mail.force_extra_parameters",
            .access = INI_PERDIR | INI_SYSTEM);
INI_SETTING(ini_mail_log, .name = "mail.log", .access = INI_PERDIR | INI_SYSTEM);
/* As in PHP, these three have an effect only on Windows. */
INI_SETTING(ini_sendmail_from, .name = "sendmail_from");
INI_SETTING(ini_smtp_host, .name = "SMTP", .default_text = "localhost");
INI_SETTING(ini_smtp_port, .name = "smtp_port", .default_text = "25");

Span mail_line_break(void)
{
    const String *mode = ini_string(&ini_mail_line_mode);
    bool uses_crlf = (!mode->length || string_is(mode, "crlf")) && !ini_bool(&ini_mail_mixes_breaks);
    return uses_crlf ? SPAN("\r\n") : SPAN("\n");
}

String *mail_clean_field(Span value)
{
    value = span_trim_end(value, ASCII_SPACES);
    StringBuilder clean = {0};
    for (size_t i = 0; i < value.length; i++) {
        Span rest = span_from(value, i);
        if (span_starts_with(rest, SPAN("\r\n ")) || span_starts_with(rest, SPAN("\r\n\t"))) {
            size_t length = 2 + strspn(rest.data + 2, " \t");
            builder_append(&clean, (Span){rest.data, length});
            i += length - 1;
        } else {
            unsigned char byte = (unsigned char)*rest.data;
            builder_append_char(&clean, byte < ' ' || byte == 0x7F ? ' ' : *rest.data);
        }
    }
    return builder_finish(&clean);
}

static void log_mail(const Mail *mail, String *path)
{
    SourceLocation where = running_location();
    String *entry = string_printf("mail() on [%s:%u]: To: %.*s -- Headers: %.*s -- Subject: %.*s",
                                  where.file ? where.file->data : "[no active file]", where.line,
                                  SPAN_ARGS(mail->to), SPAN_ARGS(mail->headers), SPAN_ARGS(mail->subject));
    for (char *at = entry->data; (at = strpbrk(at, "\r\n"));)
        *at = ' ';
    Stream *log = NULL;
    if (string_is(path, "syslog"))
        system_log_write(LOG_NOTICE, string_span(entry));
    else
        log = stream_open(path, "a", OPEN_REPORTS_ERRORS, NULL);
    if (log) {
        Value stamp = php_date(LITERAL("\\[d-M-Y H:i:s e\\] "), value_null());
        String *line = string_concat_spans(string_span(stamp.string), string_span(entry), SPAN("\n"));
        stream_write(log, string_span(line));
        stream_release(log);
        string_release(line);
        value_release(stamp);
    }
    string_release(entry);
}

/* An empty line would end the headers, and let whoever chose their text write the body. */
static bool has_stray_line_break(Span headers)
{
    if (headers.length && (headers.data[0] <= ' ' || headers.data[0] > '~' || headers.data[0] == ':'))
        return true;
    for (size_t i = 0; i < headers.length; i++) {
        if (headers.data[i] != '\r' && headers.data[i] != '\n')
            continue;
        i += span_starts_with(span_from(headers, i), SPAN("\r\n")) ? 2 : 1;
        if (i == headers.length || headers.data[i] == '\r' || headers.data[i] == '\n')
            return true;
    }
    return false;
}

static void append_origin(StringBuilder *text)
{
    const String *file = running_location().file;
    const char *slash = file ? strrchr(file->data, '/') : NULL;
    builder_printf(text, "X-PHP-Originating-Script: %" PRId64 ":%s", php_getmyuid().integer,
                   slash  ? slash + 1
                   : file ? file->data
                          : "");
    builder_append(text, mail_line_break());
}

static void append_body(StringBuilder *text, Span body)
{
    bool drops_returns = string_is(ini_string(&ini_mail_line_mode), "lf");
    for (const char *at; drops_returns && (at = memmem(body.data, body.length, "\r\n", 2));
         body = span_between(at + 1, span_end(body)))
        builder_append(text, span_between(body.data, at));
    builder_append(text, body);
}

static String *compose(const Mail *mail)
{
    Span end = mail_line_break();
    StringBuilder text = {0};
    builder_printf(&text, "To: %.*s%sSubject: %.*s%s", SPAN_ARGS(mail->to), end.data,
                   SPAN_ARGS(mail->subject), end.data);
    if (ini_bool(&ini_mail_adds_origin))
        append_origin(&text);
    if (mail->headers.length)
        builder_printf(&text, "%.*s%s", SPAN_ARGS(mail->headers), end.data);
    builder_append(&text, end);
    append_body(&text, mail->body);
    builder_append(&text, end);
    return builder_finish(&text);
}

/* NULL if it threw. */
static String *delivery_command(String *options)
{
    String *forced = ini_value(&ini_mail_forced_options)->text;
    if (!forced && !options)
        return string_retain(ini_string(&ini_sendmail_path));
    Value escaped = php_escapeshellcmd(forced ? forced : options);
    if (escaped.type != TYPE_STRING)
        return NULL;
    String *command = string_concat_spans(string_span(ini_string(&ini_sendmail_path)), SPAN(" "),
                                          string_span(escaped.string));
    value_release(escaped);
    return command;
}

/* A program that stops reading says by its status how it fared. */
static void write_while_read(int descriptor, Span text)
{
    while (text.length) {
        ssize_t count = write(descriptor, text.data, text.length);
        if (count < 0 && errno != EINTR)
            return;
        text = span_from(text, (size_t)MAX(count, 0));
    }
}

/* The program's status as waitpid gives it, or -1. */
static int feed_program(String *command, Span text)
{
    int ends[2];
    Launch job = {shell_arguments(command)};
    pid_t child = -1;
    if (pipe2(ends, O_CLOEXEC) == 0) {
        posix_spawn_file_actions_init(&job.actions);
        posix_spawn_file_actions_adddup2(&job.actions, ends[0], STDIN_FILENO);
        child = launch(&job);
        close(ends[0]);
        write_while_read(ends[1], child < 0 ? SPAN("") : text);
        close(ends[1]);
    }
    array_release((Array *)job.arguments);
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static bool judge_status(int status)
{
    if (status < 0)
        builtin_warning("Could not execute mail delivery program '%s'", ini_string(&ini_sendmail_path)->data);
    else if (WIFSIGNALED(status))
        builtin_warning("Sendmail killed by signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != EX_OK && WEXITSTATUS(status) != EX_TEMPFAIL)
        builtin_warning("Sendmail exited with non-zero exit code %d", WEXITSTATUS(status));
    else
        return true;
    return false;
}

bool mail_send(const Mail *mail)
{
    if (ini_string(&ini_mail_log)->length)
        log_mail(mail, ini_string(&ini_mail_log));
    if (has_stray_line_break(mail->headers)) {
        builtin_warning("Multiple or malformed newlines found in additional_header");
        return false;
    }
    String *command = exception_pending() ? NULL : delivery_command(mail->options);
    if (!command)
        return false;
    String *text = compose(mail);
    int status = feed_program(command, string_span(text));
    string_release(text);
    string_release(command);
    return judge_status(status);
}

Value php_mail(String *to, String *subject, String *message, Value additional_headers,
               String *additional_params)
{
    String *headers = mail_headers_of_argument(additional_headers, 4);
    if (!headers)
        return value_thrown();
    String *clean_to = mail_clean_field(string_span(to));
    String *clean_subject = mail_clean_field(string_span(subject));
    bool is_sent =
        mail_send(&(Mail){string_span(clean_to), string_span(clean_subject), string_span(headers),
                          string_span(message), additional_params->length ? additional_params : NULL});
    string_release(clean_subject);
    string_release(clean_to);
    string_release(headers);
    return value_bool(is_sent);
}
