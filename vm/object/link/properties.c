/* Linking properties: redeclaration, hooks, slots and the template of defaults. */
#include "vm/object/link/linker.h"

#include "base/text.h"

static String *mangle(const Class *cls, String *name, Modifiers modifiers)
{
    if (!(modifiers & (MOD_PRIVATE | MOD_PROTECTED)))
        return name;
    Text text = {0};
    text_append_char(&text, '\0');
    text_append(&text, modifiers & MOD_PRIVATE ? string_span(cls->name) : SPAN("*"));
    text_append_char(&text, '\0');
    text_append(&text, string_span(name));
    String *mangled = string_intern_for(&cls->linkage->strings, text_span(&text));
    text_free(&text);
    return mangled;
}

static Modifiers implied_modifiers(const Class *cls, Modifiers modifiers)
{
    if (!(modifiers & VISIBILITY_MASK))
        modifiers |= MOD_PUBLIC;
    if (cls->flags & CLASS_READONLY)
        modifiers |= MOD_READONLY;
    if (cls->flags & CLASS_INTERFACE)
        modifiers |= MOD_ABSTRACT | MOD_VIRTUAL;
    if ((modifiers & (MOD_PUBLIC | MOD_READONLY | SET_VISIBILITY_MASK)) == (MOD_PUBLIC | MOD_READONLY))
        return modifiers | MOD_PROTECTED_SET;
    if (modifiers & MOD_PRIVATE_SET)
        modifiers |= MOD_FINAL;
    /* A set visibility that equals the general one says nothing. */
    if ((modifiers & SET_VISIBILITY_MASK) / MOD_PUBLIC_SET == (modifiers & VISIBILITY_MASK))
        modifiers &= ~SET_VISIBILITY_MASK;
    return modifiers;
}

static Func *new_hook(Class *cls, const FuncDecl *decl)
{
    if (!decl)
        return NULL;
    Func *hook = func_new(decl, cls);
    if (!decl->code)
        hook->modifiers |= MOD_ABSTRACT;
    return hook;
}

Property *link_new_property(Linker *linker, const PropertyDecl *decl)
{
    Class *cls = linker->cls;
    Property *property = link_low_alloc(linker, sizeof(Property));
    *property = (Property){
        .name = decl->name,
        .owner = cls,
        .type = decl->type,
        .modifiers = implied_modifiers(cls, decl->modifiers),
        .slot = NO_SLOT,
        .get_hook = new_hook(cls, decl->get_hook),
        .set_hook = new_hook(cls, decl->set_hook),
        .mangled_name = mangle(cls, decl->name, decl->modifiers),
        .decl = decl,
        .prototype = property,
    };
    if (decl->modifiers & MOD_STATIC)
        property->cell = link_reserve_cell(linker, sizeof(Value));
    if (decl->default_value.thunk)
        cls->flags |= CLASS_NEEDS_INITIALIZING;
    if (decl->set_hook)
        link_oblige(linker, (Obligation){OBLIGE_SET_HOOK, property, NULL, cls, cls});
    return property;
}

static bool can_get(const Property *property)
{
    return !(property->modifiers & MOD_VIRTUAL) || property->get_hook;
}

static bool can_set(const Property *property)
{
    return !(property->modifiers & (MOD_VIRTUAL | MOD_READONLY)) || property->set_hook;
}

static void check_set_visibility(Linker *linker, const Property *child, const Property *parent)
{
    if (!(child->modifiers & SET_VISIBILITY_MASK) || (parent->modifiers & MOD_VIRTUAL && !parent->set_hook))
        return;
    unsigned declared = parent->modifiers & SET_VISIBILITY_MASK;
    unsigned effective = declared ? declared : (parent->modifiers & VISIBILITY_MASK) * MOD_PUBLIC_SET;
    if ((child->modifiers & SET_VISIBILITY_MASK) > effective)
        link_fail(linker, "Set access level of %s::$%s must be %s (as in class %s)%s",
                  linker->cls->name->data, child->name->data, declared ? "protected(set)" : "omitted",
                  parent->owner->name->data, declared ? " or weaker" : "");
}

