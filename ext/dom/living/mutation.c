/* The standard's rules for what may go where. */
#include "ext/dom/living/living.h"
#include "vm/object/enum.h"

static bool refuse(const char *reason)
{
    if (reason)
        living_throw(DOM_HIERARCHY_REQUEST, "%s", reason);
    else
        dom_throw(DOM_HIERARCHY_REQUEST);
    return false;
}

static bool is_parent_kind(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE || node->type == XML_DOCUMENT_FRAG_NODE || xml_is_document(node);
}

static bool is_child_kind(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE || node->type == XML_DOCUMENT_FRAG_NODE || xml_is_text(node) ||
           node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE || node->type == XML_DTD_NODE ||
           node->type == XML_ENTITY_REF_NODE;
}

static bool check_node(const xmlNode *parent, const xmlNode *node)
{
    if (node->doc && node->doc != parent->doc) {
        dom_throw(DOM_WRONG_DOCUMENT);
        return false;
    }
    for (const xmlNode *above = parent; above; above = node->children ? above->parent : NULL) {
        if (above == node)
            return refuse(NULL);
    }
    if (!is_child_kind(node) || xml_is_within_entity(node))
        return refuse(NULL);
    return node->type != XML_DTD_NODE || xml_is_document(parent) ||
           refuse("Cannot insert a document type into anything other than a document");
}

typedef struct Census {
    uint32_t elements, doctypes, texts;
} Census;

static void count_node(Census *census, const xmlNode *node)
{
    census->elements += node->type == XML_ELEMENT_NODE;
    census->doctypes += node->type == XML_DTD_NODE;
    census->texts += xml_is_text(node);
    for (const xmlNode *child = node->type == XML_DOCUMENT_FRAG_NODE ? node->children : NULL; child;
         child = child->next)
        count_node(census, child);
}

static bool check_document(Insertion insertion, Census added)
{
    Census before = {0};
    Census after = {0};
    Census *side = &before;
    for (const xmlNode *child = insertion.replaces_all ? NULL : insertion.parent->children; child;
         child = child->next) {
        side = child == insertion.next ? &after : side;
        if (child != insertion.replaced)
            count_node(side, child);
    }
    if (added.texts)
        return refuse("Cannot insert text as a child of a document");
    if (added.elements && added.elements + before.elements + after.elements > 1)
        return refuse("Cannot have more than one element child in a document");
    if (added.doctypes && added.doctypes + before.doctypes + after.doctypes > 1)
        return refuse("Cannot have more than one document type");
    if ((added.elements && after.doctypes) || (added.doctypes && before.elements))
        return refuse("Document types must precede elements in a document");
    return true;
}

bool living_check_insertion(Insertion insertion)
{
    if (!is_parent_kind(insertion.parent) || xml_is_within_entity(insertion.parent))
        return refuse(NULL);
    Census added = {0};
    for (uint32_t i = 0; i < insertion.nodes.count; i++) {
        Value given = insertion.nodes.values[i];
        const xmlNode *node = given.type == TYPE_OBJECT ? dom_fetch(given.object) : NULL;
        if (exception_pending() || (node && !check_node(insertion.parent, node)))
            return false;
        if (node)
            count_node(&added, node);
        added.texts += !node;
    }
    return !xml_is_document(insertion.parent) || check_document(insertion, added);
}

/* Before `child`, which may be NULL, or in its place. */
static bool put(xmlNode *parent, Object *inserted, xmlNode *child, bool replaces)
{
    Value given = value_object(inserted);
    if (child && is_parent_kind(parent) && (child->parent != parent || child->type == XML_ATTRIBUTE_NODE)) {
        dom_throw(DOM_NOT_FOUND);
        return false;
    }
    xmlNode *next = replaces ? child->next : child;
    if (!living_check_insertion((Insertion){parent, {&given, 1}, next, replaces ? child : NULL}))
        return false;
    if (replaces)
        xml_unlink(child);
    dom_insert(parent, dom_handle(inserted)->node, next);
    return true;
}

Value php_Dom_Node_insertBefore(Object *self, Object *node, Object *child)
{
    xmlNode *parent = dom_fetch(self);
    xmlNode *next = parent && child ? dom_fetch(child) : NULL;
    return !exception_pending() && put(parent, node, next, false) ? value_object(object_retain(node))
                                                                  : value_thrown();
}

