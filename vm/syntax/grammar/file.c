/* A whole file, and what only its top level may hold: namespaces, imports, constants and the halt. */
#include "vm/syntax/grammar/grammar.h"

static StmtList parse_top_statements(Parser *parser);

static Stmt *parse_namespace(Parser *parser)
{
    consume(parser);
    Stmt *stmt = new_stmt(parser, STMT_NAMESPACE, parser->token->line);
    if (peek(parser) == T_NAME_QUALIFIED)
        stmt->namespace_decl.name = consume(parser)->text;
    else if (is_identifier(peek(parser)))
        stmt->namespace_decl.name = parse_identifier(parser);
    parser_take_doc_comment(parser, false);
    if (stmt->namespace_decl.name.data && accept(parser, ';'))
        return stmt;

    uint32_t level = enter_level(parser);
    stmt->namespace_decl.body = new_stmt(parser, STMT_BLOCK, expect(parser, '{')->line);
    stmt->namespace_decl.body->block = parse_top_statements(parser);
    expect_saying(parser, '}', NULL);
    leave_level(parser, level);
    return stmt;
}

/* ---- Imports ---- */

static AstUseKind parse_use_kind(Parser *parser)
{
    return accept(parser, T_FUNCTION) ? AST_USE_FUNCTION
           : accept(parser, T_CONST)  ? AST_USE_CONSTANT
                                      : AST_USE_CLASS;
}

static bool is_relative_import(int kind)
{
    return kind == T_STRING || kind == T_NAME_QUALIFIED;
}

static AstUse parse_imported_name(Parser *parser, AstUseKind kind, const char *expecting)
{
    if (!is_relative_import(peek(parser)) && peek(parser) != T_NAME_FULLY_QUALIFIED)
        parser_unexpected(parser, expecting);
    AstName name = parse_name(parser);
    return (AstUse){kind, name.line, name.text};
}

static void finish_import(Parser *parser, Stmt *stmt, AstUse use)
{
    if (accept(parser, T_AS))
        use.alias = expect(parser, T_STRING)->text;
    vec_push(parser->arena, &stmt->uses, use);
}

static void parse_use_group(Parser *parser, Stmt *stmt, AstUse prefix)
{
    bool is_mixed = prefix.kind == AST_USE_CLASS;
    expect(parser, '{');
    for (;;) {
        AstUseKind kind = is_mixed ? parse_use_kind(parser) : prefix.kind;
        if (!is_relative_import(peek(parser))) {
            if (stmt->uses.count && kind == prefix.kind)
                break;
            parser_unexpected(parser, kind == AST_USE_CLASS
                                          ? "identifier or namespaced name or \"function\" or \"const\""
                                          : "identifier or namespaced name");
        }
        const ParserToken *name = consume(parser);
        const char *whole =
            parser_format(parser, "%.*s\\%.*s", SPAN_ARGS(prefix.name), SPAN_ARGS(name->text));
        finish_import(parser, stmt, (AstUse){kind, name->line, span_of(whole)});
        if (!accept(parser, ','))
            break;
    }
    expect(parser, '}');
    expect(parser, ';');
}

static Stmt *parse_use(Parser *parser)
{
    const char *a_name = "identifier or fully qualified name or namespaced name";
    consume(parser);
    AstUseKind kind = parse_use_kind(parser);
    AstUse first = parse_imported_name(parser, kind, kind == AST_USE_CLASS ? NULL : a_name);
    Stmt *stmt = new_stmt(parser, STMT_USE, first.line);
    if (accept(parser, T_NS_SEPARATOR)) {
        parse_use_group(parser, stmt, first);
        return stmt;
    }
    finish_import(parser, stmt, first);
    while (accept(parser, ','))
        finish_import(parser, stmt, parse_imported_name(parser, kind, a_name));
    expect_saying(parser, ';', COMMA_OR_SEMICOLON);
    return stmt;
}

/* ---- The file ---- */

static Stmt *parse_constants(Parser *parser, AstAttributes attributes)
{
    Stmt *stmt = new_stmt(parser, STMT_CONSTANTS, parser->token->line);
    stmt->constants.attributes = attributes;
    stmt->constants.bindings = parse_constant_list(parser);
    expect_saying(parser, ';', COMMA_OR_SEMICOLON);
    return stmt;
}

static Stmt *parse_halt_compiler(Parser *parser)
{
    consume(parser);
    expect(parser, '(');
    expect(parser, ')');
    const ParserToken *last = expect(parser, ';');
    Stmt *stmt = new_stmt(parser, STMT_HALT_COMPILER, last->line);
    stmt->halt_offset = (size_t)(last->text.data - parser->source.data) + last->text.length;
    return stmt;
}

/* NULL if the next token starts none. */
static Stmt *parse_top_statement(Parser *parser)
{
    switch (peek(parser)) {
    case T_NAMESPACE: return parse_namespace(parser);
    case T_USE: return parse_use(parser);
    case T_HALT_COMPILER: return parse_halt_compiler(parser);
    case T_ATTRIBUTE:
    case T_CONST: {
        AstAttributes attributes = parse_attributes(parser);
        return accept(parser, T_CONST) ? parse_constants(parser, attributes)
                                       : parse_attributed_statement(parser, attributes);
    }
    default: return starts_statement(peek(parser)) ? parse_inner_statement(parser) : NULL;
    }
}

static StmtList parse_top_statements(Parser *parser)
{
    StmtList statements = {0};
    for (Stmt *stmt; (stmt = parse_top_statement(parser));)
        vec_push(parser->arena, &statements, stmt);
    return statements;
}

/* Apart from parse_source, so that no local variable changes between setjmp and longjmp. */
static NOINLINE void parse_file(Parser *parser)
{
    if (setjmp(parser->on_error))
        return;
    parser->result.statements = parse_top_statements(parser);
    parser->result.end_line = expect(parser, T_END)->line;
    parser->result.ok = true;
}

ParseResult parse_source(Arena *arena, Span source, ParseOptions options)
{
    Parser parser = {.arena = arena, .source = source, .is_recoded = options.is_recoded};
    parser_read_tokens(&parser, options);
    parse_file(&parser);
    vec_free(&parser.tokens);
    vec_free(&parser.doc_comments);
    return parser.result;
}
