/* The instructions on variables: local, named at run time, global and static. */
#include "vm/interp/variables.h"

#include "vm/bytecode/operators.h"
#include "vm/interp/exec/shared.h"
#include "vm/object/property.h"
#include "vm/object/type_check.h"

/*
 * The handler of the warning about an unset local has thrown. If that local is the argument of a builtin that
 * PHP runs as an operator, the operator still refuses the null.
 */
static COLD void refuse_unset_argument(const Func *func, const Insn *pc)
{
    if (pc == func->decl->code || pc[-1].opcode != OP_INIT_FUNCTION || pc[1].opcode != OP_CALL)
        return;
    const NameRef *called = name_called_at(func, pc + 1);
    if (!called || called->fallback || !called->name->is_builtin)
        return;
    const String *key = called->name->key;
    if (string_is(key, "count") || string_is(key, "sizeof"))
        throw_type_error("%s(): Argument #1 ($value) must be of type Countable|array, null given", key->data);
    else if (string_is(key, "get_class"))
        throw_type_error("get_class(): Argument #1 ($object) must be of type object, null given");
}

ExecResult exec_move(Func *func, const Insn *pc, Value *slots)
{
    bool is_unset_key = pc->mode == MOVE_KEY && value_at(slots, pc->b)->type == TYPE_UNDEF;
    Value value = operand_take(func, slots, pc->b);
    if (UNLIKELY(is_unset_key))
        value = value_string(string_empty());
    if (UNLIKELY(exception_pending()))
        refuse_unset_argument(func, pc);
    if (!operand_is_present(pc->a) || operand_index(pc->a) >= func->decl->first_temp)
        return put_result(func, slots, pc->a, value);
    place_assign(value_at(slots, pc->a), value); /* even if the handler of a warning has thrown */
    return exec_status();
}

/* Outside an object, $this is a POINTER. */
static bool is_unset(Value value)
{
    return value.type <= TYPE_NULL || value.type == TYPE_POINTER;
}

ExecResult exec_move_quiet(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_take_quietly(func, slots, pc->b);
    return put_result(func, slots, pc->a, is_unset(value) ? value_null() : value);
}

ExecResult exec_free(Func *func, const Insn *pc, Value *slots)
{
    if (pc->b & OPERAND_CONSUMED)
        operand_drop(slots, pc->b);
    else if (operand_at(func, slots, pc->b)->type == TYPE_UNDEF)
        warn_undefined_variable(func, pc->b);
    return exec_status();
}

ExecResult exec_isset(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_peek(func, slots, pc->b);
    bool result = pc->mode == ISSET_SET ? !is_unset(value) : is_unset(value) || !value_to_bool(value);
    operand_drop(slots, pc->b);
    return put_result(func, slots, pc->a, value_bool(result));
}

ExecResult exec_check_this(Func *func, const Insn *pc, Value *slots)
{
    if (LIKELY(slots[SLOT_CONTEXT].type == TYPE_OBJECT))
        return EXEC_NEXT;
    throw_plain_error("Using $this when not in object context");
    return EXEC_THROWN;
}

/*
 * Makes the variable of operand b safe from the PHP code that is about to run. One within an array could
 * move or vanish, so it becomes a reference, which *held keeps.
 */
static Value *pin(const Insn *pc, Value *slots, Value *place, Value *held)
{
    if (place == held || place == value_at(slots, pc->b))
        return place;
    *held = value_retain(value_ref(place_box(place)));
    return held;
}

/* Takes `value`, and gives the expression's value. */
static Value assign(Value *place, Value value)
{
    if (LIKELY(place->type != TYPE_REF || !place->ref->constraints)) {
        place_replace(place_deref(place), value_retain(value));
        return value;
    }
    Value ref = value_retain(*place);
    Value result = ref_assign(ref.ref, value) ? value_copy_deref(ref) : value_thrown();
    value_release(ref);
    return result;
}

