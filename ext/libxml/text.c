/* From text to a tree, and back. */
#include "ext/libxml/plain.h"
#include "ext/libxml/state.h"
#include "ext/libxml/tree.h"
#include "ext/standard/encoding/utf8.h"

#include <stdio.h>

static void free_parser(void *thing)
{
    xmlParserCtxt *parser = thing;
    xmlDoc *tree = parser->myDoc;
    xml2.xmlFreeParserCtxt(parser);
    xml2.xmlFreeDoc(tree);
}

static xmlParserCtxt *new_parser(XmlSource source)
{
    if (source.is_file)
        return source.is_html ? xml2.htmlNewParserCtxt() : xml2.xmlNewParserCtxt();
    if (source.text->length > INT_MAX)
        return NULL;
    return (source.is_html ? xml2.htmlCreateMemoryParserCtxt
                           : xml2.xmlCreateMemoryParserCtxt)(source.text->data, (int)source.text->length);
}

static bool open_file(xmlParserCtxt *parser, const String *path)
{
    xmlParserInput *input = xml2.xmlLoadExternalEntity(path->data, NULL, parser);
    if (!input || xml2.inputPush(parser, input) < 0)
        return false;
    if (!parser->directory)
        parser->directory = xml2.xmlParserGetDirectory(path->data);
    return true;
}

static xmlDoc *run_parser(xmlParserCtxt *parser, XmlSource source)
{
    if (source.is_for_dom) {
        parser->vctxt.error = parser->sax->error = xml_queue_parser_error;
        parser->vctxt.warning = parser->sax->warning = xml_queue_parser_warning;
    }
    if (source.is_html) {
        if (source.options)
            xml2.htmlCtxtUseOptions(parser, source.options);
        xml2.htmlParseDocument(parser);
        return parser->myDoc;
    }
    if (source.is_for_dom && !parser->directory)
        parser->directory = (char *)xml_base_directory();
    if (source.encoding) {
        xml2.xmlSwitchToEncoding(parser, xml2.xmlFindCharEncodingHandler(source.encoding->data));
        source.options |= XML_PARSE_IGNORE_ENC;
    }
    xml2.xmlCtxtUseOptions(parser, source.options);
    parser->options |= source.options & XML_OPTION_NO_EXTERNAL_ENTITIES;
    xml2.xmlParseDocument(parser);
    xmlDoc *tree = parser->wellFormed || source.options & XML_PARSE_RECOVER ? parser->myDoc : NULL;
    if (tree && !tree->URL && source.is_for_dom)
        tree->URL = xml2.xmlStrdup((const xmlChar *)parser->directory);
    return tree;
}

xmlDoc *xml_parse_document(XmlSource source)
{
    xmlParserCtxt *parser = xml_start() ? new_parser(source) : NULL;
    if (!parser)
        return NULL;
    XmlGuard *guard = xml_guard(free_parser, parser);
    xmlDoc *tree = !source.is_file || open_file(parser, source.text) ? run_parser(parser, source) : NULL;
    if (!xml_report_errors())
        tree = NULL;
    if (tree)
        parser->myDoc = NULL;
    xml_guard_end(guard); /* which closes the streams */
    if (shield_holds_error())
        xml2.xmlFreeDoc(tree);
    shield_resume();
    return tree;
}

static int append_to_builder(void *builder, const char *bytes, int count)
{
    Span piece = {bytes, (size_t)count};
    return SHIELDED(builder_append(builder, piece)) ? count : -1;
}

static String *finish_builder(StringBuilder *builder, bool has_failed)
{
    shield_resume();
    String *text = has_failed ? NULL : builder_finish(builder);
    builder_discard(builder);
    heap_free(builder, sizeof *builder);
    return text;
}

XmlSink xml_sink_open(xmlCharEncodingHandler *encoder)
{
    StringBuilder *text = heap_alloc_zeroed(sizeof *text);
    return (XmlSink){text, xml2.xmlOutputBufferCreateIO(append_to_builder, NULL, text, encoder)};
}

