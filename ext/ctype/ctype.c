/* Tests of every byte in a string, in the request's locale. */
#include "ext/ctype/ctype.stub.h"

#include "ext/standard/string/locale.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <ctype.h>

typedef enum CharacterClass {
    DIGIT = 1 << 0,
    HEX_LETTER = 1 << 1,
    LOWER = 1 << 2,
    UPPER = 1 << 3,
    PUNCTUATION = 1 << 4,
    BLANK = 1 << 5,
    LINE_SPACE = 1 << 6,
    CONTROL = 1 << 7,
} CharacterClass;

static const uint8_t ascii_classes[128] = {
    [0 ... 8] = CONTROL,
    ['\t' ... '\r'] = CONTROL | LINE_SPACE,
    [14 ... 31] = CONTROL,
    [' '] = BLANK,
    ['!' ... '/'] = PUNCTUATION,
    ['0' ... '9'] = DIGIT,
    [':' ... '@'] = PUNCTUATION,
    ['A' ... 'F'] = UPPER | HEX_LETTER,
    ['G' ... 'Z'] = UPPER,
    ['[' ... '`'] = PUNCTUATION,
    ['a' ... 'f'] = LOWER | HEX_LETTER,
    ['g' ... 'z'] = LOWER,
    ['{' ... '~'] = PUNCTUATION,
    [127] = CONTROL,
};

/* The C library's test, which only bytes beyond ASCII need. */
typedef int LocaleTest(int c, locale_t locale);

ALWAYS_INLINE bool byte_passes(unsigned char c, int classes, LocaleTest *test)
{
    if (LIKELY(c < COUNT_OF(ascii_classes)))
        return ascii_classes[c] & classes;
    locale_t locale = request_locale();
    return locale && test(c, locale);
}

/* An int within a byte's range is that byte; any other stands for its decimal digits. */
static COLD Value test_non_string(Value value, int classes, LocaleTest *test)
{
    builtin_deprecated("Argument of type %s will be interpreted as string in the future",
                       value_type_name(value));
    if (value.type != TYPE_INT)
        return value_bool(false);
    if (value.integer >= INT8_MIN && value.integer <= UINT8_MAX)
        return value_bool(byte_passes((unsigned char)value.integer, classes, test));
    return value_bool((classes & DIGIT) && (value.integer > 0 || (classes & PUNCTUATION)));
}

ALWAYS_INLINE Value test_all(Value text, int classes, LocaleTest *test)
{
    if (UNLIKELY(text.type != TYPE_STRING))
        return test_non_string(text, classes, test);
    for (uint32_t i = 0; i < text.string->length; i++)
        if (!byte_passes((unsigned char)text.string->data[i], classes, test))
            return value_bool(false);
    return value_bool(text.string->length > 0);
}

Value php_ctype_alnum(Value text)
{
    return test_all(text, LOWER | UPPER | DIGIT, isalnum_l);
}

Value php_ctype_alpha(Value text)
{
    return test_all(text, LOWER | UPPER, isalpha_l);
}

Value php_ctype_cntrl(Value text)
{
    return test_all(text, CONTROL, iscntrl_l);
}

Value php_ctype_digit(Value text)
{
    return test_all(text, DIGIT, isdigit_l);
}

Value php_ctype_lower(Value text)
{
    return test_all(text, LOWER, islower_l);
}

Value php_ctype_graph(Value text)
{
    return test_all(text, LOWER | UPPER | DIGIT | PUNCTUATION, isgraph_l);
}

Value php_ctype_print(Value text)
{
    return test_all(text, LOWER | UPPER | DIGIT | PUNCTUATION | BLANK, isprint_l);
}

Value php_ctype_punct(Value text)
{
    return test_all(text, PUNCTUATION, ispunct_l);
}

Value php_ctype_space(Value text)
{
    return test_all(text, BLANK | LINE_SPACE, isspace_l);
}

Value php_ctype_upper(Value text)
{
    return test_all(text, UPPER, isupper_l);
}

Value php_ctype_xdigit(Value text)
{
    return test_all(text, DIGIT | HEX_LETTER, isxdigit_l);
}
