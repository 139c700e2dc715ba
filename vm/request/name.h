/* The process-wide records of function, class and constant names. */
#pragma once

#include "vm/request/request.h"

typedef enum NameKind { NAME_FUNCTION, NAME_CLASS, NAME_CONSTANT } NameKind;

struct Name {
    String *key; /* interned, without a leading backslash, folded as PHP folds this kind */
    NameKind kind;
    /*
     * What the name means in this request: a Func *, a Class * or a Value; NULL or UNDEF until it
     * is defined or, for a builtin, first looked up. Once set it never changes within the request.
     */
    CellOffset cell;
    bool is_builtin; /* then it has the same meaning in every request */
};

/* A name as one place in the source uses it; a POINTER constant in bytecode. */
typedef struct NameRef {
    String *written; /* resolved, in the source's case */
    Name *name;
    Name *fallback; /* the global name for an unqualified function or constant in a namespace */
} NameRef;

/* Finds or makes the record. Thread-safe. */
Name *name_intern(NameKind kind, Span text);
/* The Func or Class of a builtin name, or NULL. Needs no request. */
const void *name_builtin_meaning(const Name *name);

/* These give NULL for an undefined name, and do not autoload or throw. */
static inline Func *name_function(const Name *name);
static inline Class *name_class(const Name *name);
static inline const Value *name_constant(const Name *name);
