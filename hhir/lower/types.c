/* Tests of tags, layouts, shapes and classes. */
#include "hhir/lower/lowering.h"

#include "vm/array/layout.h"

static int lowest(uint32_t mask)
{
    return __builtin_ctz(mask);
}

static int highest(uint32_t mask)
{
    return 31 - __builtin_clz(mask);
}

/* Tests a small number that is one of `possible`. Both sets have a bit for each number. */
static Vcond number_is_among(Lowering *l, Vwidth width, Vreg number, uint32_t possible, uint32_t wanted)
{
    uint32_t rejected = possible & ~wanted;
    wanted &= possible;
    if (!wanted || !rejected)
        return vcond(VCC_NE, W32, imm(l, wanted), imm(l, 0));
    if (!(wanted & (wanted - 1)))
        return vcond(VCC_EQ, width, number, imm(l, lowest(wanted)));
    if (!(rejected & (rejected - 1)))
        return vcond(VCC_NE, width, number, imm(l, lowest(rejected)));
    if (highest(wanted) < lowest(rejected))
        return vcond(VCC_ULE, width, number, imm(l, highest(wanted)));
    if (lowest(wanted) > highest(rejected))
        return vcond(VCC_UGE, width, number, imm(l, lowest(wanted)));
    uint32_t between = (2U << highest(wanted)) - (1U << lowest(wanted));
    if (!(between & rejected))
        return vcond(VCC_ULE, W32, vasm_sub(l->v, W32, number, imm(l, lowest(wanted))),
                     imm(l, highest(wanted) - lowest(wanted)));
    return vcond(VCC_TEST_NONZERO, W32, vasm_shr(l->v, W32, imm(l, wanted), number), imm(l, 1));
}

Vcond tag_is_among(Lowering *l, const Instr *value, TypeBits bits)
{
    return number_is_among(l, W32, tag_of(l, value), type_bits_tags(value->type.bits), type_bits_tags(bits));
}

static uint32_t layouts_of(Type type)
{
    return (uint32_t)(type.bits & T_ARRAY) >> TYPE_BIT_PACKED << HEAP_PACKED;
}

static Vreg class_of(Lowering *l, Vreg object)
{
    return vasm_load(l->v, W32, vaddr(object, offsetof(Object, cls)));
}

/* As class_interface_entry. */
static Vreg interface_entry(Lowering *l, Vreg cls, const Class *interface)
{
    Vunit *v = l->v;
    Vreg multiplier = vasm_load(v, W32, vaddr(cls, offsetof(Class, interface_multiplier)));
    Vreg shift = vasm_load(v, W8, vaddr(cls, offsetof(Class, interface_shift)));
    Vreg index = vasm_shr(v, W32, vasm_mul(v, W32, multiplier, address_constant(l, interface)), shift);
    Vreg table = vasm_load(v, W64, vaddr(cls, offsetof(Class, interface_table)));
    return vasm_load(
        v, W32, vaddr_indexed(table, index, sizeof(InterfaceEntry), offsetof(InterfaceEntry, interface)));
}

static Vreg ancestor(Lowering *l, Vreg cls, uint32_t depth)
{
    Vreg index = imm(l, depth);
    if (depth >= CLASS_MIN_ANCESTORS) {
        Vreg own = vasm_load(l->v, W32, vaddr(cls, offsetof(Class, depth)));
        index = vasm_select(l->v, vcond(VCC_ULT, W32, own, index), own, index);
    }
    return vasm_load(l->v, W32, vaddr_indexed(cls, index, sizeof(LowPointer), offsetof(Class, ancestors)));
}

Vcond lower_instance_of(Lowering *l, Vreg object, const Class *cls)
{
    Vreg found = class_of(l, object);
    if (cls->flags & CLASS_INTERFACE)
        found = interface_entry(l, found, cls);
    else if (!(cls->flags & CLASS_FINAL))
        found = ancestor(l, found, cls->depth);
    return vcond(VCC_EQ, W32, found, address_constant(l, cls));
}

static Vcond object_fits(Lowering *l, Vreg object, Type wanted)
{
    if (wanted.is_exact)
        return vcond(VCC_EQ, W32, class_of(l, object), imm(l, wanted.cls));
    return lower_instance_of(l, object, low_address(wanted.cls));
}

static Vcond array_fits(Lowering *l, Vreg array, Type known, Type wanted)
{
    if (wanted.shape && wanted.shape != known.shape)
        return vcond(VCC_EQ, W32, vasm_load(l->v, W32, vaddr(array, offsetof(Array, shape))),
                     imm(l, wanted.shape));
    Vreg kind = vasm_load(l->v, W8, vaddr(array, offsetof(Counted, kind)));
    return number_is_among(l, W8, kind, layouts_of(known), layouts_of(wanted));
}

/* Checks more than the tag of those values that have one of these `bits`. */
static void check_contents(Lowering *l, const Instr *check, TypeBits bits)
{
    const Instr *value = check->args[0];
    if (!type_maybe(check->type, bits) || type_is_subtype(type_restrict(value->type, bits), check->type))
        return;
    Vblock *done = type_is(check->type, bits) ? NULL : likely_block(l);
    if (done)
        branch_away_if(l, vcond_not(tag_is_among(l, value, bits)), done);
    Vreg payload = word_of(l, value);
    Vcond fits = bits == T_OBJECT ? object_fits(l, payload, check->type)
                                  : array_fits(l, payload, value->type, check->type);
    vasm_exit_if(l->v, vcond_not(fits), lower_state(l, check->state));
    if (done)
        fall_into(l, done, NULL, 0);
}

void lower_check_type(Lowering *l, const Instr *instr)
{
    const Instr *value = instr->args[0];
    if (type_bits_tags(value->type.bits) & ~type_bits_tags(instr->type.bits))
        vasm_exit_if(l->v, vcond_not(tag_is_among(l, value, instr->type.bits)), lower_state(l, instr->state));
    check_contents(l, instr, T_OBJECT);
    check_contents(l, instr, T_ARRAY);
}
