/* What DOMNode's methods tell about a node, and how two nodes compare. */
#include "ext/dom/dom.h"

typedef enum DocumentPosition {
    POSITION_DISCONNECTED = 1,
    POSITION_PRECEDING = 2,
    POSITION_FOLLOWING = 4,
    POSITION_CONTAINS = 8,
    POSITION_CONTAINED_BY = 16,
    POSITION_IMPLEMENTATION_SPECIFIC = 32,
} DocumentPosition;

Value php_DOMNode_getLineNo(Object *self)
{
    const xmlNode *node = dom_fetch(self);
    return node ? value_int(xml2.xmlGetLineNo(node)) : value_thrown();
}

Value php_DOMNode_getNodePath(Object *self)
{
    const xmlNode *node = dom_fetch(self);
    return node ? xml_take_string_or_null(xml2.xmlGetNodePath(node)) : value_thrown();
}

Value php_DOMNode_hasAttributes(Object *self)
{
    const xmlNode *node = dom_fetch(self);
    return value_bool(node && node->type == XML_ELEMENT_NODE && node->properties);
}

Value php_DOMNode_hasChildNodes(Object *self)
{
    const xmlNode *node = dom_fetch(self);
    return value_bool(node && dom_first_child(node));
}

Value php_DOMNode_isSameNode(Object *self, Object *other)
{
    return value_bool(dom_fetch(self) && dom_fetch(other) && self == other);
}

Value php_DOMNode_getRootNode(Object *self, Array *options)
{
    xmlNode *node = dom_fetch(self);
    while (node && node->parent)
        node = node->parent;
    return dom_wrap(node);
}

Value php_DOMNode_contains(Object *self, Object *other)
{
    const xmlNode *container = dom_fetch(self);
    Object *object = container ? other : NULL;
    if (object && object_is_a(object, class_DOMNameSpaceNode()))
        object = NATIVE_STATE(DomNamespace, object)->element;
    const xmlNode *node = object ? dom_fetch(object) : NULL;
    while (node && node != container)
        node = node->parent;
    return value_bool(node);
}

Value php_DOMImplementation_hasFeature(Object *self, String *feature, String *version)
{
    bool is_first = string_is(version, "1.0");
    if (span_equal_folded(string_span(feature), SPAN("XML")))
        return value_bool(is_first || string_is(version, "2.0") || !version->length);
    return value_bool(is_first && span_equal_folded(string_span(feature), SPAN("Core")));
}

/* Position */

static size_t depth_of(const xmlNode *node)
{
    size_t depth = 0;
    for (; node->parent; node = node->parent)
        depth++;
    return depth;
}

/* Of two children or attributes of one node. */
static bool comes_before(const xmlNode *node, const xmlNode *other)
{
    if ((node->type == XML_ATTRIBUTE_NODE) != (other->type == XML_ATTRIBUTE_NODE))
        return node->type == XML_ATTRIBUTE_NODE;
    while (node && node != other)
        node = node->next;
    return node;
}

static int position_of(const xmlNode *other, const xmlNode *node)
{
    size_t other_depth = depth_of(other);
    size_t depth = depth_of(node);
    for (size_t i = other_depth; i > depth; i--)
        other = other->parent;
    for (size_t i = depth; i > other_depth; i--)
        node = node->parent;
    if (node == other && depth == other_depth)
        return 0;
    if (node == other)
        return depth > other_depth ? POSITION_CONTAINS | POSITION_PRECEDING
                                   : POSITION_CONTAINED_BY | POSITION_FOLLOWING;
    while (node->parent != other->parent) {
        node = node->parent;
        other = other->parent;
    }
    if (!node->parent)
        return POSITION_DISCONNECTED | POSITION_IMPLEMENTATION_SPECIFIC |
               ((uintptr_t)other < (uintptr_t)node ? POSITION_PRECEDING : POSITION_FOLLOWING);
    bool are_attributes = node->type == XML_ATTRIBUTE_NODE && other->type == XML_ATTRIBUTE_NODE;
    return (comes_before(other, node) ? POSITION_PRECEDING : POSITION_FOLLOWING) |
           (are_attributes ? POSITION_IMPLEMENTATION_SPECIFIC : 0);
}

