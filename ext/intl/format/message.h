/*
 * ICU's message patterns, such as "{count, plural, one {# file} other {# files}}".
 *
 * ICU's C API can check a pattern, but takes its arguments only as a va_list, and never by name. So ICU
 * checks the syntax, and Kiln reads the pattern that it has accepted, leaving numbers, dates and plural
 * rules to ICU again. That reading is in place, without a tree, and needs no error handling.
 */
#pragma once

#include "ext/intl/intl.h"

/* A stretch of a pattern. Reading moves `at` on. */
typedef struct Cursor {
    const UChar *at, *end;
    int depth; /* how many arguments the reading is inside */
} Cursor;

/* Both ICU and Kiln recurse on nested arguments. */
enum { MAX_ARGUMENT_DEPTH = 200 };

typedef enum ArgumentKind {
    ARGUMENT_PLAIN,
    ARGUMENT_NUMBER,
    ARGUMENT_SPELLOUT,
    ARGUMENT_ORDINAL,
    ARGUMENT_DURATION,
    ARGUMENT_DATE,
    ARGUMENT_TIME,
    ARGUMENT_CHOICE, /* from here on, the style holds branches */
    ARGUMENT_PLURAL,
    ARGUMENT_SELECT_ORDINAL,
    ARGUMENT_SELECT,
} ArgumentKind;

typedef struct Argument {
    Cursor name, style;
    ArgumentKind kind;
} Argument;

typedef struct Branch {
    Cursor selector; /* in a choice, the limit and its sign, such as "1<" */
    Cursor message;
} Branch;

typedef enum Token { TOKEN_END, TOKEN_ARGUMENT, TOKEN_NUMBER_SIGN } Token;

/* ---- message_syntax.c ---- */

/* Reads a message, or a branch of `parent`, up to the next token. Adds its text to `literal`, unless NULL. */
Token message_next(Cursor *message, ArgumentKind parent, Wide *literal, Argument *argument);
/* This one takes any text, so that it can be asked before ICU is. */
bool message_nests_too_deeply(Cursor message);
/* False if the style has no more. */
bool branch_next(Cursor *style, ArgumentKind kind, Branch *branch);
/* Reads the "offset:" at the start of a plural's style; zero if there is none. */
double plural_offset(Cursor *style);
/* Whatever the case, and any space around it. */
bool cursor_is(Cursor text, const char *keyword);
/* The number that it starts with. */
double cursor_number(Cursor text);
/* The key that an argument has in PHP's array. */
String *argument_key(const Argument *argument);

/* ---- message_formats.c ---- */

/* For an argument of that kind. They give NULL, and set *status, on failure. */
UNumberFormat *open_number_format(const Argument *argument, const char *locale, UErrorCode *status);
UDateFormat *open_date_format(const Argument *argument, const char *locale, UErrorCode *status);
/* Adds an int or float to `output`, as a number or as milliseconds. A failure is left in its status. */
void append_formatted(Wide *output, const Argument *argument, const char *locale, Value number);
/* Such as "few". */
Wide plural_category(ArgumentKind kind, const char *locale, double number);
