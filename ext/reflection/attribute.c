/* ReflectionAttribute. */
#include "ext/reflection/reflector.h"
#include "vm/interp/frame.h"
#include "vm/interp/walk.h"

enum { FILTER_INSTANCEOF = 2 };

static bool is_wanted(const Attribute *attribute, const String *name, const Class *base)
{
    if (base) {
        const Class *cls = class_lookup(&attribute->name, LOOKUP_AUTOLOAD);
        return cls && class_is_a(cls, base);
    }
    size_t skipped = name && name->data[0] == '\\';
    return !name || span_equal_folded((Span){name->data + skipped, name->length - skipped},
                                      string_span(attribute->name.written));
}

Value reflect_attributes(AttributeSite site, String *name, int64_t flags)
{
    if (exception_pending())
        return value_thrown();
    if (flags & ~(int64_t)FILTER_INSTANCEOF)
        return throw_argument_value_error(2, "must be a valid attribute filter flag");
    const Class *base = name && flags ? class_lookup_string(name, LOOKUP_REQUIRE) : NULL;
    Array *attributes = array_empty();
    for (uint32_t i = 0; i < site.list.count && !exception_pending(); i++) {
        const Attribute *attribute = &site.list.items[i];
        if (is_wanted(attribute, name, base))
            array_append(&attributes, reflector_new(class_ReflectionAttribute(),
                                                    (Reflected){.attributes = site, .position = i},
                                                    attribute->name.written, NULL));
    }
    return value_array(attributes);
}

Value php_ReflectionAttribute___construct(Object *self)
{
    return throw_reflection("Cannot directly instantiate ReflectionAttribute");
}

static const Attribute *attribute_of(Object *self)
{
    Reflected state = reflected(self);
    return &state.attributes.list.items[state.position];
}

Value php_ReflectionAttribute_getName(Object *self)
{
    return value_string(attribute_of(self)->name.written);
}

Value php_ReflectionAttribute_getTarget(Object *self)
{
    return value_int(reflected(self).attributes.target);
}

Value php_ReflectionAttribute_isRepeated(Object *self)
{
    return value_bool(attribute_is_repeated(reflected(self).attributes.list, attribute_of(self)));
}

Value php_ReflectionAttribute_getArguments(Object *self)
{
    Array *arguments = attribute_arguments(attribute_of(self), reflected(self).attributes.scope);
    return arguments ? value_array(arguments) : value_thrown();
}

Value php_ReflectionAttribute___toString(Object *self)
{
    const Attribute *attribute = attribute_of(self);
    StringBuilder text = {0};
    builder_printf(&text, "Attribute [ %s ]", attribute->name.written->data);
    if (attribute->argument_count)
        builder_printf(&text, " {\n  - Arguments [%u] {\n", attribute->argument_count);
    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        const AttributeArgument *argument = &attribute->arguments[i];
        builder_printf(&text, "    Argument #%u [ ", i);
        if (argument->name)
            builder_printf(&text, "%s = ", argument->name->data);
        describe_initializer(&text, &argument->value);
        builder_append_chars(&text, " ]\n");
    }
    builder_append_chars(&text, attribute->argument_count ? "  }\n}\n" : "\n");
    return value_string(builder_finish(&text));
}

/* The flags of the #[Attribute] on a class. */
static AttributeTarget declared_flags(Class *cls, const Attribute *marker)
{
    if (!marker->argument_count)
        return TARGET_ALL;
    Value flags = initializer_evaluate(&marker->arguments[0].value, cls);
    if (flags.type == TYPE_INT && !(flags.integer & ~(int64_t)(TARGET_ALL | ATTRIBUTE_IS_REPEATABLE)))
        return (AttributeTarget)flags.integer;
    if (flags.type == TYPE_INT)
        throw_plain_error("Invalid attribute flags specified");
    else if (!value_is_thrown(flags))
        throw_plain_error("Attribute::__construct(): Argument #1 ($flags) must be of type int, %s given",
                          value_name(flags));
    value_release(flags);
    return 0;
}

static void check_use(Class *cls, const Attribute *attribute, AttributeSite site)
{
    const Attribute *marker = attribute_find(cls->decl->attributes, SPAN("attribute"));
    if (!marker) {
        throw_plain_error("Attempting to use non-attribute class \"%s\" as attribute", cls->name->data);
    } else if (attribute->delayed_error) {
        throw_plain_error("%s", attribute->delayed_error->data);
    } else if (!(cls->flags & CLASS_BUILTIN)) {
        AttributeTarget flags = declared_flags(cls, marker);
        if (exception_pending())
            return;
        if (!(flags & site.target))
            throw_plain_error("%s", attribute_target_error(attribute, site.target, flags)->data);
        else if (!(flags & ATTRIBUTE_IS_REPEATABLE) && attribute_is_repeated(site.list, attribute))
            throw_plain_error("Attribute \"%s\" must not be repeated", attribute->name.written->data);
    }
}

/* Calls as if from the attribute's line, for backtraces and for strict_types. */
static NOINLINE Value call_from_source(const Attribute *attribute, const Callable *constructor,
                                       Array *arguments)
{
    if (!attribute->unit)
        return callable_call_array(constructor, arguments);
    static const Insn call = {OP_CALL_WITH_ARRAY};
    FuncDecl decl = {.code = &call,
                     .lines = &attribute->line,
                     .name = string_empty(),
                     .unit = attribute->unit,
                     .flags = FUNC_THUNK | (attribute->unit->main->flags & FUNC_STRICT_TYPES)};
    Func func = {.decl = &decl};
    Frame *frame = heap_alloc_zeroed(sizeof(Frame) + SLOT_FIRST_LOCAL * sizeof(Value));
    *frame = (Frame){request->frame, __builtin_frame_address(0), &func, &call};
    frame_publish(request, frame);
    Value result = callable_call_array(constructor, arguments);
    request->frame = frame->caller;
    heap_free(frame, sizeof(Frame) + SLOT_FIRST_LOCAL * sizeof(Value));
    return result;
}

static void construct(const Attribute *attribute, Object *object, Array *arguments)
{
    const Class *cls = object_class(object);
    Func *constructor = cls->special[METHOD_CONSTRUCT];
    if (constructor && !(constructor->modifiers & MOD_PUBLIC))
        throw_plain_error("Attribute constructor of class %s must be public", cls->name->data);
    else if (constructor)
        value_release(
            call_from_source(attribute, &(Callable){constructor, context_of_object(object)}, arguments));
    else if (array_count(arguments))
        throw_plain_error("Attribute class %s does not have a constructor, cannot pass arguments",
                          cls->name->data);
    if (exception_pending())
        object_skip_destructor(object);
}

Value php_ReflectionAttribute_newInstance(Object *self)
{
    const Attribute *attribute = attribute_of(self);
    AttributeSite site = reflected(self).attributes;
    Class *cls = exception_pending() ? NULL : class_lookup(&attribute->name, LOOKUP_AUTOLOAD);
    if (!cls)
        return exception_pending()
                   ? value_thrown()
                   : throw_plain_error("Attribute class \"%s\" not found", attribute->name.written->data);
    check_use(cls, attribute, site);
    Array *arguments = exception_pending() ? NULL : attribute_arguments(attribute, site.scope);
    Object *object = arguments ? object_new(cls) : NULL;
    if (object)
        construct(attribute, object, arguments);
    array_release_nullable(arguments);
    return object ? value_object(object) : value_thrown();
}
