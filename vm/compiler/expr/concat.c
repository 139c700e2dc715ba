/*
 * Chains of `.` and interpolation, as one CONCAT_MANY.
 *
 * PHP converts each part to a string before it evaluates the next, and a conversion may warn or
 * call __toString. So a part that may not be a string is CAST at once, unless only constants follow.
 * In a chain of `.`, the first part is converted, and if a local even read, after the second is computed.
 */
#include "vm/compiler/expr/expr.h"

static bool converts_silently(Compiler *c, Expr *expr)
{
    ValueType type = fold(c, expr).type;
    if (type != TYPE_UNDEF)
        return type != TYPE_ARRAY && type != TYPE_FLOAT;
    return expr->kind == EXPR_INTERPOLATION || expr->kind == EXPR_CLASS_NAME || is_boolean_expr(expr) ||
           (expr->kind == EXPR_BINARY && expr->binary.op == BINARY_CONCAT) ||
           (expr->kind == EXPR_CAST && (expr->cast.to == AST_CAST_STRING || expr->cast.to == AST_CAST_INT));
}

static void store_part(Compiler *c, Slot slot, Expr *part, Operand value, bool code_follows)
{
    if (code_follows && !converts_silently(c, part))
        emit(c, (Insn){OP_CAST, TYPE_STRING, .a = in_slot(slot), .b = value});
    else
        emit_move(c, slot, value);
}

static Operand compile_part(Compiler *c, Expr *part)
{
    c->line = part->line;
    if (part->dollar_brace == AST_DOLLAR_BRACE_NAME)
        compile_diagnostic(c, E_DEPRECATED, "Using ${var} in strings is deprecated, use {$var} instead");
    if (part->dollar_brace == AST_DOLLAR_BRACE_EXPRESSION)
        compile_diagnostic(
            c, E_DEPRECATED,
            "Using ${expr} (variable variables) in strings is deprecated, use {${expr}} instead");
    return compile_expr(c, part);
}

static Operand join_parts(Compiler *c, ExprList parts, bool delays_first)
{
    Slot mark = temp_mark(c);
    if (parts.count == 2) {
        Operand left = compile_part(c, parts.items[0]);
        Operand right = compile_part(c, parts.items[1]);
        if (fold(c, parts.items[1]).type == TYPE_ARRAY) /* PHP converts a constant array first */
            right = emit_value(c, temp_mark(c), (Insn){OP_CAST, TYPE_STRING, .b = right});
        return emit_value(c, mark, (Insn){OP_CONCAT, .b = left, .c = right});
    }
    uint32_t last_computed = parts.count - 1;
    while (last_computed && folds(c, parts.items[last_computed]))
        last_computed--;

    Operand first = NO_OPERAND;
    for (uint32_t i = 0; i < parts.count; i++) {
        temp_reset(c, mark + i);
        Operand value = compile_part(c, parts.items[i]);
        if (delays_first && i == 0) {
            first = value;
            continue;
        }
        if (delays_first && i == 1)
            store_part(c, mark, parts.items[0], first, last_computed > 1 || is_local(value));
        store_part(c, mark + i, parts.items[i], value, i < last_computed);
    }
    temp_reset(c, mark + parts.count);
    return emit_value(c, mark, (Insn){OP_CONCAT_MANY, .b = consumed(mark), .c = parts.count});
}

Operand compile_concat(Compiler *c, Expr *expr)
{
    return join_parts(c, flatten_operands(c, expr), true);
}

Operand compile_interpolation(Compiler *c, Expr *expr)
{
    if (expr->parts.count > 1)
        return join_parts(c, expr->parts, false);
    Slot mark = temp_mark(c);
    return emit_value(c, mark, (Insn){OP_CAST, TYPE_STRING, .b = compile_part(c, expr->parts.items[0])});
}
