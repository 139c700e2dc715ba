/* Compiled frames, as backtraces see them. */
#pragma once

#include "vm/interp/frame.h"

/* JitHooks.visit_frames */
bool visit_compiled_frames(void *callee_frame, FrameVisitor *visit, void *data);
