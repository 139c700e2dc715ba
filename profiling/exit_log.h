/* Where optimized code has been left, and what surprised it there. Only people read this. */
#pragma once

#include "profiling/profile.h"

typedef struct ExitRecord {
    const struct ExitRecord *next;
    uint32_t pc;
    const char *reason;
    _Atomic uint64_t count;
    /* What first differed from the profile, such as "operand 1"; NULL if nothing that a profile shows. */
    const char *subject, *expected, *seen;
    char text[]; /* those three */
} ExitRecord;

/* Counts an exit before `pc`; `reason` is a literal. Given the frame's slots, it adds them to the profile. */
void exit_log_note(Func *func, const Insn *pc, const char *reason, const Value *slots);
void exit_log_free(FuncProfile *profile);
