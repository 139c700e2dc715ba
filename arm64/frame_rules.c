/*
 * How to unwind from any instruction.
 *
 * A frame is found by x29, except on the two instructions that link it and the one after it is unlinked.
 * No rule can tell those apart by itself, since DWARF has no register for arm64's program counter. So they
 * are listed for each piece of code, by reading it.
 */
#include "arm64/emitter.h"

/* clang-format off */
enum { DWARF_D0 = 64 };
enum { CFA_ADVANCE_FAR = 0x04, CFA_SAVED_AT_EXTENDED = 0x05, CFA_UNCHANGED = 0x08, CFA_REMEMBER = 0x0A,
       CFA_RECALL = 0x0B, CFA_DEFINE = 0x0C, CFA_ADVANCE = 0x40,
       CFA_SAVED_AT = 0x80 /* so many words below the CFA */ };

#define LINKED CFA_DEFINE, FP, 16, CFA_SAVED_AT | LR, 1, CFA_SAVED_AT | FP, 2
#define UNLINKED(pushed) CFA_DEFINE, SP, pushed, CFA_UNCHANGED, LR, CFA_UNCHANGED, FP
/* In the RegisterFile below the frame's two words. */
#define SAVED(reg) CFA_SAVED_AT_EXTENDED, (reg) < D0 ? (reg) : (reg) - D0 + DWARF_D0, 2 + REGISTER_LIMIT - (reg)

static const uint8_t enter_rules[] = {
    UNLINKED(0),
    CFA_ADVANCE | 1, UNLINKED(16),
    CFA_ADVANCE | 1, LINKED,
    CFA_ADVANCE | 10, CFA_REMEMBER, /* sub, and nine stores */
    SAVED(19), SAVED(20), SAVED(21), SAVED(22), SAVED(23), SAVED(24), SAVED(25), SAVED(26), SAVED(27), SAVED(28),
    SAVED(D8), SAVED(D8 + 1), SAVED(D8 + 2), SAVED(D8 + 3), SAVED(D8 + 4), SAVED(D8 + 5), SAVED(D8 + 6), SAVED(D8 + 7),
    CFA_ADVANCE | 11, CFA_RECALL, /* mov, blr, and nine loads */
    CFA_ADVANCE | 2, UNLINKED(0),
};
/* clang-format on */

typedef enum FrameState { FRAME_LINKED, FRAME_ABSENT, FRAME_PUSHED, FRAME_STATE_COUNT } FrameState;

enum { RULE_SIZE = 7, LONGEST_CHANGE = 1 + sizeof(uint32_t) + RULE_SIZE };

static const uint8_t rules[FRAME_STATE_COUNT][RULE_SIZE] = {{LINKED}, {UNLINKED(0)}, {UNLINKED(16)}};

static FrameState state_at(uint32_t instruction, uint32_t previous)
{
    const uint32_t push_frame = 0xA9BF7BFD; /* stp x29, x30, [sp, #-16]! */
    const uint32_t pop_frame = 0xA8C07BFD;  /* ldp x29, x30, [sp], with any offset */
    const uint32_t offset_bits = 0x7F << 15;
    if (instruction == push_frame || (previous & ~offset_bits) == pop_frame)
        return FRAME_ABSENT;
    return previous == push_frame ? FRAME_PUSHED : FRAME_LINKED;
}

static uint8_t *put_advance(uint8_t *to, uint32_t instructions)
{
    if (instructions < CFA_ADVANCE) {
        *to = CFA_ADVANCE | instructions;
        return to + 1;
    }
    *to = CFA_ADVANCE_FAR;
    return mempcpy(to + 1, &instructions, sizeof instructions);
}

static size_t describe(Span code, uint8_t *out)
{
    uint8_t *to = out;
    FrameState state = FRAME_STATE_COUNT;
    uint32_t changed_at = 0;
    uint32_t previous = 0;
    for (uint32_t at = 0; at < code.length / INSTRUCTION_SIZE; at++) {
        uint32_t instruction;
        memcpy(&instruction, code.data + (size_t)at * INSTRUCTION_SIZE, sizeof instruction);
        FrameState next = state_at(instruction, previous);
        if (next != state) {
            to = mempcpy(put_advance(to, at - changed_at), rules[next], RULE_SIZE);
            state = next;
            changed_at = at;
        }
        previous = instruction;
    }
    return (size_t)(to - out);
}

const FrameRules arm64_frame_rules = {
    .code_alignment = INSTRUCTION_SIZE,
    .data_alignment = -WORD,
    .return_address_column = LR,
    .enter = {(const char *)enter_rules, sizeof enter_rules},
    .frame = {(const char *)rules[FRAME_LINKED], RULE_SIZE},
    .describe = describe,
    .longest_change = LONGEST_CHANGE,
};
