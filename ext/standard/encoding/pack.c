/* pack and unpack. */
#include "ext/standard/encoding/pack.stub.h"

#include "base/chars.h"
#include "ext/standard/string/part.h"
#include "vm/array/array.h"
#include "vm/array/keying.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

#include <limits.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the machine's own order is taken to be little-endian");

typedef enum __attribute__((packed)) FieldKind {
    FIELD_UNKNOWN,
    FIELD_UNSIGNED,
    FIELD_SIGNED,
    FIELD_FLOAT,
    FIELD_TEXT,
    FIELD_HEX,
    FIELD_MOVE,
} FieldKind;

typedef struct FieldType {
    FieldKind kind;
    uint8_t size;
    bool is_big_endian;
} FieldType;

static const FieldType field_types[256] = {
    ['c'] = {FIELD_SIGNED, 1},      ['C'] = {FIELD_UNSIGNED, 1},
    ['s'] = {FIELD_SIGNED, 2},      ['S'] = {FIELD_UNSIGNED, 2},
    ['v'] = {FIELD_UNSIGNED, 2},    ['n'] = {FIELD_UNSIGNED, 2, true},
    ['i'] = {FIELD_SIGNED, 4},      ['I'] = {FIELD_UNSIGNED, 4},
    ['l'] = {FIELD_SIGNED, 4},      ['L'] = {FIELD_UNSIGNED, 4},
    ['V'] = {FIELD_UNSIGNED, 4},    ['N'] = {FIELD_UNSIGNED, 4, true},
    ['q'] = {FIELD_SIGNED, 8},      ['Q'] = {FIELD_UNSIGNED, 8},
    ['P'] = {FIELD_UNSIGNED, 8},    ['J'] = {FIELD_UNSIGNED, 8, true},
    ['f'] = {FIELD_FLOAT, 4},       ['g'] = {FIELD_FLOAT, 4},
    ['G'] = {FIELD_FLOAT, 4, true}, ['d'] = {FIELD_FLOAT, 8},
    ['e'] = {FIELD_FLOAT, 8},       ['E'] = {FIELD_FLOAT, 8, true},
    ['a'] = {FIELD_TEXT},           ['A'] = {FIELD_TEXT},
    ['Z'] = {FIELD_TEXT},           ['h'] = {FIELD_HEX},
    ['H'] = {FIELD_HEX, 0, true},   ['x'] = {FIELD_MOVE},
    ['X'] = {FIELD_MOVE},           ['@'] = {FIELD_MOVE},
};

enum { STAR = -1 };

typedef struct Field {
    char code;
    FieldType type;
    int64_t count; /* or STAR; beyond INT_MAX it saturates */
} Field;

/* From a format that ends with a NUL. */
ALWAYS_INLINE Field parse_field(const char **cursor)
{
    const char *at = *cursor;
    Field field = {*at, field_types[(unsigned char)*at], char_is_digit(at[1]) ? 0 : 1};
    if (*++at == '*') {
        field.count = STAR;
        at++;
    }
    for (; field.count != STAR && char_is_digit(*at); at++)
        field.count = MIN(field.count * 10 + (*at - '0'), (int64_t)INT_MAX + 1);
    *cursor = at;
    return field;
}

static uint64_t in_field_order(uint64_t bits, FieldType type)
{
    return type.is_big_endian ? __builtin_bswap64(bits) >> (64 - 8 * type.size) : bits;
}

typedef union Bits {
    uint64_t integer;
    float narrow;
    double wide;
} Bits;

ALWAYS_INLINE uint64_t packed_number(FieldType type, Value value)
{
    Bits bits = {0};
    if (type.kind != FIELD_FLOAT)
        bits.integer = (uint64_t)(LIKELY(value.type == TYPE_INT) ? value.integer : value_to_int(value));
    else if (type.size == sizeof(float))
        bits.narrow = (float)value_to_float(value);
    else
        bits.wide = value_to_float(value);
    return in_field_order(bits.integer, type);
}

ALWAYS_INLINE void pack_numbers(StringBuilder *bytes, FieldType type, const Value *values, size_t count)
{
    char *to = builder_reserve(bytes, count * type.size + sizeof(uint64_t));
    for (size_t i = 0; i < count; i++, to += type.size)
        memcpy(to, &(uint64_t){packed_number(type, values[i])}, sizeof(uint64_t));
    bytes->length += count * type.size;
}

static void pack_text(StringBuilder *bytes, Field field, const String *text)
{
    size_t terminator = field.code == 'Z';
    size_t size = field.count == STAR ? text->length + terminator : (size_t)field.count;
    size_t copied = MIN(text->length, size - MIN(size, terminator));
    builder_append(bytes, (Span){text->data, copied});
    builder_append_repeated(bytes, field.code == 'A' ? ' ' : '\0', size - copied);
}

