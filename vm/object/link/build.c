/* Builds a Class, step by step in the order in which PHP finds faults, and keeps the cache of them. */
#include "vm/object/link/linker.h"

#include "base/text.h"
#include "vm/object/class/values.h"
#include "vm/object/link/variance.h"
#include "vm/object/native_class.h"
#include "vm/request/stale_code.h"

#include <pthread.h>

/* Recursive, because building asks for builtin classes, which are built at first use. */
static pthread_mutex_t link_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
/* But for builtins; each comes after those that it names. */
enum { MOST_ANCESTORS = 2000 }; /* each class lists all of its own */

static VEC(Class *) all_classes;

enum { ENUM_METHOD_COUNT = 3, ENUM_PROPERTY_COUNT = 2 };

void *link_low_alloc(Linker *linker, size_t size)
{
    void *block = low_alloc(size);
    vec_push(linker->arena, &linker->cls->linkage->low_blocks, block);
    return block;
}

CellOffset link_reserve_cell(Linker *linker, uint32_t size)
{
    ReservedCell cell = {cell_reserve(size), size};
    vec_push(linker->arena, &linker->cls->linkage->cells, cell);
    return cell.offset;
}

SourcePlace place_of_class(const Class *cls)
{
    return (SourcePlace){cls->decl->unit ? cls->decl->unit->path : NULL, cls->decl->first_line};
}

SourcePlace place_of_method(const Linker *linker, const Func *method)
{
    const FuncDecl *decl = method->decl;
    return decl->unit ? (SourcePlace){decl->unit->path, decl->first_line} : place_of_class(linker->cls);
}

void link_fail_at(Linker *linker, SourcePlace place, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    if (!linker->decl->unit)
        panic("the builtin class %s is invalid: %s", linker->cls->name->data, text_chars(&message));
    const char *kept = arena_copy_span(linker->arena, text_span(&message)).data;
    text_free(&message);
    link_oblige(linker, (Obligation){OBLIGE_FAILURE, kept, .place = place});
    linker->cls->linkage->has_failed = true;
    longjmp(linker->on_failure, 1);
}

void link_oblige(Linker *linker, Obligation obligation)
{
    if (!linker->decl->unit || obligation_holds_always(&obligation))
        return;
    if (!obligation.place.file)
        obligation.place = place_of_class(linker->cls);
    vec_push(linker->arena, &linker->cls->linkage->obligations, obligation);
}

void link_note_override(Linker *linker, const void *member, AttributeList attributes)
{
    if (attribute_find(attributes, SPAN("override")))
        vec_push(NULL, &linker->overriding, member);
}

bool link_lacks_override(const Linker *linker, const void *member, AttributeList attributes)
{
    if (linker->cls->flags & CLASS_TRAIT || !attribute_find(attributes, SPAN("override")))
        return false;
    vec_each(item, &linker->overriding) {
        if (*item == member)
            return false;
    }
    return true;
}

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
    if (!cls->special[METHOD_DESTRUCT])
        cls->flags |= CLASS_PLAIN_FREE;
}

static void add_own_members(Linker *linker)
{
    const ClassDecl *decl = linker->decl;
    link_own_methods(linker);
    for (uint32_t i = 0; i < decl->property_count; i++)
        members_put_property(&linker->cls->properties, link_new_property(linker, &decl->properties[i]));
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

static Class *find_linked(const ClassDecl *decl, Class *const *named)
{
    uint32_t count = class_named_count(decl);
    for (Class *cls = atomic_load_explicit(&decl->linked, memory_order_acquire); cls;
         cls = cls->linkage->next) {
        uint32_t i = 0;
        while (i < count && cls->linkage->named[i] == named[i])
            i++;
        if (i == count)
            return cls;
    }
    return NULL;
}

Class *link_class(const ClassDecl *decl, Class *const *named)
{
    Class *cls = find_linked(decl, named);
    if (LIKELY(cls))
        return cls;
    pthread_mutex_lock(&link_lock);
    cls = find_linked(decl, named);
    if (!cls) {
        cls = allocate(decl, named);
        Linker linker = {cls, decl, &cls->linkage->arena, named[0], named + 1 + decl->trait_count};
        link_list_interfaces(&linker);
        build(&linker);
        make_shortcut(&linker);
        vec_free(&linker.overriding);
        if (decl->unit)
            vec_push(NULL, &all_classes, cls);
        cls->linkage->next = decl->linked;
        atomic_store_explicit(&((ClassDecl *)decl)->linked, cls, memory_order_release);
    }
    pthread_mutex_unlock(&link_lock);
    return cls;
}

Class *class_link_builtin(const ClassDecl *decl)
{
    Class *cls = atomic_load_explicit(&decl->linked, memory_order_acquire);
    if (LIKELY(cls))
        return cls;
    Class *named[class_named_count(decl)];
    named[0] = decl->parent.name ? (Class *)name_builtin_meaning(decl->parent.name) : NULL;
    for (uint32_t i = 0; i < decl->interface_count; i++)
        named[1 + i] = (Class *)name_builtin_meaning(decl->interfaces[i].name);
    return link_class(decl, named);
}

Class *class_hidden(HiddenClass *hidden)
{
    Class *cls = atomic_load_explicit(&hidden->decl.linked, memory_order_acquire);
    if (LIKELY(cls))
        return cls;
    pthread_mutex_lock(&link_lock);
    if (!hidden->decl.linked) {
        hidden->decl.name.written = string_intern(span_of(hidden->name));
        hidden->decl.modifiers = MOD_FINAL;
        hidden->decl.native = hidden->native;
    }
    cls = class_link_builtin(&hidden->decl);
    pthread_mutex_unlock(&link_lock);
    return cls;
}

/* Stale code */

static bool is_stale(const Class *cls, const StaleCode *stale)
{
    bool is_found = stale_code_has(stale, cls->decl->unit);
    for (uint32_t i = 0; i < class_named_count(cls->decl); i++)
        is_found |= stale_code_has(stale, cls->linkage->named[i]);
    return is_found;
}

static void unlist_linked(Class *cls)
{
    _Atomic(Class *) *link = &((ClassDecl *)cls->decl)->linked;
    while (*link != cls)
        link = &(*link)->linkage->next;
    *link = cls->linkage->next;
    const LinkShortcut *shortcut = cls->linkage->shortcut;
    atomic_compare_exchange_strong(&((ClassDecl *)cls->decl)->shortcut, &shortcut, NULL);
}

void classes_detach_stale(StaleCode *stale)
{
    pthread_mutex_lock(&link_lock);
    uint32_t kept = 0;
    vec_each(cls, &all_classes) {
        if (is_stale(*cls, stale)) {
            vec_push(NULL, &stale->classes, *cls);
            map_set_word(&stale->members, (uintptr_t)*cls, *cls);
            unlist_linked(*cls);
        } else {
            all_classes.items[kept++] = *cls;
        }
    }
    all_classes.count = kept;
    pthread_mutex_unlock(&link_lock);
}

void class_free(Class *cls)
{
    ClassLinkage *linkage = cls->linkage;
    vec_each(cell, &linkage->cells)
        cell_release(cell->offset, cell->size);
    vec_each(block, &linkage->low_blocks)
        low_free(*block);
    string_holder_release(&linkage->strings);
    arena_free(&linkage->arena);
    free(linkage);
}
