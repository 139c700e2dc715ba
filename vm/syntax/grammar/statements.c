/* Statements, other than those that only the top of a file may hold. */
#include "vm/syntax/grammar/grammar.h"

static Stmt *parse_statement(Parser *parser);

bool starts_statement(int kind)
{
    switch (kind) {
    case '{':
    case ';':
    case T_INLINE_HTML:
    case T_IF:
    case T_ECHO:
    case T_DO:
    case T_WHILE:
    case T_FOR:
    case T_FOREACH:
    case T_DECLARE:
    case T_SWITCH:
    case T_BREAK:
    case T_CONTINUE:
    case T_GOTO:
    case T_RETURN:
    case T_TRY:
    case T_GLOBAL:
    case T_ABSTRACT:
    case T_FINAL:
    case T_UNSET:
    case T_HALT_COMPILER ... T_ENUM:
    case T_VOID_CAST: return true;
    default: return starts_expr(kind);
    }
}

static StmtList parse_inner_statements(Parser *parser)
{
    StmtList statements = {0};
    while (starts_statement(peek(parser)))
        vec_push(parser->arena, &statements, parse_inner_statement(parser));
    return statements;
}

/* After the opening brace or colon. */
static Stmt *parse_block_contents(Parser *parser)
{
    Stmt *block = new_stmt(parser, STMT_BLOCK, parser->token[-1].line);
    block->block = parse_inner_statements(parser);
    return block;
}

Stmt *parse_block(Parser *parser, const char *expecting)
{
    expect_saying(parser, '{', expecting);
    Stmt *block = parse_block_contents(parser);
    expect_saying(parser, '}', NULL);
    return block;
}

/* One statement, or `: ... endkeyword;` */
static Stmt *parse_body(Parser *parser, int end_keyword)
{
    if (!accept(parser, ':'))
        return parse_statement(parser);
    Stmt *block = parse_block_contents(parser);
    expect_saying(parser, end_keyword, NULL);
    expect(parser, ';');
    return block;
}

static Expr *parse_condition(Parser *parser)
{
    expect(parser, '(');
    Expr *condition = parse_expr(parser);
    expect_after_expr(parser, ')');
    return condition;
}

/* ---- Branches ---- */

static void add_branch(Parser *parser, Stmt *stmt, Expr *condition, Stmt *body)
{
    vec_push(parser->arena, &stmt->branches, (AstIfBranch){condition, body});
}

/* After the first colon of `if (...): ... endif;` */
static void parse_colon_branches(Parser *parser, Stmt *stmt, Expr *condition)
{
    add_branch(parser, stmt, condition, parse_block_contents(parser));
    while (accept(parser, T_ELSEIF)) {
        condition = parse_condition(parser);
        expect(parser, ':');
        add_branch(parser, stmt, condition, parse_block_contents(parser));
    }
    bool has_else = accept(parser, T_ELSE);
    if (has_else) {
        expect(parser, ':');
        add_branch(parser, stmt, NULL, parse_block_contents(parser));
    }
    expect_saying(parser, T_ENDIF, has_else ? NULL : "\"elseif\" or \"else\" or \"endif\"");
    expect(parser, ';');
}

static Stmt *parse_if(Parser *parser)
{
    Expr *condition = parse_condition(parser);
    Stmt *stmt = new_stmt(parser, STMT_IF, condition->line);
    for (bool after_if = true;; condition = parse_condition(parser)) {
        if (after_if && accept(parser, ':')) {
            parse_colon_branches(parser, stmt, condition);
            return stmt;
        }
        add_branch(parser, stmt, condition, parse_statement(parser));
        vec_last(&stmt->branches).after_else = after_if && stmt->branches.count > 1;
        after_if = !accept(parser, T_ELSEIF);
        if (after_if && !accept(parser, T_ELSE))
            return stmt;
        if (after_if && !accept(parser, T_IF)) {
            add_branch(parser, stmt, NULL, parse_statement(parser));
            return stmt;
        }
    }
}

static AstSwitchCase parse_switch_case(Parser *parser)
{
    AstSwitchCase entry = {0};
    if (consume(parser)->kind == T_CASE)
        entry.value = parse_expr(parser);
    entry.line = entry.value ? entry.value->line : parser->token->line;
    entry.ends_in_semicolon = accept(parser, ';');
    if (!entry.ends_in_semicolon)
        expect_saying(parser, ':', entry.value ? NULL : "\":\" or \";\"");
    entry.body = parse_inner_statements(parser);
    return entry;
}

