#include "ext/libxml/tree.h"

#include "ext/libxml/state.h"

static uintptr_t new_stamp(void)
{
    return ++xml_state()->last_stamp;
}

xmlNode *xml_next_after_subtree(const xmlNode *node, const xmlNode *root)
{
    for (; node && node != root; node = node->parent) {
        if (node->next)
            return node->next;
    }
    return NULL;
}

static bool owns_children(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE ||
           node->type == XML_DOCUMENT_FRAG_NODE || xml_is_document(node);
}

xmlNode *xml_next_node(const xmlNode *node, const xmlNode *root)
{
    return owns_children(node) && node->children ? node->children : xml_next_after_subtree(node, root);
}

/* As xml_next_node, but an element's attributes, with their children, come before its own children. */
static xmlNode *next_part(const xmlNode *node, const xmlNode *root, bool enters)
{
    if (enters && node->type == XML_ELEMENT_NODE && node->properties)
        return (xmlNode *)node->properties;
    if (enters && owns_children(node) && node->children)
        return node->children;
    for (; node != root; node = node->parent) {
        if (node->next)
            return node->next;
        if (node->type == XML_ATTRIBUTE_NODE && node->parent->children)
            return node->parent->children;
    }
    return NULL;
}

/* IDs */

static bool is_id(const xmlNode *node)
{
    return node && node->type == XML_ATTRIBUTE_NODE && ((const xmlAttr *)node)->atype == XML_ATTRIBUTE_ID;
}

static void disown_id(void *entry, void *attribute, const xmlChar *name)
{
    xmlID *id = entry;
    if (id->attr == attribute)
        id->attr = NULL;
}

void xml_set_is_id(xmlAttr *attribute, bool wanted)
{
    xmlDoc *tree = attribute->doc;
    if (!tree || is_id((xmlNode *)attribute) == wanted)
        return;
    if (!wanted) {
        /* The library looks for it by its value, which need not be what it was entered under. */
        if (xml2.xmlRemoveID(tree, attribute) < 0 && tree->ids)
            xml2.xmlHashScan(tree->ids, disown_id, attribute);
        attribute->atype = 0;
        return;
    }
    xmlChar *value = xml2.xmlNodeListGetString(tree, attribute->children, 1);
    if (value && attribute->parent)
        xml2.xmlAddID(NULL, tree, value, attribute);
    xml_free(value);
    attribute->atype = XML_ATTRIBUTE_ID;
}

/* These two go around a change to the children of `parent`, which may be an attribute that is an ID. */
static bool suspend_id(xmlNode *parent)
{
    if (parent && parent->type == XML_ATTRIBUTE_NODE && parent->doc)
        xml_document_of(parent)->attributes_stamp = new_stamp();
    bool was_id = is_id(parent);
    if (was_id)
        xml_set_is_id((xmlAttr *)parent, false);
    return was_id;
}

static void resume_id(xmlNode *parent, bool was_id)
{
    if (was_id)
        xml_set_is_id((xmlAttr *)parent, true);
}

/* Namespaces */

xmlNs *xml_loose_namespace(xmlDoc *tree, const xmlChar *prefix, const xmlChar *uri)
{
    if (!tree || !uri)
        return NULL;
    if (xml_is(prefix, "xml"))
        return xml2.xmlSearchNs(tree, (xmlNode *)tree, prefix);
    XmlDocument *document = tree->_private;
    if (!document->namespaces)
        document->namespaces = xml2.xmlHashCreate(0);
    xmlNs *ns = xml2.xmlHashLookup2(document->namespaces, uri, prefix);
    if (!ns) {
        ns = xml2.xmlNewNs(NULL, uri, prefix);
        xml2.xmlHashAddEntry2(document->namespaces, uri, prefix, ns);
    }
    return ns;
}

/* Points what uses a declaration outside the subtree at the loose namespaces of `tree`. */
static void loosen_namespaces(xmlNode *root, xmlDoc *tree)
{
    void *inside = (void *)new_stamp();
    const xmlNs *last_outside = NULL;
    xmlNs *loose = NULL;
    for (xmlNode *node = root; node; node = next_part(node, root, true)) {
        if (node->type == XML_ELEMENT_NODE) {
            for (xmlNs *declaration = node->nsDef; declaration; declaration = declaration->next)
                declaration->_private = inside;
        } else if (node->type != XML_ATTRIBUTE_NODE) {
            continue;
        }
        if (!node->ns || node->ns->_private == inside)
            continue;
        if (node->ns != last_outside)
            loose = xml_loose_namespace(tree, node->ns->prefix, node->ns->href);
        last_outside = node->ns;
        node->ns = loose;
    }
}

