/* XMLParser: expat's interface of events, over libxml2's push parser. */
#pragma once

#include "ext/libxml/libxml.h"
#include "vm/object/callable.h"

typedef enum EventKind {
    ON_START,
    ON_END,
    ON_TEXT,
    ON_INSTRUCTION,
    ON_DEFAULT,
    ON_UNPARSED_ENTITY,
    ON_NOTATION,
    ON_EXTERNAL_ENTITY,
    ON_NAMESPACE_START,
    ON_NAMESPACE_END,
    EVENT_KIND_COUNT
} EventKind;

typedef struct EventHandler {
    Callable callable;
    bool was_set;   /* if only to nothing, which still keeps its events from the default handler */
    bool is_method; /* of the object from xml_set_object */
} EventHandler;

typedef struct TargetEncoding {
    const char *name;
    uint32_t last_character;
} TargetEncoding;

/* What xml_parse_into_struct gathers. */
typedef struct Outline {
    Array *values, *index;
    Array *open_tags;
    bool is_just_opened;
} Outline;

typedef struct EventParser {
    xmlParserCtxt *context;
    EventHandler handlers[EVENT_KIND_COUNT];
    Object *receiver; /* or NULL */
    const TargetEncoding *encoding;
    Outline *outline; /* or NULL */
    int64_t skipped_tag_bytes;
    char separator;
    bool folds_case, skips_white_space, allows_huge, is_parsing;
} EventParser;

extern const TargetEncoding utf8_target;

/* Gives the parser its context. */
void events_connect(EventParser *parser, bool has_namespaces);

/* These borrow their arguments. */
void outline_open(Outline *outline, String *tag, Array *attributes);
void outline_close(Outline *outline, String *tag);
void outline_add_text(Outline *outline, String *text, bool skips_white_space);
