/* Evaluating at compile time whatever has the same value in every request and raises nothing. */
#pragma once

#include "vm/compiler/context.h"

/* The value, borrowed until the next call; UNDEF if the expression is not constant. */
Value fold(Compiler *c, Expr *expr);
/* The same as an uncounted value. */
Value fold_literal(Compiler *c, Expr *expr);
/* Whether a folded expression relies on a named constant. */
bool fold_names_constant(const Compiler *c, const Expr *expr);

static inline bool folds(Compiler *c, Expr *expr)
{
    return fold(c, expr).type != TYPE_UNDEF;
}

/* Whether a folded value has a truth that is known without a warning. */
static inline bool has_silent_truth(Value value)
{
    return value.type != TYPE_UNDEF && !(value.type == TYPE_FLOAT && __builtin_isnan(value.real));
}
