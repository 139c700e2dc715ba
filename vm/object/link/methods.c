/* Linking methods: overriding, the vtable, the methods that the engine calls, and abstractness. */
#include "vm/object/link/linker.h"

#include "base/text.h"

static bool is_constructor(const Func *method)
{
    return span_equal_folded(string_span(method->name), SPAN("__construct"));
}

void link_own_methods(Linker *linker)
{
    for (uint32_t i = 0; i < linker->decl->method_count; i++) {
        Func *method = func_new(linker->decl->methods[i], linker->cls);
        if (linker->decl->kind == KIND_INTERFACE)
            method->modifiers |= MOD_ABSTRACT;
        members_put_method(&linker->cls->methods, method);
    }
}

static void check_modifiers(Linker *linker, const Func *child, const Func *parent)
{
    SourceLocation place = place_of_method(linker, child);
    const char *owner = parent->scope->name->data;
    if (parent->modifiers & MOD_FINAL)
        link_fail_at(linker, place, "Cannot override final method %s::%s()", owner, parent->name->data);
    if ((child->modifiers ^ parent->modifiers) & MOD_STATIC) {
        bool is_static = child->modifiers & MOD_STATIC;
        link_fail_at(linker, place, "Cannot make %s method %s::%s() %s in class %s",
                     is_static ? "non static" : "static", owner, child->name->data,
                     is_static ? "static" : "non static", child->scope->name->data);
    }
    if (child->modifiers & ~parent->modifiers & MOD_ABSTRACT)
        link_fail_at(linker, place, "Cannot make non abstract method %s::%s() abstract in class %s", owner,
                     child->name->data, child->scope->name->data);
}

/* The abstract constructor that `constructor` answers to in `cls`; a concrete one binds no subclass. */
static const Func *abstract_constructor(const Class *cls, const Func *constructor)
{
    if (constructor->modifiers & MOD_ABSTRACT)
        return constructor;
    if (constructor->prototype)
        return constructor->prototype;
    for (uint32_t i = 0; cls && i < cls->interface_count; i++) {
        if (cls->interfaces[i]->special[METHOD_CONSTRUCT])
            return cls->interfaces[i]->special[METHOD_CONSTRUCT];
    }
    return NULL;
}

void link_check_override(Linker *linker, Func *child, const Func *parent)
{
    bool constructs = is_constructor(parent);
    if (parent->modifiers & MOD_PRIVATE)
        linker->cls->flags |= CLASS_SHADOWS_PRIVATE;
    if ((parent->modifiers & (MOD_PRIVATE | MOD_ABSTRACT)) == MOD_PRIVATE && !constructs)
        return;
    check_modifiers(linker, child, parent);
    const Func *prototype = parent->prototype ? parent->prototype : parent;
    if (constructs) {
        parent = prototype = abstract_constructor(linker->parent, parent);
        if (!parent)
            return;
    }
    if (child->scope == linker->cls && !(linker->cls->flags & CLASS_INTERFACE))
        child->prototype = prototype;
    if ((child->modifiers & VISIBILITY_MASK) > (parent->modifiers & VISIBILITY_MASK))
        link_fail_at(linker, place_of_method(linker, child),
                     "Access level to %s::%s() must be %s (as in class %s)%s", child->scope->name->data,
                     child->name->data, visibility_name(parent->modifiers), parent->scope->name->data,
                     parent->modifiers & MOD_PUBLIC ? "" : " or weaker");
    link_oblige(linker, (Obligation){OBLIGE_METHOD, child, parent, child->scope, parent->scope,
                                     place_of_method(linker, child)});
    link_note_override(linker, child, child->decl->attributes);
}

void link_check_trait_requirement(Linker *linker, const Func *existing, const Func *required)
{
    check_modifiers(linker, existing, required);
    link_oblige(linker, (Obligation){OBLIGE_METHOD, existing, required, existing->scope, linker->cls,
                                     place_of_method(linker, existing)});
    link_note_override(linker, existing, existing->decl->attributes);
}

void link_inherit_methods(Linker *linker, const Class *from)
{
    Class *cls = linker->cls;
    for (uint32_t i = 0; i < from->methods.count; i++) {
        Func *inherited = class_method_at(from, i);
        Func *own = class_find_method(cls, string_span(inherited->name));
        if (!own)
            members_put_method(&cls->methods, inherited);
        else if (own != inherited)
            link_check_override(linker, own, inherited);
    }
}

static void fill_vtable(Class *cls)
{
    const Class *parent = cls->parent;
    LowPointer *end = (LowPointer *)cls;
    if (parent) {
        cls->vtable_size = parent->vtable_size;
        memcpy(end - cls->vtable_size, (const LowPointer *)parent - cls->vtable_size,
               cls->vtable_size * sizeof(LowPointer));
    }
    for (uint32_t i = 0; i < cls->methods.count; i++) {
        Func *method = class_method_at(cls, i);
        if (method->scope != cls)
            continue;
        const Func *overridden = parent ? class_find_method(parent, string_span(method->name)) : NULL;
        bool has_slot = overridden && !(overridden->modifiers & MOD_PRIVATE) &&
                        !(overridden->scope->flags & CLASS_INTERFACE);
        if (!has_slot && method->modifiers & MOD_PRIVATE)
            continue;
        method->vtable_slot = has_slot ? overridden->vtable_slot : cls->vtable_size++;
        end[-1 - (ptrdiff_t)method->vtable_slot] = low_pointer(method);
    }
}

