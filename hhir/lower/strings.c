/* Comparing strings. */
#include "hhir/lower/lowering.h"

#include "vm/value/string_layout.h"

/* Blocks come in whole words, so every string has a word of data that may be read. */
enum { WORD_BYTES = 8, LONGEST_INLINE_LITERAL = 4 * WORD_BYTES };

static const String *literal_of(const Instr *instr)
{
    return ir_is_const(instr->args[1]) ? type_value(instr->args[1]->type).string : NULL;
}

static Vreg length_of(Lowering *l, Vreg string)
{
    return vasm_load(l->v, W32, vaddr(string, offsetof(String, length)));
}

bool same_string_branches(const Instr *instr)
{
    return !literal_of(instr) || literal_of(instr)->length > 0;
}

static Vcond piece_differs(Lowering *l, Vreg string, const String *literal, uint32_t at, Vwidth width)
{
    int64_t bytes = 0;
    memcpy(&bytes, literal->data + at, width);
    Vreg piece = vasm_load(l->v, width, vaddr(string, (int32_t)(offsetof(String, data) + at)));
    return vcond(VCC_NE, width, piece, imm(l, bytes));
}

static void compare_with_literal(Lowering *l, Vreg string, const String *literal, Vblock *otherwise)
{
    uint32_t length = literal->length;
    Vwidth width = length >= W64 ? W64 : length >= W32 ? W32 : length >= W16 ? W16 : W8;
    /* The bytes tell short strings apart better than their length does. */
    if (length <= WORD_BYTES)
        branch_away_if(l, piece_differs(l, string, literal, 0, width), otherwise);
    branch_away_if(l, vcond(VCC_NE, W32, length_of(l, string), imm(l, length)), otherwise);
    for (uint32_t at = length <= WORD_BYTES ? width : 0; at < length; at += width)
        branch_away_if(l, piece_differs(l, string, literal, MIN(at, length - width), width), otherwise);
}

void branch_on_same_string(Lowering *l, const Instr *instr, Vblock *if_same, Vblock *otherwise)
{
    Vreg a = word_of(l, instr->args[0]), b = word_of(l, instr->args[1]);
    const String *literal = literal_of(instr);
    if (literal && literal->length <= LONGEST_INLINE_LITERAL) {
        compare_with_literal(l, a, literal, otherwise);
        vasm_jump(l->v, if_same, NULL, 0);
        return;
    }
    branch_away_if(l, vcond(VCC_EQ, W64, a, b), if_same);
    Vaddr first = vaddr(a, offsetof(String, data)), second = vaddr(b, offsetof(String, data));
    branch_away_if(l, vcond(VCC_NE, W8, vasm_load(l->v, W8, first), vasm_load(l->v, W8, second)), otherwise);
    Vblock *by_bytes = unlikely_block(l, VASM_HOT);
    vasm_branch(l->v, vcond(VCC_NE, W32, length_of(l, a), length_of(l, b)), otherwise, by_bytes);
    vasm_switch_to(l->v, by_bytes);
    Vcall call = {VCALL_LEAF, address_constant(l, (const void *)helper_same_bytes), .arguments = VREGS(a, b),
                  VRETURNS_WORD};
    vasm_branch(l->v, vcond_nonzero(l->v, W8, vasm_call(l->v, &call).first), if_same, otherwise);
}

Vreg lower_same_string(Lowering *l, const Instr *instr)
{
    if (!same_string_branches(instr))
        return vasm_set(l->v, vcond(VCC_EQ, W32, length_of(l, word_of(l, instr->args[0])), imm(l, 0)));
    Vblock *outcomes[] = {likely_block(l), likely_block(l)}, *done = likely_block(l);
    Vreg result = vasm_parameter(l->v, done, VCLASS_GENERAL);
    branch_on_same_string(l, instr, outcomes[true], outcomes[false]);
    for (int is_same = 0; is_same < 2; is_same++) {
        vasm_switch_to(l->v, outcomes[is_same]);
        fall_into(l, done, VREGS(imm(l, is_same)));
    }
    return result;
}