static Stmt *parse_switch(Parser *parser)
{
    Expr *subject = parse_condition(parser);
    Stmt *stmt = new_stmt(parser, STMT_SWITCH, subject->line);
    stmt->switch_on.subject = subject;
    bool has_braces = accept(parser, '{');
    if (!has_braces)
        expect_saying(parser, ':', "\":\" or \"{\"");
    accept(parser, ';');
    while (peek(parser) == T_CASE || peek(parser) == T_DEFAULT)
        vec_push(parser->arena, &stmt->switch_on.cases, parse_switch_case(parser));
    if (has_braces) {
        expect_saying(parser, '}', "\"case\" or \"default\" or \"}\"");
    } else {
        expect_saying(parser, T_ENDSWITCH, "\"endswitch\" or \"case\" or \"default\"");
        expect(parser, ';');
    }
    return stmt;
}

static AstCatch parse_catch(Parser *parser)
{
    expect(parser, '(');
    AstCatch clause = {.classes = parse_class_names(parser, '|')};
    clause.line = clause.classes.items[0].line;
    if (peek(parser) == T_VARIABLE)
        clause.variable = variable_name(consume(parser));
    expect(parser, ')');
    clause.body = parse_block(parser, "\"{\"");
    return clause;
}

static Stmt *parse_try(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_TRY, parser->token->line);
    stmt->try_catch.body = parse_block(parser, "\"{\"");
    while (accept(parser, T_CATCH))
        vec_push(parser->arena, &stmt->try_catch.catches, parse_catch(parser));
    if (accept(parser, T_FINALLY))
        stmt->try_catch.finally = parse_block(parser, "\"{\"");
    return stmt;
}

/* ---- Loops ---- */

static Stmt *parse_while(Parser *parser)
{
    Expr *condition = parse_condition(parser);
    Stmt *stmt = new_stmt(parser, STMT_WHILE, condition->line);
    stmt->loop.condition = condition;
    stmt->loop.body = parse_body(parser, T_ENDWHILE);
    return stmt;
}

static Stmt *parse_do_while(Parser *parser)
{
    Stmt *body = parse_statement(parser);
    Stmt *stmt = new_stmt(parser, STMT_DO_WHILE, body->line);
    stmt->loop.body = body;
    expect(parser, T_WHILE);
    stmt->loop.condition = parse_condition(parser);
    expect(parser, ';');
    return stmt;
}

static ExprList parse_for_clause(Parser *parser)
{
    ExprList exprs = {0};
    if (starts_expr(peek(parser)) || peek(parser) == T_VOID_CAST) {
        do
            vec_push(parser->arena, &exprs, parse_discarded_expr(parser));
        while (accept(parser, ','));
    }
    return exprs;
}

static bool ends_in_void_cast(ExprList exprs)
{
    return exprs.count && vec_last(&exprs)->kind == EXPR_CAST && vec_last(&exprs)->cast.to == AST_CAST_VOID;
}

static Stmt *parse_for(Parser *parser)
{
    expect(parser, '(');
    Stmt *stmt = new_stmt(parser, STMT_FOR, parser->token->line);
    stmt->for_loop.init = parse_for_clause(parser);
    expect(parser, ';');
    stmt->for_loop.conditions = parse_for_clause(parser);
    if (ends_in_void_cast(stmt->for_loop.conditions))
        parser_expected_token(parser, ',');
    expect(parser, ';');
    stmt->for_loop.step = parse_for_clause(parser);
    expect(parser, ')');
    stmt->for_loop.body = parse_body(parser, T_ENDFOR);
    return stmt;
}

static Expr *parse_foreach_target(Parser *parser, bool *by_ref)
{
    *by_ref = accept_ampersand(parser);
    return *by_ref ? parse_variable(parser) : parse_variable_or_pattern(parser);
}

static Stmt *parse_foreach(Parser *parser)
{
    expect(parser, '(');
    Expr *subject = parse_expr(parser);
    Stmt *stmt = new_stmt(parser, STMT_FOREACH, subject->line);
    stmt->foreach.subject = subject;
    expect_after_expr(parser, T_AS);
    stmt->foreach.value = parse_foreach_target(parser, &stmt->foreach.by_ref);
    if (accept(parser, T_DOUBLE_ARROW)) {
        stmt->foreach.key = stmt->foreach.value;
        stmt->foreach.key_by_ref = stmt->foreach.by_ref;
        stmt->foreach.value = parse_foreach_target(parser, &stmt->foreach.by_ref);
    }
    bool ends_in_list =
        stmt->foreach.value->kind == EXPR_ARRAY && stmt->foreach.value->array.syntax == AST_ARRAY_LIST;
    expect_saying(parser, ')',
                  ends_in_list ? (stmt->foreach.key ? "\")\"" : "\"=>\" or \")\"") : AFTER_A_VARIABLE);
    stmt->foreach.body = parse_body(parser, T_ENDFOREACH);
    return stmt;
}

