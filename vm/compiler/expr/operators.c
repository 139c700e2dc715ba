/* Operators, and conditions as chains of branches. */
#include "vm/compiler/expr/place.h"
#include "vm/value/convert.h"

static const struct {
    Opcode opcode;
    uint8_t mode;
    bool swaps;
} operators[BINARY_PIPE + 1] = {
    [BINARY_ADD] = {OP_ADD},
    [BINARY_SUB] = {OP_SUB},
    [BINARY_MUL] = {OP_MUL},
    [BINARY_DIV] = {OP_DIV},
    [BINARY_MOD] = {OP_MOD},
    [BINARY_POW] = {OP_POW},
    [BINARY_CONCAT] = {OP_CONCAT},
    [BINARY_SHIFT_LEFT] = {OP_SHL},
    [BINARY_SHIFT_RIGHT] = {OP_SHR},
    [BINARY_BIT_AND] = {OP_BIT_AND},
    [BINARY_BIT_OR] = {OP_BIT_OR},
    [BINARY_BIT_XOR] = {OP_BIT_XOR},
    [BINARY_EQUAL] = {OP_COMPARE, REL_EQUAL},
    [BINARY_NOT_EQUAL] = {OP_COMPARE, REL_EQUAL | MODE_NEGATED},
    [BINARY_IDENTICAL] = {OP_COMPARE, REL_IDENTICAL},
    [BINARY_NOT_IDENTICAL] = {OP_COMPARE, REL_IDENTICAL | MODE_NEGATED},
    [BINARY_LESS] = {OP_COMPARE, REL_LESS},
    [BINARY_LESS_EQUAL] = {OP_COMPARE, REL_LESS_EQUAL},
    [BINARY_GREATER] = {OP_COMPARE, REL_LESS, true},
    [BINARY_GREATER_EQUAL] = {OP_COMPARE, REL_LESS_EQUAL, true},
    [BINARY_SPACESHIP] = {OP_SPACESHIP},
    [BINARY_XOR] = {OP_BOOL_XOR},
};

Opcode opcode_of_operator(BinaryOp op)
{
    return operators[op].opcode;
}

static bool is_logical(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && (expr->binary.op == BINARY_AND || expr->binary.op == BINARY_OR);
}

static bool is_comparison(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && operators[expr->binary.op].opcode == OP_COMPARE;
}

static bool is_negation(const Expr *expr)
{
    return expr->kind == EXPR_UNARY && expr->unary.op == UNARY_NOT;
}

bool is_boolean_expr(const Expr *expr)
{
    return is_logical(expr) || is_comparison(expr) || is_negation(expr) || expr->kind == EXPR_INSTANCEOF ||
           expr->kind == EXPR_ISSET || expr->kind == EXPR_EMPTY ||
           (expr->kind == EXPR_CAST && expr->cast.to == AST_CAST_BOOL);
}

ExprList flatten_operands(Compiler *c, Expr *expr)
{
    uint32_t count = 1;
    Expr *first = expr;
    for (; first->kind == EXPR_BINARY && first->binary.op == expr->binary.op && !folds(c, first); count++)
        first = first->binary.left;
    ExprList operands = {arena_array(&c->scratch, Expr *, count), count, count};
    for (; expr != first; expr = expr->binary.left)
        operands.items[--count] = expr->binary.right;
    operands.items[0] = first;
    return operands;
}

static int operand_rank(const Expr *expr, Operand operand)
{
    return is_constant(operand) ? 0 : is_local(operand) ? 3 : is_call(expr) || expr->kind == EXPR_NEW ? 2 : 1;
}

/* PHP orders the operands of a commutative operator by their kind, which shows in its messages. */
static Insn operator_insn(const Expr *expr, Operand left, Operand right)
{
    BinaryOp op = expr->binary.op;
    bool commutes = op == BINARY_MUL || (op >= BINARY_BIT_AND && op <= BINARY_NOT_IDENTICAL);
    bool swaps = operators[op].swaps || (commutes && operand_rank(expr->binary.left, left) <
                                                         operand_rank(expr->binary.right, right));
    return (Insn){operators[op].opcode, operators[op].mode, .b = swaps ? right : left,
                  .c = swaps ? left : right};
}

/* Whether it computes its left operand, then its right one, and then combines them. */
static bool is_strict_operator(Compiler *c, Expr *expr)
{
    return expr->kind == EXPR_BINARY && !is_logical(expr) && expr->binary.op != BINARY_COALESCE &&
           expr->binary.op != BINARY_CONCAT && !folds(c, expr);
}

static Operand compile_strict_chain(Compiler *c, Expr *expr)
{
    ExprList chain = {0};
    for (; is_strict_operator(c, expr); expr = expr->binary.left)
        vec_push(&c->scratch, &chain, expr);
    Slot mark = temp_mark(c);
    Operand left = compile_expr(c, expr);
    while (chain.count) {
        expr = vec_pop(&chain);
        if (expr->binary.op == BINARY_PIPE)
            left = compile_pipe(c, to_temp(c, left), expr->binary.right, CALL_VALUE);
        else
            left = emit_value(c, mark, operator_insn(expr, left, compile_expr(c, expr->binary.right)));
    }
    return left;
}

static Operand compile_coalesce(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    Label end = {0};
    Operand left = compile_variable(c, expr->binary.left, ACCESS_QUIET);
    emit_branch(c, &end, (Insn){OP_JUMP_IF_SET, .a = in_slot(mark), .b = left});
    temp_reset(c, mark);
    Operand result = compile_to_temp(c, expr->binary.right);
    label_bind(c, &end);
    return result;
}

