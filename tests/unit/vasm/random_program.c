/*
 * Programs are structured statements over a set of variables, which become parameters at merges. The
 * sign of a NaN depends on the order of operands, so no NaN's bits reach memory or an integer.
 */
#include "tests/unit/vasm/random_program.h"

#include <math.h>

enum { MOST_VARIABLES = 40, DEEPEST_NESTING = 5, MOST_TURNS = 3 };

/* The integers come first. */
typedef struct Variables {
    Vreg items[MOST_VARIABLES];
} Variables;

typedef struct Merge {
    Vblock *block;
    Variables parameters;
} Merge;

typedef struct Generator {
    Vunit *unit;
    uint64_t seed;
    const Callees *callees;
    const Playground *playground;
    Variables variables;
    uint32_t integer_count;
    uint32_t count;
    uint32_t budget;
    uint32_t depth;
    uint32_t call_rarity;
    const Merge *loop_exit;
    Vstate state; /* the last one, while it may be used again */
    uintptr_t next_tag;
} Generator;

uint64_t next_random(uint64_t *seed)
{
    *seed += 0x9E3779B97F4A7C15U;
    return hash_combine(hash_combine(*seed, 1), *seed >> 29);
}

int64_t random_integer(uint64_t *seed)
{
    uint64_t bits = next_random(seed);
    switch (next_random(seed) % 5) {
    case 0: return (int64_t)(bits % 3) - 1;
    case 1: return (int64_t)(bits % 20);
    case 2: return (int64_t)(((uint64_t)1 << bits % 64) - (bits >> 8) % 2);
    case 3: return (int64_t)bits >> bits % 64;
    default: return (int64_t)bits;
    }
}

static uint32_t below(Generator *g, uint32_t limit)
{
    return (uint32_t)(next_random(&g->seed) % limit);
}

static Vwidth any_width(Generator *g)
{
    return 1 << below(g, 4);
}

static Vwidth arithmetic_width(Generator *g)
{
    return below(g, 3) ? W64 : W32;
}

static Vreg *integer_variable(Generator *g)
{
    return &g->variables.items[below(g, g->integer_count)];
}

static Vreg *double_variable(Generator *g)
{
    return &g->variables.items[g->integer_count + below(g, g->count - g->integer_count)];
}

static Vreg small_index(Generator *g, int64_t mask)
{
    return vasm_and(g->unit, W64, *integer_variable(g), vasm_int(g->unit, mask));
}

static Vaddr random_address(Generator *g)
{
    Vunit *unit = g->unit;
    Vreg base = below(g, 3) ? vasm_pinned(unit) : vasm_pointer(unit, g->playground);
    int32_t offset = (int32_t)below(g, 200);
    switch (below(g, 9)) {
    case 0: return vaddr_frame(unit, offset % (RANDOM_AREA_SIZE - 8));
    case 1: return vaddr_indexed(vasm_frame_address(unit, 8), small_index(g, 1), 32, 4);
    case 2: return vaddr_indexed(base, small_index(g, 7), 1 << below(g, 6), offset);
    case 3:
        return vaddr(
            vasm_add(unit, W64, base, vasm_shl(unit, W64, small_index(g, 7), vasm_int(unit, below(g, 5)))),
            offset);
    case 4:
        return vaddr(vasm_address_of(unit, vaddr_indexed(base, small_index(g, 3), 1 << below(g, 6), 9)),
                     offset);
    case 5:
        return vaddr_indexed(vasm_add(unit, W64, base, vasm_int(unit, 16)),
                             vasm_add(unit, W64, small_index(g, 3), vasm_int(unit, 2)), 8, offset);
    case 6: {
        /* The passes cannot see through the xor, so the displacement stays large. */
        int32_t far = (int32_t)random_integer(&g->seed) / 2;
        Vreg self = vasm_load(unit, W64, vaddr(base, offsetof(Playground, self)));
        return vaddr(vasm_xor(unit, W64, vasm_sub(unit, W64, self, vasm_int(unit, far)), small_index(g, 0)),
                     far + offset);
    }
    default: return vaddr(base, offset);
    }
}

static Vaddr double_address(Generator *g)
{
    return vaddr_indexed(vasm_pinned(g->unit), small_index(g, PLAYGROUND_DOUBLES - 1), 8,
                         offsetof(Playground, doubles));
}

static Vreg integer(Generator *g)
{
    switch (below(g, 8)) {
    case 0:
    case 1: return vasm_int(g->unit, random_integer(&g->seed));
    case 2: return vasm_load(g->unit, any_width(g), random_address(g));
    default: return *integer_variable(g);
    }
}

