/* Attributes and character data, where they differ from the classic ones. */
#include "ext/dom/living/living.h"

String *living_attribute_value(const xmlNode *element, const xmlChar *name)
{
    const xmlNode *attribute = (xmlNode *)xml_find_attribute(element, NULL, name);
    return attribute ? dom_text_content(attribute).string : NULL;
}

/* These two give NULL also if they threw. */
static xmlNode *find_by_name(Object *self, const String *name)
{
    const xmlNode *element = dom_fetch(self);
    xmlNode *attribute = element ? (xmlNode *)element->properties : NULL;
    while (attribute && !living_has_qualified_name(attribute, name))
        attribute = attribute->next;
    return attribute;
}

static xmlNode *find_by_uri(Object *self, const String *uri, const String *name)
{
    const xmlNode *element = dom_fetch(self);
    return element ? (xmlNode *)xml_find_attribute(element, xml_of_filled(uri), xml_of(name)) : NULL;
}

static Value text_or_null(const xmlNode *attribute)
{
    return attribute ? dom_text_content(attribute) : value_null();
}

static Value discard_if_any(xmlNode *attribute)
{
    if (attribute)
        xml_discard(attribute);
    return value_null();
}

Value php_Dom_Element_getAttribute(Object *self, String *name)
{
    return text_or_null(find_by_name(self, name));
}

Value php_Dom_Element_getAttributeNS(Object *self, String *uri, String *name)
{
    return text_or_null(find_by_uri(self, uri, name));
}

Value php_Dom_Element_hasAttribute(Object *self, String *name)
{
    return value_bool(find_by_name(self, name));
}

Value php_Dom_Element_hasAttributeNS(Object *self, String *uri, String *name)
{
    return value_bool(find_by_uri(self, uri, name));
}

Value php_Dom_Element_getAttributeNode(Object *self, String *name)
{
    return dom_wrap(find_by_name(self, name));
}

Value php_Dom_Element_getAttributeNodeNS(Object *self, String *uri, String *name)
{
    return dom_wrap(find_by_uri(self, uri, name));
}

Value php_Dom_Element_removeAttribute(Object *self, String *name)
{
    return discard_if_any(find_by_name(self, name));
}

Value php_Dom_Element_removeAttributeNS(Object *self, String *uri, String *name)
{
    return discard_if_any(find_by_uri(self, uri, name));
}

Value php_Dom_Element_setAttribute(Object *self, String *name, String *value)
{
    if (!name->length)
        return throw_argument_value_error(1, "must not be empty");
    xmlNode *element = dom_fetch(self);
    if (!element)
        return value_thrown();
    if (!dom_is_name(name))
        return dom_throw(DOM_INVALID_CHARACTER);
    xmlNode *attribute = find_by_name(self, name);
    if (attribute)
        xml_set_text(attribute, span_of(value->data));
    else
        xml_set_attribute(element, NULL, xml_of(name), span_of(value->data));
    return value_null();
}

Value php_Dom_Element_setAttributeNS(Object *self, String *uri, String *name, String *value)
{
    xmlNode *element = dom_fetch(self);
    xmlNs *ns;
    const xmlChar *local;
    if (element && living_resolve_name(element->doc, uri, name, &ns, &local))
        xml_set_attribute(element, ns, local, span_of(value->data));
    return value_null();
}

Value php_Dom_Element_toggleAttribute(Object *self, String *name, Value force)
{
    if (dom_fetch(self) && !dom_is_name(name))
        dom_throw(DOM_INVALID_CHARACTER);
    if (exception_pending())
        return value_thrown();
    xmlNode *attribute = find_by_name(self, name);
    bool is_wanted = force.type == TYPE_BOOL ? force.integer : !attribute;
    if (!is_wanted)
        discard_if_any(attribute);
    else if (!attribute)
        php_Dom_Element_setAttribute(self, name, string_empty());
    return value_bool(is_wanted);
}

Value php_Dom_Element_setAttributeNode(Object *self, Object *given)
{
    xmlNode *element = dom_fetch(self);
    xmlNode *attribute = element ? dom_fetch(given) : NULL;
    if (!attribute || attribute->parent == element)
        return value_null();
    if (attribute->parent)
        return dom_throw(DOM_IN_USE_ATTRIBUTE);
    return dom_attach_attribute(element, attribute, NULL);
}

Value php_Dom_Element_setIdAttribute(Object *self, String *name, bool is_id)
{
    xmlNode *attribute = find_by_name(self, name);
    if (attribute)
        xml_set_is_id((xmlAttr *)attribute, is_id);
    return attribute || exception_pending() ? value_null() : dom_throw(DOM_NOT_FOUND);
}

Value php_Dom_Element_rename(Object *self, String *uri, String *name)
{
    xmlNode *node = dom_fetch(self);
    xmlNs *ns;
    const xmlChar *local;
    if (!node || !living_resolve_name(node->doc, uri, name, &ns, &local))
        return value_thrown();
    const xmlChar *href = ns ? ns->href : NULL;
    if (node->type == XML_ELEMENT_NODE && living_is_html(node, NULL) != xml_equal(href, HTML_NAMESPACE))
        return living_throw(DOM_INVALID_MODIFICATION,
                            "It is not possible to move an element %s the HTML namespace because the HTML "
                            "namespace is tied to the HTMLElement class",
                            living_is_html(node, NULL) ? "out of" : "into");
    const xmlNode *namesake = node->type == XML_ATTRIBUTE_NODE && node->parent
                                  ? (xmlNode *)xml_find_attribute(node->parent, href, local)
                                  : NULL;
    if (namesake && namesake != node)
        return living_throw(DOM_INVALID_MODIFICATION,
                            "An attribute with the given name in the given namespace already exists");
    node->ns = ns;
    xml2.xmlNodeSetName(node, local);
    xml_note_foreign_change(node->doc);
    return value_null();
}

Value php_Dom_Node_getNodePath(Object *self)
{
    Value path = php_DOMNode_getNodePath(self);
    return path.type == TYPE_NULL ? dom_throw(DOM_INVALID_STATE) : path;
}

Value php_Dom_Node_isSameNode(Object *self, Object *other)
{
    return value_bool(self == other);
}

/* Character data. A count is unsigned, so that a negative one reaches the end. */

static int64_t unsigned_count(int64_t count)
{
    return count < 0 ? INT_MAX : count;
}

Value php_Dom_CharacterData_substringData(Object *self, int64_t offset, int64_t count)
{
    return php_DOMCharacterData_substringData(self, offset, unsigned_count(count));
}

Value php_Dom_CharacterData_replaceData(Object *self, int64_t offset, int64_t count, String *data)
{
    php_DOMCharacterData_replaceData(self, offset, unsigned_count(count), data);
    return value_null();
}

Value php_Dom_CharacterData_insertData(Object *self, int64_t offset, String *data)
{
    return php_Dom_CharacterData_replaceData(self, offset, 0, data);
}

Value php_Dom_CharacterData_deleteData(Object *self, int64_t offset, int64_t count)
{
    return php_Dom_CharacterData_replaceData(self, offset, count, string_empty());
}

Value php_Dom_CharacterData_appendData(Object *self, String *data)
{
    php_DOMCharacterData_appendData(self, data);
    return value_null();
}

Value php_Dom_Text_splitText(Object *self, int64_t offset)
{
    Value rest = php_DOMText_splitText(self, offset);
    return rest.type == TYPE_BOOL ? dom_throw(DOM_INDEX_SIZE) : rest;
}
