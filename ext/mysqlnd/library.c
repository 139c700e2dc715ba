/* The library, and its errors in PHP's words. */
#include "ext/mysqlnd/mysqlnd.h"
#include "vm/request/name.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>

static void set_up(void)
{
    mariadb.mysql_server_init(0, NULL, NULL);
}

SHARED_LIBRARY_DEFINE(mariadb, MARIADB_SYMBOLS, "libmariadb.so.3", set_up);

void mysqlnd_error_clear(MysqlError *error)
{
    error->code = 0;
    memcpy(error->state, "00000", sizeof error->state);
    error->message[0] = '\0';
}

bool mysqlnd_fail(MysqlError *error, unsigned code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
    memcpy(error->state, "HY000", sizeof error->state);
    return false;
}

bool mysqlnd_fail_out_of_sync(MysqlError *error)
{
    return mysqlnd_fail(error, CR_COMMANDS_OUT_OF_SYNC,
                        "Commands out of sync; you can't run this command now");
}

/* The library's message ends with errno in brackets; that of a refusal is still the one of connect(2). */
static bool fail_to_connect(MysqlError *error, const char *message)
{
    const char *bracket = strrchr(message, '(');
    int cause = bracket ? (int)strtol(bracket + 1, NULL, 10) : 0;
    return mysqlnd_fail(error, CR_CONNECTION_ERROR, "%s",
                        cause > 0 ? strerrordesc_np(cause == EINPROGRESS ? ECONNREFUSED : cause) : message);
}

/* The library's message has the host in quotes, and then getaddrinfo's result in brackets. */
static bool fail_to_resolve(MysqlError *error, const char *message)
{
    const char *start = strchr(message, '\''), *end = strrchr(message, '\''),
               *bracket = strrchr(message, '(');
    if (start == end || !bracket)
        return mysqlnd_fail(error, CR_CONNECTION_ERROR, "%s", message);
    return mysqlnd_fail(error, CR_CONNECTION_ERROR,
                        "php_network_getaddresses: getaddrinfo for %.*s failed: %s", (int)(end - start - 1),
                        start + 1, gai_strerror((int)strtol(bracket + 1, NULL, 10)));
}

bool mysqlnd_fail_as(MysqlError *error, unsigned code, const char *state, const char *message)
{
    switch (code) {
    case 0:
    case CR_SERVER_GONE_ERROR:
    case CR_SERVER_LOST:
    case CR_ERR_NET_READ:
    case CR_ERR_NET_WRITE:
    case CR_STMT_CLOSED: return mysqlnd_fail(error, CR_SERVER_GONE_ERROR, "MySQL server has gone away");
    case CR_CONNECTION_ERROR:
    case CR_CONN_HOST_ERROR: return fail_to_connect(error, message);
    case CR_UNKNOWN_HOST: return fail_to_resolve(error, message);
    default:
        mysqlnd_fail(error, code, "%s", message);
        (void)snprintf(error->state, sizeof error->state, "%s", state);
        return false;
    }
}

String *mysqlnd_client_info(void)
{
    return string_printf("mysqlnd %s", constant_peek(SPAN("PHP_VERSION")).string->data);
}

int64_t mysqlnd_client_version(void)
{
    return constant_peek(SPAN("PHP_VERSION_ID")).integer;
}

Value mysqlnd_unsigned_value(uint64_t number)
{
    return number <= INT64_MAX ? value_int((int64_t)number) : value_string(string_printf("%" PRIu64, number));
}
