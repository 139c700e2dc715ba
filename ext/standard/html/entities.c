#include "ext/standard/html/entities.h"

#include "base/chars.h"
#include "ext/standard/encoding/utf8.h"

#include <pthread.h>
#include <stdlib.h>

static const Entity xml_entities[] = {
    {"amp", true, {'&'}}, {"apos", true, {'\''}}, {"gt", true, {'>'}},
    {"lt", true, {'<'}},  {"quot", true, {'"'}},
};

static const Entity html4_entities[] = {
#include "ext/standard/html/html4_entities.def"
};

static const Entity html5_entities[] = {
#include "ext/standard/html/html5_entities.def"
};

typedef struct EntityTable {
    const Entity *by_name;
    size_t count;
    const Entity **by_code; /* the preferred ones; sorted at first use */
    size_t preferred_count;
} EntityTable;

static EntityTable tables[] = {
    {xml_entities, COUNT_OF(xml_entities)},
    {html4_entities, COUNT_OF(html4_entities)},
    {html5_entities, COUNT_OF(html5_entities)},
};

static const EntityTable *table_of(Doctype doctype)
{
    return &tables[doctype == DOCTYPE_XML ? 0 : doctype == DOCTYPE_HTML5 ? 2 : 1];
}

static int compare_name(const void *key, const void *entity)
{
    return bytes_compare(*(const Span *)key, span_of(((const Entity *)entity)->name));
}

/* NULL if there is none. */
static const Entity *entity_named(Doctype doctype, Span name)
{
    for (const Entity *entity = xml_entities; entity < xml_entities + COUNT_OF(xml_entities); entity++) {
        bool is_known = entity->codes[0] != '\'' || doctype != DOCTYPE_HTML4;
        if (name.length <= 4 && !entity->name[name.length] &&
            bytes_equal(entity->name, name.data, name.length) && is_known)
            return entity;
    }
    const EntityTable *table = table_of(doctype);
    return bsearch(&name, table->by_name, table->count, sizeof(Entity), compare_name);
}

static int compare_codes(const void *left, const void *right)
{
    const uint32_t *a = (*(const Entity *const *)left)->codes;
    const uint32_t *b = (*(const Entity *const *)right)->codes;
    return a[0] != b[0] ? (int)a[0] - (int)b[0] : (int)a[1] - (int)b[1];
}

static void sort_by_code(void)
{
    for (EntityTable *table = tables; table < tables + COUNT_OF(tables); table++) {
        table->by_code = checked_calloc(table->count, sizeof(Entity *));
        for (size_t i = 0; i < table->count; i++) {
            if (table->by_name[i].is_preferred)
                table->by_code[table->preferred_count++] = &table->by_name[i];
        }
        qsort(table->by_code, table->preferred_count, sizeof(Entity *), compare_codes);
    }
}

static const EntityTable *sorted_table_of(Doctype doctype)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, sort_by_code);
    return table_of(doctype);
}

const Entity *entity_for(Doctype doctype, uint32_t first, uint32_t second)
{
    const EntityTable *table = sorted_table_of(doctype);
    const Entity *key = &(Entity){.codes = {first, second}};
    const Entity **found =
        bsearch(&key, table->by_code, table->preferred_count, sizeof(Entity *), compare_codes);
    return found ? *found : NULL;
}

const Entity *entity_at(Doctype doctype, size_t index)
{
    const EntityTable *table = sorted_table_of(doctype);
    return index < table->preferred_count ? table->by_code[index] : NULL;
}

static bool is_noncharacter(uint32_t code)
{
    return (code & 0xFFFF) >= 0xFFFE || (code >= 0xFDD0 && code <= 0xFDEF);
}

bool doctype_allows(Doctype doctype, uint32_t code)
{
    if (code < ' ')
        return code == '\t' || code == '\n' || code == '\r' || (code == '\f' && doctype == DOCTYPE_HTML5);
    if (code > UNICODE_MAX || unicode_is_surrogate(code))
        return false;
    if (doctype == DOCTYPE_XML || doctype == DOCTYPE_XHTML)
        return code != 0xFFFE && code != 0xFFFF;
    return (code < 0x7F || code >= 0xA0) && !(doctype == DOCTYPE_HTML5 && is_noncharacter(code));
}

bool doctype_allows_reference(Doctype doctype, uint32_t code)
{
    if (doctype == DOCTYPE_HTML5)
        return code != '\r' && (unicode_is_surrogate(code) || doctype_allows(doctype, code));
    return doctype == DOCTYPE_HTML4 || doctype_allows(doctype, code);
}

static Reference parse_numeric(Span text)
{
    bool is_hex = text.length > 2 && ascii_lower(text.data[2]) == 'x';
    unsigned base = is_hex ? 16 : 10;
    size_t start = 2 + (size_t)is_hex;
    size_t at = start;
    uint32_t code = 0;
    for (; at < text.length && char_digit_value(text.data[at]) < base && code <= UNICODE_MAX; at++)
        code = code * base + char_digit_value(text.data[at]);
    bool is_valid = at > start && at < text.length && text.data[at] == ';' && code <= UNICODE_MAX;
    return (Reference){is_valid ? at + 1 : 0, {code}, true};
}

Reference reference_parse(Span text, Doctype doctype)
{
    if (text.length > 1 && text.data[1] == '#')
        return parse_numeric(text);
    size_t at = 1;
    while (at < text.length && char_is_alnum(text.data[at]))
        at++;
    const Entity *entity = at < text.length && text.data[at] == ';'
                               ? entity_named(doctype, (Span){text.data + 1, at - 1})
                               : NULL;
    return entity ? (Reference){at + 1, {entity->codes[0], entity->codes[1]}} : (Reference){0};
}
