/*
 * Instructions that call a method without naming it. Compiled code may inline that method, and then leave
 * through a side exit in the middle of it; what the instruction has yet to do afterwards is here.
 */
#include "vm/interp/exec/shared.h"
#include "vm/object/call/result.h"
#include "vm/object/magic.h"

static void end_magic(Func *func, const Insn *pc, Value *slots, const Func *callee, SpecialMethod which)
{
    Object *object = operand_peek(func, slots, pc->b).object;
    if (callee == object_class(object)->special[which])
        magic_end(object, operand_peek(func, slots, pc->c).string, which);
}

static Value finish_quiet_read(Func *func, const Insn *pc, Value *slots, const Func *callee, Value result)
{
    Object *object = operand_peek(func, slots, pc->b).object;
    Func *const *methods = object_class(object)->special;
    if (callee != methods[METHOD_OFFSET_EXISTS])
        return result;
    Value key = operand_peek(func, slots, pc->c);
    return result_is_true(result) ? object_call(object, methods[METHOD_OFFSET_GET], &key, 1) : value_null();
}

ExecResult exec_finish_implicit_call(Func *func, const Insn *pc, Value *slots, const Func *callee,
                                     Value result)
{
    switch (pc->opcode) {
    case OP_ITER_NEXT: return exec_finish_iter_next(func, pc, slots, callee, result);
    case OP_GET_PROP: end_magic(func, pc, slots, callee, METHOD_GET); break;
    case OP_SET_PROP: end_magic(func, pc, slots, callee, METHOD_SET); break;
    case OP_ISSET_PROP:
        end_magic(func, pc, slots, callee, METHOD_ISSET);
        result = value_bool(result_is_true(result));
        break;
    case OP_ISSET_DIM: result = value_bool(result_is_true(result)); break;
    case OP_GET_DIM: result = finish_quiet_read(func, pc, slots, callee, result); break;
    default: break;
    }
    if (!operand_is_present(pc->a)) {
        value_release(result);
        result = value_null();
    }
    operand_drop(slots, pc->d);
    operand_drop(slots, pc->c);
    operand_drop(slots, pc->b);
    return put_result(func, slots, pc->a, result);
}
