/*
 * What remains of a frame state once its unit is compiled. The tag of each stack-map site points at
 * one of these, and the site's values are, in order: the real Frame if the unit runs on one, then for
 * each entry its payload and its tag, where it has them.
 */
#pragma once

#include "base/shared_lists.h"
#include "hhir/ir/ir.h"

enum { RECOVERY_DYNAMIC_TAG = 15 };

typedef struct RecoveryEntry {
    uint32_t slot : 24; /* a HomeIndex */
    uint32_t hold : 2;
    uint32_t tag : 4; /* a ValueType, or RECOVERY_DYNAMIC_TAG */
    uint32_t has_payload : 1;
    uint32_t is_result : 1; /* see FrameState.result */
} RecoveryEntry;
static_assert(sizeof(RecoveryEntry) == sizeof(uint32_t), "entries are kept in shared lists");

static_assert(EXIT_REASON_COUNT <= 16, "a Recovery has four bits for it");

typedef struct Recovery {
    const InlineFrameData *frame;
    BytecodeOffset pc;
    _Atomic uint32_t exit_count;
    uint32_t entries : 28; /* the start of a SharedList in the unit's pool */
    uint32_t reason : 4;   /* an ExitReason */
    uint16_t profile_version;
    uint16_t entry_count;
} Recovery;
