/* __PHP_Incomplete_Class, which holds the data of an object whose class is missing, and lets nobody use it.
 */
#include "ext/standard/serialize/serialize.h"

#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"

#define MISUSE_MESSAGE \
    "The script tried to %s on an incomplete object. Please ensure that the class definition \"%s\" of the " \
    "object you are trying to operate on was loaded _before_ unserialize() gets called or provide an " \
    "autoloader to load the class definition"

String *incomplete_class_name(const Object *object)
{
    const Array *properties = object_dynamic_properties(object);
    const Value *name = properties ? array_find_name(properties, INCOMPLETE_NAME_PROPERTY) : NULL;
    return name && name->type == TYPE_STRING ? name->string : NULL;
}

static const char *shown_name(const Object *object)
{
    const String *name = incomplete_class_name(object);
    return name ? name->data : "unknown";
}

static Value get_property(Object *object, String *name, Access access)
{
    if (access == ACCESS_WRITE || access == ACCESS_UPDATE)
        return throw_plain_error(MISUSE_MESSAGE, "modify a property", shown_name(object));
    raise_warning("%s(): " MISUSE_MESSAGE, running_function_name(), "access a property", shown_name(object));
    return value_null();
}

static bool set_property(Object *object, String *name, Value value)
{
    get_property(object, name, ACCESS_WRITE);
    return true;
}

static Value *place_property(Object *object, String *name, Access access)
{
    get_property(object, name, ACCESS_WRITE);
    return NULL;
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    get_property(object, name, ACCESS_READ);
    *answer = false;
    return true;
}

static Object *refuse_method(Object *object)
{
    throw_plain_error(MISUSE_MESSAGE, "call a method", shown_name(object));
    return NULL;
}

static bool unset_property(Object *object, String *name)
{
    get_property(object, name, ACCESS_WRITE);
    return true;
}

const NativeClass native___PHP_Incomplete_Class = {
    .get_property = get_property,
    .set_property = set_property,
    .place_property = place_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .delegate = refuse_method,
};
