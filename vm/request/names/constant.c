/* Global constants within a request. A deprecated one leaves its cell UNDEF, so that each use comes here. */
#include "vm/builtin/registry.h"
#include "vm/object/attribute.h"
#include "vm/object/exception.h"
#include "vm/request/internal.h"
#include "vm/request/loader.h"
#include "vm/value/string.h"

typedef struct Constants {
    VEC(DeclaredConstant) declared;
    bool has_deprecated;
    const Name *being_deprecated; /* its attribute's arguments may name it again */
} Constants;

static void free_constants(void *state)
{
    vec_free(&((Constants *)state)->declared);
}

static RequestState constants_state = {.size = sizeof(Constants), .finish = free_constants};

static const Value *fill_cell(const Name *name, Value value)
{
    cell_touch(name->cell, sizeof(Value));
    Value *cell = cell_address(name->cell);
    *cell = value;
    return cell;
}

Value name_builtin_constant(const Name *name)
{
    if (!name->is_builtin || builtin_constant_is_deprecated(name->builtin_index))
        return value_undef();
    return builtin_constant_literal(name->builtin_index);
}

const Value *name_load_builtin_constant(const Name *name)
{
    if (builtin_constant_is_deprecated(name->builtin_index))
        return NULL;
    Value value = builtin_constant_literal(name->builtin_index);
    return fill_cell(name, value.type == TYPE_UNDEF ? builtin_constant_compute(name->builtin_index) : value);
}

/* Its value is UNDEF if the name is not that of a deprecated constant. */
static DeclaredConstant find_deprecated(const Name *name, AttributeList *attributes)
{
    if (name->is_builtin) {
        *attributes = builtin_constant_attributes(name->builtin_index);
        return (DeclaredConstant){.written = name->key,
                                  .value = builtin_constant_literal(name->builtin_index)};
    }
    const Constants *constants = request_state(&constants_state);
    for (uint32_t i = 0; constants->has_deprecated && i < constants->declared.count; i++) {
        if (constants->declared.items[i].name == name) {
            *attributes = *constants->declared.items[i].attributes;
            return constants->declared.items[i];
        }
    }
    return (DeclaredConstant){0};
}

static Value peek(const Name *name)
{
    const Value *value = name_constant(name);
    AttributeList attributes;
    return value ? *value : find_deprecated(name, &attributes).value;
}

/* Owned; UNDEF if it is not defined. */
static Value fetch(const Name *name)
{
    const Value *value = name_constant(name);
    if (value)
        return value_retain(*value);
    AttributeList attributes;
    DeclaredConstant constant = find_deprecated(name, &attributes);
    Constants *constants = request_state(&constants_state);
    const Name *outer = constants->being_deprecated;
    if (constant.value.type == TYPE_UNDEF || outer == name)
        return value_retain(constant.value);
    constants->being_deprecated = name;
    String *suffix = deprecation_suffix(attributes, NULL);
    bool is_from_source = attributes.count && attributes.items[0].line;
    if (suffix)
        raise_diagnostic(is_from_source ? E_USER_DEPRECATED : E_DEPRECATED, "Constant %s is deprecated%s",
                         constant.written->data, suffix->data);
    string_release_nullable(suffix);
    constants->being_deprecated = outer;
    return exception_pending() ? value_thrown() : value_retain(constant.value);
}

static bool is_halt_offset(Span name)
{
    return span_equal(name, SPAN("__COMPILER_HALT_OFFSET__"));
}

/* Those that the compiler knows by itself. */
static Value special_constant(Span name)
{
    if (name.length && name.data[0] == '\\')
        name = (Span){name.data + 1, name.length - 1};
    if (span_equal_folded(name, SPAN("null")))
        return value_null();
    if (span_equal_folded(name, SPAN("true")) || span_equal_folded(name, SPAN("false")))
        return value_bool(name.length == strlen("true"));
    String *file = is_halt_offset(name) ? running_location().file : NULL;
    int64_t offset = file ? loader_halt_offset(file) : -1;
    return offset < 0 ? value_undef() : value_int(offset);
}

static Value get(const Name *name, const Name *fallback, const String *written)
{
    Value value = name ? fetch(name) : value_undef();
    if (value.type == TYPE_UNDEF && fallback)
        value = fetch(fallback);
    if (value.type == TYPE_UNDEF)
        value = special_constant(string_span(fallback ? fallback->key : written));
    return value.type == TYPE_UNDEF ? throw_plain_error("Undefined constant \"%s\"", written->data) : value;
}

/* A deprecated constant has no value in its cell. */
static bool may_be_deprecated(const Name *name)
{
    const Constants *constants = request_state_if_started(&constants_state);
    return name->is_builtin || (constants && constants->has_deprecated);
}

Value constant_get(const NameRef *name)
{
    const Value *value = name_constant(name->name);
    if (!value && name->fallback && !may_be_deprecated(name->name))
        value = name_constant(name->fallback);
    return value ? value_retain(*value) : get(name->name, name->fallback, name->written);
}

Value constant_get_named(String *name)
{
    return get(name_find_string(NAME_CONSTANT, name), NULL, name);
}

Value constant_peek(Span name)
{
    const Name *record = name_find(NAME_CONSTANT, name);
    Value value = record ? peek(record) : value_undef();
    return value.type == TYPE_UNDEF ? special_constant(name) : value;
}

static bool says_deprecated(const AttributeList *attributes)
{
    for (uint32_t i = 0; attributes && i < attributes->count; i++) {
        if (string_is(attributes->items[i].name.name->key, "deprecated"))
            return true;
    }
    return false;
}

bool constant_declare(String *name, Value value, const AttributeList *attributes)
{
    Name *record = name_intern_briefly(NAME_CONSTANT, string_span(name));
    if (peek(record).type != TYPE_UNDEF || is_halt_offset(string_span(name)) ||
        special_constant(string_span(name)).type != TYPE_UNDEF) {
        raise_warning("Constant %s already defined, this will be an error in PHP 9", record->key->data);
        value_release(value);
        return false;
    }
    Constants *constants = request_state(&constants_state);
    bool is_deprecated = says_deprecated(attributes);
    vec_push(NULL, &constants->declared,
             (DeclaredConstant){record, string_retain(name), value, attributes, running_location().file,
                                is_deprecated});
    constants->has_deprecated |= is_deprecated;
    if (!atomic_load_explicit(&record->last_meaning, memory_order_relaxed))
        record->last_meaning = record;
    if (!is_deprecated)
        fill_cell(record, value);
    return true;
}

const DeclaredConstant *constants_declared(uint32_t *count)
{
    const Constants *constants = request_state(&constants_state);
    *count = constants->declared.count;
    return constants->declared.items;
}