ExecResult exec_assign(Func *func, const Insn *pc, Value *slots)
{
    Value held;
    Value *place = operand_place(func, slots, pc->b, &held);
    if (UNLIKELY(operand_at(func, slots, pc->d)->type == TYPE_UNDEF))
        place = pin(pc, slots, place, &held);
    Value value = operand_take(func, slots, pc->d);
    Value result = value_null();
    if (operand_is_present(pc->a))
        result = assign(place, value);
    else
        place_assign(place, value);
    value_release(held);
    return put_result(func, slots, pc->a, result);
}

/* Appends in place, unless __toString has changed the variable; its old text is the left operand either way.
 */
static Value append_object(Value *variable, Value object)
{
    String *head = string_retain(place_deref(variable)->string);
    String *tail = value_to_string(object);
    if (!tail) {
        string_release(head);
        return value_thrown();
    }
    Value *place = place_deref(variable);
    Value result;
    if (place->type == TYPE_STRING && place->string == head) {
        string_release(head);
        place_try_append(place, value_string(tail));
        result = value_retain(*place);
    } else {
        result = assign(variable, value_string(string_append(head, string_span(tail))));
    }
    string_release(tail);
    return result;
}

Value variable_assign_op(const Func *func, Value *variable, Opcode op, Value operand)
{
    if (UNLIKELY(variable->type == TYPE_REF && variable->ref->constraints))
        return ref_assign_op_constrained(variable->ref, op, operand, func_is_strict(func));
    Value *place = place_deref(variable);
    if ((op == OP_CONCAT && place_try_append(place, operand)) ||
        (op == OP_ADD && place_try_union(place, operand)))
        return value_retain(*place);
    if (op == OP_CONCAT && place->type == TYPE_STRING && operand.type == TYPE_OBJECT)
        return append_object(variable, operand);
    Value old = value_retain(*place);
    Value result = binary_operator(op)(old.type == TYPE_UNDEF ? value_null() : old, operand);
    value_release(old);
    return value_is_thrown(result) ? result : assign(variable, result);
}

/* A variable that is read before it is written warns if it is unset, and is null from then on. */
static void define_for_update(const Func *func, Operand operand, Value *place)
{
    if (LIKELY(place->type != TYPE_UNDEF))
        return;
    warn_undefined_variable(func, operand);
    if (place->type == TYPE_UNDEF)
        *place = value_null();
}

/* `$a .= $a` converts its variable only once, unless that is a reference. */
static COLD Value append_to_itself(Value *variable, Value value)
{
    String *text = value_to_string(value);
    if (!text)
        return value_thrown();
    String *doubled = string_concat(text, text);
    string_release(text);
    return assign(variable, value_string(doubled));
}

ExecResult exec_assign_op(Func *func, const Insn *pc, Value *slots)
{
    Value held;
    Value *place = operand_place(func, slots, pc->b, &held);
    place = pin(pc, slots, place, &held);
    Value operand = operand_take(func, slots, pc->d);
    define_for_update(func, pc->b, place);
    Object *thrown =
        exception_pending() ? update_despite_exception(pc->mode, *place_deref(place), operand) : NULL;
    bool doubles =
        pc->mode == OP_CONCAT && pc->b == pc->d && place->type != TYPE_STRING && place->type != TYPE_REF;
    Value result = exception_pending() ? value_thrown()
                   : doubles           ? append_to_itself(place, operand)
                                       : variable_assign_op(func, place, pc->mode, operand);
    if (thrown)
        exception_restore(thrown);
    value_release(operand);
    value_release(held);
    return put_result(func, slots, pc->a, result);
}

static Value inc_dec(const Func *func, Value *place, IncDec mode)
{
    if (UNLIKELY(place->type == TYPE_REF && place->ref->constraints))
        return ref_inc_dec_constrained(place->ref, mode, func_is_strict(func));
    Value old = value_copy_deref(*place);
    Value result = inc_dec_step(mode) > 0 ? value_increment(old) : value_decrement(old);
    if (!value_is_thrown(result))
        result = assign(place, result);
    bool gives_old = inc_dec_gives_old(mode);
    value_release(gives_old ? result : old);
    return gives_old ? old : result;
}

