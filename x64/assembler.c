#include "x64/assembler.h"

enum { LONGEST_INSTRUCTION = 24 /* with room for an immediate to be written whole */ };

/* An instruction with a ModRM byte. */
typedef struct Form {
    uint32_t opcode; /* up to three bytes, the first in the highest place */
    uint8_t prefix;
    uint8_t width;    /* W16 and W64 add their prefixes */
    bool reg_is_byte; /* spl to dil need a REX prefix */
    bool operand_is_byte;
    uint8_t immediate_size;
    int32_t immediate;
} Form;

/* An instruction is written through the pointer that `begin` gives, which then goes to `finish`. */
static inline uint8_t *begin(Assembler *as)
{
    vec_reserve(as->arena, &as->section->bytes, (size_t)as->section->bytes.count + LONGEST_INSTRUCTION);
    return as->section->bytes.items + as->section->bytes.count;
}

static inline void finish(Assembler *as, const uint8_t *end)
{
    as->section->bytes.count = (uint32_t)(end - as->section->bytes.items);
}

static inline uint8_t *put(uint8_t *at, int64_t value, size_t size)
{
    memcpy(at, &value, sizeof value);
    return at + size;
}

static inline bool fits_int8(int64_t value)
{
    return value == (int8_t)value;
}

static inline unsigned high_bit(Register reg)
{
    return reg != NO_REGISTER && (reg & 8);
}

static inline bool is_byte_needing_rex(Register reg)
{
    return reg >= RSP && reg <= RDI;
}

static uint8_t *put_modrm(Assembler *as, uint8_t *at, unsigned reg, Operand operand, uint8_t immediate_size)
{
    reg = (reg & 7) << 3;
    if (operand.kind == OPERAND_REGISTER) {
        *at++ = 0xC0 | reg | (operand.reg & 7);
        return at;
    }
    if (operand.kind != OPERAND_MEMORY) {
        assert(is_memory(operand));
        *at++ = reg | 5;
        MarkKind kind = operand.kind == OPERAND_AT_LABEL ? MARK_LABEL_OFFSET : MARK_ADDRESS_OFFSET;
        assembler_mark_at(as, (uint32_t)(at - as->section->bytes.items), kind, 4 + immediate_size,
                          operand.value);
        return put(at, 0, 4);
    }
    unsigned base = operand.reg & 7;
    unsigned mode = operand.value == 0 && base != RBP ? 0x00 : fits_int8(operand.value) ? 0x40 : 0x80;
    if (operand.index != NO_REGISTER || base == RSP) {
        unsigned index = operand.index == NO_REGISTER ? RSP : operand.index & 7;
        *at++ = mode | reg | 4;
        *at++ = __builtin_ctz(operand.scale) << 6 | index << 3 | base;
    } else {
        *at++ = mode | reg | base;
    }
    return put(at, operand.value, mode == 0x00 ? 0 : mode == 0x40 ? 1 : 4);
}

/* `reg` is a register or an opcode extension. */
static void encode(Assembler *as, Form form, Register reg, Operand operand)
{
    uint8_t *at = begin(as);
    if (form.width == W16)
        *at++ = 0x66;
    if (form.prefix)
        *at++ = form.prefix;
    unsigned rex =
        (form.width == W64) << 3 | high_bit(reg) << 2 | high_bit(operand.index) << 1 | high_bit(operand.reg);
    if (rex || (form.reg_is_byte && is_byte_needing_rex(reg)) ||
        (form.operand_is_byte && operand.kind == OPERAND_REGISTER && is_byte_needing_rex(operand.reg)))
        *at++ = 0x40 | rex;
    if (form.opcode > 0xFFFF)
        *at++ = form.opcode >> 16;
    if (form.opcode > 0xFF)
        *at++ = form.opcode >> 8;
    *at++ = form.opcode;
    at = put_modrm(as, at, reg, operand, form.immediate_size);
    finish(as, put(at, form.immediate, form.immediate_size));
}

/* For the many pairs of opcodes whose lowest bit is clear for bytes. */
static Form sized(uint32_t byte_opcode, Vwidth width)
{
    bool is_byte = width == W8;
    return (Form){
        .opcode = byte_opcode + !is_byte, .width = width, .reg_is_byte = is_byte, .operand_is_byte = is_byte};
}

static Form extended(uint32_t byte_opcode, Vwidth width)
{
    Form form = sized(byte_opcode, width);
    form.reg_is_byte = false;
    return form;
}

static Form with_immediate(Form form, Vwidth size, int64_t value)
{
    form.immediate_size = MIN(size, W32);
    form.immediate = (int32_t)value;
    return form;
}

/* An instruction with its register in the opcode. */
static void encode_short(Assembler *as, uint8_t opcode, bool is_wide, Register reg, int64_t value,
                         size_t size)
{
    uint8_t *at = begin(as);
    if (is_wide || high_bit(reg))
        *at++ = 0x40 | is_wide << 3 | high_bit(reg);
    *at++ = opcode | (reg & 7);
    finish(as, put(at, value, size));
}

