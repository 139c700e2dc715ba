/* Declared types. */
#include "vm/compiler/decl/declarations.h"
#include "vm/object/type_check.h"

const char *hint_text(const TypeHint *hint)
{
    String *text = hint_to_string(hint, (HintScope){0});
    String *interned = string_intern_briefly(string_span(text));
    string_release(text);
    return interned->data;
}

bool hint_accepts_literal(const TypeHint *hint, Value literal)
{
    return hint_mask_accepts(hint, literal) ||
           (literal.type == TYPE_BOOL && hint->mask & (literal.integer ? HINT_TRUE : HINT_FALSE));
}

bool hint_adapts_default(const TypeHint *hint, Value *literal)
{
    if (!hint_is_declared(hint) || literal->type == TYPE_UNDEF || hint_accepts_literal(hint, *literal))
        return true;
    if (literal->type != TYPE_INT || !(hint->mask & HINT_FLOAT))
        return false;
    *literal = value_float((double)literal->integer);
    return true;
}

static uint32_t builtin_mask(Span name)
{
    static const struct {
        Span name;
        uint32_t mask;
    } types[] = {
        {{"int", 3}, HINT_INT},
        {{"string", 6}, HINT_STRING},
        {{"array", 5}, HINT_ARRAY},
        {{"bool", 4}, HINT_BOOL},
        {{"void", 4}, HINT_VOID},
        {{"float", 5}, HINT_FLOAT},
        {{"mixed", 5}, HINT_MIXED},
        {{"null", 4}, HINT_NULL},
        {{"false", 5}, HINT_FALSE},
        {{"true", 4}, HINT_TRUE},
        {{"object", 6}, HINT_OBJECT},
        {{"never", 5}, HINT_NEVER},
        {{"callable", 8}, HINT_CALLABLE},
        {{"static", 6}, HINT_STATIC},
        {{"iterable", 8}, HINT_ITERABLE | HINT_ARRAY},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (name.length == types[i].name.length && span_equal_folded(name, types[i].name))
            return types[i].mask;
    }
    return 0;
}

static void warn_if_confusable(Compiler *c, AstName name, const NameRef *resolved)
{
    const char *meant = is_exactly(name.text, "boolean")   ? "bool"
                        : is_exactly(name.text, "integer") ? "int"
                        : is_exactly(name.text, "double")  ? "float"
                                                           : NULL;
    if ((!meant && !is_exactly(name.text, "resource")) || name.kind != AST_NAME_UNQUALIFIED ||
        names_find_import(c, NAME_CLASS, name.text))
        return;
    const char *import = c->names.namespace ? " or import the class with \"use\"" : "";
    if (meant)
        compile_diagnostic(c, E_COMPILE_WARNING,
                           "\"%.*s\" will be interpreted as a class name. Did you mean \"%s\"? "
                           "Write \"\\%s\"%s to suppress this warning",
                           SPAN_ARGS(name.text), meant, resolved->written->data, import);
    else
        compile_diagnostic(
            c, E_COMPILE_WARNING,
            "\"%.*s\" is not a supported builtin type and will be interpreted as a class name. "
            "Write \"\\%s\"%s to suppress this warning",
            SPAN_ARGS(name.text), resolved->written->data, import);
}

static HintClass compile_hint_class(Compiler *c, AstName name)
{
    ClassRef ref = class_ref_of(name);
    const NameRef *resolved = resolve_class(c, name);
    check_class_ref(c, ref);
    if (ref == CLASS_NAMED) {
        check_class_name(c, string_span(resolved->written), "a type name");
        warn_if_confusable(c, name, resolved);
    } else if (class_scope_is_known(c) && !(c->cls->decl->flags & DECL_ANONYMOUS)) {
        return (HintClass){CLASS_NAMED, ref == CLASS_SELF ? c->cls->decl->name : c->cls->decl->parent};
    }
    return (HintClass){ref, *resolved};
}

/* A builtin type, or else one class, which is stored in `cls`. */
static TypeHint compile_simple(Compiler *c, AstName name, HintClass *cls)
{
    uint32_t mask = builtin_mask(name.text);
    if (!mask) {
        *cls = compile_hint_class(c, name);
        return (TypeHint){0, 1, cls};
    }
    if (name.kind != AST_NAME_UNQUALIFIED)
        compile_error(c, "Type declaration '%s' must be unqualified", scratch_lower(c, name.text).data);
    if (mask == HINT_STATIC && !c->cls && class_scope_is_known(c))
        compile_error(c, "Cannot use \"static\" when no class scope is active");
    return (TypeHint){mask};
}

static bool has_class(const TypeHint *hint, const HintClass *cls)
{
    for (uint32_t i = 0; i < hint->class_count; i++) {
        if (hint->classes[i].name.name == cls->name.name)
            return true;
    }
    return false;
}

static TypeHint compile_intersection(Compiler *c, const AstType *ast, HintClass *classes)
{
    TypeHint hint = {.classes = classes};
    vec_each(member, &ast->members) {
        HintClass *cls = &classes[hint.class_count];
        TypeHint simple = compile_simple(c, (*member)->name, cls);
        if (simple.mask & HINT_ITERABLE)
            compile_error(c, "Type Traversable|array cannot be part of an intersection type");
        if (simple.mask || cls->kind != CLASS_NAMED)
            compile_error(c, "Type %s cannot be part of an intersection type", hint_text(&simple));
        if (has_class(&hint, cls))
            compile_error(c, "Duplicate type %s is redundant", hint_text(&simple));
        cls->joins_previous = hint.class_count++ > 0;
    }
    return hint;
}

