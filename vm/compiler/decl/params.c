/* Parameters: their declarations, and the code that starts a function. */
#include "vm/compiler/decl/declarations.h"
#include "vm/value/convert.h"

static bool is_promoted(const AstParam *ast)
{
    return ast->modifiers || ast->hooks.present;
}

void declare_params(Compiler *c)
{
    FuncDecl *decl = c->fn->decl;
    vec_each(ast, &c->fn->ast->params) {
        c->line = ast->line;
        if (is_superglobal(ast->name) || is_exactly(ast->name, "GLOBALS"))
            compile_error(c, "Cannot re-assign auto-global variable %.*s", SPAN_ARGS(ast->name));
        if (local_find(c, ast->name))
            compile_error(c, "Redefinition of parameter $%.*s", SPAN_ARGS(ast->name));
        if (is_exactly(ast->name, "this"))
            compile_error(c, "Cannot use $this as parameter");
        if (decl->flags & FUNC_VARIADIC)
            compile_error(c, "Only the last parameter can be variadic");
        if (ast->variadic && ast->default_value)
            compile_error(c, "Variadic parameter cannot have a default value");
        local_slot(c, ast->name);
        decl->flags |= (ast->variadic ? FUNC_VARIADIC : 0) | (ast->by_ref ? FUNC_HAS_REF_PARAMS : 0);
        decl->param_count += !ast->variadic;
        if (!ast->variadic && !ast->default_value)
            decl->required_count = decl->param_count;
    }
}

/* `NAME` or `Class::NAME` if the expression is just that, or NULL. */
static String *constant_name(Compiler *c, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT)
        return resolve_name(c, NAME_CONSTANT, expr->name)->written;
    if (expr->kind == EXPR_MAGIC_CONSTANT && expr->magic == AST_MAGIC_CLASS)
        return LITERAL("__CLASS__");
    if (expr->kind != EXPR_CLASS_CONSTANT || expr->member.base->kind != EXPR_NAME ||
        expr->member.name->kind != EXPR_STRING)
        return NULL;
    Span cls = string_span(resolve_class(c, expr->member.base->name)->written);
    return intern(c, scratch_join(c, cls, SPAN("::"), expr->member.name->string));
}

static void describe_default(Compiler *c, Param *param, const Expr *expr)
{
    const FuncDecl *thunk = param->default_value.thunk;
    param->default_text = thunk ? thunk->source_text : constant_expression_text(c, expr);
    param->default_constant = constant_name(c, expr);
}

/* Gives whether a null default has made the type nullable. */
static bool check_literal_default(Compiler *c, Param *param)
{
    Value *literal = &param->default_value.literal;
    if (hint_adapts_default(&param->type, literal))
        return false;
    if (literal->type != TYPE_NULL || param->flags & PARAM_PROMOTED)
        compile_error(c, "Cannot use %s as default value for parameter $%s of type %s",
                      type_name(literal->type), param->name->data, hint_text(&param->type));
    compile_diagnostic(
        c, E_DEPRECATED,
        "%s(): Implicitly marking parameter $%s as nullable is deprecated, the explicit nullable "
        "type must be used instead",
        function_title(c), param->name->data);
    param->type.mask |= HINT_NULL;
    return true;
}

static void declare_default(Compiler *c, Param *param, Expr *expr, uint32_t position)
{
    const FuncDecl *decl = c->fn->decl;
    param->default_value = compile_initializer(c, expr, true);
    bool made_nullable = false;
    if (param->default_value.thunk || fold_names_constant(c, expr))
        describe_default(c, param, expr);
    else
        made_nullable = check_literal_default(c, param);
    if (position >= decl->required_count)
        return;
    if (!made_nullable)
        compile_diagnostic(
            c, E_DEPRECATED,
            "%s(): Optional parameter $%s declared before required parameter $%.*s is implicitly "
            "treated as a required parameter",
            function_title(c), param->name->data,
            SPAN_ARGS(c->fn->ast->params.items[decl->required_count - 1].name));
    param->default_value = (Initializer){0};
    param->default_text = param->default_constant = NULL;
}

/* Its thunk gives the diagnostics. */
static void compute_default(Compiler *c, Expr *expr, Slot slot)
{
    bool was_muted = c->is_muted;
    c->is_muted = true;
    Slot mark = temp_mark(c);
    emit_move(c, slot, compile_constant_expression(c, expr));
    temp_reset(c, mark);
    c->is_muted = was_muted;
}

