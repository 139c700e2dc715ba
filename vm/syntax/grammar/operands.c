/* Operands: literals, variables, names and `new`, and the subscripts, members and calls after them. */
#include "vm/syntax/grammar/grammar.h"
#include "vm/syntax/lexer/literal.h"

enum {
    /* A member that is followed by parentheses is a method, so a member itself is never callable. */
    MEMBER_TRAITS = OPERAND_SUBSCRIPTABLE | OPERAND_SCOPE | OPERAND_VARIABLE,
    VALUE_TRAITS = OPERAND_SUBSCRIPTABLE | OPERAND_SCOPE | OPERAND_CALLABLE,
    VARIABLE_TRAITS = VALUE_TRAITS | OPERAND_VARIABLE,
};

static Operand operand(Expr *expr, int traits)
{
    return (Operand){expr, (OperandTraits)traits};
}

Expr *new_index_expr(Parser *parser, Expr *base, Expr *key)
{
    Expr *expr = new_expr(parser, EXPR_INDEX, base->line);
    expr->index.base = base;
    expr->index.key = key;
    return expr;
}

Expr *new_member_expr(Parser *parser, ExprKind kind, Expr *base, Expr *name)
{
    Expr *expr = new_expr(parser, kind, base->line);
    expr->member.base = base;
    expr->member.name = name;
    return expr;
}

static Expr *new_name_expr(Parser *parser, ExprKind kind, AstName name)
{
    Expr *expr = new_expr(parser, kind, name.line);
    expr->name = name;
    return expr;
}

/* ---- Arguments and arrays ---- */

static bool starts_class_reference(int kind)
{
    return is_name(kind) || kind == T_STATIC || kind == '(' || kind == T_VARIABLE || kind == '$';
}

/* Where an argument starts, a keyword that cannot go on as an expression must be a name. */
static bool at_argument_name(const Parser *parser)
{
    int kind = peek(parser);
    int next = peek_second(parser);
    if (!is_identifier(kind))
        return false;
    switch (kind) {
    case T_STRING:
    case T_EXIT:
    case T_YIELD:
    case T_FUNCTION:
    case T_FN:
    case T_LINE ... T_NS_C: return next == ':';
    case T_NEW:
        return !starts_class_reference(next) && next != T_CLASS && next != T_ATTRIBUTE &&
               !is_class_modifier(next);
    case T_STATIC: return next != T_DOUBLE_COLON && next != T_FUNCTION && next != T_FN;
    case T_INCLUDE:
    case T_INCLUDE_ONCE:
    case T_REQUIRE:
    case T_REQUIRE_ONCE:
    case T_PRINT:
    case T_THROW:
    case T_CLONE: return !starts_expr(next);
    default: return !starts_expr(kind) || next != '(';
    }
}

static AstArg parse_argument(Parser *parser)
{
    AstArg arg = {.unpack = accept(parser, T_ELLIPSIS)};
    if (!arg.unpack && at_argument_name(parser)) {
        arg.name = parse_identifier(parser);
        expect(parser, ':');
    }
    arg.value = parse_expr(parser);
    return arg;
}

static bool starts_argument(int kind)
{
    return starts_expr(kind) || kind == T_ELLIPSIS || is_identifier(kind);
}

AstArgs parse_arguments(Parser *parser)
{
    AstArgs args = {0};
    expect(parser, '(');
    if (peek(parser) == T_ELLIPSIS && peek_second(parser) == ')') {
        consume(parser);
        args.first_class_callable = true;
    } else if (peek(parser) != ')') {
        do
            vec_push(parser->arena, &args.list, parse_argument(parser));
        while (accept(parser, ',') && starts_argument(peek(parser)));
    }
    expect(parser, ')');
    return args;
}

/* Whether the `list` ahead is a nested pattern, rather than the start of an assignment. */
static bool at_nested_list(const Parser *parser)
{
    if (peek(parser) != T_LIST || peek_second(parser) != '(')
        return false;
    const ParserToken *token = parser->token + 2;
    for (uint32_t depth = 1; depth && token->kind != T_END; token++)
        depth += (token->kind == '(') - (token->kind == ')');
    return token->kind != '=';
}

/* Returns whether the value is a plain expression, which could turn out to be a key. */
static bool parse_item_value(Parser *parser, AstArrayItem *item)
{
    if (accept_ampersand(parser)) {
        item->by_ref = true;
        item->value = parse_variable(parser);
        if (peek(parser) != ',' && peek(parser) != ']' && peek(parser) != ')')
            parser_unexpected(parser, AFTER_A_VARIABLE);
        return false;
    }
    bool is_nested_list = at_nested_list(parser);
    item->value = is_nested_list ? parse_list_pattern(parser) : parse_expr(parser);
    return !is_nested_list;
}

