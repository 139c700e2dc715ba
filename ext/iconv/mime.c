/* Mail headers with encoded words (RFC 2047), such as "=?UTF-8?B?w6k=?=". */
#include "base/chars.h"
#include "ext/iconv/conversion.h"
#include "ext/iconv/iconv.stub.h"
#include "ext/standard/encoding/binary.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <errno.h>

enum { DECODE_STRICTLY = 1, CONTINUE_ON_ERROR = 2 };

/* Encoding */

typedef struct Encoder {
    const char *from, *to;
    bool uses_base64;
    int64_t line_length;
    String *line_break;
    StringBuilder text;
} Encoder;

/* Converts as much of *input as fits in `size` bytes, with `reserve` more for a closing shift sequence. */
static int convert_piece(const Encoder *encoder, Span *input, StringBuilder *piece, size_t size,
                         size_t reserve)
{
    iconv_t converter = converter_for(encoder->to, encoder->from);
    size_t before = input->length;
    size = MIN(size, 8 * before + 16); /* more than any encoding needs */
    piece->length = 0;
    char *start = builder_reserve(piece, size + reserve), *to = start;
    if (iconv(converter, (char **)&input->data, &input->length, &to, &size) == SIZE_MAX &&
        (errno != E2BIG || input->length == before))
        return errno;
    size += reserve;
    if (iconv(converter, NULL, NULL, &to, &size) == SIZE_MAX)
        return EAGAIN;
    piece->length = (size_t)(to - start);
    return 0;
}

static int append_base64_payload(Encoder *encoder, Span *input, StringBuilder *piece, int64_t room)
{
    int problem = EAGAIN;
    Span whole = *input;
    for (int64_t reserve = 4, size = room / 4 * 3; problem == EAGAIN; reserve += 4) {
        *input = whole;
        problem = size > reserve
                      ? convert_piece(encoder, input, piece, (size_t)(size - reserve), (size_t)reserve)
                      : E2BIG;
    }
    String *digits = base64_encode(builder_span(piece));
    builder_append_string(&encoder->text, digits);
    string_release(digits);
    return problem;
}

static int append_quoted_payload(Encoder *encoder, Span *input, StringBuilder *piece, int64_t room)
{
    Span whole = *input;
    size_t start = encoder->text.length;
    for (int64_t size = room + 2, excess; size > 0; size -= (excess + 2) / 3) {
        *input = whole;
        encoder->text.length = start;
        int problem = convert_piece(encoder, input, piece, (size_t)size, 8);
        if (problem)
            return problem == EAGAIN ? E2BIG : problem;
        for (const char *at = piece->string->data; at < piece->string->data + piece->length; at++) {
            bool is_plain = *at > ' ' && *at <= '~' && !strchr("=?_", *at);
            builder_printf(&encoder->text, is_plain ? "%c" : "=%02X", (unsigned char)*at);
        }
        if ((excess = (int64_t)(encoder->text.length - start) - room) <= 0)
            return 0;
    }
    return E2BIG;
}

static int encode_header(Encoder *encoder, const String *name, Span value)
{
    int64_t frame = (int64_t)(strlen("=?") + strlen("?B?") + strlen("?=") + strlen(encoder->to));
    if (name->length + 2 >= encoder->line_length || frame + 5 >= encoder->line_length)
        return E2BIG;
    if (!converter_for(encoder->to, encoder->from))
        return NO_SUCH_CONVERSION;
    conversion_append(&encoder->text, string_span(name), "ASCII", encoder->from);
    builder_append(&encoder->text, SPAN(": "));
    StringBuilder piece = {0};
    int64_t room = encoder->line_length - (int64_t)encoder->text.length;
    int problem = 0;
    do {
        if (room < frame + (encoder->uses_base64 ? 4 : 3) + encoder->line_break->length) {
            builder_printf(&encoder->text, "%s ", encoder->line_break->data);
            room = encoder->line_length - 1;
        }
        size_t start = encoder->text.length;
        builder_printf(&encoder->text, "=?%s?%c?", encoder->to, encoder->uses_base64 ? 'B' : 'Q');
        problem = (encoder->uses_base64 ? append_base64_payload
                                        : append_quoted_payload)(encoder, &value, &piece, room - frame);
        builder_append(&encoder->text, SPAN("?="));
        room -= (int64_t)(encoder->text.length - start);
    } while (!problem && value.length);
    builder_discard(&piece);
    return problem;
}

