/* The prototype of a builtin's C function, and the thunk that calls it. */
#include "vm/builtin/stubgen/stubgen.h"

#include <stdio.h>

static const char *const c_types[] = {
    [NATIVE_INT] = "int64_t ",
    [NATIVE_FLOAT] = "double ",
    [NATIVE_BOOL] = "bool ",
    [NATIVE_STRING] = "String *",
    [NATIVE_PATH] = "String *",
    [NATIVE_ARRAY] = "Array *",
    [NATIVE_OBJECT] = "Object *",
    [NATIVE_RESOURCE] = "Resource *",
    [NATIVE_CALLABLE] = "const Callable *",
    [NATIVE_VALUE] = "Value ",
    [NATIVE_PLACE] = "Value *",
    [NATIVE_VARARGS] = "VarArgs ",
    [NATIVE_NAMED_VARARGS] = "NamedVarArgs ",
};

/* Names stand in comments, since a PHP name may be a keyword or a macro in C. */
void write_prototype(Text *header, const Signature *signature)
{
    const AstFunction *function = signature->function;
    text_printf(header, "Value php_%.*s(", SPAN_ARGS(signature->c_name));
    if (signature->is_method)
        text_printf(header, function->modifiers & AST_STATIC ? "Class *called" : "Object *self");
    else if (!function->params.count)
        text_printf(header, "void");
    for (uint32_t i = 0; i < function->params.count; i++)
        text_printf(header, "%s%s/* %.*s */", i || signature->is_method ? ", " : "",
                    c_types[signature->kinds[i]], SPAN_ARGS(function->params.items[i].name));
    text_printf(header, ");\n");
}

static void write_argument(Text *source, const AstParam *param, NativeKind kind, uint32_t position)
{
    char value[64];
    snprintf(value, sizeof(value),
             param->default_value ? "thunk_optional(args, argc, extra, %u)" : "args[%u]", position);
    switch (kind) {
    case NATIVE_INT:
    case NATIVE_BOOL: text_printf(source, "%s.integer", value); break;
    case NATIVE_FLOAT: text_printf(source, "%s.real", value); break;
    case NATIVE_VALUE: text_printf(source, "%s", value); break;
    case NATIVE_CALLABLE: text_printf(source, "extra[%u].pointer", position); break;
    case NATIVE_PLACE: text_printf(source, "thunk_place(args, argc, %u)", position); break;
    case NATIVE_VARARGS: text_printf(source, "thunk_rest(args, argc, %u)", position); break;
    case NATIVE_NAMED_VARARGS:
        text_printf(source, "thunk_named_rest(args, argc, extra, %u)", position);
        break;
    default: {
        bool is_always_there =
            !param->default_value &&
            (!param->type || (param->type->kind == AST_TYPE_NAME && !param->type->nullable));
        text_printf(source, is_always_there ? "(void *)%s.counted" : "thunk_nullable(%s)", value);
    }
    }
}

void write_thunk(Text *source, const Signature *signature, uint32_t number)
{
    const AstFunction *function = signature->function;
    text_printf(source,
                "static Value thunk_%u(CallContext context, Value *args, uint32_t argc, const Value *extra)\n"
                "{\n    return php_%.*s(",
                number, SPAN_ARGS(signature->c_name));
    if (signature->is_method)
        text_printf(source,
                    function->modifiers & AST_STATIC ? "thunk_class(context)" : "(Object *)context.bits");
    for (uint32_t i = 0; i < function->params.count; i++) {
        if (i || signature->is_method)
            text_printf(source, ", ");
        write_argument(source, &function->params.items[i], signature->kinds[i], i);
    }
    text_printf(source, ");\n}\n\n");
}
