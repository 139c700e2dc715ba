/*
 * Code generation asks at each node whether it is constant, so each answer is noted in the node.
 * A node that folds takes its operands' values, which keeps time and memory linear.
 */
#include "vm/compiler/expr/fold.h"

#include "vm/array/array.h"
#include "vm/compiler/names.h"
#include "vm/value/compare.h"
#include "vm/value/operators.h"

/* Expr.note is one of these, or FIRST_FOLDED plus an index into Compiler.folded. */
enum { NOT_VISITED, NOT_CONSTANT, FIRST_FOLDED };

static const Folded not_constant;

static Folded *noted(const Compiler *c, const Expr *expr)
{
    return expr->note >= FIRST_FOLDED ? &c->folded.items[expr->note - FIRST_FOLDED] : NULL;
}

static void note(Compiler *c, Expr *expr, Folded folded)
{
    expr->note = NOT_CONSTANT;
    if (folded.value.type != TYPE_UNDEF) {
        expr->note = FIRST_FOLDED + c->folded.count;
        vec_push(&c->scratch, &c->folded, folded);
    }
}

bool fold_names_constant(const Compiler *c, const Expr *expr)
{
    return noted(c, expr) && noted(c, expr)->names_constant;
}

/* The owned value of an operand that folds, whose reliance on constants passes to `result`. */
static Value take(Compiler *c, Expr *operand, Folded *result)
{
    Value value = fold(c, operand);
    Folded *folded = noted(c, operand);
    if (!folded)
        return value;
    result->names_constant |= folded->names_constant;
    folded->value = value_undef();
    operand->note = NOT_VISITED;
    return value;
}

/* Operators */

/* The INT or FLOAT that arithmetic silently makes of a value, or UNDEF. */
static Value silent_number(Value value)
{
    if (value.type == TYPE_STRING)
        return numeric_value(string_span(value.string));
    if (value.type == TYPE_NULL || value.type == TYPE_BOOL)
        return value_int(value.type == TYPE_BOOL && value.integer);
    return value.type == TYPE_ARRAY ? value_undef() : value;
}

static bool is_silent_integer(Value value)
{
    Value number = silent_number(value);
    return number.type == TYPE_INT || (number.type == TYPE_FLOAT && float_is_integral(number.real));
}

static bool are_silent_numbers(Value left, Value right)
{
    return silent_number(left).type != TYPE_UNDEF && silent_number(right).type != TYPE_UNDEF;
}

static double as_float(Value value)
{
    return value_to_float(silent_number(value));
}

/* A float's text depends on the `precision` setting. */
static bool has_fixed_text(Value value)
{
    return value.type != TYPE_FLOAT && value.type != TYPE_ARRAY;
}

static bool compare_silently(Value left, Value right)
{
    if (left.type == TYPE_ARRAY || right.type == TYPE_ARRAY)
        return false;
    bool has_string = left.type == TYPE_STRING || right.type == TYPE_STRING;
    return has_silent_truth(left) && has_silent_truth(right) &&
           (!has_string || (has_fixed_text(left) && has_fixed_text(right)));
}

static bool is_silent(BinaryOp op, Value left, Value right)
{
    if (op == BINARY_CONCAT)
        return has_fixed_text(left) && has_fixed_text(right);
    bool are_integers = is_silent_integer(left) && is_silent_integer(right);
    switch (op) {
    case BINARY_ADD: return values_are(left, right, TYPE_ARRAY) || are_silent_numbers(left, right);
    case BINARY_SUB:
    case BINARY_MUL: return are_silent_numbers(left, right);
    case BINARY_DIV: return are_silent_numbers(left, right) && as_float(right) != 0;
    case BINARY_POW: return are_silent_numbers(left, right) && (as_float(left) != 0 || as_float(right) >= 0);
    case BINARY_MOD: return are_integers && as_float(right) != 0;
    case BINARY_SHIFT_LEFT:
    case BINARY_SHIFT_RIGHT: return are_integers && as_float(right) >= 0;
    case BINARY_BIT_AND:
    case BINARY_BIT_OR:
    case BINARY_BIT_XOR: return are_integers || values_are(left, right, TYPE_STRING);
    case BINARY_AND:
    case BINARY_OR:
    case BINARY_XOR: return has_silent_truth(left) && has_silent_truth(right);
    case BINARY_COALESCE:
    case BINARY_IDENTICAL:
    case BINARY_NOT_IDENTICAL: return true;
    case BINARY_PIPE: return false;
    default: return compare_silently(left, right);
    }
}

