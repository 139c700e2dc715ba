/* Passing arguments, each by value or by reference as the callee asks, and the call itself. */
#include "vm/array/array.h"
#include "vm/bytecode/func.h"
#include "vm/bytecode/unwind_order.h"
#include "vm/compiler/expr/place.h"

typedef enum Passing { PASS_UNKNOWN, PASS_BY_VALUE, PASS_BY_REF } Passing;

typedef struct Argument {
    Expr *value;
    Passing passing;
    Operand callee;
    Operand selector; /* its position or name */
} Argument;

static Passing builtin_passing(const Func *builtin, uint32_t position)
{
    if (!builtin)
        return PASS_UNKNOWN;
    return func_takes_by_ref(builtin, position) ? PASS_BY_REF : PASS_BY_VALUE;
}

/* Both walks of a chain whose sub-expressions are computed once. */
static void pass_chain_either_way(Compiler *c, const Argument *argument)
{
    Slot mark = temp_mark(c);
    const Place *place = place_prepare(c, argument->value, INTENT_ARGUMENT, NULL);
    Slot held_end = temp_mark(c);
    Label by_ref = {0}, end = {0};
    emit_branch(c, &by_ref, (Insn){OP_JUMP_IF_BY_REF, .c = argument->callee, .d = argument->selector});
    if (place_appends(place))
        emit_throw_error(c, "Cannot use [] for reading");
    else
        emit_move(c, mark, place_read(c, place, ACCESS_READ));
    emit_jump(c, &end);

    label_bind(c, &by_ref);
    temp_reset(c, held_end);
    if (is_writable_chain(argument->value) && !is_operator_call(c, chain_root(argument->value)))
        emit_value(c, mark, (Insn){OP_MAKE_REF, .b = place_address(c, place, ACCESS_WRITE, USE_REF)});
    else
        emit_throw_error(c, "Cannot use temporary expression in write context");
    label_bind(c, &end);
    temp_reset(c, mark + 1);
}

static void pass_variable(Compiler *c, const Argument *argument)
{
    Slot mark = temp_mark(c);
    Expr *expr = argument->value;
    if (argument->passing == PASS_BY_REF) {
        compile_reference(c, expr, NOTICE_NONE);
    } else if (is_plain_variable(expr) || is_this(expr)) {
        Operand variable =
            place_address(c, place_prepare(c, expr, INTENT_ARGUMENT, NULL), ACCESS_WRITE, USE_REF);
        emit_value(c, mark,
                   (Insn){OP_SEND_VARIABLE, .b = variable, .c = argument->callee, .d = argument->selector});
    } else {
        pass_chain_either_way(c, argument);
    }
}

/* Whether a by-reference parameter takes the value with a notice, rather than an error. */
static bool is_result(Compiler *c, const Expr *expr)
{
    return (is_call(expr) && !is_operator_call(c, expr)) || expr->kind == EXPR_NEW ||
           expr->kind == EXPR_ASSIGN_REF || expr->kind == EXPR_INCLUDE || expr->kind == EXPR_YIELD;
}

/* The local that holds the reference which an assignment gives, or NULL. */
static Expr *bound_local(const Expr *expr)
{
    if (expr->kind == EXPR_ASSIGN_REF && is_plain_variable(expr->assign.target))
        return expr->assign.target;
    bool destructures = expr->kind == EXPR_ASSIGN && pattern_has_refs(expr->assign.target);
    return destructures && is_plain_variable(expr->assign.value) ? expr->assign.value : NULL;
}

/* Leaves the argument in the next temporary. */
static void pass_argument(Compiler *c, const Argument *argument)
{
    Expr *expr = argument->value;
    bool may_be_ref = argument->passing != PASS_BY_VALUE;
    if (may_be_ref && is_variable(expr) && !is_globals(expr) && !is_nullsafe_chain(expr)) {
        pass_variable(c, argument);
    } else if (may_be_ref && bound_local(expr)) {
        compile_effect(c, expr);
        pass_variable(
            c, &(Argument){bound_local(expr), argument->passing, argument->callee, argument->selector});
    } else if (may_be_ref && is_result(c, expr)) {
        Operand result =
            to_temp(c, is_call(expr) ? compile_call(c, expr, CALL_KEEP_REF) : compile_expr(c, expr));
        emit(c, (Insn){OP_SEND_RESULT, .b = kept(result), .c = argument->callee, .d = argument->selector});
    } else {
        compile_to_temp(c, expr);
    }
}

static void check_argument_order(Compiler *c, const AstArgs *args)
{
    bool has_named = false, has_unpacked = false;
    vec_each(arg, &args->list) {
        if (arg->unpack && has_named)
            compile_error(c, "Cannot use argument unpacking after named arguments");
        if (!arg->unpack && !arg->name.data && has_unpacked)
            compile_error(c, "Cannot use positional argument after argument unpacking");
        if (!arg->unpack && !arg->name.data && has_named)
            compile_error(c, "Cannot use positional argument after named argument");
        has_named |= arg->name.data != NULL;
        has_unpacked |= arg->unpack;
    }
}

static void gather_argument(Compiler *c, Slot callee, const AstArg *arg)
{
    Operand array = in_slot(callee + 2);
    if (arg->unpack) {
        /* A spread passes the elements of a local's own array by reference where the callee asks. */
        Operand source = compile_expr(c, arg->value);
        source = is_local(source) ? source : to_temp(c, source);
        emit(c, (Insn){OP_SPREAD_ARGUMENTS, .b = array, .c = in_slot(callee), .d = source});
    } else {
        Operand name = constant_string(c, intern(c, arg->name));
        pass_argument(c, &(Argument){arg->value, PASS_UNKNOWN, in_slot(callee), name});
        emit(c, (Insn){OP_ADD_ARGUMENT, .b = array, .c = name, .d = consumed(callee + 3)});
    }
    temp_reset(c, callee + 3);
}

