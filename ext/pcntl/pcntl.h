#pragma once

#include "vm/array/array.h"

#include <signal.h>

/* Records errno for pcntl_get_last_error, and gives it. */
int pcntl_note_error(void);
Array *signal_describe(const siginfo_t *info);