Value php_Dom_Node_appendChild(Object *self, Object *node)
{
    return php_Dom_Node_insertBefore(self, node, NULL);
}

Value php_Dom_Node_replaceChild(Object *self, Object *node, Object *child)
{
    xmlNode *parent = dom_fetch(self);
    xmlNode *old = parent ? dom_fetch(child) : NULL;
    return old && put(parent, node, old, true) ? value_object(object_retain(child)) : value_thrown();
}

Value php_Dom_Node_removeChild(Object *self, Object *child)
{
    const xmlNode *node = dom_fetch(child);
    if (!node)
        return value_thrown();
    return node->type == XML_ATTRIBUTE_NODE ? dom_throw(DOM_NOT_FOUND) : php_DOMNode_removeChild(self, child);
}

/* Adjacent nodes and markup */

static DomPlace place_at(Object *self, const Object *position)
{
    xmlNode *element = dom_fetch(self);
    return element ? dom_adjacent_place(element, position->properties[ENUM_VALUE_SLOT].string)
                   : (DomPlace){0};
}

Value php_Dom_Element_insertAdjacentElement(Object *self, Object *where, Object *element)
{
    DomPlace place = place_at(self, where);
    xmlNode *node = place.parent ? dom_fetch(element) : NULL;
    if (node && node->doc != place.parent->doc && !xml_is_within_entity(node))
        xml_adopt(node, place.parent->doc);
    return node && put(place.parent, element, place.next, false) ? value_object(object_retain(element))
                                                                 : value_null();
}

Value php_Dom_Element_insertAdjacentText(Object *self, Object *where, String *data)
{
    DomPlace place = place_at(self, where);
    Value text = value_string(data);
    if (place.parent && living_check_insertion((Insertion){place.parent, {&text, 1}, place.next}))
        xml_link(place.parent, xml2.xmlNewDocText(place.parent->doc, xml_of(data)), place.next);
    return value_null();
}

static String *enclose(const xmlNode *context, const String *markup)
{
    StringBuilder text = {0};
    builder_append(&text, SPAN("<root"));
    Array *prefixes = living_prefixes_in_scope(context);
    array_each(entry, prefixes) {
        const String *prefix = entry_key(entry).string;
        const String *uri = entry_value(entry).string;
        if (!prefix || !uri->length)
            continue;
        builder_printf(&text, " xmlns%s%s=\"", prefix->length ? ":" : "", prefix->data);
        living_append_escaped(&text, string_span(uri), true);
        builder_append_char(&text, '"');
    }
    array_release(prefixes);
    builder_append_char(&text, '>');
    builder_append_string(&text, markup);
    builder_append_chars(&text, "</root>");
    return builder_finish(&text);
}

xmlNode *living_parse_markup(const xmlNode *context, const String *markup)
{
    xmlDoc *tree = context->doc;
    String *source = enclose(context, markup);
    xmlDoc *parsed = xml2.xmlReadMemory(source->data, (int)MIN(source->length, (uint32_t)INT_MAX), NULL,
                                        "UTF-8", XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    XmlGuard *guard = XML_GUARD(xml2.xmlFreeDoc, parsed);
    string_release(source);
    shield_resume();
    xmlNode *fragment = parsed ? xml2.xmlNewDocFragment(tree) : NULL;
    for (xmlNode *node = parsed ? parsed->children->children : NULL; node; node = node->next)
        xml_link(fragment, living_copy(node, tree, true), NULL);
    xml_guard_end(guard);
    if (!fragment)
        living_throw(DOM_SYNTAX, "XML fragment is not well-formed");
    return fragment;
}

Value php_Dom_Element_insertAdjacentHTML(Object *self, Object *where, String *markup)
{
    DomPlace place = place_at(self, where);
    if (exception_pending())
        return value_thrown();
    if (!place.parent || xml_is_document(place.parent))
        return dom_throw(DOM_NO_MODIFICATION_ALLOWED);
    xmlNode *fragment = living_parse_markup(place.parent, markup);
    if (fragment) {
        dom_insert(place.parent, fragment, place.next);
        xml_discard(fragment);
    }
    return value_null();
}