static void check_modifiers(Linker *linker, const Property *child, const Property *parent)
{
    const char *cls = linker->cls->name->data;
    const char *owner = parent->owner->name->data;
    const char *name = child->name->data;
    Modifiers differing = child->modifiers ^ parent->modifiers;
    if (differing & MOD_STATIC) {
        bool was_static = parent->modifiers & MOD_STATIC;
        link_fail(linker, "Cannot redeclare %s %s::$%s as %s %s::$%s", was_static ? "static" : "non static",
                  owner, name, was_static ? "non static" : "static", cls, name);
    }
    if (differing & MOD_READONLY && !(parent->modifiers & MOD_ABSTRACT)) {
        bool was_readonly = parent->modifiers & MOD_READONLY;
        link_fail(linker, "Cannot redeclare %s property %s::$%s as %s %s::$%s",
                  was_readonly ? "readonly" : "non-readonly", owner, name,
                  was_readonly ? "non-readonly" : "readonly", cls, name);
    }
    check_set_visibility(linker, child, parent);
    if ((child->modifiers & VISIBILITY_MASK) > (parent->modifiers & VISIBILITY_MASK))
        link_fail(linker, "Access level to %s::$%s must be %s (as in class %s)%s", cls, name,
                  visibility_name(parent->modifiers), owner,
                  parent->modifiers & MOD_PUBLIC ? "" : " or weaker");
}

/* The hook that the child ends up with. */
static Func *inherit_hook(Linker *linker, Func *own, Func *inherited, bool child_can, bool parent_can)
{
    if (own && parent_can)
        link_note_override(linker, own, own->decl->attributes);
    if (!inherited || own == inherited)
        return own;
    if (!own)
        return inherited->modifiers & MOD_ABSTRACT && child_can ? NULL : inherited;
    if (inherited->modifiers & MOD_FINAL)
        link_fail(linker, "Cannot override final property hook %s::%s()", inherited->scope->name->data,
                  inherited->name->data);
    link_check_override(linker, own, inherited);
    return own;
}

static void inherit_hooks(Linker *linker, Property *child, const Property *parent)
{
    Func *get = inherit_hook(linker, child->get_hook, parent->get_hook, can_get(child), can_get(parent));
    Func *set = inherit_hook(linker, child->set_hook, parent->set_hook, can_set(child), can_set(parent));
    if (get == child->get_hook && set == child->set_hook)
        return;
    Class *cls = linker->cls;
    if (child->owner != cls) {
        /* An interface adds an abstract hook to a property that is shared with the parent. */
        child = memcpy(link_low_alloc(linker, sizeof(Property)), child, sizeof(Property));
        members_put_property(&cls->properties, child);
        if (child->slot != NO_SLOT)
            cls->slots[child->slot] = child;
    }
    child->get_hook = get;
    child->set_hook = set;
}

static void redeclare(Linker *linker, Property *child, const Property *parent)
{
    bool is_own = child->owner == linker->cls;
    if (is_own && (parent->modifiers & MOD_PRIVATE || parent->shadows_private))
        child->shadows_private = true;
    if (parent->modifiers & MOD_FINAL)
        link_fail(linker, "Cannot override final property %s::$%s", parent->owner->name->data,
                  parent->name->data);
    if (parent->modifiers & MOD_PRIVATE)
        return;
    check_modifiers(linker, child, parent);
    if (is_own && child->prototype == child)
        child->prototype = parent->prototype;
    if (parent->slot != NO_SLOT) {
        child->slot = parent->slot;
        child->modifiers &= ~MOD_VIRTUAL;
        linker->cls->slots[child->slot] = child;
    }
    bool needs_set_type = !child->set_hook && parent->set_hook && parent->set_hook->modifiers & MOD_ABSTRACT;
    link_note_override(linker, child, child->decl->attributes);
    inherit_hooks(linker, child, parent);
    link_oblige(linker, (Obligation){OBLIGE_PROPERTY, child, parent, child->owner, parent->owner});
    if (needs_set_type)
        link_oblige(linker, (Obligation){OBLIGE_SET_TYPE, child, parent, child->owner, parent->owner});
}

