/* libxml2's errors: collected for libxml_get_errors, or queued to be raised as warnings. */
#include "ext/libxml/libxml.stub.h"
#include "ext/libxml/state.h"
#include "vm/object/property.h"

static XmlError copy_error(const xmlError *error)
{
    return (XmlError){error->level,
                      error->code,
                      error->line,
                      error->int2,
                      string_from_chars(error->message ? error->message : ""),
                      string_from_chars(error->file ? error->file : "")};
}

static void collect(XmlError error)
{
    vec_push(NULL, &xml_state()->collected, error);
}

static void collect_error(void *context, xmlError *error)
{
    SHIELDED(collect(copy_error(error)));
}

void xml_install_error_handlers(void)
{
    xml2.xmlSetGenericErrorFunc(NULL, xml_queue_error);
    xml2.xmlSetStructuredErrorFunc(NULL, xml_state()->collects_errors ? collect_error : NULL);
}

/* A message comes in pieces, and is whole once it ends a line. */
PRINTF_LIKE(3, 0)
static void add_piece(const xmlParserCtxt *parser, ErrorLevel level, const char *format, va_list arguments)
{
    XmlState *state = xml_state();
    StringBuilder *text = &state->unfinished_error;
    size_t start = text->length;
    builder_vprintf(text, format, arguments);
    size_t end = text->length;
    while (text->length > start && text->string->data[text->length - 1] == '\n')
        text->length--;
    if (text->length == end)
        return;
    if (state->collects_errors) {
        collect((XmlError){XML_ERR_ERROR, XML_ERR_INTERNAL_ERROR, .message = builder_finish(text),
                           .file = string_empty()});
        return;
    }
    const xmlParserInput *input = parser ? parser->input : NULL;
    if (input)
        builder_printf(text, " in %s, line: %d", input->filename ? input->filename : "Entity", input->line);
    vec_push(NULL, &state->queued, (XmlError){input ? level : E_WARNING, .message = builder_finish(text)});
}

void xml_queue_error(void *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SHIELDED(add_piece(NULL, E_WARNING, format, arguments));
    va_end(arguments);
}

void xml_queue_parser_error(void *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SHIELDED(add_piece(parser, E_WARNING, format, arguments));
    va_end(arguments);
}

void xml_queue_parser_warning(void *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SHIELDED(add_piece(parser, E_NOTICE, format, arguments));
    va_end(arguments);
}

bool xml_report_errors(void)
{
    shield_resume();
    XmlState *state = xml_state();
    while (state->reported_count < state->queued.count) {
        XmlError error = state->queued.items[state->reported_count++];
        if (!exception_pending())
            builtin_diagnostic(error.level, "%s", error.message->data);
        string_release(error.message);
    }
    state->reported_count = state->queued.count = 0;
    return !exception_pending();
}

bool xml_may_call_back(void)
{
    return !xml_state()->is_ending && xml_report_errors();
}

static void release_error(const XmlError *error)
{
    string_release(error->message);
    string_release(error->file);
}

static void drop_collected(XmlState *state)
{
    vec_each(error, &state->collected)
        release_error(error);
    vec_free(&state->collected);
}

static Value error_object(const XmlError *error)
{
    Object *object = object_new(class_LibXMLError());
    const Value fields[] = {value_int(error->level),      value_int(error->code),    value_int(error->column),
                            value_string(error->message), value_string(error->file), value_int(error->line)};
    for (uint32_t slot = 0; slot < COUNT_OF(fields); slot++)
        property_store(object, slot, value_retain(fields[slot]));
    return value_object(object);
}

Value php_libxml_use_internal_errors(Value use_errors)
{
    XmlState *state = xml_state();
    bool was_collecting = state->collects_errors;
    if (use_errors.type == TYPE_BOOL) {
        state->collects_errors = use_errors.integer;
        if (!state->collects_errors)
            drop_collected(state);
        if (state->is_installed)
            xml_install_error_handlers();
    }
    return value_bool(was_collecting);
}

Value php_libxml_get_last_error(void)
{
    const XmlState *state = xml_state();
    if (state->collects_errors)
        return state->collected.count ? error_object(&vec_last(&state->collected)) : value_bool(false);
    const xmlError *last = state->is_installed ? xml2.xmlGetLastError() : NULL;
    if (!last)
        return value_bool(false);
    XmlError error = copy_error(last);
    Value object = error_object(&error);
    release_error(&error);
    return object;
}

Value php_libxml_get_errors(void)
{
    Array *errors = array_empty();
    vec_each(error, &xml_state()->collected)
        array_append(&errors, error_object(error));
    return value_array(errors);
}

Value php_libxml_clear_errors(void)
{
    XmlState *state = xml_state();
    if (state->is_installed)
        xml2.xmlResetLastError();
    drop_collected(state);
    return value_null();
}
