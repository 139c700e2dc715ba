#include "vm/syntax/print/printer.h"

static void print_stmt(Printer *printer, const Stmt *stmt);

static void print_indented(Printer *printer, StmtList statements)
{
    printer->indent++;
    vec_each(stmt, &statements)
        print_stmt(printer, *stmt);
    printer->indent--;
}

static void print_closing_brace(Printer *printer)
{
    put_indent(printer);
    put(printer, "}");
}

void print_braced(Printer *printer, const Stmt *body)
{
    put(printer, " {\n");
    print_stmt(&(Printer){printer->out, printer->indent + 1}, body);
    print_closing_brace(printer);
}

static void print_header(Printer *printer, const char *opening, const Expr *condition)
{
    print_optional(printer, opening, condition);
    put(printer, ")");
}

static void print_if(Printer *printer, const Stmt *stmt)
{
    for (uint32_t i = 0; i < stmt->branches.count; i++) {
        const AstIfBranch *branch = &stmt->branches.items[i];
        if (branch->condition)
            print_header(printer,
                         i == 0               ? "if ("
                         : branch->after_else ? " else if ("
                                              : " elseif (",
                         branch->condition);
        else
            put(printer, " else");
        print_braced(printer, branch->body);
    }
}

static void print_for(Printer *printer, const Stmt *stmt)
{
    put(printer, "for (");
    print_exprs(printer, stmt->for_loop.init);
    put(printer, stmt->for_loop.conditions.count ? "; " : ";");
    print_exprs(printer, stmt->for_loop.conditions);
    put(printer, stmt->for_loop.step.count ? "; " : ";");
    print_exprs(printer, stmt->for_loop.step);
    put(printer, ")");
    print_braced(printer, stmt->for_loop.body);
}

static void print_foreach(Printer *printer, const Stmt *stmt)
{
    print_optional(printer, "foreach (", stmt->foreach.subject);
    put(printer, " as ");
    print_optional(printer, stmt->foreach.key_by_ref ? "&" : "", stmt->foreach.key);
    put(printer, stmt->foreach.key ? " => " : "");
    print_header(printer, stmt->foreach.by_ref ? "&" : "", stmt->foreach.value);
    print_braced(printer, stmt->foreach.body);
}

static void print_switch(Printer *printer, const Stmt *stmt)
{
    print_header(printer, "switch (", stmt->switch_on.subject);
    put(printer, " {\n");
    printer->indent++;
    vec_each(entry, &stmt->switch_on.cases) {
        put_indent(printer);
        print_optional(printer, "case ", entry->value);
        put(printer, entry->value ? ":\n" : "default:\n");
        print_indented(printer, entry->body);
    }
    printer->indent--;
    print_closing_brace(printer);
}

static void print_try(Printer *printer, const Stmt *stmt)
{
    put(printer, "try");
    print_braced(printer, stmt->try_catch.body);
    vec_each(clause, &stmt->try_catch.catches) {
        put(printer, " catch (");
        print_names(printer, clause->classes, "|");
        if (clause->variable.data)
            text_printf(printer->out, " $%.*s", SPAN_ARGS(clause->variable));
        put(printer, ")");
        print_braced(printer, clause->body);
    }
    if (stmt->try_catch.finally) {
        put(printer, " finally");
        print_braced(printer, stmt->try_catch.finally);
    }
}

static void print_braced_or_semicolon(Printer *printer, const Stmt *body)
{
    if (body)
        print_braced(printer, body);
    else
        put(printer, ";");
}

static void print_import(Printer *printer, const AstUse *use)
{
    static const char *const keywords[] = {
        [AST_USE_CLASS] = "", [AST_USE_FUNCTION] = "function ", [AST_USE_CONSTANT] = "const "};
    text_printf(printer->out, "use %s%.*s", keywords[use->kind], SPAN_ARGS(use->name));
    if (use->alias.data)
        text_printf(printer->out, " as %.*s", SPAN_ARGS(use->alias));
}