Value php_DOMNode_compareDocumentPosition(Object *self, Object *other)
{
    const xmlNode *node = dom_fetch(self);
    const xmlNode *other_node = node ? dom_fetch(other) : NULL;
    return other_node ? value_int(position_of(other_node, node)) : value_thrown();
}

/* Equality */

static bool have_equal_text(const xmlNode *a, const xmlNode *b)
{
    String *left = dom_text_content(a).string;
    String *right = dom_text_content(b).string;
    bool is_equal = string_equal(left, right);
    string_release(left);
    string_release(right);
    return is_equal;
}

static bool have_equal_uri(const xmlNode *a, const xmlNode *b)
{
    return xml_equal(a->ns ? a->ns->href : NULL, b->ns ? b->ns->href : NULL);
}

/* Whether each declaration and attribute of `a` is one of `b`. */
static bool has_all_attributes(const xmlNode *a, const xmlNode *b)
{
    for (const xmlNs *declaration = a->nsDef; declaration; declaration = declaration->next) {
        const xmlNs *twin = dom_find_declaration(b, declaration->prefix);
        if (!twin || !xml_equal(twin->href, declaration->href))
            return false;
    }
    for (const xmlAttr *attribute = a->properties; attribute; attribute = attribute->next) {
        const xmlAttr *twin =
            xml_find_attribute(b, attribute->ns ? attribute->ns->href : NULL, attribute->name);
        if (!twin || !have_equal_text((const xmlNode *)attribute, (const xmlNode *)twin))
            return false;
    }
    return true;
}

/* Leaves the children aside. */
static bool are_alike(const xmlNode *a, const xmlNode *b)
{
    if (a->type != b->type || !(xml_is_document(a) || xml_equal(a->name, b->name)))
        return false;
    switch (a->type) {
    case XML_ELEMENT_NODE:
        return have_equal_uri(a, b) &&
               xml_equal(a->ns ? a->ns->prefix : NULL, b->ns ? b->ns->prefix : NULL) &&
               has_all_attributes(a, b) && has_all_attributes(b, a);
    case XML_ATTRIBUTE_NODE: return have_equal_uri(a, b) && have_equal_text(a, b);
    case XML_TEXT_NODE:
    case XML_CDATA_SECTION_NODE:
    case XML_COMMENT_NODE:
    case XML_PI_NODE: return have_equal_text(a, b);
    case XML_DTD_NODE:
        return xml_equal(((const xmlDtd *)a)->ExternalID, ((const xmlDtd *)b)->ExternalID) &&
               xml_equal(((const xmlDtd *)a)->SystemID, ((const xmlDtd *)b)->SystemID);
    case XML_ENTITY_DECL:
    case XML_NOTATION_NODE: {
        const xmlEntity *left = (const xmlEntity *)a;
        const xmlEntity *right = (const xmlEntity *)b;
        return left->etype == right->etype && xml_equal(left->ExternalID, right->ExternalID) &&
               xml_equal(left->SystemID, right->SystemID) && xml_equal(left->content, right->content);
    }
    default: return true;
    }
}

static bool are_equal(const xmlNode *root_a, const xmlNode *root_b)
{
    if (root_a->type == XML_ATTRIBUTE_NODE)
        return are_alike(root_a, root_b);
    const xmlNode *a = root_a;
    const xmlNode *b = root_b;
    for (; a && b; a = xml_next_node(a, root_a), b = xml_next_node(b, root_b)) {
        bool is_parent = a->type == XML_ELEMENT_NODE;
        if (!are_alike(a, b) || (is_parent && !a->children != !b->children) ||
            (a != root_a && !a->next != !b->next))
            return false;
    }
    return !a && !b;
}

Value php_DOMNode_isEqualNode(Object *self, Object *other)
{
    const xmlNode *node = other ? dom_fetch(self) : NULL;
    const xmlNode *other_node = node ? dom_fetch(other) : NULL;
    return value_bool(other_node && are_equal(node, other_node));
}

bool dom_is_connected(const xmlNode *node)
{
    while (node && !xml_is_document(node))
        node = node->parent;
    return node;
}
