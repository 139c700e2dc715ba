/*
 * Operators, by precedence climbing. As in PHP, a prefix operator or an assignment may stand as any
 * operand, and takes what binds tighter than itself to its right: `!$a = f()` negates an assignment.
 */
#include "vm/syntax/grammar/grammar.h"
#include "vm/syntax/lexer/literal.h"

typedef enum Precedence {
    PREC_NONE,
    PREC_THROW,
    PREC_ARROW_FUNCTION,
    PREC_INCLUDE,
    PREC_WORD_OR,
    PREC_WORD_XOR,
    PREC_WORD_AND,
    PREC_PRINT,
    PREC_YIELD,
    PREC_ASSIGN,
    PREC_CONDITIONAL,
    PREC_COALESCE,
    PREC_OR,
    PREC_AND,
    PREC_BIT_OR,
    PREC_BIT_XOR,
    PREC_BIT_AND,
    PREC_EQUALITY,
    PREC_ORDER,
    PREC_PIPE,
    PREC_CONCAT,
    PREC_SHIFT,
    PREC_SUM,
    PREC_PRODUCT,
    PREC_NOT,
    PREC_INSTANCEOF,
    PREC_UNARY,
    PREC_POWER,
    PREC_CLONE,
} Precedence;

typedef struct Infix {
    uint8_t precedence;
    uint8_t op;
    bool assigns;
} Infix;

static const Infix infixes[T_LIMIT] = {
    [T_LOGICAL_OR] = {PREC_WORD_OR, BINARY_OR},
    [T_LOGICAL_XOR] = {PREC_WORD_XOR, BINARY_XOR},
    [T_LOGICAL_AND] = {PREC_WORD_AND, BINARY_AND},
    ['?'] = {PREC_CONDITIONAL},
    [T_COALESCE] = {PREC_COALESCE, BINARY_COALESCE},
    [T_BOOLEAN_OR] = {PREC_OR, BINARY_OR},
    [T_BOOLEAN_AND] = {PREC_AND, BINARY_AND},
    ['|'] = {PREC_BIT_OR, BINARY_BIT_OR},
    ['^'] = {PREC_BIT_XOR, BINARY_BIT_XOR},
    [T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG] = {PREC_BIT_AND, BINARY_BIT_AND},
    [T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG] = {PREC_BIT_AND, BINARY_BIT_AND},
    [T_IS_EQUAL] = {PREC_EQUALITY, BINARY_EQUAL},
    [T_IS_NOT_EQUAL] = {PREC_EQUALITY, BINARY_NOT_EQUAL},
    [T_IS_IDENTICAL] = {PREC_EQUALITY, BINARY_IDENTICAL},
    [T_IS_NOT_IDENTICAL] = {PREC_EQUALITY, BINARY_NOT_IDENTICAL},
    [T_SPACESHIP] = {PREC_EQUALITY, BINARY_SPACESHIP},
    ['<'] = {PREC_ORDER, BINARY_LESS},
    [T_IS_SMALLER_OR_EQUAL] = {PREC_ORDER, BINARY_LESS_EQUAL},
    ['>'] = {PREC_ORDER, BINARY_GREATER},
    [T_IS_GREATER_OR_EQUAL] = {PREC_ORDER, BINARY_GREATER_EQUAL},
    [T_PIPE] = {PREC_PIPE, BINARY_PIPE},
    ['.'] = {PREC_CONCAT, BINARY_CONCAT},
    [T_SL] = {PREC_SHIFT, BINARY_SHIFT_LEFT},
    [T_SR] = {PREC_SHIFT, BINARY_SHIFT_RIGHT},
    ['+'] = {PREC_SUM, BINARY_ADD},
    ['-'] = {PREC_SUM, BINARY_SUB},
    ['*'] = {PREC_PRODUCT, BINARY_MUL},
    ['/'] = {PREC_PRODUCT, BINARY_DIV},
    ['%'] = {PREC_PRODUCT, BINARY_MOD},
    [T_INSTANCEOF] = {PREC_INSTANCEOF},
    [T_POW] = {PREC_POWER, BINARY_POW},

    [T_PLUS_EQUAL] = {PREC_NONE, BINARY_ADD, true},
    [T_MINUS_EQUAL] = {PREC_NONE, BINARY_SUB, true},
    [T_MUL_EQUAL] = {PREC_NONE, BINARY_MUL, true},
    [T_DIV_EQUAL] = {PREC_NONE, BINARY_DIV, true},
    [T_MOD_EQUAL] = {PREC_NONE, BINARY_MOD, true},
    [T_POW_EQUAL] = {PREC_NONE, BINARY_POW, true},
    [T_CONCAT_EQUAL] = {PREC_NONE, BINARY_CONCAT, true},
    [T_SL_EQUAL] = {PREC_NONE, BINARY_SHIFT_LEFT, true},
    [T_SR_EQUAL] = {PREC_NONE, BINARY_SHIFT_RIGHT, true},
    [T_AND_EQUAL] = {PREC_NONE, BINARY_BIT_AND, true},
    [T_OR_EQUAL] = {PREC_NONE, BINARY_BIT_OR, true},
    [T_XOR_EQUAL] = {PREC_NONE, BINARY_BIT_XOR, true},
    [T_COALESCE_EQUAL] = {PREC_NONE, BINARY_COALESCE, true},
};

