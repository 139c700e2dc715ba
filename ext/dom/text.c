/* Character data. Offsets count characters, not bytes. */
#include "ext/dom/dom.h"

Value dom_text_content(const xmlNode *node)
{
    bool is_container = node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE;
    if (is_container && node->children && node->children == node->last && xml_is_text(node->children))
        node = node->children;
    return xml_is_text(node) ? xml_string(node->content) : xml_take_string(xml2.xmlNodeGetContent(node));
}

static bool starts_character(char byte)
{
    return (byte & 0xC0) != 0x80;
}

int64_t dom_text_length(const xmlNode *node)
{
    int64_t length = 0;
    for (const char *byte = xml_span(node->content).data; *byte; byte++)
        length += starts_character(*byte);
    return length;
}

/* The bytes that so many characters take, or all of them. */
static size_t size_of_characters(Span text, int64_t count)
{
    size_t size = 0;
    while (size < text.length && (!starts_character(text.data[size]) || count-- > 0))
        size++;
    return size;
}

typedef struct Cut {
    xmlNode *node; /* NULL after a failure */
    Span before, inside, after;
} Cut;

static Cut cut_text(Object *self, int64_t offset, int64_t count)
{
    xmlNode *node = dom_fetch(self);
    if (!node)
        return (Cut){0};
    if (offset < 0 || count < 0 || count > INT_MAX || offset > dom_text_length(node)) {
        dom_fail(node, DOM_INDEX_SIZE);
        return (Cut){0};
    }
    Span text = xml_span(node->content);
    size_t start = size_of_characters(text, offset);
    size_t size = size_of_characters(span_from(text, start), count);
    return (Cut){node, {text.data, start}, {text.data + start, size}, span_from(text, start + size)};
}

static void set_joined_text(xmlNode *node, Span first, Span second, Span third)
{
    String *text = string_concat_spans(first, second, third);
    xml_set_text(node, string_span(text));
    string_release(text);
}

Value php_DOMCharacterData_substringData(Object *self, int64_t offset, int64_t count)
{
    Cut cut = cut_text(self, offset, count);
    return cut.node ? value_from_span(cut.inside) : value_bool(false);
}

Value php_DOMCharacterData_replaceData(Object *self, int64_t offset, int64_t count, String *data)
{
    Cut cut = cut_text(self, offset, count);
    if (cut.node)
        set_joined_text(cut.node, cut.before, span_of(data->data), cut.after);
    return value_bool(cut.node);
}

Value php_DOMCharacterData_insertData(Object *self, int64_t offset, String *data)
{
    return php_DOMCharacterData_replaceData(self, offset, 0, data);
}

Value php_DOMCharacterData_deleteData(Object *self, int64_t offset, int64_t count)
{
    return php_DOMCharacterData_replaceData(self, offset, count, string_empty());
}

Value php_DOMCharacterData_appendData(Object *self, String *data)
{
    xmlNode *node = dom_fetch(self);
    if (node)
        set_joined_text(node, xml_span(node->content), string_span(data), SPAN(""));
    return value_bool(true);
}

Value php_DOMText_splitText(Object *self, int64_t offset)
{
    xmlNode *node = dom_fetch(self);
    if (!node)
        return value_thrown();
    if (offset < 0)
        return throw_negative_argument(1);
    if (offset > dom_text_length(node))
        return value_bool(false);
    Cut cut = cut_text(self, offset, 0);
    xmlNode *rest = xml2.xmlNewDocText(node->doc, (const xmlChar *)cut.after.data);
    set_joined_text(node, cut.before, SPAN(""), SPAN(""));
    if (node->parent)
        xml_link(node->parent, rest, node->next);
    return dom_wrap(rest);
}

Value php_DOMText_isWhitespaceInElementContent(Object *self)
{
    const xmlNode *node = dom_fetch(self);
    return value_bool(node && xml2.xmlIsBlankNode(node));
}

static void absorb_following_text(xmlNode *first)
{
    StringBuilder text = {0};
    builder_append(&text, xml_span(first->content));
    while (first->next && first->next->type == XML_TEXT_NODE) {
        builder_append(&text, xml_span(first->next->content));
        xml_discard(first->next);
    }
    xml_set_text(first, builder_span(&text));
    builder_discard(&text);
}

static void normalize_children(xmlNode *parent)
{
    for (xmlNode *child = parent->children, *next; child; child = next) {
        bool is_text = child->type == XML_TEXT_NODE;
        if (is_text && child->next && child->next->type == XML_TEXT_NODE)
            absorb_following_text(child);
        next = child->next;
        if (is_text && !xml_span(child->content).length)
            xml_discard(child);
    }
}

Value php_DOMNode_normalize(Object *self)
{
    xmlNode *root = dom_fetch(self);
    for (xmlNode *node = root; node; node = xml_next_node(node, root)) {
        if (node->doc && dom_is_read_only(node))
            continue;
        for (xmlAttr *attribute = node->type == XML_ELEMENT_NODE && node != root ? node->properties : NULL;
             attribute; attribute = attribute->next)
            normalize_children((xmlNode *)attribute);
        normalize_children(node);
    }
    return value_null();
}
