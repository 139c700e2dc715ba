/* What the compiler hands a target to encode, and what the target leaves for linking. */
#pragma once

#include "vasm/emit/assembler.h"
#include "vasm/emit/layout.h"

struct Assembly {
    const Machine *machine;
    Allocation allocation; /* its steps last only while the target emits */
    Layout layout;
    Text *dump;
    OriginMarks *origins;

    /* Set by the target's `emit`. */
    Assembler *as;
    Label *block_labels; /* by order */
    Label end_of_hot_blocks;

    AssemblySize size;
    StackMaps *maps; /* while linking */
};

/* Sites are added in the order of their addresses. */
void assembly_add_site(Assembly *assembly, const PendingSite *pending, uint32_t offset);
/* Lists each block's address and weight, which relate a listing of the code to the unit. */
void assembly_print_places(const Assembly *assembly, CodeSpace hot, CodeSpace cold, Text *out);
