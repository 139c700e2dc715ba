/* What the database extensions make of a row. */
#pragma once

#include "vm/array/array.h"
#include "vm/object/object.h"

/* Borrowed from two lists. */
typedef struct Row {
    const Value *names, *values;
    uint32_t count;
} Row;

typedef enum RowKeys { ROW_NAMES, ROW_POSITIONS, ROW_NAMES_THEN_POSITIONS, ROW_POSITIONS_THEN_NAMES } RowKeys;

static inline Row row_of(const Array *names, const Array *values)
{
    return (Row){array_list_values(names), array_list_values(values),
                 MIN(array_count(names), array_count(values))};
}

/* If a program has this name as a literal, that very string, so that its lookups compare pointers. */
String *column_name_new(Span name);

Array *row_to_array(Row row, RowKeys keys);
Object *row_to_plain_object(Row row);
/* Assigns each column to the property of its name, as code in `scope` would. */
void row_fill_object(Row row, Object *object, const Class *scope);
/* Calls the constructor, if there is one and nothing has thrown. `arguments` may be NULL. */
void row_construct_object(Object *object, Array *arguments);
