/*
 * What the parts of the recursive-descent parser share.
 *
 * The whole source is first cut into significant tokens, so looking ahead is free. The first error
 * ends the parse with a longjmp; all that was built is in the arena.
 *
 * PHP's messages name the tokens that were expected when there are at most four, as its LALR
 * automaton sees them once it has reduced all that it can. Each call here states that text
 * (NULL for none), so it may name fewer tokens than the grammar accepts at that point.
 */
#pragma once

#include "vm/syntax/lexer/token.h"
#include "vm/syntax/parser.h"

#include <setjmp.h>

#define COMMA_OR_SEMICOLON "\",\" or \";\""
#define AFTER_A_VARIABLE "\"->\" or \"?->\" or \"[\""

typedef struct ParserToken {
    uint16_t kind;
    bool is_close_tag; /* ?> reads as `;` */
    bool has_doc_comment;
    uint32_t line;
    Span text;
} ParserToken;

typedef struct Parser {
    Arena *arena;
    Span source;
    bool is_recoded;
    ParseResult result;
    ParserToken *token; /* the next to be consumed */
    VEC(ParserToken) tokens;
    SyntaxDiagnostic invalid_token_error; /* why the last token is T_INVALID */

    VEC(Span) doc_comments; /* one for each token that has one before it */
    uint32_t doc_comments_passed;
    Span doc_comment; /* the latest that no declaration has taken */

    AstFunction *function; /* the innermost being parsed, or NULL */
    uint32_t depth;        /* of the node being parsed */
    uint32_t deepest;      /* of any node in the innermost open level */
    jmp_buf on_error;
} Parser;

/* ---- token_stream.c ---- */

void parser_read_tokens(Parser *parser, ParseOptions options);
void parser_pass_doc_comment(Parser *parser);
/* Takes the pending doc comment; with `look_ahead`, one just before the next token counts too. */
Span parser_take_doc_comment(Parser *parser, bool look_ahead);

/* ---- errors.c ---- */

