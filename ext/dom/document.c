/* Loading and saving. */
#include "ext/dom/dom.h"
#include "ext/dom/living/living.h"
#include "ext/libxml/xpath.h"

static XmlSettings settings_of(const xmlNode *node)
{
    return xml_document_of(node)->settings;
}

static int parser_options(XmlSettings settings)
{
    return (settings.validates_on_parse ? XML_PARSE_DTDVALID : 0) |
           (settings.resolves_externals ? XML_PARSE_DTDATTR : 0) |
           (settings.substitutes_entities ? XML_PARSE_NOENT : 0) |
           (settings.drops_white_space ? XML_PARSE_NOBLANKS : 0) |
           (settings.recovers ? XML_PARSE_RECOVER : 0);
}

static Value load(Object *self, XmlSource source, int64_t options)
{
    if (!source.text->length)
        return throw_argument_value_error(1, "must not be empty");
    if (source.is_file && string_has_nul(source.text))
        return throw_argument_value_error(1, "must not contain any null bytes");
    if (options != (int)options) {
        builtin_warning("Invalid options");
        return value_bool(false);
    }
    source.is_for_dom = true;
    source.options = (int)options;
    if (dom_handle(self) && !source.is_html)
        source.options |= parser_options(settings_of(dom_handle(self)->node));
    source.text =
        source.is_file && !source.is_html ? xml_resolve_path(source.text) : string_retain(source.text);
    xmlDoc *tree = xml_parse_document(source);
    string_release(source.text);
    if (tree)
        dom_replace_document(self, tree, self);
    return value_bool(tree);
}

Value php_DOMDocument_load(Object *self, String *filename, int64_t options)
{
    return load(self, (XmlSource){filename, .is_file = true}, options);
}

Value php_DOMDocument_loadXML(Object *self, String *source, int64_t options)
{
    return load(self, (XmlSource){source}, options);
}

Value php_DOMDocument_loadHTMLFile(Object *self, String *filename, int64_t options)
{
    return load(self, (XmlSource){filename, .is_file = true, .is_html = true}, options);
}

Value php_DOMDocument_loadHTML(Object *self, String *source, int64_t options)
{
    return load(self, (XmlSource){source, .is_html = true}, options);
}

Value php_DOMDocumentFragment_appendXML(Object *self, String *data)
{
    xmlNode *fragment = dom_fetch(self);
    if (!fragment)
        return value_thrown();
    if (dom_is_read_only(fragment))
        return dom_fail(fragment, DOM_NO_MODIFICATION_ALLOWED);
    xmlNode *list = NULL;
    bool is_parsed = xml2.xmlParseBalancedChunkMemory(fragment->doc, NULL, NULL, 0, xml_of(data), &list) == 0;
    for (xmlNode *next; list; list = next) {
        next = list->next;
        xml_link(fragment, list, NULL);
        if (xml_is_living(fragment))
            living_convert(list);
    }
    xml_report_errors();
    return value_bool(is_parsed);
}

/* Saving. The text is whole before a stream sees any of it, since a stream may run PHP code. */

/* The node to save; NULL after a failure. */
static xmlNode *node_to_save(Object *self, Object *given)
{
    xmlNode *document = dom_fetch(self);
    xmlNode *node = document && given ? dom_fetch(given) : document;
    if (node && node->doc != document->doc) {
        dom_fail(document, DOM_WRONG_DOCUMENT);
        return NULL;
    }
    return node;
}

static String *xml_text(xmlNode *node, bool is_whole, int64_t wanted)
{
    int options = (int)(wanted & (XML_SAVE_NO_EMPTY | XML_SAVE_NO_DECL)) | XML_SAVE_AS_XML |
                  (settings_of(node).formats_output ? XML_SAVE_FORMAT : 0);
    if (xml_is_living(node))
        return living_serialize(node, options);
    String *text =
        is_whole ? xml_serialize_document(node->doc, options) : xml_serialize_node(node, options, NULL);
    xml_report_errors();
    return text;
}

Value php_DOMDocument_saveXML(Object *self, Object *given, int64_t options)
{
    xmlNode *node = node_to_save(self, given);
    if (!node)
        return value_bool(false);
    String *text = xml_text(node, !given, options);
    if (!text && !exception_pending())
        builtin_warning("Could not save document");
    return value_string_or_false(text);
}

Value php_DOMDocument_save(Object *self, String *filename, int64_t options)
{
    if (!filename->length)
        return throw_argument_value_error(1, "must not be empty");
    xmlNode *document = dom_fetch(self);
    return count_or_false(
        document ? xml_write_file(filename, xml_text(document, true, options & XML_SAVE_NO_EMPTY)) : -1);
}

