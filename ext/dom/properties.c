/* The virtual properties of the DOM's classes: from a name to its accessor. */
#include "ext/dom/accessors.h"
#include "ext/dom/living/living.h"
#include "vm/object/callable.h"
#include "vm/object/property.h"
#include "vm/object/type_check.h"

#include <pthread.h>

/* By interned name, with linear probing; immutable once built. */
enum { INDEX_SIZE = 512 };

typedef struct IndexEntry {
    const String *name;
    const DomAccessor *accessor;
} IndexEntry;

static IndexEntry classic_index[INDEX_SIZE], living_index[INDEX_SIZE];
static atomic_bool are_indexes_built;

ALWAYS_INLINE IndexEntry *entry_for(IndexEntry *index, const String *name)
{
    size_t at = name->hash % INDEX_SIZE;
    while (UNLIKELY(index[at].name != name) && index[at].name)
        at = (at + 1) % INDEX_SIZE;
    return &index[at];
}

static void add_to_index(IndexEntry *index, const DomAccessor *accessor)
{
    for (; accessor->name; accessor++) {
        const String *name = string_intern(span_of(accessor->name));
        *entry_for(index, name) = (IndexEntry){name, accessor};
    }
}

static void build_indexes(void)
{
    add_to_index(classic_index, dom_accessors);
    add_to_index(living_index, dom_accessors);
    add_to_index(living_index, living_accessors);
    are_indexes_built = true;
}

ALWAYS_INLINE const DomAccessor *accessor_for(const Property *property)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!atomic_load_explicit(&are_indexes_built, memory_order_acquire))
        pthread_once(&once, build_indexes);
    IndexEntry *index = property->owner->native == &native_Dom_Node ? living_index : classic_index;
    return entry_for(index, property->name)->accessor;
}

/* NULL unless the name is one of the DOM's. */
static const Property *find_virtual(const Object *object, String *name)
{
    const Property *property = class_find_property(object_class(object), name);
    return property && property->modifiers & MOD_VIRTUAL && property->owner->flags & CLASS_BUILTIN ? property
                                                                                                   : NULL;
}

static bool is_of(const Property *property, const NativeClass *native)
{
    return property->owner->native == native;
}

static bool is_of_node(const Property *property)
{
    return is_of(property, &native_DOMNode) || is_of(property, &native_Dom_Node);
}

static bool is_of_xpath(const Property *property)
{
    return is_of(property, &native_DOMXPath) || is_of(property, &native_Dom_XPath);
}

static xmlNode *node_for_access(Object *object)
{
    if (!dom_handle(object))
        dom_throw(DOM_INVALID_STATE);
    return dom_handle(object) ? dom_fetch(object) : NULL;
}

static Value read_of_namespace(const DomNamespace *state, const Property *property)
{
    const String *name = property->name;
    if (!state->element)
        return dom_throw(DOM_INVALID_STATE);
    const String *prefix = state->prefix.type == TYPE_STRING ? state->prefix.string : NULL;
    if (string_is(name, "nodeName"))
        return value_string(prefix ? string_printf("xmlns:%s", prefix->data) : LITERAL("xmlns"));
    if (string_is(name, "nodeValue") || string_is(name, "namespaceURI"))
        return value_retain(state->uri);
    if (string_is(name, "nodeType"))
        return value_int(XML_NAMESPACE_DECL);
    if (string_is(name, "prefix"))
        return prefix ? value_retain(state->prefix) : value_string(string_empty());
    if (string_is(name, "localName"))
        return prefix ? value_retain(state->prefix) : value_string(LITERAL("xmlns"));
    if (string_is(name, "parentNode") || string_is(name, "parentElement"))
        return value_object(object_retain(state->element));
    xmlNode *element = node_for_access(state->element);
    return element ? accessor_for(property)->get(element) : value_thrown();
}

static bool is_of_entity_only_in_name(const Property *property)
{
    return property->owner == class_DOMEntity() && accessor_for(property)->set;
}