static AstArrayItem parse_array_item(Parser *parser)
{
    AstArrayItem item = {.unpack = accept(parser, T_ELLIPSIS)};
    if (item.unpack) {
        item.value = parse_expr(parser);
    } else if (starts_expr(peek(parser)) || is_ampersand(peek(parser))) {
        if (parse_item_value(parser, &item) && accept(parser, T_DOUBLE_ARROW)) {
            item.key = item.value;
            parse_item_value(parser, &item);
        }
    }
    return item;
}

static Expr *parse_array(Parser *parser, AstArraySyntax syntax)
{
    consume(parser);
    if (syntax != AST_ARRAY_SHORT)
        expect(parser, '(');
    Expr *expr = new_expr(parser, EXPR_ARRAY, parser->token->line);
    expr->array.syntax = syntax;
    for (bool more = true; more;) {
        AstArrayItem item = parse_array_item(parser);
        more = accept(parser, ',');
        if (item.value && !expr->array.items.count)
            expr->line = item.value->line;
        if (item.value || more)
            vec_push(parser->arena, &expr->array.items, item);
    }
    expect(parser, syntax == AST_ARRAY_SHORT ? ']' : ')');
    return expr;
}

Expr *parse_list_pattern(Parser *parser)
{
    uint32_t level = enter_level(parser);
    Expr *pattern = parse_array(parser, AST_ARRAY_LIST);
    leave_level(parser, level);
    return pattern;
}

/* ---- Variables and members ---- */

static Expr *parse_enclosed(Parser *parser, int closer)
{
    consume(parser);
    Expr *expr = parse_expr(parser);
    expect_after_expr(parser, closer);
    return expr;
}

/* Gives what names the variable: an EXPR_STRING for `$name`. */
static Expr *parse_variable_name(Parser *parser)
{
    if (peek(parser) == T_VARIABLE) {
        const ParserToken *token = consume(parser);
        return new_text_expr(parser, EXPR_STRING, variable_name(token), token->line);
    }
    expect_saying(parser, '$', "variable or \"$\"");
    if (peek(parser) == '{')
        return parse_enclosed(parser, '}');
    if (peek(parser) != T_VARIABLE && peek(parser) != '$')
        parser_unexpected(parser, "variable or \"{\" or \"$\"");
    uint32_t level = enter_level(parser);
    Expr *name = parse_simple_variable(parser);
    leave_level(parser, level);
    return name;
}

static Expr *variable_named(Parser *parser, Expr *name)
{
    if (name->kind != EXPR_STRING)
        return new_operand_expr(parser, EXPR_VARIABLE_VARIABLE, name);
    name->kind = EXPR_VARIABLE;
    name->parenthesized = false;
    return name;
}

Expr *parse_simple_variable(Parser *parser)
{
    return variable_named(parser, parse_variable_name(parser));
}

static bool at_simple_variable(const Parser *parser)
{
    return peek(parser) == T_VARIABLE || peek(parser) == '$';
}

static Expr *parse_index(Parser *parser, Expr *base)
{
    consume(parser);
    Expr *key = parse_optional_expr(parser);
    expect(parser, ']');
    return new_index_expr(parser, base, key);
}

static Expr *parse_property(Parser *parser, Expr *object)
{
    bool nullsafe = consume(parser)->kind == T_NULLSAFE_OBJECT_OPERATOR;
    Expr *name;
    if (peek(parser) == '{') {
        name = parse_enclosed(parser, '}');
    } else if (at_simple_variable(parser)) {
        name = parse_simple_variable(parser);
    } else {
        const ParserToken *token =
            expect_saying(parser, T_STRING, "identifier or variable or \"{\" or \"$\"");
        name = new_text_expr(parser, EXPR_STRING, token->text, token->line);
    }
    Expr *expr = new_member_expr(parser, EXPR_PROPERTY, object, name);
    expr->member.nullsafe = nullsafe;
    return expr;
}

static Operand parse_call(Parser *parser, ExprKind kind, Expr *target, Expr *method)
{
    bool is_dynamic = kind == EXPR_CALL && target->kind != EXPR_NAME; /* then its line is that of the `(` */
    Expr *expr = new_expr(parser, kind, is_dynamic ? parser->token->line : target->line);
    expr->call.target = target;
    expr->call.method = method;
    expr->call.args = parse_arguments(parser);
    return operand(expr, VARIABLE_TRAITS);
}

