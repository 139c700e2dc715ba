/* Finding the callee of each kind of call. */
#include "vm/bytecode/unwind_order.h"
#include "vm/compiler/decl/declarations.h"
#include "vm/compiler/expr/place.h"
#include "vm/syntax/ast_print.h"

bool is_call(const Expr *expr)
{
    return expr->kind == EXPR_CALL || expr->kind == EXPR_METHOD_CALL || expr->kind == EXPR_STATIC_CALL ||
           (expr->kind == EXPR_BINARY && expr->binary.op == BINARY_PIPE);
}

static void emit_init(Compiler *c, Slot mark, Insn init)
{
    emit_value(c, mark, init);
    temp_push(c);
}

/* Functions */

bool has_plain_arguments(const AstArgs *args)
{
    vec_each(arg, &args->list) {
        if (arg->unpack || arg->name.data)
            return false;
    }
    return !args->first_class_callable;
}

/* The types that the builtin with this key tests for, or zero. */
static uint32_t tested_types(Span key)
{
    static const struct {
        const char *name;
        uint32_t mask;
    } tests[] = {
        {"is_null", HINT_NULL},
        {"is_bool", HINT_BOOL},
        {"is_int", HINT_INT},
        {"is_integer", HINT_INT},
        {"is_long", HINT_INT},
        {"is_float", HINT_FLOAT},
        {"is_double", HINT_FLOAT},
        {"is_string", HINT_STRING},
        {"is_array", HINT_ARRAY},
        {"is_object", HINT_OBJECT},
        {"is_scalar", HINT_BOOL | HINT_INT | HINT_FLOAT | HINT_STRING},
    };
    for (size_t i = 0; i < COUNT_OF(tests) && key.length > 3 && key.data[2] == '_'; i++) {
        if (span_equal(key, span_of(tests[i].name)))
            return tests[i].mask;
    }
    return 0;
}

bool is_operator_call(Compiler *c, const Expr *expr)
{
    static const char *const names[] = {
        "strlen", "count",  "sizeof",   "gettype",          "get_class",     "get_called_class", "boolval",
        "intval", "strval", "floatval", "array_key_exists", "func_get_args", "func_num_args",    "defined",
    };
    if (expr->kind == EXPR_CLONE)
        return true;
    if (expr->kind != EXPR_CALL || expr->call.target->kind != EXPR_NAME ||
        !has_plain_arguments(&expr->call.args))
        return false;
    Span key = string_span(resolve_name(c, NAME_FUNCTION, expr->call.target->name)->name->key);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (span_equal(key, span_of(names[i])))
            return true;
    }
    return tested_types(key) != 0;
}

/* The arguments of assert(), with the text of a lone condition as the description. */
static AstArgs describe_assertion(Compiler *c, const AstArgs *args)
{
    if (args->list.count != 1 || args->list.items[0].unpack)
        return *args;
    AstArg condition = args->list.items[0];
    Text text = {0};
    text_append(&text, SPAN("assert("));
    if (condition.name.data)
        text_printf(&text, "%.*s: ", SPAN_ARGS(condition.name));
    ast_print_expr(&text, condition.value);
    text_append_char(&text, ')');
    Expr *description = arena_new(&c->scratch, Expr);
    *description =
        (Expr){EXPR_STRING, .line = c->line, .string = arena_copy_span(&c->scratch, text_span(&text))};
    text_free(&text);

    AstArgs described = {0};
    vec_push(&c->scratch, &described.list, condition);
    vec_push(&c->scratch, &described.list,
             (AstArg){description, condition.name.data ? SPAN("description") : (Span){0}});
    return described;
}

/* The key of the global function that a name means, or may fall back to. */
static const String *global_key(const NameRef *name)
{
    return (name->fallback ? name->fallback : name->name)->key;
}

static void init_function(Compiler *c, const NameRef *name)
{
    const String *key = global_key(name);
    if (string_is(key, "compact") || string_is(key, "extract") || string_is(key, "get_defined_vars"))
        c->fn->decl->flags |= FUNC_DYNAMIC_VARS;
    emit_init(c, temp_mark(c), (Insn){OP_INIT_FUNCTION, .b = constant(c, value_pointer(name))});
}