/* A statement that lists several things prints as one statement for each. */
static uint32_t line_count(const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_EMPTY:
    case STMT_BLOCK: return 0;
    case STMT_ECHO:
    case STMT_GLOBAL:
    case STMT_UNSET: return stmt->exprs.count;
    case STMT_STATIC: return stmt->statics.count;
    case STMT_USE: return stmt->uses.count;
    default: return 1;
    }
}

/* Prints one line's worth without its terminator, and returns that. */
static const char *print_line(Printer *printer, const Stmt *stmt, uint32_t index)
{
    switch (stmt->kind) {
    case STMT_EMPTY:
    case STMT_BLOCK: return "";
    case STMT_EXPRESSION: print_optional(printer, "", stmt->expr); return ";";
    case STMT_ECHO: print_optional(printer, "echo ", stmt->exprs.items[index]); return ";";
    case STMT_GLOBAL: print_optional(printer, "global ", stmt->exprs.items[index]); return ";";
    case STMT_UNSET: print_header(printer, "unset(", stmt->exprs.items[index]); return ";";
    case STMT_STATIC:
        put(printer, "static ");
        print_bindings(printer, (AstBindings){&stmt->statics.items[index], 1}, "$");
        return ";";
    case STMT_USE: print_import(printer, &stmt->uses.items[index]); return ";";
    case STMT_IF: print_if(printer, stmt); return "";
    case STMT_WHILE:
        print_header(printer, "while (", stmt->loop.condition);
        print_braced(printer, stmt->loop.body);
        return "";
    case STMT_DO_WHILE:
        put(printer, "do");
        print_braced(printer, stmt->loop.body);
        print_header(printer, " while (", stmt->loop.condition);
        return ";";
    case STMT_FOR: print_for(printer, stmt); return "";
    case STMT_FOREACH: print_foreach(printer, stmt); return "";
    case STMT_SWITCH: print_switch(printer, stmt); return "";
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_RETURN:
        put(printer, stmt->kind == STMT_BREAK      ? "break"
                     : stmt->kind == STMT_CONTINUE ? "continue"
                                                   : "return");
        print_optional(printer, " ", stmt->expr);
        return ";";
    case STMT_GOTO:
        put(printer, "goto ");
        put_span(printer, stmt->label);
        return ";";
    case STMT_LABEL: put_span(printer, stmt->label); return ":";
    case STMT_TRY: print_try(printer, stmt); return "";
    case STMT_DECLARE:
        put(printer, "declare(");
        print_bindings(printer, stmt->declare.directives, "");
        put(printer, ")");
        print_braced_or_semicolon(printer, stmt->declare.body);
        return "";
    case STMT_FUNCTION: print_function(printer, stmt->function); return "\n";
    case STMT_CLASS: print_class(printer, stmt->class_decl); return "\n";
    case STMT_CONSTANTS:
        print_attributes(printer, stmt->constants.attributes, true);
        put(printer, "const ");
        print_bindings(printer, stmt->constants.bindings, "");
        return ";";
    case STMT_NAMESPACE:
        put(printer, stmt->namespace_decl.name.data ? "namespace " : "namespace");
        put_span(printer, stmt->namespace_decl.name);
        print_braced_or_semicolon(printer, stmt->namespace_decl.body);
        return "";
    case STMT_HALT_COMPILER: return "__HALT_COMPILER();";
    }
    UNREACHABLE();
}

static void print_stmt(Printer *printer, const Stmt *stmt)
{
    if (stmt->kind == STMT_BLOCK)
        vec_each(inner, &stmt->block)
            print_stmt(printer, *inner);
    for (uint32_t i = 0; i < line_count(stmt); i++) {
        put_indent(printer);
        put(printer, print_line(printer, stmt, i));
        put(printer, "\n");
    }
}
