/* The class mysqli: options, connecting and closing. */
#include "ext/mysqli/mysqli.h"
#include "vm/request/ini.h"

#include <inttypes.h>

#define MYSQLI_SETTING(variable, text, ...) \
    INI_SETTING(ini_mysqli_##variable, .name = "mysqli." #variable, .default_text = (text), \
                .extension = "mysqli", __VA_ARGS__)

MYSQLI_SETTING(max_links, "-1", .access = INI_SYSTEM);
MYSQLI_SETTING(max_persistent, "-1", .access = INI_SYSTEM);
MYSQLI_SETTING(allow_persistent, "1", .access = INI_SYSTEM);
MYSQLI_SETTING(default_host, NULL);
MYSQLI_SETTING(default_user, NULL);
MYSQLI_SETTING(default_pw, NULL);
MYSQLI_SETTING(default_port, "3306");
MYSQLI_SETTING(default_socket, NULL);
MYSQLI_SETTING(allow_local_infile, "0", .access = INI_SYSTEM);
MYSQLI_SETTING(local_infile_directory, NULL, .access = INI_SYSTEM);

enum {
    OPTION_CONNECT_TIMEOUT = 0,
    OPTION_INIT_COMMAND = 3,
    OPTION_READ_DEFAULT_FILE,
    OPTION_READ_DEFAULT_GROUP,
    OPTION_CHARSET_NAME = 7,
    OPTION_LOCAL_INFILE,
    OPTION_READ_TIMEOUT = 11,
    OPTION_VERIFY_SERVER_CERT = 21,
    OPTION_SERVER_PUBLIC_KEY = 35,
    OPTION_CAN_HANDLE_EXPIRED_PASSWORDS = 37,
    OPTION_LOAD_DATA_LOCAL_DIR = 43,
    OPTION_INT_AND_FLOAT_NATIVE = 201,
    OPTION_NET_CMD_BUFFER_SIZE,
    OPTION_NET_READ_BUFFER_SIZE,
};

enum { FLAG_DONT_VERIFY = 64, FLAG_HANDLES_EXPIRED_PASSWORDS = 1 << 22, FLAG_VERIFY = 1 << 30 };

#define PASSED_FLAGS \
    (CLIENT_FOUND_ROWS | CLIENT_NO_SCHEMA | CLIENT_COMPRESS | CLIENT_IGNORE_SPACE | CLIENT_INTERACTIVE | \
     CLIENT_SSL)

static Connection *connection_of(Object *self)
{
    return NATIVE_STATE(Connection, self);
}

MysqlLink *mysqli_link_at(Object *self, Stage needed)
{
    const Connection *connection = connection_of(self);
    return mysqli_check_stage(self, connection->stage, needed) ? connection->link : NULL;
}

static void count_connection(const Connection *connection, int change)
{
    mysqli_request()->open_count += change;
    mysqli_request()->persistent_count += connection->is_persistent ? change : 0;
}

void mysqli_let_go(Object *self)
{
    Connection old = *connection_of(self);
    *connection_of(self) = (Connection){0};
    if (old.stage == STAGE_READY)
        count_connection(&old, -1);
    if (old.link)
        mysqlnd_link_release(old.link);
}

static bool initialize(Object *self)
{
    if (connection_of(self)->link)
        return true;
    if (!SHARED_LIBRARY_REQUIRE(mariadb))
        return false;
    MysqlLink *link = mysqlnd_link_new();
    link->options.allows_infile = ini_bool(&ini_mysqli_allow_local_infile);
    mysqlnd_set_text(link, MYSQL_TEXT_INFILE_DIRECTORY, ini_string(&ini_mysqli_local_infile_directory));
    *connection_of(self) = (Connection){STAGE_INITIALIZED, link};
    return true;
}

Value php_mysqli_init(void)
{
    Object *object = object_new(class_mysqli());
    initialize(object);
    return value_object(object);
}

Value php_mysqli_method_init(Object *self)
{
    initialize(self);
    return value_null();
}

/* Connecting */

static const char *or_default(const String *given, IniSetting *setting)
{
    return (given ? given : ini_string(setting))->data;
}

