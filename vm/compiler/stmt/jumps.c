/* break, continue and goto. */
#include "vm/compiler/stmt/scope.h"

#include <inttypes.h>

static Scope *enclosing_loop(Scope *scope)
{
    while (scope && scope->kind > SCOPE_SWITCH)
        scope = scope->outer;
    return scope;
}

static int64_t break_depth(Compiler *c, const Expr *operand, const char *keyword)
{
    if (!operand)
        return 1;
    if (operand->kind != EXPR_INT && operand->kind != EXPR_FLOAT && operand->kind != EXPR_STRING)
        compile_error(c, "'%s' operator with non-integer operand is no longer supported", keyword);
    if (operand->kind != EXPR_INT || operand->integer < 1)
        compile_error(c, "'%s' operator accepts only positive integers", keyword);
    return operand->integer;
}

static void warn_continue_in_switch(Compiler *c, int64_t depth, bool has_outer_loop)
{
    const char *number = depth > 1 ? intern_printf(c, " %" PRId64, depth)->data : "";
    const char *hint =
        has_outer_loop ? intern_printf(c, ". Did you mean to use \"continue %" PRId64 "\"?", depth + 1)->data
                       : "";
    compile_diagnostic(c, E_WARNING, "\"continue%s\" targeting switch is equivalent to \"break%s\"%s", number,
                       number, hint);
}

void compile_break_or_continue(Compiler *c, Stmt *stmt)
{
    const char *keyword = stmt->kind == STMT_BREAK ? "break" : "continue";
    int64_t depth = break_depth(c, stmt->expr, keyword);
    Scope *target = enclosing_loop(c->fn->scope);
    if (!target)
        compile_error(c, "'%s' not in the 'loop' or 'switch' context", keyword);
    for (int64_t level = 1; level < depth; level++) {
        target = enclosing_loop(target->outer);
        if (!target)
            compile_error(c, "Cannot '%s' %" PRId64 " levels", keyword, depth);
    }
    bool continues = stmt->kind == STMT_CONTINUE;
    if (continues && target->kind == SCOPE_SWITCH) {
        warn_continue_in_switch(c, depth, enclosing_loop(target->outer) != NULL);
        continues = false;
    }
    emit_exit(c, (Exit){target, continues ? &target->on_continue : &target->on_break});
}

/* The scopes around a label, found before they are compiled. SCOPE_LOOP stands for all that break. */
typedef struct Nesting {
    ScopeKind kind;
    const Stmt *stmt;
    const struct Nesting *outer;
} Nesting;

static void find_labels(Compiler *c, const Stmt *stmt, const Nesting *nesting);

static void find_labels_in(Compiler *c, StmtList statements, const Nesting *nesting)
{
    vec_each(stmt, &statements)
        find_labels(c, *stmt, nesting);
}

static const Nesting *nest(Compiler *c, ScopeKind kind, const Stmt *stmt, const Nesting *outer)
{
    return arena_copy(&c->scratch, &(Nesting){kind, stmt, outer}, sizeof(Nesting));
}

static void find_labels_in_try(Compiler *c, const Stmt *stmt, const Nesting *nesting)
{
    const Nesting *guarded = stmt->try_catch.finally ? nest(c, SCOPE_GUARDED, stmt, nesting) : nesting;
    find_labels(c, stmt->try_catch.body, guarded);
    vec_each(clause, &stmt->try_catch.catches)
        find_labels(c, clause->body, guarded);
    find_labels(c, stmt->try_catch.finally, nest(c, SCOPE_FINALLY, stmt, nesting));
}

static void find_labels(Compiler *c, const Stmt *stmt, const Nesting *nesting)
{
    switch (stmt ? stmt->kind : STMT_EMPTY) {
    case STMT_BLOCK: return find_labels_in(c, stmt->block, nesting);
    case STMT_WHILE:
    case STMT_DO_WHILE: return find_labels(c, stmt->loop.body, nest(c, SCOPE_LOOP, stmt, nesting));
    case STMT_FOR: return find_labels(c, stmt->for_loop.body, nest(c, SCOPE_LOOP, stmt, nesting));
    case STMT_FOREACH: return find_labels(c, stmt->foreach.body, nest(c, SCOPE_LOOP, stmt, nesting));
    case STMT_TRY: return find_labels_in_try(c, stmt, nesting);
    case STMT_DECLARE: return find_labels(c, stmt->declare.body, nesting);
    case STMT_NAMESPACE: return find_labels(c, stmt->namespace_decl.body, nesting);
    case STMT_IF:
        vec_each(branch, &stmt->branches)
            find_labels(c, branch->body, nesting);
        return;
    case STMT_SWITCH:
        vec_each(clause, &stmt->switch_on.cases)
            find_labels_in(c, clause->body, nest(c, SCOPE_LOOP, stmt, nesting));
        return;
    case STMT_LABEL: {
        NamedLabel *label = arena_new(&c->scratch, NamedLabel);
        label->nesting = nesting;
        return map_set_text(&c->fn->goto_labels, stmt->label, label);
    }
    default: return;
    }
}

static NamedLabel *label_named(Compiler *c, Span name)
{
    if (!c->fn->has_scanned_labels)
        find_labels_in(c, c->fn->body, NULL);
    c->fn->has_scanned_labels = true;
    return map_get_text(&c->fn->goto_labels, name);
}

static const Scope *current_scope_for(const Compiler *c, const Nesting *nesting)
{
    const Scope *scope = c->fn->scope;
    while (scope &&
           !(scope->stmt == nesting->stmt && (nesting->kind == SCOPE_LOOP || nesting->kind == scope->kind)))
        scope = scope->outer;
    return scope;
}

void compile_goto(Compiler *c, Stmt *stmt)
{
    NamedLabel *label = label_named(c, stmt->label);
    if (!label)
        compile_error(c, "'goto' to undefined label '%.*s'", SPAN_ARGS(stmt->label));
    const Scope *shared = NULL;
    for (const Nesting *nesting = label->nesting; nesting && !shared; nesting = nesting->outer) {
        shared = current_scope_for(c, nesting);
        if (!shared && nesting->kind == SCOPE_LOOP)
            compile_error(c, "'goto' into loop or switch statement is disallowed");
        if (!shared && nesting->kind == SCOPE_FINALLY)
            compile_error(c, "jump into a finally block is disallowed");
    }
    emit_exit(c, (Exit){shared, .named = label});
}

void compile_label(Compiler *c, Stmt *stmt)
{
    NamedLabel *label = label_named(c, stmt->label);
    if (label->is_bound)
        compile_error(c, "Label '%.*s' already defined", SPAN_ARGS(stmt->label));
    label_bind(c, &label->forward);
    label->is_bound = true;
    label->position = jump_target(c);
}