static String *text_option(const Array *options, const char *name, String *otherwise)
{
    Value value = array_get_field(options, name);
    return string_retain(value.type == TYPE_STRING && value.string->length ? value.string : otherwise);
}

Value php_iconv_mime_encode(String *field_name, String *field_value, Array *options)
{
    enum { USUAL_LINE_LENGTH = 76 };
    Value scheme = array_get_field(options, "scheme");
    Encoder encoder = {.uses_base64 =
                           scheme.type != TYPE_STRING || ascii_upper(scheme.string->data[0]) != 'Q'};
    Value line_length = array_get_field(options, "line-length");
    encoder.line_length =
        line_length.type == TYPE_UNDEF ? USUAL_LINE_LENGTH : (uint32_t)value_to_int(line_length);
    Value line_break = array_get_field(options, "line-break-chars");
    encoder.line_break = line_break.type == TYPE_UNDEF ? LITERAL("\r\n") : value_to_string(line_break);
    String *from = text_option(options, "input-charset", iconv_internal_encoding());
    String *to = text_option(options, "output-charset", iconv_internal_encoding());
    String *header = NULL;
    if (encoder.line_break && encoding_name_fits(from) && encoding_name_fits(to)) {
        encoder.from = from->data;
        encoder.to = to->data;
        int problem = encode_header(&encoder, field_name, string_span(field_value));
        header = conversion_finish(&encoder.text, problem, to->data, from->data);
    }
    string_release(to);
    string_release(from);
    string_release_nullable(encoder.line_break);
    return value_string_or_false(header);
}

/* Decoding */

typedef struct Decoder {
    const char *at, *end;
    const char *to;
    int64_t mode;
    StringBuilder text;
} Decoder;

/* Outside encoded words there is only ASCII. */
static int append_plain(Decoder *decoder, const char *end)
{
    int problem = 0;
    for (; decoder->at < end && !problem; decoder->at++) {
        problem = conversion_append(&decoder->text, (Span){decoder->at, 1}, decoder->to, "ASCII");
        problem = decoder->mode & CONTINUE_ON_ERROR ? 0 : problem;
    }
    return problem;
}

/* NULL if an escape is malformed. */
static String *unquote(Span text)
{
    StringBuilder bytes = {0};
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] != '=') {
            builder_append_char(&bytes, text.data[i] == '_' ? ' ' : text.data[i]);
        } else if (char_is_hex(text.data[i + 1]) && char_is_hex(text.data[i + 2])) {
            builder_append_char(&bytes, hex_pair_value(text.data + i + 1));
            i += 2;
        } else if (i + 1 < text.length) {
            builder_discard(&bytes);
            return NULL;
        }
    }
    return builder_finish(&bytes);
}

typedef struct Word {
    Span charset, payload;
    char method;
    const char *end; /* of the word, or of as much as looked like one */
} Word;

static bool parse_word(Word *word, const char *start, const char *end)
{
    const char *mark = start + 2 + strcspn(start + 2, "?\r\n");
    word->charset = (Span){start + 2, strcspn(start + 2, "*?\r\n")};
    word->end = mark;
    if (*mark != '?')
        return false;
    word->method = ascii_upper(mark[1]);
    word->end = MIN(mark + 2, end);
    if (word->method != 'B' && word->method != 'Q')
        return false;
    word->end = MIN(mark + 3, end);
    const char *close = mark[2] == '?' ? memchr(mark + 3, '?', (size_t)(end - word->end)) : NULL;
    if (!close)
        return false;
    word->payload = span_between(mark + 3, close);
    word->end = MIN(close + 2, end);
    return close[1] == '=';
}

static int append_word(Decoder *decoder, const Word *word)
{
    String *bytes = word->method == 'B' ? base64_decode(word->payload, false) : unquote(word->payload);
    if (!bytes)
        return MALFORMED_HEADER;
    String *charset = string_new(word->charset);
    size_t before = decoder->text.length;
    int problem = conversion_append(&decoder->text, string_span(bytes), decoder->to, charset->data);
    if (problem)
        decoder->text.length = before;
    string_release(charset);
    string_release(bytes);
    return problem;
}

