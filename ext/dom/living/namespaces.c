#include "base/vec.h"
#include "ext/dom/living/living.h"
#include "vm/object/property.h"

static bool is_declaration(const xmlNode *attribute)
{
    return xml_equal(uri_of(attribute), XMLNS_NAMESPACE);
}

/* NULL for the default namespace. */
static const xmlChar *declared_prefix(const xmlNode *declaration)
{
    return prefix_of(declaration) ? declaration->name : NULL;
}

static void loosen(xmlNode *node)
{
    node->ns =
        xml_span(uri_of(node)).length ? xml_loose_namespace(node->doc, prefix_of(node), uri_of(node)) : NULL;
}

static void drop_declarations(xmlNode *root)
{
    for (xmlNode *node = root; node; node = xml_next_node(node, root)) {
        if (node->type != XML_ELEMENT_NODE)
            continue;
        loosen(node);
        for (xmlNode *attribute = (xmlNode *)node->properties; attribute; attribute = attribute->next)
            loosen(attribute);
    }
    for (xmlNode *node = root; node; node = xml_next_node(node, root)) {
        if (node->type == XML_ELEMENT_NODE && node->nsDef) {
            xml2.xmlFreeNsList(node->nsDef);
            node->nsDef = NULL;
        }
    }
}

void living_add_declarations(xmlNode *element, const xmlNs *declarations)
{
    xmlNode *first = (xmlNode *)element->properties;
    for (const xmlNs *ns = declarations; ns; ns = ns->next) {
        const xmlChar *name = ns->prefix ? ns->prefix : XML_TEXT("xmlns");
        if (xml_find_attribute(element, XMLNS_NAMESPACE, name))
            continue;
        xmlNode *attribute = (xmlNode *)xml2.xmlNewDocProp(element->doc, name, NULL);
        attribute->ns =
            xml_loose_namespace(element->doc, ns->prefix ? XML_TEXT("xmlns") : NULL, XMLNS_NAMESPACE);
        xml_set_text(attribute, xml_span(ns->href));
        xml_link(element, attribute, first);
    }
}

void living_convert(xmlNode *root)
{
    for (xmlNode *node = root; node; node = xml_next_node(node, root)) {
        if (node->type == XML_ELEMENT_NODE)
            living_add_declarations(node, node->nsDef);
    }
    drop_declarations(root);
}

/* Lending */

typedef struct Loan {
    XmlHandle *document;
    VEC(xmlAttr *) hidden; /* each still knows its neighbours */
} Loan;

static void hide(Loan *loan, xmlAttr *attribute)
{
    vec_push(NULL, &loan->hidden, attribute);
    *(attribute->prev ? &attribute->prev->next : &attribute->parent->properties) = attribute->next;
    if (attribute->next)
        attribute->next->prev = attribute->prev;
}

static void end_loan(void *thing)
{
    Loan *loan = thing;
    while (loan->hidden.count) {
        xmlAttr *attribute = vec_pop(&loan->hidden);
        xmlAttr **link = attribute->prev ? &attribute->prev->next : &attribute->parent->properties;
        attribute->next = *link;
        *link = attribute;
        if (attribute->next)
            attribute->next->prev = attribute;
    }
    drop_declarations(loan->document->node);
    xml_release(loan->document);
    vec_free(&loan->hidden);
    heap_free(loan, sizeof *loan);
}

static void declare_if_missing(xmlNode *element, const xmlNode *user)
{
    const xmlNs *known = NULL;
    for (const xmlNode *node = element; node && node->type == XML_ELEMENT_NODE && !known; node = node->parent)
        known = dom_find_declaration(node, prefix_of(user));
    if (!span_equal(xml_span(known ? known->href : NULL), xml_span(uri_of(user))))
        xml2.xmlNewNs(element, (const xmlChar *)xml_span(uri_of(user)).data, prefix_of(user));
}

static void lend_for_element(Loan *loan, xmlNode *element)
{
    for (xmlNode *attribute = (xmlNode *)element->properties; attribute; attribute = attribute->next) {
        if (!is_declaration(attribute))
            continue;
        String *uri = dom_text_content(attribute).string;
        xml2.xmlNewNs(element, xml_of(uri), declared_prefix(attribute));
        string_release(uri);
        hide(loan, (xmlAttr *)attribute);
    }
    declare_if_missing(element, element);
    for (const xmlNode *attribute = (xmlNode *)element->properties; attribute; attribute = attribute->next) {
        if (prefix_of(attribute))
            declare_if_missing(element, attribute);
    }
}

XmlGuard *living_lend_declarations(xmlDoc *tree)
{
    xmlNode *root = (xmlNode *)tree;
    if (!xml_is_living(root))
        return xml_guard(end_loan, NULL);
    Loan *loan = heap_alloc_zeroed(sizeof *loan);
    loan->document = xml_hold(root);
    for (xmlNode *node = root; node; node = xml_next_node(node, root)) {
        if (node->type == XML_ELEMENT_NODE)
            lend_for_element(loan, node);
    }
    return xml_guard(end_loan, loan);
}

/* Names */

bool living_has_qualified_name(const xmlNode *node, const String *name)
{
    Span prefix = xml_span(prefix_of(node));
    if (!prefix.length)
        return xml_equal(node->name, xml_of(name));
    return strncmp(name->data, prefix.data, prefix.length) == 0 && name->data[prefix.length] == ':' &&
           xml_equal(node->name, xml_of(name) + prefix.length + 1);
}

