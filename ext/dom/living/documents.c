/* Making documents, and the nodes in them. */
#include "ext/dom/living/living.h"
#include "ext/simplexml/simplexml.h"

Class *living_class_for(const xmlNode *node)
{
    switch (node->type) {
    case XML_ELEMENT_NODE: return living_is_html(node, NULL) ? class_Dom_HTMLElement() : class_Dom_Element();
    case XML_TEXT_NODE: return class_Dom_Text();
    case XML_ATTRIBUTE_NODE: return class_Dom_Attr();
    case XML_DOCUMENT_NODE:
    case XML_HTML_DOCUMENT_NODE: return class_Dom_XMLDocument();
    case XML_DTD_NODE: return class_Dom_DocumentType();
    case XML_COMMENT_NODE: return class_Dom_Comment();
    case XML_PI_NODE: return class_Dom_ProcessingInstruction();
    case XML_ENTITY_REF_NODE: return class_Dom_EntityReference();
    case XML_ENTITY_DECL:
    case XML_ELEMENT_DECL: return class_Dom_Entity();
    case XML_CDATA_SECTION_NODE: return class_Dom_CDATASection();
    case XML_DOCUMENT_FRAG_NODE: return class_Dom_DocumentFragment();
    case XML_NOTATION_NODE: return class_Dom_Notation();
    default: return NULL;
    }
}

Value living_wrap_doctype(xmlNode *doctype)
{
    Object *object = object_new(class_Dom_DocumentType());
    dom_bind(object, doctype);
    return value_object(object);
}

/* Private, so that only documents make nodes. */
Value php_Dom_Node___construct(Object *self)
{
    return throw_plain_error("Cannot directly construct %s, use document methods instead",
                             object_class(self)->name->data);
}

/* Documents */

static Value wrap_document(xmlDoc *tree, const xmlChar *default_encoding)
{
    Object *object = object_new(class_Dom_XMLDocument());
    dom_bind(object, (xmlNode *)tree);
    xml_document_of((xmlNode *)tree)->is_living = true;
    if (!tree->encoding)
        tree->encoding = xml2.xmlStrdup(default_encoding);
    living_convert((xmlNode *)tree);
    return value_object(object);
}

static bool is_encoding(const String *name)
{
    xmlCharEncodingHandler *converter = name->length ? xml2.xmlFindCharEncodingHandler(name->data) : NULL;
    if (converter)
        xml2.xmlCharEncCloseFunc(converter);
    return converter;
}

Value php_Dom_XMLDocument_createEmpty(Class *called, String *version, String *encoding)
{
    if (!xml_start())
        return value_thrown();
    if (!is_encoding(encoding))
        return throw_argument_value_error(2, "is not a valid document encoding");
    return wrap_document(xml2.xmlNewDoc(xml_of(version)), xml_of(encoding));
}

static Value load(XmlSource source, int64_t options)
{
    enum {
        ALLOWED = XML_PARSE_RECOVER | XML_PARSE_NOENT | XML_OPTION_NO_EXTERNAL_ENTITIES | XML_PARSE_DTDLOAD |
                  XML_PARSE_DTDATTR | XML_PARSE_DTDVALID | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                  XML_PARSE_NOBLANKS | XML_PARSE_XINCLUDE | XML_PARSE_NSCLEAN | XML_PARSE_NOCDATA |
                  XML_PARSE_NONET | XML_PARSE_PEDANTIC | XML_PARSE_COMPACT | XML_PARSE_HUGE |
                  XML_PARSE_BIG_LINES
    };
    if (!source.text->length)
        return throw_argument_value_error(1, "must not be empty");
    if (options & ~(int64_t)ALLOWED)
        return throw_argument_value_error(
            2, "contains invalid flags (allowed flags: LIBXML_RECOVER, LIBXML_NOENT, LIBXML_NO_XXE, "
               "LIBXML_DTDLOAD, LIBXML_DTDATTR, LIBXML_DTDVALID, LIBXML_NOERROR, LIBXML_NOWARNING, "
               "LIBXML_NOBLANKS, LIBXML_XINCLUDE, LIBXML_NSCLEAN, LIBXML_NOCDATA, LIBXML_NONET, "
               "LIBXML_PEDANTIC, LIBXML_COMPACT, LIBXML_PARSEHUGE, LIBXML_BIGLINES)");
    if (!xml_start())
        return value_thrown();
    if (source.encoding && !is_encoding(source.encoding))
        return throw_argument_value_error(3, "must be a valid document encoding");
    source.is_for_dom = true;
    source.options = (int)options;
    String *given = source.text;
    source.text = source.is_file ? xml_resolve_path(given) : string_retain(given);
    xmlDoc *tree = xml_parse_document(source);
    string_release(source.text);
    if (tree && source.is_file && tree->URL && tree->URL[0] == '/') {
        const xmlChar *path = tree->URL;
        tree->URL = xml2.xmlStrncatNew(XML_TEXT("file://"), path, -1);
        xml_free(path);
    }
    if (tree || exception_pending())
        return tree ? wrap_document(tree, source.encoding ? xml_of(source.encoding) : XML_TEXT("UTF-8"))
                    : value_thrown();
    return source.is_file ? throw_exception("Cannot open file '%s'", given->data)
                          : living_throw(DOM_SYNTAX, "XML fragment is not well-formed");
}