static Operand parse_object_member(Parser *parser, Expr *object)
{
    Expr *property = parse_property(parser, object);
    if (peek(parser) != '(')
        return operand(property, MEMBER_TRAITS);
    Operand call = parse_call(parser, EXPR_METHOD_CALL, object, property->member.name);
    call.expr->call.nullsafe = property->member.nullsafe;
    return call;
}

static Operand parse_class_member(Parser *parser, Expr *class_ref)
{
    consume(parser);
    if (at_simple_variable(parser)) {
        Expr *name = parse_variable_name(parser);
        if (peek(parser) == '(')
            return parse_call(parser, EXPR_STATIC_CALL, class_ref, variable_named(parser, name));
        return operand(new_member_expr(parser, EXPR_STATIC_PROPERTY, class_ref, name), MEMBER_TRAITS);
    }
    int kind = peek(parser);
    uint32_t line = parser->token->line;
    if (kind != '{' && !is_identifier(kind))
        parser_unexpected(parser, NULL);
    Expr *name = kind == '{' ? parse_enclosed(parser, '}')
                             : new_text_expr(parser, EXPR_STRING, parse_identifier(parser), line);
    if (peek(parser) == '(')
        return parse_call(parser, EXPR_STATIC_CALL, class_ref, name);
    Expr *constant = kind == T_CLASS ? new_operand_expr(parser, EXPR_CLASS_NAME, class_ref)
                                     : new_member_expr(parser, EXPR_CLASS_CONSTANT, class_ref, name);
    return operand(constant, OPERAND_SUBSCRIPTABLE | OPERAND_SCOPE);
}

/* ---- new ---- */

static Expr *parse_parenthesized(Parser *parser)
{
    Expr *expr = parse_enclosed(parser, ')');
    expr->parenthesized = true;
    return expr;
}

Expr *parse_class_reference(Parser *parser)
{
    if (peek(parser) == '(')
        return parse_parenthesized(parser);
    Expr *expr;
    if (at_simple_variable(parser))
        expr = parse_simple_variable(parser);
    else if (is_name(peek(parser)) || peek(parser) == T_STATIC)
        expr = new_name_expr(parser, EXPR_NAME, parse_class_name(parser));
    else
        parser_unexpected(parser, NULL);

    for (;; deepen_level(parser)) {
        bool is_variable = expr->kind != EXPR_NAME;
        if (accept(parser, T_DOUBLE_COLON))
            expr = new_member_expr(parser, EXPR_STATIC_PROPERTY, expr, parse_variable_name(parser));
        else if (is_variable && peek(parser) == '[')
            expr = parse_index(parser, expr);
        else if (is_variable &&
                 (peek(parser) == T_OBJECT_OPERATOR || peek(parser) == T_NULLSAFE_OBJECT_OPERATOR))
            expr = parse_property(parser, expr);
        else
            return expr;
    }
}

static Operand parse_new(Parser *parser, bool needs_arguments)
{
    consume(parser);
    if (!starts_class_reference(peek(parser)))
        return operand(parse_anonymous_class(parser), VALUE_TRAITS);
    Expr *class_ref = parse_class_reference(parser);
    if (needs_arguments || peek(parser) == '(')
        return operand(parse_call(parser, EXPR_NEW, class_ref, NULL).expr, VALUE_TRAITS);
    Expr *expr = new_expr(parser, EXPR_NEW, class_ref->line);
    expr->call.target = class_ref;
    return operand(expr, 0);
}

/* ---- Whole operands ---- */

static Expr *parse_number(Parser *parser)
{
    const ParserToken *token = consume(parser);
    Expr *expr = new_expr(parser, token->kind == T_LNUMBER ? EXPR_INT : EXPR_FLOAT, token->line);
    if (token->kind == T_LNUMBER)
        literal_integer(token->text, &expr->integer);
    else
        expr->real = literal_float(parser->arena, token->text);
    return expr;
}

static Expr *parse_magic_constant(Parser *parser)
{
    static_assert(T_NS_C - T_LINE == AST_MAGIC_NAMESPACE, "both list the constants in the same order");
    const ParserToken *token = consume(parser);
    Expr *expr = new_expr(parser, EXPR_MAGIC_CONSTANT, token->line);
    expr->magic = (AstMagicConstant)(token->kind - T_LINE);
    return expr;
}