static Value apply(BinaryOp op, Value left, Value right)
{
    switch (op) {
    case BINARY_ADD: return value_add(left, right);
    case BINARY_SUB: return value_sub(left, right);
    case BINARY_MUL: return value_mul(left, right);
    case BINARY_DIV: return value_div(left, right);
    case BINARY_MOD: return value_mod(left, right);
    case BINARY_POW: return value_pow(left, right);
    case BINARY_CONCAT: return value_concat(left, right);
    case BINARY_SHIFT_LEFT: return value_shl(left, right);
    case BINARY_SHIFT_RIGHT: return value_shr(left, right);
    case BINARY_BIT_AND: return value_bit_and(left, right);
    case BINARY_BIT_OR: return value_bit_or(left, right);
    case BINARY_BIT_XOR: return value_bit_xor(left, right);
    case BINARY_COALESCE: return value_retain(left.type == TYPE_NULL ? right : left);
    case BINARY_EQUAL: return value_bool(value_equal(left, right));
    case BINARY_NOT_EQUAL: return value_bool(!value_equal(left, right));
    case BINARY_IDENTICAL: return value_bool(value_identical(left, right));
    case BINARY_NOT_IDENTICAL: return value_bool(!value_identical(left, right));
    case BINARY_LESS: return value_bool(value_less(left, right));
    case BINARY_LESS_EQUAL: return value_bool(value_less_or_equal(left, right));
    case BINARY_GREATER: return value_bool(value_less(right, left));
    case BINARY_GREATER_EQUAL: return value_bool(value_less_or_equal(right, left));
    case BINARY_SPACESHIP: return value_int(value_compare(left, right));
    case BINARY_AND: return value_bool(value_to_bool(left) && value_to_bool(right));
    case BINARY_OR: return value_bool(value_to_bool(left) || value_to_bool(right));
    case BINARY_XOR: return value_bool_xor(left, right);
    case BINARY_PIPE: break;
    }
    UNREACHABLE();
}

static Folded fold_binary(Compiler *c, Expr *expr)
{
    BinaryOp op = expr->binary.op;
    Value left = fold(c, expr->binary.left);
    Value right = left.type == TYPE_UNDEF ? left : fold(c, expr->binary.right);
    if (right.type == TYPE_UNDEF || !is_silent(op, left, right))
        return not_constant;

    Folded result = {0};
    left = take(c, expr->binary.left, &result);
    right = take(c, expr->binary.right, &result);
    if (op == BINARY_CONCAT && values_are(left, right, TYPE_STRING)) {
        result.value = value_string(string_append(left.string, string_span(right.string)));
    } else {
        result.value = apply(op, left, right);
        value_release(left);
    }
    value_release(right);
    return result;
}

/* From the innermost operator outwards, since the chain may be too long for recursion. */
static void fold_binary_chain(Compiler *c, Expr *expr)
{
    uint32_t length = 0;
    Expr *first = expr;
    for (; first->kind == EXPR_BINARY && first->note == NOT_VISITED; first = first->binary.left)
        length++;
    Expr **chain = folds(c, first) ? arena_array(&c->scratch, Expr *, length) : NULL;
    for (uint32_t i = 0; i < length; i++, expr = expr->binary.left) {
        expr->note = NOT_CONSTANT;
        if (chain)
            chain[i] = expr;
    }
    for (; chain && length; length--)
        note(c, chain[length - 1], fold_binary(c, chain[length - 1]));
}