void xml_remove_declaration(xmlNode *element, xmlNs *declaration)
{
    xmlNs **link = &element->nsDef;
    while (*link != declaration)
        link = &(*link)->next;
    *link = declaration->next;
    xmlNs *loose = NULL;
    for (xmlNode *node = element; node; node = next_part(node, element, true)) {
        if ((node->type != XML_ELEMENT_NODE && node->type != XML_ATTRIBUTE_NODE) || node->ns != declaration)
            continue;
        if (!loose)
            loose = xml_loose_namespace(element->doc, declaration->prefix, declaration->href);
        node->ns = loose;
    }
    xml2.xmlFreeNs(declaration);
}

/* Linking */

static void note_change(const xmlNode *parent, bool involves_elements)
{
    XmlDocument *document = xml_document_of(parent);
    if (!document)
        return;
    document->children_stamp = new_stamp();
    if (involves_elements)
        document->elements_stamp = document->children_stamp;
}

/*
 * The parser checks an entity for loops only if the document uses it. One that a script uses later would be
 * expanded unchecked, so if it refers to others it gets its content as plain text.
 */
static void seal_entity(void *entry, void *data, const xmlChar *name)
{
    xmlEntity *entity = entry;
    if (entity->children || !strchr(xml_span(entity->content).data, '&'))
        return;
    entity->children = entity->last = xml2.xmlNewDocText(entity->doc, entity->content);
    entity->children->parent = (xmlNode *)entity;
    entity->owner = true;
}

static void seal_entities(const xmlDtd *doctype)
{
    if (doctype)
        xml2.xmlHashScan(doctype->entities, seal_entity, NULL);
}

bool xml_is_within_entity(const xmlNode *node)
{
    const XmlDocument *document = xml_document_of(node);
    if (!document || !(node->doc->intSubset || node->doc->extSubset || document->doctypes.count))
        return false;
    while (node && node->type != XML_ENTITY_DECL)
        node = node->parent;
    return node;
}

void xml_note_foreign_change(xmlDoc *tree)
{
    seal_entities(tree->intSubset);
    seal_entities(tree->extSubset);
    note_change((xmlNode *)tree, true);
}

static void keep_doctype(xmlNode *doctype)
{
    XmlDocument *document = xml_document_of(doctype);
    if (document)
        map_set_word(&document->doctypes, (uintptr_t)doctype, doctype);
}

static void cut(xmlNode *node)
{
    xmlNode *parent = node->parent;
    if (node->type == XML_DTD_NODE)
        keep_doctype(node);
    if (node->type != XML_ATTRIBUTE_NODE)
        note_change(parent, node->type == XML_ELEMENT_NODE);
    suspend_id(node);
    bool was_id = suspend_id(parent);
    xml2.xmlUnlinkNode(node);
    resume_id(parent, was_id);
}

void xml_unlink(xmlNode *node)
{
    if (!node->parent)
        return;
    cut(node);
    if (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE)
        loosen_namespaces(node, node->doc);
}

static void link_attribute(xmlNode *element, xmlAttr *attribute, xmlAttr *next)
{
    if (element->doc)
        xml_document_of(element)->attributes_stamp = new_stamp();
    xmlAttr **link = &element->properties;
    attribute->prev = NULL;
    for (; *link != next; link = &(*link)->next)
        attribute->prev = *link;
    *link = attribute;
    attribute->next = next;
    attribute->parent = element;
    if (next)
        next->prev = attribute;
    if (element->doc && xml2.xmlIsID(element->doc, element, attribute) == 1)
        xml_set_is_id(attribute, true);
}

