/* The slow path of each opcode: its whole meaning, for every tier. */
#pragma once

#include "vm/bytecode/func.h"

typedef enum ExecResult {
    EXEC_NEXT,
    EXEC_JUMP,   /* to pc + pc->x */
    EXEC_THROWN, /* exactly when an exception is pending */
} ExecResult;

/*
 * `slots` is laid out as a frame's, but optimized code fills in only those that the instruction
 * names, and has a Frame around them only with FUNC_DYNAMIC_VARS or in a running generator.
 */
typedef ExecResult Exec(Func *func, const Insn *pc, Value *slots);

#define OP(NAME, name, ...) Exec exec_##name;
#include "vm/bytecode/opcodes.def"
#undef OP

/* NULL for an opcode with OP_CONTROL. */
extern Exec *const exec_table[OPCODE_COUNT];

/* ADD_SPREAD, where both arrays are lists. Runs no PHP. */
void literal_spread_list(Array **array, const Array *list, uint32_t later_items);

/* How far the SWITCH at pc moves for `subject`, which is no REF: 1 to fall through. Runs no PHP. */
int32_t switch_distance(const FuncDecl *decl, const Insn *pc, Value subject);

/* The rest of an instruction that has called a method without naming it, once that has given `result`. */
ExecResult exec_finish_implicit_call(Func *func, const Insn *pc, Value *slots, const Func *callee,
                                     Value result);