static void load_immediate(Assembler *as, Register to, int64_t value)
{
    if (value == (uint32_t)value)
        encode_short(as, 0xB8, false, to, value, 4);
    else if (fits_int32(value))
        encode(as, with_immediate(extended(0xC6, W64), W32, value), 0, reg_operand(to));
    else
        encode_short(as, 0xB8, true, to, value, 8);
}

static bool is_double_register(Operand operand)
{
    return operand.kind == OPERAND_REGISTER && operand.reg >= XMM0;
}

static void move_to_general(Assembler *as, Register to, Operand from)
{
    if (from.kind == OPERAND_IMMEDIATE)
        load_immediate(as, to, from.value);
    else if (from.kind == OPERAND_ADDRESS)
        x64_lea(as, W64, to, memory_at(RBP, (int32_t)from.value));
    else if (is_double_register(from))
        encode(as, (Form){.opcode = 0x0F7E, .prefix = 0x66, .width = W64}, from.reg, reg_operand(to));
    else
        encode(as, sized(0x8A, W64), to, from);
}

static Operand through_scratch(Assembler *as, Operand from)
{
    move_to_general(as, SCRATCH, from);
    return reg_operand(SCRATCH);
}

static void move_to_double(Assembler *as, Register to, Operand from)
{
    if (from.kind == OPERAND_IMMEDIATE && from.value == 0)
        x64_sse(as, X64_XORPS, to, reg_operand(to));
    else if (is_double_register(from))
        encode(as, (Form){.opcode = 0x0F28}, to, from);
    else if (is_memory(from))
        encode(as, (Form){.opcode = 0x0F10, .prefix = 0xF2}, to, from);
    else
        encode(as, (Form){.opcode = 0x0F6E, .prefix = 0x66, .width = W64}, to,
               from.kind == OPERAND_REGISTER ? from : through_scratch(as, from));
}

void x64_move(Assembler *as, Operand to, Operand from)
{
    if (to.kind != OPERAND_REGISTER) {
        bool is_direct =
            from.kind == OPERAND_REGISTER || (from.kind == OPERAND_IMMEDIATE && fits_int32(from.value));
        x64_store(as, W64, to, is_direct ? from : through_scratch(as, from));
    } else if (is_register(from, to.reg)) {
        return;
    } else if (is_double_register(to)) {
        move_to_double(as, to.reg, from);
    } else {
        move_to_general(as, to.reg, from);
    }
}

void x64_zero_extend(Assembler *as, Vwidth from_width, Register to, Operand from)
{
    if (from_width >= W32)
        encode(as, sized(0x8A, from_width), to, from);
    else
        encode(as, (Form){.opcode = 0x0FB6 + (from_width == W16), .operand_is_byte = from_width == W8}, to,
               from);
}

void x64_sign_extend(Assembler *as, Vwidth from_width, Register to, Operand from)
{
    uint32_t opcode = from_width == W32 ? 0x63 : from_width == W16 ? 0x0FBF : 0x0FBE;
    encode(as, (Form){.opcode = opcode, .width = W64}, to, from);
}

void x64_store(Assembler *as, Vwidth width, Operand to, Operand from)
{
    if (from.kind == OPERAND_IMMEDIATE)
        encode(as, with_immediate(extended(0xC6, width), width, from.value), 0, to);
    else if (is_double_register(from))
        encode(as, (Form){.opcode = 0x0F11, .prefix = 0xF2}, from.reg, to);
    else
        encode(as, sized(0x88, width), from.reg, to);
}

void x64_lea(Assembler *as, Vwidth width, Register to, Operand address)
{
    encode(as, (Form){.opcode = 0x8D, .width = width}, to, address);
}

void x64_alu(Assembler *as, X64Alu op, Vwidth width, Operand to, Operand from)
{
    if (from.kind == OPERAND_IMMEDIATE) {
        int64_t value = sign_extend(from.value, width);
        bool is_short = width != W8 && fits_int8(value);
        encode(as, with_immediate(extended(is_short ? 0x82 : 0x80, width), is_short ? W8 : width, value), op,
               to);
    } else if (from.kind == OPERAND_REGISTER) {
        encode(as, sized(op << 3, width), from.reg, to);
    } else {
        encode(as, sized(op << 3 | 2, width), to.reg, from);
    }
}

void x64_test(Assembler *as, Vwidth width, Operand a, Operand b)
{
    if (b.kind == OPERAND_IMMEDIATE)
        encode(as, with_immediate(extended(0xF6, width), width, b.value), 0, a);
    else if (b.kind == OPERAND_REGISTER)
        encode(as, sized(0x84, width), b.reg, a);
    else
        encode(as, sized(0x84, width), a.reg, b);
}

void x64_increment(Assembler *as, Vwidth width, Operand operand, bool downward)
{
    encode(as, extended(0xFE, width), downward, operand);
}

void x64_unary(Assembler *as, X64Unary op, Vwidth width, Operand operand)
{
    encode(as, extended(0xF6, width), op, operand);
}

void x64_imul(Assembler *as, Vwidth width, Register to, Operand from)
{
    encode(as, (Form){.opcode = 0x0FAF, .width = width}, to, from);
}

