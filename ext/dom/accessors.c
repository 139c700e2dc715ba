#include "ext/dom/accessors.h"

static bool is_named_in_namespace(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE;
}

static bool has_value(const xmlNode *node)
{
    return is_named_in_namespace(node) || xml_is_text(node) || node->type == XML_COMMENT_NODE ||
           node->type == XML_PI_NODE;
}

static Span text_of(Value value)
{
    return value.type == TYPE_STRING ? string_span(value.string) : SPAN("");
}

static Value get_null(xmlNode *node)
{
    return value_null();
}

static Value get_true(xmlNode *node)
{
    return value_bool(true);
}

/* Names */

static Value get_node_name(xmlNode *node)
{
    switch (node->type) {
    case XML_ELEMENT_NODE:
    case XML_ATTRIBUTE_NODE: return value_string(dom_qualified_name(node));
    case XML_TEXT_NODE: return value_string(LITERAL("#text"));
    case XML_CDATA_SECTION_NODE: return value_string(LITERAL("#cdata-section"));
    case XML_COMMENT_NODE: return value_string(LITERAL("#comment"));
    case XML_DOCUMENT_FRAG_NODE: return value_string(LITERAL("#document-fragment"));
    case XML_DOCUMENT_NODE:
    case XML_HTML_DOCUMENT_NODE: return value_string(LITERAL("#document"));
    default: return xml_string(node->name);
    }
}

static Value get_node_type(xmlNode *node)
{
    return value_int(node->type == XML_DTD_NODE ? XML_DOCUMENT_TYPE_NODE : node->type);
}

static Value get_name(xmlNode *node)
{
    return xml_string(node->name);
}

static Value get_local_name(xmlNode *node)
{
    return is_named_in_namespace(node) ? get_name(node) : value_null();
}

static Value get_namespace_uri(xmlNode *node)
{
    return xml_string_or_null(is_named_in_namespace(node) && node->ns ? node->ns->href : NULL);
}

static Value get_prefix(xmlNode *node)
{
    return xml_string(is_named_in_namespace(node) && node->ns ? node->ns->prefix : NULL);
}

static xmlNs *namespace_under_prefix(const xmlNode *node, xmlNode *element, const xmlChar *prefix)
{
    const xmlChar *uri = node->ns->href;
    if (xml_is(prefix, "xml") && !xml_equal(uri, XML_XML_NAMESPACE))
        return NULL;
    if (node->type == XML_ATTRIBUTE_NODE &&
        (xml_is(node->name, "xmlns") || (xml_is(prefix, "xmlns") && !xml_equal(uri, XMLNS_NAMESPACE))))
        return NULL;
    xmlNs *ns = dom_find_declaration(element, prefix);
    return ns && xml_equal(ns->href, uri) ? ns : xml2.xmlNewNs(element, uri, prefix);
}

static void set_prefix(xmlNode *node, Value value)
{
    const xmlChar *prefix = xml_of_filled(value.string);
    if (!is_named_in_namespace(node) || !node->ns || xml_equal(prefix, node->ns->prefix))
        return;
    xmlNode *owner = node->type == XML_ELEMENT_NODE ? node : node->parent;
    xmlNode *element = owner ? owner : xml2.xmlDocGetRootElement(node->doc);
    xmlNs *ns = element ? namespace_under_prefix(node, element, prefix) : NULL;
    if (ns)
        node->ns = owner ? ns : xml_loose_namespace(node->doc, prefix, ns->href);
    else if (element)
        dom_fail(node, DOM_NAMESPACE);
}

static Value get_base_uri(xmlNode *node)
{
    return xml_take_string_or_null(xml2.xmlNodeGetBase(node->doc, node));
}

/* Text */

static Value get_text(xmlNode *node)
{
    return dom_text_content(node);
}

static void set_text(xmlNode *node, Value value)
{
    if (node->type == XML_ENTITY_REF_NODE)
        dom_fail(node, DOM_NO_MODIFICATION_ALLOWED);
    else
        xml_set_text(node, text_of(value));
}

static Value get_node_value(xmlNode *node)
{
    return has_value(node) ? dom_text_content(node) : value_null();
}

void dom_set_markup_text(xmlNode *node, Value value)
{
    if (has_value(node) && xml_is_within_entity(node))
        dom_fail(node, DOM_NO_MODIFICATION_ALLOWED);
    else if (has_value(node))
        xml_set_markup_text(node, text_of(value));
    xml_report_errors();
}

static Value get_length(xmlNode *node)
{
    return value_int(dom_text_length(node));
}

static Value get_whole_text(xmlNode *node)
{
    while (node->prev && xml_is_text(node->prev))
        node = node->prev;
    StringBuilder text = {0};
    for (; node && xml_is_text(node); node = node->next)
        builder_append(&text, xml_span(node->content));
    return value_string(builder_finish(&text));
}

