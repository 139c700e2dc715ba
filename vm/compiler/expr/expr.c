#include "vm/compiler/expr/expr.h"

#include "vm/compiler/decl/declarations.h"
#include "vm/compiler/expr/place.h"
#include "vm/compiler/stmt/stmt.h"
#include "vm/value/convert.h"

static ClassOperand class_by_name(Compiler *c, ClassRef ref, const NameRef *name)
{
    if (!c->fn->is_in_constant_expression)
        check_class_ref(c, ref);
    return (ClassOperand){ref, ref == CLASS_NAMED ? constant(c, value_pointer(name)) : NO_OPERAND};
}

ClassOperand compile_class_ref(Compiler *c, Expr *expr)
{
    if (expr->kind == EXPR_NAME)
        return class_by_name(c, class_ref_of(expr->name), resolve_class(c, expr->name));
    Value name = fold_literal(c, expr);
    if (name.type == TYPE_UNDEF || expr->kind == EXPR_CAST)
        return (ClassOperand){CLASS_DYNAMIC, compile_expr(c, expr)};
    if (name.type != TYPE_STRING)
        compile_error(c, "Illegal class name");
    Span text = string_span(name.string);
    ClassRef ref = class_ref_of_text(text);
    if (text.length && text.data[0] == '\\')
        text = (Span){text.data + 1, text.length - 1};
    if (ref == CLASS_NAMED && class_ref_of_text(text) != CLASS_NAMED)
        compile_error(c, "'\\%.*s' is an invalid class name", SPAN_ARGS(text));
    return class_by_name(c, ref, name_ref(c, NAME_CLASS, text));
}

ClassOperand pin_class(Compiler *c, Slot mark, ClassOperand cls)
{
    if (cls.ref == CLASS_DYNAMIC)
        cls.operand = emit_value(c, mark, (Insn){OP_FETCH_CLASS, CLASS_DYNAMIC, .b = cls.operand});
    return cls;
}

void emit_throw_error(Compiler *c, const char *message)
{
    Slot mark = temp_mark(c);
    Operand cls = constant(c, value_pointer(name_ref(c, NAME_CLASS, SPAN("Error"))));
    emit_value(c, mark, (Insn){OP_NEW, CLASS_NAMED, .b = cls});
    emit_value(c, mark + 2, (Insn){OP_MOVE, .b = constant_string(c, intern(c, span_of(message)))});
    Operand error = emit_value(c, mark, (Insn){OP_CALL, CALL_CONSTRUCT, .b = consumed(mark), .c = 1});
    emit(c, (Insn){OP_THROW, .b = error});
    temp_reset(c, mark);
}

/* An instruction whose one input is the expression's operand. */
static Operand compile_simple(Compiler *c, Opcode opcode, uint8_t mode, Expr *operand)
{
    Slot mark = temp_mark(c);
    return emit_value(c, mark, (Insn){opcode, mode, .b = compile_expr(c, operand)});
}

/* The same for one without a result, in an expression whose value is always `result`. */
static Operand compile_action(Compiler *c, Opcode opcode, Expr *operand, Value result)
{
    Slot mark = temp_mark(c);
    emit(c, (Insn){opcode, .b = compile_expr(c, operand)});
    return settle(c, mark, constant(c, result));
}

static Operand compile_constant(Compiler *c, AstName name)
{
    Operand ref = constant(c, value_pointer(resolve_name(c, NAME_CONSTANT, name)));
    return emit_value(c, temp_mark(c), (Insn){OP_GET_CONSTANT, .b = ref});
}

/* Only __CLASS__ in a trait, and __DIR__ of a path without a directory, do not fold. */
static Operand compile_magic_constant(Compiler *c, AstMagicConstant magic)
{
    Slot mark = temp_mark(c);
    if (magic == AST_MAGIC_CLASS)
        return emit_value(c, mark, (Insn){OP_CLASS_NAME, CLASS_SELF, .b = NO_OPERAND});
    Operand function = constant(c, value_pointer(name_ref(c, NAME_FUNCTION, SPAN("getcwd"))));
    emit_value(c, mark, (Insn){OP_INIT_FUNCTION, .b = function});
    temp_push(c);
    return emit_value(c, mark, (Insn){OP_CALL, CALL_VALUE, .b = consumed(mark)});
}

static Operand compile_class_constant(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    ClassOperand cls = compile_class_ref(c, expr->member.base);
    if (!folds(c, expr->member.name))
        cls = pin_class(c, mark, cls);
    Operand name = compile_expr(c, expr->member.name);
    return emit_value(c, mark, (Insn){OP_CLASS_CONSTANT, cls.ref, .b = cls.operand, .c = name});
}

