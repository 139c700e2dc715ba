/* How each virtual property is read and written. One accessor serves all classes that declare its name. */
#pragma once

#include "ext/dom/dom.h"

typedef struct DomAccessor {
    const char *name;
    Value (*get)(xmlNode *node);
    void (*set)(xmlNode *node, Value value); /* of the declared type; NULL if it is read-only */
    bool is_deprecated;
} DomAccessor;

/* Ended by one without a name. */
extern const DomAccessor dom_accessors[];
