/* Each encode_ function returns false when encoding must stop: after a throw, or an error that is not
 * tolerated. */
#include "ext/json/json.h"

#include "base/chars.h"
#include "ext/json/json.stub.h"
#include "ext/standard/encoding/utf8.h"
#include "ext/standard/string/lanes.h"
#include "vm/array/array.h"
#include "vm/object/enum.h"
#include "vm/object/object.h"
#include "vm/value/convert.h"

#include <math.h>

typedef struct Encoder {
    StringBuilder out;
    JsonFlags flags;
    JsonError error;
    int depth;
    int max_depth;
} Encoder;

static bool encode_value(Encoder *encoder, Value value);

/* Records an error, and puts a stand-in for the value if partial output is wanted. */
static COLD bool fail(Encoder *encoder, JsonError error, const char *stand_in)
{
    encoder->error = error;
    builder_append_chars(&encoder->out, stand_in);
    return encoder->flags & JSON_PARTIAL_OUTPUT_ON_ERROR;
}

/* ---- Strings ---- */

ALWAYS_INLINE Lanes lanes_needing_escape(Lanes lanes)
{
    /* Lanes are signed, so bytes beyond ASCII are below a space too. */
    return (lanes < ' ') | (lanes == '"') | (lanes == '\\') | (lanes == '/');
}

ALWAYS_INLINE Lanes lanes_needing_hex_escape(Lanes lanes)
{
    return lanes_needing_escape(lanes) | (lanes == '<') | (lanes == '>') | (lanes == '&') | (lanes == '\'');
}

ALWAYS_INLINE size_t plain_prefix(const Encoder *encoder, Span text)
{
    if (UNLIKELY(encoder->flags & (JSON_HEX_TAG | JSON_HEX_AMP | JSON_HEX_APOS)))
        return lanes_scan(text, lanes_needing_hex_escape);
    return lanes_scan(text, lanes_needing_escape);
}

ALWAYS_INLINE void put_unit_escape(StringBuilder *out, uint32_t unit)
{
    char *to = builder_reserve(out, 6);
    to[0] = '\\';
    to[1] = 'u';
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        to[2 + i] = "0123456789abcdef"[unit >> (12 - 4 * i) & 15];
    out->length += 6;
}

static Span ascii_escape(char c, JsonFlags flags)
{
    switch (c) {
    case '"': return flags & JSON_HEX_QUOT ? SPAN("\\u0022") : SPAN("\\\"");
    case '\\': return SPAN("\\\\");
    case '/': return flags & JSON_UNESCAPED_SLASHES ? SPAN("/") : SPAN("\\/");
    case '\b': return SPAN("\\b");
    case '\f': return SPAN("\\f");
    case '\n': return SPAN("\\n");
    case '\r': return SPAN("\\r");
    case '\t': return SPAN("\\t");
    case '<': return flags & JSON_HEX_TAG ? SPAN("\\u003C") : SPAN("<");
    case '>': return flags & JSON_HEX_TAG ? SPAN("\\u003E") : SPAN(">");
    case '&': return flags & JSON_HEX_AMP ? SPAN("\\u0026") : SPAN("&");
    case '\'': return flags & JSON_HEX_APOS ? SPAN("\\u0027") : SPAN("'");
    default: return (Span){0};
    }
}

ALWAYS_INLINE bool is_two_byte_character(const char *at, const char *end)
{
    return (unsigned char)at[0] >= 0xC2 && (unsigned char)at[0] < 0xE0 && end - at >= 2 &&
           utf8_is_continuation(at[1]);
}

ALWAYS_INLINE void put_two_byte_character(Encoder *encoder, const char *at)
{
    if (encoder->flags & JSON_UNESCAPED_UNICODE)
        builder_append(&encoder->out, (Span){at, 2});
    else
        put_unit_escape(&encoder->out, (at[0] & 0x1FU) << 6 | (at[1] & 0x3F));
}

static void put_character(Encoder *encoder, uint32_t code)
{
    Span escape = code < 0x80 ? ascii_escape((char)code, encoder->flags) : (Span){0};
    bool is_line_terminator =
        (code == 0x2028 || code == 0x2029) && !(encoder->flags & JSON_UNESCAPED_LINE_TERMINATORS);
    if (escape.length) {
        builder_append(&encoder->out, escape);
    } else if (code >= 0x80 && (encoder->flags & JSON_UNESCAPED_UNICODE) && !is_line_terminator) {
        builder_append_utf8(&encoder->out, code);
    } else if (code > 0xFFFF) {
        put_unit_escape(&encoder->out, 0xD800 | (code - 0x10000) >> 10);
        put_unit_escape(&encoder->out, 0xDC00 | (code & 0x3FF));
    } else {
        put_unit_escape(&encoder->out, code);
    }
}

