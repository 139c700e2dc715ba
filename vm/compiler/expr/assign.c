/* Assignment in all its forms, and destructuring. */
#include "vm/compiler/expr/place.h"

/* One operation on each kind of place. */
typedef struct StoreOpcodes {
    Opcode variable, dim, property, static_property;
    Access access;
    PlaceUse use; /* where a dimension goes by its address */
} StoreOpcodes;

static const StoreOpcodes assign_opcodes = {OP_ASSIGN,     OP_SET_DIM,   OP_SET_PROP,
                                            OP_SET_STATIC, ACCESS_WRITE, USE_REF};
static const StoreOpcodes update_opcodes = {OP_ASSIGN_OP,     OP_SET_DIM_OP, OP_SET_PROP_OP,
                                            OP_SET_STATIC_OP, ACCESS_UPDATE, USE_REF};
static const StoreOpcodes step_opcodes = {OP_INC_DEC,        OP_INC_DEC,    OP_INC_DEC_PROP,
                                          OP_INC_DEC_STATIC, ACCESS_UPDATE, USE_INC_DEC};
static const StoreOpcodes bind_opcodes = {OP_BIND_REF,         OP_BIND_REF,  OP_BIND_PROP,
                                          OP_BIND_STATIC_PROP, ACCESS_WRITE, USE_REF};

/* The instruction that finishes a write, after the code that walks to it. It has no result yet. */
static Insn store_insn(Compiler *c, const Place *place, const StoreOpcodes *opcodes, uint8_t mode,
                       Operand value)
{
    Insn insn = {opcodes->variable, mode, .c = place->operand, .d = value};
    if (place->kind == PLACE_STATIC) {
        insn.opcode = opcodes->static_property;
        insn.b = place_class(c, place);
    } else if (place->kind == PLACE_PROP) {
        insn.opcode = opcodes->property;
        insn.b = place_address(c, place->base, opcodes->access, USE_PROP);
    } else if (place->kind == PLACE_DIM && opcodes->dim != opcodes->variable) {
        insn.opcode = opcodes->dim;
        insn.b = place_address(c, place->base, opcodes->access, USE_DIM);
    } else {
        insn.b = place_address(c, place, opcodes->access, opcodes->use);
    }
    return insn;
}

static const Place *prepare_target(Compiler *c, Expr *target)
{
    if (is_this(target))
        compile_error(c, "Cannot re-assign $this");
    check_writable(c, target);
    return place_prepare(c, target, INTENT_WRITE, NULL);
}

/* In `$a[0] = $a` the value is the array as it was before the write. */
static Operand compile_assigned_value(Compiler *c, const Place *target, Expr *expr)
{
    const Place *root = target;
    while (root->base)
        root = root->base;
    Operand value = compile_expr(c, expr);
    bool is_own_base = target->kind == PLACE_DIM && is_local(value) && root->operand == value;
    return is_own_base ? to_temp(c, value) : value;
}

/* Destructuring */

bool pattern_has_refs(const Expr *pattern)
{
    if (pattern->kind != EXPR_ARRAY)
        return false;
    vec_each(item, &pattern->array.items) {
        if (item->value && (item->by_ref || pattern_has_refs(item->value)))
            return true;
    }
    return false;
}

static void check_pattern_item(Compiler *c, const Expr *pattern, const AstArrayItem *item, bool is_keyed)
{
    if (item->unpack)
        compile_error(c, "Spread operator is not supported in assignments");
    if ((item->key != NULL) != is_keyed)
        compile_error(c, "Cannot mix keyed and unkeyed array entries in assignments");
    if (item->value->kind != EXPR_ARRAY) {
        if (!is_writable_chain(item->value))
            compile_error(c, "Assignments can only happen to writable values");
    } else if (item->value->array.syntax == AST_ARRAY_LONG) {
        compile_error(c, "Cannot assign to array(), use [] instead");
    } else if (item->value->array.syntax != pattern->array.syntax) {
        compile_error(c, "Cannot mix [] and list()");
    }
}

static const AstArrayItem *first_item(const Expr *pattern)
{
    vec_each(item, &pattern->array.items) {
        if (item->value)
            return item;
    }
    return NULL;
}

