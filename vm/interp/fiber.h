/* Fibers, as the engine and Reflection see them. Their methods are in fiber/fiber.stub.php. */
#pragma once

#include "vm/interp/backtrace.h"
#include "vm/interp/fiber/fiber.stub.h"
#include "vm/interp/frame.h"

typedef enum FiberStatus {
    FIBER_NEW,
    FIBER_RUNNING, /* also while it waits for another fiber, which it resumed */
    FIBER_SUSPENDED,
    FIBER_RETURNED,
    FIBER_THREW,
} FiberStatus;

/* object_run_destructor for the collector: within a fiber, in one of its own, so that it cannot suspend the
 * collection. */
void fiber_destruct_apart(Object *garbage);

/* Whether the object is a fiber that is suspended in a callback from a C library. */
bool fiber_waits_in_library(Object *object);
/* Lets that library unwind, without running PHP code. Leaves as request_abandon does. */
void fiber_abandon(Object *fiber);

FiberStatus fiber_status(Object *fiber);
/* What it was constructed with, borrowed; UNDEF once it has finished. */
Value fiber_callable(Object *fiber);
/* These two are for a fiber that has started and not finished. Both end at its first call. */
void fiber_walk_frames(Object *fiber, FrameVisitor *visit, void *data);
Array *fiber_backtrace(Object *fiber, BacktraceOptions options);
