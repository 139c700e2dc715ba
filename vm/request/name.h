/* The process-wide records of function, class and constant names. */
#pragma once

#include "vm/request/request.h"

typedef enum NameKind { NAME_FUNCTION, NAME_CLASS, NAME_CONSTANT } NameKind;

enum { NAME_KIND_COUNT = NAME_CONSTANT + 1 };

struct Name {
    String *key; /* interned, without a leading backslash, folded as PHP folds this kind */
    NameKind kind;
    /*
     * What the name means in this request: a Func *, a Class * or a Value; NULL or UNDEF until it
     * is defined or, for a builtin, first looked up. Once set it never changes within the request.
     */
    CellOffset cell;
    bool is_builtin;        /* then it has the same meaning in every request */
    uint32_t builtin_index; /* see vm/builtin/registry.h */
    /* The Func or Class that a request last defined it as, for the JIT to guard; of a constant, itself. */
    _Atomic(const void *) last_meaning;
};

/* A name as one place in the source uses it; a POINTER constant in bytecode. */
typedef struct NameRef {
    String *written; /* resolved, in the source's case */
    Name *name;
    Name *fallback; /* the global name for an unqualified function or constant in a namespace */
} NameRef;

/*
 * These find or make the record. `text` may start with a backslash. It lasts as long as the process, the
 * calling request or the holder, like the strings of vm/value/intern.h. Thread-safe.
 */
Name *name_intern(NameKind kind, Span text);
Name *name_intern_briefly(NameKind kind, Span text);
Name *name_intern_for(StringHolder *holder, NameKind kind, Span text);
/* For a name computed at run time: the record if there is one or the name is a builtin's, else NULL. */
Name *name_find(NameKind kind, Span text);
/* The same, and faster for a spelling that source code has and that has been asked for before. */
Name *name_find_string(NameKind kind, const String *text);
/* The Func or Class of a builtin name, or NULL. Needs no request. */
const void *name_builtin_meaning(const Name *name);
/* A builtin constant that is the same in every request and not deprecated, or UNDEF. Needs no request. */
Value name_builtin_constant(const Name *name);

/* Fill the cell of a builtin name. */
void *name_load_builtin(const Name *name) COLD;
const Value *name_load_builtin_constant(const Name *name) COLD;

/* These give NULL for an undefined name, and do not autoload or throw. */

static inline void *name_meaning(const Name *name)
{
    void *meaning = *(void **)cell_address(name->cell);
    return UNLIKELY(!meaning) && name->is_builtin ? name_load_builtin(name) : meaning;
}

static inline Func *name_function(const Name *name)
{
    return name_meaning(name);
}

static inline Class *name_class(const Name *name)
{
    return name_meaning(name);
}

/* Also NULL for a deprecated constant, whose cell stays UNDEF: constant_get and constant_peek know those. */
static inline const Value *name_constant(const Name *name)
{
    const Value *value = cell_address(name->cell);
    if (LIKELY(value->type != TYPE_UNDEF))
        return value;
    return name->is_builtin ? name_load_builtin_constant(name) : NULL;
}

/* Gives an undefined function or class name its meaning in this request. */
void name_define(Name *name, void *meaning);

/* Functions */

/*
 * What a call by this name calls; NULL if it is undefined. `site` is the call's inline cache, which is
 * zero until it first falls back on the global function. So it is enough to know that
 *   - the site is zero, and the request has the namespace's function; or that
 *   - it is not, and no request has had that function.
 */
Func *function_at_site(const NameRef *name, _Atomic uint64_t *site);

/* By a name computed at run time, in any case, perhaps with a leading backslash; or NULL. */
Func *function_find(const String *name);
/* DECLARE_FUNCTION. A second declaration is a fatal error. */
void function_declare(const FuncDecl *decl);
/* Those that this request's code has declared, in order; valid until the next declaration. */
Name *const *functions_declared(uint32_t *count);

/* Constants */

typedef struct DeclaredConstant {
    Name *name;
    String *written;
    Value value;
    const struct AttributeList *attributes; /* or NULL */
    String *file;
    bool is_deprecated;
} DeclaredConstant;

/* The whole of GET_CONSTANT: the fallback, deprecations, and the Error for an undefined one. */
Value constant_get(const NameRef *name);
/* The same for a name computed at run time, which is no class constant's. */
Value constant_get_named(String *name);
/* The value, borrowed and without any diagnostic; UNDEF if there is no such constant. */
Value constant_peek(Span name);
/* DECLARE_CONSTANT and define(). Takes `value`. False, after a warning, if the name is taken. */
bool constant_declare(String *name, Value value, const struct AttributeList *attributes);
/* Those that this request's code has declared, in order; valid until the next declaration. */
const DeclaredConstant *constants_declared(uint32_t *count);