/* At "=?". What is no encoded word after all is copied, where the mode allows. */
static int read_word(Decoder *decoder, bool *is_decoded)
{
    Word word;
    bool is_whole = parse_word(&word, decoder->at, decoder->end);
    bool is_plain =
        is_whole ? decoder->mode & DECODE_STRICTLY && word.end < decoder->end && !strchr(" \t\r\n", *word.end)
                 : word.end == span_end(word.charset) && word.end < decoder->end;
    int problem = is_plain ? 0 : is_whole ? append_word(decoder, &word) : MALFORMED_HEADER;
    *is_decoded = !is_plain && !problem;
    if (problem && !(decoder->mode & CONTINUE_ON_ERROR))
        return problem;
    if (!*is_decoded)
        return append_plain(decoder,
                            word.end + (decoder->mode & DECODE_STRICTLY ? strcspn(word.end, " \t\r\n") : 0));
    decoder->at = word.end;
    return 0;
}

/* Skips blanks and folds; false at the line break that ends the header. */
static bool skip_space(Decoder *decoder, size_t *fold_count)
{
    for (;;) {
        decoder->at += strspn(decoder->at, " \t");
        size_t length = decoder->at[0] == '\n' ? 1 : decoder->at[0] == '\r' && decoder->at[1] == '\n' ? 2 : 0;
        if (!length)
            return true;
        decoder->at += length;
        if (!char_is_blank(*decoder->at))
            return false;
        ++*fold_count;
    }
}

static bool is_at_word(const Decoder *decoder)
{
    return decoder->at[0] == '=' && decoder->at[1] == '?';
}

static int read_plain(Decoder *decoder)
{
    size_t length = 1 + strcspn(decoder->at + 1, decoder->mode & DECODE_STRICTLY ? " \t\r\n" : " \t\r\n=");
    return append_plain(decoder, decoder->at + length);
}

/* Space between two encoded words does not count. */
static int read_header(Decoder *decoder)
{
    if (!converter_for(decoder->to, "ASCII"))
        return NO_SUCH_CONVERSION;
    int problem = 0;
    for (bool follows_word = false; !problem;) {
        const char *start = decoder->at;
        size_t fold_count = 0;
        bool goes_on = skip_space(decoder, &fold_count) && decoder->at < decoder->end;
        for (size_t i = 0; i < fold_count && !follows_word; i++)
            conversion_append(&decoder->text, SPAN(" "), decoder->to, "ASCII");
        if (!goes_on)
            break;
        if (!fold_count && !(follows_word && is_at_word(decoder)))
            conversion_append(&decoder->text, span_between(start, decoder->at), decoder->to, "ASCII");
        follows_word = false;
        problem = is_at_word(decoder) ? read_word(decoder, &follows_word) : read_plain(decoder);
    }
    return problem;
}

static String *next_header(Decoder *decoder)
{
    return conversion_finish(&decoder->text, read_header(decoder), decoder->to, "???");
}

static Decoder decoder_for(const String *text, int64_t mode, const String *encoding)
{
    return (Decoder){text->data, text->data + text->length,
                     (encoding ? encoding : iconv_internal_encoding())->data, mode};
}

Value php_iconv_mime_decode(String *string, int64_t mode, String *encoding)
{
    Decoder decoder = decoder_for(string, mode, encoding);
    return value_string_or_false(!encoding || encoding_name_fits(encoding) ? next_header(&decoder) : NULL);
}

/* The values of a repeated name form a list. */
static void add_header(Array **headers, const String *line)
{
    const char *colon = memchr(line->data, ':', line->length);
    if (!colon)
        return;
    String *name = string_new(span_between(line->data, colon));
    Value value =
        value_from_span(span_between(colon + 1 + strspn(colon + 1, " \t"), line->data + line->length));
    Value *slot = array_slot_string(headers, name);
    if (slot->type == TYPE_STRING)
        *slot = value_array(array_new_list(slot, 1));
    if (slot->type == TYPE_ARRAY)
        array_append(&slot->array, value);
    else
        *slot = value;
    string_release(name);
}

Value php_iconv_mime_decode_headers(String *headers, int64_t mode, String *encoding)
{
    if (encoding && !encoding_name_fits(encoding))
        return value_bool(false);
    Decoder decoder = decoder_for(headers, mode, encoding);
    Array *fields = array_empty();
    for (bool has_ended = false; !has_ended && decoder.at < decoder.end;) {
        String *line = next_header(&decoder);
        if (!line) {
            array_release(fields);
            return value_bool(false);
        }
        add_header(&fields, line);
        has_ended = !line->length;
        string_release(line);
    }
    return value_array(fields);
}
