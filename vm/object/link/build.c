/* Builds a Class, step by step in the order in which PHP finds faults. */
#include "vm/object/link/linker.h"
#include "vm/object/property/internal.h"

#include "vm/object/class/values.h"
#include "vm/object/native_class.h"

enum { MOST_ANCESTORS = 2000 }; /* each class lists all of its own */
enum { ENUM_METHOD_COUNT = 3, ENUM_PROPERTY_COUNT = 2 };

static ClassFlags declared_flags(const ClassDecl *decl)
{
    static const ClassFlags by_kind[] = {0, CLASS_INTERFACE, CLASS_TRAIT, CLASS_ENUM | CLASS_FINAL};
    ClassFlags flags = by_kind[decl->kind];
    if (decl->modifiers & MOD_ABSTRACT)
        flags |= CLASS_ABSTRACT;
    if (decl->modifiers & MOD_FINAL)
        flags |= CLASS_FINAL;
    if (decl->modifiers & MOD_READONLY)
        flags |= CLASS_READONLY | CLASS_NO_DYNAMIC_PROPERTIES;
    if (decl->flags & DECL_ALLOWS_DYNAMIC_PROPERTIES)
        flags |= CLASS_ALLOWS_DYNAMIC_PROPERTIES;
    if (decl->flags & DECL_NO_DYNAMIC_PROPERTIES || decl->kind == KIND_ENUM)
        flags |= CLASS_NO_DYNAMIC_PROPERTIES;
    if (decl->flags & (DECL_NOT_SERIALIZABLE | DECL_ANONYMOUS) || decl->kind == KIND_ENUM)
        flags |= CLASS_NOT_SERIALIZABLE;
    if (!decl->unit)
        flags |= CLASS_BUILTIN;
    if (!decl->unit && string_is(decl->name.written, "Closure"))
        flags |= CLASS_CLOSURE;
    return flags;
}

/* Allocates the class, with room for every member that it could end up with. */
static Class *allocate(const ClassDecl *decl, Class *const *named)
{
    Class *parent = named[0];
    bool is_enum = decl->kind == KIND_ENUM;
    uint32_t methods = decl->method_count + decl->trait_rule_count + (is_enum ? ENUM_METHOD_COUNT : 0);
    uint32_t properties = decl->property_count + (is_enum ? ENUM_PROPERTY_COUNT : 0);
    uint32_t constants = decl->constant_count;
    for (uint32_t i = 0; i < class_named_count(decl); i++) {
        methods += named[i] ? named[i]->methods.count : 0;
        properties += named[i] ? named[i]->properties.count : 0;
        constants += named[i] ? named[i]->constants.count : 0;
    }
    uint32_t depth = parent ? parent->depth + 1 : 0;
    size_t vtable_bytes = align_up(methods * sizeof(LowPointer), 16);
    char *block =
        low_alloc(vtable_bytes + sizeof(Class) + MAX(depth + 1, CLASS_MIN_ANCESTORS) * sizeof(LowPointer));
    Class *cls = (Class *)(block + vtable_bytes);
    cls->decl = decl;
    cls->name = decl->name.written;
    cls->flags = declared_flags(decl);
    cls->parent = parent;
    cls->depth = depth;
    if (parent)
        memcpy(cls->ancestors, parent->ancestors, depth * sizeof(LowPointer));
    cls->ancestors[depth] = low_pointer(cls);

    cls->linkage = checked_calloc(1, sizeof(ClassLinkage));
    Arena *arena = &cls->linkage->arena;
    vec_push(arena, &cls->linkage->low_blocks, block);
    cls->linkage->named = arena_copy(arena, named, class_named_count(decl) * sizeof(Class *));
    cls->traits = cls->linkage->named + 1;
    cls->trait_count = decl->trait_count;
    members_init(&cls->methods, arena, methods);
    members_init(&cls->properties, arena, properties);
    members_init(&cls->constants, arena, constants);
    cls->slots = arena_array(arena, const Property *, properties + (parent ? parent->slot_count : 0));
    return cls;
}

static void check_parent(Linker *linker)
{
    const Class *cls = linker->cls;
    const Class *parent = linker->parent;
    if (parent->flags & CLASS_ENUM)
        link_fail(linker, "Class %s cannot extend enum %s", cls->name->data, parent->name->data);
    if (parent->flags & CLASS_FINAL)
        link_fail(linker, "Class %s cannot extend final class %s", cls->name->data, parent->name->data);
    if (parent->flags & (CLASS_INTERFACE | CLASS_TRAIT))
        link_fail(linker, "Class %s cannot extend %s %s", cls->name->data, class_kind_name(parent),
                  parent->name->data);
    if (cls->depth > MOST_ANCESTORS)
        link_fail(linker, "Class %s has more than %d ancestors", cls->name->data, MOST_ANCESTORS);
    if ((cls->flags ^ parent->flags) & CLASS_READONLY) {
        bool is_readonly = cls->flags & CLASS_READONLY;
        link_fail(linker, "%s class %s cannot extend %s class %s", is_readonly ? "Readonly" : "Non-readonly",
                  cls->name->data, is_readonly ? "non-readonly" : "readonly", parent->name->data);
    }
}

