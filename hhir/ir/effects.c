/* What instructions do to memory. */
#include "hhir/ir/ir.h"

#include "vm/array/layout.h"
#include "vm/interp/generator/state.h"
#include "vm/object/call_series.h"
#include "vm/object/iterator.h"

const FieldInfo field_info[FIELD_COUNT] = {
#define X(NAME, Struct, member, alias) \
    {#Struct "." #member, offsetof(Struct, member), sizeof(__typeof__(((Struct *)0)->member)), ALIAS_##alias},
    RUNTIME_FIELDS(X)
#undef X
        {"cell", 0, sizeof(void *), ALIAS_CELL},
    {"pointer", 0, sizeof(void *), ALIAS_FIXED},
    {"low_pointer", 0, sizeof(LowPointer), ALIAS_FIXED},
};

InstrFlags instr_flags(const Instr *instr)
{
    InstrFlags flags = instr_info[instr->op].flags;
    if (instr->op == IR_CALL_HELPER &&
        helper_info[instr_extra(instr, Helper)->helper].effect == HELPER_IS_PURE)
        return flags | INSTR_PURE;
    if (instr->op == IR_LOAD_FIELD && field_info[instr_extra(instr, Field)->field].alias == ALIAS_FIXED)
        return flags | INSTR_PURE;
    return flags;
}

static Effects helper_effects(HelperEffect effect)
{
    switch (effect) {
    case HELPER_IS_PURE: return (Effects){.reads = 1U << ALIAS_ELEMENT};
    case HELPER_ALLOCATES: return (Effects){.reads = ALIASES_ALL, .sees_counts = true};
    case HELPER_WRITES_PLACE:
    case HELPER_RUNS_PHP: break;
    }
    return (Effects){ALIASES_ALL, ALIASES_ALL, true};
}

static Effects own_effects(const Instr *instr)
{
    switch (instr->op) {
    case IR_LOAD: return (Effects){.reads = alias_overlaps(instr_extra(instr, Memory)->alias)};
    case IR_STORE:
    case IR_STORE_OVER_PLAIN:
    case IR_STORE_PAYLOAD: return (Effects){.writes = alias_overlaps(instr_extra(instr, Memory)->alias)};
    case IR_LOAD_FIELD: return (Effects){.reads = 1U << field_info[instr_extra(instr, Field)->field].alias};
    case IR_STORE_FIELD: return (Effects){.writes = 1U << field_info[instr_extra(instr, Field)->field].alias};
    case IR_BOX: {
        AliasSet place = alias_overlaps(instr_extra(instr, Box)->alias);
        return (Effects){place, place, true};
    }
    case IR_NEW_REF: return (Effects){.sees_counts = true};
    case IR_UNBOX: return (Effects){.reads = alias_overlaps(ALIAS_REF)};
    case IR_SKIP_HOLES: return (Effects){.reads = alias_overlaps(ALIAS_ELEMENT)};
    case IR_SEPARATE:
    case IR_EXTEND: return (Effects){.reads = ALIASES_SHARED, .sees_counts = true};
    case IR_SEPARATE_IN:
    case IR_EXTEND_IN: return (Effects){ALIASES_ALL, alias_overlaps(instr_extra(instr, Memory)->alias), true};
    case IR_CALL_HELPER: return helper_effects(helper_info[instr_extra(instr, Helper)->helper].effect);
    case IR_RELEASE: return (Effects){0, instr->state ? ALIASES_SHARED : 0, true};
    case IR_PREPARE: return (Effects){0, ALIASES_SHARED, true};
    case IR_CALL_BUILTIN: return (Effects){ALIASES_ALL, instr->state ? ALIASES_ALL : 0, true};
    case IR_EXEC_LEAF:
        return (Effects){ALIASES_ALL,
                         1U << ALIAS_HOME | 1U << ALIAS_VARIABLE | 1U << ALIAS_REF | 1U << ALIAS_UNKNOWN,
                         true};
    case IR_EXEC:
    case IR_PROFILE:
    case IR_CALL:
    case IR_RESUME:
    case IR_RUN_HELPER:
    case IR_ASSIGN: return (Effects){ALIASES_ALL, ALIASES_ALL, true};
    case IR_RETURN: return (Effects){.reads = ALIASES_ALL};
    default: return (Effects){0};
    }
}

Effects instr_effects(const Instr *instr)
{
    Effects effects = own_effects(instr);
    if (instr->state)
        effects.reads = ALIASES_ALL;
    return effects;
}