static NOINLINE bool encode_escaped(Encoder *encoder, Span text, const char *stand_in)
{
    size_t start = encoder->out.length;
    const char *end = span_end(text);
    builder_append_char(&encoder->out, '"');
    for (const char *cursor = text.data; cursor < end;) {
        size_t plain = *cursor & 0x80 ? 0 : plain_prefix(encoder, span_between(cursor, end));
        builder_append(&encoder->out, (Span){cursor, plain});
        cursor += plain;
        if (cursor == end)
            break;
        if (is_two_byte_character(cursor, end)) {
            put_two_byte_character(encoder, cursor);
            cursor += 2;
            continue;
        }
        uint32_t code = *cursor & 0x80 ? utf8_decode_greedily(&cursor, end) : (uint32_t)*cursor++;
        if (code != BAD_CHARACTER) {
            put_character(encoder, code);
        } else if (!(encoder->flags & (JSON_INVALID_UTF8_IGNORE | JSON_INVALID_UTF8_SUBSTITUTE))) {
            encoder->out.length = start;
            return fail(encoder, JSON_ERROR_UTF8, stand_in);
        } else if (!(encoder->flags & JSON_INVALID_UTF8_IGNORE)) {
            put_character(encoder, UNICODE_REPLACEMENT);
        }
    }
    builder_append_char(&encoder->out, '"');
    return true;
}

ALWAYS_INLINE bool encode_text(Encoder *encoder, Span text, const char *stand_in)
{
    if (plain_prefix(encoder, text) < text.length)
        return encode_escaped(encoder, text, stand_in);
    char *to = builder_reserve(&encoder->out, text.length + 2);
    to[0] = '"';
    bytes_copy(to + 1, text.data, text.length);
    to[text.length + 1] = '"';
    encoder->out.length += text.length + 2;
    return true;
}

static bool encode_float(Encoder *encoder, double number)
{
    if (!isfinite(number)) {
        fail(encoder, JSON_ERROR_INF_OR_NAN, "0");
        return true;
    }
    char buffer[FLOAT_TEXT_SIZE];
    Span text = format_float(buffer, number, float_serialize_precision());
    char *to = builder_reserve(&encoder->out, text.length);
    bool has_point = false;
    for (size_t i = 0; i < text.length; i++) {
        has_point |= text.data[i] == '.';
        to[i] = ascii_lower(text.data[i]);
    }
    encoder->out.length += text.length;
    if (!has_point && (encoder->flags & JSON_PRESERVE_ZERO_FRACTION))
        builder_append(&encoder->out, SPAN(".0"));
    return true;
}

static bool encode_string(Encoder *encoder, const String *string)
{
    if (UNLIKELY(encoder->flags & JSON_NUMERIC_CHECK)) {
        Value number = numeric_value(string_span(string));
        if (number.type == TYPE_INT || (number.type == TYPE_FLOAT && isfinite(number.real)))
            return encode_value(encoder, number);
    }
    return encode_text(encoder, string_span(string), "null");
}

/* ---- Arrays and objects ---- */

static void put_new_line(Encoder *encoder)
{
    builder_append_char(&encoder->out, '\n');
    builder_append_repeated(&encoder->out, ' ', 4 * (size_t)encoder->depth);
}

static void open_container(Encoder *encoder, char opener)
{
    builder_append_char(&encoder->out, opener);
    encoder->depth++;
}

ALWAYS_INLINE void begin_item(Encoder *encoder, uint32_t *count)
{
    if ((*count)++)
        builder_append_char(&encoder->out, ',');
    if (encoder->flags & JSON_PRETTY_PRINT)
        put_new_line(encoder);
}

static bool close_container(Encoder *encoder, char closer, uint32_t count)
{
    if (encoder->depth-- > encoder->max_depth && !fail(encoder, JSON_ERROR_DEPTH, ""))
        return false;
    if (count && (encoder->flags & JSON_PRETTY_PRINT))
        put_new_line(encoder);
    builder_append_char(&encoder->out, closer);
    return true;
}

static bool encode_member(Encoder *encoder, ArrayKey key, Value value)
{
    if (key.string) {
        if (!encode_text(encoder, string_span(key.string), "\"\""))
            return false;
    } else {
        builder_append_char(&encoder->out, '"');
        builder_append_int(&encoder->out, key.integer);
        builder_append_char(&encoder->out, '"');
    }
    builder_append_char(&encoder->out, ':');
    if (encoder->flags & JSON_PRETTY_PRINT)
        builder_append_char(&encoder->out, ' ');
    return encode_value(encoder, value);
}

static bool encode_list(Encoder *encoder, const Array *list)
{
    uint32_t count = 0;
    open_container(encoder, '[');
    array_each(entry, list) {
        begin_item(encoder, &count);
        if (!encode_value(encoder, entry_value(entry)))
            return false;
    }
    return close_container(encoder, ']', count);
}

