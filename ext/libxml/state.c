/* Loading libxml2, and giving a thread's handlers to one request at a time. */
#include "ext/libxml/state.h"

#include "ext/libxml/libxml.stub.h"

/* The library has one entity loader for the process. Whoever else uses it there keeps the one from before. */
static xmlExternalEntityLoader foreign_entity_loader;

static xmlParserInput *route_entity(const char *url, const char *public_id, xmlParserCtxt *parser)
{
    const XmlState *state = request ? request_state_if_started(&xml_request_state) : NULL;
    return (state && state->is_installed ? xml_load_entity : foreign_entity_loader)(url, public_id, parser);
}

static void set_up(void)
{
    xml2.xmlInitParser();
    /* These tables are otherwise built at first use, without a lock. */
    xml2.xmlSchemaInitTypes();
    xml2.xmlRelaxNGInitTypes();
    foreign_entity_loader = xml2.xmlGetExternalEntityLoader();
    xml2.xmlSetExternalEntityLoader(route_entity);
}

SHARED_LIBRARY_DEFINE(xml2, XML2_SYMBOLS, "libxml2.so.2", set_up);

struct XmlGuard {
    XmlGuard *next, **link;
    XmlDisposer *dispose;
    void *thing;
};

XmlGuard *xml_guard(XmlDisposer *dispose, void *thing)
{
    XmlGuard **first = &xml_state()->guards;
    XmlGuard *guard = heap_alloc(sizeof *guard);
    *guard = (XmlGuard){*first, first, dispose, thing};
    if (guard->next)
        guard->next->link = &guard->next;
    return *first = guard;
}

void xml_guard_end(XmlGuard *guard)
{
    XmlGuard ended = *guard;
    *ended.link = ended.next;
    if (ended.next)
        ended.next->link = ended.link;
    heap_free(guard, sizeof *guard);
    if (ended.thing)
        ended.dispose(ended.thing);
}

void xml_guard_dismiss(XmlGuard *guard)
{
    guard->thing = NULL;
    xml_guard_end(guard);
}

static void finish(void *data)
{
    XmlState *state = data;
    state->is_ending = true;
    while (state->guards)
        xml_guard_end(state->guards);
    xml_release_frozen(state);
    if (state->is_installed) {
        xml2.xmlXPathFreeContext(state->spare_evaluator);
        xml2.xmlSetGenericErrorFunc(NULL, NULL);
        xml2.xmlSetStructuredErrorFunc(NULL, NULL);
        xml2.xmlParserInputBufferCreateFilenameDefault(NULL);
        xml2.xmlOutputBufferCreateFilenameDefault(NULL);
        xml2.xmlResetLastError();
        *xml2.__xmlSaveNoEmptyTags() = 0;
    }
    state->is_installed = false;
    vec_free(&state->collected);
    vec_free(&state->queued);
}

RequestState xml_request_state = {.size = sizeof(XmlState), .finish = finish};

bool xml_start(void)
{
    XmlState *state = xml_state();
    if (LIKELY(state->is_installed))
        return true;
    if (!SHARED_LIBRARY_REQUIRE(xml2))
        return false;
    state->is_installed = true;
    xml2.xmlResetLastError();
    xml_install_error_handlers();
    xml2.xmlParserInputBufferCreateFilenameDefault(xml_open_input);
    xml2.xmlOutputBufferCreateFilenameDefault(xml_open_output);
    return true;
}

Value xml_take_string(xmlChar *text)
{
    XmlGuard *guard = xml_guard(*xml2.xmlFree, text);
    Value copy = xml_string(text);
    xml_guard_end(guard);
    return copy;
}

Value xml_take_string_or_null(xmlChar *text)
{
    return text ? xml_take_string(text) : value_null();
}

Value constant_LIBXML_VERSION(void)
{
    return value_int(LIBXML_VERSION);
}

Value constant_LIBXML_DOTTED_VERSION(void)
{
    return value_string(LITERAL(LIBXML_DOTTED_VERSION));
}

Value constant_LIBXML_LOADED_VERSION(void)
{
    const char *version =
        shared_library_load(&xml2_library) ? LIBXML_VERSION_STRING : *xml2.__xmlParserVersion();
    return value_string(string_intern(span_of(version)));
}
