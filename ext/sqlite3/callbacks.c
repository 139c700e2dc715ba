/*
 * PHP code that SQLite calls. Each call runs under a shield, so that a fatal error does not jump across
 * the library. That, or an exception, fails the statement, and no more PHP code runs until it has ended.
 */
#include "ext/sqlite3/engine.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/shield.h"
#include "vm/value/convert.h"
#include "vm/value/ref.h"

#include <limits.h>

typedef enum CallbackKind { CALLBACK_FUNCTION, CALLBACK_COLLATION } CallbackKind;

/* It stays until the database closes, since one that was replaced may still be running. */
typedef struct SqliteCallback {
    struct SqliteCallback *next;
    SqliteDatabase *database;
    CallbackKind kind;
    String *name;
    int argument_count;
    Callable call, finish;
} SqliteCallback;

/* Also false while a statement is only being reset or finalized. */
static bool run_guarded(SqliteDatabase *database, void (*body)(void *data), void *data)
{
    return database->depth && !exception_pending() && SHIELDED_AND_PINNED(body(data)) && !exception_pending();
}

/* Functions and aggregates */

typedef struct Accumulator {
    Value value; /* UNDEF at first */
    int64_t row_count;
} Accumulator;

typedef struct Invocation {
    sqlite3_context *context;
    const Callable *callable;
    Accumulator *accumulator; /* or NULL */
    int count;
    sqlite3_value **arguments;
    bool has_result;
} Invocation;

/* Takes the value. */
static void give_result(sqlite3_context *context, Value value)
{
    String *text = NULL;
    if (value.type == TYPE_INT)
        sqlite.sqlite3_result_int64(context, value.integer);
    else if (value.type == TYPE_FLOAT)
        sqlite.sqlite3_result_double(context, value.real);
    else if (value.type == TYPE_NULL || exception_pending() || !(text = value_to_string(value)))
        sqlite.sqlite3_result_null(context);
    else
        sqlite.sqlite3_result_text64(context, text->data, text->length, SQLITE_COPIES, SQLITE_UTF8);
    string_release_nullable(text);
    value_release(value);
}

static void invoke(void *data)
{
    const Invocation *call = data;
    Accumulator *accumulator = call->accumulator;
    if (!request_check_stack())
        return;
    Array *arguments = array_new((size_t)call->count + 2);
    if (accumulator) {
        const SqliteCallback *callback = sqlite.sqlite3_user_data(call->context);
        accumulator->row_count =
            call->has_result && !callback->database->is_for_pdo ? 0 : accumulator->row_count + 1;
        array_push_reserved(arguments, value_ref(place_box(&accumulator->value)));
        array_push_reserved(arguments, value_int(accumulator->row_count));
        accumulator->value = value_undef();
    }
    for (int i = 0; i < call->count; i++)
        array_push_reserved(arguments, sqlite_value_of(call->arguments[i]));
    Value result =
        callable_call_borrowed(call->callable, array_list_values(arguments), array_count(arguments));
    array_release(arguments);
    if (call->has_result)
        give_result(call->context, result);
    else if (accumulator && !value_is_thrown(result))
        accumulator->value = result;
}

static void run(Invocation call)
{
    const SqliteCallback *callback = sqlite.sqlite3_user_data(call.context);
    if (!run_guarded(callback->database, invoke, &call))
        sqlite.sqlite3_result_error(call.context, "failed to invoke callback", -1);
}

static void call_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const SqliteCallback *callback = sqlite.sqlite3_user_data(context);
    run((Invocation){context, &callback->call, NULL, count, arguments, true});
}

static void call_step(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const SqliteCallback *callback = sqlite.sqlite3_user_data(context);
    run((Invocation){context, &callback->call, sqlite.sqlite3_aggregate_context(context, sizeof(Accumulator)),
                     count, arguments});
}

