#include "vm/interp/exec/operands.h"

Value warn_undefined_variable(const Func *func, Operand operand)
{
    const FuncDecl *decl = func->decl;
    Slot slot = operand_index(operand);
    if (!exception_pending() && slot < decl->first_temp && decl->slot_names[slot])
        raise_warning("Undefined variable $%s", decl->slot_names[slot]->data);
    return value_null();
}

String *operand_take_string(const Func *func, Value *slots, Operand operand)
{
    Value value = operand_take(func, slots, operand);
    if (LIKELY(value.type == TYPE_STRING) && !exception_pending())
        return value.string;
    String *string = exception_pending() ? NULL : value_to_string(value);
    value_release(value);
    if (!exception_pending())
        return string;
    string_release_nullable(string);
    return NULL;
}

Value place_outliving(Value result, Value held)
{
    if (!value_is_counted(held))
        return result;
    if (result.type == TYPE_PLACE && held.counted->count == 1)
        result = result.place->type == TYPE_UNDEF ? value_null() : value_retain(*result.place);
    value_release(held);
    return result;
}
