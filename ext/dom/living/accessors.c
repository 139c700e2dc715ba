/* The properties that are new in the Dom namespace, or that mean something else there. */
#include "ext/dom/accessors.h"

#include "ext/dom/living/living.h"
#include "vm/object/property.h"

#define SVG_NAMESPACE XML_TEXT("http://www.w3.org/2000/svg")

static Value get_qualified_name(xmlNode *node)
{
    return node->type == XML_ATTRIBUTE_NODE ? value_string(dom_qualified_name(node)) : xml_string(node->name);
}

static Value get_prefix(xmlNode *node)
{
    return xml_string_or_null(prefix_of(node));
}

static Value get_document_uri(xmlNode *node)
{
    return xml_string(node->doc && node->doc->URL ? node->doc->URL : XML_TEXT("about:blank"));
}

static Value get_base_uri(xmlNode *node)
{
    xmlChar *base = xml2.xmlNodeGetBase(node->doc, node);
    return base ? xml_take_string(base) : get_document_uri(node);
}

static Value get_encoding(xmlNode *node)
{
    return xml_string(node->doc->encoding ? node->doc->encoding : XML_TEXT("UTF-8"));
}

static Value get_version(xmlNode *node)
{
    return xml_string(node->doc->version);
}

static void set_version(xmlNode *node, Value value)
{
    if (string_is(value.string, "1.0") || string_is(value.string, "1.1"))
        dom_set_version(node, value);
    else
        throw_value_error("Invalid XML version");
}

static Value get_implementation(xmlNode *node)
{
    return value_object(object_new(class_Dom_Implementation()));
}

static Value get_children(xmlNode *node)
{
    return dom_list_new(LIST_CHILD_ELEMENTS, object_of(node));
}

static Value get_class_list(xmlNode *node)
{
    return living_tokens_new(object_of(node));
}

/* Text */

static bool has_own_value(const xmlNode *node)
{
    return node->type == XML_ATTRIBUTE_NODE || xml_is_text(node) || node->type == XML_COMMENT_NODE ||
           node->type == XML_PI_NODE;
}

static bool has_text_content(const xmlNode *node)
{
    return has_own_value(node) || node->type == XML_ELEMENT_NODE || node->type == XML_DOCUMENT_FRAG_NODE;
}

static void set_text_if(bool is_allowed, xmlNode *node, Value value, const char *property)
{
    Span text = value.type == TYPE_STRING ? string_span(value.string) : SPAN("");
    if (!is_allowed)
        throw_readonly_change(object_class(object_of(node)), property);
    else if (text.length || has_own_value(node))
        xml_set_text(node, text);
    else
        xml_discard_children(node);
}

static Value get_value(xmlNode *node)
{
    return has_own_value(node) ? dom_text_content(node) : value_null();
}

static void set_value(xmlNode *node, Value value)
{
    set_text_if(has_own_value(node), node, value, "nodeValue");
}

static Value get_text(xmlNode *node)
{
    return has_text_content(node) ? dom_text_content(node) : value_null();
}

static void set_text(xmlNode *node, Value value)
{
    set_text_if(has_text_content(node), node, value, "textContent");
}

/* Markup */

static Value string_unless_thrown(String *text)
{
    return text ? value_string(text) : value_thrown();
}

static Value get_inner_markup(xmlNode *node)
{
    return string_unless_thrown(living_markup(node, false));
}

static Value get_outer_markup(xmlNode *node)
{
    return string_unless_thrown(living_markup(node, true));
}

static void set_inner_markup(xmlNode *node, Value value)
{
    xmlNode *fragment = living_parse_markup(node, value.string);
    if (!fragment)
        return;
    xml_discard_children(node);
    dom_insert(node, fragment, NULL);
    xml_discard(fragment);
}

static void set_outer_markup(xmlNode *node, Value value)
{
    if (node->parent && xml_is_document(node->parent))
        dom_throw(DOM_INVALID_MODIFICATION);
    xmlNode *fragment =
        node->parent && !exception_pending() ? living_parse_markup(node->parent, value.string) : NULL;
    if (!fragment)
        return;
    dom_insert(node->parent, fragment, node);
    xml_unlink(node);
    xml_discard(fragment);
}

/* The parts of an XHTML or SVG document */