static bool encode_table(Encoder *encoder, const Array *table, bool hides_mangled_names)
{
    uint32_t count = 0;
    open_container(encoder, '{');
    array_each(entry, table) {
        ArrayKey key = entry_key(entry);
        if (hides_mangled_names && key.string && key.string->length && !key.string->data[0])
            continue;
        begin_item(encoder, &count);
        if (!encode_member(encoder, key, entry_value(entry)))
            return false;
    }
    return close_container(encoder, '}', count);
}

static bool encode_array(Encoder *encoder, Array *array)
{
    if (!array_enter(array))
        return fail(encoder, JSON_ERROR_RECURSION, "null");
    array_retain(array);
    bool is_list = !(encoder->flags & JSON_FORCE_OBJECT) && array_is_list(array);
    bool ok = is_list ? encode_list(encoder, array) : encode_table(encoder, array, false);
    array_leave(array);
    array_release(array);
    return ok;
}

static bool has_only_plain_slots(const Object *object)
{
    const Class *cls = object_class(object);
    return !cls->native && !(cls->flags & CLASS_HAS_HOOKS) &&
           !(object->header.flags & (OBJECT_LAZY | OBJECT_HAS_DYNAMIC_PROPERTIES));
}

static bool encode_slots(Encoder *encoder, const Object *object)
{
    const Class *cls = object_class(object);
    uint32_t count = 0;
    open_container(encoder, '{');
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        const Property *property = cls->slots[slot];
        if (object->properties[slot].type == TYPE_UNDEF || !(property->modifiers & MOD_PUBLIC))
            continue;
        begin_item(encoder, &count);
        if (!encode_member(encoder, key_of_name(property->name), value_deref(object->properties[slot])))
            return false;
    }
    return close_container(encoder, '}', count);
}

static bool encode_properties(Encoder *encoder, Object *object)
{
    if (has_only_plain_slots(object))
        return encode_slots(encoder, object);
    Array *properties = object_properties(object, PURPOSE_JSON);
    if (!properties)
        return false;
    bool ok = encode_table(encoder, properties, true);
    array_release(properties);
    return ok;
}

static bool encode_serializable(Encoder *encoder, Object *object)
{
    Value result = object_call_named(object, SPAN("jsonSerialize"), NULL, 0);
    bool is_itself = result.type == TYPE_OBJECT && result.object == object;
    bool ok = !exception_pending() &&
              (is_itself ? encode_properties(encoder, object) : encode_value(encoder, result));
    value_release(result);
    return ok;
}

/*
 * The ids of the objects being encoded. OBJECT_VISITING would not do: jsonSerialize() may dump its own
 * object, and may also call json_encode() on it, which must count as recursion.
 */
typedef struct OpenObjects {
    bool *is_open;
    size_t capacity;
} OpenObjects;

static RequestState open_objects_state = {.size = sizeof(OpenObjects)};

static bool *open_mark(const Object *object)
{
    OpenObjects *open = request_state(&open_objects_state);
    if (UNLIKELY(object->id >= open->capacity)) {
        size_t capacity = 2 * (size_t)object->id + 64;
        open->is_open = heap_realloc(open->is_open, open->capacity, capacity);
        memset(open->is_open + open->capacity, 0, capacity - open->capacity);
        open->capacity = capacity;
    }
    return &open->is_open[object->id];
}

static bool encode_object(Encoder *encoder, Object *object)
{
    bool is_serializable = object_is_a(object, class_JsonSerializable());
    if (!is_serializable && object_is_enum(object))
        return enum_is_backed(object_class(object)) ? encode_value(encoder, enum_case_value(object))
                                                    : fail(encoder, JSON_ERROR_NON_BACKED_ENUM, "0");
    if (*open_mark(object))
        return fail(encoder, JSON_ERROR_RECURSION, "null");
    *open_mark(object) = true;
    object_retain(object);
    bool ok = is_serializable ? encode_serializable(encoder, object) : encode_properties(encoder, object);
    *open_mark(object) = false;
    object_release(object);
    return ok && !exception_pending();
}

static bool encode_value(Encoder *encoder, Value value)
{
    switch (value.type) {
    case TYPE_NULL: builder_append(&encoder->out, SPAN("null")); return true;
    case TYPE_BOOL: builder_append(&encoder->out, value.integer ? SPAN("true") : SPAN("false")); return true;
    case TYPE_INT: builder_append_int(&encoder->out, value.integer); return true;
    case TYPE_FLOAT: return encode_float(encoder, value.real);
    case TYPE_STRING: return encode_string(encoder, value.string);
    case TYPE_ARRAY: return request_check_stack() && encode_array(encoder, value.array);
    case TYPE_OBJECT: return request_check_stack() && encode_object(encoder, value.object);
    default: return fail(encoder, JSON_ERROR_UNSUPPORTED_TYPE, "null");
    }
}

JsonError json_encode(StringBuilder *out, Value value, JsonFlags flags, int max_depth)
{
    Encoder encoder = {.out = *out, .flags = flags, .max_depth = max_depth};
    encode_value(&encoder, value);
    *out = encoder.out;
    return encoder.error;
}