/* Two members of a union, each a class or an intersection, of which neither may include the other. */
static void check_redundancy(Compiler *c, const TypeHint *earlier, const TypeHint *added)
{
    const TypeHint *smaller = added->class_count < earlier->class_count ? added : earlier;
    const TypeHint *larger = smaller == added ? earlier : added;
    for (uint32_t i = 0; i < smaller->class_count; i++) {
        if (!has_class(larger, &smaller->classes[i]))
            return;
    }
    if (larger->class_count == 1)
        compile_error(c, "Duplicate type %s is redundant", hint_text(added));
    if (larger->class_count == smaller->class_count)
        compile_error(c, "Type %s is redundant with type %s", hint_text(added), hint_text(earlier));
    compile_error(c, "Type %s is redundant as it is more restrictive than type %s", hint_text(larger),
                  hint_text(smaller));
}

static void add_classes(Compiler *c, TypeHint *hint, const TypeHint *added)
{
    for (uint32_t start = 0, end = 1; start < hint->class_count; start = end++) {
        while (end < hint->class_count && hint->classes[end].joins_previous)
            end++;
        check_redundancy(c, &(TypeHint){0, end - start, hint->classes + start}, added);
    }
    hint->class_count += added->class_count;
}

static uint32_t with_both_booleans(uint32_t mask)
{
    return mask & HINT_BOOL ? mask | HINT_FALSE | HINT_TRUE : mask;
}

static void add_builtin(Compiler *c, TypeHint *hint, uint32_t mask)
{
    if (mask == HINT_MIXED)
        compile_error(c, "Type mixed can only be used as a standalone type");
    uint32_t overlap = with_both_booleans(hint->mask) & with_both_booleans(mask) & ~HINT_ITERABLE;
    if (overlap)
        compile_error(c, "Duplicate type %s is redundant",
                      hint_text(&(TypeHint){overlap & HINT_BOOL ? HINT_BOOL : overlap}));
    hint->mask |= mask;
    if (hint->mask & HINT_FALSE && hint->mask & HINT_TRUE)
        compile_error(c, "Type contains both true and false, bool must be used instead");
}

static uint32_t count_names(const AstType *ast)
{
    uint32_t count = ast->kind == AST_TYPE_NAME;
    vec_each(member, &ast->members)
        count += count_names(*member);
    return count;
}

static TypeHint compile_union(Compiler *c, const AstType *ast, HintClass *classes)
{
    TypeHint hint = {.classes = classes};
    bool names_class = false;
    vec_each(member, &ast->members) {
        HintClass *next = &classes[hint.class_count];
        TypeHint added = (*member)->kind == AST_TYPE_NAME ? compile_simple(c, (*member)->name, next)
                                                          : compile_intersection(c, *member, next);
        names_class |= added.class_count || added.mask & HINT_STATIC;
        add_builtin(c, &hint, added.mask);
        if (added.mask & HINT_ITERABLE) {
            /* In a union, PHP spells it out. */
            hint.mask &= ~HINT_ITERABLE;
            *next = (HintClass){CLASS_NAMED, *name_ref(c, NAME_CLASS, SPAN("Traversable"))};
            added = (TypeHint){0, 1, next};
        }
        if (added.class_count)
            add_classes(c, &hint, &added);
    }
    if (hint.mask & HINT_OBJECT && names_class)
        compile_error(c, "Type %s contains both object and a class type, which is redundant",
                      hint_text(&hint));
    return hint;
}

static void check_standalone(Compiler *c, const TypeHint *hint)
{
    if (hint->mask & HINT_VOID && (hint->class_count || hint->mask != HINT_VOID))
        compile_error(c, "Void can only be used as a standalone type");
    if (hint->mask & HINT_NEVER && (hint->class_count || hint->mask != HINT_NEVER))
        compile_error(c, "never can only be used as a standalone type");
}

TypeHint compile_hint(Compiler *c, const AstType *ast)
{
    if (!ast)
        return (TypeHint){0};
    HintClass *classes = arena_array(&c->scratch, HintClass, count_names(ast));
    TypeHint hint = ast->kind == AST_TYPE_NAME    ? compile_simple(c, ast->name, classes)
                    : ast->kind == AST_TYPE_UNION ? compile_union(c, ast, classes)
                                                  : compile_intersection(c, ast, classes);
    if (ast->nullable && hint.mask == HINT_MIXED)
        compile_error(c, "Type mixed cannot be marked as nullable since mixed already includes null");
    if (ast->nullable && hint.mask == HINT_NULL)
        compile_error(c, "null cannot be marked as nullable");
    hint.mask |= ast->nullable ? HINT_NULL : 0;
    check_standalone(c, &hint);
    hint.classes =
        hint.class_count ? arena_copy(c->unit_arena, classes, hint.class_count * sizeof(HintClass)) : NULL;
    return hint;
}
