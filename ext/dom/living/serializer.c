/*
 * The XML serialization of the W3C's "DOM Parsing and Serialization". It keeps the declarations that the
 * tree has, and adds those that it lacks: a name takes a prefix that is in scope for its namespace if there
 * is one, its own for preference, and otherwise declares its own or an invented one.
 */
#include "ext/dom/living/living.h"

typedef struct Binding {
    String *prefix, *uri; /* owned */
    struct Binding *outer;
} Binding;

typedef struct Serializer {
    StringBuilder text;
    Binding *bindings; /* innermost first */
    int options;
    uint32_t invented_count;
    bool must_be_well_formed;
} Serializer;

/* What is known while a start tag is written. */
typedef struct Tag {
    const Binding *outer_bindings;
    const xmlChar *default_uri; /* for its children */
    String *declared_default;   /* by its attribute; or NULL */
    bool drops_declared_default;
} Tag;

static const char *escape_for(char byte, bool is_attribute)
{
    switch (byte) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return is_attribute ? "&quot;" : NULL;
    case '\t': return is_attribute ? "&#9;" : NULL;
    case '\n': return is_attribute ? "&#10;" : NULL;
    case '\r': return is_attribute ? "&#13;" : NULL;
    default: return NULL;
    }
}

void living_append_escaped(StringBuilder *builder, Span text, bool is_attribute)
{
    size_t start = 0;
    for (size_t at = 0; at < text.length; at++) {
        const char *escape = escape_for(text.data[at], is_attribute);
        if (escape) {
            builder_append(builder, (Span){text.data + start, at - start});
            builder_printf(builder, "%s", escape);
            start = at + 1;
        }
    }
    builder_append(builder, span_from(text, start));
}

static bool require(const Serializer *s, bool is_well_formed)
{
    if (s->must_be_well_formed && !is_well_formed)
        living_throw(DOM_SYNTAX, "The resulting XML serialization is not well-formed");
    return !exception_pending();
}

static bool has_only_xml_characters(const xmlChar *text)
{
    for (; text && *text; text++) {
        if (*text < ' ' && !strchr("\t\n\r", *text))
            return false;
    }
    return true;
}

/* Prefixes */

static const xmlChar *add_binding(Serializer *s, Span prefix, Span uri)
{
    Binding *binding = heap_alloc(sizeof *binding);
    *binding = (Binding){string_new(prefix), string_new(uri), s->bindings};
    s->bindings = binding;
    return xml_of(binding->prefix);
}

static void unbind_down_to(Serializer *s, const Binding *outer)
{
    while (s->bindings != outer) {
        Binding *binding = s->bindings;
        s->bindings = binding->outer;
        string_release(binding->prefix);
        string_release(binding->uri);
        heap_free(binding, sizeof *binding);
    }
}

/* Among those inside `outer`. */
static const Binding *find_binding(const Serializer *s, const xmlChar *prefix, const Binding *outer)
{
    const Binding *binding = s->bindings;
    while (binding != outer && !xml_equal(xml_of(binding->prefix), prefix))
        binding = binding->outer;
    return binding == outer ? NULL : binding;
}

static bool is_bound(const Serializer *s, const xmlChar *prefix, const xmlChar *uri)
{
    const Binding *binding = find_binding(s, prefix, NULL);
    return binding && xml_equal(xml_of(binding->uri), uri);
}

static const xmlChar *prefix_in_scope(const Serializer *s, const xmlNode *node)
{
    if (prefix_of(node) && is_bound(s, prefix_of(node), uri_of(node)))
        return prefix_of(node);
    for (const Binding *binding = s->bindings; binding; binding = binding->outer) {
        if (xml_equal(xml_of(binding->uri), uri_of(node)) &&
            is_bound(s, xml_of(binding->prefix), uri_of(node)))
            return xml_of(binding->prefix);
    }
    return NULL;
}

/* The node's own, unless it has none or that is taken among the bindings inside `outer`. */
static const xmlChar *bind_new_prefix(Serializer *s, const xmlNode *node, const Binding *outer)
{
    if (prefix_of(node) && !find_binding(s, prefix_of(node), outer))
        return add_binding(s, xml_span(prefix_of(node)), xml_span(uri_of(node)));
    char invented[16];
    do
        snprintf(invented, sizeof invented, "ns%u", ++s->invented_count);
    while (find_binding(s, (const xmlChar *)invented, NULL));
    return add_binding(s, span_of(invented), xml_span(uri_of(node)));
}

/* Elements */

static void write_name(Serializer *s, const xmlChar *prefix, const xmlChar *local)
{
    if (prefix)
        builder_printf(&s->text, "%s:", prefix);
    builder_append(&s->text, xml_span(local));
}

static void write_declaration(Serializer *s, const xmlChar *prefix, const xmlChar *uri)
{
    builder_printf(&s->text, " xmlns%s%s=\"", prefix ? ":" : "", xml_span(prefix).data);
    living_append_escaped(&s->text, xml_span(uri), true);
    builder_append_char(&s->text, '"');
}

