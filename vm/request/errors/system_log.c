#include "vm/request/system_log.h"

#include "vm/request/ini.h"
#include "vm/value/string_builder.h"

#include <pthread.h>
#include <syslog.h>

enum { NO_FACILITY = -1 };

typedef struct Identity {
    String *name; /* NULL unless the script has opened the log */
    int options, facility;
} Identity;

static RequestState identity_state = {.size = sizeof(Identity)};

/* "LOG_MAIL" or "mail". */
static int facility_named(const String *text)
{
    static const struct {
        const char *name;
        int facility;
    } facilities[] = {
        {"auth", LOG_AUTH},     {"security", LOG_AUTH}, {"authpriv", LOG_AUTHPRIV}, {"cron", LOG_CRON},
        {"daemon", LOG_DAEMON}, {"ftp", LOG_FTP},       {"kern", LOG_KERN},         {"lpr", LOG_LPR},
        {"mail", LOG_MAIL},     {"news", LOG_NEWS},     {"syslog", LOG_SYSLOG},     {"user", LOG_USER},
        {"uucp", LOG_UUCP},     {"local0", LOG_LOCAL0}, {"local1", LOG_LOCAL1},     {"local2", LOG_LOCAL2},
        {"local3", LOG_LOCAL3}, {"local4", LOG_LOCAL4}, {"local5", LOG_LOCAL5},     {"local6", LOG_LOCAL6},
        {"local7", LOG_LOCAL7},
    };
    Span name = span_from(string_span(text), strncmp(text->data, "LOG_", 4) == 0 ? 4 : 0);
    for (size_t i = 0; i < COUNT_OF(facilities); i++) {
        if (span_equal_folded(name, span_of(facilities[i].name)))
            return facilities[i].facility;
    }
    return NO_FACILITY;
}

static bool accept_filter(const IniValue *value)
{
    const String *name = value->text;
    return string_is(name, "all") || string_is(name, "no-ctrl") || string_is(name, "ascii") ||
           string_is(name, "raw");
}

INI_SETTING(ini_syslog_facility, .name = "syslog.facility", .default_text = "LOG_USER", .access = INI_SYSTEM);
INI_SETTING(ini_syslog_ident, .name = "syslog.ident", .default_text = "php", .access = INI_SYSTEM);
INI_SETTING(ini_syslog_filter, .name = "syslog.filter", .default_text = "no-ctrl", .accept = accept_filter);

void system_log_close(void)
{
    Identity *identity = request_state(&identity_state);
    string_release_nullable(identity->name);
    identity->name = NULL;
}

void system_log_open(String *name, int options, int facility)
{
    system_log_close();
    *(Identity *)request_state(&identity_state) = (Identity){string_retain(name), options, facility};
}

static Identity current_identity(void)
{
    const Identity *chosen = request_state(&identity_state);
    if (chosen->name)
        return *chosen;
    int facility = facility_named(ini_string(&ini_syslog_facility));
    return (Identity){ini_string(&ini_syslog_ident), 0, facility == NO_FACILITY ? LOG_USER : facility};
}

/* The C library has one identity for the process, so requests take turns with it. */
static void write_entry(int priority, Span entry)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    Identity identity = current_identity();
    pthread_mutex_lock(&lock);
    openlog(identity.name->data, identity.options, identity.facility);
    syslog(priority, "%.*s", SPAN_ARGS(entry));
    closelog();
    pthread_mutex_unlock(&lock);
}

void system_log_write(int priority, Span message)
{
    const String *filter = ini_string(&ini_syslog_filter);
    if (string_is(filter, "raw")) {
        write_entry(priority, message);
        return;
    }
    bool keeps_controls = string_is(filter, "all");
    bool keeps_high_bytes = !string_is(filter, "ascii");
    StringBuilder line = {0};
    for (size_t i = 0; i < message.length; i++) {
        unsigned char byte = (unsigned char)message.data[i];
        if (byte == '\n') {
            write_entry(priority, builder_span(&line));
            line.length = 0;
        } else if (byte < ' ' ? keeps_controls : byte <= '~' || (byte >= 0x80 && keeps_high_bytes)) {
            builder_append_char(&line, (char)byte);
        } else {
            builder_printf(&line, "\\x%02x", byte);
        }
    }
    write_entry(priority, builder_span(&line));
    builder_discard(&line);
}
