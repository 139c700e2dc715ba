#include "vm/compiler/names.h"

static const char *const kind_words[NAME_KIND_COUNT] = {
    [NAME_FUNCTION] = "function ", [NAME_CLASS] = "", [NAME_CONSTANT] = "const "};

void names_reset(Compiler *c)
{
    for (int kind = 0; kind < NAME_KIND_COUNT; kind++) {
        c->names.imports[kind] = scratch_map(c);
        c->names.declared[kind] = scratch_map(c);
    }
}

/* What follows the last backslash. */
static Span unqualified_part(Span name)
{
    const char *slash = memrchr(name.data, '\\', name.length);
    return slash ? (Span){slash + 1, (size_t)(name.data + name.length - slash - 1)} : name;
}

static Span alias_key(Compiler *c, NameKind kind, Span alias)
{
    return kind == NAME_CONSTANT ? alias : scratch_lower(c, alias);
}

static Span in_namespace(Compiler *c, Span name)
{
    return c->names.namespace ? scratch_join(c, string_span(c->names.namespace), SPAN("\\"), name) : name;
}

String *names_find_import(Compiler *c, NameKind kind, Span alias)
{
    const Map *imports = c->names.imports[kind];
    return imports->count ? map_get_text(imports, alias_key(c, kind, alias)) : NULL;
}

static bool is_reserved_class_name(Span name)
{
    static const char *const words[] = {"bool",     "false",  "float",  "int",   "null",    "parent",
                                        "self",     "static", "string", "true",  "void",    "never",
                                        "iterable", "object", "mixed",  "array", "callable"};
    Span last = unqualified_part(name);
    for (size_t i = 0; i < COUNT_OF(words) && last.length; i++) {
        if (ascii_lower(last.data[0]) == words[i][0] && span_equal_folded(last, span_of(words[i])))
            return true;
    }
    return false;
}

void names_import(Compiler *c, const AstUse *use)
{
    NameKind kind = use->kind == AST_USE_CLASS      ? NAME_CLASS
                    : use->kind == AST_USE_FUNCTION ? NAME_FUNCTION
                                                    : NAME_CONSTANT;
    Span alias = use->alias.data ? use->alias : unqualified_part(use->name);
    if (!use->alias.data && alias.length == use->name.length && !c->names.namespace)
        compile_diagnostic(c, E_WARNING, "The use statement with non-compound name '%.*s' has no effect",
                           SPAN_ARGS(alias));
    if (kind == NAME_CLASS && is_reserved_class_name(alias))
        compile_error(c, "Cannot use %.*s as %.*s because '%.*s' is a special class name",
                      SPAN_ARGS(use->name), SPAN_ARGS(alias), SPAN_ARGS(alias));

    Span key = alias_key(c, kind, alias);
    String *declared = map_get_text(c->names.declared[kind], key);
    if ((declared && !span_equal_folded(string_span(declared), use->name)) ||
        map_get_text(c->names.imports[kind], key))
        compile_error(c, "Cannot use %s%.*s as %.*s because the name is already in use", kind_words[kind],
                      SPAN_ARGS(use->name), SPAN_ARGS(alias));
    map_set_text(c->names.imports[kind], key, intern(c, use->name));
}

String *names_declare(Compiler *c, NameKind kind, Span name)
{
    String *full = intern(c, in_namespace(c, name));
    String *import = names_find_import(c, kind, name);
    if (import && kind == NAME_CONSTANT && import != full)
        compile_error(c, "Cannot declare const %s because the name is already in use", full->data);
    if (import && !string_equal_folded(import, full))
        compile_error(c, "Cannot redeclare %s %s%s (previously declared as local import)",
                      kind == NAME_CLASS ? "class" : "function", full->data, kind == NAME_CLASS ? "" : "()");
    map_set_text(c->names.declared[kind], alias_key(c, kind, name), full);
    return full;
}

ClassRef class_ref_of_text(Span text)
{
    if (is_word(text, "self"))
        return CLASS_SELF;
    if (is_word(text, "parent"))
        return CLASS_PARENT;
    return is_word(text, "static") ? CLASS_STATIC : CLASS_NAMED;
}

ClassRef class_ref_of(AstName name)
{
    return name.kind == AST_NAME_UNQUALIFIED ? class_ref_of_text(name.text) : CLASS_NAMED;
}

