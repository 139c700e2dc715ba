#include "ext/libxml/schema.h"

static int clamped_length(const String *text)
{
    return (int)MIN(text->length, (uint32_t)INT_MAX);
}

xmlSchema *xml_compile_schema(String *source, bool is_file)
{
    String *path = is_file ? xml_resolve_path(source) : NULL;
    xmlSchemaParserCtxt *parser = path ? xml2.xmlSchemaNewParserCtxt(path->data)
                                       : xml2.xmlSchemaNewMemParserCtxt(source->data, clamped_length(source));
    xml2.xmlSchemaSetParserErrors(parser, xml_queue_error, xml_queue_error, NULL);
    xmlSchema *schema = xml2.xmlSchemaParse(parser);
    xml2.xmlSchemaFreeParserCtxt(parser);
    string_release_nullable(path);
    return schema;
}

xmlRelaxNG *xml_compile_relax_ng(String *source, bool is_file)
{
    String *path = is_file ? xml_resolve_path(source) : NULL;
    xmlRelaxNGParserCtxt *parser =
        path ? xml2.xmlRelaxNGNewParserCtxt(path->data)
             : xml2.xmlRelaxNGNewMemParserCtxt(source->data, clamped_length(source));
    xml2.xmlRelaxNGSetParserErrors(parser, xml_queue_error, xml_queue_error, NULL);
    xmlRelaxNG *schema = xml2.xmlRelaxNGParse(parser);
    xml2.xmlRelaxNGFreeParserCtxt(parser);
    string_release_nullable(path);
    return schema;
}
