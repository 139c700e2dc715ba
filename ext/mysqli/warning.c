/* The class mysqli_warning. */
#include "ext/mysqli/mysqli.h"

typedef struct Warnings {
    Stage stage;
    Array *rows; /* of SHOW WARNINGS: level, code and message */
    uint32_t index;
} Warnings;

enum { COLUMN_CODE = 1, COLUMN_MESSAGE, COLUMN_COUNT };

static Value column_of(Object *self, int64_t column)
{
    const Warnings *warnings = NATIVE_STATE(Warnings, self);
    if (!mysqli_check_stage(self, warnings->stage, STAGE_READY))
        return value_thrown();
    return *array_find_int(array_find_int(warnings->rows, warnings->index)->array, column);
}

static Value message(Object *self)
{
    return value_retain(column_of(self, COLUMN_MESSAGE));
}

static Value code(Object *self)
{
    Value column = column_of(self, COLUMN_CODE);
    return value_is_thrown(column) ? column : value_int(value_to_int(column));
}

static Value sqlstate(Object *self)
{
    return value_string(LITERAL("HY000")); /* the server does not say */
}

static const ComputedProperty properties[] = {{"message", message, STAGE_READY},
                                              {"sqlstate", sqlstate, STAGE_READY},
                                              {"errno", code, STAGE_READY},
                                              {0}};

MYSQLI_PROPERTY_HOOKS(Warnings, properties)

static void free_warnings(Object *object)
{
    array_release_nullable(NATIVE_STATE(Warnings, object)->rows);
    *NATIVE_STATE(Warnings, object) = (Warnings){0};
}

const NativeClass native_mysqli_warning = {
    .size = sizeof(Warnings), .free = free_warnings, MYSQLI_PROPERTY_FIELDS};

Value mysqli_warnings(MysqlLink *link)
{
    if (!link->handle || !link->handle->warning_count || !mysqlnd_query(link, SPAN("SHOW WARNINGS")))
        return value_bool(false);
    MysqlRows *rows = mysqlnd_rows_of_query(link);
    Array *all = array_empty();
    for (Array *row; rows && rows->field_count == COLUMN_COUNT && (row = mysqlnd_rows_next(rows));)
        array_append(&all, value_array(row));
    mysqlnd_rows_free(rows);
    if (!array_count(all))
        return value_bool(false);
    Object *object = object_new(class_mysqli_warning());
    *NATIVE_STATE(Warnings, object) = (Warnings){STAGE_READY, all};
    return value_object(object);
}

Value php_mysqli_warning___construct(Object *self)
{
    return value_null();
}

Value php_mysqli_warning_next(Object *self)
{
    Warnings *warnings = NATIVE_STATE(Warnings, self);
    bool has_next = mysqli_check_stage(self, warnings->stage, STAGE_READY) &&
                    warnings->index + 1 < array_count(warnings->rows);
    warnings->index += has_next;
    return value_bool(has_next);
}
