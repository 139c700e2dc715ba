/* Making nodes: by a document's methods, by constructors, and by DOMImplementation. */
#include "ext/dom/dom.h"

static xmlDoc *tree_of(Object *document)
{
    return (xmlDoc *)dom_fetch(document);
}

/* NULL after a failure. */
static xmlDoc *tree_for_name(Object *document, const String *name)
{
    xmlDoc *tree = tree_of(document);
    if (tree && !dom_is_name(name)) {
        dom_fail((xmlNode *)tree, DOM_INVALID_CHARACTER);
        return NULL;
    }
    return tree;
}

/* Text with entity references may have made the library complain. */
static Value wrap_and_report(xmlNode *node)
{
    Value object = dom_wrap(node);
    xml_report_errors();
    return object;
}

static DomError new_element(xmlDoc *tree, const xmlChar *uri, const String *name, const String *content,
                            xmlNode **element)
{
    QualifiedName parts;
    DomError error = dom_check_qualified_name(name, uri, &parts);
    *element = error ? NULL : xml2.xmlNewDocNode(tree, NULL, parts.local, xml_of_filled(content));
    if (*element && uri) {
        bool is_builtin = xml_equal(uri, XML_XML_NAMESPACE);
        (*element)->ns =
            dom_declare_namespace(*element, uri, is_builtin ? XML_TEXT("xml") : xml_of(parts.prefix));
        if (!(*element)->ns) {
            xml2.xmlFreeNode(*element);
            error = DOM_NAMESPACE;
        }
    }
    string_release_nullable(parts.prefix);
    return error;
}

Value php_DOMDocument_createElement(Object *self, String *name, String *value)
{
    xmlDoc *tree = tree_for_name(self, name);
    return tree ? wrap_and_report(xml2.xmlNewDocNode(tree, NULL, xml_of(name), xml_of_filled(value)))
                : value_bool(false);
}

Value php_DOMDocument_createElementNS(Object *self, String *uri, String *name, String *value)
{
    xmlDoc *tree = tree_of(self);
    if (!tree)
        return value_thrown();
    xmlNode *element;
    DomError error = new_element(tree, xml_of(uri), name, value, &element);
    return error ? dom_fail((xmlNode *)tree, error) : wrap_and_report(element);
}

Value php_DOMDocument_createAttribute(Object *self, String *name)
{
    xmlDoc *tree = tree_for_name(self, name);
    return tree ? dom_wrap((xmlNode *)xml2.xmlNewDocProp(tree, xml_of(name), NULL)) : value_bool(false);
}

/* An attribute without an element has its namespace declared on the root. NULL if the pair is reserved. */
static xmlNs *namespace_from_root(xmlNode *root, const xmlChar *uri, const xmlChar *prefix)
{
    const xmlNs *ns = dom_attribute_namespace(root, uri, prefix);
    return ns ? xml_loose_namespace(root->doc, ns->prefix, ns->href) : NULL;
}

static DomError find_attribute_namespace(xmlNode *root, const xmlChar *uri, QualifiedName name, xmlNs **ns)
{
    const xmlChar *prefix = xml_of(name.prefix);
    bool is_declaration = xml_is(prefix ? prefix : name.local, "xmlns");
    if (is_declaration != xml_equal(uri, XMLNS_NAMESPACE) ||
        (xml_is(prefix, "xml") && !xml_equal(uri, XML_XML_NAMESPACE)))
        return DOM_NAMESPACE;
    if (uri && !(is_declaration && !prefix))
        *ns = namespace_from_root(root, uri, prefix);
    return DOM_OK;
}

Value php_DOMDocument_createAttributeNS(Object *self, String *uri, String *name)
{
    xmlDoc *tree = tree_of(self);
    xmlNode *root = tree ? xml2.xmlDocGetRootElement(tree) : NULL;
    if (tree && !root)
        builtin_warning("Document Missing Root Element");
    if (!root)
        return value_bool(false);
    QualifiedName parts;
    xmlNs *ns = NULL;
    DomError error = dom_check_qualified_name(name, xml_of(uri), &parts);
    if (!error)
        error = find_attribute_namespace(root, xml_of_filled(uri), parts, &ns);
    string_release_nullable(parts.prefix);
    if (error)
        return dom_fail(root, DOM_NAMESPACE);
    xmlAttr *attribute = xml2.xmlNewDocProp(tree, parts.local, NULL);
    attribute->ns = ns;
    return dom_wrap((xmlNode *)attribute);
}

static xmlNode *new_cdata(xmlDoc *tree, const String *data)
{
    return xml2.xmlNewCDataBlock(tree, xml_of(data), (int)MIN(data->length, (size_t)INT_MAX - 1));
}

Value php_DOMDocument_createCDATASection(Object *self, String *data)
{
    xmlDoc *tree = tree_of(self);
    return tree ? dom_wrap(new_cdata(tree, data)) : value_thrown();
}

Value php_DOMDocument_createComment(Object *self, String *data)
{
    xmlDoc *tree = tree_of(self);
    return tree ? dom_wrap(xml2.xmlNewDocComment(tree, xml_of(data))) : value_thrown();
}

Value php_DOMDocument_createTextNode(Object *self, String *data)
{
    xmlDoc *tree = tree_of(self);
    return tree ? dom_wrap(xml2.xmlNewDocText(tree, xml_of(data))) : value_thrown();
}

