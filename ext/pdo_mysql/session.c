/* PDO's driver for MySQL: connections, and the class Pdo\Mysql. */
#include "ext/pdo_mysql/session.h"

#include "ext/pdo_mysql/mysql.stub.h"
#include "vm/request/ini.h"

#include <inttypes.h>
#include <stdlib.h>

INI_SETTING(ini_pdo_mysql_socket, .name = "pdo_mysql.default_socket", .extension = "pdo_mysql",
            .access = INI_SYSTEM);

enum {
    ATTR_USE_BUFFERED_QUERY = ATTR_OF_DRIVER,
    ATTR_LOCAL_INFILE,
    ATTR_INIT_COMMAND,
    ATTR_COMPRESS,
    ATTR_DIRECT_QUERY,
    ATTR_FOUND_ROWS,
    ATTR_IGNORE_SPACE,
    ATTR_SSL_KEY, /* from here on, in the order of MysqlText */
    ATTR_SERVER_PUBLIC_KEY = ATTR_SSL_KEY + MYSQL_TEXT_PUBLIC_KEY,
    ATTR_MULTI_STATEMENTS,
    ATTR_SSL_VERIFY_SERVER_CERT,
    ATTR_LOCAL_INFILE_DIRECTORY,
};
enum { DEFAULT_CONNECT_SECONDS = 30 };

static MysqlLink *link_of(const Session *session)
{
    return ((const MysqlSession *)session)->link;
}

bool pdo_mysql_fail(const MysqlSession *session, const MysqlError *cause, SqlError *error)
{
    const char *message = cause->message;
    if (cause->code == CR_COMMANDS_OUT_OF_SYNC && mysqlnd_has_more_results(session->link))
        message =
            "Cannot execute queries while there are pending result sets. Consider unsetting the previous "
            "PDOStatement or calling PDOStatement::closeCursor() to release the pending result set(s)";
    else if (cause->code == CR_COMMANDS_OUT_OF_SYNC)
        message = "Cannot execute queries while other unbuffered queries are active.  Consider using "
                  "PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against "
                  "mysql, you may enable query buffering by setting the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY "
                  "attribute.";
    return cause->code && pdo_fail(error, cause->state, cause->code, string_from_chars(message));
}

static bool fail(const Session *session, SqlError *error)
{
    return pdo_mysql_fail((const MysqlSession *)session, &link_of(session)->error, error);
}

/* Opening */

/* NULL if it is not there. */
static String *text_option(const Array *options, int64_t attribute)
{
    const Value *option = array_find_int(options, attribute);
    return option ? value_to_string(*option) : NULL;
}

/* Takes the text. */
static void set_text(MysqlLink *link, MysqlText which, String *text)
{
    mysqlnd_set_text(link, which, text);
    string_release_nullable(text);
}

static void read_options(MysqlLink *link, const DataSource *source)
{
    const Array *options = source->options;
    for (MysqlText which = MYSQL_TEXT_SSL_KEY; which <= MYSQL_TEXT_PUBLIC_KEY; which++)
        set_text(link, which, text_option(options, ATTR_SSL_KEY + which));
    set_text(link, MYSQL_TEXT_INFILE_DIRECTORY, text_option(options, ATTR_LOCAL_INFILE_DIRECTORY));
    set_text(link, MYSQL_TEXT_CHARSET, pdo_source_field(source->text, "charset"));
    String *command = text_option(options, ATTR_INIT_COMMAND);
    if (command)
        array_append(&link->options.init_commands, value_string(command));
    if (array_find_int(options, ATTR_SSL_VERIFY_SERVER_CERT))
        link->options.verification =
            pdo_int_option(options, ATTR_SSL_VERIFY_SERVER_CERT, 0) ? VERIFY_ALWAYS : VERIFY_NEVER;
    link->options.connect_timeout = (unsigned)pdo_int_option(options, ATTR_TIMEOUT, DEFAULT_CONNECT_SECONDS);
    link->options.allows_infile = pdo_int_option(options, ATTR_LOCAL_INFILE, false);
}