static bool has_room(bool is_persistent)
{
    const MysqliRequest *state = mysqli_request();
    int64_t most = ini_int(&ini_mysqli_max_links), most_persistent = ini_int(&ini_mysqli_max_persistent);
    if (most != -1 && state->open_count >= most)
        builtin_warning("Too many open links (%" PRId64 ")", state->open_count);
    else if (is_persistent && most_persistent != -1 && state->persistent_count >= most_persistent)
        builtin_warning("Too many open persistent links (%" PRId64 ")", state->persistent_count);
    else
        return true;
    return false;
}

static void apply_flags(MysqlOptions *options, int64_t flags)
{
    if (flags & (FLAG_VERIFY | FLAG_DONT_VERIFY))
        options->verification = flags & FLAG_DONT_VERIFY ? VERIFY_NEVER : VERIFY_ALWAYS;
    options->handles_expired_passwords |= (flags & FLAG_HANDLES_EXPIRED_PASSWORDS) != 0;
}

static bool open_connection(Object *self, const MysqlTarget *target)
{
    Connection *connection = connection_of(self);
    if (connection->stage == STAGE_READY)
        count_connection(connection, -1);
    bool is_open = mysqlnd_connect(connection->link, target);
    mysqli_request()->connect_error = connection->link->error;
    connection->stage = is_open ? STAGE_READY : STAGE_INITIALIZED;
    connection->is_persistent = target->is_persistent;
    if (is_open)
        count_connection(connection, 1);
    else
        mysqli_raise(&mysqli_request()->connect_error);
    return is_open;
}

Value php_mysqli_real_connect(Object *self, String *hostname, String *username, String *password,
                              String *database, Value port, String *socket, int64_t flags)
{
    bool is_persistent = hostname && hostname->length > 2 && strncasecmp(hostname->data, "p:", 2) == 0;
    bool may_persist = ini_bool(&ini_mysqli_allow_persistent);
    if (is_persistent && !may_persist)
        builtin_warning("Persistent connections are disabled. Downgrading to normal");
    if (exception_pending() || !has_room(is_persistent && may_persist) ||
        !mysqli_link_at(self, STAGE_INITIALIZED))
        return value_bool(false);
    MysqlTarget target = {
        is_persistent ? hostname->data + 2
                      : or_default(hostname && hostname->length ? hostname : NULL, &ini_mysqli_default_host),
        or_default(username, &ini_mysqli_default_user),
        or_default(password, &ini_mysqli_default_pw),
        database ? database->data : "",
        or_default(socket && socket->length ? socket : NULL, &ini_mysqli_default_socket),
        (unsigned)(int_or(port, 0) ? port.integer : ini_int(&ini_mysqli_default_port)),
        (unsigned long)flags & PASSED_FLAGS,
        is_persistent && may_persist};
    apply_flags(&connection_of(self)->link->options, flags);
    return value_bool(open_connection(self, &target));
}

Value php_mysqli_method_connect(Object *self, String *hostname, String *username, String *password,
                                String *database, Value port, String *socket)
{
    bool was_closed = !connection_of(self)->link;
    if (!initialize(self))
        return value_thrown();
    Value is_open = php_mysqli_real_connect(self, hostname, username, password, database, port, socket, 0);
    if (!is_open.integer && was_closed)
        mysqli_let_go(self);
    return is_open;
}

Value php_mysqli___construct(Object *self, String *hostname, String *username, String *password,
                             String *database, Value port, String *socket)
{
    if (connection_of(self)->link)
        return throw_plain_error("Cannot call constructor twice");
    if (hostname || username || password || database || port.type == TYPE_INT || socket)
        php_mysqli_method_connect(self, hostname, username, password, database, port, socket);
    else
        initialize(self);
    return value_null();
}

Value php_mysqli_connect(String *hostname, String *username, String *password, String *database, Value port,
                         String *socket)
{
    Object *object = object_new(class_mysqli());
    if (php_mysqli_method_connect(object, hostname, username, password, database, port, socket).integer)
        return value_object(object);
    object_release(object);
    return value_bool(false);
}

