/*
 * The classes of the Dom namespace, which follow the living standard where the classic ones do not.
 *
 * In their documents a declaration is an ordinary attribute, and a node's namespace owes nothing to any
 * declaration: each is one of the document's loose ones. The serializer declares what is missing.
 */
#pragma once

#include "ext/dom/dom.h"

#define HTML_NAMESPACE XML_TEXT("http://www.w3.org/1999/xhtml")

static inline const xmlChar *uri_of(const xmlNode *node)
{
    return node->ns ? node->ns->href : NULL;
}

static inline const xmlChar *prefix_of(const xmlNode *node)
{
    return node->ns ? node->ns->prefix : NULL;
}

/* Whether it is an element of HTML; of that name, unless that is NULL. */
static inline bool living_is_html(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && xml_equal(uri_of(node), HTML_NAMESPACE) &&
           (!name || xml_equal(node->name, (const xmlChar *)name));
}

#define living_throw(error, ...) throw_with_code(class_DOMException(), error, __VA_ARGS__)

/* documents.c */

Class *living_class_for(const xmlNode *node);
/* For one that has no document yet. */
Value living_wrap_doctype(xmlNode *doctype);
/* A copy of a node from any document, unlinked; NULL if its kind has none. */
xmlNode *living_copy(xmlNode *node, xmlDoc *tree, bool is_deep);

/* namespaces.c */

/* Turns the declarations that the library has made into attributes. */
void living_convert(xmlNode *root);
void living_add_declarations(xmlNode *element, const xmlNs *declarations);
/* The other way, for the library's validators and canonical form, until the guard ends. Takes any document.
 */
XmlGuard *living_lend_declarations(xmlDoc *tree);
/* From each prefix, "" for the default, to its URI. */
Array *living_prefixes_in_scope(const xmlNode *node);
bool living_has_qualified_name(const xmlNode *node, const String *name);
/* The standard's "validate and extract". False if it threw. */
bool living_resolve_name(xmlDoc *tree, const String *uri, const String *name, xmlNs **ns,
                         const xmlChar **local);

/* elements.c */

/* Of one without a namespace; or NULL. */
String *living_attribute_value(const xmlNode *element, const xmlChar *name);

/* mutation.c */

typedef struct Insertion {
    const xmlNode *parent;
    VarArgs nodes;           /* objects and strings */
    const xmlNode *next;     /* or NULL */
    const xmlNode *replaced; /* or NULL */
    bool replaces_all;
} Insertion;

/* False if it threw. */
bool living_check_insertion(Insertion insertion);
/* A fragment of what the markup means within `context`; NULL if it threw. Runs no PHP code. */
xmlNode *living_parse_markup(const xmlNode *context, const String *markup);

/* serializer.c: these give NULL if they threw. */

/* With XML_SAVE_ options. */
String *living_serialize(xmlNode *node, int options);
/* As outerHTML and innerHTML, which must be well-formed. */
String *living_markup(const xmlNode *element, bool is_outer);

void living_append_escaped(StringBuilder *builder, Span text, bool is_attribute);

/* tokens.c */

/* Without repeats. */
Array *living_split_tokens(Span text);
bool living_has_token(Span text, Span token);
bool living_has_class(const xmlNode *element, Span name);
Value living_tokens_new(Object *element);
Value living_tokens_text(Object *list);
void living_set_tokens_text(Object *list, const String *text);
