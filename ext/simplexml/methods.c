/* Loading, and SimpleXMLElement's other methods. */
#include "ext/dom/dom.h"
#include "ext/dom/living/living.h"
#include "ext/libxml/xpath.h"
#include "ext/simplexml/simplexml.h"

/* Loading */

/* Not yet a view of anything; NULL if it threw. */
static Object *new_of_class(String *name)
{
    Class *cls = name ? class_lookup_string(name, LOOKUP_AUTOLOAD) : class_SimpleXMLElement();
    if (!exception_pending() && !(cls && class_is_a(cls, class_SimpleXMLElement())))
        throw_argument_type_error(2, "must be a class name derived from SimpleXMLElement or null, %s given",
                                  name->data);
    return exception_pending() ? NULL : object_new(cls);
}

static bool load_into(Object *object, XmlSource source, String *space, bool is_prefix)
{
    xmlDoc *tree = xml_parse_document(source);
    if (!tree)
        return false;
    xmlNode *root = xml2.xmlDocGetRootElement(tree);
    view_bind(object, root ? root : (xmlNode *)tree, (Selection){VIEW_NODE, NULL, space, is_prefix});
    return true;
}

static Value load(XmlSource source, String *class_name, int64_t options, String *space, bool is_prefix)
{
    if (options != (int)options)
        return throw_argument_value_error(3, "is too large");
    source.options = (int)options;
    Object *object = new_of_class(class_name);
    if (object && load_into(object, source, space, is_prefix))
        return value_object(object);
    if (object) {
        object_skip_destructor(object);
        object_release(object);
    }
    return value_bool(false);
}

Value php_simplexml_load_file(String *filename, String *class_name, int64_t options, String *space,
                              bool is_prefix)
{
    return load((XmlSource){filename, .is_file = true}, class_name, options, space, is_prefix);
}

Value php_simplexml_load_string(String *data, String *class_name, int64_t options, String *space,
                                bool is_prefix)
{
    return load((XmlSource){data}, class_name, options, space, is_prefix);
}

Value php_SimpleXMLElement___construct(Object *self, String *data, int64_t options, bool is_url,
                                       String *space, bool is_prefix)
{
    if (options != (int)options)
        return throw_argument_error(class_Exception(), 2, "is invalid");
    if (is_url && string_has_nul(data))
        return throw_nul_in_argument(1);
    if (!load_into(self, (XmlSource){data, (int)options, is_url}, space, is_prefix) && !exception_pending())
        return throw_exception("String could not be parsed as XML");
    return value_null();
}

/* NULL after a failure. */
static xmlNode *element_to_import(Object *given)
{
    xmlNode *node = dom_is_node(given) ? dom_fetch(given) : simplexml_node_of(given);
    if (!node) {
        if (!exception_pending())
            throw_argument_type_error(1, "must be a valid XML node");
        return NULL;
    }
    if (!node->doc) {
        builtin_warning("Imported Node must have associated Document");
        return NULL;
    }
    node = xml_is_document(node) ? xml2.xmlDocGetRootElement(node->doc) : node;
    if (node && node->type == XML_ELEMENT_NODE && !xml_is_within_entity(node))
        return node;
    builtin_warning("Invalid Nodetype to import");
    return NULL;
}

Value php_simplexml_import_dom(Object *given, String *class_name)
{
    Object *object = new_of_class(class_name);
    xmlNode *element = object ? element_to_import(given) : NULL;
    if (element) {
        view_bind(object, element, (Selection){VIEW_NODE});
    } else if (object) {
        object_skip_destructor(object);
        object_release(object);
    }
    return element ? value_object(object) : value_null();
}

/* Saving */

Value php_SimpleXMLElement_asXML(Object *self, String *filename)
{
    xmlNode *node = view_node(self);
    if (!node)
        return value_bool(false);
    bool is_whole = node->parent && node->parent->type == XML_DOCUMENT_NODE;
    String *text;
    if (xml_is_living(node))
        text = living_serialize(is_whole ? node->parent : node, 0);
    else
        text = is_whole ? xml_serialize_document(node->doc, XML_SAVE_AS_XML)
                        : xml_serialize_node(node, 0, node->doc->encoding);
    xml_report_errors();
    return filename ? value_bool(xml_write_file(filename, text) >= 0) : value_string_or_false(text);
}

/* XPath */

static Value view_of_result(Object *model, xmlNode *node)
{
    if (node->type != XML_ATTRIBUTE_NODE || !node->parent)
        return view_derive(model, node->type == XML_TEXT_NODE && node->parent ? node->parent : node,
                           (Selection){VIEW_NODE});
    Value name = xml_string(node->name);
    Value uri = xml_string(node->ns ? node->ns->href : NULL);
    Value view = view_derive(model, node->parent, (Selection){VIEW_ATTRIBUTES, name.string, uri.string});
    value_release(name);
    value_release(uri);
    return view;
}

Value php_SimpleXMLElement_xpath(Object *self, String *expression)
{
    const View *view = view_of(self);
    xmlNode *context = view->selection.kind == VIEW_ATTRIBUTES ? NULL : view_node(self);
    if (!context)
        return value_null();
    XPathResult result =
        xpath_evaluate((XPathQuery){expression, context->doc, context, view->namespaces, true});
    Array *views = array_empty();
    for (int i = 0; result.value && i < xpath_node_count(result.value); i++) {
        xmlNode *node = result.value->nodesetval->nodeTab[i];
        if (node->type != XML_NAMESPACE_DECL && !xml_is_document(node))
            array_append(&views, view_of_result(self, node));
    }
    xpath_finish(result);
    return result.value ? value_array(views) : value_bool(false);
}