static unsigned long flags_of(const Array *options)
{
    return (pdo_int_option(options, ATTR_FOUND_ROWS, false) ? CLIENT_FOUND_ROWS : 0) |
           (pdo_int_option(options, ATTR_IGNORE_SPACE, false) ? CLIENT_IGNORE_SPACE : 0) |
           (pdo_int_option(options, ATTR_COMPRESS, false) ? CLIENT_COMPRESS : 0) |
           (pdo_int_option(options, ATTR_MULTI_STATEMENTS, true) ? CLIENT_MULTI_STATEMENTS : 0);
}

static const char *first_of(const String *first, const String *second)
{
    return first ? first->data : second ? second->data : "";
}

static bool open_session(Session *session, const DataSource *source, SqlError *error)
{
    enum { HOST, USER, PASSWORD, DATABASE, SOCKET, PORT, FIELD_COUNT };
    static const char *const names[FIELD_COUNT] = {"host",   "user",        "password",
                                                   "dbname", "unix_socket", "port"};
    if (!SHARED_LIBRARY_REQUIRE(mariadb))
        return false;
    MysqlSession *own = (MysqlSession *)session;
    own->link = mysqlnd_link_new();
    own->is_buffered = own->autocommits = session->emulates_prepares = true;
    read_options(own->link, source);
    String *fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        fields[i] = pdo_source_field(source->text, names[i]);
    MysqlTarget target = {first_of(fields[HOST], NULL),
                          first_of(source->user, fields[USER]),
                          first_of(source->password, fields[PASSWORD]),
                          first_of(fields[DATABASE], NULL),
                          first_of(fields[SOCKET], ini_string(&ini_pdo_mysql_socket)),
                          (unsigned)strtoul(first_of(fields[PORT], NULL), NULL, 10),
                          flags_of(source->options),
                          session->is_persistent};
    bool is_open = !exception_pending() && (mysqlnd_connect(own->link, &target) || fail(session, error));
    for (size_t i = 0; i < FIELD_COUNT; i++)
        string_release_nullable(fields[i]);
    return is_open;
}

static void close_session(Session *session)
{
    if (link_of(session))
        mysqlnd_link_release(link_of(session));
}

/* Commands */

static int64_t exec(Session *session, Span sql, SqlError *error)
{
    MysqlLink *link = link_of(session);
    bool was_free = !mysqlnd_is_busy(link);
    if (was_free)
        ((MysqlSession *)session)->speaker = NULL;
    if (mysqlnd_query(link, sql) && mysqlnd_skip_results(link))
        return MAX(link->affected_rows, 0);
    fail(session, error);
    return -1;
}

static const char *begin_command(const Session *session)
{
    return "START TRANSACTION";
}

static bool in_transaction(const Session *session)
{
    return link_of(session)->handle->server_status & SERVER_STATUS_IN_TRANS;
}

static SqlSyntax syntax(const Session *session)
{
    bool is_standard = link_of(session)->handle->server_status & SERVER_STATUS_NO_BACKSLASH_ESCAPES;
    return SYNTAX_MYSQL | (is_standard ? 0 : SYNTAX_BACKSLASHES);
}

static String *quote(Session *session, const String *text, int64_t type, SqlError *error)
{
    bool is_national = (((MysqlSession *)session)->has_national_strings || type & PARAM_STR_NATL) &&
                       !(type & PARAM_STR_CHAR);
    StringBuilder quoted = {0};
    builder_append_chars(&quoted, (type & PARAM_TYPE_BITS) == PARAM_LOB ? "_binary'"
                                  : is_national                         ? "N'"
                                                                        : "'");
    mysqlnd_escape(link_of(session), &quoted, string_span(text));
    builder_append_char(&quoted, '\'');
    return builder_finish(&quoted);
}

static String *last_insert_id(Session *session, const String *sequence, SqlError *error)
{
    const MYSQL *handle = link_of(session)->handle;
    return string_printf("%" PRIu64, handle->field_count ? 0 : (uint64_t)handle->insert_id);
}

/* Attributes */

static Value server_info(Session *session, SqlError *error)
{
    MysqlLink *link = link_of(session);
    const char *text = mysqlnd_begin(link, &link->error) ? mariadb.mysql_stat(link->handle) : NULL;
    if (text && mysqlnd_check(link, !mariadb.mysql_errno(link->handle)))
        return value_from_chars(text);
    fail(session, error);
    return value_undef();
}