ExecResult exec_inc_dec(Func *func, const Insn *pc, Value *slots)
{
    Value held;
    Value *place = operand_place(func, slots, pc->b, &held);
    bool is_silent = place->type == TYPE_INT || place->type == TYPE_FLOAT ||
                     (place->type == TYPE_NULL && inc_dec_step(pc->mode) > 0);
    if (!is_silent) {
        place = pin(pc, slots, place, &held);
        define_for_update(func, pc->b, place);
    }
    Object *thrown = exception_pending() && inc_dec_step(pc->mode) > 0
                         ? update_despite_exception(OP_INC_DEC, *place_deref(place), value_null())
                         : NULL;
    Value result = exception_pending() ? value_thrown() : inc_dec(func, place, pc->mode);
    if (thrown)
        exception_restore(thrown);
    value_release(held);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_make_ref(Func *func, const Insn *pc, Value *slots)
{
    Value held;
    Value *place = operand_place(func, slots, pc->b, &held);
    bool was_ref = place->type == TYPE_REF;
    Value ref = value_retain(value_ref(place_box(place)));
    value_release(held);
    if (pc->mode != NOTICE_NONE && !was_ref)
        raise_notice("Only variable references should be %s by reference",
                     pc->mode == NOTICE_RETURNED ? "returned" : "yielded");
    return put_result(func, slots, pc->a, ref);
}

bool notice_binding_a_value(void)
{
    return raise_notice("Only variables should be assigned by reference");
}

ExecResult exec_bind_ref(Func *func, const Insn *pc, Value *slots)
{
    Value held;
    Value *place = operand_place(func, slots, pc->b, &held);
    BoundSource source = bound_source_take(func, pc, slots);
    Value result = value_thrown();
    if (place == &held) {
        throw_plain_error("Cannot assign by reference to an array dimension of an object");
    } else if (source.value.type == TYPE_REF) {
        place_replace(place, value_retain(source.value));
        result = value_copy_deref(source.value);
    } else {
        place = pin(pc, slots, place, &held);
        if (notice_binding_a_value())
            result = assign(place, value_retain(source.value));
    }
    bound_source_release(source);
    value_release(held);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_unset(Func *func, const Insn *pc, Value *slots)
{
    Value held;
    place_replace(operand_place(func, slots, pc->b, &held), value_undef());
    return exec_status();
}

ExecResult exec_unbox(Func *func, const Insn *pc, Value *slots)
{
    Value *place = value_at(slots, pc->b);
    if (place->type == TYPE_REF && place->ref->header.count == 1)
        value_store(place, value_unbox(*place));
    return EXEC_NEXT;
}

/* Variables by name */

static Value fetch_by_name(VarTable *table, String *name, Access access, const char *kind)
{
    Value *variable = access == ACCESS_WRITE ? variables_place(table, name) : variables_find(table, name);
    if (variable)
        return access >= ACCESS_WRITE ? value_place(variable) : value_copy_deref(*variable);
    if (access == ACCESS_QUIET || access == ACCESS_UNSET)
        return value_null();
    if (!raise_message(E_WARNING, running_location(),
                       string_append(string_printf("Undefined %s $", kind), string_span(name))))
        return value_thrown();
    return access == ACCESS_UPDATE ? value_place(variables_place(table, name)) : value_null();
}

static Value fetch_this(Value context, Access access)
{
    if (access >= ACCESS_WRITE)
        return throw_plain_error(access == ACCESS_UNSET ? "Cannot unset $this" : "Cannot re-assign $this");
    if (context.type == TYPE_OBJECT)
        return value_retain(context);
    if (access != ACCESS_QUIET)
        raise_warning("Undefined variable $this");
    return value_null();
}

ExecResult exec_fetch_var(Func *func, const Insn *pc, Value *slots)
{
    String *name = operand_take_string(func, slots, pc->b);
    if (!name)
        return EXEC_THROWN;
    Value result = string_is(name, "this")
                       ? fetch_this(slots[SLOT_CONTEXT], pc->mode)
                       : fetch_by_name(frame_variables(frame_of_slots(slots)), name, pc->mode, "variable");
    string_release(name);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_fetch_global(Func *func, const Insn *pc, Value *slots)
{
    String *name = operand_take_string(func, slots, pc->b);
    if (!name)
        return EXEC_THROWN;
    Value result = fetch_by_name(globals_table(), name, pc->mode, "global variable");
    string_release(name);
    return put_result(func, slots, pc->a, result);
}

static ExecResult unset_by_name(VarTable *table, String *name)
{
    if (name) {
        variables_unset(table, name);
        string_release(name);
    }
    return exec_status();
}

ExecResult exec_unset_var(Func *func, const Insn *pc, Value *slots)
{
    return unset_by_name(frame_variables(frame_of_slots(slots)), operand_take_string(func, slots, pc->b));
}

ExecResult exec_unset_global(Func *func, const Insn *pc, Value *slots)
{
    return unset_by_name(globals_table(), operand_take_string(func, slots, pc->b));
}

ExecResult exec_fetch_globals(Func *func, const Insn *pc, Value *slots)
{
    return put_result(func, slots, pc->a, value_array(variables_to_array(globals_table())));
}

/* Makes the variable b one more owner of `variable`'s reference. */
static void bind_to(const Func *func, const Insn *pc, Value *slots, Value *variable)
{
    Value held;
    Value *place = operand_place(func, slots, pc->b, &held);
    place_replace(place, value_retain(value_ref(place_box(variable))));
    value_release(held);
}

ExecResult exec_bind_global(Func *func, const Insn *pc, Value *slots)
{
    String *name = operand_take_string(func, slots, pc->c);
    if (!name) {
        operand_drop(slots, pc->b);
        return EXEC_THROWN;
    }
    bind_to(func, pc, slots, variables_place(globals_table(), name));
    string_release(name);
    return exec_status();
}

/* Static variables. A closure has its own; those of any other function are in the request's segment. */

static Closure *running_closure(const Func *func, const Value *slots)
{
    return func->decl->flags & FUNC_CLOSURE ? (Closure *)slots[func->decl->closure_slot].pointer : NULL;
}

static Value *find_static(const Func *func, const Value *slots, uint32_t index)
{
    const Closure *closure = running_closure(func, slots);
    if (closure)
        return closure->statics && array_find_int(closure->statics, index)
                   ? array_slot_int(&running_closure(func, slots)->statics, index)
                   : NULL;
    Value *variable = func_static_variables(func) + index;
    return variable->type == TYPE_UNDEF ? NULL : variable;
}

static Value *add_static(const Func *func, const Value *slots, uint32_t index)
{
    Closure *closure = running_closure(func, slots);
    if (!closure) {
        cell_touch(func->statics, func->decl->static_count * sizeof(Value));
        return func_static_variables(func) + index;
    }
    if (!closure->statics)
        closure->statics = array_empty();
    return array_slot_int(&closure->statics, index);
}

ExecResult exec_bind_static(Func *func, const Insn *pc, Value *slots)
{
    Value *variable = find_static(func, slots, pc->c);
    if (variable)
        bind_to(func, pc, slots, variable);
    return exec_branch(variable != NULL);
}

/* The initializer may have called the function again, and the inner call's value then stays. */
ExecResult exec_init_static(Func *func, const Insn *pc, Value *slots)
{
    Value initial = operand_is_present(pc->d) ? operand_take(func, slots, pc->d) : value_null();
    Value *variable = find_static(func, slots, pc->c);
    if (!variable) {
        variable = add_static(func, slots, pc->c);
        value_store(variable, value_retain(initial));
    }
    bind_to(func, pc, slots, variable);
    value_release(initial);
    return exec_status();
}
