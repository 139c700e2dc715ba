/*
 * Variables by name: the globals, and the locals of a function with FUNC_DYNAMIC_VARS.
 *
 * Compiled variables stay in their frame's slots, and the table points at them. Top-level code
 * borrows its variables from the table of its includer, or from the globals, while it runs.
 * A Value * from here may hold a REF, and is good until PHP code runs or the table is written to.
 */
#pragma once

#include "vm/interp/frame.h"

typedef struct VarTable VarTable;

VarTable *globals_table(void) __attribute__((returns_nonnull));
/* Of a frame with FUNC_DYNAMIC_VARS. */
VarTable *frame_variables(Frame *frame) __attribute__((returns_nonnull));
/* Of the innermost PHP code; NULL if there is none, or it lacks FUNC_DYNAMIC_VARS. */
VarTable *caller_variables(void);

/* NULL if the variable is not set. $this is not in any table; see caller_scope. */
Value *variables_find(VarTable *table, String *name);
/* The variable to write to, set to null if it was not set. */
Value *variables_place(VarTable *table, String *name) __attribute__((returns_nonnull));
/* The same, but NULL if it was set. */
Value *variables_place_if_unset(VarTable *table, String *name);
/* A hint that so many more may come. */
void variables_expect(VarTable *table, uint32_t count);
void variables_unset(VarTable *table, String *name);
/* As get_defined_vars. */
Array *variables_to_array(VarTable *table);

/* The name of the function that the instruction calls; NULL unless it calls one that the source names. */
const NameRef *name_called_at(const Func *func, const Insn *pc);
/* For a Kiln\ReadsFrame builtin: NULL, after "Cannot call f() dynamically", unless source code named it. */
VarTable *direct_caller_variables(void);
/* The check alone, for one who has found that `callee` was called from this place. */
bool require_direct_call_at(const Func *callee, const Func *caller, const Insn *pc);

/* The end of a request, before objects_run_destructors: releases, last first, objects that only a global
 * owns. */
void globals_release_objects(void);