/* `source` stays live. It is a REF if the pattern has references, unless a call returned none. */
static void destructure(Compiler *c, const Expr *pattern, Operand source)
{
    if (!first_item(pattern))
        compile_error(c, "Cannot use empty list");
    bool is_keyed = first_item(pattern)->key != NULL;
    Slot mark = temp_mark(c);
    vec_each(item, &pattern->array.items) {
        if (!item->value && is_keyed)
            compile_error(c, "Cannot use empty array entries in keyed array assignment");
        if (!item->value)
            continue;
        check_pattern_item(c, pattern, item, is_keyed);
        Operand key =
            is_keyed ? compile_expr(c, item->key) : constant(c, value_int(item - pattern->array.items.items));
        if (item->by_ref || pattern_has_refs(item->value)) {
            Operand element = emit_value(
                c, mark, (Insn){OP_PLACE_DIM, ACCESS_WRITE, .b = source, .c = key, .d = USE_LIST_REF});
            assign_reference(c, item->value, emit_value(c, mark, (Insn){OP_MAKE_REF, .b = element}));
        } else {
            assign_value(c, item->value,
                         emit_value(c, mark, (Insn){OP_GET_DIM, ACCESS_LIST, .b = source, .c = key}));
        }
        temp_reset(c, mark);
    }
}

static void assign_computed(Compiler *c, Expr *target, const StoreOpcodes *opcodes, Operand value)
{
    Slot mark = temp_mark(c);
    if (target->kind == EXPR_ARRAY) {
        destructure(c, target, kept(value));
        emit_free(c, value);
    } else {
        const Place *place = prepare_target(c, target);
        if (opcodes == &assign_opcodes && place->kind == PLACE_OPERAND)
            emit_move(c, operand_index(place->operand), value);
        else
            emit(c, store_insn(c, place, opcodes, 0, value));
    }
    temp_reset(c, mark);
}

void assign_value(Compiler *c, Expr *target, Operand value)
{
    assign_computed(c, target, &assign_opcodes, value);
}

void assign_reference(Compiler *c, Expr *target, Operand ref)
{
    assign_computed(c, target, &bind_opcodes, ref);
}

/* Whether `[$a, $b] = [$b, $a]` needs no array: both sides are plain lists of one length. */
static bool is_parallel_assignment(const Expr *pattern, const Expr *value)
{
    if (value->kind != EXPR_ARRAY || value->array.syntax == AST_ARRAY_LIST || !value->array.items.count ||
        value->array.items.count != pattern->array.items.count)
        return false;
    for (uint32_t i = 0; i < 2 * value->array.items.count; i++) {
        const AstArrayItem *item = &(i % 2 ? value : pattern)->array.items.items[i / 2];
        if (!item->value || item->key || item->by_ref || item->unpack)
            return false;
    }
    return !pattern_has_refs(pattern);
}

static void assign_in_parallel(Compiler *c, const Expr *pattern, const Expr *values)
{
    Slot mark = temp_mark(c);
    vec_each(item, &values->array.items)
        compile_to_temp(c, item->value);
    Slot next = mark;
    vec_each(item, &pattern->array.items) {
        check_pattern_item(c, pattern, item, false);
        assign_value(c, item->value, in_slot(next++));
    }
    /* Only now, like the array that they stand for. */
    for (Slot value = mark; value < next; value++)
        emit_free(c, consumed(value));
    temp_reset(c, mark);
}

/* A REF to a variable, or what a call returns as it is. */
static Operand compile_bound_source(Compiler *c, Expr *source)
{
    if (is_call(source) && !is_nullsafe_chain(source))
        return to_temp(c, compile_call(c, source, CALL_KEEP_REF));
    return compile_reference(c, source, NOTICE_NONE);
}

static Operand compile_destructuring(Compiler *c, Expr *expr, bool is_used)
{
    Expr *pattern = expr->assign.target, *value = expr->assign.value;
    if (!is_used && is_parallel_assignment(pattern, value)) {
        assign_in_parallel(c, pattern, value);
        return constant(c, value_null());
    }
    if (!pattern_has_refs(pattern)) {
        Operand source = compile_to_temp(c, value);
        destructure(c, pattern, kept(source));
        return source;
    }

    if ((!is_variable(value) && !is_call(value)) || is_globals(value))
        compile_error(c, "Cannot assign reference to non referenceable value");
    Slot result = temp_push(c);
    Operand source = compile_bound_source(c, value);
    destructure(c, pattern, kept(source));
    emit_value(c, result, (Insn){OP_MOVE, .b = kept(source)});
    emit_free(c, source);
    return consumed(result);
}