Value php_mysqli_close(Object *self)
{
    MysqlLink *link = mysqli_link_at(self, STAGE_INITIALIZED);
    if (link) {
        mysqlnd_close(link);
        mysqli_let_go(self);
    }
    return value_bool(true);
}

Value php_mysqli_connect_errno(void)
{
    return value_int(mysqli_request()->connect_error.code);
}

Value php_mysqli_connect_error(void)
{
    const MysqlError *error = &mysqli_request()->connect_error;
    return error->code ? value_from_chars(error->message) : value_null();
}

Value php_mysqli_get_links_stats(void)
{
    Array *counts = array_empty();
    array_set_field(&counts, "total", value_int(mysqli_request()->open_count));
    array_set_field(&counts, "active_plinks", value_int(mysqli_request()->persistent_count));
    array_set_field(&counts, "cached_plinks", value_int((int64_t)mysqlnd_idle_count()));
    return value_array(counts);
}

/* Options */

static bool set_text_option(MysqlLink *link, int64_t option, String *text)
{
    switch (option) {
    case OPTION_INIT_COMMAND:
        array_append(&link->options.init_commands, value_string(string_retain(text)));
        break;
    case OPTION_SERVER_PUBLIC_KEY: mysqlnd_set_text(link, MYSQL_TEXT_PUBLIC_KEY, text); break;
    case OPTION_LOAD_DATA_LOCAL_DIR: mysqlnd_set_text(link, MYSQL_TEXT_INFILE_DIRECTORY, text); break;
    case OPTION_CHARSET_NAME:
        if (!mariadb.mariadb_get_charset_by_name(text->data))
            return mysqlnd_fail(&link->error, CR_CANT_READ_CHARSET, "Unknown character set");
        mysqlnd_set_text(link, MYSQL_TEXT_CHARSET, text);
        break;
    default: break; /* as in PHP, option files are not read */
    }
    return true;
}

static bool set_number_option(MysqlOptions *options, int64_t option, int64_t number)
{
    switch (option) {
    case OPTION_CONNECT_TIMEOUT: options->connect_timeout = (unsigned)number; return true;
    case OPTION_READ_TIMEOUT: options->read_timeout = (unsigned)number; return true;
    case OPTION_LOCAL_INFILE: options->allows_infile = number; return true;
    case OPTION_VERIFY_SERVER_CERT:
        options->verification = number ? VERIFY_ALWAYS : VERIFY_NEVER;
        return true;
    case OPTION_CAN_HANDLE_EXPIRED_PASSWORDS: options->handles_expired_passwords = number; return true;
    case OPTION_INT_AND_FLOAT_NATIVE: options->has_native_numbers = number; return true;
    case OPTION_NET_CMD_BUFFER_SIZE:
    case OPTION_NET_READ_BUFFER_SIZE: return true; /* the library's buffers grow as needed */
    default: return false;
    }
}

Value php_mysqli_options(Object *self, int64_t option, Value value)
{
    bool takes_text = (option >= OPTION_INIT_COMMAND && option <= OPTION_READ_DEFAULT_GROUP) ||
                      option == OPTION_CHARSET_NAME || option == OPTION_SERVER_PUBLIC_KEY ||
                      option == OPTION_LOAD_DATA_LOCAL_DIR;
    Value setting = value_cast(value, takes_text ? TYPE_STRING : TYPE_INT);
    MysqlLink *link = exception_pending() ? NULL : mysqli_link_at(self, STAGE_INITIALIZED);
    Value result = !link        ? value_thrown()
                   : takes_text ? mysqli_outcome(&link->error, set_text_option(link, option, setting.string))
                                : value_bool(set_number_option(&link->options, option, setting.integer));
    value_release(setting);
    return result;
}

Value php_mysqli_ssl_set(Object *self, String *key, String *certificate, String *ca_certificate,
                         String *ca_path, String *cipher_algos)
{
    MysqlLink *link = mysqli_link_at(self, STAGE_INITIALIZED);
    String *texts[] = {key, certificate, ca_certificate, ca_path, cipher_algos};
    for (size_t i = 0; i < COUNT_OF(texts) && link; i++)
        mysqlnd_set_text(link, (MysqlText)(MYSQL_TEXT_SSL_KEY + i), texts[i]);
    return value_bool(true);
}
