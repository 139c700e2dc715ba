/*
 * Extra data: what an instruction knows at compile time. Each type is a plain struct made from a
 * list of fields, and the same list gives it hash, equality, clone, show and parse.
 */
#pragma once

#include "base/arena.h"
#include "base/text.h"
#include "hhir/ir/memory.h"
#include "hhir/runtime/helpers.h"
#include "hhir/runtime/members.h"
#include "regions/flow.h"
#include "vm/lattice/lattice.h"

/* A slot's position in the frame area, where the blocks of inlined frames follow one another. */
typedef struct HomeIndex {
    uint32_t index;
} HomeIndex;

/* Each is next to its negation, which for floats holds with a NaN. */
typedef enum Comparison {
    CMP_EQ,
    CMP_NE,
    CMP_LT,
    CMP_GE,
    CMP_LE,
    CMP_GT,
    CMP_BELOW,
    CMP_NOT_BELOW
} Comparison;

typedef struct InlineFrameData InlineFrameData;

/* The C type of each kind of field. */
#define EXTRA_FIELD_KINDS(X) \
    X(Number, int64_t) \
    X(Bytes, ByteOffset) \
    X(Cell, CellOffset) \
    X(Pc, BytecodeOffset) \
    X(Home, HomeIndex) \
    X(Alias, AliasKind) \
    X(Field, FieldId) \
    X(Helper, HelperId) \
    X(Comparison, Comparison) \
    X(Types, TypeBits) \
    X(Class, const Class *) \
    X(Func, Func *) \
    X(Shape, const Shape *) \
    X(Cache, struct MemberCache *) \
    X(Caller, const InlineFrameData *)

#define ARGUMENT_FIELDS(F, T) F(T, Number, index)
#define TEST_FIELDS(F, T) F(T, Types, types)
#define COMPARE_FIELDS(F, T) F(T, Comparison, comparison)
#define MEMORY_FIELDS(F, T) F(T, Alias, alias) F(T, Bytes, offset)
#define FIELD_FIELDS(F, T) F(T, Field, field)
#define STRIDE_FIELDS(F, T) F(T, Bytes, stride)
#define CELL_FIELDS(F, T) F(T, Cell, cell)
#define CLASS_FIELDS(F, T) F(T, Class, cls)
#define MEMBER_FIELDS(F, T) F(T, Cache, cache)
/* A record if it has a shape, and otherwise a packed list; with room for `spare` more. */
#define ARRAY_FIELDS(F, T) F(T, Number, count) F(T, Shape, shape) F(T, Number, spare)
#define HELPER_FIELDS(F, T) F(T, Helper, helper)
#define EXEC_FIELDS(F, T) F(T, Func, func) F(T, Pc, pc)
#define FUNC_FIELDS(F, T) F(T, Func, func)
/* One call in a chain of inlined calls. The outermost has no caller. */
#define INLINE_FRAME_FIELDS(F, T) F(T, Func, func) F(T, Home, base) F(T, Caller, caller) F(T, Pc, call_pc)
/* Target i is taken for the value first + i. */
#define SWITCH_FIELDS(F, T) F(T, Number, first) F(T, Number, count)

#define EXTRA_TYPES(X) \
    X(Argument, ARGUMENT_FIELDS) \
    X(Test, TEST_FIELDS) \
    X(Compare, COMPARE_FIELDS) \
    X(Memory, MEMORY_FIELDS) \
    X(Box, MEMORY_FIELDS) \
    X(Field, FIELD_FIELDS) \
    X(Stride, STRIDE_FIELDS) \
    X(Cell, CELL_FIELDS) \
    X(Class, CLASS_FIELDS) \
    X(Member, MEMBER_FIELDS) \
    X(Array, ARRAY_FIELDS) \
    X(Helper, HELPER_FIELDS) \
    X(Exec, EXEC_FIELDS) \
    X(Builtin, FUNC_FIELDS) \
    X(Closure, FUNC_FIELDS) \
    X(Owner, FUNC_FIELDS) \
    X(InlineFrame, INLINE_FRAME_FIELDS) \
    X(Switch, SWITCH_FIELDS)

#define DEFINE_FIELD_TYPE(Kind, CType) typedef CType Extra##Kind##Field;
EXTRA_FIELD_KINDS(DEFINE_FIELD_TYPE)
#undef DEFINE_FIELD_TYPE

#define DEFINE_MEMBER(T, Kind, name) Extra##Kind##Field name;
#define DEFINE_STRUCT(Name, FIELDS) \
    typedef struct Name##Data { \
        FIELDS(DEFINE_MEMBER, Name##Data) \
    } Name##Data;
EXTRA_TYPES(DEFINE_STRUCT)
#undef DEFINE_STRUCT
#undef DEFINE_MEMBER

typedef enum ExtraKind {
    EXTRA_No,
#define DEFINE_KIND(Name, FIELDS) EXTRA_##Name,
    EXTRA_TYPES(DEFINE_KIND)
#undef DEFINE_KIND
} ExtraKind;

/* Extra data of a type that is known only at run time. */
typedef struct Extra {
    ExtraKind kind;
    const void *data;
} Extra;

#define NO_EXTRA ((Extra){EXTRA_No, NULL})
/* EXTRA(Memory, .alias = ..., .offset = ...); it lasts until the end of the enclosing block. */
#define EXTRA(Name, ...) ((Extra){EXTRA_##Name, &(const Name##Data){__VA_ARGS__}})

uint64_t extra_hash(Extra extra);
bool extra_equal(Extra a, Extra b);
Extra extra_clone(Arena *arena, Extra extra);
void extra_visit_classes_and_funcs(Extra extra, void (*visit)(uint64_t address, void *data), void *data);
/* The fields, separated by commas. */
void extra_show(Extra extra, Text *out);

/* Reads what extra_show wrote. Fails for fields that are addresses, and for names that `names` lacks. */
bool extra_parse(Arena *arena, ExtraKind kind, Span text, const TypeNames *names, Extra *extra);
