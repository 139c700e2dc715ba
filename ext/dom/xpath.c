/* DOMXPath, and the PHP functions that its expressions may call. */
#include "ext/libxml/xpath.h"

#include "ext/dom/dom.h"
#include "ext/dom/living/living.h"
#include "vm/builtin/call.h"
#include "vm/object/callable.h"
#include "vm/object/closure.h"

#define PHP_NAMESPACE "http://php.net/xpath"

typedef struct DomXPath {
    XmlHandle *document;
    Array *namespaces; /* from prefixes to URIs */
    Array *functions;  /* from "{URI}name" to a Closure */
    bool allows_some_functions, allows_all_functions;
    bool ignores_node_namespaces;
} DomXPath;

static DomXPath *xpath_of(Object *object)
{
    return NATIVE_STATE(DomXPath, object);
}

static void init_xpath(Object *object)
{
    *xpath_of(object) = (DomXPath){.namespaces = array_empty(), .functions = array_empty()};
}

static void reset_xpath(Object *object)
{
    DomXPath old = *xpath_of(object);
    init_xpath(object);
    xml_release(old.document);
    array_release(old.namespaces);
    array_release(old.functions);
}

static void visit_xpath(Object *object, ChildVisitor *visit, void *data)
{
    visit(value_array(xpath_of(object)->functions), data);
}

#define XPATH_HOOKS \
    .size = sizeof(DomXPath), .init = init_xpath, .free = reset_xpath, .holds_external_memory = true, \
    .children = visit_xpath, DOM_PROPERTY_HOOKS

const NativeClass native_DOMXPath = {XPATH_HOOKS};
const NativeClass native_Dom_XPath = {XPATH_HOOKS};

Value dom_xpath_document(Object *xpath)
{
    const XmlHandle *document = xpath_of(xpath)->document;
    return dom_wrap(document ? document->node : NULL);
}

bool *dom_xpath_ignores_node_namespaces(Object *xpath)
{
    return &xpath_of(xpath)->ignores_node_namespaces;
}

Value php_DOMXPath___construct(Object *self, Object *document, bool uses_node_namespaces)
{
    reset_xpath(self);
    xmlNode *node = dom_fetch(document);
    if (!node)
        return value_thrown();
    xml_release(xpath_of(self)->document); /* a destructor may have constructed it meanwhile */
    xpath_of(self)->document = xml_hold(node);
    xpath_of(self)->ignores_node_namespaces = !uses_node_namespaces;
    return value_null();
}

static bool check_constructed(Object *self)
{
    if (!xpath_of(self)->document)
        throw_plain_error("Invalid XPath Context");
    return xpath_of(self)->document;
}

Value php_DOMXPath_registerNamespace(Object *self, String *prefix, String *uri)
{
    if (!check_constructed(self) || !prefix->length)
        return value_bool(false);
    array_set_string(&xpath_of(self)->namespaces, prefix, value_string(string_retain(uri)));
    return value_bool(true);
}

/* Results */

static Array *wrap_nodes(const xmlXPathObject *value)
{
    Array *nodes = array_new((size_t)xpath_node_count(value));
    for (int i = 0; i < xpath_node_count(value) && !exception_pending(); i++) {
        xmlNode *node = value->nodesetval->nodeTab[i];
        const xmlNs *ns = (xmlNs *)node; /* a copy, whose `next` is its element */
        if (node->type == XML_NAMESPACE_DECL && xml_is_living((xmlNode *)ns->next)) {
            throw_with_code(
                class_DOMException(), DOM_NOT_SUPPORTED,
                "The namespace axis is not well-defined in the living DOM specification. Use "
                "Dom\\Element::getInScopeNamespaces() or Dom\\Element::getDescendantNamespaces() instead.");
            break;
        }
        Value object =
            node->type == XML_NAMESPACE_DECL ? dom_wrap_namespace((xmlNode *)ns->next, ns) : dom_wrap(node);
        if (!value_is_thrown(object))
            array_push_reserved(nodes, object);
    }
    return nodes;
}

static Value scalar_of(const xmlXPathObject *value)
{
    switch (value->type) {
    case XPATH_BOOLEAN: return value_bool(value->boolval);
    case XPATH_NUMBER: return value_float(value->floatval);
    case XPATH_STRING: return xml_string(value->stringval);
    default: return value_null();
    }
}

/* Calls of PHP */

static String *function_key(const xmlChar *uri, const xmlChar *name)
{
    return string_printf("{%s}%s", xml_span(uri).data, name);
}

/* Borrowed; or NULL. */
static const Value *find_registered(const DomXPath *xpath, const xmlChar *uri, const xmlChar *name)
{
    String *key = function_key(uri, name);
    const Value *closure = array_find_name(xpath->functions, key);
    string_release(key);
    return closure;
}

