/* Making and dropping the boxes of PHP references. */
#include "hhir/lower/lowering.h"

#include "vm/value/ref.h"

static Vreg new_ref(Lowering *l, Vreg word, Vreg tag, bool may_be_undef)
{
    Vunit *v = l->v;
    Vreg ref = lower_allocation(l, HEAP_REF, HEAP_REF_CLASS);
    Vaddr inner = vaddr(ref, offsetof(Ref, value));
    if (may_be_undef)
        tag = vasm_select(v, vcond(VCC_EQ, W32, tag, imm(l, TYPE_UNDEF)), imm(l, TYPE_NULL), tag);
    vasm_store(v, W64, vaddr(ref, offsetof(Ref, constraints)), imm(l, 0));
    vasm_store(v, W64, inner, word);
    store_tag(l, inner, tag);
    return ref;
}

/* Gives `word` if the tag is a reference's, and otherwise a new one, which also goes to `place` if given. */
static Vreg box(Lowering *l, Vreg word, Vreg tag, const Vaddr *place)
{
    Vblock *plain = likely_block(l), *done = likely_block(l);
    Vreg result = vasm_parameter(l->v, done, VCLASS_GENERAL);
    vasm_branch_with(l->v, vcond(VCC_NE, W32, tag, imm(l, TYPE_REF)), (Vedge){plain},
                     (Vedge){done, VREGS(word)});
    vasm_switch_to(l->v, plain);
    Vreg ref = new_ref(l, word, tag, true);
    if (place) {
        vasm_store(l->v, W64, *place, ref);
        store_tag(l, *place, imm(l, TYPE_REF));
    }
    fall_into(l, done, VREGS(ref));
    return result;
}

static Vreg box_value(Lowering *l, const Instr *value)
{
    if (type_maybe(value->type, T_REF))
        return box(l, word_of(l, value), tag_of(l, value), NULL);
    return new_ref(l, word_of(l, value), tag_of(l, value), type_maybe(value->type, T_UNDEF));
}

static Vreg box_place(Lowering *l, const Instr *instr)
{
    Vaddr place = vaddr(word_of(l, instr->args[0]), instr_extra(instr, Box)->offset.bytes);
    Vreg tag = vasm_load(l->v, W32, vaddr_plus(place, offsetof(Value, type)));
    return box(l, vasm_load(l->v, W64, place), tag, &place);
}

bool lower_reference(Lowering *l, const Instr *instr)
{
    if (instr->op != IR_NEW_REF && instr->op != IR_BOX)
        return false;
    define(l, instr, (Lowered){instr->op == IR_BOX ? box_place(l, instr) : box_value(l, instr->args[0])});
    return true;
}
