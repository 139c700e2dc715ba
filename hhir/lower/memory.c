/* Loads, stores and lookups. */
#include "hhir/lower/lowering.h"

#include "vm/array/layout.h"
#include "vm/value/string_layout.h"

static Vaddr tag_at(Vaddr value)
{
    return vaddr_plus(value, offsetof(Value, type));
}

static Vaddr memory_operand(Lowering *l, const Instr *instr)
{
    return vaddr(word_of(l, instr->args[0]), instr_extra(instr, Memory)->offset.bytes);
}

/* The loads that turn out to be unused are dropped. */
static Lowered load_value(Lowering *l, Vaddr address, Type type)
{
    Lowered value = {.tag = type_has_one_tag(type) ? VREG_NONE : vasm_load(l->v, W32, tag_at(address))};
    if (type_maybe(type, T_FLOAT))
        value.real = vasm_load_double(l->v, address);
    if (!type_is(type, T_FLOAT))
        value.word = vasm_load(l->v, W64, address);
    return value;
}

static void lower_store(Lowering *l, const Instr *instr)
{
    const Instr *value = instr->args[1];
    Vaddr address = memory_operand(l, instr);
    bool says_why_undef = value->type.bits == T_UNDEF && instr_extra(instr, Memory)->alias == ALIAS_PROPERTY;
    if (type_is(value->type, T_FLOAT) && !value->type.is_constant)
        vasm_store(l->v, W64, address, real_of(l, value));
    else if (says_why_undef || !type_is(value->type, T_UNDEF | T_NULL))
        vasm_store(l->v, W64, address, word_of(l, value));
    if (instr->op != IR_STORE_PAYLOAD)
        store_tag(l, address, tag_of(l, value));
}

static Lowered lower_unbox(Lowering *l, const Instr *value)
{
    Vblock *inside = unlikely_block(l, VASM_HOT), *done = likely_block(l);
    Lowered result = {vasm_parameter(l->v, done, VCLASS_GENERAL),
                      .tag = vasm_parameter(l->v, done, VCLASS_GENERAL)};
    Vreg word = word_of(l, value);
    vasm_branch_with(l->v, tag_is_among(l, value, T_REF), (Vedge){inside},
                     (Vedge){done, VREGS(word, tag_of(l, value))});
    vasm_switch_to(l->v, inside);
    Lowered inner = load_value(l, vaddr(word, offsetof(Ref, value)), type_of(T_VALUE));
    fall_into(l, done, VREGS(inner.word, inner.tag));
    return result;
}

static Vreg lower_skip_holes(Lowering *l, Vreg hash, Vreg start)
{
    Vunit *v = l->v;
    Vblock *test = likely_block(l), *hole = unlikely_block(l, VASM_COLD), *done = likely_block(l);
    Vreg position = vasm_parameter(v, test, VCLASS_GENERAL);
    fall_into(l, test, VREGS(start));
    branch_away_if(
        l, vcond(VCC_UGE, W32, position, vasm_load(v, W32, vaddr(hash, offsetof(HashArray, used)))), done);
    Vreg tag = vasm_load(v, W32,
                         tag_at(vaddr_indexed(hash, position, sizeof(Bucket), offsetof(HashArray, buckets))));
    vasm_branch(v, vcond(VCC_EQ, W32, tag, imm(l, TYPE_UNDEF)), hole, done);
    vasm_switch_to(v, hole);
    vasm_jump(v, test, VREGS(vasm_add(v, W64, position, imm(l, 1))));
    vasm_switch_to(v, done);
    return position;
}

static Lowered lower_bucket_key(Lowering *l, Vreg element)
{
    Vaddr bucket = vaddr(element, offsetof(HashArray, buckets));
    Vcond is_string =
        vcond_nonzero(l->v, W32, vasm_load(l->v, W32, vaddr_plus(bucket, offsetof(Bucket, hash))));
    return (Lowered){vasm_load(l->v, W64, vaddr_plus(bucket, offsetof(Bucket, key))),
                     .tag = vasm_select(l->v, is_string, imm(l, TYPE_STRING), imm(l, TYPE_INT))};
}

