/* Making arrays. */
#include "hhir/gen/ops/arrays/elements.h"

#include "vm/bytecode/unwind_order.h"

enum { LARGEST_INLINE_ARRAY = 32 };

static Instr *gather_with_room(Gen *g, GenSlot first, uint32_t count, const Shape *shape, uint32_t spare)
{
    if (!count)
        return emit_const(g, value_array(array_empty()));
    Type type = shape ? type_of_record(shape) : type_of(T_PACKED);
    Instr *array = emit_full(g, IR_ALLOC_ARRAY, type, EXTRA(Array, count, shape, spare), NO_ARGS);
    for (uint32_t i = 0; i < count; i++)
        emit_store(g, array, gen_vector_memory(i), slot_give_to_heap(g, first + (GenSlot)i));
    return array;
}

Instr *gen_gather(Gen *g, GenSlot first, uint32_t count, const Shape *shape)
{
    return gather_with_room(g, first, count, shape, 0);
}

bool gen_can_gather(uint32_t count)
{
    return count <= LARGEST_INLINE_ARRAY;
}

bool gen_new_array(Gen *g)
{
    const Insn *insn = gen_insn(g);
    const Shape *shape = insn->opcode == OP_NEW_RECORD ? gen_constant_operand(g, AT_D).pointer : NULL;
    enum { USUAL_SPREAD = 6 };
    uint32_t spare = !shape && insn->mode == LIST_OF_ARGUMENTS ? USUAL_SPREAD : 0;
    if (gen_can_gather(insn->c + spare))
        gen_finish(g, owned(gather_with_room(g, gen_operand_slot(g, AT_B), insn->c, shape, spare)));
    else
        gen_exec_leaf(g);
    return true;
}

/* Whether the first element that the literal gets has a computed name, which a list would be converted for.
 */
static bool starts_with_computed_name(const Gen *g)
{
    enum { FARTHEST = 16 };
    const Insn *insn = gen_insn(g), *end = g->frame->decl->code + g->frame->decl->code_length;
    for (const Insn *next = insn + 1; next < end && next < insn + FARTHEST; next++) {
        if (next->opcode == OP_ADD_ELEMENT && operand_index(next->b) == operand_index(insn->a))
            return site_value(gen_site(g) + (next - insn), (SitePart)AT_C)->bits == T_STRING;
    }
    return false;
}

bool gen_empty_array(Gen *g)
{
    Instr *room = emit_int(g, gen_insn(g)->b);
    gen_finish(g, owned(!gen_insn(g)->b ? emit_const(g, value_array(array_empty()))
                        : starts_with_computed_name(g)
                            ? emit_helper(g, HELPER_NEW_HASH, type_of(T_HASH), ARGS(room))
                            : emit_helper(g, HELPER_NEW_ARRAY, type_of(T_PACKED), ARGS(room))));
    return true;
}

bool gen_add_spread(Gen *g)
{
    GenSlot literal = gen_operand_slot(g, AT_B);
    if (gen_seen(g, AT_B)->bits != T_PACKED || gen_seen(g, AT_D)->bits != T_PACKED)
        return false;
    Instr *list = gen_read(g, AT_D, false).value;
    if (!list)
        return false;
    list = emit_check_type(g, list, type_of(T_PACKED));
    Instr *array = emit_check_type(g, slot_value(g, literal), type_of(T_PACKED));
    slot_own_alone(g, literal);
    slot_clear(g, literal);
    slot_set(g, literal,
             owned(emit_helper(g, HELPER_SPREAD_LIST, type_of(T_PACKED),
                               ARGS(array, list, emit_int(g, gen_insn(g)->c)))));
    gen_release_operands(g);
    return true;
}
