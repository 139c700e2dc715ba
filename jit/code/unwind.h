/* Unwind data for the code cache, so that libunwind and libgcc can walk through compiled frames. */
#pragma once

#include "vasm/target.h"

enum { UNWIND_DATA_SIZE = 1024 };

typedef struct UnwindRegistration UnwindRegistration;

/* Writes the data to `space`, which lies in the machine's code range before the stubs. */
UnwindRegistration *unwind_register(const Machine *machine, CodeSpace space);
void unwind_unregister(UnwindRegistration *registration);

/* The room that a unit's own data needs: none, if the target has one rule for all code. */
uint32_t unwind_unit_size(const Target *target, uint32_t epilogues);
/* Writes that data for the unit's instructions to `space`, which lies in the code range. */
void unwind_add_unit(UnwindRegistration *registration, Span hot, Span cold, CodeSpace space);
/* Call it before the memory of freed code is used again. */
void unwind_forget_units(const UnwindRegistration *registration);