bool starts_expr(int kind)
{
    switch (kind) {
    case T_LNUMBER ... T_VARIABLE:
    case T_CONSTANT_ENCAPSED_STRING:
    case T_INCLUDE ... T_REQUIRE_ONCE:
    case T_PRINT ... T_YIELD_FROM:
    case T_NEW ... T_EXIT:
    case T_LINE ... T_ATTRIBUTE:
    case T_INC ... T_UNSET_CAST:
    case T_MATCH:
    case T_FUNCTION:
    case T_FN:
    case T_THROW:
    case T_STATIC:
    case T_READONLY:
    case T_ISSET:
    case T_EMPTY:
    case T_LIST:
    case T_ARRAY:
    case T_START_HEREDOC: return true;
    default: return kind != T_END && kind < T_INVALID && strchr("([$\"`+-!~@", kind);
    }
}

/* Parses an expression whose infix operators all bind tighter than `floor`. */
static Expr *parse_above(Parser *parser, Precedence floor);

static Expr *parse_prefixed(Parser *parser, ExprKind kind, Precedence precedence)
{
    consume(parser);
    return new_operand_expr(parser, kind, parse_above(parser, precedence));
}

static Expr *parse_unary(Parser *parser, UnaryOp op)
{
    consume(parser);
    Expr *operand = parse_above(parser, op == UNARY_NOT ? PREC_NOT : PREC_UNARY);
    Expr *expr = new_expr(parser, EXPR_UNARY, operand->line);
    expr->unary.op = op;
    expr->unary.operand = operand;
    return expr;
}

static void check_cast_spelling(Parser *parser, const ParserToken *token)
{
    Span word = span_from(token->text, 1 + strspn(token->text.data + 1, " \t"));
    word.length = strcspn(word.data, " \t)");
    const CastSpelling *spelling = literal_cast(word);
    if (spelling->removed)
        parser_fail(parser, SYNTAX_PARSE_ERROR, token->line, spelling->complaint);
    if (spelling->complaint)
        vec_push(parser->arena, &parser->result.warnings,
                 (SyntaxDiagnostic){SYNTAX_DEPRECATION, token->line, spelling->complaint});
}

static Expr *parse_cast(Parser *parser, AstCastKind to)
{
    check_cast_spelling(parser, consume(parser));
    Expr *operand = parse_above(parser, to == AST_CAST_VOID ? PREC_NONE : PREC_UNARY);
    Expr *expr = new_expr(parser, EXPR_CAST, operand->line);
    expr->cast.to = to;
    expr->cast.operand = operand;
    return expr;
}

static Expr *new_include(Parser *parser, AstIncludeKind kind, Expr *operand)
{
    Expr *expr = new_expr(parser, EXPR_INCLUDE, operand->line);
    expr->include.kind = kind;
    expr->include.operand = operand;
    return expr;
}

