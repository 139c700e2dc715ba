/* A function that can be called: a declaration in one class scope, with its caches and translations. */
#pragma once

#include "vm/bytecode/decl.h"

/*
 * What a call carries beside its arguments, borrowed for its duration: the Closure, if the callee
 * has FUNC_CLOSURE; otherwise $this, or the called class with the low bit set, or zero.
 */
typedef struct CallContext {
    uintptr_t bits;
} CallContext;

/* What argc may say besides the count. */
enum {
    /* request->extra_named_args holds named arguments for the variadic parameter. */
    ARGC_HAS_EXTRA_NAMED = 1 << 30,
    /*
     * The caller will not use the result, which may then be null. PHP frees such a result before the
     * callee's locals. Only a callee with FUNC_HEEDS_DISCARD is told, by a copy of that bit.
     */
    ARGC_DISCARDS = FUNC_HEEDS_DISCARD,
};

static inline uint32_t argc_count(uint32_t argc)
{
    return argc & ~(uint32_t)(ARGC_HAS_EXTRA_NAMED | ARGC_DISCARDS);
}

/*
 * The one calling convention. The callee takes the arguments, which it may overwrite; those for
 * by-reference parameters are REFs, and one that a named call skipped is UNDEF. The result is
 * value_thrown() exactly when an exception is pending, and a REF only with FUNC_RETURNS_REF.
 */
typedef Value FuncEntry(Func *func, CallContext context, Value *args, uint32_t argc);

/* One word, so that threads share it without a lock: a LowPointer key and 32 bits of answer. */
typedef _Atomic uint64_t InlineCache;

/* A place where a running frame can change tier. */
typedef struct EntryPoint {
    _Atomic(const void *) code; /* a translation that takes the frame over, or NULL */
    _Atomic int32_t countdown;  /* of arrivals; below zero, jit_hooks.entry_is_hot is told */
    uint32_t offset;            /* of its instruction; set before `code` is */
    _Atomic bool is_optimized;  /* `code` is a region, and not a profiling translation */
} EntryPoint;

/* In low memory. Inherited methods share their parent's; each user of a trait has its own. */
struct Func {
    _Atomic(FuncEntry *)
        entry; /* for callers in C. With FUNC_DEPRECATED it warns, and so must not be bypassed. */
    /* For compiled callers, which keep no register across a call: `entry`, or an optimized region. */
    _Atomic(const void *) native_entry;
    FuncFlags flags;                  /* its declaration's, one load nearer */
    _Atomic int32_t seldom_countdown; /* below zero, jit_hooks.seldom_calls_add_up is told */
    const FuncDecl *decl;
    Class *scope;
    InlineCache *caches;
    EntryPoint *entry_points;
    String *name; /* a trait alias changes these two */
    Modifiers modifiers;
    uint32_t vtable_slot;  /* of a method that is not private */
    const Func *prototype; /* the topmost method that it overrides, or the one it implements */
    _Atomic(struct FuncProfile *) profile;
    _Atomic(struct FuncJit *) jit;
    _Atomic(Func *) next_instance;
    CellOffset statics; /* a Value for each static variable, unless it is a closure */
};

/* A new Func, for a method that a class declares or takes from a trait. */
Func *func_new(const FuncDecl *decl, Class *scope);
/* The one Func of a function, closure, thunk or file in that scope (or NULL). Thread-safe. */
Func *func_for_scope(const FuncDecl *decl, Class *scope);

/* Each is a REF, or UNDEF until its declaration has run. */
static inline Value *func_static_variables(const Func *func)
{
    return cell_address(func->statics);
}

static inline bool func_takes_by_ref(const Func *func, uint32_t position)
{
    const FuncDecl *decl = func->decl;
    if (LIKELY(!(decl->flags & FUNC_HAS_REF_PARAMS)))
        return false;
    if (position >= decl->param_count && !(decl->flags & FUNC_VARIADIC))
        return false;
    return decl->params[MIN(position, decl->param_count)].flags & PARAM_BY_REF;
}

/* What a call in this mode adds to its argc. */
static inline uint32_t argc_flags_of_call(const Func *callee, CallMode mode)
{
    return call_mode_discards(mode) && callee->flags & FUNC_HEEDS_DISCARD ? ARGC_DISCARDS : 0;
}

static inline CallContext context_of_object(const Object *object)
{
    return (CallContext){(uintptr_t)object};
}

static inline CallContext context_of_class(const Class *cls)
{
    return (CallContext){cls ? (uintptr_t)cls | 1 : 0};
}