String *xml_sink_finish(XmlSink sink)
{
    bool has_failed = xml2.xmlOutputBufferFlush(sink.buffer) < 0;
    xml2.xmlOutputBufferClose(sink.buffer);
    return finish_builder(sink.text, has_failed);
}

enum { ESCAPE_SIZE = sizeof "&#x10FFFF;" };

/* Reads a character that text in ASCII cannot hold as it is. What XML forbids becomes U+FFFD. */
static int escape_character(char *to, const char **cursor, const char *end)
{
    const char *start = *cursor;
    uint32_t code = utf8_decode_next(cursor, end);
    switch (code) {
    case '<': return snprintf(to, ESCAPE_SIZE, "&lt;");
    case '>': return snprintf(to, ESCAPE_SIZE, "&gt;");
    case '&': return snprintf(to, ESCAPE_SIZE, "&amp;");
    case '\r': return snprintf(to, ESCAPE_SIZE, "&#13;");
    case BAD_CHARACTER: *cursor = start + 1; break;
    default: break;
    }
    bool is_forbidden = code == BAD_CHARACTER || code < ' ' || code == 0xFFFE || code == 0xFFFF;
    return snprintf(to, ESCAPE_SIZE, "&#x%X;", is_forbidden ? 0xFFFD : code);
}

/*
 * Escapes the text of a document that names no encoding, as the library's current versions do. Older ones
 * write a carriage return otherwise, and drop the whole text for one forbidden character. The two sizes come
 * in as what there is, and go out as what was used.
 */
static int escape_as_ascii(unsigned char *out, int *out_size, const xmlChar *in, int *in_size)
{
    const char *cursor = (const char *)in, *end = cursor + *in_size;
    int written = 0;
    while (cursor < end && written + ESCAPE_SIZE <= *out_size) {
        unsigned char c = (unsigned char)*cursor;
        if ((c >= ' ' && c < 0x80 && c != '<' && c != '>' && c != '&') || c == '\n' || c == '\t')
            out[written++] = (unsigned char)*cursor++;
        else
            written += escape_character((char *)out + written, &cursor, end);
    }
    *out_size = written;
    *in_size = (int)(cursor - (const char *)in);
    return 0;
}

String *xml_serialize_document(xmlDoc *tree, int options)
{
    String *plain = xml_plain_document(tree, options);
    if (plain)
        return plain;
    StringBuilder *text = heap_alloc_zeroed(sizeof *text);
    xmlSaveCtxt *saver =
        xml2.xmlSaveToIO(append_to_builder, NULL, text, (const char *)tree->encoding, options);
    if (saver && !tree->encoding)
        xml2.xmlSaveSetEscape(saver, escape_as_ascii);
    bool has_failed = !saver || xml2.xmlSaveDoc(saver, tree) < 0 || xml2.xmlSaveFlush(saver) < 0;
    xml2.xmlSaveClose(saver);
    return finish_builder(text, has_failed);
}

String *xml_serialize_node(xmlNode *node, int options, const xmlChar *encoding)
{
    String *plain = xml_plain_node(node, options);
    if (plain)
        return plain;
    XmlSink sink = xml_sink_open(NULL);
    /* Unless the document names an encoding, the library escapes all but ASCII in attributes. */
    bool lends_encoding = node->doc && !node->doc->encoding && !xml_is_document(node);
    if (lends_encoding)
        node->doc->encoding = xml2.xmlStrdup(XML_TEXT("UTF-8"));
    int *expands_empty_tags = xml2.__xmlSaveNoEmptyTags();
    *expands_empty_tags = (options & XML_SAVE_NO_EMPTY) != 0;
    xml2.xmlNodeDumpOutput(sink.buffer, node->doc, node, 0, options & XML_SAVE_FORMAT,
                           (const char *)encoding);
    *expands_empty_tags = 0;
    if (lends_encoding) {
        xml_free(node->doc->encoding);
        node->doc->encoding = NULL;
    }
    return xml_sink_finish(sink);
}