static Expr *parse_include(Parser *parser, AstIncludeKind kind)
{
    consume(parser);
    return new_include(parser, kind, parse_above(parser, PREC_INCLUDE));
}

static Expr *parse_parenthesized_after_keyword(Parser *parser)
{
    consume(parser);
    expect(parser, '(');
    Expr *operand = parse_expr(parser);
    expect_after_expr(parser, ')');
    return operand;
}

static Expr *parse_isset(Parser *parser)
{
    consume(parser);
    expect(parser, '(');
    ExprList operands = {0};
    do
        vec_push(parser->arena, &operands, parse_expr(parser));
    while (accept(parser, ',') && starts_expr(peek(parser)));
    expect(parser, ')');
    Expr *expr = new_expr(parser, EXPR_ISSET, operands.items[0]->line);
    expr->parts = operands;
    return expr;
}

static void note_yield(Parser *parser)
{
    if (parser->function)
        parser->function->is_generator = true;
}

static Expr *parse_yield(Parser *parser)
{
    note_yield(parser);
    consume(parser);
    Expr *expr = new_expr(parser, EXPR_YIELD, parser->token->line);
    if (!starts_expr(peek(parser)))
        return expr;
    expr->yield.value = parse_above(parser, PREC_YIELD);
    if (accept(parser, T_DOUBLE_ARROW)) {
        expr->yield.key = expr->yield.value;
        expr->yield.value = parse_above(parser, PREC_YIELD);
    }
    expr->line = expr->yield.value->line;
    return expr;
}

/* `exit` and `clone(...)` call the functions of those names. */
static Expr *new_keyword_call(Parser *parser, Span name, AstArgs args)
{
    uint32_t line = parser->token[-1].line;
    Expr *call = new_expr(parser, EXPR_CALL, line);
    call->call.target = new_expr(parser, EXPR_NAME, line);
    call->call.target->name = (AstName){name, AST_NAME_FULLY_QUALIFIED, line};
    call->call.args = args;
    return call;
}

static Expr *parse_exit(Parser *parser)
{
    consume(parser);
    return new_keyword_call(parser, SPAN("exit"),
                            peek(parser) == '(' ? parse_arguments(parser) : (AstArgs){0});
}

/* At the parenthesis after `clone`: whether it opens arguments, rather than the one operand. */
static bool at_clone_arguments(const Parser *parser)
{
    const ParserToken *token = parser->token + 1;
    if (token->kind == ')' || token->kind == T_ELLIPSIS ||
        (is_identifier(token->kind) && token[1].kind == ':'))
        return true;
    for (uint32_t depth = 1; depth && token->kind != T_END; token++) {
        switch (token->kind) {
        case '(':
        case '[':
        case '{':
        case T_ATTRIBUTE:
        case T_CURLY_OPEN:
        case T_DOLLAR_OPEN_CURLY_BRACES: depth++; break;
        case ')':
        case ']':
        case '}': depth--; break;
        case T_IMPLEMENTS: /* the commas of an anonymous class's interfaces separate no arguments */
            while (is_name(token[1].kind) && token[2].kind == ',')
                token += 2;
            break;
        case ',':
            if (depth == 1)
                return true;
            break;
        default: break;
        }
    }
    return false;
}

static Expr *parse_clone(Parser *parser)
{
    consume(parser);
    if (peek(parser) == '(' && at_clone_arguments(parser))
        return new_keyword_call(parser, SPAN("clone"), parse_arguments(parser));
    return new_operand_expr(parser, EXPR_CLONE, parse_above(parser, PREC_CLONE));
}

static AstMatchArm parse_match_arm(Parser *parser)
{
    AstMatchArm arm = {0};
    if (accept(parser, T_DEFAULT)) {
        accept(parser, ',');
    } else {
        do
            vec_push(parser->arena, &arm.conditions, parse_expr(parser));
        while (accept(parser, ',') && starts_expr(peek(parser)));
    }
    expect(parser, T_DOUBLE_ARROW);
    arm.result = parse_expr(parser);
    arm.line = arm.conditions.count ? arm.conditions.items[0]->line : arm.result->line;
    return arm;
}

