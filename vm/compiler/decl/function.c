/* Functions, closures, and the bodies of methods and hooks. */
#include "vm/compiler/decl/declarations.h"
#include "vm/compiler/stmt/stmt.h"

const char *function_title(Compiler *c)
{
    const FuncDecl *decl = c->fn->decl;
    if (!c->cls || decl->flags & FUNC_CLOSURE)
        return decl->name->data;
    return scratch_join(c, span_of(current_class_name(c)), SPAN("::"), string_span(decl->name)).data;
}

static bool may_be_generator(const TypeHint *type)
{
    for (uint32_t i = 0; i < type->class_count; i++) {
        const String *key = type->classes[i].name.name->key;
        if (string_is(key, "generator") || string_is(key, "iterator") || string_is(key, "traversable"))
            return true;
    }
    return !hint_is_declared(type) || type->mask & (HINT_OBJECT | HINT_ITERABLE);
}

static void compile_return_type(Compiler *c, const AstFunction *ast)
{
    FuncDecl *decl = c->fn->decl;
    decl->return_type = compile_hint(c, ast->return_type);
    if (!ast->return_type && ast->kind == AST_FUNCTION_METHOD && is_word(ast->name, "__tostring"))
        decl->return_type.mask = HINT_STRING;
    uint32_t mask = decl->return_type.mask;
    if (ast->returns_ref && mask & HINT_VOID)
        compile_diagnostic(c, E_DEPRECATED, "%s(): Returning by reference from a void function is deprecated",
                           function_title(c));
    if (ast->is_generator && !may_be_generator(&decl->return_type))
        compile_error(c, "Generator return type must be a supertype of Generator, %s given",
                      hint_text(&decl->return_type));
    if (decl->flags & FUNC_NO_DISCARD && mask & (HINT_VOID | HINT_NEVER))
        compile_error(c, "A %s %s does not return a value, but #[\\NoDiscard] requires a return value",
                      mask & HINT_VOID ? "void" : "never returning", c->cls ? "method" : "function");
}

/* The slot of the closure itself, then those of the variables that `use` names. */
static void declare_captures(Compiler *c, const AstFunction *ast)
{
    FuncDecl *decl = c->fn->decl;
    decl->closure_slot = local_add(c, NULL);
    vec_each(use, &ast->uses) {
        if (is_exactly(use->name, "this"))
            compile_error(c, "Cannot use $this as lexical variable");
        if (is_superglobal(use->name) || is_exactly(use->name, "GLOBALS"))
            compile_error(c, "Cannot use auto-global as lexical variable");
        Slot earlier = local_find(c, use->name);
        if (earlier > decl->closure_slot)
            compile_error(c, "Cannot use variable $%.*s twice", SPAN_ARGS(use->name));
        if (earlier)
            compile_error(c, "Cannot use lexical variable $%.*s as a parameter name", SPAN_ARGS(use->name));
        local_slot(c, use->name);
    }
    decl->capture_count = ast->uses.count;
}

static void finish_captures(Compiler *c, const AstFunction *ast)
{
    FuncDecl *decl = c->fn->decl;
    /* An arrow function captures each variable that it names, and those are all its other locals. */
    if (ast->kind == AST_FUNCTION_ARROW)
        decl->capture_count = c->fn->slot_names.count - decl->closure_slot - 1;
    bool *is_ref = unit_array(c, bool, decl->capture_count);
    for (uint32_t i = 0; i < ast->uses.count; i++)
        is_ref[i] = ast->uses.items[i].by_ref;
    decl->capture_is_ref = is_ref;
}

static void emit_generator_start(Compiler *c)
{
    Slot mark = temp_mark(c);
    emit(c, (Insn){OP_RETURN, .b = emit_value(c, mark, (Insn){OP_NEW_GENERATOR, .b = new_entry_point(c)})});
    temp_reset(c, mark);
    jump_target(c);
}

static void compile_body(Compiler *c, const AstFunction *ast)
{
    compile_promotions(c);
    if (ast->is_generator)
        emit_generator_start(c);
    if (ast->body) {
        c->fn->body = ast->body->block;
        compile_statements(c, ast->body->block);
    } else if (c->fn->decl->return_type.mask & (ast->kind == AST_FUNCTION_HOOK ? HINT_VOID : HINT_NEVER)) {
        compile_effect(c, ast->short_body);
    } else {
        compile_return(c, ast->short_body);
    }
    c->line = ast->end_line;
    compile_final_return(c);
}

