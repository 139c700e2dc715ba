/*
 * A recursive-descent decoder that relies on the NUL after the text. The members of the open
 * containers wait on one stack, so that each array is allocated once, at its final size. Each
 * decode_ function pushes one value, or returns false with an error noted.
 */
#include "ext/json/json.h"

#include "base/chars.h"
#include "ext/standard/encoding/utf8.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/var/recent_keys.h"
#include "vm/array/array.h"
#include "vm/object/object.h"
#include "vm/value/number.h"

enum { FIRST_STACK_SIZE = 64 };

typedef struct Decoder {
    const char *cursor;
    const char *end;
    JsonFlags flags;
    JsonError error;
    int depth_left;
    bool only_validates; /* containers are then dropped as they close */
    Value *stack;
    size_t stack_count;
    size_t stack_capacity;
    RecentKeys *recent_keys;
} Decoder;

static bool decode_value(Decoder *decoder);

static COLD bool fail(Decoder *decoder, JsonError error)
{
    decoder->error = error;
    return false;
}

static NOINLINE void grow_stack(Decoder *decoder)
{
    size_t size = decoder->stack_capacity * sizeof(Value);
    decoder->stack = heap_realloc(decoder->stack, size, 2 * size);
    decoder->stack_capacity *= 2;
}

ALWAYS_INLINE bool push(Decoder *decoder, Value value)
{
    if (UNLIKELY(decoder->stack_count == decoder->stack_capacity))
        grow_stack(decoder);
    value_store(&decoder->stack[decoder->stack_count++], value);
    return true;
}

static void drop_down_to(Decoder *decoder, size_t count)
{
    while (decoder->stack_count > count)
        value_release(decoder->stack[--decoder->stack_count]);
}

/* Gives the next significant character without consuming it. */
ALWAYS_INLINE char skip_space(Decoder *decoder)
{
    const char *p = decoder->cursor;
    while ((unsigned char)*p <= ' ' && (*p == ' ' || *p == '\n' || *p == '\r' || *p == '\t'))
        p++;
    decoder->cursor = p;
    return *p;
}

/* ---- Strings ---- */

ALWAYS_INLINE Lanes lanes_ending_plain_text(Lanes lanes)
{
    return (lanes < ' ') | (lanes == '"') | (lanes == '\\');
}

/* Skips printable ASCII and valid UTF-8, up to a quote, an escape or a fault. */
ALWAYS_INLINE const char *skip_plain_text(const char *p, const char *end)
{
    for (;;) {
        p += lanes_scan(span_between(p, end), lanes_ending_plain_text);
        if (LIKELY(!(*p & 0x80)))
            return p;
        do {
            const char *next = p;
            if (utf8_decode_multibyte(&next, end) == BAD_CHARACTER)
                return p;
            p = next;
        } while (*p & 0x80);
    }
}

/* The unit that \uXXXX at `p` stands for, or BAD_CHARACTER. */
static uint32_t unit_escape_at(const char *p)
{
    if (p[0] != '\\' || p[1] != 'u')
        return BAD_CHARACTER;
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!char_is_hex(p[i]))
            return BAD_CHARACTER;
        unit = unit << 4 | char_digit_value(p[i]);
    }
    return unit;
}

static bool append_unicode_escape(Decoder *decoder, StringBuilder *text)
{
    uint32_t code = unit_escape_at(decoder->cursor);
    if (code == BAD_CHARACTER)
        return fail(decoder, JSON_ERROR_SYNTAX);
    decoder->cursor += 6;
    if (unicode_is_surrogate(code)) {
        uint32_t low = unit_escape_at(decoder->cursor);
        if (code >= 0xDC00 || low < 0xDC00 || low > 0xDFFF)
            return fail(decoder, JSON_ERROR_UTF16);
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        decoder->cursor += 6;
    }
    builder_append_utf8(text, code);
    return true;
}

/* At whatever stopped skip_plain_text, other than a quote. */
static bool append_special(Decoder *decoder, StringBuilder *text)
{
    static const char escapes[UINT8_MAX + 1] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                                ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
    if (*decoder->cursor == '\\') {
        char escaped = escapes[(unsigned char)decoder->cursor[1]];
        if (!escaped)
            return append_unicode_escape(decoder, text);
        builder_append_char(text, escaped);
        decoder->cursor += 2;
        return true;
    }
    if (!(*decoder->cursor & 0x80))
        return fail(decoder, JSON_ERROR_CTRL_CHAR);
    if (decoder->flags & JSON_INVALID_UTF8_SUBSTITUTE)
        builder_append_utf8(text, UNICODE_REPLACEMENT);
    else if (!(decoder->flags & JSON_INVALID_UTF8_IGNORE))
        return fail(decoder, JSON_ERROR_UTF8);
    decoder->cursor++;
    return true;
}

