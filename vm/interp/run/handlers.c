#include "vm/interp/run/handlers.h"

#include "vm/interp/run/machine.h"

static bool has_kind(Operand operand, Kinds kinds)
{
    return (kinds >> operand_kind(operand)) & 1;
}

static bool fits(const Insn *pc, int mode, Kinds a, Kinds b, Kinds c, Kinds d)
{
    return (mode == ANY_MODE || mode == (pc->mode & ~MODE_NEGATED)) && has_kind(pc->a, a) &&
           has_kind(pc->b, b) && has_kind(pc->c, c) && has_kind(pc->d, d);
}

static HandlerId handler_for(const Insn *pc)
{
    switch (pc->opcode) {
    default:
#define FORMS_OF(OPCODE) \
    break; \
    case OP_##OPCODE:
#define QUICK(OPCODE, handler, mode, a, b, c, d) \
    if (fits(pc, mode, KINDS_##a, KINDS_##b, KINDS_##c, KINDS_##d)) \
        return QUICK_NAME(HANDLER, OPCODE, mode, a, b, c, d);
#include "vm/interp/run/quick.def"
#undef QUICK
#undef FORMS_OF
    }
    return HANDLER_FIRST_GENERAL + pc->opcode;
}

void handler_choose(const Insn *pc)
{
    __atomic_store_n(&((Insn *)pc)->handler, (uint16_t)handler_for(pc), __ATOMIC_RELAXED);
}

bool assign_over_counted(Value *place, Value value)
{
    place_assign(place, value);
    return !exception_pending();
}
