/* How often code runs, measured against all the work of the process. */
#pragma once

#include "jit/tiers/translation.h"

/* Of one function, as readings of clock_work_microseconds. */
typedef struct Pace {
    _Atomic uint64_t profile_began;
    _Atomic uint64_t countdown_began; /* zero before the first */
    _Atomic uint64_t last_countdown_took;
} Pace;

/* Whether this job's region may leave calls out for being seldom. Never where a run must repeat exactly. */
bool pace_counts_for(Job job);

void pace_begin_profile(Pace *pace);
/* Notes in the profile, which may be NULL, how long it took, unless it knows. */
void pace_end_profile(const Pace *pace, FuncProfile *profile);

/*
 * Restarts the function's countdown of seldom calls, and gives the mean microseconds between those that it
 * has counted lately; or zero if that is not known.
 */
double pace_of_seldom_calls(Pace *pace, Func *func);
/* Whether the region should inline more at that pace. If so, its profile is corrected. */
bool pace_has_quickened(const Translation *region, double gap);
