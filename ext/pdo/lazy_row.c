/* The class PDORow: a view of the row that its statement fetched last. */
#include "ext/pdo/pdo.h"

typedef struct LazyRow {
    Object *statement;
} LazyRow;

/* NULL if it has none. */
static Statement *statement_behind(Object *object)
{
    Object *owner = NATIVE_STATE(LazyRow, object)->statement;
    return owner && NATIVE_STATE(Statement, owner)->last_row ? NATIVE_STATE(Statement, owner) : NULL;
}

Value pdo_lazy_row(Statement *statement, Array *row)
{
    array_release_nullable(statement->last_row);
    statement->last_row = array_retain(row);
    if (statement->lazy_row)
        return value_object(object_retain(statement->lazy_row));
    statement->lazy_row = object_new(class_PDORow());
    NATIVE_STATE(LazyRow, statement->lazy_row)->statement = object_retain(OBJECT_OF_STATE(statement));
    return value_object(statement->lazy_row);
}

static void free_row(Object *object)
{
    Object *owner = NATIVE_STATE(LazyRow, object)->statement;
    NATIVE_STATE(LazyRow, object)->statement = NULL;
    if (owner) {
        NATIVE_STATE(Statement, owner)->lazy_row = NULL;
        object_release(owner);
    }
}

static void visit_row(Object *object, ChildVisitor *visit, void *data)
{
    if (NATIVE_STATE(LazyRow, object)->statement)
        visit(value_object(NATIVE_STATE(LazyRow, object)->statement), data);
}

/* Borrowed; NULL if there is none. */
static const Value *find_column(Object *object, String *name)
{
    const Statement *statement = statement_behind(object);
    ArrayKey key = key_of_string(name);
    return statement ? array_find_int(statement->last_row,
                                      key.string ? pdo_column_of_name(statement, name) : key.integer)
                     : NULL;
}

static Value get_property(Object *object, String *name, Access access)
{
    const Value *value = find_column(object, name);
    if (string_is(name, "queryString") && statement_behind(object))
        return value_string(string_retain(statement_behind(object)->query));
    return value ? value_retain(*value) : value_null();
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    const Value *value = find_column(object, name);
    *answer = value && (test == PRESENCE_NOT_EMPTY ? value_to_bool(*value) : value->type != TYPE_NULL);
    return true;
}

static bool set_property(Object *object, String *name, Value value)
{
    throw_plain_error("Cannot write to PDORow property");
    return true;
}

static bool unset_property(Object *object, String *name)
{
    throw_plain_error("Cannot unset PDORow property");
    return true;
}

static Value get_dim(Object *object, Value key, Access access)
{
    if (key.type == TYPE_UNDEF)
        return throw_plain_error("Cannot append to PDORow offset");
    String *name = value_to_string(key);
    Value value = name ? get_property(object, name, access) : value_thrown();
    string_release_nullable(name);
    return value;
}

static bool has_dim(Object *object, Value key, PresenceTest test)
{
    String *name = value_to_string(key);
    bool answer = false;
    if (name)
        has_property(object, name, test, &answer);
    string_release_nullable(name);
    return answer;
}

static bool set_dim(Object *object, Value key, Value value)
{
    throw_plain_error("Cannot %s to PDORow offset", key.type == TYPE_UNDEF ? "append" : "write");
    return false;
}

static bool unset_dim(Object *object, Value key)
{
    throw_plain_error("Cannot unset PDORow offset");
    return false;
}

static Array *list_properties(Object *object, PropertyPurpose purpose)
{
    const Statement *statement = statement_behind(object);
    if (!statement || purpose != PURPOSE_DEBUG)
        return NULL;
    Array *all = array_empty();
    array_set_field(&all, "queryString", value_string(string_retain(statement->query)));
    array_each(entry, statement->column_names) {
        const Value *value = array_find(statement->last_row, entry_key(entry));
        if (value && !string_is(entry.slot->string, "queryString"))
            array_set_string(&all, entry.slot->string, value_retain(*value));
    }
    return all;
}

const NativeClass native_PDORow = {.size = sizeof(LazyRow),
                                   .free = free_row,
                                   .children = visit_row,
                                   .refuses_new = "You may not create a PDORow manually",
                                   .get_dim = get_dim,
                                   .set_dim = set_dim,
                                   .has_dim = has_dim,
                                   .unset_dim = unset_dim,
                                   .get_property = get_property,
                                   .set_property = set_property,
                                   .has_property = has_property,
                                   .unset_property = unset_property,
                                   .properties = list_properties};
