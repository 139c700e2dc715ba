/* Inserting, replacing and removing nodes. */
#include "ext/dom/dom.h"
#include "ext/dom/living/living.h"

bool dom_is_read_only(const xmlNode *node)
{
    switch (node->type) {
    case XML_ENTITY_REF_NODE:
    case XML_NOTATION_NODE:
    case XML_DTD_NODE:
    case XML_ELEMENT_DECL:
    case XML_ENTITY_DECL: return true;
    default: return !node->doc || xml_is_within_entity(node);
    }
}

bool dom_may_have_children(const xmlNode *node)
{
    return !xml_is_text(node) && node->type != XML_PI_NODE && node->type != XML_COMMENT_NODE &&
           node->type != XML_DTD_NODE && node->type != XML_NOTATION_NODE;
}

static bool is_attribute(const xmlNode *node)
{
    return node->type == XML_ATTRIBUTE_NODE;
}

static bool is_fixed_in_place(const xmlNode *node)
{
    return node->parent && dom_is_read_only(node->parent);
}

static bool would_nest_in_itself(const xmlNode *parent, const xmlNode *node)
{
    if (!node->children)
        return parent == node;
    while (parent && parent != node)
        parent = parent->parent;
    return parent;
}

static bool fits_under(const xmlNode *parent, const xmlNode *node)
{
    if (xml_is_document(node) || node->type == XML_NOTATION_NODE || would_nest_in_itself(parent, node))
        return false;
    if (is_attribute(parent))
        return node->type == XML_TEXT_NODE || node->type == XML_ENTITY_REF_NODE;
    if (node->type == XML_DTD_NODE)
        return xml_is_document(parent);
    return !is_attribute(node) || parent->type == XML_ELEMENT_NODE;
}

static DomError check_insertion(const xmlNode *parent, const xmlNode *node)
{
    if (dom_is_read_only(parent) || is_fixed_in_place(node))
        return DOM_NO_MODIFICATION_ALLOWED;
    if (node->doc && node->doc != parent->doc)
        return DOM_WRONG_DOCUMENT;
    return fits_under(parent, node) ? DOM_OK : DOM_HIERARCHY_REQUEST;
}

static void move(xmlNode *parent, xmlNode *node, xmlNode *next)
{
    if (node == next)
        next = next->next;
    xml_unlink(node);
    xml_link(parent, node, next);
    dom_reconcile_namespaces(node);
}

Value dom_attach_attribute(xmlNode *element, xmlNode *attribute, xmlNode *next)
{
    const xmlNs *ns = attribute->ns;
    xmlNode *old = (xmlNode *)xml_find_attribute(element, ns ? ns->href : NULL, attribute->name);
    Value replaced = dom_wrap(old == attribute ? NULL : old);
    while (next && (next == old || next == attribute))
        next = next->next;
    if (old)
        xml_unlink(old);
    move(element, attribute, next);
    if (!xml_is_living(element))
        dom_declare_own_namespace(attribute);
    return replaced;
}

/* An attribute that it replaces may have a destructor. */
void dom_insert(xmlNode *parent, xmlNode *node, xmlNode *next)
{
    if (is_attribute(node)) {
        value_release(dom_attach_attribute(parent, node, next));
    } else if (node->type == XML_DOCUMENT_FRAG_NODE) {
        while (node->children)
            move(parent, node->children, next);
    } else {
        move(parent, node, next);
    }
}

/* DOMNode's methods */

Value php_DOMNode_insertBefore(Object *self, Object *inserted, Object *child)
{
    xmlNode *parent = dom_fetch(self);
    xmlNode *node = parent ? dom_fetch(inserted) : NULL;
    xmlNode *next = node && child ? dom_fetch(child) : NULL;
    if (exception_pending() || !dom_may_have_children(parent))
        return value_bool(false);
    DomError error = check_insertion(parent, node);
    bool is_fragment = node->type == XML_DOCUMENT_FRAG_NODE;
    if (!error && is_fragment && !node->children) {
        builtin_warning("Document Fragment is empty");
        return value_bool(false);
    }
    if (!error && next && next->parent != parent)
        error = DOM_NOT_FOUND;
    if (!error && next && is_attribute(next) && !is_attribute(node))
        error = DOM_HIERARCHY_REQUEST;
    if (error)
        return dom_fail(parent, error);
    Value result = dom_wrap(is_fragment ? node->children : node);
    dom_insert(parent, node, next && is_attribute(next) == is_attribute(node) ? next : NULL);
    return result;
}

