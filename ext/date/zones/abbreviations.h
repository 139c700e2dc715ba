/* What abbreviations such as "EST" mean. Many have several meanings; these are the ones that PHP prefers. */
#pragma once

#include "base/base.h"

typedef struct Abbreviation {
    char name[5]; /* in lower case */
    bool is_dst;
    int32_t offset;
    const char *zone; /* NULL for a military letter */
} Abbreviation;

extern const Abbreviation abbreviations[];
extern const size_t abbreviation_count;

/* Whatever the case; NULL if there is none. */
const Abbreviation *abbreviation_named(Span name);
/* A well-known zone with this offset, or NULL. */
const char *zone_name_for_offset(int64_t offset, int64_t is_dst);
