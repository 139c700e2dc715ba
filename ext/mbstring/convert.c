/* Checking and changing encodings. */
#include "ext/mbstring/convert.stub.h"

#include "ext/mbstring/settings.h"
#include "ext/standard/var/printer.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/type_check.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

static Array *convert_array(Array *array, const Encoding *to, const EncodingList *from);

/* UNDEF after a warning. */
static Value convert_value(Value value, const Encoding *to, const EncodingList *from)
{
    if (value.type == TYPE_STRING) {
        const Encoding *source = encoding_list_choose(from, value.string);
        if (!source)
            builtin_warning("Unable to detect character encoding");
        return source ? value_string(encoding_convert(to, source, value.string)) : value_undef();
    }
    if (value.type == TYPE_ARRAY)
        return value_array(convert_array(value.array, to, from));
    if (!value_is_counted(value))
        return value;
    builtin_warning("Object is not supported");
    return value_undef();
}

static Array *convert_array(Array *array, const Encoding *to, const EncodingList *from)
{
    Array *result = array_empty();
    if (!request_check_stack())
        return result;
    if (!array_enter(array)) {
        builtin_warning("Cannot convert recursively referenced values");
        return result;
    }
    array_retain(array);
    array_each(entry, array) {
        Value key = convert_value(key_value(entry_key(entry)), to, from);
        Value value = key.type == TYPE_UNDEF ? key : convert_value(entry_value(entry), to, from);
        if (value.type != TYPE_UNDEF)
            array_set(&result, key.type == TYPE_INT ? key_of_int(key.integer) : key_of_string(key.string),
                      value);
        value_release(key);
    }
    array_leave(array);
    array_release(array);
    return result;
}

Value php_mb_convert_encoding(Value string, String *to_encoding, Value from_encoding)
{
    const Encoding *to = encoding_argument(to_encoding, 2);
    EncodingList from;
    from.count = 1;
    from.items[0] = internal_encoding();
    if (!to || (from_encoding.type != TYPE_NULL && !encoding_list_parse(&from, from_encoding, 3)))
        return value_thrown();
    Value result = convert_value(string, to, &from);
    return result.type == TYPE_UNDEF ? value_bool(false) : result;
}

/* Visits the strings in variables, and in what they hold. */
typedef struct StringWalk {
    StringBuilder seen; /* all of them, if there is no conversion yet */
    const Encoding *from, *to;
    bool is_nested;
} StringWalk;

static bool walk_strings(StringWalk *walk, Value *place);

static bool walk_array(StringWalk *walk, Array **array)
{
    if ((*array)->header.flags & ARRAY_VISITING)
        return false;
    Array *own = walk->from ? array_separate(array) : *array;
    bool is_finite = array_enter(own);
    array_each(entry, own)
        is_finite = is_finite && walk_strings(walk, entry.slot);
    array_leave(own);
    return is_finite;
}

static bool walk_property(StringWalk *walk, const Property *property, Value *slot)
{
    bool leaves_reference = walk->from && slot->type == TYPE_REF && slot->ref->value.type == TYPE_STRING;
    if (leaves_reference && hint_is_declared(&property->type))
        ref_remove_constraint(slot->ref, property);
    return walk_strings(walk, slot);
}

static bool walk_object(StringWalk *walk, Object *object)
{
    if (!object_enter(object))
        return false;
    bool is_finite = true;
    for (uint32_t slot = 0; slot < object_class(object)->slot_count; slot++)
        is_finite =
            is_finite && walk_property(walk, object_class(object)->slots[slot], &object->properties[slot]);
    Array *dynamic = object_dynamic_properties(object);
    if (is_finite && dynamic)
        is_finite = walk_array(walk, &request->objects.dynamic[object->id]);
    object_leave(object);
    return is_finite;
}

/* An element or property leaves its reference, so that a variable which was not passed keeps its text. */
static void store_converted(Value *slot, Value text, bool is_nested)
{
    place_replace(is_nested ? slot : place_deref(slot), text);
}

/* False if it met a cycle. */
static bool walk_strings(StringWalk *walk, Value *slot)
{
    Value *place = place_deref(slot);
    if (place->type == TYPE_ARRAY || place->type == TYPE_OBJECT) {
        if (!request_check_stack())
            return false;
        bool was_nested = walk->is_nested;
        walk->is_nested = true;
        bool is_finite =
            place->type == TYPE_ARRAY ? walk_array(walk, &place->array) : walk_object(walk, place->object);
        walk->is_nested = was_nested;
        return is_finite;
    }
    if (place->type == TYPE_STRING && walk->from)
        store_converted(slot, value_string(encoding_convert(walk->to, walk->from, place->string)),
                        walk->is_nested);
    else if (place->type == TYPE_STRING)
        builder_append_string(&walk->seen, place->string);
    return true;
}

