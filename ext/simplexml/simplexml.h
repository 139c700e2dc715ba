/*
 * A SimpleXMLElement is a view from one node: of the node itself, or of a selection of its children or
 * attributes. Where a single node is wanted, a selection stands for its first.
 */
#pragma once

#include "ext/libxml/tree.h"
#include "ext/simplexml/simplexml.stub.h"

typedef enum ViewKind {
    VIEW_NODE,
    VIEW_NAMED_CHILDREN, /* $parent->name */
    VIEW_CHILDREN,
    VIEW_ATTRIBUTES,
} ViewKind;

/* Its strings are owned by a View, and borrowed elsewhere. */
typedef struct Selection {
    ViewKind kind;
    String *name;  /* or NULL for any */
    String *space; /* a namespace's URI or prefix; NULL for nodes without a prefix */
    bool is_prefix;
} Selection;

typedef struct View {
    XmlHandle *handle; /* NULL until it is constructed */
    Selection selection;
    Object *current;   /* of the iteration; or NULL */
    Array *namespaces; /* for XPath; or NULL */
} View;

static inline View *view_of(Object *object)
{
    return NATIVE_STATE(View, object);
}

/* view.c */

/* The node that it is a view from; NULL if it threw. Good until PHP code runs. */
xmlNode *view_fetch(Object *object);
/* The single node that it stands for; NULL if there is none, or if it threw. */
xmlNode *view_node(Object *object);
/* The same for an object of any class. */
xmlNode *simplexml_node_of(Object *object);
void view_bind(Object *object, xmlNode *node, Selection selection);
/* A new object of the same class. */
Value view_derive(Object *model, xmlNode *node, Selection selection);
/* One for the node itself, in the same namespace as `model`. */
Value view_derive_node(Object *model, xmlNode *node);

bool is_in_space(const Selection *selection, const xmlNode *node);
/* The first member from `node` on, among its siblings. */
xmlNode *next_selected(const Selection *selection, xmlNode *node);
xmlNode *first_selected(const Selection *selection, const xmlNode *parent);

/* NULL for the kinds of node that have none to show. */
static inline xmlNode *children_of(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE || xml_is_document(node)
               ? node->children
               : NULL;
}

static inline xmlNode *attributes_of(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE ? (xmlNode *)node->properties : NULL;
}

/* The text of the node's own children, without that of deeper ones. */
Value own_text(const xmlNode *node);

/* access.c: as the hooks of a NativeClass. */

Value view_get_dim(Object *object, Value key, Access access);
bool view_set_dim(Object *object, Value key, Value value);
bool view_has_dim(Object *object, Value key, PresenceTest test);
bool view_unset_dim(Object *object, Value key);
Value view_get_property(Object *object, String *name, Access access);
bool view_set_property(Object *object, String *name, Value value);
bool view_has_property(Object *object, String *name, PresenceTest test, bool *answer);
bool view_unset_property(Object *object, String *name);

/* A new last child of an element. */
xmlNode *append_element(xmlNode *parent, xmlNs *ns, const xmlChar *name);

/* table.c */

/* What a cast to array shows; NULL if it threw. */
Array *view_table(Object *object, bool is_for_debugging);
/* Whether that would have any element. */
bool view_has_content(Object *object);
