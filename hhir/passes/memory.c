/*
 * Load and store elimination.
 *
 * A walk in block order carries a short list of what memory is known to hold. A load of a known
 * location becomes that value. A store goes if the location holds its value already, writes only
 * the payload if the tag is right, and makes an earlier store needless if nothing could have seen
 * that one. A merge keeps what all its predecessors agree on; a loop header also drops what
 * anything in the loop may write, so one walk is enough.
 *
 * The list also says which arrays have one owner. Separating such an array again changes nothing. So
 * once a loop's peeled turn has written to an array, the other turns write to the very same value,
 * and its layout and length become invariants.
 */
#include "hhir/passes/passes.h"

#include "base/bitset.h"
#include "hhir/passes/simplify.h"

enum { MOST_FACTS = 48, NO_FIELD = -1, SOLE_OWNER = -2, DEEPEST_MERGE = 6 };

typedef struct Location {
    Instr *base;
    AliasKind alias;
    int32_t offset;
    int32_t field; /* NO_FIELD for a Value; SOLE_OWNER for the fact that `base` has one owner */
} Location;

typedef struct Fact {
    Location location;
    Instr *value;
    Instr *unseen_store; /* in this block, if nothing has read memory since */
} Fact;

typedef struct Facts {
    uint32_t count;
    Fact items[MOST_FACTS];
} Facts;

static bool find_location(const Instr *instr, Location *location)
{
    if (instr_info[instr->op].extra == EXTRA_Memory && instr->op != IR_ADDRESS_OF) {
        const MemoryData *memory = instr_extra(instr, Memory);
        *location = (Location){ir_root(instr->args[0]), memory->alias, memory->offset.bytes, NO_FIELD};
        return true;
    }
    if (instr_info[instr->op].extra != EXTRA_Field || instr_flags(instr) & INSTR_NUMBERED)
        return false;
    FieldId field = instr_extra(instr, Field)->field;
    *location = (Location){ir_root(instr->args[0]), field_info[field].alias, 0, (int32_t)field};
    return true;
}

static bool is_same(Location a, Location b)
{
    return a.base == b.base && a.offset == b.offset && a.field == b.field && a.alias == b.alias;
}

/* A new block is not anything that existed before it. */
static bool is_newer_block(const Instr *a, const Instr *b)
{
    return (a->op == IR_ALLOC_OBJECT || a->op == IR_ALLOC_ARRAY || a->op == IR_ALLOC_CLOSURE) &&
           b->id < a->id;
}

static bool may_overlap(Location a, Location b)
{
    if (a.field != b.field || !(alias_overlaps(a.alias) & 1U << b.alias))
        return false;
    if (a.base == b.base)
        return a.offset == b.offset;
    /* The base of an element may point into its block; any other is the block's start. */
    bool have_whole_bases = a.alias == b.alias && a.alias != ALIAS_ELEMENT && a.alias != ALIAS_UNKNOWN;
    if (have_whole_bases && a.offset != b.offset)
        return false;
    return a.alias != ALIAS_FIXED && !is_newer_block(a.base, b.base) && !is_newer_block(b.base, a.base);
}

static const Fact *find_fact(const Facts *facts, Location location)
{
    for (uint32_t i = 0; i < facts->count; i++) {
        if (is_same(facts->items[i].location, location))
            return &facts->items[i];
    }
    return NULL;
}

static void learn(Facts *facts, Fact fact)
{
    if (facts->count == MOST_FACTS)
        memmove(facts->items, facts->items + 1, --facts->count * sizeof(Fact));
    facts->items[facts->count++] = fact;
}

static Location ownership_of(Instr *array)
{
    return (Location){ir_root(array), ALIAS_FIXED, 0, SOLE_OWNER};
}

static bool has_one_owner(const Facts *facts, Instr *value)
{
    return type_maybe(value->type, T_ARRAY) && find_fact(facts, ownership_of(value));
}

static bool gives_sole_array(const Instr *instr)
{
    return instr->op == IR_ALLOC_ARRAY || ir_array_to_own(instr);
}

