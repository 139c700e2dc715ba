/* Names, types and attributes. */
#include "vm/syntax/grammar/grammar.h"

AstName parse_name(Parser *parser)
{
    if (!is_name(peek(parser)))
        parser_unexpected(parser, NULL);
    const ParserToken *token = consume(parser);
    switch (token->kind) {
    case T_NAME_QUALIFIED: return (AstName){token->text, AST_NAME_QUALIFIED, token->line};
    case T_NAME_FULLY_QUALIFIED:
        return (AstName){span_from(token->text, 1), AST_NAME_FULLY_QUALIFIED, token->line};
    case T_NAME_RELATIVE:
        return (AstName){span_from(token->text, strlen("namespace\\")), AST_NAME_RELATIVE, token->line};
    default: return (AstName){token->text, AST_NAME_UNQUALIFIED, token->line};
    }
}

static AstName parse_keyword_as_name(Parser *parser)
{
    const ParserToken *token = consume(parser);
    return (AstName){span_of(token_description(token->kind)), AST_NAME_UNQUALIFIED, token->line};
}

AstName parse_class_name(Parser *parser)
{
    return peek(parser) == T_STATIC ? parse_keyword_as_name(parser) : parse_name(parser);
}

AstNameList parse_class_names(Parser *parser, int separator)
{
    AstNameList names = {0};
    do
        vec_push(parser->arena, &names, parse_class_name(parser));
    while (accept(parser, separator));
    return names;
}

Span parse_identifier(Parser *parser)
{
    if (!token_is_semi_reserved(peek(parser)))
        return expect_saying(parser, T_STRING, NULL)->text;
    const ParserToken *token = consume(parser);
    if (token->text.data[0] == '<')
        parser_fail(parser, SYNTAX_PARSE_ERROR, token->line, "Cannot use \"<?=\" as an identifier");
    vec_push(parser->arena, &parser->result.keywords_as_names, token->text.data);
    return token->text;
}

bool starts_type(int kind)
{
    return is_name(kind) || kind == '?' || kind == '(' || kind == T_ARRAY || kind == T_CALLABLE;
}

static AstType *parse_single_type(Parser *parser, bool allow_static)
{
    int kind = peek(parser);
    AstType *type = arena_new(parser->arena, AstType);
    if (kind == T_ARRAY || kind == T_CALLABLE || (kind == T_STATIC && allow_static))
        type->name = parse_keyword_as_name(parser);
    else if (is_name(kind))
        type->name = parse_name(parser);
    else
        parser_unexpected(parser, NULL);
    type->line = type->name.line;
    return type;
}

static AstType *new_compound_type(Parser *parser, AstTypeKind kind, AstType *first)
{
    AstType *type = arena_new(parser->arena, AstType);
    type->kind = kind;
    type->line = first->line;
    vec_push(parser->arena, &type->members, first);
    return type;
}

static AstType *parse_intersection(Parser *parser, AstType *first, bool allow_static)
{
    AstType *type = new_compound_type(parser, AST_TYPE_INTERSECTION, first);
    while (accept(parser, T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG))
        vec_push(parser->arena, &type->members, parse_single_type(parser, allow_static));
    return type;
}

static AstType *parse_union_member(Parser *parser, bool allow_static)
{
    if (!accept(parser, '('))
        return parse_single_type(parser, allow_static);
    AstType *first = parse_single_type(parser, allow_static);
    if (peek(parser) != T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG)
        parser_unexpected(parser, "token \"&\"");
    AstType *type = parse_intersection(parser, first, allow_static);
    expect_saying(parser, ')', "token \"&\" or \")\"");
    return type;
}

AstType *parse_type(Parser *parser, bool allow_static)
{
    if (accept(parser, '?')) {
        AstType *type = parse_single_type(parser, allow_static);
        type->nullable = true;
        return type;
    }
    AstType *first = parse_union_member(parser, allow_static);
    if (peek(parser) != '|') {
        if (first->kind == AST_TYPE_INTERSECTION)
            parser_expected_token(parser, '|');
        bool intersects = peek(parser) == T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG;
        return intersects ? parse_intersection(parser, first, allow_static) : first;
    }
    AstType *type = new_compound_type(parser, AST_TYPE_UNION, first);
    while (accept(parser, '|'))
        vec_push(parser->arena, &type->members, parse_union_member(parser, allow_static));
    return type;
}

AstAttributes parse_attributes(Parser *parser)
{
    AstAttributes attributes = {0};
    while (accept(parser, T_ATTRIBUTE)) {
        bool starts_group = true;
        do {
            AstAttribute attribute = {.name = parse_class_name(parser), .starts_group = starts_group};
            attribute.has_parentheses = peek(parser) == '(';
            if (attribute.has_parentheses) {
                Span doc_comment = parser->doc_comment; /* it is the declaration's, not a closure's in here */
                parser->doc_comment = (Span){0};
                attribute.args = parse_arguments(parser);
                parser->doc_comment = doc_comment;
            }
            vec_push(parser->arena, &attributes, attribute);
            starts_group = false;
        } while (accept(parser, ',') && (is_name(peek(parser)) || peek(parser) == T_STATIC));
        expect(parser, ']');
    }
    return attributes;
}
