/*
 * Exceptions. Where the profile never saw one, a throw leaves the region and the interpreter
 * unwinds. Where it did, the region releases the slots itself and jumps to the handler, in any
 * of its frames, or returns the throw to its caller.
 */
#include "hhir/gen/gen.h"

#include "vm/bytecode/unwind_order.h"
#include "vm/object/exception.h"

static const double LEAST_THROW_PROBABILITY = 0.003;

Instr *emit_call(Gen *g, IrOp op, Type type, Extra extra, Instr *const *args, uint32_t count)
{
    slots_secure(g, T_ANY);
    Instr *call = emit_full(g, op, type, extra, args, count);
    if (g->block) {
        call->state = gen_state(g, EXIT_THROW);
        call->exits_on_throw = !gen_site(g)->thrown;
    }
    return call;
}

Instr *emit_running_helper(Gen *g, HelperId helper, Type type, Instr *const *args, uint32_t count)
{
    Instr *call = emit_call(g, IR_RUN_HELPER, type, EXTRA(Helper, helper), args, count);
    call->exits_on_throw = false;
    return call;
}

void gen_after_call(Gen *g, const Instr *call)
{
    if (call->exits_on_throw || !g->block)
        return;
    const SiteProfile *site = gen_site(g);
    Instr *exception = emit_field(g, FIELD_EXCEPTION, g->request, T_POINTER);
    Instr *is_thrown = emit_compare(g, CMP_NE, exception, ir_pointer(g->unit, NULL));
    if (opcode_info[gen_insn(g)->opcode].flags & OP_TERMINAL)
        is_thrown = ir_bool(g->unit, true);
    double share = (double)site->thrown / MAX(site->count, 1);
    Path usual = gen_fork(g, is_thrown, site->thrown ? MIN(MAX(share, LEAST_THROW_PROBABILITY), 0.9) : 0);
    if (site->thrown)
        gen_unwind(g);
    else
        emit_side_exit(g, EXIT_THROW);
    gen_resume(g, usual);
}

void emit_return(Gen *g, Instr *value)
{
    emit_end(g, ir_instr(g->unit, IR_RETURN, type_of(0), NO_EXTRA, ARGS(value)));
}

/* Unless the condition holds, leaves the pending exception to the interpreter. */
static void guard_or_unwind(Gen *g, Instr *condition)
{
    if (!ir_is_const(condition))
        emit1(g, IR_GUARD, condition)->state = gen_state(g, EXIT_THROW);
    else if (!condition->type.payload)
        emit_side_exit(g, EXIT_THROW);
}

void gen_guard_no_exception(Gen *g)
{
    Instr *exception = emit_field(g, FIELD_EXCEPTION, g->request, T_POINTER);
    guard_or_unwind(g, emit_compare(g, CMP_EQ, exception, ir_pointer(g->unit, NULL)));
}

static void release_frame(Gen *g)
{
    const GenFrame *left = g->frame;
    const FuncDecl *decl = left->decl;
    /* The extra arguments go last, also when a destructor throws and an exit releases the slots in order. */
    GenSlot arguments = gen_loose(g, LOOSE_VALUE);
    if (type_maybe_counted(g->slots.items[gen_slot(g, SLOT_ARGUMENTS)].type))
        slot_move(g, gen_slot(g, SLOT_ARGUMENTS), arguments);
    g->frame = left->caller;
    /* Values whose going shows nowhere go first, or releasing their lenders would make them take counts. */
    for (GenSlot slot = left->base; slot < left->base + (GenSlot)decl->slot_count; slot++) {
        if (!slot_keeps_alive(left, &g->slots.items[slot]) || slot == left->base + SLOT_CONTEXT)
            slot_release(g, slot);
    }
    for (Slot slot = SLOT_FIRST_LOCAL; slot < decl->slot_count; slot++)
        slot_release(g, left->base + (GenSlot)slot);
    slot_release(g, arguments);
}

