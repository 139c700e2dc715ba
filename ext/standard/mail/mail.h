/* Sending mail, by the program that sendmail_path names. */
#pragma once

#include "vm/value/string.h"

typedef struct Mail {
    Span to, subject; /* as they go into their headers */
    Span headers;     /* the others, without a line break after the last */
    Span body;
    String *options; /* for the program; may be NULL */
} Mail;

/* False after a warning. */
bool mail_send(const Mail *mail);
/* The text of mail()'s argument $additional_headers. NULL if it threw. */
String *mail_headers_of_argument(Value headers, uint32_t position);
/* For the value of a header: control characters become spaces, except where they fold the line. */
String *mail_clean_field(Span value);
Span mail_line_break(void);
