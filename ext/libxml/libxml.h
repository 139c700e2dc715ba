/*
 * What the XML extensions share: libxml2's set-up for a request, its errors, and its input and output.
 *
 * libxml2's errors are queued rather than raised, so that no error handler runs while it is at work.
 * Its callbacks run under shields, which hold a fatal error until it has returned. Whoever calls a function
 * that can complain or call back calls xml_report_errors afterwards.
 */
#pragma once

#include "ext/libxml/symbols.h"
#include "ext/standard/stream/stream.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/request/shield.h"
#include "vm/value/convert.h"

/* Loads the library and installs this request's handlers. False if it threw. */
bool xml_start(void);

/* Strings */

#define XML_TEXT(literal) ((const xmlChar *)"" literal)

/* NULL for NULL. */
static inline const xmlChar *xml_of(const String *string)
{
    return string ? (const xmlChar *)string->data : NULL;
}

/* NULL for an empty string too. */
static inline const xmlChar *xml_of_filled(const String *string)
{
    return string && string->data[0] ? xml_of(string) : NULL;
}

/* Either may be NULL. */
static inline bool xml_equal(const xmlChar *a, const xmlChar *b)
{
    return a == b || (a && b && strcmp((const char *)a, (const char *)b) == 0);
}

#define xml_is(text, literal) xml_equal(text, XML_TEXT(literal))

/* Empty for NULL. */
static inline Span xml_span(const xmlChar *text)
{
    return text ? span_of((const char *)text) : SPAN("");
}

static inline Value xml_string(const xmlChar *text)
{
    return value_from_span(xml_span(text));
}

static inline Value xml_string_or_null(const xmlChar *text)
{
    return text ? xml_string(text) : value_null();
}

static inline void xml_free(const void *block)
{
    (*xml2.xmlFree)((void *)block);
}

/* The same two for text that the library allocated, which they free. */
Value xml_take_string(xmlChar *text);
Value xml_take_string_or_null(xmlChar *text);

/* Guards: a guard owns something of the library's, and frees it even if a fatal error ends the request. */

typedef struct XmlGuard XmlGuard;
typedef void XmlDisposer(void *thing);

XmlGuard *xml_guard(XmlDisposer *dispose, void *thing);
#define XML_GUARD(dispose, thing) xml_guard((XmlDisposer *)(void (*)(void))(dispose), thing)
/* Disposes of the thing now. */
void xml_guard_end(XmlGuard *guard);
/* Ends the guard, and leaves the thing to the caller. */
void xml_guard_dismiss(XmlGuard *guard);

/* Errors */

/* Resumes a fatal error that is held, or raises the queued errors. False if an exception is pending. */
bool xml_report_errors(void);
/* For a callback from the library: reports them, and tells whether PHP code may run. */
bool xml_may_call_back(void);
/* The library's callbacks for errors: the first is for any context, the other two for a parser's. */
void xml_queue_error(void *context, const char *format, ...) PRINTF_LIKE(2, 3);
void xml_queue_parser_error(void *parser, const char *format, ...) PRINTF_LIKE(2, 3);
void xml_queue_parser_warning(void *parser, const char *format, ...) PRINTF_LIKE(2, 3);

/* Input and output */

/* The library's callbacks for a stream, whose context is an owned Resource. */
int xml_stream_read(void *resource, char *bytes, int count);
int xml_stream_write(void *resource, const char *bytes, int count);
int xml_stream_close(void *resource);

/* NULL after a warning. */
Stream *xml_open_for_writing(const char *uri);
/* Takes the contents. The count of bytes, or -1 after a warning. */
int64_t xml_write_file(const String *uri, String *contents);
/* A URL as it is, a local path made absolute. */
String *xml_resolve_path(String *path);
/* The working directory with a slash, as the base of what is parsed from a string. The library's to free. */
xmlChar *xml_base_directory(void);

/* Collects what the library writes. Nothing but the library may run between opening and finishing. */
typedef struct XmlSink {
    StringBuilder *text;
    xmlOutputBuffer *buffer;
} XmlSink;

XmlSink xml_sink_open(xmlCharEncodingHandler *encoder);
/* NULL if the writing failed. */
String *xml_sink_finish(XmlSink sink);

/* With XML_SAVE_ options; NULL on failure. A document is written in its own encoding. */
String *xml_serialize_document(xmlDoc *tree, int options);
String *xml_serialize_node(xmlNode *node, int options, const xmlChar *encoding);

/* LIBXML_NO_XXE, which the entity loader honours where the library is too old to. */
enum { XML_OPTION_NO_EXTERNAL_ENTITIES = 1 << 23 };

typedef struct XmlSource {
    String *text; /* the document, or its path */
    int options;
    bool is_file;
    bool is_html;
    const String *encoding; /* overrides the document's own; or NULL */
    bool is_for_dom;        /* errors take one line each, and a string's base is the working directory */
} XmlSource;

/* Reports its errors. NULL on failure, or if it threw. */
xmlDoc *xml_parse_document(XmlSource source);
