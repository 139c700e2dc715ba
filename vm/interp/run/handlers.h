/* The numbers in Insn.handler. */
#pragma once

#include "vm/bytecode/func.h"

#define QUICK_NAME(prefix, OPCODE, mode, a, b, c, d) prefix##_##OPCODE##_##mode##_##a##b##c##d

typedef enum HandlerId {
    HANDLER_UNCHOSEN, /* as the compiler leaves it: code that never runs costs nothing */
    HANDLER_FIRST_GENERAL,
    HANDLER_LAST_GENERAL = HANDLER_FIRST_GENERAL + OPCODE_COUNT - 1,
#define FORMS_OF(OPCODE)
#define QUICK(OPCODE, handler, mode, a, b, c, d) QUICK_NAME(HANDLER, OPCODE, mode, a, b, c, d),
#include "vm/interp/run/quick.def"
#undef QUICK
#undef FORMS_OF
    HANDLER_COUNT
} HandlerId;

/* Stores the instruction's handler. Threads that race here store the same. */
void handler_choose(const Func *func, const Insn *pc);
