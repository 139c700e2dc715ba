/* Checking, guessing and changing encodings. */
#include "ext/mbstring/convert.stub.h"

#include "ext/mbstring/settings.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/var/printer.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

#include <math.h>

/* Letters and signs of living scripts; a wrong guess at an encoding tends to give others. */
static bool is_common(uint32_t code)
{
    static const uint16_t ranges[][2] = {
        {'\t', '\n'},     {'\r', '\r'},     {' ', '~'},       {0xA1, 0xAC},     {0xAE, 0xFF},
        {0x101, 0x107},   {0x10C, 0x10F},   {0x112, 0x113},   {0x118, 0x11B},   {0x11E, 0x11F},
        {0x130, 0x131},   {0x141, 0x144},   {0x147, 0x148},   {0x150, 0x153},   {0x158, 0x15B},
        {0x15E, 0x161},   {0x164, 0x165},   {0x16E, 0x171},   {0x179, 0x17E},   {0x300, 0x30A},
        {0x370, 0x3CE},   {0x400, 0x45F},   {0x490, 0x491},   {0x5D0, 0x5EA},   {0x600, 0x6FF},
        {0x900, 0x970},   {0xE01, 0xE5B},   {0x2010, 0x2037}, {0x20AC, 0x20AC}, {0x3000, 0x30FF},
        {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}, {0xFF01, 0xFF5E},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i][0]; i++) {
        if (code <= ranges[i][1])
            return true;
    }
    return false;
}

static double implausibility(const Encoding *encoding, String *bytes, bool is_strict)
{
    String *text = encoding_decode(encoding, bytes);
    const char *end = text->data + text->length;
    /* Any two ASCII letters are an ideograph in UTF-16. */
    double ideograph_cost = encoding->codec == CODEC_UTF16 || encoding->codec == CODEC_UCS2 ? 3 : 1;
    double score = 0;
    for (const char *at = text->data + (span_starts_with(string_span(text), SPAN("\uFEFF")) ? 3 : 0);
         at < end;) {
        uint32_t code = utf8_decode_next(&at, end);
        if (code == BAD_CHARACTER)
            score += is_strict ? INFINITY : 1000;
        else if (!is_common(code))
            score += code > 0xFFFF ? 40 : 30;
        else
            score += code >= '!' && code <= '/' ? 6 : code >= 0x4E00 ? ideograph_cost : 1;
    }
    string_release(text);
    return score;
}

static bool is_text_encoding(const Encoding *encoding)
{
    return encoding->codec < CODEC_HTML && !char_is_digit(encoding->name[0]); /* 7bit and 8bit */
}

static bool all_extend_ascii(const EncodingList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (!encoding_extends_ascii(list->items[i]))
            return false;
    }
    return true;
}

static const Encoding *sole_valid(const EncodingList *list, String *bytes)
{
    const Encoding *valid = NULL;
    for (size_t i = 0; i < list->count; i++) {
        if (!is_text_encoding(list->items[i]) || !encoding_is_valid(list->items[i], bytes))
            continue;
        if (valid)
            return NULL;
        valid = list->items[i];
    }
    return valid;
}

/* The encoding in which the bytes read best, with a bias for earlier ones; or NULL. */
static const Encoding *detect(const EncodingList *list, String *bytes, bool is_strict)
{
    /* ASCII reads the same in all that extend it, so the first of those wins; and so does a sole valid one.
     */
    const Encoding *first = list->items[0];
    if (is_text_encoding(first) && all_extend_ascii(list) &&
        span_ascii_prefix(string_span(bytes)) == bytes->length)
        return first;
    const Encoding *best = is_strict ? sole_valid(list, bytes) : NULL;
    if (best)
        return best;
    double best_score = INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        if (!is_text_encoding(list->items[i]))
            continue;
        double score =
            implausibility(list->items[i], bytes, is_strict) * (1 + 0.3 * (double)i / (double)list->count);
        if (score < best_score) {
            best = list->items[i];
            best_score = score;
        }
    }
    return best;
}

Value php_mb_detect_encoding(String *string, Value encodings, bool strict)
{
    EncodingList list;
    if (encodings.type == TYPE_NULL)
        current_detect_order(&list);
    else if (!encoding_list_parse(&list, encodings, 2))
        return value_thrown();
    const Encoding *encoding = detect(&list, string, strict || ini_bool(&ini_mb_strict_detection));
    return encoding ? value_from_chars(encoding->name) : value_bool(false);
}

const Encoding *encoding_list_choose(const EncodingList *from, String *bytes)
{
    return from->count == 1 ? from->items[0] : detect(from, bytes, ini_bool(&ini_mb_strict_detection));
}

