/*
 * The life of the trees that DOM and SimpleXML share.
 *
 * A node that a PHP object stands for has a counted handle, and each handle counts on that of its
 * document. A tree outside any document lives as long as its root has a handle; when it goes, the
 * descendants that have handles become roots themselves. So a handle's node is always there.
 *
 * For that to hold, trees change only through the functions here: the library's own would merge and
 * free nodes unasked. They also keep the pointers that leave a node sound. A node's namespace is
 * declared on it or an ancestor, or else belongs to the document; an attribute leaves the table of IDs
 * before it changes; and a DTD, which entity references point into, lasts as long as its document.
 */
#pragma once

#include "base/map.h"
#include "ext/libxml/libxml.h"

typedef struct XmlHandle {
    xmlNode *node;
    Object *wrapper; /* its DOM object, or NULL; not owned */
    size_t count;
} XmlHandle;

typedef struct XmlSettings {
    bool formats_output, validates_on_parse, resolves_externals, drops_white_space, substitutes_entities;
    bool recovers, is_lenient;
} XmlSettings;

typedef struct XmlDocument {
    XmlHandle handle;
    /* These grow when a child, or an element, comes or goes, or an attribute changes. No two documents share
     * a value. */
    uintptr_t children_stamp, elements_stamp, attributes_stamp;
    bool is_locked; /* the library is working on it, and PHP code that it calls must keep away */
    bool is_living; /* of the Dom namespace, in which declarations are attributes and all namespaces are loose
                     */
    bool has_classic_objects;
    XmlSettings settings;
    Map node_classes; /* from a DOM class to the one that is registered for it */
    Map doctypes;     /* all that it has had */
    xmlHashTable *namespaces;
} XmlDocument;

/* NULL for a node without a document. */
static inline XmlDocument *xml_document_of(const xmlNode *node)
{
    return node->doc ? node->doc->_private : NULL;
}

static inline bool xml_is_living(const xmlNode *node)
{
    const XmlDocument *document = xml_document_of(node);
    return document && document->is_living;
}

static inline bool xml_is_document(const xmlNode *node)
{
    return node->type == XML_DOCUMENT_NODE || node->type == XML_HTML_DOCUMENT_NODE;
}

static inline bool xml_is_text(const xmlNode *node)
{
    return node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE;
}

/* The first handle on a tree that is new from the library takes it over. */
XmlHandle *xml_hold(xmlNode *node);
/* `handle` may be NULL. Runs no PHP code. */
void xml_release(XmlHandle *handle);
/* False after an Error if its document is locked. */
bool xml_check_unlocked(const xmlNode *node);

/* What an entity stands for must not change, or it could come to contain itself. */
bool xml_is_within_entity(const xmlNode *node);

/* Between these two no node is freed, for library code that keeps pointers across a call of PHP code. */
void xml_freeze(void);
void xml_thaw(void);
bool xml_is_frozen(void);
/* After the library itself has added or replaced nodes. */
void xml_note_foreign_change(xmlDoc *tree);

/* Document order within `root`, not entering attributes, entity references or DTDs. NULL at the end. */
xmlNode *xml_next_node(const xmlNode *node, const xmlNode *root);
xmlNode *xml_next_after_subtree(const xmlNode *node, const xmlNode *root);

/* Takes the node out of its parent, if it has one. The caller must link, hold or discard it. */
void xml_unlink(xmlNode *node);
/* Unlinks it, and frees it unless it has a handle. */
void xml_discard(xmlNode *node);
void xml_discard_children(xmlNode *parent);
/* Puts an unlinked node before `next`, or last. An attribute goes among the attributes. */
void xml_link(xmlNode *parent, xmlNode *node, xmlNode *next);
/* Unlinks the node and gives it to another document. */
void xml_adopt(xmlNode *node, xmlDoc *tree);

/* Replaces the text of a node of any kind. The second takes entity references for what they mean. */
void xml_set_text(xmlNode *node, Span text);
void xml_set_markup_text(xmlNode *node, Span text);
/* Sets or adds an attribute; `ns` may be NULL. */
xmlAttr *xml_set_attribute(xmlNode *element, xmlNs *ns, const xmlChar *name, Span value);
/* Not one that the DTD merely implies. */
xmlAttr *xml_find_attribute(const xmlNode *element, const xmlChar *uri, const xmlChar *name);
void xml_set_is_id(xmlAttr *attribute, bool is_id);

/* The document's own namespace of that prefix and URI, for a node that no declaration covers. */
xmlNs *xml_loose_namespace(xmlDoc *tree, const xmlChar *prefix, const xmlChar *uri);
/* Takes a declaration off the element. Nodes that used it keep their namespace. */
void xml_remove_declaration(xmlNode *element, xmlNs *declaration);
