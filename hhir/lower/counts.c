/*
 * Retaining and releasing.
 *
 * The last release of a value calls the runtime, through a stub that saves every register. But what a region
 * has made itself, it mostly frees too, and it knows the size and the fields. There the free is inline. Its
 * fields are let go in order, and emptied as they are; so at the first that would have to be freed in its
 * turn, the call can take over and do the rest.
 */
#include "hhir/lower/blocks.h"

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

enum { MOST_FIELDS_FREED_INLINE = 6 };

typedef enum FieldContent {
    HOLDS_LIKELY_NO_COUNT,
    HOLDS_ANY,      /* a reference among them */
    HOLDS_PROPERTY, /* the same, but a reference would have to be told */
} FieldContent;

/* A block whose Values lie in a row. It has no size class if it is not to be freed inline. */
typedef struct KnownBlock {
    unsigned size_class;
    size_t offset;
    uint32_t count;
    uint32_t first; /* to be let go; those before it come last */
    FieldContent fields[MOST_FIELDS_FREED_INLINE];
} KnownBlock;

static FieldContent content_of_property(const Property *property)
{
    return type_maybe_counted(type_of_hint(&property->type)) ? HOLDS_PROPERTY : HOLDS_LIKELY_NO_COUNT;
}

/* Objects of a class that holds no containers come and go quickly, wherever they were made. */
static KnownBlock known_instance(const Class *cls, bool is_made_here)
{
    if (!(cls->flags & CLASS_PLAIN_FREE) || cls->slot_count > MOST_FIELDS_FREED_INLINE)
        return (KnownBlock){0};
    KnownBlock block = {cls->size_class, offsetof(Object, properties), cls->slot_count};
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        if (!is_made_here && type_maybe(type_of_hint(&cls->slots[slot]->type), T_CONTAINER))
            return (KnownBlock){0};
        block.fields[slot] = content_of_property(cls->slots[slot]);
    }
    return block;
}

/* Its elements may have been assigned since, but it cannot have grown. */
static KnownBlock known_array(const Instr *array)
{
    const ArrayData *data = instr_extra(array, Array);
    KnownBlock block = {size_class_of_array(data), offsetof(VectorArray, values)};
    for (const Instr *instr = array->next; instr && (instr->op == IR_STORE || instr->op == IR_RETAIN);
         instr = instr->next) {
        if (instr->op == IR_STORE && instr->args[0] == array && block.count < MOST_FIELDS_FREED_INLINE)
            block.fields[block.count++] =
                type_maybe_counted(instr->args[1]->type) ? HOLDS_ANY : HOLDS_LIKELY_NO_COUNT;
    }
    return block.count == data->count ? block : (KnownBlock){0};
}

/* Its context comes just before its captures, but goes after them. */
static KnownBlock known_closure(const Func *func)
{
    _Static_assert(offsetof(Closure, captures) == offsetof(Closure, context) + sizeof(Value), "in a row");
    uint32_t count = func->decl->capture_count + 1;
    if (func->decl->static_count || count > MOST_FIELDS_FREED_INLINE)
        return (KnownBlock){0};
    KnownBlock block = {size_class_of_closure(func), offsetof(Closure, context), count, .first = 1};
    for (uint32_t i = 0; i < count; i++)
        block.fields[i] = HOLDS_ANY;
    return block;
}

static KnownBlock known_block(Instr *value)
{
    const Instr *root = ir_root(value);
    const Class *cls = type_exact_class(type_restrict(value->type, T_HEAP));
    if (root->op == IR_ALLOC_ARRAY)
        return known_array(root);
    if (root->op == IR_ALLOC_CLOSURE)
        return known_closure(instr_extra(root, Closure)->func);
    return cls ? known_instance(cls, root->op == IR_ALLOC_OBJECT) : (KnownBlock){0};
}

