/* Classes, interfaces, traits and enums, with their members. */
#include "vm/syntax/grammar/grammar.h"

AstBinding parse_constant_value(Parser *parser, Span name, uint32_t line)
{
    expect(parser, '=');
    AstBinding binding = {.name = name, .line = line, .value = parse_expr(parser)};
    binding.doc_comment = parser_take_doc_comment(parser, true);
    return binding;
}

static bool at_constant_type(const Parser *parser)
{
    int kind = peek(parser);
    if (!starts_type(kind) && kind != T_STATIC)
        return false;
    return !is_identifier(kind) || peek_second(parser) != '=';
}

static void parse_constants(Parser *parser, AstMember *member)
{
    member->kind = AST_MEMBER_CONSTANTS;
    consume(parser);
    if (at_constant_type(parser))
        member->type = parse_type(parser, true);
    else if (!is_identifier(peek(parser)))
        parser_unexpected(parser, NULL);
    do {
        uint32_t line = parser->token->line;
        vec_push(parser->arena, &member->bindings,
                 parse_constant_value(parser, parse_identifier(parser), line));
    } while (accept(parser, ','));
    expect_saying(parser, ';', COMMA_OR_SEMICOLON);
    member->line = member->bindings.items[0].line;
}

static AstBinding parse_property(Parser *parser)
{
    const ParserToken *name = expect(parser, T_VARIABLE);
    AstBinding property = {.name = variable_name(name), .line = name->line};
    if (accept(parser, '='))
        property.value = parse_expr(parser);
    property.doc_comment = parser_take_doc_comment(parser, property.value != NULL);
    return property;
}

static void parse_properties(Parser *parser, AstMember *member)
{
    member->kind = AST_MEMBER_PROPERTIES;
    if (starts_type(peek(parser)))
        member->type = parse_type(parser, false);
    AstBinding first = parse_property(parser);
    first.hooks = parse_optional_hooks(parser);
    vec_push(parser->arena, &member->bindings, first);
    member->line = member->type ? member->type->line : first.line;
    if (first.hooks.present)
        return;
    while (accept(parser, ','))
        vec_push(parser->arena, &member->bindings, parse_property(parser));
    expect_saying(parser, ';', COMMA_OR_SEMICOLON);
}

static void parse_enum_case(Parser *parser, AstMember *member)
{
    member->kind = AST_MEMBER_CASE;
    consume(parser);
    AstBinding binding = {.line = parser->token->line, .doc_comment = parser_take_doc_comment(parser, false)};
    binding.name = parse_identifier(parser);
    if (accept(parser, '='))
        binding.value = parse_expr(parser);
    expect(parser, ';');
    member->line = binding.line;
    vec_push(parser->arena, &member->bindings, binding);
}

static void parse_trait_alias(Parser *parser, AstTraitRule *rule)
{
    if (!modifier_of_token(peek(parser))) {
        rule->alias = parse_identifier(parser);
        return;
    }
    rule->modifiers = check_modifiers(parser, (ModifierTokens){consume(parser), 1}, MODIFIES_METHOD);
    if (is_identifier(peek(parser)))
        rule->alias = parse_identifier(parser);
}

static AstTraitRule parse_trait_rule(Parser *parser)
{
    AstTraitRule rule = {.line = parser->token->line};
    int kind = peek(parser);
    if ((is_name(kind) || kind == T_STATIC) && !(is_identifier(kind) && peek_second(parser) == T_AS)) {
        rule.trait = parse_class_name(parser);
        expect(parser, T_DOUBLE_COLON);
    } else if (!is_identifier(kind)) {
        parser_unexpected(parser, NULL);
    }
    rule.method = parse_identifier(parser);
    if (rule.trait.text.data && accept(parser, T_INSTEADOF)) {
        rule.instead_of = parse_class_names(parser, ',');
    } else {
        expect(parser, T_AS);
        parse_trait_alias(parser, &rule);
    }
    expect(parser, ';');
    return rule;
}

static void parse_trait_use(Parser *parser, AstMember *member)
{
    member->kind = AST_MEMBER_TRAIT_USE;
    consume(parser);
    member->traits = parse_class_names(parser, ',');
    member->line = member->traits.items[0].line;
    if (accept(parser, ';'))
        return;
    expect_saying(parser, '{', "\",\" or \";\" or \"{\"");
    while (!accept(parser, '}'))
        vec_push(parser->arena, &member->rules, parse_trait_rule(parser));
}