Value php_SimpleXMLElement_registerXPathNamespace(Object *self, String *prefix, String *uri)
{
    View *view = view_of(self);
    if (!view_fetch(self) || !prefix->length)
        return value_bool(false);
    if (!view->namespaces)
        view->namespaces = array_empty();
    array_set_string(&view->namespaces, prefix, value_string(string_retain(uri)));
    return value_bool(true);
}

/* Namespaces */

static void add_namespace(Array **namespaces, const xmlNs *ns)
{
    if (ns && !array_find_span(*namespaces, xml_span(ns->prefix)))
        array_set_span(namespaces, xml_span(ns->prefix), xml_string(ns->href));
}

Value php_SimpleXMLElement_getNamespaces(Object *self, bool recursive)
{
    const xmlNode *root = view_node(self);
    Array *namespaces = array_empty();
    for (const xmlNode *node = root; node; node = recursive ? xml_next_node(node, root) : NULL) {
        if (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE)
            add_namespace(&namespaces, node->ns);
        for (const xmlNode *attribute = attributes_of(node); attribute; attribute = attribute->next)
            add_namespace(&namespaces, attribute->ns);
    }
    return value_array(namespaces);
}

Value php_SimpleXMLElement_getDocNamespaces(Object *self, bool recursive, bool from_root)
{
    const xmlNode *root = view_fetch(self);
    if (root && from_root)
        root = xml2.xmlDocGetRootElement(root->doc);
    Array *namespaces = array_empty();
    for (const xmlNode *node = root; node; node = recursive ? xml_next_node(node, root) : NULL) {
        for (const xmlNs *ns = node->type == XML_ELEMENT_NODE ? node->nsDef : NULL; ns; ns = ns->next)
            add_namespace(&namespaces, ns);
    }
    return root ? value_array(namespaces) : value_bool(false);
}

/* Selections */

static Value select_from(Object *self, Selection selection)
{
    xmlNode *node = view_of(self)->selection.kind == VIEW_ATTRIBUTES ? NULL : view_node(self);
    return node ? view_derive(self, node, selection) : value_null();
}

Value php_SimpleXMLElement_children(Object *self, String *space, bool is_prefix)
{
    return select_from(self, (Selection){VIEW_CHILDREN, NULL, space, is_prefix});
}

Value php_SimpleXMLElement_attributes(Object *self, String *space, bool is_prefix)
{
    return select_from(self, (Selection){VIEW_ATTRIBUTES, NULL, space, is_prefix});
}

Value php_SimpleXMLElement_getName(Object *self)
{
    const xmlNode *node = view_node(self);
    return xml_string(node ? node->name : NULL);
}

/* Adding */

static xmlNs *find_or_declare(xmlNode *element, const String *uri, const String *prefix)
{
    xmlNs *ns = xml2.xmlSearchNsByHref(element->doc, element, xml_of(uri));
    return ns ? ns : xml2.xmlNewNs(element, xml_of(uri), xml_of(prefix));
}

static Value warn(const char *message)
{
    if (!exception_pending())
        builtin_warning("%s", message);
    return value_null();
}

Value php_SimpleXMLElement_addChild(Object *self, String *name, String *value, String *uri)
{
    if (!name->length)
        return throw_empty_argument(1);
    xmlNode *parent = view_node(self);
    if (view_of(self)->selection.kind == VIEW_ATTRIBUTES || (parent && parent->type != XML_ELEMENT_NODE))
        return warn("Cannot add element to attributes");
    if (!parent)
        return warn("Cannot add child. Parent is not a permanent member of the XML tree");
    QualifiedName parts = dom_split_name(name);
    xmlNode *child = append_element(parent, uri ? NULL : parent->ns, parts.local);
    if (uri && uri->length)
        child->ns = find_or_declare(child, uri, parts.prefix);
    else if (uri)
        xml2.xmlNewNs(child, xml_of(uri), xml_of(parts.prefix));
    if (value)
        xml_set_markup_text(child, span_of(value->data));
    Value view = view_derive(self, child, (Selection){VIEW_NODE, NULL, parts.prefix, true});
    string_release_nullable(parts.prefix);
    xml_report_errors();
    return view;
}

Value php_SimpleXMLElement_addAttribute(Object *self, String *name, String *value, String *uri)
{
    if (!name->length)
        return throw_empty_argument(1);
    xmlNode *element = view_node(self);
    if (element && element->type != XML_ELEMENT_NODE)
        element = element->parent;
    if (!element || element->type != XML_ELEMENT_NODE)
        return warn("Unable to locate parent Element");
    QualifiedName parts = dom_split_name(name);
    if (!parts.prefix && xml_of_filled(uri))
        return warn("Attribute requires prefix for namespace");
    if (xml_find_attribute(element, xml_of_filled(uri), parts.local))
        warn("Attribute already exists");
    else
        xml_set_attribute(element, xml_of_filled(uri) ? find_or_declare(element, uri, parts.prefix) : NULL,
                          parts.local, span_of(value->data));
    string_release_nullable(parts.prefix);
    return value_null();
}
