/* From libxml2's SAX events to the script's handlers. */
#include "ext/xml/parser.h"

static String *recode(const EventParser *parser, Span text)
{
    if (parser->encoding == &utf8_target)
        return string_new(text);
    String *result = string_alloc(text.length);
    size_t length = 0;
    for (size_t at = 0; at < text.length;) {
        int size = (int)(text.length - at);
        int character = xml2.xmlGetUTF8Char((const xmlChar *)text.data + at, &size);
        result->data[length++] =
            (uint32_t)character <= parser->encoding->last_character ? (char)character : '?';
        at += character < 0 ? 1 : (size_t)size;
    }
    return string_shrink(result, length);
}

static Value text_or_false(const EventParser *parser, const xmlChar *text)
{
    return text ? value_string(recode(parser, xml_span(text))) : value_bool(false);
}

/* Takes the arguments, of which the first is left for the parser. */
static Value call(EventParser *parser, EventKind kind, Value *args, uint32_t argc)
{
    args[0] = value_object(object_retain(OBJECT_OF_STATE(parser)));
    if (!xml_may_call_back() || !parser->handlers[kind].callable.func) {
        for (uint32_t i = 0; i < argc; i++)
            value_release(args[i]);
        return value_undef();
    }
    Callable handler = callable_copy(&parser->handlers[kind].callable);
    Value result = callable_call(&handler, args, argc);
    callable_release(&handler);
    return result;
}

#define NOTIFY(parser, kind, ...) \
    do { \
        Value arguments[] = {value_null(), __VA_ARGS__}; \
        value_release(call(parser, kind, arguments, COUNT_OF(arguments))); \
    } while (0)

static bool handles(const EventParser *parser, EventKind kind)
{
    return parser->handlers[kind].was_set || (parser->outline && kind <= ON_TEXT);
}

/* Takes the markup. */
static void pass_to_default(EventParser *parser, String *markup)
{
    NOTIFY(parser, ON_DEFAULT, value_string(recode(parser, string_span(markup))));
    string_release(markup);
}

/* Elements */

static String *name_for_script(const EventParser *parser, const xmlChar *uri, const xmlChar *local)
{
    String *name;
    if (uri) {
        String *joined = string_concat_spans(
            xml_span(uri), (Span){&parser->separator, parser->separator != 0}, xml_span(local));
        name = recode(parser, string_span(joined));
        string_release(joined);
    } else {
        name = recode(parser, xml_span(local));
    }
    if (!parser->folds_case)
        return name;
    String *folded = string_to_upper(name);
    string_release(name);
    return folded;
}

static String *tag_for_script(const EventParser *parser, const xmlChar *uri, const xmlChar *local)
{
    String *name = name_for_script(parser, uri, local);
    size_t skipped = MIN((size_t)parser->skipped_tag_bytes, name->length);
    String *tag = string_slice(name, skipped, name->length - skipped);
    string_release(name);
    return tag;
}

static void add_attribute(const EventParser *parser, Array **attributes, const xmlChar *uri,
                          const xmlChar *local, Span value)
{
    String *name = name_for_script(parser, uri, local);
    array_set_string(attributes, name, value_string(recode(parser, value)));
    string_release(name);
}

/* The tag that has just been read is still in the parser's buffer, and holds no other `<`. */
static void pass_start_tag(EventParser *parser)
{
    const xmlParserInput *input = parser->context->input;
    const xmlChar *start = input->cur;
    while (start > input->base && *start != '<')
        start--;
    pass_to_default(parser, string_concat_spans((Span){(const char *)start, (size_t)(input->cur - start)},
                                                SPAN(">"), SPAN("")));
}

