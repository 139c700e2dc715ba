/* The resolver and the system's log. This program stands in for both, so nothing leaves it. */
#undef _FORTIFY_SOURCE /* which renames syslog */
#include "base/text.h"
#include "tests/unit/php_program.h"

#include <netdb.h>
#include <resolv.h>
#include <syslog.h>

static Text logged;

void openlog(const char *ident, int option, int facility)
{
    text_printf(&logged, "%s/%d/%d ", ident, option, facility);
}

void syslog(int pri, const char *fmt, ...)
{
    va_list arguments;
    va_start(arguments, fmt);
    text_printf(&logged, "%d ", pri);
    text_vprintf(&logged, fmt, arguments);
    va_end(arguments);
}

void closelog(void)
{
    text_printf(&logged, "\n");
}

Test(services, log_has_an_entry_for_each_line_under_the_name_chosen)
{
    run_php("off", "syslog(LOG_INFO, \"a\\nb\\t%s\"); openlog('shop', LOG_PID, LOG_MAIL);"
                   "ini_set('error_log', 'syslog'); error_log('c'); closelog(); syslog(LOG_ERR, 'd');");
    const char *expected = "php/0/8 6 a\nphp/0/8 6 b\\x09%s\nshop/1/16 5 c\nphp/0/8 3 d\n";
    cr_expect(span_equal(text_span(&logged), span_of(expected)), "%.*s", SPAN_ARGS(text_span(&logged)));
    text_free(&logged);
}

int res_nsearch(res_state state, const char *name, int cls, int type, unsigned char *answer, int size)
{
    static const char message[] = "\0\0\x81\x80\0\1\0\3\0\0\0\1"
                                  "\4shop\4test\0\0\xFF\0\1"
                                  "\xC0\x0C\0\x0F\0\1\0\0\0\x3C\0\7\0\x0A\2mx\xC0\x0C"
                                  "\xC0\x0C\0\x10\0\1\0\0\0\x3C\0\5\1p\2qr"
                                  "\xC0\x0C\0\x1C\0\1\0\0\0\x3C\0\x10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1"
                                  "\xC0\x0C\0\1\0\1\0\0\0\x3C\0\4\x7F\0\0\1";
    state->res_h_errno = HOST_NOT_FOUND;
    if (strcmp(name, "none.test") == 0)
        return -1;
    memcpy(answer, message, sizeof(message) - 1);
    return (int)sizeof(message) - (strcmp(name, "cut.test") == 0 ? 3 : 1);
}

Test(services, answers_become_records)
{
    run_php("off",
            "$head = ['host' => 'shop.test', 'class' => 'IN', 'ttl' => 60];"
            "exit((int) !(dns_get_record('shop.test', DNS_ANY, $servers, $more) === ["
            "    $head + ['type' => 'MX', 'pri' => 10, 'target' => 'mx.shop.test'],"
            "    $head + ['type' => 'TXT', 'txt' => 'pqr', 'entries' => ['p', 'qr']],"
            "    $head + ['type' => 'AAAA', 'ipv6' => '::1']]"
            "  && $servers === [] && $more === [$head + ['type' => 'A', 'ip' => '127.0.0.1']]"
            "  && count(dns_get_record('shop.test', DNS_MX | DNS_AAAA)) === 2"
            "  && getmxrr('shop.test', $hosts, $weights) && [$hosts, $weights] === [['mx.shop.test'], [10]]"
            "  && checkdnsrr('shop.test') && !checkdnsrr('none.test') && dns_get_record('none.test') === []"
            "  && @dns_get_record('cut.test') === false));");
}
