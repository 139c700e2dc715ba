/* The memory that compiled code reads and writes, divided into kinds that never overlap. */
#pragma once

#include "vm/types.h"

typedef struct ByteOffset {
    int32_t bytes;
} ByteOffset;

#define ALIAS_KINDS(X) \
    X(FIXED, "fixed")       /* never changes while the value that it is reached from is in use */ \
    X(HOME, "home")         /* slots, which only their own frame's slow paths and callees see */ \
    X(VARIABLE, "variable") /* locals that other code can reach by name */ \
    X(PROPERTY, "property") \
    X(ELEMENT, "element") \
    X(REF, "ref") \
    X(CELL, "cell")       /* the request and its segment */ \
    X(UNKNOWN, "unknown") /* any of the five above */

typedef enum AliasKind {
#define X(NAME, text) ALIAS_##NAME,
    ALIAS_KINDS(X)
#undef X
} AliasKind;

typedef uint32_t AliasSet;

enum {
    ALIASES_SHARED = 1 << ALIAS_VARIABLE | 1 << ALIAS_PROPERTY | 1 << ALIAS_ELEMENT | 1 << ALIAS_REF |
                     1 << ALIAS_CELL | 1 << ALIAS_UNKNOWN,
    ALIASES_ALL = ALIASES_SHARED | 1 << ALIAS_HOME,
};

/* The kinds that an access of this kind may touch. */
static inline AliasSet alias_overlaps(AliasKind kind)
{
    if (kind == ALIAS_FIXED || kind == ALIAS_HOME)
        return 1U << kind;
    return kind == ALIAS_UNKNOWN ? ALIASES_SHARED : 1U << kind | 1U << ALIAS_UNKNOWN;
}

/*
 * Members of the runtime's structs: X(NAME, Struct, member, alias kind). Whatever changes a string
 * or an array in place gives a new SSA value, so their lengths, layouts and keys count as fixed.
 */
#define RUNTIME_FIELDS(X) \
    X(LAYOUT, Counted, kind, FIXED) \
    X(HEADER_FLAGS, Counted, flags, PROPERTY) \
    X(STRING_LENGTH, String, length, FIXED) \
    X(ARRAY_COUNT, Array, count, FIXED) \
    X(ARRAY_SHAPE, Array, shape, FIXED) \
    X(FIRST_KEY, Array, first_key, FIXED) \
    X(HASH_USED, HashArray, used, FIXED) \
    X(BUCKET_INTEGER, HashArray, buckets[0].key.integer, FIXED) \
    X(BUCKET_HASH, HashArray, buckets[0].hash, FIXED) \
    X(OBJECT_CLASS, Object, cls, FIXED) \
    X(OBJECT_ID, Object, id, FIXED) \
    X(REF_CONSTRAINTS, Ref, constraints, REF) \
    X(CLOSURE_FUNC, Closure, func, FIXED) \
    X(CLASS_FLAGS, Class, flags, FIXED) \
    X(CLASS_NATIVE, Class, native, FIXED) \
    X(FUNC_FLAGS, Func, flags, FIXED) \
    X(GENERATOR_IS_CLOSING, Generator, is_closing, PROPERTY) \
    X(GENERATOR_IS_RUNNING, Generator, is_running, PROPERTY) \
    X(GENERATOR_IS_AT_FIRST_YIELD, Generator, is_at_first_yield, PROPERTY) \
    X(GENERATOR_DRIVER, Generator, driver, PROPERTY) \
    X(GENERATOR_FRAME, Generator, frame, PROPERTY) \
    X(ENTRY_CODE, EntryPoint, code, CELL) \
    X(ENTRY_OFFSET, EntryPoint, offset, CELL) \
    X(ENTRY_IS_OPTIMIZED, EntryPoint, is_optimized, CELL) \
    X(GENERATOR_LAST_KEY, Generator, last_integer_key, PROPERTY) \
    X(GENERATOR_RESUMPTION, Generator, resumption, PROPERTY) \
    X(ELEMENTS_VALUES, NativeElements, values, PROPERTY) \
    X(ELEMENTS_SIZE, NativeElements, size, PROPERTY) \
    X(ITERATOR_INDEX, Iterator, index, PROPERTY) \
    X(SERIES_NEXT, CallSeries, next, ELEMENT) \
    X(SERIES_COUNT, CallSeries, count, FIXED) \
    X(SERIES_FIRSTS, CallSeries, arguments[0].first, FIXED) \
    X(SERIES_FIRST_STRIDE, CallSeries, arguments[0].stride, FIXED) \
    X(SERIES_SECONDS, CallSeries, arguments[1].first, FIXED) \
    X(SERIES_SECOND_STRIDE, CallSeries, arguments[1].stride, FIXED) \
    X(SERIES_RESULTS, CallSeries, results.first, FIXED) \
    X(SERIES_RESULT_STRIDE, CallSeries, results.stride, FIXED) \
    X(SERIES_STORES_ONLY_VERDICTS, CallSeries, stores_only_verdicts, FIXED) \
    X(FRAME_PC, Frame, pc, HOME) \
    X(ERROR_REPORTING, Request, error_reporting, CELL) \
    X(ABANDONED_RESULTS, Request, abandoned_results, CELL) \
    X(EXCEPTION, Request, exception, CELL)

typedef enum FieldId {
#define X(NAME, ...) FIELD_##NAME,
    RUNTIME_FIELDS(X)
#undef X
        FIELD_CELL_POINTER, /* a pointer at the address itself, in the segment */
    FIELD_FIXED_POINTER,    /* the same, in shared data */
    FIELD_LOW_POINTER,      /* likewise */
    FIELD_COUNT
} FieldId;

typedef struct FieldInfo {
    const char *name;
    int32_t offset;
    uint8_t size;
    AliasKind alias;
} FieldInfo;

extern const FieldInfo field_info[FIELD_COUNT];
