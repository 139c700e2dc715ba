/* PDO's driver for MySQL: statements, which are plain queries if they are emulated. */
#include "ext/pdo_mysql/session.h"

enum { NOT_PREPARABLE = 1295 };

static MysqlSession *session_of(const Statement *statement)
{
    return (MysqlSession *)statement->session;
}

static MysqlRows *rows_of(const Statement *statement)
{
    const MysqlCursor *cursor = statement->cursor;
    return statement->is_emulated ? cursor->plain_rows : cursor->prepared.rows;
}

static MysqlError *cause_of(const Statement *statement)
{
    MysqlCursor *cursor = statement->cursor;
    return statement->is_emulated ? &session_of(statement)->link->error : &cursor->prepared.error;
}

static bool fail(Statement *statement)
{
    return pdo_mysql_fail(session_of(statement), cause_of(statement), &statement->error);
}

bool pdo_mysql_prepare(Statement *statement, const Array *options)
{
    MysqlStatement *prepared = &((MysqlCursor *)statement->cursor)->prepared;
    if (statement->is_emulated)
        return true;
    String *sql = pdo_number_placeholders(statement, false);
    if (!sql)
        return false;
    mysqlnd_statement_init(prepared, session_of(statement)->link);
    bool is_prepared = mysqlnd_statement_prepare(prepared, string_span(sql));
    string_release(sql);
    if (is_prepared || prepared->error.code != NOT_PREPARABLE)
        return is_prepared || fail(statement);
    mysqlnd_statement_close(prepared);
    array_release(statement->slots);
    statement->slots = NULL;
    statement->is_emulated = true;
    return true;
}

static void drop_plain_rows(MysqlCursor *cursor)
{
    mysqlnd_rows_free(cursor->plain_rows);
    cursor->plain_rows = NULL;
}

static bool is_speaker(const Statement *statement)
{
    const MysqlSession *session = session_of(statement);
    return session->speaker == statement && session->link->speaker == session->link;
}

bool pdo_mysql_close_cursor(Statement *statement)
{
    MysqlCursor *cursor = statement->cursor;
    MysqlSession *session = session_of(statement);
    if (!statement->is_emulated)
        return !cursor->prepared.link || mysqlnd_statement_skip_results(&cursor->prepared) || fail(statement);
    drop_plain_rows(cursor);
    bool has_more = is_speaker(statement) && mysqlnd_has_more_results(session->link);
    if (session->speaker == statement)
        session->speaker = NULL;
    return !has_more || mysqlnd_skip_results(session->link) || fail(statement);
}

void pdo_mysql_free_cursor(Statement *statement)
{
    pdo_mysql_close_cursor(statement);
    mysqlnd_statement_close(&((MysqlCursor *)statement->cursor)->prepared);
}

/* Executing */

static Array *column_names(const MysqlSession *session, const MysqlRows *rows)
{
    if (!rows || !session->names_tables)
        return rows ? array_retain(rows->names) : array_empty();
    Array *names = array_new(rows->field_count);
    for (uint32_t i = 0; i < rows->field_count; i++)
        array_push_reserved(
            names, value_string(string_printf("%s.%s", rows->fields[i].table, rows->fields[i].name)));
    return names;
}

/* Once the head of a result has arrived. */
static bool take_result(Statement *statement)
{
    MysqlSession *session = session_of(statement);
    if (statement->is_emulated) {
        session->link->options.has_native_numbers = !database_state(statement->database)->stringifies;
        ((MysqlCursor *)statement->cursor)->plain_rows = mysqlnd_rows_of_query(session->link);
    }
    MysqlRows *rows = rows_of(statement);
    if (rows && session->is_buffered && !mysqlnd_rows_buffer(rows))
        return fail(statement);
    statement->row_count = rows ? (int64_t)rows->count : session->link->affected_rows;
    pdo_set_columns(statement, column_names(session, rows));
    return true;
}

static bool execute_prepared(Statement *statement, const Array *given)
{
    MysqlStatement *prepared = &((MysqlCursor *)statement->cursor)->prepared;
    uint32_t count = prepared->handle->param_count;
    if (array_count(given) < count)
        return pdo_fail(&statement->error, "HY093", 0, NULL);
    MysqlParameter *parameters = heap_alloc((count + 1) * sizeof *parameters);
    for (uint32_t i = 0; i < count; i++) {
        Parameter parameter = parameter_of(*array_find_int(given, i));
        parameters[i] = (MysqlParameter){
            parameter.value.type == TYPE_BOOL ? value_int(parameter.value.integer) : parameter.value,
            parameter.type == PARAM_LOB};
    }
    bool is_done = mysqlnd_statement_execute(prepared, parameters);
    heap_free(parameters, (count + 1) * sizeof *parameters);
    return is_done || fail(statement);
}

