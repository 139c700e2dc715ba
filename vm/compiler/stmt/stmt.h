/* Compiling statements. Each leaves the stack of temporaries as it found it. */
#pragma once

#include "vm/compiler/expr/expr.h"

/* stmt.c */

void compile_statement(Compiler *c, Stmt *stmt);
void compile_statements(Compiler *c, StmtList statements);
/* `value` may be NULL. */
void compile_return(Compiler *c, Expr *value);
/* What happens when control reaches the end of a function. */
void compile_final_return(Compiler *c);

/* file.c */

/* Those of a file, where declarations take effect at loading. */
void compile_top_statements(Compiler *c, StmtList statements);
void compile_declare(Compiler *c, Stmt *stmt);

/* loops.c */

void compile_while(Compiler *c, Stmt *stmt);
void compile_do_while(Compiler *c, Stmt *stmt);
void compile_for(Compiler *c, Stmt *stmt);
void compile_foreach(Compiler *c, Stmt *stmt);

/* switch.c */

void compile_switch(Compiler *c, Stmt *stmt);
Operand compile_match(Compiler *c, Expr *expr);

/* try.c */

void compile_try(Compiler *c, Stmt *stmt);

/* jumps.c */

void compile_break_or_continue(Compiler *c, Stmt *stmt);
void compile_goto(Compiler *c, Stmt *stmt);
void compile_label(Compiler *c, Stmt *stmt);
