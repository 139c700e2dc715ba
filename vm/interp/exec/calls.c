/* The instructions that call. */
#include "vm/interp/call.h"

#include "vm/interp/exec/shared.h"
#include "vm/interp/frame.h"
#include "vm/object/closure.h"

/* Boxes each plain value that a by-reference parameter got, after `complain`, which may refuse it. */
static bool box_references(const Func *callee, Value *args, uint32_t argc,
                           bool (*complain)(const Func *func, uint32_t position))
{
    const FuncDecl *decl = callee->decl;
    for (uint32_t i = 0; i < argc; i++) {
        if (args[i].type == TYPE_REF || args[i].type == TYPE_UNDEF || !func_takes_by_ref(callee, i))
            continue;
        if (!(decl->params[MIN(i, decl->param_count)].flags & PARAM_PREFER_REF) && !complain(callee, i))
            return false;
        place_box(&args[i]);
    }
    return true;
}

Value call_with_named(Func *func, CallContext context, Array *args)
{
    BoundArguments bound;
    if (!arguments_bind(&bound, func, args, true))
        return value_thrown();
    box_references(func, bound.values, bound.count, warn_value_for_reference);
    return value_unbox(arguments_call(&bound, func, context, CALL_VALUE));
}

/* A deprecated function's entry warns of both, the deprecation first. */
static bool warns_at_call(const Func *callee)
{
    FuncFlags flags = callee->decl->flags;
    return flags & FUNC_NO_DISCARD && (!(flags & FUNC_DEPRECATED) || flags & FUNC_TRAMPOLINE);
}

static bool calls_back(const Insn *call)
{
    const Insn *init = init_of_call(call);
    return init->opcode == OP_INIT_CALLABLE && init->mode == CALLABLE_AS_CALLBACK;
}

static bool box_arguments(const Func *callee, Value *args, uint32_t argc, const Insn *pc)
{
    for (uint32_t i = 0; i < argc; i++) {
        if (args[i].type != TYPE_REF && func_takes_by_ref(callee, i))
            return box_references(callee, args, argc,
                                  calls_back(pc) ? warn_value_for_reference : throw_value_for_reference);
    }
    return true;
}

static bool check_call(const Func *callee, Value *args, uint32_t argc, const Insn *pc)
{
    return box_arguments(callee, args, argc, pc) &&
           (pc->mode != CALL_DISCARD || !warns_at_call(callee) || warn_discarded(callee));
}

bool exec_finish_call(Func *func, const Insn *pc, Value *slots, Value result)
{
    Value *pair = value_at(slots, pc->b);
    Value context = value_load(&pair[1]);
    for (uint32_t i = 1; i < 2 + pc->c; i++)
        pair[i].type = TYPE_UNDEF;
    if (pc->mode == CALL_CONSTRUCT) {
        if (UNLIKELY(value_is_thrown(result))) {
            value_store(&pair[1], context); /* unwinding frees it, in its turn and without its destructor */
            return false;
        }
        value_release(result);
        result = context;
    } else {
        value_release(context);
        if (pc->mode != CALL_KEEP_REF)
            result = value_unbox(result);
    }
    return put_result(func, slots, pc->a, result) == EXEC_NEXT;
}

ExecResult exec_call(Func *func, const Insn *pc, Value *slots)
{
    Value *pair = value_at(slots, pc->b);
    Value *args = pair + 2;
    Func *callee = (Func *)pair[0].pointer;
    Value result;
    if (LIKELY(callee && (!(callee->decl->flags & (FUNC_HAS_REF_PARAMS | FUNC_NO_DISCARD)) ||
                          check_call(callee, args, pc->c, pc)))) {
        result = atomic_load(&callee->entry)(callee, context_from_value(pair[1]), args,
                                             pc->c | argc_flags_of_call(callee, pc->mode));
    } else {
        for (uint32_t i = 0; i < pc->c; i++)
            place_replace(&args[i], value_undef());
        result = exception_pending() ? value_thrown() : value_null();
    }
    return exec_finish_call(func, pc, slots, result) ? EXEC_NEXT : EXEC_THROWN;
}

/* A class without a constructor takes any positional arguments. */
static Value call_no_constructor(Array *arguments)
{
    array_each(entry, arguments) {
        if (entry_key(entry).string) {
            throw_plain_error("Unknown named parameter $%s", entry_key(entry).string->data);
            break;
        }
    }
    array_release(arguments);
    return exception_pending() ? value_thrown() : value_null();
}

enum { MOST_ARGUMENTS_COPIED = 16 };

static Value call_with_short_list(Func *callee, CallContext context, Array *list, CallMode mode)
{
    Value args[MOST_ARGUMENTS_COPIED];
    uint32_t count = list->count;
    for (uint32_t i = 0; i < count; i++)
        value_store(&args[i], value_copy_deref(value_load(&array_list_values(list)[i])));
    array_release(list);
    return atomic_load(&callee->entry)(callee, context, args, count | argc_flags_of_call(callee, mode));
}