static Array *pop_arguments(xmlXPathParserContext *run, int count, bool nodes_as_strings)
{
    Array *arguments = array_new((size_t)count);
    Value *slots = array_push_slots(arguments, (size_t)count);
    for (int i = 0; i < count; i++)
        slots[i] = value_null();
    for (int i = count - 1; i >= 0; i--) {
        xmlXPathObject *value = run->value; /* the evaluator keeps it until it is converted */
        if (value->type != XPATH_NODESET)
            slots[i] = scalar_of(value);
        else
            slots[i] = nodes_as_strings ? xml_take_string(xml2.xmlXPathCastToString(value))
                                        : value_array(wrap_nodes(value));
        xml2.xmlXPathFreeObject(xml2.valuePop(run));
    }
    return arguments;
}

/* NULL if it threw. A node lasts as long as the query, in which none is freed. */
static xmlXPathObject *to_xpath_value(Value value)
{
    if (value.type == TYPE_BOOL)
        return xml2.xmlXPathNewBoolean((int)value.integer);
    if (value.type == TYPE_OBJECT && dom_is_node(value.object)) {
        xmlNode *node = dom_fetch(value.object);
        return node ? xml2.xmlXPathNewNodeSet(node) : NULL;
    }
    if (value.type == TYPE_OBJECT)
        throw_type_error(
            "Only objects that are instances of DOM nodes can be converted to an XPath expression");
    String *text = exception_pending() ? NULL : value_to_string(value);
    xmlXPathObject *result = text ? xml2.xmlXPathNewString(xml_of(text)) : NULL;
    string_release_nullable(text);
    return result;
}

/* Takes the arguments. `function` is UNDEF if it threw already. */
static void answer(xmlXPathParserContext *run, Value function, Array *arguments)
{
    Callable callable = {0};
    String *reason = NULL;
    xmlXPathObject *value = NULL;
    if (!exception_pending() && callable_resolve(&callable, function, &reason) && xml_may_call_back()) {
        Value result = callable_call_array(&callable, arguments);
        value = to_xpath_value(result);
        if (value)
            xml2.valuePush(run, value);
        value_release(result);
    } else if (!exception_pending()) {
        throw_plain_error("Invalid callback %s, %s", function.string->data, reason->data);
    }
    string_release_nullable(reason);
    callable_release(&callable);
    array_release(arguments);
    if (!value)
        run->error = XPATH_EXPR_ERROR;
}

/* Borrowed; UNDEF if it threw. */
static Value function_named(const DomXPath *xpath, Value name)
{
    if (!xpath->allows_some_functions) {
        throw_plain_error("No callbacks were registered");
    } else if (name.type != TYPE_STRING) {
        throw_type_error("Handler name must be a string");
    } else if (xpath->allows_all_functions) {
        return name;
    } else {
        const Value *closure = find_registered(xpath, XML_TEXT(PHP_NAMESPACE), xml_of(name.string));
        if (closure)
            return *closure;
        throw_plain_error("No callback handler \"%s\" registered", name.string->data);
    }
    return value_undef();
}

static void call_by_name(xmlXPathParserContext *run, int count, bool nodes_as_strings)
{
    if (count == 0) {
        throw_plain_error("Function name must be passed as the first argument");
        run->error = XPATH_EXPR_ERROR;
        return;
    }
    Array *arguments = pop_arguments(run, count - 1, nodes_as_strings);
    Value name = scalar_of(run->value);
    xml2.xmlXPathFreeObject(xml2.valuePop(run));
    answer(run, function_named(run->context->userData, name), arguments);
    value_release(name);
}

static void call_by_key(xmlXPathParserContext *run, int count)
{
    const xmlXPathContext *evaluator = run->context;
    const Value *closure = find_registered(evaluator->userData, evaluator->functionURI, evaluator->function);
    if (!closure)
        throw_plain_error("No callback handler \"%s\" registered", evaluator->function);
    answer(run, closure ? *closure : value_undef(), pop_arguments(run, count, false));
}

static void call_with_nodes(xmlXPathParserContext *run, int count)
{
    if (!SHIELDED(call_by_name(run, count, false)))
        run->error = XPATH_EXPR_ERROR;
}

static void call_with_strings(xmlXPathParserContext *run, int count)
{
    if (!SHIELDED(call_by_name(run, count, true)))
        run->error = XPATH_EXPR_ERROR;
}

static void call_registered(xmlXPathParserContext *run, int count)
{
    if (!SHIELDED(call_by_key(run, count)))
        run->error = XPATH_EXPR_ERROR;
}

static bool is_registered(const DomXPath *xpath, const xmlChar *uri, const xmlChar *name)
{
    volatile bool is_found = false;
    SHIELDED(is_found = find_registered(xpath, uri, name));
    return is_found;
}

static xmlXPathFunction find_function(void *xpath, const xmlChar *name, const xmlChar *uri)
{
    if (!xml_is(uri, PHP_NAMESPACE))
        return uri && is_registered(xpath, uri, name) ? call_registered : NULL;
    if (xml_is(name, "function"))
        return call_with_nodes;
    return xml_is(name, "functionString") ? call_with_strings : NULL;
}

static void register_function(Object *self, const xmlChar *uri, const String *name, const Callable *callable)
{
    String *key = function_key(uri, xml_of(name));
    array_set_name(&xpath_of(self)->functions, key,
                   value_object(closure_from_callee(callable->func, callable->context)));
    string_release(key);
}

