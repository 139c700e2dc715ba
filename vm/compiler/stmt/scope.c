#include "vm/compiler/stmt/scope.h"

void scope_enter(Compiler *c, Scope *scope)
{
    scope->outer = c->fn->scope;
    scope->open_start = next_position(c);
    c->fn->scope = scope;
}

static void close_range(Compiler *c, Scope *scope)
{
    if (scope->kind >= SCOPE_TRY && scope->open_start < next_position(c))
        vec_push(&c->scratch, &scope->covered, (CodeRange){scope->open_start, next_position(c)});
}

void scope_leave(Compiler *c)
{
    close_range(c, c->fn->scope);
    c->fn->scope = c->fn->scope->outer;
}

void scope_handle_here(Compiler *c, const Scope *scope, Slot slot)
{
    uint32_t target = jump_target(c);
    vec_each(range, &scope->covered)
        vec_push(NULL, &c->fn->handlers, (Handler){range->start, range->end, target, slot});
}

/*
 * A destructor may throw here. The handlers within `owner` must not see that, or the loop would go
 * on without its subject.
 */
static void release_held(Compiler *c, const Scope *owner)
{
    if (!is_consumed(owner->held))
        return;
    for (Scope *inner = c->fn->scope; inner != owner->outer; inner = inner->outer) {
        close_range(c, inner);
        inner->open_start = next_position(c) + 1;
    }
    if (owner->kind == SCOPE_FOREACH)
        emit(c, (Insn){OP_ITER_FREE, .b = kept(owner->held)});
    else
        emit_free(c, owner->held);
}

void emit_set_token(Compiler *c, Slot token, int64_t value)
{
    emit_move(c, token, constant(c, value_int(value)));
}

static bool is_return(Exit exit)
{
    return !exit.label && !exit.named;
}

/* Equal exits share a token. Only the latest few are searched, which keeps many distinct ones linear. */
static uint32_t exit_index(Compiler *c, Scope *scope, Exit exit)
{
    enum { SEARCHED = 8 };
    uint32_t index = scope->exits.count - MIN(scope->exits.count, SEARCHED);
    while (index < scope->exits.count &&
           (scope->exits.items[index].label != exit.label || scope->exits.items[index].named != exit.named))
        index++;
    if (index == scope->exits.count)
        vec_push(&c->scratch, &scope->exits, exit);
    return index;
}

static void enter_finally(Compiler *c, Scope *scope, Exit exit)
{
    Operand value = is_return(exit) ? exit.value : constant(c, value_null());
    emit(c, (Insn){exit.is_ref ? OP_MAKE_REF : OP_MOVE, .a = kept(scope->held), .b = value});
    exit.value = scope->held;
    emit_set_token(c, scope->token, FIRST_EXIT_TOKEN + exit_index(c, scope, exit));
    emit_jump(c, &scope->finally);
}

void emit_exit(Compiler *c, Exit exit)
{
    for (Scope *scope = c->fn->scope; scope != exit.stop; scope = scope->outer) {
        if (scope->kind == SCOPE_GUARDED)
            return enter_finally(c, scope, exit);
        if (scope->kind == SCOPE_FINALLY && !is_return(exit))
            compile_error(c, "jump out of a finally block is disallowed");
        release_held(c, scope);
    }
    if (is_return(exit))
        emit(c, (Insn){OP_RETURN, exit.is_ref, .b = exit.value});
    else if (exit.named && exit.named->is_bound)
        emit_loop(c, exit.named->position);
    else
        emit_jump(c, exit.named ? &exit.named->forward : exit.label);
}