static void pack_hex(StringBuilder *bytes, Field field, const String *digits)
{
    if (field.count > digits->length)
        builtin_warning("Type %c: not enough characters in string", field.code);
    size_t count = MIN((size_t)field.count, digits->length);
    for (size_t i = 0; i < count; i++) {
        bool is_valid = char_is_hex(digits->data[i]);
        if (!is_valid)
            builtin_warning("Type %c: illegal hex digit %c", field.code, digits->data[i]);
        if (i % 2 == 0)
            builder_append_char(bytes, '\0');
        unsigned nibble = is_valid ? char_digit_value(digits->data[i]) : 0;
        bytes->string->data[bytes->length - 1] |=
            (char)(nibble << ((i % 2 == 0) == field.type.is_big_endian ? 4 : 0));
    }
}

static void pack_move(StringBuilder *bytes, Field field)
{
    if (field.count == STAR) {
        builtin_warning("Type %c: '*' ignored", field.code);
        field.count = 1;
    }
    int64_t length = (int64_t)bytes->length;
    int64_t target = field.code == '@'   ? field.count
                     : field.code == 'x' ? length + field.count
                                         : length - field.count;
    if (target < 0)
        builtin_warning("Type X: outside of string");
    if (target > length)
        builder_append_repeated(bytes, '\0', (size_t)(target - length));
    else
        bytes->length = (size_t)MAX(target, 0);
}

/* Consumes values from the front of *rest. */
ALWAYS_INLINE void pack_field(StringBuilder *bytes, Field field, VarArgs *rest)
{
    FieldKind kind = field.type.kind;
    bool takes_string = kind == FIELD_TEXT || kind == FIELD_HEX;
    int64_t needed = kind == FIELD_MOVE    ? 0
                     : takes_string        ? 1
                     : field.count == STAR ? rest->count
                                           : field.count;
    if (kind == FIELD_UNKNOWN) {
        throw_value_error("Type %c: unknown format code", field.code);
    } else if (needed > rest->count) {
        throw_value_error("Type %c: %s arguments", field.code, takes_string ? "not enough" : "too few");
    } else if (field.count + (int64_t)bytes->length > INT_MAX) {
        throw_value_error("Type %c: integer overflow in format string", field.code);
    } else if (kind == FIELD_MOVE) {
        pack_move(bytes, field);
    } else if (takes_string) {
        String *text = value_to_string(rest->values[0]);
        if (text)
            (kind == FIELD_TEXT ? pack_text : pack_hex)(bytes, field, text);
        string_release_nullable(text);
    } else {
        pack_numbers(bytes, field.type, rest->values, (size_t)needed);
    }
    rest->values += MIN(needed, rest->count);
    rest->count -= (uint32_t)MIN(needed, rest->count);
}

/* For the commonest format, one code of a number for all the values, the size is known. NULL for any other.
 */
static String *pack_uniformly(const String *format, VarArgs values)
{
    FieldType type = field_types[(unsigned char)format->data[0]];
    bool takes_all = format->length == 1 ? values.count == 1 : format->length == 2 && format->data[1] == '*';
    if (!takes_all || (type.kind != FIELD_SIGNED && type.kind != FIELD_UNSIGNED) ||
        (size_t)values.count * type.size < 2 || values.count > INT_MAX / sizeof(uint64_t))
        return NULL;
    size_t length = (size_t)values.count * type.size;
    String *bytes = string_alloc(length + sizeof(uint64_t));
    char *to = bytes->data;
    for (uint32_t i = 0; i < values.count; i++, to += type.size) {
        if (values.values[i].type != TYPE_INT) {
            string_release(bytes);
            return NULL;
        }
        memcpy(to, &(uint64_t){in_field_order((uint64_t)values.values[i].integer, type)}, sizeof(uint64_t));
    }
    return string_shrink(bytes, length);
}

Value php_pack(String *format, VarArgs values)
{
    String *uniform = pack_uniformly(format, values);
    if (uniform)
        return value_string(uniform);
    StringBuilder bytes = {0};
    for (const char *at = format->data; at < format->data + format->length && !exception_pending();)
        pack_field(&bytes, parse_field(&at), &values);
    if (values.count && !exception_pending())
        builtin_warning("%u arguments unused", values.count);
    return value_string(builder_finish(&bytes));
}

typedef struct Unpacker {
    Array *result;
    Span input;
    size_t position;
} Unpacker;

ALWAYS_INLINE Value unpack_number(const char *from, FieldType type)
{
    Bits bits = {0};
    bits.integer = type.size == 8   ? bytes_load64(from)
                   : type.size == 4 ? bytes_load32(from)
                                    : (unsigned char)from[0] |
                                          (type.size == 2 ? (unsigned)(unsigned char)from[1] << 8 : 0);
    bits.integer = in_field_order(bits.integer, type);
    if (type.kind == FIELD_FLOAT)
        return value_float(type.size == sizeof(float) ? bits.narrow : bits.wide);
    int unused = type.kind == FIELD_SIGNED ? 64 - 8 * type.size : 0;
    return value_int((int64_t)(bits.integer << unused) >> unused);
}

