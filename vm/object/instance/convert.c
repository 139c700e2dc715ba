/* Objects as scalars, in comparisons, and as arrays with dimensions. */
#include "vm/object/instance/internal.h"

#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/lazy.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

Value object_try_cast(Object *object, ValueType type)
{
    const Class *cls = object_class(object);
    if (cls->native && cls->native->cast) {
        Value result = cls->native->cast(object, type);
        if (result.type != TYPE_UNDEF)
            return result;
    }
    if (type == TYPE_BOOL)
        return value_bool(true);
    if (type != TYPE_STRING || !cls->special[METHOD_TO_STRING])
        return value_undef();
    if (!request_check_stack())
        return value_thrown();
    Value result = value_unbox(object_invoke(object, cls->special[METHOD_TO_STRING], NULL, 0));
    if (LIKELY(result.type == TYPE_STRING || value_is_thrown(result)))
        return result;
    value_release(result);
    return throw_plain_error("Method %s::__toString() must return a string value", cls->name->data);
}

String *object_to_string(Object *object)
{
    const Class *cls = object_class(object);
    Value result = object_try_cast(object, TYPE_STRING);
    if (result.type == TYPE_UNDEF)
        throw_plain_error("Object of class %s could not be converted to string", cls->name->data);
    return result.type == TYPE_STRING ? result.string : NULL;
}

bool object_to_bool(Object *object)
{
    return !object_class(object)->native || object_try_cast(object, TYPE_BOOL).integer;
}

static Value to_number(Object *object, ValueType type, ErrorLevel level)
{
    const Class *cls = object_class(object);
    Value result = object_try_cast(object, type);
    if (result.type == type)
        return result;
    if (result.type == TYPE_FLOAT) /* a cast to INT also serves arithmetic, so it may give any number */
        return value_int(float_saturate_to_int(result.real));
    if (result.type == TYPE_UNDEF)
        raise_diagnostic(level, "Object of class %s could not be converted to %s", cls->name->data,
                         type_name(type));
    return type == TYPE_INT ? value_int(1) : value_float(1);
}

int64_t object_to_int(Object *object)
{
    return to_number(object, TYPE_INT, E_WARNING).integer;
}

double object_to_float(Object *object)
{
    return to_number(object, TYPE_FLOAT, E_WARNING).real;
}

static int compare_with_scalar(Object *object, Value other, bool object_is_left)
{
    Value cast = value_undef();
    if (other.type == TYPE_INT || other.type == TYPE_FLOAT)
        cast = to_number(object, other.type, E_NOTICE);
    else if (other.type == TYPE_STRING || other.type == TYPE_BOOL)
        cast = object_try_cast(object, other.type);
    if (cast.type == TYPE_UNDEF || value_is_thrown(cast))
        return object_is_left ? 1 : -1;
    int order = object_is_left ? value_compare(cast, other) : value_compare(other, cast);
    value_release(cast);
    return order;
}

static int compare_slots(Object *left, Object *right)
{
    for (uint32_t i = 0; i < object_class(left)->slot_count; i++) {
        Value a = left->properties[i];
        Value b = right->properties[i];
        if (a.type == TYPE_UNDEF || b.type == TYPE_UNDEF) {
            if (a.type != b.type)
                return UNCOMPARABLE;
            continue;
        }
        int order = value_compare(value_retain(a), value_retain(b));
        value_release(a);
        value_release(b);
        if (order || exception_pending())
            return order;
    }
    return 0;
}

static Array *table_to_compare(Object *object)
{
    Object *real = object->header.flags & OBJECT_LAZY ? lazy_initialize(object) : object;
    return real ? object_plain_properties(real) : NULL;
}

static int compare_tables(Object *left, Object *right)
{
    Array *a = table_to_compare(left);
    Array *b = a ? table_to_compare(right) : NULL;
    int order = b ? array_compare(a, b) : UNCOMPARABLE;
    array_release_nullable(a);
    array_release_nullable(b);
    return order;
}

static int compare_properties(Object *left, Object *right)
{
    if (left->header.flags & OBJECT_VISITING) {
        throw_plain_error("Nesting level too deep - recursive dependency?");
        return UNCOMPARABLE;
    }
    if (!request_check_stack())
        return UNCOMPARABLE;
    object_fill_deferred(left);
    object_fill_deferred(right);
    object_retain(left)->header.flags |= OBJECT_VISITING;
    object_retain(right);
    bool needs_tables =
        (left->header.flags | right->header.flags) & (OBJECT_HAS_DYNAMIC_PROPERTIES | OBJECT_LAZY);
    int order = needs_tables ? compare_tables(left, right) : compare_slots(left, right);
    left->header.flags &= (uint8_t)~OBJECT_VISITING;
    object_release(left);
    object_release(right);
    return order;
}