/* ---- Simple statements ---- */

/* return, break and continue */
static Stmt *parse_jump(Parser *parser, StmtKind kind)
{
    Expr *operand = parse_optional_expr(parser);
    uint32_t line = expect(parser, ';')->line;
    Stmt *stmt = new_stmt(parser, kind, operand ? operand->line : line);
    stmt->expr = operand;
    return stmt;
}

static Stmt *parse_label(Parser *parser, StmtKind kind, int terminator)
{
    const ParserToken *name = expect(parser, T_STRING);
    expect(parser, terminator);
    Stmt *stmt = new_stmt(parser, kind, name->line);
    stmt->label = name->text;
    return stmt;
}

static Stmt *new_list_stmt(Parser *parser, StmtKind kind, Expr *first)
{
    Stmt *stmt = new_stmt(parser, kind, first->line);
    vec_push(parser->arena, &stmt->exprs, first);
    return stmt;
}

/* echo and global */
static Stmt *parse_list_statement(Parser *parser, StmtKind kind, Expr *(*parse_item)(Parser *))
{
    Stmt *stmt = new_list_stmt(parser, kind, parse_item(parser));
    while (accept(parser, ','))
        vec_push(parser->arena, &stmt->exprs, parse_item(parser));
    expect_saying(parser, ';', COMMA_OR_SEMICOLON);
    return stmt;
}

static Stmt *parse_unset(Parser *parser)
{
    expect(parser, '(');
    Stmt *stmt = new_list_stmt(parser, STMT_UNSET, parse_variable(parser));
    while (accept(parser, ',') && starts_expr(peek(parser)))
        vec_push(parser->arena, &stmt->exprs, parse_variable(parser));
    expect_saying(parser, ')', parser->token[-1].kind == ',' ? "\")\"" : AFTER_A_VARIABLE);
    expect(parser, ';');
    return stmt;
}

static Stmt *parse_static_variables(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_STATIC, parser->token->line);
    do {
        const ParserToken *name = expect(parser, T_VARIABLE);
        AstBinding binding = {.name = variable_name(name), .line = name->line};
        if (accept(parser, '='))
            binding.value = parse_expr(parser);
        vec_push(parser->arena, &stmt->statics, binding);
    } while (accept(parser, ','));
    expect_saying(parser, ';', COMMA_OR_SEMICOLON);
    return stmt;
}

AstBindings parse_constant_list(Parser *parser)
{
    AstBindings bindings = {0};
    do {
        const ParserToken *name = expect(parser, T_STRING);
        vec_push(parser->arena, &bindings, parse_constant_value(parser, name->text, name->line));
    } while (accept(parser, ','));
    return bindings;
}

static void check_encodings(Parser *parser, AstBindings directives, uint32_t line)
{
    vec_each(directive, &directives) {
        if (!span_equal_folded(directive->name, SPAN("encoding")))
            continue;
        ExprKind kind = directive->value->kind;
        if (kind != EXPR_STRING && kind != EXPR_INT && kind != EXPR_FLOAT)
            parser_fail(parser, SYNTAX_COMPILE_ERROR, line, "Encoding must be a literal");
        if (parser->is_recoded)
            continue;
        const char *message =
            "declare(encoding=...) ignored because Zend multibyte feature is turned off by settings";
        vec_push(parser->arena, &parser->result.warnings,
                 (SyntaxDiagnostic){SYNTAX_COMPILE_WARNING, line, message});
    }
}

static Stmt *parse_declare(Parser *parser)
{
    expect(parser, '(');
    Stmt *stmt = new_stmt(parser, STMT_DECLARE, parser->token->line);
    stmt->declare.directives = parse_constant_list(parser);
    check_encodings(parser, stmt->declare.directives, expect_saying(parser, ')', "\",\" or \")\"")->line);
    if (!accept(parser, ';'))
        stmt->declare.body = parse_body(parser, T_ENDDECLARE);
    return stmt;
}

