/*
 * Constants that no immediate can hold.
 *
 * Each use of one would cost up to four instructions, and registers are plenty. So uses close together
 * share a register, and a constant that a loop needs is made before the loop. A call takes all registers,
 * and a reload is no cheaper than a single move, so those that take one stay in loops that make calls.
 */
#include "arm64/emitter.h"

/* A block counts as part of a loop's work if it runs on one turn in so many. */
enum { FREQUENT_RATIO = 4 };

typedef struct Hoisted {
    Vreg variable;
    const Vblock *loop;
} Hoisted;

struct Constants {
    bool *makes_calls;    /* by the order of a loop's header */
    VEC(Hoisted) hoisted; /* by Vreg: the constant's latest variable */
};

static bool is_frequent_in(const Vblock *loop, const Vblock *block)
{
    return vblock_frequency(block) * FREQUENT_RATIO >= vblock_frequency(loop);
}

static bool has_full_call(const Vblock *block)
{
    vec_each(inst, &block->insts) {
        if (inst->op == VOP_CALL_FULL)
            return true;
    }
    return false;
}

Constants *arm64_constants_new(Vunit *unit)
{
    Constants *constants = arena_new(unit->arena, Constants);
    constants->makes_calls = arena_array(unit->arena, bool, unit->order.count);
    vec_each(at, &unit->order) {
        const Vblock *block = *at;
        if (!block->loop || block->is_cold || !has_full_call(block))
            continue;
        for (const Vblock *loop = block->loop; loop; loop = loop->outer_loop)
            constants->makes_calls[loop->order] |= is_frequent_in(loop, block);
    }
    return constants;
}

static bool is_cheap(const Lowering *lowering, Vreg constant)
{
    const VregInfo *info = vreg_info(lowering->unit, constant);
    if (info->class == VCLASS_DOUBLE)
        return info->bits == 0 || arm64_double_immediate((uint64_t)info->bits) >= 0;
    return arm64_constant_cost(lowering->machine, info->bits) == 1;
}

/* The outermost loop that is worth making the constant before, or NULL. */
static const Vblock *loop_to_leave(const Lowering *lowering, Vreg constant)
{
    const Constants *constants = lowering->own;
    const Vblock *best = NULL;
    const Vblock *place = lowering->block;
    for (const Vblock *loop = place->loop; loop && is_frequent_in(loop, place); loop = loop->outer_loop) {
        if (constants->makes_calls[loop->order] && (best || is_cheap(lowering, constant)))
            break;
        if (vblock_frequency(loop->dominator) < vblock_frequency(place)) {
            best = loop;
            place = loop->dominator;
        }
    }
    return best;
}

/* The block before the loop has been lowered already. */
static Vreg define_before(Vunit *unit, const Vblock *loop, Vreg constant)
{
    Vreg variable = vasm_new_variable(unit, vasm_class_of(unit, constant));
    VinstVec *insts = &loop->dominator->insts;
    Vinst terminator = vec_last(insts);
    vec_last(insts) = (Vinst){.op = VOP_COPY, .width = W64, .result = variable, .inputs = {constant}};
    vec_push(unit->arena, insts, terminator);
    return variable;
}

static Vreg hoist(Lowering *lowering, Vreg constant)
{
    Constants *constants = lowering->own;
    while (constants->hoisted.count <= constant.id)
        vec_push(lowering->unit->arena, &constants->hoisted, (Hoisted){0});
    Hoisted *hoisted = &constants->hoisted.items[constant.id];
    if (hoisted->loop && vloop_contains(hoisted->loop, lowering->block))
        return hoisted->variable;
    const Vblock *loop = loop_to_leave(lowering, constant);
    if (!loop)
        return VREG_NONE;
    *hoisted = (Hoisted){define_before(lowering->unit, loop, constant), loop};
    return hoisted->variable;
}

void arm64_want_register(Lowering *lowering, Vreg *value)
{
    if (!value->id || vreg_is_in_register(lowering->unit, *value))
        return;
    bool may_hoist =
        lowering->block->loop && !lowering->block->is_cold && vreg_is_constant(lowering->unit, *value);
    Vreg variable = may_hoist ? hoist(lowering, *value) : VREG_NONE;
    *value =
        variable.id ? variable : lowering_append_once(lowering, (Vinst){.op = VOP_COPY, .inputs = {*value}});
}
