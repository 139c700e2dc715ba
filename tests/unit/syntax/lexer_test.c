#include "base/text.h"
#include "vm/syntax/lexer/lexer.h"

#include <criterion/criterion.h>

/* `expected` has each token's name, or its character, and leaves out whitespace. */
static void expect_kinds(const char *source, const char *expected)
{
    Lexer lexer = lexer_new(span_of(source), LEXING_CODE, false);
    Text kinds = {0};
    for (Token token; lexer_next(&lexer, &token), token.kind != T_END;) {
        if (token.kind < T_FIRST)
            text_printf(&kinds, " %c", token.kind);
        else if (token.kind != T_WHITESPACE)
            text_printf(&kinds, " %s", token_constant_name(token.kind) + strlen("T_"));
    }
    cr_expect_str_eq(text_chars(&kinds) + 1, expected);
    text_free(&kinds);
    lexer_free(&lexer);
}

Test(lexer, keywords_depend_on_their_neighbours)
{
    expect_kinds("CLASS $a->class a\\class", "CLASS VARIABLE OBJECT_OPERATOR STRING NAME_QUALIFIED");
    expect_kinds("enum A enum extends enum(", "ENUM STRING STRING EXTENDS STRING (");
    expect_kinds("yield /* */ from yield fromage", "YIELD_FROM YIELD STRING");
    expect_kinds("private(set) private (set)", "PRIVATE_SET PRIVATE ( STRING )");
    expect_kinds("( int ) (integral)", "INT_CAST ( STRING )");
}

Test(lexer, integers_overflow_into_floats)
{
    expect_kinds("9223372036854775807 9223372036854775808", "LNUMBER DNUMBER");
    expect_kinds("0x7FFF_FFFF_FFFF_FFFF 0x8000000000000000", "LNUMBER DNUMBER");
    expect_kinds("1. .5 1e3 1e 1_ 0x",
                 "DNUMBER DNUMBER DNUMBER LNUMBER STRING LNUMBER STRING LNUMBER STRING");
}

Test(lexer, strings_nest)
{
    expect_kinds("\"a $b[0] {$c[\"$d\"]}\"",
                 "\" ENCAPSED_AND_WHITESPACE VARIABLE [ NUM_STRING ] ENCAPSED_AND_WHITESPACE CURLY_OPEN "
                 "VARIABLE [ \" VARIABLE \" ] } \"");
    expect_kinds("<<<A\n AB\n A;", "START_HEREDOC ENCAPSED_AND_WHITESPACE END_HEREDOC ;");
}

Test(lexer, tokens_cover_any_source_and_count_its_lines)
{
    static const char *const pieces[] = {"<?php ", "?>",    "<<<A\n", "<<<'A'\n", "\nA",  "\"", "'", "`",
                                         "$a",     "${",    "{$",     "{",        "}",    "[",  "]", "->",
                                         "\\",     "/*",    "*/",     "#",        "\n",   " ",  "1", "e",
                                         ".",      "yield", "(",      "&",        "\xFF", "b"};
    unsigned seed = 1;
    for (int round = 0; round < 5000; round++) {
        Text source = {0};
        for (int i = 0; i < 16; i++)
            text_append(&source, span_of(pieces[(size_t)rand_r(&seed) % COUNT_OF(pieces)]));
        Lexer lexer = lexer_new(text_span(&source), LEXING_CODE, true);
        Span covered = {source.data, 0};
        bool is_exact = true;
        for (Token token; lexer_next(&lexer, &token), token.kind != T_END;
             covered.length += token.text.length)
            is_exact &= token.text.data == covered.data + covered.length &&
                        token.line == 1 + count_line_breaks(covered);
        if (!is_exact || covered.length != source.length)
            cr_assert_fail("%s", source.data);
        lexer_free(&lexer);
        text_free(&source);
    }
}
