/* The commonest case of some helpers, done without a call. */
#include "hhir/lower/lowering.h"

#include "vm/array/storage.h"
#include "vm/value/string.h"

/* Gives the result in the usual case, and jumps to `otherwise`, having changed nothing, in any other. */
typedef Lowered Shortcut(Lowering *l, const Instr *call, Vblock *otherwise);

static void leave_unless_sole(Lowering *l, Vreg block, Vblock *otherwise)
{
    branch_away_if(
        l, vcond(VCC_NE, W32, vasm_load(l->v, W32, vaddr(block, offsetof(Counted, count))), imm(l, 1)),
        otherwise);
}

/* The first bucket in the chain for this hash. It jumps to `missing` if there is none. */
static Vreg first_in_chain(Lowering *l, Vreg hash, Vreg key_hash, Vblock *missing)
{
    Vunit *v = l->v;
    Vreg mask = vasm_load(v, W32, vaddr(hash, offsetof(HashArray, mask)));
    Vreg index = vasm_and(v, W32, key_hash, mask);
    Vreg capacity = vasm_load(v, W32, vaddr(hash, offsetof(Array, capacity)));
    Vreg heads = vasm_address_of(v, vaddr_indexed(hash, capacity, sizeof(Bucket), 0));
    Vreg link =
        vasm_load(v, W32, vaddr_indexed(heads, index, sizeof(ChainLink), offsetof(HashArray, buckets)));
    _Static_assert(HASH_PRESENT == 1U << 31, "only the end of a chain is negative");
    branch_away_if(l, vcond(VCC_LT, W32, link, imm(l, 0)), missing);
    Vreg position = vasm_and(v, W32, link, mask);
    return vasm_address_of(v, vaddr_indexed(hash, position, sizeof(Bucket), offsetof(HashArray, buckets)));
}

/* As is_own_hash. Most keys pass the first test. */
static void leave_unless_own_hash(Lowering *l, Vreg hash, Vreg key, Vblock *otherwise)
{
    Vunit *v = l->v;
    Vblock *passed = likely_block(l), *beyond = unlikely_block(l, VASM_HOT);
    Vreg mask = vasm_load(v, W32, vaddr(hash, offsetof(HashArray, mask)));
    vasm_branch(v, vcond(VCC_UGT, W64, key, mask), beyond, passed);
    vasm_switch_to(v, beyond);
    Vreg magnitude = vasm_xor(v, W64, key, vasm_sar(v, W64, key, imm(l, 63)));
    branch_away_if(l, vcond(VCC_UGT, W64, magnitude, vasm_or(v, W64, mask, imm(l, LEAST_OWN_HASH_BOUND))),
                   otherwise);
    fall_into(l, passed, NULL, 0);
}

/* As hash_find_int, for a key that is its own hash and has no other before it in its chain. */
static Lowered find_int_in_hash(Lowering *l, const Instr *call, Vblock *otherwise)
{
    Vreg hash = word_of(l, call->args[0]), key = word_of(l, call->args[1]);
    Vblock *missing = unlikely_block(l, VASM_HOT), *done = likely_block(l);
    Vreg found = vasm_parameter(l->v, done, VCLASS_GENERAL);
    leave_unless_own_hash(l, hash, key, otherwise);
    Vreg bucket = first_in_chain(l, hash, key, missing);
    branch_away_if(l, vcond(VCC_NE, W64, vasm_load(l->v, W64, vaddr(bucket, offsetof(Bucket, key))), key),
                   otherwise);
    branch_away_if(l, vcond_nonzero(l->v, W32, vasm_load(l->v, W32, vaddr(bucket, offsetof(Bucket, hash)))),
                   otherwise);
    vasm_jump(l->v, done, VREGS(bucket));
    vasm_switch_to(l->v, missing);
    fall_into(l, done, VREGS(imm(l, 0)));
    return (Lowered){found};
}

static void forget_hash_and_flags(Lowering *l, Vreg string)
{
    vasm_store(l->v, W32, vaddr(string, offsetof(String, hash)), imm(l, 0));
    vasm_store(l->v, W8, vaddr(string, offsetof(Counted, flags)), imm(l, 0));
}

static Lowered set_byte(Lowering *l, const Instr *call, Vblock *otherwise)
{
    Vreg string = word_of(l, call->args[0]);
    leave_unless_sole(l, string, otherwise);
    forget_hash_and_flags(l, string);
    vasm_store(l->v, W8, vaddr_indexed(string, word_of(l, call->args[1]), 1, offsetof(String, data)),
               word_of(l, call->args[2]));
    return (Lowered){string};
}