Value php_Dom_XMLDocument_createFromString(Class *called, String *source, int64_t options, String *encoding)
{
    return load((XmlSource){source, .encoding = encoding}, options);
}

Value php_Dom_XMLDocument_createFromFile(Class *called, String *path, int64_t options, String *encoding)
{
    return load((XmlSource){path, .is_file = true, .encoding = encoding}, options);
}

Value php_Dom_XMLDocument_xinclude(Object *self, int64_t options)
{
    Value count = php_DOMDocument_xinclude(self, options);
    if (!exception_pending() && count.integer < 0)
        return dom_throw(DOM_INVALID_MODIFICATION);
    return value_int(count.integer);
}

Value php_Dom_Document_registerNodeClass(Object *self, String *base, String *extended)
{
    php_DOMDocument_registerNodeClass(self, base, extended);
    return value_null();
}

Value php_Dom_Implementation_createDocumentType(Object *self, String *name, String *public_id,
                                                String *system_id)
{
    if (!xml_start())
        return value_thrown();
    if (xml2.xmlValidateQName(xml_of(name), 0) != 0)
        return dom_throw(DOM_NAMESPACE);
    return living_wrap_doctype((xmlNode *)xml2.xmlCreateIntSubset(
        NULL, xml_of(name), xml_of_filled(public_id), xml_of_filled(system_id)));
}

Value php_Dom_Implementation_createDocument(Object *self, String *uri, String *name, Object *given_doctype)
{
    xmlNode *doctype = xml_start() && given_doctype ? dom_fetch(given_doctype) : NULL;
    if (exception_pending())
        return value_thrown();
    xmlDoc *tree = xml2.xmlNewDoc(XML_TEXT("1.0"));
    Value document = wrap_document(tree, XML_TEXT("UTF-8"));
    xmlNs *ns = NULL;
    const xmlChar *local = NULL;
    if (name->length && !living_resolve_name(tree, uri, name, &ns, &local))
        return document;
    /* A DTD stays with its document, whose entities it holds. */
    if (doctype)
        xml_link((xmlNode *)tree, doctype->doc ? dom_copy_node(doctype, tree, true) : doctype, NULL);
    if (local)
        xml_link((xmlNode *)tree, xml2.xmlNewDocNode(tree, ns, local, NULL), NULL);
    return document;
}

Value php_Dom_import_simplexml(Object *given)
{
    xmlNode *node = dom_is_node(given) ? dom_fetch(given) : simplexml_node_of(given);
    if (!node || (node->type != XML_ELEMENT_NODE && node->type != XML_ATTRIBUTE_NODE))
        return exception_pending() ? value_thrown()
                                   : throw_argument_type_error(1, "is not a valid node type");
    XmlDocument *document = xml_document_of(node);
    if (!document || document->has_classic_objects)
        return throw_argument_type_error(1, "must not be already imported as a DOMNode");
    document->is_living = true;
    xmlNode *root = node;
    while (root->parent)
        root = root->parent;
    living_convert(root);
    return dom_wrap(node);
}