static void release_field(Lowering *l, Vaddr field, FieldContent content, Vblock *otherwise)
{
    Vunit *v = l->v;
    Vreg tag = vasm_load(v, W32, vaddr_plus(field, offsetof(Value, type)));
    Vcond is_counted = vcond(VCC_UGE, W32, tag, imm(l, TYPE_FIRST_COUNTED));
    if (content == HOLDS_LIKELY_NO_COUNT) {
        branch_away_if(l, is_counted, otherwise);
        return;
    }
    Vblock *done = likely_block(l);
    branch_away_if(l, vcond_not(is_counted), done);
    if (content == HOLDS_PROPERTY)
        branch_away_if(l, vcond(VCC_EQ, W32, tag, imm(l, TYPE_REF)), otherwise);
    Vreg held = vasm_load(v, W64, field), count = vasm_load(v, W32, count_at(held));
    branch_away_if(l, vcond(VCC_LT, W32, count, imm(l, 0)), done);
    branch_away_if(l, vcond(VCC_EQ, W32, count, imm(l, 1)), otherwise);
    vasm_store(v, W32, count_at(held), vasm_sub(v, W32, count, imm(l, 1)));
    store_tag(l, field, imm(l, TYPE_NULL));
    fall_into(l, done, NULL, 0);
}

static void return_object_id(Lowering *l, Vreg object)
{
    Vunit *v = l->v;
    Vaddr first_free = in_request(l, offsetof(Request, objects.first_free));
    Vreg id = vasm_load(v, W32, vaddr(object, offsetof(Object, id))), next = vasm_load(v, W32, first_free);
    vasm_store(v, W64, object_table_entry(l, id), vasm_address_of(v, vaddr_indexed(next, next, 1, 1)));
    vasm_store(v, W32, first_free, id);
}

static void free_known_block(Lowering *l, const Instr *value, const KnownBlock *known, Vblock *otherwise)
{
    Vreg block = word_of(l, value);
    bool is_object = type_maybe(value->type, T_OBJECT);
    if (is_object)
        branch_away_if(l,
                       vcond_nonzero(l->v, W8, vasm_load(l->v, W8, vaddr(block, offsetof(Counted, flags)))),
                       otherwise);
    for (uint32_t i = 0; i < known->count; i++) {
        uint32_t field = (i + known->first) % known->count;
        release_field(l, vaddr(block, (int32_t)(known->offset + field * sizeof(Value))), known->fields[field],
                      otherwise);
    }
    if (is_object)
        return_object_id(l, block);
    push_free_block(l, block, free_list(l, known->size_class));
}

static const void *destroyer_of(Type type)
{
    TypeBits bits = type.bits & T_HEAP;
    if (!(bits & ~T_ARRAY))
        return (const void *)helper_destroy_array;
    return bits == T_OBJECT ? (const void *)helper_destroy_object : (const void *)helper_destroy;
}

static void lower_destroy(Lowering *l, const Instr *release, const KnownBlock *known, Vblock *done)
{
    const Instr *value = release->args[0];
    bool is_string = !type_maybe(value->type, T_CONTAINER);
    if (frees_inline && (is_string || known->size_class)) {
        Vblock *by_call = unlikely_block(l, VASM_COLD);
        if (is_string)
            free_small_string(l, word_of(l, value), by_call);
        else
            free_known_block(l, value, known, by_call);
        vasm_jump(l->v, done, NULL, 0);
        vasm_switch_to(l->v, by_call);
    }
    Vcall call = {VCALL_PRESERVING, address_constant(l, destroyer_of(value->type)),
                  .arguments = VREGS(word_of(l, value)), VRETURNS_WORD, lower_state(l, release->state)};
    if (release->exits_on_throw)
        call.exit = (VcallExit){W8, VCC_NE};
    vasm_call(l->v, &call);
    fall_into(l, done, NULL, 0);
}

static void lower_release(Lowering *l, const Instr *release)
{
    const Instr *value = release->args[0];
    Vreg block = word_of(l, value);
    KnownBlock known = known_block(release->args[0]);
    Vblock *done = likely_block(l), *destroy = unlikely_block(l, known.size_class ? VASM_HOT : VASM_COLD);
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
    lower_destroy(l, release, &known, done);
}

bool lower_count(Lowering *l, const Instr *instr)
{
    if (instr->op == IR_RETAIN)
        lower_retain(l, instr->args[0]);
    else if (instr->op == IR_RELEASE)
        lower_release(l, instr);
    return instr->op == IR_RETAIN || instr->op == IR_RELEASE;
}
