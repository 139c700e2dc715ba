/* getopt, which stops at the first argument that is no option and passes over options that it does not know.
 */
#include "ext/standard/system/getopt.stub.h"
#include "vm/array/array.h"
#include "vm/interp/variables.h"
#include "vm/request/lifecycle.h"
#include "vm/value/convert.h"

#include <ctype.h>

/* The number of colons after an option's name. */
typedef enum Arity { ARITY_UNKNOWN = -1, ARITY_NONE, ARITY_REQUIRED, ARITY_OPTIONAL } Arity;

typedef struct OptionScan {
    const String *short_options;
    Array *long_options, *arguments; /* lists of strings */
    uint32_t next;
    Array *found;
} OptionScan;

static Array *list_of_strings(const Array *values)
{
    Array *strings = array_empty();
    array_each(entry, values) {
        String *text = exception_pending() ? NULL : value_to_string(entry_value(entry));
        if (text)
            array_append(&strings, value_string(text));
    }
    return strings;
}

/* $_SERVER['argv'] or $argv, which the script may have changed. Owned. */
static Value script_arguments(void)
{
    const Value *server = variables_find(globals_table(), LITERAL("_SERVER"));
    bool has_server = server && value_deref(*server).type == TYPE_ARRAY;
    if (!server)
        return value_array(request_arguments());
    const Value *arguments = has_server ? array_find_span(value_deref(*server).array, SPAN("argv")) : NULL;
    if (!arguments)
        arguments = variables_find(globals_table(), LITERAL("argv"));
    return arguments ? value_copy_deref(*arguments) : value_null();
}

static Arity arity_at(const char *colons)
{
    return (Arity)MIN(strspn(colons, ":"), ARITY_OPTIONAL);
}

static Arity long_arity(const OptionScan *scan, Span name)
{
    array_each(entry, scan->long_options) {
        const char *option = entry.slot->string->data;
        if (strcspn(option, ":") == name.length && memcmp(option, name.data, name.length) == 0)
            return arity_at(option + name.length);
    }
    return ARITY_UNKNOWN;
}

/* `attached` is the value within the option's own argument, or NULL. */
static void record(OptionScan *scan, Span name, Arity arity, const char *attached)
{
    Value value = attached && arity != ARITY_NONE ? value_from_chars(attached) : value_bool(false);
    if (arity == ARITY_REQUIRED && !attached) {
        if (scan->next == array_count(scan->arguments))
            return;
        value = value_retain(*array_find_int(scan->arguments, scan->next++));
    }
    String *key = string_new(name);
    Value *slot = array_slot_string(&scan->found, key);
    string_release(key);
    if (slot->type == TYPE_NULL)
        *slot = value;
    else if (slot->type == TYPE_ARRAY)
        array_append(&slot->array, value);
    else
        *slot = value_array(array_new_list((Value[]){*slot, value}, 2));
}

static void scan_long(OptionScan *scan, const char *text)
{
    Span name = {text, strcspn(text, "=")};
    Arity arity = long_arity(scan, name);
    if (arity != ARITY_UNKNOWN)
        record(scan, name, arity, text[name.length] && text[name.length + 1] ? text + name.length + 1 : NULL);
}

static void scan_short(OptionScan *scan, const char *letters)
{
    for (; *letters; letters++) {
        const char *option =
            isalnum((unsigned char)*letters) ? strchr(scan->short_options->data, *letters) : NULL;
        if (!option)
            continue;
        Arity arity = arity_at(option + 1);
        record(scan, (Span){letters, 1}, arity, letters[1] ? letters + 1 + (letters[1] == '=') : NULL);
        if (arity != ARITY_NONE)
            return;
    }
}

Value php_getopt(String *short_options, Array *long_options, Value *rest_index)
{
    Value arguments = script_arguments();
    if (arguments.type != TYPE_ARRAY) {
        value_release(arguments);
        return value_bool(false);
    }
    OptionScan scan = {short_options, list_of_strings(long_options), list_of_strings(arguments.array), 1,
                       array_empty()};
    while (scan.next < array_count(scan.arguments)) {
        const char *argument = array_find_int(scan.arguments, scan.next)->string->data;
        if (argument[0] != '-' || !argument[1])
            break;
        scan.next++;
        if (strcmp(argument, "--") == 0)
            break;
        if (argument[1] == '-')
            scan_long(&scan, argument + 2);
        else
            scan_short(&scan, argument + 1);
    }
    value_release(arguments);
    array_release(scan.long_options);
    array_release(scan.arguments);
    if (rest_index)
        place_assign(rest_index, value_int(scan.next));
    return value_array(scan.found);
}