static void parse_modified_member(Parser *parser, AstMember *member)
{
    ModifierTokens tokens = parse_modifier_tokens(parser);
    if (peek(parser) == T_FUNCTION) {
        member->kind = AST_MEMBER_METHOD;
        member->modifiers = check_modifiers(parser, tokens, MODIFIES_METHOD);
        member->method = parse_method(parser, member->modifiers, member->attributes);
        member->line = member->method->line;
    } else if (peek(parser) == T_CONST) {
        member->modifiers = check_modifiers(parser, tokens, MODIFIES_CONSTANT);
        parse_constants(parser, member);
    } else if (tokens.count) {
        member->modifiers = check_modifiers(parser, tokens, MODIFIES_PROPERTY);
        parse_properties(parser, member);
    } else {
        parser_expected_token(parser, T_FUNCTION);
    }
}

static AstMember parse_member(Parser *parser)
{
    AstMember member = {.attributes = parse_attributes(parser)};
    if (peek(parser) == T_USE && !member.attributes.count) {
        parse_trait_use(parser, &member);
    } else if (peek(parser) == T_CASE) {
        parse_enum_case(parser, &member);
    } else if (accept(parser, T_VAR)) {
        member.modifiers = AST_PUBLIC;
        parse_properties(parser, &member);
    } else {
        parse_modified_member(parser, &member);
    }
    return member;
}

/* All that follows the name, or an anonymous class's arguments. */
static void parse_class_rest(Parser *parser, AstClass *class_decl)
{
    AstClassKind kind = class_decl->kind;
    if (kind == AST_ENUM && accept(parser, ':'))
        class_decl->backing_type = parse_type(parser, true);
    if (kind == AST_CLASS && accept(parser, T_EXTENDS))
        class_decl->parent = parse_class_name(parser);
    if (kind != AST_TRAIT && accept(parser, kind == AST_INTERFACE ? T_EXTENDS : T_IMPLEMENTS))
        class_decl->interfaces = parse_class_names(parser, ',');
    class_decl->doc_comment = parser_take_doc_comment(parser, kind != AST_TRAIT);
    expect(parser, '{');
    while (!accept(parser, '}'))
        vec_push(parser->arena, &class_decl->members, parse_member(parser));
    class_decl->end_line = parser->token[-1].line;
}

static AstClass *begin_class(Parser *parser, AstAttributes attributes, bool anonymous)
{
    AstClass *class_decl = arena_new(parser->arena, AstClass);
    class_decl->attributes = attributes;
    class_decl->modifiers = parse_class_modifiers(parser, anonymous);
    int keyword = peek(parser);
    if (keyword != T_CLASS && class_decl->modifiers)
        parser_unexpected(parser, "\"abstract\" or \"final\" or \"readonly\" or \"class\"");
    if (keyword != T_CLASS && anonymous)
        parser_expected_token(parser, T_CLASS);
    class_decl->kind = keyword == T_CLASS       ? AST_CLASS
                       : keyword == T_INTERFACE ? AST_INTERFACE
                       : keyword == T_TRAIT     ? AST_TRAIT
                                                : AST_ENUM;
    class_decl->line = consume(parser)->line;
    return class_decl;
}

AstClass *parse_class_declaration(Parser *parser, AstAttributes attributes)
{
    AstClass *class_decl = begin_class(parser, attributes, false);
    class_decl->name = expect(parser, T_STRING)->text;
    parse_class_rest(parser, class_decl);
    return class_decl;
}

Expr *parse_anonymous_class(Parser *parser)
{
    AstClass *class_decl = begin_class(parser, parse_attributes(parser), true);
    Expr *expr = new_expr(parser, EXPR_NEW, class_decl->line);
    expr->call.target = new_expr(parser, EXPR_ANONYMOUS_CLASS, class_decl->line);
    expr->call.target->class_decl = class_decl;
    if (peek(parser) == '(')
        expr->call.args = parse_arguments(parser);
    parse_class_rest(parser, class_decl);
    return expr;
}