FuncDecl *compile_function(Compiler *c, const AstFunction *ast, String *name, Modifiers modifiers)
{
    bool is_closure = ast->kind == AST_FUNCTION_CLOSURE || ast->kind == AST_FUNCTION_ARROW;
    bool is_hook = ast->kind == AST_FUNCTION_HOOK;
    FuncFlags flags = (is_closure ? FUNC_CLOSURE : 0) | (is_hook ? FUNC_HOOK : 0) |
                      (ast->returns_ref ? FUNC_RETURNS_REF : 0) | (ast->is_generator ? FUNC_GENERATOR : 0);
    c->line = ast->line;
    FuncDecl *decl = function_enter(c, ast, flags);
    decl->name = name;
    decl->modifiers = modifiers;
    decl->last_line = ast->end_line;
    decl->doc_comment = intern_optional(c, ast->doc_comment);
    decl->hooked_property = is_hook ? c->cls->property : NULL;
    decl->attributes =
        compile_attributes(c, ast->attributes, is_closure || !c->cls ? TARGET_FUNCTION : TARGET_METHOD, 0);
    if (attribute_find(decl->attributes, SPAN("deprecated")))
        decl->flags |= FUNC_DEPRECATED;
    compile_return_type(c, ast);
    declare_params(c);
    if (is_closure)
        declare_captures(c, ast);
    compile_params(c);

    if (ast->body || ast->short_body)
        compile_body(c, ast);
    else
        c->fn->code.count = c->fn->lines.count = 0;
    if (is_closure)
        finish_captures(c, ast);
    emit_finish(c);
    function_leave(c);
    return decl;
}

void compile_function_declaration(Compiler *c, const AstFunction *ast, bool is_top_level)
{
    c->line = ast->line;
    String *name = names_declare(c, NAME_FUNCTION, ast->name);
    if (is_word(string_span(name), "__autoload"))
        compile_error(c, "__autoload() is no longer supported, use spl_autoload_register() instead");
    if (is_word(ast->name, "assert"))
        compile_error(
            c, "Defining a custom assert() function is not allowed, as the function has special semantics");

    name_intern_for(c->strings, NAME_FUNCTION, string_span(name)); /* for function_declare */
    ClassBuilder *cls = c->cls;
    c->cls = NULL;
    const FuncDecl *decl = compile_function(c, ast, name, 0);
    c->cls = cls;
    c->line = ast->line;
    if (is_top_level)
        vec_push(&c->scratch, &c->functions, decl);
    else
        emit(c, (Insn){OP_DECLARE_FUNCTION, .b = constant(c, value_pointer(decl))});
}

static String *closure_name(Compiler *c, const AstFunction *ast)
{
    const Function *outer = source_function(c);
    if (!outer)
        return intern_printf(c, "{closure:%s:%u}", c->unit->path->data, ast->line);
    bool is_nested = outer->decl->flags & FUNC_CLOSURE;
    Span title = string_span(outer->decl->name);
    if (outer->cls && !is_nested)
        title = scratch_join(c, string_span(outer->cls->decl->name.written), SPAN("::"), title);
    String *end = intern_printf(c, "%s:%u}", is_nested ? "" : "()", ast->line);
    return intern(c, scratch_join(c, SPAN("{closure:"), title, string_span(end)));
}

static const FuncDecl *closure_decl(Compiler *c, const AstFunction *ast)
{
    FuncDecl *decl = map_get_word(&c->closures, (uintptr_t)ast);
    if (!decl) {
        decl = compile_function(c, ast, closure_name(c, ast), ast->modifiers & AST_STATIC ? MOD_STATIC : 0);
        map_set_word(&c->closures, (uintptr_t)ast, decl);
    }
    return decl;
}

static Operand captured_variable(Compiler *c, const FuncDecl *decl, uint32_t index)
{
    return in_slot(local_slot(c, string_span(decl->slot_names[decl->closure_slot + 1 + index])));
}

/* PHP makes the closure before it warns of an unset variable. A parameter is not worth the second look. */
static bool warns_afterwards(Compiler *c, const AstFunction *ast, const FuncDecl *decl, uint32_t index)
{
    return index < ast->uses.count && !decl->capture_is_ref[index] &&
           operand_index(captured_variable(c, decl, index)) >= SLOT_FIRST_LOCAL + c->fn->decl->param_count;
}

Operand compile_closure(Compiler *c, const AstFunction *ast)
{
    const FuncDecl *decl = closure_decl(c, ast);
    Slot mark = temp_mark(c);
    for (uint32_t i = 0; i < decl->capture_count; i++) {
        Opcode opcode = ast->kind == AST_FUNCTION_ARROW     ? OP_CAPTURE
                        : decl->capture_is_ref[i]           ? OP_MAKE_REF
                        : warns_afterwards(c, ast, decl, i) ? OP_MOVE_QUIET
                                                            : OP_MOVE;
        c->line = i < ast->uses.count ? ast->uses.items[i].line : ast->line;
        emit_value(c, mark + i, (Insn){opcode, .b = captured_variable(c, decl, i)});
    }
    c->line = ast->line;
    Operand closure = emit_value(c, mark,
                                 (Insn){OP_NEW_CLOSURE, .b = consumed(mark), .c = decl->capture_count,
                                        .d = constant(c, value_pointer(decl))});
    for (uint32_t i = 0; i < ast->uses.count; i++) {
        c->line = ast->uses.items[i].line;
        if (warns_afterwards(c, ast, decl, i))
            emit(c, (Insn){OP_FREE, .b = captured_variable(c, decl, i)});
    }
    c->line = ast->end_line;
    return closure;
}