static Array *convert_array(Array *array, const Encoding *to, const EncodingList *from);

/* UNDEF after a warning. */
static Value convert_value(Value value, const Encoding *to, const EncodingList *from)
{
    if (value.type == TYPE_STRING) {
        const Encoding *source = encoding_list_choose(from, value.string);
        if (!source)
            builtin_warning("Unable to detect character encoding");
        return source ? value_string(encoding_encode(to, encoding_decode(source, value.string)))
                      : value_undef();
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

static bool walk_object(StringWalk *walk, Object *object)
{
    if (!object_enter(object))
        return false;
    bool is_finite = true;
    for (uint32_t slot = 0; slot < object_class(object)->slot_count; slot++)
        is_finite = is_finite && walk_strings(walk, &object->properties[slot]);
    Array *dynamic = object_dynamic_properties(object);
    if (is_finite && dynamic)
        is_finite = walk_array(walk, &request->objects.dynamic[object->id]);
    object_leave(object);
    return is_finite;
}

/* False if it met a cycle. */
static bool walk_strings(StringWalk *walk, Value *place)
{
    place = place_deref(place);
    if (place->type == TYPE_ARRAY || place->type == TYPE_OBJECT) {
        if (!request_check_stack())
            return false;
        return place->type == TYPE_ARRAY ? walk_array(walk, &place->array) : walk_object(walk, place->object);
    }
    if (place->type == TYPE_STRING && walk->from)
        place_replace(place,
                      value_string(encoding_encode(walk->to, encoding_decode(walk->from, place->string))));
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
        builtin_warning("Cannot not check circular references");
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
    const char *own = encoding && encoding->iconv_name ? encoding->iconv_name : "";
    if (encoding && (encoding->codec >= CODEC_HTML || strstr(own, "2022") || strstr(own, "UTF-7"))) {
        throw_value_error("%s() does not support the \"%s\" encoding", running_function_name(),
                          encoding->name);
        return NULL;
    }
    return encoding;
}

Value php_mb_ord(String *string, String *encoding_name)
{
    if (!string->length)
        return throw_argument_value_error(1, "must not be empty");
    const Encoding *encoding = stateless_encoding(encoding_name);
    if (!encoding)
        return value_thrown();
    String *text = encoding->codec == CODEC_UTF8 ? string_retain(string) : encoding_decode(encoding, string);
    uint32_t code = text->length ? utf8_decode_next(&(const char *){text->data}, text->data + text->length)
                                 : BAD_CHARACTER;
    string_release(text);
    return code == BAD_CHARACTER ? value_bool(false) : value_int(code);
}

Value php_mb_chr(int64_t codepoint, String *encoding_name)
{
    const Encoding *encoding = stateless_encoding(encoding_name);
    if (!encoding || codepoint < 0 || codepoint > UNICODE_MAX || unicode_is_surrogate((uint32_t)codepoint))
        return value_bool(false);
    StringBuilder bytes = {0};
    if (encoding_append(encoding, &bytes, (uint32_t)codepoint))
        return value_string(builder_finish(&bytes));
    builder_discard(&bytes);
    return value_bool(false);
}

/* Numeric entities. A map is a list of ints, four for each range. */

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
typedef const char *EntityStep(StringBuilder *result, const Array *map, const char *at, const char *end,
                               bool is_hex);

static const char *encode_entity(StringBuilder *result, const Array *map, const char *at, const char *end,
                                 bool is_hex)
{
    const char *start = at;
    uint32_t code = utf8_decode_next(&at, end);
    const Value *range = code == BAD_CHARACTER ? NULL : find_range(map, code, false);
    if (range)
        builder_printf(result, is_hex ? "&#x%X;" : "&#%u;",
                       (uint32_t)((code + range[MAP_OFFSET].integer) & range[MAP_MASK].integer));
    else
        builder_append(result, span_between(start, at));
    return at;
}

static const char *decode_entity(StringBuilder *result, const Array *map, const char *at, const char *end,
                                 bool unused)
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

static Value convert_entities(String *string, const Array *map, const String *encoding_name, EntityStep *step,
                              bool is_hex)
{
    const Encoding *encoding = encoding_argument(encoding_name, 3);
    Array *ranges = encoding ? parse_map(map) : NULL;
    if (!ranges)
        return value_thrown();
    String *text = encoding_decode(encoding, string);
    StringBuilder result = {0};
    for (const char *at = text->data; at < text->data + text->length;)
        at = step(&result, ranges, at, text->data + text->length, is_hex);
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
