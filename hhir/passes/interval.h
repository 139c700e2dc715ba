/* The values that an integer may have, and what each instruction makes of them. */
#pragma once

#include "hhir/ir/ir.h"

typedef struct Interval {
    int64_t least, greatest;
} Interval;

#define ANY_INTEGER ((Interval){INT64_MIN, INT64_MAX})

static inline Interval interval_union(Interval a, Interval b)
{
    return (Interval){MIN(a.least, b.least), MAX(a.greatest, b.greatest)};
}

/* Of the instruction's result, given those of its first two operands. */
Interval interval_of_result(const Instr *instr, Interval a, Interval b);

/* Makes checked arithmetic plain if it cannot overflow, and division a shift or a mask where that is the
 * same. */
void interval_reduce(IrUnit *unit, Instr *instr, Interval a, Interval b);

typedef enum Certainty { SURELY_FAILS, SURELY_HOLDS, UNDECIDED } Certainty;

Certainty interval_compare(Comparison comparison, Interval a, Interval b);
/* What is left of `a` where the comparison holds. */
Interval interval_narrow(Comparison comparison, Interval a, Interval b);
