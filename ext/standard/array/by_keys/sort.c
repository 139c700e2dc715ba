/* Reading the keys of a SortPlan from each element, and sorting by them. */
#include "ext/standard/array/by_keys/plan.h"

#include "vm/array/array.h"
#include "vm/interp/observers.h"
#include "vm/object/property.h"
#include "vm/object/type_check.h"

/* Below this, finding the plan costs more than it saves. */
enum { SHORTEST_PLANNED = 20 };

static bool has_type_as_it_is(const TypeHint *hint, Value value, const Func *func)
{
    return !hint_is_declared(hint) || hint_mask_accepts(hint, value) ||
           (value.type == TYPE_OBJECT && hint_accepts_class(hint, object_class(value.object), func->scope));
}

/* The name in `function f() { return $this->name; }`, or NULL. */
static String *property_returned_by(const Func *method)
{
    const FuncDecl *decl = method->decl;
    const Insn *pc = decl->code;
    if (!pc || decl->flags & (FUNC_RETURNS_REF | FUNC_DEPRECATED | FUNC_TRAMPOLINE) ||
        method->modifiers & MOD_STATIC || func_is_observed(method) || pc->opcode != OP_GET_PROP ||
        pc->b != operand_make(OPERAND_SLOT, SLOT_CONTEXT) || operand_kind(pc->c) != OPERAND_CONSTANT ||
        operand_index(pc->a) < decl->first_temp)
        return NULL;
    const Insn *end = pc + 1 + (pc[1].opcode == OP_CHECK_RETURN);
    Value name = decl->constants[operand_index(pc->c)];
    bool returns_it =
        end->opcode == OP_RETURN && end->b == operand_make(OPERAND_CONSUMED, operand_index(pc->a));
    return returns_it && name.type == TYPE_STRING ? name.string : NULL;
}

static bool find_slot(Term *term, const Func *reader, const Class *cls, String *name)
{
    if (term->kind == TERM_GETTER) {
        reader = term->getter = method_resolve(cls, name, reader->scope);
        name = reader ? property_returned_by(reader) : NULL;
    }
    const Property *property = name ? property_for_read(cls, name, accessor_of(reader, false)) : NULL;
    term->cls = property ? cls : NULL;
    term->slot = property ? property->slot : 0;
    return property;
}

static Value read_property(Term *term, const Func *reader, const Object *object, String *name)
{
    if (object_class(object) != term->cls && !find_slot(term, reader, object_class(object), name))
        return value_undef();
    Value value = value_deref(object->properties[term->slot]);
    const Func *getter = term->getter;
    return !getter || has_type_as_it_is(&getter->decl->return_type, value, getter) ? value : value_undef();
}

static Value read_element(const Array *array, Value key)
{
    const Value *element = key.type == TYPE_INT      ? array_find_int(array, key.integer)
                           : key.type == TYPE_STRING ? array_find_string(array, key.string)
                                                     : NULL;
    return element ? value_deref(*element) : value_undef();
}

Value sort_term_read(Term *term, const Func *reader, Value base, Value key)
{
    switch (term->kind) {
    case TERM_DIM: return base.type == TYPE_ARRAY ? read_element(base.array, key) : value_undef();
    case TERM_LENGTH: return base.type == TYPE_STRING ? value_int(base.string->length) : value_undef();
    case TERM_COUNT: return base.type == TYPE_ARRAY ? value_int(array_count(base.array)) : value_undef();
    default:
        return base.type == TYPE_OBJECT && key.type == TYPE_STRING
                   ? read_property(term, reader, base.object, key.string)
                   : value_undef();
    }
}

/* A difference of floats would be cut, one of huge integers would overflow, and 1 is not identical to 1.0. */
static bool suits_key(const SortKey *key, Value value, Value first)
{
    const int64_t huge = INT64_C(1) << 62;
    if (key->is_subtracted)
        return value.type == TYPE_INT && value.integer > -huge && value.integer < huge;
    return !key->is_tested_for_identity || value.type == first.type;
}

static bool add_keys_of(Value element, SortPlan *plan, Array **columns)
{
    const Func *func = plan->func;
    if (!has_type_as_it_is(&func->decl->params[0].type, element, func) ||
        !has_type_as_it_is(&func->decl->params[1].type, element, func))
        return false;
    Value values[MOST_TERMS];
    values[0] = element;
    for (int i = 1; i < plan->term_count; i++) {
        Term *term = &plan->terms[i];
        values[i] = sort_term_read(term, func,
                                   term->base.term == NO_TERM ? term->base.constant : values[term->base.term],
                                   term->key.term == NO_TERM ? term->key.constant : values[term->key.term]);
        if (values[i].type == TYPE_UNDEF)
            return false;
    }
    for (int i = 0; i < plan->key_count; i++) {
        Value value = values[plan->keys[i].term];
        array_push_reserved(columns[i], value_retain(value));
        if (!suits_key(&plan->keys[i], value, array_list_values(columns[i])[0]))
            return false;
    }
    return true;
}

static Array *sort_by_columns(const Array *array, SortPlan *plan, Array **columns, bool by_key, SortKeys keys)
{
    SortColumn sorts[MOST_KEYS];
    array_each(entry, array) {
        if (!add_keys_of(by_key ? key_value(entry_key(entry)) : entry_value(entry), plan, columns))
            return NULL;
    }
    for (int i = 0; i < plan->key_count; i++)
        sorts[i] = (SortColumn){columns[i], plan->keys[i].is_descending, plan->keys[i].as_text};
    return array_sorted_by_columns(array, sorts, (size_t)plan->key_count, keys);
}

Array *array_sorted_by_keys(const Array *array, const Callable *callback, bool by_key, SortKeys keys)
{
    SortPlan plan;
    if (array_count(array) < SHORTEST_PLANNED || !sort_plan_find(&plan, callback))
        return NULL;
    Array *columns[MOST_KEYS];
    for (int i = 0; i < plan.key_count; i++)
        columns[i] = array_new(array_count(array));
    Array *sorted = sort_by_columns(array, &plan, columns, by_key, keys);
    for (int i = 0; i < plan.key_count; i++)
        array_release(columns[i]);
    return sorted;
}
