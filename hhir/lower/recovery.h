/*
 * What remains of a frame state once its unit is compiled. The tag of each stack-map site points at
 * one of these, and the site's values are, in order: the real Frame if the unit runs on one, then for
 * each entry its payload and its tag, where it has them.
 */
#pragma once

#include "hhir/ir/ir.h"

enum { RECOVERY_DYNAMIC_TAG = 15 };

typedef struct RecoveryEntry {
    uint32_t slot : 24; /* a HomeIndex */
    uint32_t hold : 2;
    uint32_t tag : 4; /* a ValueType, or RECOVERY_DYNAMIC_TAG */
    uint32_t has_payload : 1;
} RecoveryEntry;

typedef struct Recovery {
    const InlineFrameData *frame;
    BytecodeOffset pc;
    _Atomic uint32_t exit_count;
    uint16_t profile_version;
    uint16_t entry_count;
    uint8_t reason; /* an ExitReason */
    RecoveryEntry entries[];
} Recovery;
