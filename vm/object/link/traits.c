/* Linking traits: the rules of a `use` block, and copying methods, constants and properties. */
#include "vm/object/link/linker.h"

#include "vm/object/link/variance.h"

typedef struct TraitPlan {
    const Class **rule_traits; /* per rule: the trait whose method it speaks of */
    const Class **origins;     /* per method that the class has from a trait, by position: that trait */
} TraitPlan;

static bool is_repeated(const Class *cls, uint32_t position)
{
    for (uint32_t i = 0; i < position; i++) {
        if (cls->traits[i] == cls->traits[position])
            return true;
    }
    return false;
}

static const Class *used_trait(Linker *linker, const NameRef *name)
{
    const Class *cls = linker->cls;
    const Class *trait = name_class(name->name);
    if (!trait)
        link_fail(linker, "Could not find trait %s", name->written->data);
    if (!(trait->flags & CLASS_TRAIT))
        link_fail(linker,
                  "Class %s is not a trait, Only traits may be used in 'as' and 'insteadof' statements",
                  trait->name->data);
    for (uint32_t i = 0; i < cls->trait_count; i++) {
        if (cls->traits[i] == trait)
            return trait;
    }
    link_fail(linker, "Required Trait %s wasn't added to %s", trait->name->data, cls->name->data);
}

/* How often the first `rule_count` rules exclude that method of the trait. */
static uint32_t exclusions(const Linker *linker, uint32_t rule_count, const Class *trait,
                           const String *method)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < rule_count; i++) {
        const TraitRule *rule = &linker->decl->trait_rules[i];
        for (uint32_t j = 0; j < rule->excluded_count; j++)
            count += name_class(rule->excluded[j].name) == trait && string_equal_folded(rule->method, method);
    }
    return count;
}

static const Class *check_precedence(Linker *linker, uint32_t position)
{
    const TraitRule *rule = &linker->decl->trait_rules[position];
    const char *method = rule->method->data;
    const Class *trait = used_trait(linker, &rule->trait);
    if (!class_find_method(trait, string_span(rule->method)))
        link_fail(linker, "A precedence rule was defined for %s::%s but this method does not exist",
                  trait->name->data, method);
    for (uint32_t i = 0; i < rule->excluded_count; i++) {
        const Class *excluded = used_trait(linker, &rule->excluded[i]);
        if (exclusions(linker, position + 1, excluded, rule->method) > 1)
            link_fail(
                linker,
                "Failed to evaluate a trait precedence (%s). Method of trait %s was defined to be excluded "
                "multiple times",
                method, excluded->name->data);
        if (excluded == trait)
            link_fail(
                linker,
                "Inconsistent insteadof definition. The method %s is to be used from %s, but %s is also on "
                "the exclude list",
                method, trait->name->data, trait->name->data);
    }
    return trait;
}

static const Class *check_alias(Linker *linker, const TraitRule *rule)
{
    const Class *cls = linker->cls;
    const char *method = rule->method->data;
    if (rule->trait.name) {
        const Class *trait = used_trait(linker, &rule->trait);
        if (!class_find_method(trait, string_span(rule->method)))
            link_fail(linker, "An alias was defined for %s::%s but this method does not exist",
                      trait->name->data, method);
        return trait;
    }
    const Class *found = NULL;
    for (uint32_t i = 0; i < cls->trait_count; i++) {
        const Class *trait = cls->traits[i];
        if (trait == found || !class_find_method(trait, string_span(rule->method)))
            continue;
        if (found)
            link_fail(
                linker,
                "An alias was defined for method %s(), which exists in both %s and %s. Use %s::%s or %s::%s "
                "to resolve the ambiguity",
                method, found->name->data, trait->name->data, found->name->data, method, trait->name->data,
                method);
        found = trait;
    }
    if (!found && rule->alias)
        link_fail(linker, "An alias (%s) was defined for method %s(), but this method does not exist",
                  rule->alias->data, method);
    if (!found)
        link_fail(linker,
                  "The modifiers of the trait method %s() are changed, but this method does not exist. Error",
                  method);
    return found;
}

static void plan_rules(Linker *linker)
{
    const ClassDecl *decl = linker->decl;
    uint32_t method_count = linker->cls->methods.mask + 1;
    TraitPlan *plan = linker->trait_plan = arena_new(linker->arena, TraitPlan);
    plan->rule_traits = arena_array(linker->arena, const Class *, decl->trait_rule_count);
    plan->origins = arena_array(linker->arena, const Class *, method_count / 2 + 1);
    for (uint32_t i = 0; i < decl->trait_rule_count; i++) {
        if (decl->trait_rules[i].excluded_count)
            plan->rule_traits[i] = check_precedence(linker, i);
    }
    for (uint32_t i = 0; i < decl->trait_rule_count; i++) {
        if (!decl->trait_rules[i].excluded_count)
            plan->rule_traits[i] = check_alias(linker, &decl->trait_rules[i]);
    }
}

/* The trait that a method of the class was copied from, or NULL. */
static const Class *origin_of(const Linker *linker, const Func *method)
{
    uint32_t position = 0;
    while (class_method_at(linker->cls, position) != method)
        position++;
    return linker->trait_plan->origins[position];
}

