/* The objects themselves: their life, their casts and their iteration. */
#include "ext/simplexml/simplexml.h"
#include "vm/object/iterator.h"

xmlNode *view_fetch(Object *object)
{
    const XmlHandle *handle = view_of(object)->handle;
    if (!handle)
        throw_plain_error("SimpleXMLElement is not properly initialized");
    return handle && xml_check_unlocked(handle->node) ? handle->node : NULL;
}

bool is_in_space(const Selection *selection, const xmlNode *node)
{
    if (!selection->space)
        return !node->ns || !node->ns->prefix;
    return node->ns &&
           xml_equal(selection->is_prefix ? node->ns->prefix : node->ns->href, xml_of(selection->space));
}

xmlNode *next_selected(const Selection *selection, xmlNode *node)
{
    xmlElementType type = selection->kind == VIEW_ATTRIBUTES ? XML_ATTRIBUTE_NODE : XML_ELEMENT_NODE;
    const xmlChar *name = xml_of(selection->name);
    while (node &&
           !(node->type == type && (!name || xml_equal(node->name, name)) && is_in_space(selection, node)))
        node = node->next;
    return node;
}

xmlNode *first_selected(const Selection *selection, const xmlNode *parent)
{
    return next_selected(selection,
                         selection->kind == VIEW_ATTRIBUTES ? attributes_of(parent) : children_of(parent));
}

xmlNode *view_node(Object *object)
{
    xmlNode *node = view_fetch(object);
    const Selection *selection = &view_of(object)->selection;
    return node && selection->kind != VIEW_NODE ? first_selected(selection, node) : node;
}

xmlNode *simplexml_node_of(Object *object)
{
    return object_is_a(object, class_SimpleXMLElement()) ? view_node(object) : NULL;
}

Value own_text(const xmlNode *node)
{
    if (node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE)
        return xml_string(node->content);
    const xmlNode *first = children_of(node);
    if (!first || (!first->next && xml_is_text(first)))
        return xml_string(first ? first->content : NULL);
    return xml_take_string(xml2.xmlNodeListGetString(node->doc, first, 1));
}

/* Life */

static String *retain_filled(String *string)
{
    return string && string->length ? string_retain(string) : NULL;
}

static void release_target(View old)
{
    string_release_nullable(old.selection.name);
    string_release_nullable(old.selection.space);
    xml_release(old.handle);
}

void view_bind(Object *object, xmlNode *node, Selection selection)
{
    View *view = view_of(object);
    View old = *view;
    view->handle = xml_hold(node);
    view->selection = (Selection){selection.kind, selection.name ? string_retain(selection.name) : NULL,
                                  retain_filled(selection.space), selection.is_prefix};
    release_target(old);
}

Value view_derive(Object *model, xmlNode *node, Selection selection)
{
    Object *object = object_new(object_class(model));
    view_bind(object, node, selection);
    return value_object(object);
}

Value view_derive_node(Object *model, xmlNode *node)
{
    const Selection *selection = &view_of(model)->selection;
    return view_derive(model, node, (Selection){VIEW_NODE, NULL, selection->space, selection->is_prefix});
}

static void free_view(Object *object)
{
    View old = *view_of(object);
    *view_of(object) = (View){0};
    release_target(old);
    array_release_nullable(old.namespaces);
    if (old.current)
        object_release(old.current);
}

static void clone_view(Object *copy, Object *original)
{
    xmlNode *node = view_of(original)->handle ? view_fetch(original) : NULL;
    if (!node)
        return;
    if (!xml_is_document(node) && !(node->parent && node == xml2.xmlDocGetRootElement(node->doc))) {
        xmlNode *twin = xml2.xmlDocCopyNode(node, node->doc, true);
        if (twin)
            view_bind(copy, twin, view_of(original)->selection);
        return;
    }
    xmlDoc *tree = xml2.xmlCopyDoc(node->doc, true);
    view_bind(copy, xml_is_document(node) ? (xmlNode *)tree : xml2.xmlDocGetRootElement(tree),
              view_of(original)->selection);
}

static void visit_view(Object *object, ChildVisitor *visit, void *data)
{
    if (view_of(object)->current)
        visit(value_object(view_of(object)->current), data);
}

/* Casts */

Value php_SimpleXMLElement___toString(Object *self)
{
    const xmlNode *node = view_of(self)->handle ? view_node(self) : NULL;
    return node ? own_text(node) : value_string(string_empty());
}

static Value cast(Object *object, ValueType type)
{
    if (type == TYPE_BOOL)
        return value_bool((view_of(object)->selection.kind != VIEW_NODE && view_node(object)) ||
                          view_has_content(object));
    if (type == TYPE_STRING &&
        !(object_class(object)->special[METHOD_TO_STRING]->scope->flags & CLASS_BUILTIN))
        return value_undef();
    Value text = php_SimpleXMLElement___toString(object);
    if (type == TYPE_STRING)
        return text;
    Value number = type == TYPE_FLOAT ? value_float(string_to_float(text.string)) : value_to_number(text);
    value_release(text);
    return number;
}

