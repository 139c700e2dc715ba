/* The xml_ functions. */
#include "ext/xml/parser.h"

#include "ext/xml/xml.stub.h"

typedef enum ParserOption {
    OPTION_CASE_FOLDING = 1,
    OPTION_TARGET_ENCODING,
    OPTION_SKIP_TAGSTART,
    OPTION_SKIP_WHITE,
    OPTION_PARSE_HUGE,
} ParserOption;

const TargetEncoding utf8_target = {"UTF-8", 0x10FFFF};

static const TargetEncoding *find_encoding(const String *name)
{
    static const TargetEncoding latin1 = {"ISO-8859-1", 0xFF};
    static const TargetEncoding ascii = {"US-ASCII", 0x7F};
    static const TargetEncoding *const all[] = {&utf8_target, &latin1, &ascii};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (span_equal_folded(string_span(name), span_of(all[i]->name)))
            return all[i];
    }
    return NULL;
}

static EventParser *parser_of(Object *object)
{
    return NATIVE_STATE(EventParser, object);
}

static void free_parser(Object *object)
{
    EventParser old = *parser_of(object);
    *parser_of(object) = (EventParser){0};
    if (old.context) {
        xml2.xmlFreeDoc(old.context->myDoc);
        xml2.xmlFreeParserCtxt(old.context);
    }
    for (size_t kind = 0; kind < EVENT_KIND_COUNT; kind++)
        callable_release(&old.handlers[kind].callable);
    if (old.receiver)
        object_release(old.receiver);
}

static void visit_parser(Object *object, ChildVisitor *visit, void *data)
{
    const EventParser *parser = parser_of(object);
    for (size_t kind = 0; kind < EVENT_KIND_COUNT; kind++)
        callable_visit_children(&parser->handlers[kind].callable, visit, data);
    if (parser->receiver)
        visit(value_object(parser->receiver), data);
}

const NativeClass native_XMLParser = {
    .size = sizeof(EventParser),
    .free = free_parser,
    .holds_external_memory = true,
    .children = visit_parser,
    .refuses_new =
        "Cannot directly construct XMLParser, use xml_parser_create() or xml_parser_create_ns() instead",
};

static Value create(const String *encoding_name, const String *separator)
{
    const TargetEncoding *encoding =
        encoding_name && encoding_name->length ? find_encoding(encoding_name) : &utf8_target;
    if (!encoding)
        return throw_argument_value_error(1, "is not a supported source encoding");
    if (!xml_start())
        return value_thrown();
    Object *object = object_new(class_XMLParser());
    EventParser *parser = parser_of(object);
    *parser = (EventParser){
        .encoding = encoding, .separator = separator ? separator->data[0] : 0, .folds_case = true};
    events_connect(parser, separator);
    return value_object(object);
}

Value php_xml_parser_create(String *encoding)
{
    return create(encoding, NULL);
}

Value php_xml_parser_create_ns(String *encoding, String *separator)
{
    return create(encoding, separator);
}

Value php_xml_parser_free(Object *parser)
{
    if (parser_of(parser)->is_parsing)
        builtin_warning("Parser cannot be freed while it is parsing");
    return value_bool(!parser_of(parser)->is_parsing);
}

/* Handlers */

static EventHandler method_handler(Object *receiver, Func *method)
{
    Value pair[] = {value_object(object_retain(receiver)), value_string(string_retain(method->decl->name))};
    Value name = value_array(array_new_list(pair, COUNT_OF(pair)));
    EventHandler handler = {.was_set = true, .is_method = true};
    callable_resolve_from(&handler.callable, name, (CallerScope){.scope = method->scope}, NULL);
    value_release(name);
    return handler;
}

static void replace_handler(EventParser *parser, EventKind kind, EventHandler handler)
{
    Callable old = parser->handlers[kind].callable;
    parser->handlers[kind] = handler;
    callable_release(&old);
}

static bool find_named_method(const EventParser *parser, const String *name, uint32_t position,
                              EventHandler *handler)
{
    if (!builtin_deprecated("Passing non-callable strings is deprecated since 8.4"))
        return false;
    if (!name->length)
        return true;
    if (!parser->receiver) {
        throw_argument_value_error(position,
                                   "an object must be set via xml_set_object() to be able to lookup method");
        return false;
    }
    const Class *cls = object_class(parser->receiver);
    Func *method = class_find_method(cls, string_span(name));
    if (method)
        *handler = method_handler(parser->receiver, method);
    else
        throw_argument_value_error(position, "method %s::%s() does not exist", cls->name->data, name->data);
    return method;
}

