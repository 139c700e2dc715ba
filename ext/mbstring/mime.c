/* Mail headers with text beyond ASCII, as RFC 2047's encoded words: "=?UTF-8?B?w6k=?=". */
#include "ext/mbstring/mime.stub.h"

#include "ext/mbstring/settings.h"
#include "ext/standard/encoding/binary.h"
#include "ext/standard/string/search.h"
#include "vm/request/diagnostics.h"

enum { LINE_LIMIT = 74, LONGEST_NEWLINE = 8, LATEST_WORD_START = 55 };

typedef struct Header {
    StringBuilder text;
    int64_t line_start; /* negative on an indented first line */
    Span newline;
    const Encoding *encoding;
    bool uses_base64;
} Header;

static int64_t column(const Header *header)
{
    return (int64_t)header->text.length - header->line_start;
}

static void start_word(Header *header, bool needs_new_line)
{
    if (needs_new_line)
        builder_append(&header->text, header->newline);
    if (needs_new_line || header->text.length)
        builder_append_char(&header->text, ' ');
    if (needs_new_line)
        header->line_start = (int64_t)header->text.length;
}

static String *quote_bytes(Span bytes)
{
    StringBuilder quoted = {0};
    for (size_t i = 0; i < bytes.length; i++) {
        char c = bytes.data[i];
        if (char_is_alpha(c) || (c && strchr("!*+-/", c)))
            builder_append_char(&quoted, c);
        else
            builder_printf(&quoted, "=%02X", (unsigned char)c);
    }
    return builder_finish(&quoted);
}

static String *word_payload(const Header *header, Span text)
{
    String *bytes = encoding_encode(header->encoding, string_new(text));
    String *payload = (header->uses_base64 ? base64_encode : quote_bytes)(string_span(bytes));
    string_release(bytes);
    return payload;
}

/* Takes as many characters as fit on the line, and at least one; returns the rest. */
static Span append_encoded_word(Header *header, Span text)
{
    builder_printf(&header->text, "=?%s?%c?", header->encoding->mime_name, header->uses_base64 ? 'B' : 'Q');
    const char *end = text_skip(text, 1);
    String *payload = word_payload(header, span_between(text.data, end));
    while (end < span_end(text)) {
        const char *further = text_skip(span_between(end, span_end(text)), 1);
        String *longer = word_payload(header, span_between(text.data, further));
        bool fits =
            column(header) + longer->length < LINE_LIMIT && further - text.data < LINE_LIMIT * UTF8_MAX_BYTES;
        string_release(fits ? payload : longer);
        if (!fits)
            break;
        payload = longer;
        end = further;
    }
    builder_append_string(&header->text, payload);
    builder_append(&header->text, SPAN("?="));
    string_release(payload);
    return span_between(end, span_end(text));
}

static bool needs_encoding(char c)
{
    return (unsigned char)c < ' ' || (unsigned char)c > '~' || c == '?' || c == '=' || c == '_';
}

/* Copies plain words up to the first that needs encoding, and returns the text from there on. */
static Span append_plain_words(Header *header, Span text)
{
    while (text.length) {
        size_t length = 0;
        while (length < text.length && text.data[length] == ' ')
            length++;
        while (length < text.length && text.data[length] != ' ' && !needs_encoding(text.data[length]))
            length++;
        bool is_last = length == text.length;
        if (!is_last && (text.data[length] != ' ' || length >= LINE_LIMIT))
            break;
        start_word(header,
                   column(header) + (int64_t)length > LINE_LIMIT && (header->text.length || !is_last));
        builder_append(&header->text, (Span){text.data, length});
        text = span_from(text, length + !is_last);
    }
    return text;
}

Value php_mb_encode_mimeheader(String *string, String *charset, String *transfer_encoding, String *newline,
                               int64_t indent)
{
    const char *transfer = transfer_encoding ? transfer_encoding->data
                           : charset         ? "B"
                                             : mail_encodings()->header;
    Header header = {.line_start = indent > 0 && indent < LINE_LIMIT ? -indent : 0,
                     .newline = {newline->data, strnlen(newline->data, LONGEST_NEWLINE)},
                     .encoding = charset ? encoding_argument(charset, 2)
                                         : encoding_named(span_of(mail_encodings()->charset)),
                     .uses_base64 = ascii_lower(transfer[0]) != 'q'};
    if (!header.encoding)
        return value_thrown();
    if (charset && !*header.encoding->mime_name)
        return throw_argument_value_error(2, "\"%s\" cannot be used for MIME header encoding", charset->data);
    String *text = encoding_decode(internal_encoding(), string);
    Span rest = append_plain_words(&header, string_span(text));
    bool needs_new_line = column(&header) + (int64_t)strlen(header.encoding->mime_name) > LATEST_WORD_START;
    for (; rest.length; needs_new_line = true) {
        start_word(&header, needs_new_line);
        rest = append_encoded_word(&header, rest);
    }
    string_release(text);
    return value_string(builder_finish(&header.text));
}

static String *unquote_bytes(Span quoted)
{
    StringBuilder bytes = {0};
    for (size_t i = 0; i < quoted.length; i++) {
        char c = quoted.data[i];
        bool is_escape = c == '=' && i + 2 < quoted.length && char_is_hex(quoted.data[i + 1]) &&
                         char_is_hex(quoted.data[i + 2]);
        builder_append_char(&bytes, is_escape ? hex_pair_value(quoted.data + i + 1) : c == '_' ? ' ' : c);
        i += is_escape ? 2 : 0;
    }
    return builder_finish(&bytes);
}

/* Returns the end of the encoded word that `input` starts with, or NULL if there is none. */
static const char *decode_word(StringBuilder *text, Span input)
{
    const char *end = span_end(input);
    const char *mark =
        span_starts_with(input, SPAN("=?")) ? memchr(input.data + 2, '?', input.length - 2) : NULL;
    const Encoding *encoding =
        mark && end - mark > 2 && mark[2] == '?' ? encoding_named(span_between(input.data + 2, mark)) : NULL;
    char method = encoding ? ascii_lower(mark[1]) : '\0';
    if (method != 'b' && method != 'q')
        return NULL;
    const char *close = span_find(span_between(mark + 3, end), SPAN("?="));
    Span payload = span_between(mark + 3, close ? close : end - (end > mark + 3 && end[-1] == '?'));
    String *bytes = method == 'b' ? base64_decode(payload, false) : unquote_bytes(payload);
    String *decoded = encoding_decode(encoding, bytes);
    builder_append_string(text, decoded);
    string_release(decoded);
    string_release(bytes);
    return close ? close + 2 : end;
}

Value php_mb_decode_mimeheader(String *string)
{
    static const char blanks[] = "\r\n\t ";
    StringBuilder text = {0};
    const char *end = string->data + string->length;
    bool owes_space = false; /* white space after an encoded word counts only before plain text */
    for (const char *at = string->data; at < end;) {
        const char *after = decode_word(&text, span_between(at, end));
        if (after) {
            at = after + strspn(after, blanks);
            owes_space = at > after;
            continue;
        }
        if (owes_space)
            builder_append_char(&text, ' ');
        owes_space = false;
        char c = *at++;
        if (c != '\r' && c != '\n')
            builder_append_char(&text, c & 0x80 ? BAD_BYTE : c);
        else if ((at += strspn(at, blanks)) < end)
            builder_append_char(&text, ' ');
    }
    return value_string(encoding_encode(internal_encoding(), builder_finish(&text)));
}