static int compare(Value left, Value right)
{
    if (left.type != right.type || object_class(left.object)->native != object_class(right.object)->native)
        return object_compare_plain(left, right);
    return view_of(left.object)->handle == view_of(right.object)->handle ? 0 : UNCOMPARABLE;
}

static Array *properties(Object *object, PropertyPurpose purpose)
{
    bool is_overridden = purpose == PURPOSE_DEBUG &&
                         !(object_class(object)->special[METHOD_DEBUG_INFO]->scope->flags & CLASS_BUILTIN);
    return is_overridden ? NULL : view_table(object, purpose == PURPOSE_DEBUG);
}

Value php_SimpleXMLElement___debugInfo(Object *self)
{
    Array *table = view_table(self, true);
    return table ? value_array(table) : value_thrown();
}

static int64_t count(Object *object)
{
    const Selection *selection = &view_of(object)->selection;
    const xmlNode *parent = view_fetch(object);
    int64_t total = 0;
    for (xmlNode *node = parent ? first_selected(selection, parent) : NULL; node;
         node = next_selected(selection, node->next))
        total++;
    return total;
}

Value php_SimpleXMLElement_count(Object *self)
{
    return value_int(count(self));
}

/* Iteration, whose position is the object's own and not an iterator's */

static Value move_to(Object *self, xmlNode *node)
{
    Object *old = view_of(self)->current;
    view_of(self)->current = node ? view_derive_node(self, node).object : NULL;
    if (old)
        object_release(old);
    return value_null();
}

Value php_SimpleXMLElement_rewind(Object *self)
{
    move_to(self, NULL);
    const xmlNode *parent = view_fetch(self);
    return move_to(self, parent ? first_selected(&view_of(self)->selection, parent) : NULL);
}

Value php_SimpleXMLElement_next(Object *self)
{
    Object *current = view_of(self)->current;
    xmlNode *node = current ? view_fetch(current) : NULL;
    return move_to(self, node ? next_selected(&view_of(self)->selection, node->next) : NULL);
}

Value php_SimpleXMLElement_valid(Object *self)
{
    return value_bool(view_of(self)->current);
}

static Object *require_current(Object *self)
{
    if (!view_of(self)->current)
        throw_plain_error("Iterator not initialized or already consumed");
    return view_of(self)->current;
}

Value php_SimpleXMLElement_current(Object *self)
{
    return require_current(self) ? value_object(object_retain(view_of(self)->current)) : value_thrown();
}

Value php_SimpleXMLElement_key(Object *self)
{
    const xmlNode *node = require_current(self) ? view_fetch(view_of(self)->current) : NULL;
    return node ? xml_string(node->name) : value_thrown();
}

Value php_SimpleXMLElement_getChildren(Object *self)
{
    const View *view = view_of(self);
    return view->current && view->selection.kind != VIEW_ATTRIBUTES
               ? value_object(object_retain(view->current))
               : value_null();
}

Value php_SimpleXMLElement_hasChildren(Object *self)
{
    Object *current = view_of(self)->current;
    const xmlNode *node = current ? view_fetch(current) : NULL;
    const xmlNode *child = node ? children_of(node) : NULL;
    while (child && child->type != XML_ELEMENT_NODE)
        child = child->next;
    return value_bool(child);
}

static void iterator_rewind(Iterator *iterator)
{
    php_SimpleXMLElement_rewind(iterator->subject);
}

static bool iterator_valid(Iterator *iterator)
{
    return view_of(iterator->subject)->current;
}

static Value iterator_current(Iterator *iterator)
{
    return iterator_valid(iterator) ? php_SimpleXMLElement_current(iterator->subject) : value_null();
}

static Value iterator_key(Iterator *iterator)
{
    return iterator_valid(iterator) ? php_SimpleXMLElement_key(iterator->subject) : value_null();
}

static void iterator_next(Iterator *iterator)
{
    php_SimpleXMLElement_next(iterator->subject);
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {iterator_rewind, iterator_valid, iterator_current, iterator_key,
                                    iterator_next};
    iterator->ops = &ops;
    return iterator_check_by_value(by_ref);
}

const NativeClass native_SimpleXMLElement = {
    .size = sizeof(View),
    .free = free_view,
    .holds_external_memory = true,
    .clone = clone_view,
    .children = visit_view,
    .get_dim = view_get_dim,
    .set_dim = view_set_dim,
    .has_dim = view_has_dim,
    .unset_dim = view_unset_dim,
    .get_property = view_get_property,
    .set_property = view_set_property,
    .has_property = view_has_property,
    .unset_property = view_unset_property,
    .properties = properties,
    .compare = compare,
    .cast = cast,
    .count = count,
    .iterate = iterate,
};
