/* Subtyping between declared types. Nothing here loads a class; it reports those that it misses. */
#include "vm/object/link/variance.h"

#include "vm/object/core/interfaces.stub.h"

/* A type with `bool` split in two and `iterable` as array|Traversable, whose class comes last. */
typedef struct TypeView {
    const TypeHint *hint;
    const Class *scope;
    uint32_t mask;
    uint32_t count;
} TypeView;

/* The classes from `first` up to `end` that one intersection joins; often just one. */
typedef struct Group {
    uint32_t first, end;
} Group;

static TypeView view_of(const TypeHint *hint, const Class *scope)
{
    uint32_t mask = hint->mask & ~(HINT_ITERABLE | HINT_BOOL);
    if (hint->mask & HINT_BOOL)
        mask |= HINT_FALSE | HINT_TRUE;
    return (TypeView){hint, scope, mask, hint->class_count + !!(hint->mask & HINT_ITERABLE)};
}

static NameRef class_at(const TypeView *view, uint32_t position)
{
    if (position == view->hint->class_count)
        return class_Traversable()->decl->name;
    const HintClass *member = &view->hint->classes[position];
    if (member->kind == CLASS_NAMED)
        return member->name;
    if (member->kind == CLASS_SELF)
        return view->scope->decl->name;
    if (view->scope->parent)
        return view->scope->parent->decl->name;
    return (NameRef){LITERAL("parent"), name_intern(NAME_CLASS, SPAN("parent"))};
}

static Group group_at(const TypeView *view, uint32_t first)
{
    uint32_t end = first + 1;
    while (end < view->hint->class_count && view->hint->classes[end].joins_previous)
        end++;
    return (Group){first, end};
}

static Verdict worse(Verdict a, Verdict b)
{
    return MIN(a, b);
}

static Verdict better(Verdict a, Verdict b)
{
    return MAX(a, b);
}

static Verdict verdict_of(bool is_compatible)
{
    return is_compatible ? VERDICT_COMPATIBLE : VERDICT_INCOMPATIBLE;
}

static PendingClass find_class(const Variance *variance, const Name *name)
{
    if (!variance->uses_classes)
        return (PendingClass){0};
    Class *cls = name_class(name);
    return cls ? (PendingClass){cls->decl, cls} : class_pending(name);
}

/* A class whose parent is still being loaded is judged by the names in its declaration. */
static bool descends(const Variance *variance, PendingClass child, PendingClass parent, unsigned depth)
{
    enum { DEEPEST_PENDING = 64 }; /* also ends a cycle of declarations */
    if (!child.decl || depth > DEEPEST_PENDING)
        return false;
    if (child.decl == parent.decl)
        return true;
    if (child.cls)
        return parent.cls && class_is_a(child.cls, parent.cls);
    const ClassDecl *decl = child.decl;
    if (decl->parent.name && descends(variance, find_class(variance, decl->parent.name), parent, depth + 1))
        return true;
    for (uint32_t i = 0; i < decl->interface_count; i++) {
        if (descends(variance, find_class(variance, decl->interfaces[i].name), parent, depth + 1))
            return true;
    }
    return parent.cls == class_Stringable() && class_decl_is_stringable(decl);
}

static Verdict name_is_subtype(const Variance *variance, const Name *child, const Name *parent)
{
    if (child == parent)
        return VERDICT_COMPATIBLE;
    PendingClass child_class = find_class(variance, child);
    PendingClass parent_class = find_class(variance, parent);
    if (!child_class.decl || !parent_class.decl)
        return VERDICT_UNDECIDED;
    return verdict_of(descends(variance, child_class, parent_class, 0));
}

/* Against `object`, `callable` and `static`. */
static Verdict class_fits_mask(const Variance *variance, const TypeView *child, const Name *name,
                               uint32_t mask)
{
    bool may_be_static = mask & HINT_STATIC && child->scope->flags & CLASS_FINAL;
    if (!(mask & (HINT_OBJECT | HINT_CALLABLE)) && !may_be_static)
        return VERDICT_INCOMPATIBLE;
    PendingClass found = find_class(variance, name);
    if (!found.decl)
        return VERDICT_UNDECIDED;
    return verdict_of(mask & HINT_OBJECT || (may_be_static && found.decl == child->scope->decl) ||
                      (mask & HINT_CALLABLE && found.cls && found.cls->flags & CLASS_CLOSURE));
}

