/*
 * How to unwind from any instruction, with one rule for all code and so with no data for each unit.
 *
 * A frame is found by rbp, except on three instructions: the two that link it, and a return. The rule is a
 * DWARF expression that reads the instruction at rip to see which case it is, much as the linker's rule for
 * a PLT looks at rip itself. A return address is never one of the three.
 */
#include "x64/emitter.h"

/* clang-format off */
enum { DWARF_RBX = 3, DWARF_RBP = 6, DWARF_RSP = 7, DWARF_R12 = 12, DWARF_RIP = 16 };
enum { CFA_DEFINE_BY_EXPRESSION = 0x0F, CFA_VALUE_BY_EXPRESSION = 0x16, CFA_ADVANCE = 0x40,
       CFA_SAVED_AT = 0x80 /* so many words below the CFA */ };
enum { OP_LOAD = 0x06, OP_BYTE = 0x08, OP_WORD32 = 0x0C, OP_AND = 0x1A, OP_JUMP_IF = 0x28, OP_EQUAL = 0x29,
       OP_JUMP = 0x2F, OP_OR = 0x21, OP_REGISTER_PLUS = 0x70, OP_LOAD_BYTES = 0x94 };

#define REGISTER_PLUS(reg, offset) OP_REGISTER_PLUS + (reg), offset
#define CODE_BYTES(count) REGISTER_PLUS(DWARF_RIP, 0), OP_LOAD_BYTES, count
#define CODE_IS(a, b, c, d) OP_WORD32, a, b, c, d, OP_EQUAL

#define AT_PUSH_RBP CODE_BYTES(4), CODE_IS(0x55, 0x48, 0x8B, 0xEC) /* and the move, unlike an argument's push */
#define AT_MOVE_TO_RBP CODE_BYTES(4), OP_WORD32, 0xFF, 0xFF, 0xFF, 0, OP_AND, CODE_IS(0x48, 0x8B, 0xEC, 0)
#define AT_RETURN CODE_BYTES(1), OP_BYTE, 1, OP_OR, OP_BYTE, X64_RET, OP_EQUAL /* with or without a count */
#define HAS_NO_FRAME AT_PUSH_RBP, AT_RETURN, OP_OR

#define LENGTH_OF(...) sizeof((uint8_t[]){__VA_ARGS__})
#define EXPRESSION(...) LENGTH_OF(__VA_ARGS__), __VA_ARGS__
/* After a condition. */
#define THEN_ELSE(if_true, if_false) \
    OP_JUMP_IF, LENGTH_OF(if_false) + 3, 0, if_false, OP_JUMP, LENGTH_OF(if_true), 0, if_true

#define CFA_OF_PARTIAL_FRAME AT_MOVE_TO_RBP, THEN_ELSE(REGISTER_PLUS(DWARF_RSP, 16), REGISTER_PLUS(DWARF_RBP, 16))
#define SAVED_RBP REGISTER_PLUS(DWARF_RBP, 0), OP_LOAD

#define FRAME_RULES \
    CFA_DEFINE_BY_EXPRESSION, EXPRESSION(HAS_NO_FRAME, THEN_ELSE(REGISTER_PLUS(DWARF_RSP, 8), CFA_OF_PARTIAL_FRAME)), \
    CFA_VALUE_BY_EXPRESSION, DWARF_RBP, \
        EXPRESSION(HAS_NO_FRAME, AT_MOVE_TO_RBP, OP_OR, THEN_ELSE(REGISTER_PLUS(DWARF_RBP, 0), SAVED_RBP)), \
    CFA_SAVED_AT | DWARF_RIP, 1

static const uint8_t frame_rules[] = {FRAME_RULES};

/* At its return these lie in the red zone, which no signal overwrites. */
static const uint8_t enter_rules[] = {
    FRAME_RULES,
    CFA_ADVANCE | 13, CFA_SAVED_AT | DWARF_RBX, 3, /* the frame, and five pushes */
    CFA_SAVED_AT | DWARF_R12, 4, CFA_SAVED_AT | (DWARF_R12 + 1), 5,
    CFA_SAVED_AT | (DWARF_R12 + 2), 6, CFA_SAVED_AT | (DWARF_R12 + 3), 7,
};
/* clang-format on */

const FrameRules x64_frame_rules = {
    .code_alignment = 1,
    .data_alignment = -8,
    .return_address_column = DWARF_RIP,
    .enter = {(const char *)enter_rules, sizeof enter_rules},
    .frame = {(const char *)frame_rules, sizeof frame_rules},
};
