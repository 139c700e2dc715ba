/* An element's attributes. Declarations of namespaces answer to their names too. */
#include "ext/dom/dom.h"

/* At most one is set. */
typedef struct Found {
    xmlAttr *attribute;
    xmlNs *declaration;
    const xmlChar *implied; /* the default value from the DTD */
} Found;

static bool is_found(Found found)
{
    return found.attribute || found.declaration || found.implied;
}

static Found find_in_namespace(const xmlNode *element, const xmlChar *uri, const xmlChar *name)
{
    xmlAttr *attribute = xml2.xmlHasNsProp(element, name, uri);
    if (attribute && attribute->type == XML_ATTRIBUTE_DECL)
        return (Found){.implied = ((xmlAttribute *)attribute)->defaultValue};
    if (!attribute && xml_equal(uri, XMLNS_NAMESPACE))
        return (Found){.declaration = dom_find_declaration(element, *name ? name : NULL)};
    return (Found){attribute};
}

/* The namespace of a qualified name's prefix, if it has one that is declared; then *local is the rest. */
static xmlNs *resolve_prefix(xmlNode *element, const String *name, const xmlChar **local)
{
    QualifiedName parts = dom_split_name(name);
    xmlNs *ns = parts.prefix ? xml2.xmlSearchNs(element->doc, element, xml_of(parts.prefix)) : NULL;
    string_release_nullable(parts.prefix);
    *local = ns ? parts.local : xml_of(name);
    return ns;
}

/* `element` may be NULL. */
static Found find(xmlNode *element, const String *name)
{
    if (!element)
        return (Found){0};
    if (string_is(name, "xmlns"))
        return (Found){.declaration = dom_find_declaration(element, NULL)};
    if (strncmp(name->data, "xmlns:", strlen("xmlns:")) == 0)
        return (Found){.declaration = dom_find_declaration(element, xml_of(name) + strlen("xmlns:"))};
    const xmlChar *local;
    const xmlNs *ns = resolve_prefix(element, name, &local);
    return find_in_namespace(element, ns ? ns->href : NULL, local);
}

static Found find_by_uri(const xmlNode *element, const String *uri, const String *name)
{
    return element ? find_in_namespace(element, xml_of(uri), xml_of(name)) : (Found){0};
}

static Value text_of(Found found)
{
    if (found.attribute)
        return dom_text_content((xmlNode *)found.attribute);
    return xml_string(found.declaration ? found.declaration->href : found.implied);
}

static Value object_of(xmlNode *element, Found found, Value otherwise)
{
    if (found.declaration)
        return dom_wrap_namespace(element, found.declaration);
    return found.attribute ? dom_wrap((xmlNode *)found.attribute) : otherwise;
}

/* Reading */

Value php_DOMElement_getAttribute(Object *self, String *name)
{
    return text_of(find(dom_fetch(self), name));
}

Value php_DOMElement_getAttributeNS(Object *self, String *uri, String *name)
{
    return text_of(find_by_uri(dom_fetch(self), uri, name));
}

Value php_DOMElement_hasAttribute(Object *self, String *name)
{
    return value_bool(is_found(find(dom_fetch(self), name)));
}

Value php_DOMElement_hasAttributeNS(Object *self, String *uri, String *name)
{
    return value_bool(is_found(find_by_uri(dom_fetch(self), uri, name)));
}

Value php_DOMElement_getAttributeNode(Object *self, String *name)
{
    xmlNode *element = dom_fetch(self);
    return object_of(element, find(element, name), value_bool(false));
}

Value php_DOMElement_getAttributeNodeNS(Object *self, String *uri, String *name)
{
    xmlNode *element = dom_fetch(self);
    return object_of(element, find_by_uri(element, uri, name), value_null());
}

Value php_DOMElement_getAttributeNames(Object *self)
{
    const xmlNode *element = dom_fetch(self);
    if (!element)
        return value_thrown();
    Array *names = array_empty();
    for (const xmlNs *ns = element->nsDef; ns; ns = ns->next)
        array_append(&names,
                     value_string(ns->prefix ? string_printf("xmlns:%s", ns->prefix) : LITERAL("xmlns")));
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        array_append(&names, value_string(dom_qualified_name((const xmlNode *)attribute)));
    return value_array(names);
}

/* Setting */

static xmlAttr *set_by_name(xmlNode *element, const String *name, const String *value)
{
    const xmlChar *local;
    xmlNs *ns = resolve_prefix(element, name, &local);
    return xml_set_attribute(element, ns, local, span_of(value->data));
}

