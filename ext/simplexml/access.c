/*
 * Properties name child elements, string keys name attributes, and integer keys count within a selection.
 * In a view of attributes all three mean attributes.
 *
 * Warnings come after the work, since an error handler may change the tree.
 */
#include "ext/simplexml/simplexml.h"

#include <inttypes.h>

typedef enum TargetKind { TARGET_ELEMENT, TARGET_ATTRIBUTE, TARGET_INDEX, TARGET_NEXT } TargetKind;

typedef struct Target {
    TargetKind kind;
    String *name; /* owned; NULL for the last two kinds */
    int64_t index;
} Target;

static const Selection *selection_of(Object *object)
{
    return &view_of(object)->selection;
}

static Target target_of_property(Object *object, String *name)
{
    return (Target){selection_of(object)->kind == VIEW_ATTRIBUTES ? TARGET_ATTRIBUTE : TARGET_ELEMENT,
                    string_retain(name)};
}

/* Afterwards exception_pending() has the last word. */
static Target target_of_key(Value key)
{
    if (key.type == TYPE_UNDEF)
        return (Target){TARGET_NEXT};
    if (key.type == TYPE_INT)
        return (Target){TARGET_INDEX, .index = key.integer};
    return (Target){TARGET_ATTRIBUTE, value_to_string(key)};
}

/* The element whose children or attributes are named; NULL if there is none, or if it threw. */
static xmlNode *container_of(Object *object)
{
    return selection_of(object)->kind == VIEW_NAMED_CHILDREN ? view_node(object) : view_fetch(object);
}

static Selection selection_for(Object *object, Target target)
{
    const Selection *own = selection_of(object);
    return (Selection){target.kind == TARGET_ELEMENT ? VIEW_NAMED_CHILDREN : VIEW_ATTRIBUTES, target.name,
                       own->space, own->is_prefix};
}

static xmlNode *find_named(Object *object, Target target)
{
    const Selection *own = selection_of(object);
    const xmlNode *container = container_of(object);
    if (!container || (own->kind == VIEW_CHILDREN && target.kind == TARGET_ATTRIBUTE) ||
        (own->kind == VIEW_ATTRIBUTES && own->name && !string_equal(own->name, target.name)))
        return NULL;
    Selection wanted = selection_for(object, target);
    return first_selected(&wanted, container);
}

/* *passed is how many come before it, or how many there are. */
static xmlNode *find_at(Object *object, int64_t index, int64_t *passed)
{
    xmlNode *node = view_node(object);
    *passed = 0;
    if (selection_of(object)->kind == VIEW_NODE)
        return index > 0 ? NULL : node;
    for (; node && *passed < index; ++*passed)
        node = next_selected(selection_of(object), node->next);
    return index < 0 ? NULL : node;
}

static xmlNode *find(Object *object, Target target)
{
    int64_t passed;
    if (exception_pending() || target.kind == TARGET_NEXT)
        return NULL;
    return target.name ? find_named(object, target) : find_at(object, target.index, &passed);
}

/* Making what is missing */

xmlNode *append_element(xmlNode *parent, xmlNs *ns, const xmlChar *name)
{
    xmlNode *element = xml2.xmlNewDocNode(parent->doc, ns, name, NULL);
    xml_link(parent, element, NULL);
    return element;
}

static bool is_element(const xmlNode *node)
{
    return node && node->type == XML_ELEMENT_NODE;
}

/* One more in a selection of elements, or beside a single one; NULL if there can be none. */
static xmlNode *add_sibling(Object *object)
{
    const Selection *selection = selection_of(object);
    const xmlNode *model = view_node(object);
    xmlNode *origin = exception_pending() ? NULL : view_fetch(object);
    if (is_element(model) && is_element(model->parent)) {
        bool declares_own =
            model->ns && xml2.xmlSearchNs(model->doc, model->parent, model->ns->prefix) != model->ns;
        xmlNode *element = append_element(model->parent, declares_own ? NULL : model->ns, model->name);
        if (declares_own)
            element->ns = xml2.xmlNewNs(element, model->ns->href, model->ns->prefix);
        return element;
    }
    if (!model && is_element(origin) && selection->kind == VIEW_NAMED_CHILDREN)
        return append_element(origin, origin->ns, xml_of(selection->name));
    return NULL;
}

