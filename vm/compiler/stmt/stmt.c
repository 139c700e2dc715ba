#include "vm/compiler/stmt/stmt.h"

#include "vm/compiler/decl/declarations.h"
#include "vm/compiler/expr/place.h"
#include "vm/compiler/stmt/scope.h"

static void compile_echo(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    emit(c, (Insn){OP_ECHO, .b = compile_expr(c, expr)});
    temp_reset(c, mark);
}

static void compile_if(Compiler *c, const Stmt *stmt)
{
    Label end = {0};
    vec_each(branch, &stmt->branches) {
        Label next = {0};
        if (branch->condition)
            compile_branch(c, branch->condition, false, &next);
        compile_statement(c, branch->body);
        if (branch != &vec_last(&stmt->branches))
            emit_jump(c, &end);
        label_bind(c, &next);
    }
    label_bind(c, &end);
}

/* Returning */

/* NULL where no check applies. */
static const TypeHint *checked_return_type(const Compiler *c)
{
    const FuncDecl *decl = c->fn->decl;
    return hint_is_declared(&decl->return_type) && !(decl->flags & FUNC_GENERATOR) ? &decl->return_type
                                                                                   : NULL;
}

static bool returns_reference(const Compiler *c)
{
    return (c->fn->decl->flags & (FUNC_RETURNS_REF | FUNC_GENERATOR)) == FUNC_RETURNS_REF;
}

static void check_return_statement(Compiler *c, const TypeHint *type, Expr *value)
{
    const char *what = c->cls ? "method" : "function";
    if (type->mask & HINT_NEVER)
        compile_error(c, "A never-returning %s must not return", what);
    if (type->mask & HINT_VOID && value)
        compile_error(c, "A void %s must not return a value%s", what,
                      fold(c, value).type == TYPE_NULL
                          ? " (did you mean \"return;\" instead of \"return null;\"?)"
                          : "");
    if (!(type->mask & HINT_VOID) && !value)
        compile_error(c, "A %s with return type must return a value%s", what,
                      type->mask & HINT_NULL ? " (did you mean \"return null;\" instead of \"return;\"?)"
                                             : "");
}

static bool certainly_passes(Compiler *c, const TypeHint *type, Expr *value)
{
    if (!value || type->mask == HINT_MIXED)
        return true;
    if (folds(c, value))
        return hint_accepts_literal(type, fold(c, value));
    if (is_this(value) && !(c->fn->decl->flags & FUNC_CLOSURE))
        return type->mask & (HINT_STATIC | HINT_OBJECT);
    if (value->kind == EXPR_ARRAY)
        return type->mask & HINT_ARRAY;
    if (value->kind == EXPR_INTERPOLATION ||
        (value->kind == EXPR_BINARY && value->binary.op == BINARY_CONCAT))
        return type->mask & HINT_STRING;
    return is_boolean_expr(value) && type->mask & HINT_BOOL;
}

static Operand compile_returned_value(Compiler *c, Expr *value, bool by_ref)
{
    if (!value)
        return constant(c, value_null());
    if (by_ref && (is_variable(value) || is_nullsafe_chain(value)))
        return compile_reference(c, value, NOTICE_NONE);
    return by_ref && is_call(value) ? compile_call(c, value, CALL_KEEP_REF) : compile_expr(c, value);
}

void compile_return(Compiler *c, Expr *value)
{
    Slot mark = temp_mark(c);
    bool by_ref = returns_reference(c);
    Operand result = compile_returned_value(c, value, by_ref);
    const TypeHint *type = checked_return_type(c);
    if (type)
        check_return_statement(c, type, value);
    if (type && !certainly_passes(c, type, value))
        result = emit_value(c, mark, (Insn){OP_CHECK_RETURN, by_ref, .b = result});
    if (by_ref && !(value && is_variable(value)))
        result = emit_value(c, mark, (Insn){OP_MAKE_REF, NOTICE_RETURNED, .b = to_temp(c, result)});
    emit_exit(c, (Exit){.value = result, .is_ref = by_ref});
    temp_reset(c, mark);
}

void compile_final_return(Compiler *c)
{
    if (!is_reachable(c))
        return;
    const TypeHint *type = checked_return_type(c);
    if (!type || type->mask & HINT_VOID)
        return compile_return(c, NULL);
    emit(c, (Insn){OP_RETURN, .b = emit_value(c, temp_mark(c), (Insn){OP_CHECK_RETURN, .b = NO_OPERAND})});
}

/* Variables */

