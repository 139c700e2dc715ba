/* Array literals that are not constant. */
#include "vm/array/array.h"
#include "vm/compiler/expr/place.h"

/* Longer literals are built element by element, so that frames stay small. */
enum { LONGEST_LIST = 64 };

static void check_items(Compiler *c, const Expr *expr)
{
    if (expr->array.syntax == AST_ARRAY_LIST)
        compile_error(c, "Cannot use list() as standalone expression");
    vec_each(item, &expr->array.items) {
        if (item->value)
            continue;
        if (item > expr->array.items.items)
            c->line = item[-1].value->line;
        compile_error(c, "Cannot use empty array elements in arrays");
    }
}

static Operand compile_item_value(Compiler *c, const AstArrayItem *item)
{
    if (!item->by_ref)
        return compile_expr(c, item->value);
    check_writable(c, item->value);
    return compile_reference(c, item->value, NOTICE_NONE);
}

static bool is_short_list(const Expr *expr)
{
    vec_each(item, &expr->array.items) {
        if (item->key || item->unpack)
            return false;
    }
    return expr->array.items.count <= LONGEST_LIST;
}

static const Shape *literal_shape(Compiler *c, const Expr *expr)
{
    if (expr->array.items.count > SHAPE_MAX_KEYS)
        return NULL;
    String *keys[SHAPE_MAX_KEYS];
    uint32_t count = 0;
    vec_each(item, &expr->array.items) {
        if (!item->key || item->by_ref || fold(c, item->key).type != TYPE_STRING)
            return NULL;
        keys[count++] = fold_literal(c, item->key).string;
    }
    return shape_for_keys(keys, count);
}

static Operand build_by_elements(Compiler *c, const Expr *expr)
{
    Slot mark = temp_mark(c);
    uint32_t left = expr->array.items.count;
    /* A spread makes its own room. */
    Operand array =
        emit_value(c, mark, (Insn){OP_NEW_ARRAY, .b = expr->array.items.items->unpack ? 0 : left});
    vec_each(item, &expr->array.items) {
        Operand key = item->key ? compile_expr(c, item->key) : NO_OPERAND;
        Operand value = compile_item_value(c, item);
        left--;
        emit(c, (Insn){item->unpack ? OP_ADD_SPREAD : OP_ADD_ELEMENT, item->by_ref, .b = kept(array),
                       .c = item->unpack ? left : key, .d = value});
        temp_reset(c, mark + 1);
    }
    return array;
}

Operand compile_array(Compiler *c, Expr *expr)
{
    check_items(c, expr);
    bool is_list = is_short_list(expr);
    const Shape *shape = is_list ? NULL : literal_shape(c, expr);
    if (!is_list && !shape)
        return build_by_elements(c, expr);

    Slot mark = temp_mark(c);
    vec_each(item, &expr->array.items)
        to_temp(c, compile_item_value(c, item));
    Insn insn = {shape ? OP_NEW_RECORD : OP_NEW_LIST, .b = consumed(mark), .c = expr->array.items.count};
    if (shape)
        insn.d = constant(c, value_pointer(shape));
    return emit_value(c, mark, insn);
}
