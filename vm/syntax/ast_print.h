/* Prints a syntax tree back as source, in the form that PHP gives it in a failed assert(). */
#pragma once

#include "base/text.h"
#include "vm/syntax/ast.h"

void ast_print_expr(Text *out, const Expr *expr);

/* Gives the name to print for an EXPR_NAME or EXPR_CONSTANT. */
typedef struct AstResolver {
    AstName (*resolve)(const Expr *expr, const Expr *parent, void *data);
    void *data;
} AstResolver;

void ast_print_resolved(Text *out, const Expr *expr, const AstResolver *resolver);
