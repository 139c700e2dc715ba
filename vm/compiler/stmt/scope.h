/* The statements that enclose the current one, and what it takes to leave them early. */
#pragma once

#include "vm/compiler/stmt/stmt.h"

typedef enum ScopeKind {
    SCOPE_LOOP,
    SCOPE_FOREACH,
    SCOPE_SWITCH,
    SCOPE_TRY,     /* a try block that has catches */
    SCOPE_GUARDED, /* a try block and its catches, which a finally block follows */
    SCOPE_FINALLY,
} ScopeKind;

/* A goto's label. */
typedef struct NamedLabel {
    Label forward;
    bool is_bound;
    uint32_t position;
    const struct Nesting *nesting;
} NamedLabel;

/* A return, break, continue or goto. */
typedef struct Exit {
    const struct Scope *stop; /* the innermost scope that is not left, or NULL */
    Label *label;             /* of a break or continue */
    NamedLabel *named;        /* of a goto */
    Operand value;            /* of a return */
    bool is_ref;
} Exit;

typedef struct CodeRange {
    uint32_t start, end;
} CodeRange;

typedef struct Scope {
    ScopeKind kind;
    const Stmt *stmt;
    Operand held; /* the subject of a foreach or switch; for a finally, the value that waits for it */
    struct Scope *outer;
    Label on_break, on_continue;

    /* What a handler covers: the ranges so far, and all from `open_start` on. */
    VEC(CodeRange) covered;
    uint32_t open_start;

    Slot token; /* says how a finally block was entered */
    Label finally;
    VEC(Exit) exits; /* those that wait for the finally block, by token from FIRST_EXIT_TOKEN */
} Scope;

enum { TOKEN_NORMAL, TOKEN_THROWN, FIRST_EXIT_TOKEN };

void scope_enter(Compiler *c, Scope *scope);
void scope_leave(Compiler *c);
/* Sends what is thrown in a scope that has been left to the next position, in `slot`. */
void scope_handle_here(Compiler *c, const Scope *scope, Slot slot);
/* Leaves the scopes up to the exit's, by way of their finally blocks, and then takes it. */
void emit_exit(Compiler *c, Exit exit);
void emit_set_token(Compiler *c, Slot token, int64_t value);