/* The exception of a destructor waits until a magic method's guard has ended. */
void gen_leave_frame(Gen *g)
{
    MagicGuard guard = g->frame->guard;
    bool was_unwinding = g->is_unwinding;
    g->is_unwinding |= guard.object != NULL;
    release_frame(g);
    g->is_unwinding = was_unwinding;
    if (!guard.object || !g->block)
        return;
    emit_helper(g, HELPER_END_MAGIC, type_of(0), ARGS(guard.object, guard.name, guard.which));
    if (!was_unwinding)
        gen_guard_no_exception(g);
}

void gen_drop_slots(Gen *g, const GenFrame *left)
{
    g->slots.count = (uint32_t)left->base;
}

static void release_loose_slots(Gen *g)
{
    for (LooseSlot which = 0; which < LOOSE_SLOT_COUNT; which++)
        slot_release(g, gen_loose(g, which));
}

/* The interpreter knows the turn of such a result; see abandon_result. */
static void guard_nothing_abandoned(Gen *g)
{
    Instr *result = slot_value(g, gen_loose(g, LOOSE_RESULT));
    Instr *count = emit_field(g, FIELD_ABANDONED_RESULTS, g->request, T_INT);
    guard_or_unwind(g, emit1(g, IR_NOT, emit_is_type(g, result, T_CONTAINER)));
    guard_or_unwind(g, emit_compare(g, CMP_EQ, count, emit_int(g, 0)));
}

static void release_temporary(void *data, Slot slot)
{
    Gen *g = data;
    GenSlot at = gen_slot(g, slot);
    if (type_maybe(g->slots.items[at].type, T_OBJECT) &&
        slot_awaits_constructor(g->frame->decl, gen_insn(g), slot))
        emit_helper(g, HELPER_SKIP_DESTRUCTOR, type_of(0), ARGS(slot_value(g, at)));
    slot_release(g, at);
}

static void enter_handler(Gen *g, const Handler *handler)
{
    Instr *pending = emit_field(g, FIELD_EXCEPTION, g->request, T_POINTER);
    Instr *exception = emit_full(g, IR_PAYLOAD, type_of(T_OBJECT), NO_EXTRA, ARGS(pending));
    /* Anything else is an unwinder, such as exit's, which has rules of its own. */
    Instr *flags =
        emit_field(g, FIELD_CLASS_FLAGS, emit_field(g, FIELD_OBJECT_CLASS, exception, T_POINTER), T_INT);
    Instr *throwable = emit2(g, IR_AND_INT, flags, emit_int(g, CLASS_THROWABLE));
    guard_or_unwind(g, emit_compare(g, CMP_NE, throwable, emit_int(g, 0)));
    emit_store_field(g, FIELD_EXCEPTION, g->request, ir_pointer(g->unit, NULL));
    slot_set(g, gen_slot(g, handler->slot), owned(exception));
    g->is_unwinding = false;
    gen_goto(g, handler->target);
}

void gen_unwind(Gen *g)
{
    GenFrame *thrower = g->frame;
    g->is_unwinding = true;
    while (g->block) {
        const GenFrame *frame = g->frame;
        bool is_yield = gen_insn(g)->opcode == OP_YIELD; /* the interpreter has the rule for that */
        const Handler *handler = is_yield ? NULL : frame->region->flow->facts[frame->pc].handler;
        guard_nothing_abandoned(g);
        if (!g->block)
            break;
        release_loose_slots(g);
        if (!is_yield)
            temporaries_unwind(frame->decl, gen_insn(g), handler ? handler->slot : frame->decl->first_temp,
                               release_temporary, g);
        if (handler) {
            enter_handler(g, handler);
        } else if (!frame->caller && g->frame_slots) {
            gen_hand_back(g, frame->pc, FRAME_THROWS);
        } else {
            gen_leave_frame(g);
            if (frame->caller)
                gen_drop_slots(g, frame);
            else
                emit_return(g, emit_const(g, value_thrown()));
        }
    }
    g->is_unwinding = false;
    gen_return_to_frame(g, thrower);
}

void gen_return_to_frame(Gen *g, GenFrame *frame)
{
    g->frame = frame;
    uint32_t count = (uint32_t)gen_loose(g, LOOSE_SLOT_COUNT);
    for (; g->slots.count < count; g->slots.count++)
        g->slots.items[g->slots.count] = (SlotState){g->undef, type_of(T_UNDEF)};
}
