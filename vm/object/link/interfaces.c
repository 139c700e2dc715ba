/* Linking interfaces: their list, and the tables behind instanceof and interface calls. */
#include "vm/object/link/linker.h"

#include "vm/object/core/interfaces.stub.h"

static void add(Class *cls, Class *interface)
{
    for (uint32_t i = 0; i < cls->interface_count; i++) {
        if (cls->interfaces[i] == interface)
            return;
    }
    cls->interfaces[cls->interface_count++] = interface;
}

/* Backwards, which is the order that PHP shows. */
static void add_inherited(Class *cls, const Class *from)
{
    for (uint32_t i = from->interface_count; i-- > 0;)
        add(cls, from->interfaces[i]);
}

static bool declares_to_string(const ClassDecl *decl)
{
    for (uint32_t i = 0; i < decl->method_count; i++) {
        if (span_equal_folded(string_span(decl->methods[i]->name), SPAN("__toString")))
            return true;
    }
    return false;
}

bool class_decl_is_stringable(const ClassDecl *decl)
{
    return decl->kind != KIND_TRAIT && declares_to_string(decl) &&
           (decl->unit || !string_is(decl->name.written, "Stringable"));
}

static void add_enum_interfaces(Class *cls)
{
    if (!(cls->flags & CLASS_ENUM))
        return;
    add(cls, class_UnitEnum());
    if (cls->decl->backing_type != TYPE_UNDEF)
        add(cls, class_BackedEnum());
}

static void list_for_builtin(Linker *linker)
{
    Class *cls = linker->cls;
    if (class_decl_is_stringable(linker->decl))
        add(cls, class_Stringable());
    if (linker->parent)
        add_inherited(cls, linker->parent);
    add_enum_interfaces(cls);
    for (uint32_t i = 0; i < linker->decl->interface_count; i++) {
        add(cls, linker->interfaces[i]);
        add_inherited(cls, linker->interfaces[i]);
    }
}

static void list_for_user_class(Linker *linker)
{
    Class *cls = linker->cls;
    const Class *parent = linker->parent;
    uint32_t written = linker->decl->interface_count;
    bool is_stringable = class_decl_is_stringable(linker->decl);
    if (parent && !written && !is_stringable)
        add_inherited(cls, parent);
    for (uint32_t i = 0; parent && i < parent->interface_count; i++)
        add(cls, parent->interfaces[i]);
    for (uint32_t i = 0; i < written; i++)
        add(cls, linker->interfaces[i]);
    add_enum_interfaces(cls);
    if (is_stringable)
        add(cls, class_Stringable());
    for (uint32_t i = 0; i < written; i++)
        add_inherited(cls, linker->interfaces[i]);
}

static bool try_table(Class *cls, InterfaceEntry *table, size_t size)
{
    memset(table, 0, size * sizeof(InterfaceEntry));
    for (uint32_t i = 0; i <= cls->interface_count; i++) {
        const Class *interface = i < cls->interface_count ? cls->interfaces[i] : cls;
        if (!(interface->flags & CLASS_INTERFACE))
            continue;
        InterfaceEntry *entry = (InterfaceEntry *)class_interface_entry(cls, interface);
        if (entry->interface)
            return false;
        entry->interface = low_pointer(interface);
    }
    return true;
}

/* Searches for a multiplier that gives each interface an entry of its own, in as small a table as it can. */
static void build_table(Linker *linker)
{
    enum { TRIES_PER_SIZE = 64 };
    Class *cls = linker->cls;
    unsigned bits = 1;
    while ((1U << bits) < cls->interface_count * 2)
        bits++;
    for (uint32_t multiplier = 0x9E3779B1U;; bits++) {
        InterfaceEntry *table = arena_array(linker->arena, InterfaceEntry, (size_t)1 << bits);
        cls->interface_table = table;
        cls->interface_shift = (uint8_t)(32 - bits);
        for (unsigned i = 0; i < TRIES_PER_SIZE; i++) {
            multiplier = (uint32_t)hash_combine(multiplier, i) | 1;
            cls->interface_multiplier = multiplier;
            if (try_table(cls, table, (size_t)1 << bits))
                return;
        }
    }
}

