/* Reading the slots of a compiled frame that is stopped at a call or an exit. */
#pragma once

#include "hhir/lower/recovery.h"
#include "jit/tiers/translation.h"

typedef struct StoppedFrame {
    const Translation *translation;
    const Site *site;
    Recovery *recovery;
    NativeFrame *native;
    const RegisterFile *registers; /* NULL during a full call */
    RecoveryEntry *entries;        /* room for the Recovery's; see stopped_fill_entries */
} StoppedFrame;

/* A position among its entries. */
typedef struct SiteCursor {
    const RecoveryEntry *entry;
    uint32_t location;
} SiteCursor;

static inline Recovery *site_recovery(const Site *site)
{
    return (Recovery *)site->tag; // NOLINT(performance-no-int-to-ptr)
}

static inline void stopped_fill_entries(const StoppedFrame *stopped)
{
    shared_list_copy(stopped->translation->recovery_entries, (SharedList){stopped->recovery->entries},
                     stopped->recovery->entry_count, stopped->entries);
}

static inline uint64_t stopped_word(const StoppedFrame *stopped, uint32_t location)
{
    return stack_maps_read(stopped->translation->code.maps, stopped->site, location, stopped->native,
                           stopped->registers);
}

/* The Frame that the translation runs on, or NULL. */
static inline Frame *stopped_real_frame(const StoppedFrame *stopped)
{
    return stopped->translation->runs_on_frame ? (Frame *)stopped_word(stopped, 0)
                                               : NULL; // NOLINT(performance-no-int-to-ptr)
}

static inline SiteCursor cursor_start(const StoppedFrame *stopped)
{
    return (SiteCursor){stopped->entries, stopped->translation->runs_on_frame};
}

static inline bool cursor_is_before(const StoppedFrame *stopped, SiteCursor cursor, uint32_t slot)
{
    return cursor.entry < stopped->entries + stopped->recovery->entry_count && cursor.entry->slot < slot;
}

static inline void cursor_advance(SiteCursor *cursor)
{
    cursor->location += cursor->entry->has_payload + (cursor->entry->tag == RECOVERY_DYNAMIC_TAG);
    cursor->entry++;
}

static inline void cursor_retreat(SiteCursor *cursor)
{
    cursor->entry--;
    cursor->location -= cursor->entry->has_payload + (cursor->entry->tag == RECOVERY_DYNAMIC_TAG);
}

/* The entry's value; no count changes. */
ALWAYS_INLINE Value cursor_value(const StoppedFrame *stopped, SiteCursor cursor)
{
    RecoveryEntry entry = *cursor.entry;
    if (entry.hold == HOLD_HOME)
        return ((const Value *)stack_maps_frame_area(stopped->translation->code.maps,
                                                     stopped->native))[entry.slot];
    uint64_t payload = entry.has_payload ? stopped_word(stopped, cursor.location) : 0;
    uint32_t tag = entry.tag;
    if (tag == RECOVERY_DYNAMIC_TAG)
        tag = (uint32_t)stopped_word(stopped, cursor.location + entry.has_payload);
    return (Value){.integer = (int64_t)payload, .type = (ValueType)tag};
}