static void compile_global(Compiler *c, Expr *variable)
{
    c->line = variable->line;
    if (is_this(variable))
        compile_error(c, "Cannot use $this as global variable");
    if (is_plain_variable(variable)) {
        Operand name = constant_string(c, intern(c, variable->string));
        emit(c, (Insn){OP_BIND_GLOBAL, .b = in_slot(local_slot(c, variable->string)), .c = name});
    } else if (variable->kind == EXPR_VARIABLE_VARIABLE) {
        Slot mark = temp_mark(c);
        c->fn->decl->flags |= FUNC_DYNAMIC_VARS;
        Operand name =
            emit_value(c, mark, (Insn){OP_CAST, TYPE_STRING, .b = compile_expr(c, variable->operand)});
        Operand global = emit_value(c, mark + 1, (Insn){OP_FETCH_GLOBAL, ACCESS_WRITE, .b = kept(name)});
        Operand ref = emit_value(c, mark + 1, (Insn){OP_MAKE_REF, .b = global});
        Operand local = emit_value(c, mark + 2, (Insn){OP_FETCH_VAR, ACCESS_WRITE, .b = name});
        emit(c, (Insn){OP_BIND_REF, .b = local, .d = ref});
        temp_reset(c, mark);
    }
}

static void compile_static(Compiler *c, const AstBinding *binding)
{
    Function *fn = c->fn;
    c->line = binding->line;
    if (is_exactly(binding->name, "this"))
        compile_error(c, "Cannot use $this as static variable");
    Slot slot = local_slot(c, binding->name);
    String *name = fn->slot_names.items[slot];
    bool is_capture =
        slot > fn->decl->closure_slot && slot <= fn->decl->closure_slot + fn->decl->capture_count;
    if (is_capture || map_get_text(&fn->static_set, binding->name))
        compile_error(c, "Duplicate declaration of static variable $%s", name->data);
    map_set_text(&fn->static_set, binding->name, name);

    uint32_t index = fn->static_names.count;
    vec_push(NULL, &fn->static_names, name);
    Value literal = binding->value ? fold_literal(c, binding->value) : value_undef();
    vec_push(NULL, &fn->static_defaults, (Initializer){literal.type == TYPE_UNDEF ? value_null() : literal});

    Slot mark = temp_mark(c);
    Label bound = {0};
    emit_branch(c, &bound, (Insn){OP_BIND_STATIC, .b = in_slot(slot), .c = index});
    Operand value = binding->value ? compile_expr(c, binding->value) : constant(c, value_null());
    emit(c, (Insn){OP_INIT_STATIC, .b = in_slot(slot), .c = index, .d = value});
    label_bind(c, &bound);
    temp_reset(c, mark);
}

static void compile_each(Compiler *c, ExprList exprs, void (*compile)(Compiler *c, Expr *expr))
{
    vec_each(expr, &exprs)
        compile(c, *expr);
}

void compile_statements(Compiler *c, StmtList statements)
{
    vec_each(stmt, &statements)
        compile_statement(c, *stmt);
}

static void compile_by_kind(Compiler *c, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_EMPTY: return;
    case STMT_BLOCK: return compile_statements(c, stmt->block);
    case STMT_EXPRESSION: return compile_effect(c, stmt->expr);
    case STMT_ECHO: return compile_each(c, stmt->exprs, compile_echo);
    case STMT_IF: return compile_if(c, stmt);
    case STMT_WHILE: return compile_while(c, stmt);
    case STMT_DO_WHILE: return compile_do_while(c, stmt);
    case STMT_FOR: return compile_for(c, stmt);
    case STMT_FOREACH: return compile_foreach(c, stmt);
    case STMT_SWITCH: return compile_switch(c, stmt);
    case STMT_BREAK:
    case STMT_CONTINUE: return compile_break_or_continue(c, stmt);
    case STMT_RETURN: return compile_return(c, stmt->expr);
    case STMT_GOTO: return compile_goto(c, stmt);
    case STMT_LABEL: return compile_label(c, stmt);
    case STMT_TRY: return compile_try(c, stmt);
    case STMT_GLOBAL: return compile_each(c, stmt->exprs, compile_global);
    case STMT_UNSET: return compile_each(c, stmt->exprs, compile_unset);
    case STMT_DECLARE: return compile_declare(c, stmt);
    case STMT_FUNCTION: return compile_function_declaration(c, stmt->function, false);
    case STMT_CLASS: return compile_class_declaration(c, stmt->class_decl, false);
    case STMT_STATIC:
        vec_each(binding, &stmt->statics)
            compile_static(c, binding);
        return;
    case STMT_CONSTANTS:
    case STMT_NAMESPACE:
    case STMT_USE:
    case STMT_HALT_COMPILER: break;
    }
    panic("statement of kind %d outside the top level", stmt->kind);
}

void compile_statement(Compiler *c, Stmt *stmt)
{
    c->line = stmt->line;
    compile_by_kind(c, stmt);
    bool ticks = stmt->kind != STMT_EMPTY && stmt->kind != STMT_BLOCK && stmt->kind != STMT_LABEL;
    if (c->tick_interval && ticks && is_reachable(c))
        emit(c, (Insn){OP_TICK, .b = c->tick_interval});
}