static void add_method(Linker *linker, const Func *method, String *name, Modifiers modifiers)
{
    Class *cls = linker->cls;
    const Func *existing = class_find_method(cls, string_span(name));
    if (!existing) {
        if (modifiers & MOD_PRIVATE && modifiers & ~method->modifiers & MOD_FINAL &&
            !span_equal_folded(string_span(name), SPAN("__construct")))
            link_oblige(linker,
                        (Obligation){
                            OBLIGE_WARNING,
                            "Private methods cannot be final as they are never overridden by other classes"});
        Func *copy = func_new(method->decl, cls);
        copy->name = name;
        copy->modifiers = modifiers;
        linker->trait_plan->origins[cls->methods.count] = method->scope;
        members_put_method(&cls->methods, copy);
        return;
    }
    const Class *origin = origin_of(linker, existing);
    if (origin && existing->decl == method->decl && !((existing->modifiers ^ modifiers) & VISIBILITY_MASK))
        return;
    if (modifiers & MOD_ABSTRACT)
        link_check_trait_requirement(linker, existing, method);
    else if (origin)
        link_fail(linker,
                  "Trait method %s::%s has not been applied as %s::%s, because of collision with %s::%s",
                  method->scope->name->data, method->name->data, cls->name->data, name->data,
                  origin->name->data, existing->name->data);
}

static Modifiers changed_modifiers(Modifiers modifiers, Modifiers change)
{
    return (change & VISIBILITY_MASK ? modifiers & ~VISIBILITY_MASK : modifiers) | change;
}

static void use_method(Linker *linker, const Class *trait, const Func *method)
{
    const ClassDecl *decl = linker->decl;
    Modifiers modifiers = method->modifiers;
    for (uint32_t i = 0; i < decl->trait_rule_count; i++) {
        const TraitRule *rule = &decl->trait_rules[i];
        if (rule->excluded_count || linker->trait_plan->rule_traits[i] != trait ||
            !string_equal_folded(rule->method, method->name))
            continue;
        if (rule->alias)
            add_method(linker, method, rule->alias, changed_modifiers(method->modifiers, rule->modifiers));
        else
            modifiers = changed_modifiers(method->modifiers, rule->modifiers);
    }
    if (!exclusions(linker, decl->trait_rule_count, trait, method->name))
        add_method(linker, method, method->name, modifiers);
}

static void use_methods(Linker *linker, Modifiers abstractness)
{
    const Class *cls = linker->cls;
    for (uint32_t i = 0; i < cls->trait_count; i++) {
        const Class *trait = cls->traits[i];
        for (uint32_t j = 0; j < trait->methods.count && !is_repeated(cls, i); j++) {
            if ((class_method_at(trait, j)->modifiers & MOD_ABSTRACT) == abstractness)
                use_method(linker, trait, class_method_at(trait, j));
        }
    }
}

static void use_constant(Linker *linker, const ClassConstant *constant)
{
    Class *cls = linker->cls;
    const ClassConstant *existing = class_find_constant(cls, constant->name);
    if (!existing) {
        members_put_constant(&cls->constants, link_new_constant(linker, constant->decl));
        return;
    }
    const char *trait = constant->owner->name->data;
    if (existing->decl->is_case)
        link_fail(linker, "Cannot use trait %s, because %s::%s conflicts with enum case %s::%s", trait, trait,
                  constant->name->data, cls->name->data, constant->name->data);
    if (existing->decl != constant->decl)
        link_oblige(linker, (Obligation){OBLIGE_SAME_CONSTANT, existing, constant, cls, cls});
}

const Class *trait_declaring(const Class *cls, const PropertyDecl *property, const ConstantDecl *constant)
{
    for (uint32_t i = 0; i < cls->trait_count; i++) {
        const Class *trait = cls->traits[i];
        const Property *own_property = property ? class_find_property(trait, property->name) : NULL;
        const ClassConstant *own_constant = constant ? class_find_constant(trait, constant->name) : NULL;
        if ((own_property && own_property->decl == property) ||
            (own_constant && own_constant->decl == constant))
            return trait;
    }
    return cls;
}

static void use_property(Linker *linker, const Property *property)
{
    Class *cls = linker->cls;
    const Property *existing = class_find_property(cls, property->name);
    if (!existing) {
        if (cls->flags & CLASS_READONLY && !(property->modifiers & MOD_READONLY))
            link_fail(linker, "Readonly class %s cannot use trait with a non-readonly property %s::$%s",
                      cls->name->data, property->owner->name->data, property->name->data);
        members_put_property(&cls->properties, link_new_property(linker, property->decl));
        return;
    }
    if (existing->get_hook || existing->set_hook || property->get_hook || property->set_hook)
        link_fail(
            linker,
            "%s and %s define the same hooked property ($%s) in the composition of %s. Conflict resolution "
            "between hooked properties is currently not supported. Class was composed",
            trait_declaring(cls, existing->decl, NULL)->name->data, property->owner->name->data,
            property->name->data, cls->name->data);
    if (existing->decl != property->decl)
        link_oblige(linker, (Obligation){OBLIGE_SAME_DEFAULT, existing, property, cls, cls});
}

void link_use_traits(Linker *linker)
{
    const Class *cls = linker->cls;
    if (!cls->trait_count)
        return;
    plan_rules(linker);
    use_methods(linker, 0);
    for (uint32_t i = 0; i < cls->trait_count; i++) {
        for (uint32_t j = 0; j < cls->traits[i]->constants.count; j++)
            use_constant(linker, class_constant_at(cls->traits[i], j));
    }
    for (uint32_t i = 0; i < cls->trait_count; i++) {
        for (uint32_t j = 0; j < cls->traits[i]->properties.count && !is_repeated(cls, i); j++)
            use_property(linker, class_property_at(cls->traits[i], j));
    }
}

/* Abstract methods come after the parent's methods, which may be what satisfies them. */
void link_require_trait_methods(Linker *linker)
{
    if (linker->cls->trait_count)
        use_methods(linker, MOD_ABSTRACT);
}