static Operand call_function(Compiler *c, const NameRef *name, const AstArgs *args, CallMode mode)
{
    Slot mark = temp_mark(c);
    init_function(c, name);
    return compile_arguments_and_call(c, mark, args, name, mode, c->line);
}

static Operand compile_assert(Compiler *c, const NameRef *name, const AstArgs *args)
{
    Label skipped = {0};
    emit_branch(c, &skipped, (Insn){OP_SKIP_ASSERT, .a = in_slot(temp_mark(c))});
    AstArgs described = describe_assertion(c, args);
    Operand result = call_function(c, name, &described, CALL_VALUE);
    label_bind(c, &skipped);
    return result;
}

static Operand compile_named_call(Compiler *c, const NameRef *name, const AstArgs *args, CallMode mode)
{
    uint32_t types = tested_types(string_span(name->name->key));
    if (types && args->list.count == 1 && has_plain_arguments(args)) {
        Slot mark = temp_mark(c);
        return emit_value(c, mark,
                          (Insn){OP_IS_TYPE, .b = compile_expr(c, args->list.items[0].value), .c = types});
    }
    if (string_is(global_key(name), "assert") && !args->first_class_callable)
        return compile_assert(c, name, args);
    return call_function(c, name, args, mode);
}

/* The function that the target of a call names, or NULL if that is known only at run time. */
static const NameRef *called_name(Compiler *c, Expr *target)
{
    if (target->kind == EXPR_NAME)
        return resolve_name(c, NAME_FUNCTION, target->name);
    Value name = fold(c, target);
    if (name.type != TYPE_STRING || target->kind == EXPR_CAST ||
        memchr(name.string->data, ':', name.string->length) || name.string->data[0] == '\\')
        return NULL;
    return name_ref(c, NAME_FUNCTION, string_span(name.string));
}

static void init_callable(Compiler *c, Expr *target, CallableMode how)
{
    Slot mark = temp_mark(c);
    emit_init(c, mark, (Insn){OP_INIT_CALLABLE, how, .b = compile_expr(c, target)});
}

/* Methods */

static Operand compile_method_name(Compiler *c, Expr *expr)
{
    Operand name = compile_expr(c, expr);
    if (is_constant(name) && constant_value(c, name).type != TYPE_STRING)
        compile_error(c, "Method name must be a string");
    return name;
}

static void init_method(Compiler *c, Expr *expr, Label *if_null)
{
    Slot mark = temp_mark(c);
    Operand object = compile_link(c, expr->call.target, ACCESS_READ, if_null);
    if (expr->call.nullsafe)
        object = emit_null_check(c, object, ACCESS_READ, if_null);
    Operand name = compile_method_name(c, expr->call.method);
    emit_init(c, mark, (Insn){OP_INIT_METHOD, .b = object, .c = name});
    if (expr->call.args.first_class_callable && is_nullsafe_chain(expr))
        compile_error(c, "Cannot combine nullsafe operator with Closure creation");
}

static bool is_parent_hook_call(const Expr *expr)
{
    const Expr *property = expr->call.target, *method = expr->call.method;
    return property->kind == EXPR_STATIC_PROPERTY && !property->parenthesized &&
           property->member.base->kind == EXPR_NAME &&
           class_ref_of(property->member.base->name) == CLASS_PARENT &&
           property->member.name->kind == EXPR_STRING && method->kind == EXPR_STRING &&
           (is_word(method->string, "get") || is_word(method->string, "set"));
}