static Value html_of_document(xmlDoc *tree, bool formats)
{
    xmlChar *text = NULL;
    int length = 0;
    xml2.htmlDocDumpMemoryFormat(tree, &text, &length, formats);
    XmlGuard *guard = xml_guard(*xml2.xmlFree, text);
    Value result = length ? value_from_span((Span){(const char *)text, (size_t)length}) : value_bool(false);
    xml_guard_end(guard);
    return result;
}

static Value html_of_node(xmlNode *node, bool formats)
{
    XmlSink sink = xml_sink_open(NULL);
    bool is_fragment = node->type == XML_DOCUMENT_FRAG_NODE;
    for (xmlNode *part = is_fragment ? node->children : node; part; part = is_fragment ? part->next : NULL)
        xml2.htmlNodeDumpFormatOutput(sink.buffer, node->doc, part, NULL, formats);
    return value_string_or_false(xml_sink_finish(sink));
}

Value php_DOMDocument_saveHTML(Object *self, Object *given)
{
    xmlNode *node = node_to_save(self, given);
    if (!node)
        return value_bool(false);
    bool formats = settings_of(node).formats_output;
    Value text = given ? html_of_node(node, formats) : html_of_document(node->doc, formats);
    xml_report_errors();
    return text;
}

Value php_DOMDocument_saveHTMLFile(Object *self, String *filename)
{
    if (!filename->length)
        return throw_argument_value_error(1, "must not be empty");
    xmlNode *document = dom_fetch(self);
    if (!document)
        return value_thrown();
    /* The library rewrites the <meta> that names the encoding, so it gets a copy. */
    xmlDoc *copy = xml2.xmlCopyDoc(document->doc, true);
    XmlGuard *guard = XML_GUARD(xml2.xmlFreeDoc, copy);
    Value encoding = xml_string_or_null(xml2.htmlGetMetaEncoding(copy));
    int count = xml2.htmlSaveFileFormat(filename->data, copy,
                                        encoding.type == TYPE_STRING ? encoding.string->data : NULL,
                                        settings_of(document).formats_output);
    value_release(encoding);
    xml_guard_end(guard);
    xml_report_errors();
    return count_or_false(count);
}

/* Canonical XML */

typedef struct Canonical {
    bool is_exclusive, has_comments;
    Array *xpath, *prefixes; /* or NULL */
    uint32_t xpath_position; /* among the arguments */
} Canonical;

static int is_within(void *root, xmlNode *node, xmlNode *parent)
{
    if (node == root)
        return true;
    while (parent && parent != root)
        parent = parent->parent;
    return parent != NULL;
}

/* Whether the library accepts the node: one that it refuses fails the job even if it is not to be shown. */
static bool is_canonicalizable(const xmlNode *node)
{
    if (node->type != XML_ELEMENT_NODE)
        return node->type != XML_ENTITY_REF_NODE && node->type != XML_ENTITY_NODE;
    for (const xmlNs *declaration = node->nsDef; declaration; declaration = declaration->next) {
        if (!declaration->href || !declaration->href[0])
            continue;
        xmlURI *uri = xml2.xmlParseURI((const char *)declaration->href);
        bool is_absolute = uri && uri->scheme && uri->scheme[0];
        xml2.xmlFreeURI(uri);
        if (!is_absolute)
            return false;
    }
    return true;
}

static bool are_canonicalizable(const xmlNode *document)
{
    for (const xmlNode *node = document->children; node;) {
        if (!is_canonicalizable(node))
            return false;
        if (node->type == XML_ELEMENT_NODE && node->children) {
            node = node->children;
            continue;
        }
        while (!node->next && node->parent != document)
            node = node->parent;
        node = node->next;
    }
    return true;
}

/* The links by which a node and each of its ancestors reach their siblings. */
typedef struct Pruning {
    size_t count;
    struct SiblingLinks {
        xmlNode *node, *first, *next;
    } links[];
} Pruning;

static void restore_siblings(void *data)
{
    Pruning *pruning = data;
    for (size_t i = 0; i < pruning->count; i++) {
        pruning->links[i].node->parent->children = pruning->links[i].first;
        pruning->links[i].node->next = pruning->links[i].next;
    }
    heap_free(pruning, sizeof(Pruning) + pruning->count * sizeof(struct SiblingLinks));
}

/*
 * The library works through the whole document, allocating for each element, to show any part of it. Until
 * the guard ends, it finds only `root` and its ancestors.
 */
