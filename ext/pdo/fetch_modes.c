/* Checks a fetch mode and its arguments. */
#include "ext/pdo/pdo.h"
#include "vm/object/callable.h"

enum { INSTANCE_FLAGS = FETCH_CLASSTYPE | FETCH_PROPS_LATE | FETCH_SERIALIZE };

int64_t pdo_complete_mode(int64_t mode, int64_t usual)
{
    if (style_of(mode) != FETCH_DEFAULT)
        return mode;
    return usual | (style_of(usual) == FETCH_CLASS ? mode : mode & ~INSTANCE_FLAGS);
}

bool pdo_check_fetch_mode(int64_t mode, uint32_t position, bool is_for_all)
{
    FetchStyle style = style_of(mode);
    if (mode & ~(FETCH_STYLE_BITS | FETCH_GROUP | FETCH_UNIQUE | INSTANCE_FLAGS) || style > FETCH_KEY_PAIR ||
        style == FETCH_DEFAULT)
        throw_argument_value_error(position, "must be a bitmask of PDO::FETCH_* constants");
    else if (mode & INSTANCE_FLAGS && style != FETCH_CLASS)
        throw_argument_value_error(position, "cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or "
                                             "PDO::FETCH_SERIALIZE fetch flags with a fetch mode other than "
                                             "PDO::FETCH_CLASS");
    else if (style == FETCH_FUNC && !is_for_all)
        throw_argument_value_error(position,
                                   "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()");
    else if ((style == FETCH_INTO || style == FETCH_LAZY) && is_for_all)
        throw_argument_value_error(position, "PDO::FETCH_%s cannot be used with PDOStatement::fetchAll()",
                                   style == FETCH_INTO ? "INTO" : "LAZY");
    else if (mode & FETCH_SERIALIZE)
        builtin_deprecated("The PDO::FETCH_SERIALIZE mode is deprecated");
    return !exception_pending();
}

/* The arguments that follow a mode. */
typedef struct ModeArguments {
    VarArgs given;
    uint32_t position; /* of the mode */
    bool is_for_all;
} ModeArguments;

static bool check_count(ModeArguments arguments, uint32_t least, uint32_t most)
{
    uint32_t count = arguments.given.count, expected = arguments.position + (count < least ? least : most);
    if (count >= least && count <= most)
        return true;
    throw_argument_count_error(
        "%s() expects %s %u argument%s for the fetch mode provided, %u given", running_function_name(),
        least == most   ? "exactly"
        : count < least ? "at least"
                        : "at most",
        expected, expected == 1 && arguments.is_for_all ? "" : "s", arguments.position + count);
    return false;
}

static bool check_type(ModeArguments arguments, uint32_t index, ValueType type)
{
    Value value = arguments.given.values[index];
    if (value.type != type)
        throw_argument_type_error(arguments.position + index + 1, "must be of type %s%s, %s given",
                                  type == TYPE_ARRAY ? "?" : "", type_name(type), value_name(value));
    return value.type == type;
}

static void choose_column(Fetching *fetching, ModeArguments arguments)
{
    if (!check_count(arguments, !arguments.is_for_all, 1) || !arguments.given.count ||
        !check_type(arguments, 0, TYPE_INT))
        return;
    fetching->column = arguments.given.values[0].integer;
    if (fetching->column < 0)
        throw_negative_argument(arguments.position + 1);
}

static void choose_class(Fetching *fetching, ModeArguments arguments)
{
    const Value *values = arguments.given.values;
    bool is_in_row = fetching->mode & FETCH_CLASSTYPE && !arguments.is_for_all;
    if (!check_count(arguments, !arguments.is_for_all && !is_in_row, is_in_row ? 0 : 2) || is_in_row)
        return;
    bool is_named = arguments.given.count && !(arguments.is_for_all && values[0].type == TYPE_NULL);
    if (is_named && !check_type(arguments, 0, TYPE_STRING))
        return;
    fetching->cls = class_lookup_string(is_named ? values[0].string : LITERAL("stdClass"), LOOKUP_AUTOLOAD);
    if (!fetching->cls) {
        throw_argument_type_error(arguments.position + 1, "must be a valid class");
    } else if (arguments.given.count > 1 && values[1].type != TYPE_NULL &&
               check_type(arguments, 1, TYPE_ARRAY)) {
        fetching->argument = values[1];
        if (array_count(values[1].array) && !fetching->cls->special[METHOD_CONSTRUCT])
            throw_argument_value_error(
                arguments.position + 2,
                "must be empty when class provided in argument #%u ($class) does not have "
                "a constructor",
                arguments.position + 1);
    }
}

static void choose_function(Fetching *fetching, VarArgs arguments)
{
    Callable callable;
    String *complaint = NULL;
    if (arguments.count != 1)
        throw_argument_count_error("%s() expects exactly 2 argument for PDO::FETCH_FUNC, %u given",
                                   running_function_name(), arguments.count + 1);
    else if (arguments.values[0].type == TYPE_NULL)
        throw_argument_type_error(2, "must be a callable, null given");
    else if (callable_resolve(&callable, fetching->argument = arguments.values[0], &complaint))
        callable_release(&callable);
    else if (complaint)
        throw_type_error("%s", complaint->data);
    string_release_nullable(complaint);
}

bool pdo_choose_fetching(Fetching *fetching, int64_t mode, VarArgs given, uint32_t position, bool is_for_all)
{
    ModeArguments arguments = {given, position, is_for_all};
    *fetching = (Fetching){mode, -1};
    if (!pdo_check_fetch_mode(mode, position, is_for_all))
        return false;
    switch (style_of(mode)) {
    case FETCH_COLUMN: choose_column(fetching, arguments); break;
    case FETCH_CLASS: choose_class(fetching, arguments); break;
    case FETCH_FUNC: choose_function(fetching, given); break;
    case FETCH_INTO:
        if (check_count(arguments, 1, 1) && check_type(arguments, 0, TYPE_OBJECT))
            fetching->argument = given.values[0];
        break;
    default: check_count(arguments, 0, 0);
    }
    return !exception_pending();
}

bool pdo_set_fetch_mode(Statement *statement, int64_t mode, VarArgs arguments, uint32_t position)
{
    Fetching chosen = {database_state(statement->database)->fetch_mode};
    if ((mode != FETCH_DEFAULT || arguments.count) &&
        !pdo_choose_fetching(&chosen, pdo_complete_mode(mode, chosen.mode), arguments, position, false))
        return false;
    Value old = statement->fetching.argument;
    statement->fetching = chosen;
    value_retain(chosen.argument);
    value_release(old);
    return true;
}

Value php_PDOStatement_setFetchMode(Object *self, int64_t mode, VarArgs args)
{
    Statement *statement = pdo_statement_of(self);
    return value_bool(statement && pdo_set_fetch_mode(statement, mode, args, 1));
}
