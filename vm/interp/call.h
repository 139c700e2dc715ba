/* Running functions and files from C. Calls with plain arguments are in vm/object/callable.h. */
#pragma once

#include "vm/bytecode/func.h"

/*
 * As call_user_func_array: string keys are names, and a by-reference parameter that gets no REF warns.
 * The result is never a REF.
 */
Value call_with_named(Func *func, CallContext context, Array *args);

/* Runs a loaded unit's top-level code on the global variables. */
Value run_unit(const Unit *unit);
/* For a builtin that includes a file: on the variables of its caller if that is top-level code, or else on
 * new ones. */
Value run_unit_for_builtin(const Unit *unit);

/* "f(): Argument #1 ($x) must be passed by reference, value given"; positions count from zero. */
bool warn_value_for_reference(const Func *func, uint32_t position);
/* The instruction that found the callee of this one. */
const Insn *init_of_call(const Insn *call);
/* "f" or "A::f", as messages name a function. */
String *func_display_name(const Func *func);

/* "Function f() is deprecated", for a function with FUNC_DEPRECATED. False if it threw. */
bool warn_deprecated_function(const Func *func);
/* The warning of a function with FUNC_NO_DISCARD. False if it threw. */
bool warn_discarded(const Func *func);
/* Whether the innermost code is making a call whose result it drops, directly or by call_user_func_array. */
bool call_is_discarded(void);

/* PHP compiles some builtins apart where a call names them and gives its arguments one by one. */
typedef enum CallSpelling { CALLED_OTHERWISE, CALLED_BY_FULL_NAME, CALLED_BY_FALLBACK } CallSpelling;

/* `pc` may be NULL. */
CallSpelling call_spelling_at(const Func *func, const Insn *pc);
/* Of the running builtin. */
CallSpelling call_spelling(void);

/*
 * For CALL_WITH_NAMES: the parameter that each argument is for. False unless the call is a plain one, in
 * which each has a parameter of its own and no required one is left out. Pure.
 */
bool arguments_find_positions(const Func *callee, const Array *names, uint32_t argc, uint32_t *positions);