Value php_DOMElement_setAttribute(Object *self, String *name, String *value)
{
    if (!name->length)
        return throw_argument_value_error(1, "must not be empty");
    xmlNode *element = dom_fetch(self);
    if (!element)
        return value_thrown();
    if (!dom_is_name(name))
        return dom_throw(DOM_INVALID_CHARACTER);
    if (name->data[0] == 'x' && find(element, name).declaration)
        return value_bool(false);
    if (string_is(name, "xmlns"))
        return value_bool(xml2.xmlNewNs(element, xml_of(value), NULL));
    return dom_wrap((xmlNode *)set_by_name(element, name, value));
}

static void set_declaration(xmlNode *element, const xmlChar *prefix, const xmlChar *uri)
{
    xmlNs *declaration = dom_find_declaration(element, prefix);
    if (declaration) {
        xml_free(declaration->href);
        declaration->href = xml2.xmlStrdup(uri);
    } else {
        xml2.xmlNewNs(element, uri, prefix);
        xml2.xmlReconciliateNs(element->doc, element);
    }
}

static DomError set_in_namespace(xmlNode *element, const xmlChar *uri, QualifiedName name,
                                 const String *value)
{
    const xmlChar *prefix = xml_of(name.prefix);
    if (xml_equal(uri, XMLNS_NAMESPACE) && xml_is(prefix ? prefix : name.local, "xmlns")) {
        set_declaration(element, prefix ? name.local : NULL, xml_of(value));
        return DOM_OK;
    }
    bool is_new = uri && !xml2.xmlSearchNsByHref(element->doc, element, uri);
    xmlNs *ns = uri ? dom_attribute_namespace(element, uri, prefix) : NULL;
    if (uri && !ns)
        return DOM_NAMESPACE;
    if (is_new) /* its prefix may hide one that is in use */
        xml2.xmlReconciliateNs(element->doc, element);
    xml_set_attribute(element, ns, name.local, span_of(value->data));
    return DOM_OK;
}

Value php_DOMElement_setAttributeNS(Object *self, String *uri, String *name, String *value)
{
    if (!name->length)
        return throw_argument_value_error(2, "must not be empty");
    xmlNode *element = dom_fetch(self);
    if (!element)
        return value_thrown();
    QualifiedName parts;
    DomError error = dom_check_qualified_name(name, xml_of(uri), &parts);
    if (!error)
        error = set_in_namespace(element, xml_of_filled(uri), parts, value);
    string_release_nullable(parts.prefix);
    if (error == DOM_INVALID_CHARACTER)
        dom_throw(error);
    else if (error)
        dom_fail(element, error);
    return value_null();
}

Value php_DOMElement_setAttributeNode(Object *self, Object *given)
{
    xmlNode *element = dom_fetch(self);
    xmlNode *attribute = element ? dom_fetch(given) : NULL;
    if (!attribute)
        return value_thrown();
    if (attribute->doc && attribute->doc != element->doc)
        return dom_fail(element, DOM_WRONG_DOCUMENT);
    return attribute->parent == element ? value_null() : dom_attach_attribute(element, attribute, NULL);
}

/* Removing */