static Value unpack_text(Span text, char code)
{
    if (code == 'Z')
        text.length = strnlen(text.data, text.length);
    while (code == 'A' && text.length && strchr(" \t\r\n", text.data[text.length - 1])) /* NUL is found too */
        text.length--;
    return value_from_span(text);
}

static Value unpack_hex(const char *from, size_t count, FieldType type)
{
    String *digits = string_alloc(count);
    for (size_t i = 0; i < count; i++)
        digits->data[i] =
            "0123456789abcdef"[from[i / 2] >> ((i % 2 == 0) == type.is_big_endian ? 4 : 0) & 15];
    return value_string(digits);
}

/* The key is the name and, if there may be several or it has no name, a number from 1. */
static void store(Unpacker *unpacker, Span name, int64_t number, Value value)
{
    char buffer[INT_TEXT_SIZE];
    if (!name.length) {
        array_set_int(&unpacker->result, MAX(number, 1), value);
        return;
    }
    String *key =
        number ? string_concat_spans(name, format_int(buffer, number), SPAN("")) : string_of_span(name);
    array_set_string(&unpacker->result, key, value);
    string_release(key);
}

ALWAYS_INLINE bool has_input(const Unpacker *unpacker, char code, size_t size)
{
    size_t left = unpacker->input.length - unpacker->position;
    if (size > left)
        builtin_warning("Type %c: not enough input values, need %zu values but only %zu %s provided", code,
                        size, left, left == 1 ? "was" : "were");
    return size <= left;
}

static void unpack_jump(Unpacker *unpacker, Field field)
{
    if (field.code == 'X') {
        if (field.count == STAR)
            builtin_warning("Type X: '*' ignored");
        unpacker->position -= MIN(unpacker->position, field.count == STAR ? 1 : (size_t)field.count);
    } else if (field.count == STAR || (size_t)field.count > unpacker->input.length) {
        builtin_warning("Type @: outside of string");
    } else if (field.count) { /* PHP stays where it is for "@0" */
        unpacker->position = (size_t)field.count;
    }
}

static Array *unpack_numbers(const char *from, FieldType type, uint32_t count)
{
    Array *numbers = array_with_counted_keys(1, count);
    for (uint32_t i = 0; i < count; i++, from += type.size)
        value_store(array_value_at(numbers, i), unpack_number(from, type));
    return numbers;
}

ALWAYS_INLINE bool unpack_field(Unpacker *unpacker, Field field, Span name)
{
    Span rest = span_from(unpacker->input, unpacker->position);
    if (field.code == 'X' || field.code == '@') {
        unpack_jump(unpacker, field);
    } else if (field.type.kind == FIELD_TEXT || field.type.kind == FIELD_HEX) {
        size_t per_byte = field.type.kind == FIELD_HEX ? 2 : 1;
        size_t count = field.count == STAR ? rest.length * per_byte : (size_t)field.count;
        size_t size = (count + per_byte - 1) / per_byte;
        if (!has_input(unpacker, field.code, size))
            return false;
        store(unpacker, name, 0,
              per_byte == 2 ? unpack_hex(rest.data, count, field.type)
                            : unpack_text((Span){rest.data, size}, field.code));
        unpacker->position += size;
    } else {
        size_t size = MAX(field.type.size, 1);
        int64_t count = field.count == STAR ? (int64_t)(rest.length >> __builtin_ctzll(size)) : field.count;
        if (count && field.code != 'x' && !name.length && unpacker->result == array_empty() &&
            (size_t)count * size <= rest.length && count <= ARRAY_MAX_COUNT) {
            unpacker->result = unpack_numbers(rest.data, field.type, (uint32_t)count);
            unpacker->position += (size_t)count * size;
            return true;
        }
        for (int64_t i = 0; i < count; i++, unpacker->position += size) {
            if (!has_input(unpacker, field.code, size))
                return false;
            if (field.code != 'x')
                store(unpacker, name, field.count == 1 ? 0 : i + 1,
                      unpack_number(unpacker->input.data + unpacker->position, field.type));
        }
    }
    return true;
}

Value php_unpack(String *format, String *string, int64_t offset)
{
    enum { LONGEST_NAME = 200 };
    if (offset < 0 || offset > string->length)
        return throw_argument_value_error(3, "must be contained in argument #2 ($data)");
    Unpacker unpacker = {array_empty(), span_from(string_span(string), (size_t)offset), 0};
    const char *end = format->data + format->length;
    for (const char *at = format->data; at < end; at++) {
        Field field = parse_field(&at);
        const char *name = at;
        while (at < end && *at != '/')
            at++;
        if (field.count > INT_MAX)
            builtin_warning("Type %c: integer overflow", field.code);
        else if (field.type.kind == FIELD_UNKNOWN)
            throw_value_error("Invalid format type %c", field.code);
        else if (unpack_field(&unpacker, field, (Span){name, (size_t)MIN(at - name, LONGEST_NAME)}))
            continue;
        array_release(unpacker.result);
        return value_bool(false);
    }
    return value_array(unpacker.result);
}
