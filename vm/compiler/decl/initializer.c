/* Constant expressions: the operations that they allow, and the thunks that compute them. */
#include "vm/compiler/decl/declarations.h"
#include "vm/syntax/ast_print.h"

static _Noreturn void refuse_operation(Compiler *c)
{
    compile_error(c, "Constant expression contains invalid operations");
}

static void check_class_operand(Compiler *c, Expr *cls, const char *if_dynamic, const char *if_static)
{
    if (cls->kind != EXPR_NAME && !folds(c, cls))
        compile_error(c, "%s", if_dynamic);
    if (cls->kind == EXPR_NAME && class_ref_of(cls->name) == CLASS_STATIC)
        compile_error(c, "%s", if_static);
}

static void check_instantiated_class(Compiler *c, Expr *cls)
{
    if (cls->kind == EXPR_ANONYMOUS_CLASS)
        compile_error(c, "Cannot use anonymous class in constant expression");
    check_class_operand(c, cls, "Cannot use dynamic class name in constant expression",
                        "\"static\" is not allowed in compile-time constants");
}

static void check_new(Compiler *c, const Expr *expr, bool allows_new)
{
    if (!allows_new)
        compile_error(c, "New expressions are not supported in this context");
    check_instantiated_class(c, expr->call.target);
    vec_each(arg, &expr->call.args.list) {
        if (arg->unpack)
            compile_error(c, "Argument unpacking in constant expressions is not supported");
        check_constant_expression(c, arg->value, allows_new);
    }
}

static void check_callable(Compiler *c, const Expr *expr)
{
    if (!expr->call.args.first_class_callable)
        refuse_operation(c);
    bool is_method = expr->kind == EXPR_STATIC_CALL;
    if (is_method)
        check_instantiated_class(c, expr->call.target);
    const Expr *name = is_method ? expr->call.method : expr->call.target;
    if (name->kind == EXPR_INT || name->kind == EXPR_FLOAT)
        compile_error(c, "Illegal %s name", is_method ? "method" : "function");
    if (name->kind != EXPR_NAME && name->kind != EXPR_STRING)
        compile_error(c, "Cannot use dynamic %s name in constant expression",
                      is_method ? "method" : "function");
}

static void check_closure(Compiler *c, const AstFunction *closure)
{
    if (closure->kind == AST_FUNCTION_ARROW)
        refuse_operation(c);
    if (!(closure->modifiers & AST_STATIC))
        compile_error(c, "Closures in constant expressions must be static");
    if (closure->uses.count)
        compile_error(c, "Cannot use(...) variables in constant expression");
}

static void check_class_constant(Compiler *c, const Expr *expr, bool allows_new)
{
    check_class_operand(c, expr->member.base,
                        "Dynamic class names are not allowed in compile-time class constant references",
                        "\"static::\" is not allowed in compile-time constants");
    if (expr->member.base->kind != EXPR_NAME && fold(c, expr->member.base).type != TYPE_STRING)
        compile_error(c, "Class name must be a valid object or a string");
    check_constant_expression(c, expr->member.name, allows_new);
}

static void check_array(Compiler *c, const Expr *expr, bool allows_new)
{
    vec_each(item, &expr->array.items) {
        check_constant_expression(c, item->key, allows_new);
        check_constant_expression(c, item->value, allows_new);
    }
}