/* Takes the attributes. */
static void report_start(EventParser *parser, const xmlChar *uri, const xmlChar *local, Array *attributes)
{
    if (handles(parser, ON_START)) {
        String *tag = tag_for_script(parser, uri, local);
        NOTIFY(parser, ON_START, value_string(string_retain(tag)), value_array(array_retain(attributes)));
        if (parser->outline && !exception_pending())
            outline_open(parser->outline, tag, attributes);
        string_release(tag);
    } else if (handles(parser, ON_DEFAULT)) {
        pass_start_tag(parser);
    }
    array_release(attributes);
}

static void handle_start(EventParser *parser, const xmlChar *name, const xmlChar **pairs)
{
    Array *attributes = array_empty();
    for (; pairs && *pairs; pairs += 2)
        add_attribute(parser, &attributes, NULL, pairs[0], xml_span(pairs[1]));
    report_start(parser, NULL, name, attributes);
}

static void handle_namespaced_start(EventParser *parser, const xmlChar *local, const xmlChar *uri,
                                    int declaration_count, const xmlChar **declarations, int attribute_count,
                                    const xmlChar **fields)
{
    enum { LOCAL_NAME, PREFIX, URI, VALUE_START, VALUE_END, FIELD_COUNT };
    for (int i = 0; i < declaration_count; i++, declarations += 2)
        NOTIFY(parser, ON_NAMESPACE_START, text_or_false(parser, declarations[0]),
               text_or_false(parser, declarations[1]));
    Array *attributes = array_empty();
    for (int i = 0; i < attribute_count; i++, fields += FIELD_COUNT) {
        Span value = {(const char *)fields[VALUE_START], (size_t)(fields[VALUE_END] - fields[VALUE_START])};
        add_attribute(parser, &attributes, fields[URI], fields[LOCAL_NAME], value);
    }
    report_start(parser, uri, local, attributes);
}

static void handle_end(EventParser *parser, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri)
{
    if (handles(parser, ON_END)) {
        String *tag = tag_for_script(parser, uri, local);
        NOTIFY(parser, ON_END, value_string(string_retain(tag)));
        if (parser->outline && !exception_pending())
            outline_close(parser->outline, tag);
        string_release(tag);
    } else if (handles(parser, ON_DEFAULT)) {
        pass_to_default(parser,
                        prefix ? string_printf("</%s:%s>", prefix, local) : string_printf("</%s>", local));
    }
}

/* Other content */

static void handle_text(EventParser *parser, const xmlChar *bytes, int length)
{
    String *text = recode(parser, (Span){(const char *)bytes, (size_t)length});
    NOTIFY(parser, handles(parser, ON_TEXT) ? ON_TEXT : ON_DEFAULT, value_string(string_retain(text)));
    if (parser->outline && !exception_pending())
        outline_add_text(parser->outline, text, parser->skips_white_space);
    string_release(text);
}

static void handle_instruction(EventParser *parser, const xmlChar *target, const xmlChar *text)
{
    if (handles(parser, ON_INSTRUCTION))
        NOTIFY(parser, ON_INSTRUCTION, text_or_false(parser, target), text_or_false(parser, text));
    else
        pass_to_default(parser, string_printf("<?%s %s?>", target, xml_span(text).data));
}

static void report_external_entity(EventParser *parser, const xmlEntity *entity)
{
    if (!handles(parser, ON_EXTERNAL_ENTITY))
        return;
    Value args[] = {value_null(), text_or_false(parser, entity->name), value_string(string_empty()),
                    text_or_false(parser, entity->SystemID), text_or_false(parser, entity->ExternalID)};
    Value answer = call(parser, ON_EXTERNAL_ENTITY, args, COUNT_OF(args));
    if (value_is_thrown(answer) || !value_to_int(answer)) {
        enum { EXTERNAL_ENTITY_HANDLING_ERROR = 21 };
        xml2.xmlStopParser(parser->context);
        parser->context->errNo = EXTERNAL_ENTITY_HANDLING_ERROR;
    }
    value_release(answer);
}

