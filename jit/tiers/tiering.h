/* When each function moves up a tier. */
#pragma once

#include "jit/tiers/worker.h"
#include "vm/interp/frame.h"

/* Asks for a new region in this one's place, unless it has been replaced or soon will be. */
void tiering_reselect(const Translation *translation);
/* Runs a linked frame from its pc in its function's profiling translation, if there is one. */
FrameStatus tiering_resume_profiling(Frame *frame);

/* Sets the interpreter's hooks. */
void tiering_start(void);
/* Runs the job on the compiler's thread, or at once where the settings ask for that. */
void tiering_submit(Job job, JobRunner *run);

/* The functions that have ever been warm. */
Func *tiering_first_func(void);
Func *tiering_next_func(const Func *func);
/* Of such a function: the region of an entry point, or NULL; and whether it has a profiling translation. */
const Translation *tiering_region(const Func *func, uint32_t entry);
bool tiering_is_profiling(const Func *func);
/* On the calling thread: gives a function that has a profile new regions, and frees its profiling code. */
void tiering_optimize_anew(Func *func);

/* For tests: every function starts over, as those do that a deploy concerns. */
void tiering_discard_all(void);
/* As a job: unlists the stale functions, and has the others start over if they know of anything stale. */
void tiering_forget(const StaleCode *stale);
/* Frees the translations and the profile of a stale function. */
void tiering_free(Func *func);
