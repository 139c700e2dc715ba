/* Prints a syntax tree back as source, in the form that PHP gives it in a failed assert(). */
#pragma once

#include "base/text.h"
#include "vm/syntax/ast.h"

void ast_print_expr(Text *out, const Expr *expr);
/* Ends with a newline. */
void ast_print_stmt(Text *out, const Stmt *stmt);
void ast_print_type(Text *out, const AstType *type);
