/* Allocation and copy on write: the runtime's inline fast paths, as vasm. */
#include "hhir/lower/blocks.h"

/* Ends the fast path with its result, calls `function` in the block `slow`, and merges the two. */
static Vreg merge_with_call(Lowering *l, Vreg result, Vblock *slow, void (*function)(void),
                            const Vreg *arguments, uint32_t count)
{
    Vblock *done = likely_block(l);
    Vreg merged = vasm_parameter(l->v, done, VCLASS_GENERAL);
    vasm_jump(l->v, done, VREGS(result));
    vasm_switch_to(l->v, slow);
    fall_into(l, done, VREGS(call_preserving(l, function, arguments, count)));
    return merged;
}

Vreg lower_allocation(Lowering *l, HeapKind kind, unsigned size_class)
{
    Vblock *refill = unlikely_block(l, VASM_COLD);
    Vreg first = vasm_load(l->v, W64, free_list(l, size_class));
    branch_away_if(l, vcond(VCC_EQ, W64, first, imm(l, 0)), refill);
    vasm_store(l->v, W64, free_list(l, size_class), vasm_load(l->v, W64, vaddr(first, 0)));
    Vreg block = merge_with_call(l, first, refill, FUNCTION(heap_refill), VREGS(imm(l, size_class)));
    vasm_store(l->v, W64, vaddr(block, 0), imm(l, (int64_t)counted_header_bits(kind, size_class)));
    return block;
}

static Vreg allocate_object(Lowering *l, const Class *cls, unsigned size_class)
{
    Vunit *v = l->v;
    Vreg object = lower_allocation(l, HEAP_OBJECT, size_class);
    vasm_store(v, W32, vaddr(object, offsetof(Object, cls)), address_constant(l, cls));
    Vblock *grow = unlikely_block(l, VASM_COLD);
    Vaddr first_free = in_request(l, offsetof(Request, objects.first_free));
    Vreg id = vasm_load(v, W32, first_free);
    branch_away_if(l, vcond(VCC_EQ, W32, id, imm(l, 0)), grow);
    Vaddr entry = object_table_entry(l, id);
    vasm_store(v, W32, first_free, vasm_shr(v, W64, vasm_load(v, W64, entry), imm(l, 1)));
    vasm_store(v, W64, entry, object);
    vasm_store(v, W32, vaddr(object, offsetof(Object, id)),
               merge_with_call(l, id, grow, FUNCTION(object_take_new_id), VREGS(object)));
    return object;
}

static Vreg allocate_instance(Lowering *l, const Class *cls)
{
    return allocate_object(l, cls, cls->size_class);
}

static Vreg allocate_closure(Lowering *l, const Func *func)
{
    Vreg closure = allocate_object(l, class_Closure(), size_class_of_closure(func));
    vasm_store(l->v, W64, vaddr(closure, offsetof(Closure, func)), address_constant(l, func));
    vasm_store(l->v, W64, vaddr(closure, offsetof(Closure, statics)), imm(l, 0));
    return closure;
}

static Vreg allocate_array(Lowering *l, const ArrayData *data)
{
    unsigned size_class = size_class_of_array(data);
    size_t capacity = (heap_class_sizes[size_class] - sizeof(VectorArray)) / sizeof(Value);
    Array header = {
        .count = (uint32_t)data->count, .capacity = (uint32_t)capacity, .shape = low_pointer(data->shape)};
    Vreg array = lower_allocation(l, data->shape ? HEAP_RECORD : HEAP_PACKED, size_class);
    for (size_t at = sizeof(Counted); at < sizeof(Array); at += sizeof(int64_t)) {
        int64_t word;
        memcpy(&word, (const char *)&header + at, sizeof(word));
        vasm_store(l->v, W64, vaddr(array, (int32_t)at), imm(l, word));
    }
    return array;
}

static void extend_in_place(Lowering *l, const Instr *instr, Vreg array, Vblock *otherwise)
{
    Vunit *v = l->v;
    Vreg count = vasm_load(v, W32, vaddr(array, offsetof(Array, count)));
    branch_away_if(l, vcond(VCC_EQ, W32, count, vasm_load(v, W32, vaddr(array, offsetof(Array, capacity)))),
                   otherwise);
    vasm_store(v, W32, vaddr(array, offsetof(Array, count)), vasm_add(v, W32, count, imm(l, 1)));
    if (instr->type.shape)
        vasm_store(v, W32, vaddr(array, offsetof(Array, shape)), imm(l, instr->type.shape));
    if (instr->type.shape && type_maybe(ir_array_to_own(instr)->type, T_PACKED))
        vasm_store(v, W8, vaddr(array, offsetof(Counted, kind)), imm(l, HEAP_RECORD));
}

static Vreg lower_separate(Lowering *l, const Instr *instr)
{
    Vunit *v = l->v;
    Vreg array = word_of(l, ir_array_to_own(instr));
    bool extends = instr->op == IR_EXTEND || instr->op == IR_EXTEND_IN;
    Vblock *slow = unlikely_block(l, VASM_COLD), *done = likely_block(l);
    Vreg result = vasm_parameter(v, done, VCLASS_GENERAL);
    branch_away_if(l, vcond(VCC_NE, W32, vasm_load(v, W32, count_at(array)), imm(l, 1)), slow);
    if (extends)
        extend_in_place(l, instr, array, slow);
    vasm_jump(v, done, VREGS(array));

    vasm_switch_to(v, slow);
    Vreg moved = extends
                     ? call_preserving(l, FUNCTION(helper_extend), VREGS(array, imm(l, instr->type.shape)))
                     : call_preserving(l, FUNCTION(array_unshare), VREGS(array));
    if (instr->extra)
        vasm_store(v, W64, vaddr(word_of(l, instr->args[0]), instr_extra(instr, Memory)->offset.bytes),
                   moved);
    fall_into(l, done, VREGS(moved));
    return result;
}

bool lower_heap(Lowering *l, const Instr *instr)
{
    Lowered result = {0};
    switch (instr->op) {
    case IR_ALLOC_OBJECT: result.word = allocate_instance(l, instr_extra(instr, Class)->cls); break;
    case IR_ALLOC_CLOSURE: result.word = allocate_closure(l, instr_extra(instr, Closure)->func); break;
    case IR_ALLOC_ARRAY: result.word = allocate_array(l, instr_extra(instr, Array)); break;
    case IR_SEPARATE:
    case IR_SEPARATE_IN:
    case IR_EXTEND_IN:
    case IR_EXTEND: result.word = lower_separate(l, instr); break;
    default: return false;
    }
    define(l, instr, result);
    return true;
}