static Vreg real(Generator *g)
{
    static const double constants[] = {0.0, -0.0, 1.0, -2.5, 1e300, 3e-7, INFINITY, NAN};
    switch (below(g, 6)) {
    case 0: return vasm_double(g->unit, constants[below(g, COUNT_OF(constants))]);
    case 1: return vasm_load_double(g->unit, double_address(g));
    default: return *double_variable(g);
    }
}

static Vreg real_number(Generator *g)
{
    Vreg value = real(g);
    return vasm_select(g->unit, vcond(VCC_FORDERED, W64, value, value), value, vasm_double(g->unit, 0.5));
}

static Vcond condition(Generator *g)
{
    Vunit *unit = g->unit;
    Vcc cc = below(g, VCC_COUNT);
    Vreg a = cc >= VCC_FEQ ? real(g) : integer(g);
    Vreg b = cc >= VCC_FEQ ? real(g) : integer(g);
    Vcond plain = vcond(cc, cc >= VCC_ADD_OVERFLOWS ? arithmetic_width(g) : any_width(g), a, b);
    switch (below(g, 10)) {
    case 0: return vcond(below(g, 2), any_width(g), vasm_set(unit, plain), vasm_int(unit, below(g, 2)));
    case 1:
        return vcond(below(g, 2), any_width(g),
                     vasm_and(unit, arithmetic_width(g), *integer_variable(g), integer(g)),
                     vasm_int(unit, 0));
    case 2:
        return vcond_nonzero(unit, W64,
                             *integer_variable(g) =
                                 vasm_sub(unit, W64, *integer_variable(g), *integer_variable(g)));
    default: return plain;
    }
}

static Vstate state(Generator *g)
{
    if (g->state.values && below(g, 2))
        return (Vstate){below(g, 2) ? g->state.tag : ++g->next_tag, g->state.values};
    Vreg values[MOST_VARIABLES + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < g->count; i++) {
        if (below(g, 3))
            values[count++] = g->variables.items[i];
    }
    Vreg extras[] = {VREG_NONE, vasm_pinned(g->unit), vasm_frame_address(g->unit, 24),
                     vasm_int(g->unit, INT64_MIN)};
    values[count++] = extras[below(g, COUNT_OF(extras))];
    return g->state = vasm_state(g->unit, ++g->next_tag, values, count);
}

static Vreg division(Generator *g, Vwidth width, Vreg a)
{
    int64_t constant = random_integer(&g->seed);
    bool is_safe = (int32_t)constant != 0 && (int32_t)constant != -1;
    Vreg odd = vasm_or(g->unit, W64, vasm_and(g->unit, W64, integer(g), vasm_int(g->unit, ~2)),
                       vasm_int(g->unit, 1));
    return (below(g, 2) ? vasm_div : vasm_rem)(g->unit, width, a,
                                               is_safe && below(g, 2) ? vasm_int(g->unit, constant) : odd);
}

/* The operands are mostly small, or few programs would get far. */
static Vreg checked(Generator *g, Vwidth width)
{
    Vreg operands[2];
    for (int i = 0; i < 2; i++) {
        Vreg *variable = integer_variable(g);
        if (below(g, 6))
            *variable = vasm_sar(g->unit, width, *variable, vasm_int(g->unit, width * 4 + 1));
        operands[i] = below(g, 4) ? *variable : vasm_int(g->unit, (int64_t)below(g, 9) - 4);
    }
    uint32_t choice = below(g, 3);
    return (choice == 0   ? vasm_add_checked
            : choice == 1 ? vasm_sub_checked
                          : vasm_mul_checked)(g->unit, width, operands[0], operands[1], state(g));
}

/* Two operations that a target may do as one. */
static Vreg compound(Generator *g, Vwidth width, Vreg a)
{
    static Vreg (*const inner[])(Vunit *, Vwidth, Vreg, Vreg) = {vasm_shl, vasm_shr, vasm_sar, vasm_mul};
    static Vreg (*const outer[])(Vunit *, Vwidth, Vreg, Vreg) = {vasm_add, vasm_sub, vasm_and, vasm_or,
                                                                 vasm_xor};
    Vreg operands[] = {inner[below(g, COUNT_OF(inner))](g->unit, width, a, vasm_int(g->unit, below(g, 70))),
                       VREG_NONE};
    operands[1] = below(g, 3) ? integer(g) : vasm_int(g->unit, (int64_t)(UINT64_MAX >> below(g, 64)));
    uint32_t first = below(g, 2);
    return outer[below(g, COUNT_OF(outer))](g->unit, below(g, 8) ? width : arithmetic_width(g),
                                            operands[first], operands[!first]);
}

