/* Turns PHP source into a syntax tree. Reentrant; reports problems as data and prints nothing. */
#pragma once

#include "vm/syntax/ast.h"
#include "vm/syntax/diagnostic.h"

typedef struct ParseOptions {
    bool starts_in_php;  /* as for eval(): no opening tag comes first */
    bool skip_shebang;   /* a first line that starts with #! is not output */
    bool short_open_tag; /* `<?` opens code */
    bool is_recoded;     /* declare(encoding=...) has been acted on */
} ParseOptions;

typedef struct ParseResult {
    bool ok;
    StmtList statements;                 /* when ok */
    uint32_t end_line;                   /* when ok: the line on which the source ends */
    SyntaxDiagnostic error;              /* when not ok */
    SyntaxDiagnostics warnings;          /* in source order; they come before any error */
    VEC(const char *) keywords_as_names; /* where a keyword serves as an identifier, in source order */
} ParseResult;

/* All of the result lives in `arena` or points into `source`, which needs no terminator. */
ParseResult parse_source(Arena *arena, Span source, ParseOptions options);
