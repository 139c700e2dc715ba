#include "ext/libxml/plain.h"

#include "ext/standard/string/lanes.h"
#include "vm/value/string_builder.h"

typedef struct Writer {
    StringBuilder text;
    bool is_ascii_only; /* no encoding is named, so the library would write references for the rest */
    bool expands_empty_tags;
} Writer;

/* Bytes beyond ASCII are negative. */
ALWAYS_INLINE Lanes needs_attention(Lanes bytes)
{
    return (bytes < ' ') | (bytes == '<') | (bytes == '>') | (bytes == '&') | (bytes == '"');
}

static bool write_special(Writer *writer, char c, bool is_in_attribute)
{
    Span text = {&c, 1};
    switch (c) {
    case '<': text = SPAN("&lt;"); break;
    case '>': text = SPAN("&gt;"); break;
    case '&': text = SPAN("&amp;"); break;
    case '"': text = is_in_attribute ? SPAN("&quot;") : text; break;
    case '\n': text = is_in_attribute ? SPAN("&#10;") : text; break;
    case '\r': text = SPAN("&#13;"); break;
    case '\t': text = is_in_attribute ? SPAN("&#9;") : text; break;
    default:
        if ((unsigned char)c < ' ' || writer->is_ascii_only)
            return false;
    }
    builder_append(&writer->text, text);
    return true;
}

static bool write_text(Writer *writer, const xmlNode *node, bool is_in_attribute)
{
    if (node->type != XML_TEXT_NODE ||
        !xml_is(node->name, "text")) /* XSLT renames what is not to be escaped */
        return false;
    for (Span rest = xml_span(node->content);;) {
        size_t plain = lanes_scan(rest, needs_attention);
        builder_append(&writer->text, (Span){rest.data, plain});
        if (plain == rest.length)
            return true;
        if (!write_special(writer, rest.data[plain], is_in_attribute))
            return false;
        rest = span_from(rest, plain + 1);
    }
}

static void write_name(StringBuilder *text, const xmlNs *ns, const xmlChar *name)
{
    if (ns && ns->prefix) {
        builder_append(text, xml_span(ns->prefix));
        builder_append_char(text, ':');
    }
    builder_append(text, xml_span(name));
}

static bool write_declaration(StringBuilder *text, const xmlNs *ns)
{
    Span uri = xml_span(ns->href);
    if (!ns->href || xml_is(ns->prefix, "xml") || lanes_scan(uri, needs_attention) < uri.length)
        return false;
    builder_append(text, ns->prefix ? SPAN(" xmlns:") : SPAN(" xmlns"));
    builder_append(text, xml_span(ns->prefix));
    builder_append(text, SPAN("=\""));
    builder_append(text, uri);
    builder_append_char(text, '"');
    return true;
}

static bool write_attribute(Writer *writer, const xmlAttr *attribute)
{
    builder_append_char(&writer->text, ' ');
    write_name(&writer->text, attribute->ns, attribute->name);
    builder_append(&writer->text, SPAN("=\""));
    for (const xmlNode *part = attribute->children; part; part = part->next) {
        if (!write_text(writer, part, true))
            return false;
    }
    builder_append_char(&writer->text, '"');
    return true;
}

static void write_end_tag(StringBuilder *text, const xmlNode *element)
{
    builder_append(text, SPAN("</"));
    write_name(text, element->ns, element->name);
    builder_append_char(text, '>');
}

/* The end tag too, if the element has no children. */
static bool write_start_tag(Writer *writer, const xmlNode *element)
{
    StringBuilder *text = &writer->text;
    builder_append_char(text, '<');
    write_name(text, element->ns, element->name);
    for (const xmlNs *ns = element->nsDef; ns; ns = ns->next) {
        if (!write_declaration(text, ns))
            return false;
    }
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        if (!write_attribute(writer, attribute))
            return false;
    }
    builder_append(text, element->children || writer->expands_empty_tags ? SPAN(">") : SPAN("/>"));
    if (!element->children && writer->expands_empty_tags)
        write_end_tag(text, element);
    return true;
}

static bool write_start(Writer *writer, const xmlNode *node)
{
    if (node->type == XML_ELEMENT_NODE)
        return write_start_tag(writer, node);
    if (node->type != XML_COMMENT_NODE || !node->content)
        return write_text(writer, node, false);
    builder_append(&writer->text, SPAN("<!--"));
    builder_append(&writer->text, xml_span(node->content));
    builder_append(&writer->text, SPAN("-->"));
    return true;
}

static bool write_subtree(Writer *writer, const xmlNode *root)
{
    for (const xmlNode *node = root; write_start(writer, node);) {
        if (node->type == XML_ELEMENT_NODE && node->children) {
            node = node->children;
            continue;
        }
        while (node != root && !node->next) {
            node = node->parent;
            write_end_tag(&writer->text, node);
        }
        if (node == root)
            return true;
        node = node->next;
    }
    return false;
}

static String *finish(Writer *writer, bool is_whole)
{
    if (is_whole)
        return builder_finish(&writer->text);
    builder_discard(&writer->text);
    return NULL;
}

/* A doctype can make it XHTML, which has rules of its own. */
static bool is_plain(const xmlDoc *tree, int options)
{
    return tree && tree->type == XML_DOCUMENT_NODE && !tree->intSubset && !(options & XML_SAVE_FORMAT);
}

String *xml_plain_node(const xmlNode *node, int options)
{
    Writer writer = {.expands_empty_tags = options & XML_SAVE_NO_EMPTY};
    return is_plain(node->doc, options) ? finish(&writer, write_subtree(&writer, node)) : NULL;
}

static void write_prolog(StringBuilder *text, const xmlDoc *tree)
{
    builder_append(text, SPAN("<?xml version=\"1.0\""));
    if (tree->encoding) {
        builder_append(text, SPAN(" encoding=\""));
        builder_append(text, xml_span(tree->encoding));
        builder_append_char(text, '"');
    }
    if (tree->standalone == 0 || tree->standalone == 1)
        builder_append(text, tree->standalone ? SPAN(" standalone=\"yes\"") : SPAN(" standalone=\"no\""));
    builder_append(text, SPAN("?>\n"));
}

String *xml_plain_document(const xmlDoc *tree, int options)
{
    if (!is_plain(tree, options) || !xml_is(tree->version, "1.0") ||
        (tree->encoding && !xml_is(tree->encoding, "UTF-8") && !xml_is(tree->encoding, "utf-8")))
        return NULL;
    Writer writer = {.is_ascii_only = !tree->encoding, .expands_empty_tags = options & XML_SAVE_NO_EMPTY};
    if (!(options & XML_SAVE_NO_DECL))
        write_prolog(&writer.text, tree);
    const xmlNode *child = tree->children;
    for (; child && write_subtree(&writer, child); child = child->next)
        builder_append_char(&writer.text, '\n');
    return finish(&writer, !child);
}