Operand compile_binary(Compiler *c, Expr *expr)
{
    switch (expr->binary.op) {
    case BINARY_AND:
    case BINARY_OR: return compile_truth(c, expr);
    case BINARY_COALESCE: return compile_coalesce(c, expr);
    case BINARY_CONCAT: return compile_concat(c, expr);
    default: return compile_strict_chain(c, expr);
    }
}

Operand compile_unary(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    Operand operand = compile_expr(c, expr->unary.operand);
    if (expr->unary.op == UNARY_NOT || expr->unary.op == UNARY_BIT_NOT)
        return emit_value(c, mark, (Insn){expr->unary.op == UNARY_NOT ? OP_NOT : OP_BIT_NOT, .b = operand});
    Operand factor = constant(c, value_int(expr->unary.op == UNARY_MINUS ? -1 : 1));
    return emit_value(c, mark, (Insn){OP_MUL, .b = operand, .c = factor});
}

static void check_conditional_nesting(Compiler *c, const Expr *outer)
{
    const Expr *inner = outer->conditional.condition;
    if (inner->kind != EXPR_CONDITIONAL || inner->parenthesized)
        return;
    if (inner->conditional.if_true && outer->conditional.if_true)
        compile_error(c, "Unparenthesized `a ? b : c ? d : e` is not supported. "
                         "Use either `(a ? b : c) ? d : e` or `a ? b : (c ? d : e)`");
    if (inner->conditional.if_true)
        compile_error(c, "Unparenthesized `a ? b : c ?: d` is not supported. "
                         "Use either `(a ? b : c) ?: d` or `a ? b : (c ?: d)`");
    if (outer->conditional.if_true)
        compile_error(c, "Unparenthesized `a ?: b ? c : d` is not supported. "
                         "Use either `(a ?: b) ? c : d` or `a ?: (b ? c : d)`");
}

Operand compile_conditional(Compiler *c, Expr *expr)
{
    check_conditional_nesting(c, expr);
    Slot mark = temp_mark(c);
    Label otherwise = {0}, end = {0};
    if (expr->conditional.if_true) {
        compile_branch(c, expr->conditional.condition, false, &otherwise);
        compile_to_temp(c, expr->conditional.if_true);
        emit_jump(c, &end);
        label_bind(c, &otherwise);
    } else {
        Operand value = compile_to_temp(c, expr->conditional.condition);
        emit_branch(c, &end, (Insn){OP_JUMP_IF, .b = kept(value)});
        emit_free(c, value);
    }
    temp_reset(c, mark);
    Operand result = compile_to_temp(c, expr->conditional.if_false);
    label_bind(c, &end);
    return result;
}

static void branch_on_value(Compiler *c, Operand value, bool sense, Label *target)
{
    if (!is_constant(value) || !has_silent_truth(constant_value(c, value)))
        emit_branch(c, target, (Insn){OP_JUMP_IF, sense ? 0 : MODE_NEGATED, .b = value});
    else if (value_to_bool(constant_value(c, value)) == sense)
        emit_jump(c, target);
}

static void branch_on_isset(Compiler *c, Expr *variable, bool sense, Label *target)
{
    Slot mark = temp_mark(c);
    branch_on_value(c, compile_isset(c, variable, ISSET_SET), sense, target);
    temp_reset(c, mark);
}

typedef void BranchCompiler(Compiler *c, Expr *expr, bool sense, Label *target);

/* The first operand whose truth is `decisive` decides; otherwise the last does. */
static void branch_on_each(Compiler *c, ExprList operands, BranchCompiler *branch, bool decisive, bool sense,
                           Label *target)
{
    Label past = {0};
    for (uint32_t i = 0; i + 1 < operands.count; i++)
        branch(c, operands.items[i], decisive, decisive == sense ? target : &past);
    branch(c, vec_last(&operands), sense, target);
    label_bind(c, &past);
}

/* After a constant that decides, PHP compiles nothing more, and so reports no errors in the rest. */
static void branch_on_logical(Compiler *c, Expr *expr, bool sense, Label *target)
{
    bool decisive = expr->binary.op == BINARY_OR;
    ExprList operands = flatten_operands(c, expr);
    Value first = fold(c, operands.items[0]);
    if (has_silent_truth(first) && value_to_bool(first) == decisive)
        operands.count = 1;
    branch_on_each(c, operands, compile_branch, decisive, sense, target);
}

static void branch_on_comparison(Compiler *c, Expr *expr, bool sense, Label *target)
{
    Operand left = compile_expr(c, expr->binary.left);
    Insn jump = operator_insn(expr, left, compile_expr(c, expr->binary.right));
    jump.opcode = OP_JUMP_COMPARE;
    jump.mode ^= sense ? 0 : MODE_NEGATED;
    emit_branch(c, target, jump);
}

void compile_branch(Compiler *c, Expr *expr, bool sense, Label *target)
{
    Slot mark = temp_mark(c);
    c->line = expr->line;
    bool varies = !folds(c, expr);
    if (varies && is_negation(expr))
        compile_branch(c, expr->unary.operand, !sense, target);
    else if (varies && is_logical(expr))
        branch_on_logical(c, expr, sense, target);
    else if (varies && is_comparison(expr))
        branch_on_comparison(c, expr, sense, target);
    else if (expr->kind == EXPR_ISSET)
        branch_on_each(c, expr->parts, branch_on_isset, false, sense, target);
    else
        branch_on_value(c, compile_expr(c, expr), sense, target);
    temp_reset(c, mark);
}

Operand compile_truth(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    Label if_false = {0};
    compile_branch(c, expr, false, &if_false);
    Operand truth = emit_value(c, mark, (Insn){OP_MOVE, .b = constant(c, value_bool(true))});
    return end_chain(c, mark, truth, &if_false, value_bool(false));
}
