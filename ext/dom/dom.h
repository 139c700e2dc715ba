/* The DOM's objects, each of which stands for a node of libxml2's; see ext/libxml/tree.h. */
#pragma once

#include "ext/dom/dom.stub.h"
#include "ext/dom/living/living.stub.h"
#include "ext/libxml/tree.h"

#define XMLNS_NAMESPACE XML_TEXT("http://www.w3.org/2000/xmlns/")

typedef enum DomError {
    DOM_OK,
    DOM_INDEX_SIZE = 1,
    DOM_HIERARCHY_REQUEST = 3,
    DOM_WRONG_DOCUMENT = 4,
    DOM_INVALID_CHARACTER = 5,
    DOM_NO_MODIFICATION_ALLOWED = 7,
    DOM_NOT_FOUND = 8,
    DOM_NOT_SUPPORTED = 9,
    DOM_IN_USE_ATTRIBUTE = 10,
    DOM_INVALID_STATE = 11,
    DOM_SYNTAX = 12,
    DOM_INVALID_MODIFICATION = 13,
    DOM_NAMESPACE = 14,
} DomError;

/* object.c */

typedef struct DomNode {
    XmlHandle *handle; /* NULL until it is constructed */
} DomNode;

static inline XmlHandle *dom_handle(Object *object)
{
    return NATIVE_STATE(DomNode, object)->handle;
}

/* Whether it is a Dom\Node, and whether it is that or a DOMNode. */
static inline bool dom_is_living(const Object *object)
{
    return object_class(object)->native == &native_Dom_Node;
}

static inline bool dom_is_node(const Object *object)
{
    return object_class(object)->native == &native_DOMNode || dom_is_living(object);
}

/* The node of either; NULL if it threw. Good until PHP code runs. */
xmlNode *dom_fetch(Object *object);
/* The node's one object, made if need be; null for NULL. */
Value dom_wrap(xmlNode *node);
/* Makes the object stand for a node that has none, in place of any other. */
void dom_bind(Object *object, xmlNode *node);
/* The same for a new document, which gets the settings of the one that `model` stands for, if any. */
void dom_replace_document(Object *object, xmlDoc *tree, Object *model);
/* A copy in `tree`, which may be another document; NULL if its kind has none. */
xmlNode *dom_copy_node(xmlNode *node, xmlDoc *tree, bool is_deep);

/* Throws a DOMException. */
Value dom_throw(DomError error);
/* The same, but only warns if the node's document is not strict. Gives false. */
Value dom_fail(const xmlNode *node, DomError error);

/* A DOMNameSpaceNode, which is a snapshot of a declaration. */
typedef struct DomNamespace {
    Object *element;   /* NULL until it is given one */
    Value prefix, uri; /* strings or null */
} DomNamespace;

Value dom_wrap_namespace(xmlNode *element, const xmlNs *declaration);

/* names.c */

typedef struct QualifiedName {
    String *prefix;       /* or NULL; owned */
    const xmlChar *local; /* within the whole name */
} QualifiedName;

bool dom_is_name(const String *name);
QualifiedName dom_split_name(const String *name);
/* Splits it too, even on failure. `uri` may be NULL. */
DomError dom_check_qualified_name(const String *name, const xmlChar *uri, QualifiedName *parts);
String *dom_qualified_name(const xmlNode *node);
/* The element's own declaration of the prefix, which is NULL for the default namespace. */
xmlNs *dom_find_declaration(const xmlNode *element, const xmlChar *prefix);
/* Declares it, under another prefix if that one is taken. NULL if the pair is reserved. */
xmlNs *dom_declare_namespace(xmlNode *element, const xmlChar *uri, const xmlChar *prefix);
/* A namespace with a prefix, as an attribute needs: in scope at the element, or else declared on it. */
xmlNs *dom_attribute_namespace(xmlNode *element, const xmlChar *uri, const xmlChar *prefix);
/* Sees to it that a declaration covers an element, or an attribute that is on one. */
void dom_declare_own_namespace(xmlNode *node);
/* After an insertion: drops the declarations that the new place makes needless, and adds the missing. */
void dom_reconcile_namespaces(xmlNode *node);

/* mutation.c */

bool dom_is_read_only(const xmlNode *node);
bool dom_may_have_children(const xmlNode *node);
/* Moves a node, or the children of a fragment, without any check. */
void dom_insert(xmlNode *parent, xmlNode *node, xmlNode *next);
/* Puts the attribute on the element. Gives the object of the one that it replaces, or null. */
Value dom_attach_attribute(xmlNode *element, xmlNode *attribute, xmlNode *next);

typedef struct DomPlace {
    xmlNode *parent, *next;
} DomPlace;

/* For "beforebegin" and its kin. Without a parent if there is no such place. */
DomPlace dom_adjacent_place(xmlNode *element, const String *where);

/* lists.c */

typedef enum ListKind {
    LIST_SNAPSHOT,
    LIST_CHILDREN,
    LIST_CHILD_ELEMENTS,
    LIST_ELEMENTS,
    LIST_ATTRIBUTES,
    LIST_ENTITIES,
    LIST_NOTATIONS,
} ListKind;

/* A live DOMNodeList or DOMNamedNodeMap. */
Value dom_list_new(ListKind kind, Object *owner);
/* Takes a list of objects. */
Value dom_list_of(Array *nodes, bool is_living);
int64_t dom_list_length(Object *list);
/* NULL where there is none to show. */
xmlNode *dom_first_child(const xmlNode *node);

/* node.c */

/* `node` may be NULL. */
bool dom_is_connected(const xmlNode *node);

/* text.c */

Value dom_text_content(const xmlNode *node);
/* In characters. */
int64_t dom_text_length(const xmlNode *node);

/* xpath.c */

Value dom_xpath_document(Object *xpath);
bool *dom_xpath_ignores_node_namespaces(Object *xpath);

/* properties.c: the hooks of every class with virtual properties. */

Value dom_get_virtual(Object *object, const Property *property);
Value dom_get_property(Object *object, String *name, Access access);
bool dom_set_property(Object *object, String *name, Value value);
bool dom_has_property(Object *object, String *name, PresenceTest test, bool *answer);
bool dom_unset_property(Object *object, String *name);
Array *dom_list_properties(Object *object, PropertyPurpose purpose);

#define DOM_PROPERTY_HOOKS \
    .get_property = dom_get_property, .get_virtual = dom_get_virtual, .set_property = dom_set_property, \
    .has_property = dom_has_property, .unset_property = dom_unset_property, \
    .properties = dom_list_properties