static void write_attribute(Serializer *s, const xmlChar *prefix, const xmlNode *attribute)
{
    builder_append_char(&s->text, ' ');
    write_name(s, prefix, attribute->name);
    builder_append(&s->text, SPAN("=\""));
    for (const xmlNode *part = attribute->children; part; part = part->next) {
        if (part->type == XML_ENTITY_REF_NODE)
            builder_printf(&s->text, "&%s;", part->name);
        else
            living_append_escaped(&s->text, xml_span(part->content), true);
    }
    builder_append_char(&s->text, '"');
}

static void record_declarations(Serializer *s, const xmlNode *element, Tag *tag)
{
    for (const xmlNode *attribute = (xmlNode *)element->properties; attribute; attribute = attribute->next) {
        if (!xml_equal(uri_of(attribute), XMLNS_NAMESPACE))
            continue;
        String *uri = dom_text_content(attribute).string;
        if (!prefix_of(attribute) && !tag->declared_default)
            tag->declared_default = string_retain(uri);
        else if (prefix_of(attribute))
            add_binding(s, xml_span(attribute->name), string_span(uri));
        string_release(uri);
    }
}

/* Gives the prefix that it wrote. */
static const xmlChar *write_element_name(Serializer *s, const xmlNode *element, Tag *tag)
{
    const xmlChar *uri = uri_of(element);
    const xmlChar *declared = xml_of_filled(tag->declared_default);
    if (xml_equal(tag->default_uri, uri) && !prefix_of(element)) {
        tag->drops_declared_default = !xml_equal(declared, uri);
        write_name(s, NULL, element->name);
        return NULL;
    }
    bool declares_own = tag->declared_default && xml_equal(declared, uri) && !prefix_of(element);
    const xmlChar *prefix = uri && !declares_own ? prefix_in_scope(s, element) : NULL;
    bool is_new = !prefix && prefix_of(element);
    if (is_new)
        prefix = bind_new_prefix(s, element, tag->outer_bindings);
    write_name(s, prefix, element->name);
    tag->drops_declared_default = !prefix && !declares_own;
    if (is_new || tag->drops_declared_default)
        write_declaration(s, prefix, uri);
    if (!prefix || tag->declared_default)
        tag->default_uri = prefix ? declared : uri;
    return prefix;
}

static bool write_attributes(Serializer *s, const xmlNode *element, const Tag *tag)
{
    for (const xmlNode *attribute = (xmlNode *)element->properties; attribute; attribute = attribute->next) {
        const xmlChar *prefix = prefix_of(attribute);
        if (!require(s, !strchr(xml_span(attribute->name).data, ':') &&
                            (attribute->ns || !xml_is(attribute->name, "xmlns"))))
            return false;
        if (xml_equal(uri_of(attribute), XMLNS_NAMESPACE)) {
            if (!prefix && tag->drops_declared_default)
                continue;
        } else if (attribute->ns) {
            prefix = prefix_in_scope(s, attribute);
            if (!prefix) {
                prefix = bind_new_prefix(s, attribute, NULL);
                write_declaration(s, prefix, uri_of(attribute));
            }
        }
        write_attribute(s, prefix, attribute);
    }
    return true;
}

static bool is_void_element(const xmlNode *element)
{
    return living_has_token(SPAN("area base basefont bgsound br col embed frame hr img input keygen link "
                                 "menuitem meta param source track wbr"),
                            xml_span(element->name));
}

static bool has_text_child(const xmlNode *parent)
{
    const xmlNode *child = parent->children;
    while (child && !xml_is_text(child) && child->type != XML_ENTITY_REF_NODE)
        child = child->next;
    return child;
}

/* A negative depth means no indentation. */
static bool write_node(Serializer *s, const xmlNode *node, const xmlChar *default_uri, int depth);

static void break_line(Serializer *s, int depth)
{
    builder_append_char(&s->text, '\n');
    builder_append_repeated(&s->text, ' ', 2 * (size_t)depth);
}

static bool write_content(Serializer *s, const xmlNode *element, const xmlChar *default_uri, int depth)
{
    bool indents = depth >= 0 && element->children && !has_text_child(element);
    for (const xmlNode *child = element->children; child; child = child->next) {
        if (indents)
            break_line(s, depth + 1);
        if (!write_node(s, child, default_uri, indents ? depth + 1 : -1))
            return false;
    }
    if (indents)
        break_line(s, depth);
    return true;
}

