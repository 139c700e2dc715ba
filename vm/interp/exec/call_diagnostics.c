/* How messages name a function and its arguments, and what a call can warn of. */
#include "vm/interp/call.h"
#include "vm/interp/exec/shared.h"
#include "vm/object/attribute.h"
#include "vm/value/string_builder.h"

String *func_display_name(const Func *func)
{
    if (!func->scope)
        return string_retain(func->name);
    return string_concat_spans(span_of(func->scope->name->data), SPAN("::"), string_span(func->name));
}

String *argument_label(const Func *func, uint32_t position)
{
    bool is_anonymous = func->scope && func->scope->decl->flags & DECL_ANONYMOUS;
    String *name = is_anonymous ? func->scope->name : func_display_name(func); /* PHP's ends at the NUL */
    bool is_named = position < func->decl->param_count;
    String *label =
        string_printf("%s(): Argument #%u%s%s%s", name->data, position + 1, is_named ? " ($" : "",
                      is_named ? func->decl->params[position].name->data : "", is_named ? ")" : "");
    string_release(name);
    return label;
}

bool warn_value_for_reference(const Func *func, uint32_t position)
{
    String *label = argument_label(func, position);
    raise_warning("%s must be passed by reference, value given", label->data);
    string_release(label);
    return !exception_pending();
}

/* Raises `opening name() closing suffix`, and takes the suffix, which is NULL if it threw. */
static bool raise_about(const Func *func, ErrorLevel level, const char *opening, const char *closing,
                        String *suffix)
{
    enum { USUAL_MESSAGE_LENGTH = 160 };
    if (!suffix)
        return false;
    StringBuilder message = {0};
    builder_reserve(&message, USUAL_MESSAGE_LENGTH);
    const Span parts[] = {span_of(opening),
                          SPAN(" "),
                          func->scope ? span_of(func->scope->name->data) : SPAN(""),
                          func->scope ? SPAN("::") : SPAN(""),
                          span_of(func->name->data),
                          SPAN("() "),
                          span_of(closing),
                          string_span(suffix)};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        builder_append(&message, parts[i]);
    string_release(suffix);
    return raise_message(level, running_location(), builder_finish(&message));
}

bool warn_deprecated_function(const Func *func)
{
    return raise_about(func, func->decl->builtin ? E_DEPRECATED : E_USER_DEPRECATED,
                       func->scope ? "Method" : "Function", "is deprecated",
                       deprecation_suffix(func->decl->attributes, func->scope));
}

bool warn_discarded(const Func *func)
{
    return raise_about(func, func->decl->builtin ? E_WARNING : E_USER_WARNING,
                       func->scope ? "The return value of method" : "The return value of function",
                       "should either be used or intentionally ignored by casting it as (void)",
                       no_discard_suffix(func->decl->attributes, func->scope));
}

bool throw_value_for_reference(const Func *func, uint32_t position)
{
    String *label = argument_label(func, position);
    throw_plain_error("%s could not be passed by reference", label->data);
    string_release(label);
    return false;
}
