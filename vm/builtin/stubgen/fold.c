/* The constant expressions of stubs. */
#include "vm/builtin/stubgen/stubgen.h"

static Folded folded_int(int64_t integer)
{
    return (Folded){STUB_INT, .integer = integer};
}

static Folded fold_constant(Library *library, const Symbol *site, const Expr *expr)
{
    Span name = expr->name.text;
    if (span_equal_folded(name, SPAN("null")))
        return (Folded){STUB_NULL};
    if (span_equal_folded(name, SPAN("true")) || span_equal_folded(name, SPAN("false")))
        return (Folded){STUB_BOOL, .integer = name.length == strlen("true")};
    if (span_equal(name, SPAN("UNKNOWN")))
        return (Folded){STUB_NONE};
    const Symbol *constant = library_find(library, NAME_CONSTANT, resolve_name(library, site, expr->name));
    if (!constant && !(constant = library_find(library, NAME_CONSTANT, name)))
        stub_fail(site->stub, expr->line, "no stub declares the constant %.*s", SPAN_ARGS(name));
    if (find_attribute(constant->attributes, "Kiln\\Computed"))
        return (Folded){STUB_DEFERRED, .text = constant->name};
    return fold_expression(library, constant, constant->value);
}

static Span class_named_by(Library *library, const Symbol *site, const Expr *name)
{
    return span_equal(name->name.text, SPAN("self")) ? site->name : resolve_name(library, site, name->name);
}

/* STUB_NONE if neither the class nor anything that it inherits from has it. */
static Folded fold_member(Library *library, Span class_name, Span name)
{
    const Symbol *owner = library_find(library, NAME_CLASS, class_name);
    if (!owner)
        return (Folded){STUB_NONE};
    vec_each(member, &owner->cls->members) {
        vec_each(binding, &member->bindings) {
            if (member->kind == AST_MEMBER_PROPERTIES || !span_equal(binding->name, name))
                continue;
            if (member->kind == AST_MEMBER_CASE || find_attribute(member->attributes, "Kiln\\Computed"))
                return (Folded){
                    STUB_DEFERRED,
                    .text = library_printf(library, "%.*s::%.*s", SPAN_ARGS(class_name), SPAN_ARGS(name))};
            return fold_expression(library, owner, binding->value);
        }
    }
    vec_each(interface, &owner->cls->interfaces) {
        Folded inherited = fold_member(library, resolve_name(library, owner, *interface), name);
        if (inherited.kind != STUB_NONE)
            return inherited;
    }
    if (!owner->cls->parent.text.data)
        return (Folded){STUB_NONE};
    return fold_member(library, resolve_name(library, owner, owner->cls->parent), name);
}

static Folded fold_unary(UnaryOp op, Folded operand)
{
    if (op == UNARY_MINUS && operand.kind == STUB_FLOAT)
        return (Folded){STUB_FLOAT, .real = -operand.real};
    if (operand.kind != STUB_INT || op == UNARY_NOT)
        return (Folded){STUB_NONE};
    return folded_int(op == UNARY_MINUS     ? -operand.integer
                      : op == UNARY_BIT_NOT ? ~operand.integer
                                            : operand.integer);
}

static Folded fold_integers(BinaryOp op, int64_t left, int64_t right)
{
    switch (op) {
    case BINARY_ADD: return folded_int(left + right);
    case BINARY_SUB: return folded_int(left - right);
    case BINARY_MUL: return folded_int(left * right);
    case BINARY_SHIFT_LEFT: return folded_int((int64_t)((uint64_t)left << right));
    case BINARY_SHIFT_RIGHT: return folded_int(left >> right);
    case BINARY_BIT_AND: return folded_int(left & right);
    case BINARY_BIT_OR: return folded_int(left | right);
    case BINARY_BIT_XOR: return folded_int(left ^ right);
    default: return (Folded){STUB_NONE};
    }
}

static Folded fold_binary(Library *library, BinaryOp op, Folded left, Folded right)
{
    if (left.kind == STUB_INT && right.kind == STUB_INT)
        return fold_integers(op, left.integer, right.integer);
    if (op == BINARY_CONCAT && left.kind == STUB_STRING && right.kind == STUB_STRING)
        return (Folded){STUB_STRING, .text = library_printf(library, "%.*s%.*s", SPAN_ARGS(left.text),
                                                            SPAN_ARGS(right.text))};
    return (Folded){STUB_NONE};
}

Folded fold_expression(Library *library, const Symbol *site, const Expr *expr)
{
    Folded result = {STUB_NONE};
    if (!expr)
        return result;
    switch (expr->kind) {
    case EXPR_INT: return folded_int(expr->integer);
    case EXPR_FLOAT: return (Folded){STUB_FLOAT, .real = expr->real};
    case EXPR_STRING: return (Folded){STUB_STRING, .text = expr->string};
    case EXPR_CONSTANT: return fold_constant(library, site, expr);
    case EXPR_CLASS_NAME: return (Folded){STUB_STRING, .text = class_named_by(library, site, expr->operand)};
    case EXPR_ARRAY: result.kind = expr->array.items.count ? STUB_NONE : STUB_EMPTY_ARRAY; break;
    case EXPR_CLASS_CONSTANT:
        result =
            fold_member(library, class_named_by(library, site, expr->member.base), expr->member.name->string);
        break;
    case EXPR_UNARY:
        result = fold_unary(expr->unary.op, fold_expression(library, site, expr->unary.operand));
        break;
    case EXPR_BINARY:
        result = fold_binary(library, expr->binary.op, fold_expression(library, site, expr->binary.left),
                             fold_expression(library, site, expr->binary.right));
        break;
    default: break;
    }
    if (result.kind == STUB_NONE)
        stub_fail(site->stub, expr->line, "this expression cannot be evaluated; see Kiln\\Computed");
    return result;
}

bool print_expression(Text *text, const Expr *expr)
{
    static const char *const words[] = {"null", "true", "false", "UNKNOWN"};
    switch (expr->kind) {
    case EXPR_CONSTANT:
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            if (span_equal_folded(expr->name.text, span_of(words[i])))
                return false;
        }
        text_append(text, expr->name.text);
        return true;
    case EXPR_CLASS_NAME: text_printf(text, "%.*s::class", SPAN_ARGS(expr->operand->name.text)); return true;
    case EXPR_CLASS_CONSTANT:
        text_printf(text, "%.*s::%.*s", SPAN_ARGS(expr->member.base->name.text),
                    SPAN_ARGS(expr->member.name->string));
        return true;
    case EXPR_BINARY: {
        size_t start = text->length;
        if (expr->binary.op == BINARY_BIT_OR && print_expression(text, expr->binary.left)) {
            text_append(text, SPAN(" | "));
            if (print_expression(text, expr->binary.right))
                return true;
        }
        text->length = start;
        return false;
    }
    default: return false;
    }
}
