#include "vm/compiler/expr/place.h"
#include "vm/compiler/stmt/scope.h"

/* Leaves `on_continue` bound after the body. */
static void compile_body(Compiler *c, Scope *scope, Stmt *body)
{
    scope_enter(c, scope);
    compile_statement(c, body);
    scope_leave(c);
    label_bind(c, &scope->on_continue);
}

static void close_loop(Compiler *c, Scope *scope, uint32_t header)
{
    emit_loop(c, header);
    label_bind(c, &scope->on_break);
}

void compile_while(Compiler *c, Stmt *stmt)
{
    Scope scope = {SCOPE_LOOP, stmt, NO_OPERAND};
    uint32_t header = jump_target(c);
    compile_branch(c, stmt->loop.condition, false, &scope.on_break);
    compile_body(c, &scope, stmt->loop.body);
    close_loop(c, &scope, header);
}

void compile_do_while(Compiler *c, Stmt *stmt)
{
    Scope scope = {SCOPE_LOOP, stmt, NO_OPERAND};
    uint32_t header = jump_target(c);
    compile_body(c, &scope, stmt->loop.body);
    compile_branch(c, stmt->loop.condition, false, &scope.on_break);
    close_loop(c, &scope, header);
}

void compile_for(Compiler *c, Stmt *stmt)
{
    Scope scope = {SCOPE_LOOP, stmt, NO_OPERAND};
    vec_each(expr, &stmt->for_loop.init)
        compile_effect(c, *expr);
    uint32_t header = jump_target(c);
    vec_each(expr, &stmt->for_loop.conditions) {
        if (expr == &vec_last(&stmt->for_loop.conditions))
            compile_branch(c, *expr, false, &scope.on_break);
        else
            compile_effect(c, *expr);
    }
    compile_body(c, &scope, stmt->for_loop.body);
    vec_each(expr, &stmt->for_loop.step)
        compile_effect(c, *expr);
    close_loop(c, &scope, header);
}

/* An unset local warns, and stays unset. */
static Operand reference_to_local(Compiler *c, Expr *subject)
{
    Slot mark = temp_mark(c);
    Operand local = compile_expr(c, subject);
    Label is_set = {0}, end = {0};
    emit_branch(c, &is_set,
                (Insn){OP_JUMP_IF, .b = emit_value(c, mark, (Insn){OP_ISSET, ISSET_SET, .b = local})});
    temp_reset(c, mark);
    emit_value(c, mark, (Insn){OP_MAKE_REF, .b = to_temp(c, local)});
    emit_jump(c, &end);
    label_bind(c, &is_set);
    Operand ref = emit_value(c, mark, (Insn){OP_MAKE_REF, .b = local});
    label_bind(c, &end);
    return ref;
}

static Operand compile_subject(Compiler *c, Expr *subject, bool by_ref)
{
    if (!by_ref)
        return compile_expr(c, subject);
    if (is_plain_variable(subject))
        return reference_to_local(c, subject);
    if (is_writable_chain(subject))
        return compile_reference(c, subject, NOTICE_NONE);
    Slot mark = temp_mark(c);
    return emit_value(c, mark, (Insn){OP_MAKE_REF, .b = compile_to_temp(c, subject)});
}

/* The value is assigned before the key. Where both are locals, ITER_NEXT does that itself. */
static void compile_iteration_step(Compiler *c, Stmt *stmt, Slot pair, bool by_ref, Label *end)
{
    Expr *key = stmt->foreach.key, *value = stmt->foreach.value;
    bool value_is_direct = !by_ref && is_plain_variable(value);
    bool key_is_direct = value_is_direct && key && is_plain_variable(key);
    Slot value_slot = value_is_direct ? local_slot(c, value->string) : temp_push(c);
    Slot key_slot = key_is_direct ? local_slot(c, key->string) : key ? temp_push(c) : 0;
    emit_branch(c, end,
                (Insn){by_ref ? OP_ITER_NEXT_REF : OP_ITER_NEXT, .a = in_slot(value_slot), .b = in_slot(pair),
                       .c = key ? in_slot(key_slot) : NO_OPERAND});
    if (by_ref)
        assign_reference(c, value, consumed(value_slot));
    else if (!value_is_direct)
        assign_value(c, value, consumed(value_slot));
    if (key && !key_is_direct)
        assign_value(c, key, consumed(key_slot));
    temp_reset(c, pair + 2);
}

void compile_foreach(Compiler *c, Stmt *stmt)
{
    if (stmt->foreach.key_by_ref)
        compile_error(c, "Key element cannot be a reference");
    if (stmt->foreach.key && stmt->foreach.key->kind == EXPR_ARRAY)
        compile_error(c, "Cannot use list as key element");
    bool by_ref = stmt->foreach.by_ref || pattern_has_refs(stmt->foreach.value);
    Slot pair = temp_mark(c);
    Scope scope = {SCOPE_FOREACH, stmt, consumed(pair)};
    Label not_iterable = {0};
    Operand subject = compile_subject(c, stmt->foreach.subject, by_ref);
    emit_branch(c, &not_iterable, (Insn){OP_ITER_INIT, by_ref, .a = in_slot(pair), .b = subject});
    temp_reset(c, pair + 2);

    uint32_t header = jump_target(c);
    compile_iteration_step(c, stmt, pair, by_ref, &scope.on_break);
    compile_body(c, &scope, stmt->foreach.body);
    c->line = stmt->line;
    close_loop(c, &scope, header);
    emit(c, (Insn){OP_ITER_FREE, .b = in_slot(pair)});
    label_bind(c, &not_iterable);
    temp_reset(c, pair);
}
