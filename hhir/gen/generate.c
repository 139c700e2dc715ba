/* The walk over a region's bytecode. */
#include "hhir/gen/gen.h"

enum { ENTRY_WEIGHT = 1024, MAX_PASSES = 40 };

static OpGenerator *const generators[OPCODE_COUNT] = {
    [OP_MOVE] = gen_move,
    [OP_MOVE_QUIET] = gen_move,
    [OP_FREE] = gen_free,
    [OP_ASSIGN] = gen_assign,
    [OP_ASSIGN_OP] = gen_assign_op,
    [OP_INC_DEC] = gen_inc_dec,
    [OP_MAKE_REF] = gen_make_ref,
    [OP_BIND_REF] = gen_bind_ref,
    [OP_UNSET] = gen_unset,
    [OP_UNBOX] = gen_unbox,
    [OP_ISSET] = gen_isset,
    [OP_CHECK_THIS] = gen_check_this,
    [OP_FETCH_GLOBAL] = gen_fetch_global,
    [OP_BIND_GLOBAL] = gen_bind_global,
    [OP_BIND_STATIC] = gen_bind_static,
    [OP_POW] = gen_binary,
    [OP_ADD] = gen_binary,
    [OP_SUB] = gen_binary,
    [OP_MUL] = gen_binary,
    [OP_DIV] = gen_binary,
    [OP_MOD] = gen_binary,
    [OP_SHL] = gen_binary,
    [OP_SHR] = gen_binary,
    [OP_BIT_AND] = gen_binary,
    [OP_BIT_OR] = gen_binary,
    [OP_BIT_XOR] = gen_binary,
    [OP_CONCAT] = gen_binary,
    [OP_SPACESHIP] = gen_spaceship,
    [OP_COMPARE] = gen_compare,
    [OP_BIT_NOT] = gen_unary,
    [OP_BOOL_XOR] = gen_bool_xor,
    [OP_NOT] = gen_truth_test,
    [OP_CAST] = gen_cast,
    [OP_CONCAT_MANY] = gen_concat_many,
    [OP_IS_TYPE] = gen_is_type,
    [OP_INSTANCE_OF] = gen_instance_of,
    [OP_JUMP_IF] = gen_truth_test,
    [OP_JUMP_COMPARE] = gen_compare,
    [OP_JUMP_IF_SET] = gen_jump_if_set,
    [OP_SWITCH] = gen_switch,
    [OP_RETURN] = gen_return,
    [OP_BEGIN_SILENCE] = gen_begin_silence,
    [OP_END_SILENCE] = gen_end_silence,
    [OP_ECHO] = gen_echo,
    [OP_SKIP_ASSERT] = gen_skip_assert,
    [OP_NEW_LIST] = gen_new_array,
    [OP_NEW_RECORD] = gen_new_array,
    [OP_NEW_ARRAY] = gen_empty_array,
    [OP_ADD_ELEMENT] = gen_add_element,
    [OP_ADD_SPREAD] = gen_add_spread,
    [OP_GET_DIM] = gen_get_dim,
    [OP_ISSET_DIM] = gen_get_dim,
    [OP_PLACE_DIM] = gen_write_dim,
    [OP_SET_DIM] = gen_write_dim,
    [OP_SET_DIM_OP] = gen_write_dim,
    [OP_UNSET_DIM] = gen_unset_dim,
    [OP_ITER_INIT] = gen_iter_init,
    [OP_ITER_NEXT] = gen_iter_next,
    [OP_ITER_NEXT_REF] = gen_iter_next_ref,
    [OP_ITER_FREE] = gen_iter_free,
    [OP_GET_PROP] = gen_get_prop,
    [OP_ISSET_PROP] = gen_get_prop,
    [OP_PLACE_PROP] = gen_write_prop,
    [OP_SET_PROP] = gen_write_prop,
    [OP_SET_PROP_OP] = gen_write_prop,
    [OP_INC_DEC_PROP] = gen_write_prop,
    [OP_CLONE] = gen_clone,
    [OP_FETCH_CLASS] = gen_fetch_class,
    [OP_CLASS_NAME] = gen_class_name,
    [OP_CLASS_CONSTANT] = gen_class_constant,
    [OP_GET_STATIC] = gen_get_static,
    [OP_PLACE_STATIC] = gen_write_static,
    [OP_SET_STATIC] = gen_write_static,
    [OP_SET_STATIC_OP] = gen_write_static,
    [OP_INC_DEC_STATIC] = gen_write_static,
    [OP_GET_CONSTANT] = gen_get_constant,
    [OP_NEW_CLOSURE] = gen_new_closure,
    [OP_CAPTURE] = gen_capture,
    [OP_INIT_FUNCTION] = gen_init_function,
    [OP_INIT_METHOD] = gen_init_method,
    [OP_INIT_STATIC_METHOD] = gen_init_static_method,
    [OP_INIT_CALLABLE] = gen_init_callable,
    [OP_NEW] = gen_new,
    [OP_SEND_VARIABLE] = gen_send_variable,
    [OP_SEND_RESULT] = gen_send_result,
    [OP_JUMP_IF_BY_REF] = gen_jump_if_by_ref,
    [OP_CALL] = gen_call,
    [OP_CALL_WITH_NAMES] = gen_call_with_names,
    [OP_SPREAD_ARGUMENTS] = gen_spread_arguments,
    [OP_CALL_WITH_ARRAY] = gen_call_with_array,
    [OP_YIELD] = gen_yield,
    [OP_RESUME] = gen_resume_generator,
    [OP_CHECK_PARAM] = gen_check_param,
    [OP_JUMP_IF_PASSED] = gen_jump_if_passed,
    [OP_CHECK_RETURN] = gen_check_return,
};