/* As counted_size. */
static Vreg size_of_block(Lowering *l, Vreg block)
{
    Vunit *v = l->v;
    Vblock *large = likely_block(l), *done = likely_block(l);
    Vreg size = vasm_parameter(v, done, VCLASS_GENERAL);
    Vreg size_class = vasm_load(v, W8, vaddr(block, offsetof(Counted, size_class)));
    branch_away_if(l, vcond(VCC_EQ, W32, size_class, imm(l, HEAP_LARGE_CLASS)), large);
    Vaddr entry = vaddr_indexed(address_constant(l, heap_class_sizes), size_class, sizeof(uint16_t), 0);
    vasm_jump(v, done, VREGS(vasm_load(v, W16, entry)));
    vasm_switch_to(v, large);
    /* No string's block has dropped anything. Its low half is all that one may fill. */
    Vreg whole =
        vasm_load(v, W32, vaddr(block, (int32_t)offsetof(LargeHeader, size) - (int32_t)sizeof(LargeHeader)));
    fall_into(l, done, VREGS(vasm_sub(v, W64, whole, imm(l, sizeof(LargeHeader)))));
    return size;
}

static bool is_one_byte(Instr *string)
{
    return ir_root(string)->op == IR_BYTE_STRING ||
           (ir_is_const(string) && type_value(string->type).string->length == 1);
}

static Lowered append_byte(Lowering *l, const Instr *call, Vblock *otherwise)
{
    Vunit *v = l->v;
    const Instr *tail = ir_root(call->args[1]);
    Vreg string = word_of(l, call->args[0]);
    Vreg byte = ir_is_const(tail) ? imm(l, (uint8_t)type_value(tail->type).string->data[0])
                                  : vasm_zero_extend(v, W8, word_of(l, tail->args[0]));
    leave_unless_sole(l, string, otherwise);
    Vreg length = vasm_load(v, W32, vaddr(string, offsetof(String, length)));
    Vreg needed = vasm_add(v, W64, length, imm(l, 1 + STRING_OVERHEAD));
    branch_away_if(l, vcond(VCC_GT, W64, needed, size_of_block(l, string)), otherwise);
    vasm_store(v, W16, vaddr_indexed(string, length, 1, offsetof(String, data)), byte); /* with the NUL */
    vasm_store(v, W32, vaddr(string, offsetof(String, length)), vasm_add(v, W32, length, imm(l, 1)));
    forget_hash_and_flags(l, string);
    return (Lowered){string};
}

/* As array_pop, of a list that is not empty. */
static Lowered pop_from_list(Lowering *l, const Instr *call, Vblock *otherwise)
{
    Vunit *v = l->v;
    Vreg list = vasm_load(v, W64, vaddr(word_of(l, call->args[0]), 0));
    leave_unless_sole(l, list, otherwise);
    branch_away_if(l, vcond_nonzero(v, W8, vasm_load(v, W8, vaddr(list, offsetof(Counted, flags)))),
                   otherwise);
    Vreg last = vasm_sub(v, W32, vasm_load(v, W32, vaddr(list, offsetof(Array, count))), imm(l, 1));
    vasm_store(v, W32, vaddr(list, offsetof(Array, count)), last);
    vasm_store(v, W32, vaddr(list, offsetof(Array, cursor)), imm(l, 0));
    Vaddr element = vaddr_indexed(list, last, sizeof(Value), offsetof(VectorArray, values));
    return (Lowered){vasm_load(v, W64, element),
                     .tag = vasm_load(v, W32, vaddr_plus(element, offsetof(Value, type)))};
}

static Shortcut *shortcut_for(const Instr *call)
{
    switch (instr_extra(call, Helper)->helper) {
    case HELPER_FIND_INT: return type_is(call->args[0]->type, T_HASH) ? find_int_in_hash : NULL;
    case HELPER_SET_BYTE: return set_byte;
    case HELPER_APPEND: return is_one_byte(call->args[1]) ? append_byte : NULL;
    case HELPER_POP: return pop_from_list;
    default: return NULL;
    }
}

Lowered lower_helper(Lowering *l, const Instr *call)
{
    Shortcut *shortcut = call->block->is_cold ? NULL : shortcut_for(call);
    if (!shortcut)
        return call_helper(l, call);
    Vblock *otherwise = unlikely_block(l, VASM_HOT), *done = likely_block(l);
    Lowered quick = shortcut(l, call, otherwise);
    Lowered result = {vasm_parameter(l->v, done, VCLASS_GENERAL)};
    if (quick.tag.id)
        result.tag = vasm_parameter(l->v, done, VCLASS_GENERAL);
    uint32_t words = quick.tag.id ? 2 : 1;
    vasm_jump(l->v, done, (Vreg[]){quick.word, quick.tag}, words);
    vasm_switch_to(l->v, otherwise);
    Lowered slow = call_helper(l, call);
    fall_into(l, done, (Vreg[]){slow.word, slow.tag}, words);
    return result;
}