static void find_special_methods(Class *cls)
{
    static const struct {
        const char *name;
        ClassFlags needs;
    } specials[SPECIAL_METHOD_COUNT] = {
        [METHOD_CONSTRUCT] = {"__construct"},
        [METHOD_DESTRUCT] = {"__destruct"},
        [METHOD_CLONE] = {"__clone"},
        [METHOD_GET] = {"__get"},
        [METHOD_SET] = {"__set"},
        [METHOD_ISSET] = {"__isset"},
        [METHOD_UNSET] = {"__unset"},
        [METHOD_CALL] = {"__call"},
        [METHOD_CALL_STATIC] = {"__callStatic"},
        [METHOD_INVOKE] = {"__invoke"},
        [METHOD_TO_STRING] = {"__toString"},
        [METHOD_DEBUG_INFO] = {"__debugInfo"},
        [METHOD_SERIALIZE] = {"__serialize"},
        [METHOD_UNSERIALIZE] = {"__unserialize"},
        [METHOD_OFFSET_GET] = {"offsetGet", CLASS_ARRAY_ACCESS},
        [METHOD_OFFSET_SET] = {"offsetSet", CLASS_ARRAY_ACCESS},
        [METHOD_OFFSET_EXISTS] = {"offsetExists", CLASS_ARRAY_ACCESS},
        [METHOD_OFFSET_UNSET] = {"offsetUnset", CLASS_ARRAY_ACCESS},
        [METHOD_COUNT] = {"count", CLASS_COUNTABLE},
        [METHOD_GET_ITERATOR] = {"getIterator", CLASS_TRAVERSABLE},
        [METHOD_REWIND] = {"rewind", CLASS_ITERATOR},
        [METHOD_VALID] = {"valid", CLASS_ITERATOR},
        [METHOD_CURRENT] = {"current", CLASS_ITERATOR},
        [METHOD_KEY] = {"key", CLASS_ITERATOR},
        [METHOD_NEXT] = {"next", CLASS_ITERATOR},
    };
    for (unsigned i = 0; i < SPECIAL_METHOD_COUNT; i++) {
        if (!specials[i].needs || cls->flags & specials[i].needs)
            cls->special[i] = class_find_method(cls, span_of(specials[i].name));
    }
    if (cls->flags & CLASS_ITERATOR)
        cls->special[METHOD_GET_ITERATOR] = NULL;
}

void link_finish_methods(Linker *linker)
{
    fill_vtable(linker->cls);
    find_special_methods(linker->cls);
}

typedef struct AbstractList {
    uint32_t count;
    const Func *shown[3];
} AbstractList;

static void note_if_abstract(AbstractList *list, const Func *method)
{
    if (!method || !(method->modifiers & MOD_ABSTRACT))
        return;
    if (list->count < COUNT_OF(list->shown))
        list->shown[list->count] = method;
    list->count++;
}

static _Noreturn void fail_abstract(Linker *linker, const AbstractList *list)
{
    const Class *cls = linker->cls;
    Text text = {0};
    for (uint32_t i = 0; i < MIN(list->count, COUNT_OF(list->shown)); i++)
        text_printf(&text, "%s%s::%s", i ? ", " : "", list->shown[i]->scope->name->data,
                    list->shown[i]->name->data);
    if (list->count > COUNT_OF(list->shown))
        text_append(&text, SPAN(", ..."));
    const char *names = arena_copy_span(linker->arena, text_span(&text)).data;
    text_free(&text);
    const char *plural = list->count == 1 ? "" : "s";
    if (cls->flags & (CLASS_ABSTRACT | CLASS_ENUM) || cls->decl->flags & DECL_ANONYMOUS)
        link_fail(linker, "%s %s must implement %u abstract method%s (%s)", class_kind_title(cls),
                  cls->name->data, list->count, plural, names);
    link_fail(linker,
              "%s %s contains %u abstract method%s and must therefore be declared abstract or implement the "
              "remaining method%s (%s)",
              class_kind_title(cls), cls->name->data, list->count, plural, plural, names);
}

void link_check_abstract(Linker *linker)
{
    const Class *cls = linker->cls;
    if (cls->flags & (CLASS_INTERFACE | CLASS_TRAIT))
        return;
    bool may_be_abstract = cls->flags & CLASS_ABSTRACT;
    AbstractList list = {0};
    for (uint32_t i = 0; i < cls->methods.count; i++) {
        const Func *method = class_method_at(cls, i);
        if (!may_be_abstract || method->modifiers & MOD_PRIVATE)
            note_if_abstract(&list, method);
    }
    for (uint32_t i = 0; i < cls->properties.count && !may_be_abstract; i++) {
        note_if_abstract(&list, class_property_at(cls, i)->get_hook);
        note_if_abstract(&list, class_property_at(cls, i)->set_hook);
    }
    if (list.count)
        fail_abstract(linker, &list);
}

static void check_override_attribute(Linker *linker, const Func *method)
{
    if (method && method->scope == linker->cls &&
        link_lacks_override(linker, method, method->decl->attributes))
        link_fail_at(linker, place_of_method(linker, method),
                     "%s::%s() has #[\\Override] attribute, but no matching parent method exists",
                     linker->cls->name->data, method->name->data);
}

void link_check_override_attributes(Linker *linker)
{
    const Class *cls = linker->cls;
    for (uint32_t i = 0; i < cls->methods.count; i++)
        check_override_attribute(linker, class_method_at(cls, i));
    for (uint32_t i = 0; i < cls->properties.count; i++) {
        const Property *property = class_property_at(cls, i);
        if (property->owner == cls && link_lacks_override(linker, property, property->decl->attributes))
            link_fail(linker, "%s::$%s has #[\\Override] attribute, but no matching parent property exists",
                      cls->name->data, property->name->data);
        check_override_attribute(linker, property->get_hook);
        check_override_attribute(linker, property->set_hook);
    }
}
