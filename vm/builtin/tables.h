/*
 * The static tables that kiln-stubgen writes, one StubModule per stub file. Rows refer to text and to
 * each other by offset, so that the dynamic linker has little to do and unused pages are never read.
 */
#pragma once

#include "vm/builtin/builtin.h"
#include "vm/object/layout.h"

/* An offset into the module's NUL-separated text. Zero is the empty text, which also means "none". */
typedef uint32_t StubText;

typedef struct StubRange {
    uint16_t first, count;
} StubRange;

typedef enum StubValueKind {
    STUB_NONE,
    STUB_NULL,
    STUB_BOOL,
    STUB_INT,
    STUB_FLOAT,  /* `bits` are the double's */
    STUB_STRING, /* `bits` is the length */
    STUB_EMPTY_ARRAY,
    STUB_COMPUTED, /* `bits` is an index into the module's `computed` */
    STUB_DEFERRED, /* `text` names a computed constant or an enum case, which each request looks up */
} StubValueKind;

typedef struct StubValue {
    StubValueKind kind;
    StubText text;
    uint64_t bits;
} StubValue;

typedef struct StubType {
    uint32_t mask;
    StubText classes; /* each name is preceded by '|' or '&' */
} StubType;

typedef struct StubArgument {
    StubText name;
    StubValue value;
} StubArgument;

typedef struct StubAttribute {
    StubText name;
    StubRange arguments;
} StubAttribute;

typedef struct StubParam {
    StubText name;
    StubType type;
    uint8_t flags; /* ParamFlags */
    NativeKind kind;
    StubText default_text;
    StubRange attributes;
    StubValue default_value;
} StubParam;

typedef struct StubFunction {
    StubText name;
    FuncFlags flags;
    Modifiers modifiers;
    BuiltinEffects effects;
    StubRange params; /* with a variadic one */
    uint16_t required_count;
    int16_t code; /* an index into the module's `code`; -1 if it is abstract */
    StubType return_type;
    StubRange attributes;
} StubFunction;

/* A global constant, a class constant, an enum case or a property. */
typedef struct StubMember {
    StubText name;
    Modifiers modifiers;
    StubType type;
    StubRange attributes;
    bool is_case, is_deprecated;
    StubValue value;
} StubMember;

typedef struct StubClass {
    StubText name, parent;
    StubText interfaces; /* each name is preceded by ',' */
    ClassKind kind;
    Modifiers modifiers;
    ClassDeclFlags flags;
    ValueType backing_type;
    int32_t native; /* an index into the module's `natives`, or -1 */
    StubRange methods, properties, constants, attributes;
} StubClass;

typedef struct StubCode {
    void (*function)(void);
    BuiltinThunk *thunk;
} StubCode;

typedef struct StubModule {
    const char *extension;
    const char *text;
    const StubFunction *functions;
    const StubParam *params;
    const StubClass *classes;
    const StubMember *members;
    const StubAttribute *attributes;
    const StubArgument *arguments;
    const StubCode *code;
    const struct NativeClass *const *natives;
    Value (*const *computed)(void);
} StubModule;

/* One global name: a row of a module's functions, classes or members. */
typedef struct StubEntry {
    uint32_t hash;
    uint16_t module, row;
} StubEntry;

typedef struct StubIndex {
    const StubEntry *entries;
    const uint16_t *buckets;     /* open addressing; an entry's number plus one */
    _Atomic(const void *) *made; /* per entry, its declaration once that is made */
    uint32_t count, bucket_mask;
} StubIndex;

typedef struct BuiltinTables {
    const StubModule *const *modules;
    StubIndex names[NAME_KIND_COUNT];
    const char *const *extensions;
    uint32_t extension_count;
} BuiltinTables;

/* Set once, before any request, by the layer that holds the whole library. */
extern const BuiltinTables *builtin_tables;

/* FNV-1a, blind to ASCII case. */
static inline uint32_t stub_hash(Span name)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ (uint8_t)(name.data[i] | 0x20)) * 16777619U;
    return hash ^ (hash >> 15);
}

/* For the generated code. */

Class *builtin_class_into(_Atomic(Class *) *cache, const char *name) COLD;

ALWAYS_INLINE Class *thunk_class(CallContext context)
{
    return context.bits & 1 ? low_address((LowPointer)context.bits - 1)
                            : object_class((Object *)context.bits); // NOLINT(performance-no-int-to-ptr)
}

ALWAYS_INLINE Value thunk_optional(const Value *args, uint32_t argc, const Value *extra, uint32_t position)
{
    return *(position < argc ? &args[position] : &extra[position]);
}

ALWAYS_INLINE void *thunk_nullable(Value value)
{
    return value.type > TYPE_NULL ? value.counted : NULL;
}

ALWAYS_INLINE Value *thunk_place(Value *args, uint32_t argc, uint32_t position)
{
    return position < argc && args[position].type != TYPE_UNDEF ? &args[position] : NULL;
}

ALWAYS_INLINE VarArgs thunk_rest(const Value *args, uint32_t argc, uint32_t position)
{
    return (VarArgs){args + MIN(position, argc), argc - MIN(position, argc)};
}

ALWAYS_INLINE NamedVarArgs thunk_named_rest(const Value *args, uint32_t argc, const Value *extra,
                                            uint32_t position)
{
    VarArgs rest = thunk_rest(args, argc, position);
    return (NamedVarArgs){rest.values, rest.count, extra[position].array};
}
