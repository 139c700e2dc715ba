/* How each virtual property is read and written. One accessor serves all classes that declare its name. */
#pragma once

#include "ext/dom/dom.h"

typedef struct DomAccessor {
    const char *name;
    Value (*get)(xmlNode *node);
    void (*set)(xmlNode *node, Value value); /* of the declared type; NULL if it is read-only */
    bool is_deprecated;
} DomAccessor;

/* Each is ended by one without a name. The second has those that differ in the Dom namespace. */
extern const DomAccessor dom_accessors[], living_accessors[];

/* The object whose property is being read. */
static inline Object *object_of(const xmlNode *node)
{
    return ((XmlHandle *)node->_private)->wrapper;
}

void dom_set_encoding(xmlNode *document, Value name);
void dom_set_version(xmlNode *document, Value version);
void dom_set_document_uri(xmlNode *document, Value uri);
void dom_set_markup_text(xmlNode *node, Value text);
