/* Opening and closing connections. */
#include "ext/database/pool.h"
#include "ext/mysqlnd/mysqlnd.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>

INI_SETTING(ini_mysqlnd_read_timeout, .name = "mysqlnd.net_read_timeout", .default_text = "86400",
            .extension = "mysqlnd");
INI_SETTING(ini_mysqlnd_public_key, .name = "mysqlnd.sha256_server_public_key", .extension = "mysqlnd",
            .access = INI_PERDIR);

MysqlLink *mysqlnd_link_new(void)
{
    MysqlLink *link = heap_alloc_zeroed(sizeof *link);
    link->count = 1;
    link->options.init_commands = array_empty();
    mysqlnd_error_clear(&link->error);
    return link;
}

void mysqlnd_link_release(MysqlLink *link)
{
    if (--link->count)
        return;
    mysqlnd_close(link);
    for (size_t i = 0; i < MYSQL_TEXT_COUNT; i++)
        string_release_nullable(link->options.texts[i]);
    array_release(link->options.init_commands);
    heap_free(link, sizeof *link);
}

void mysqlnd_set_text(MysqlLink *link, MysqlText which, String *text)
{
    string_release_nullable(link->options.texts[which]);
    link->options.texts[which] = text && text->length ? string_retain(text) : NULL;
}

/* Options */

static void set_path(MYSQL *handle, enum mysql_option option, const String *path)
{
    PathBuffer buffer;
    if (path && path->length)
        mariadb.mysql_optionsv(handle, option, system_path(&buffer, path->data));
}

static bool has_tls_settings(const MysqlOptions *options)
{
    for (size_t i = MYSQL_TEXT_SSL_KEY; i <= MYSQL_TEXT_SSL_CIPHER; i++) {
        if (options->texts[i])
            return true;
    }
    return false;
}

