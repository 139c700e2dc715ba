/* SPL's functions: a class's relatives, autoloading, object identity and whole iterators. */
#include "ext/spl/functions.stub.h"

#include "vm/array/array.h"
#include "vm/builtin/registry.h"
#include "vm/interp/call.h"
#include "vm/object/closure.h"
#include "vm/object/exception.h"
#include "vm/object/iterator.h"
#include "vm/request/diagnostics.h"
#include "vm/request/loader.h"
#include "vm/value/convert.h"

static const Class *subject_class(Value subject, bool autoload)
{
    if (subject.type == TYPE_OBJECT)
        return object_class(subject.object);
    if (subject.type != TYPE_STRING) {
        throw_argument_type_error(1, "must be of type object|string, %s given", value_name(subject));
        return NULL;
    }
    const Class *cls = class_lookup_string(subject.string, autoload ? LOOKUP_AUTOLOAD : LOOKUP_LOADED);
    if (!cls && !exception_pending())
        builtin_warning("Class %s does not exist%s", subject.string->data,
                        autoload ? " and could not be loaded" : "");
    return cls;
}

static Value name_set(Class *const *classes, uint32_t count)
{
    Array *names = array_empty();
    for (uint32_t i = 0; i < count; i++)
        array_set_name(&names, classes[i]->name, value_string(classes[i]->name));
    return value_array(names);
}

Value php_class_implements(Value object_or_class, bool autoload)
{
    const Class *cls = subject_class(object_or_class, autoload);
    return cls ? name_set(cls->interfaces, cls->interface_count) : value_bool(false);
}

Value php_class_uses(Value object_or_class, bool autoload)
{
    const Class *cls = subject_class(object_or_class, autoload);
    return cls ? name_set(cls->traits, cls->trait_count) : value_bool(false);
}

Value php_class_parents(Value object_or_class, bool autoload)
{
    const Class *cls = subject_class(object_or_class, autoload);
    if (!cls)
        return value_bool(false);
    Array *names = array_empty();
    for (const Class *ancestor = cls->parent; ancestor; ancestor = ancestor->parent)
        array_set_name(&names, ancestor->name, value_string(ancestor->name));
    return value_array(names);
}

Value php_spl_classes(void)
{
    Array *names = array_empty();
    for (uint32_t i = 0; i < builtin_count(NAME_CLASS); i++) {
        if (strcmp(builtin_extension(NAME_CLASS, i), "SPL") != 0)
            continue;
        String *name = builtin_class_decl(i)->name.written;
        array_set_name(&names, name, value_string(name));
    }
    return value_array(names);
}

static RequestState extensions_state = {.size = sizeof(String *)};

Value php_spl_autoload_extensions(String *file_extensions)
{
    String **extensions = request_state(&extensions_state);
    if (!file_extensions)
        return value_string(*extensions ? string_retain(*extensions) : LITERAL(".inc,.php"));
    string_release_nullable(*extensions);
    *extensions = string_retain(file_extensions);
    return value_null();
}

static void include_class_file(const String *name, Span extension)
{
    String *path = string_alloc(name->length);
    for (uint32_t i = 0; i < name->length; i++)
        path->data[i] = name->data[i] == '\\' ? '/' : ascii_lower(name->data[i]);
    path = string_append(path, extension);
    String *found = loader_resolve(path);
    Value outcome;
    const Unit *unit = found ? loader_include(INCLUDE_ONCE, value_string(found), &outcome) : NULL;
    if (unit)
        value_release(run_unit_for_builtin(unit));
    string_release_nullable(found);
    string_release(path);
}

Value php_spl_autoload(String *name, String *file_extensions)
{
    String *extensions =
        file_extensions ? string_retain(file_extensions) : php_spl_autoload_extensions(NULL).string;
    for (const char *next = extensions->data; *next && !exception_pending();) {
        Span extension = {next, strcspn(next, ",")};
        include_class_file(name, extension);
        if (class_lookup_string(name, LOOKUP_LOADED))
            break;
        next += extension.length + (next[extension.length] == ',');
    }
    string_release(extensions);
    return value_null();
}

Value php_spl_autoload_call(String *name)
{
    autoloaders_run(name);
    return value_null();
}