static xmlNode *add_named(Object *object, Target target)
{
    xmlNode *container = container_of(object);
    if (!container && !exception_pending())
        container = add_sibling(object);
    if (!is_element(container) || (selection_of(object)->kind == VIEW_ATTRIBUTES && !view_node(object)))
        return NULL;
    if (target.kind == TARGET_ELEMENT)
        return append_element(container, container->ns, xml_of(target.name));
    return (xmlNode *)xml_set_attribute(container, NULL, xml_of(target.name), SPAN(""));
}

static bool refuses_unnamed(Object *object, Target target)
{
    const xmlNode *node = target.kind == TARGET_NEXT ? view_node(object) : NULL;
    bool is_root =
        node && selection_of(object)->kind == VIEW_NODE && node->parent && xml_is_document(node->parent);
    if (target.kind == TARGET_NEXT && !exception_pending() &&
        (is_root || selection_of(object)->kind == VIEW_ATTRIBUTES))
        throw_error(is_root ? class_ValueError() : class_Error(), "Cannot append to an attribute list");
    return exception_pending();
}

static void warn_of_gap(Object *object, int64_t index, int64_t passed)
{
    const xmlNode *first = view_node(object);
    if (selection_of(object)->kind == VIEW_ATTRIBUTES)
        builtin_warning("Cannot change attribute number %" PRId64 " when only %" PRId64 " attributes exist",
                        index, passed);
    else if (first && passed < index)
        builtin_warning("Cannot add element %s number %" PRId64 " when only %" PRId64 " such elements exist",
                        xml_span(first->name).data, index, passed);
}

/* Reading */

static Value read_indexed(Object *object, Target target, Access access)
{
    ViewKind kind = selection_of(object)->kind;
    int64_t passed = 0;
    xmlNode *node = target.kind == TARGET_INDEX ? find_at(object, target.index, &passed) : NULL;
    if (node || exception_pending())
        return node ? view_derive_node(object, node) : value_thrown();
    if (kind == VIEW_NODE && access != ACCESS_QUIET)
        node = view_node(object);
    else if (kind != VIEW_ATTRIBUTES && (access == ACCESS_WRITE || access == ACCESS_UPDATE))
        node = add_sibling(object);
    Value result = node ? view_derive_node(object, node) : value_null();
    if (node)
        warn_of_gap(object, target.index, passed);
    return result;
}

/* Takes the target. */
static Value read_target(Object *object, Target target, Access access)
{
    if (exception_pending() || refuses_unnamed(object, target))
        return value_thrown();
    if (!target.name)
        return read_indexed(object, target, access);
    bool is_lookup = target.kind == TARGET_ATTRIBUTE || access == ACCESS_QUIET;
    xmlNode *found = is_lookup || access == ACCESS_WRITE ? find(object, target) : NULL;
    xmlNode *added = !is_lookup && !found && access == ACCESS_WRITE && target.name->length
                         ? add_named(object, target)
                         : NULL;
    xmlNode *container = exception_pending() ? NULL : container_of(object);
    Value result = value_null();
    if (added || (found && target.kind == TARGET_ATTRIBUTE))
        result = view_derive_node(object, added ? added : found);
    else if (container && (found || !is_lookup))
        result = view_derive(object, container, selection_for(object, target));
    string_release(target.name);
    return result;
}

Value view_get_dim(Object *object, Value key, Access access)
{
    return read_target(object, target_of_key(key), access);
}

Value view_get_property(Object *object, String *name, Access access)
{
    return read_target(object, target_of_property(object, name), access);
}

static bool is_empty(const xmlNode *node)
{
    const xmlNode *child = children_of(node);
    return !child || (child->type == XML_TEXT_NODE && !child->next &&
                      (!xml_span(child->content).length || xml_is(child->content, "0")));
}

/* Takes the target. */
static bool has_target(Object *object, Target target, PresenceTest test)
{
    const xmlNode *node = find(object, target);
    string_release_nullable(target.name);
    return node && (test != PRESENCE_NOT_EMPTY || !is_empty(node));
}