static Value apply_unary(UnaryOp op, Value operand)
{
    if (op == UNARY_NOT)
        return has_silent_truth(operand) ? value_bool(!value_to_bool(operand)) : value_undef();
    if (op == UNARY_BIT_NOT)
        return operand.type == TYPE_INT || operand.type == TYPE_STRING ? value_bit_not(operand)
                                                                       : value_undef();
    Value factor = value_int(op == UNARY_MINUS ? -1 : 1);
    return are_silent_numbers(operand, factor) ? value_mul(operand, factor) : value_undef();
}

static Value apply_cast(AstCastKind to, Value operand)
{
    switch (to) {
    case AST_CAST_INT: return is_silent_integer(operand) ? value_cast(operand, TYPE_INT) : value_undef();
    case AST_CAST_FLOAT: return value_cast(operand, TYPE_FLOAT);
    case AST_CAST_STRING: return has_fixed_text(operand) ? value_cast(operand, TYPE_STRING) : value_undef();
    case AST_CAST_BOOL: return has_silent_truth(operand) ? value_cast(operand, TYPE_BOOL) : value_undef();
    case AST_CAST_ARRAY: return has_silent_truth(operand) ? value_cast(operand, TYPE_ARRAY) : value_undef();
    default: return value_undef();
    }
}

static Folded fold_unary(Compiler *c, Expr *expr, Expr *operand)
{
    Value value = fold(c, operand);
    if (value.type == TYPE_UNDEF)
        return not_constant;
    return (Folded){expr->kind == EXPR_CAST ? apply_cast(expr->cast.to, value)
                                            : apply_unary(expr->unary.op, value),
                    fold_names_constant(c, operand)};
}

static Folded fold_conditional(Compiler *c, Expr *expr)
{
    Expr *condition = expr->conditional.condition;
    Expr *if_true = expr->conditional.if_true ? expr->conditional.if_true : condition;
    bool is_nested = condition->kind == EXPR_CONDITIONAL && !condition->parenthesized;
    if (is_nested || !has_silent_truth(fold(c, condition)) || !folds(c, if_true) ||
        !folds(c, expr->conditional.if_false))
        return not_constant;
    Folded result = {.names_constant = fold_names_constant(c, condition)};
    result.value = take(c, value_to_bool(fold(c, condition)) ? if_true : expr->conditional.if_false, &result);
    return result;
}

/* Arrays */

static ArrayKey silent_key(Value key)
{
    return key.type == TYPE_STRING ? key_of_string(key.string) : key_of_int(value_to_int(key));
}

static bool items_are_constant(Compiler *c, const Expr *expr)
{
    vec_each(item, &expr->array.items) {
        if (!item->value || item->by_ref || !folds(c, item->value) || (item->key && !folds(c, item->key)))
            return false;
    }
    return expr->array.syntax != AST_ARRAY_LIST;
}

/* Whether building the array can raise nothing. A huge key could leave no room for the next. */
static bool items_are_silent(Compiler *c, const Expr *expr)
{
    bool are_silent = true;
    vec_each(item, &expr->array.items) {
        if (item->unpack && fold(c, item->value).type != TYPE_ARRAY)
            compile_error(c, "Only arrays and Traversables can be unpacked, %s given",
                          value_name(fold(c, item->value)));
        if (!item->key)
            continue;
        Value key = fold(c, item->key);
        if (key.type == TYPE_ARRAY)
            compile_error(c, "Illegal offset type");
        are_silent &= key_is_silent(key) && silent_key(key).integer < INT64_MAX - ARRAY_MAX_COUNT;
    }
    return are_silent;
}

