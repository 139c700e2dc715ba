/* The functions that look at calls in progress, and those that make one. */
#include "ext/core/calls.stub.h"

#include "vm/array/array.h"
#include "vm/interp/backtrace.h"
#include "vm/interp/call.h"
#include "vm/interp/variables.h"
#include "vm/interp/walk.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/output.h"

typedef struct ArgumentSearch {
    const Func *builtin, *caller;
    const Insn *pc;
    Array *list;
} ArgumentSearch;

/* Gives the first PHP function's positional arguments as they are now; nothing for top-level code. */
static bool read_arguments(const FrameView *view, void *data)
{
    ArgumentSearch *search = data;
    if (!search->builtin) {
        search->builtin = view->func;
    } else if (!search->caller) {
        search->caller = view->func;
        search->pc = view->pc;
    }
    const FuncDecl *decl = view->func->decl;
    if (!view->pc || decl->flags & FUNC_TOP_LEVEL)
        return !view->pc;
    Value passed;
    view_read_row(view, SLOT_ARGUMENTS, 1, &passed);
    uint32_t count =
        passed.type == TYPE_INT ? MIN((uint32_t)passed.integer, decl->param_count) : decl->param_count;
    const Array *extra = passed.type == TYPE_ARRAY ? passed.array : array_empty();
    Array *list = array_new(count + array_count(extra));
    Value *declared = array_push_slots(list, count);
    view_read_row(view, SLOT_FIRST_LOCAL, count, declared);
    for (uint32_t i = 0; i < count; i++)
        value_store(&declared[i], value_copy_or_null(declared[i]));
    array_each(entry, extra) {
        if (!entry_key(entry).string)
            array_push_reserved(list, value_copy_or_null(*entry.slot));
    }
    search->list = list;
    return false;
}

/* NULL if it threw; `refusal` is the error for a call from top-level code. */
static Array *caller_arguments(const char *refusal)
{
    ArgumentSearch search = {0};
    frames_walk(read_arguments, &search);
    if (!search.list && search.pc)
        throw_plain_error("%s", refusal);
    else if (require_direct_call_at(search.builtin, search.caller, search.pc))
        return search.list;
    array_release_nullable(search.list);
    return NULL;
}

Value php_func_num_args(void)
{
    Array *list = caller_arguments("func_num_args() must be called from a function context");
    if (!list)
        return value_thrown();
    uint32_t count = array_count(list);
    array_release(list);
    return value_int(count);
}

Value php_func_get_arg(int64_t position)
{
    if (position < 0)
        return throw_negative_argument(1);
    Array *list = caller_arguments("func_get_arg() cannot be called from the global scope");
    if (!list)
        return value_thrown();
    const Value *argument = array_find_int(list, position);
    Value result =
        argument ? value_retain(*argument)
                 : throw_plain_error("func_get_arg(): Argument #1 ($position) must be less than the number "
                                     "of the arguments passed to the currently executed function");
    array_release(list);
    return result;
}

Value php_func_get_args(void)
{
    Array *list = caller_arguments("func_get_args() cannot be called from the global scope");
    return list ? value_array(list) : value_thrown();
}

Value php_get_defined_vars(void)
{
    VarTable *table = direct_caller_variables();
    return table ? value_array(variables_to_array(table)) : value_thrown();
}

Value php_debug_backtrace(int64_t options, int64_t limit)
{
    if (limit < 0)
        return value_array(array_empty());
    BacktraceOptions known = options & (BACKTRACE_PROVIDE_OBJECT | BACKTRACE_IGNORE_ARGS);
    return value_array(backtrace_capture(known, 1, (uint32_t)MIN(limit, UINT32_MAX)));
}

Value php_debug_print_backtrace(int64_t options, int64_t limit)
{
    Array *trace = php_debug_backtrace(options & BACKTRACE_IGNORE_ARGS, limit).array;
    String *text = backtrace_to_string(trace, false);
    output_string(text);
    string_release(text);
    array_release(trace);
    return value_null();
}

/* False if it threw. A deprecated function's entry sees to this itself. */
static bool check_result_is_used(const Func *func)
{
    return LIKELY((func->decl->flags & (FUNC_NO_DISCARD | FUNC_DEPRECATED)) != FUNC_NO_DISCARD) ||
           !call_is_discarded() || warn_discarded(func);
}

Value php_call_user_func(const Callable *callback, NamedVarArgs args)
{
    return callable_call_named(callback, args.values, args.count, args.named);
}

Value php_call_user_func_array(const Callable *callback, Array *args)
{
    return check_result_is_used(callback->func) ? callable_call_array(callback, args) : value_thrown();
}

/* The callee, with the caller's called class if that descends from the one it names. Owns nothing. */
static Callable forwarded(const Callable *callback)
{
    Callable callee = *callback;
    const Class *called = caller_scope().called;
    if (called && callee.context.bits && !context_object(callee.context) &&
        class_is_a(called, context_class(callee.context)))
        callee.context = context_of_class(called);
    return callee;
}

Value php_forward_static_call(const Callable *callback, VarArgs args)
{
    if (!caller_scope().scope)
        return throw_plain_error("Cannot call forward_static_call() when no class scope is active");
    Callable callee = forwarded(callback);
    return callable_call_borrowed(&callee, args.values, args.count);
}

Value php_forward_static_call_array(const Callable *callback, Array *args)
{
    Callable callee = forwarded(callback);
    return callable_call_array(&callee, args);
}
