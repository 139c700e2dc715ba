#include "vm/bytecode/func.h"

#include "vm/array/array.h"
#include "vm/builtin/builtin.h"
#include "vm/interp/call.h"
#include "vm/interp/frame.h"
#include "vm/interp/observers.h"
#include "vm/object/closure.h"
#include "vm/object/exception.h"
#include "vm/request/stale_code.h"

#include <pthread.h>

static pthread_mutex_t instances_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
/* All but the builtins' own, which can never go stale. */
static VEC(Func *) all_funcs;

static Value refuse_call(Value *args, uint32_t argc, Array *extra_named)
{
    for (uint32_t i = 0; i < argc_count(argc); i++)
        value_release(args[i]);
    array_release_nullable(extra_named);
    return value_thrown();
}

static Array *extra_named_of(uint32_t argc)
{
    return argc & ARGC_HAS_EXTRA_NAMED ? request->extra_named_args : NULL;
}

static Value enter_abstract(Func *func, CallContext context, Value *args, uint32_t argc)
{
    Array *extra_named = extra_named_of(argc);
    throw_plain_error("Cannot call abstract method %s::%s()", func->scope->name->data, func->name->data);
    return refuse_call(args, argc, extra_named);
}

static FuncEntry *plain_entry(const FuncDecl *decl)
{
    return decl->code ? interp_call : decl->builtin ? builtin_call : enter_abstract;
}

static Value enter_deprecated(Func *func, CallContext context, Value *args, uint32_t argc)
{
    Array *extra_named = extra_named_of(argc);
    if (!warn_deprecated_function(func) ||
        (func->decl->flags & FUNC_NO_DISCARD && call_is_discarded() && !warn_discarded(func)))
        return refuse_call(args, argc, extra_named);
    request->extra_named_args = extra_named;
    return plain_entry(func->decl)(func, context, args, argc);
}

static FuncEntry *unobserved_entry(const FuncDecl *decl)
{
    return decl->flags & FUNC_DEPRECATED ? enter_deprecated : plain_entry(decl);
}

ObserverHooks observer_hooks;

Value enter_observed(Func *func, CallContext context, Value *args, uint32_t argc)
{
    if (!observer_hooks.begin) /* its engine has been freed */
        return unobserved_entry(func->decl)(func, context, args, argc);
    Array *extra_named = extra_named_of(argc);
    Value self =
        func->flags & FUNC_CLOSURE ? closure_of(context_object(context))->context : context_to_value(context);
    void *call = observer_hooks.begin(func, self.type == TYPE_OBJECT ? self : value_null(), args,
                                      argc_count(argc), false);
    request->extra_named_args = exception_pending() ? NULL : extra_named;
    argc &= ~(uint32_t)ARGC_DISCARDS; /* the observer sees the result */
    Value result = exception_pending() ? refuse_call(args, argc, extra_named)
                                       : unobserved_entry(func->decl)(func, context, args, argc);
    observer_hooks.end(call, value_is_thrown(result) ? ENDED_BY_THROW : ENDED_BY_RETURN, result);
    return result_unless_thrown(result);
}

Func *func_new(const FuncDecl *decl, Class *scope)
{
    Func *func = low_alloc(sizeof(Func) + decl->entry_count * sizeof(EntryPoint) +
                           decl->cache_count * sizeof(InlineCache));
    func->flags = decl->flags;
    func->decl = decl;
    func->scope = scope;
    func->entry_points = (EntryPoint *)(func + 1);
    func->caches = (InlineCache *)(func->entry_points + decl->entry_count);
    func->name = decl->name;
    func->modifiers = decl->modifiers;
    FuncEntry *entry =
        observer_hooks.wants && observer_hooks.wants(func) ? enter_observed : unobserved_entry(decl);
    atomic_init(&func->entry, entry);
    atomic_init(&func->native_entry, (const void *)entry);
    for (uint32_t i = 0; i < decl->entry_count; i++)
        atomic_init(&func->entry_points[i].countdown, jit_hooks.first_countdown);
    if (decl->static_count && !(decl->flags & FUNC_CLOSURE))
        func->statics = cell_reserve(decl->static_count * sizeof(Value));
    if (decl->unit || (scope && scope->decl->unit)) {
        pthread_mutex_lock(&instances_lock);
        vec_push(NULL, &all_funcs, func);
        pthread_mutex_unlock(&instances_lock);
    }
    return func;
}

static Func *find_instance(const FuncDecl *decl, const Class *scope)
{
    Func *func = atomic_load_explicit(&decl->instances, memory_order_acquire);
    while (func && func->scope != scope)
        func = atomic_load_explicit(&func->next_instance, memory_order_acquire);
    return func;
}

Func *func_for_scope(const FuncDecl *decl, Class *scope)
{
    Func *func = find_instance(decl, scope);
    if (LIKELY(func))
        return func;
    pthread_mutex_lock(&instances_lock);
    func = find_instance(decl, scope);
    if (!func) {
        func = func_new(decl, scope);
        atomic_init(&func->next_instance, decl->instances);
        atomic_store_explicit(&((FuncDecl *)decl)->instances, func, memory_order_release);
    }
    pthread_mutex_unlock(&instances_lock);
    return func;
}

/* Stale code */

static void unlist_instance(Func *func)
{
    _Atomic(Func *) *link = &((FuncDecl *)func->decl)->instances;
    while (*link && *link != func)
        link = &(*link)->next_instance;
    if (*link)
        *link = func->next_instance;
}

/* Whatever an inline cache answers belongs to its key. */
static void clear_stale_caches(const Func *func, const StaleCode *stale)
{
    for (InlineCache *cache = func->caches; cache < func->caches + func->decl->cache_count; cache++) {
        LowPointer key = (LowPointer)atomic_load_explicit(cache, memory_order_relaxed);
        if (key && stale_code_has(stale, low_address(key)))
            atomic_store_explicit(cache, 0, memory_order_relaxed);
    }
}

void funcs_detach_stale(StaleCode *stale)
{
    pthread_mutex_lock(&instances_lock);
    uint32_t kept = 0;
    vec_each(func, &all_funcs) {
        if (stale_code_has(stale, (*func)->decl->unit) || stale_code_has(stale, (*func)->scope)) {
            stale_code_add_func(stale, *func);
            unlist_instance(*func);
        } else {
            all_funcs.items[kept++] = *func;
        }
    }
    all_funcs.count = kept;
    vec_each(func, &all_funcs)
        clear_stale_caches(*func, stale);
    pthread_mutex_unlock(&instances_lock);
}

void func_free(Func *func)
{
    if (func->statics.bytes)
        cell_release(func->statics, func->decl->static_count * sizeof(Value));
    low_free(func);
}

void func_discard(Func *func)
{
    pthread_mutex_lock(&instances_lock);
    uint32_t position = all_funcs.count - 1;
    while (all_funcs.items[position] != func)
        position--;
    all_funcs.items[position] = vec_last(&all_funcs);
    all_funcs.count--;
    pthread_mutex_unlock(&instances_lock);
    func_free(func);
}
