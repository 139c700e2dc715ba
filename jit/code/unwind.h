/* Unwind data for the code cache, so that libunwind and libgcc can walk through compiled frames. */
#pragma once

#include "vasm/target.h"

enum { UNWIND_DATA_SIZE = 512 };

typedef struct UnwindRegistration UnwindRegistration;

/* Writes the data to `space`, which lies in the machine's code range before the stubs. */
UnwindRegistration *unwind_register(const Machine *machine, CodeSpace space);
void unwind_unregister(UnwindRegistration *registration);
