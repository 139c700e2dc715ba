/* Allocation, copy on write and reference counts: the runtime's inline fast paths, as vasm. */
#include "hhir/lower/lowering.h"

#include "vm/array/array.h"
#include "vm/object/object.h"

static Vaddr free_list(Lowering *l, unsigned size_class)
{
    return in_request(l, offsetof(Request, heap.free_lists) + size_class * sizeof(void *));
}

static Vaddr count_at(Vreg block)
{
    return vaddr(block, offsetof(Counted, count));
}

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

static Vaddr object_table_entry(Lowering *l, Vreg id)
{
    return vaddr_indexed(vasm_load(l->v, W64, in_request(l, offsetof(Request, objects.entries))), id,
                         sizeof(uintptr_t), 0);
}

static Vreg allocate_object(Lowering *l, const Class *cls)
{
    Vunit *v = l->v;
    Vreg object = lower_allocation(l, HEAP_OBJECT, cls->size_class);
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

static unsigned size_class_of_array(const ArrayData *data)
{
    return heap_size_class(sizeof(VectorArray) + (size_t)(data->count + data->spare) * sizeof(Value));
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

static bool may_be_shared(const Instr *value)
{
    return type_maybe(value->type, T_STRING | T_ARRAY);
}

static void skip_unless_counted_tag(Lowering *l, const Instr *value, Vblock *done)
{
    if (!type_is(value->type, T_HEAP))
        branch_away_if(l, vcond_not(tag_is_among(l, value, T_HEAP)), done);
}

static void lower_retain(Lowering *l, const Instr *value)
{
    Vreg block = word_of(l, value);
    if (type_is(value->type, T_HEAP) && !may_be_shared(value)) {
        vasm_add_to_memory(l->v, W32, count_at(block), imm(l, 1));
        return;
    }
    Vblock *done = likely_block(l);
    skip_unless_counted_tag(l, value, done);
    if (may_be_shared(value))
        branch_away_if(l, vcond(VCC_LT, W32, vasm_load(l->v, W32, count_at(block)), imm(l, 0)), done);
    vasm_add_to_memory(l->v, W32, count_at(block), imm(l, 1));
    fall_into(l, done, NULL, 0);
}

#ifdef KILN_MALLOC_HEAP
static const bool frees_inline = false;
#else
static const bool frees_inline = true;
#endif

static void push_free_block(Lowering *l, Vreg block, Vaddr list)
{
    vasm_store(l->v, W64, vaddr(block, 0), vasm_load(l->v, W64, list));
    vasm_store(l->v, W64, list, block);
}

static void free_small_string(Lowering *l, Vreg string, Vblock *otherwise)
{
    Vreg size_class = vasm_load(l->v, W8, vaddr(string, offsetof(Counted, size_class)));
    branch_away_if(l, vcond(VCC_EQ, W32, size_class, imm(l, HEAP_LARGE_CLASS)), otherwise);
    Vaddr lists = free_list(l, 0);
    push_free_block(l, string, vaddr_indexed(lists.base, size_class, sizeof(void *), lists.displacement));
}

enum { MOST_SLOTS_FREED_INLINE = 6 };

/* Whether its instances hold nothing counted, unless a property has become a reference. */
static bool holds_only_numbers(const Class *cls)
{
    if (!cls || !(cls->flags & CLASS_PLAIN_FREE) || cls->slot_count > MOST_SLOTS_FREED_INLINE)
        return false;
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        if (type_maybe_counted(type_of_hint(&cls->slots[slot]->type)))
            return false;
    }
    return true;
}

static void free_simple_object(Lowering *l, Vreg object, const Class *cls, Vblock *otherwise)
{
    Vunit *v = l->v;
    branch_away_if(l, vcond_nonzero(v, W8, vasm_load(v, W8, vaddr(object, offsetof(Counted, flags)))),
                   otherwise);
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        Vaddr tag = vaddr(
            object, (int32_t)(offsetof(Object, properties) + slot * sizeof(Value) + offsetof(Value, type)));
        if (!(cls->slots[slot]->modifiers & MOD_READONLY))
            branch_away_if(l, vcond(VCC_EQ, W32, vasm_load(v, W32, tag), imm(l, TYPE_REF)), otherwise);
    }
    Vaddr first_free = in_request(l, offsetof(Request, objects.first_free));
    Vreg id = vasm_load(v, W32, vaddr(object, offsetof(Object, id))), next = vasm_load(v, W32, first_free);
    vasm_store(v, W64, object_table_entry(l, id), vasm_address_of(v, vaddr_indexed(next, next, 1, 1)));
    vasm_store(v, W32, first_free, id);
    push_free_block(l, object, free_list(l, cls->size_class));
}

