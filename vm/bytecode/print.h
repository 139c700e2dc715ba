/* Bytecode as text, for dumps. Needs no request. */
#pragma once

#include "base/text.h"
#include "vm/bytecode/decl.h"

/* One instruction of `decl`, such as `ADD $sum, $sum, t3!`, without its index or a newline. */
void print_insn(Text *out, const FuncDecl *decl, const Insn *insn);
/* A heading, then a line for each instruction and handler. */
void print_func(Text *out, const FuncDecl *decl);
/* Its class and name, as one word. */
void func_show(const Func *func, Text *out);
