/* Encodes A64 instructions. Widths are W32 or W64, except in memory accesses and extensions. */
#pragma once

#include "arm64/immediates.h"
#include "vasm/emit/assembler.h"

/* clang-format off */
enum {
    X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, X16 = 16, X17, X18, X19, X28 = 28, X29, X30,
    ZR = 31, SP = 31, /* which of the two depends on the instruction */
    D0 = FIRST_DOUBLE_REGISTER, D8 = D0 + 8, D31 = D0 + 31,
    SCRATCH = X16, ADDRESS_SCRATCH = X17, DOUBLE_SCRATCH = D31, PINNED = X28, FP = X29, LR = X30,
    INSTRUCTION_SIZE = 4,
};

/* In the order of their encodings, so each is next to its negation. */
typedef enum Arm64Condition {
    ARM64_EQ, ARM64_NE, ARM64_HS, ARM64_LO, ARM64_MI, ARM64_PL, ARM64_VS, ARM64_VC,
    ARM64_HI, ARM64_LS, ARM64_GE, ARM64_LT, ARM64_GT, ARM64_LE,
} Arm64Condition;
/* clang-format on */

/* The values of the operations are their fixed bits. */
typedef enum Arm64Alu {
    ARM64_ADD = 0x0B000000,
    ARM64_ADDS = 0x2B000000,
    ARM64_SUB = 0x4B000000,
    ARM64_SUBS = 0x6B000000,
    ARM64_AND = 0x0A000000,
    ARM64_ORR = 0x2A000000,
    ARM64_EOR = 0x4A000000,
    ARM64_ANDS = 0x6A000000,
} Arm64Alu;

typedef enum Arm64Shift { ARM64_LSL, ARM64_LSR, ARM64_ASR } Arm64Shift;
typedef enum Arm64Extension { ARM64_UXTX = 3, ARM64_SXTW = 6 } Arm64Extension;

/* On three registers. The last six have one form, which the width leaves as it is. */
typedef uint32_t Arm64Binary;
#define ARM64_SDIV 0x1AC00C00U
#define ARM64_LSLV 0x1AC02000U
#define ARM64_LSRV 0x1AC02400U
#define ARM64_ASRV 0x1AC02800U
#define ARM64_MUL 0x1B007C00U
#define ARM64_SMULH 0x9B407C00U
#define ARM64_SMULL 0x9B207C00U
#define ARM64_FADD 0x1E602800U
#define ARM64_FSUB 0x1E603800U
#define ARM64_FMUL 0x1E600800U
#define ARM64_FDIV 0x1E601800U

typedef enum Arm64Unary {
    ARM64_FABS = 0x1E60C000,
    ARM64_FSQRT = 0x1E61C000,
    ARM64_FRINTP = 0x1E64C000,
    ARM64_FRINTM = 0x1E654000,
    ARM64_SCVTF = 0x1E620000,  /* from 64 bits */
    ARM64_FCVTZS = 0x1E780000, /* to 64 bits */
} Arm64Unary;

typedef enum Arm64Access { ARM64_STORE, ARM64_LOAD } Arm64Access;
typedef enum Arm64Indexing { ARM64_POST_INDEX = 1, ARM64_OFFSET, ARM64_PRE_INDEX } Arm64Indexing;

/* base + offset, or base + index, which may be scaled by the width. The base may be SP. */
typedef struct Arm64Address {
    Register base;
    Register index;
    bool is_scaled;
    int32_t offset;
} Arm64Address;

static inline Arm64Address arm64_at(Register base, int32_t offset)
{
    return (Arm64Address){base, NO_REGISTER, false, offset};
}

/* A conditional branch, less its distance. */
typedef struct Arm64Test {
    uint32_t bits;
} Arm64Test;

Arm64Test arm64_if(Arm64Condition condition);
Arm64Test arm64_if_zero(Vwidth width, Register reg);
Arm64Test arm64_if_bit_clear(Register reg, unsigned bit);
Arm64Test arm64_if_not(Arm64Test test);

extern const Relocator arm64_relocator;

/* No move changes the flags. This one is between any two registers, of which neither is SP. */
void arm64_move(Assembler *as, Register to, Register from);
void arm64_move_integer(Assembler *as, Register to, uint64_t value);
/* The double is zero, or has an arm64_double_immediate. */
void arm64_move_double(Assembler *as, Register to, uint64_t bits);
/* For an address within 4 GB of all code. */
void arm64_move_address(Assembler *as, Register to, intptr_t address);
void arm64_move_label(Assembler *as, Register to, Label label);
/* The address of the instruction that is `distance` bytes from this one. */
void arm64_move_nearby(Assembler *as, Register to, int32_t distance);