static NOINLINE bool decode_escaped_string(Decoder *decoder, Span plain)
{
    StringBuilder text = {0};
    for (;;) {
        builder_append(&text, plain);
        decoder->cursor = span_end(plain);
        if (*decoder->cursor == '"')
            break;
        if (!append_special(decoder, &text)) {
            builder_discard(&text);
            return false;
        }
        plain = span_between(decoder->cursor, skip_plain_text(decoder->cursor, decoder->end));
    }
    decoder->cursor++;
    return push(decoder, value_string(builder_finish(&text)));
}

/* The program's own literal if there is one, so that its lookups compare pointers. */
ALWAYS_INLINE bool decode_string(Decoder *decoder, bool is_key)
{
    const char *start = decoder->cursor + 1;
    Span plain = span_between(start, skip_plain_text(start, decoder->end));
    if (UNLIKELY(*span_end(plain) != '"'))
        return decode_escaped_string(decoder, plain);
    decoder->cursor = span_end(plain) + 1;
    return push(decoder, value_string(is_key ? recent_key(decoder->recent_keys, plain) : string_new(plain)));
}

/* ---- Other scalars ---- */

/* What is wrong with an unwanted token comes before the fact that it is unwanted. */
static COLD bool fail_unexpected(Decoder *decoder)
{
    const char *p = decoder->cursor;
    if (p == decoder->end)
        return fail(decoder, JSON_ERROR_SYNTAX);
    if (*p == '"')
        return decode_string(decoder, false) && fail(decoder, JSON_ERROR_SYNTAX);
    uint32_t code = utf8_decode_next(&p, decoder->end);
    return fail(decoder, code == BAD_CHARACTER ? JSON_ERROR_UTF8
                         : code < ' '          ? JSON_ERROR_CTRL_CHAR
                                               : JSON_ERROR_SYNTAX);
}

static const char *skip_digits(const char *p)
{
    while (char_is_digit(*p))
        p++;
    return p;
}

static const char *skip_fraction_and_exponent(const char *p)
{
    if (*p == '.' && char_is_digit(p[1]))
        p = skip_digits(p + 1);
    if (ascii_lower(*p) != 'e')
        return p;
    const char *exponent = p + 1 + (p[1] == '+' || p[1] == '-');
    return char_is_digit(*exponent) ? skip_digits(exponent) : p;
}

static bool decode_number(Decoder *decoder)
{
    enum { MOST_DIGITS = 19 };
    const char *start = decoder->cursor;
    bool negative = *start == '-';
    const char *digits = start + negative;
    const char *p = digits;
    uint64_t magnitude = 0;
    if (*p == '0')
        p++;
    else
        for (; char_is_digit(*p); p++)
            magnitude = magnitude * 10 + (uint64_t)(*p - '0');
    if (p == digits)
        return fail(decoder, JSON_ERROR_SYNTAX);

    decoder->cursor = skip_fraction_and_exponent(p);
    Span text = span_between(start, decoder->cursor);
    if (decoder->cursor == p) {
        if (p - digits <= MOST_DIGITS && magnitude <= (uint64_t)INT64_MAX + negative)
            return push(decoder, value_int((int64_t)(negative ? -magnitude : magnitude)));
        if (decoder->flags & JSON_BIGINT_AS_STRING)
            return push(decoder, value_from_span(text));
    }
    return push(decoder, value_float(float_parse(text, NULL)));
}

ALWAYS_INLINE bool decode_word(Decoder *decoder, Span word, Value value)
{
    for (size_t i = 1; i < word.length; i++)
        if (decoder->cursor[i] != word.data[i])
            return fail(decoder, JSON_ERROR_SYNTAX);
    decoder->cursor += word.length;
    return push(decoder, value);
}

/* ---- Containers ---- */

static bool open_container(Decoder *decoder)
{
    decoder->cursor++;
    return (--decoder->depth_left > 0 && request_check_stack()) || fail(decoder, JSON_ERROR_DEPTH);
}

static bool is_closer(char c)
{
    return c == ']' || c == '}';
}

/* Moves past a comma, if one is next. */
ALWAYS_INLINE bool has_more(Decoder *decoder)
{
    if (skip_space(decoder) != ',')
        return false;
    decoder->cursor++;
    return true;
}

static bool close_container(Decoder *decoder, char closer)
{
    char c = *decoder->cursor;
    if (UNLIKELY(c != closer))
        return is_closer(c) ? fail(decoder, JSON_ERROR_STATE_MISMATCH) : fail_unexpected(decoder);
    decoder->cursor++;
    decoder->depth_left++;
    return true;
}

static bool decode_list(Decoder *decoder)
{
    size_t base = decoder->stack_count;
    if (!open_container(decoder))
        return false;
    for (bool more = !is_closer(skip_space(decoder)); more; more = has_more(decoder)) {
        if (!decode_value(decoder))
            return false;
        if (decoder->only_validates)
            drop_down_to(decoder, base);
    }
    if (!close_container(decoder, ']'))
        return false;
    size_t count = decoder->stack_count - base;
    decoder->stack_count = base;
    return push(decoder, value_array(count ? array_new_list(decoder->stack + base, count) : array_empty()));
}

