/* What each kind of document allows: named entities, and characters. */
#pragma once

#include "base/base.h"

/* The values of the constants ENT_*. */
typedef enum HtmlFlags {
    HTML_SINGLE_QUOTES = 1,
    HTML_DOUBLE_QUOTES = 2,
    HTML_IGNORE_INVALID = 4,
    HTML_SUBSTITUTE_INVALID = 8,
    HTML_SUBSTITUTE_DISALLOWED = 128,
} HtmlFlags;

typedef enum Doctype { DOCTYPE_HTML4 = 0, DOCTYPE_XML = 16, DOCTYPE_XHTML = 32, DOCTYPE_HTML5 = 48 } Doctype;

static inline Doctype doctype_of(int64_t flags)
{
    return (Doctype)(flags & DOCTYPE_HTML5);
}

static inline bool quote_is_exempt(uint32_t code, int64_t flags)
{
    return (code == '\'' && !(flags & HTML_SINGLE_QUOTES)) || (code == '"' && !(flags & HTML_DOUBLE_QUOTES));
}

static inline bool is_html_special(uint32_t code)
{
    return code == '&' || code == '<' || code == '>' || code == '"' || code == '\'';
}

typedef struct Entity {
    char name[35];
    bool is_preferred; /* of those for the same characters, this is the one to write */
    uint32_t codes[2]; /* the second is mostly zero */
} Entity;

/* NULL if there is none. `second` is zero to ask about one character. */
const Entity *entity_for(Doctype doctype, uint32_t first, uint32_t second);
/* The preferred ones by ascending characters, then NULL. */
const Entity *entity_at(Doctype doctype, size_t index);

bool doctype_allows(Doctype doctype, uint32_t code);
bool doctype_allows_reference(Doctype doctype, uint32_t code);

typedef struct Reference {
    size_t length; /* from the "&" to the ";"; zero if it is malformed or unknown */
    uint32_t codes[2];
    bool is_numeric;
} Reference;

/* Reads "&name;", "&#10;" or "&#xA;" from text that starts with "&". */
Reference reference_parse(Span text, Doctype doctype);