static void generate_unsplit(Gen *g)
{
    const Insn *insn = gen_insn(g);
    OpGenerator *specialize = generators[insn->opcode];
    bool may_guess = gen_may_guess(g);
    bool assigns = opcode_info[insn->opcode].roles[AT_A] == ROLE_OUT;
    g->guarded_results = 0;
    if (insn->opcode == OP_JUMP)
        gen_goto(g, g->frame->pc + insn->x);
    else if (insn->opcode == OP_LOOP)
        gen_loop(g);
    else if (opcode_info[insn->opcode].flags & OP_CONTROL)
        specialize(g);
    else if (!specialize || !may_guess || (assigns && !gen_prepare_result(g, AT_A)) || !specialize(g))
        gen_exec(g);
    g->guarded_results = 0;
}

/* Whether the operand is a local that gets written, and that was seen both with and without a reference. */
static bool is_sometimes_reference(const Gen *g, unsigned position)
{
    const Insn *insn = gen_insn(g);
    OperandRole role = opcode_info[insn->opcode].roles[position];
    if ((role != ROLE_PLACE && role != ROLE_OUT) || !gen_has_operand(g, position) || !gen_may_guess(g) ||
        operand_index(insn_operand(insn, position)) >= g->frame->decl->first_temp)
        return false;
    GenSlot slot = gen_operand_slot(g, position);
    Type type = g->slots.items[slot].type;
    return !slot_is_exposed(g, slot) && type_maybe(type, T_REF) && !type_is(type, T_REF) &&
           !(~gen_seen(g, position)->ways & (SEEN_REF | SEEN_PLAIN));
}

void gen_instruction(Gen *g)
{
    Opcode opcode = gen_insn(g)->opcode;
    bool is_small =
        generators[opcode] && opcode != OP_CALL && opcode != OP_SEND_VARIABLE && opcode != OP_UNBOX;
    for (unsigned position = AT_A; is_small && position <= AT_B; position++) {
        if (!is_sometimes_reference(g, position))
            continue;
        TypeFork fork;
        gen_if_type(g, &fork, slot_value(g, gen_operand_slot(g, position)), T_REF);
        generate_unsplit(g);
        gen_else(g, &fork);
        break;
    }
    generate_unsplit(g);
}

void gen_body(Gen *g, uint32_t start)
{
    GenFrame *frame = g->frame;
    OriginId call = g->unit->origin;
    for (uint32_t pc = start; pc < frame->decl->code_length;) {
        frame->pc = pc;
        gen_arrive(g);
        if (g->block)
            ir_set_origin(g->unit, frame->data, pc);
        if (g->block && frame->region->flow->facts[pc].loop_end)
            gen_enter_loop(g);
        if (g->block)
            gen_instruction(g);
        pc = frame->decl->code[pc].opcode == OP_LOOP ? gen_leave_loop(g, pc) : pc + 1;
    }
    assert(!g->block);
    g->unit->origin = call;
}

