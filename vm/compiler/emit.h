/*
 * Building one function's code: slots, constants, instructions, labels.
 *
 * Temporaries are a stack. Code that computes a value notes the top first (its "mark"), and leaves
 * the result either in a constant or a local, with the top back at the mark, or in the mark itself.
 * Since the number of locals is known only at the end, temporaries are numbered from
 * FIRST_PROVISIONAL_TEMP until emit_finish moves them down.
 */
#pragma once

#include "vm/compiler/context.h"

enum { FIRST_PROVISIONAL_TEMP = 1 << 27, NO_OPERAND = OPERAND_NONE };

/* Operands */

// clang-format off
static inline Operand in_slot(Slot slot) { return operand_make(OPERAND_SLOT, slot); }
static inline Operand consumed(Slot slot) { return operand_make(OPERAND_CONSUMED, slot); }
static inline bool is_constant(Operand operand) { return operand_kind(operand) == OPERAND_CONSTANT; }
static inline bool is_consumed(Operand operand) { return operand_kind(operand) == OPERAND_CONSUMED; }
// clang-format on

/* The same operand, for a use that is not its last. */
static inline Operand kept(Operand operand)
{
    return is_consumed(operand) ? in_slot(operand_index(operand)) : operand;
}

static inline bool is_local(Operand operand)
{
    return operand_kind(operand) == OPERAND_SLOT && operand_index(operand) >= SLOT_FIRST_LOCAL &&
           operand_index(operand) < FIRST_PROVISIONAL_TEMP;
}

/* `value` is uncounted. */
Operand constant(Compiler *c, Value value);
Value constant_value(const Compiler *c, Operand operand);

static inline Operand constant_string(Compiler *c, String *interned)
{
    return constant(c, value_string(interned));
}

/* The slot of a variable, which is added if it is new. */
Slot local_slot(Compiler *c, Span name);
/* Zero if the function has not used the name. */
Slot local_find(const Compiler *c, Span name);
/* `name` is interned, or NULL. */
Slot local_add(Compiler *c, String *name);

static inline Slot temp_mark(const Compiler *c)
{
    return c->fn->next_temp;
}

/* Makes `top` the next temporary. */
static inline void temp_reset(Compiler *c, Slot top)
{
    c->fn->next_temp = top;
    c->fn->temp_end = MAX(c->fn->temp_end, top);
}

static inline Slot temp_push(Compiler *c)
{
    temp_reset(c, temp_mark(c) + 1);
    return temp_mark(c) - 1;
}

/* Instructions */

static inline uint32_t next_position(const Compiler *c)
{
    return c->fn->code.count;
}

/* Appends the instruction at the current line, and gives it a cache if it has one. */
void emit(Compiler *c, Insn insn);
/* Emits `insn` with its result in `mark`, which becomes the topmost temporary. */
Operand emit_value(Compiler *c, Slot mark, Insn insn);
/* Gets the value into a dead temporary or a local, if possible by redirecting the last instruction. */
void emit_move(Compiler *c, Slot target, Operand value);
/* Gets a value that was computed above `mark` down to it, and pops the rest. */
Operand settle(Compiler *c, Slot mark, Operand value);
/* The value of `value` now, in the next temporary if it is not in one already. */
Operand to_temp(Compiler *c, Operand value);
/* Drops a value, if possible by taking the result away from the last instruction. */
void emit_discard(Compiler *c, Operand value);
/* Releases a temporary; does nothing for other operands. */
void emit_free(Compiler *c, Operand value);

/* Control */

/* `insn` has a target. */
void emit_branch(Compiler *c, Label *label, Insn insn);
void emit_jump(Compiler *c, Label *label);
void label_bind(Compiler *c, Label *label);
/* The next position, which from now on may be reached from anywhere. */
uint32_t jump_target(Compiler *c);
void emit_loop(Compiler *c, uint32_t target);
/* Whether control may arrive at the next position. */
bool is_reachable(const Compiler *c);

static inline bool label_is_used(const Label *label)
{
    return label->waiting != 0;
}

static inline uint32_t new_entry_point(Compiler *c)
{
    return c->fn->decl->entry_count++;
}

/* Moves the code and its tables into the declaration. */
void emit_finish(Compiler *c);
