/* Subtyping between declared types, and the compatibility of members that follows from it. */
#pragma once

#include "vm/object/link/linker.h"

/* From worst to best. */
typedef enum Verdict {
    VERDICT_INCOMPATIBLE,
    VERDICT_UNDECIDED,  /* it turns on a class that is not loaded */
    VERDICT_DEPRECATED, /* only a tentative return type is violated */
    VERDICT_COMPATIBLE,
} Verdict;

typedef struct Variance {
    bool uses_classes; /* false to judge by names alone, for an answer that holds in every request */
    /* Optional: is told of the classes that an undecided verdict waits for. */
    void (*on_missing)(NameRef name);
    const String *first_missing;
} Variance;

/* For the kinds of obligation that are about types. Of the two for traits, it judges all but the values. */
Verdict obligation_judge(const Obligation *obligation, Variance *variance);
bool obligation_holds_always(const Obligation *obligation);