static void require_tls(MYSQL *handle, const MysqlOptions *options)
{
    my_bool yes = true,
            verifies = options->verification == VERIFY_ALWAYS ||
                       (options->verification == VERIFY_IF_CONFIGURED && has_tls_settings(options));
    set_path(handle, MYSQL_OPT_SSL_KEY, options->texts[MYSQL_TEXT_SSL_KEY]);
    set_path(handle, MYSQL_OPT_SSL_CERT, options->texts[MYSQL_TEXT_SSL_CERT]);
    if (verifies) { /* given an authority, the library would verify in any case */
        set_path(handle, MYSQL_OPT_SSL_CA, options->texts[MYSQL_TEXT_SSL_CA]);
        set_path(handle, MYSQL_OPT_SSL_CAPATH, options->texts[MYSQL_TEXT_SSL_CAPATH]);
    }
    if (options->texts[MYSQL_TEXT_SSL_CIPHER])
        mariadb.mysql_optionsv(handle, MYSQL_OPT_SSL_CIPHER, options->texts[MYSQL_TEXT_SSL_CIPHER]->data);
    mariadb.mysql_optionsv(handle, MYSQL_OPT_SSL_ENFORCE, &yes);
    mariadb.mysql_optionsv(handle, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
}

/* The library counts in milliseconds, in an int. */
static void set_timeout(MYSQL *handle, enum mysql_option option, unsigned chosen, IniSetting *fallback)
{
    int64_t wanted = chosen ? chosen : fallback ? ini_int(fallback) : 0;
    unsigned seconds = (unsigned)MIN(MAX(wanted, 0), INT_MAX / 1000);
    mariadb.mysql_optionsv(handle, option, &seconds);
}

static void apply_options(MYSQL *handle, const MysqlOptions *options)
{
    const String *charset = options->texts[MYSQL_TEXT_CHARSET], *key = options->texts[MYSQL_TEXT_PUBLIC_KEY];
    unsigned has_infile = true; /* it may be allowed later, so mysqlnd_serve_infile decides each time */
    my_bool handles_expiry = (my_bool)options->handles_expired_passwords;
    set_timeout(handle, MYSQL_OPT_CONNECT_TIMEOUT, options->connect_timeout,
                ini_find(SPAN("default_socket_timeout")));
    set_timeout(handle, MYSQL_OPT_READ_TIMEOUT, options->read_timeout, &ini_mysqlnd_read_timeout);
    set_path(handle, MYSQL_SERVER_PUBLIC_KEY, key ? key : ini_string(&ini_mysqlnd_public_key));
    mariadb.mysql_optionsv(handle, MYSQL_SET_CHARSET_NAME, charset ? charset->data : "utf8mb4");
    mariadb.mysql_optionsv(handle, MYSQL_OPT_LOCAL_INFILE, &has_infile);
    mariadb.mysql_optionsv(handle, MYSQL_OPT_CAN_HANDLE_EXPIRED_PASSWORDS, &handles_expiry);
}

/* Sessions */

static bool check_charset(MysqlLink *link, const char *name)
{
    return (strcasecmp(name, "auto") != 0 && mariadb.mariadb_get_charset_by_name(name)) ||
           mysqlnd_fail(&link->error, CR_CANT_READ_CHARSET, "Invalid character set was provided");
}

bool mysqlnd_set_charset(MysqlLink *link, const char *name)
{
    return mysqlnd_begin(link, &link->error) && check_charset(link, name) &&
           mysqlnd_check(link, !mariadb.mysql_set_character_set(link->handle, name));
}

/* PHP's driver speaks the character set of the server's greeting, unless it is told another. */
static bool adopt_server_charset(MysqlLink *link)
{
    const MARIADB_CHARSET_INFO *wanted = mariadb.mariadb_get_charset_by_nr(link->handle->server_language);
    if (link->options.texts[MYSQL_TEXT_CHARSET] || !wanted || wanted->nr == link->handle->charset->nr ||
        wanted->char_minlen > 1)
        return true;
    String *sql = string_printf("SET NAMES %s COLLATE %s", wanted->csname, wanted->name);
    bool is_done = mysqlnd_query(link, string_span(sql));
    string_release(sql);
    if (is_done)
        link->handle->charset = wanted;
    return is_done;
}

static bool start_session(MysqlLink *link)
{
    mysqlnd_serve_infile(link);
    if (!adopt_server_charset(link))
        return false;
    array_each(entry, link->options.init_commands) {
        if (!mysqlnd_query(link, string_span(entry.slot->string)) || !mysqlnd_skip_results(link))
            return false;
    }
    link->affected_rows = 0;
    return true;
}

bool mysqlnd_change_user(MysqlLink *link, const char *user, const char *password, const char *database)
{
    if (!mysqlnd_begin(link, &link->error))
        return false;
    mariadb.mysql_optionsv(link->handle, MYSQL_SET_CHARSET_NAME, link->handle->charset->csname);
    string_release_nullable(link->pool_key); /* it is no longer the connection that its key describes */
    link->pool_key = NULL;
    return mysqlnd_check(link, !mariadb.mysql_change_user(link->handle, user, password, database));
}

/* Opening */

static void close_handle(void *handle)
{
    mariadb.mysql_close(handle);
}

static String *pool_key_of(const MysqlTarget *target, const MysqlOptions *options)
{
    const char *parts[] = {target->host, target->user, target->password, target->database, target->socket};
    StringBuilder key = {0};
    builder_printf(&key, "%u %lu %u %d %d %d", target->port, target->flags, options->read_timeout,
                   options->verification, options->allows_infile, options->handles_expired_passwords);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        builder_printf(&key, "%c%s", 0, parts[i]);
    for (size_t i = 0; i < MYSQL_TEXT_COUNT; i++)
        builder_printf(&key, "%c%s", 0, options->texts[i] ? options->texts[i]->data : "");
    return builder_finish(&key);
}

/* Logging in again restores the database and character set, and shows whether the server is still there. */
static bool reuse(MysqlLink *link, const MysqlTarget *target)
{
    while ((link->handle = pool_take(string_span(link->pool_key), close_handle))) {
        if (!mariadb.mysql_change_user(link->handle, target->user, target->password, target->database))
            return true;
        close_handle(link->handle);
    }
    return false;
}

/* A host may be written with its port, as in db:3307 and [::1]:3307. */
static String *split_host(const char *host, unsigned *port)
{
    const char *bracket = *host == '[' ? strchr(host, ']') : NULL;
    const char *colon = strchr(bracket ? bracket : host, ':');
    if (colon && strchr(colon + 1, ':'))
        colon = NULL;
    if (colon)
        *port = (unsigned)strtoul(colon + 1, NULL, 10);
    if (bracket)
        return string_new((Span){host + 1, (size_t)(bracket - host - 1)});
    return string_new(colon ? (Span){host, (size_t)(colon - host)} : span_of(host));
}

static bool dial(MysqlLink *link, const MysqlTarget *target)
{
    bool wants_tls = target->flags & CLIENT_SSL || has_tls_settings(&link->options);
    bool is_local = !*target->host || strcasecmp(target->host, "localhost") == 0;
    unsigned protocol = is_local ? MYSQL_PROTOCOL_SOCKET : MYSQL_PROTOCOL_TCP;
    unsigned port = target->port ? target->port : MARIADB_PORT;
    String *host = split_host(is_local ? "localhost" : target->host, &port);
    PathBuffer socket;
    link->handle = mariadb.mysql_init(NULL);
    if (!link->handle)
        panic("out of memory");
    apply_options(link->handle, &link->options);
    mysqlnd_serve_infile(link);
    mariadb.mysql_optionsv(link->handle, MYSQL_OPT_PROTOCOL, &protocol);
    if (wants_tls)
        require_tls(link->handle, &link->options);
    bool is_open = mariadb.mysql_real_connect(
        link->handle, host->data, target->user, target->password, *target->database ? target->database : NULL,
        port, is_local && *target->socket ? system_path(&socket, target->socket) : NULL,
        target->flags | CLIENT_MULTI_RESULTS | CLIENT_PS_MULTI_RESULTS);
    string_release(host);
    if (!mysqlnd_check(link, is_open)) {
        memcpy(link->error.state, "HY000", sizeof link->error.state);
        return false;
    }
    fcntl(mariadb.mysql_get_socket(link->handle), F_SETFD, FD_CLOEXEC);
    return !wants_tls || mariadb.mysql_get_ssl_cipher(link->handle) ||
           mysqlnd_fail(&link->error, CR_CONNECTION_ERROR, "Cannot connect to MySQL using SSL");
}

static void leave_pool(MysqlLink *link)
{
    string_release_nullable(link->pool_key);
    link->pool_key = NULL;
}

bool mysqlnd_connect(MysqlLink *link, const MysqlTarget *target)
{
    const String *charset = link->options.texts[MYSQL_TEXT_CHARSET];
    output_sync();
    mysqlnd_close(link);
    mysqlnd_error_clear(&link->error);
    if (charset && !check_charset(link, charset->data))
        return mysqlnd_fail(&link->error, CR_CANT_READ_CHARSET, "Unknown character set");
    link->allows_many_statements = target->flags & CLIENT_MULTI_STATEMENTS;
    link->pool_key = target->is_persistent ? pool_key_of(target, &link->options) : NULL;
    if (((link->pool_key && reuse(link, target)) || dial(link, target)) && start_session(link))
        return true;
    leave_pool(link);
    mysqlnd_close(link);
    return false;
}

/* Closing */

/* Rolls back, and drops locks, variables, temporary tables and statements. */
static bool clear_session(MysqlLink *link)
{
    MysqlError error = link->error;
    bool is_clear =
        !mysqlnd_is_busy(link) &&
        mysqlnd_allow_many_statements(link, link->handle->client_flag & CLIENT_MULTI_STATEMENTS) &&
        !mariadb.mysql_reset_connection(link->handle);
    link->error = error;
    return is_clear;
}

void mysqlnd_close(MysqlLink *link)
{
    if (!link->handle)
        return;
    if (link->streaming) {
        link->streaming->was_cut_short = true;
        mysqlnd_rows_finish(link->streaming);
    }
    link->handle->info = NULL;
    if (link->pool_key && clear_session(link))
        pool_give(string_span(link->pool_key), link->handle, close_handle);
    else
        close_handle(link->handle);
    link->handle = NULL;
    link->speaker = NULL;
    link->awaits_reply = false;
    leave_pool(link);
    vec_each(statement, &link->retired)
        mariadb.mysql_stmt_close(*statement);
    vec_free(&link->retired);
}

size_t mysqlnd_idle_count(void)
{
    return pool_count(close_handle);
}
