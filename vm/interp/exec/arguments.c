/* Passing arguments: by value or by reference, by name, and spread. */
#include "vm/interp/call.h"
#include "vm/interp/exec/shared.h"
#include "vm/object/iterator.h"

uint32_t parameter_position(const FuncDecl *decl, const String *name)
{
    uint32_t position = 0;
    while (position < decl->param_count && !string_equal(decl->params[position].name, name))
        position++;
    return position;
}

typedef enum Passing { BY_VALUE, BY_REFERENCE, PREFERS_REFERENCE } Passing;

/* `callee` is NULL for a class without a constructor. `which` is a position or a name. */
static Passing passing_of(const Func *callee, ArrayKey which)
{
    if (LIKELY(!callee || !(callee->decl->flags & FUNC_HAS_REF_PARAMS)))
        return BY_VALUE;
    const FuncDecl *decl = callee->decl;
    uint32_t position = which.string ? parameter_position(decl, which.string) : (uint32_t)which.integer;
    if (!func_takes_by_ref(callee, position))
        return BY_VALUE;
    return decl->params[MIN(position, decl->param_count)].flags & PARAM_PREFER_REF ? PREFERS_REFERENCE
                                                                                   : BY_REFERENCE;
}

static Passing passing_at(const Func *func, const Insn *pc, Value *slots)
{
    Value which = operand_peek(func, slots, pc->d);
    return passing_of(operand_pointer(func, slots, pc->c),
                      which.type == TYPE_STRING ? key_of_name(which.string) : key_of_int(which.integer));
}

ExecResult exec_send_variable(Func *func, const Insn *pc, Value *slots)
{
    if (passing_at(func, pc, slots) == BY_VALUE)
        return put_result(func, slots, pc->a, operand_take(func, slots, pc->b));
    Value ref = value_retain(value_ref(place_box(value_at(slots, pc->b))));
    operand_drop(slots, pc->b);
    return put_result(func, slots, pc->a, ref);
}

ExecResult exec_send_result(Func *func, const Insn *pc, Value *slots)
{
    Value *argument = value_at(slots, pc->b);
    Passing passing = passing_at(func, pc, slots);
    if (passing == BY_VALUE) {
        value_store(argument, value_unbox(value_load(argument)));
    } else if (argument->type != TYPE_REF) {
        place_box(argument);
        if (passing == BY_REFERENCE)
            raise_notice("Only variables should be passed by reference");
    }
    return exec_status();
}

ExecResult exec_jump_if_by_ref(Func *func, const Insn *pc, Value *slots)
{
    return passing_at(func, pc, slots) == BY_VALUE ? EXEC_NEXT : EXEC_JUMP;
}

static bool throw_overwritten(const String *name)
{
    throw_plain_error("Named parameter $%s overwrites previous argument", name->data);
    return false;
}

/* Takes `value`. A NULL name makes it positional. */
static bool gather(Array **arguments, String *name, Value value)
{
    if (name && array_find_name(*arguments, name)) {
        value_release(value);
        return throw_overwritten(name);
    }
    if (!name)
        return array_append(arguments, value);
    array_set_name(arguments, name, value);
    return true;
}

ExecResult exec_add_argument(Func *func, const Insn *pc, Value *slots)
{
    Value value =
        pc->d & OPERAND_CONSUMED ? operand_take_raw(func, slots, pc->d) : operand_take(func, slots, pc->d);
    gather(&value_at(slots, pc->b)->array,
           operand_is_present(pc->c) ? operand_peek(func, slots, pc->c).string : NULL, value);
    return exec_status();
}

typedef struct Spread {
    Array **arguments;
    const Func *callee;
    bool has_named;
} Spread;

/* How the element with this key is passed. False if it cannot come here. */
static bool spread_admits(Spread *spread, ArrayKey key, Passing *passing)
{
    if (!key.string && spread->has_named) {
        throw_plain_error("Cannot use positional argument after named argument during unpacking");
        return false;
    }
    spread->has_named = key.string != NULL;
    *passing = passing_of(spread->callee, key.string ? key : key_of_int(array_count(*spread->arguments)));
    return true;
}

static bool spread_list_by_value(const Spread *spread, const Array *source)
{
    const Value *values = array_list_values(source);
    if (!values || !array_list_values(*spread->arguments))
        return false;
    uint32_t count = array_count(source);
    array_reserve(spread->arguments, count);
    Value *to = array_push_slots(*spread->arguments, count);
    for (uint32_t i = 0; i < count; i++)
        value_store(&to[i], value_copy_deref(values[i]));
    return true;
}

/* A record that comes first and holds no reference can be the arguments itself. */
static bool spread_record_by_value(const Spread *spread, Array *source)
{
    if (!array_is_record(source) || array_count(*spread->arguments))
        return false;
    array_each(entry, source) {
        if (entry.slot->type == TYPE_REF)
            return false;
    }
    array_release(*spread->arguments);
    *spread->arguments = array_retain(source);
    return true;
}

static void spread_array(Spread *spread, Array **source)
{
    bool is_by_value = !spread->callee || !(spread->callee->decl->flags & FUNC_HAS_REF_PARAMS);
    if (is_by_value && (spread_list_by_value(spread, *source) || spread_record_by_value(spread, *source)))
        return;
    for (ArrayPosition at = array_seek(*source, 0); at < array_end(*source);
         at = array_seek(*source, at + 1)) {
        ArrayKey key = array_key_at(*source, at);
        Passing passing;
        if (!spread_admits(spread, key, &passing))
            return;
        Value value = passing == BY_VALUE ? value_deref(*array_value_at(*source, at))
                                          : value_ref(place_box(array_value_at(array_separate(source), at)));
        if (!gather(spread->arguments, key.string, value_retain(value)))
            return;
    }
}