static bool resolve_handler(const EventParser *parser, Value given, uint32_t position, EventHandler *handler)
{
    *handler = (EventHandler){.was_set = true};
    if (given.type == TYPE_NULL || callable_resolve(&handler->callable, given, NULL))
        return true;
    if (exception_pending())
        return false;
    if (given.type >= TYPE_ARRAY) {
        throw_argument_type_error(position, "must be of type callable|string|null");
        return false;
    }
    String *name = value_to_string(given);
    bool is_found = name && find_named_method(parser, name, position, handler);
    string_release_nullable(name);
    return is_found;
}

static Value set_handler(Object *object, EventKind kind, Value given)
{
    EventHandler handler;
    if (resolve_handler(parser_of(object), given, kind == ON_END ? 3 : 2, &handler))
        replace_handler(parser_of(object), kind, handler);
    return value_bool(true);
}

Value php_xml_set_object(Object *object, Object *receiver)
{
    static const char *const setters[EVENT_KIND_COUNT] = {"element",
                                                          "element",
                                                          "character_data",
                                                          "processing_instruction",
                                                          "default",
                                                          "unparsed_entity_decl",
                                                          "notation_decl",
                                                          "external_entity_ref",
                                                          "start_namespace_decl",
                                                          "end_namespace_decl"};
    EventParser *parser = parser_of(object);
    const Class *cls = object_class(receiver);
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        const EventHandler *handler = &parser->handlers[kind];
        if (!handler->is_method || !handler->callable.func)
            continue;
        const String *name = handler->callable.func->decl->name;
        Func *method = class_find_method(cls, string_span(name));
        if (!method)
            return throw_argument_value_error(
                2,
                "cannot safely swap to object of class %s as method \"%s\" does not exist, "
                "which was set via xml_set_%s_handler()",
                cls->name->data, name->data, setters[kind]);
        replace_handler(parser, kind, method_handler(receiver, method));
    }
    Object *old = parser->receiver;
    parser->receiver = object_retain(receiver);
    if (old)
        object_release(old);
    return value_bool(true);
}

Value php_xml_set_element_handler(Object *parser, Value start_handler, Value end_handler)
{
    set_handler(parser, ON_START, start_handler);
    return exception_pending() ? value_thrown() : set_handler(parser, ON_END, end_handler);
}

Value php_xml_set_character_data_handler(Object *parser, Value handler)
{
    return set_handler(parser, ON_TEXT, handler);
}

Value php_xml_set_processing_instruction_handler(Object *parser, Value handler)
{
    return set_handler(parser, ON_INSTRUCTION, handler);
}

Value php_xml_set_default_handler(Object *parser, Value handler)
{
    return set_handler(parser, ON_DEFAULT, handler);
}

Value php_xml_set_unparsed_entity_decl_handler(Object *parser, Value handler)
{
    return set_handler(parser, ON_UNPARSED_ENTITY, handler);
}

Value php_xml_set_notation_decl_handler(Object *parser, Value handler)
{
    return set_handler(parser, ON_NOTATION, handler);
}

Value php_xml_set_external_entity_ref_handler(Object *parser, Value handler)
{
    return set_handler(parser, ON_EXTERNAL_ENTITY, handler);
}

Value php_xml_set_start_namespace_decl_handler(Object *parser, Value handler)
{
    return set_handler(parser, ON_NAMESPACE_START, handler);
}

Value php_xml_set_end_namespace_decl_handler(Object *parser, Value handler)
{
    return set_handler(parser, ON_NAMESPACE_END, handler);
}

/* Parsing */

static bool feed(EventParser *parser, Span data, bool is_final)
{
    enum { LARGEST_CHUNK = 1 << 30 };
    xmlParserCtxt *context = parser->context;
    context->options =
        parser->allows_huge ? context->options | XML_PARSE_HUGE : context->options & ~XML_PARSE_HUGE;
    xml2.xmlDictSetLimit(context->dict, parser->allows_huge ? 0 : XML_MAX_DICTIONARY_LIMIT);
    parser->is_parsing = true;
    int status;
    do {
        size_t length = MIN(data.length, (size_t)LARGEST_CHUNK);
        status = xml2.xmlParseChunk(context, data.data, (int)length, is_final && length == data.length);
        data = span_from(data, length);
    } while (data.length);
    parser->is_parsing = false;
    xml_report_errors();
    return !status || context->lastError.level == XML_ERR_WARNING;
}

