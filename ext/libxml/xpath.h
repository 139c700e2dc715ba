/* Evaluating XPath, for DOM and SimpleXML. */
#pragma once

#include "ext/libxml/tree.h"

typedef struct XPathQuery {
    const String *expression;
    xmlDoc *tree;
    xmlNode *context;
    const Array *namespaces;      /* from prefixes to URIs; or NULL */
    bool uses_context_namespaces; /* those in scope there, ahead of the others */
    xmlXPathFuncLookupFunc find_function;
    void *data; /* for find_function, and the evaluator's `userData` */
} XPathQuery;

/* No node is freed between xpath_evaluate and xpath_finish. */
typedef struct XPathResult {
    xmlXPathObject *value; /* NULL on failure */
    XmlGuard *guard;
} XPathResult;

/* Reports its errors. */
XPathResult xpath_evaluate(XPathQuery query);
void xpath_finish(XPathResult result);

static inline int xpath_node_count(const xmlXPathObject *value)
{
    return value->type == XPATH_NODESET && value->nodesetval ? value->nodesetval->nodeNr : 0;
}