static Value attribute_text(const xmlNode *element, const xmlChar *name)
{
    return xml_take_string(xml2.xmlGetNoNsProp(element, name));
}

static Value get_id(xmlNode *node)
{
    return attribute_text(node, XML_TEXT("id"));
}

static void set_id(xmlNode *node, Value value)
{
    xml_set_is_id(xml_set_attribute(node, NULL, XML_TEXT("id"), text_of(value)), true);
}

static Value get_class_name(xmlNode *node)
{
    return attribute_text(node, XML_TEXT("class"));
}

static void set_class_name(xmlNode *node, Value value)
{
    xml_set_attribute(node, NULL, XML_TEXT("class"), text_of(value));
}

/* Relatives */

static Value get_parent(xmlNode *node)
{
    return dom_wrap(node->parent);
}

static Value get_parent_element(xmlNode *node)
{
    return dom_wrap(node->parent && node->parent->type == XML_ELEMENT_NODE ? node->parent : NULL);
}

static Value get_child_nodes(xmlNode *node)
{
    return dom_list_new(LIST_CHILDREN, object_of(node));
}

static Value get_attributes(xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE ? dom_list_new(LIST_ATTRIBUTES, object_of(node)) : value_null();
}

static Value get_first_child(xmlNode *node)
{
    return dom_wrap(dom_first_child(node));
}

static Value get_last_child(xmlNode *node)
{
    return dom_wrap(dom_first_child(node) ? node->last : NULL);
}

static Value get_previous_sibling(xmlNode *node)
{
    return dom_wrap(node->prev);
}

static Value get_next_sibling(xmlNode *node)
{
    return dom_wrap(node->next);
}

static Value nearest_element(xmlNode *node, bool goes_forward)
{
    while (node && node->type != XML_ELEMENT_NODE)
        node = goes_forward ? node->next : node->prev;
    return dom_wrap(node);
}

static Value get_first_element(xmlNode *node)
{
    return nearest_element(node->children, true);
}

static Value get_last_element(xmlNode *node)
{
    return nearest_element(node->last, false);
}

static Value get_previous_element(xmlNode *node)
{
    return nearest_element(node->prev, false);
}

static Value get_next_element(xmlNode *node)
{
    return nearest_element(node->next, true);
}

static Value get_element_count(xmlNode *node)
{
    int64_t count = 0;
    for (const xmlNode *child = node->children; child; child = child->next)
        count += child->type == XML_ELEMENT_NODE;
    return value_int(count);
}

static Value get_is_connected(xmlNode *node)
{
    return value_bool(dom_is_connected(node));
}

static Value get_owner_document(xmlNode *node)
{
    return dom_wrap(xml_is_document(node) ? NULL : (xmlNode *)node->doc);
}

/* Documents. An entity has some of these names too, and they are always null. */

static Value get_doctype(xmlNode *node)
{
    return dom_wrap((xmlNode *)xml2.xmlGetIntSubset(node->doc));
}

static Value get_implementation(xmlNode *node)
{
    return value_object(object_new(class_DOMImplementation()));
}

static void replace_field(const xmlChar **field, Value value)
{
    xml_free(*field);
    *field = xml2.xmlStrdup((const xmlChar *)text_of(value).data);
}

static Value get_encoding(xmlNode *node)
{
    return xml_string_or_null(xml_is_document(node) ? node->doc->encoding : NULL);
}

void dom_set_encoding(xmlNode *node, Value value)
{
    xmlCharEncodingHandler *converter =
        text_of(value).length ? xml2.xmlFindCharEncodingHandler(value.string->data) : NULL;
    if (!converter) {
        throw_value_error("Invalid document encoding");
        return;
    }
    xml2.xmlCharEncCloseFunc(converter);
    replace_field(&node->doc->encoding, value);
}

static Value get_version(xmlNode *node)
{
    return xml_string_or_null(xml_is_document(node) ? node->doc->version : NULL);
}

void dom_set_version(xmlNode *node, Value value)
{
    replace_field(&node->doc->version, value);
}

static Value get_standalone(xmlNode *node)
{
    return value_bool(node->doc->standalone > 0);
}

static void set_standalone(xmlNode *node, Value value)
{
    node->doc->standalone = (int)value.integer;
}

static Value get_document_uri(xmlNode *node)
{
    return xml_string_or_null(node->doc->URL);
}

