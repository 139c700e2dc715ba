/* The instructions that name a class, and those that declare something. */
#include "vm/interp/exec/shared.h"
#include "vm/object/closure.h"
#include "vm/object/object.h"

/* `verb` is "access" or "use". */
static COLD Class *throw_no_scope(const Func *func, ClassRef ref, const char *verb)
{
    static const char *const keywords[] = {
        [CLASS_SELF] = "self", [CLASS_PARENT] = "parent", [CLASS_STATIC] = "static"};
    bool is_plain_use = verb[0] == 'u' && !(func->decl->flags & FUNC_THUNK);
    throw_plain_error("Cannot %s \"%s\" %s", verb, keywords[ref],
                      func->scope && ref == CLASS_PARENT ? "when current class scope has no parent"
                      : is_plain_use                     ? "in the global scope"
                                                         : "when no class scope is active");
    return NULL;
}

static Class *dynamic_class(const Func *func, Value *slots, Operand operand, ClassLookup how)
{
    Value value = operand_take(func, slots, operand);
    Class *cls = NULL;
    if (value.type == TYPE_POINTER)
        cls = (Class *)value.pointer;
    else if (value.type == TYPE_OBJECT)
        cls = object_class(value.object);
    else if (value.type == TYPE_STRING)
        cls = class_lookup_string(value.string, how);
    else if (!exception_pending())
        throw_plain_error("Class name must be a valid object or a string");
    value_release(value);
    return exception_pending() ? NULL : cls;
}

Class *class_of_operand(const Func *func, Value *slots, ClassRef ref, Operand operand)
{
    Class *cls = class_at_hand(func, slots, ref, operand);
    if (LIKELY(cls))
        return cls;
    if (ref == CLASS_NAMED)
        return class_lookup(operand_pointer(func, slots, operand), LOOKUP_REQUIRE);
    return ref == CLASS_DYNAMIC ? dynamic_class(func, slots, operand, LOOKUP_REQUIRE)
                                : throw_no_scope(func, ref, "access");
}

ExecResult exec_fetch_class(Func *func, const Insn *pc, Value *slots)
{
    return put_result(func, slots, pc->a, value_pointer(class_of_operand(func, slots, pc->mode, pc->b)));
}

ExecResult exec_instance_of(Func *func, const Insn *pc, Value *slots)
{
    const Class *cls = class_at_hand(func, slots, pc->mode, pc->b);
    if (pc->mode == CLASS_DYNAMIC)
        cls = dynamic_class(func, slots, pc->b, LOOKUP_LOADED);
    Value value = operand_take(func, slots, pc->c);
    if (!cls && value.type == TYPE_OBJECT && pc->mode != CLASS_DYNAMIC && pc->mode != CLASS_NAMED)
        throw_no_scope(func, pc->mode, "access");
    bool result = cls && value.type == TYPE_OBJECT && object_is_a(value.object, cls);
    value_release(value);
    return put_result(func, slots, pc->a, value_bool(result));
}

ExecResult exec_class_name(Func *func, const Insn *pc, Value *slots)
{
    const Class *cls = NULL;
    if (pc->mode == CLASS_DYNAMIC) {
        Value value = operand_take(func, slots, pc->b);
        if (value.type == TYPE_OBJECT)
            cls = object_class(value.object);
        else
            throw_type_error("Cannot use \"::class\" on %s", value_name(value));
        value_release(value);
    } else if (!(cls = class_at_hand(func, slots, pc->mode, pc->b))) {
        throw_no_scope(func, pc->mode, "use");
    }
    return put_result(func, slots, pc->a, cls ? value_string(cls->name) : value_thrown());
}

uint32_t member_index(const MemberTable *table, const void *member)
{
    uint32_t index = 0;
    while (index < table->count && table->items[index] != member)
        index++;
    return index;
}

/* The cache's answer is the constant's index. Finding that takes a search, so only the first class gets one.
 */
static const ClassConstant *site_constant(const Func *func, const Insn *pc, const Class *cls, String *name)
{
    CacheEntry cached = cache_load(func, pc);
    if (LIKELY(cached.key == low_pointer(cls)))
        return class_constant_at(cls, cached.answer);
    const ClassConstant *constant = class_constant_resolve(cls, name, func->scope);
    if (constant && !cached.key && pc->c & OPERAND_CONSTANT)
        cache_store(func, pc, cls, member_index(&cls->constants, constant));
    return constant;
}

static Value read_class_constant(const Func *func, const Insn *pc, Class *cls, Value name)
{
    if (name.type != TYPE_STRING)
        return throw_type_error("Cannot use value of type %s as class constant name", value_type_name(name));
    const ClassConstant *constant = site_constant(func, pc, cls, name.string);
    Value value = constant ? class_constant_peek(constant) : value_undef();
    if (LIKELY(value.type != TYPE_UNDEF))
        return value_retain(value);
    if (span_equal_folded(string_span(name.string), SPAN("class")))
        return value_string(cls->name);
    bool is_relative = pc->mode == CLASS_SELF || pc->mode == CLASS_PARENT;
    if (func->decl->flags & FUNC_THUNK && is_relative && !class_find_constant(cls, name.string))
        return throw_plain_error("Undefined constant %s::%s", pc->mode == CLASS_SELF ? "self" : "parent",
                                 name.string->data);
    return class_constant_get(cls, name.string, func->scope);
}

ExecResult exec_class_constant(Func *func, const Insn *pc, Value *slots)
{
    Class *cls = class_of_operand(func, slots, pc->mode, pc->b);
    Value name = operand_take(func, slots, pc->c);
    Value result = exception_pending() ? value_thrown() : read_class_constant(func, pc, cls, name);
    value_release(name);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_get_constant(Func *func, const Insn *pc, Value *slots)
{
    return put_result(func, slots, pc->a, constant_get(operand_pointer(func, slots, pc->b)));
}

ExecResult exec_declare_constant(Func *func, const Insn *pc, Value *slots)
{
    Value name = operand_peek(func, slots, pc->b);
    constant_declare(name.type == TYPE_STRING ? name.string : ((const NameRef *)name.pointer)->written,
                     operand_take(func, slots, pc->c),
                     operand_is_present(pc->d) ? operand_pointer(func, slots, pc->d) : NULL);
    return exec_status();
}

ExecResult exec_declare_function(Func *func, const Insn *pc, Value *slots)
{
    function_declare(operand_pointer(func, slots, pc->b));
    return exec_status();
}

ExecResult exec_declare_class(Func *func, const Insn *pc, Value *slots)
{
    return put_result(func, slots, pc->a, value_pointer(class_declare(operand_pointer(func, slots, pc->b))));
}

/* The site has one scope, so its cache holds just the Func. */
ExecResult exec_new_closure(Func *func, const Insn *pc, Value *slots)
{
    Func *body = low_address(cache_load(func, pc).key);
    if (UNLIKELY(!body)) {
        body = func_for_scope(operand_pointer(func, slots, pc->d), func->scope);
        cache_store(func, pc, body, 0);
    }
    Closure *closure = closure_new(body, value_load(&slots[SLOT_CONTEXT]));
    Value *captures = value_at(slots, pc->b);
    for (uint32_t i = 0; i < pc->c; i++) {
        value_store(&closure->captures[i], value_load(&captures[i]));
        captures[i].type = TYPE_UNDEF;
    }
    return put_result(func, slots, pc->a, value_object(closure_object(closure)));
}

ExecResult exec_capture(Func *func, const Insn *pc, Value *slots)
{
    value_store(value_at(slots, pc->a), operand_take_quietly(func, slots, pc->b));
    return EXEC_NEXT;
}