static bool write_element(Serializer *s, const xmlNode *element, const xmlChar *default_uri, int depth)
{
    if (!request_check_stack() || !require(s, !strchr(xml_span(element->name).data, ':')))
        return false;
    Tag tag = {s->bindings, default_uri};
    record_declarations(s, element, &tag);
    builder_append_char(&s->text, '<');
    const xmlChar *prefix = write_element_name(s, element, &tag);
    bool is_written = write_attributes(s, element, &tag);
    bool is_html = living_is_html(element, NULL);
    if (!element->children && !(s->options & XML_SAVE_NO_EMPTY) && (!is_html || is_void_element(element))) {
        builder_append_chars(&s->text, is_html ? " />" : "/>");
    } else if (is_written) {
        builder_append_char(&s->text, '>');
        is_written = write_content(s, element, tag.default_uri, depth);
        builder_append(&s->text, SPAN("</"));
        write_name(s, prefix, element->name);
        builder_append_char(&s->text, '>');
    }
    unbind_down_to(s, tag.outer_bindings);
    string_release_nullable(tag.declared_default);
    return is_written;
}

/* Other nodes */

static bool is_well_formed_leaf(const xmlNode *node)
{
    Span text = xml_span(node->content);
    if (node->type == XML_COMMENT_NODE &&
        (strstr(text.data, "--") || (text.length && text.data[text.length - 1] == '-')))
        return false;
    if (node->type == XML_PI_NODE && (strstr(text.data, "?>") || strchr(xml_span(node->name).data, ':') ||
                                      span_equal_folded(xml_span(node->name), SPAN("xml"))))
        return false;
    return has_only_xml_characters(node->content);
}

static bool write_by_library(Serializer *s, const xmlNode *node)
{
    String *text = xml_serialize_node((xmlNode *)node, 0, NULL);
    if (text)
        builder_append_string(&s->text, text);
    string_release_nullable(text);
    return true;
}

static bool write_node(Serializer *s, const xmlNode *node, const xmlChar *default_uri, int depth)
{
    switch (node->type) {
    case XML_ELEMENT_NODE: return write_element(s, node, default_uri, depth);
    case XML_DOCUMENT_FRAG_NODE: return write_content(s, node, default_uri, -1);
    case XML_ATTRIBUTE_NODE: write_attribute(s, prefix_of(node), node); return true;
    case XML_TEXT_NODE: living_append_escaped(&s->text, xml_span(node->content), false); break;
    case XML_COMMENT_NODE: builder_printf(&s->text, "<!--%s-->", xml_span(node->content).data); break;
    case XML_PI_NODE: builder_printf(&s->text, "<?%s %s?>", node->name, xml_span(node->content).data); break;
    default: return write_by_library(s, node);
    }
    return !s->must_be_well_formed || require(s, is_well_formed_leaf(node));
}

static bool write_document(Serializer *s, const xmlDoc *tree, int depth)
{
    if (!(s->options & XML_SAVE_NO_DECL)) {
        builder_printf(&s->text, "<?xml version=\"%s\" encoding=\"%s\"",
                       tree->version ? tree->version : XML_TEXT("1.0"),
                       tree->encoding ? tree->encoding : XML_TEXT("UTF-8"));
        if (tree->standalone >= 0)
            builder_printf(&s->text, " standalone=\"%s\"", tree->standalone ? "yes" : "no");
        builder_append(&s->text, SPAN("?>\n"));
    }
    for (const xmlNode *child = tree->children; child; child = child->next) {
        if (!write_node(s, child, NULL, depth))
            return false;
        if (child->type == XML_DTD_NODE || (depth >= 0 && child->next))
            builder_append_char(&s->text, '\n');
    }
    return true;
}

static Serializer start(int options, bool must_be_well_formed)
{
    Serializer s = {.options = options, .must_be_well_formed = must_be_well_formed};
    add_binding(&s, SPAN("xml"), xml_span(XML_XML_NAMESPACE));
    return s;
}

static String *finish(Serializer *s, bool is_written)
{
    unbind_down_to(s, NULL);
    if (!is_written)
        builder_discard(&s->text);
    return is_written ? builder_finish(&s->text) : NULL;
}

/* Takes the text. */
static String *encode(String *text, const xmlChar *encoding)
{
    if (!text || !encoding || span_equal_folded(xml_span(encoding), SPAN("UTF-8")))
        return text;
    XmlSink sink = xml_sink_open(xml2.xmlFindCharEncodingHandler((const char *)encoding));
    xml2.xmlOutputBufferWriteString(sink.buffer, text->data);
    string_release(text);
    return xml_sink_finish(sink);
}

String *living_serialize(xmlNode *node, int options)
{
    Serializer s = start(options, false);
    int depth = options & XML_SAVE_FORMAT ? 0 : -1;
    bool is_written =
        xml_is_document(node) ? write_document(&s, node->doc, depth) : write_node(&s, node, NULL, depth);
    return encode(finish(&s, is_written), node->doc->encoding);
}

String *living_markup(const xmlNode *element, bool is_outer)
{
    Serializer s = start(0, true);
    return finish(&s, (is_outer ? write_element : write_content)(&s, element, NULL, -1));
}
