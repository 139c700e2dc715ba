/* When each function moves up a tier. */
#pragma once

#include "jit/translation.h"
#include "vm/interp/frame.h"

/* Asks for a new region in this one's place, unless it has been replaced or soon will be. */
void tiering_reselect(const Translation *translation);
/* Runs a linked frame from its pc in its function's profiling translation, if there is one. */
FrameStatus tiering_resume_profiling(Frame *frame);