static Operand compile_class_name(Compiler *c, Expr *class_ref)
{
    Slot mark = temp_mark(c);
    Value literal = fold_literal(c, class_ref);
    if (literal.type != TYPE_UNDEF && class_ref->kind != EXPR_STRING && class_ref->kind != EXPR_INT)
        compile_error(c, "Cannot use \"::class\" on %s", value_name(literal));
    ClassOperand cls = compile_class_ref(c, class_ref);
    if (cls.ref != CLASS_DYNAMIC)
        check_class_ref(c, cls.ref);
    if (cls.ref == CLASS_NAMED)
        return constant_string(c, ((const NameRef *)constant_value(c, cls.operand).pointer)->written);
    return emit_value(c, mark, (Insn){OP_CLASS_NAME, cls.ref, .b = cls.operand});
}

static Operand compile_instance_of(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    Operand value = compile_expr(c, expr->instance_of.value);
    if (is_constant(value))
        return constant(c, value_bool(false));
    ClassOperand cls = compile_class_ref(c, expr->instance_of.class_ref);
    return emit_value(c, mark, (Insn){OP_INSTANCE_OF, cls.ref, .b = cls.operand, .c = value});
}

static Operand compile_cast(Compiler *c, Expr *expr)
{
    static const ValueType types[] = {
        [AST_CAST_INT] = TYPE_INT,   [AST_CAST_FLOAT] = TYPE_FLOAT, [AST_CAST_STRING] = TYPE_STRING,
        [AST_CAST_BOOL] = TYPE_BOOL, [AST_CAST_ARRAY] = TYPE_ARRAY, [AST_CAST_OBJECT] = TYPE_OBJECT,
    };
    if (expr->cast.to == AST_CAST_UNSET)
        compile_error(c, "The (unset) cast is no longer supported");
    if (expr->cast.to != AST_CAST_VOID)
        return compile_simple(c, OP_CAST, types[expr->cast.to], expr->cast.operand);
    Slot mark = temp_mark(c);
    emit_discard(c, compile_expr(c, expr->cast.operand));
    return settle(c, mark, constant(c, value_null()));
}

static Operand compile_unused(Compiler *c, Expr *expr);

static Operand compile_silence(Compiler *c, Expr *operand, bool is_used)
{
    Slot mark = temp_mark(c);
    Operand level = emit_value(c, mark, (Insn){OP_BEGIN_SILENCE});
    Handler handler = {.start = next_position(c), .slot = mark + 1};
    Operand value = is_used ? compile_to_temp(c, operand) : to_temp(c, compile_unused(c, operand));
    handler.end = next_position(c);

    Label end = {0};
    emit(c, (Insn){OP_END_SILENCE, .b = level});
    emit_move(c, mark, value);
    emit_jump(c, &end);
    handler.target = jump_target(c);
    emit(c, (Insn){OP_END_SILENCE, .b = level});
    emit(c, (Insn){OP_THROW, THROW_AGAIN, .b = consumed(handler.slot)});
    vec_push(NULL, &c->fn->handlers, handler);
    label_bind(c, &end);
    temp_reset(c, mark + 1);
    return consumed(mark);
}

static Operand compile_include(Compiler *c, Expr *expr)
{
    static const IncludeKind kinds[] = {
        [AST_INCLUDE] = INCLUDE,           [AST_INCLUDE_ONCE] = INCLUDE_ONCE, [AST_REQUIRE] = REQUIRE,
        [AST_REQUIRE_ONCE] = REQUIRE_ONCE, [AST_EVAL] = INCLUDE_EVAL,
    };
    c->fn->decl->flags |= FUNC_DYNAMIC_VARS;
    return compile_simple(c, OP_INCLUDE, kinds[expr->include.kind], expr->include.operand);
}

static Operand emit_suspension(Compiler *c, Slot mark, Insn yield)
{
    if (!(c->fn->decl->flags & FUNC_GENERATOR))
        compile_error(c, "The \"yield\" expression can only be used inside a function");
    yield.a = new_entry_point(c);
    emit(c, yield);
    return emit_value(c, mark, (Insn){OP_RESUME});
}

static Operand compile_yield(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    Operand key = expr->yield.key ? compile_expr(c, expr->yield.key) : NO_OPERAND;
    Operand value = constant(c, value_null());
    if (expr->yield.value && c->fn->decl->flags & FUNC_RETURNS_REF)
        value = compile_reference(c, expr->yield.value, NOTICE_YIELDED);
    else if (expr->yield.value)
        value = compile_expr(c, expr->yield.value);
    return emit_suspension(c, mark, (Insn){OP_YIELD, .b = value, .c = key});
}

