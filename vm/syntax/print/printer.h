/* What the expression and statement printers share. */
#pragma once

#include "vm/syntax/ast_print.h"

typedef struct Printer {
    Text *out;
    int indent;                  /* in levels */
    const AstResolver *resolver; /* or NULL */
    const Expr *parent;          /* of the expression being printed; or NULL */
} Printer;

/* An expression goes in parentheses if its own priority is below that of its place. */
enum { PRIORITY_ANY = 0, PRIORITY_LIST_ITEM = 20 };

static inline void put(Printer *printer, const char *text)
{
    text_append(printer->out, span_of(text));
}

static inline void put_span(Printer *printer, Span text)
{
    text_append(printer->out, text);
}

/* Puts `separator` before every item but the first. */
static inline void put_separator(Printer *printer, uint32_t index, const char *separator)
{
    if (index)
        put(printer, separator);
}

static inline void put_indent(Printer *printer)
{
    text_printf(printer->out, "%*s", 4 * printer->indent, "");
}

void print_expr(Printer *printer, const Expr *expr, int priority);
/* Puts `before` and the expression, unless that is NULL. */
void print_optional(Printer *printer, const char *before, const Expr *expr);
void print_exprs(Printer *printer, ExprList exprs);
void print_args(Printer *printer, const AstArgs *args);
void print_name(Printer *printer, AstName name);
void print_names(Printer *printer, AstNameList names, const char *separator);

/* Puts ` {`, the indented statements and `}`. */
void print_braced(Printer *printer, const Stmt *body);

void print_attributes(Printer *printer, AstAttributes attributes, bool on_own_lines);
void print_bindings(Printer *printer, AstBindings bindings, const char *sigil);
void print_function(Printer *printer, const AstFunction *function);
void print_class(Printer *printer, const AstClass *class_decl);
void print_anonymous_class(Printer *printer, const AstClass *class_decl, const AstArgs *args);
