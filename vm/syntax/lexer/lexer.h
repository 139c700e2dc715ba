/*
 * Cuts PHP source into the tokens that token_get_all() shows, whitespace and comments included.
 * It accepts any bytes, and neither decodes nor judges them: see literal.h and the parser for that.
 */
#pragma once

#include "base/vec.h"
#include "vm/syntax/lexer/token.h"

typedef enum LexerMode {
    LEXING_HTML,
    LEXING_CODE,
    LEXING_PROPERTY_NAME, /* after -> */
    LEXING_DOUBLE_QUOTES,
    LEXING_BACKTICKS,
    LEXING_HEREDOC,
    LEXING_NOWDOC,
    LEXING_HEREDOC_END,
    LEXING_VARIABLE_NAME, /* after "${ */
    LEXING_OFFSET,        /* after "$name, at [ */
} LexerMode;

typedef struct Lexer {
    const char *cursor;
    const char *end;
    uint32_t line;
    LexerMode mode;
    bool short_open_tag;
    VEC(uint8_t) outer_modes;
    VEC(Span) heredoc_labels;
} Lexer;

/* `mode` is LEXING_HTML or LEXING_CODE. Release with lexer_free. */
Lexer lexer_new(Span source, LexerMode mode, bool short_open_tag);
/* Gives T_END at the end of the source, and from then on. */
void lexer_next(Lexer *lexer, Token *token);
void lexer_free(Lexer *lexer);