static Vreg lower_look_up_member(Lowering *l, const Instr *instr)
{
    Vunit *v = l->v;
    Vreg cls = word_of(l, instr->args[0]), cache = address_constant(l, instr_extra(instr, Member)->cache);
    Vreg index = vasm_shr(v, W32, vasm_mul(v, W32, cls, imm(l, MEMBER_HASH_MULTIPLIER)),
                          imm(l, 32 - MEMBER_CACHE_BITS));
    Vreg entry =
        vasm_load(v, W64, vaddr_indexed(cache, index, sizeof(uint64_t), offsetof(MemberCache, entries)));
    Vblock *miss = unlikely_block(l, VASM_COLD), *done = likely_block(l);
    Vreg answer = vasm_parameter(v, done, VCLASS_GENERAL);
    branch_away_if(l, vcond(VCC_NE, W32, entry, cls), miss);
    vasm_jump(v, done, VREGS(vasm_shr(v, W64, entry, imm(l, 32))));
    vasm_switch_to(v, miss);
    fall_into(l, done, VREGS(call_preserving(l, FUNCTION(member_cache_miss), VREGS(cache, cls))));
    return answer;
}

static Lowered lower_load_constant(Lowering *l, const Instr *instr)
{
    Vaddr cell = in_request(l, instr_extra(instr, Cell)->cell.bytes);
    Lowered value = load_value(l, cell, type_of(T_VARIABLE));
    vasm_exit_if(l->v, vcond(VCC_EQ, W32, value.tag, imm(l, TYPE_UNDEF)), lower_state(l, instr->state));
    return value;
}

static Vaddr field_operand(Lowering *l, const Instr *instr, Vwidth *width)
{
    const FieldInfo *field = &field_info[instr_extra(instr, Field)->field];
    *width = field->size;
    return vaddr(word_of(l, instr->args[0]), field->offset);
}

static Vreg indexed_address(Lowering *l, Vreg base, Vreg index, size_t stride)
{
    return vasm_address_of(l->v, vaddr_indexed(base, index, (uint8_t)stride, 0));
}

bool lower_memory(Lowering *l, const Instr *instr)
{
    Vunit *v = l->v;
    Instr *const *args = instr->args;
    Lowered result = {0};
    Vwidth width;
    Vaddr address;
    switch (instr->op) {
    case IR_LOAD: result = load_value(l, memory_operand(l, instr), instr->type); break;
    case IR_STORE:
    case IR_STORE_OVER_PLAIN:
    case IR_STORE_PAYLOAD: lower_store(l, instr); break;
    case IR_UNBOX: result = lower_unbox(l, args[0]); break;
    case IR_LOAD_FIELD:
        address = field_operand(l, instr, &width);
        result.word = vasm_load(v, width, address);
        break;
    case IR_STORE_FIELD:
        address = field_operand(l, instr, &width);
        vasm_store(v, width, address, word_of(l, args[1]));
        break;
    case IR_ADDRESS_OF: result.word = vasm_address_of(v, memory_operand(l, instr)); break;
    case IR_ELEMENT:
        result.word = indexed_address(l, word_of(l, args[0]), word_of(l, args[1]),
                                      (size_t)instr_extra(instr, Stride)->stride.bytes);
        break;
    case IR_CHECK_CELL:
        address = in_request(l, instr_extra(instr, Cell)->cell.bytes);
        vasm_exit_if(v, vcond(VCC_NE, W64, vasm_load(v, W64, address), word_of(l, args[0])),
                     lower_state(l, instr->state));
        break;
    case IR_LOAD_CONSTANT: result = lower_load_constant(l, instr); break;
    case IR_LOOK_UP_MEMBER: result.word = lower_look_up_member(l, instr); break;
    case IR_STRING_BYTE:
        result.word = vasm_load(
            v, W8, vaddr_indexed(word_of(l, args[0]), word_of(l, args[1]), 1, offsetof(String, data)));
        break;
    case IR_BYTE_STRING:
        result.word =
            indexed_address(l, address_constant(l, byte_strings), word_of(l, args[0]), sizeof(ByteString));
        break;
    case IR_SKIP_HOLES: result.word = lower_skip_holes(l, word_of(l, args[0]), word_of(l, args[1])); break;
    case IR_BUCKET_KEY: result = lower_bucket_key(l, word_of(l, args[0])); break;
    default: return false;
    }
    define(l, instr, result);
    return true;
}
