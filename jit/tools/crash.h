/* If the engine itself crashes, it prints the native and the PHP frames, and then dies of the same signal. */
#pragma once

/* Once. A signal that the host handles or ignores is left to it. */
void crash_reports_start(void);
/* Gives the calling thread a stack for the report, unless it has one, since its own may be what ran out. */
void crash_reports_prepare_thread(void);