static Operand parse_named(Parser *parser)
{
    AstName name = parse_name(parser);
    if (peek(parser) == '(' || peek(parser) == T_DOUBLE_COLON)
        return operand(new_name_expr(parser, EXPR_NAME, name), OPERAND_CALLABLE | OPERAND_SCOPE);
    return operand(new_name_expr(parser, EXPR_CONSTANT, name), OPERAND_SUBSCRIPTABLE);
}

/* `static` is only a class, and `readonly` only a function. */
static Operand parse_keyword_name(Parser *parser, int follower, OperandTraits traits)
{
    const ParserToken *token = consume(parser);
    if (peek(parser) != follower)
        parser_expected_token(parser, follower);
    AstName name = {SPAN("static"), AST_NAME_UNQUALIFIED, token->line};
    if (token->kind == T_READONLY) {
        name = (AstName){token->text, AST_NAME_FULLY_QUALIFIED, token->line};
        vec_push(parser->arena, &parser->result.keywords_as_names, token->text.data);
    }
    return operand(new_name_expr(parser, EXPR_NAME, name), traits);
}

static Operand parse_primary(Parser *parser, bool for_variable)
{
    switch (peek(parser)) {
    case T_VARIABLE:
    case '$': return operand(parse_simple_variable(parser), VARIABLE_TRAITS);
    case T_STRING ... T_NAME_QUALIFIED: return parse_named(parser);
    case T_CONSTANT_ENCAPSED_STRING: return operand(parse_quoted_string(parser), VALUE_TRAITS);
    case '"': return operand(parse_interpolated_string(parser), VALUE_TRAITS);
    case '(': return operand(parse_parenthesized(parser), VALUE_TRAITS);
    case '[': return operand(parse_array(parser, AST_ARRAY_SHORT), VALUE_TRAITS);
    case T_ARRAY: return operand(parse_array(parser, AST_ARRAY_LONG), VALUE_TRAITS);
    case T_NEW: return parse_new(parser, for_variable);
    case T_LINE ... T_NS_C: return operand(parse_magic_constant(parser), OPERAND_SUBSCRIPTABLE);
    case T_STATIC: return parse_keyword_name(parser, T_DOUBLE_COLON, OPERAND_SCOPE);
    case T_READONLY: return parse_keyword_name(parser, '(', OPERAND_CALLABLE);
    default: break;
    }
    if (!for_variable) {
        switch (peek(parser)) {
        case T_LNUMBER:
        case T_DNUMBER: return operand(parse_number(parser), 0);
        case T_START_HEREDOC: return operand(parse_heredoc(parser), 0);
        case '`':
            return operand(new_operand_expr(parser, EXPR_SHELL_EXEC, parse_interpolated_string(parser)), 0);
        default: break;
        }
    }
    parser_unexpected(parser, NULL);
}

static Operand parse_postfixes(Parser *parser, Operand left)
{
    for (;; deepen_level(parser)) {
        int kind = peek(parser);
        bool is_arrow = kind == T_OBJECT_OPERATOR || kind == T_NULLSAFE_OBJECT_OPERATOR;
        if (is_arrow && (left.traits & OPERAND_SUBSCRIPTABLE))
            left = parse_object_member(parser, left.expr);
        else if (kind == '[' && (left.traits & OPERAND_SUBSCRIPTABLE))
            left = operand(parse_index(parser, left.expr), VARIABLE_TRAITS);
        else if (kind == '(' && (left.traits & OPERAND_CALLABLE))
            left = parse_call(parser, EXPR_CALL, left.expr, NULL);
        else if (kind == T_DOUBLE_COLON && (left.traits & OPERAND_SCOPE))
            left = parse_class_member(parser, left.expr);
        else
            return left;
    }
}

Operand parse_operand(Parser *parser)
{
    return parse_postfixes(parser, parse_primary(parser, false));
}

static Expr *parse_writable(Parser *parser, bool allow_pattern)
{
    uint32_t level = enter_level(parser);
    bool is_bracketed = peek(parser) == '[';
    Operand result = parse_postfixes(parser, parse_primary(parser, true));
    bool is_pattern = is_bracketed && result.expr->kind == EXPR_ARRAY;
    if (!(result.traits & OPERAND_VARIABLE) && !(allow_pattern && is_pattern))
        parser_unexpected(parser, AFTER_A_VARIABLE);
    leave_level(parser, level);
    return result.expr;
}

Expr *parse_variable(Parser *parser)
{
    return parse_writable(parser, false);
}

Expr *parse_variable_or_pattern(Parser *parser)
{
    return peek(parser) == T_LIST ? parse_list_pattern(parser) : parse_writable(parser, true);
}
