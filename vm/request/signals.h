/* How the library gets to run a script's signal handlers, at a place where PHP code may run. */
#pragma once

#include "vm/request/request.h"

/* Runs at each tick, and at the poll that follows request_note_signal. */
void request_set_signal_dispatcher(void (*dispatch)(void));
/* Safe in a signal handler. */
void request_note_signal(Request *target);
/* Calls the dispatcher, if there is one. */
void request_dispatch_signals(void);
