/* From a unit to machine code. jit/code/code_cache.h wraps these steps in one call. */
#pragma once

#include "base/vec.h"
#include "vasm/target.h"

/* Code starts at a multiple of this in each area. */
enum { CODE_ALIGNMENT = 64 };

/* The code from this offset past the entry up to the next mark has this origin. */
typedef struct OriginMark {
    uint32_t offset;
    Vorigin origin;
} OriginMark;

typedef VEC(OriginMark) OriginMarks;

typedef struct CompileOptions {
    Text *dump;               /* if set, receives the unit as built, optimized, allocated and placed */
    bool check;               /* run the checker between passes, as debug builds always do */
    uint32_t disabled_passes; /* a union of vasm_pass_bit results */
    /* Kept from the allocator, to put it under stress. Leave four of each class. */
    RegisterSet spare_registers;
    OriginMarks *origins; /* if set, linking fills it in, by offset and in the unit's arena */
} CompileOptions;

/* The bit for an optional pass, or 0 if there is none of that name. */
uint32_t vasm_pass_bit(Span name);

typedef struct AssemblySize {
    uint32_t hot;
    uint32_t cold;
    uint32_t data; /* how much of the cold area, at its end, is constants and tables */
    uint32_t epilogues;
} AssemblySize;

/* Consumes the unit. The result lives in the unit's arena, and does not depend on where it will run. */
Assembly *vasm_compile(Vunit *unit, const Machine *machine, const CompileOptions *options);
AssemblySize vasm_assembly_size(const Assembly *assembly);
/* Writes the code, with its entry at the start of `hot`; `cold` lies above `hot`. free() the result. */
StackMaps *vasm_link(Assembly *assembly, CodeSpace hot, CodeSpace cold);