Value php_DOMDocument_createDocumentFragment(Object *self)
{
    xmlDoc *tree = tree_of(self);
    return tree ? dom_wrap(xml2.xmlNewDocFragment(tree)) : value_thrown();
}

Value php_DOMDocument_createEntityReference(Object *self, String *name)
{
    xmlDoc *tree = tree_for_name(self, name);
    return tree ? dom_wrap(xml2.xmlNewReference(tree, xml_of(name))) : value_bool(false);
}

Value php_DOMDocument_createProcessingInstruction(Object *self, String *target, String *data)
{
    xmlDoc *tree = tree_for_name(self, target);
    return tree ? dom_wrap(xml2.xmlNewDocPI(tree, xml_of(target), xml_of_filled(data))) : value_bool(false);
}

Value php_DOMDocument_importNode(Object *self, Object *imported, bool deep)
{
    xmlDoc *tree = tree_of(self);
    xmlNode *node = tree ? dom_fetch(imported) : NULL;
    if (!node)
        return value_thrown();
    if (xml_is_document(node)) {
        builtin_warning("Cannot import: Node Type Not Supported");
        return value_bool(false);
    }
    xmlNode *copy = node->doc == tree ? node : dom_copy_node(node, tree, deep);
    xmlNode *root = xml2.xmlDocGetRootElement(tree);
    if (copy && copy != node && copy->type == XML_ATTRIBUTE_NODE && copy->ns && root)
        copy->ns = namespace_from_root(root, copy->ns->href, copy->ns->prefix);
    return copy ? dom_wrap(copy) : value_bool(false);
}

/* Constructors, whose nodes have no document */

static bool start_with_name(const String *name)
{
    if (xml_start() && !dom_is_name(name))
        dom_throw(DOM_INVALID_CHARACTER);
    return !exception_pending();
}

static Value construct(Object *self, xmlNode *node)
{
    dom_bind(self, node);
    xml_report_errors();
    return value_null();
}

Value php_DOMDocument___construct(Object *self, String *version, String *encoding)
{
    if (!xml_start())
        return value_thrown();
    xmlDoc *tree = xml2.xmlNewDoc(xml_of(version));
    tree->encoding = xml2.xmlStrdup(xml_of_filled(encoding));
    return construct(self, (xmlNode *)tree);
}

Value php_DOMElement___construct(Object *self, String *name, String *value, String *uri)
{
    if (!start_with_name(name))
        return value_thrown();
    xmlNode *element;
    DomError error = new_element(NULL, xml_of_filled(uri), name, value, &element);
    return error ? dom_throw(error) : construct(self, element);
}

Value php_DOMAttr___construct(Object *self, String *name, String *value)
{
    if (!start_with_name(name))
        return value_thrown();
    return construct(self, (xmlNode *)xml2.xmlNewProp(NULL, xml_of(name), xml_of_filled(value)));
}

Value php_DOMProcessingInstruction___construct(Object *self, String *name, String *value)
{
    return start_with_name(name) ? construct(self, xml2.xmlNewDocPI(NULL, xml_of(name), xml_of_filled(value)))
                                 : value_thrown();
}

Value php_DOMEntityReference___construct(Object *self, String *name)
{
    return start_with_name(name) ? construct(self, xml2.xmlNewReference(NULL, xml_of(name))) : value_thrown();
}

Value php_DOMText___construct(Object *self, String *data)
{
    return xml_start() ? construct(self, xml2.xmlNewDocText(NULL, xml_of(data))) : value_thrown();
}

Value php_DOMComment___construct(Object *self, String *data)
{
    return xml_start() ? construct(self, xml2.xmlNewDocComment(NULL, xml_of(data))) : value_thrown();
}

Value php_DOMCdataSection___construct(Object *self, String *data)
{
    return xml_start() ? construct(self, new_cdata(NULL, data)) : value_thrown();
}

Value php_DOMDocumentFragment___construct(Object *self)
{
    return xml_start() ? construct(self, xml2.xmlNewDocFragment(NULL)) : value_thrown();
}

/* DOMImplementation */

Value php_DOMImplementation_createDocumentType(Object *self, String *name, String *public_id,
                                               String *system_id)
{
    if (!name->length)
        return throw_argument_value_error(1, "must not be empty");
    if (!xml_start())
        return value_thrown();
    return dom_wrap((xmlNode *)xml2.xmlCreateIntSubset(NULL, xml_of(name), xml_of_filled(public_id),
                                                       xml_of_filled(system_id)));
}

Value php_DOMImplementation_createDocument(Object *self, String *uri, String *name, Object *given_doctype)
{
    xmlNode *doctype = xml_start() && given_doctype ? dom_fetch(given_doctype) : NULL;
    if (exception_pending())
        return value_thrown();
    if (doctype && doctype->doc)
        return dom_throw(DOM_WRONG_DOCUMENT);
    xmlDoc *tree = xml2.xmlNewDoc(NULL);
    Value document = dom_wrap((xmlNode *)tree);
    xmlNode *root = NULL;
    if (name->length && new_element(tree, xml_of_filled(uri), name, NULL, &root)) {
        value_release(document);
        return dom_throw(DOM_NAMESPACE);
    }
    if (doctype)
        xml_link((xmlNode *)tree, doctype, NULL);
    if (root)
        xml_link((xmlNode *)tree, root, NULL);
    return document;
}