/* A word and the 32 bits after it, as a tagged value is loaded. */
static Vreg tagged_value(Generator *g)
{
    Vaddr address = vaddr(vasm_pinned(g->unit), 8 * (int32_t)below(g, PLAYGROUND_WORDS - 1));
    Vreg tag = vasm_load(g->unit, W32, vaddr_plus(address, 8));
    Vreg word = vasm_load(g->unit, W64, address);
    return vasm_xor(g->unit, arithmetic_width(g), word, tag);
}

static Vreg integer_operation(Generator *g)
{
    static Vreg (*const binary[])(Vunit *, Vwidth, Vreg, Vreg) = {
        vasm_add, vasm_sub, vasm_mul, vasm_and, vasm_or, vasm_xor, vasm_shl, vasm_shr, vasm_sar};
    Vunit *unit = g->unit;
    Vwidth width = arithmetic_width(g);
    Vreg a = integer(g);
    Vreg b = integer(g);
    switch (below(g, 24)) {
    case 0: return vasm_neg(unit, width, a);
    case 1: return (below(g, 2) ? vasm_zero_extend : vasm_sign_extend)(unit, any_width(g), a);
    case 2:
    case 3: return division(g, width, a);
    case 4: return vasm_set(unit, condition(g));
    case 5: return vasm_select(unit, condition(g), a, b);
    case 6:
        return below(g, 2) ? vasm_double_to_int(unit, real(g)) : vasm_double_to_bits(unit, real_number(g));
    case 7: return below(g, 2) ? a : vasm_copy(unit, a);
    case 8:
    case 9: return checked(g, width);
    case 10:
    case 11: return compound(g, width, a);
    case 12: return tagged_value(g);
    default: return binary[below(g, COUNT_OF(binary))](unit, width, a, b);
    }
}

static Vreg double_operation(Generator *g)
{
    static Vreg (*const binary[])(Vunit *, Vreg, Vreg) = {vasm_fadd, vasm_fsub, vasm_fmul, vasm_fdiv};
    static Vreg (*const unary[])(Vunit *, Vreg) = {vasm_fsqrt, vasm_fabs, vasm_ffloor, vasm_fceil, vasm_copy};
    Vunit *unit = g->unit;
    Vreg a = real(g);
    Vreg b = real(g);
    switch (below(g, 8)) {
    case 0: return unary[below(g, COUNT_OF(unary))](unit, a);
    case 1:
    case 2: return vasm_int_to_double(unit, integer(g));
    case 3:
        return vasm_bits_to_double(unit,
                                   vasm_and(unit, W64, integer(g), vasm_int(unit, ~(INT64_C(1) << 62))));
    case 4: return vasm_select(unit, condition(g), a, b);
    default: return binary[below(g, COUNT_OF(binary))](unit, a, b);
    }
}

static void write_memory(Generator *g)
{
    Vreg value = integer(g);
    switch (below(g, 4)) {
    case 0:
        value = real_number(g);
        vasm_store(g->unit, W64, double_address(g), value);
        break;
    case 1: vasm_add_to_memory(g->unit, any_width(g), random_address(g), value); break;
    default: vasm_store(g->unit, any_width(g), random_address(g), value);
    }
}

static void choose_full_callee(Generator *g, Vcall *call)
{
    Vaddr table = vaddr(vasm_pinned(g->unit), offsetof(Playground, full_callee));
    switch (below(g, 4)) {
    case 0: call->callee = vasm_pointer(g->unit, g->callees->full); break;
    case 1: call->callee = vasm_load(g->unit, W64, table); break;
    case 2: call->callee_at = vaddr_indexed(table.base, small_index(g, 1), 8, table.displacement); break;
    default:
        call->callee_at = vaddr(vasm_add(g->unit, W64, table.base, small_index(g, 8)), table.displacement);
    }
}