static void init_parent_hook(Compiler *c, const Expr *expr)
{
    Span property = expr->call.target->member.name->string, hook = expr->call.method->string;
    String *current = c->fn->decl->hooked_property;
    if (!c->cls)
        compile_error(c, "Cannot use \"parent\" when no class scope is active");
    if (expr->call.args.first_class_callable)
        compile_error(c, "Cannot create Closure for parent property hook call");
    if (!current)
        compile_error(c, "Must not use parent::$%.*s::%.*s() outside a property hook", SPAN_ARGS(property),
                      SPAN_ARGS(hook));
    if (!string_equal_span(current, property))
        compile_error(c, "Must not use parent::$%.*s::%.*s() in a different property ($%s)",
                      SPAN_ARGS(property), SPAN_ARGS(hook), current->data);
    bool is_in_set = is_word(c->fn->ast->name, "set");
    if (is_word(hook, "set") != is_in_set)
        compile_error(c, "Must not use parent::$%.*s::%.*s() in a different property hook (%s)",
                      SPAN_ARGS(property), SPAN_ARGS(hook), is_in_set ? "set" : "get");
    emit_init(c, temp_mark(c), (Insn){OP_INIT_PARENT_HOOK, is_in_set, .b = constant_string(c, current)});
}

static void init_static_method(Compiler *c, Expr *expr, Label *if_null)
{
    Slot mark = temp_mark(c);
    ClassOperand cls = compile_class_link(c, expr->call.target, if_null);
    if (!folds(c, expr->call.method))
        cls = pin_class(c, mark, cls);
    Operand name = compile_method_name(c, expr->call.method);
    emit_init(c, mark, (Insn){OP_INIT_STATIC_METHOD, cls.ref, .b = cls.operand, .c = name});
}

/* Fills the next two temporaries with the callee of a call that names no function. */
static void init_callee(Compiler *c, Expr *expr, Label *if_null)
{
    if (expr->kind == EXPR_CALL)
        init_callable(c, expr->call.target, CALLABLE_AS_TARGET);
    else if (expr->kind == EXPR_METHOD_CALL)
        init_method(c, expr, if_null);
    else if (is_parent_hook_call(expr))
        init_parent_hook(c, expr);
    else
        init_static_method(c, expr, if_null);
}

/* Pipes */

static void init_piped_callee(Compiler *c, Expr *callee)
{
    c->line = callee->line;
    if (callee->kind == EXPR_CLOSURE && callee->function->kind == AST_FUNCTION_ARROW &&
        !callee->parenthesized)
        compile_error(c, "Arrow functions on the right hand side of |> must be parenthesized");
    if (!is_call(callee) || callee->kind == EXPR_BINARY || !callee->call.args.first_class_callable ||
        is_nullsafe_chain(callee))
        init_callable(c, callee, CALLABLE_AS_TARGET);
    else if (callee->kind == EXPR_CALL && called_name(c, callee->call.target))
        init_function(c, called_name(c, callee->call.target));
    else
        init_callee(c, callee, NULL);
}

Operand compile_pipe(Compiler *c, Operand value, Expr *callee, CallMode mode)
{
    Slot pair = temp_mark(c);
    init_piped_callee(c, callee);
    emit_move(c, temp_push(c), value);
    return emit_value(c, operand_index(value), (Insn){OP_CALL, mode, .b = consumed(pair), .c = 1});
}

/* Whole calls */

/* A call of a value: `$target(...)`, or `call_user_func($target, ...)`, which passes no references. */
typedef struct ValueCall {
    CallableMode how;
    Expr *target;
    AstArgs args;
    uint32_t line;
} ValueCall;

static Operand pass_and_call(Compiler *c, Slot callee, const ValueCall *call, CallMode mode)
{
    if (call->how == CALLABLE_AS_TARGET)
        return compile_arguments_and_call(c, callee, &call->args, NULL, mode, call->line);
    vec_each(arg, &call->args.list)
        compile_to_temp(c, arg->value);
    c->line = call->line;
    return emit_value(c, callee, (Insn){OP_CALL, mode, .b = consumed(callee), .c = call->args.list.count});
}

