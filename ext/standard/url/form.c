#include "ext/standard/url/form.h"

#include "ext/standard/string/byte_set.h"
#include "ext/standard/url/form.stub.h"
#include "ext/standard/url/url.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"

#include <inttypes.h>

INI_SETTING(ini_input_separator, .name = "arg_separator.input", .default_text = "&",
            .access = INI_SYSTEM | INI_PERDIR);
INI_SETTING(ini_max_input_vars, .name = "max_input_vars", .default_text = "1000",
            .access = INI_SYSTEM | INI_PERDIR);
INI_SETTING(ini_max_input_nesting, .name = "max_input_nesting_level", .default_text = "64",
            .access = INI_SYSTEM | INI_PERDIR);

/* Takes "[index]" from the front of *rest; false if it is not there. */
static bool take_index(Span *rest, Span *index)
{
    const char *close = span_starts_with(*rest, SPAN("[")) ? memchr(rest->data, ']', rest->length) : NULL;
    if (!close)
        return false;
    *index = span_between(rest->data + 1, close);
    if (index->length == 1 && char_is_space(index->data[0]))
        index->length = 0;
    *rest = span_between(close + 1, span_end(*rest));
    return true;
}

/* The name up to its first index, with underscores for what a variable's name could not hold. */
static String *take_base_name(Span *name)
{
    const char *open = memchr(name->data, '[', name->length);
    bool has_index = open && (open == name->data || memchr(open, ']', (size_t)(span_end(*name) - open)));
    String *base = string_alloc(has_index ? (size_t)(open - name->data) : name->length);
    for (size_t i = 0; i < base->length; i++)
        base->data[i] = strchr(" .[", name->data[i]) ? '_' : name->data[i];
    *name = span_from(*name, base->length);
    return base;
}

static int64_t count_indexes(Span rest)
{
    int64_t count = 0;
    for (Span index; take_index(&rest, &index);)
        count++;
    return count;
}

/* NULL if an array has no next key. */
static Value *descend(Value *slot, Span rest)
{
    for (Span index; slot && take_index(&rest, &index);) {
        if (slot->type != TYPE_ARRAY)
            place_replace(slot, value_array(array_empty()));
        String *key = string_new(index);
        slot = index.length ? array_slot_string(&slot->array, key) : array_slot_next(&slot->array);
        string_release(key);
    }
    return slot;
}

void form_assign(Array **variables, Span name, Value value)
{
    name.length = strnlen(name.data, name.length);
    while (span_starts_with(name, SPAN(" ")))
        name = span_from(name, 1);
    String *base = take_base_name(&name);
    Value *slot = NULL;
    if (count_indexes(name) > ini_int(&ini_max_input_nesting))
        array_remove(variables, key_of_string(base));
    else if (base->length)
        slot = descend(array_slot_string(variables, base), name);
    if (slot)
        place_replace(slot, value);
    else
        value_release(value);
    string_release(base);
}

static void parse_field(Array **variables, Span field)
{
    const char *equals = memchr(field.data, '=', field.length);
    String *name = url_decode(equals ? span_between(field.data, equals) : field, URL_FORM);
    String *value = equals ? url_decode(span_between(equals + 1, span_end(field)), URL_FORM) : string_empty();
    form_assign(variables, string_span(name), value_string(value));
    string_release(name);
}

bool form_count_field(int64_t *count)
{
    int64_t limit = ini_int(&ini_max_input_vars);
    if (++*count - 1 == limit)
        raise_warning("%sInput variables exceeded %" PRId64
                      ". To increase the limit change max_input_vars in php.ini.",
                      running_function() ? "" : "PHP Request Startup: ", limit);
    return *count <= limit;
}

void form_parse(Array **variables, Span query)
{
    form_parse_separated(variables, query, string_span(ini_string(&ini_input_separator)));
}

void form_parse_separated(Array **variables, Span query, Span separator_bytes)
{
    ByteSet separators = byte_set_of(separator_bytes);
    int64_t count = 0;
    for (const char *at = query.data; at < span_end(query); at++) {
        const char *start = at;
        while (at < span_end(query) && !byte_set_has(&separators, *at))
            at++;
        if (at == start)
            continue;
        if (!form_count_field(&count))
            return;
        parse_field(variables, span_between(start, at));
    }
}

Value php_parse_str(String *string, Value *result)
{
    Array *variables = array_empty();
    form_parse(&variables, span_of(string->data));
    place_assign(result, value_array(variables));
    return value_null();
}