static void call_something(Generator *g)
{
    Vreg arguments[WIDE_WORDS + WIDE_DOUBLES];
    for (uint32_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = i < WIDE_WORDS ? integer(g) : real(g);
    Vcall call = {.kind = below(g, 3), .arguments = arguments, .returns = VRETURNS_WORD};
    if (call.kind == VCALL_LEAF) {
        bool is_wide = below(g, 3) == 0;
        call.callee = vasm_pointer(g->unit, is_wide ? g->callees->wide_leaf : g->callees->leaf);
        call.argument_count = is_wide ? COUNT_OF(arguments) : 2;
        call.returns = is_wide ? VRETURNS_DOUBLE : VRETURNS_WORD;
        *(is_wide ? double_variable(g) : integer_variable(g)) = vasm_call(g->unit, &call).first;
        return;
    }
    if (call.kind == VCALL_FULL) {
        choose_full_callee(g, &call);
        call.argument_count = 3;
        call.returns = VRETURNS_TWO_WORDS;
    } else {
        call.argument_count = below(g, 4);
        call.callee = vasm_pointer(g->unit, g->callees->preserving[call.argument_count]);
    }
    if (below(g, 2))
        call.exit = (VcallExit){any_width(g), VCC_TEST_ZERO, call.kind == VCALL_FULL && below(g, 2), 0x1F};
    if (call.exit.width && below(g, 4) == 0) {
        call.exit.cc = below(g, VCC_TEST_NONZERO + 1);
        call.exit.value = (int32_t)random_integer(&g->seed);
    }
    call.state = state(g);
    Vresults results = vasm_call(g->unit, &call);
    *integer_variable(g) = results.first;
    if (results.second.id)
        *integer_variable(g) = results.second;
}

static Vblock *new_block(Generator *g, bool may_be_cold)
{
    return vasm_block(g->unit, 1 + below(g, 8U << (2 * g->depth)),
                      may_be_cold && below(g, 3) == 0 ? VASM_COLD : VASM_HOT);
}

static Merge new_merge(Generator *g)
{
    Merge merge = {new_block(g, below(g, 20) == 0), {{{0}}}};
    for (uint32_t i = 0; i < g->count; i++)
        merge.parameters.items[i] =
            vasm_parameter(g->unit, merge.block, i < g->integer_count ? VCLASS_GENERAL : VCLASS_DOUBLE);
    return merge;
}

static void enter(Generator *g, Vblock *block, Variables variables)
{
    vasm_switch_to(g->unit, block);
    g->variables = variables;
    g->state.values = NULL;
}

static void statements(Generator *g, uint32_t count);

static void finish_program(Generator *g)
{
    Vreg results[] = {integer(g), integer(g)};
    if (below(g, 4))
        vasm_return(g->unit, results[0], results[1]);
    else
        vasm_exit(g->unit, state(g));
}

/* Each arm runs some statements and goes to the merge; now and then it leaves the loop or the program. */
static void fill_arms(Generator *g, Vblock *const *arms, uint32_t count, const Merge *merge)
{
    Variables before = g->variables;
    for (uint32_t i = 0; i < count; i++) {
        enter(g, arms[i], before);
        statements(g, below(g, 5));
        uint32_t way = i ? below(g, 40) : 40;
        if (way == 0)
            finish_program(g);
        else
            vasm_jump(g->unit, way < 5 && g->loop_exit ? g->loop_exit->block : merge->block,
                      g->variables.items, g->count);
    }
    enter(g, merge->block, merge->parameters);
}

/* Branches on a flag that two paths set, as a short-circuit operator does. */
static void branch_on_flag(Generator *g, Vblock *const *arms)
{
    Vblock *second = new_block(g, true);
    Vblock *test = new_block(g, false);
    Vreg flag = vasm_parameter(g->unit, test, VCLASS_GENERAL);
    Vcond first = condition(g);
    Variables before = g->variables;
    vasm_branch_with(g->unit, first, (Vedge){test, VREGS(vasm_int(g->unit, below(g, 2)))},
                     (Vedge){second, NULL, 0});
    enter(g, second, before);
    vasm_jump(g->unit, test, VREGS(vasm_set(g->unit, condition(g))));
    enter(g, test, before);
    vasm_branch(g->unit, vcond_nonzero(g->unit, W32, flag), arms[0], arms[1]);
}

/* Tests a count and changes it on one side, as retaining and releasing do. */
static void branch_on_count(Generator *g, Vblock **arms)
{
    Vaddr counter = random_address(g);
    Vwidth width = arithmetic_width(g);
    Vblock *change = new_block(g, true);
    vasm_store(g->unit, width, counter, small_index(g, 3));
    Vreg count = vasm_load(g->unit, width, counter);
    vasm_branch(g->unit, vcond(below(g, 3), width, count, vasm_int(g->unit, 1)), arms[0], change);
    vasm_switch_to(g->unit, change);
    vasm_add_to_memory(g->unit, width, counter, vasm_int(g->unit, below(g, 2) ? -1 : 1));
    vasm_jump(g->unit, arms[1], NULL, 0);
}

static void fork_and_join(Generator *g)
{
    Vblock *arms[] = {new_block(g, true), new_block(g, true), new_block(g, true)};
    Merge merge = new_merge(g);
    uint32_t count = 2;
    switch (below(g, 8)) {
    case 0:
        vasm_jump_table(g->unit, small_index(g, 3), (Vblock *[]){arms[1], arms[0], arms[2], arms[1]}, 4);
        count = 3;
        break;
    case 2: branch_on_flag(g, arms); break;
    case 5: branch_on_count(g, arms); break;
    case 3:
    case 4: {
        Vcond test = condition(g);
        vasm_branch_with(g->unit, test, (Vedge){arms[0], NULL, 0},
                         (Vedge){merge.block, g->variables.items, g->count});
        count = 1;
        break;
    }
    default: vasm_branch(g->unit, condition(g), arms[0], arms[1]);
    }
    fill_arms(g, arms, count, &merge);
}

static void loop(Generator *g)
{
    Vunit *unit = g->unit;
    Merge header = new_merge(g);
    Merge exit = new_merge(g);
    Vreg turns = vasm_parameter(unit, header.block, VCLASS_GENERAL);
    Vreg arguments[MOST_VARIABLES + 1];
    memcpy(arguments, g->variables.items, sizeof g->variables);
    arguments[g->count] = vasm_int(unit, 1 + below(g, MOST_TURNS));
    vasm_jump(unit, header.block, arguments, g->count + 1);

    enter(g, header.block, header.parameters);
    const Merge *outer_exit = g->loop_exit;
    g->loop_exit = &exit;
    statements(g, 1 + below(g, 8));
    g->loop_exit = outer_exit;
    memcpy(arguments, g->variables.items, sizeof g->variables);
    arguments[g->count] = vasm_sub(unit, W64, turns, vasm_int(unit, 1));
    vasm_branch_with(unit, vcond_nonzero(unit, W64, arguments[g->count]),
                     (Vedge){header.block, arguments, g->count + 1},
                     (Vedge){exit.block, arguments, g->count});
    enter(g, exit.block, exit.parameters);
}

/* Rotating variables gives parallel moves their cycles. */
static void exchange(Vreg *a, Vreg *b)
{
    Vreg first = *a;
    *a = *b;
    *b = first;
}

static void statement(Generator *g)
{
    uint32_t choice = below(g, 24);
    if (below(g, g->call_rarity) == 0) {
        call_something(g);
    } else if (choice < 4 && g->depth < DEEPEST_NESTING) {
        g->depth++;
        (choice ? fork_and_join : loop)(g);
        g->depth--;
    } else if (choice == 4) {
        Vcond test =
            below(g, 8) ? vcond(VCC_EQ, W8, *integer_variable(g), vasm_int(g->unit, 77)) : condition(g);
        vasm_exit_if(g->unit, test, state(g));
    } else if (choice < 7) {
        exchange(integer_variable(g), integer_variable(g));
        exchange(double_variable(g), double_variable(g));
    } else if (choice < 10) {
        write_memory(g);
    } else {
        Vreg value = choice < 14 ? double_operation(g) : integer_operation(g);
        *(choice < 14 ? double_variable(g) : integer_variable(g)) = value;
    }
}

static void statements(Generator *g, uint32_t count)
{
    for (; count && g->budget; count--) {
        g->budget--;
        statement(g);
    }
}

Vunit *random_program(Arena *arena, uint64_t seed, uint32_t size, const Callees *callees,
                      const Playground *playground)
{
    Vunit *unit = vasm_unit_new(arena, 1);
    Generator g = {.unit = unit, .seed = seed, .callees = callees, .playground = playground, .budget = size};
    g.integer_count = 1 + below(&g, MOST_VARIABLES / 2);
    g.count = g.integer_count + 1 + below(&g, MOST_VARIABLES / 2);
    g.call_rarity = 4 << below(&g, 4);
    /* A large area puts the spill slots out of the reach of short offsets. */
    vasm_set_frame_area(unit, RANDOM_AREA_SIZE << (below(&g, 4) ? 0 : below(&g, 13)));
    for (int32_t offset = 0; offset < RANDOM_AREA_SIZE; offset += 8)
        vasm_store(unit, W64, vaddr_frame(unit, offset), vasm_argument(unit, offset / 8 % 4));
    for (uint32_t i = 0; i < g.count; i++) {
        Vreg value =
            i < 4 ? vasm_argument(unit, i) : vasm_load(unit, W64, vaddr(vasm_pinned(unit), (int32_t)i * 8));
        g.variables.items[i] = i < g.integer_count ? value : vasm_int_to_double(unit, value);
    }
    statements(&g, size);
    if (below(&g, 2))
        vasm_exit(unit, vasm_state(unit, ++g.next_tag, g.variables.items, g.count));
    else
        finish_program(&g);
    return unit;
}