static Stmt *finish_expression_statement(Parser *parser, Expr *expr)
{
    expect_after_expr(parser, ';');
    Stmt *stmt = new_stmt(parser, STMT_EXPRESSION, expr->line);
    stmt->expr = expr;
    return stmt;
}

/* NULL, having consumed nothing, if the next token is no statement's keyword. */
static Stmt *parse_keyword_statement(Parser *parser)
{
    const ParserToken *token = consume(parser);
    switch (token->kind) {
    case ';': return new_stmt(parser, STMT_EMPTY, token->line);
    case T_INLINE_HTML:
        return new_list_stmt(parser, STMT_ECHO, new_text_expr(parser, EXPR_STRING, token->text, token->line));
    case T_IF: return parse_if(parser);
    case T_SWITCH: return parse_switch(parser);
    case T_TRY: return parse_try(parser);
    case T_WHILE: return parse_while(parser);
    case T_DO: return parse_do_while(parser);
    case T_FOR: return parse_for(parser);
    case T_FOREACH: return parse_foreach(parser);
    case T_RETURN: return parse_jump(parser, STMT_RETURN);
    case T_BREAK: return parse_jump(parser, STMT_BREAK);
    case T_CONTINUE: return parse_jump(parser, STMT_CONTINUE);
    case T_GOTO: return parse_label(parser, STMT_GOTO, ';');
    case T_ECHO: return parse_list_statement(parser, STMT_ECHO, parse_expr);
    case T_GLOBAL: return parse_list_statement(parser, STMT_GLOBAL, parse_simple_variable);
    case T_UNSET: return parse_unset(parser);
    case T_DECLARE: return parse_declare(parser);
    default: parser->token--; return NULL;
    }
}

static Stmt *parse_statement(Parser *parser)
{
    uint32_t level = enter_level(parser);
    Stmt *stmt;
    if (peek(parser) == '{') {
        stmt = parse_block(parser, NULL);
    } else if (peek(parser) == T_STRING && peek_second(parser) == ':') {
        stmt = parse_label(parser, STMT_LABEL, ':');
    } else if (peek(parser) == T_STATIC && peek_second(parser) == T_VARIABLE) {
        consume(parser);
        stmt = parse_static_variables(parser);
    } else if (!(stmt = parse_keyword_statement(parser))) {
        stmt = finish_expression_statement(parser, parse_discarded_expr(parser));
    }
    leave_level(parser, level);
    return stmt;
}

/* ---- Declarations ---- */

static bool at_class_declaration(const Parser *parser)
{
    int kind = peek(parser);
    return (kind >= T_CLASS && kind <= T_ENUM) || kind == T_ABSTRACT || kind == T_FINAL ||
           (kind == T_READONLY && peek_second(parser) != '(');
}

static bool at_declaration(const Parser *parser)
{
    return peek(parser) == T_FUNCTION ? at_function_declaration(parser) : at_class_declaration(parser);
}

Stmt *parse_attributed_statement(Parser *parser, AstAttributes attributes)
{
    uint32_t level = enter_level(parser);
    int kind = peek(parser);
    Stmt *stmt;
    if (at_class_declaration(parser) || kind == T_READONLY) {
        AstClass *class_decl = parse_class_declaration(parser, attributes);
        stmt = new_stmt(parser, STMT_CLASS, class_decl->line);
        stmt->class_decl = class_decl;
    } else if (at_declaration(parser)) {
        stmt = new_stmt(parser, STMT_FUNCTION, parser->token->line);
        stmt->function = parse_function_declaration(parser, attributes);
    } else if (kind == T_FUNCTION || kind == T_FN || kind == T_STATIC) {
        stmt =
            finish_expression_statement(parser, parse_expr_after(parser, parse_closure(parser, attributes)));
    } else {
        parser_unexpected(parser, NULL);
    }
    leave_level(parser, level);
    return stmt;
}

Stmt *parse_inner_statement(Parser *parser)
{
    if (accept(parser, T_HALT_COMPILER)) {
        expect(parser, '(');
        expect(parser, ')');
        parser_fail(parser, SYNTAX_COMPILE_ERROR, expect(parser, ';')->line,
                    "__HALT_COMPILER() can only be used from the outermost scope");
    }
    if (peek(parser) == T_ATTRIBUTE || at_declaration(parser))
        return parse_attributed_statement(parser, parse_attributes(parser));
    return parse_statement(parser);
}
