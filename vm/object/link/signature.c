/* A method's signature as the messages about inheritance print it. */
#include "vm/object/link/linker.h"

#include "vm/array/array.h"
#include "vm/object/type_check.h"
#include "vm/value/string_builder.h"

#include <ctype.h>

static void append_type(StringBuilder *text, const TypeHint *type, Class *scope)
{
    String *name = hint_to_string(type, (HintScope){scope});
    builder_append_string(text, name);
    string_release(name);
}

static void append_literal(StringBuilder *text, Value literal)
{
    enum { SHOWN_BYTES = 10 };
    switch (literal.type) {
    case TYPE_NULL: builder_append_chars(text, "null"); break;
    case TYPE_BOOL: builder_append_chars(text, literal.integer ? "true" : "false"); break;
    case TYPE_ARRAY: builder_append_chars(text, array_count(literal.array) ? "[...]" : "[]"); break;
    case TYPE_STRING:
        builder_printf(text, "'%.*s%s'", (int)MIN(literal.string->length, SHOWN_BYTES), literal.string->data,
                       literal.string->length > SHOWN_BYTES ? "..." : "");
        break;
    default: builder_append_value(text, literal);
    }
}

static bool names_a_constant(const String *source)
{
    for (uint32_t i = 0; i < source->length; i++) {
        unsigned char byte = source->data[i];
        if (byte < 0x80 && !isalnum(byte) && !strchr("_\\:", byte))
            return false;
    }
    return true;
}

static void append_default(StringBuilder *text, const FuncDecl *decl, const Param *param)
{
    const String *source = param->default_text;
    builder_append_chars(text, " = ");
    if (source && !decl->unit)
        builder_append_string(text, source);
    else if (source)
        builder_append_chars(text, names_a_constant(source) ? source->data + (source->data[0] == '\\')
                                                            : "<expression>");
    else if (param->default_value.literal.type != TYPE_UNDEF)
        append_literal(text, param->default_value.literal);
    else
        builder_append_chars(text, "<default>");
}

String *method_signature(const Func *method, Class *scope)
{
    const FuncDecl *decl = method->decl;
    StringBuilder text = {0};
    builder_printf(&text, "%s%s::%s(", decl->flags & FUNC_RETURNS_REF ? "& " : "", method->scope->name->data,
                   method->name->data);
    for (uint32_t i = 0; i < decl->param_count + !!(decl->flags & FUNC_VARIADIC); i++) {
        const Param *param = &decl->params[i];
        builder_append_chars(&text, i ? ", " : "");
        if (hint_is_declared(&param->type)) {
            append_type(&text, &param->type, scope);
            builder_append_char(&text, ' ');
        }
        builder_printf(&text, "%s%s$%s", param->flags & PARAM_BY_REF ? "&" : "",
                       i == decl->param_count ? "..." : "", param->name->data);
        if (i >= decl->required_count && i < decl->param_count)
            append_default(&text, decl, param);
    }
    builder_append_char(&text, ')');
    if (hint_is_declared(&decl->return_type)) {
        builder_append_chars(&text, ": ");
        append_type(&text, &decl->return_type, scope);
    }
    return builder_finish(&text);
}
