/* Qualified names, and the declarations of namespaces. */
#include "ext/dom/dom.h"

bool dom_is_name(const String *name)
{
    return xml2.xmlValidateName(xml_of(name), 0) == 0;
}

QualifiedName dom_split_name(const String *name)
{
    const char *colon = strchr(name->data, ':');
    if (!colon || colon == name->data || !colon[1])
        return (QualifiedName){NULL, xml_of(name)};
    return (QualifiedName){string_new((Span){name->data, (size_t)(colon - name->data)}),
                           (const xmlChar *)colon + 1};
}

DomError dom_check_qualified_name(const String *name, const xmlChar *uri, QualifiedName *parts)
{
    *parts = dom_split_name(name);
    bool has_uri = uri && *uri;
    if (name->length && !parts->prefix && !has_uri)
        return dom_is_name(name) ? DOM_OK : DOM_INVALID_CHARACTER;
    return has_uri && xml2.xmlValidateQName(xml_of(name), 0) == 0 ? DOM_OK : DOM_NAMESPACE;
}

String *dom_qualified_name(const xmlNode *node)
{
    if (node->ns && node->ns->prefix)
        return string_concat_spans(xml_span(node->ns->prefix), SPAN(":"), xml_span(node->name));
    return string_new(xml_span(node->name));
}

xmlNs *dom_find_declaration(const xmlNode *element, const xmlChar *prefix)
{
    xmlNs *declaration = element->nsDef;
    while (declaration && !xml_equal(declaration->prefix, prefix))
        declaration = declaration->next;
    return declaration;
}

static xmlNs *declare_under_free_prefix(xmlNode *element, const xmlChar *uri)
{
    char prefix[32] = "default";
    for (unsigned i = 1; xml2.xmlSearchNs(element->doc, element, (const xmlChar *)prefix); i++)
        snprintf(prefix, sizeof prefix, "default%u", i);
    return xml2.xmlNewNs(element, uri, (const xmlChar *)prefix);
}

xmlNs *dom_declare_namespace(xmlNode *element, const xmlChar *uri, const xmlChar *prefix)
{
    if (xml_is(prefix, "xml"))
        return xml_equal(uri, XML_XML_NAMESPACE) ? xml2.xmlSearchNs(element->doc, element, prefix) : NULL;
    if (prefix && xml_is(prefix, "xmlns") != xml_equal(uri, XMLNS_NAMESPACE))
        return NULL;
    return dom_find_declaration(element, prefix) ? declare_under_free_prefix(element, uri)
                                                 : xml2.xmlNewNs(element, uri, prefix);
}

xmlNs *dom_attribute_namespace(xmlNode *element, const xmlChar *uri, const xmlChar *prefix)
{
    xmlNs *ns = xml2.xmlSearchNsByHref(element->doc, element, uri);
    while (ns && !(ns->prefix && xml_equal(ns->href, uri)))
        ns = ns->next;
    return ns ? ns : dom_declare_namespace(element, uri, prefix ? prefix : XML_TEXT("default"));
}

void dom_declare_own_namespace(xmlNode *node)
{
    const xmlNs *ns = node->ns;
    xmlNode *element = node->type == XML_ELEMENT_NODE ? node : node->parent;
    xmlNs *in_scope = ns ? xml2.xmlSearchNs(node->doc, element, ns->prefix) : NULL;
    if (!ns || (in_scope && xml_equal(in_scope->href, ns->href))) {
        node->ns = in_scope;
        return;
    }
    xmlNs *other = xml2.xmlSearchNsByHref(node->doc, element, ns->href);
    if (other && (other->prefix || node == element))
        node->ns = other;
    else if (!in_scope && (ns->prefix || node == element))
        node->ns = xml2.xmlNewNs(element, ns->href, ns->prefix);
    else
        node->ns = declare_under_free_prefix(element, ns->href);
}

void dom_reconcile_namespaces(xmlNode *node)
{
    if (node->type != XML_ELEMENT_NODE || !node->doc || xml_is_living(node))
        return;
    for (xmlNs *declaration = node->nsDef, *next; declaration && node->parent; declaration = next) {
        next = declaration->next;
        const xmlNs *outer = xml2.xmlSearchNsByHref(node->doc, node->parent, declaration->href);
        if (outer && (!declaration->prefix || xml_equal(outer->prefix, declaration->prefix)))
            xml_remove_declaration(node, declaration);
    }
    xml2.xmlReconciliateNs(node->doc, node);
}

/* Looking up */

/* Where the search starts; NULL if nowhere, or if it threw. */
static xmlNode *scope_of(Object *self)
{
    xmlNode *node = dom_fetch(self);
    if (!node || node->type == XML_ELEMENT_NODE)
        return node;
    if (xml_is_document(node))
        return xml2.xmlDocGetRootElement(node->doc);
    return node->parent && node->parent->type == XML_ELEMENT_NODE ? node->parent : NULL;
}

Value php_DOMNode_lookupNamespaceURI(Object *self, String *prefix)
{
    xmlNode *scope = scope_of(self);
    const xmlNs *ns = scope ? xml2.xmlSearchNs(scope->doc, scope, xml_of_filled(prefix)) : NULL;
    return xml_string_or_null(ns ? ns->href : NULL);
}

Value php_DOMNode_lookupPrefix(Object *self, String *uri)
{
    xmlNode *scope = scope_of(self);
    const xmlNs *ns = scope && uri->length ? xml2.xmlSearchNsByHref(scope->doc, scope, xml_of(uri)) : NULL;
    return xml_string_or_null(ns ? ns->prefix : NULL);
}

Value php_DOMNode_isDefaultNamespace(Object *self, String *uri)
{
    xmlNode *scope = scope_of(self);
    const xmlNs *ns = scope && uri->length ? xml2.xmlSearchNs(scope->doc, scope, NULL) : NULL;
    return value_bool(ns && xml_equal(ns->href, xml_of(uri)));
}
