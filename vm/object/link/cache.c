/* The classes that have been built, which all requests share until their code is stale. */
#include "vm/object/link/linker.h"

#include "vm/object/native_class.h"
#include "vm/request/stale_code.h"

#include <pthread.h>

/* Recursive, because building asks for builtin classes, which are built at first use. */
static pthread_mutex_t link_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
/* But for builtins; each comes after those that it names. */
static VEC(Class *) all_classes;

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
        cls = link_build(decl, named);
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
