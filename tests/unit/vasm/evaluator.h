/* Runs a unit as built, instruction by instruction. It shares no logic with the compiler. */
#pragma once

#include "vasm/stack_map.h"
#include "vasm/unit.h"

typedef struct EvaluatorHooks {
    /* At each full or preserving call, before it is made, and at each exit. */
    void (*site)(uintptr_t tag, const uint64_t *values, uint32_t count, const void *frame_area);
    WordPair (*call)(uint64_t callee, const uint64_t *arguments);
    /* `results` is NULL unless the exit follows a call. */
    WordPair (*exit)(uintptr_t tag, const WordPair *results);
} EvaluatorHooks;

WordPair evaluate(const Vunit *unit, const uint64_t arguments[4], void *pinned, const EvaluatorHooks *hooks);

static inline double as_double(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t as_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
