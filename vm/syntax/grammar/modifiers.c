/* Modifiers, and the rules about them that PHP applies while it parses. */
#include "vm/syntax/grammar/grammar.h"

static const struct {
    const char *name;
    int allowed;
} targets[] = {
    [MODIFIES_METHOD] = {"method", AST_VISIBILITY | AST_STATIC | AST_FINAL | AST_ABSTRACT},
    [MODIFIES_PROPERTY] = {"property", AST_VISIBILITY | AST_SET_VISIBILITY | AST_STATIC | AST_FINAL |
                                           AST_ABSTRACT | AST_READONLY},
    [MODIFIES_CONSTANT] = {"class constant", AST_VISIBILITY | AST_FINAL},
    [MODIFIES_PARAMETER] = {"parameter", AST_VISIBILITY | AST_SET_VISIBILITY | AST_FINAL | AST_READONLY},
    [MODIFIES_HOOK] = {"property hook", AST_FINAL},
};

AstModifiers modifier_of_token(int kind)
{
    switch (kind) {
    case T_PUBLIC: return AST_PUBLIC;
    case T_PROTECTED: return AST_PROTECTED;
    case T_PRIVATE: return AST_PRIVATE;
    case T_STATIC: return AST_STATIC;
    case T_FINAL: return AST_FINAL;
    case T_ABSTRACT: return AST_ABSTRACT;
    case T_READONLY: return AST_READONLY;
    case T_PUBLIC_SET: return AST_PUBLIC_SET;
    case T_PROTECTED_SET: return AST_PROTECTED_SET;
    case T_PRIVATE_SET: return AST_PRIVATE_SET;
    default: return 0;
    }
}

ModifierTokens parse_modifier_tokens(Parser *parser)
{
    ModifierTokens tokens = {parser->token, 0};
    for (; modifier_of_token(peek(parser)); tokens.count++)
        consume(parser);
    return tokens;
}

static AstModifiers add_modifier(Parser *parser, AstModifiers modifiers, int kind, const char *target,
                                 uint32_t line)
{
    AstModifiers added = modifier_of_token(kind);
    const char *problem = NULL;
    if (((modifiers & AST_VISIBILITY) && (added & AST_VISIBILITY)) ||
        ((modifiers & AST_SET_VISIBILITY) && (added & AST_SET_VISIBILITY)))
        problem = "Multiple access type modifiers are not allowed";
    else if (modifiers & added)
        problem = parser_format(parser, "Multiple %s modifiers are not allowed", token_description(kind));
    else if (((modifiers | added) & AST_ABSTRACT) && ((modifiers | added) & AST_FINAL))
        problem = parser_format(parser, "Cannot use the final modifier on an abstract %s", target);
    if (problem)
        parser_fail(parser, SYNTAX_COMPILE_ERROR, line, problem);
    return modifiers | added;
}

AstModifiers check_modifiers(Parser *parser, ModifierTokens tokens, ModifierTarget target)
{
    AstModifiers modifiers = 0;
    uint32_t line = parser->token->line;
    for (uint32_t i = 0; i < tokens.count; i++) {
        int kind = tokens.first[i].kind;
        if (!(modifier_of_token(kind) & targets[target].allowed))
            parser_fail(parser, SYNTAX_COMPILE_ERROR, line,
                        parser_format(parser, "Cannot use the %s modifier on a %s", token_description(kind),
                                      targets[target].name));
        modifiers = add_modifier(parser, modifiers, kind, targets[target].name, line);
    }
    return modifiers;
}

AstModifiers parse_class_modifiers(Parser *parser, bool anonymous)
{
    AstModifiers modifiers = 0;
    while (is_class_modifier(peek(parser))) {
        const ParserToken *token = consume(parser);
        if (anonymous && token->kind != T_READONLY)
            parser_fail(parser, SYNTAX_COMPILE_ERROR, token->line,
                        parser_format(parser, "Cannot use the %s modifier on an anonymous class",
                                      token_description(token->kind)));
        modifiers = add_modifier(parser, modifiers, token->kind, "class", token->line);
    }
    return modifiers;
}
