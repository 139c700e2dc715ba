/*
 * Stack maps: where the values of each site's state are while a call or an exit is in progress.
 *
 * Every frame that the back end makes, those of its stubs too, starts with a NativeFrame, so a
 * walker follows `caller` and looks up each `return_address`. When the address is a site of a unit,
 * `caller` is that unit's frame pointer.
 */
#pragma once

#include "base/shared_lists.h"

typedef struct NativeFrame {
    struct NativeFrame *caller;
    const uint8_t *return_address;
} NativeFrame;

/* A machine register: general ones count from 0, and those for doubles from FIRST_DOUBLE_REGISTER. */
typedef uint8_t Register;
enum { FIRST_DOUBLE_REGISTER = 32, REGISTER_LIMIT = 64, NO_REGISTER = 0xFF };

typedef struct RegisterFile {
    uint64_t values[REGISTER_LIMIT];
} RegisterFile;

/* What a unit returns; the C ABI passes it like any 16-byte struct of integers. */
typedef struct WordPair {
    uint64_t first;
    uint64_t second;
} WordPair;

/* `frame` is the exiting unit's frame pointer, and `return_address` names the site. */
typedef WordPair ExitHandler(RegisterFile *registers, NativeFrame *frame, const uint8_t *return_address);

typedef enum LocationKind {
    LOCATION_NONE,     /* the state had VREG_NONE here; reads as zero */
    LOCATION_REGISTER, /* index: a Register */
    LOCATION_SLOT,     /* the word at the frame pointer plus index */
    LOCATION_CONSTANT, /* index: into the constants */
    LOCATION_ADDRESS,  /* the frame pointer plus index */
} LocationKind;

typedef struct Location {
    uint32_t kind : 3;
    int32_t index : 29;
} Location;
static_assert(sizeof(Location) == sizeof(uint32_t), "locations are kept in shared lists");

typedef enum SiteKind { SITE_EXIT, SITE_FULL_CALL, SITE_PRESERVING_CALL } SiteKind;

typedef struct Site {
    uintptr_t tag;
    uint32_t offset; /* of the return address, from the unit's entry */
    SharedList locations;
    uint32_t location_count;
    uint8_t kind; /* SiteKind */
    /* This is the exit that follows a call of that kind, which has returned. */
    bool is_exit_after_call;
    Register results[2]; /* there, the registers that hold the call's result words */
} Site;

/* One block of malloc memory. */
typedef struct StackMaps {
    const Site *sites;         /* by offset */
    const uint32_t *locations; /* the pool of the sites' lists */
    const uint64_t *constants;
    uint32_t site_count;
    int32_t frame_area_offset; /* from the frame pointer */
    uint32_t frame_size;       /* bytes below the frame pointer */
    size_t size;               /* of this block */
} StackMaps;

/* The site whose return address is `offset` bytes past the entry, or NULL. */
const Site *stack_maps_find(const StackMaps *maps, size_t offset);

/* Where the state's value number `index` is. */
static inline Location stack_maps_location(const StackMaps *maps, const Site *site, uint32_t index)
{
    assert(index < site->location_count);
    Location location;
    memcpy(&location, shared_list_item(maps->locations, site->locations, index), sizeof(location));
    return location;
}

/* The bits of the state's value number `index`. At a full call `registers` may be NULL. */
static inline uint64_t stack_maps_read(const StackMaps *maps, const Site *site, uint32_t index,
                                       const NativeFrame *frame, const RegisterFile *registers)
{
    Location location = stack_maps_location(maps, site, index);
    switch ((LocationKind)location.kind) {
    case LOCATION_REGISTER: return registers->values[location.index];
    case LOCATION_SLOT: return *(const uint64_t *)((const char *)frame + location.index);
    case LOCATION_CONSTANT: return maps->constants[location.index];
    case LOCATION_ADDRESS: return (uintptr_t)((const char *)frame + location.index);
    case LOCATION_NONE: break;
    }
    return 0;
}

static inline void *stack_maps_frame_area(const StackMaps *maps, NativeFrame *frame)
{
    return (char *)frame + maps->frame_area_offset;
}

/* Whether a stub holds a RegisterFile for the site: true of all but a full call in progress. */
static inline bool site_has_registers(const Site *site)
{
    return site->kind != SITE_FULL_CALL || site->is_exit_after_call;
}

/* The registers of such a site, given the frame whose `return_address` is the site's. */
static inline RegisterFile *stub_frame_registers(NativeFrame *stub_frame)
{
    return (RegisterFile *)stub_frame - 1;
}