void xml_link(xmlNode *parent, xmlNode *node, xmlNode *next)
{
    if (node->doc != parent->doc)
        xml_adopt(node, parent->doc);
    if (node->type == XML_ATTRIBUTE_NODE) {
        link_attribute(parent, (xmlAttr *)node, (xmlAttr *)next);
        return;
    }
    bool was_id = suspend_id(parent);
    node->parent = parent;
    node->next = next;
    node->prev = next ? next->prev : parent->last;
    *(node->prev ? &node->prev->next : &parent->children) = node;
    *(next ? &next->prev : &parent->last) = node;
    resume_id(parent, was_id);
    if (node->type == XML_DTD_NODE && xml_is_document(parent) && !parent->doc->intSubset)
        parent->doc->intSubset = (xmlDtd *)node;
    if (node->type == XML_DTD_NODE)
        seal_entities((xmlDtd *)node);
    note_change(parent, node->type == XML_ELEMENT_NODE);
}

/* Freeing */

static void free_namespace(void *ns, const xmlChar *name)
{
    xml2.xmlFreeNs(ns);
}

static void free_document(XmlDocument *document)
{
    xmlDoc *tree = (xmlDoc *)document->handle.node;
    map_each(entry, &document->doctypes) {
        xmlDtd *doctype = entry->value;
        xml2.xmlUnlinkNode((xmlNode *)doctype);
        xml2.xmlFreeDtd(doctype);
    }
    xml2.xmlFreeDoc(tree);
    xml2.xmlHashFree(document->namespaces, free_namespace);
    map_free(&document->doctypes);
    map_free(&document->node_classes);
    heap_free(document, sizeof *document);
}

/* A notation's node is a stand-in, made by the DOM in the form of an entity. */
static void free_notation(xmlEntity *notation)
{
    xml_free(notation->name);
    xml_free(notation->ExternalID);
    xml_free(notation->SystemID);
    xml_free(notation);
}

/* Makes a root of a node that outlives its place, with the declarations that it needs. */
static void set_free(xmlNode *node)
{
    xml_unlink(node);
    if (node->type == XML_ELEMENT_NODE && node->doc && !xml_is_living(node))
        xml2.xmlReconciliateNs(node->doc, node);
}

static void free_subtree(xmlNode *root)
{
    if (root->type == XML_NOTATION_NODE) {
        free_notation((xmlEntity *)root);
        return;
    }
    if (root->type == XML_DTD_NODE && root->doc) {
        keep_doctype(root);
        return;
    }
    for (xmlNode *node = root, *next; node; node = next) {
        bool survives = node != root && (node->_private || node->type == XML_DTD_NODE);
        next = next_part(node, root, !survives);
        if (!survives) {
            suspend_id(node);
            continue;
        }
        set_free(node);
    }
    xml2.xmlFreeNode(root);
}

XmlHandle *xml_hold(xmlNode *node)
{
    XmlHandle *handle = node->_private;
    if (handle) {
        handle->count++;
        return handle;
    }
    if (xml_is_document(node)) {
        handle = node->_private = heap_alloc_zeroed(sizeof(XmlDocument));
        xml_note_foreign_change(node->doc);
    } else {
        handle = heap_alloc(sizeof *handle);
        if (node->doc)
            xml_hold((xmlNode *)node->doc);
    }
    *handle = (XmlHandle){node, .count = 1};
    return node->_private = handle;
}

void xml_release(XmlHandle *handle)
{
    if (!handle)
        return;
    if (handle->count > 1) {
        handle->count--;
        return;
    }
    xmlNode *node = handle->node;
    XmlState *state = node->parent ? NULL : xml_state();
    if (state && state->freeze_count) {
        vec_push(NULL, &state->frozen, handle);
    } else if (xml_is_document(node)) {
        free_document((XmlDocument *)handle);
    } else {
        XmlDocument *document = xml_document_of(node);
        node->_private = NULL;
        heap_free(handle, sizeof *handle);
        if (!node->parent)
            free_subtree(node);
        xml_release((XmlHandle *)document);
    }
}

void xml_discard(xmlNode *node)
{
    if (node->_private || xml_state()->freeze_count) {
        xml_unlink(node);
        xml_release(xml_hold(node));
        return;
    }
    if (node->parent)
        cut(node);
    free_subtree(node);
}

void xml_discard_children(xmlNode *parent)
{
    bool was_id = suspend_id(parent);
    while (owns_children(parent) && parent->children)
        xml_discard(parent->children);
    resume_id(parent, was_id);
}

void xml_freeze(void)
{
    xml_state()->freeze_count++;
}

bool xml_is_frozen(void)
{
    return xml_state()->freeze_count;
}