static void emit_default(Compiler *c, const Param *param, Expr *expr, Slot slot)
{
    Label passed = {0};
    emit_branch(c, &passed, (Insn){OP_JUMP_IF_PASSED, .b = in_slot(slot)});
    if (param->default_value.thunk)
        compute_default(c, expr, slot);
    else
        emit_move(c, slot, constant(c, param->default_value.literal));
    label_bind(c, &passed);
}

/* PHP makes the default object of a parameter that a name has skipped before it checks any type. */
static void emit_skipped_object(Compiler *c, uint32_t position)
{
    const AstParam *ast = &c->fn->ast->params.items[position];
    uint32_t count = c->fn->decl->param_count;
    if (!ast->default_value || ast->default_value->kind != EXPR_NEW ||
        position < c->fn->decl->required_count || position + 1 >= count)
        return;
    Label skipped = {0}, done = {0};
    c->line = ast->line;
    check_constant_expression(c, ast->default_value, true);
    emit_branch(c, &done, (Insn){OP_JUMP_IF_PASSED, .b = in_slot(SLOT_FIRST_LOCAL + position)});
    for (uint32_t later = position + 1; later < count; later++)
        emit_branch(c, &skipped, (Insn){OP_JUMP_IF_PASSED, .b = in_slot(SLOT_FIRST_LOCAL + later)});
    emit_jump(c, &done);
    label_bind(c, &skipped);
    compute_default(c, ast->default_value, SLOT_FIRST_LOCAL + position);
    label_bind(c, &done);
}

static void compile_param(Compiler *c, Param *param, uint32_t position)
{
    const AstParam *ast = &c->fn->ast->params.items[position];
    Slot slot = SLOT_FIRST_LOCAL + position;
    c->line = ast->line;
    param->name = c->fn->slot_names.items[slot];
    param->flags = (ast->by_ref ? PARAM_BY_REF : 0) | (ast->variadic ? PARAM_VARIADIC : 0) |
                   (is_promoted(ast) ? PARAM_PROMOTED : 0);
    param->type = compile_hint(c, ast->type);
    if (param->type.mask & (HINT_VOID | HINT_NEVER))
        compile_error(c, "%s cannot be used as a parameter type", hint_text(&param->type));
    if (ast->default_value)
        declare_default(c, param, ast->default_value, position);
    param->attributes =
        compile_attributes(c, ast->attributes, TARGET_PARAMETER, is_promoted(ast) ? TARGET_PROPERTY : 0);
    if (attribute_find(param->attributes, SPAN("sensitiveparameter")))
        param->flags |= PARAM_SENSITIVE;

    uint32_t required_count = c->fn->decl->required_count;
    if (ast->default_value && position >= required_count)
        emit_default(c, param, ast->default_value, slot);
    c->line = ast->line;
    if ((hint_is_declared(&param->type) && param->type.mask != HINT_MIXED) || position + 1 == required_count)
        emit(c, (Insn){OP_CHECK_PARAM, .b = in_slot(slot)});
    if (is_promoted(ast))
        declare_promoted_property(c, ast, param);
}

void compile_params(Compiler *c)
{
    uint32_t count = c->fn->ast->params.count;
    Param *params = count ? unit_array(c, Param, count) : NULL;
    c->fn->decl->params = params;
    for (uint32_t position = 1; position < count; position++)
        emit_skipped_object(c, position);
    for (uint32_t position = 0; position < count; position++)
        compile_param(c, &params[position], position);
}

void compile_promotions(Compiler *c)
{
    for (uint32_t position = 0; position < c->fn->ast->params.count; position++) {
        const Param *param = &c->fn->decl->params[position];
        if (!(param->flags & PARAM_PROMOTED))
            continue;
        Insn store = {OP_SET_PROP, .b = in_slot(SLOT_CONTEXT), .c = constant_string(c, param->name),
                      .d = in_slot(SLOT_FIRST_LOCAL + position)};
        if (param->flags & PARAM_BY_REF)
            store.opcode = OP_BIND_PROP;
        emit(c, store);
        c->fn->decl->flags |= FUNC_USES_THIS;
    }
}