static XmlGuard *hide_all_but(xmlNode *root)
{
    size_t count = 0;
    const xmlNode *top = root;
    bool is_child = root->type == XML_ELEMENT_NODE || root->type == XML_TEXT_NODE;
    for (; is_child && top && (top == root || top->type == XML_ELEMENT_NODE); top = top->parent)
        count++;
    if (!is_child || top != (xmlNode *)root->doc || !are_canonicalizable(top))
        return xml_guard(restore_siblings, NULL);
    Pruning *pruning = heap_alloc(sizeof(Pruning) + count * sizeof(struct SiblingLinks));
    pruning->count = count;
    XmlGuard *guard = xml_guard(restore_siblings, pruning);
    for (size_t i = 0; i < count; i++, root = root->parent) {
        pruning->links[i] = (struct SiblingLinks){root, root->parent->children, root->next};
        root->parent->children = root;
        root->next = NULL;
    }
    return guard;
}

/* Of `nodes` if they are given, otherwise of all within `root`. */
static String *canonical_text(xmlNode *root, xmlNodeSet *nodes, Canonical how)
{
    size_t size = ((how.prefixes ? array_count(how.prefixes) : 0) + 1) * sizeof(xmlChar *);
    xmlChar **prefixes = heap_alloc_zeroed(size);
    size_t count = 0;
    array_each(entry, how.prefixes && how.is_exclusive ? how.prefixes : array_empty()) {
        if (entry_value(entry).type == TYPE_STRING)
            prefixes[count++] = (xmlChar *)entry_value(entry).string->data;
    }
    XmlGuard *declarations = living_lend_declarations(root->doc);
    XmlSink sink = xml_sink_open(NULL);
    XmlGuard *hidden = hide_all_but(nodes ? (xmlNode *)root->doc : root);
    int status =
        nodes ? xml2.xmlC14NDocSaveTo(root->doc, nodes, how.is_exclusive, count ? prefixes : NULL,
                                      how.has_comments, sink.buffer)
              : xml2.xmlC14NExecute(root->doc, xml_is_document(root) ? NULL : is_within, root,
                                    how.is_exclusive, count ? prefixes : NULL, how.has_comments, sink.buffer);
    xml_guard_end(hidden);
    xml_guard_end(declarations);
    heap_free(prefixes, size);
    String *text = xml_sink_finish(sink);
    if (status < 0)
        string_release_nullable(text);
    return status < 0 ? NULL : text;
}

static String *canonical_selection(xmlNode *node, Canonical how)
{
    const Value *query = array_find_name(how.xpath, LITERAL("query"));
    const Value *namespaces = array_find_name(how.xpath, LITERAL("namespaces"));
    if (!query)
        throw_argument_value_error(how.xpath_position, "must have a \"query\" key");
    else if (value_deref(*query).type != TYPE_STRING)
        throw_argument_type_error(how.xpath_position, "\"query\" option must be a string, %s given",
                                  value_name(value_deref(*query)));
    if (exception_pending())
        return NULL;
    bool has_namespaces = namespaces && value_deref(*namespaces).type == TYPE_ARRAY;
    XPathResult result = xpath_evaluate((XPathQuery){value_deref(*query).string, node->doc, node,
                                                     has_namespaces ? value_deref(*namespaces).array : NULL});
    xmlNodeSet none = {0};
    String *text = NULL;
    if (result.value && result.value->type == XPATH_NODESET)
        text = canonical_text(node, result.value->nodesetval ? result.value->nodesetval : &none, how);
    else if (!exception_pending())
        throw_plain_error("XPath query did not return a nodeset");
    xpath_finish(result);
    return text;
}

static String *canonicalize(Object *self, Canonical how)
{
    if (how.prefixes && !how.is_exclusive &&
        !builtin_notice("Inclusive namespace prefixes only allowed in exclusive mode."))
        return NULL;
    xmlNode *node = dom_fetch(self);
    if (node && !node->doc)
        throw_plain_error("Node must be associated with a document");
    else if (node && xml_is_living(node) && !dom_is_connected(node))
        throw_with_code(class_DOMException(), DOM_HIERARCHY_REQUEST,
                        "Canonicalization can only happen on nodes attached to a document.");
    if (exception_pending())
        return NULL;
    String *text = how.xpath ? canonical_selection(node, how) : canonical_text(node, NULL, how);
    xml_report_errors();
    return text;
}

Value php_DOMNode_C14N(Object *self, bool exclusive, bool with_comments, Array *xpath, Array *prefixes)
{
    return value_string_or_false(
        canonicalize(self, (Canonical){exclusive, with_comments, xpath, prefixes, 3}));
}

Value php_DOMNode_C14NFile(Object *self, String *uri, bool exclusive, bool with_comments, Array *xpath,
                           Array *prefixes)
{
    return count_or_false(
        xml_write_file(uri, canonicalize(self, (Canonical){exclusive, with_comments, xpath, prefixes, 4})));
}