static Value read_property(Object *object, const Property *property, bool is_quiet)
{
    if (LIKELY(is_of_node(property))) {
        const DomAccessor *accessor = accessor_for(property);
        if (!is_quiet &&
            (accessor->is_deprecated || (accessor->set && is_of_entity_only_in_name(property))) &&
            !raise_deprecated("Property %s::$%s is deprecated", property->owner->name->data,
                              property->name->data))
            return value_thrown();
        xmlNode *node = node_for_access(object);
        return node ? accessor->get(node) : value_thrown();
    }
    if (is_of(property, &native_DOMNameSpaceNode))
        return read_of_namespace(NATIVE_STATE(DomNamespace, object), property);
    if (is_of(property, &native_Dom_TokenList))
        return string_is(property->name, "value") ? living_tokens_text(object)
                                                  : php_Dom_TokenList_count(object);
    if (!is_of_xpath(property))
        return value_int(dom_list_length(object));
    return string_is(property->name, "document") ? dom_xpath_document(object)
                                                 : value_bool(!*dom_xpath_ignores_node_namespaces(object));
}

Value dom_get_virtual(Object *object, const Property *property)
{
    const XmlHandle *handle = is_of_node(property) ? dom_handle(object) : NULL;
    if (LIKELY(handle && handle->node->type != XML_ENTITY_DECL && handle->node->type != XML_ELEMENT_DECL)) {
        const DomAccessor *accessor = accessor_for(property);
        if (LIKELY(!accessor->is_deprecated))
            return xml_check_unlocked(handle->node) ? accessor->get(handle->node) : value_thrown();
    }
    return read_property(object, property, false);
}

Value dom_get_property(Object *object, String *name, Access access)
{
    const Property *property = find_virtual(object, name);
    return property ? read_property(object, property, false) : value_undef();
}

static bool is_writable(const Property *property)
{
    if (is_of(property, &native_Dom_TokenList))
        return string_is(property->name, "value");
    if (is_of_xpath(property))
        return !string_is(property->name, "document");
    return is_of_node(property) && accessor_for(property)->set && !is_of_entity_only_in_name(property);
}

static void write_property(Object *object, const Property *property, Value value)
{
    if (is_of(property, &native_Dom_TokenList)) {
        living_set_tokens_text(object, value.string);
        return;
    }
    if (is_of_xpath(property)) {
        *dom_xpath_ignores_node_namespaces(object) = !value.integer;
        return;
    }
    xmlNode *node = node_for_access(object);
    if (node)
        accessor_for(property)->set(node, value);
}

bool dom_set_property(Object *object, String *name, Value value)
{
    const Property *property = find_virtual(object, name);
    if (!property)
        return false;
    value_retain(value);
    if (!is_writable(property))
        throw_readonly_change(object_class(object), name->data);
    else if (hint_mask_accepts(&property->type, value) ||
             property_coerce(property, &value, caller_is_strict()))
        write_property(object, property, value);
    value_release(value);
    return true;
}

bool dom_has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    const Property *property = find_virtual(object, name);
    *answer = true;
    if (property && test != PRESENCE_EXISTS) {
        Value value = read_property(object, property, false);
        *answer = !value_is_thrown(value) &&
                  (test == PRESENCE_ISSET ? value.type != TYPE_NULL : value_to_bool(value));
        value_release(value);
    }
    return property;
}

bool dom_unset_property(Object *object, String *name)
{
    const Property *property = find_virtual(object, name);
    if (property)
        throw_plain_error("Cannot unset %s::$%s", object_class(object)->name->data, name->data);
    return property;
}

static void describe_own(Object *object, const Class *cls, Array **table)
{
    for (uint32_t i = 0; i < cls->properties.count && !exception_pending(); i++) {
        const Property *property = class_property_at(cls, i);
        Value value = property->owner == cls ? read_property(object, property, true) : value_thrown();
        if (value.type == TYPE_OBJECT)
            place_replace(&value, value_string(LITERAL("(object value omitted)")));
        if (!value_is_thrown(value))
            array_set_name(table, property->name, value);
    }
}

Array *dom_list_properties(Object *object, PropertyPurpose purpose)
{
    const Class *cls = object_class(object);
    if (purpose != PURPOSE_DEBUG || cls->special[METHOD_DEBUG_INFO])
        return NULL;
    Array *table = object_plain_properties(object);
    for (; cls; cls = cls->parent) {
        if (cls->flags & CLASS_BUILTIN)
            describe_own(object, cls, &table);
    }
    if (!exception_pending())
        return table;
    array_release(table);
    return NULL;
}
