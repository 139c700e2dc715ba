/* Compiled frames, as backtraces see them. */
#pragma once

#include "jit/tiers/translation.h"
#include "vm/interp/frame.h"

/* JitHooks.visit_frames */
bool visit_compiled_frames(void *callee_frame, FrameVisitor *visit, void *data);
/* JitHooks.describe_frame */
bool describe_compiled_frame(void *callee_frame, CompiledFrame *frame);
/* The translation that runs the call, or NULL. */
const Translation *translation_of_view(const FrameView *view, bool *is_inlined);