bool living_resolve_name(xmlDoc *tree, const String *given_uri, const String *name, xmlNs **ns,
                         const xmlChar **local)
{
    if (xml2.xmlValidateQName(xml_of(name), 0) != 0) {
        dom_throw(DOM_INVALID_CHARACTER);
        return false;
    }
    QualifiedName parts = dom_split_name(name);
    const xmlChar *uri = xml_of_filled(given_uri);
    const xmlChar *prefix = xml_of(parts.prefix);
    bool is_valid = (uri || !prefix) && (!xml_is(prefix, "xml") || xml_equal(uri, XML_XML_NAMESPACE)) &&
                    xml_is(prefix ? prefix : parts.local, "xmlns") == xml_equal(uri, XMLNS_NAMESPACE);
    *ns = is_valid ? xml_loose_namespace(tree, prefix, uri) : NULL;
    *local = parts.local;
    string_release_nullable(parts.prefix);
    if (!is_valid)
        dom_throw(DOM_NAMESPACE);
    return is_valid;
}

/* Looking up */

static const xmlNode *nearest_element(const xmlNode *node)
{
    if (xml_is_document(node))
        return xml2.xmlDocGetRootElement(node->doc);
    node = node->type == XML_ELEMENT_NODE ? node : node->parent;
    return node && node->type == XML_ELEMENT_NODE ? node : NULL;
}

static void add_unless_known(Array **prefixes, const xmlChar *prefix, Value uri)
{
    if (array_find_span(*prefixes, xml_span(prefix)))
        value_release(uri);
    else
        array_set_span(prefixes, xml_span(prefix), uri);
}

/* Innermost first. An element's own namespace counts as declared if `has_implied`. */
static Array *collect_prefixes(const xmlNode *node, bool has_implied)
{
    Array *prefixes = array_empty();
    for (node = nearest_element(node); node && node->type == XML_ELEMENT_NODE; node = node->parent) {
        if (has_implied && node->ns)
            add_unless_known(&prefixes, prefix_of(node), xml_string(uri_of(node)));
        const xmlNode *attribute = (xmlNode *)node->properties;
        while (attribute && attribute->next)
            attribute = attribute->next;
        for (; attribute; attribute = attribute->prev) {
            if (is_declaration(attribute))
                add_unless_known(&prefixes, declared_prefix(attribute), dom_text_content(attribute));
        }
    }
    return prefixes;
}

Array *living_prefixes_in_scope(const xmlNode *node)
{
    return collect_prefixes(node, true);
}

Value php_Dom_Node_lookupNamespaceURI(Object *self, String *prefix)
{
    const xmlNode *node = dom_fetch(self);
    if (!node || !nearest_element(node))
        return value_null();
    if (xml_is(xml_of(prefix), "xml") || xml_is(xml_of(prefix), "xmlns"))
        return xml_string(xml_is(xml_of(prefix), "xml") ? XML_XML_NAMESPACE : XMLNS_NAMESPACE);
    Array *prefixes = living_prefixes_in_scope(node);
    const Value *found = array_find_span(prefixes, xml_span(xml_of(prefix)));
    Value uri = found && found->string->length ? value_retain(*found) : value_null();
    array_release(prefixes);
    return uri;
}

Value php_Dom_Node_isDefaultNamespace(Object *self, String *uri)
{
    Value found = php_Dom_Node_lookupNamespaceURI(self, NULL);
    bool is_default = xml_equal(found.type == TYPE_STRING ? xml_of(found.string) : NULL, xml_of_filled(uri));
    value_release(found);
    return value_bool(is_default);
}

Value php_Dom_Node_lookupPrefix(Object *self, String *uri)
{
    const xmlNode *node = xml_of_filled(uri) ? dom_fetch(self) : NULL;
    Array *prefixes = node ? living_prefixes_in_scope(node) : array_empty();
    Value prefix = value_null();
    array_each(entry, prefixes) {
        String *key = entry_key(entry).string;
        if (prefix.type == TYPE_NULL && key && key->length && string_equal(entry_value(entry).string, uri))
            prefix = value_string(string_retain(key));
    }
    array_release(prefixes);
    return prefix;
}

static Value string_or_null(String *text)
{
    return text && text->length ? value_string(string_retain(text)) : value_null();
}

static void add_namespace_infos(Array **infos, xmlNode *element)
{
    Array *prefixes = collect_prefixes(element, false);
    for (uint32_t i = array_count(prefixes); i-- > 0;) {
        ArrayPosition position = array_position_of_index(prefixes, i);
        String *prefix = array_key_at(prefixes, position).string;
        String *uri = array_value_at(prefixes, position)->string;
        if (!uri->length && !xml_of_filled(prefix))
            continue;
        Object *info = object_new(class_Dom_NamespaceInfo());
        property_store(info, 0, string_or_null(prefix));
        property_store(info, 1, string_or_null(uri));
        property_store(info, 2, dom_wrap(element));
        array_append(infos, value_object(info));
    }
    array_release(prefixes);
}

static Value namespace_infos(Object *self, bool has_descendants)
{
    xmlNode *root = dom_fetch(self);
    Array *infos = array_empty();
    for (xmlNode *node = root; node; node = has_descendants ? xml_next_node(node, root) : NULL) {
        if (node->type == XML_ELEMENT_NODE)
            add_namespace_infos(&infos, node);
    }
    return value_array(infos);
}

Value php_Dom_Element_getInScopeNamespaces(Object *self)
{
    return namespace_infos(self, false);
}

Value php_Dom_Element_getDescendantNamespaces(Object *self)
{
    return namespace_infos(self, true);
}
