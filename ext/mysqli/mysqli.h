/* What mysqli's classes share. Each of its functions that has a method's name is that method. */
#pragma once

#include "ext/mysqli/mysqli.stub.h"
#include "ext/mysqlnd/mysqlnd.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

typedef enum ReportMode { REPORT_ERROR = 1, REPORT_STRICT = 2, REPORT_INDEX = 4 } ReportMode;
enum { STORE_RESULT = 0, USE_RESULT = 1, QUERY_ASYNC = 8 };

/* An object starts as closed, and is ready once it is connected or prepared. */
typedef enum Stage { STAGE_CLOSED, STAGE_INITIALIZED, STAGE_READY } Stage;

typedef struct MysqliRequest {
    int64_t report_mode;
    MysqlError connect_error;
    int64_t open_count, persistent_count;
} MysqliRequest;

typedef struct Connection {
    Stage stage;
    MysqlLink *link;
    bool is_persistent;
    bool reaps_unbuffered; /* the mode of its last query with MYSQLI_ASYNC */
} Connection;

MysqliRequest *mysqli_request(void);

/* False after throwing. */
bool mysqli_check_stage(const Object *object, Stage stage, Stage needed);
/* NULL after throwing. */
MysqlLink *mysqli_link_at(Object *self, Stage needed);

static inline MysqlLink *mysqli_link_of(Object *self)
{
    return mysqli_link_at(self, STAGE_READY);
}

/* Leaves the object closed. The connection stays open while a statement or result has it. */
void mysqli_let_go(Object *self);

/* Of the running builtin's argument that has this position when the builtin is a method. */
uint32_t mysqli_position(uint32_t in_method);

/* Throws or warns, whatever the report mode says of errors. */
void mysqli_raise(const MysqlError *error);
/* Reports the error, if there is one, as the report mode says. Gives `succeeded` back. */
Value mysqli_outcome(const MysqlError *error, bool succeeded);
/* Under MYSQLI_REPORT_INDEX, reports a query that used no good index. */
void mysqli_report_index(const MysqlLink *link, Span sql);
Value mysqli_error_list(const MysqlError *error);
/* A mysqli_warning at the first of the server's warnings; or false. */
Value mysqli_warnings(MysqlLink *link);

/* Takes the rows. `link` may be NULL if all have arrived. */
Value mysqli_result_new(MysqlRows *rows, MysqlLink *link);
/* The result of the last plain query: an object, `otherwise` if it has no rows, or false. */
Value mysqli_take_result(MysqlLink *link, bool is_buffered, bool otherwise);

/* Properties that are computed at each read. A table ends with a row of zeroes. */

typedef struct ComputedProperty {
    const char *name;
    Value (*get)(Object *self);
    Stage needed;
} ComputedProperty;

/* These serve the hooks of a NativeClass. */
Value mysqli_get_property(const ComputedProperty *table, Object *object, Stage stage, String *name,
                          Access access);
bool mysqli_has_property(const ComputedProperty *table, Object *object, Stage stage, String *name,
                         PresenceTest test, bool *answer);
bool mysqli_refuse_write(const ComputedProperty *table, const Object *object, const String *name);
Array *mysqli_properties(const ComputedProperty *table, Object *object, Stage stage, PropertyPurpose purpose);

/* Defines those hooks over a table, for `.get_property = get_property` and so on. */
#define MYSQLI_PROPERTY_HOOKS(Type, table) \
    static Value get_property(Object *object, String *name, Access access) \
    { \
        return mysqli_get_property(table, object, NATIVE_STATE(Type, object)->stage, name, access); \
    } \
    static bool has_property(Object *object, String *name, PresenceTest test, bool *answer) \
    { \
        return mysqli_has_property(table, object, NATIVE_STATE(Type, object)->stage, name, test, answer); \
    } \
    static bool set_property(Object *object, String *name, Value value) \
    { \
        return mysqli_refuse_write(table, object, name); \
    } \
    static Array *list_properties(Object *object, PropertyPurpose purpose) \
    { \
        return mysqli_properties(table, object, NATIVE_STATE(Type, object)->stage, purpose); \
    }

#define MYSQLI_PROPERTY_FIELDS \
    .get_property = get_property, .has_property = has_property, .set_property = set_property, \
    .properties = list_properties
