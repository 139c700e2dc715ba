#include "vm/interp/run/handlers.h"

#include "vm/interp/frames/internal.h"
#include "vm/interp/run/machine.h"

static bool has_kind(Operand operand, Kinds kinds)
{
    return (kinds >> operand_kind(operand)) & 1;
}

static bool fits(const Insn *pc, Kinds a, Kinds b, Kinds c, Kinds d)
{
    return has_kind(pc->a, a) && has_kind(pc->b, b) && has_kind(pc->c, c) && has_kind(pc->d, d);
}

static int mode_of_call(const NameRef *name, const Insn *pc)
{
    static const struct {
        const char *name;
        DerivedMode mode;
    } known[] = {{"count", CALLS_COUNT},         {"strlen", CALLS_STRLEN}, {"is_array", CALLS_IS_ARRAY},
                 {"is_string", CALLS_IS_STRING}, {"is_int", CALLS_IS_INT}, {"is_null", CALLS_IS_NULL},
                 {"is_object", CALLS_IS_OBJECT}};
    for (size_t i = 0; name && i < COUNT_OF(known); i++) {
        if (string_equal_span((name->fallback ? name->fallback : name->name)->key, span_of(known[i].name)))
            return (int)known[i].mode;
    }
    return pc->mode;
}

static int mode_of(const Func *func, const Insn *pc)
{
    if (pc->opcode == OP_CALL && pc->c == 1 && pc->mode <= CALL_KEEP_REF && operand_is_present(pc->a))
        return mode_of_call(name_called_at(func, pc), pc);
    if (pc->opcode == OP_CHECK_RETURN && !pc->mode && pc[1].opcode == OP_RETURN &&
        pc[1].b == (pc->a | OPERAND_CONSUMED))
        return THEN_RETURNS;
    bool sends =
        pc->opcode == OP_SEND_VARIABLE || pc->opcode == OP_SEND_RESULT || pc->opcode == OP_JUMP_IF_BY_REF;
    if (sends && value_at(func->decl->constants, pc->d)->type == TYPE_INT)
        return BY_POSITION;
    return pc->mode & ~MODE_NEGATED;
}

static HandlerId handler_for(const Insn *pc, int its_mode)
{
    if (pc->opcode == OP_PLACE_DIM && pc->d == USE_LIST_REF) /* it may have to raise a notice */
        return HANDLER_FIRST_GENERAL + pc->opcode;
    switch (pc->opcode) {
    default:
#define FORMS_OF(OPCODE) \
    break; \
    case OP_##OPCODE:
#define QUICK(OPCODE, handler, mode, a, b, c, d) \
    if (((int)(mode) == ANY_MODE || (mode) == its_mode) && \
        fits(pc, KINDS_##a, KINDS_##b, KINDS_##c, KINDS_##d)) \
        return QUICK_NAME(HANDLER, OPCODE, mode, a, b, c, d);
#include "vm/interp/run/quick.def"
#undef QUICK
#undef FORMS_OF
    }
    return HANDLER_FIRST_GENERAL + pc->opcode;
}

void handler_choose(const Func *func, const Insn *pc)
{
    __atomic_store_n(&((Insn *)pc)->handler, (uint16_t)handler_for(pc, mode_of(func, pc)), __ATOMIC_RELAXED);
}

bool assign_over_counted(Value *place, Value value)
{
    place_assign(place, value);
    return !exception_pending();
}