static void spread_into(Array **array, const Array *source)
{
    array_each(entry, source) {
        ArrayKey key = entry_key(entry);
        if (key.string)
            array_set(array, key, value_retain(entry_value(entry)));
        else
            array_append(array, value_retain(entry_value(entry)));
    }
}

static Folded fold_array(Compiler *c, Expr *expr)
{
    if (!items_are_constant(c, expr) || !items_are_silent(c, expr))
        return not_constant;
    Folded result = {0};
    Array *array = array_empty();
    vec_each(item, &expr->array.items) {
        Value value = take(c, item->value, &result);
        if (item->unpack) {
            spread_into(&array, value.array);
            value_release(value);
        } else if (item->key) {
            Value key = take(c, item->key, &result);
            array_set(&array, silent_key(key), value);
            value_release(key);
        } else {
            array_append(&array, value);
        }
    }
    result.value = value_array(array);
    return result;
}

static Folded fold_index(Compiler *c, Expr *expr)
{
    Value base = expr->index.key ? fold(c, expr->index.base) : value_undef();
    Value key = base.type == TYPE_UNDEF ? base : fold(c, expr->index.key);
    if (key.type == TYPE_UNDEF)
        return not_constant;
    Folded result = {.names_constant =
                         fold_names_constant(c, expr->index.base) || fold_names_constant(c, expr->index.key)};
    const Value *element =
        base.type == TYPE_ARRAY && key_is_silent(key) ? array_find(base.array, silent_key(key)) : NULL;
    if (element)
        result.value = value_retain(*element);
    if (base.type == TYPE_STRING && key.type == TYPE_INT && (uint64_t)key.integer < base.string->length)
        result.value = value_string(string_of_byte((unsigned char)base.string->data[key.integer]));
    return result;
}

/* Names */

static Folded fold_constant(Compiler *c, AstName name)
{
    bool is_global = name.kind == AST_NAME_UNQUALIFIED ? !names_find_import(c, NAME_CONSTANT, name.text)
                                                       : name.kind == AST_NAME_FULLY_QUALIFIED;
    if (is_global && keyword_constant(name.text).type != TYPE_UNDEF)
        return (Folded){keyword_constant(name.text)};
    if (is_global && is_exactly(name.text, "__COMPILER_HALT_OFFSET__") && c->unit->halt_offset >= 0)
        return (Folded){value_int(c->unit->halt_offset)};
    const NameRef *ref = resolve_name(c, NAME_CONSTANT, name);
    Value keyword = keyword_constant(string_span(ref->written));
    if (keyword.type != TYPE_UNDEF)
        return (Folded){keyword};
    if (string_is(ref->name->key, "NAN")) /* no stub can spell its value */
        return (Folded){value_float(__builtin_nan("")), true};
    return (Folded){ref->name->is_builtin ? name_builtin_constant(ref->name) : value_undef(), true};
}

/* The name of the class that `class_ref` certainly means, or NULL. */
static String *certain_class_name(Compiler *c, const Expr *class_ref)
{
    if (class_ref->kind != EXPR_NAME)
        return NULL;
    ClassRef ref = class_ref_of(class_ref->name);
    if (ref == CLASS_NAMED)
        return resolve_class(c, class_ref->name)->written;
    if (ref == CLASS_STATIC || !c->cls || !class_scope_is_known(c))
        return NULL;
    return ref == CLASS_SELF ? c->cls->decl->name.written : c->cls->decl->parent.written;
}

static Folded fold_class_constant(Compiler *c, const Expr *expr)
{
    if (!c->cls || !class_scope_is_known(c) || expr->member.name->kind != EXPR_STRING ||
        certain_class_name(c, expr->member.base) != c->cls->decl->name.written)
        return not_constant;
    const ConstantDecl *constant = map_get_text(c->cls->constants_by_name, expr->member.name->string);
    if (!constant || constant->is_case || constant->is_deprecated)
        return not_constant;
    return (Folded){constant->value.literal, true};
}

