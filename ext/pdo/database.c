/* The class PDO, once it is connected. */
#include "ext/pdo/pdo.h"

static void free_database(Object *object)
{
    Database *database = database_state(object);
    Session *session = database->session;
    database->session = NULL;
    pdo_error_clear(&database->error);
    if (session)
        pdo_session_release(session);
    place_replace(&database->statement_class, value_undef());
}

static void visit_database(Object *object, ChildVisitor *visit, void *data)
{
    const Database *database = database_state(object);
    if (database->statement_class.type == TYPE_ARRAY)
        visit(database->statement_class, data);
    /* Each other owner of the session is a statement or a stream, which keeps this object alive. */
    if (database->session && !database->session->is_persistent && database->session->driver->children)
        database->session->driver->children(database->session, visit, data);
}

const NativeClass native_PDO = {.size = sizeof(Database),
                                .free = free_database,
                                .holds_external_memory = true,
                                .children = visit_database,
                                .find_method = pdo_find_legacy_method};

/* NULL after throwing, if it is uninitialized. */
static Database *pdo_database_of(Object *self)
{
    if (database_state(self)->session)
        return database_state(self);
    throw_plain_error("%s object is uninitialized", object_class(self)->name->data);
    return NULL;
}

Session *pdo_begin_method(Object *self, const PdoDriver *driver)
{
    Database *database = pdo_database_of(self);
    if (database && driver && database->session->driver != driver) { /* a closure outlived a connection */
        throw_plain_error("%s() needs the \"%s\" driver", running_function_name(), driver->name);
        return NULL;
    }
    if (database)
        pdo_error_clear(&database->error);
    return database ? database->session : NULL;
}

static Value report(Object *self)
{
    return value_bool(pdo_report(database_state(self), &database_state(self)->error));
}

/* -1 on failure. A callback may construct the object anew, so this holds on to the session. */
static int64_t run(Object *self, Span sql)
{
    Session *session = pdo_begin_method(self, NULL);
    if (!session)
        return -1;
    session->count++;
    int64_t count = session->driver->exec(session, sql, &database_state(self)->error);
    pdo_session_release(session);
    return count;
}

Value php_PDO_exec(Object *self, String *statement)
{
    if (!statement->length)
        return throw_empty_argument(1);
    int64_t count = run(self, string_span(statement));
    return count < 0 ? report(self) : value_int(count);
}

/* Transactions */

Value php_PDO_inTransaction(Object *self)
{
    const Database *database = pdo_database_of(self);
    return value_bool(database && database->session->driver->in_transaction(database->session));
}

static Value end_transaction(Object *self, Span command)
{
    if (!php_PDO_inTransaction(self).integer)
        return exception_pending() ? value_thrown()
                                   : throw_error(class_PDOException(), "There is no active transaction");
    return run(self, command) < 0 ? report(self) : value_bool(true);
}

Value php_PDO_beginTransaction(Object *self)
{
    if (php_PDO_inTransaction(self).integer)
        return throw_error(class_PDOException(), "There is already an active transaction");
    const Session *session = database_state(self)->session;
    return session && run(self, span_of(session->driver->begin_command(session))) >= 0 ? value_bool(true)
                                                                                       : report(self);
}

Value php_PDO_commit(Object *self)
{
    return end_transaction(self, SPAN("COMMIT"));
}

Value php_PDO_rollBack(Object *self)
{
    return end_transaction(self, SPAN("ROLLBACK"));
}

/* Statements */

/* Owned; UNDEF for PDOStatement itself, and THROWN on failure. */
static Value statement_class_for(Object *self, const String *query, const Array *options)
{
    const Value *chosen = array_find_int(options, ATTR_STATEMENT_CLASS);
    if (!query->length)
        return throw_empty_argument(1);
    if (!chosen)
        return value_retain(database_state(self)->statement_class);
    Value own = value_retain(value_deref(*chosen));
    if (pdo_check_statement_class(own, 0))
        return own;
    value_release(own);
    return value_thrown();
}

Value php_PDO_prepare(Object *self, String *query, Array *options)
{
    Value cls = statement_class_for(self, query, options);
    Object *statement = value_is_thrown(cls) ? NULL : pdo_statement_new(self, query, cls, options);
    if (statement)
        pdo_statement_construct(statement, cls);
    value_release(cls);
    return statement ? value_object(statement) : value_bool(false);
}

Value php_PDO_query(Object *self, String *query, Value fetchMode, VarArgs fetchModeArgs)
{
    Value cls = statement_class_for(self, query, array_empty());
    Object *object = value_is_thrown(cls) ? NULL : pdo_statement_new(self, query, cls, array_empty());
    Statement *statement = object ? pdo_statement_of(object) : NULL;
    bool is_done =
        statement &&
        (fetchMode.type != TYPE_INT || pdo_set_fetch_mode(statement, fetchMode.integer, fetchModeArgs, 2)) &&
        pdo_statement_execute(statement);
    if (is_done)
        pdo_statement_construct(object, cls);
    value_release(cls);
    if (is_done || !statement)
        return object ? value_object(object) : value_bool(false);
    pdo_error_move(&database_state(self)->error, &statement->error);
    object_skip_destructor(object);
    object_release(object);
    return report(self);
}

/* The rest */

Value php_PDO_lastInsertId(Object *self, String *name)
{
    Session *session = pdo_begin_method(self, NULL);
    String *id =
        session ? session->driver->last_insert_id(session, name, &database_state(self)->error) : NULL;
    return id ? value_string(id) : report(self);
}

Value php_PDO_quote(Object *self, String *string, int64_t type)
{
    Session *session = pdo_begin_method(self, NULL);
    SqlError *error = &database_state(self)->error;
    String *quoted = session ? session->driver->quote(session, string, type, error) : NULL;
    if (quoted || pdo_has_failed(error) || !error->message)
        return value_string_or_false(quoted);
    /* Only a complaint without a SQLSTATE is reported. */
    if (database_state(self)->error_mode == ERRORS_THROW)
        throw_error(class_PDOException(), "%s", error->message->data);
    else if (database_state(self)->error_mode == ERRORS_WARN)
        builtin_warning("%s", error->message->data);
    pdo_error_clear(error);
    return value_bool(false);
}

Value php_PDO_errorCode(Object *self)
{
    return pdo_database_of(self) ? pdo_error_code(&database_state(self)->error) : value_thrown();
}

Value php_PDO_errorInfo(Object *self)
{
    return pdo_database_of(self) ? pdo_error_info(&database_state(self)->error) : value_thrown();
}