static ClassFlags core_flag(const Class *interface)
{
    static const struct {
        const char *name;
        ClassFlags flag;
    } core[] = {{"Traversable", CLASS_TRAVERSABLE},
                {"Iterator", CLASS_ITERATOR},
                {"ArrayAccess", CLASS_ARRAY_ACCESS},
                {"Countable", CLASS_COUNTABLE},
                {"Throwable", CLASS_THROWABLE}};
    for (size_t i = 0; i < COUNT_OF(core); i++) {
        if (class_is_core(interface, core[i].name))
            return core[i].flag;
    }
    return 0;
}

/* Comes first and cannot fail, so that subtyping works on a class that turns out to be invalid. */
void link_list_interfaces(Linker *linker)
{
    enum { IMPLICIT_COUNT = 3 };
    Class *cls = linker->cls;
    uint32_t capacity = IMPLICIT_COUNT + (linker->parent ? linker->parent->interface_count : 0);
    for (uint32_t i = 0; i < linker->decl->interface_count; i++)
        capacity += 1 + linker->interfaces[i]->interface_count;
    cls->interfaces = arena_array(linker->arena, Class *, capacity);
    if (cls->flags & CLASS_BUILTIN)
        list_for_builtin(linker);
    else
        list_for_user_class(linker);
    build_table(linker);
    for (uint32_t i = 0; i < cls->interface_count; i++)
        cls->flags |= core_flag(cls->interfaces[i]);
}

static void check_written(Linker *linker)
{
    const Class *cls = linker->cls;
    for (uint32_t i = 0; i < linker->decl->interface_count; i++) {
        const Class *interface = linker->interfaces[i];
        if (!(interface->flags & CLASS_INTERFACE))
            link_fail(linker, "%s cannot implement %s - it is not an interface", cls->name->data,
                      interface->name->data);
        bool is_repeated = cls->flags & CLASS_ENUM && !(cls->flags & CLASS_BUILTIN) &&
                           (class_is_core(interface, "UnitEnum") || (class_is_core(interface, "BackedEnum") &&
                                                                     cls->decl->backing_type != TYPE_UNDEF));
        for (uint32_t j = 0; j < i; j++)
            is_repeated |= linker->interfaces[j] == interface;
        if (is_repeated && !(linker->parent && class_implements(linker->parent, interface)))
            link_fail(linker, "%s %s cannot implement previously implemented interface %s",
                      class_kind_title(cls), cls->name->data, interface->name->data);
    }
}

void link_inherit_interfaces(Linker *linker)
{
    Class *cls = linker->cls;
    check_written(linker);
    for (uint32_t i = 0; i < linker->decl->interface_count; i++) {
        const Class *interface = linker->interfaces[i];
        link_inherit_constants(linker, interface);
        if (linker->parent && class_implements(linker->parent, interface))
            continue;
        link_inherit_methods(linker, interface);
        link_inherit_properties(linker, interface);
    }
    if (cls->flags & CLASS_ENUM)
        link_inherit_methods(linker,
                             cls->decl->backing_type == TYPE_UNDEF ? class_UnitEnum() : class_BackedEnum());
    if (cls->flags & CLASS_TRAIT || class_is_core(cls, "Stringable") ||
        !class_find_method(cls, SPAN("__toString")))
        return;
    if (!class_implements(cls, class_Stringable())) {
        add(cls, class_Stringable());
        build_table(linker);
    }
    link_inherit_methods(linker, class_Stringable());
}

void link_interface_methods(Linker *linker)
{
    Class *cls = linker->cls;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cls->interface_count; i++)
        count += cls->interfaces[i]->vtable_size;
    LowPointer *methods = arena_array(linker->arena, LowPointer, count);
    cls->interface_methods = methods;
    uint32_t next = 0;
    for (uint32_t i = 0; i < cls->interface_count; i++) {
        const Class *interface = cls->interfaces[i];
        ((InterfaceEntry *)class_interface_entry(cls, interface))->first_method = next;
        for (uint32_t slot = 0; slot < interface->vtable_size; slot++)
            methods[next++] =
                low_pointer(class_find_method(cls, string_span(class_vtable_method(interface, slot)->name)));
    }
}