bool view_has_dim(Object *object, Value key, PresenceTest test)
{
    return has_target(object, target_of_key(key), test);
}

bool view_has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    *answer = has_target(object, target_of_property(object, name), test);
    return true;
}

/* Writing */

static String *text_to_assign(Target target, Value value)
{
    if (value.type == TYPE_OBJECT && object_is_a(value.object, class_SimpleXMLElement()))
        return php_SimpleXMLElement___toString(value.object).string;
    if (value.type <= TYPE_STRING)
        return value_to_string(value);
    throw_type_error("It's not possible to assign a complex type to %s, %s given",
                     target.kind == TARGET_ATTRIBUTE ? "attributes" : "properties", value_name(value));
    return NULL;
}

static void assign_text(xmlNode *node, const String *text, bool is_new)
{
    if (text->length || is_new)
        xml_set_text(node, span_of(text->data));
    else
        xml_discard_children(node);
}

static void write_named(Object *object, Target target, const String *text)
{
    Selection wanted = selection_for(object, target);
    xmlNode *found = find(object, target);
    if (found && next_selected(&wanted, found->next)) {
        builtin_warning("Cannot assign to an array of nodes (duplicate subnodes or attr detected)");
        return;
    }
    xmlNode *node = found || exception_pending() ? found : add_named(object, target);
    if (node)
        assign_text(node, text, !found);
}

static void write_indexed(Object *object, Target target, const String *text)
{
    ViewKind kind = selection_of(object)->kind;
    const xmlNode *first = view_node(object);
    if (kind == VIEW_NODE && first && first->type == XML_ATTRIBUTE_NODE)
        throw_plain_error("Cannot create duplicate attribute");
    if (exception_pending())
        return;
    int64_t passed = 0;
    xmlNode *found =
        target.kind == TARGET_INDEX || kind == VIEW_NODE ? find_at(object, target.index, &passed) : NULL;
    xmlNode *node = kind == VIEW_NODE ? view_node(object) : found;
    if (!node && kind != VIEW_ATTRIBUTES)
        node = add_sibling(object);
    if (node)
        assign_text(node, text, !found && kind != VIEW_NODE);
    if (!found)
        warn_of_gap(object, target.index, passed);
}

static String *trimmed(const String *name)
{
    Span rest = span_from(string_span(name), strspn(name->data, " \t\n\r\v"));
    while (rest.length && strchr(" \t\n\r\v", rest.data[rest.length - 1]))
        rest.length--;
    return string_new(rest);
}

/* Takes the target. */
static void write_target(Object *object, Target target, Value value)
{
    String *written_name = target.name;
    target.name = written_name ? trimmed(written_name) : NULL;
    string_release_nullable(written_name);
    if (target.name && !target.name->length)
        throw_value_error("Cannot create %s with an empty name",
                          target.kind == TARGET_ATTRIBUTE ? "attribute" : "element");
    String *text =
        exception_pending() || refuses_unnamed(object, target) ? NULL : text_to_assign(target, value);
    if (text && !exception_pending())
        (target.name ? write_named : write_indexed)(object, target, text);
    string_release_nullable(text);
    string_release_nullable(target.name);
}

bool view_set_dim(Object *object, Value key, Value value)
{
    write_target(object, target_of_key(key), value);
    return !exception_pending();
}

bool view_set_property(Object *object, String *name, Value value)
{
    write_target(object, target_of_property(object, name), value);
    return true;
}

/* Takes the target. */
static void unset_target(Object *object, Target target)
{
    Selection wanted = selection_for(object, target);
    for (xmlNode *node = find(object, target), *next; node; node = next) {
        next = target.kind == TARGET_ELEMENT ? next_selected(&wanted, node->next) : NULL;
        if (node->parent && (is_element(node->parent) || xml_is_document(node->parent)))
            xml_discard(node);
    }
    string_release_nullable(target.name);
}

bool view_unset_dim(Object *object, Value key)
{
    unset_target(object, target_of_key(key));
    return !exception_pending();
}

bool view_unset_property(Object *object, String *name)
{
    unset_target(object, target_of_property(object, name));
    return true;
}
