#include "vm/syntax/lexer/token.h"

static const struct {
    const char *name;
    const char *description;
    bool fixed;
} token_table[] = {
#define FIXED(name, spelling) {#name, spelling, true},
#define VARIED(name, description) {#name, description, false},
#include "vm/syntax/lexer/tokens.def"
#undef FIXED
#undef VARIED
};

const char *token_constant_name(int64_t kind)
{
    return kind >= T_FIRST && kind < T_LIMIT ? token_table[kind - T_FIRST].name : NULL;
}

const char *token_description(int kind)
{
    return token_table[kind - T_FIRST].description;
}

bool token_has_fixed_spelling(int kind)
{
    return token_table[kind - T_FIRST].fixed;
}

typedef struct Keyword {
    char text[16];
    uint16_t length;
    uint16_t kind;
} Keyword;

// clang-format off
#define WORD(text, kind) {text, sizeof(text) - 1, kind}
#define KEYWORDS(...) (const Keyword[]){__VA_ARGS__, {"", 0, 0}}
// clang-format on

static const Keyword *const keywords_by_initial['z' - '_' + 1] = {
    ['_' - '_'] =
        KEYWORDS(WORD("__class__", T_CLASS_C), WORD("__dir__", T_DIR), WORD("__file__", T_FILE),
                 WORD("__function__", T_FUNC_C), WORD("__halt_compiler", T_HALT_COMPILER),
                 WORD("__line__", T_LINE), WORD("__method__", T_METHOD_C), WORD("__namespace__", T_NS_C),
                 WORD("__property__", T_PROPERTY_C), WORD("__trait__", T_TRAIT_C)),
    ['a' - '_'] = KEYWORDS(WORD("abstract", T_ABSTRACT), WORD("and", T_LOGICAL_AND), WORD("array", T_ARRAY),
                           WORD("as", T_AS)),
    ['b' - '_'] = KEYWORDS(WORD("break", T_BREAK)),
    ['c' - '_'] = KEYWORDS(WORD("callable", T_CALLABLE), WORD("case", T_CASE), WORD("catch", T_CATCH),
                           WORD("class", T_CLASS), WORD("clone", T_CLONE), WORD("const", T_CONST),
                           WORD("continue", T_CONTINUE)),
    ['d' - '_'] = KEYWORDS(WORD("declare", T_DECLARE), WORD("default", T_DEFAULT), WORD("die", T_EXIT),
                           WORD("do", T_DO)),
    ['e' - '_'] = KEYWORDS(WORD("echo", T_ECHO), WORD("else", T_ELSE), WORD("elseif", T_ELSEIF),
                           WORD("empty", T_EMPTY), WORD("enddeclare", T_ENDDECLARE), WORD("endfor", T_ENDFOR),
                           WORD("endforeach", T_ENDFOREACH), WORD("endif", T_ENDIF),
                           WORD("endswitch", T_ENDSWITCH), WORD("endwhile", T_ENDWHILE), WORD("enum", T_ENUM),
                           WORD("eval", T_EVAL), WORD("exit", T_EXIT), WORD("extends", T_EXTENDS)),
    ['f' - '_'] = KEYWORDS(WORD("final", T_FINAL), WORD("finally", T_FINALLY), WORD("fn", T_FN),
                           WORD("for", T_FOR), WORD("foreach", T_FOREACH), WORD("function", T_FUNCTION)),
    ['g' - '_'] = KEYWORDS(WORD("global", T_GLOBAL), WORD("goto", T_GOTO)),
    ['i' - '_'] =
        KEYWORDS(WORD("if", T_IF), WORD("implements", T_IMPLEMENTS), WORD("include", T_INCLUDE),
                 WORD("include_once", T_INCLUDE_ONCE), WORD("instanceof", T_INSTANCEOF),
                 WORD("insteadof", T_INSTEADOF), WORD("interface", T_INTERFACE), WORD("isset", T_ISSET)),
    ['l' - '_'] = KEYWORDS(WORD("list", T_LIST)),
    ['m' - '_'] = KEYWORDS(WORD("match", T_MATCH)),
    ['n' - '_'] = KEYWORDS(WORD("namespace", T_NAMESPACE), WORD("new", T_NEW)),
    ['o' - '_'] = KEYWORDS(WORD("or", T_LOGICAL_OR)),
    ['p' - '_'] = KEYWORDS(WORD("print", T_PRINT), WORD("private", T_PRIVATE), WORD("protected", T_PROTECTED),
                           WORD("public", T_PUBLIC)),
    ['r' - '_'] = KEYWORDS(WORD("readonly", T_READONLY), WORD("require", T_REQUIRE),
                           WORD("require_once", T_REQUIRE_ONCE), WORD("return", T_RETURN)),
    ['s' - '_'] = KEYWORDS(WORD("static", T_STATIC), WORD("switch", T_SWITCH)),
    ['t' - '_'] = KEYWORDS(WORD("throw", T_THROW), WORD("trait", T_TRAIT), WORD("try", T_TRY)),
    ['u' - '_'] = KEYWORDS(WORD("unset", T_UNSET), WORD("use", T_USE)),
    ['v' - '_'] = KEYWORDS(WORD("var", T_VAR)),
    ['w' - '_'] = KEYWORDS(WORD("while", T_WHILE)),
    ['x' - '_'] = KEYWORDS(WORD("xor", T_LOGICAL_XOR)),
    ['y' - '_'] = KEYWORDS(WORD("yield", T_YIELD)),
};

TokenKind token_keyword(Span word)
{
    size_t initial = (size_t)(ascii_lower(word.data[0]) - '_');
    if (initial >= COUNT_OF(keywords_by_initial) || !keywords_by_initial[initial])
        return T_STRING;
    for (const Keyword *keyword = keywords_by_initial[initial]; keyword->length; keyword++) {
        if (keyword->length != word.length)
            continue;
        size_t i = 1;
        while (i < word.length && ascii_lower(word.data[i]) == keyword->text[i])
            i++;
        if (i == word.length)
            return keyword->kind;
    }
    return T_STRING;
}

bool token_is_semi_reserved(int kind)
{
    switch (kind) {
    case T_YIELD_FROM:
    case T_PRIVATE_SET:
    case T_PROTECTED_SET:
    case T_PUBLIC_SET:
    case T_HALT_COMPILER: return false;
    default: return kind >= T_INCLUDE && kind <= T_NS_C;
    }
}

uint32_t count_line_breaks(Span text)
{
    uint32_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (LIKELY((unsigned char)text.data[i] > '\r'))
            continue;
        if (text.data[i] == '\n')
            count++;
        else if (text.data[i] == '\r' && (i + 1 == text.length || text.data[i + 1] != '\n'))
            count++;
    }
    return count;
}
