/* The filters for the transfer encodings of mail and HTTP: Base64, quoted-printable and chunks. */
#include "base/chars.h"
#include "ext/standard/encoding/binary.h"
#include "ext/standard/stream/filters/filter.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

typedef struct Conversion {
    String *name;
    String *line_break; /* NULL if it knows no lines */
    int64_t line_length, room;
    bool is_binary, encodes_line_starts;
    StringBuilder held;       /* input that cannot be converted until more has come */
    uint32_t bits, bit_count; /* of a Base64 decoder */
    bool has_seen_padding;
} Conversion;

static bool fail(const Conversion *conversion, const char *problem)
{
    builtin_warning("Stream filter (%s): %s", conversion->name->data, problem);
    return false;
}

static String *with_held(Conversion *conversion, Span input)
{
    builder_append(&conversion->held, input);
    return builder_finish(&conversion->held);
}

/* Starts a new line, after `mark`, unless there is room for `needed` more bytes. */
static void make_room(Conversion *conversion, StringBuilder *output, int64_t needed, Span mark)
{
    if (!conversion->line_break || conversion->room >= needed)
        return;
    builder_append(output, mark);
    builder_append_string(output, conversion->line_break);
    conversion->room = conversion->line_length;
}

static bool encode_base64(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    Conversion *conversion = filter->data;
    String *bytes = with_held(conversion, input);
    size_t length = phase == FILTER_NORMAL ? bytes->length / 3 * 3 : bytes->length;
    builder_append(&conversion->held, span_from(string_span(bytes), length));
    String *digits = base64_encode((Span){bytes->data, length});
    for (Span rest = string_span(digits); rest.length;) {
        make_room(conversion, output, 4, SPAN(""));
        size_t count =
            conversion->line_break ? MIN(rest.length, (size_t)conversion->room / 4 * 4) : rest.length;
        builder_append(output, (Span){rest.data, count});
        conversion->room -= (int64_t)count;
        rest = span_from(rest, count);
    }
    string_release(digits);
    string_release(bytes);
    return true;
}

static bool decode_base64(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    Conversion *conversion = filter->data;
    for (size_t i = 0; i < input.length; i++) {
        int digit = base64_digit_value(input.data[i]);
        conversion->has_seen_padding |= input.data[i] == '=';
        if (conversion->has_seen_padding && (digit >= 0 || conversion->bit_count % 6 == 0))
            return fail(conversion, "invalid byte sequence");
        if (digit < 0)
            continue;
        conversion->bits = conversion->bits << 6 | (uint32_t)digit;
        if ((conversion->bit_count += 6) >= 8)
            builder_append_char(output, (char)(conversion->bits >> (conversion->bit_count -= 8)));
    }
    return true;
}

static bool is_at_line_break(const Conversion *conversion, Span text)
{
    return !conversion->is_binary && conversion->line_break && conversion->line_break->length &&
           span_starts_with(text, string_span(conversion->line_break));
}

/* Whether more input could make the text a line break. */
static bool may_start_line_break(const Conversion *conversion, Span text)
{
    return conversion->line_break && text.length < conversion->line_break->length &&
           span_starts_with(string_span(conversion->line_break), text);
}

static void append_quoted(Conversion *conversion, StringBuilder *output, char c, bool is_literal)
{
    make_room(conversion, output, is_literal ? 2 : 4, SPAN("="));
    char escape[3] = {'='};
    write_hex_upper(escape + 1, (unsigned char)c);
    builder_append(output, is_literal ? (Span){&c, 1} : (Span){escape, sizeof(escape)});
    conversion->room -= is_literal ? 1 : 3;
}

/* Blanks at the end of a line are escaped, since mail may lose them. */
static size_t append_blanks(Conversion *conversion, StringBuilder *output, Span text)
{
    size_t count = strspn(text.data, " \t");
    bool ends_line = is_at_line_break(conversion, span_from(text, count));
    for (size_t i = 0; i < count; i++)
        append_quoted(conversion, output, text.data[i], !ends_line);
    return count;
}