static Expr *parse_match(Parser *parser)
{
    Expr *subject = parse_parenthesized_after_keyword(parser);
    Expr *expr = new_expr(parser, EXPR_MATCH, subject->line);
    expr->match.subject = subject;
    expect(parser, '{');
    while (peek(parser) == T_DEFAULT || starts_expr(peek(parser))) {
        vec_push(parser->arena, &expr->match.arms, parse_match_arm(parser));
        if (!accept(parser, ','))
            break;
    }
    expect(parser, '}');
    return expr;
}

static Expr *new_assignment(Parser *parser, ExprKind kind, Expr *target, Expr *value)
{
    deepen_level(parser);
    Expr *expr = new_expr(parser, kind, target->line);
    expr->assign.target = target;
    expr->assign.value = value;
    return expr;
}

static Expr *parse_destructuring(Parser *parser, Expr *pattern)
{
    expect(parser, '=');
    return new_assignment(parser, EXPR_ASSIGN, pattern, parse_above(parser, PREC_ASSIGN));
}

static Expr *parse_operand_or_assignment(Parser *parser)
{
    Operand operand = parse_operand(parser);
    Expr *target = operand.expr;
    int kind = peek(parser);
    if (!(operand.traits & OPERAND_VARIABLE)) {
        bool is_pattern =
            target->kind == EXPR_ARRAY && target->array.syntax == AST_ARRAY_SHORT && !target->parenthesized;
        return kind == '=' && is_pattern ? parse_destructuring(parser, target) : target;
    }
    if (accept(parser, '=')) {
        if (accept_ampersand(parser))
            return new_assignment(parser, EXPR_ASSIGN_REF, target, parse_variable(parser));
        return new_assignment(parser, EXPR_ASSIGN, target, parse_above(parser, PREC_ASSIGN));
    }
    if (infixes[kind].assigns) {
        consume(parser);
        Expr *expr = new_assignment(parser, EXPR_ASSIGN_OP, target, parse_above(parser, PREC_ASSIGN));
        expr->assign.op = infixes[kind].op;
        return expr;
    }
    if (accept(parser, T_INC) || accept(parser, T_DEC))
        return new_operand_expr(parser, kind == T_INC ? EXPR_POST_INCREMENT : EXPR_POST_DECREMENT, target);
    return target;
}

static Expr *parse_prefix(Parser *parser)
{
    switch (peek(parser)) {
    case '!': return parse_unary(parser, UNARY_NOT);
    case '-': return parse_unary(parser, UNARY_MINUS);
    case '+': return parse_unary(parser, UNARY_PLUS);
    case '~': return parse_unary(parser, UNARY_BIT_NOT);
    case '@': return parse_prefixed(parser, EXPR_SILENCE, PREC_UNARY);
    case T_INC: consume(parser); return new_operand_expr(parser, EXPR_PRE_INCREMENT, parse_variable(parser));
    case T_DEC: consume(parser); return new_operand_expr(parser, EXPR_PRE_DECREMENT, parse_variable(parser));
    case T_INT_CAST: return parse_cast(parser, AST_CAST_INT);
    case T_DOUBLE_CAST: return parse_cast(parser, AST_CAST_FLOAT);
    case T_STRING_CAST: return parse_cast(parser, AST_CAST_STRING);
    case T_ARRAY_CAST: return parse_cast(parser, AST_CAST_ARRAY);
    case T_OBJECT_CAST: return parse_cast(parser, AST_CAST_OBJECT);
    case T_BOOL_CAST: return parse_cast(parser, AST_CAST_BOOL);
    case T_UNSET_CAST: return parse_cast(parser, AST_CAST_UNSET);
    case T_INCLUDE: return parse_include(parser, AST_INCLUDE);
    case T_INCLUDE_ONCE: return parse_include(parser, AST_INCLUDE_ONCE);
    case T_REQUIRE: return parse_include(parser, AST_REQUIRE);
    case T_REQUIRE_ONCE: return parse_include(parser, AST_REQUIRE_ONCE);
    case T_EVAL: return new_include(parser, AST_EVAL, parse_parenthesized_after_keyword(parser));
    case T_EMPTY: return new_operand_expr(parser, EXPR_EMPTY, parse_parenthesized_after_keyword(parser));
    case T_ISSET: return parse_isset(parser);
    case T_PRINT: return parse_prefixed(parser, EXPR_PRINT, PREC_PRINT);
    case T_THROW: return parse_prefixed(parser, EXPR_THROW, PREC_THROW);
    case T_YIELD: return parse_yield(parser);
    case T_YIELD_FROM: note_yield(parser); return parse_prefixed(parser, EXPR_YIELD_FROM, PREC_YIELD);
    case T_EXIT: return parse_exit(parser);
    case T_CLONE: return parse_clone(parser);
    case T_MATCH: return parse_match(parser);
    case T_LIST: return parse_destructuring(parser, parse_list_pattern(parser));
    case T_STATIC:
        if (peek_second(parser) != T_FUNCTION && peek_second(parser) != T_FN)
            return parse_operand_or_assignment(parser);
        FALLTHROUGH;
    case T_ATTRIBUTE:
    case T_FUNCTION:
    case T_FN: return parse_closure(parser, parse_attributes(parser));
    default: return parse_operand_or_assignment(parser);
    }
}

