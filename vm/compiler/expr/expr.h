/* Compiling expressions. See emit.h for where a result is left. */
#pragma once

#include "vm/compiler/emit.h"
#include "vm/compiler/expr/fold.h"
#include "vm/compiler/names.h"

/* expr.c */

Operand compile_expr(Compiler *c, Expr *expr);
/* For its effects alone. */
void compile_effect(Compiler *c, Expr *expr);
/* Into a dead temporary or a local, leaving the top where it was. */
void compile_into(Compiler *c, Expr *expr, Slot target);

static inline Operand compile_to_temp(Compiler *c, Expr *expr)
{
    return to_temp(c, compile_expr(c, expr));
}

/* A class as an instruction takes it. */
typedef struct ClassOperand {
    ClassRef ref;
    Operand operand;
} ClassOperand;

ClassOperand compile_class_ref(Compiler *c, Expr *expr);
/* Looks a dynamic class up now, for when other code runs before the instruction that uses it. */
ClassOperand pin_class(Compiler *c, Slot mark, ClassOperand cls);
/* Code that throws an Error. */
void emit_throw_error(Compiler *c, const char *message);

/* operators.c */

Opcode opcode_of_operator(BinaryOp op);
Operand compile_binary(Compiler *c, Expr *expr);
Operand compile_unary(Compiler *c, Expr *expr);
Operand compile_conditional(Compiler *c, Expr *expr);
/* Jumps if the truth of the expression is `sense`, and otherwise falls through. */
void compile_branch(Compiler *c, Expr *expr, bool sense, Label *target);
/* The value of a condition that is compiled as branches. */
Operand compile_truth(Compiler *c, Expr *expr);
bool is_boolean_expr(const Expr *expr);
/* The operands of `a op b op c`, in the scratch arena. A constant start counts as one. */
ExprList flatten_operands(Compiler *c, Expr *expr);

/* concat.c */

Operand compile_concat(Compiler *c, Expr *expr);
Operand compile_interpolation(Compiler *c, Expr *expr);

/* array.c */

Operand compile_array(Compiler *c, Expr *expr);

/* assign.c */

Operand compile_assign(Compiler *c, Expr *expr, bool is_used);
Operand compile_assign_ref(Compiler *c, Expr *expr);
Operand compile_assign_op(Compiler *c, Expr *expr);
Operand compile_inc_dec(Compiler *c, Expr *expr, IncDec mode);
/* These consume a value, or a REF, that is computed already. The target may be a pattern. */
void assign_value(Compiler *c, Expr *target, Operand value);
void assign_reference(Compiler *c, Expr *target, Operand ref);
bool pattern_has_refs(const Expr *pattern);

/* call.c */

/* Whether it is a call of a function or method. */
bool is_call(const Expr *expr);
/* Whether they are all by position. */
bool has_plain_arguments(const AstArgs *args);
/* Within a chain: see compile_link. */
Operand compile_call_link(Compiler *c, Expr *expr, CallMode mode, Label *if_null);
Operand compile_call(Compiler *c, Expr *expr, CallMode mode);
Operand compile_new(Compiler *c, Expr *expr);
/* `value |> callee`, where the value is in the topmost temporary. */
Operand compile_pipe(Compiler *c, Operand value, Expr *callee, CallMode mode);
Operand compile_shell_exec(Compiler *c, Expr *expr);
/* Whether PHP compiles the call as an operator, whose result nothing can be written into. */
bool is_operator_call(Compiler *c, const Expr *expr);

/* arguments.c */

/* Passes the arguments to the callee in the pair `callee`, and calls it. `name` is a function's, or NULL. */
Operand compile_arguments_and_call(Compiler *c, Slot callee, const AstArgs *args, const NameRef *name,
                                   CallMode mode, uint32_t line);
