/*
 * Constants that no immediate can hold.
 *
 * Each use of one would cost up to four instructions, and registers are plenty. So uses close together
 * share a register, and a constant that a loop often needs is made before the loop. That stops once a loop
 * holds many. A call takes all registers, so in a loop that makes calls the constant comes from its slot,
 * which pays only for one that takes several moves.
 */
#include "arm64/emitter.h"

/* A block counts as part of a loop's work if it runs on one turn in so many. */
enum { FREQUENT_RATIO = 4, MOST_HOISTED = 10 };

typedef struct Hoisted {
    Vreg variable;
    const Vblock *loop;
} Hoisted;

typedef struct LoopLoad {
    double call_frequency;
    uint32_t constants[VCLASS_COUNT]; /* made right before it */
} LoopLoad;

struct Constants {
    LoopLoad *loops;      /* by the order of the header */
    VEC(Hoisted) hoisted; /* by Vreg: the constant's latest variable */
};

static bool is_frequent_in(const Vblock *loop, double frequency)
{
    return frequency * FREQUENT_RATIO >= vblock_frequency(loop);
}

static uint32_t count_full_calls(const Vblock *block)
{
    uint32_t count = 0;
    vec_each(inst, &block->insts)
        count += inst->op == VOP_CALL_FULL;
    return count;
}

Constants *arm64_constants_new(Vunit *unit)
{
    Constants *constants = arena_new(unit->arena, Constants);
    constants->loops = arena_array(unit->arena, LoopLoad, unit->order.count);
    vec_each(at, &unit->order) {
        const Vblock *block = *at;
        double frequency =
            block->loop && !block->is_cold ? count_full_calls(block) * vblock_frequency(block) : 0;
        for (const Vblock *loop = block->loop; loop && frequency > 0; loop = loop->outer_loop)
            constants->loops[loop->order].call_frequency += frequency;
    }
    return constants;
}

/* Constants made before the loops around it are live in a loop too. */
static bool has_room(const Constants *constants, const Vblock *loop, Vclass class)
{
    uint32_t count = 0;
    for (; loop; loop = loop->outer_loop)
        count += constants->loops[loop->order].constants[class];
    return count < MOST_HOISTED;
}

/* The outermost loop that is worth making a constant before, or NULL. */
static const Vblock *loop_to_leave(const Constants *constants, const Vblock *place, bool is_costly)
{
    const Vblock *best = NULL;
    for (const Vblock *loop = place->loop; loop; loop = loop->outer_loop) {
        bool makes_calls = is_frequent_in(loop, constants->loops[loop->order].call_frequency);
        if (!is_frequent_in(loop, vblock_frequency(place)) || (makes_calls && (best || !is_costly)))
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
    vblock_insert(unit, loop->dominator, loop->dominator->insts.count - 1,
                  (Vinst){.op = VOP_COPY, .width = W64, .result = variable, .inputs = {constant}});
    return variable;
}

static bool is_costly(const VregInfo *constant)
{
    uint64_t bits = (uint64_t)constant->bits;
    return constant->class == VCLASS_DOUBLE ? bits && arm64_double_immediate(bits) < 0
                                            : arm64_integer_cost(bits) > 1;
}

static Vreg hoist(Lowering *lowering, Vreg constant)
{
    Constants *constants = lowering->own;
    while (constants->hoisted.count <= constant.id)
        vec_push(lowering->unit->arena, &constants->hoisted, (Hoisted){0});
    Hoisted *hoisted = &constants->hoisted.items[constant.id];
    if (hoisted->loop && vloop_contains(hoisted->loop, lowering->block))
        return hoisted->variable;
    Vclass class = vasm_class_of(lowering->unit, constant);
    const Vblock *loop =
        loop_to_leave(constants, lowering->block, is_costly(vreg_info(lowering->unit, constant)));
    if (!loop || !has_room(constants, lowering->block->loop, class))
        return VREG_NONE;
    constants->loops[loop->order].constants[class]++;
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
