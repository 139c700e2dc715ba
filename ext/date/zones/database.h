/*
 * The system's time zone data, under $TZDIR or /usr/share/zoneinfo. Each part is read at first use and
 * kept for the life of the process. Thread-safe.
 */
#pragma once

#include "ext/date/zones/rules.h"

#include <stdatomic.h>

enum { ZONE_NAME_SIZE = 40 };

typedef struct ZoneEntry {
    const char *name;
    bool is_canonical; /* UTC, or the zone of some country; the others are old names */
    char country[3];   /* "??" if it has none */
    double latitude, longitude;
    const char *comment;
    _Atomic(const ZoneRules *) rules;
} ZoneEntry;

typedef struct ZoneIndex {
    ZoneEntry *entries; /* sorted by name, ignoring case */
    uint32_t count;
    const char *version; /* "2025.2" for the release 2025b */
} ZoneIndex;

const ZoneIndex *zone_index(void);
/* These two ignore case, and give NULL for an unknown name. */
ZoneEntry *zone_entry_named(Span name);
const ZoneRules *zone_rules_named(Span name);
/* NULL if its file is missing or malformed. */
const ZoneRules *zone_entry_rules(ZoneEntry *entry);

/* Needs no file. */
extern const ZoneRules utc_rules;
