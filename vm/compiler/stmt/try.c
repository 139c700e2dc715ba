/*
 * try, catch and finally.
 *
 * A finally block is compiled once. Each way into it stores a token, and the value to return or the
 * exception to throw, in two temporaries; the block ends by dispatching on the token.
 */
#include "vm/compiler/stmt/scope.h"

static void compile_catch(Compiler *c, const AstCatch *clause, Slot thrown, Label *end)
{
    c->line = clause->line;
    Label matched = {0}, next = {0};
    vec_each(name, &clause->classes) {
        if (class_ref_of(*name) != CLASS_NAMED)
            compile_error(c, "Bad class name in the catch statement");
        Operand cls = constant(c, value_pointer(resolve_class(c, *name)));
        Operand matches =
            emit_value(c, thrown + 1, (Insn){OP_INSTANCE_OF, CLASS_NAMED, .b = cls, .c = in_slot(thrown)});
        bool is_last = name == &vec_last(&clause->classes);
        emit_branch(c, is_last ? &next : &matched,
                    (Insn){OP_JUMP_IF, is_last ? MODE_NEGATED : 0, .b = matches});
    }
    label_bind(c, &matched);
    if (!clause->variable.data)
        emit_free(c, consumed(thrown));
    else if (is_exactly(clause->variable, "this"))
        compile_error(c, "Cannot re-assign $this");
    else
        emit_move(c, local_slot(c, clause->variable), consumed(thrown));
    temp_reset(c, thrown);
    compile_statement(c, clause->body);
    emit_jump(c, end);
    label_bind(c, &next);
}

static void compile_try_and_catches(Compiler *c, Stmt *stmt)
{
    if (!stmt->try_catch.catches.count)
        return compile_statement(c, stmt->try_catch.body);
    Scope scope = {SCOPE_TRY, stmt, NO_OPERAND};
    scope_enter(c, &scope);
    compile_statement(c, stmt->try_catch.body);
    scope_leave(c);

    Label end = {0};
    Slot thrown = temp_mark(c);
    emit_jump(c, &end);
    scope_handle_here(c, &scope, thrown);
    vec_each(clause, &stmt->try_catch.catches)
        compile_catch(c, clause, thrown, &end);
    emit(c, (Insn){OP_THROW, THROW_AGAIN, .b = consumed(thrown)});
    label_bind(c, &end);
}

static void jump_on_token(Compiler *c, Slot token, uint8_t negation, int64_t value, Label *target)
{
    emit_branch(c, target,
                (Insn){OP_JUMP_COMPARE, REL_IDENTICAL | negation, .b = in_slot(token),
                       .c = constant(c, value_int(value))});
}

static void dispatch_after_finally(Compiler *c, const Scope *guarded, Label *end)
{
    jump_on_token(c, guarded->token, 0, TOKEN_NORMAL, end);
    for (uint32_t i = 0; i < guarded->exits.count; i++) {
        Label next = {0};
        jump_on_token(c, guarded->token, MODE_NEGATED, FIRST_EXIT_TOKEN + i, &next);
        Exit exit = guarded->exits.items[i];
        if (exit.is_ref &&
            hint_is_declared(&c->fn->decl->return_type)) /* the block may have assigned to it */
            emit(c, (Insn){OP_CHECK_RETURN, 1, .a = kept(exit.value), .b = exit.value});
        emit_exit(c, exit);
        label_bind(c, &next);
    }
    emit(c, (Insn){OP_THROW, THROW_AFTER_FINALLY, .b = guarded->held});
}

/* An exception from the finally block takes the one that waited for it as its previous. */
static void chain_exceptions(Compiler *c, const Scope *finally)
{
    Slot thrown = temp_push(c);
    Label rethrow = {0};
    scope_handle_here(c, finally, thrown);
    jump_on_token(c, finally->token, MODE_NEGATED, TOKEN_THROWN, &rethrow);
    emit(c, (Insn){OP_CHAIN_EXCEPTION, .b = in_slot(thrown), .c = finally->held});
    label_bind(c, &rethrow);
    emit(c, (Insn){OP_THROW, THROW_AGAIN, .b = consumed(thrown)});
}

static void compile_with_finally(Compiler *c, Stmt *stmt)
{
    Slot token = temp_push(c), waiting = temp_push(c);
    Scope guarded = {SCOPE_GUARDED, stmt, consumed(waiting), .token = token};
    scope_enter(c, &guarded);
    compile_try_and_catches(c, stmt);
    scope_leave(c);
    if (is_reachable(c)) {
        emit_move(c, waiting, constant(c, value_null()));
        emit_set_token(c, token, TOKEN_NORMAL);
        emit_jump(c, &guarded.finally);
    }
    scope_handle_here(c, &guarded, waiting);
    emit_set_token(c, token, TOKEN_THROWN);
    label_bind(c, &guarded.finally);

    Scope finally = {SCOPE_FINALLY, stmt, consumed(waiting), .token = token};
    scope_enter(c, &finally);
    compile_statement(c, stmt->try_catch.finally);
    scope_leave(c);

    Label end = {0};
    if (is_reachable(c))
        dispatch_after_finally(c, &guarded, &end);
    if (finally.covered.count)
        chain_exceptions(c, &finally);
    label_bind(c, &end);
    temp_reset(c, token);
}

void compile_try(Compiler *c, Stmt *stmt)
{
    if (stmt->try_catch.finally)
        compile_with_finally(c, stmt);
    else if (stmt->try_catch.catches.count)
        compile_try_and_catches(c, stmt);
    else
        compile_error(c, "Cannot use try without catch or finally");
}
