/* A request's use of libxml2. */
#pragma once

#include "base/vec.h"
#include "ext/libxml/libxml.h"
#include "vm/object/callable.h"

typedef struct XmlError {
    int level; /* a queued one has an ErrorLevel, a collected one an xmlErrorLevel */
    int code, line, column;
    String *message, *file;
} XmlError;

typedef VEC(XmlError) XmlErrorList;

typedef struct XmlState {
    bool is_installed; /* this thread's handlers are this request's */
    bool is_ending;
    XmlGuard *guards;

    bool collects_errors;
    XmlErrorList collected, queued;
    uint32_t reported_count; /* of the queued ones */
    StringBuilder unfinished_error;

    Resource *context;
    Callable entity_loader;
    bool is_loading_disabled;

    xmlXPathContext *spare_evaluator;
    uintptr_t last_stamp;
    uint32_t freeze_count;
    VEC(struct XmlHandle *) frozen;
} XmlState;

extern RequestState xml_request_state;

static inline XmlState *xml_state(void)
{
    return request_state(&xml_request_state);
}

/* The handlers that xml_start installs. */
void xml_install_error_handlers(void);
xmlParserInputBuffer *xml_open_input(const char *uri, xmlCharEncoding encoding);
xmlOutputBuffer *xml_open_output(const char *uri, xmlCharEncodingHandler *encoder, int compression);
xmlParserInput *xml_load_entity(const char *url, const char *public_id, xmlParserCtxt *parser);

/* Frees what waited for xml_thaw. */
void xml_release_frozen(XmlState *state);