void dom_set_document_uri(xmlNode *node, Value value)
{
    replace_field(&node->doc->URL, value);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a name
#define SETTING(field, is_inverted) \
    static Value get_##field(xmlNode *node) \
    { \
        return value_bool(xml_document_of(node)->settings.field != (is_inverted)); \
    } \
    static void set_##field(xmlNode *node, Value value) \
    { \
        xml_document_of(node)->settings.field = value.integer != (is_inverted); \
    }
// NOLINTEND(bugprone-macro-parentheses)

SETTING(formats_output, false)
SETTING(validates_on_parse, false)
SETTING(resolves_externals, false)
SETTING(substitutes_entities, false)
SETTING(recovers, false)
SETTING(drops_white_space, true)
SETTING(is_lenient, true)

/* The DTD */

static Value get_entities(xmlNode *node)
{
    return dom_list_new(LIST_ENTITIES, object_of(node));
}

static Value get_notations(xmlNode *node)
{
    return dom_list_new(LIST_NOTATIONS, object_of(node));
}

static const xmlEntity *as_unparsed_entity(const xmlNode *node)
{
    const xmlEntity *entity = (const xmlEntity *)node;
    return node->type == XML_ENTITY_DECL && entity->etype == XML_EXTERNAL_GENERAL_UNPARSED_ENTITY ? entity
                                                                                                  : NULL;
}

static Value get_public_id(xmlNode *node)
{
    if (node->type == XML_DTD_NODE)
        return xml_string(((xmlDtd *)node)->ExternalID);
    if (node->type == XML_NOTATION_NODE)
        return xml_string(((xmlEntity *)node)->ExternalID);
    return xml_string_or_null(as_unparsed_entity(node) ? as_unparsed_entity(node)->ExternalID : NULL);
}

static Value get_system_id(xmlNode *node)
{
    if (node->type == XML_DTD_NODE)
        return xml_string(((xmlDtd *)node)->SystemID);
    if (node->type == XML_NOTATION_NODE)
        return xml_string(((xmlEntity *)node)->SystemID);
    return xml_string_or_null(as_unparsed_entity(node) ? as_unparsed_entity(node)->SystemID : NULL);
}

static Value get_notation_name(xmlNode *node)
{
    return xml_string_or_null(as_unparsed_entity(node) ? node->content : NULL);
}

static Value get_internal_subset(xmlNode *node)
{
    if (!node->children)
        return value_null();
    XmlSink sink = xml_sink_open(NULL);
    for (xmlNode *child = node->children; child; child = child->next)
        xml2.xmlNodeDumpOutput(sink.buffer, NULL, child, 0, 0, NULL);
    String *text = xml_sink_finish(sink);
    return text ? value_string(text) : value_null();
}

const DomAccessor dom_accessors[] = {
    {"actualEncoding", get_encoding, .is_deprecated = true},
    {"attributes", get_attributes},
    {"baseURI", get_base_uri},
    {"childElementCount", get_element_count},
    {"childNodes", get_child_nodes},
    {"className", get_class_name, set_class_name},
    {"config", get_null, .is_deprecated = true},
    {"data", get_text, set_text},
    {"doctype", get_doctype},
    {"documentElement", get_first_element},
    {"documentURI", get_document_uri, dom_set_document_uri},
    {"encoding", get_encoding, dom_set_encoding},
    {"entities", get_entities},
    {"firstChild", get_first_child},
    {"firstElementChild", get_first_element},
    {"formatOutput", get_formats_output, set_formats_output},
    {"id", get_id, set_id},
    {"implementation", get_implementation},
    {"internalSubset", get_internal_subset},
    {"isConnected", get_is_connected},
    {"lastChild", get_last_child},
    {"lastElementChild", get_last_element},
    {"length", get_length},
    {"localName", get_local_name},
    {"name", get_name},
    {"namespaceURI", get_namespace_uri},
    {"nextElementSibling", get_next_element},
    {"nextSibling", get_next_sibling},
    {"nodeName", get_node_name},
    {"nodeType", get_node_type},
    {"nodeValue", get_node_value, dom_set_markup_text},
    {"notationName", get_notation_name},
    {"notations", get_notations},
    {"ownerDocument", get_owner_document},
    {"ownerElement", get_parent},
    {"parentElement", get_parent_element},
    {"parentNode", get_parent},
    {"prefix", get_prefix, set_prefix},
    {"preserveWhiteSpace", get_drops_white_space, set_drops_white_space},
    {"previousElementSibling", get_previous_element},
    {"previousSibling", get_previous_sibling},
    {"publicId", get_public_id},
    {"recover", get_recovers, set_recovers},
    {"resolveExternals", get_resolves_externals, set_resolves_externals},
    {"schemaTypeInfo", get_null},
    {"specified", get_true},
    {"standalone", get_standalone, set_standalone},
    {"strictErrorChecking", get_is_lenient, set_is_lenient},
    {"substituteEntities", get_substitutes_entities, set_substitutes_entities},
    {"systemId", get_system_id},
    {"tagName", get_node_name},
    {"target", get_name},
    {"textContent", get_text, set_text},
    {"validateOnParse", get_validates_on_parse, set_validates_on_parse},
    {"value", get_text, dom_set_markup_text},
    {"version", get_version, dom_set_version},
    {"wholeText", get_whole_text},
    {"xmlEncoding", get_encoding},
    {"xmlStandalone", get_standalone, set_standalone},
    {"xmlVersion", get_version, dom_set_version},
    {NULL},
};
