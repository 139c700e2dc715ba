/* What is defined: constants, functions, extensions, files and resources. */
#include "ext/core/definitions.stub.h"
#include "vm/array/array.h"
#include "vm/builtin/call.h"
#include "vm/builtin/registry.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/loader.h"
#include "vm/value/resource.h"

#include <stdlib.h>

/* A copy without references; NULL if it threw. */
static Array *freeze(Array *array)
{
    if (!request_check_stack())
        return NULL;
    if (!array_enter(array)) {
        throw_argument_value_error(2, "cannot be a recursive array");
        return NULL;
    }
    Array *copy = array_empty();
    array_each(entry, array) {
        Value element = entry_value(entry);
        bool is_nested = element.type == TYPE_ARRAY && element.counted->count > 0;
        element = is_nested ? value_array(freeze(element.array)) : value_retain(element);
        if (exception_pending()) {
            array_release(copy);
            copy = NULL;
            break;
        }
        array_add_new(&copy, entry_key(entry), element);
    }
    array_leave(array);
    return copy;
}

static const char *find_scope_operator(const String *name)
{
    const char *colon = memrchr(name->data, ':', name->length);
    return colon && colon > name->data && colon[-1] == ':' ? colon - 1 : NULL;
}

Value php_define(String *constant_name, Value value, bool case_insensitive)
{
    if (memmem(constant_name->data, constant_name->length, "::", 2))
        return throw_argument_value_error(1, "cannot be a class constant");
    if (case_insensitive)
        builtin_warning("Argument #3 ($case_insensitive) is ignored since declaration of case-insensitive "
                        "constants is no longer supported");
    if (exception_pending())
        return value_thrown();
    bool may_hold_references = value.type == TYPE_ARRAY && value.counted->count > 0;
    value = may_hold_references ? value_array(freeze(value.array)) : value_retain(value);
    return exception_pending() ? value_thrown() : value_bool(constant_declare(constant_name, value, NULL));
}

/* A public constant of a loaded class means the same everywhere, which spares a walk of the frames. */
static Class *loaded_class_showing(String *class_name, String *name)
{
    Class *cls = class_lookup_string(class_name, LOOKUP_LOADED);
    const ClassConstant *constant = cls ? class_find_constant(cls, name) : NULL;
    return constant && class_constant_is_visible(constant, NULL) ? cls : NULL;
}

/* A name with its two parts, which have their hashes from the last time that it was asked for. */
typedef struct SplitName {
    String *whole, *class_name, *name;
} SplitName;

static SplitName split_name(String *whole, const char *scope_operator)
{
    enum { KEPT_NAMES = 16 };
    static RequestState kept_state = {.size = KEPT_NAMES * sizeof(SplitName)};
    SplitName *kept = (SplitName *)request_state(&kept_state) + (uintptr_t)whole / 16 % KEPT_NAMES;
    if (kept->whole != whole) {
        size_t class_length = (size_t)(scope_operator - whole->data);
        string_release_nullable(kept->whole);
        string_release_nullable(kept->class_name);
        string_release_nullable(kept->name);
        *kept = (SplitName){string_retain(whole), string_slice(whole, 0, class_length),
                            string_slice(whole, class_length + 2, whole->length - class_length - 2)};
    }
    return *kept;
}

/* With `only_tests`, a BOOL that says whether it exists. */
static Value find_class_constant(String *whole, const char *scope_operator, bool only_tests)
{
    SplitName parts = split_name(whole, scope_operator);
    String *class_name = string_retain(parts.class_name), *name = string_retain(parts.name);
    Class *cls = loaded_class_showing(class_name, name);
    CallerScope caller = cls ? (CallerScope){0} : caller_scope();
    if (!cls)
        cls = class_lookup_relative(class_name, caller.scope, caller.called,
                                    only_tests ? LOOKUP_AUTOLOAD : LOOKUP_REQUIRE);
    Value result;
    if (only_tests) {
        const ClassConstant *constant =
            cls && !(cls->flags & CLASS_TRAIT) ? class_find_constant(cls, name) : NULL;
        result = value_bool(constant && class_constant_is_visible(constant, caller.scope) &&
                            class_constant_value(constant));
    } else {
        result = cls ? class_constant_get(cls, name, caller.scope) : value_thrown();
    }
    string_release(class_name);
    string_release(name);
    return result;
}

Value php_defined(String *constant_name)
{
    const char *scope_operator = find_scope_operator(constant_name);
    if (scope_operator)
        return find_class_constant(constant_name, scope_operator, true);
    return value_bool(constant_peek(string_span(constant_name)).type != TYPE_UNDEF);
}

Value php_constant(String *name)
{
    const char *scope_operator = find_scope_operator(name);
    return scope_operator ? find_class_constant(name, scope_operator, false) : constant_get_named(name);
}

static void add_constant(Array **result, const char *category, Span name)
{
    if (category) {
        Value *group = array_slot_name(result, string_intern(span_of(category)));
        if (group->type != TYPE_ARRAY)
            *group = value_array(array_empty());
        result = &group->array;
    }
    array_set_span(result, name, value_retain(constant_peek(name)));
}

