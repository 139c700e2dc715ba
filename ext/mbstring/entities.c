/* Numeric entities. A map is a list of ints, four for each range. */
#include "ext/mbstring/convert.stub.h"
#include "ext/mbstring/encoding.h"
#include "ext/standard/string/lanes.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

enum { MAP_FIRST, MAP_LAST, MAP_OFFSET, MAP_MASK, MAP_STRIDE };

static Array *parse_map(const Array *map)
{
    if (array_count(map) % MAP_STRIDE) {
        throw_argument_value_error(2, "must have a multiple of 4 elements");
        return NULL;
    }
    Array *numbers = array_new(array_count(map));
    array_each(entry, map) {
        Value value = entry_value(entry);
        if (value.type > TYPE_STRING ||
            (value.type == TYPE_STRING && numeric_parse(string_span(value.string)).type == TYPE_UNDEF)) {
            array_release(numbers);
            throw_argument_value_error(2, "must only be composed of values of type int");
            return NULL;
        }
        array_push_reserved(numbers, value_int((uint32_t)value_to_int(value)));
    }
    return numbers;
}

/* The range that has `number`, after taking off its offset if `is_reference`; or NULL. */
static const Value *find_range(const Array *map, uint32_t number, bool is_reference)
{
    for (uint32_t i = 0; i < array_count(map); i += MAP_STRIDE) {
        const Value *range = array_list_values(map) + i;
        uint32_t code = is_reference ? number - (uint32_t)range[MAP_OFFSET].integer : number;
        if (code >= range[MAP_FIRST].integer && code <= range[MAP_LAST].integer)
            return range;
    }
    return NULL;
}

/* Each converts what lies at `at`, and returns its end. */
typedef const char *EntityStep(StringBuilder *result, const Array *map, const char *at, bool is_hex);

static const char *encode_entity(StringBuilder *result, const Array *map, const char *at, bool is_hex)
{
    const char *start = at;
    uint32_t code = text_next(&at);
    const Value *range = find_range(map, code, false);
    if (range)
        builder_printf(result, is_hex ? "&#x%X;" : "&#%u;",
                       (uint32_t)((code + range[MAP_OFFSET].integer) & range[MAP_MASK].integer));
    else
        builder_append(result, span_between(start, at));
    return at;
}

static const char *decode_entity(StringBuilder *result, const Array *map, const char *at, bool unused)
{
    if (at[0] == '&' && at[1] == '#') {
        unsigned base = at[2] == 'x' ? 16 : 10;
        const char *digits = at + (base == 16 ? 3 : 2);
        const char *after = digits;
        uint64_t number = 0;
        for (; char_digit_value(*after) < base; after++)
            number = number * base + char_digit_value(*after);
        bool fits = after > digits && after - digits <= (base == 16 ? 8 : 10) && number <= UINT32_MAX;
        const Value *range = fits ? find_range(map, (uint32_t)number, true) : NULL;
        if (range) {
            text_append_code(result, (uint32_t)number - (uint32_t)range[MAP_OFFSET].integer);
            return after + (*after == ';');
        }
    }
    builder_append_char(result, *at);
    return at + 1;
}

static bool map_covers_ascii(const Array *map)
{
    for (uint32_t i = 0; i < array_count(map); i += MAP_STRIDE) {
        if (array_list_values(map)[i + MAP_FIRST].integer < 0x80)
            return true;
    }
    return false;
}

static Value convert_entities(String *string, const Array *map, const String *encoding_name, EntityStep *step,
                              bool is_hex)
{
    const Encoding *encoding = encoding_argument(encoding_name, 3);
    Array *ranges = encoding ? parse_map(map) : NULL;
    if (!ranges)
        return value_thrown();
    String *text = encoding_decode(encoding, string);
    StringBuilder result = {0};
    const char *end = text->data + text->length;
    bool keeps_ascii = step == encode_entity && !map_covers_ascii(ranges);
    for (const char *at = text->data; at < end;) {
        size_t kept = keeps_ascii ? span_ascii_prefix(span_between(at, end)) : 0;
        builder_append(&result, (Span){at, kept});
        at = kept ? at + kept : step(&result, ranges, at, is_hex);
    }
    string_release(text);
    array_release(ranges);
    return value_string(encoding_encode(encoding, builder_finish(&result)));
}

Value php_mb_encode_numericentity(String *string, Array *map, String *encoding, bool hex)
{
    return convert_entities(string, map, encoding, encode_entity, hex);
}

Value php_mb_decode_numericentity(String *string, Array *map, String *encoding)
{
    return convert_entities(string, map, encoding, decode_entity, false);
}