/* The allocation of a small array that may hold only numbers, such as a pair that a function returns. */
static const ArrayData *tuple_of_numbers(Instr *value)
{
    const Instr *array = ir_root(value);
    if (array->op != IR_ALLOC_ARRAY || instr_extra(array, Array)->count > MOST_SLOTS_FREED_INLINE)
        return NULL;
    int64_t count = 0;
    for (const Instr *store = array->next; store && store->op == IR_STORE; store = store->next)
        count += store->args[0] == array && !type_is(store->args[1]->type, T_HEAP);
    return count == instr_extra(array, Array)->count ? instr_extra(array, Array) : NULL;
}

/* Its elements may have been assigned since, but it cannot have grown. */
static void free_tuple(Lowering *l, Vreg array, const ArrayData *data, Vblock *otherwise)
{
    for (int64_t i = 0; i < data->count; i++) {
        Vaddr tag =
            vaddr(array, (int32_t)(offsetof(VectorArray, values[0].type) + (size_t)i * sizeof(Value)));
        branch_away_if(l, vcond(VCC_UGE, W32, vasm_load(l->v, W32, tag), imm(l, TYPE_FIRST_COUNTED)),
                       otherwise);
    }
    push_free_block(l, array, free_list(l, size_class_of_array(data)));
}

static void lower_destroy(Lowering *l, const Instr *release, Vblock *done)
{
    const Instr *value = release->args[0];
    Vreg block = word_of(l, value);
    const Class *cls = type_exact_class(type_restrict(value->type, T_HEAP));
    bool is_string = !type_maybe(value->type, T_CONTAINER);
    const ArrayData *tuple = tuple_of_numbers(release->args[0]);
    if (frees_inline && (is_string || tuple || holds_only_numbers(cls))) {
        Vblock *by_call = unlikely_block(l, VASM_COLD);
        if (is_string)
            free_small_string(l, block, by_call);
        else if (tuple)
            free_tuple(l, block, tuple, by_call);
        else
            free_simple_object(l, block, cls, by_call);
        vasm_jump(l->v, done, NULL, 0);
        vasm_switch_to(l->v, by_call);
    }
    Vcall call = {VCALL_PRESERVING, address_constant(l, (const void *)helper_destroy),
                  .arguments = VREGS(block), VRETURNS_WORD, lower_state(l, release->state)};
    if (release->exits_on_throw)
        call.exit = (VcallExit){W8, VCC_NE};
    vasm_call(l->v, &call);
    fall_into(l, done, NULL, 0);
}

static void lower_release(Lowering *l, const Instr *release)
{
    const Instr *value = release->args[0];
    Vreg block = word_of(l, value);
    bool is_likely_last =
        holds_only_numbers(type_exact_class(value->type)) || tuple_of_numbers(release->args[0]);
    Vblock *done = likely_block(l), *destroy = unlikely_block(l, is_likely_last ? VASM_HOT : VASM_COLD);
    skip_unless_counted_tag(l, value, done);
    Vreg count = vasm_load(l->v, W32, count_at(block));
    branch_away_if(l, vcond(VCC_EQ, W32, count, imm(l, 1)), destroy);
    if (may_be_shared(value)) {
        branch_away_if(l, vcond(VCC_LT, W32, count, imm(l, 0)), done);
        vasm_store(l->v, W32, count_at(block), vasm_sub(l->v, W32, count, imm(l, 1)));
    } else {
        vasm_add_to_memory(l->v, W32, count_at(block), imm(l, -1));
    }
    vasm_jump(l->v, done, NULL, 0);
    vasm_switch_to(l->v, destroy);
    lower_destroy(l, release, done);
}

bool lower_heap(Lowering *l, const Instr *instr)
{
    Lowered result = {0};
    switch (instr->op) {
    case IR_ALLOC_OBJECT: result.word = allocate_object(l, instr_extra(instr, Class)->cls); break;
    case IR_ALLOC_ARRAY: result.word = allocate_array(l, instr_extra(instr, Array)); break;
    case IR_SEPARATE:
    case IR_SEPARATE_IN:
    case IR_EXTEND_IN:
    case IR_EXTEND: result.word = lower_separate(l, instr); break;
    case IR_RETAIN: lower_retain(l, instr->args[0]); break;
    case IR_RELEASE: lower_release(l, instr); break;
    default: return false;
    }
    define(l, instr, result);
    return true;
}
