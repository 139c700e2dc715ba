#include "vasm/unit.h"

const VopInfo vop_table[VOP_COUNT] = {
#define X(name, text, result, inputs, flags) {text, result, inputs, flags},
    VASM_OPS(X)
#undef X
};

static const uint8_t swapped_conditions[VCC_COUNT] = {
#define X(name, text, swapped) VCC_##swapped,
    VASM_CONDITIONS(X)
#undef X
};

/* Every unit starts with these. */
enum { PINNED_ID = 1, FRAME_POINTER_ID = 2 };

static Vreg new_vreg(Vunit *unit, VregKind kind, Vclass class, int64_t bits)
{
    vec_push(unit->arena, &unit->vregs, (VregInfo){.bits = bits, .kind = kind, .class = class});
    return (Vreg){unit->vregs.count - 1};
}

Vreg vasm_new_variable(Vunit *unit, Vclass class)
{
    return new_vreg(unit, VREG_IS_VARIABLE, class, 0);
}

Vunit *vasm_unit_new(Arena *arena, uint64_t entry_weight)
{
    Vunit *unit = arena_new(arena, Vunit);
    unit->arena = arena;
    vec_reserve(arena, &unit->vregs, 64);
    new_vreg(unit, VREG_IS_NONE, VCLASS_GENERAL, 0);
    new_vreg(unit, VREG_IS_PINNED, VCLASS_GENERAL, 0);
    new_vreg(unit, VREG_IS_FRAME_POINTER, VCLASS_GENERAL, 0);
    unit->entry = unit->current = vasm_block(unit, entry_weight, VASM_HOT);
    for (int i = 0; i < VASM_MAX_ARGUMENTS; i++)
        vasm_parameter(unit, unit->entry, VCLASS_GENERAL);
    return unit;
}

void vasm_set_frame_area(Vunit *unit, uint32_t size)
{
    unit->frame_area_size = size;
}

Vblock *vasm_block(Vunit *unit, uint64_t weight, Vheat heat)
{
    Vblock *block = arena_new(unit->arena, Vblock);
    block->id = unit->block_count++;
    block->weight = MAX(weight, 1);
    block->is_cold = heat == VASM_COLD;
    return block;
}

uint64_t vasm_block_weight(const Vblock *block)
{
    return block->weight;
}

Vheat vasm_block_heat(const Vblock *block)
{
    return block->is_cold ? VASM_COLD : VASM_HOT;
}

Vreg vasm_parameter(Vunit *unit, Vblock *block, Vclass class)
{
    Vreg parameter = vasm_new_variable(unit, class);
    vec_push(unit->arena, &block->parameters, parameter);
    return parameter;
}

Vreg vasm_argument(Vunit *unit, uint32_t index)
{
    assert(index < VASM_MAX_ARGUMENTS);
    return unit->entry->parameters.items[index];
}

Vreg vasm_pinned(const Vunit *unit)
{
    return (Vreg){PINNED_ID};
}

Vreg vasm_frame_pointer(const Vunit *unit)
{
    return (Vreg){FRAME_POINTER_ID};
}

static Vreg *find_constant(const Vunit *unit, const VregInfo *wanted)
{
    uint32_t mask = unit->constant_capacity - 1;
    for (uint32_t at = (uint32_t)hash_combine(0, (uint64_t)wanted->bits);; at++) {
        Vreg *entry = &unit->constants[at & mask];
        const VregInfo *info = vreg_info(unit, *entry);
        if (!entry->id ||
            (info->bits == wanted->bits && info->kind == wanted->kind && info->class == wanted->class))
            return entry;
    }
}

static void grow_constants(Vunit *unit)
{
    const Vreg *old = unit->constants;
    uint32_t old_capacity = unit->constant_capacity;
    unit->constant_capacity = MAX(old_capacity * 4, 64);
    unit->constants = arena_array(unit->arena, Vreg, unit->constant_capacity);
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (old[i].id)
            *find_constant(unit, vreg_info(unit, old[i])) = old[i];
    }
}

static Vreg intern(Vunit *unit, VregKind kind, Vclass class, int64_t bits)
{
    if (unit->constant_count * 2 >= unit->constant_capacity)
        grow_constants(unit);
    Vreg *entry = find_constant(unit, &(VregInfo){.bits = bits, .kind = kind, .class = class});
    if (!entry->id) {
        *entry = new_vreg(unit, kind, class, bits);
        unit->constant_count++;
    }
    return *entry;
}

Vreg vasm_constant(Vunit *unit, Vclass class, int64_t bits)
{
    return intern(unit, VREG_IS_CONSTANT, class, bits);
}

Vreg vasm_int(Vunit *unit, int64_t value)
{
    return vasm_constant(unit, VCLASS_GENERAL, value);
}

Vreg vasm_pointer(Vunit *unit, const void *pointer)
{
    return vasm_int(unit, (intptr_t)pointer);
}

Vreg vasm_double(Vunit *unit, double value)
{
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return vasm_constant(unit, VCLASS_DOUBLE, bits);
}

