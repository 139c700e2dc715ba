/* The attributes of a PDO. */
#include "ext/pdo/pdo.h"
#include "vm/value/number.h"

bool pdo_read_int(Value value, int64_t *number)
{
    if (value.type == TYPE_STRING && numeric_value(string_span(value.string)).type == TYPE_INT)
        value = numeric_value(string_span(value.string));
    if (value.type != TYPE_INT && value.type != TYPE_BOOL)
        throw_type_error("Attribute value must be of type int for selected attribute, %s given",
                         value_name(value));
    *number = value.integer;
    return !exception_pending();
}

bool pdo_read_bool(Value value, bool *flag)
{
    if (value.type == TYPE_INT || value.type == TYPE_BOOL)
        *flag = value.integer;
    else
        throw_type_error("Attribute value must be of type bool for selected attribute, %s given",
                         value_name(value));
    return !exception_pending();
}

int64_t pdo_int_option(const Array *options, int64_t attribute, int64_t otherwise)
{
    const Value *option = array_find_int(options, attribute);
    return option ? value_to_int(*option) : otherwise;
}

static bool read_choice(Value value, uint32_t position, int64_t *number, const char *subject,
                        const char *prefix)
{
    if (pdo_read_int(value, number) && (*number < 0 || *number > 2))
        throw_argument_value_error(position, "%s mode must be one of the PDO::%s_* constants", subject,
                                   prefix);
    return !exception_pending();
}

/* Takes the complaint. */
static bool refuse_class(Class *error, uint32_t position, String *complaint)
{
    if (position)
        throw_argument_error(error, position, "%s", complaint->data);
    else
        throw_error(error, "%s", complaint->data);
    string_release(complaint);
    return false;
}

bool pdo_check_statement_class(Value value, uint32_t position)
{
    Class *type_error = class_lookup_string(LITERAL("TypeError"), LOOKUP_LOADED);
    if (value.type != TYPE_ARRAY)
        return refuse_class(type_error, position,
                            string_printf("PDO::ATTR_STATEMENT_CLASS value must be of type array, %s given",
                                          value_name(value)));
    Value name = array_get_int(value.array, 0);
    if (name.type == TYPE_UNDEF)
        return refuse_class(class_lookup_string(LITERAL("ValueError"), LOOKUP_LOADED), position,
                            LITERAL("PDO::ATTR_STATEMENT_CLASS value must be an array with the format "
                                    "array(classname, constructor_args)"));
    const Class *cls = name.type == TYPE_STRING ? class_lookup_string(name.string, LOOKUP_AUTOLOAD) : NULL;
    String *complaint = NULL;
    if (!cls)
        complaint = LITERAL("PDO::ATTR_STATEMENT_CLASS class must be a valid class");
    else if (!class_is_a(cls, class_PDOStatement()))
        complaint = LITERAL("PDO::ATTR_STATEMENT_CLASS class must be derived from PDOStatement");
    else if (cls->special[METHOD_CONSTRUCT] && cls->special[METHOD_CONSTRUCT]->modifiers & MOD_PUBLIC)
        complaint = LITERAL("User-supplied statement class cannot have a public constructor");
    else if (array_get_int(value.array, 1).type != TYPE_UNDEF &&
             array_get_int(value.array, 1).type != TYPE_ARRAY)
        complaint = LITERAL("PDO::ATTR_STATEMENT_CLASS constructor_args must be of type ?array, array given");
    return !complaint || refuse_class(type_error, position, complaint);
}

static bool set_statement_class(Database *database, Value value, uint32_t position)
{
    if (database->session->is_persistent)
        return pdo_misuse(&database->error, "HY000",
                          "PDO::ATTR_STATEMENT_CLASS cannot be used with persistent PDO instances");
    if (!pdo_check_statement_class(value, position))
        return false;
    Value parts[] = {value_retain(array_get_int(value.array, 0)),
                     value_retain(array_get_int(value.array, 1))};
    place_replace(&database->statement_class,
                  value_array(array_new_list(parts, 1 + (parts[1].type != TYPE_UNDEF))));
    return true;
}

static bool set_fetch_mode(Database *database, Value value, uint32_t position)
{
    int64_t mode = value.type == TYPE_ARRAY ? value_to_int(array_get_int(value.array, 0)) : 0;
    if (value.type == TYPE_ARRAY && (mode == FETCH_INTO || mode == FETCH_CLASS))
        throw_argument_value_error(
            position, "PDO::FETCH_INTO and PDO::FETCH_CLASS cannot be set as the default fetch mode");
    else if ((value.type == TYPE_ARRAY || pdo_read_int(value, &mode)) && mode == FETCH_DEFAULT)
        throw_argument_value_error(position, "Fetch mode must be a bitmask of PDO::FETCH_* constants");
    if (!exception_pending())
        database->fetch_mode = mode;
    return !exception_pending();
}

bool pdo_set_attribute(Database *database, int64_t attribute, Value value, uint32_t position)
{
    int64_t number = 0;
    switch (attribute) {
    case ATTR_ERRMODE:
        if (read_choice(value, position, &number, "Error", "ERRMODE"))
            database->error_mode = (ErrorMode)number;
        return true;
    case ATTR_CASE:
        if (read_choice(value, position, &number, "Case folding", "CASE"))
            database->name_case = (NameCase)number;
        return true;
    case ATTR_ORACLE_NULLS:
        if (pdo_read_int(value, &number))
            database->nulls = (NullHandling)number;
        return true;
    case ATTR_STRINGIFY_FETCHES: return pdo_read_bool(value, &database->stringifies);
    case ATTR_DEFAULT_FETCH_MODE: return set_fetch_mode(database, value, position);
    case ATTR_STATEMENT_CLASS:
        return set_statement_class(database, value, position) || pdo_report(database, &database->error);
    default:
        return database->session->driver->set_attribute(database->session, attribute, value,
                                                        &database->error) ||
               pdo_report(database, &database->error);
    }
}

Value php_PDO_setAttribute(Object *self, int64_t attribute, Value value)
{
    return value_bool(pdo_begin_method(self, NULL) &&
                      pdo_set_attribute(database_state(self), attribute, value, 2));
}

static Value get_from_driver(Database *database, int64_t attribute)
{
    Value value = database->session->driver->get_attribute(database->session, attribute, &database->error);
    if (value.type != TYPE_UNDEF)
        return value;
    if (!pdo_has_failed(&database->error))
        pdo_misuse(&database->error, "IM001", "driver does not support that attribute");
    return value_bool(pdo_report(database, &database->error));
}

Value php_PDO_getAttribute(Object *self, int64_t attribute)
{
    Database *database = database_state(self);
    if (!pdo_begin_method(self, NULL))
        return value_thrown();
    switch (attribute) {
    case ATTR_ERRMODE: return value_int(database->error_mode);
    case ATTR_CASE: return value_int(database->name_case);
    case ATTR_ORACLE_NULLS: return value_int(database->nulls);
    case ATTR_STRINGIFY_FETCHES: return value_bool(database->stringifies);
    case ATTR_DEFAULT_FETCH_MODE: return value_int(database->fetch_mode);
    case ATTR_PERSISTENT: return value_bool(database->session->is_persistent);
    case ATTR_DRIVER_NAME: return value_from_chars(database->session->driver->name);
    case ATTR_STATEMENT_CLASS:
        return database->statement_class.type == TYPE_ARRAY
                   ? value_retain(database->statement_class)
                   : value_array(array_new_list((Value[]){value_string(LITERAL("PDOStatement"))}, 1));
    default: return get_from_driver(database, attribute);
    }
}