int object_compare_plain(Value left, Value right)
{
    if (left.type != right.type) {
        bool object_is_left = left.type == TYPE_OBJECT;
        Value other = value_retain(object_is_left ? right : left);
        int order = compare_with_scalar(object_is_left ? left.object : right.object, other, object_is_left);
        value_release(other);
        return order;
    }
    if (left.object == right.object)
        return 0;
    return left.object->cls == right.object->cls ? compare_properties(left.object, right.object)
                                                 : UNCOMPARABLE;
}

int object_compare(Value left, Value right)
{
    bool object_is_left = left.type == TYPE_OBJECT;
    Value other = object_is_left ? right : left;
    if (left.type == right.type && left.object == right.object)
        return 0;
    if (other.type <= TYPE_NULL)
        return object_is_left ? 1 : -1;
    const Class *cls = object_class(object_is_left ? left.object : right.object);
    if (other.type == TYPE_BOOL)
        return object_compare_plain(left, right);
    if (cls->flags & CLASS_ENUM)
        return UNCOMPARABLE;
    return cls->native && cls->native->compare ? cls->native->compare(left, right)
                                               : object_compare_plain(left, right);
}

int64_t object_count(Object *object)
{
    const Class *cls = object_class(object);
    Func *method = cls->special[METHOD_COUNT];
    if (cls->native && cls->native->count && (!method || method->scope->flags & CLASS_BUILTIN))
        return cls->native->count(object);
    Value result = object_call(object, method, NULL, 0);
    int64_t count = value_is_thrown(result) ? 0 : value_to_int(result);
    value_release(result);
    return count;
}

static Value call_offset_method(Object *object, SpecialMethod which, Value key, const Value *value)
{
    const Class *cls = object_class(object);
    if (UNLIKELY(!cls->special[which]))
        return throw_plain_error("Cannot use object of type %s as array", cls->name->data);
    if (!request_check_stack())
        return value_thrown();
    Value args[] = {key.type == TYPE_UNDEF ? value_null() : value_retain(key),
                    value ? value_retain(*value) : value_null()};
    return object_invoke(object, cls->special[which], args, value ? 2 : 1);
}

static Value offset_get(Object *object, Value key, Access access)
{
    if (access != ACCESS_QUIET)
        return call_offset_method(object, METHOD_OFFSET_GET, key, NULL);
    object_retain(object);
    value_retain(key);
    Value result = result_is_true(call_offset_method(object, METHOD_OFFSET_EXISTS, key, NULL))
                       ? call_offset_method(object, METHOD_OFFSET_GET, key, NULL)
                       : value_null();
    value_release(key);
    object_release(object);
    return result;
}

static NOINLINE Value get_dim_for_write(Object *object, Value key, Access access)
{
    const Class *cls = object_class(object);
    Value result = cls->native && cls->native->get_dim ? cls->native->get_dim(object, key, access)
                                                       : offset_get(object, key, access);
    if (result.type != TYPE_REF && result.type != TYPE_OBJECT && !exception_pending())
        raise_notice("Indirect modification of overloaded element of %s has no effect", cls->name->data);
    return result_unless_thrown(result);
}

Value object_get_dim(Object *object, Value key, Access access)
{
    if (UNLIKELY(access >= ACCESS_WRITE))
        return get_dim_for_write(object, key, access);
    const NativeClass *native = object_class(object)->native;
    Value result =
        native && native->get_dim ? native->get_dim(object, key, access) : offset_get(object, key, access);
    return LIKELY(!value_is_counted(result) && !exception_pending())
               ? result
               : result_unless_thrown(value_unbox(result));
}

bool object_set_dim(Object *object, Value key, Value value)
{
    const NativeClass *native = object_class(object)->native;
    if (native && native->set_dim)
        return native->set_dim(object, key, value);
    value_release(call_offset_method(object, METHOD_OFFSET_SET, key, &value));
    return !exception_pending();
}

bool object_has_dim(Object *object, Value key, PresenceTest test)
{
    const NativeClass *native = object_class(object)->native;
    if (native && native->has_dim)
        return native->has_dim(object, key, test);
    if (test == PRESENCE_NOT_EMPTY)
        return result_is_true(offset_get(object, key, ACCESS_QUIET));
    return result_is_true(call_offset_method(object, METHOD_OFFSET_EXISTS, key, NULL));
}

bool object_unset_dim(Object *object, Value key)
{
    const NativeClass *native = object_class(object)->native;
    if (native && native->unset_dim)
        return native->unset_dim(object, key);
    value_release(call_offset_method(object, METHOD_OFFSET_UNSET, key, NULL));
    return !exception_pending();
}