/* Nodes */

Value php_Dom_Document_createElement(Object *self, String *name)
{
    return php_DOMDocument_createElement(self, name, string_empty());
}

Value php_Dom_Document_createElementNS(Object *self, String *uri, String *name)
{
    xmlDoc *tree = (xmlDoc *)dom_fetch(self);
    xmlNs *ns;
    const xmlChar *local;
    if (!tree || !living_resolve_name(tree, uri, name, &ns, &local))
        return value_thrown();
    return dom_wrap(xml2.xmlNewDocNode(tree, ns, local, NULL));
}

Value php_Dom_Document_createAttributeNS(Object *self, String *uri, String *name)
{
    xmlDoc *tree = (xmlDoc *)dom_fetch(self);
    xmlNs *ns;
    const xmlChar *local;
    if (!tree || !living_resolve_name(tree, uri, name, &ns, &local))
        return value_thrown();
    xmlAttr *attribute = xml2.xmlNewDocProp(tree, local, NULL);
    attribute->ns = ns;
    return dom_wrap((xmlNode *)attribute);
}

Value php_Dom_Document_createCDATASection(Object *self, String *data)
{
    if (strstr(data->data, "]]>"))
        return living_throw(DOM_INVALID_CHARACTER, "Invalid character sequence \"]]>\" in CDATA section");
    return php_DOMDocument_createCDATASection(self, data);
}

Value php_Dom_Document_createProcessingInstruction(Object *self, String *target, String *data)
{
    if (strstr(data->data, "?>"))
        return living_throw(DOM_INVALID_CHARACTER,
                            "Invalid character sequence \"?>\" in processing instruction");
    return php_DOMDocument_createProcessingInstruction(self, target, data);
}

/* Copying, which the library's would do with declarations of its own */

static xmlNs *loose_twin(const xmlNode *node, xmlDoc *tree)
{
    return xml_span(uri_of(node)).length ? xml_loose_namespace(tree, prefix_of(node), uri_of(node)) : NULL;
}

static xmlNode *copy_alone(xmlNode *node, xmlDoc *tree)
{
    if (node->type != XML_ELEMENT_NODE) {
        xmlNode *copy = xml2.xmlDocCopyNode(node, tree, false);
        if (copy && copy->type == XML_ATTRIBUTE_NODE)
            copy->ns = loose_twin(node, tree);
        return copy;
    }
    xmlNode *copy = xml2.xmlNewDocNode(tree, loose_twin(node, tree), node->name, NULL);
    copy->line = node->line;
    for (xmlNode *attribute = (xmlNode *)node->properties; attribute; attribute = attribute->next)
        xml_link(copy, copy_alone(attribute, tree), NULL);
    living_add_declarations(copy, node->nsDef);
    return copy;
}

xmlNode *living_copy(xmlNode *root, xmlDoc *tree, bool is_deep)
{
    xmlNode *root_copy = copy_alone(root, tree);
    if (!root_copy || !is_deep || root->type == XML_ATTRIBUTE_NODE)
        return root_copy;
    const xmlNode *last = root;
    xmlNode *last_copy = root_copy;
    for (xmlNode *node = xml_next_node(root, root); node; node = xml_next_node(node, root)) {
        for (; last != node->parent; last = last->parent)
            last_copy = last_copy->parent;
        xmlNode *copy = copy_alone(node, tree);
        if (copy) {
            xml_link(last_copy, copy, NULL);
            last = node;
            last_copy = copy;
        }
    }
    return root_copy;
}

Value php_Dom_Document_importNode(Object *self, Object *imported, bool deep)
{
    if (!imported)
        return throw_argument_type_error(1, "must be of type Dom\\Node, null given");
    xmlDoc *tree = (xmlDoc *)dom_fetch(self);
    xmlNode *node = tree ? dom_fetch(imported) : NULL;
    if (!node)
        return value_thrown();
    xmlNode *copy = node->doc == tree && !xml_is_document(node) ? node : dom_copy_node(node, tree, deep);
    return copy ? dom_wrap(copy) : dom_throw(DOM_NOT_SUPPORTED);
}