/* Whatever still needs it declares it anew. */
static void push_declaration_down(xmlNode *element, xmlNs *declaration)
{
    xml_remove_declaration(element, declaration);
    for (xmlNode *node = element; node; node = xml_next_node(node, element)) {
        if (node->type != XML_ELEMENT_NODE)
            continue;
        dom_declare_own_namespace(node);
        for (xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
            dom_declare_own_namespace((xmlNode *)attribute);
    }
}

static bool remove_found(xmlNode *element, Found found)
{
    if (found.attribute)
        xml_discard((xmlNode *)found.attribute);
    else if (found.declaration)
        push_declaration_down(element, found.declaration);
    return is_found(found);
}

Value php_DOMElement_removeAttribute(Object *self, String *name)
{
    xmlNode *element = dom_fetch(self);
    Found found = find(element, name);
    return value_bool(!found.implied && remove_found(element, found));
}

/* What is in that namespace by this declaration ends up in none. */
static void abolish_namespace(xmlNode *element, xmlNs *declaration)
{
    for (xmlNode *node = element; node; node = xml_next_node(node, element)) {
        if (node->type != XML_ELEMENT_NODE)
            continue;
        if (node->ns == declaration)
            node->ns = NULL;
        for (xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
            if (attribute->ns == declaration)
                attribute->ns = NULL;
        }
    }
    xml_remove_declaration(element, declaration);
}

Value php_DOMElement_removeAttributeNS(Object *self, String *uri, String *name)
{
    xmlNode *element = dom_fetch(self);
    if (!element)
        return value_thrown();
    xmlAttr *attribute = xml_find_attribute(element, xml_of(uri), xml_of(name));
    xmlNs *declaration = dom_find_declaration(element, xml_of_filled(name));
    if (declaration && !xml_equal(declaration->href, xml_of(uri)))
        return value_null();
    if (declaration)
        abolish_namespace(element, declaration);
    if (attribute)
        xml_discard((xmlNode *)attribute);
    return value_null();
}

Value php_DOMElement_removeAttributeNode(Object *self, Object *given)
{
    xmlNode *element = dom_fetch(self);
    xmlNode *attribute = element ? dom_fetch(given) : NULL;
    if (!attribute)
        return value_thrown();
    if (attribute->parent != element)
        return dom_fail(element, DOM_NOT_FOUND);
    xml_unlink(attribute);
    return value_object(object_retain(given));
}

Value php_DOMElement_toggleAttribute(Object *self, String *name, Value force)
{
    xmlNode *element = dom_fetch(self);
    if (!element)
        return value_thrown();
    if (!dom_is_name(name))
        return dom_throw(DOM_INVALID_CHARACTER);
    Found found = find(element, name);
    bool is_wanted = force.type == TYPE_BOOL ? force.integer : !is_found(found);
    if (!is_wanted)
        remove_found(element, found);
    else if (!is_found(found) && string_is(name, "xmlns"))
        xml2.xmlNewNs(element, XML_TEXT(""), NULL);
    else if (!is_found(found) && strncmp(name->data, "xmlns:", strlen("xmlns:")) == 0)
        xml2.xmlNewNs(element, XML_TEXT(""), xml_of(name) + strlen("xmlns:"));
    else if (!is_found(found))
        set_by_name(element, name, string_empty());
    return value_bool(is_wanted);
}

/* IDs */

static Value mark_as_id(const xmlNode *element, xmlAttr *attribute, bool is_id)
{
    if (attribute && attribute->parent == element)
        xml_set_is_id(attribute, is_id);
    else if (!exception_pending())
        dom_fail(element, DOM_NOT_FOUND);
    return value_null();
}

Value php_DOMElement_setIdAttribute(Object *self, String *name, bool is_id)
{
    return php_DOMElement_setIdAttributeNS(self, NULL, name, is_id);
}

Value php_DOMElement_setIdAttributeNS(Object *self, String *uri, String *name, bool is_id)
{
    const xmlNode *element = dom_fetch(self);
    return mark_as_id(element, find_by_uri(element, uri, name).attribute, is_id);
}

Value php_DOMElement_setIdAttributeNode(Object *self, Object *attribute, bool is_id)
{
    const xmlNode *element = dom_fetch(self);
    return mark_as_id(element, element ? (xmlAttr *)dom_fetch(attribute) : NULL, is_id);
}

Value php_DOMAttr_isId(Object *self)
{
    const xmlAttr *attribute = (xmlAttr *)dom_fetch(self);
    return value_bool(attribute && attribute->atype == XML_ATTRIBUTE_ID);
}

static bool has_id(const xmlNode *element, const String *id)
{
    bool is_match = false;
    for (const xmlAttr *attribute = element->properties; attribute && !is_match;
         attribute = attribute->next) {
        if (attribute->atype != XML_ATTRIBUTE_ID)
            continue;
        String *value = dom_text_content((const xmlNode *)attribute).string;
        is_match = string_equal(value, id);
        string_release(value);
    }
    return is_match;
}

Value php_DOMDocument_getElementById(Object *self, String *id)
{
    xmlNode *document = dom_fetch(self);
    const xmlAttr *attribute = document ? xml2.xmlGetID(document->doc, xml_of(id)) : NULL;
    if (!attribute)
        return value_null();
    if (attribute->type == XML_ATTRIBUTE_NODE && dom_is_connected(attribute->parent))
        return dom_wrap(attribute->parent);
    /* The table has room for one element, and that one has been removed. */
    xmlNode *node = document;
    while (node && !(node->type == XML_ELEMENT_NODE && has_id(node, id)))
        node = xml_next_node(node, document);
    return dom_wrap(node);
}
