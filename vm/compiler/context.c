#include "vm/compiler/context.h"

#include "base/text.h"
#include "vm/compiler/emit.h"

static PRINTF_LIKE(2, 0) String *intern_vprintf(Compiler *c, const char *format, va_list arguments)
{
    Text text = {0};
    text_vprintf(&text, format, arguments);
    String *interned = intern(c, text_span(&text));
    text_free(&text);
    return interned;
}

String *intern_printf(Compiler *c, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    String *interned = intern_vprintf(c, format, arguments);
    va_end(arguments);
    return interned;
}

String *intern_optional(Compiler *c, Span text)
{
    return text.data ? intern(c, text) : NULL;
}

void compile_error(Compiler *c, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    c->result.message = intern_vprintf(c, format, arguments);
    va_end(arguments);
    c->result.failure = COMPILE_FATAL_ERROR;
    c->result.line = c->line;
    longjmp(c->on_error, 1);
}

void compile_diagnostic(Compiler *c, ErrorLevel level, const char *format, ...)
{
    if (c->is_muted)
        return;
    va_list arguments;
    va_start(arguments, format);
    vec_push(&c->scratch, &c->diagnostics,
             (UnitDiagnostic){level, c->line, intern_vprintf(c, format, arguments)});
    va_end(arguments);
}

Map *scratch_map(Compiler *c)
{
    vec_push(&c->scratch, &c->maps, arena_new(&c->scratch, Map));
    return vec_last(&c->maps);
}

Span scratch_lower(Compiler *c, Span text)
{
    char *lower = arena_alloc(&c->scratch, text.length + 1);
    for (size_t i = 0; i < text.length; i++)
        lower[i] = ascii_lower(text.data[i]);
    return (Span){lower, text.length};
}

Span scratch_join(Compiler *c, Span first, Span separator, Span last)
{
    size_t length = first.length + separator.length + last.length;
    char *joined = arena_alloc(&c->scratch, length + 1);
    memcpy(mempcpy(mempcpy(joined, first.data, first.length), separator.data, separator.length), last.data,
           last.length);
    return (Span){joined, length};
}

FuncDecl *function_enter(Compiler *c, const AstFunction *ast, FuncFlags flags)
{
    FuncDecl *decl = unit_new(c, FuncDecl);
    decl->flags = flags | (c->strict_types ? FUNC_STRICT_TYPES : 0);
    decl->unit = c->unit;
    decl->entry_count = 1;
    decl->first_line = decl->last_line = c->line;

    Function *fn = arena_new(&c->scratch, Function);
    fn->outer = c->fn;
    fn->decl = decl;
    fn->cls = c->cls;
    fn->ast = ast;
    fn->next_temp = fn->temp_end = FIRST_PROVISIONAL_TEMP;
    c->fn = fn;
    for (Slot fixed = 0; fixed < SLOT_FIRST_LOCAL; fixed++)
        local_add(c, NULL);
    return decl;
}

void function_leave(Compiler *c)
{
    Function *fn = c->fn;
    vec_free(&fn->code);
    vec_free(&fn->lines);
    vec_free(&fn->constants);
    vec_free(&fn->handlers);
    vec_free(&fn->switch_tables);
    vec_free(&fn->slot_names);
    vec_free(&fn->static_names);
    vec_free(&fn->static_defaults);
    map_free(&fn->constant_indexes);
    map_free(&fn->local_slots);
    map_free(&fn->loop_entries);
    map_free(&fn->static_set);
    map_free(&fn->goto_labels);
    c->fn = fn->outer;
}

const Function *source_function(const Compiler *c)
{
    const Function *fn = c->fn;
    while (fn->decl->flags & FUNC_THUNK)
        fn = fn->outer;
    return fn->ast && fn->cls == c->cls ? fn : NULL;
}

bool class_scope_is_known(const Compiler *c)
{
    const Function *fn = source_function(c);
    if (fn && fn->decl->flags & FUNC_CLOSURE)
        return false;
    return c->cls ? c->cls->decl->kind != KIND_TRAIT : fn != NULL;
}
