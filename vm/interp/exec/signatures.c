/* The instructions that check parameters and results. A cache's key is a class that the type accepts. */
#include "vm/interp/call.h"
#include "vm/interp/exec/shared.h"
#include "vm/interp/frames/internal.h"
#include "vm/object/type_check.h"

static HintScope scope_of(const Func *func, const Value *slots)
{
    return (HintScope){func->scope, context_class(context_from_value(slots[SLOT_CONTEXT]))};
}

/* The test that changes nothing and runs nothing. It leaves the type's mask as the cache's answer. */
static bool accepts_at_once(const Func *func, const Insn *pc, const TypeHint *type, Value value)
{
    CacheEntry cached = cache_load(func, pc);
    uint32_t mask = hint_is_declared(type) ? type->mask & HINT_MIXED : HINT_MIXED | 1 << TYPE_REF;
    bool is_by_mask = (mask >> value.type) & 1;
    if (is_by_mask || value.type != TYPE_OBJECT) {
        if (cached.answer != mask)
            cache_store(func, pc, low_address(cached.key), mask);
        return is_by_mask;
    }
    if (cached.key == value.object->cls)
        return true;
    if (!hint_accepts_class(type, object_class(value.object), func->scope))
        return false;
    if (!cached.key)
        cache_store(func, pc, object_class(value.object), mask);
    return true;
}

/* For a value that does not have the type. A reference that typed properties hold is never coerced. */
static bool coerce_variable(const TypeHint *type, Value *variable, bool is_strict)
{
    if (exception_pending() || (variable->type == TYPE_REF && variable->ref->constraints))
        return false;
    Value value = value_copy_deref(*variable);
    if (!hint_coerce_scalar(type->mask, &value, is_strict)) {
        value_release(value);
        return false;
    }
    place_assign(variable, value); /* coercing may have bound it to a typed property */
    return !exception_pending();
}

static COLD void throw_missing_argument(const Func *func, const Value *slots, uint32_t position)
{
    const FuncDecl *decl = func->decl;
    uint32_t passed = passed_argument_count(decl, slots[SLOT_ARGUMENTS]);
    if (position < passed)
        return throw_not_passed(func, position);
    String *name = func_display_name(func);
    const char *bound = decl->required_count == decl->param_count ? "exactly" : "at least";
    CallSite site = caller_site();
    if (site.file)
        throw_argument_count_error(
            "Too few arguments to function %s(), %u passed in %s on line %u and %s %u expected", name->data,
            passed, site.file->data, site.line, bound, decl->required_count);
    else
        throw_argument_count_error("Too few arguments to function %s(), %u passed and %s %u expected",
                                   name->data, passed, bound, decl->required_count);
    string_release(name);
}

static COLD void throw_argument_type(const Func *func, const Value *slots, const TypeHint *type,
                                     uint32_t position, Value given)
{
    String *label = argument_label(func, position);
    String *wanted = hint_to_string(type, scope_of(func, slots));
    CallSite site = caller_site();
    if (site.file)
        throw_type_error("%s must be of type %s, %s given, called in %s on line %u", label->data,
                         wanted->data, value_name(given), site.file->data, site.line);
    else
        throw_type_error("%s must be of type %s, %s given", label->data, wanted->data, value_name(given));
    string_release(wanted);
    string_release(label);
}

static bool check_argument(const Func *func, const Value *slots, const TypeHint *type, uint32_t position,
                           Value *argument)
{
    if (argument->type == TYPE_INT && type->mask & HINT_FLOAT) {
        *argument = value_float((double)argument->integer);
        return true;
    }
    HintScope scope = scope_of(func, slots);
    if (hint_accepts(type, value_deref(*argument), scope) ||
        coerce_variable(type, argument, caller_site().is_strict))
        return true;
    if (!exception_pending())
        throw_argument_type(func, slots, type, position, value_deref(*argument));
    return false;
}

static void check_variadic(const Func *func, const Value *slots, const TypeHint *type, Value *variable)
{
    Array *rest = array_retain(variable->array);
    uint32_t position = func->decl->param_count;
    array_each(entry, rest) {
        Value argument = value_retain(*entry.slot);
        bool is_good = hint_mask_accepts(type, value_deref(argument)) ||
                       check_argument(func, slots, type, position, &argument);
        if (is_good && argument.type != entry.slot->type)
            array_set(&variable->array, entry_key(entry), argument);
        else
            value_release(argument);
        if (!is_good)
            break;
        position += !entry_key(entry).string;
    }
    array_release(rest);
}

ExecResult exec_check_param(Func *func, const Insn *pc, Value *slots)
{
    uint32_t position = operand_index(pc->b) - SLOT_FIRST_LOCAL;
    const TypeHint *type = &func->decl->params[position].type;
    Value *argument = value_at(slots, pc->b);
    if (position == func->decl->param_count) {
        if (hint_is_declared(type))
            check_variadic(func, slots, type, argument);
    } else if (argument->type == TYPE_UNDEF) {
        throw_missing_argument(func, slots, position);
    } else if (!accepts_at_once(func, pc, type, value_deref(*argument))) {
        check_argument(func, slots, type, position, argument);
    }
    return exec_status();
}

ExecResult exec_jump_if_passed(Func *func, const Insn *pc, Value *slots)
{
    return value_at(slots, pc->b)->type == TYPE_UNDEF ? EXEC_NEXT : EXEC_JUMP;
}

/* `given` is UNDEF if nothing was returned. */
static COLD void throw_return_type(const Func *func, const Value *slots, Value given)
{
    const TypeHint *type = &func->decl->return_type;
    String *name = func_display_name(func);
    String *wanted = hint_to_string(type, scope_of(func, slots));
    if (type->mask & HINT_NEVER)
        throw_type_error("%s(): never-returning %s must not implicitly return", name->data,
                         func->scope ? "method" : "function");
    else
        throw_type_error("%s(): Return value must be of type %s, %s returned", name->data, wanted->data,
                         given.type == TYPE_UNDEF ? "none" : value_name(given));
    string_release(wanted);
    string_release(name);
}

ExecResult exec_check_return(Func *func, const Insn *pc, Value *slots)
{
    if (!operand_is_present(pc->b)) {
        throw_return_type(func, slots, value_undef());
        return EXEC_THROWN;
    }
    const TypeHint *type = &func->decl->return_type;
    Value result = pc->mode ? operand_take_raw(func, slots, pc->b) : operand_take(func, slots, pc->b);
    if (!exception_pending() && !accepts_at_once(func, pc, type, value_deref(result)) &&
        !hint_accepts(type, value_deref(result), scope_of(func, slots)) &&
        !coerce_variable(type, &result, func_is_strict(func)))
        throw_return_type(func, slots, value_deref(result));
    /* PHP reads a local once to check it and once to return it. */
    if (!(pc->b & OPERAND_CONSUMED) && operand_at(func, slots, pc->b)->type == TYPE_UNDEF)
        warn_undefined_variable(func, pc->b);
    return put_result(func, slots, pc->a, result);
}
