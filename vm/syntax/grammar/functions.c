/* Functions, methods, closures and property hooks. */
#include "vm/syntax/grammar/grammar.h"

static AstParam parse_param(Parser *parser)
{
    AstParam param = {.attributes = parse_attributes(parser)};
    param.modifiers = check_modifiers(parser, parse_modifier_tokens(parser), MODIFIES_PARAMETER);
    if (starts_type(peek(parser)))
        param.type = parse_type(parser, false);
    param.by_ref = accept(parser, T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG);
    param.variadic = accept(parser, T_ELLIPSIS);
    const ParserToken *name = expect(parser, T_VARIABLE);
    param.name = variable_name(name);
    param.line = param.type ? param.type->line : name->line;
    param.doc_comment = parser_take_doc_comment(parser, false);
    if (accept(parser, '='))
        param.default_value = parse_expr(parser);
    param.hooks = parse_optional_hooks(parser);
    return param;
}

static void parse_params(Parser *parser, AstFunction *function)
{
    function->has_param_list = true;
    expect(parser, '(');
    while (peek(parser) != ')') {
        vec_push(parser->arena, &function->params, parse_param(parser));
        if (!accept(parser, ','))
            break;
    }
    expect(parser, ')');
}

static void parse_return_type(Parser *parser, AstFunction *function)
{
    if (accept(parser, ':'))
        function->return_type = parse_type(parser, true);
}

static void parse_body(Parser *parser, AstFunction *function, const char *expecting)
{
    AstFunction *outer = parser->function;
    parser->function = function;
    function->body = parse_block(parser, expecting);
    function->end_line = parser->token[-1].line;
    parser->function = outer;
}

static void parse_short_body(Parser *parser, AstFunction *function)
{
    AstFunction *outer = parser->function;
    parser->function = function;
    function->short_body = parse_arrow_function_body(parser);
    function->end_line = parser->token->line;
    parser->function = outer;
}

static void parse_body_or_semicolon(Parser *parser, AstFunction *function, const char *expecting)
{
    if (peek(parser) == ';')
        function->end_line = consume(parser)->line;
    else
        parse_body(parser, function, expecting);
}

/* At `function` or `fn`. */
static AstFunction *begin_function(Parser *parser, AstFunctionKind kind, AstAttributes attributes)
{
    AstFunction *function = arena_new(parser->arena, AstFunction);
    function->kind = kind;
    function->attributes = attributes;
    function->line = consume(parser)->line;
    function->returns_ref = accept_ampersand(parser);
    return function;
}

static void parse_named_signature(Parser *parser, AstFunction *function)
{
    function->name = parse_identifier(parser);
    function->doc_comment = parser_take_doc_comment(parser, false);
    parse_params(parser, function);
    parse_return_type(parser, function);
}

bool at_function_declaration(const Parser *parser)
{
    int name = parser->token[is_ampersand(peek_second(parser)) ? 2 : 1].kind;
    return name == T_STRING || name == T_READONLY;
}

AstFunction *parse_function_declaration(Parser *parser, AstAttributes attributes)
{
    AstFunction *function = begin_function(parser, AST_FUNCTION_NAMED, attributes);
    parse_named_signature(parser, function);
    parse_body(parser, function, "\"{\"");
    return function;
}

AstFunction *parse_method(Parser *parser, AstModifiers modifiers, AstAttributes attributes)
{
    AstFunction *method = begin_function(parser, AST_FUNCTION_METHOD, attributes);
    method->modifiers = modifiers;
    parse_named_signature(parser, method);
    parse_body_or_semicolon(parser, method, "\";\" or \"{\"");
    return method;
}

static void parse_closure_uses(Parser *parser, AstFunction *closure)
{
    expect(parser, '(');
    if (peek(parser) != T_VARIABLE && !is_ampersand(peek(parser)))
        parser_unexpected(parser, "variable or \"&\" or token \"&\"");
    do {
        bool by_ref = accept_ampersand(parser);
        const ParserToken *name = expect(parser, T_VARIABLE);
        vec_push(parser->arena, &closure->uses, (AstClosureUse){variable_name(name), name->line, by_ref});
    } while (accept(parser, ',') && (peek(parser) == T_VARIABLE || is_ampersand(peek(parser))));
    expect(parser, ')');
}

Expr *parse_closure(Parser *parser, AstAttributes attributes)
{
    bool is_static = accept(parser, T_STATIC);
    bool is_arrow = peek(parser) == T_FN;
    if (!is_arrow && peek(parser) != T_FUNCTION)
        parser_unexpected(parser, is_static ? "\"function\" or \"fn\""
                                            : "\"function\" or \"fn\" or \"static\" or \"#[\"");
    AstFunction *closure =
        begin_function(parser, is_arrow ? AST_FUNCTION_ARROW : AST_FUNCTION_CLOSURE, attributes);
    closure->modifiers = is_static ? AST_STATIC : 0;
    closure->doc_comment = parser_take_doc_comment(parser, true);
    parse_params(parser, closure);
    if (!is_arrow && accept(parser, T_USE))
        parse_closure_uses(parser, closure);
    parse_return_type(parser, closure);
    if (is_arrow) {
        expect(parser, T_DOUBLE_ARROW);
        parse_short_body(parser, closure);
    } else {
        parse_body(parser, closure, "\"{\"");
    }
    Expr *expr = new_expr(parser, EXPR_CLOSURE, closure->line);
    expr->function = closure;
    return expr;
}

static AstFunction *parse_hook(Parser *parser)
{
    AstFunction *hook = arena_new(parser->arena, AstFunction);
    hook->kind = AST_FUNCTION_HOOK;
    hook->attributes = parse_attributes(parser);
    hook->modifiers = check_modifiers(parser, parse_modifier_tokens(parser), MODIFIES_HOOK);
    hook->returns_ref = accept_ampersand(parser);
    const ParserToken *name = expect(parser, T_STRING);
    hook->name = name->text;
    hook->line = name->line;
    hook->doc_comment = parser_take_doc_comment(parser, false);
    if (peek(parser) == '(')
        parse_params(parser, hook);
    if (accept(parser, T_DOUBLE_ARROW)) {
        parse_short_body(parser, hook);
        expect_after_expr(parser, ';');
    } else {
        parse_body_or_semicolon(parser, hook, "\"=>\" or \";\" or \"{\"");
    }
    return hook;
}

AstHooks parse_optional_hooks(Parser *parser)
{
    AstHooks hooks = {.present = accept(parser, '{')};
    if (!hooks.present)
        return hooks;
    uint32_t level = enter_level(parser);
    while (!accept(parser, '}'))
        vec_push(parser->arena, &hooks.list, parse_hook(parser));
    leave_level(parser, level);
    return hooks;
}