/* A copy shares the elements, but one that was separated lies in an array that was too, and needs no copy. */
static bool may_share_arrays(const Instr *instr)
{
    switch (instr->op) {
    case IR_RETAIN: return type_maybe(instr->args[0]->type, T_ARRAY);
    case IR_RELEASE: return instr->state;
    case IR_CALL_HELPER: return instr_effects(instr).writes;
    default: return !ir_array_to_own(instr) && instr_effects(instr).sees_counts;
    }
}

static void forget_owners(Facts *facts)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < facts->count; i++) {
        if (facts->items[i].location.field != SOLE_OWNER)
            facts->items[kept++] = facts->items[i];
    }
    facts->count = kept;
}

typedef struct Write {
    const Instr *instr;
    AliasSet aliases;
    bool is_store; /* and then only to this location */
    Location location;
} Write;

static Write write_of(const Instr *instr)
{
    Write write = {instr, instr_effects(instr).writes};
    write.is_store = write.aliases && find_location(instr, &write.location);
    return write;
}

/* A store cannot have been to a value whose tag is not one that it replaces. */
static bool may_change(const Facts *facts, const Write *write, const Fact *known)
{
    if (!write->is_store)
        return write->aliases & 1U << known->location.alias;
    if (!may_overlap(write->location, known->location))
        return false;
    const Instr *store = write->instr;
    if (store->op == IR_STORE || write->location.field != NO_FIELD)
        return true;
    Instr *value = ir_resolve(known->value);
    if (store->op != IR_SEPARATE_IN && is_same(write->location, known->location))
        return true;
    if (store->op == IR_STORE_OVER_PLAIN)
        return type_maybe(value->type, T_NULL | T_BOOL | T_NUMBER);
    return type_bits_tags(value->type.bits) & type_bits_tags(store->args[1]->type.bits) &&
           !(store->op == IR_SEPARATE_IN && has_one_owner(facts, value));
}

static void forget_written(Facts *facts, const Instr *instr)
{
    Write write = write_of(instr);
    if (!write.aliases)
        return;
    bool is_changed[MOST_FACTS];
    for (uint32_t i = 0; i < facts->count; i++)
        is_changed[i] = may_change(facts, &write, &facts->items[i]);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < facts->count; i++) {
        if (!is_changed[i])
            facts->items[kept++] = facts->items[i];
    }
    facts->count = kept;
}

static void note_reads(Facts *facts, AliasSet reads)
{
    for (uint32_t i = 0; reads && i < facts->count; i++) {
        if (reads & 1U << facts->items[i].location.alias)
            facts->items[i].unseen_store = NULL;
    }
}

static void visit_load(IrUnit *unit, Facts *facts, Instr *load, Location location)
{
    const Fact *known = find_fact(facts, location);
    if (!known) {
        note_reads(facts, instr_effects(load).reads);
        learn(facts, (Fact){location, load});
        return;
    }
    instr_become(unit, load, IR_ASSERT_TYPE, NO_EXTRA, ARGS(ir_resolve(known->value)));
    simplify_in_pass(unit, load);
}

static bool have_one_tag(const Instr *a, const Instr *b)
{
    /* The payload of an UNDEF property says why it is. */
    return type_has_one_tag(a->type) && type_has_one_tag(b->type) && type_tag(a->type) == type_tag(b->type) &&
           a->type.bits != T_UNDEF;
}

static void visit_store(Facts *facts, Instr *store, Location location)
{
    const Fact *known = find_fact(facts, location);
    Instr *value = store->args[1];
    if (known && ir_root(known->value) == ir_root(value)) {
        ir_remove(store);
        return;
    }
    if (known && known->unseen_store) {
        store->op = known->unseen_store->op == IR_STORE_PAYLOAD ? store->op : known->unseen_store->op;
        ir_remove(known->unseen_store);
    } else if (known && location.field == NO_FIELD && have_one_tag(ir_resolve(known->value), value)) {
        store->op = IR_STORE_PAYLOAD;
    }
    forget_written(facts, store);
    learn(facts, (Fact){location, value, store});
}

static void narrow_facts(Facts *facts, Instr *refinement)
{
    const Instr *root = ir_root(refinement);
    for (Fact *fact = facts->items; fact < facts->items + facts->count; fact++) {
        if (ir_root(fact->value) == root && type_is_subtype(refinement->type, ir_resolve(fact->value)->type))
            fact->value = refinement;
    }
}