static Verdict group_is_subtype(const Variance *variance, const TypeView *child, Group group,
                                const TypeView *parent)
{
    Verdict verdict = VERDICT_INCOMPATIBLE;
    for (uint32_t i = group.first; i < group.end; i++)
        verdict = better(verdict, class_fits_mask(variance, child, class_at(child, i).name, parent->mask));
    for (Group wanted = group_at(parent, 0); wanted.first < parent->count;
         wanted = group_at(parent, wanted.end)) {
        Verdict all = VERDICT_COMPATIBLE;
        for (uint32_t j = wanted.first; j < wanted.end; j++) {
            Verdict any = VERDICT_INCOMPATIBLE;
            for (uint32_t i = group.first; i < group.end; i++)
                any =
                    better(any, name_is_subtype(variance, class_at(child, i).name, class_at(parent, j).name));
            all = worse(all, any);
        }
        verdict = better(verdict, all);
    }
    return verdict;
}

static bool admits_static(const Variance *variance, const TypeView *type, const Class *self)
{
    if (type->mask & HINT_OBJECT)
        return true;
    for (Group group = group_at(type, 0); group.first < type->count; group = group_at(type, group.end)) {
        bool fits = true;
        for (uint32_t i = group.first; i < group.end; i++)
            fits &= name_is_subtype(variance, self->decl->name.name, class_at(type, i).name) ==
                    VERDICT_COMPATIBLE;
        if (fits)
            return true;
    }
    return false;
}

static void note_missing(Variance *variance, const TypeView *type)
{
    for (uint32_t i = 0; i < type->count && variance->uses_classes; i++) {
        NameRef name = class_at(type, i);
        if (find_class(variance, name.name).decl)
            continue;
        if (!variance->first_missing)
            variance->first_missing = name.written;
        if (variance->on_missing)
            variance->on_missing(name);
    }
}

static Verdict is_subtype(Variance *variance, const TypeHint *child_hint, const Class *child_scope,
                          const TypeHint *parent_hint, const Class *parent_scope)
{
    if ((parent_hint->mask & HINT_MIXED) == HINT_MIXED)
        return verdict_of(!(child_hint->mask & HINT_VOID));
    TypeView child = view_of(child_hint, child_scope);
    TypeView parent = view_of(parent_hint, parent_scope);
    uint32_t added = child.mask & ~parent.mask;
    if (added & HINT_STATIC && admits_static(variance, &parent, child_scope))
        added &= ~HINT_STATIC;
    if (added)
        return verdict_of(added == HINT_NEVER);
    Verdict verdict = VERDICT_COMPATIBLE;
    for (Group group = group_at(&child, 0); group.first < child.count; group = group_at(&child, group.end))
        verdict = worse(verdict, group_is_subtype(variance, &child, group, &parent));
    if (verdict == VERDICT_UNDECIDED) {
        note_missing(variance, &child);
        note_missing(variance, &parent);
    }
    return verdict;
}

static Verdict judge_parameter(Variance *variance, const Obligation *obligation, const Param *child,
                               const Param *parent)
{
    if ((child->flags ^ parent->flags) & PARAM_BY_REF)
        return VERDICT_INCOMPATIBLE;
    if (!hint_is_declared(&child->type) || (child->type.mask & HINT_MIXED) == HINT_MIXED)
        return VERDICT_COMPATIBLE;
    if (!hint_is_declared(&parent->type))
        return VERDICT_INCOMPATIBLE;
    return is_subtype(variance, &parent->type, obligation->parent_scope, &child->type,
                      obligation->child_scope);
}

static Verdict judge_return(Variance *variance, const Obligation *obligation, const FuncDecl *child,
                            const FuncDecl *parent)
{
    if (!hint_is_declared(&parent->return_type))
        return VERDICT_COMPATIBLE;
    Verdict verdict = !hint_is_declared(&child->return_type)
                          ? VERDICT_INCOMPATIBLE
                          : is_subtype(variance, &child->return_type, obligation->child_scope,
                                       &parent->return_type, obligation->parent_scope);
    if (verdict != VERDICT_INCOMPATIBLE || !(parent->flags & FUNC_TENTATIVE_RETURN))
        return verdict;
    return attribute_find(child->attributes, SPAN("returntypewillchange")) ? VERDICT_COMPATIBLE
                                                                           : VERDICT_DEPRECATED;
}