/* Pushes a key and a value. */
ALWAYS_INLINE bool decode_member(Decoder *decoder)
{
    if (skip_space(decoder) != '"')
        return fail_unexpected(decoder);
    if (!decode_string(decoder, true))
        return false;
    if (skip_space(decoder) != ':')
        return fail_unexpected(decoder);
    decoder->cursor++;
    return decode_value(decoder);
}

/* A record, if the program already has arrays with just these keys; otherwise NULL. Takes the values. */
static Array *members_as_record(const Value *pairs, size_t count)
{
    String *keys[SHAPE_MAX_KEYS];
    Value values[SHAPE_MAX_KEYS];
    if (count > SHAPE_MAX_KEYS)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        keys[i] = pairs[2 * i].string;
        value_store(&values[i], pairs[2 * i + 1]);
        if (!string_is_interned(keys[i]))
            return NULL;
    }
    const Shape *shape = shape_find(keys, (uint32_t)count);
    return shape ? array_new_record(shape, values) : NULL;
}

/* Pops the keys and values above `base`. */
static NOINLINE Array *take_members(Decoder *decoder, size_t base)
{
    const Value *pairs = decoder->stack + base;
    size_t count = (decoder->stack_count - base) / 2;
    decoder->stack_count = base;
    Array *table = count ? members_as_record(pairs, count) : array_empty();
    if (table)
        return table;
    table = array_new_hash(count);
    for (size_t i = 0; i < count; i++) {
        String *key = pairs[2 * i].string;
        array_set(&table, key_of_string(key), pairs[2 * i + 1]);
        string_release(key);
    }
    return table;
}

static bool decode_associative(Decoder *decoder)
{
    size_t base = decoder->stack_count;
    if (!open_container(decoder))
        return false;
    for (bool more = !is_closer(skip_space(decoder)); more; more = has_more(decoder)) {
        if (!decode_member(decoder))
            return false;
        if (decoder->only_validates)
            drop_down_to(decoder, base);
    }
    return close_container(decoder, '}') && push(decoder, value_array(take_members(decoder, base)));
}

/* The object takes its id after its first member's value has, as in PHP. */
static bool decode_object(Decoder *decoder)
{
    size_t slot = decoder->stack_count;
    if (!open_container(decoder))
        return false;
    push(decoder, value_null());
    for (bool more = !is_closer(skip_space(decoder)); more; more = has_more(decoder)) {
        if (!decode_member(decoder))
            return false;
        if (decoder->stack[slot].type == TYPE_NULL)
            decoder->stack[slot] = value_object(object_new_std());
        const String *name = decoder->stack[decoder->stack_count - 2].string;
        if (name->length && !name->data[0])
            return fail(decoder, JSON_ERROR_INVALID_PROPERTY_NAME);
    }
    if (!close_container(decoder, '}'))
        return false;
    if (decoder->stack[slot].type == TYPE_NULL) {
        decoder->stack[slot] = value_object(object_new_std());
        return true;
    }
    Array *properties = take_members(decoder, slot + 1);
    Array **table = object_dynamic_table(decoder->stack[slot].object);
    array_release(*table);
    *table = properties;
    return true;
}

static bool decode_value(Decoder *decoder)
{
    switch (skip_space(decoder)) {
    case '"': return decode_string(decoder, false);
    case '{':
        return decoder->flags & JSON_OBJECT_AS_ARRAY ? decode_associative(decoder) : decode_object(decoder);
    case '[': return decode_list(decoder);
    case '-':
    case '0' ... '9': return decode_number(decoder);
    case 't': return decode_word(decoder, SPAN("true"), value_bool(true));
    case 'f': return decode_word(decoder, SPAN("false"), value_bool(false));
    case 'n': return decode_word(decoder, SPAN("null"), value_null());
    default: return fail_unexpected(decoder);
    }
}

JsonError json_decode(Value *result, const String *text, JsonFlags flags, int max_depth)
{
    Decoder decoder = {
        .cursor = text->data,
        .end = text->data + text->length,
        .flags = result ? flags : flags | JSON_OBJECT_AS_ARRAY,
        .depth_left = max_depth,
        .only_validates = !result,
        .stack = heap_alloc(FIRST_STACK_SIZE * sizeof(Value)),
        .stack_capacity = FIRST_STACK_SIZE,
    };
    RecentKeys recent_keys;
    memset(recent_keys.filled, 0, sizeof(recent_keys.filled));
    decoder.recent_keys = &recent_keys;
    if (decode_value(&decoder)) {
        skip_space(&decoder);
        if (decoder.cursor != decoder.end)
            fail_unexpected(&decoder);
        else if (result)
            *result = decoder.stack[--decoder.stack_count];
    }
    drop_down_to(&decoder, 0);
    heap_free(decoder.stack, decoder.stack_capacity * sizeof(Value));
    recent_keys_release(&recent_keys);
    return decoder.error;
}
