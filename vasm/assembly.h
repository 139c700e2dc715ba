/* What the compiler hands a target to encode, and what the target leaves for linking. */
#pragma once

#include "vasm/compile.h"
#include "vasm/layout.h"

/* A site that is waiting for its address. */
typedef struct PendingSite {
    const Vinst *inst;
    uint32_t first_location;
    bool is_exit_after_call;
} PendingSite;

struct Assembly {
    const Machine *machine;
    Allocation allocation; /* its steps last only while the target emits */
    Layout layout;

    /* Set by the target's `emit`. */
    AssemblySize size;
    uint32_t site_count;
    void *encoding;

    StackMaps *maps; /* while linking */
};

/* For the target's `link`. */
void assembly_add_site(Assembly *assembly, const PendingSite *pending, uint32_t offset);
