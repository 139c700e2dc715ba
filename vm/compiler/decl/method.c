/* Methods: their modifiers, and the signatures that PHP asks of the magic ones. */
#include "vm/compiler/decl/declarations.h"

enum { ANY_ARITY = -1, NO_RETURN_TYPE = 1U << 30 };

typedef struct MagicMethod {
    const char *name;
    int arity;
    uint32_t return_type; /* zero for any */
    uint32_t param_types[2];
    bool is_static;
    bool may_be_hidden;
} MagicMethod;

static const MagicMethod magic_methods[] = {
    {"__construct", ANY_ARITY, NO_RETURN_TYPE, .may_be_hidden = true},
    {"__destruct", 0, NO_RETURN_TYPE, .may_be_hidden = true},
    {"__clone", 0, HINT_VOID, .may_be_hidden = true},
    {"__get", 1, 0, {HINT_STRING}},
    {"__set", 2, HINT_VOID, {HINT_STRING}},
    {"__unset", 1, HINT_VOID, {HINT_STRING}},
    {"__isset", 1, HINT_BOOL, {HINT_STRING}},
    {"__call", 2, 0, {HINT_STRING, HINT_ARRAY}},
    {"__callstatic", 2, 0, {HINT_STRING, HINT_ARRAY}, .is_static = true},
    {"__tostring", 0, HINT_STRING},
    {"__debuginfo", 0, HINT_ARRAY | HINT_NULL},
    {"__serialize", 0, HINT_ARRAY},
    {"__unserialize", 1, HINT_VOID, {HINT_ARRAY}},
    {"__set_state", 1, HINT_OBJECT, {HINT_ARRAY}, .is_static = true},
    {"__invoke", ANY_ARITY},
    {"__sleep", 0, HINT_ARRAY},
    {"__wakeup", 0, HINT_VOID},
};

static void check_magic_arity(Compiler *c, const FuncDecl *decl, uint32_t arity)
{
    const char *cls = current_class_name(c), *name = decl->name->data;
    if (decl->param_count != arity && arity == 0)
        compile_error(c, "Method %s::%s() cannot take arguments", cls, name);
    if (decl->param_count != arity)
        compile_error(c, "Method %s::%s() must take exactly %u argument%s", cls, name, arity,
                      arity > 1 ? "s" : "");
    if (arity && decl->flags & FUNC_HAS_REF_PARAMS)
        compile_error(c, "Method %s::%s() cannot take arguments by reference", cls, name);
}

static void check_magic_return_type(Compiler *c, const FuncDecl *decl, uint32_t allowed)
{
    const char *cls = current_class_name(c), *name = decl->name->data;
    const TypeHint *type = &decl->return_type;
    if (allowed == NO_RETURN_TYPE && hint_is_declared(type))
        compile_error(c, "Method %s::%s() cannot declare a return type", cls, name);
    if (decl->flags & FUNC_NO_DISCARD && (allowed == NO_RETURN_TYPE || allowed == HINT_VOID))
        compile_error(c, "Method %s::%s cannot be #[\\NoDiscard]", cls, name);
    uint32_t mask = type->mask & ~(HINT_STATIC | HINT_FALSE | HINT_TRUE | HINT_NEVER);
    mask |= type->class_count || type->mask & HINT_STATIC ? HINT_OBJECT : 0;
    mask |= type->mask & (HINT_FALSE | HINT_TRUE) ? HINT_BOOL : 0;
    if (mask & ~allowed)
        compile_error(c, "%s::%s(): Return type must be %s when declared", cls, name,
                      hint_text(&(TypeHint){allowed}));
}

