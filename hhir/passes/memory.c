/*
 * Load and store elimination.
 *
 * A walk in block order carries a short list of what memory is known to hold. A load of a known
 * location becomes that value. A store goes if the location holds its value already, writes only
 * the payload if the tag is right, and makes an earlier store needless if nothing could have seen
 * that one. A merge keeps what all its predecessors agree on; a loop header also drops what
 * anything in the loop may write, so one walk is enough.
 */
#include "hhir/passes/passes.h"

#include "base/bitset.h"
#include "hhir/passes/simplify.h"

enum { MOST_FACTS = 48, NO_FIELD = -1 };

typedef struct Location {
    Instr *base;
    AliasKind alias;
    int32_t offset;
    int32_t field; /* or NO_FIELD, for a Value */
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
    return (a->op == IR_ALLOC_OBJECT || a->op == IR_ALLOC_ARRAY) && b->id < a->id;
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

static void forget_written(Facts *facts, const Instr *instr)
{
    Location written;
    AliasSet writes = instr_effects(instr).writes;
    bool is_store = writes && find_location(instr, &written);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < facts->count; i++) {
        Location known = facts->items[i].location;
        if (is_store ? !may_overlap(written, known) : !(writes & 1U << known.alias))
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
        store->op = known->unseen_store->op == IR_STORE ? IR_STORE : store->op;
        ir_remove(known->unseen_store);
    } else if (known && store->op == IR_STORE && have_one_tag(ir_resolve(known->value), value)) {
        store->op = IR_STORE_PAYLOAD;
    }
    forget_written(facts, store);
    learn(facts, (Fact){location, value, store});
}

static void visit_block(IrUnit *unit, Block *block, Facts *facts)
{
    block_each(instr, block) {
        Location location;
        ir_resolve_operands(instr);
        if (!simplify_in_pass(unit, instr))
            continue;
        if (!find_location(instr, &location)) {
            note_reads(facts, instr_effects(instr).reads);
            forget_written(facts, instr);
        } else if (instr->type.bits) {
            visit_load(unit, facts, instr, location);
        } else {
            visit_store(facts, instr, location);
        }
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

static void forget_written_in_loop(IrUnit *unit, Facts *facts, Block *header)
{
    BitSet seen = bitset_new(unit->arena, unit->order.count);
    BlockList pending = {0};
    vec_push(unit->arena, &pending, header);
    bitset_add(seen, header->order);
    while (pending.count && facts->count) {
        const Block *block = vec_pop(&pending);
        block_each(instr, block)
            forget_written(facts, instr);
        vec_each(predecessor, &block->predecessors) {
            if ((*predecessor)->order > header->order && !bitset_has(seen, (*predecessor)->order)) {
                bitset_add(seen, (*predecessor)->order);
                vec_push(unit->arena, &pending, *predecessor);
            }
        }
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
    if (is_header)
        forget_written_in_loop(unit, facts, block);
}

void pass_memory(IrUnit *unit)
{
    const Facts **at_end = arena_array(unit->arena, const Facts *, unit->order.count);
    vec_each(block, &unit->order) {
        Facts facts;
        find_facts_at_start(unit, *block, at_end, &facts);
        visit_block(unit, *block, &facts);
        at_end[(*block)->order] = arena_copy(unit->arena, &facts, size_of(&facts));
    }
}