void x64_imul_immediate(Assembler *as, Vwidth width, Register to, Operand from, int32_t factor)
{
    Form form = {.opcode = fits_int8(factor) ? 0x6B : 0x69, .width = width};
    encode(as, with_immediate(form, fits_int8(factor) ? W8 : W32, factor), to, from);
}

void x64_extend_dividend(Assembler *as, Vwidth width)
{
    encode_short(as, 0x99, width == W64, RAX, 0, 0);
}

void x64_shift(Assembler *as, X64Shift op, Vwidth width, Register reg, Operand count)
{
    Form form = count.kind == OPERAND_REGISTER ? extended(0xD2, width)
                : count.value == 1             ? extended(0xD0, width)
                                               : with_immediate(extended(0xC0, width), W8, count.value);
    encode(as, form, op, reg_operand(reg));
}

void x64_shift_bmi2(Assembler *as, X64Shift op, Vwidth width, Register to, Operand from, Register count)
{
    enum { VEX = 0xC4, MAP_0F38 = 2 };
    unsigned implied_prefix = op == X64_SHL ? 1 : op == X64_SAR ? 2 : 3;
    uint8_t *at = begin(as);
    *at++ = VEX;
    *at++ = !high_bit(to) << 7 | !high_bit(from.index) << 6 | !high_bit(from.reg) << 5 | MAP_0F38;
    *at++ = (width == W64) << 7 | (~count & 15) << 3 | implied_prefix;
    *at++ = 0xF7;
    finish(as, put_modrm(as, at, to, from, 0));
}

void x64_set(Assembler *as, X64Condition condition, Register to)
{
    encode(as, (Form){.opcode = 0x0F90 + condition, .operand_is_byte = true}, 0, reg_operand(to));
}

void x64_cmov(Assembler *as, X64Condition condition, Register to, Operand from)
{
    encode(as, (Form){.opcode = 0x0F40 + condition, .width = W64}, to, from);
}

void x64_sse(Assembler *as, X64Sse op, Register to, Operand from)
{
    encode(as, (Form){.opcode = 0x0F00 | (op & 0xFF), .prefix = op >> 8}, to, from);
}

void x64_round(Assembler *as, X64Rounding rounding, Register to, Operand from)
{
    encode(as, with_immediate((Form){.opcode = 0x0F3A0B, .prefix = 0x66}, W8, rounding), to, from);
}

void x64_int_to_double(Assembler *as, Register to, Operand from)
{
    encode(as, (Form){.opcode = 0x0F2A, .prefix = 0xF2, .width = W64}, to, from);
}

void x64_double_to_int(Assembler *as, Register to, Operand from)
{
    encode(as, (Form){.opcode = 0x0F2C, .prefix = 0xF2, .width = W64}, to, from);
}

void x64_push(Assembler *as, Operand operand)
{
    if (operand.kind == OPERAND_REGISTER)
        encode_short(as, 0x50, false, operand.reg, 0, 0);
    else if (operand.kind != OPERAND_IMMEDIATE)
        encode(as, (Form){.opcode = 0xFF}, 6, operand);
    else if (fits_int8(operand.value))
        encode_short(as, 0x6A, false, RAX, operand.value, 1);
    else
        encode_short(as, 0x68, false, RAX, operand.value, 4);
}

void x64_pop(Assembler *as, Register reg)
{
    encode_short(as, 0x58, false, reg, 0, 0);
}

void x64_plain(Assembler *as, X64Plain op)
{
    uint8_t *at = begin(as);
    if (op > 0xFF)
        *at++ = op >> 8;
    *at++ = op & 0xFF;
    finish(as, at);
}

void x64_return_and_pop(Assembler *as, uint16_t bytes)
{
    if (bytes)
        encode_short(as, 0xC2, false, RAX, bytes, 2);
    else
        x64_plain(as, X64_RET);
}

void x64_jump(Assembler *as, X64Condition condition, Label label)
{
    assembler_mark(as, MARK_JUMP, condition, label.id);
}

static void encode_relative(Assembler *as, uint8_t opcode, MarkKind kind, int64_t target)
{
    assembler_mark_at(as, as->section->bytes.count + 1, kind, 4, target);
    encode_short(as, opcode, false, RAX, 0, 4);
}

void x64_call_label(Assembler *as, Label label)
{
    encode_relative(as, 0xE8, MARK_LABEL_OFFSET, label.id);
}

void x64_call(Assembler *as, Operand callee)
{
    if (callee.kind == OPERAND_IMMEDIATE)
        encode_relative(as, 0xE8, MARK_ADDRESS_OFFSET, callee.value);
    else
        encode(as, (Form){.opcode = 0xFF}, 2, callee);
}

void x64_jump_to(Assembler *as, Operand target)
{
    if (target.kind == OPERAND_IMMEDIATE)
        encode_relative(as, 0xE9, MARK_ADDRESS_OFFSET, target.value);
    else
        encode(as, (Form){.opcode = 0xFF}, 4, target);
}