Value php_xml_parse(Object *parser, String *data, bool is_final)
{
    if (parser_of(parser)->is_parsing)
        return throw_plain_error("Parser must not be called recursively");
    return value_int(feed(parser_of(parser), string_span(data), is_final));
}

Value php_xml_parse_into_struct(Object *object, String *data, Value *values, Value *index)
{
    EventParser *parser = parser_of(object);
    if (parser->is_parsing) {
        builtin_warning("Parser must not be called recursively");
        return value_bool(false);
    }
    Outline outline = {array_empty(), array_empty(), array_empty()};
    parser->outline = &outline;
    bool is_parsed = feed(parser, string_span(data), true);
    parser->outline = NULL;
    array_release(outline.open_tags);
    if (index)
        place_assign(index, value_array(outline.index));
    else
        array_release(outline.index);
    place_assign(values, value_array(outline.values));
    return value_int(is_parsed);
}

Value php_xml_get_error_code(Object *parser)
{
    return value_int(parser_of(parser)->context->errNo);
}

Value php_xml_get_current_line_number(Object *parser)
{
    return value_int(parser_of(parser)->context->input->line);
}

Value php_xml_get_current_column_number(Object *parser)
{
    return value_int(parser_of(parser)->context->input->col);
}

Value php_xml_get_current_byte_index(Object *parser)
{
    const xmlParserInput *input = parser_of(parser)->context->input;
    return value_int((int64_t)input->consumed + (input->cur - input->base));
}

/* Options */

static Value set_target_encoding(EventParser *parser, Value value)
{
    String *name = value_to_string(value);
    if (!name)
        return value_thrown();
    const TargetEncoding *encoding = find_encoding(name);
    string_release(name);
    if (!encoding)
        return throw_argument_value_error(3, "is not a supported target encoding");
    parser->encoding = encoding;
    return value_bool(true);
}

static Value set_skipped_tag_bytes(EventParser *parser, int64_t count)
{
    bool is_valid = count >= 0 && count <= INT_MAX;
    if (is_valid)
        parser->skipped_tag_bytes = count;
    else
        builtin_warning("Argument #3 ($value) must be between 0 and %d for option XML_OPTION_SKIP_TAGSTART",
                        INT_MAX);
    return value_bool(is_valid);
}

Value php_xml_parser_set_option(Object *object, int64_t option, Value value)
{
    EventParser *parser = parser_of(object);
    if (value.type != TYPE_BOOL && value.type != TYPE_INT && value.type != TYPE_STRING)
        builtin_warning("Argument #3 ($value) must be of type string|int|bool, %s given",
                        value_type_name(value));
    switch (option) {
    case OPTION_CASE_FOLDING: parser->folds_case = value_to_bool(value); break;
    case OPTION_SKIP_WHITE: parser->skips_white_space = value_to_bool(value); break;
    case OPTION_TARGET_ENCODING: return set_target_encoding(parser, value);
    case OPTION_SKIP_TAGSTART: return set_skipped_tag_bytes(parser, value_to_int(value));
    case OPTION_PARSE_HUGE:
        if (parser->is_parsing)
            return throw_plain_error("Cannot change option XML_OPTION_PARSE_HUGE while parsing");
        parser->allows_huge = value_to_bool(value);
        break;
    default: return throw_argument_value_error(2, "must be a XML_OPTION_* constant");
    }
    return value_bool(true);
}

Value php_xml_parser_get_option(Object *object, int64_t option)
{
    const EventParser *parser = parser_of(object);
    switch (option) {
    case OPTION_CASE_FOLDING: return value_bool(parser->folds_case);
    case OPTION_SKIP_WHITE: return value_bool(parser->skips_white_space);
    case OPTION_TARGET_ENCODING: return value_from_chars(parser->encoding->name);
    case OPTION_SKIP_TAGSTART: return value_int(parser->skipped_tag_bytes);
    case OPTION_PARSE_HUGE: return value_bool(parser->allows_huge);
    default: return throw_argument_value_error(2, "must be a XML_OPTION_* constant");
    }
}
