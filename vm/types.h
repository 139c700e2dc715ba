/* Forward declarations of the runtime's types, so that headers need not include each other. */
#pragma once

#include "base/base.h"

typedef struct Array Array;
typedef struct Builtin Builtin;
typedef struct Callable Callable;
typedef struct Class Class;
typedef struct ClassDecl ClassDecl;
typedef struct Closure Closure;
typedef struct Frame Frame;
typedef struct Func Func;
typedef struct FuncDecl FuncDecl;
typedef struct Insn Insn;
typedef struct Name Name;
typedef struct Object Object;
typedef struct Property Property;
typedef struct Ref Ref;
typedef struct Request Request;
typedef struct Resource Resource;
typedef struct Shape Shape;
typedef struct String String;
typedef struct StringHolder StringHolder;
typedef struct Unit Unit;

/*
 * The address of a block from low_alloc. Classes, functions and shapes live below 2 GB, so that
 * headers and inline caches stay small and compiled code compares against 32-bit immediates.
 */
typedef uint32_t LowPointer;

static inline LowPointer low_pointer(const void *address)
{
    return (LowPointer)(uintptr_t)address;
}

static inline void *low_address(LowPointer pointer)
{
    return (void *)(uintptr_t)pointer; // NOLINT(performance-no-int-to-ptr)
}

/* Where a cell lies in every request's segment, in bytes from the Request. Zero names no cell. */
typedef struct CellOffset {
    uint32_t bytes;
} CellOffset;
