/* The bytes that depend on addresses. A jump's detail is its condition; an offset's, the distance to its
 * origin. */
#include "x64/assembler.h"

enum { SHORT_JUMP = 2, LONG_JUMP = 5, LONG_BRANCH = 6, LONGEST_NOP = 9 };

static const uint8_t nops[LONGEST_NOP][LONGEST_NOP] = {
    {0x90},
    {0x66, 0x90},
    {0x0F, 0x1F, 0x00},
    {0x0F, 0x1F, 0x40, 0x00},
    {0x0F, 0x1F, 0x44, 0x00, 0x00},
    {0x66, 0x0F, 0x1F, 0x44, 0x00, 0x00},
    {0x0F, 0x1F, 0x80, 0x00, 0x00, 0x00, 0x00},
    {0x0F, 0x1F, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
    {0x66, 0x0F, 0x1F, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
};

static uint8_t jump_size(const Mark *jump, int64_t distance)
{
    if (distance - SHORT_JUMP == (int8_t)(distance - SHORT_JUMP))
        return SHORT_JUMP;
    return jump->detail == X64_ALWAYS ? LONG_JUMP : LONG_BRANCH;
}

/* From the place `ahead` bytes on. */
static int32_t distance_to_target(const Patch *patch, uint32_t ahead)
{
    int64_t distance = patch->target - (patch->here + ahead);
    assert(fits_int32(distance));
    return (int32_t)distance;
}

static void write_jump(const Patch *patch)
{
    const Mark *jump = patch->mark;
    int32_t distance = distance_to_target(patch, jump->size);
    uint8_t *to = patch->to;
    if (jump->size == SHORT_JUMP) {
        *to++ = jump->detail == X64_ALWAYS ? 0xEB : 0x70 + jump->detail;
        *to = (uint8_t)distance;
        return;
    }
    if (jump->detail != X64_ALWAYS)
        *to++ = 0x0F;
    *to++ = jump->detail == X64_ALWAYS ? 0xE9 : 0x80 + jump->detail;
    memcpy(to, &distance, sizeof distance);
}

static void write_padding(uint8_t *to, size_t size)
{
    for (size_t length; size; to += length, size -= length) {
        length = MIN(size, LONGEST_NOP);
        memcpy(to, nops[length - 1], length);
    }
}

static uint32_t write_patch(const Patch *patch)
{
    switch (patch->mark->kind) {
    case MARK_JUMP: write_jump(patch); return 0;
    case MARK_ALIGN: write_padding(patch->to, patch->mark->size); return 0;
    default:
        memcpy(patch->to, &(int32_t){distance_to_target(patch, patch->mark->detail)}, sizeof(int32_t));
        return sizeof(int32_t);
    }
}

const Relocator x64_relocator = {jump_size, write_patch};
