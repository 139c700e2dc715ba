/* The functions that a request has declared. */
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
