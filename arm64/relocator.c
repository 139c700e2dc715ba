/* The fields that depend on addresses. */
#include "arm64/assembler.h"

#define NOP 0xD503201FU

static const struct {
    uint8_t bits;
    uint8_t place;
} distance_fields[] = {[FIELD_JUMP] = {26, 0}, [FIELD_BRANCH] = {19, 5}, [FIELD_BIT_BRANCH] = {14, 5}};

static bool fits_signed(int64_t value, unsigned bits)
{
    return value >= -(INT64_C(1) << (bits - 1)) && value < INT64_C(1) << (bits - 1);
}

static uint8_t jump_size(const Mark *jump, int64_t distance)
{
    return fits_signed(distance / INSTRUCTION_SIZE, distance_fields[jump->detail].bits) ? 0
                                                                                        : INSTRUCTION_SIZE;
}

static uint32_t distance_field(Arm64Field field, int64_t distance)
{
    unsigned bits = distance_fields[field].bits;
    if (!fits_signed(distance / INSTRUCTION_SIZE, bits))
        panic("a branch cannot reach %lld bytes", (long long)distance);
    return ((uint32_t)(distance / INSTRUCTION_SIZE) & ((1U << bits) - 1)) << distance_fields[field].place;
}

static uint32_t field_of(const Patch *patch)
{
    switch ((Arm64Field)patch->mark->detail) {
    case FIELD_PAGE: {
        int64_t pages = (patch->target >> 12) - (patch->here >> 12);
        assert(fits_signed(pages, 21));
        return ((uint32_t)pages & 3) << 29 | ((uint32_t)pages >> 2 & 0x7FFFF) << 5;
    }
    case FIELD_BYTE_IN_PAGE: return ((uint32_t)patch->target & 0xFFF) << 10;
    case FIELD_WORD_IN_PAGE: return ((uint32_t)patch->target & 0xFFF) / sizeof(uint64_t) << 10;
    default: return distance_field(patch->mark->detail, patch->target - patch->here);
    }
}

static uint32_t write_patch(const Patch *patch)
{
    const Mark *mark = patch->mark;
    if (mark->kind == MARK_ALIGN) {
        for (unsigned at = 0; at < mark->size; at += INSTRUCTION_SIZE)
            memcpy(patch->to + at, &(uint32_t){NOP}, INSTRUCTION_SIZE);
        return 0;
    }
    uint32_t words[2];
    memcpy(words, patch->bytes, INSTRUCTION_SIZE);
    if (mark->size) {
        words[0] = arm64_if_not((Arm64Test){words[0]}).bits | distance_field(mark->detail, sizeof words);
        words[1] = ARM64_B | distance_field(FIELD_JUMP, patch->target - (patch->here + INSTRUCTION_SIZE));
    } else {
        words[0] |= field_of(patch);
    }
    memcpy(patch->to, words, INSTRUCTION_SIZE + mark->size);
    return INSTRUCTION_SIZE;
}

const Relocator arm64_relocator = {jump_size, write_patch};