Vreg vasm_frame_address(Vunit *unit, int32_t offset)
{
    return intern(unit, VREG_IS_FRAME_ADDRESS, VCLASS_GENERAL, offset);
}

Vclass vasm_class_of(const Vunit *unit, Vreg value)
{
    return vreg_info(unit, value)->class;
}

bool vasm_is_constant(const Vunit *unit, Vreg value, int64_t *bits)
{
    if (!vreg_is_constant(unit, value))
        return false;
    *bits = vreg_info(unit, value)->bits;
    return true;
}

Vlist *vlist_new(Vunit *unit, const Vreg *items, uint32_t count)
{
    if (!count)
        return NULL;
    Vlist *list = arena_alloc(unit->arena, sizeof(Vlist) + count * sizeof(Vreg));
    list->count = count;
    memcpy(list->items, items, count * sizeof(Vreg));
    return list;
}

bool vlist_is_unvisited(const Vunit *unit, Vlist *list)
{
    if (!list || list->visit == unit->visit)
        return false;
    list->visit = unit->visit;
    return true;
}

bool vinst_swap_inputs(Vinst *inst)
{
    if (vop_is(inst->op, VOP_HAS_CONDITION)) {
        if (swapped_conditions[inst->cc] == VCC_COUNT)
            return false;
        inst->cc = swapped_conditions[inst->cc];
    } else if (!vop_is(inst->op, VOP_COMMUTES)) {
        return false;
    }
    Vreg first = inst->inputs[IN_A];
    inst->inputs[IN_A] = inst->inputs[IN_B];
    inst->inputs[IN_B] = first;
    if (inst->memory_inputs)
        inst->memory_inputs ^= input_bit(IN_A) | input_bit(IN_B);
    return true;
}

void vblock_insert(Vunit *unit, Vblock *block, uint32_t position, Vinst inst)
{
    VinstVec *insts = &block->insts;
    vec_reserve(unit->arena, insts, (size_t)insts->count + 1);
    memmove(insts->items + position + 1, insts->items + position,
            (insts->count++ - position) * sizeof(Vinst));
    insts->items[position] = inst;
}

void vblock_become_jump(Vunit *unit, Vblock *block, Vblock *target, Vlist *arguments)
{
    *vblock_terminator(block) = (Vinst){.op = VOP_JUMP, .arguments = arguments};
    block->successors = arena_copy(unit->arena, &target, sizeof(Vblock *));
    block->successor_count = 1;
    block->case_count = 0;
}

/* Only blocks have weights. Of two successors, the lighter bounds its edge, and the other gets the rest. */
static uint64_t estimate_edge_weight(const Vblock *from, uint32_t index)
{
    uint64_t bound = MIN(from->weight, from->successors[index]->weight);
    if (from->successor_count != 2)
        return MIN(bound, from->weight / from->successor_count);
    const Vblock *sibling = from->successors[1 - index];
    uint64_t sibling_bound = sibling->is_cold && !from->is_cold ? 0 : MIN(from->weight, sibling->weight);
    if (bound == sibling_bound)
        return MIN(bound, from->weight / 2);
    return bound < sibling_bound ? bound : MIN(bound, from->weight - sibling_bound);
}

Vblock *vasm_edge_block(Vunit *unit, const Vblock *from, uint32_t index, Vlist *arguments)
{
    Vblock *target = from->successors[index];
    Vheat heat = from->is_cold || target->is_cold ? VASM_COLD : VASM_HOT;
    Vblock *edge = vasm_block(unit, estimate_edge_weight(from, index), heat);
    edge->insts = (VinstVec){arena_new(unit->arena, Vinst), 1, 1};
    vblock_become_jump(unit, edge, target, arguments);
    return edge;
}

static void count_uses_in(Vunit *unit, Vinst *inst)
{
    input_each(i) {
        if (inst->inputs[i].id) /* most are none, and each increment of its count would wait for the last */
            vreg_info(unit, inst->inputs[i])->uses++;
    }
    vlist_each(argument, inst->arguments)
        vreg_info(unit, *argument)->uses++;
    Vlist *state = vinst_state_values(inst);
    if (vlist_is_unvisited(unit, state)) {
        vlist_each(value, state)
            vreg_info(unit, *value)->uses += 2;
    }
    if (inst->result.id)
        vreg_info(unit, inst->result)->definition = inst;
    if (vinst_second_result(inst).id)
        vreg_info(unit, vinst_second_result(inst))->definition = inst;
}

void vasm_count_uses(Vunit *unit)
{
    vec_each(info, &unit->vregs)
        info->uses = 0;
    unit->visit++;
    vec_each(block, &unit->order) {
        vec_each(inst, &(*block)->insts)
            count_uses_in(unit, inst);
    }
}

void vinst_release(Vunit *unit, Vinst *definition)
{
    if (--vreg_info(unit, definition->result)->uses)
        return;
    input_each(i)
        vreg_info(unit, definition->inputs[i])->uses--;
    vreg_info(unit, definition->result)->definition = NULL;
    *definition = (Vinst){.op = VOP_NOP};
}