static void call_finish(sqlite3_context *context)
{
    const SqliteCallback *callback = sqlite.sqlite3_user_data(context);
    Accumulator *accumulator = sqlite.sqlite3_aggregate_context(context, sizeof(Accumulator));
    run((Invocation){context, &callback->finish, accumulator, .has_result = true});
    if (accumulator)
        SHIELDED_AND_PINNED(value_release(accumulator->value));
}

static SqliteCallback *add(SqliteDatabase *database, CallbackKind kind, String *name, const Callable *call,
                           int64_t count)
{
    SqliteCallback *callback = heap_alloc(sizeof *callback);
    *callback = (SqliteCallback){
        database->callbacks, database, kind, string_retain(name), (int)MIN(MAX(count, -2), INT_MAX),
        callable_copy(call)};
    return database->callbacks = callback;
}

bool sqlite_add_function(SqliteDatabase *database, String *name, const Callable *function, int64_t count,
                         int64_t flags)
{
    SqliteCallback *callback = add(database, CALLBACK_FUNCTION, name, function, count);
    int traits = (int)(flags & (SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY | SQLITE_INNOCUOUS));
    return sqlite.sqlite3_create_function(database->handle, name->data, callback->argument_count,
                                          SQLITE_UTF8 | traits, callback, call_function, NULL,
                                          NULL) == SQLITE_OK;
}

bool sqlite_add_aggregate(SqliteDatabase *database, String *name, const Callable *step,
                          const Callable *finish, int64_t count)
{
    SqliteCallback *callback = add(database, CALLBACK_FUNCTION, name, step, count);
    callback->finish = callable_copy(finish);
    return sqlite.sqlite3_create_function(database->handle, name->data, callback->argument_count, SQLITE_UTF8,
                                          callback, NULL, call_step, call_finish) == SQLITE_OK;
}

/* Collations */

typedef struct Comparison {
    const SqliteCallback *callback;
    Span left, right;
    int order;
} Comparison;

static void compare(void *data)
{
    Comparison *comparison = data;
    Value arguments[] = {value_from_span(comparison->left), value_from_span(comparison->right)};
    Value result = callable_call(&comparison->callback->call, arguments, COUNT_OF(arguments));
    if (result.type == TYPE_INT)
        comparison->order = (result.integer > 0) - (result.integer < 0);
    else if (!exception_pending() && comparison->callback->database->is_for_pdo)
        throw_type_error("%s(): Return value of the collation callback must be of type int, %s returned",
                         running_function_name(), value_name(result));
    else if (!exception_pending())
        builtin_warning("An error occurred while invoking the compare callback (invalid return type).  "
                        "Collation behaviour is undefined.");
    value_release(result);
}

static int call_collation(void *data, int left_length, const void *left, int right_length, const void *right)
{
    Comparison comparison = {data, {left, (size_t)left_length}, {right, (size_t)right_length}};
    run_guarded(comparison.callback->database, compare, &comparison);
    return comparison.order;
}

bool sqlite_add_collation(SqliteDatabase *database, String *name, const Callable *compare_texts)
{
    return sqlite.sqlite3_create_collation(database->handle, name->data, SQLITE_UTF8,
                                           add(database, CALLBACK_COLLATION, name, compare_texts, 2),
                                           call_collation) == SQLITE_OK;
}

/* Authorizing */

enum { DETAIL_COUNT = 4 };

typedef struct Question {
    SqliteDatabase *database;
    int action;
    const char *details[DETAIL_COUNT];
    int answer;
} Question;

static void complain_of_answer(const SqliteDatabase *database, Value answer)
{
    if (!database->is_for_pdo && answer.type == TYPE_INT)
        builtin_warning("The authorizer callback returned an invalid value: %d", (int)answer.integer);
    else if (!database->is_for_pdo)
        builtin_warning("The authorizer callback returned an invalid type: expected int");
    else if (answer.type == TYPE_INT)
        throw_value_error("%s(): Return value of the authorizer callback must be one of Pdo\\Sqlite::OK, "
                          "Pdo\\Sqlite::DENY, or Pdo\\Sqlite::IGNORE",
                          running_function_name());
    else
        throw_type_error("%s(): Return value of the authorizer callback must be of type int, %s returned",
                         running_function_name(), value_name(answer));
}