void xml_release_frozen(XmlState *state)
{
    state->freeze_count = 0;
    vec_each(handle, &state->frozen)
        xml_release(*handle);
    vec_free(&state->frozen);
}

void xml_thaw(void)
{
    XmlState *state = xml_state();
    if (--state->freeze_count == 0)
        xml_release_frozen(state);
}

bool xml_check_unlocked(const xmlNode *node)
{
    const XmlDocument *document = xml_document_of(node);
    if (LIKELY(!document || !document->is_locked))
        return true;
    throw_plain_error(
        "A document cannot be used while it is being validated or its inclusions are processed");
    return false;
}

/* Changing documents */

static void leave_dictionary(const xmlDoc *tree, const xmlChar **text)
{
    if (tree && tree->dict && *text && xml2.xmlDictOwns(tree->dict, *text) == 1)
        *text = xml2.xmlStrdup(*text);
}

static void move_to_document(xmlNode *node, xmlDoc *tree)
{
    xmlDoc *old = node->doc;
    suspend_id(node);
    leave_dictionary(old, &node->name);
    if (node->type == XML_ENTITY_REF_NODE) {
        xmlEntity *entity = xml2.xmlGetDocEntity(tree, node->name);
        node->children = node->last = (xmlNode *)entity;
        node->content = entity ? entity->content : NULL;
    } else if (xml_is_text(node) || node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE) {
        leave_dictionary(old, (const xmlChar **)&node->content);
    }
    node->doc = tree;
    if (node->_private && tree)
        xml_hold((xmlNode *)tree);
    if (node->_private && old)
        xml_release(old->_private);
}

void xml_adopt(xmlNode *root, xmlDoc *tree)
{
    xml_unlink(root);
    if (root->doc == tree)
        return;
    XmlHandle *old = root->doc ? xml_hold((xmlNode *)root->doc) : NULL;
    loosen_namespaces(root, tree);
    for (xmlNode *node = root; node; node = next_part(node, root, true))
        move_to_document(node, tree);
    xml_release(old);
}

/* Text */

static int clamped_length(Span text)
{
    return (int)MIN(text.length, (size_t)INT_MAX - 1);
}

static void replace_children(xmlNode *parent, xmlNode *list)
{
    bool was_id = suspend_id(parent);
    xml_discard_children(parent);
    for (xmlNode *next; list; list = next) {
        next = list->next;
        xml_link(parent, list, NULL);
    }
    resume_id(parent, was_id);
}

void xml_set_text(xmlNode *node, Span text)
{
    if (xml_is_text(node) || node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE) {
        bool was_id = suspend_id(node->parent);
        xml2.xmlNodeSetContentLen(node, (const xmlChar *)text.data, clamped_length(text));
        resume_id(node->parent, was_id);
    } else if (owns_children(node) && !xml_is_document(node)) {
        replace_children(node,
                         xml2.xmlNewDocTextLen(node->doc, (const xmlChar *)text.data, clamped_length(text)));
    }
}

void xml_set_markup_text(xmlNode *node, Span text)
{
    if (!text.length && owns_children(node) && !xml_is_document(node))
        xml_discard_children(node);
    else if (owns_children(node) && !xml_is_document(node))
        replace_children(
            node, xml2.xmlStringLenGetNodeList(node->doc, (const xmlChar *)text.data, clamped_length(text)));
    else
        xml_set_text(node, text);
}

xmlAttr *xml_find_attribute(const xmlNode *element, const xmlChar *uri, const xmlChar *name)
{
    xmlAttr *attribute = element->type == XML_ELEMENT_NODE ? element->properties : NULL;
    while (attribute &&
           !(xml_equal(attribute->name, name) && xml_equal(attribute->ns ? attribute->ns->href : NULL, uri)))
        attribute = attribute->next;
    return attribute;
}

xmlAttr *xml_set_attribute(xmlNode *element, xmlNs *ns, const xmlChar *name, Span value)
{
    xmlAttr *attribute = xml_find_attribute(element, ns ? ns->href : NULL, name);
    if (!attribute)
        attribute = xml2.xmlNewDocProp(element->doc, name, NULL);
    attribute->ns = ns;
    xml_set_text((xmlNode *)attribute, value);
    if (!attribute->parent)
        link_attribute(element, attribute, NULL);
    return attribute;
}
