/* Tokens, numbered as PHP numbers them. A token of one character has that character as its kind. */
#pragma once

#include "base/base.h"

typedef enum TokenKind {
    T_END = 0,
    T_INVALID = 259, /* the parser's stand-in for a token that it refuses outright */
#define FIXED(name, spelling) name,
#define VARIED(name, description) name,
#include "vm/syntax/lexer/tokens.def"
#undef FIXED
#undef VARIED
    T_LIMIT,
    T_FIRST = T_LNUMBER,
} TokenKind;

typedef struct Token {
    int kind;      /* a TokenKind, or a character */
    uint32_t line; /* where it starts */
    Span text;
} Token;

/* "T_ECHO"; NULL if `kind` is a character or no token at all. */
const char *token_constant_name(int64_t kind);
/* For a kind from T_FIRST on: its one spelling ("echo"), or else what it is ("identifier"). */
const char *token_description(int kind);
bool token_has_fixed_spelling(int kind);

/* The keyword that `word` spells in any case, or T_STRING. */
TokenKind token_keyword(Span word);
/* Whether the kind is a keyword that may serve as the name of a class member or an argument. */
bool token_is_semi_reserved(int kind);

/* \n, \r\n and a lone \r each end a line. */
uint32_t count_line_breaks(Span text);