static Value describe_loader(const Callable *loader)
{
    if (loader->source.type == TYPE_OBJECT)
        return value_retain(loader->source);
    String *name = loader->func->name;
    Value context = context_to_value(loader->context);
    if (loader->func->decl->flags & FUNC_CLOSURE) {
        const Closure *closure = closure_of(context.object);
        if (!closure_is_from_callable(closure))
            return value_retain(context);
        name = closure_function_name(closure);
        context = closure->context;
    }
    if (!loader->func->scope)
        return value_string(name);
    Value receiver = context.type == TYPE_OBJECT ? value_retain(context)
                                                 : value_string(((const Class *)context.pointer)->name);
    return value_array(array_new_list((Value[]){receiver, value_string(string_retain(name))}, 2));
}

Value php_spl_autoload_functions(void)
{
    Array *loaders = array_new(autoloader_count());
    for (uint32_t i = 0; i < autoloader_count(); i++)
        array_push_reserved(loaders, describe_loader(autoloader_at(i)));
    return value_array(loaders);
}

static bool is_the_dispatcher(const Callable *callback)
{
    return callback->func == function_find(LITERAL("spl_autoload_call"));
}

Value php_spl_autoload_register(const Callable *callback, bool throws, bool prepend)
{
    if (!throws)
        builtin_notice("Argument #2 ($do_throw) has been ignored, spl_autoload_register() will always throw");
    if (callback && is_the_dispatcher(callback))
        return throw_argument_value_error(1, "must not be the spl_autoload_call function");
    autoloader_register(callback ? callback : &(Callable){function_find(LITERAL("spl_autoload"))}, prepend);
    return value_bool(true);
}

Value php_spl_autoload_unregister(const Callable *callback)
{
    if (!is_the_dispatcher(callback))
        return value_bool(autoloader_unregister(callback));
    if (!raise_deprecated(
            "spl_autoload_unregister(): Using spl_autoload_call() as a callback for "
            "spl_autoload_unregister() is "
            "deprecated, to remove all registered autoloaders, call spl_autoload_unregister() for all values "
            "returned from spl_autoload_functions()"))
        return value_thrown();
    while (autoloader_count())
        autoloader_unregister(autoloader_at(0));
    return value_bool(true);
}

Value php_spl_object_hash(Object *object)
{
    enum { HASH_LENGTH = 32, LAST_ID_DIGIT = 15 };
    String *hash = string_alloc(HASH_LENGTH);
    memset(hash->data, '0', HASH_LENGTH);
    for (uint32_t id = object->id, position = LAST_ID_DIGIT; id; id /= 16, position--)
        hash->data[position] = "0123456789abcdef"[id % 16];
    return value_string(hash);
}

Value php_spl_object_id(Object *object)
{
    return value_int(object->id);
}

/* Counts the steps, and ends early when the callback, if there is one, gives no true value. */
static Value count_steps(Object *traversable, const Callable *callback, Array *args)
{
    Iterator *iterator = iterator_open(traversable, false);
    if (!iterator)
        return value_thrown();
    int64_t count = 0;
    for (bool goes_on = true; goes_on && request_poll() && iterator_step(iterator, NULL, NULL); count++) {
        Value result = callback ? callable_call_array(callback, args) : value_bool(true);
        goes_on = !value_is_thrown(result) && value_to_bool(result);
        value_release(result);
    }
    iterator_close(iterator);
    return value_int(count);
}

Value php_iterator_apply(Object *iterator, const Callable *callback, Array *args)
{
    return count_steps(iterator, callback, args ? args : array_empty());
}

Value php_iterator_count(Value iterable)
{
    return iterable.type == TYPE_ARRAY ? value_int(array_count(iterable.array))
                                       : count_steps(iterable.object, NULL, NULL);
}

static Value array_values_of(Array *array)
{
    Array *list = array_new(array_count(array));
    array_each(entry, array)
        array_push_reserved(list, value_copy_element(*entry.slot));
    return value_array(list);
}

Value php_iterator_to_array(Value iterable, bool preserve_keys)
{
    if (iterable.type == TYPE_ARRAY)
        return preserve_keys ? value_retain(iterable) : array_values_of(iterable.array);
    Iterator *iterator = iterator_open(iterable.object, false);
    if (!iterator)
        return value_thrown();
    Array *result = array_empty();
    Value value, key = value_null();
    while (!exception_pending() && iterator_step(iterator, &value, preserve_keys ? &key : NULL)) {
        ArrayKey array_key;
        if (!preserve_keys)
            array_append(&result, value);
        else if (key_of_value(key, KEY_ACCESS, &array_key))
            array_set(&result, array_key, value);
        else
            value_release(value);
        value_release(key);
    }
    iterator_close(iterator);
    return value_array(result);
}
