/* The order in which an exception releases a frame's temporaries, which destructors and object ids show. */
#pragma once

#include "vm/bytecode/func.h"

/* The mode of a FREE that follows a call, and frees the value that was called. That belongs to the call. */
enum { FREE_CALLABLE = 1 };
/* The mode of the NEW_LIST that gathers a call's arguments before a spread. */
enum { LIST_OF_ARGUMENTS = 1 };

/*
 * Calls `release`, at least once, for each temporary from `first` on. As in PHP, the calls that have begun by
 * `pc` go first, from the innermost: the finished arguments and then the receiver. The rest follows, oldest
 * first.
 */
void temporaries_unwind(const FuncDecl *decl, const Insn *pc, Slot first,
                        void (*release)(void *data, Slot slot), void *data);
/* Only as far as those calls. */
void temporaries_unwind_calls(const FuncDecl *decl, const Insn *pc, Slot first,
                              void (*release)(void *data, Slot slot), void *data);
