#include "ext/filter/filter.h"

#include "ext/filter/exceptions.stub.h"
#include "ext/filter/filter.stub.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/lifecycle.h"
#include "vm/value/convert.h"

#include <inttypes.h>

enum { FILTER_RAW = 516, FILTER_CALLBACK = 1024 };

static Value run_callback(String *text, const FilterSettings *settings)
{
    Callable callback;
    if (!settings->options.type || !callable_resolve(&callback, settings->options, NULL))
        return throw_type_error("%s(): Option must be a valid callback", running_function_name());
    Value argument = value_string(text);
    Value result = callable_call_borrowed(&callback, &argument, 1);
    callable_release(&callback);
    return result;
}

typedef struct NamedFilter {
    const char *name;
    int64_t id;
    Filter *run;
} NamedFilter;

static const NamedFilter filters[] = {
    {"int", 257, validate_int},
    {"boolean", 258, validate_bool},
    {"float", 259, validate_float},
    {"validate_regexp", 272, validate_regexp},
    {"validate_domain", 277, validate_domain},
    {"validate_url", 273, validate_url},
    {"validate_email", 274, validate_email},
    {"validate_ip", 275, validate_ip},
    {"validate_mac", 276, validate_mac},
    {"string", 513, sanitize_string},
    {"stripped", 513, sanitize_string},
    {"encoded", 514, sanitize_encoded},
    {"special_chars", 515, sanitize_special_chars},
    {"full_special_chars", 522, sanitize_full_special_chars},
    {"unsafe_raw", FILTER_RAW, sanitize_raw},
    {"email", 517, sanitize_email},
    {"url", 518, sanitize_url},
    {"number_int", 519, sanitize_int},
    {"number_float", 520, sanitize_float},
    {"add_slashes", 523, sanitize_slashes},
    {"callback", FILTER_CALLBACK, run_callback},
};

static const NamedFilter *filter_with_id(int64_t id)
{
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        if (filters[i].id == id)
            return &filters[i];
    }
    return NULL;
}

static Value member(Value array, const char *name)
{
    return array.type == TYPE_ARRAY ? array_get_field(array.array, name) : value_undef();
}

Value filter_option(const FilterSettings *settings, const char *name)
{
    return member(settings->options, name);
}

/* The result for a value that does not pass; `reason` has a "%s" for each of the two details. */
static Value failure(const FilterSettings *settings, const char *reason, const char *first,
                     const char *second)
{
    if (!(settings->flags & THROW_ON_FAILURE) || exception_pending())
        return settings->flags & NULL_ON_FAILURE ? value_null() : value_bool(false);
    String *detail = string_printf(reason, first, second);
    throw_error(class_Filter_FilterFailedException(), "filter validation failed: %s", detail->data);
    string_release(detail);
    return value_null();
}

static Value filter_scalar(Value value, const NamedFilter *filter, const FilterSettings *settings)
{
    Value result = value_null();
    String *text;
    if (value.type == TYPE_OBJECT && !object_class(value.object)->special[METHOD_TO_STRING]) {
        result = failure(settings, "object of type %s has no __toString() method", value_name(value), NULL);
    } else if ((text = value_to_string(value))) {
        result = filter->run(text, settings);
        if (result.type == TYPE_UNDEF || value_is_thrown(result))
            result = failure(settings, "filter %s not satisfied by '%s'", filter->name, text->data);
        string_release(text);
    }
    bool looks_failed = settings->flags & NULL_ON_FAILURE ? result.type == TYPE_NULL
                                                          : result.type == TYPE_BOOL && !result.integer;
    Value fallback = looks_failed ? filter_option(settings, "default") : value_undef();
    return fallback.type ? value_retain(fallback) : result;
}

static Value filter_nested(Value value, const NamedFilter *filter, const FilterSettings *settings)
{
    if (value.type != TYPE_ARRAY)
        return filter_scalar(value, filter, settings);
    if (!request_check_stack() || !array_enter(value.array))
        return value_retain(value);
    Array *results = array_empty();
    array_each(entry, value.array) {
        Value element = value_retain(entry_value(entry));
        if (!exception_pending())
            array_set(&results, entry_key(entry), filter_nested(element, filter, settings));
        value_release(element);
    }
    array_leave(value.array);
    return value_array(results);
}

static Value filter_shaped(Value value, const NamedFilter *filter, const FilterSettings *settings)
{
    if (value.type == TYPE_ARRAY && settings->flags & REQUIRE_SCALAR)
        return failure(settings, "not a scalar value (got %s)", "an array", NULL);
    if (value.type != TYPE_ARRAY && settings->flags & REQUIRE_ARRAY)
        return failure(settings, "not an array (got %s)", value_type_name(value), NULL);
    Value result = filter_nested(value, filter, settings);
    return value.type != TYPE_ARRAY && settings->flags & FORCE_ARRAY ? value_array(array_new_list(&result, 1))
                                                                     : result;
}

