/* mb_send_mail: mail in the character set and transfer encoding of the language, or of its own headers. */
#include "ext/standard/mail/mail.h"

#include "ext/mbstring/mime.stub.h"
#include "ext/mbstring/settings.h"
#include "vm/request/diagnostics.h"

#include <strings.h>

/* Where the value of the header starts, or NULL. */
static const char *find_header(const String *headers, const char *label)
{
    for (const char *line = headers->data; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        if (strncasecmp(line, label, strlen(label)) == 0)
            return line + strlen(label) + strspn(line + strlen(label), " \t");
    }
    return NULL;
}

static const Encoding *choose_charset(const char *content_type)
{
    const char *at = content_type ? content_type + strcspn(content_type, ";\n") : "";
    at += *at == ';' ? 1 + strspn(at + 1, " ") : 0;
    if (strncasecmp(at, "charset", strlen("charset")) != 0 || !strchr(at, '='))
        return encoding_named(span_of(mail_encodings()->charset));
    at = strchr(at, '=') + 1;
    at += strspn(at, "\" ");
    Span name = {at, strcspn(at, "\" \r\n")};
    const Encoding *charset = encoding_named(name);
    if (!charset)
        builtin_warning("Unsupported charset \"%.*s\" - will be regarded as ascii", SPAN_ARGS(name));
    return charset ? charset : encoding_named(SPAN("ASCII"));
}

static const Encoding *choose_transfer(const char *header)
{
    Span name = header ? (Span){header, strcspn(header, "\r\n")} : span_of(mail_encodings()->body);
    const Encoding *transfer = encoding_named(name);
    if (transfer && (transfer->codec == &base64_codec || char_is_digit(transfer->name[0])))
        return transfer;
    builtin_warning("Unsupported transfer encoding \"%.*s\" - will be regarded as 8bit", SPAN_ARGS(name));
    return encoding_named(SPAN("8bit"));
}

static String *encode_body(String *message, const Encoding *charset, const Encoding *transfer)
{
    String *text = encoding_convert(charset, internal_encoding(), message);
    String *body = encoding_convert(transfer, encoding_named(SPAN("8bit")), text);
    string_release(text);
    return body;
}

static String *complete_headers(const String *given, const Encoding *charset, const Encoding *transfer)
{
    const char *line_break = mail_line_break().data;
    StringBuilder headers = {0};
    builder_append_string(&headers, given);
    if (!find_header(given, "MIME-Version:"))
        builder_printf(&headers, "%sMIME-Version: 1.0", headers.length ? line_break : "");
    if (!find_header(given, "Content-Type:"))
        builder_printf(&headers, "%sContent-Type: text/plain%s%s", line_break,
                       *charset->mime_name ? "; charset=" : "", charset->mime_name);
    if (!find_header(given, "Content-Transfer-Encoding:"))
        builder_printf(&headers, "%sContent-Transfer-Encoding: %s", line_break, transfer->name);
    return builder_finish(&headers);
}

Value php_mb_send_mail(String *to, String *subject, String *message, Value additional_headers,
                       String *additional_params)
{
    String *given = mail_headers_of_argument(additional_headers, 4);
    if (!given)
        return value_thrown();
    const Encoding *charset = choose_charset(find_header(given, "Content-Type:"));
    const Encoding *transfer = choose_transfer(find_header(given, "Content-Transfer-Encoding:"));
    int64_t indent = (int64_t)strlen("Subject: [PHP-jp nnnnnnnn]") + (int64_t)mail_line_break().length;
    Value title = php_mb_encode_mimeheader(subject, string_intern(span_of(charset->name)),
                                           string_intern(span_of(mail_encodings()->header)),
                                           string_intern(mail_line_break()), indent);
    String *recipients = mail_clean_field(string_span(to));
    String *headers = complete_headers(given, charset, transfer);
    String *body = encode_body(message, charset, transfer);
    bool is_sent = !exception_pending() &&
                   mail_send(&(Mail){string_span(recipients), string_span(title.string), string_span(headers),
                                     string_span(body), additional_params});
    string_release(body);
    string_release(headers);
    string_release(recipients);
    value_release(title);
    string_release(given);
    return value_bool(is_sent);
}
