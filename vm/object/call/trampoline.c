/*
 * Trampolines. An interned name comes from source code, so its trampoline can be shared, and kept while
 * both it and the class last. Any other name travels as the capture of a hidden closure, whose function
 * serves all names.
 */
#include "vm/object/call/trampoline.h"

#include "base/map.h"
#include "vm/interp/call.h"
#include "vm/interp/frame.h"
#include "vm/object/closure.h"
#include "vm/object/property/internal.h"
#include "vm/request/stale_code.h"
#include "vm/value/intern.h"

#include <pthread.h>

typedef struct MadeFunc {
    Func func;
    FuncDecl decl;
    Param param;
    const void *target; /* the magic method, or the property */
    const String *key;
} MadeFunc;

/* From a target to the map of its functions by name. */
static Map made_funcs;
static pthread_mutex_t made_funcs_lock = PTHREAD_MUTEX_INITIALIZER;
/* Some of them by a hash of target and name, to be read without the lock. */
static _Atomic(MadeFunc *) recent[512];

static void init_func(MadeFunc *made, FuncEntry *entry, Class *scope, String *name)
{
    made->decl.name = name;
    made->decl.params = &made->param;
    made->func.decl = &made->decl;
    made->func.flags = made->decl.flags;
    made->func.entry = entry;
    made->func.native_entry = (const void *)entry;
    made->func.scope = scope;
    made->func.name = name;
    made->func.modifiers = made->decl.modifiers;
}

/* A NULL name is a key like any other. */
static Func *find_or_make(const void *target, String *name, void (*make)(MadeFunc *made, String *name))
{
    _Atomic(MadeFunc *) *shortcut =
        &recent[hash_combine((uintptr_t)target, (uintptr_t)name) % COUNT_OF(recent)];
    MadeFunc *made = atomic_load_explicit(shortcut, memory_order_acquire);
    if (made && made->target == target && made->key == name)
        return &made->func;
    pthread_mutex_lock(&made_funcs_lock);
    Map *by_name = map_get_word(&made_funcs, (uintptr_t)target);
    if (!by_name) {
        by_name = checked_calloc(1, sizeof(Map));
        map_set_word(&made_funcs, (uintptr_t)target, by_name);
    }
    made = map_get_word(by_name, (uintptr_t)name);
    if (!made) {
        made = low_alloc(sizeof(MadeFunc));
        made->target = target;
        made->key = name;
        make(made, name);
        map_set_word(by_name, (uintptr_t)name, made);
    }
    atomic_store_explicit(shortcut, made, memory_order_release);
    pthread_mutex_unlock(&made_funcs_lock);
    return &made->func;
}

static void detach_from_target(Map *by_name, StaleCode *stale)
{
    uint32_t first = stale->funcs.count;
    map_each(entry, by_name) {
        MadeFunc *made = entry->value;
        if (stale_code_has(stale, made->func.scope) || (made->key && string_is_dead(made->key)))
            stale_code_add_func(stale, &made->func);
    }
    for (uint32_t i = first; i < stale->funcs.count; i++)
        map_remove_word(by_name, (uintptr_t)((const MadeFunc *)stale->funcs.items[i])->key);
}

void trampolines_detach_stale(StaleCode *stale)
{
    Map kept = {0};
    pthread_mutex_lock(&made_funcs_lock);
    for (size_t i = 0; i < COUNT_OF(recent); i++)
        recent[i] = NULL;
    map_each(target, &made_funcs) {
        Map *by_name = target->value;
        detach_from_target(by_name, stale);
        if (by_name->count) {
            map_set_word(&kept, target->hash, by_name);
        } else {
            map_free(by_name);
            free(by_name);
        }
    }
    map_free(&made_funcs);
    made_funcs = kept;
    pthread_mutex_unlock(&made_funcs_lock);
}

/* The deprecation names the method that was asked for. */
static COLD Value enter_deprecated_magic(Func *magic, CallContext context, Value *packed)
{
    if (warn_deprecated_function(
            &(Func){.decl = magic->decl, .scope = magic->scope, .name = packed[0].string}))
        return interp_call(magic, context, packed, 2);
    value_release(packed[0]);
    value_release(packed[1]);
    return value_thrown();
}

Func *trampoline_target(const Func *trampoline)
{
    return (Func *)((const MadeFunc *)trampoline)->target;
}