void arm64_alu(Assembler *as, Arm64Alu op, Vwidth width, Register to, Register a, Register b);
void arm64_alu_shifted(Assembler *as, Arm64Alu op, Vwidth width, Register to, Register a, Register b,
                       Arm64Shift shift, unsigned count);
/* An addition or a subtraction at W64, where register 31 as `a` is SP, and as `to` too unless flags are set.
 */
void arm64_alu_extended(Assembler *as, Arm64Alu op, Register to, Register a, Register b,
                        Arm64Extension extension);
bool arm64_alu_takes(Arm64Alu op, Vwidth width, int64_t value);
/* For a value that the operation takes. In additions and subtractions, register 31 is as in the extended
 * form. */
void arm64_alu_immediate(Assembler *as, Arm64Alu op, Vwidth width, Register to, Register a, int64_t value);
void arm64_binary(Assembler *as, Arm64Binary op, Vwidth width, Register to, Register a, Register b);
void arm64_unary(Assembler *as, Arm64Unary op, Register to, Register from);
/* to = c + a * b, or c - a * b. */
void arm64_multiply_add(Assembler *as, bool subtracts, Vwidth width, Register to, Register a, Register b,
                        Register c);
void arm64_shift(Assembler *as, Arm64Shift shift, Vwidth width, Register to, Register from, unsigned count);
/* Takes `count` bits from bit `lowest` up, and fills with zeroes. */
void arm64_extract(Assembler *as, Vwidth width, Register to, Register from, unsigned lowest, unsigned count);
/* From any width to 64 bits. */
void arm64_extend(Assembler *as, bool is_signed, Vwidth from_width, Register to, Register from);
/* Of either class. */
void arm64_select(Assembler *as, Arm64Condition condition, Register to, Register if_true, Register if_false);
/* to = condition ? if_true : if_false + 1 */
void arm64_select_incremented(Assembler *as, Arm64Condition condition, Register to, Register if_true,
                              Register if_false);
/* Sets the flags by adding 0 to 31 to the register if the condition holds, and otherwise to `nzcv`. */
void arm64_compare_negative_if(Assembler *as, Arm64Condition condition, Register a, unsigned value,
                               unsigned nzcv);
/* `b` may be ZR, for zero. */
void arm64_compare_doubles(Assembler *as, Register a, Register b);

/* The register's class picks the instruction. The offset is one that arm64_is_offset allows. */
void arm64_access(Assembler *as, Arm64Access access, Vwidth width, Register reg, Arm64Address address);
/* `first` is at the lower address. */
void arm64_access_pair(Assembler *as, Arm64Access access, Vwidth width, Register first, Register second,
                       Arm64Address address, Arm64Indexing indexing);
/* Uses ADDRESS_SCRATCH. The label is aligned. */
void arm64_load_double_at(Assembler *as, Register to, Label label);

void arm64_jump(Assembler *as, Label label);
/* Reaches as far as any jump: where it must, it becomes the opposite test and a jump. */
void arm64_jump_if(Assembler *as, Arm64Test test, Label label);
void arm64_call_label(Assembler *as, Label label);
/* For an address within 128 MB of all code. */
void arm64_call_address(Assembler *as, intptr_t address);
void arm64_call_register(Assembler *as, Register callee);
void arm64_jump_to_register(Assembler *as, Register target);
void arm64_return(Assembler *as, Register address);
void arm64_trap(Assembler *as);

/* What the relocator must recognize. */
#define ARM64_B 0x14000000U
#define ARM64_B_CONDITION 0x54000000U
#define ARM64_CBZ 0x34000000U
#define ARM64_TBZ 0x36000000U

/* The detail of a mark: the field of its instruction that is to be filled in. */
typedef enum Arm64Field {
    FIELD_JUMP,       /* 26 bits of words */
    FIELD_BRANCH,     /* 19 */
    FIELD_BIT_BRANCH, /* 14 */
    FIELD_PAGE,       /* of adrp, whose pages are 4 KB whatever the system's are */
    FIELD_BYTE_IN_PAGE,
    FIELD_WORD_IN_PAGE,
} Arm64Field;