static void visit_other(Facts *facts, Instr *instr)
{
    Location location;
    note_reads(facts, instr_effects(instr).reads);
    if (may_share_arrays(instr))
        forget_owners(facts);
    forget_written(facts, instr);
    if (find_location(instr, &location)) {
        Fact *known = (Fact *)find_fact(facts, location);
        if (known)
            known->value = instr;
        else
            learn(facts, (Fact){location, instr});
    }
    if (gives_sole_array(instr))
        learn(facts, (Fact){ownership_of(instr), instr});
    else if (instr_is(instr, INSTR_REFINES))
        narrow_facts(facts, instr);
}

static void visit_block(IrUnit *unit, Block *block, Facts *facts)
{
    block_each(instr, block) {
        Location location;
        ir_resolve_operands(instr);
        Instr *array = ir_array_to_own(instr);
        if ((instr->op == IR_SEPARATE || instr->op == IR_SEPARATE_IN) && has_one_owner(facts, array)) {
            unit->has_new_invariants |= ir_root(array)->block != block;
            instr_become(unit, instr, IR_ASSERT_TYPE, NO_EXTRA, ARGS(array));
        }
        bool may_exit = instr->state;
        if (!simplify_in_pass(unit, instr))
            continue;
        if (may_exit) /* a check that must fail has just left its exit to a guard that the walk has passed */
            note_reads(facts, ALIASES_ALL);
        if (array || !find_location(instr, &location))
            visit_other(facts, instr);
        else if (instr->type.bits)
            visit_load(unit, facts, instr, location);
        else
            visit_store(facts, instr, location);
    }
    note_reads(facts, UINT32_MAX);
}

static void keep_common(Facts *facts, const Facts *other)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < facts->count; i++) {
        const Fact *match = find_fact(other, facts->items[i].location);
        if (!match || ir_root(match->value) != ir_root(facts->items[i].value))
            continue;
        facts->items[kept] = facts->items[i];
        if (match->value != facts->items[kept].value)
            facts->items[kept].value = ir_root(match->value);
        kept++;
    }
    facts->count = kept;
}

static BlockList blocks_of_loop(IrUnit *unit, Block *header)
{
    BitSet seen = bitset_new(unit->arena, unit->order.count);
    BlockList blocks = {0};
    vec_push(unit->arena, &blocks, header);
    for (uint32_t i = 0; i < blocks.count; i++) {
        const Block *block = blocks.items[i];
        vec_each(predecessor, &block->predecessors) {
            if ((*predecessor)->order > header->order && !bitset_has(seen, (*predecessor)->order)) {
                bitset_add(seen, (*predecessor)->order);
                vec_push(unit->arena, &blocks, *predecessor);
            }
        }
    }
    return blocks;
}

static bool loop_may_share_arrays(BlockList loop)
{
    vec_each(block, &loop) {
        block_each(instr, *block) {
            if (may_share_arrays(instr))
                return true;
        }
    }
    return false;
}

static void forget_written_in_loop(Facts *facts, BlockList loop)
{
    for (uint32_t i = 0; i < loop.count && facts->count; i++) {
        block_each(instr, loop.items[i])
            forget_written(facts, instr);
    }
}

/* Whether the loop writes the float, but only by stores of floats to the very location. */
static bool accumulates(const Facts *facts, const Fact *fact, BlockList loop)
{
    bool is_stored = false;
    vec_each(block, &loop) {
        block_each(instr, *block) {
            Write write = write_of(instr);
            if (!may_change(facts, &write, fact))
                continue;
            if (!write.is_store || !is_same(write.location, fact->location) ||
                !type_is(instr->args[1]->type, T_FLOAT))
                return false;
            is_stored = true;
        }
    }
    return is_stored;
}

static void pass_along(IrUnit *unit, Instr *jump, Instr *value)
{
    Instr **args = arena_array(unit->arena, Instr *, jump->arg_count + 1);
    for (uint32_t i = 0; i < jump->arg_count; i++)
        args[i] = jump->args[i];
    args[jump->arg_count++] = value;
    jump->args = args;
}