static Verdict judge_method(Variance *variance, const Obligation *obligation)
{
    const FuncDecl *child = ((const Func *)obligation->child)->decl;
    const FuncDecl *parent = ((const Func *)obligation->parent)->decl;
    bool child_is_variadic = child->flags & FUNC_VARIADIC;
    bool parent_is_variadic = parent->flags & FUNC_VARIADIC;
    if (child->required_count > parent->required_count ||
        parent->flags & ~child->flags & (FUNC_RETURNS_REF | FUNC_VARIADIC))
        return VERDICT_INCOMPATIBLE;
    Verdict verdict = VERDICT_COMPATIBLE;
    uint32_t count = MAX(child->param_count + child_is_variadic, parent->param_count + parent_is_variadic);
    for (uint32_t i = 0; i < count && (i < parent->param_count || parent_is_variadic); i++) {
        if (i >= child->param_count && !child_is_variadic)
            return VERDICT_INCOMPATIBLE;
        verdict =
            worse(verdict, judge_parameter(variance, obligation, &child->params[MIN(i, child->param_count)],
                                           &parent->params[MIN(i, parent->param_count)]));
    }
    if (verdict == VERDICT_INCOMPATIBLE || (child->flags & FUNC_HOOK))
        return verdict;
    return worse(verdict, judge_return(variance, obligation, child, parent));
}

static Verdict judge_types(Variance *variance, const Obligation *obligation, const TypeHint *child,
                           const TypeHint *parent, bool is_read, bool is_written)
{
    if (!hint_is_declared(child) || !hint_is_declared(parent))
        return verdict_of(hint_is_declared(child) == hint_is_declared(parent));
    Verdict verdict = VERDICT_COMPATIBLE;
    if (is_read)
        verdict = is_subtype(variance, child, obligation->child_scope, parent, obligation->parent_scope);
    if (is_written)
        verdict = worse(
            verdict, is_subtype(variance, parent, obligation->parent_scope, child, obligation->child_scope));
    return verdict;
}

static Verdict judge_property(Variance *variance, const Obligation *obligation)
{
    const Property *child = obligation->child;
    const Property *parent = obligation->parent;
    bool is_backed = !(parent->modifiers & MOD_VIRTUAL) || !(parent->get_hook || parent->set_hook);
    return judge_types(variance, obligation, &child->type, &parent->type, is_backed || parent->get_hook,
                       is_backed || parent->set_hook);
}

static Verdict judge_set_hook(Variance *variance, const Obligation *obligation)
{
    const Property *property = obligation->child;
    return judge_types(variance, obligation, &property->type, &property->decl->set_hook->params[0].type, true,
                       false);
}

static Verdict judge_set_type(Variance *variance, const Obligation *obligation)
{
    const Property *child = obligation->child;
    const TypeHint *taken = &((const Property *)obligation->parent)->set_hook->decl->params[0].type;
    return judge_types(variance, obligation, &child->type, taken, false, true);
}

Verdict obligation_judge(const Obligation *obligation, Variance *variance)
{
    const ClassConstant *child = obligation->child;
    const ClassConstant *parent = obligation->parent;
    switch (obligation->kind) {
    case OBLIGE_METHOD: return judge_method(variance, obligation);
    case OBLIGE_PROPERTY: return judge_property(variance, obligation);
    case OBLIGE_SET_HOOK: return judge_set_hook(variance, obligation);
    case OBLIGE_SET_TYPE: return judge_set_type(variance, obligation);
    case OBLIGE_CONSTANT:
        return judge_types(variance, obligation, &child->decl->type, &parent->decl->type, true, false);
    case OBLIGE_SAME_CONSTANT:
        if (child->decl->modifiers != parent->decl->modifiers)
            return VERDICT_INCOMPATIBLE;
        return judge_types(variance, obligation, &child->decl->type, &parent->decl->type, true, true);
    case OBLIGE_SAME_DEFAULT:
        if ((((const Property *)obligation->child)->modifiers ^
             ((const Property *)obligation->parent)->modifiers) &
            (VISIBILITY_MASK | SET_VISIBILITY_MASK | MOD_STATIC | MOD_READONLY))
            return VERDICT_INCOMPATIBLE;
        return judge_property(variance, obligation);
    case OBLIGE_WARNING:
    case OBLIGE_DEPRECATION: return VERDICT_DEPRECATED;
    case OBLIGE_FAILURE: return VERDICT_INCOMPATIBLE;
    }
    UNREACHABLE();
}

bool obligation_holds_always(const Obligation *obligation)
{
    if (obligation->kind == OBLIGE_SAME_CONSTANT || obligation->kind == OBLIGE_SAME_DEFAULT)
        return false;
    return obligation_judge(obligation, &(Variance){.uses_classes = false}) == VERDICT_COMPATIBLE;
}
