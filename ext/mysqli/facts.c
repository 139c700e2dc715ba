/* The class mysqli: what it tells of itself, in functions and in properties. */
#include "ext/mysqli/mysqli.h"

/* NULL after throwing. */
static const MYSQL *handle_of(Object *self)
{
    const MysqlLink *link = mysqli_link_of(self);
    return link ? link->handle : NULL;
}

static const MysqlError *error_of(Object *self)
{
    const MysqlLink *link = mysqli_link_at(self, STAGE_INITIALIZED);
    return link ? &link->error : NULL;
}

Value php_mysqli_affected_rows(Object *self)
{
    return handle_of(self) ? value_int(mysqli_link_of(self)->affected_rows) : value_thrown();
}

Value php_mysqli_errno(Object *self)
{
    return error_of(self) ? value_int(error_of(self)->code) : value_thrown();
}

Value php_mysqli_error(Object *self)
{
    return error_of(self) ? value_from_chars(error_of(self)->message) : value_thrown();
}

Value php_mysqli_error_list(Object *self)
{
    return error_of(self) ? mysqli_error_list(error_of(self)) : value_thrown();
}

Value php_mysqli_sqlstate(Object *self)
{
    return handle_of(self) ? value_from_chars(error_of(self)->state) : value_thrown();
}

Value php_mysqli_field_count(Object *self)
{
    return handle_of(self) ? value_int(handle_of(self)->field_count) : value_thrown();
}

Value php_mysqli_get_host_info(Object *self)
{
    return handle_of(self) ? value_from_chars(handle_of(self)->host_info) : value_thrown();
}

Value php_mysqli_info(Object *self)
{
    const MYSQL *handle = handle_of(self);
    return handle && handle->info && *handle->info ? value_from_chars(handle->info) : value_null();
}

Value php_mysqli_insert_id(Object *self)
{
    const MYSQL *handle = handle_of(self);
    return handle ? mysqlnd_unsigned_value(handle->field_count ? 0 : handle->insert_id) : value_thrown();
}

Value php_mysqli_get_server_info(Object *self)
{
    return handle_of(self) ? value_from_chars(handle_of(self)->server_version) : value_thrown();
}

Value php_mysqli_get_server_version(Object *self)
{
    const MysqlLink *link = mysqli_link_of(self);
    return link ? value_int((int64_t)mariadb.mysql_get_server_version(link->handle)) : value_thrown();
}

Value php_mysqli_get_proto_info(Object *self)
{
    return handle_of(self) ? value_int(handle_of(self)->protocol_version) : value_thrown();
}

Value php_mysqli_thread_id(Object *self)
{
    return handle_of(self) ? value_int((int64_t)handle_of(self)->thread_id) : value_thrown();
}

Value php_mysqli_warning_count(Object *self)
{
    return handle_of(self) ? value_int(handle_of(self)->warning_count) : value_thrown();
}

Value php_mysqli_character_set_name(Object *self)
{
    return handle_of(self) ? value_from_chars(handle_of(self)->charset->csname) : value_thrown();
}

Value php_mysqli_get_charset(Object *self)
{
    if (!handle_of(self))
        return value_thrown();
    const MARIADB_CHARSET_INFO *charset = handle_of(self)->charset;
    Array *facts = array_empty();
    array_set_field(&facts, "charset", value_from_chars(charset->csname));
    array_set_field(&facts, "collation", value_from_chars(charset->name));
    array_set_field(&facts, "dir", value_string(string_empty()));
    array_set_field(&facts, "min_length", value_int(charset->char_minlen));
    array_set_field(&facts, "max_length", value_int(charset->char_maxlen));
    array_set_field(&facts, "number", value_int(charset->nr));
    array_set_field(&facts, "state", value_int(1));
    array_set_field(&facts, "comment", value_string(string_empty()));
    return value_object(object_from_array(facts));
}

Value php_mysqli_method_get_client_info(Object *self)
{
    return value_string(mysqlnd_client_info());
}

Value php_mysqli_get_client_info(Object *mysql)
{
    if (mysql)
        builtin_deprecated("Passing connection object as an argument is deprecated");
    return value_string(mysqlnd_client_info());
}

Value php_mysqli_get_client_version(void)
{
    return value_int(mysqlnd_client_version());
}

Value php_mysqli_thread_safe(void)
{
    return value_bool(true);
}

Value php_mysqli_method_thread_safe(Object *self)
{
    return php_mysqli_thread_safe();
}

/* As in PHP's release builds, the library keeps no trace. */
Value php_mysqli_debug(String *options)
{
    return value_bool(true);
}

Value php_mysqli_method_debug(Object *self, String *options)
{
    return php_mysqli_debug(options);
}

static Value client_version(Object *self)
{
    return php_mysqli_get_client_version();
}

static Value connect_errno(Object *self)
{
    return php_mysqli_connect_errno();
}

static Value connect_error(Object *self)
{
    return php_mysqli_connect_error();
}

static const ComputedProperty properties[] = {
    {"affected_rows", php_mysqli_affected_rows, STAGE_READY},
    {"client_info", php_mysqli_method_get_client_info},
    {"client_version", client_version},
    {"connect_errno", connect_errno},
    {"connect_error", connect_error},
    {"errno", php_mysqli_errno, STAGE_INITIALIZED},
    {"error", php_mysqli_error, STAGE_INITIALIZED},
    {"error_list", php_mysqli_error_list, STAGE_READY},
    {"field_count", php_mysqli_field_count, STAGE_READY},
    {"host_info", php_mysqli_get_host_info, STAGE_READY},
    {"info", php_mysqli_info, STAGE_READY},
    {"insert_id", php_mysqli_insert_id, STAGE_READY},
    {"server_info", php_mysqli_get_server_info, STAGE_READY},
    {"server_version", php_mysqli_get_server_version, STAGE_READY},
    {"sqlstate", php_mysqli_sqlstate, STAGE_READY},
    {"protocol_version", php_mysqli_get_proto_info, STAGE_READY},
    {"thread_id", php_mysqli_thread_id, STAGE_READY},
    {"warning_count", php_mysqli_warning_count, STAGE_READY},
    {0},
};

MYSQLI_PROPERTY_HOOKS(Connection, properties)

const NativeClass native_mysqli = {
    .size = sizeof(Connection), .free = mysqli_let_go, .holds_external_memory = true, MYSQLI_PROPERTY_FIELDS};
