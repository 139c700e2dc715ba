/* Types as text. */
#include "vm/lattice/lattice.h"

#include "base/chars.h"
#include "vm/array/shape.h"
#include "vm/object/class.h"
#include "vm/value/number.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct NamedBits {
    const char *name;
    TypeBits bits;
} NamedBits;

/* Wider ones first. */
static const NamedBits named_bits[] = {{"Any", T_ANY},
                                       {"Variable", T_VARIABLE},
                                       {"Value", T_VALUE},
#define X(NAME, text) {T_##NAME == T_PACKED ? "Array" : NULL, T_ARRAY}, {text, T_##NAME},
                                       TYPE_BIT_NAMES(X)
#undef X
};

enum { LONGEST_SHOWN_STRING = 40 };

static bool is_plain_character(char c)
{
    return c == '_' || char_is_alnum(c);
}

/* Only letters and digits stand for themselves, so that no reader of IR need know about quotes. */
static void show_string(const String *string, Text *out)
{
    text_append_char(out, '"');
    for (uint32_t i = 0; i < MIN(string->length, LONGEST_SHOWN_STRING); i++) {
        if (is_plain_character(string->data[i]))
            text_append_char(out, string->data[i]);
        else
            text_printf(out, "\\%02x", (unsigned char)string->data[i]);
    }
    text_printf(out, string->length > LONGEST_SHOWN_STRING ? "...\"" : "\"");
}

static void show_payload(Value value, Text *out)
{
    char buffer[FLOAT_TEXT_SIZE];
    text_append_char(out, '=');
    switch (value.type) {
    case TYPE_BOOL:
    case TYPE_INT: text_printf(out, "%" PRId64, value.integer); break;
    case TYPE_FLOAT: text_append(out, format_float(buffer, value.real, PRECISION_SHORTEST)); break;
    case TYPE_STRING: show_string(value.string, out); break;
    default: text_printf(out, "0x%" PRIx64, value.integer); break;
    }
}

static void show_refinement(Type type, TypeBits bits, Text *out)
{
    if (bits & T_OBJECT && type.cls) {
        const Class *cls = low_address(type.cls);
        text_printf(out, "%s%s", type.is_exact ? "=" : "<=", cls->name->data);
    }
    if (bits & T_RECORD && type.shape)
        text_printf(out, "#%" PRIx32, type.shape);
}

void type_show(Type type, Text *out)
{
    if (!type.bits)
        text_printf(out, "Nothing");
    if (type.is_uncounted && !type.is_constant)
        text_printf(out, "Shared|");
    TypeBits left = type.bits;
    for (const NamedBits *named = named_bits; named < named_bits + COUNT_OF(named_bits); named++) {
        if (!named->name || (left & named->bits) != named->bits)
            continue;
        text_printf(out, left == type.bits ? "%s" : "|%s", named->name);
        show_refinement(type, named->bits, out);
        left &= (TypeBits)~named->bits;
    }
    if (type.is_constant)
        show_payload(type_value(type), out);
}

static Value parse_string(const char *quoted)
{
    Text bytes = {0};
    for (const char *at = quoted + 1; *at && *at != '"'; at++) {
        bool is_escape = at[0] == '\\' && at[1] && at[2];
        text_append_char(&bytes, is_escape ? (char)strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += is_escape ? 2 : 0;
    }
    String *string = string_intern(text_span(&bytes));
    text_free(&bytes);
    return value_string(string);
}

static bool parse_constant(const char *text, Type *type)
{
    Value value = {.type = type_tag(*type)};
    char *end = NULL;
    if (type->bits == T_FLOAT)
        value.real = strtod(text, &end);
    else if (type->bits == T_STRING && *text == '"')
        value = parse_string(text);
    else if (type->bits == T_BOOL || type->bits == T_INT || type->bits == T_POINTER || type->bits == T_PLACE)
        value.integer = strtoll(text, &end, 0);
    else
        return false;
    *type = type_of_constant(value);
    return !end || (end != text && !*end);
}

/* One member of a union. */
static bool parse_member(const char *text, const TypeNames *names, Type *type)
{
    Span name = {text, strcspn(text, "<=")};
    const char *rest = text + name.length;
    *type = type_of(0);
    for (const NamedBits *named = named_bits; named < named_bits + COUNT_OF(named_bits); named++) {
        if (named->name && span_equal(name, span_of(named->name)))
            type->bits = named->bits;
    }
    if (!type->bits || !*rest)
        return type->bits;
    if (!(type->bits & T_OBJECT))
        return *rest == '=' && parse_constant(rest + 1, type);
    bool is_exact = *rest == '=';
    bool can_find = names && names->find_class && (is_exact || rest[1] == '=');
    const Class *cls = can_find ? names->find_class(span_of(rest + 2 - is_exact)) : NULL;
    if (cls)
        *type = type_union(type_of_class(cls, is_exact), type_restrict(*type, T_ANY & ~T_OBJECT));
    return cls;
}

bool type_parse(Span text, const TypeNames *names, Type *type)
{
    Text copy = {0};
    text_append(&copy, text);
    bool is_valid = true, is_shared = false;
    *type = type_of(0);
    for (char *rest = copy.data, *member; is_valid && (member = strsep(&rest, "|"));) {
        Type parsed = type_of(0);
        if (strcmp(member, "Shared") == 0)
            is_shared = true;
        else
            is_valid = parse_member(member, names, &parsed);
        *type = type_union(*type, parsed);
    }
    type->is_uncounted |= is_shared;
    text_free(&copy);
    return is_valid && type->bits;
}
