/*
 * Calls of builtins from code that does not know the arguments' types.
 *
 * Nearly always each argument already has a type that the C function takes, which one mask per
 * argument shows. The rest go through the whole of PHP's rules, one parameter at a time.
 */
#include "vm/builtin/call.h"

#include "vm/array/array.h"
#include "vm/builtin/builtin.h"
#include "vm/interp/frame.h"
#include "vm/interp/walk.h"
#include "vm/object/closure.h"
#include "vm/object/exception.h"
#include "vm/object/type_check.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

/* A Frame with room for its two fixed slots. */
typedef union BuiltinFrame {
    Frame frame;
    char room[sizeof(Frame) + SLOT_FIRST_LOCAL * sizeof(Value)];
} BuiltinFrame;

static COLD bool refuse_count(const FuncDecl *decl, uint32_t argc)
{
    bool is_too_few = argc < decl->required_count;
    bool is_exact = decl->required_count == decl->param_count && !(decl->flags & FUNC_VARIADIC);
    uint32_t wanted = is_too_few ? decl->required_count : decl->param_count;
    const char *bound = is_too_few ? "at least" : "at most";
    throw_argument_count_error("%s() expects %s %u argument%s, %u given", running_function_name(),
                               is_exact ? "exactly" : bound, wanted, wanted == 1 ? "" : "s", argc);
    return false;
}

static COLD bool refuse_type(const Param *param, uint32_t position, Value given)
{
    if (exception_pending())
        return false;
    /* PHP's functions that take an object's properties as an array admit only to the array. */
    bool is_table = param->type.mask == (HINT_ARRAY | HINT_OBJECT);
    String *type = is_table ? LITERAL("array") : hint_to_string(&param->type, (HintScope){0});
    throw_argument_type_error(position, "must be of type %s, %s given", type->data, value_name(given));
    string_release(type);
    return false;
}

static Value stand_in_for_null(uint32_t mask)
{
    if (mask & HINT_INT)
        return value_int(0);
    if (mask & HINT_FLOAT)
        return value_float(0);
    if (mask & HINT_STRING)
        return value_string(string_empty());
    return mask & HINT_BOOL ? value_bool(false) : value_undef();
}

static bool coerce_null(const Param *param, uint32_t position, Value *argument)
{
    Value stand_in = stand_in_for_null(param->type.mask);
    if (stand_in.type == TYPE_UNDEF || caller_is_strict())
        return refuse_type(param, position, *argument);
    String *type = hint_to_string(&param->type, (HintScope){0});
    bool is_named = !(param->flags & PARAM_VARIADIC);
    builtin_deprecated("Passing null to parameter #%u%s%s%s of type %s is deprecated", position,
                       is_named ? " ($" : "", is_named ? param->name->data : "", is_named ? ")" : "",
                       type->data);
    string_release(type);
    *argument = stand_in;
    return !exception_pending();
}

static bool coerce_to_type(const Func *func, const Param *param, uint32_t position, Value *argument)
{
    const TypeHint *type = &param->type;
    if (hint_mask_accepts(type, *argument) || !hint_is_declared(type) || param->flags & PARAM_UNCHECKED)
        return true;
    if (argument->type == TYPE_INT && type->mask & HINT_FLOAT) {
        *argument = value_float((double)argument->integer);
        return true;
    }
    if (hint_accepts(type, *argument, (HintScope){func->scope}))
        return true;
    if (argument->type == TYPE_NULL)
        return coerce_null(param, position, argument);
    if (!hint_coerce_scalar(type->mask, argument, caller_is_strict()))
        return refuse_type(param, position, *argument);
    return !exception_pending();
}

bool builtin_narrow_argument(uint32_t position, uint32_t mask, Value *argument)
{
    const Func *func = running_function();
    const Param *declared = &func->decl->params[position - 1];
    /* The deprecation of null names the whole declared type. */
    if (argument->type == TYPE_NULL && mask & HINT_STRING && !caller_is_strict())
        return coerce_null(declared, position, argument);
    return coerce_to_type(func, &(Param){.name = declared->name, .type = {mask}}, position, argument);
}

static bool check_path(uint32_t position, Value path)
{
    if (path.type != TYPE_STRING || !string_has_nul(path.string))
        return true;
    throw_nul_in_argument(position);
    return false;
}

static bool check_resource(const Param *param, uint32_t position, Value argument)
{
    bool is_nullable = param->default_value.literal.type == TYPE_NULL;
    if (argument.type == TYPE_RESOURCE || (is_nullable && argument.type == TYPE_NULL))
        return true;
    throw_argument_type_error(position, "must be of type resource%s, %s given", is_nullable ? " or null" : "",
                              value_name(argument));
    return false;
}

static bool resolve_callback(const Param *param, uint32_t position, Value argument, Callable *callable)
{
    bool is_nullable = param->type.mask & HINT_NULL;
    if (is_nullable && argument.type == TYPE_NULL)
        return true;
    String *reason = NULL;
    if (!callable_resolve(callable, argument, &reason) && !exception_pending())
        throw_argument_type_error(position, "must be a valid callback%s, %s", is_nullable ? " or null" : "",
                                  reason->data);
    string_release_nullable(reason);
    return !exception_pending();
}

