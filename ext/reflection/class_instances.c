/* ReflectionClass: making instances, plain and lazy. */
#include "ext/reflection/reflector.h"
#include "vm/object/lazy.h"

/* Gives the object, and in *constructor what remains to be called, if anything. NULL if it threw. */
static Object *begin_instance(Object *self, bool has_arguments, Callable *constructor)
{
    Class *cls = reflected(self).cls;
    if (exception_pending())
        return NULL;
    Object *object = object_new(cls);
    Func *func;
    if (!object)
        return NULL;
    if (object_find_constructor(
            cls, cls->special[METHOD_CONSTRUCT] ? cls->special[METHOD_CONSTRUCT]->scope : cls, &func)) {
        if (func && !(func->modifiers & MOD_PUBLIC))
            throw_reflection("Access to non-public constructor of class %s", cls->name->data);
        else if (!func && has_arguments)
            throw_reflection(
                "Class %s does not have a constructor, so you cannot pass any constructor arguments",
                cls->name->data);
        *constructor = (Callable){func, context_of_object(object)};
    }
    if (!exception_pending())
        return object;
    object_skip_destructor(object);
    object_release(object);
    return NULL;
}

static Value end_instance(Object *object, Value constructor_result)
{
    if (value_is_thrown(constructor_result))
        object_skip_destructor(object);
    value_release(constructor_result);
    return value_object(object);
}

Value php_ReflectionClass_newInstance(Object *self, NamedVarArgs args)
{
    Callable constructor;
    Object *object = begin_instance(self, args.count || args.named, &constructor);
    if (!object)
        return value_thrown();
    return end_instance(object, constructor.func
                                    ? callable_call_named(&constructor, args.values, args.count, args.named)
                                    : value_null());
}

Value php_ReflectionClass_newInstanceArgs(Object *self, Array *args)
{
    Callable constructor;
    Object *object = begin_instance(self, array_count(args), &constructor);
    if (!object)
        return value_thrown();
    return end_instance(object, constructor.func ? callable_call_array(&constructor, args) : value_null());
}

Value php_ReflectionClass_newInstanceWithoutConstructor(Object *self)
{
    Class *cls = reflected(self).cls;
    if (cls->flags & CLASS_BUILTIN && cls->flags & CLASS_FINAL && cls->native &&
        (cls->native->size || !cls->slot_count))
        return throw_reflection("Class %s is an internal class marked as final that cannot be instantiated "
                                "without invoking its constructor",
                                cls->name->data);
    Object *object = object_new(cls);
    return object ? value_object(object) : value_thrown();
}

/* Lazy objects */

/* The class, if the first argument is one of its instances; otherwise it throws. */
static Class *class_of_argument(Object *self, const Object *object)
{
    Class *cls = reflected(self).cls;
    if (!exception_pending() && object && !object_is_a(object, cls))
        throw_argument_type_error(1, "must be of type %s, %s given", cls->name->data,
                                  object_class(object)->name->data);
    return exception_pending() ? NULL : cls;
}

static Value make_lazy(Object *self, Object *reused, const Callable *initializer, int64_t options,
                       LazyOptions kind)
{
    Class *cls = class_of_argument(self, reused);
    uint32_t position = reused ? 3 : 2;
    if (!cls)
        return value_thrown();
    if (options & ~(int64_t)(LAZY_SKIP_INITIALIZATION_ON_SERIALIZE | LAZY_SKIP_DESTRUCTOR))
        return throw_argument_error(class_ReflectionException(), position, "contains invalid flags");
    if (!reused && options & LAZY_SKIP_DESTRUCTOR)
        return throw_argument_error(class_ReflectionException(), position,
                                    "does not accept ReflectionClass::SKIP_DESTRUCTOR");
    if (reused && lazy_is_uninitialized(reused))
        return throw_reflection("Object is already lazy");
    Object *object = lazy_make(cls, reused, initializer, (LazyOptions)options | kind);
    if (object && reused)
        object_release(object);
    return object && !reused ? value_object(object) : value_null();
}

Value php_ReflectionClass_newLazyGhost(Object *self, const Callable *initializer, int64_t options)
{
    return make_lazy(self, NULL, initializer, options, 0);
}

Value php_ReflectionClass_newLazyProxy(Object *self, const Callable *factory, int64_t options)
{
    return make_lazy(self, NULL, factory, options, LAZY_PROXY);
}

Value php_ReflectionClass_resetAsLazyGhost(Object *self, Object *object, const Callable *initializer,
                                           int64_t options)
{
    return make_lazy(self, object, initializer, options, 0);
}

Value php_ReflectionClass_resetAsLazyProxy(Object *self, Object *object, const Callable *factory,
                                           int64_t options)
{
    return make_lazy(self, object, factory, options, LAZY_PROXY);
}

Value php_ReflectionClass_initializeLazyObject(Object *self, Object *object)
{
    Object *instance = class_of_argument(self, object) ? lazy_initialize(object) : NULL;
    return instance ? value_object(object_retain(instance)) : value_thrown();
}

Value php_ReflectionClass_isUninitializedLazyObject(Object *self, Object *object)
{
    return value_bool(class_of_argument(self, object) && lazy_is_uninitialized(object));
}

Value php_ReflectionClass_markLazyObjectAsInitialized(Object *self, Object *object)
{
    if (!class_of_argument(self, object))
        return value_thrown();
    if (lazy_is_uninitialized(object))
        lazy_mark_initialized(object);
    Object *instance = lazy_proxy_instance(object);
    return value_object(object_retain(instance ? instance : object));
}

Value php_ReflectionClass_getLazyInitializer(Object *self, Object *object)
{
    return class_of_argument(self, object) ? value_retain(lazy_initializer(object)) : value_thrown();
}