const char *parser_format(Parser *parser, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void parser_fail(Parser *parser, SyntaxDiagnosticKind kind, uint32_t line, const char *message);
/* Refuses the next token. */
_Noreturn void parser_unexpected(Parser *parser, const char *expecting);
_Noreturn void parser_expected_token(Parser *parser, int kind);
_Noreturn void parser_too_deep(Parser *parser);

/* ---- Moving through the tokens ---- */

static inline int peek(const Parser *parser)
{
    return parser->token->kind;
}

/* The kind after the next one. */
static inline int peek_second(const Parser *parser)
{
    return parser->token[1].kind;
}

static inline const ParserToken *consume(Parser *parser)
{
    if (UNLIKELY(parser->token->has_doc_comment))
        parser_pass_doc_comment(parser);
    if (parser->token->kind == '}')
        parser->doc_comment = (Span){0};
    return parser->token++;
}

static inline bool accept(Parser *parser, int kind)
{
    if (peek(parser) != kind)
        return false;
    consume(parser);
    return true;
}

static inline const ParserToken *expect_saying(Parser *parser, int kind, const char *expecting)
{
    if (UNLIKELY(peek(parser) != kind))
        parser_unexpected(parser, expecting);
    return consume(parser);
}

static inline const ParserToken *expect(Parser *parser, int kind)
{
    if (UNLIKELY(peek(parser) != kind))
        parser_expected_token(parser, kind);
    return consume(parser);
}

/* Directly after an expression any operator could follow, so the error names nothing. */
static inline const ParserToken *expect_after_expr(Parser *parser, int kind)
{
    return expect_saying(parser, kind, NULL);
}

static inline bool is_ampersand(int kind)
{
    return kind == T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG || kind == T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG;
}

static inline bool accept_ampersand(Parser *parser)
{
    return is_ampersand(peek(parser)) && consume(parser);
}

static inline bool is_name(int kind)
{
    return kind >= T_STRING && kind <= T_NAME_QUALIFIED;
}

static inline bool is_class_modifier(int kind)
{
    return kind == T_ABSTRACT || kind == T_FINAL || kind == T_READONLY;
}

static inline bool is_identifier(int kind)
{
    return kind == T_STRING || token_is_semi_reserved(kind);
}

static inline Span variable_name(const ParserToken *token)
{
    return span_from(token->text, 1);
}

/* ---- Depth ---- */

/* Opens a level of the tree. Pass the result to leave_level. */
static inline uint32_t enter_level(Parser *parser)
{
    uint32_t outer_deepest = parser->deepest;
    parser->deepest = ++parser->depth;
    if (UNLIKELY(parser->depth > AST_MAX_DEPTH))
        parser_too_deep(parser);
    return outer_deepest;
}

static inline void leave_level(Parser *parser, uint32_t outer_deepest)
{
    parser->depth--;
    parser->deepest = MAX(parser->deepest, outer_deepest);
}

/* A new node is put on top of all that the open level has built so far. */
static inline void deepen_level(Parser *parser)
{
    if (UNLIKELY(++parser->deepest > AST_MAX_DEPTH))
        parser_too_deep(parser);
}

/* ---- Nodes ---- */

static inline Expr *new_expr(Parser *parser, ExprKind kind, uint32_t line)
{
    Expr *expr = arena_new(parser->arena, Expr);
    expr->kind = kind;
    expr->line = line;
    return expr;
}

/* For the kinds that use `string`. */
static inline Expr *new_text_expr(Parser *parser, ExprKind kind, Span text, uint32_t line)
{
    Expr *expr = new_expr(parser, kind, line);
    expr->string = text;
    return expr;
}

/* For the kinds that use `operand`. */
static inline Expr *new_operand_expr(Parser *parser, ExprKind kind, Expr *operand)
{
    Expr *expr = new_expr(parser, kind, operand->line);
    expr->operand = operand;
    return expr;
}

static inline Stmt *new_stmt(Parser *parser, StmtKind kind, uint32_t line)
{
    Stmt *stmt = arena_new(parser->arena, Stmt);
    stmt->kind = kind;
    stmt->line = line;
    return stmt;
}

/* ---- names.c ---- */

AstName parse_name(Parser *parser);
/* A name or `static`. */
AstName parse_class_name(Parser *parser);
AstNameList parse_class_names(Parser *parser, int separator);
/* An identifier, or a keyword that serves as one. */
Span parse_identifier(Parser *parser);
bool starts_type(int kind);
AstType *parse_type(Parser *parser, bool allow_static);
AstAttributes parse_attributes(Parser *parser);

/* ---- operators.c ---- */

bool starts_expr(int kind);
Expr *parse_expr(Parser *parser);
/* NULL if the next token starts none. */
Expr *parse_optional_expr(Parser *parser);
/* An expression, perhaps after a (void) cast. */
Expr *parse_discarded_expr(Parser *parser);
/* An expression whose first operand, a closure, has been parsed. */
Expr *parse_expr_after(Parser *parser, Expr *first);
Expr *parse_arrow_function_body(Parser *parser);

/* ---- operands.c ---- */

/* What the grammar lets follow an operand. */
typedef enum OperandTraits {
    OPERAND_SUBSCRIPTABLE = 1, /* [ ] and -> */
    OPERAND_SCOPE = 2,         /* :: */
    OPERAND_CALLABLE = 4,      /* ( ) */
    OPERAND_VARIABLE = 8,      /* = and ++ */
} OperandTraits;

typedef struct Operand {
    Expr *expr;
    OperandTraits traits;
} Operand;

/* A literal, variable, name, `new`... with all its subscripts, member accesses and calls. */
Operand parse_operand(Parser *parser);
Expr *parse_variable(Parser *parser);
/* A variable, or a [...] or list(...) pattern. */
Expr *parse_variable_or_pattern(Parser *parser);
/* $name, $$name or ${expression} */
Expr *parse_simple_variable(Parser *parser);
/* What follows `new` or `instanceof`. */
Expr *parse_class_reference(Parser *parser);
Expr *parse_list_pattern(Parser *parser);
AstArgs parse_arguments(Parser *parser);
Expr *new_index_expr(Parser *parser, Expr *base, Expr *key);
Expr *new_member_expr(Parser *parser, ExprKind kind, Expr *base, Expr *name);

/* ---- strings.c ---- */

Expr *parse_quoted_string(Parser *parser);
/* At a double quote or backtick. */
Expr *parse_interpolated_string(Parser *parser);
Expr *parse_heredoc(Parser *parser);

/* ---- functions.c ---- */

/* Whether `function` opens a declaration rather than a closure. */
bool at_function_declaration(const Parser *parser);
AstFunction *parse_function_declaration(Parser *parser, AstAttributes attributes);
AstFunction *parse_method(Parser *parser, AstModifiers modifiers, AstAttributes attributes);
/* At `static`, `function` or `fn`. */
Expr *parse_closure(Parser *parser, AstAttributes attributes);
AstHooks parse_optional_hooks(Parser *parser);

/* ---- modifiers.c ---- */

typedef enum ModifierTarget {
    MODIFIES_METHOD,
    MODIFIES_PROPERTY,
    MODIFIES_CONSTANT,
    MODIFIES_PARAMETER,
    MODIFIES_HOOK,
} ModifierTarget;

typedef struct ModifierTokens {
    const ParserToken *first;
    uint32_t count;
} ModifierTokens;

/* Zero for any other token. */
AstModifiers modifier_of_token(int kind);
ModifierTokens parse_modifier_tokens(Parser *parser);
AstModifiers check_modifiers(Parser *parser, ModifierTokens tokens, ModifierTarget target);
AstModifiers parse_class_modifiers(Parser *parser, bool anonymous);

/* ---- classes.c ---- */

AstClass *parse_class_declaration(Parser *parser, AstAttributes attributes);
/* After `new`; gives the whole EXPR_NEW. */
Expr *parse_anonymous_class(Parser *parser);
/* `= value` and the doc comment, after the name of a constant. */
AstBinding parse_constant_value(Parser *parser, Span name, uint32_t line);

/* ---- statements.c ---- */

/* Any statement or declaration that may stand within a function. */
Stmt *parse_inner_statement(Parser *parser);
/* What may follow attributes at the start of a statement. */
Stmt *parse_attributed_statement(Parser *parser, AstAttributes attributes);
/* { ... }; `expecting` is for a missing opening brace. */
Stmt *parse_block(Parser *parser, const char *expecting);
bool starts_statement(int kind);
AstBindings parse_constant_list(Parser *parser);