static Span directory_of(Span path)
{
    const char *slash = memrchr(path.data, '/', path.length);
    return slash ? (Span){path.data, MAX((size_t)(slash - path.data), 1)} : (Span){0};
}

static Span method_name(Compiler *c, const Function *fn)
{
    Span name = string_span(fn->decl->name);
    if (!fn->cls || fn->decl->flags & FUNC_CLOSURE)
        return name;
    return scratch_join(c, string_span(fn->cls->decl->name.written), SPAN("::"), name);
}

/* Absent where the value is known only at run time. */
static Span magic_text(Compiler *c, AstMagicConstant magic)
{
    const Function *fn = source_function(c);
    bool is_in_trait = c->cls && c->cls->decl->kind == KIND_TRAIT;
    Span class_name = c->cls ? string_span(c->cls->decl->name.written) : SPAN("");
    switch (magic) {
    case AST_MAGIC_FILE: return string_span(c->unit->path);
    case AST_MAGIC_DIR: return directory_of(string_span(c->unit->path));
    case AST_MAGIC_CLASS: return is_in_trait ? (Span){0} : class_name;
    case AST_MAGIC_TRAIT: return is_in_trait ? class_name : SPAN("");
    case AST_MAGIC_METHOD: return fn ? method_name(c, fn) : SPAN("");
    case AST_MAGIC_FUNCTION: return fn ? string_span(fn->decl->name) : SPAN("");
    case AST_MAGIC_NAMESPACE: return c->names.namespace ? string_span(c->names.namespace) : SPAN("");
    case AST_MAGIC_PROPERTY:
        return c->cls && c->cls->property && (!fn || fn->decl->flags & FUNC_HOOK)
                   ? string_span(c->cls->property)
                   : SPAN("");
    case AST_MAGIC_LINE: break;
    }
    UNREACHABLE();
}

static Folded fold_magic(Compiler *c, const Expr *expr)
{
    if (expr->magic == AST_MAGIC_LINE)
        return (Folded){value_int(expr->line)};
    Span text = magic_text(c, expr->magic);
    return text.data ? (Folded){value_string(intern(c, text))} : not_constant;
}

static Folded fold_class_name(Compiler *c, const Expr *expr)
{
    String *name = certain_class_name(c, expr->operand);
    return name ? (Folded){value_string(name)} : not_constant;
}

static Folded fold_node(Compiler *c, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_STRING: return (Folded){value_string(intern(c, expr->string))};
    case EXPR_ARRAY: return fold_array(c, expr);
    case EXPR_CONSTANT: return fold_constant(c, expr->name);
    case EXPR_MAGIC_CONSTANT: return fold_magic(c, expr);
    case EXPR_INDEX: return fold_index(c, expr);
    case EXPR_CLASS_CONSTANT: return fold_class_constant(c, expr);
    case EXPR_CLASS_NAME: return fold_class_name(c, expr);
    case EXPR_UNARY: return fold_unary(c, expr, expr->unary.operand);
    case EXPR_CAST: return fold_unary(c, expr, expr->cast.operand);
    case EXPR_CONDITIONAL: return fold_conditional(c, expr);
    default: return not_constant;
    }
}

Value fold(Compiler *c, Expr *expr)
{
    if (expr->kind == EXPR_INT)
        return value_int(expr->integer);
    if (expr->kind == EXPR_FLOAT)
        return value_float(expr->real);
    if (expr->note == NOT_VISITED && expr->kind == EXPR_BINARY)
        fold_binary_chain(c, expr);
    else if (expr->note == NOT_VISITED)
        note(c, expr, fold_node(c, expr));
    return noted(c, expr) ? noted(c, expr)->value : value_undef();
}

Value fold_literal(Compiler *c, Expr *expr)
{
    Value value = fold(c, expr);
    if (value_is_counted(value) && value.counted->count > 0)
        value = noted(c, expr)->value = value_make_persistent(c->unit_arena, c->strings, value);
    return value;
}
