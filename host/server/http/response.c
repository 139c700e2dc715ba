/* The head waits in the exchange's `preface` and the body in its `reply`, until `seal` knows how to frame it.
 */
#include "base/trim.h"
#include "host/server/http/state.h"

#include <stdio.h>

HttpDate http_date_of(time_t time)
{
    static const char days[] = "SunMonTueWedThuFriSat", months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    struct tm parts = {0};
    gmtime_r(&time, &parts);
    HttpDate date;
    snprintf(date.text, sizeof(date.text), "%.3s, %02hhu %.3s %04d %02hhu:%02hhu:%02hhu GMT",
             days + 3 * parts.tm_wday, (uint8_t)parts.tm_mday, months + 3 * parts.tm_mon,
             parts.tm_year + 1900, (uint8_t)parts.tm_hour, (uint8_t)parts.tm_min, (uint8_t)parts.tm_sec);
    return date;
}

static void add_date(Text *head)
{
    static _Thread_local time_t formatted_at;
    static _Thread_local HttpDate date;
    time_t now = time(NULL);
    if (now != formatted_at)
        date = http_date_of(formatted_at = now);
    text_append(head, SPAN("Date: "));
    text_append(head, span_of(date.text));
    text_append(head, SPAN("\r\n"));
}

static bool is_named(Span line, Span name, Span *value)
{
    if (line.length <= name.length || line.data[name.length] != ':' ||
        !span_equal_folded((Span){line.data, name.length}, name))
        return false;
    *value = span_trim(span_from(line, name.length + 1), ASCII_BLANKS);
    return true;
}

/* Heeds a header that concerns the connection. False if it is not to be passed on. */
static bool heed_header(Exchange *exchange, Span line)
{
    HttpState *state = exchange->state;
    Span value;
    if (is_named(line, SPAN("Connection"), &value)) {
        exchange->keeps_connection &= !strcasestr(value.data, "close");
        return false;
    }
    if (is_named(line, SPAN("Content-Length"), &value)) {
        bool is_number = value.length && strspn(value.data, "0123456789") == value.length;
        if (!is_number || state->framing != FRAMING_UNDECIDED)
            return false;
        state->framing = FRAMING_LENGTH;
        state->length_left = strtoull(value.data, NULL, 10);
    } else if (is_named(line, SPAN("Transfer-Encoding"), &value)) { /* the script encodes the body itself */
        if (state->framing != FRAMING_UNDECIDED)
            return false;
        state->framing = FRAMING_UNTIL_CLOSE;
    }
    return true;
}

static void add_head(Exchange *exchange, const KilnHead *head)
{
    HttpState *state = exchange->state;
    Text *text = &exchange->preface;
    /* An interim status would leave the client waiting for another. */
    int status = head->status >= STATUS_OK && head->status <= 999 ? head->status : STATUS_SERVER_ERROR;
    if (status == STATUS_NO_CONTENT || status == STATUS_NOT_MODIFIED)
        state->framing = FRAMING_NO_BODY;
    if (status == STATUS_OK && !head->reason)
        text_append(text, SPAN("HTTP/1.1 200 OK\r\n"));
    else
        text_printf(text, "HTTP/1.1 %d %s\r\n", status, head->reason ? head->reason : reason_phrase(status));
    bool has_date = false;
    for (size_t i = 0; i < head->header_count; i++) {
        Span line = span_of(head->headers[i]), value;
        if (!heed_header(exchange, line))
            continue;
        has_date |= is_named(line, SPAN("Date"), &value);
        text_append(text, line);
        text_append(text, SPAN("\r\n"));
    }
    if (!has_date)
        add_date(text);
    if (state->is_head_method)
        state->framing = FRAMING_NO_BODY;
}

static void add_output(Exchange *exchange, Span bytes)
{
    HttpState *state = exchange->state;
    if (state->framing == FRAMING_NO_BODY)
        return;
    if (state->framing == FRAMING_LENGTH) { /* the client would take any more for the next response */
        bytes.length = MIN(bytes.length, state->length_left);
        state->length_left -= bytes.length;
    }
    text_append(&exchange->reply, bytes);
}

void http_note_body_sent(Exchange *exchange)
{
    ((HttpState *)exchange->state)->length_left = 0;
}

static void finish_head(Exchange *exchange, bool is_last)
{
    HttpState *state = exchange->state;
    Text *text = &exchange->preface;
    if (state->framing == FRAMING_UNDECIDED && is_last) {
        state->framing = FRAMING_LENGTH;
        text_printf(text, "Content-Length: %zu\r\n", exchange->reply.length);
    } else if (state->framing == FRAMING_UNDECIDED && state->is_version_1_1) {
        state->framing = FRAMING_CHUNKS;
        text_append(text, SPAN("Transfer-Encoding: chunked\r\n"));
    } else if (state->framing == FRAMING_UNDECIDED || state->framing == FRAMING_UNTIL_CLOSE) {
        state->framing = FRAMING_UNTIL_CLOSE;
        exchange->keeps_connection = false;
    }
    if (!exchange->keeps_connection)
        text_append(text, SPAN("Connection: close\r\n"));
    else if (!state->is_version_1_1)
        text_append(text, SPAN("Connection: keep-alive\r\n"));
    text_append(text, SPAN("\r\n"));
    state->is_head_sent = true;
}

static void seal(Exchange *exchange, bool is_last)
{
    HttpState *state = exchange->state;
    if (is_last && state->framing == FRAMING_LENGTH && state->length_left)
        exchange->keeps_connection = false;
    if (!state->is_head_sent && !exchange->preface.length) /* the script died while it made its head */
        add_head(exchange, &(KilnHead){STATUS_SERVER_ERROR});
    if (!state->is_head_sent)
        finish_head(exchange, is_last);
    if (state->framing != FRAMING_CHUNKS)
        return;
    if (exchange->reply.length) {
        text_printf(&exchange->preface, "%zx\r\n", exchange->reply.length);
        text_append(&exchange->reply, SPAN("\r\n"));
    }
    if (is_last)
        text_append(&exchange->reply, SPAN("0\r\n\r\n"));
}

const Protocol http_protocol = {http_receive, add_head, add_output, NULL, seal};