/* The operators */

/* `$s = $s . x` is `$s .= x`, which does not copy the string. */
static bool appends_to(Compiler *c, const Place *place, const Expr *value)
{
    return place->kind == PLACE_OPERAND && value->kind == EXPR_BINARY && value->binary.op == BINARY_CONCAT &&
           is_plain_variable(value->binary.left) && compile_expr(c, value->binary.left) == place->operand;
}

Operand compile_assign(Compiler *c, Expr *expr, bool is_used)
{
    Expr *target = expr->assign.target;
    if (target->kind == EXPR_ARRAY)
        return compile_destructuring(c, expr, is_used);
    Slot mark = temp_mark(c);
    const Place *place = prepare_target(c, target);
    if (appends_to(c, place, expr->assign.value)) {
        Operand tail = compile_expr(c, expr->assign.value->binary.right);
        return emit_value(c, mark,
                          store_insn(c, place, &update_opcodes, opcode_of_operator(BINARY_CONCAT), tail));
    }
    Operand value = compile_assigned_value(c, place, expr->assign.value);
    c->line = target->line;
    if (!is_used && place->kind == PLACE_OPERAND) {
        emit_move(c, operand_index(place->operand), value);
        return settle(c, mark, constant(c, value_null()));
    }
    return emit_value(c, mark, store_insn(c, place, &assign_opcodes, 0, value));
}

Operand compile_assign_ref(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    Expr *source = expr->assign.value;
    const Place *place = prepare_target(c, expr->assign.target);
    if (is_globals(source))
        compile_error(c, "Cannot acquire reference to $GLOBALS");
    if (is_operator_call(c, source))
        compile_error(c, "Cannot use result of built-in function in write context");
    /* A local stays as it is if the target throws. */
    Operand bound = is_plain_variable(source) && place->kind != PLACE_OPERAND
                        ? compile_expr(c, source)
                        : compile_bound_source(c, source);
    return emit_value(c, mark, store_insn(c, place, &bind_opcodes, 0, bound));
}

static Operand compile_assign_coalesce(Compiler *c, Expr *expr)
{
    Slot result = temp_push(c);
    const Place *place = prepare_target(c, expr->assign.target);
    if (place_appends(place))
        compile_error(c, "Cannot use [] for reading");
    Slot held_end = temp_mark(c);
    Label found = {0}, end = {0};
    emit_branch(c, &found, (Insn){OP_JUMP_IF_SET, .a = in_slot(result), .b = place_peek(c, place)});
    temp_reset(c, held_end);
    Operand value = compile_assigned_value(c, place, expr->assign.value);
    emit_value(c, result, store_insn(c, place, &assign_opcodes, 0, value));
    if (held_end > result + 1)
        emit_jump(c, &end);
    label_bind(c, &found);
    place_abandon(c, place);
    label_bind(c, &end);
    return consumed(result);
}

Operand compile_assign_op(Compiler *c, Expr *expr)
{
    if (expr->assign.op == BINARY_COALESCE)
        return compile_assign_coalesce(c, expr);
    Slot mark = temp_mark(c);
    check_writable(c, expr->assign.target);
    const Place *place = place_prepare(c, expr->assign.target, INTENT_WRITE, NULL);
    Operand value = compile_assigned_value(c, place, expr->assign.value);
    if (place->base || place->kind == PLACE_STATIC)
        c->line = expr->assign.target->line;
    return emit_value(c, mark,
                      store_insn(c, place, &update_opcodes, opcode_of_operator(expr->assign.op), value));
}

Operand compile_inc_dec(Compiler *c, Expr *expr, IncDec mode)
{
    Slot mark = temp_mark(c);
    check_writable(c, expr->operand);
    const Place *place = place_prepare(c, expr->operand, INTENT_WRITE, NULL);
    return emit_value(c, mark, store_insn(c, place, &step_opcodes, mode, NO_OPERAND));
}