static void check_magic_method(Compiler *c, const FuncDecl *decl, const MagicMethod *rules)
{
    const char *cls = current_class_name(c), *name = decl->name->data;
    if (rules->arity != ANY_ARITY)
        check_magic_arity(c, decl, (uint32_t)rules->arity);
    if (((decl->modifiers & MOD_STATIC) != 0) != rules->is_static)
        compile_error(c, "Method %s::%s() %s be static", cls, name, rules->is_static ? "must" : "cannot");
    if (!(decl->modifiers & MOD_PUBLIC) && !rules->may_be_hidden)
        compile_diagnostic(c, E_WARNING, "The magic method %s::%s() must have public visibility", cls, name);
    for (int i = 0; i < rules->arity; i++) {
        const Param *param = &decl->params[i];
        if (rules->param_types[i] && hint_is_declared(&param->type) &&
            !(param->type.mask & rules->param_types[i]))
            compile_error(c, "%s::%s(): Parameter #%d ($%s) must be of type %s when declared", cls, name,
                          i + 1, param->name->data, hint_text(&(TypeHint){rules->param_types[i]}));
    }
    if (rules->return_type)
        check_magic_return_type(c, decl, rules->return_type);
}

static void check_explicitly_abstract(Compiler *c, const char *name)
{
    const ClassDecl *decl = c->cls->decl;
    if (decl->modifiers & MOD_ABSTRACT || decl->kind == KIND_TRAIT)
        return;
    if (decl->flags & DECL_ANONYMOUS)
        compile_error(c, "Anonymous class method %s() must not be abstract", name);
    if (decl->kind != KIND_CLASS)
        compile_error(c, "%s method %s::%s() must not be abstract",
                      decl->kind == KIND_ENUM ? "Enum" : "Interface", current_class_name(c), name);
    compile_error(c, "Class %s declares abstract method %s() and must therefore be declared abstract",
                  current_class_name(c), name);
}

static Modifiers method_modifiers(Compiler *c, const AstFunction *ast, const char *name)
{
    Modifiers modifiers = convert_modifiers(ast->modifiers);
    const char *cls = current_class_name(c);
    ClassKind kind = c->cls->decl->kind;
    if (modifiers & MOD_PRIVATE && modifiers & MOD_FINAL && !is_word(ast->name, "__construct"))
        compile_diagnostic(c, E_COMPILE_WARNING,
                           "Private methods cannot be final as they are never overridden by other classes");
    if (modifiers & MOD_ABSTRACT)
        check_explicitly_abstract(c, name);
    if (kind == KIND_INTERFACE) {
        if (!(modifiers & MOD_PUBLIC))
            compile_error(c, "Access type for interface method %s::%s() must be public", cls, name);
        if (modifiers & MOD_FINAL)
            compile_error(c, "Interface method %s::%s() must not be final", cls, name);
        modifiers |= MOD_ABSTRACT;
    }
    const char *what = kind == KIND_INTERFACE ? "Interface" : "Abstract";
    if (modifiers & MOD_ABSTRACT && modifiers & MOD_PRIVATE && kind != KIND_TRAIT)
        compile_error(c, "%s function %s::%s() cannot be declared private", what, cls, name);
    if (modifiers & MOD_ABSTRACT && ast->body)
        compile_error(c, "%s function %s::%s() cannot contain body", what, cls, name);
    if (!(modifiers & MOD_ABSTRACT) && !ast->body)
        compile_error(c, "Non-abstract method %s::%s() must contain body", cls, name);
    return modifiers;
}

void compile_method(Compiler *c, const AstFunction *ast)
{
    c->line = ast->line;
    String *name = intern(c, ast->name);
    Modifiers modifiers = method_modifiers(c, ast, name->data);
    Span key = scratch_lower(c, ast->name);
    if (map_get_text(c->cls->method_names, key))
        compile_error(c, "Cannot redeclare %s::%s()", current_class_name(c), name->data);
    map_set_text(c->cls->method_names, key, name);

    const FuncDecl *decl = compile_function(c, ast, name, modifiers);
    vec_push(&c->scratch, &c->cls->methods, decl);
    c->line = ast->line;
    for (size_t i = 0; i < COUNT_OF(magic_methods) && key.data[0] == '_'; i++) {
        if (span_equal(key, span_of(magic_methods[i].name)))
            check_magic_method(c, decl, &magic_methods[i]);
    }
}