static bool encode_quoted(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    Conversion *conversion = filter->data;
    String *bytes = with_held(conversion, input);
    Span rest = string_span(bytes);
    while (rest.length &&
           !(phase == FILTER_NORMAL && !conversion->is_binary && may_start_line_break(conversion, rest))) {
        char c = rest.data[0];
        size_t taken = 1;
        if (is_at_line_break(conversion, rest)) {
            taken = conversion->line_break->length;
            make_room(conversion, output, INT64_MAX, SPAN(""));
        } else if (!conversion->is_binary && (c == ' ' || c == '\t')) {
            taken = append_blanks(conversion, output, rest);
        } else {
            bool is_forced = conversion->encodes_line_starts && conversion->room == conversion->line_length;
            append_quoted(conversion, output, c, c > ' ' && c <= '~' && c != '=' && !is_forced);
        }
        rest = span_from(rest, taken);
    }
    builder_append(&conversion->held, rest);
    string_release(bytes);
    return true;
}

enum { ESCAPE_IS_CUT = 0, ESCAPE_IS_INVALID = -1 };

/* The length of the escape or soft line break that `text` starts with. */
static ssize_t decode_escape(const Conversion *conversion, Span text, StringBuilder *output, bool is_last)
{
    if (char_is_hex(text.data[1]) && char_is_hex(text.data[2])) {
        builder_append_char(output, hex_pair_value(text.data + 1));
        return 3;
    }
    if (char_is_hex(text.data[1]))
        return text.length == 2 ? ESCAPE_IS_CUT : ESCAPE_IS_INVALID;
    Span rest = span_from(text, 1 + strspn(text.data + 1, " \t"));
    ssize_t before = rest.data - text.data;
    if (!rest.length || may_start_line_break(conversion, rest))
        return ESCAPE_IS_CUT;
    if (conversion->line_break)
        return span_starts_with(rest, string_span(conversion->line_break))
                   ? before + conversion->line_break->length
                   : ESCAPE_IS_INVALID;
    if (rest.data[0] == '\r')
        return rest.length == 1 && !is_last ? ESCAPE_IS_CUT : before + 1 + (rest.data[1] == '\n');
    return rest.data[0] == '\n' ? before + 1 : ESCAPE_IS_INVALID;
}

static bool decode_quoted(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    Conversion *conversion = filter->data;
    String *text = with_held(conversion, input);
    Span rest = string_span(text);
    ssize_t taken = 1;
    while (rest.length && taken > 0) {
        const char *mark = memchr(rest.data, '=', rest.length);
        Span plain = mark ? span_between(rest.data, mark) : rest;
        builder_append(output, plain);
        taken = plain.length ? (ssize_t)plain.length
                             : decode_escape(conversion, rest, output, phase == FILTER_CLOSING);
        rest = span_from(rest, (size_t)MAX(taken, 0));
    }
    if (taken == ESCAPE_IS_CUT && phase != FILTER_CLOSING)
        builder_append(&conversion->held, rest);
    string_release(text);
    return taken != ESCAPE_IS_INVALID || fail(conversion, "invalid byte sequence");
}

static void close_conversion(StreamFilter *filter)
{
    Conversion *conversion = filter->data;
    string_release(conversion->name);
    string_release_nullable(conversion->line_break);
    builder_discard(&conversion->held);
    heap_free(conversion, sizeof(Conversion));
}

static void read_options(Conversion *conversion, const Array *options, bool is_encoder)
{
    enum { SHORTEST_LINE = 4 };
    conversion->is_binary = is_encoder && value_to_bool(array_get_field(options, "binary"));
    conversion->encodes_line_starts = value_to_bool(array_get_field(options, "force-encode-first"));
    conversion->room = conversion->line_length = value_to_int(array_get_field(options, "line-length"));
    Value line_break = array_get_field(options, "line-break-chars");
    if (is_encoder && conversion->line_length < SHORTEST_LINE)
        return;
    if (line_break.type != TYPE_UNDEF)
        conversion->line_break = value_to_string(line_break);
    else if (is_encoder)
        conversion->line_break = LITERAL("\r\n");
}