static bool spread_iterated(Value offset, Value element, void *data)
{
    Spread *spread = data;
    if (offset.type != TYPE_INT && offset.type != TYPE_STRING) {
        throw_plain_error("Keys must be of type int|string during argument unpacking");
        return false;
    }
    ArrayKey key = offset.type == TYPE_STRING ? key_of_string(offset.string) : key_of_int(0);
    Passing passing;
    if (!spread_admits(spread, key, &passing))
        return false;
    Value value = value_copy_deref(element);
    if (passing != BY_VALUE)
        place_box(&value);
    if (passing == BY_REFERENCE) {
        uint32_t position = key.string ? parameter_position(spread->callee->decl, key.string)
                                       : array_count(*spread->arguments);
        String *name = func_display_name(spread->callee);
        raise_warning("Cannot pass by-reference argument %u of %s() by unpacking a Traversable, passing "
                      "by-value instead",
                      position + 1, name->data);
        string_release(name);
    }
    return gather(spread->arguments, key.string, value) && !exception_pending();
}

ExecResult exec_spread_arguments(Func *func, const Insn *pc, Value *slots)
{
    Spread spread = {&value_at(slots, pc->b)->array, operand_pointer(func, slots, pc->c)};
    Value held;
    Value *source = place_deref(operand_place(func, slots, pc->d, &held));
    Value value = source->type == TYPE_UNDEF ? warn_undefined_variable(func, pc->d) : value_load(source);
    if (value.type == TYPE_ARRAY) {
        spread_array(&spread, &source->array);
    } else if (value_is_iterable(value)) {
        iterable_each(value_retain(value), spread_iterated, &spread);
        value_release(value);
    } else {
        throw_type_error("Only arrays and Traversables can be unpacked, %s given", value_name(value));
    }
    value_release(held);
    return exec_status();
}

/* Binding an array of arguments to parameters */

static Value argument_for(const Func *callee, uint32_t position, Value given)
{
    return func_takes_by_ref(callee, position) ? value_retain(given) : value_copy_deref(given);
}

static bool bind_named(BoundArguments *bound, const Func *callee, String *name, Value given)
{
    const FuncDecl *decl = callee->decl;
    uint32_t position = parameter_position(decl, name);
    if (position < decl->param_count) {
        if (position < bound->count && bound->values[position].type != TYPE_UNDEF)
            return throw_overwritten(name);
        while (bound->count <= position)
            bound->values[bound->count++] = value_undef();
        bound->values[position] = argument_for(callee, position, given);
        return true;
    }
    if (!(decl->flags & FUNC_VARIADIC)) {
        throw_plain_error("Unknown named parameter $%s", name->data);
        return false;
    }
    if (!bound->extra_named)
        bound->extra_named = array_empty();
    (string_is_interned(name) ? array_set_literal : array_set_name)(&bound->extra_named, name,
                                                                    argument_for(callee, position, given));
    return true;
}

static void release_arguments(BoundArguments *bound)
{
    for (uint32_t i = 0; i < bound->count; i++)
        value_release(bound->values[i]);
    array_release_nullable(bound->extra_named);
    heap_free(bound->values, bound->capacity * sizeof(Value));
}

bool arguments_bind(BoundArguments *bound, const Func *callee, const Array *arguments, bool names_come_last)
{
    uint32_t capacity = array_count(arguments) + callee->decl->param_count + 1;
    *bound = (BoundArguments){heap_alloc(capacity * sizeof(Value)), .capacity = capacity};
    bool has_named = false;
    array_each(entry, arguments) {
        String *name = entry_key(entry).string;
        if (!name && !has_named) {
            value_store(&bound->values[bound->count],
                        argument_for(callee, bound->count, value_load(entry.slot)));
            bound->count++;
            continue;
        }
        has_named = names_come_last;
        if (!name)
            throw_plain_error("Cannot use positional argument after named argument");
        if (!name || !bind_named(bound, callee, name, *entry.slot)) {
            release_arguments(bound);
            return false;
        }
    }
    return true;
}

void throw_not_passed(const Func *func, uint32_t position)
{
    String *label = argument_label(func, position);
    throw_argument_count_error("%s not passed", label->data);
    string_release(label);
}

/* A body checks only its typed parameters and the last required one, so a name may have skipped another. */
static void check_skipped(const BoundArguments *bound, const Func *callee)
{
    const FuncDecl *decl = callee->decl;
    for (uint32_t i = 0; decl->code && i < bound->count && i + 1 < decl->required_count; i++) {
        if (bound->values[i].type == TYPE_UNDEF && !exception_pending())
            throw_not_passed(callee, i);
    }
}

Value arguments_call(BoundArguments *bound, Func *callee, CallContext context, CallMode mode)
{
    check_skipped(bound, callee);
    if (exception_pending()) {
        release_arguments(bound);
        return value_thrown();
    }
    request->extra_named_args = bound->extra_named;
    uint32_t flags = argc_flags_of_call(callee, mode) | (bound->extra_named ? ARGC_HAS_EXTRA_NAMED : 0);
    Value result = atomic_load(&callee->entry)(callee, context, bound->values, bound->count | flags);
    heap_free(bound->values, bound->capacity * sizeof(Value));
    return result;
}