static Value get_attribute(Session *session, int64_t attribute, SqlError *error)
{
    const MysqlSession *own = (MysqlSession *)session;
    String *directory = own->link->options.texts[MYSQL_TEXT_INFILE_DIRECTORY];
    switch (attribute) {
    case ATTR_CLIENT_VERSION: return value_string(mysqlnd_client_info());
    case ATTR_SERVER_VERSION: return value_from_chars(own->link->handle->server_version);
    case ATTR_CONNECTION_STATUS: return value_from_chars(own->link->handle->host_info);
    case ATTR_SERVER_INFO: return server_info(session, error);
    case ATTR_AUTOCOMMIT: return value_bool(own->autocommits);
    case ATTR_DEFAULT_STR_PARAM:
        return value_int(own->has_national_strings ? PARAM_STR_NATL : PARAM_STR_CHAR);
    case ATTR_EMULATE_PREPARES:
    case ATTR_DIRECT_QUERY: return value_bool(session->emulates_prepares);
    case ATTR_USE_BUFFERED_QUERY: return value_bool(own->is_buffered);
    case ATTR_FETCH_TABLE_NAMES: return value_bool(own->names_tables);
    case ATTR_LOCAL_INFILE: return value_bool(own->link->options.allows_infile);
    case ATTR_LOCAL_INFILE_DIRECTORY:
        return directory ? value_string(string_retain(directory)) : value_null();
    default: return value_undef();
    }
}

static bool set_autocommit(MysqlSession *session, Value value, SqlError *error)
{
    bool wanted = false;
    if (!pdo_read_bool(value, &wanted) ||
        (wanted != session->autocommits &&
         exec(&session->base, wanted ? SPAN("SET AUTOCOMMIT=1") : SPAN("SET AUTOCOMMIT=0"), error) < 0))
        return false;
    session->autocommits = wanted;
    return true;
}

static bool set_attribute(Session *session, int64_t attribute, Value value, SqlError *error)
{
    MysqlSession *own = (MysqlSession *)session;
    int64_t number = 0;
    switch (attribute) {
    case ATTR_AUTOCOMMIT: return set_autocommit(own, value, error);
    case ATTR_EMULATE_PREPARES:
    case ATTR_DIRECT_QUERY: return pdo_read_bool(value, &session->emulates_prepares);
    case ATTR_USE_BUFFERED_QUERY: return pdo_read_bool(value, &own->is_buffered);
    case ATTR_FETCH_TABLE_NAMES: return pdo_read_bool(value, &own->names_tables);
    case ATTR_DEFAULT_STR_PARAM:
        if (pdo_read_int(value, &number))
            own->has_national_strings = number == PARAM_STR_NATL;
        return true;
    default: return false;
    }
}

const PdoDriver pdo_mysql_driver = {.name = "mysql",
                                    .subclass = class_Pdo_Mysql,
                                    .session_size = sizeof(MysqlSession),
                                    .cursor_size = sizeof(MysqlCursor),
                                    .open = open_session,
                                    .close = close_session,
                                    .exec = exec,
                                    .begin_command = begin_command,
                                    .in_transaction = in_transaction,
                                    .quote = quote,
                                    .last_insert_id = last_insert_id,
                                    .get_attribute = get_attribute,
                                    .set_attribute = set_attribute,
                                    .syntax = syntax,
                                    .prepare = pdo_mysql_prepare,
                                    .free_cursor = pdo_mysql_free_cursor,
                                    .execute = pdo_mysql_execute,
                                    .fetch = pdo_mysql_fetch,
                                    .close_cursor = pdo_mysql_close_cursor,
                                    .describe_column = pdo_mysql_describe_column,
                                    .next_rowset = pdo_mysql_next_rowset};

Value php_Pdo_Mysql_getWarningCount(Object *self)
{
    const Session *session = pdo_begin_method(self, &pdo_mysql_driver);
    return session ? value_int(link_of(session)->handle->warning_count) : value_thrown();
}