/* The callee takes the elements where they are; the list, which had no other owner, only lends its room. */
static Value call_with_own_list(Func *callee, CallContext context, Array *list, CallMode mode)
{
    Value *args = array_list_values(list);
    uint32_t count = list->count;
    for (uint32_t i = 0; i < count; i++) {
        if (UNLIKELY(args[i].type == TYPE_REF))
            args[i] = value_unbox(args[i]);
    }
    list->count = 0;
    Value result =
        atomic_load(&callee->entry)(callee, context, args, count | argc_flags_of_call(callee, mode));
    array_release(list);
    return result;
}

/* Takes the arguments. */
static Value call_gathered(Func *callee, CallContext context, Array *arguments, const Insn *pc)
{
    bool is_plain =
        array_list_values(arguments) && !(callee->decl->flags & (FUNC_HAS_REF_PARAMS | FUNC_NO_DISCARD));
    if (is_plain && arguments->header.count == 1)
        return call_with_own_list(callee, context, arguments, pc->mode);
    if (is_plain && arguments->count <= MOST_ARGUMENTS_COPIED)
        return call_with_short_list(callee, context, arguments, pc->mode);
    BoundArguments bound;
    bool is_bound = arguments_bind(&bound, callee, arguments, false);
    array_release(arguments);
    if (!is_bound)
        return value_thrown();
    check_call(callee, bound.values, bound.count, pc);
    return arguments_call(&bound, callee, context, pc->mode);
}

ExecResult exec_call_with_array(Func *func, const Insn *pc, Value *slots)
{
    Value *pair = value_at(slots, pc->b);
    Func *callee = (Func *)pair[0].pointer;
    pair[2].type = TYPE_UNDEF;
    Value result = callee ? call_gathered(callee, context_from_value(pair[1]), pair[2].array, pc)
                          : call_no_constructor(pair[2].array);
    return exec_finish_call(func, pc, slots, result) ? EXEC_NEXT : EXEC_THROWN;
}

bool arguments_find_positions(const Func *callee, const Array *names, uint32_t argc, uint32_t *positions)
{
    const FuncDecl *decl = callee->decl;
    uint32_t unnamed = argc - array_count(names), required = MIN(unnamed, decl->required_count);
    for (uint32_t i = 0; i < argc; i++) {
        positions[i] = i < unnamed ? i : parameter_position(decl, array_find_int(names, i - unnamed)->string);
        if (positions[i] >= decl->param_count || (i >= unnamed && positions[i] < unnamed))
            return false;
        required += i >= unnamed && positions[i] < decl->required_count;
    }
    return required == decl->required_count && !(decl->flags & (FUNC_HAS_REF_PARAMS | FUNC_NO_DISCARD));
}

static Value call_arranged(Func *callee, CallContext context, const Value *args, const Insn *pc,
                           const uint32_t *positions)
{
    Value arranged[callee->decl->param_count];
    uint32_t count = 0;
    for (uint32_t i = 0; i < pc->c; i++) {
        while (count <= positions[i])
            arranged[count++] = value_undef();
        arranged[positions[i]] = args[i];
    }
    return atomic_load(&callee->entry)(callee, context, arranged,
                                       count | argc_flags_of_call(callee, pc->mode));
}

static Array *gather_named(const Value *args, uint32_t argc, const Array *names)
{
    uint32_t unnamed = argc - array_count(names);
    Array *gathered = array_new_list(args, unnamed);
    for (uint32_t i = unnamed; i < argc; i++)
        array_set_literal(&gathered, array_find_int(names, i - unnamed)->string, args[i]);
    return gathered;
}

ExecResult exec_call_with_names(Func *func, const Insn *pc, Value *slots)
{
    Value *pair = value_at(slots, pc->b);
    Func *callee = (Func *)pair[0].pointer;
    const Array *names = operand_peek(func, slots, pc->d).array;
    Value args[pc->c], result;
    uint32_t positions[pc->c];
    for (uint32_t i = 0; i < pc->c; i++) {
        args[i] = value_load(&pair[2 + i]);
        pair[2 + i].type = TYPE_UNDEF;
    }
    if (!callee)
        result = call_no_constructor(gather_named(args, pc->c, names));
    else if (arguments_find_positions(callee, names, pc->c, positions))
        result = call_arranged(callee, context_from_value(pair[1]), args, pc, positions);
    else
        result = call_gathered(callee, context_from_value(pair[1]), gather_named(args, pc->c, names), pc);
    return exec_finish_call(func, pc, slots, result) ? EXEC_NEXT : EXEC_THROWN;
}

ExecResult exec_callee_to_closure(Func *func, const Insn *pc, Value *slots)
{
    Value *pair = value_at(slots, pc->b);
    Func *callee = (Func *)pair[0].pointer;
    Value result = pc->mode && callee->decl->flags & FUNC_TRAMPOLINE
                       ? throw_plain_error("Creating a callable for the magic __callStatic() method is not "
                                           "supported in constant expressions")
                       : value_object(closure_from_callee(callee, context_from_value(pair[1])));
    place_replace(&pair[1], value_undef());
    return put_result(func, slots, pc->a, result);
}