static bool execute_plain(Statement *statement)
{
    MysqlSession *session = session_of(statement);
    if (!pdo_mysql_close_cursor(statement))
        return false;
    if (!mysqlnd_query(session->link, string_span(statement->sent_query)))
        return fail(statement);
    session->speaker = statement;
    return true;
}

bool pdo_mysql_execute(Statement *statement, const Array *parameters)
{
    return (statement->is_emulated ? execute_plain(statement) : execute_prepared(statement, parameters)) &&
           take_result(statement);
}

bool pdo_mysql_next_rowset(Statement *statement)
{
    MysqlCursor *cursor = statement->cursor;
    drop_plain_rows(cursor);
    pdo_set_columns(statement, array_empty());
    mysqlnd_error_clear(cause_of(statement));
    bool has_next = statement->is_emulated
                        ? is_speaker(statement) && mysqlnd_next_result(session_of(statement)->link)
                        : mysqlnd_statement_next_result(&cursor->prepared);
    return has_next ? take_result(statement) : fail(statement);
}

Array *pdo_mysql_fetch(Statement *statement, Orientation orientation, int64_t offset)
{
    MysqlRows *rows = rows_of(statement);
    if (!rows || !mysqlnd_rows_are_arriving(rows))
        return rows ? mysqlnd_rows_next(rows) : NULL;
    mysqlnd_error_clear(cause_of(statement));
    Array *row = mysqlnd_rows_next(rows);
    if (!row)
        fail(statement);
    return row;
}

/* Columns */

/* NULL for one that PHP does not name. */
static const char *name_of_type(enum enum_field_types type)
{
#define NAMED(name) [MYSQL_TYPE_##name] = #name
    static const char *const names[] = {NAMED(STRING),    NAMED(VAR_STRING),  NAMED(BIT),
                                        NAMED(TINY),      NAMED(SHORT),       NAMED(LONG),
                                        NAMED(LONGLONG),  NAMED(INT24),       NAMED(FLOAT),
                                        NAMED(DOUBLE),    NAMED(DECIMAL),     NAMED(NEWDECIMAL),
                                        NAMED(GEOMETRY),  NAMED(TIMESTAMP),   NAMED(YEAR),
                                        NAMED(SET),       NAMED(ENUM),        NAMED(DATE),
                                        NAMED(NEWDATE),   NAMED(TIME),        NAMED(DATETIME),
                                        NAMED(TINY_BLOB), NAMED(MEDIUM_BLOB), NAMED(LONG_BLOB),
                                        NAMED(BLOB),      NAMED(JSON),        [MYSQL_TYPE_NULL] = "NULL"};
#undef NAMED
    return type < COUNT_OF(names) ? names[type] : NULL;
}

static ParamType type_for_pdo(enum enum_field_types type)
{
    switch (type) {
    case MYSQL_TYPE_BIT:
    case MYSQL_TYPE_YEAR:
    case MYSQL_TYPE_TINY:
    case MYSQL_TYPE_SHORT:
    case MYSQL_TYPE_INT24:
    case MYSQL_TYPE_LONG:
    case MYSQL_TYPE_LONGLONG: return PARAM_INT;
    default: return PARAM_STR;
    }
}

Array *pdo_mysql_describe_column(Statement *statement, uint32_t column, ColumnSize *size)
{
    static const struct {
        unsigned bit;
        const char *name;
    } known_flags[] = {{NOT_NULL_FLAG, "not_null"},
                       {PRI_KEY_FLAG, "primary_key"},
                       {MULTIPLE_KEY_FLAG, "multiple_key"},
                       {UNIQUE_KEY_FLAG, "unique_key"},
                       {BLOB_FLAG, "blob"}};
    const MysqlRows *rows = rows_of(statement);
    if (!rows || column >= rows->field_count)
        return NULL;
    const MYSQL_FIELD *field = &rows->fields[column];
    Array *facts = array_empty(), *flags = array_empty();
    for (size_t i = 0; i < COUNT_OF(known_flags); i++) {
        if (field->flags & known_flags[i].bit)
            array_append(&flags, value_from_chars(known_flags[i].name));
    }
    if (name_of_type(field->type))
        array_set_field(&facts, "native_type", value_from_chars(name_of_type(field->type)));
    array_set_field(&facts, "pdo_type", value_int(type_for_pdo(field->type)));
    array_set_field(&facts, "flags", value_array(flags));
    array_set_field(&facts, "table", value_from_chars(field->table));
    *size = (ColumnSize){(int64_t)field->length, field->decimals};
    return facts;
}
