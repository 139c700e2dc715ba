/* Percent-encoding, and the parts of a URL. */
#pragma once

#include "base/chars.h"
#include "vm/value/string_builder.h"

/* Forms write a space as "+", and escape "~". */
typedef enum UrlStyle { URL_FORM, URL_RAW } UrlStyle;

void url_encode_append(StringBuilder *text, Span bytes, UrlStyle style);
String *url_decode(Span text, UrlStyle style);

/* In the order of the constants PHP_URL_*. */
typedef enum UrlPart {
    URL_SCHEME,
    URL_HOST,
    URL_PORT,
    URL_USER,
    URL_PASS,
    URL_PATH,
    URL_QUERY,
    URL_FRAGMENT,
    URL_PART_COUNT
} UrlPart;

typedef struct Url {
    Span parts[URL_PART_COUNT]; /* `data` is NULL for one that is missing */
    int port;
} Url;

static inline bool char_is_of_scheme(char c)
{
    return char_is_alnum(c) || c == '+' || c == '-' || c == '.';
}

/* Also true of empty text. */
bool url_is_scheme(Span text);
/* As lenient as parse_url. False if the URL is beyond repair. */
bool url_parse(Url *url, Span text);