/* References in content are reported from here, and the library does not follow them; see events_connect. */
static xmlEntity *handle_reference(EventParser *parser, const xmlChar *name)
{
    if (parser->context->inSubset)
        return NULL;
    xmlEntity *predefined = xml2.xmlGetPredefinedEntity(name);
    xmlEntity *entity = predefined ? predefined : xml2.xmlGetDocEntity(parser->context->myDoc, name);
    if (entity && parser->context->instate != XML_PARSER_CONTENT)
        return entity;
    if (entity && entity->etype == XML_EXTERNAL_GENERAL_PARSED_ENTITY)
        report_external_entity(parser, entity);
    else if (handles(parser, ON_DEFAULT) && !(predefined && handles(parser, ON_TEXT)))
        pass_to_default(parser, string_printf("&%s;", name));
    else if (entity && entity->content)
        handle_text(parser, entity->content, (int)xml_span(entity->content).length);
    return entity;
}

/* The library's callbacks */

static void on_start(void *parser, const xmlChar *name, const xmlChar **pairs)
{
    SHIELDED(handle_start(parser, name, pairs));
}

static void on_namespaced_start(void *parser, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri,
                                int declaration_count, const xmlChar **declarations, int attribute_count,
                                int defaulted_count, const xmlChar **fields)
{
    SHIELDED(handle_namespaced_start(parser, local, uri, declaration_count, declarations, attribute_count,
                                     fields));
}

static void on_end(void *parser, const xmlChar *name)
{
    SHIELDED(handle_end(parser, name, NULL, NULL));
}

static void on_namespaced_end(void *parser, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri)
{
    SHIELDED(handle_end(parser, local, prefix, uri));
}

static void on_text(void *parser, const xmlChar *bytes, int length)
{
    SHIELDED(handle_text(parser, bytes, length));
}

static void on_instruction(void *parser, const xmlChar *target, const xmlChar *text)
{
    SHIELDED(handle_instruction(parser, target, text));
}

static void on_comment(void *parser, const xmlChar *text)
{
    SHIELDED(pass_to_default(parser, string_printf("<!--%s-->", text)));
}

static void on_notation(void *parser, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
    SHIELDED(NOTIFY(parser, ON_NOTATION, text_or_false(parser, name), value_bool(false),
                    text_or_false(parser, system_id), text_or_false(parser, public_id)));
}

static void on_unparsed_entity(void *parser, const xmlChar *name, const xmlChar *public_id,
                               const xmlChar *system_id, const xmlChar *notation)
{
    SHIELDED(NOTIFY(parser, ON_UNPARSED_ENTITY, text_or_false(parser, name), value_bool(false),
                    text_or_false(parser, system_id), text_or_false(parser, public_id),
                    text_or_false(parser, notation)));
}

static xmlEntity *on_entity(void *parser, const xmlChar *name)
{
    xmlEntity *volatile entity = NULL;
    SHIELDED(entity = handle_reference(parser, name));
    return entity;
}

void events_connect(EventParser *parser, bool has_namespaces)
{
    xmlSAXHandler events = {
        .getEntity = on_entity,
        .notationDecl = on_notation,
        .unparsedEntityDecl = on_unparsed_entity,
        .startElement = on_start,
        .endElement = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .processingInstruction = on_instruction,
        .comment = on_comment,
        .initialized = has_namespaces ? XML_SAX2_MAGIC : 1,
        .startElementNs = on_namespaced_start,
        .endElementNs = on_namespaced_end,
    };
    parser->context = xml2.xmlCreatePushParserCtxt(&events, parser, NULL, 0, NULL);
    xml2.xmlCtxtUseOptions(parser->context, XML_PARSE_OLDSAX | XML_PARSE_NOENT);
    parser->context->options |= XML_OPTION_NO_EXTERNAL_ENTITIES;
    /* In a document that it takes for malformed, the library looks entities up but leaves them unexpanded. */
    parser->context->wellFormed = 0;
}
