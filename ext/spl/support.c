#include "ext/spl/support.h"

#include "vm/object/property.h"

bool is_true_result(Value result)
{
    bool is_true = !value_is_thrown(result) && value_to_bool(result);
    value_release(result);
    return is_true;
}

Value call_by_name(Object *object, Span name)
{
    return exception_pending() || !request_check_stack() ? value_thrown()
                                                         : object_call_named(object, name, NULL, 0);
}

Func *find_override(const Class *cls, Span name)
{
    Func *method = cls->flags & CLASS_BUILTIN ? NULL : class_find_method(cls, name);
    return method && !method->decl->builtin ? method : NULL;
}

Value construct_value(Class *cls, const Value *args, uint32_t argc)
{
    Object *object = exception_pending() ? NULL : object_new(cls);
    if (!object)
        return value_thrown();
    if (cls->special[METHOD_CONSTRUCT])
        value_release(object_call(object, cls->special[METHOD_CONSTRUCT], args, argc));
    if (!exception_pending())
        return value_object(object);
    object_release(object);
    return value_thrown();
}

Class *class_of_argument(String *name, const Class *base, uint32_t position, bool is_nullable)
{
    Class *cls = class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (cls && class_extends(cls, base))
        return cls;
    throw_argument_type_error(position, "must be a class name derived from %s%s, %s given", base->name->data,
                              is_nullable ? " or null" : "", name->data);
    return NULL;
}

void add_private_property(Array **properties, const char *owner, const char *name, Value value)
{
    String *key = string_concat_spans((Span){"", 1}, (Span){owner, strlen(owner) + 1}, span_of(name));
    array_set_name(properties, key, value);
    string_release(key);
}

bool load_properties(Object *object, const Array *properties)
{
    array_each(entry, properties) {
        String *key = value_to_string(key_value(entry_key(entry)));
        Span owner, name;
        if (!property_unmangle(string_span(key), &owner, &name))
            name = string_span(key);
        const Class *scope = object_class(object);
        for (const Class *ancestor = scope; ancestor; ancestor = ancestor->parent)
            scope = string_equal_span(ancestor->name, owner) ? ancestor : scope;
        String *plain = string_new(name);
        value_release(property_set(object, plain, accessor_in(scope), entry_value(entry)));
        string_release(plain);
        string_release(key);
        if (exception_pending())
            return false;
    }
    return true;
}

static bool enter(Iterator *cursor)
{
    if (exception_pending() || !request_check_stack())
        return false;
    object_retain(iterator_object(cursor));
    return true;
}

static void take_step(Iterator *cursor, void (*step)(Iterator *iterator))
{
    if (enter(cursor)) {
        step(cursor);
        iterator_close(cursor);
    }
}

static Value fetch(Iterator *cursor, Value (*read)(Iterator *iterator))
{
    if (!enter(cursor))
        return value_undef();
    Value value = read(cursor);
    iterator_close(cursor);
    return value_is_thrown(value) ? value_undef() : value;
}

void cursor_rewind(Iterator *cursor)
{
    take_step(cursor, cursor->ops->rewind);
}

bool cursor_valid(Iterator *cursor)
{
    if (!enter(cursor))
        return false;
    bool is_valid = cursor->ops->valid(cursor);
    iterator_close(cursor);
    return is_valid && !exception_pending();
}

Value cursor_current(Iterator *cursor)
{
    return fetch(cursor, cursor->ops->current);
}

Value cursor_key(Iterator *cursor, int64_t position)
{
    return cursor->ops->key ? fetch(cursor, cursor->ops->key) : value_int(position);
}

void cursor_next(Iterator *cursor)
{
    take_step(cursor, cursor->ops->next);
}

bool catch_throwable(void)
{
    if (exception_pending() && object_is_throwable(request->exception))
        exception_clear();
    return !exception_pending();
}

Value call_getter(Object *object, Func *getter, Value key, Access access)
{
    Value argument = value_copy_or_null(key);
    if (getter->decl->flags & FUNC_HAS_REF_PARAMS)
        place_box(&argument);
    Value result =
        atomic_load(&getter->entry)(getter, context_of_object(object_retain(object)), &argument, 1);
    object_release(object);
    return access >= ACCESS_WRITE ? result : value_unbox(result);
}

bool call_setter(Object *object, Func *setter, Value key, Value value)
{
    Value args[] = {key.type == TYPE_UNDEF ? value_null() : key, value};
    value_release(object_call(object, setter, args, COUNT_OF(args)));
    return !exception_pending();
}

Value throw_ill_typed_data(void)
{
    return throw_error(class_UnexpectedValueException(), "Incomplete or ill-typed serialization data");
}