void check_class_ref(Compiler *c, ClassRef ref)
{
    if (ref == CLASS_NAMED || !class_scope_is_known(c))
        return;
    if (!c->cls)
        compile_error(c, "Cannot use \"%s\" when no class scope is active",
                      ref == CLASS_SELF     ? "self"
                      : ref == CLASS_PARENT ? "parent"
                                            : "static");
    if (ref == CLASS_PARENT && !c->cls->decl->parent.name)
        compile_error(c, "Cannot use \"parent\" when current class scope has no parent");
}

void check_class_name(Compiler *c, Span name, const char *use)
{
    if (is_reserved_class_name(name))
        compile_error(c, "Cannot use \"%.*s\" as %s as it is reserved", SPAN_ARGS(name), use);
    if (is_exactly(name, "_"))
        compile_diagnostic(c, E_DEPRECATED, "Using \"_\" as %s is deprecated since 8.4", use);
}

const NameRef *name_ref(Compiler *c, NameKind kind, Span full_name)
{
    NameRef *ref = map_get_text(&c->name_refs[kind], full_name);
    if (!ref) {
        ref = unit_new(c, NameRef);
        *ref = (NameRef){intern(c, full_name), name_intern_for(c->strings, kind, full_name)};
        map_set_text(&c->name_refs[kind], string_span(ref->written), ref);
    }
    return ref;
}

/* Any name but an unqualified one, whose rules depend on its kind. */
static Span resolve_qualified(Compiler *c, AstName name)
{
    if (name.kind == AST_NAME_FULLY_QUALIFIED)
        return name.text;
    if (name.kind == AST_NAME_QUALIFIED) {
        size_t length =
            (size_t)((const char *)memchr(name.text.data, '\\', name.text.length) - name.text.data);
        String *import = names_find_import(c, NAME_CLASS, (Span){name.text.data, length});
        Span rest = {name.text.data + length, name.text.length - length};
        if (import)
            return scratch_join(c, string_span(import), SPAN(""), rest);
    }
    return in_namespace(c, name.text);
}

const NameRef *resolve_class(Compiler *c, AstName name)
{
    if (class_ref_of_text(name.text) != CLASS_NAMED) {
        if (name.kind == AST_NAME_UNQUALIFIED)
            return name_ref(c, NAME_CLASS, name.text);
        compile_error(c, "'%s\\%.*s' is an invalid class name",
                      name.kind == AST_NAME_RELATIVE ? "namespace" : "", SPAN_ARGS(name.text));
    }
    if (name.kind != AST_NAME_UNQUALIFIED)
        return name_ref(c, NAME_CLASS, resolve_qualified(c, name));
    String *import = names_find_import(c, NAME_CLASS, name.text);
    return name_ref(c, NAME_CLASS, import ? string_span(import) : in_namespace(c, name.text));
}

const NameRef *resolve_declared_class(Compiler *c, AstName name, const char *use)
{
    if (class_ref_of(name) != CLASS_NAMED)
        compile_error(c, "Cannot use \"%.*s\" as %s, as it is reserved", SPAN_ARGS(name.text), use);
    return resolve_class(c, name);
}

const NameRef *resolve_name(Compiler *c, NameKind kind, AstName name)
{
    if (name.kind != AST_NAME_UNQUALIFIED)
        return name_ref(c, kind, resolve_qualified(c, name));
    String *import = names_find_import(c, kind, name.text);
    if (import || !c->names.namespace)
        return name_ref(c, kind, import ? string_span(import) : name.text);

    /* No name has a space, so this key cannot meet that of the same name without a fallback. */
    Span key = scratch_join(c, string_span(c->names.namespace), SPAN(" "), name.text);
    NameRef *ref = map_get_text(&c->name_refs[kind], key);
    if (!ref) {
        Span full = in_namespace(c, name.text);
        ref = unit_new(c, NameRef);
        *ref = (NameRef){intern(c, full), name_intern_for(c->strings, kind, full),
                         name_intern_for(c->strings, kind, name.text)};
        map_set_text(&c->name_refs[kind], key, ref);
    }
    return ref;
}

bool is_superglobal(Span name)
{
    if (name.length < 4 || name.data[0] != '_')
        return false;
    return is_exactly(name, "_GET") || is_exactly(name, "_POST") || is_exactly(name, "_COOKIE") ||
           is_exactly(name, "_SERVER") || is_exactly(name, "_ENV") || is_exactly(name, "_REQUEST") ||
           is_exactly(name, "_FILES") || is_exactly(name, "_SESSION");
}

Value keyword_constant(Span name)
{
    if (is_word(name, "null"))
        return value_null();
    if (is_word(name, "true"))
        return value_bool(true);
    return is_word(name, "false") ? value_bool(false) : value_undef();
}