Value php_DOMNode_appendChild(Object *self, Object *node)
{
    return php_DOMNode_insertBefore(self, node, NULL);
}

Value php_DOMNode_replaceChild(Object *self, Object *inserted, Object *child)
{
    xmlNode *parent = dom_fetch(self);
    xmlNode *node = parent ? dom_fetch(inserted) : NULL;
    xmlNode *old = node ? dom_fetch(child) : NULL;
    if (!old)
        return value_thrown();
    if (node->doc && node->doc != parent->doc)
        return dom_fail(parent, DOM_WRONG_DOCUMENT);
    if (!dom_may_have_children(parent) || !parent->children)
        return value_bool(false);
    DomError error = check_insertion(parent, node);
    if (!error && is_attribute(node) != is_attribute(old))
        error = DOM_HIERARCHY_REQUEST;
    if (!error && old->parent != parent)
        error = DOM_NOT_FOUND;
    if (error)
        return dom_fail(parent, error);
    if (node != old) {
        xmlNode *next = old->next;
        xml_unlink(old);
        dom_insert(parent, node, next);
    }
    return value_object(object_retain(child));
}

Value php_DOMNode_removeChild(Object *self, Object *child)
{
    xmlNode *parent = dom_fetch(self);
    xmlNode *node = parent ? dom_fetch(child) : NULL;
    if (!node)
        return value_thrown();
    if (!parent->children || node->parent != parent)
        return dom_fail(parent, DOM_NOT_FOUND);
    if (dom_is_read_only(parent))
        return dom_fail(parent, DOM_NO_MODIFICATION_ALLOWED);
    xml_unlink(node);
    return value_object(object_retain(child));
}

Value php_DOMDocument_adoptNode(Object *self, Object *adopted)
{
    xmlNode *document = dom_fetch(self);
    xmlNode *node = document ? dom_fetch(adopted) : NULL;
    if (!node)
        return value_thrown();
    if (xml_is_document(node) || node->type == XML_DTD_NODE || node->type == XML_NOTATION_NODE ||
        (node->doc && is_fixed_in_place(node)))
        return dom_fail(document, DOM_NOT_SUPPORTED);
    xml_adopt(node, document->doc);
    return value_object(object_retain(adopted));
}

/* DOMParentNode and DOMChildNode, whose arguments are nodes and strings */

static xmlNode *node_among(Value argument)
{
    return argument.type == TYPE_OBJECT ? dom_handle(argument.object)->node : NULL;
}

/* The node of `self`; NULL if it threw. */
static xmlNode *check_arguments(Object *self, VarArgs nodes)
{
    for (uint32_t i = 0; i < nodes.count; i++) {
        Value given = nodes.values[i];
        if (given.type == TYPE_STRING)
            continue;
        if (given.type != TYPE_OBJECT || object_class(given.object)->native != object_class(self)->native)
            throw_argument_type_error(i + 1, "must be of type DOMNode|string, %s given",
                                      value_type_name(given));
        else if (!dom_handle(given.object))
            dom_throw(DOM_INVALID_STATE);
        if (exception_pending())
            return NULL;
    }
    return dom_fetch(self);
}

static bool may_insert_all(Object *self, Insertion insertion)
{
    const xmlNode *parent = insertion.parent;
    VarArgs nodes = insertion.nodes;
    if (dom_is_living(self))
        return parent && living_check_insertion(insertion);
    DomError error = parent ? DOM_OK : DOM_HIERARCHY_REQUEST;
    for (uint32_t i = 0; i < nodes.count && !error; i++) {
        const xmlNode *node = node_among(nodes.values[i]);
        if (node && node->doc != parent->doc)
            error = DOM_WRONG_DOCUMENT;
        else if (node &&
                 (is_attribute(node) || !fits_under(parent, node) || (node->doc && is_fixed_in_place(node))))
            error = DOM_HIERARCHY_REQUEST;
    }
    if (!error && parent->doc && dom_is_read_only(parent))
        error = DOM_NO_MODIFICATION_ALLOWED;
    if (error && parent)
        dom_fail(parent, error);
    else if (error)
        dom_throw(error);
    return !error;
}

static bool is_among(const xmlNode *node, VarArgs nodes)
{
    for (uint32_t i = 0; i < nodes.count && node->_private; i++) {
        if (node_among(nodes.values[i]) == node)
            return true;
    }
    return false;
}

/* The first node from `node` on that will stay where it is. */
static xmlNode *first_staying(xmlNode *node, VarArgs nodes)
{
    while (node && is_among(node, nodes))
        node = node->next;
    return node;
}