static Value enter_trampoline(Func *func, CallContext context, Value *args, uint32_t argc)
{
    Func *magic = trampoline_target(func);
    String *name = func->name;
    if (func->decl->flags & FUNC_CLOSURE) {
        const Closure *carrier = closure_of(context_object(context));
        name = string_retain(carrier->captures[0].string);
        context = context_from_value(carrier->context);
    }
    uint32_t count = argc_count(argc);
    Array *list = count ? array_new_list(args, count) : array_empty();
    if (UNLIKELY(argc & ARGC_HAS_EXTRA_NAMED)) {
        Array *named = request->extra_named_args;
        request->extra_named_args = NULL;
        array_add_missing(&list, named);
        array_release(named);
    }
    Value packed[] = {value_string(name), value_array(list)};
    Value result = UNLIKELY(func->decl->flags & FUNC_DEPRECATED)
                       ? enter_deprecated_magic(magic, context, packed)
                       : atomic_load(&magic->entry)(magic, context, packed, 2 | (argc & ARGC_DISCARDS));
    return func->decl->flags & FUNC_RETURNS_REF ? result : value_unbox(result);
}

static void make_trampoline(MadeFunc *made, String *name)
{
    const Func *magic = made->target;
    made->param = (Param){LITERAL("arguments"), {.mask = HINT_MIXED}, PARAM_VARIADIC};
    made->decl.flags =
        FUNC_TRAMPOLINE | FUNC_VARIADIC | (name ? 0 : FUNC_CLOSURE) |
        (magic->decl->flags & (FUNC_RETURNS_REF | FUNC_DEPRECATED | FUNC_NO_DISCARD | FUNC_HEEDS_DISCARD));
    made->decl.modifiers = MOD_PUBLIC | (magic->modifiers & MOD_STATIC);
    made->decl.attributes = magic->decl->attributes;
    made->decl.capture_count = name ? 0 : 1;
    init_func(made, enter_trampoline, magic->scope, name ? name : magic->name);
}

Func *trampoline_for(Func *magic, String *name)
{
    return find_or_make(magic, name, make_trampoline);
}

Callable trampoline_callable(Func *magic, String *name, CallContext context)
{
    if (string_is_interned(name))
        return callable_copy(&(Callable){trampoline_for(magic, name), context});
    Closure *carrier = closure_new_unlisted(trampoline_for(magic, NULL), context_to_value(context));
    carrier->captures[0] = value_string(string_retain(name));
    return (Callable){carrier->func, context_of_object(closure_object(carrier))};
}

/* The hook that a parent's property has when it declares none: it uses the slot. */
static Value enter_implicit_hook(Func *func, CallContext context, Value *args, uint32_t argc)
{
    const Property *property = ((const MadeFunc *)func)->target;
    Accessor raw = {low_pointer(property->owner), caller_is_strict(), true, property->name};
    Object *object = context_object(context);
    uint32_t count = argc_count(argc);
    uint32_t wanted = func->decl->param_count;
    Value result;
    if (count != wanted)
        result = throw_argument_count_error("%s::%s() expects exactly %u argument%s, %u given",
                                            func->scope->name->data, func->name->data, wanted,
                                            wanted == 1 ? "" : "s", count);
    else if (wanted)
        result = property_set(object, property->name, raw, args[0]);
    else
        result = property_get(object, property->name, raw, ACCESS_READ);
    for (uint32_t i = 0; i < count; i++)
        value_release(args[i]);
    return result_unless_thrown(result);
}

static void make_implicit_hook(MadeFunc *made, String *name)
{
    const Property *property = made->target;
    made->param = (Param){LITERAL("value")};
    made->decl.param_count = made->decl.required_count = name->data[name->length - strlen("set")] == 's';
    made->decl.modifiers = MOD_PUBLIC;
    init_func(made, enter_implicit_hook, property->owner, name);
}

Func *property_parent_hook(Class *scope, String *name, bool is_set)
{
    const Class *parent = scope->parent;
    const Property *property = parent ? class_find_property(parent, name) : NULL;
    if (!parent)
        throw_plain_error("Cannot use \"parent\" when current class scope has no parent");
    else if (!property)
        throw_plain_error("Undefined property %s::$%s", parent->name->data, name->data);
    else if (property->modifiers & MOD_PRIVATE)
        throw_inaccessible(parent, name, property);
    if (!property || exception_pending())
        return NULL;
    Func *hook = is_set ? property->set_hook : property->get_hook;
    if (hook && !(hook->modifiers & MOD_ABSTRACT))
        return hook;
    if (hook) {
        throw_plain_error("Cannot call abstract method %s::%s()", hook->scope->name->data, hook->name->data);
        return NULL;
    }
    String *hook_name = string_printf("$%s::%s", name->data, is_set ? "set" : "get");
    hook = find_or_make(property, string_intern_briefly(string_span(hook_name)), make_implicit_hook);
    string_release(hook_name);
    return hook;
}