static Operand compile_yield_from(Compiler *c, Expr *operand)
{
    if (c->fn->decl->flags & FUNC_RETURNS_REF)
        compile_error(c, "Cannot use \"yield from\" inside a by-reference generator");
    Slot mark = temp_mark(c);
    return emit_suspension(c, mark, (Insn){OP_YIELD_FROM, .b = compile_expr(c, operand)});
}

Operand compile_expr(Compiler *c, Expr *expr)
{
    c->line = expr->line;
    Value literal = fold_literal(c, expr);
    if (literal.type != TYPE_UNDEF)
        return constant(c, literal);

    switch (expr->kind) {
    case EXPR_INTERPOLATION: return compile_interpolation(c, expr);
    case EXPR_SHELL_EXEC: return compile_shell_exec(c, expr);
    case EXPR_ARRAY: return compile_array(c, expr);
    case EXPR_CONSTANT: return compile_constant(c, expr->name);
    case EXPR_MAGIC_CONSTANT: return compile_magic_constant(c, expr->magic);
    case EXPR_VARIABLE:
    case EXPR_VARIABLE_VARIABLE:
    case EXPR_INDEX:
    case EXPR_PROPERTY:
    case EXPR_STATIC_PROPERTY: return compile_variable(c, expr, ACCESS_READ);
    case EXPR_CLASS_CONSTANT: return compile_class_constant(c, expr);
    case EXPR_CLASS_NAME: return compile_class_name(c, expr->operand);
    case EXPR_CALL:
    case EXPR_METHOD_CALL:
    case EXPR_STATIC_CALL: return compile_call(c, expr, CALL_VALUE);
    case EXPR_NEW: return compile_new(c, expr);
    case EXPR_CLOSURE: return compile_closure(c, expr->function);
    case EXPR_UNARY: return compile_unary(c, expr);
    case EXPR_BINARY: return compile_binary(c, expr);
    case EXPR_ASSIGN: return compile_assign(c, expr, true);
    case EXPR_ASSIGN_REF: return compile_assign_ref(c, expr);
    case EXPR_ASSIGN_OP: return compile_assign_op(c, expr);
    case EXPR_PRE_INCREMENT: return compile_inc_dec(c, expr, PRE_INC);
    case EXPR_PRE_DECREMENT: return compile_inc_dec(c, expr, PRE_DEC);
    case EXPR_POST_INCREMENT: return compile_inc_dec(c, expr, POST_INC);
    case EXPR_POST_DECREMENT: return compile_inc_dec(c, expr, POST_DEC);
    case EXPR_CONDITIONAL: return compile_conditional(c, expr);
    case EXPR_MATCH: return compile_match(c, expr);
    case EXPR_INSTANCEOF: return compile_instance_of(c, expr);
    case EXPR_CAST: return compile_cast(c, expr);
    case EXPR_ISSET:
        return expr->parts.count == 1 ? compile_isset(c, expr->parts.items[0], ISSET_SET)
                                      : compile_truth(c, expr);
    case EXPR_EMPTY: return compile_isset(c, expr->operand, ISSET_EMPTY);
    case EXPR_SILENCE: return compile_silence(c, expr->operand, true);
    case EXPR_CLONE: return compile_simple(c, OP_CLONE, 0, expr->operand);
    case EXPR_PRINT: return compile_action(c, OP_ECHO, expr->operand, value_int(1));
    case EXPR_THROW: return compile_action(c, OP_THROW, expr->operand, value_null());
    case EXPR_INCLUDE: return compile_include(c, expr);
    case EXPR_YIELD: return compile_yield(c, expr);
    case EXPR_YIELD_FROM: return compile_yield_from(c, expr->operand);
    case EXPR_INT:
    case EXPR_FLOAT:
    case EXPR_STRING:
    case EXPR_NAME:
    case EXPR_ANONYMOUS_CLASS: break;
    }
    panic("expression of kind %d has no value of its own", expr->kind);
}

static Operand compile_unused(Compiler *c, Expr *expr)
{
    c->line = expr->line;
    switch (expr->kind) {
    case EXPR_ASSIGN: return compile_assign(c, expr, false);
    case EXPR_SILENCE: return compile_silence(c, expr->operand, false);
    case EXPR_POST_INCREMENT: return compile_inc_dec(c, expr, PRE_INC);
    case EXPR_POST_DECREMENT: return compile_inc_dec(c, expr, PRE_DEC);
    default: return is_call(expr) ? compile_call(c, expr, CALL_DISCARD) : compile_expr(c, expr);
    }
}

void compile_effect(Compiler *c, Expr *expr)
{
    Slot mark = temp_mark(c);
    emit_discard(c, compile_unused(c, expr));
    temp_reset(c, mark);
}

void compile_into(Compiler *c, Expr *expr, Slot target)
{
    Slot mark = temp_mark(c);
    emit_move(c, target, compile_expr(c, expr));
    temp_reset(c, mark);
}
