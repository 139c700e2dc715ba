/* The instructions that throw, print, silence and include. */
#include "vm/interp/call.h"
#include "vm/interp/exec/shared.h"
#include "vm/interp/frames/internal.h"
#include "vm/interp/generator/state.h"
#include "vm/interp/run/activation.h"
#include "vm/object/object.h"
#include "vm/request/ini.h"
#include "vm/request/loader.h"
#include "vm/request/names/unit_cache.h"
#include "vm/request/output.h"
#include "vm/request/ticks.h"

int32_t switch_distance(const FuncDecl *decl, const Insn *pc, Value subject)
{
    const SwitchTable *table = &decl->switch_tables[pc->c];
    if (subject.type != table->type)
        return 1;
    const Value *distance = subject.type == TYPE_INT ? array_find_int(table->distances, subject.integer)
                                                     : array_find_name(table->distances, subject.string);
    return distance ? (int32_t)distance->integer : pc->x;
}

ExecResult exec_match_error(Func *func, const Insn *pc, Value *slots)
{
    Value subject = operand_take_quietly(func, slots, pc->b);
    StringBuilder text = {0};
    builder_append(&text, SPAN("Unhandled match case "));
    if (ini_bool(&ini_exception_ignore_args) || !append_brief_value(&text, subject))
        builder_printf(&text, "of type %s", value_type_name(subject));
    throw_object(exception_new(class_UnhandledMatchError(), builder_finish(&text), 0));
    value_release(subject);
    return EXEC_THROWN;
}

ExecResult exec_throw(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_take(func, slots, pc->b);
    if (value.type == TYPE_OBJECT && (pc->mode != THROW_NEW || object_is_throwable(value.object))) {
        if (pc->mode == THROW_AFTER_FINALLY)
            generator_note_finally_ran(value.object);
        throw_object(value.object);
        return EXEC_THROWN;
    }
    if (!exception_pending())
        throw_plain_error(value.type == TYPE_OBJECT ? "Cannot throw objects that do not implement Throwable"
                                                    : "Can only throw objects");
    value_release(value);
    return EXEC_THROWN;
}

ExecResult exec_chain_exception(Func *func, const Insn *pc, Value *slots)
{
    Value exception = operand_take_quietly(func, slots, pc->b);
    Value previous = operand_take_quietly(func, slots, pc->c);
    if (exception.type != TYPE_OBJECT || previous.type != TYPE_OBJECT)
        value_release(previous);
    else if (generator_unwinder_is_spent(exception.object))
        throw_object(previous.object);
    else
        exception_chain(exception.object, previous.object);
    value_release(exception);
    return exec_status();
}

ExecResult exec_begin_silence(Func *func, const Insn *pc, Value *slots)
{
    value_store(value_at(slots, pc->a), value_int(request->error_reporting));
    request->error_reporting &= E_FATAL_LEVELS;
    return EXEC_NEXT;
}

/* A level that the silenced code has set itself stays. */
ExecResult exec_end_silence(Func *func, const Insn *pc, Value *slots)
{
    int32_t before = (int32_t)value_at(slots, pc->b)->integer;
    if (!(request->error_reporting & ~E_FATAL_LEVELS) && before & ~E_FATAL_LEVELS)
        request->error_reporting = before;
    return EXEC_NEXT;
}

ExecResult exec_echo(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_take(func, slots, pc->b);
    if (!exception_pending())
        output_value(value);
    value_release(value);
    return exec_status();
}

ExecResult exec_tick(Func *func, const Insn *pc, Value *slots)
{
    ticks_count(pc->b);
    return exec_status();
}

ExecResult exec_include(Func *func, const Insn *pc, Value *slots)
{
    Value operand = operand_take(func, slots, pc->b);
    Value result = value_thrown();
    const Unit *unit = exception_pending() ? NULL : loader_include(pc->mode, operand, &result);
    if (unit && !exception_pending()) {
        Func *main = func_for_scope(unit->main, func->scope);
        uint32_t throwables_before = request->throwables_made;
        result = run_top_level(main, slots[SLOT_CONTEXT], frame_variables(frame_of_slots(slots)));
        if (pc->mode == INCLUDE_EVAL && request->throwables_made == throwables_before)
            unit_cache_finish_eval(main);
    }
    value_release(operand);
    return put_result(func, slots, pc->a, result);
}

static bool find_top_level_variables(const FrameView *view, void *data)
{
    if (view->pc && view->func->decl->flags & FUNC_TOP_LEVEL)
        *(VarTable **)data = frame_variables(view->frame);
    return !view->pc;
}

Value run_unit_for_builtin(const Unit *unit)
{
    static const FuncDecl no_variables = {.first_temp = SLOT_FIRST_LOCAL};
    static const Func owner_func = {.decl = &no_variables};
    Func *main = func_for_scope(unit->main, NULL);
    VarTable *table = NULL;
    if (!request->stack.resumer) /* a fiber could be suspended while it has its resumer's variables */
        frames_walk(find_top_level_variables, &table);
    if (table)
        return run_top_level(main, value_null(), table);
    Frame owner = {.func = (Func *)&owner_func};
    Value result = run_top_level(main, value_null(), frame_variables(&owner));
    variables_free(owner.variables);
    return result_unless_thrown(result);
}

ExecResult exec_skip_assert(Func *func, const Insn *pc, Value *slots)
{
    if (ini_int(&ini_assertions) > 0)
        return EXEC_NEXT;
    put_result(func, slots, pc->a, value_bool(true));
    return EXEC_JUMP;
}