void check_constant_expression(Compiler *c, Expr *expr, bool allows_new)
{
    for (; expr && expr->kind == EXPR_BINARY && !folds(c, expr); expr = expr->binary.left) {
        if (expr->binary.op == BINARY_PIPE)
            refuse_operation(c);
        check_constant_expression(c, expr->binary.right, allows_new);
    }
    if (!expr || folds(c, expr))
        return;
    switch (expr->kind) {
    case EXPR_CONSTANT:
    case EXPR_MAGIC_CONSTANT: return;
    case EXPR_ARRAY: return check_array(c, expr, allows_new);
    case EXPR_UNARY: return check_constant_expression(c, expr->unary.operand, allows_new);
    case EXPR_CLASS_CONSTANT: return check_class_constant(c, expr, allows_new);
    case EXPR_NEW: return check_new(c, expr, allows_new);
    case EXPR_CALL:
    case EXPR_STATIC_CALL: return check_callable(c, expr);
    case EXPR_CLOSURE: return check_closure(c, expr->function);
    case EXPR_CLASS_NAME:
        return check_class_operand(c, expr->operand,
                                   "(expression)::class cannot be used in constant expressions",
                                   "static::class cannot be used for compile-time class name resolution");
    case EXPR_INDEX:
        check_constant_expression(c, expr->index.base, allows_new);
        return check_constant_expression(c, expr->index.key, allows_new);
    case EXPR_PROPERTY:
        check_constant_expression(c, expr->member.base, allows_new);
        return check_constant_expression(c, expr->member.name, allows_new);
    case EXPR_CONDITIONAL:
        check_constant_expression(c, expr->conditional.condition, allows_new);
        check_constant_expression(c, expr->conditional.if_true, allows_new);
        return check_constant_expression(c, expr->conditional.if_false, allows_new);
    case EXPR_CAST:
        if (expr->cast.to == AST_CAST_OBJECT && !allows_new)
            compile_error(c, "Object casts are not supported in this context");
        return check_constant_expression(c, expr->cast.operand, allows_new);
    default: refuse_operation(c);
    }
}

Operand compile_constant_expression(Compiler *c, Expr *expr)
{
    c->fn->is_in_constant_expression = true;
    Operand value = compile_expr(c, expr);
    c->fn->is_in_constant_expression = false;
    return value;
}

static AstName resolve_for_printing(const Expr *expr, const Expr *parent, void *data)
{
    Compiler *c = data;
    if (expr->kind == EXPR_CONSTANT && keyword_constant(expr->name.text).type == TYPE_UNDEF)
        return (AstName){string_span(resolve_name(c, NAME_CONSTANT, expr->name)->written),
                         AST_NAME_QUALIFIED};
    if (expr->kind == EXPR_CONSTANT || class_ref_of_text(expr->name.text) != CLASS_NAMED)
        return expr->name;
    if (parent->kind == EXPR_CALL && expr->name.kind == AST_NAME_FULLY_QUALIFIED)
        return expr->name;
    if (parent->kind == EXPR_CALL)
        return (AstName){string_span(resolve_name(c, NAME_FUNCTION, expr->name)->written),
                         AST_NAME_QUALIFIED};
    Span resolved = string_span(resolve_class(c, expr->name)->written);
    bool stays = parent->kind == EXPR_CLASS_CONSTANT && span_equal(resolved, expr->name.text);
    return stays ? expr->name : (AstName){resolved, AST_NAME_FULLY_QUALIFIED};
}

String *constant_expression_text(Compiler *c, const Expr *expr)
{
    Text text = {0};
    ast_print_resolved(&text, expr, &(AstResolver){resolve_for_printing, c});
    String *interned = intern(c, text_span(&text));
    text_free(&text);
    return interned;
}

Initializer compile_initializer(Compiler *c, Expr *expr, bool allows_new)
{
    if (!expr)
        return (Initializer){0};
    if (folds(c, expr))
        return (Initializer){fold_literal(c, expr)};
    check_constant_expression(c, expr, allows_new);

    uint32_t line = c->line;
    FuncDecl *thunk = function_enter(c, NULL, FUNC_THUNK);
    /* Backtraces show only those of constants and properties, which are the ones without `new`. */
    thunk->name = allows_new ? string_empty() : LITERAL("[constant expression]");
    thunk->modifiers = MOD_PUBLIC | MOD_STATIC;
    emit(c, (Insn){OP_RETURN, .b = compile_constant_expression(c, expr)});
    thunk->source_text = constant_expression_text(c, expr);
    emit_finish(c);
    function_leave(c);
    c->line = line;
    return (Initializer){.thunk = thunk};
}