/* The list of the arguments' names from `first` on; NULL if one is spread, or a name comes twice. */
static Array *distinct_names(Compiler *c, const AstArgs *args, uint32_t first)
{
    Array *seen = array_empty(), *names = array_empty();
    for (const AstArg *arg = args->list.items + first;
         arg < args->list.items + args->list.count && !arg->unpack; arg++) {
        String *name = intern(c, arg->name);
        array_set_name(&seen, name, value_null());
        array_append(&names, value_string(name));
    }
    bool are_distinct = array_count(seen) == args->list.count - first;
    array_release(seen);
    if (!are_distinct)
        array_release(names);
    return are_distinct ? names : NULL;
}

/* A local that a builtin took by reference goes back to being a plain value, which is faster. */
static void unbox_arguments(Compiler *c, const AstArgs *args, uint32_t count, const Func *builtin)
{
    for (uint32_t i = 0; i < count; i++) {
        const Expr *value = args->list.items[i].value;
        if (builtin_passing(builtin, i) == PASS_BY_REF && is_plain_variable(value))
            emit(c, (Insn){OP_UNBOX, .b = in_slot(local_slot(c, value->string))});
    }
}

static const Func *builtin_of(const Name *name)
{
    return name && name->is_builtin ? name_builtin_meaning(name) : NULL;
}

/* PHP runs these as operators, which read a local only when all their other operands are computed. */
static bool reads_locals_last(const NameRef *name, const AstArgs *args)
{
    static const struct {
        const char *name;
        uint32_t most_arguments;
    } operators[] = {
        {"array_key_exists", 2},
        {"class_exists", 2},
        {"dirname", 2},
        {"implode", 2},
        {"in_array", 3},
        {"max", 2},
        {"min", 2},
        {"preg_match", 2},
        {"preg_replace", 3},
        {"property_exists", 2},
        {"str_contains", 2},
        {"str_replace", 3},
        {"str_starts_with", 2},
        {"strpos", 3},
        {"strstr", 3},
        {"strtr", 3},
        {"substr", 3},
        {"trim", 2},
    };
    if (!name || !name->name->is_builtin || args->list.count < 2 || !has_plain_arguments(args))
        return false;
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (string_equal_span(name->name->key, span_of(operators[i].name)))
            return args->list.count <= operators[i].most_arguments;
    }
    return false;
}

static void pass_locals_last(Compiler *c, const NameRef *name, const AstArgs *args)
{
    Slot first = temp_mark(c);
    Operand values[args->list.count];
    for (uint32_t i = 0; i < args->list.count; i++) {
        values[i] = compile_expr(c, args->list.items[i].value);
        if (!is_local(values[i]))
            emit_move(c, first + i, values[i]);
        temp_reset(c, first + i + 1);
    }
    for (uint32_t i = 0; i < args->list.count; i++) {
        MoveMode mode = i == 0 && string_is(name->name->key, "array_key_exists") ? MOVE_KEY : MOVE_VALUE;
        if (is_local(values[i]))
            emit(c, (Insn){OP_MOVE, mode, .a = in_slot(first + i), .b = values[i]});
    }
}

Operand compile_arguments_and_call(Compiler *c, Slot callee, const AstArgs *args, const NameRef *name,
                                   CallMode mode, uint32_t line)
{
    if (args->first_class_callable)
        return emit_value(
            c, callee, (Insn){OP_CALLEE_TO_CLOSURE, c->fn->is_in_constant_expression, .b = consumed(callee)});
    check_argument_order(c, args);
    const Func *certain = builtin_of(name ? name->name : NULL);
    const AstArg *list = args->list.items;
    uint32_t count = reads_locals_last(name, args) ? args->list.count : 0;
    if (count)
        pass_locals_last(c, name, args);
    for (; count < args->list.count && !list[count].unpack && !list[count].name.data; count++) {
        Passing passing = builtin_passing(certain, count);
        Operand position = passing == PASS_BY_VALUE ? NO_OPERAND : constant(c, value_int(count));
        pass_argument(c, &(Argument){list[count].value, passing, in_slot(callee), position});
    }

    Insn call = {OP_CALL, mode, .b = consumed(callee), .c = count};
    Array *names = count < args->list.count ? distinct_names(c, args, count) : NULL;
    if (names) {
        Operand name_list = constant(c, value_make_persistent(c->unit_arena, c->strings, value_array(names)));
        for (uint32_t i = count; i < args->list.count; i++)
            pass_argument(c, &(Argument){list[i].value, PASS_UNKNOWN, in_slot(callee),
                                         constant_string(c, intern(c, list[i].name))});
        call = (Insn){OP_CALL_WITH_NAMES, mode, .b = consumed(callee), .c = args->list.count, .d = name_list};
    } else if (count < args->list.count) {
        emit_value(c, callee + 2,
                   (Insn){OP_NEW_LIST, LIST_OF_ARGUMENTS, .b = consumed(callee + 2), .c = count});
        for (uint32_t i = count; i < args->list.count; i++)
            gather_argument(c, callee, &list[i]);
        call = (Insn){OP_CALL_WITH_ARRAY, mode, .b = consumed(callee), .c = 1};
    }
    c->line = line;
    Operand result = emit_value(c, callee, call);
    if (name && count)
        unbox_arguments(c, args, count, certain ? certain : builtin_of(name->fallback));
    return result;
}
