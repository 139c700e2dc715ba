#include "vm/compiler/emit.h"

/* Maps hold no zero, so they keep an index plus one. */
static void *index_to_entry(uint32_t index)
{
    return (void *)((uintptr_t)index + 1); // NOLINT(performance-no-int-to-ptr)
}

static uint32_t entry_to_index(const void *entry)
{
    return (uint32_t)((uintptr_t)entry - 1);
}

Operand constant(Compiler *c, Value value)
{
    Function *fn = c->fn;
    uint64_t key = hash_combine(hash_combine(0, value.type), (uint64_t)value.integer);
    void *known = map_get_word(&fn->constant_indexes, key);
    if (known) {
        Value other = fn->constants.items[entry_to_index(known)];
        if (other.type == value.type && other.integer == value.integer)
            return operand_make(OPERAND_CONSTANT, entry_to_index(known));
    }
    map_set_word(&fn->constant_indexes, key, index_to_entry(fn->constants.count));
    vec_push(NULL, &fn->constants, value);
    return operand_make(OPERAND_CONSTANT, fn->constants.count - 1);
}

Value constant_value(const Compiler *c, Operand operand)
{
    return c->fn->constants.items[operand_index(operand)];
}

Slot local_add(Compiler *c, String *name)
{
    Function *fn = c->fn;
    if (name)
        map_set_text(&fn->local_slots, string_span(name), index_to_entry(fn->slot_names.count));
    vec_push(NULL, &fn->slot_names, name);
    return fn->slot_names.count - 1;
}

Slot local_find(const Compiler *c, Span name)
{
    void *known = map_get_text(&c->fn->local_slots, name);
    return known ? entry_to_index(known) : 0;
}

Slot local_slot(Compiler *c, Span name)
{
    Slot slot = local_find(c, name);
    return slot ? slot : local_add(c, intern(c, name));
}

void emit(Compiler *c, Insn insn)
{
    Function *fn = c->fn;
    const OpcodeInfo *info = &opcode_info[insn.opcode];
    /* No instruction names SLOT_CONTEXT as its result, so a zero there was left out. */
    if (info->roles[0] == ROLE_NO || (info->roles[0] == ROLE_OUT && !insn.a))
        insn.a = NO_OPERAND;
    if (info->roles[1] == ROLE_NO)
        insn.b = NO_OPERAND;
    if (info->roles[2] == ROLE_NO)
        insn.c = NO_OPERAND;
    if (info->roles[3] == ROLE_NO)
        insn.d = NO_OPERAND;
    if (info->x_role == ROLE_CACHE)
        insn.x = (int32_t)fn->decl->cache_count++;
    vec_push(NULL, &fn->code, insn);
    vec_push(NULL, &fn->lines, c->line);
}

Operand emit_value(Compiler *c, Slot mark, Insn insn)
{
    insn.a = in_slot(mark);
    emit(c, insn);
    temp_reset(c, mark + 1);
    return consumed(mark);
}

/* The last instruction, if it alone makes `value` and may as well put it elsewhere. */
static Insn *sole_producer(const Compiler *c, Operand value)
{
    Function *fn = c->fn;
    if (!is_consumed(value) || fn->last_target == fn->code.count)
        return NULL;
    Insn *last = &vec_last(&fn->code);
    const OpcodeInfo *info = &opcode_info[last->opcode];
    bool keeps_ref = info->roles[1] == ROLE_CALLEE && last->mode == CALL_KEEP_REF;
    bool is_movable = info->roles[0] == ROLE_OUT && info->x_role != ROLE_TARGET && !keeps_ref;
    return is_movable && last->a == kept(value) ? last : NULL;
}

void emit_move(Compiler *c, Slot target, Operand value)
{
    if (value == consumed(target))
        return;
    Insn *producer = sole_producer(c, value);
    if (producer)
        producer->a = in_slot(target);
    else
        emit(c, (Insn){OP_MOVE, .a = in_slot(target), .b = value});
}

Operand settle(Compiler *c, Slot mark, Operand value)
{
    if (is_constant(value) || operand_index(value) < mark) {
        temp_reset(c, mark);
        return value;
    }
    emit_move(c, mark, value);
    temp_reset(c, mark + 1);
    return consumed(mark);
}

Operand to_temp(Compiler *c, Operand value)
{
    return is_consumed(value) ? value : emit_value(c, temp_mark(c), (Insn){OP_MOVE, .b = value});
}

void emit_discard(Compiler *c, Operand value)
{
    Insn *producer = sole_producer(c, value);
    if (producer)
        producer->a = NO_OPERAND;
    else
        emit_free(c, value);
}

void emit_free(Compiler *c, Operand value)
{
    if (is_consumed(value))
        emit(c, (Insn){OP_FREE, .b = value});
}

void emit_branch(Compiler *c, Label *label, Insn insn)
{
    insn.x = (int32_t)label->waiting;
    emit(c, insn);
    label->waiting = next_position(c);
}

