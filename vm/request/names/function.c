/* The functions that a request has declared, and which of them a name means. */
#include "base/map.h"
#include "vm/bytecode/func.h"
#include "vm/request/internal.h"
#include "vm/value/string.h"

typedef VEC(Name *) NameList;

static void free_names(void *state)
{
    NameList *names = state;
    vec_free(names);
}

static RequestState declared_state = {.size = sizeof(NameList), .finish = free_names};

static void free_sites(void *state)
{
    map_free(state);
}

/* From the sites that have fallen back in this request, to the global function. */
static RequestState fallen_back_state = {.size = sizeof(Map), .finish = free_sites};

/*
 * As in PHP, a call that has found the global function keeps it for the request, even if the namespace then
 * gets its own. Noting that in each request would slow every call of a builtin from a namespace. So a site is
 * noted when it first runs, and again only once some request has defined the namespace's function.
 */
Func *function_at_site(const NameRef *name, InlineCache *site)
{
    Func *own = name_function(name->name);
    bool has_fallen_back = atomic_load_explicit(site, memory_order_relaxed);
    if (!name->fallback || (own && !has_fallen_back))
        return own;
    if (has_fallen_back && !atomic_load_explicit(&name->name->last_meaning, memory_order_relaxed))
        return name_function(name->fallback);
    Map *fallen_back = request_state(&fallen_back_state);
    Func *global = map_get_word(fallen_back, (uintptr_t)site);
    if (global || own)
        return global ? global : own;
    global = name_function(name->fallback);
    if (global) {
        map_set_word(fallen_back, (uintptr_t)site, global);
        atomic_store_explicit(site, 1, memory_order_relaxed);
    }
    return global;
}

Func *function_find(const String *name)
{
    Name *record = name_find_string(NAME_FUNCTION, name);
    return record ? name_function(record) : NULL;
}

static COLD _Noreturn void refuse_redeclaration(const FuncDecl *decl, const FuncDecl *first)
{
    if (!first->unit)
        raise_fatal_at(E_COMPILE_ERROR, decl->unit->path, decl->first_line, "Cannot redeclare function %s()",
                       decl->name->data);
    raise_fatal_at(E_COMPILE_ERROR, decl->unit->path, decl->first_line,
                   "Cannot redeclare function %s() (previously declared in %s:%u)", decl->name->data,
                   first->unit->path->data, first->first_line);
}

void function_declare(const FuncDecl *decl)
{
    Name *name = name_find_string(NAME_FUNCTION, decl->name);
    const Func *existing = name_function(name);
    if (existing)
        refuse_redeclaration(decl, existing->decl);
    name_define(name, func_for_scope(decl, NULL));
    NameList *names = request_state(&declared_state);
    vec_push(NULL, names, name);
}

Name *const *functions_declared(uint32_t *count)
{
    const NameList *names = request_state(&declared_state);
    *count = names->count;
    return names->items;
}
