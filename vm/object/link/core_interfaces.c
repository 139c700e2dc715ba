/* Who may implement Throwable, Traversable, Serializable and their like, and what an enum may have. */
#include "vm/object/link/linker.h"

#include "base/text.h"

static bool implements_core(const Class *cls, const char *name)
{
    for (uint32_t i = 0; i < cls->interface_count; i++) {
        if (class_is_core(cls->interfaces[i], name))
            return true;
    }
    return false;
}

static void check_traversable(Linker *linker)
{
    const Class *cls = linker->cls;
    bool is_aggregate = implements_core(cls, "IteratorAggregate");
    if (is_aggregate && cls->flags & CLASS_ITERATOR)
        link_fail(linker, "Class %s cannot implement both Iterator and IteratorAggregate at the same time",
                  cls->name->data);
    if (!is_aggregate && !(cls->flags & (CLASS_ITERATOR | CLASS_ABSTRACT)))
        link_fail_at(
            linker, (SourceLocation){LITERAL("Unknown"), 0},
            "%s %s must implement interface Traversable as part of either Iterator or IteratorAggregate",
            class_kind_title(cls), cls->name->data);
}

static void check_serializable(Linker *linker)
{
    const Class *cls = linker->cls;
    if (!(cls->flags & CLASS_ABSTRACT) &&
        !(cls->special[METHOD_SERIALIZE] && cls->special[METHOD_UNSERIALIZE])) {
        Text text = {0};
        text_printf(
            &text,
            "%s implements the Serializable interface, which is deprecated. Implement __serialize() and "
            "__unserialize() instead (or in addition, if support for old PHP versions is necessary)",
            cls->name->data);
        link_oblige(linker,
                    (Obligation){OBLIGE_DEPRECATION, arena_copy_span(linker->arena, text_span(&text)).data});
        text_free(&text);
    }
    if (cls->flags & CLASS_ENUM)
        link_fail(linker, "Enum %s cannot implement the Serializable interface", cls->name->data);
}

static void check_enum(Linker *linker)
{
    static const char *const forbidden[] = {
        "__construct", "__destruct",  "__clone",     "__get",         "__set",   "__unset",  "__isset",
        "__toString",  "__debugInfo", "__serialize", "__unserialize", "__sleep", "__wakeup", "__set_state"};
    const Class *cls = linker->cls;
    for (uint32_t i = 0; i < cls->properties.count; i++) {
        const Property *property = class_property_at(cls, i);
        if (property->owner == cls && i >= (cls->decl->backing_type == TYPE_UNDEF ? 1U : 2U))
            link_fail(linker, "Enum %s cannot include properties", cls->name->data);
    }
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        if (class_find_method(cls, span_of(forbidden[i])))
            link_fail(linker, "Enum %s cannot include magic method %s", cls->name->data, forbidden[i]);
    }
}

void link_check_core_interfaces(Linker *linker)
{
    const Class *cls = linker->cls;
    const char *name = cls->name->data;
    if (cls->flags & (CLASS_BUILTIN | CLASS_INTERFACE))
        return;
    const Class *root = low_address(cls->ancestors[0]);
    if (cls->flags & CLASS_THROWABLE && !(root->flags & CLASS_BUILTIN && root->flags & CLASS_THROWABLE))
        link_fail(linker, "%s %s cannot implement interface Throwable%s", class_kind_title(cls), name,
                  cls->flags & CLASS_ENUM ? "" : ", extend Exception or Error instead");
    if (cls->flags & CLASS_TRAVERSABLE)
        check_traversable(linker);
    if (implements_core(cls, "BackedEnum") && cls->decl->backing_type == TYPE_UNDEF)
        link_fail(linker, "Non-%s %s cannot implement interface BackedEnum",
                  cls->flags & CLASS_ENUM ? "backed enum" : "enum class", name);
    if (implements_core(cls, "UnitEnum") && !(cls->flags & CLASS_ENUM))
        link_fail(linker, "Non-enum class %s cannot implement interface UnitEnum", name);
    if (implements_core(cls, "DateTimeInterface") &&
        !(root->flags & CLASS_BUILTIN && implements_core(root, "DateTimeInterface")))
        link_fail(linker, "DateTimeInterface can't be implemented by user classes");
    if (implements_core(cls, "Serializable"))
        check_serializable(linker);
    if (cls->flags & CLASS_ENUM)
        check_enum(linker);
}