void emit_jump(Compiler *c, Label *label)
{
    if (is_reachable(c))
        emit_branch(c, label, (Insn){OP_JUMP});
}

void label_bind(Compiler *c, Label *label)
{
    while (label->waiting) {
        uint32_t position = label->waiting - 1;
        Insn *jump = &c->fn->code.items[position];
        label->waiting = (uint32_t)jump->x;
        jump->x = (int32_t)(jump_target(c) - position);
    }
}

uint32_t jump_target(Compiler *c)
{
    return c->fn->last_target = next_position(c);
}

void emit_loop(Compiler *c, uint32_t target)
{
    if (!is_reachable(c))
        return;
    void *entry = map_get_word(&c->fn->loop_entries, target);
    if (!entry) {
        entry = index_to_entry(new_entry_point(c));
        map_set_word(&c->fn->loop_entries, target, entry);
    }
    emit(c, (Insn){OP_LOOP, .a = entry_to_index(entry), .x = (int32_t)(target - next_position(c))});
}

bool is_reachable(const Compiler *c)
{
    const Function *fn = c->fn;
    return fn->last_target == fn->code.count ||
           !(opcode_info[vec_last(&fn->code).opcode].flags & OP_TERMINAL);
}

static Operand final_operand(Operand operand, OperandRole role, uint32_t shift)
{
    bool is_temp =
        role != ROLE_IMM && !is_constant(operand) && operand_index(operand) >= FIRST_PROVISIONAL_TEMP;
    return is_temp ? operand - in_slot(shift) : operand;
}

/* For a closure that could be the callback of array_map or its kin, and is short enough to gain. */
static void add_series_entry(Compiler *c)
{
    enum { LONGEST = 48 };
    FuncDecl *decl = c->fn->decl;
    FuncFlags unusual =
        FUNC_VARIADIC | FUNC_HAS_REF_PARAMS | FUNC_RETURNS_REF | FUNC_GENERATOR | FUNC_DYNAMIC_VARS;
    if ((decl->flags & (FUNC_CLOSURE | unusual)) != FUNC_CLOSURE || !decl->param_count ||
        decl->param_count > 2 || c->fn->code.count > LONGEST)
        return;
    decl->flags |= FUNC_HAS_SERIES_ENTRY;
    new_entry_point(c);
}

/* Whether it can matter when what this RETURN gives is freed. */
static bool may_return_last_owner(const FuncDecl *decl, const Insn *insn)
{
    const TypeHint *type = &decl->return_type;
    bool may_hold_object = !hint_is_declared(type) || type->class_count ||
                           type->mask & (HINT_ARRAY | HINT_OBJECT | HINT_CALLABLE | HINT_STATIC);
    return may_hold_object && !is_constant(insn->b) && insn->b != in_slot(SLOT_CONTEXT) &&
           !(decl->flags & (FUNC_GENERATOR | FUNC_TOP_LEVEL));
}

static void complete_return(Compiler *c, Insn *insn)
{
    FuncDecl *decl = c->fn->decl;
    insn->c = NO_OPERAND;
    if (!may_return_last_owner(decl, insn))
        return;
    if (!(decl->flags & FUNC_HEEDS_DISCARD))
        decl->discard_slot = local_add(c, NULL);
    decl->flags |= FUNC_HEEDS_DISCARD;
    insn->c = in_slot(decl->discard_slot);
}

void emit_finish(Compiler *c)
{
    Function *fn = c->fn;
    FuncDecl *decl = fn->decl;
    vec_each(insn, &fn->code) {
        if (insn->opcode == OP_RETURN)
            complete_return(c, insn);
    }
    decl->first_temp = fn->slot_names.count;
    uint32_t shift = FIRST_PROVISIONAL_TEMP - decl->first_temp;
    decl->slot_count = fn->temp_end - shift;
    vec_each(insn, &fn->code) {
        const OperandRole *roles = opcode_info[insn->opcode].roles;
        insn->a = final_operand(insn->a, roles[0], shift);
        insn->b = final_operand(insn->b, roles[1], shift);
        insn->c = final_operand(insn->c, roles[2], shift);
        insn->d = final_operand(insn->d, roles[3], shift);
    }
    vec_each(handler, &fn->handlers)
        handler->slot -= shift;
    add_series_entry(c);

    decl->code = unit_copy_vec(c, &fn->code);
    decl->code_length = fn->code.count;
    decl->constants = unit_copy_vec(c, &fn->constants);
    decl->constant_count = fn->constants.count;
    decl->handlers = unit_copy_vec(c, &fn->handlers);
    decl->handler_count = fn->handlers.count;
    decl->lines = unit_copy_vec(c, &fn->lines);
    decl->switch_tables = unit_copy_vec(c, &fn->switch_tables);
    decl->slot_names = unit_copy_vec(c, &fn->slot_names);
    decl->static_names = unit_copy_vec(c, &fn->static_names);
    decl->static_defaults = unit_copy_vec(c, &fn->static_defaults);
    decl->static_count = fn->static_names.count;
}