static void inherit_parent(Linker *linker)
{
    Class *cls = linker->cls;
    const Class *parent = linker->parent;
    check_parent(linker);
    cls->flags |= parent->flags & (CLASS_ALLOWS_DYNAMIC_PROPERTIES | CLASS_NO_DYNAMIC_PROPERTIES |
                                   CLASS_NOT_SERIALIZABLE | CLASS_NEEDS_INITIALIZING | CLASS_SHADOWS_PRIVATE);
    cls->native = parent->native;
    cls->slot_count = parent->slot_count;
    memcpy(cls->slots, parent->slots, parent->slot_count * sizeof(Property *));
    link_inherit_properties(linker, parent);
    link_inherit_constants(linker, parent);
    link_inherit_methods(linker, parent);
}

static bool may_hold_objects(const TypeHint *type)
{
    return !hint_is_declared(type) || type->class_count || type->mask & (HINT_ARRAY | HINT_OBJECT);
}

/* Whether hooks were added to an inherited property whose freeing can show: see empty_hooked_slots. */
static bool frees_slots_out_of_order(const Class *cls)
{
    for (; cls->parent && cls->flags & CLASS_HAS_HOOKS; cls = cls->parent) {
        for (uint32_t slot = 0; slot < cls->parent->slot_count; slot++) {
            const Property *property = cls->slots[slot];
            if (property_has_hooks(property) && !property_has_hooks(cls->parent->slots[slot]) &&
                may_hold_objects(&property->type))
                return true;
        }
    }
    return false;
}

static void choose_layout(Linker *linker)
{
    Class *cls = linker->cls;
    if (cls->decl->native)
        cls->native = cls->decl->native;
    const NativeClass *native = cls->native;
    cls->native_size = native ? (uint32_t)align_up(native->size, 16) : 0;
    cls->instance_size = (uint32_t)(cls->native_size + sizeof(Object) + cls->slot_count * sizeof(Value));
    if (native && (native->get_property || native->set_property || native->place_property ||
                   native->has_property || native->unset_property))
        cls->flags |= CLASS_NATIVE_PROPERTIES;
    if (cls->flags & CLASS_NEEDS_INITIALIZING)
        cls->ready = link_reserve_cell(linker, sizeof(ClassValues));

    bool is_small = cls->instance_size <= HEAP_LARGEST_SMALL;
    cls->size_class = is_small ? (uint8_t)heap_size_class(cls->instance_size) : HEAP_LARGE_CLASS;
    if (!is_small || native || cls->flags & CLASS_NOT_INSTANTIABLE)
        return;
    if (cls->flags & CLASS_LITERAL_DEFAULTS)
        cls->flags |= CLASS_PLAIN_NEW;
    if (!cls->special[METHOD_DESTRUCT] && !frees_slots_out_of_order(cls))
        cls->flags |= CLASS_PLAIN_FREE;
}

static void add_own_members(Linker *linker)
{
    const ClassDecl *decl = linker->decl;
    link_own_methods(linker);
    for (uint32_t i = 0; i < decl->property_count; i++)
        members_put_property(&linker->cls->properties, link_new_property(linker, &decl->properties[i]));
    /* Reflection lists a builtin class's inherited constants before its own. */
    if (linker->parent && linker->cls->flags & CLASS_BUILTIN)
        link_inherit_constants(linker, linker->parent);
    for (uint32_t i = 0; i < decl->constant_count; i++)
        members_put_constant(&linker->cls->constants, link_new_constant(linker, &decl->constants[i]));
    if (decl->kind == KIND_ENUM)
        link_enum_members(linker);
}

static NOINLINE void build(Linker *linker)
{
    if (setjmp(linker->on_failure))
        return;
    add_own_members(linker);
    link_use_traits(linker);
    if (linker->parent)
        inherit_parent(linker);
    link_require_trait_methods(linker);
    link_inherit_interfaces(linker);
    link_finish_methods(linker);
    link_check_core_interfaces(linker);
    link_check_abstract(linker);
    link_check_override_attributes(linker);
    link_finish_properties(linker);
    link_interface_methods(linker);
    choose_layout(linker);
}

static const NameRef *name_at(const ClassDecl *decl, uint32_t position)
{
    if (position > decl->trait_count)
        return &decl->interfaces[position - 1 - decl->trait_count];
    return position ? &decl->traits[position - 1] : &decl->parent;
}

static void make_shortcut(Linker *linker)
{
    const ClassDecl *decl = linker->decl;
    ClassLinkage *linkage = linker->cls->linkage;
    if (!decl->unit || linkage->obligations.count)
        return;
    LinkShortcut *shortcut =
        link_low_alloc(linker, sizeof(LinkShortcut) + class_named_count(decl) * sizeof(shortcut->named[0]));
    *shortcut = (LinkShortcut){low_pointer(linker->cls), low_pointer(decl->name.name), decl->name.name->cell};
    for (uint32_t i = !decl->parent.name; i < class_named_count(decl); i++) {
        if (linkage->named[i]->decl->flags & DECL_DEPRECATED)
            return;
        shortcut->named[shortcut->count].cell = name_at(decl, i)->name->cell;
        shortcut->named[shortcut->count++].cls = low_pointer(linkage->named[i]);
    }
    linkage->shortcut = shortcut;
}

Class *link_build(const ClassDecl *decl, Class *const *named)
{
    Class *cls = allocate(decl, named);
    Linker linker = {cls, decl, &cls->linkage->arena, named[0], named + 1 + decl->trait_count};
    link_list_interfaces(&linker);
    build(&linker);
    make_shortcut(&linker);
    vec_free(&linker.overriding);
    return cls;
}
