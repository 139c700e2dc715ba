/* The edges of a function's bytecode. */
#pragma once

#include "vm/bytecode/decl.h"

typedef void SuccessorVisitor(uint32_t target, bool jumps, void *data);
/* Every instruction that can run next, but for handlers. */
void insn_visit_successors(const FuncDecl *decl, uint32_t pc, SuccessorVisitor *visit, void *data);
