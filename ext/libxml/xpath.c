#include "ext/libxml/xpath.h"

#include "ext/libxml/state.h"

/* The evaluator gets copies, since a function that it calls may change the declarations. */
static Array *namespaces_of(XPathQuery query)
{
    Array *all = array_empty();
    const xmlNode *node = query.uses_context_namespaces ? query.context : NULL;
    for (; node; node = node->parent) {
        for (const xmlNs *ns = node->type == XML_ELEMENT_NODE ? node->nsDef : NULL; ns; ns = ns->next) {
            if (ns->prefix && !array_find_span(all, xml_span(ns->prefix)))
                array_set_span(&all, xml_span(ns->prefix), xml_string(ns->href));
        }
    }
    if (query.namespaces)
        array_add_missing(&all, query.namespaces);
    return all;
}

static size_t namespace_list_size(const Array *namespaces)
{
    return (array_count(namespaces) + 1) * (sizeof(xmlNs *) + sizeof(xmlNs));
}

static void lend_namespaces(xmlXPathContext *evaluator, const Array *namespaces)
{
    evaluator->namespaces = heap_alloc_zeroed(namespace_list_size(namespaces));
    evaluator->nsNr = 0;
    xmlNs *ns = (xmlNs *)(evaluator->namespaces + array_count(namespaces) + 1);
    array_each(entry, namespaces) {
        if (!entry_key(entry).string || entry_value(entry).type != TYPE_STRING)
            continue;
        *ns = (xmlNs){.type = XML_NAMESPACE_DECL,
                      .prefix = xml_of(entry_key(entry).string),
                      .href = xml_of(entry_value(entry).string)};
        evaluator->namespaces[evaluator->nsNr++] = ns++;
    }
}

/* Making an evaluator costs more than most queries, so the request keeps one. */
static void put_evaluator_back(void *evaluator)
{
    XmlState *state = xml_state();
    if (state->spare_evaluator)
        xml2.xmlXPathFreeContext(evaluator);
    else
        state->spare_evaluator = evaluator;
}

static xmlXPathContext *new_evaluator(void)
{
    enum { DEFAULT_LIMITS = -1 };
    xmlXPathContext *evaluator = xml2.xmlXPathNewContext(NULL);
    xml2.xmlXPathContextSetCache(evaluator, true, DEFAULT_LIMITS, 0); /* it reuses intermediate values */
    return evaluator;
}

static xmlXPathContext *take_evaluator(XPathQuery query)
{
    XmlState *state = xml_state();
    xmlXPathContext *evaluator = state->spare_evaluator ? state->spare_evaluator : new_evaluator();
    state->spare_evaluator = NULL;
    evaluator->doc = query.tree;
    evaluator->node = query.context;
    evaluator->contextSize = evaluator->proximityPosition = -1;
    evaluator->depth = 0;
    evaluator->userData = evaluator->funcLookupData = query.data;
    evaluator->funcLookupFunc = query.find_function;
    return evaluator;
}

/* On the axes `following` and `preceding`, the library would go from a reference into the DTD, and around
 * again. */
static bool may_circle(XPathQuery query)
{
    const XmlDocument *document = query.tree->_private;
    const char *text = query.expression->data;
    return ((query.tree->intSubset && query.tree->intSubset->entities) || query.tree->extSubset ||
            document->doctypes.count) &&
           (strstr(text, "following") || strstr(text, "preceding"));
}

static void connect_references(xmlNode *root, bool is_connected)
{
    while (root && root->parent)
        root = root->parent;
    for (xmlNode *node = root; node; node = xml_next_node(node, root)) {
        if (node->type == XML_ENTITY_REF_NODE)
            node->children = node->last =
                is_connected ? (xmlNode *)xml2.xmlGetDocEntity(node->doc, node->name) : NULL;
    }
}

/* Expressions that have been evaluated without an error. One is compiled when it comes again. */
enum { KNOWN_EXPRESSIONS = 64, LONGEST_KNOWN_EXPRESSION = 1024 };

typedef struct KnownExpression {
    String *text;
    xmlXPathCompExpr *compiled;
} KnownExpression;

static void forget_expression(KnownExpression *known)
{
    if (known->compiled)
        xml2.xmlXPathFreeCompExpr(known->compiled);
    string_release_nullable(known->text);
    *known = (KnownExpression){0};
}

static void forget_expressions(void *state)
{
    for (size_t i = 0; i < KNOWN_EXPRESSIONS; i++)
        forget_expression((KnownExpression *)state + i);
}

static RequestState expressions_state = {.size = KNOWN_EXPRESSIONS * sizeof(KnownExpression),
                                         .finish = forget_expressions};

/* A compiled expression would keep what a prefix once meant. Without one it also calls no PHP code. */
static bool may_have_prefix(const String *expression)
{
    for (const char *colon = expression->data; (colon = strchr(colon, ':')); colon += 2) {
        if (colon[1] != ':')
            return true;
    }
    return false;
}

static xmlXPathObject *evaluate_text(xmlXPathContext *evaluator, const String *expression)
{
    xmlXPathParserContext *run = xml2.xmlXPathNewParserContext(xml_of(expression), evaluator);
    XmlGuard *guard = XML_GUARD(xml2.xmlXPathFreeParserContext, run);
    xml2.xmlXPathEvalExpr(run);
    xmlXPathObject *value = run->error == XPATH_EXPRESSION_OK ? xml2.valuePop(run) : NULL;
    xml_guard_end(guard);
    return value;
}

static xmlXPathObject *evaluate(xmlXPathContext *evaluator, const String *expression)
{
    if (expression->length > LONGEST_KNOWN_EXPRESSION || may_have_prefix(expression))
        return evaluate_text(evaluator, expression);
    KnownExpression *known =
        (KnownExpression *)request_state(&expressions_state) + string_hash(expression) % KNOWN_EXPRESSIONS;
    if (known->text && string_equal(known->text, expression)) {
        if (!known->compiled)
            known->compiled = xml2.xmlXPathCtxtCompile(evaluator, xml_of(expression));
        return xml2.xmlXPathCompiledEval(known->compiled, evaluator);
    }
    xmlXPathObject *value = evaluate_text(evaluator, expression);
    if (value) {
        forget_expression(known);
        known->text = string_retain((String *)expression);
    }
    return value;
}

XPathResult xpath_evaluate(XPathQuery query)
{
    xml_freeze();
    xmlXPathContext *evaluator = take_evaluator(query);
    XmlGuard *evaluator_guard = xml_guard(put_evaluator_back, evaluator);
    Array *namespaces = namespaces_of(query);
    lend_namespaces(evaluator, namespaces);

    bool disconnects = may_circle(query);
    if (disconnects)
        connect_references(query.context, false);
    xmlXPathObject *value = evaluate(evaluator, query.expression);
    if (disconnects)
        connect_references(query.context, true);

    heap_free(evaluator->namespaces, namespace_list_size(namespaces));
    array_release(namespaces);
    xml_guard_end(evaluator_guard);
    XmlGuard *guard = XML_GUARD(xml2.xmlXPathFreeObject, value);
    return (XPathResult){xml_report_errors() ? value : NULL, guard};
}

void xpath_finish(XPathResult result)
{
    xml_guard_end(result.guard);
    xml_thaw();
}