void gen_push_frame(Gen *g, RegionFrame *region)
{
    GenFrame *caller = g->frame, *frame = arena_new(g->arena, GenFrame);
    const FuncDecl *decl = region->func->decl;
    InlineFrameData data = {
        region->func, {g->slots.count}, caller ? caller->data : NULL, {caller ? caller->pc : 0}};
    *frame = (GenFrame){region, region->func,           decl, arena_copy(g->arena, &data, sizeof(data)),
                        caller, (GenSlot)g->slots.count};
    frame->arrivals = arena_array(g->arena, Path *, decl->code_length + 1);
    frame->loops = arena_array(g->arena, struct OpenLoop *, decl->code_length);
    g->frame = frame;
    for (uint32_t i = 0; i < decl->slot_count + LOOSE_SLOT_COUNT; i++)
        vec_push(g->arena, &g->slots, (SlotState){g->undef, type_of(T_UNDEF)});
    g->unit->home_count = MAX(g->unit->home_count, g->slots.count);
}

static void take_over_frame(Gen *g)
{
    const GenFrame *frame = g->frame;
    const FuncDecl *decl = frame->decl;
    g->unit->frame = emit_full(g, IR_ARGUMENT, type_of(T_POINTER), EXTRA(Argument, 0), NO_ARGS);
    g->frame_slots = emit_address(g, g->unit->frame, ALIAS_HOME, offsetof(Frame, slots));
    bool has_this = frame->func->scope && !(decl->modifiers & MOD_STATIC) &&
                    !(decl->flags & (FUNC_CLOSURE | FUNC_THUNK | FUNC_TOP_LEVEL));
    slot_set_home(g, SLOT_CONTEXT,
                  has_this ? type_of_class(frame->func->scope, false)
                           : type_of(T_OBJECT | T_POINTER | T_NULL));
    slot_set_home(g, SLOT_ARGUMENTS, type_of(T_INT | T_ARRAY));
    for (Slot slot = SLOT_FIRST_LOCAL; slot < decl->slot_count; slot++) {
        if (slot < decl->first_temp)
            slot_set_home(g, (GenSlot)slot, type_of(decl->closure_slot == slot ? T_POINTER : T_VARIABLE));
        else if (bitset_has(frame->region->flow->facts[frame->pc].held, slot))
            slot_set_home(g, (GenSlot)slot, type_of(T_ANY));
        else
            g->slots.items[slot].home_is_clean = true;
    }
}

static void generate_once(Gen *g, bool keeps_origins)
{
    Region *region = g->region;
    g->unit = ir_unit_new(g->arena);
    g->unit->keeps_origins = keeps_origins;
    g->block = g->unit->entry;
    g->block->weight = ENTRY_WEIGHT;
    g->request = emit_full(g, IR_REQUEST, type_of(0), NO_EXTRA, NO_ARGS);
    g->area = emit_full(g, IR_FRAME_AREA, type_of(0), NO_EXTRA, NO_ARGS);
    g->undef = emit_const(g, value_undef());
    gen_push_frame(g, region->root);
    g->frame->pc = region->start.index;
    if (entry_runs_on_frame(g->frame->func, region->entry))
        take_over_frame(g);
    else
        gen_prologue(g);
    gen_body(g, region->start.index);
}

GeneratedRegion generate_region(Region *region, Arena *arena, Arena *lasting, bool keeps_origins)
{
    Map loop_shapes = {0};
    GeneratedRegion result = {0};
    for (uint32_t pass = 1; pass <= MAX_PASSES && !result.unit; pass++) {
        Map signatures = {0}, keys_looked_up = {0};
        Gen g = {arena,
                 lasting,
                 region,
                 .signatures = &signatures,
                 .keys_looked_up = &keys_looked_up,
                 .loop_shapes = &loop_shapes,
                 .pass = pass};
        generate_once(&g, keeps_origins);
        map_free(&signatures);
        map_free(&keys_looked_up);
        if (g.must_repeat) {
            ir_unit_free(g.unit);
            arena_free(arena);
            arena_free(lasting);
        } else {
            result = (GeneratedRegion){g.unit, g.inlined_calls, g.member_caches};
        }
    }
    map_free(&loop_shapes);
    return result;
}