/* Under its own name if `name` is NULL. */
static void allow_function(Object *self, String *name, Value function, bool is_in_array)
{
    Callable callable;
    String *reason = NULL;
    if (!callable_resolve(&callable, function, &reason)) {
        if (!exception_pending())
            throw_argument_type_error(1,
                                      is_in_array ? "must be an array with valid callbacks as values, %s"
                                                  : "must be a callable, %s",
                                      reason->data);
        string_release_nullable(reason);
        return;
    }
    name = name ? string_retain(name) : value_to_string(function);
    if (name && (!name->length || string_has_nul(name)))
        throw_argument_value_error(1, "must be an array containing valid callback names");
    else if (name)
        register_function(self, XML_TEXT(PHP_NAMESPACE), name, &callable);
    string_release_nullable(name);
    callable_release(&callable);
}

Value php_DOMXPath_registerPhpFunctions(Object *self, Value allowed)
{
    if (allowed.type == TYPE_STRING && (!allowed.string->length || string_has_nul(allowed.string)))
        return throw_argument_value_error(1, "must be a valid callback name");
    if (allowed.type == TYPE_STRING)
        allow_function(self, NULL, allowed, false);
    array_each(entry, allowed.type == TYPE_ARRAY ? allowed.array : array_empty()) {
        if (!exception_pending())
            allow_function(self, entry_key(entry).string, entry_value(entry), true);
    }
    xpath_of(self)->allows_some_functions = true;
    xpath_of(self)->allows_all_functions = allowed.type == TYPE_NULL;
    return value_null();
}

Value php_DOMXPath_registerPhpFunctionNS(Object *self, String *uri, String *name, const Callable *callable)
{
    if (string_is(uri, PHP_NAMESPACE))
        return throw_argument_value_error(1,
                                          "must not be \"" PHP_NAMESPACE "\" because it is reserved by PHP");
    if (!xml_start())
        return value_thrown();
    if (xml2.xmlValidateNCName(xml_of(name), 0) != 0)
        return throw_argument_value_error(2, "must be a valid callback name");
    register_function(self, xml_of(uri), name, callable);
    return value_null();
}

/* Queries */

static Value evaluate(Object *self, const String *expression, Object *context, Value uses_node_namespaces,
                      bool wants_list)
{
    DomXPath *xpath = xpath_of(self);
    if (!check_constructed(self) || !xml_check_unlocked(xpath->document->node))
        return value_thrown();
    xmlDoc *tree = xpath->document->node->doc;
    xmlNode *node = context ? dom_fetch(context) : xml2.xmlDocGetRootElement(tree);
    if (exception_pending())
        return value_thrown();
    if (node && node->doc != tree)
        return throw_plain_error("Node from wrong document");
    bool uses_context = uses_node_namespaces.type == TYPE_BOOL ? uses_node_namespaces.integer
                                                               : !xpath->ignores_node_namespaces;
    bool is_living = xml_is_living((xmlNode *)tree);
    Array *namespaces = is_living && uses_context && node ? living_prefixes_in_scope(node) : array_empty();
    array_add_missing(&namespaces, xpath->namespaces);
    XPathResult result =
        xpath_evaluate((XPathQuery){expression, tree, node, namespaces, uses_context, find_function, xpath});
    array_release(namespaces);
    if (is_living && !result.value && !exception_pending())
        throw_plain_error("Could not evaluate XPath expression");
    Value value = value_bool(false);
    if (result.value)
        value = wants_list || result.value->type == XPATH_NODESET
                    ? dom_list_of(wrap_nodes(result.value), is_living)
                    : scalar_of(result.value);
    xpath_finish(result);
    return value;
}

/* The last parameter's default is the property, though Reflection shows `true`. */
static Value if_passed(bool uses_node_namespaces)
{
    return builtin_argument_count() > 2 ? value_bool(uses_node_namespaces) : value_undef();
}

Value php_DOMXPath_evaluate(Object *self, String *expression, Object *context, bool uses_node_namespaces)
{
    return evaluate(self, expression, context, if_passed(uses_node_namespaces), false);
}

Value php_DOMXPath_query(Object *self, String *expression, Object *context, bool uses_node_namespaces)
{
    return evaluate(self, expression, context, if_passed(uses_node_namespaces), true);
}

Value php_DOMXPath_quote(Class *called, String *text)
{
    if (string_has_nul(text))
        return throw_argument_value_error(1, "must not contain any null bytes");
    if (!strchr(text->data, '\''))
        return value_string(string_printf("'%s'", text->data));
    if (!strchr(text->data, '"'))
        return value_string(string_printf("\"%s\"", text->data));
    StringBuilder result = {0};
    builder_append(&result, SPAN("concat("));
    for (const char *rest = text->data; *rest;) {
        size_t without_single = strcspn(rest, "'");
        size_t without_double = strcspn(rest, "\"");
        char quote = without_single > without_double ? '\'' : '"';
        Span piece = {rest, MAX(without_single, without_double)};
        rest += piece.length;
        builder_printf(&result, "%c%.*s%c%c", quote, SPAN_ARGS(piece), quote, *rest ? ',' : ')');
    }
    return value_string(builder_finish(&result));
}
