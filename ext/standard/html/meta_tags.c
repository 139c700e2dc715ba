/* The names and contents of a page's <meta> tags, found by tokens rather than by parsing it. */
#include "ext/standard/html/meta_tags.stub.h"

#include "base/chars.h"
#include "ext/standard/stream/stream.h"
#include "vm/array/array.h"

enum { LONGEST_TOKEN = 8192 };

/* Any other token is its own character. */
enum { TOKEN_END = '\0', TOKEN_WORD = 'w', TOKEN_QUOTED = '"' };

typedef enum MetaAttribute { ATTRIBUTE_NAME, ATTRIBUTE_CONTENT, ATTRIBUTE_COUNT } MetaAttribute;

typedef struct MetaScanner {
    const char *at; /* the page ends at its first NUL */
    Span text;      /* of the last word or quoted string */
    bool is_in_tag, is_in_meta, awaits_value;
    MetaAttribute attribute;
    Span values[ATTRIBUTE_COUNT]; /* `data` is NULL for one that the tag has not had */
    Array *tags;
} MetaScanner;

static char next_token(MetaScanner *scanner)
{
    const char *start = scanner->at += strspn(scanner->at, "\r\n\t");
    if (*start == '"' || *start == '\'') {
        size_t length = strcspn(start + 1, *start == '"' ? "\"<>" : "'<>");
        scanner->text = (Span){start + 1, MIN(length, LONGEST_TOKEN)};
        scanner->at = span_end(scanner->text) + (*span_end(scanner->text) == *start);
        return TOKEN_QUOTED;
    }
    if (!char_is_alnum(*start))
        return *start ? *scanner->at++ : TOKEN_END;
    while (scanner->at - start < LONGEST_TOKEN &&
           (char_is_alnum(*scanner->at) || (*scanner->at && strchr("-_.:", *scanner->at))))
        scanner->at++;
    scanner->text = span_between(start, scanner->at);
    return TOKEN_WORD;
}

static void store_tag(MetaScanner *scanner)
{
    Span name = scanner->values[ATTRIBUTE_NAME], content = scanner->values[ATTRIBUTE_CONTENT];
    String *key = string_alloc(name.length);
    for (size_t i = 0; i < name.length; i++)
        key->data[i] = strchr(".\\+*?[^]$() ", name.data[i]) ? '_' : ascii_lower(name.data[i]);
    array_set_string(&scanner->tags, key, value_from_span(content.data ? content : SPAN("")));
    string_release(key);
}

static void forget_attributes(MetaScanner *scanner)
{
    scanner->awaits_value = false;
    scanner->values[ATTRIBUTE_NAME] = scanner->values[ATTRIBUTE_CONTENT] = (Span){0};
}

/* False at the end of the page's head. */
static bool take_word(MetaScanner *scanner, char previous)
{
    bool is_name = span_equal_folded(scanner->text, SPAN("name"));
    if (previous == '<') {
        scanner->is_in_meta = span_equal_folded(scanner->text, SPAN("meta"));
    } else if (previous == '/' && scanner->is_in_tag) {
        return !span_equal_folded(scanner->text, SPAN("head"));
    } else if (scanner->is_in_meta && (is_name || span_equal_folded(scanner->text, SPAN("content")))) {
        scanner->attribute = is_name ? ATTRIBUTE_NAME : ATTRIBUTE_CONTENT;
        scanner->awaits_value = true;
    }
    return true;
}

static Array *find_meta_tags(const String *page)
{
    MetaScanner scanner = {.at = page->data, .tags = array_empty()};
    for (char token, previous = TOKEN_END; (token = next_token(&scanner)); previous = token) {
        if ((token == TOKEN_WORD || token == TOKEN_QUOTED) && previous == '=' && scanner.awaits_value) {
            scanner.values[scanner.attribute] = scanner.text;
            scanner.awaits_value = false;
        } else if (token == TOKEN_WORD && !take_word(&scanner, previous)) {
            break;
        } else if (token == '<') {
            if (scanner.awaits_value)
                forget_attributes(&scanner);
            scanner.is_in_tag = true;
        } else if (token == '>') {
            if (scanner.values[ATTRIBUTE_NAME].data)
                store_tag(&scanner);
            forget_attributes(&scanner);
            scanner.is_in_tag = scanner.is_in_meta = false;
        }
    }
    return scanner.tags;
}

Value php_get_meta_tags(String *filename, bool use_include_path)
{
    String *page =
        stream_read_file(filename, OPEN_REPORTS_ERRORS | (use_include_path ? OPEN_USES_INCLUDE_PATH : 0));
    Value tags = page ? value_array(find_meta_tags(page)) : value_bool(false);
    string_release_nullable(page);
    return tags;
}
