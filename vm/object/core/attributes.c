/* The attribute classes of the core, and the messages that two of them carry. */
#include "vm/object/core/attributes.stub.h"

#include "vm/array/array.h"
#include "vm/object/attribute.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/property.h"

enum { MESSAGE_SLOT, SINCE_SLOT };

Array *attribute_arguments(const Attribute *attribute, Class *scope)
{
    Array *arguments = array_empty();
    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        const AttributeArgument *argument = &attribute->arguments[i];
        Value value = initializer_evaluate(&argument->value, scope);
        if (value_is_thrown(value)) {
            array_release(arguments);
            return NULL;
        }
        if (argument->name)
            array_set_name(&arguments, argument->name, value);
        else
            array_append(&arguments, value);
    }
    return arguments;
}

static Span text_in(const Object *object, uint32_t slot)
{
    bool has_text = slot < object_class(object)->slot_count && object->properties[slot].type == TYPE_STRING;
    return has_text ? string_span(object->properties[slot].string) : SPAN("");
}

static String *join_suffix(Span since, Span message)
{
    String *start = string_concat_spans(since.length ? SPAN(" since ") : SPAN(""), since,
                                        message.length ? SPAN(", ") : SPAN(""));
    return string_append(start, message);
}

/* NULL unless each argument is a literal string for a parameter of its own, so that there is nothing to
 * check. */
static String *suffix_of_literals(const Attribute *attribute, const Class *cls)
{
    const FuncDecl *constructor = cls->special[METHOD_CONSTRUCT]->decl;
    Span texts[] = {[MESSAGE_SLOT] = {0}, [SINCE_SLOT] = {0}};
    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        const AttributeArgument *argument = &attribute->arguments[i];
        uint32_t position = !argument->name                        ? i
                            : string_is(argument->name, "message") ? MESSAGE_SLOT
                            : string_is(argument->name, "since")   ? SINCE_SLOT
                                                                   : UINT32_MAX;
        if (position >= constructor->param_count || texts[position].data || argument->value.thunk ||
            argument->value.literal.type != TYPE_STRING)
            return NULL;
        texts[position] = string_span(argument->value.literal.string);
    }
    return join_suffix(texts[SINCE_SLOT].data ? texts[SINCE_SLOT] : SPAN(""),
                       texts[MESSAGE_SLOT].data ? texts[MESSAGE_SLOT] : SPAN(""));
}

/* Otherwise the attribute is constructed, so that its arguments are checked and coerced as anywhere else. */
static String *suffix_of(const Attribute *attribute, Class *cls, Class *scope)
{
    if (!attribute || !attribute->argument_count)
        return string_empty();
    String *suffix = suffix_of_literals(attribute, cls);
    if (suffix)
        return suffix;
    Array *arguments = attribute_arguments(attribute, scope);
    if (!arguments)
        return NULL;
    Object *object = object_new(cls);
    value_release(callable_call_array(&(Callable){cls->special[METHOD_CONSTRUCT], context_of_object(object)},
                                      arguments));
    array_release(arguments);
    if (!exception_pending())
        suffix = join_suffix(text_in(object, SINCE_SLOT), text_in(object, MESSAGE_SLOT));
    object_release(object);
    return suffix;
}

String *deprecation_suffix(AttributeList attributes, Class *scope)
{
    return suffix_of(attribute_find(attributes, SPAN("deprecated")), class_Deprecated(), scope);
}

String *no_discard_suffix(AttributeList attributes, Class *scope)
{
    return suffix_of(attribute_find(attributes, SPAN("nodiscard")), class_NoDiscard(), scope);
}

static Value nullable_string(String *string)
{
    return string ? value_string(string_retain(string)) : value_null();
}

Value php_Attribute___construct(Object *self, int64_t flags)
{
    property_update(self, SPAN("flags"), value_int(flags));
    return value_null();
}

Value php_ReturnTypeWillChange___construct(Object *self)
{
    return value_null();
}

Value php_Deprecated___construct(Object *self, String *message, String *since)
{
    if (property_update(self, SPAN("message"), nullable_string(message)))
        property_update(self, SPAN("since"), nullable_string(since));
    return value_null();
}

Value php_NoDiscard___construct(Object *self, String *message)
{
    property_update(self, SPAN("message"), nullable_string(message));
    return value_null();
}

static Array *show_nothing(Object *object, PropertyPurpose purpose)
{
    return array_empty();
}

const NativeClass native_SensitiveParameterValue = {.properties = show_nothing};

Value php_SensitiveParameterValue___construct(Object *self, Value value)
{
    property_update(self, SPAN("value"), value_retain(value));
    return value_null();
}

Value php_SensitiveParameterValue_getValue(Object *self)
{
    return property_get(self, LITERAL("value"), accessor_in(object_class(self)), ACCESS_READ);
}

Value php_SensitiveParameterValue___debugInfo(Object *self)
{
    return value_array(array_empty());
}