static bool set_up_conversion(StreamFilter *filter, String *name, Value params)
{
    static const struct {
        const char *name;
        FilterRun *run;
    } kinds[] = {
        {"convert.base64-encode", encode_base64},
        {"convert.base64-decode", decode_base64},
        {"convert.quoted-printable-encode", encode_quoted},
        {"convert.quoted-printable-decode", decode_quoted},
    };
    Conversion conversion = {name};
    if (params.type != TYPE_UNDEF && params.type != TYPE_ARRAY)
        return fail(&conversion, "invalid filter parameter");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (span_equal_folded(string_span(name), span_of(kinds[i].name)))
            filter->run = kinds[i].run;
    }
    if (!filter->run)
        return false;
    if (params.type == TYPE_ARRAY)
        read_options(&conversion, params.array, filter->run == encode_base64 || filter->run == encode_quoted);
    string_retain(name);
    filter->data = memcpy(heap_alloc(sizeof(Conversion)), &conversion, sizeof(Conversion));
    filter->close = close_conversion;
    return true;
}

/* Chunks. After malformed framing, the rest of the stream passes as it is. */

typedef enum ChunkPart {
    CHUNK_START,
    CHUNK_SIZE,
    CHUNK_EXTENSION,
    CHUNK_SIZE_FEED,
    CHUNK_BODY,
    CHUNK_RETURN,
    CHUNK_FEED,
    CHUNK_TRAILER,
    CHUNK_MALFORMED
} ChunkPart;

typedef struct Chunks {
    ChunkPart part;
    size_t size; /* what is left of the body */
} Chunks;

/* Moves on from a byte of framing; false if the next part must look at the same byte. */
static bool take_framing(Chunks *chunks, char c)
{
    switch (chunks->part) {
    case CHUNK_START: *chunks = (Chunks){char_is_hex(c) ? CHUNK_SIZE : CHUNK_MALFORMED}; return false;
    case CHUNK_SIZE:
        if (char_is_hex(c))
            chunks->size = chunks->size * 16 + char_digit_value(c);
        else
            chunks->part = CHUNK_EXTENSION;
        return char_is_hex(c);
    case CHUNK_EXTENSION:
        if (c == '\r' || c == '\n')
            chunks->part = CHUNK_SIZE_FEED;
        return c != '\n';
    case CHUNK_SIZE_FEED:
        chunks->part = c != '\n' ? CHUNK_MALFORMED : chunks->size ? CHUNK_BODY : CHUNK_TRAILER;
        return c == '\n';
    case CHUNK_RETURN: chunks->part = CHUNK_FEED; return c == '\r';
    case CHUNK_FEED: chunks->part = c == '\n' ? CHUNK_START : CHUNK_MALFORMED; return c == '\n';
    default: return true;
    }
}

static bool decode_chunks(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase)
{
    Chunks *chunks = filter->data;
    while (input.length && chunks->part != CHUNK_MALFORMED) {
        if (chunks->part != CHUNK_BODY) {
            input = span_from(input, take_framing(chunks, input.data[0]));
            continue;
        }
        size_t count = MIN(input.length, chunks->size);
        builder_append(output, (Span){input.data, count});
        input = span_from(input, count);
        if (!(chunks->size -= count))
            chunks->part = CHUNK_RETURN;
    }
    builder_append(output, input);
    return true;
}

static void close_chunks(StreamFilter *filter)
{
    heap_free(filter->data, sizeof(Chunks));
}

static bool set_up_chunks(StreamFilter *filter, String *name, Value params)
{
    filter->data = memset(heap_alloc(sizeof(Chunks)), 0, sizeof(Chunks));
    filter->run = decode_chunks;
    filter->close = close_chunks;
    return true;
}

const BuiltinFilter conversion_filters = {"convert.*", .set_up = set_up_conversion};
const BuiltinFilter chunk_filter = {"dechunk", .set_up = set_up_chunks};