/* For an argument that a call by name passed over. */
static bool fill_skipped(const Func *func, const Param *param, uint32_t position, Value *argument)
{
    if (position <= func->decl->required_count) {
        throw_argument_error(class_ArgumentCountError(), position, "not passed");
        return false;
    }
    if (!initializer_is_present(&param->default_value)) {
        throw_argument_error(class_ArgumentCountError(), position,
                             "must be passed explicitly, because the default value is not known");
        return false;
    }
    if (!(param->flags & PARAM_BY_REF))
        *argument = initializer_evaluate(&param->default_value, func->scope);
    return !exception_pending();
}

static bool check_variable(const Param *param, uint32_t position, Value argument)
{
    Value target = value_deref(argument);
    return !hint_is_declared(&param->type) || hint_accepts(&param->type, target, (HintScope){0}) ||
           refuse_type(param, position, target);
}

/* Preparing a later argument may have run PHP code, which can assign to a variable that was passed. */
static bool recheck_variables(const FuncDecl *decl, const Value *args, uint32_t argc)
{
    for (uint32_t i = 0; decl->flags & FUNC_HAS_REF_PARAMS && i < argc; i++) {
        if (args[i].type == TYPE_REF &&
            !check_variable(&decl->params[MIN(i, decl->param_count)], i + 1, args[i]))
            return false;
    }
    return true;
}

static bool prepare_argument(const Func *func, uint32_t index, Value *argument, Callable *callables)
{
    uint32_t declared = MIN(index, func->decl->param_count);
    const Param *param = &func->decl->params[declared];
    uint32_t position = index + 1;
    if (UNLIKELY(argument->type == TYPE_UNDEF))
        return fill_skipped(func, param, position, argument);
    if (param->flags & PARAM_BY_REF)
        return check_variable(param, position, *argument);
    *argument = value_unbox(*argument);
    switch (func->decl->builtin->kinds[declared]) {
    case NATIVE_CALLABLE: return resolve_callback(param, position, *argument, &callables[index]);
    case NATIVE_RESOURCE: return check_resource(param, position, *argument);
    case NATIVE_PATH:
        return coerce_to_type(func, param, position, argument) && check_path(position, *argument);
    default: return coerce_to_type(func, param, position, argument);
    }
}

static bool prepare_arguments(const Func *func, Value *args, uint32_t argc, Array *named, Callable *callables)
{
    const FuncDecl *decl = func->decl;
    if (argc < decl->required_count || (argc > decl->param_count && !(decl->flags & FUNC_VARIADIC)))
        return refuse_count(decl, argc);
    for (uint32_t i = 0; i < argc; i++) {
        if (!prepare_argument(func, i, &args[i], callables))
            return false;
    }
    if (named && decl->builtin->kinds[decl->param_count] != NATIVE_NAMED_VARARGS) {
        throw_argument_count_error("%s() does not accept unknown named parameters", running_function_name());
        return false;
    }
    return recheck_variables(decl, args, argc);
}

static NOINLINE Value call_with_checks(Func *func, CallContext context, Value *args, uint32_t argc,
                                       Array *named)
{
    const FuncDecl *decl = func->decl;
    uint32_t count = decl->param_count;
    Value extra[count + 1];
    Callable callables[count + 1];
    for (uint32_t i = 0; i < count; i++) {
        extra[i] = decl->builtin->defaults[i];
        callables[i].func = NULL;
    }
    extra[count] = value_pointer(named);

    bool is_ready = prepare_arguments(func, args, argc, named, callables);
    for (uint32_t i = 0; i < count && is_ready; i++) {
        if (callables[i].func) {
            extra[i] = value_pointer(&callables[i]);
        } else if (i >= argc && decl->params[i].default_value.thunk) {
            extra[i] = initializer_evaluate(&decl->params[i].default_value, func->scope);
            is_ready = !exception_pending();
        }
    }
    Value result = is_ready ? decl->builtin->thunk(context, args, argc, extra) : value_thrown();
    for (uint32_t i = 0; i < count; i++) {
        if (callables[i].func)
            callable_release(&callables[i]);
        value_release(extra[i]);
    }
    return result;
}

static COLD Value call_with_extra_named(Func *func, CallContext context, Value *args, uint32_t argc)
{
    Array *named = request->extra_named_args;
    request->extra_named_args = NULL;
    Value result = call_with_checks(func, context, args, argc, named);
    array_release(named);
    return result;
}

static bool passes_as_it_is(const Func *func, uint32_t index, NativeKind kind, Value argument)
{
    const TypeHint *type = &func->decl->params[MIN(index, func->decl->param_count)].type;
    switch (kind) {
    case NATIVE_PATH: return argument.type == TYPE_STRING && !string_has_nul(argument.string);
    case NATIVE_PLACE: return argument.type == TYPE_REF && hint_mask_accepts(type, argument.ref->value);
    case NATIVE_OBJECT:
    case NATIVE_VALUE:
        return argument.type == TYPE_OBJECT &&
               hint_accepts_class(type, object_class(argument.object), func->scope);
    default: return false;
    }
}