static Expr *parse_conditional(Parser *parser, Expr *condition)
{
    Expr *expr = new_expr(parser, EXPR_CONDITIONAL, condition->line);
    expr->conditional.condition = condition;
    if (peek(parser) != ':')
        expr->conditional.if_true = parse_expr(parser);
    expect_after_expr(parser, ':');
    expr->conditional.if_false = parse_above(parser, PREC_CONDITIONAL);
    return expr;
}

static Expr *parse_instanceof(Parser *parser, Expr *value)
{
    Expr *expr = new_expr(parser, EXPR_INSTANCEOF, value->line);
    expr->instance_of.value = value;
    expr->instance_of.class_ref = parse_class_reference(parser);
    return expr;
}

static Expr *parse_binary(Parser *parser, Expr *left, Infix infix)
{
    bool groups_to_the_right = infix.precedence == PREC_COALESCE || infix.precedence == PREC_POWER;
    Expr *expr = new_expr(parser, EXPR_BINARY, left->line);
    expr->binary.op = infix.op;
    expr->binary.left = left;
    expr->binary.right = parse_above(parser, infix.precedence - groups_to_the_right);
    bool is_comparison = infix.precedence == PREC_EQUALITY || infix.precedence == PREC_ORDER;
    if (is_comparison && infixes[peek(parser)].precedence == infix.precedence)
        parser_unexpected(parser, NULL);
    return expr;
}

static Expr *parse_infixes(Parser *parser, Expr *left, Precedence floor)
{
    for (Infix infix; (infix = infixes[peek(parser)]).precedence > floor;) {
        consume(parser);
        bool is_binary = infix.precedence != PREC_CONDITIONAL && infix.precedence != PREC_INSTANCEOF;
        if (!is_binary || left->kind != EXPR_BINARY)
            deepen_level(parser);
        if (is_binary)
            left = parse_binary(parser, left, infix);
        else
            left = infix.precedence == PREC_CONDITIONAL ? parse_conditional(parser, left)
                                                        : parse_instanceof(parser, left);
    }
    return left;
}

static Expr *parse_above(Parser *parser, Precedence floor)
{
    uint32_t level = enter_level(parser);
    Expr *expr = parse_infixes(parser, parse_prefix(parser), floor);
    leave_level(parser, level);
    return expr;
}

Expr *parse_expr(Parser *parser)
{
    return parse_above(parser, PREC_NONE);
}

Expr *parse_optional_expr(Parser *parser)
{
    return starts_expr(peek(parser)) ? parse_expr(parser) : NULL;
}

Expr *parse_discarded_expr(Parser *parser)
{
    return peek(parser) == T_VOID_CAST ? parse_cast(parser, AST_CAST_VOID) : parse_expr(parser);
}

Expr *parse_expr_after(Parser *parser, Expr *first)
{
    return parse_infixes(parser, first, PREC_NONE);
}

Expr *parse_arrow_function_body(Parser *parser)
{
    return parse_above(parser, PREC_ARROW_FUNCTION);
}