Value php_get_defined_constants(bool categorize)
{
    Array *result = array_empty();
    static const char *const words[] = {"TRUE", "FALSE", "NULL"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        add_constant(&result, categorize ? "Core" : NULL, span_of(words[i]));
    for (uint32_t i = 0; i < builtin_count(NAME_CONSTANT); i++) {
        if (!builtin_is_disabled(NAME_CONSTANT, i))
            add_constant(&result, categorize ? builtin_extension(NAME_CONSTANT, i) : NULL,
                         span_of(builtin_name(NAME_CONSTANT, i)));
    }
    uint32_t count;
    const DeclaredConstant *declared = constants_declared(&count);
    for (uint32_t i = 0; i < count; i++)
        add_constant(&result, categorize ? "user" : NULL, string_span(declared[i].written));
    return value_array(result);
}

Value php_function_exists(String *function)
{
    const Name *name = name_find_string(NAME_FUNCTION, function);
    return value_bool(name && (name->is_builtin || name_function(name)));
}

/* Of one extension, or of all if it is NULL. */
static Array *builtin_function_names(const char *extension)
{
    Array *names = array_empty();
    for (uint32_t i = 0; i < builtin_count(NAME_FUNCTION); i++) {
        if (!builtin_is_disabled(NAME_FUNCTION, i) &&
            (!extension || strcmp(builtin_extension(NAME_FUNCTION, i), extension) == 0))
            array_append(&names, value_from_chars(builtin_name(NAME_FUNCTION, i)));
    }
    return names;
}

Value php_get_defined_functions(bool exclude_disabled)
{
    if (builtin_argument_count())
        builtin_deprecated("The $exclude_disabled parameter has no effect since PHP 8.0");
    uint32_t count;
    Name *const *declared = functions_declared(&count);
    Array *user = array_new(count);
    for (uint32_t i = 0; i < count; i++)
        array_push_reserved(user, value_string(declared[i]->key));
    Array *result = array_empty();
    array_set_field(&result, "internal", value_array(builtin_function_names(NULL)));
    array_set_field(&result, "user", value_array(user));
    return value_array(result);
}

Value php_get_included_files(void)
{
    return value_array(loader_included_files());
}

static void start_answers(void *state)
{
    *(Array **)state = array_empty();
}

/* Libraries ask about the same few again and again. */
Value php_extension_loaded(String *extension)
{
    enum { KEPT_ANSWERS = 64 };
    static RequestState answers_state = {.size = sizeof(Array *), .init = start_answers};
    Array **answers = request_state(&answers_state);
    const Value *known = array_find_string(*answers, extension);
    if (known)
        return *known;
    Value answer = value_bool(extension_find(string_span(extension)));
    if (array_count(*answers) < KEPT_ANSWERS)
        array_set_string(answers, extension, answer);
    return answer;
}

Value php_get_loaded_extensions(bool zend_extensions)
{
    Array *names = array_empty();
    for (uint32_t i = 0; i < extension_count() && !zend_extensions; i++)
        array_append(&names, value_from_chars(extension_name(i)));
    return value_array(names);
}

Value php_get_extension_funcs(String *extension)
{
    const char *name = span_equal_folded(string_span(extension), SPAN("zend"))
                           ? "Core"
                           : extension_find(string_span(extension));
    Array *names = name ? builtin_function_names(name) : array_empty();
    return array_count(names) ? value_array(names) : value_bool(false);
}

Value php_zend_version(void)
{
    /* The Zend Engine's version is PHP's, less four in the major number. */
    const char *version = constant_peek(SPAN("PHP_VERSION")).string->data;
    return value_string(string_printf("%c%s", version[0] - 4, version + 1));
}

Value php_get_resource_id(Resource *resource)
{
    return value_int(resource->id);
}

Value php_get_resource_type(Resource *resource)
{
    return value_from_chars(resource_type_name(resource));
}

static int compare_resource_ids(const void *left, const void *right)
{
    int64_t difference = ((const Value *)left)->resource->id - ((const Value *)right)->resource->id;
    return (difference > 0) - (difference < 0);
}

Value php_get_resources(String *type)
{
    static const char *const standard_streams[] = {"STDIN", "STDOUT", "STDERR"};
    for (size_t i = 0; i < COUNT_OF(standard_streams); i++)
        constant_peek(span_of(standard_streams[i])); /* opens it */
    Array *open = array_empty();
    for (HeapLink *link = request->heap.resources; link; link = link->next) {
        Resource *resource = CONTAINER_OF(link, Resource, link);
        if (resource->id > 0 && (!type || strcmp(resource_type_name(resource), type->data) == 0))
            array_append(&open, value_resource(resource_retain(resource)));
    }
    if (!array_count(open) && type && !string_is(type, "Unknown") && !strstr(type->data, "stream") &&
        !string_is(type, "process"))
        return throw_argument_value_error(1, "must be a valid resource type");
    qsort(array_list_values(open), array_count(open), sizeof(Value), compare_resource_ids);
    Array *result = array_empty();
    array_each(entry, open)
        array_set_int(&result, entry.slot->resource->id, value_retain(*entry.slot));
    array_release(open);
    return value_array(result);
}
