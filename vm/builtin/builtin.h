/*
 * Builtin functions and classes.
 *
 * Each is declared once, in PHP syntax, in a file NAME.stub.php beside its C code, anywhere under
 * vm/ or ext/. At build time kiln-stubgen turns these into static tables and, for DIR/NAME.stub.php,
 * the header "DIR/NAME.stub.h" with the C prototypes. Adding a stub file needs no other change.
 *
 *     function strpos(string $haystack, string $needle, int $offset = 0): int|false {}
 *     Value php_strpos(String *haystack, String *needle, int64_t offset);
 *
 *     class ArrayObject { public function append(mixed $value): void {} }
 *     Value php_ArrayObject_append(Object *self, Value value);     // static: Class *called
 *
 * A namespace's backslashes become underscores. Arguments arrive checked, coerced and borrowed,
 * with defaults filled in. The result is an owned Value, value_null() for void. After a throw, any
 * result will do and is released; value_thrown() is the usual one.
 *
 *     int, float, bool             int64_t, double, bool
 *     string, array                String *, Array *; NULL for null if nullable
 *     object, a class, callable    Object *, Object *, const Callable *; likewise
 *     anything else, or no type    Value, never a REF; UNDEF if the default is UNKNOWN and it was left out
 *     &$x                          Value *, which may hold a REF (see place_assign); NULL if left out
 *     ...$xs                       VarArgs; REFs in it if by reference
 *
 * Attributes in the namespace Kiln say what PHP's syntax cannot, and Reflection does not show them:
 *
 *     #[Kiln\Pure]        given scalars, strings and arrays of them: no effect, no diagnostic, no throw
 *     #[Kiln\Leaf]        whatever the arguments, never throws, warns, releases a value or runs PHP code
 *     #[Kiln\ReadsFrame]  looks at its caller's variables or arguments; refuses a dynamic call
 *     #[Kiln\Alias('strlen')], #[Kiln\Alias('A::b')]    shares that C function
 *     #[Kiln\Tentative]   on a method: its return type is tentative; compiled code relies on any other
 *     #[Kiln\PreferRef]   on a by-reference parameter that also takes a plain value
 *     #[Kiln\Resource]    on an untyped parameter: a Resource *; NULL for null if that is its default
 *     #[Kiln\Path]        on a string parameter: a NUL byte in it is a ValueError
 *     #[Kiln\Unchecked]   on a parameter whose type only Reflection sees: any Value, for the C code to judge
 *     #[Kiln\ExtraNamed]  on a variadic parameter: takes unknown named arguments, as NamedVarArgs
 *     #[Kiln\Virtual]     on a property that has no slot; its NativeClass serves it
 *     #[Kiln\Native]      on a class: `const NativeClass native_ArrayObject` is its C side
 *     #[Kiln\NotSerializable], #[Kiln\NoDynamicProperties]    on a class
 *     #[Kiln\Computed]    on `const X = UNKNOWN;`: `Value constant_X(void)` gives it, once per request
 *
 * Constants are otherwise constant expressions over literals and other builtin constants. For each
 * class the header also has `Class *class_ArrayObject(void)`, which links it at first use.
 */
#pragma once

#include "vm/bytecode/func.h"

/* Two words, so that it is passed in registers. */
typedef struct VarArgs {
    const Value *values;
    uint32_t count;
} VarArgs;

typedef struct NamedVarArgs {
    const Value *values;
    uint32_t count;
    Array *named; /* or NULL */
} NamedVarArgs;

/* How one parameter reaches the C function. */
typedef enum __attribute__((packed)) NativeKind {
    NATIVE_INT,
    NATIVE_FLOAT,
    NATIVE_BOOL,
    NATIVE_STRING,
    NATIVE_PATH,
    NATIVE_ARRAY,
    NATIVE_OBJECT,
    NATIVE_RESOURCE,
    NATIVE_CALLABLE,
    NATIVE_VALUE,
    NATIVE_PLACE,
    NATIVE_VARARGS,
    NATIVE_NAMED_VARARGS, /* with Kiln\ExtraNamed */
} NativeKind;

typedef enum BuiltinEffects {
    BUILTIN_PURE = 1,
    BUILTIN_LEAF = 2,
    BUILTIN_READS_FRAME = 4,
    /* A library without frame pointers calls back, and a walk from there needs a linked frame to go on from.
     */
    BUILTIN_LINKS_FRAME = 8,
} BuiltinEffects;

/*
 * Unpacks checked arguments and calls the C function. `extra` has, per parameter: its default; for a
 * callable, the POINTER to what it resolved to, or zero; for a variadic one, the named arguments, or zero.
 */
typedef Value BuiltinThunk(CallContext context, Value *args, uint32_t argc, const Value *extra);

/* What compiled code needs in order to call the C function directly, where it knows the types. */
struct Builtin {
    void (*function)(void);
    const NativeKind *kinds; /* per parameter */
    BuiltinEffects effects;
    /* The thunk can take, with `defaults`, this many arguments whose types all have their bit in the masks.
     */
    uint32_t quick_min_count, quick_max_count;
    const uint16_t *quick_masks; /* per argument */
    BuiltinThunk *thunk;
    const Value *defaults;
};

/* The FuncEntry of a builtin: links a frame, checks and converts the arguments, calls, releases them. */
Value builtin_call(Func *func, CallContext context, Value *args, uint32_t argc);

/* For a parameter of type ?int. */
static inline int64_t int_or(Value optional, int64_t otherwise)
{
    return optional.type == TYPE_INT ? optional.integer : otherwise;
}