/* `next` must not be among them. */
static void insert_all(xmlNode *parent, VarArgs nodes, xmlNode *next)
{
    for (uint32_t i = 0; i < nodes.count; i++) {
        xmlNode *node = node_among(nodes.values[i]);
        dom_insert(parent, node ? node : xml2.xmlNewDocText(parent->doc, xml_of(nodes.values[i].string)),
                   next);
    }
}

Value php_DOMElement_append(Object *self, VarArgs nodes)
{
    xmlNode *parent = check_arguments(self, nodes);
    if (parent && may_insert_all(self, (Insertion){parent, nodes}))
        insert_all(parent, nodes, NULL);
    return value_null();
}

Value php_DOMElement_prepend(Object *self, VarArgs nodes)
{
    xmlNode *parent = check_arguments(self, nodes);
    if (parent && may_insert_all(self, (Insertion){parent, nodes, parent->children}))
        insert_all(parent, nodes, first_staying(parent->children, nodes));
    return value_null();
}

Value php_DOMElement_replaceChildren(Object *self, VarArgs nodes)
{
    xmlNode *parent = check_arguments(self, nodes);
    if (parent && may_insert_all(self, (Insertion){parent, nodes, .replaces_all = true})) {
        xml_discard_children(parent);
        insert_all(parent, nodes, NULL);
    }
    return value_null();
}

Value php_DOMElement_before(Object *self, VarArgs nodes)
{
    xmlNode *node = check_arguments(self, nodes);
    if (node && may_insert_all(self, (Insertion){node->parent, nodes, node}))
        insert_all(node->parent, nodes, first_staying(node, nodes));
    return value_null();
}

Value php_DOMElement_after(Object *self, VarArgs nodes)
{
    xmlNode *node = check_arguments(self, nodes);
    if (node && may_insert_all(self, (Insertion){node->parent, nodes, node->next}))
        insert_all(node->parent, nodes, first_staying(node->next, nodes));
    return value_null();
}

Value php_DOMElement_replaceWith(Object *self, VarArgs nodes)
{
    xmlNode *node = check_arguments(self, nodes);
    if (node && may_insert_all(self, (Insertion){node->parent, nodes, node->next, node})) {
        xmlNode *parent = node->parent;
        xmlNode *next = first_staying(node->next, nodes);
        xml_unlink(node);
        insert_all(parent, nodes, next);
    }
    return value_null();
}

Value php_DOMElement_remove(Object *self)
{
    xmlNode *node = dom_fetch(self);
    if (!node)
        return value_thrown();
    if ((dom_is_read_only(node) && !dom_is_living(self)) || is_fixed_in_place(node))
        dom_fail(node, DOM_NO_MODIFICATION_ALLOWED);
    else if (!node->parent)
        dom_fail(node, DOM_NOT_FOUND);
    else
        xml_unlink(node);
    return value_null();
}

/* Adjacent nodes */

DomPlace dom_adjacent_place(xmlNode *element, const String *where)
{
    Span word = string_span(where);
    if (span_equal_folded(word, SPAN("beforebegin")))
        return (DomPlace){element->parent, element};
    if (span_equal_folded(word, SPAN("afterbegin")))
        return (DomPlace){element, element->children};
    if (span_equal_folded(word, SPAN("beforeend")))
        return (DomPlace){element, NULL};
    if (span_equal_folded(word, SPAN("afterend")))
        return (DomPlace){element->parent, element->next};
    dom_fail(element, DOM_SYNTAX);
    return (DomPlace){0};
}

Value php_DOMElement_insertAdjacentElement(Object *self, String *where, Object *inserted)
{
    xmlNode *element = dom_fetch(self);
    xmlNode *node = element ? dom_fetch(inserted) : NULL;
    DomPlace place = node ? dom_adjacent_place(element, where) : (DomPlace){0};
    if (!place.parent)
        return value_null();
    if (!fits_under(place.parent, node) || is_fixed_in_place(node) ||
        (place.parent->doc && dom_is_read_only(place.parent))) {
        dom_fail(element, DOM_HIERARCHY_REQUEST);
        return value_null();
    }
    move(place.parent, node, place.next);
    return value_object(object_retain(inserted));
}

Value php_DOMElement_insertAdjacentText(Object *self, String *where, String *data)
{
    xmlNode *element = dom_fetch(self);
    DomPlace place = element ? dom_adjacent_place(element, where) : (DomPlace){0};
    if (place.parent)
        xml_link(place.parent, xml2.xmlNewDocText(element->doc, xml_of(data)), place.next);
    return value_null();
}
