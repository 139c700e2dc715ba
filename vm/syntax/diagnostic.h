/* What the lexer and the parser have to say about a source text. */
#pragma once

#include "base/vec.h"

typedef enum SyntaxDiagnosticKind {
    SYNTAX_PARSE_ERROR,     /* PHP throws a ParseError */
    SYNTAX_COMPILE_ERROR,   /* PHP throws a CompileError */
    SYNTAX_FATAL_ERROR,     /* PHP raises E_COMPILE_ERROR */
    SYNTAX_COMPILE_WARNING, /* E_COMPILE_WARNING */
    SYNTAX_DEPRECATION,     /* E_DEPRECATED */
} SyntaxDiagnosticKind;

typedef struct SyntaxDiagnostic {
    SyntaxDiagnosticKind kind;
    uint32_t line;
    const char *message; /* in the arena, or static */
} SyntaxDiagnostic;

typedef VEC(SyntaxDiagnostic) SyntaxDiagnostics;