static void ask(void *data)
{
    Question *question = data;
    Callable authorizer = callable_copy(&question->database->authorizer); /* it may replace itself */
    Value arguments[DETAIL_COUNT + 1] = {value_int(question->action)};
    for (size_t i = 0; i < DETAIL_COUNT; i++)
        arguments[i + 1] = question->details[i] ? value_from_chars(question->details[i]) : value_null();
    Value answer = callable_call(&authorizer, arguments, COUNT_OF(arguments));
    if (answer.type == TYPE_INT && answer.integer >= SQLITE_OK && answer.integer <= SQLITE_IGNORE)
        question->answer = (int)answer.integer;
    else if (!exception_pending())
        complain_of_answer(question->database, answer);
    value_release(answer);
    callable_release(&authorizer);
}

static bool may_attach(const char *name)
{
    volatile bool is_allowed = false;
    SHIELDED(is_allowed = sqlite_may_open(name));
    return is_allowed;
}

static int authorize(void *data, int action, const char *first, const char *second, const char *schema,
                     const char *trigger)
{
    Question question = {data, action, {first, second, schema, trigger}, SQLITE_DENY};
    question.database->has_state |= action != SQLITE_SELECT && action != SQLITE_READ &&
                                    action != SQLITE_FUNCTION && action != SQLITE_RECURSIVE &&
                                    action != SQLITE_TRANSACTION;
    if (action == SQLITE_ATTACH && !may_attach(first))
        return SQLITE_DENY;
    if (!question.database->authorizer.func)
        return SQLITE_OK;
    return run_guarded(question.database, ask, &question) ? question.answer : SQLITE_DENY;
}

void sqlite_set_authorizer(SqliteDatabase *database, const Callable *authorizer)
{
    Callable old = database->authorizer;
    database->authorizer = authorizer ? callable_copy(authorizer) : (Callable){0};
    callable_release(&old);
}

/* The life of a database's callbacks */

void sqlite_adopt(SqliteDatabase *database, sqlite3 *handle)
{
    database->handle = handle;
    sqlite.sqlite3_set_authorizer(handle, authorize, database);
}

static void withdraw(sqlite3 *handle, const SqliteCallback *callback)
{
    if (callback->kind == CALLBACK_COLLATION)
        sqlite.sqlite3_create_collation(handle, callback->name->data, SQLITE_UTF8, NULL, NULL);
    else
        sqlite.sqlite3_create_function(handle, callback->name->data, callback->argument_count, SQLITE_UTF8,
                                       NULL, NULL, NULL, NULL);
}

sqlite3 *sqlite_detach(SqliteDatabase *database)
{
    sqlite3 *handle = database->handle;
    SqliteCallback *callbacks = database->callbacks;
    database->handle = NULL;
    database->callbacks = NULL;
    if (handle)
        sqlite.sqlite3_set_authorizer(handle, NULL, NULL);
    for (const SqliteCallback *callback = callbacks; callback; callback = callback->next)
        withdraw(handle, callback);
    while (callbacks) {
        SqliteCallback callback = *callbacks;
        heap_free(callbacks, sizeof *callbacks);
        callbacks = callback.next;
        string_release(callback.name);
        callable_release(&callback.call);
        callable_release(&callback.finish);
    }
    sqlite_set_authorizer(database, NULL);
    return handle;
}

void sqlite_visit_children(const SqliteDatabase *database, ChildVisitor *visit, void *data)
{
    callable_visit_children(&database->authorizer, visit, data);
    for (const SqliteCallback *callback = database->callbacks; callback; callback = callback->next) {
        callable_visit_children(&callback->call, visit, data);
        callable_visit_children(&callback->finish, visit, data);
    }
}