/*
 * A float takes several times as long to come back from a store as to be added to, so a sum in memory also
 * goes round its loop in a parameter. Each back edge loads it, until the walk gets there.
 */
static Instr *carry_round_loop(IrUnit *unit, Block *header, const Fact *fact)
{
    Location at = fact->location;
    vec_each(predecessor, &header->predecessors) {
        Instr *value = ir_resolve(fact->value);
        if ((*predecessor)->order >= header->order) {
            value = ir_instr(unit, IR_LOAD, type_of(T_FLOAT), EXTRA(Memory, at.alias, {at.offset}),
                             ARGS(at.base));
            ir_insert_before((*predecessor)->last, value);
        }
        pass_along(unit, (*predecessor)->last, value);
    }
    return ir_param(unit, header, type_of(T_FLOAT));
}

static void keep_what_holds_in_loop(IrUnit *unit, Facts *facts, BlockList loop)
{
    enum { MOST_SUMS = 4 };
    Fact sums[MOST_SUMS];
    uint32_t count = 0;
    for (const Fact *fact = facts->items; fact < facts->items + facts->count && count < MOST_SUMS; fact++) {
        if (type_is(ir_resolve(fact->value)->type, T_FLOAT) && accumulates(facts, fact, loop))
            sums[count++] = (Fact){fact->location, carry_round_loop(unit, loop.items[0], fact)};
    }
    forget_written_in_loop(facts, loop);
    while (count--)
        learn(facts, sums[count]);
}

/* In a loop that shares nothing: whether the value is the header's parameter, or an array that the loop
 * owned. */
static bool stays_sole(const Instr *value, const Instr *param, unsigned depth)
{
    if (value == param)
        return true;
    if (!value->block || !block_dominates(param->block, value->block))
        return false;
    if (value->op != IR_PARAM || value->block == param->block || depth == DEEPEST_MERGE)
        return gives_sole_array(value);
    vec_each(predecessor, &value->block->predecessors) {
        if (!stays_sole(ir_root(param_input(value, *predecessor)), param, depth + 1))
            return false;
    }
    return true;
}

static void learn_owners_of_params(const Block *block, const Facts *const *at_end, Facts *facts)
{
    vec_each(param, &block->params) {
        bool is_sole = type_is((*param)->type, T_ARRAY);
        for (uint32_t i = 0; i < block->predecessors.count && is_sole; i++) {
            const Block *from = block->predecessors.items[i];
            Instr *value = ir_root(param_input(*param, from));
            is_sole = at_end[from->order] ? has_one_owner(at_end[from->order], value)
                                          : stays_sole(value, *param, 0);
        }
        if (is_sole)
            learn(facts, (Fact){ownership_of(*param), *param});
    }
}

static size_t size_of(const Facts *facts)
{
    return offsetof(Facts, items) + facts->count * sizeof(Fact);
}

/* `at_end` is by order, and NULL for a block that is yet to be visited: the source of a back edge. */
static void find_facts_at_start(IrUnit *unit, Block *block, const Facts *const *at_end, Facts *facts)
{
    facts->count = 0;
    bool is_first = true, is_header = false;
    vec_each(predecessor, &block->predecessors) {
        const Facts *incoming = at_end[(*predecessor)->order];
        if (incoming && is_first)
            memcpy(facts, incoming, size_of(incoming));
        else if (incoming)
            keep_common(facts, incoming);
        is_header |= !incoming;
        is_first &= !incoming;
    }
    BlockList loop = is_header ? blocks_of_loop(unit, block) : (BlockList){0};
    if (loop_may_share_arrays(loop))
        forget_owners(facts);
    else
        learn_owners_of_params(block, at_end, facts);
    if (is_header)
        keep_what_holds_in_loop(unit, facts, loop);
}

void pass_memory(IrUnit *unit)
{
    const Facts **at_end = arena_array(unit->arena, const Facts *, unit->order.count);
    vec_each(block, &unit->order) {
        Facts facts;
        block_simplify_params(*block);
        find_facts_at_start(unit, *block, at_end, &facts);
        visit_block(unit, *block, &facts);
        at_end[(*block)->order] = arena_copy(unit->arena, &facts, size_of(&facts));
    }
}
