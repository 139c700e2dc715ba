/* Between arrays and the caller's variables: compact and extract. */
#include "vm/interp/variables.h"

#include "base/chars.h"
#include "ext/standard/array/common.h"
#include "vm/builtin/call.h"
#include "vm/object/callable.h"
#include "vm/request/diagnostics.h"

static void compact_name(Array **result, VarTable *variables, String *name)
{
    const Value *variable = variables_find(variables, name);
    if (variable) {
        array_set_name(result, name, value_copy_deref(*variable));
    } else if (!string_is(name, "this")) {
        raise_message(
            E_WARNING, running_location(),
            string_concat_spans(SPAN("compact(): Undefined variable $"), string_span(name), SPAN("")));
    } else {
        Object *self = caller_scope().self;
        if (self)
            array_set_name(result, name, value_retain(value_object(self)));
    }
}

static void compact_names(Array **result, VarTable *variables, Value names, uint32_t position)
{
    if (exception_pending())
        return;
    if (names.type == TYPE_STRING) {
        compact_name(result, variables, names.string);
    } else if (names.type != TYPE_ARRAY) {
        builtin_warning("Argument #%u must be string or array of strings, %s given", position,
                        value_name(names));
    } else if (enter_nested(names.array)) {
        array_retain(names.array);
        array_each(entry, names.array)
            compact_names(result, variables, entry_value(entry), position);
        array_leave(names.array);
        array_release(names.array);
    }
}

Value php_compact(Value var_name, VarArgs var_names)
{
    VarTable *variables = direct_caller_variables();
    if (!variables)
        return value_thrown();
    Array *result = array_new_hash(var_names.count + 1);
    for (uint32_t i = 0; i <= var_names.count; i++)
        compact_names(&result, variables, i ? var_names.values[i - 1] : var_name, i + 1);
    return value_array(result);
}

typedef enum ExtractMode {
    EXTR_OVERWRITE,
    EXTR_SKIP,
    EXTR_PREFIX_SAME,
    EXTR_PREFIX_ALL,
    EXTR_PREFIX_INVALID,
    EXTR_PREFIX_IF_EXISTS,
    EXTR_IF_EXISTS,
} ExtractMode;

enum { EXTR_REFS = 256 };

typedef enum Naming { SKIPPED, PLAIN, PREFIXED } Naming;

ALWAYS_INLINE bool is_identifier(const String *name)
{
    static const bool is_name_byte[256] = {['0' ... '9'] = true,
                                           ['A' ... 'Z'] = true,
                                           ['_'] = true,
                                           ['a' ... 'z'] = true,
                                           [0x80 ... 0xFF] = true};
    const char *end = name->data;
    while (is_name_byte[(unsigned char)*end])
        end++;
    return name->length && end == name->data + name->length && !char_is_digit(name->data[0]);
}

static Naming naming_for(ExtractMode mode, VarTable *variables, String *name)
{
    if (!name)
        return mode == EXTR_PREFIX_ALL || mode == EXTR_PREFIX_INVALID ? PREFIXED : SKIPPED;
    bool is_this = string_is(name, "this");
    switch (mode) {
    case EXTR_OVERWRITE: return PLAIN;
    case EXTR_SKIP: return is_this || variables_find(variables, name) ? SKIPPED : PLAIN;
    case EXTR_PREFIX_SAME:
        return !name->length ? SKIPPED : is_this || variables_find(variables, name) ? PREFIXED : PLAIN;
    case EXTR_PREFIX_ALL: return name->length ? PREFIXED : SKIPPED;
    case EXTR_PREFIX_INVALID: return is_this || !is_identifier(name) ? PREFIXED : PLAIN;
    case EXTR_PREFIX_IF_EXISTS: return variables_find(variables, name) ? PREFIXED : SKIPPED;
    default: return variables_find(variables, name) ? PLAIN : SKIPPED;
    }
}

/* NULL to skip the element. */
static String *variable_name_for(ExtractMode mode, VarTable *variables, ArrayKey key, const String *prefix)
{
    Naming naming = naming_for(mode, variables, key.string);
    if (naming == SKIPPED)
        return NULL;
    char buffer[INT_TEXT_SIZE];
    String *name = naming == PLAIN ? string_retain(key.string)
                                   : string_concat_spans(string_span(prefix), SPAN("_"),
                                                         key.string ? string_span(key.string)
                                                                    : format_int(buffer, key.integer));
    if (is_identifier(name))
        return name;
    string_release(name);
    return NULL;
}

/* What templates do. Runs no PHP code. */
static int64_t extract_missing(VarTable *variables, const Array *array)
{
    int64_t count = 0;
    array_each(entry, array) {
        String *name = entry_key(entry).string;
        Value *variable = name && is_identifier(name) && !string_is(name, "this")
                              ? variables_place_if_unset(variables, name)
                              : NULL;
        if (variable)
            value_store(variable, value_copy_deref(*entry.slot));
        count += variable != NULL;
    }
    return count;
}

static int64_t extract_elements(VarTable *variables, const Array *array, ExtractMode mode, bool binds,
                                const String *prefix)
{
    int64_t count = 0;
    array_each(entry, array) {
        String *name = variable_name_for(mode, variables, entry_key(entry), prefix);
        if (!name)
            continue;
        if (string_is(name, "this"))
            throw_plain_error("Cannot re-assign $this");
        else if (binds)
            place_replace(variables_place(variables, name), value_retain(*entry.slot));
        else
            place_assign(variables_place(variables, name), value_copy_deref(*entry.slot));
        string_release(name);
        count++;
        if (exception_pending())
            break;
    }
    return count;
}

Value php_extract(Value *array, int64_t flags, String *prefix)
{
    int64_t mode = flags & ~EXTR_REFS;
    if (mode < EXTR_OVERWRITE || mode > EXTR_IF_EXISTS)
        return throw_argument_value_error(2, "must be a valid extract type");
    if (mode >= EXTR_PREFIX_SAME && mode <= EXTR_PREFIX_IF_EXISTS && builtin_argument_count() < 3)
        return throw_argument_value_error(3, "is required when using this extract type");
    if (prefix->length && !is_identifier(prefix))
        return throw_argument_value_error(3, "must be a valid identifier");
    VarTable *variables = direct_caller_variables();
    if (!variables)
        return value_thrown();
    variables_expect(variables, array_count(*array_in(array)));
    if (flags == EXTR_SKIP)
        return value_int(extract_missing(variables, *array_in(array)));
    bool binds = flags & EXTR_REFS;
    if (binds) {
        array_each(entry, array_separate(array_in(array)))
            place_box(entry.slot);
    }
    Array *source = array_retain(*array_in(array));
    int64_t count = extract_elements(variables, source, (ExtractMode)mode, binds, prefix);
    array_release(source);
    return value_int(count);
}