/* `other_name` may be NULL. */
static xmlNode *find_section(const xmlNode *document, const char *name, const char *other_name)
{
    const xmlNode *root = xml2.xmlDocGetRootElement(document->doc);
    xmlNode *child = root && living_is_html(root, "html") ? root->children : NULL;
    while (child && !living_is_html(child, name) && !(other_name && living_is_html(child, other_name)))
        child = child->next;
    return child;
}

static Value get_head(xmlNode *node)
{
    return dom_wrap(find_section(node, "head", NULL));
}

static Value get_body(xmlNode *node)
{
    return dom_wrap(find_section(node, "body", "frameset"));
}

static void set_body(xmlNode *node, Value value)
{
    xmlNode *body = value.type == TYPE_OBJECT ? dom_fetch(value.object) : NULL;
    xmlNode *root = xml2.xmlDocGetRootElement(node->doc);
    xmlNode *old = find_section(node, "body", "frameset");
    if (exception_pending() || (body && body == old))
        return;
    if (!body || !(living_is_html(body, "body") || living_is_html(body, "frameset"))) {
        living_throw(DOM_HIERARCHY_REQUEST, "The new body must either be a body or a frameset tag");
    } else if (!root || root == body || xml_is_within_entity(body)) {
        living_throw(DOM_HIERARCHY_REQUEST, "A body can only be set if there is a document element");
    } else {
        dom_insert(root, body, old);
        if (old)
            xml_discard(old);
    }
}

static bool is_svg(const xmlNode *node, const xmlChar *name)
{
    return node->type == XML_ELEMENT_NODE && xml_equal(uri_of(node), SVG_NAMESPACE) &&
           xml_equal(node->name, name);
}

static xmlNode *find_title(xmlNode *root)
{
    bool is_drawing = is_svg(root, XML_TEXT("svg"));
    xmlNode *node = is_drawing ? root->children : root;
    while (node && !(is_drawing ? is_svg(node, XML_TEXT("title")) : living_is_html(node, "title")))
        node = is_drawing ? node->next : xml_next_node(node, root);
    return node;
}

static Value get_title(xmlNode *node)
{
    xmlNode *root = xml2.xmlDocGetRootElement(node->doc);
    const xmlNode *title = root ? find_title(root) : NULL;
    StringBuilder text = {0};
    bool owes_space = false;
    for (const xmlNode *child = title ? title->children : NULL; child; child = child->next) {
        for (const char *byte = xml_span(xml_is_text(child) ? child->content : NULL).data; *byte; byte++) {
            bool is_space = strchr(" \t\n\f\r", *byte);
            if (!is_space && owes_space && text.length)
                builder_append_char(&text, ' ');
            if (!is_space)
                builder_append_char(&text, *byte);
            owes_space = is_space;
        }
    }
    return value_string(builder_finish(&text));
}

static void set_title(xmlNode *node, Value value)
{
    xmlNode *root = xml2.xmlDocGetRootElement(node->doc);
    bool is_drawing = root && is_svg(root, XML_TEXT("svg"));
    if (!is_drawing && !(root && living_is_html(root, NULL)))
        return;
    xmlNode *title = find_title(root);
    xmlNode *parent = is_drawing ? root : find_section(node, "head", NULL);
    if (!title && parent) {
        title = xml2.xmlNewDocNode(node->doc, xml_loose_namespace(node->doc, NULL, uri_of(root)),
                                   XML_TEXT("title"), NULL);
        xml_link(parent, title, is_drawing ? root->children : NULL);
    }
    if (title)
        set_text(title, value);
}

const DomAccessor living_accessors[] = {
    {"URL", get_document_uri, dom_set_document_uri},
    {"baseURI", get_base_uri},
    {"body", get_body, set_body},
    {"characterSet", get_encoding, dom_set_encoding},
    {"charset", get_encoding, dom_set_encoding},
    {"children", get_children},
    {"classList", get_class_list},
    {"documentURI", get_document_uri, dom_set_document_uri},
    {"head", get_head},
    {"implementation", get_implementation},
    {"innerHTML", get_inner_markup, set_inner_markup},
    {"inputEncoding", get_encoding, dom_set_encoding},
    {"name", get_qualified_name},
    {"nodeValue", get_value, set_value},
    {"outerHTML", get_outer_markup, set_outer_markup},
    {"prefix", get_prefix},
    {"substitutedNodeValue", get_text, dom_set_markup_text},
    {"textContent", get_text, set_text},
    {"title", get_title, set_title},
    {"value", get_value, set_value},
    {"xmlEncoding", get_encoding},
    {"xmlVersion", get_version, set_version},
    {NULL},
};