/* `arguments` is the flags, or an array with the keys "filter", "flags" and "options". */
static Value apply(Value value, int64_t id, Value arguments, uint32_t position)
{
    bool is_array = arguments.type == TYPE_ARRAY;
    if (member(arguments, "filter").type)
        id = value_to_int(member(arguments, "filter"));
    Value flags = is_array ? member(arguments, "flags") : arguments;
    FilterSettings settings = {value_to_int(flags), value_retain(member(arguments, "options"))};
    if (!(settings.flags & (REQUIRE_ARRAY | FORCE_ARRAY)) && (flags.type || id != FILTER_CALLBACK))
        settings.flags |= REQUIRE_SCALAR;
    const NamedFilter *filter = filter_with_id(id);
    Value result = settings.flags & NULL_ON_FAILURE && settings.flags & THROW_ON_FAILURE
                       ? throw_argument_value_error(
                             position, "cannot use both FILTER_NULL_ON_FAILURE and FILTER_THROW_ON_FAILURE")
                       : filter_shaped(value, filter ? filter : filter_with_id(FILTER_RAW), &settings);
    value_release(settings.options);
    return result;
}

static bool check_id(int64_t id)
{
    if (!filter_with_id(id))
        builtin_warning("Unknown filter with ID %" PRId64, id);
    return filter_with_id(id);
}

Value php_filter_var(Value value, int64_t filter, Value options)
{
    return check_id(filter) ? apply(value, filter, options, 3) : value_bool(false);
}

Value php_filter_var_array(Array *array, Value options, bool add_empty)
{
    if (options.type == TYPE_INT)
        return check_id(options.integer)
                   ? apply(value_array(array), options.integer, value_int(REQUIRE_ARRAY), 2)
                   : value_bool(false);
    Array *results = array_empty();
    array_each(entry, options.array) {
        String *key = entry_key(entry).string;
        if (!key)
            throw_argument_type_error(2, "must contain only string keys");
        else if (!key->length)
            throw_argument_value_error(2, "cannot contain empty keys");
        if (!key || exception_pending())
            break;
        const Value *found = array_find_name(array, key);
        Value rule = entry_value(entry);
        Value result = !found ? value_null()
                       : rule.type == TYPE_ARRAY
                           ? apply(value_deref(*found), FILTER_RAW, rule, 2)
                           : apply(value_deref(*found), value_to_int(rule), value_int(0), 2);
        if ((found || add_empty) && !value_is_thrown(result))
            array_set_name(&results, key, result);
    }
    return value_array(results);
}

/* What the request brought, whatever the script has done to the superglobal since. NULL after throwing. */
static Array *input_of(int64_t type)
{
    static const char *const names[] = {"_POST", "_GET", "_COOKIE", NULL, "_ENV", "_SERVER"};
    if ((uint64_t)type < COUNT_OF(names) && names[type])
        return superglobal_initial_value(string_intern(span_of(names[type]))).array;
    throw_argument_value_error(1, "must be an INPUT_* constant");
    return NULL;
}

/* Null, unless that is what a failure gives. */
static Value missing_input(Value flags)
{
    return value_to_int(flags) & NULL_ON_FAILURE ? value_bool(false) : value_null();
}

static Value missing_variable(const String *name, Value options)
{
    Value flags = options.type == TYPE_ARRAY ? member(options, "flags") : options;
    Value fallback = member(member(options, "options"), "default");
    if (fallback.type)
        return value_retain(fallback);
    if (value_to_int(flags) & THROW_ON_FAILURE)
        return throw_error(class_Filter_FilterFailedException(), "input value '%s' not found", name->data);
    return missing_input(flags);
}

Value php_filter_has_var(int64_t input_type, String *var_name)
{
    Array *input = input_of(input_type);
    bool is_there = input && array_find_name(input, var_name);
    array_release_nullable(input);
    return value_bool(is_there);
}

Value php_filter_input(int64_t type, String *var_name, int64_t filter, Value options)
{
    Array *input = check_id(filter) ? input_of(type) : NULL;
    if (!input)
        return value_bool(false);
    const Value *found = array_find_name(input, var_name);
    Value result = found ? apply(*found, filter, options, 4) : missing_variable(var_name, options);
    array_release(input);
    return result;
}

Value php_filter_input_array(int64_t type, Value options, bool add_empty)
{
    Array *input = options.type != TYPE_INT || check_id(options.integer) ? input_of(type) : NULL;
    if (!input)
        return value_bool(false);
    Value result = array_count(input) ? php_filter_var_array(input, options, add_empty)
                                      : missing_input(member(options, "flags"));
    array_release(input);
    return result;
}

Value php_filter_list(void)
{
    Array *names = array_new(COUNT_OF(filters));
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        array_push_reserved(names, value_from_chars(filters[i].name));
    return value_array(names);
}

Value php_filter_id(String *name)
{
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        if (string_equal_span(name, span_of(filters[i].name)))
            return value_int(filters[i].id);
    }
    return value_bool(false);
}