enum { MOST_PARAMS_WITH_CALLBACKS = 8 };

/* The second most common call: nothing to coerce, but a callback, a path, an instance or a variable to look
 * at. */
static NOINLINE Value call_with_objects(Func *func, CallContext context, Value *args, uint32_t argc)
{
    const FuncDecl *decl = func->decl;
    const Builtin *builtin = decl->builtin;
    if (argc < builtin->quick_min_count ||
        (argc > builtin->quick_max_count && !(decl->flags & FUNC_VARIADIC)) ||
        decl->param_count >= MOST_PARAMS_WITH_CALLBACKS)
        return call_with_checks(func, context, args, argc, NULL);
    Value extra[MOST_PARAMS_WITH_CALLBACKS];
    Callable callables[MOST_PARAMS_WITH_CALLBACKS]; /* borrowed from the arguments */
    for (uint32_t i = 0; i < decl->param_count; i++)
        value_store(&extra[i], builtin->defaults[i]);
    extra[decl->param_count].array = NULL;

    /* A spread can bring thousands, which share one mask. */
    uint32_t unchecked = argc;
    while (unchecked > decl->param_count &&
           (builtin->quick_masks[decl->param_count] >> args[unchecked - 1].type) & 1)
        unchecked--;
    for (uint32_t i = 0; i < unchecked; i++) {
        Value argument = {.integer = args[i].integer, .type = args[i].type};
        if ((builtin->quick_masks[MIN(i, decl->param_count)] >> argument.type) & 1)
            continue;
        NativeKind kind = builtin->kinds[MIN(i, decl->param_count)];
        if (kind == NATIVE_CALLABLE && callable_borrow(&callables[i], argument)) {
            extra[i].pointer = &callables[i];
        } else if (!passes_as_it_is(func, i, kind, argument)) {
            return call_with_checks(func, context, args, argc, NULL);
        }
    }
    return builtin->thunk(context, args, argc, extra);
}

ALWAYS_INLINE bool is_quick(const Builtin *builtin, const Value *args, uint32_t argc)
{
    if (UNLIKELY(argc < builtin->quick_min_count || argc > builtin->quick_max_count))
        return false;
    for (uint32_t i = 0; i < argc; i++) {
        if (UNLIKELY(!((builtin->quick_masks[i] >> args[i].type) & 1)))
            return false;
    }
    return true;
}

bool func_keeps_return_type(const Func *func)
{
    return !(func->decl->flags & FUNC_TENTATIVE_RETURN) || func->decl->builtin->effects & BUILTIN_LEAF;
}

#ifndef NDEBUG
/* Whether a value is callable is left out, since finding out can autoload. */
static bool has_promised_type(const Func *func, Value result)
{
    const TypeHint *hint = &func->decl->return_type;
    if (!func_keeps_return_type(func) || !hint_is_declared(hint) || hint->mask & HINT_CALLABLE)
        return true;
    return hint->mask & HINT_VOID
               ? result.type == TYPE_NULL
               : hint_accepts(hint, value_deref(result), (HintScope){func->scope, func->scope});
}
#endif

Value builtin_call(Func *func, CallContext context, Value *args, uint32_t argc)
{
    const Builtin *builtin = func->decl->builtin;
    uint32_t count = argc_count(argc);
    Request *current = request;

    BuiltinFrame storage;
    Frame *frame = &storage.frame;
    frame->caller = current->frame;
    frame->native_frame = __builtin_frame_address(0);
    frame->func = func;
    frame->pc = NULL;
    frame->args = args;
    value_store(&frame->slots[SLOT_CONTEXT],
                LIKELY(!context.bits) ? value_null() : context_to_value(context));
    value_store(&frame->slots[SLOT_ARGUMENTS], value_int(count));
    frame_publish(current, frame);

    Value result;
    if (LIKELY(is_quick(builtin, args, argc)))
        result = builtin->thunk(context, args, argc, builtin->defaults);
    else if (argc == count)
        result = call_with_objects(func, context, args, count);
    else
        result = call_with_extra_named(func, context, args, count);

    current->frame = frame->caller;
    for (uint32_t i = 0; i < count; i++)
        value_release(args[i]);
    if (UNLIKELY(current->exception != NULL))
        return abandon_result(result);
    assert(!value_is_thrown(result) && has_promised_type(func, result));
    return result;
}

static bool read_argument_count(const FrameView *view, void *data)
{
    *(uint32_t *)data = (uint32_t)view->read_slot(view, SLOT_ARGUMENTS).integer;
    return false;
}

static bool read_receiver(const FrameView *view, void *data)
{
    Value context = view->read_slot(view, SLOT_CONTEXT);
    *(Object **)data = context.type == TYPE_OBJECT ? context.object : NULL;
    return false;
}

Object *builtin_receiver(void)
{
    Object *receiver = NULL;
    frames_walk(read_receiver, &receiver);
    return receiver;
}

uint32_t builtin_argument_count(void)
{
    uint32_t count = 0;
    frames_walk(read_argument_count, &count);
    return count;
}