void link_inherit_properties(Linker *linker, const Class *from)
{
    Class *cls = linker->cls;
    for (uint32_t i = 0; i < from->properties.count; i++) {
        const Property *inherited = class_property_at(from, i);
        Property *own = (Property *)class_find_property(cls, inherited->name);
        if (!own)
            members_put_property(&cls->properties, inherited);
        else if (own != inherited)
            redeclare(linker, own, inherited);
    }
}

/* What can be judged only when it is known whether the parent gives the property a slot. */
static void check_hooked(Linker *linker, const Property *property)
{
    const char *cls = linker->cls->name->data;
    const char *name = property->name->data;
    const PropertyDecl *decl = property->decl;
    bool has_abstract_hook =
        (decl->get_hook && !decl->get_hook->code) || (decl->set_hook && !decl->set_hook->code);
    if (decl->modifiers & MOD_ABSTRACT && !has_abstract_hook)
        link_fail(linker, "Abstract property %s::$%s must specify at least one abstract hook", cls, name);
    if (!(property->modifiers & MOD_VIRTUAL)) {
        if (property->get_hook && property->set_hook && property->get_hook->decl->flags & FUNC_RETURNS_REF)
            link_fail(linker, "Get hook of backed property %s::%s with set hook may not return by reference",
                      cls, name);
        return;
    }
    if (initializer_is_present(&property->decl->default_value))
        link_fail(linker, "Cannot specify default value for virtual hooked property %s::$%s", cls, name);
    if (property->modifiers & SET_VISIBILITY_MASK && (!property->get_hook || !property->set_hook))
        link_fail(linker, "%s virtual property %s::$%s must not specify asymmetric visibility",
                  property->get_hook ? "Read-only" : "Write-only", cls, name);
}

static void fill_defaults(Linker *linker)
{
    Class *cls = linker->cls;
    Value *defaults = arena_array(linker->arena, Value, cls->slot_count);
    cls->defaults = defaults;
    cls->flags |= CLASS_LITERAL_DEFAULTS;
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        const Property *property = cls->slots[slot];
        if (property->decl->default_value.thunk)
            cls->flags &= ~CLASS_LITERAL_DEFAULTS;
        else
            defaults[slot] = property_literal_default(property);
    }
}

static void list_in_order(Linker *linker)
{
    Class *cls = linker->cls;
    const Class *parent = cls->parent;
    if (!(cls->flags & CLASS_HAS_HOOKS)) {
        cls->listed = cls->slots;
        cls->listed_count = cls->slot_count;
        return;
    }
    uint32_t inherited = parent ? parent->listed_count : 0;
    cls->listed = arena_array(linker->arena, const Property *, inherited + cls->properties.count);
    for (uint32_t i = 0; i < inherited; i++) {
        const Property *property = parent->listed[i];
        cls->listed[cls->listed_count++] =
            property->modifiers & MOD_PRIVATE ? property : class_find_property(cls, property->name);
    }
    for (uint32_t i = 0; i < cls->properties.count; i++) {
        const Property *property = class_property_at(cls, i);
        const Property *above = parent ? class_find_property(parent, property->name) : NULL;
        if (!(property->modifiers & MOD_STATIC) &&
            (!above || (above != property && above->modifiers & MOD_PRIVATE)))
            cls->listed[cls->listed_count++] = property;
    }
}

void link_finish_properties(Linker *linker)
{
    Class *cls = linker->cls;
    for (uint32_t i = 0; i < cls->properties.count; i++) {
        Property *property = cls->properties.items[i];
        bool is_hooked = property->get_hook || property->set_hook;
        if (is_hooked)
            cls->flags |= CLASS_HAS_HOOKS;
        if (property->owner != cls)
            continue;
        if (is_hooked)
            check_hooked(linker, property);
        if (property->slot == NO_SLOT && !(property->modifiers & (MOD_STATIC | MOD_VIRTUAL))) {
            property->slot = cls->slot_count++;
            cls->slots[property->slot] = property;
        }
    }
    if (cls->parent)
        cls->flags |= cls->parent->flags & CLASS_HAS_HOOKS;
    fill_defaults(linker);
    list_in_order(linker);
}

Value property_literal_default(const Property *property)
{
    Value literal = property->decl->default_value.literal;
    if (literal.type == TYPE_UNDEF)
        return hint_is_declared(&property->type) ? value_undef() : value_null();
    return literal_for_type(literal, &property->type);
}