static bool walk_variables(StringWalk *walk, Value *first, VarArgs others)
{
    bool is_finite = walk_strings(walk, first);
    for (uint32_t i = 0; is_finite && i < others.count; i++)
        is_finite = walk_strings(walk, (Value *)&others.values[i]);
    return is_finite;
}

Value php_mb_convert_variables(String *to_encoding, Value from_encoding, Value *var, VarArgs vars)
{
    StringWalk walk = {.to = encoding_argument(to_encoding, 1)};
    EncodingList candidates;
    if (!walk.to || !encoding_list_parse(&candidates, from_encoding, 2))
        return value_thrown();
    bool is_finite = walk_variables(&walk, var, vars);
    String *seen = builder_finish(&walk.seen);
    walk.from = is_finite ? encoding_list_choose(&candidates, seen) : NULL;
    if (!walk.from)
        builtin_warning(is_finite ? "Unable to detect encoding" : "Cannot handle recursive references");
    string_release(seen);
    return walk.from && walk_variables(&walk, var, vars) ? value_from_chars(walk.from->name)
                                                         : value_bool(false);
}

static bool is_valid_value(const Encoding *encoding, Value value)
{
    if (value.type != TYPE_ARRAY)
        return value.type == TYPE_STRING ? encoding_is_valid(encoding, value.string)
                                         : !value_is_counted(value);
    if (!request_check_stack())
        return false;
    if (!array_enter(value.array)) {
        builtin_warning("Cannot not handle circular references");
        return false;
    }
    bool is_valid = true;
    array_retain(value.array);
    array_each(entry, value.array)
        is_valid = is_valid && is_valid_value(encoding, key_value(entry_key(entry))) &&
                   is_valid_value(encoding, entry_value(entry));
    array_leave(value.array);
    array_release(value.array);
    return is_valid;
}

Value php_mb_check_encoding(Value value, String *encoding_name)
{
    const Encoding *encoding = encoding_argument(encoding_name, 2);
    if (encoding && value.type == TYPE_NULL)
        return value_bool(builtin_deprecated("Calling mb_check_encoding() without argument is deprecated") &&
                          !*illegal_character_count());
    return value_bool(encoding && is_valid_value(encoding, value));
}

Value php_mb_scrub(String *string, String *encoding_name)
{
    const Encoding *encoding = encoding_argument(encoding_name, 2);
    return encoding ? value_string(encoding_encode(encoding, encoding_decode(encoding, string)))
                    : value_thrown();
}

/* In the others, a character's bytes depend on what came before. */
static const Encoding *stateless_encoding(const String *name)
{
    const Encoding *encoding = encoding_argument(name, 2);
    if (encoding && (encoding_is_stateful(encoding) || encoding_is_escaping(encoding)) &&
        encoding->codec != &hz_codec) {
        throw_value_error("%s() does not support the \"%s\" encoding", running_function_name(),
                          encoding->name);
        return NULL;
    }
    return encoding;
}

Value php_mb_ord(String *string, String *encoding_name)
{
    if (!string->length)
        return throw_empty_argument(1);
    const Encoding *encoding = stateless_encoding(encoding_name);
    if (!encoding)
        return value_thrown();
    uint32_t code;
    if (encoding_is_utf8(encoding)) {
        code = utf8_decode_next(&(const char *){string->data}, string->data + string->length);
    } else {
        String *text = encoding_decode(encoding, string);
        code = text->length ? text_next(&(const char *){text->data}) : BAD_CHARACTER;
        string_release(text);
    }
    return code == BAD_CHARACTER ? value_bool(false) : value_int(code);
}

Value php_mb_chr(int64_t codepoint, String *encoding_name)
{
    const Encoding *encoding = stateless_encoding(encoding_name);
    if (!encoding || codepoint < 0 || codepoint > UNICODE_MAX ||
        (encoding_is_utf8(encoding) && unicode_is_surrogate((uint32_t)codepoint)))
        return value_bool(false);
    char utf8[UTF8_MAX_BYTES];
    if (encoding_is_utf8(encoding))
        return value_from_span((Span){utf8, utf8_encode_into(utf8, (uint32_t)codepoint)});
    StringBuilder bytes = {0};
    if (encoding_append(encoding, &bytes, (uint32_t)codepoint))
        return value_string(builder_finish(&bytes));
    builder_discard(&bytes);
    return value_bool(false);
}
