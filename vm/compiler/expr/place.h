/*
 * Variables, and chains such as $a[f()]->b[g()].
 *
 * PHP evaluates all the sub-expressions of a chain first, then the right-hand side if there is one,
 * and only then walks the chain, so that no code runs while a pointer into an array is held. Here
 * place_prepare does the first part and gives a Place, which the other functions walk, once or on
 * each of several paths. They consume its temporaries, and leave their result in any temporary:
 * the caller settles it.
 */
#pragma once

#include "vm/compiler/expr/expr.h"

typedef enum PlaceKind {
    PLACE_OPERAND, /* a local, $this, or a computed value */
    PLACE_NAMED,   /* $$name */
    PLACE_GLOBAL,
    PLACE_STATIC,
    PLACE_DIM,
    PLACE_PROP,
} PlaceKind;

typedef struct Place {
    PlaceKind kind;
    uint32_t line;
    Operand operand; /* the value, name or key */
    const struct Place *base;
    ClassOperand cls;
    bool may_be_ref; /* the operand is a call's result, as it was returned */
} Place;

typedef enum Intent {
    INTENT_READ,
    INTENT_QUIET,
    INTENT_WRITE,
    INTENT_UNSET,
    INTENT_ARGUMENT, /* to read or to write, as the callee turns out to ask */
} Intent;

/* `if_null` is where a ?-> jumps; it may be NULL if there is none. */
const Place *place_prepare(Compiler *c, Expr *expr, Intent intent, Label *if_null);

/* `access` is ACCESS_READ or ACCESS_QUIET. A local is given as it is, and so may be unset. */
Operand place_read(Compiler *c, const Place *place, Access access);
/* A quiet read that consumes nothing. */
Operand place_peek(Compiler *c, const Place *place);
/* An operand for the role PLACE. */
Operand place_address(Compiler *c, const Place *place, Access access, PlaceUse use);
/* The class of a PLACE_STATIC, as a POINTER. */
Operand place_class(Compiler *c, const Place *place);
/* Releases the temporaries of a place that is not walked. */
void place_abandon(Compiler *c, const Place *place);
/* Whether it has a [] in it. */
bool place_appends(const Place *place);

/* Whole expressions */

/* Any expression, as a link of the chain that `if_null` belongs to. */
Operand compile_link(Compiler *c, Expr *expr, Access access, Label *if_null);
ClassOperand compile_class_link(Compiler *c, Expr *expr, Label *if_null);
/* Applies a ?-> to `object`. */
Operand emit_null_check(Compiler *c, Operand object, Access access, Label *if_null);
/* Ends a chain, whose value is `fallback` if a ?-> met null. */
Operand end_chain(Compiler *c, Slot mark, Operand result, Label *if_null, Value fallback);

Operand compile_variable(Compiler *c, Expr *expr, Access access);
Operand compile_isset(Compiler *c, Expr *expr, IssetMode mode);
void compile_unset(Compiler *c, Expr *expr);
/* A REF, in the next temporary, to a variable or else to the value, with that notice. */
Operand compile_reference(Compiler *c, Expr *expr, RefNotice notice);

/* Kinds of expression */

bool is_variable(const Expr *expr);
bool is_this(const Expr *expr);
bool is_globals(const Expr *expr);
/* A variable with a slot. */
bool is_plain_variable(const Expr *expr);
/* Whether a ?-> in it can skip it. */
bool is_nullsafe_chain(const Expr *expr);
/* What its dimensions and properties start from. */
const Expr *chain_root(const Expr *expr);
/* Whether it is a variable or call, or a dimension or property of one, without a ?->. */
bool is_writable_chain(const Expr *expr);
/* Refuses what cannot be the target of a write. */
void check_writable(Compiler *c, const Expr *expr);