/* A closure of a method lives until its call ends, though the callee's pair holds only its object. */
static Operand call_computed_callable(Compiler *c, const ValueCall *call, CallMode mode)
{
    Slot result = temp_push(c);
    Operand callable = compile_to_temp(c, call->target);
    emit_init(c, result + 2, (Insn){OP_INIT_CALLABLE, call->how, .b = kept(callable)});
    pass_and_call(c, result + 2, call, mode);
    vec_last(&c->fn->code).a = mode == CALL_DISCARD ? NO_OPERAND : in_slot(result);
    emit(c, (Insn){OP_FREE, FREE_CALLABLE, .b = callable});
    temp_reset(c, result + 1);
    return mode == CALL_DISCARD ? settle(c, result, constant(c, value_null())) : consumed(result);
}

static bool may_make_method_closure(const Expr *expr)
{
    return is_call(expr) || expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_MATCH ||
           (expr->kind == EXPR_BINARY && expr->binary.op == BINARY_COALESCE) ||
           (is_variable(expr) && !is_variable(chain_root(expr)));
}

static Operand call_value(Compiler *c, const ValueCall *call, CallMode mode)
{
    if (may_make_method_closure(call->target))
        return call_computed_callable(c, call, mode);
    Slot mark = temp_mark(c);
    init_callable(c, call->target, call->how);
    return pass_and_call(c, mark, call, mode);
}

/* As in PHP, it is compiled away where the name can mean nothing else. */
static bool is_call_user_func(const NameRef *name, const AstArgs *args)
{
    return name->name->is_builtin && string_is(name->name->key, "call_user_func") &&
           name_builtin_meaning(name->name) && args->list.count && has_plain_arguments(args);
}

static Operand call_callback(Compiler *c, const Expr *expr, CallMode mode)
{
    AstArg *given = expr->call.args.list.items;
    uint32_t rest = expr->call.args.list.count - 1;
    return call_value(
        c, &(ValueCall){CALLABLE_AS_CALLBACK, given->value, {.list = {given + 1, rest, rest}}, expr->line},
        mode);
}

Operand compile_call_link(Compiler *c, Expr *expr, CallMode mode, Label *if_null)
{
    c->line = expr->line;
    if (expr->kind == EXPR_BINARY)
        return compile_pipe(c, compile_to_temp(c, expr->binary.left), expr->binary.right, mode);
    const NameRef *name = expr->kind == EXPR_CALL ? called_name(c, expr->call.target) : NULL;
    if (name && is_call_user_func(name, &expr->call.args))
        return call_callback(c, expr, mode);
    if (name)
        return compile_named_call(c, name, &expr->call.args, mode);
    if (expr->kind == EXPR_CALL)
        return call_value(c, &(ValueCall){CALLABLE_AS_TARGET, expr->call.target, expr->call.args, expr->line},
                          mode);
    Slot mark = temp_mark(c);
    init_callee(c, expr, if_null);
    uint32_t line = expr->call.method ? expr->call.method->line : expr->line;
    return compile_arguments_and_call(c, mark, &expr->call.args, NULL, mode, line);
}

Operand compile_call(Compiler *c, Expr *expr, CallMode mode)
{
    Slot mark = temp_mark(c);
    Label if_null = {0};
    return end_chain(c, mark, compile_call_link(c, expr, mode, &if_null), &if_null, value_null());
}

Operand compile_new(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    Expr *target = expr->call.target;
    ClassOperand cls = target->kind == EXPR_ANONYMOUS_CLASS
                           ? (ClassOperand){CLASS_DYNAMIC, compile_anonymous_class(c, target->class_decl)}
                           : compile_class_ref(c, target);
    if (expr->call.args.first_class_callable)
        compile_error(c, "Cannot create Closure for new expression");
    emit_init(c, mark, (Insn){OP_NEW, cls.ref, .b = cls.operand});
    return compile_arguments_and_call(c, mark, &expr->call.args, NULL, CALL_CONSTRUCT, expr->line);
}

Operand compile_shell_exec(Compiler *c, Expr *expr)
{
    compile_diagnostic(c, E_DEPRECATED, "The backtick (`) operator is deprecated, use shell_exec() instead");
    AstArg command = {expr->operand};
    AstArgs args = {.list = {&command, 1, 1}};
    return call_function(c, name_ref(c, NAME_FUNCTION, SPAN("shell_exec")), &args, CALL_VALUE);
}
