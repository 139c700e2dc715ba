/* The instructions on static properties. A cache's answer is the property's index in the class. */
#include "vm/interp/exec/shared.h"
#include "vm/object/property.h"
#include "vm/object/type_check.h"

/* One access; `name` is owned, and NULL if it threw. */
typedef struct StaticSite {
    Class *cls;
    String *name;
    const Property *property;
    Value *variable; /* if it has a value that is no REF, and the site may read, or write, that directly */
} StaticSite;

static StaticSite site_open(const Func *func, const Insn *pc, Value *slots, bool writes)
{
    StaticSite site = {operand_pointer(func, slots, pc->b), operand_take_string(func, slots, pc->c)};
    if (!site.name)
        return site;
    CacheEntry cached = cache_load(func, pc);
    if (LIKELY(cached.key == low_pointer(site.cls))) {
        site.property = class_property_at(site.cls, cached.answer);
    } else {
        site.property = static_property_resolve(site.cls, site.name, func->scope, writes);
        if (site.property && !cached.key && pc->c & OPERAND_CONSTANT)
            cache_store(func, pc, site.cls, member_index(&site.cls->properties, site.property));
    }
    Value *cell = site.property && class_is_initialized(site.cls) ? cell_address(site.property->cell) : NULL;
    site.variable = cell && cell->type != TYPE_UNDEF && cell->type != TYPE_REF ? cell : NULL;
    return site;
}

static ExecResult site_close(const Func *func, const Insn *pc, Value *slots, StaticSite site, Value result)
{
    string_release_nullable(site.name);
    return put_result(func, slots, pc->a, result);
}

ExecResult exec_get_static(Func *func, const Insn *pc, Value *slots)
{
    StaticSite site = site_open(func, pc, slots, false);
    Value result = value_thrown();
    if (site.variable)
        result = value_retain(value_load(site.variable));
    else if (site.name)
        result = static_property_get(site.cls, site.name, accessor_of(func, false), pc->mode);
    return site_close(func, pc, slots, site, result);
}

ExecResult exec_place_static(Func *func, const Insn *pc, Value *slots)
{
    StaticSite site = site_open(func, pc, slots, true);
    Value result = value_thrown();
    if (site.variable && place_needs_no_check(site.variable, pc->d))
        result = value_place(site.variable);
    else if (site.name)
        result = static_property_place(site.cls, site.name, accessor_of(func, false), pc->mode, pc->d);
    return site_close(func, pc, slots, site, result);
}

ExecResult exec_set_static(Func *func, const Insn *pc, Value *slots)
{
    Value value = operand_take(func, slots, pc->d);
    StaticSite site = site_open(func, pc, slots, true);
    if (site.variable &&
        (!hint_is_declared(&site.property->type) || hint_mask_accepts(&site.property->type, value))) {
        Value result = operand_is_present(pc->a) ? value_retain(value) : value_null();
        place_replace(site.variable, value);
        return site_close(func, pc, slots, site, result);
    }
    /* Without a result, only the property owns the value when the old one's destructor runs. */
    bool holds_old = site.property && !operand_is_present(pc->a);
    Value old = holds_old ? value_copy_deref(*(Value *)cell_address(site.property->cell)) : value_null();
    Value result = site.name ? static_property_set(site.cls, site.name, accessor_of(func, false), value)
                             : value_thrown();
    value_release(value);
    if (holds_old)
        place_replace(&result, value_null());
    value_release(old);
    return site_close(func, pc, slots, site, result);
}

ExecResult exec_set_static_op(Func *func, const Insn *pc, Value *slots)
{
    Value operand = operand_take(func, slots, pc->d);
    StaticSite site = site_open(func, pc, slots, true);
    Value result = value_thrown();
    if (site.variable && pc->mode == OP_CONCAT && place_try_append(site.variable, operand))
        result = value_retain(*site.variable);
    else if (site.name)
        result = static_property_assign_op(site.cls, site.name, accessor_of(func, false), pc->mode, operand);
    value_release(operand);
    return site_close(func, pc, slots, site, result);
}

ExecResult exec_inc_dec_static(Func *func, const Insn *pc, Value *slots)
{
    StaticSite site = site_open(func, pc, slots, true);
    Value result = value_thrown();
    if (!(site.variable && int_try_step(site.variable, pc->mode, &result)) && site.name)
        result = static_property_inc_dec(site.cls, site.name, accessor_of(func, false), pc->mode);
    return site_close(func, pc, slots, site, result);
}

ExecResult exec_bind_static_prop(Func *func, const Insn *pc, Value *slots)
{
    BoundSource source = bound_source_take(func, pc, slots);
    StaticSite site = site_open(func, pc, slots, true);
    Accessor accessor = accessor_of(func, false);
    Value result = value_thrown();
    if (site.name && source.value.type == TYPE_REF &&
        static_property_bind(site.cls, site.name, accessor, source.value.ref))
        result = value_copy_deref(source.value);
    else if (site.name && source.value.type != TYPE_REF && notice_binding_a_value())
        result = static_property_set(site.cls, site.name, accessor, source.value);
    bound_source_release(source);
    return site_close(func, pc, slots, site, result);
}

ExecResult exec_unset_static(Func *func, const Insn *pc, Value *slots)
{
    const Class *cls = operand_pointer(func, slots, pc->b);
    String *name = operand_take_string(func, slots, pc->c);
    if (name) {
        throw_plain_error("Attempt to unset static property %s::$%s", cls->name->data, name->data);
        string_release(name);
    }
    return EXEC_THROWN;
}
