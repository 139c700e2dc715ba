/* Language tags: taking them apart, putting them together, and matching them as RFC 4647 does. */
#include "ext/intl/locale/locale.h"
#include "ext/intl/locale/locale.stub.h"
#include "vm/value/string_builder.h"

enum { MAX_NUMBERED_SUBTAGS = 15 };

const char *grandfathered_replacement(const char *tag)
{
    static const char *const tags[][2] = {
        {"art-lojban", "jbo"}, {"cel-gaulish"},      {"en-GB-oed", "en-GB-oxendict"},
        {"i-ami", "ami"},      {"i-bnn", "bnn"},     {"i-default"},
        {"i-enochian"},        {"i-hak", "hak"},     {"i-klingon", "tlh"},
        {"i-lux", "lb"},       {"i-mingo"},          {"i-navajo", "nv"},
        {"i-pwn", "pwn"},      {"i-tao", "tao"},     {"i-tay", "tay"},
        {"i-tsu", "tsu"},      {"no-bok", "nb"},     {"no-nyn", "nn"},
        {"sgn-BE-FR", "sfb"},  {"sgn-BE-NL", "vgt"}, {"sgn-CH-DE", "sgg"},
        {"zh-guoyu", "cmn"},   {"zh-hakka", "hak"},  {"zh-min"},
        {"zh-min-nan", "nan"}, {"zh-xiang", "hsn"},
    };
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (strcmp(tags[i][0], tag) == 0)
            return tags[i][tags[i][1] != NULL];
    }
    return NULL;
}

static bool is_separator(char c)
{
    return c == '-' || c == '_';
}

/* Where the first subtag of one letter starts, which must be `letter` unless that is zero; or NULL. */
static const char *find_singleton(const char *tag, char letter)
{
    for (const char *at = tag; *at; at++) {
        if ((at == tag || is_separator(at[-1])) && is_separator(at[1]) &&
            (!letter || ascii_lower(*at) == letter))
            return at;
    }
    return NULL;
}

/* Of the tag without its extensions and private part. */
static String *standard_part(LocaleGetter *get, const char *tag)
{
    const char *singleton = find_singleton(tag, 0);
    if (singleton == tag)
        return string_empty();
    String *head = string_new(singleton ? (Span){tag, (size_t)(singleton - tag) - 1} : span_of(tag));
    String *part = locale_part(get, head->data);
    string_release(head);
    return part;
}

Value php_locale_get_primary_language(String *locale)
{
    const char *tag = begin_with_locale(locale);
    if (!tag)
        return value_null();
    return value_string(grandfathered_replacement(tag) ? string_from_chars(tag)
                                                       : locale_part(icu.uloc_getLanguage, tag));
}

Value php_locale_get_script(String *locale)
{
    const char *tag = begin_with_locale(locale);
    return tag && !grandfathered_replacement(tag) ? value_string(locale_part(icu.uloc_getScript, tag))
                                                  : value_null();
}

Value php_locale_get_region(String *locale)
{
    const char *tag = begin_with_locale(locale);
    return tag && !grandfathered_replacement(tag) ? value_string(locale_part(icu.uloc_getCountry, tag))
                                                  : value_null();
}

/* Under "PREFIX0", "PREFIX1" and on, up to a later one of one letter; or all of them as a list. */
static void add_subtags(Array **result, const char *prefix, const char *subtags)
{
    for (int number = 0; *(subtags += strspn(subtags, "-_")); number++) {
        Span subtag = {subtags, strcspn(subtags, "-_")};
        subtags += subtag.length;
        if (!prefix) {
            array_append(result, value_from_span(subtag));
            continue;
        }
        if (number && subtag.length == 1)
            return;
        String *key = string_printf("%s%d", prefix, number);
        array_set_name(result, key, value_from_span(subtag));
        string_release(key);
    }
}

Value php_locale_get_all_variants(String *locale)
{
    const char *tag = begin_with_locale(locale);
    if (!tag)
        return value_null();
    Array *variants = array_empty();
    String *joined = grandfathered_replacement(tag) ? string_empty() : locale_part(icu.uloc_getVariant, tag);
    add_subtags(&variants, NULL, joined->data);
    string_release(joined);
    return value_array(variants);
}

static void add_part(Array **result, String *key, String *part)
{
    if (part->length)
        array_set_name(result, key, value_string(part));
}

Value php_locale_parse(String *locale)
{
    const char *tag = begin_with_locale(locale);
    if (!tag)
        return value_null();
    Array *parts = array_empty();
    if (grandfathered_replacement(tag)) {
        array_set_field(&parts, "grandfathered", value_from_chars(tag));
        return value_array(parts);
    }
    add_part(&parts, LITERAL("language"), standard_part(icu.uloc_getLanguage, tag));
    add_part(&parts, LITERAL("script"), standard_part(icu.uloc_getScript, tag));
    add_part(&parts, LITERAL("region"), standard_part(icu.uloc_getCountry, tag));
    String *variants = standard_part(icu.uloc_getVariant, tag);
    add_subtags(&parts, "variant", variants->data);
    string_release(variants);
    const char *private_part = find_singleton(tag, 'x');
    if (private_part)
        add_subtags(&parts, "private", private_part + 2);
    return value_array(parts);
}

/* Each is false if a subtag is not a string. */

static bool append_subtag(StringBuilder *tag, Value subtag)
{
    subtag = value_deref(subtag);
    if (subtag.type != TYPE_STRING)
        return false;
    if (tag->length)
        builder_append_char(tag, '_');
    builder_append_string(tag, subtag.string);
    return true;
}

static bool append_single(StringBuilder *tag, const Array *subtags, const char *key)
{
    const Value *subtag = array_find_span(subtags, span_of(key));
    return !subtag || append_subtag(tag, *subtag);
}

/* They come as one string, as a list, or under numbered keys. */
static bool append_several(StringBuilder *tag, const Array *subtags, const char *key, const char *marker)
{
    size_t before = tag->length;
    builder_append_chars(tag, marker);
    size_t start = tag->length;
    const Value *given = array_find_span(subtags, span_of(key));
    bool is_valid = true;
    if (given && value_deref(*given).type == TYPE_ARRAY) {
        array_each(entry, value_deref(*given).array)
            is_valid &= append_subtag(tag, entry_value(entry));
    } else if (given) {
        is_valid = append_subtag(tag, *given);
    }
    for (int number = 0; !given && number < MAX_NUMBERED_SUBTAGS; number++) {
        String *numbered = string_printf("%s%d", key, number);
        is_valid &= append_single(tag, subtags, numbered->data);
        string_release(numbered);
    }
    if (tag->length == start)
        tag->length = before;
    return is_valid;
}

Value php_locale_compose(Array *subtags)
{
    if (!intl_begin() || !array_count(subtags))
        return value_bool(false);
    bool is_grandfathered = array_find_name(subtags, LITERAL("grandfathered"));
    if (!is_grandfathered && !array_find_name(subtags, LITERAL("language")))
        return throw_argument_value_error(1, "must contain a \"language\" key");
    StringBuilder tag = {0};
    if (is_grandfathered
            ? append_single(&tag, subtags, "grandfathered")
            : append_single(&tag, subtags, "language") && append_several(&tag, subtags, "extlang", "") &&
                  append_single(&tag, subtags, "script") && append_single(&tag, subtags, "region") &&
                  append_several(&tag, subtags, "variant", "") &&
                  append_several(&tag, subtags, "private", "_x"))
        return value_string(builder_finish(&tag));
    builder_discard(&tag);
    return intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "parameter array element is not a string");
}

/* In lower case, with underscores. */
static String *comparable(const char *tag, bool is_canonical)
{
    String *source = is_canonical ? locale_part(icu.uloc_canonicalize, tag) : string_from_chars(tag);
    String *result = string_alloc(source->length);
    for (size_t i = 0; i < source->length; i++)
        result->data[i] = (char)(source->data[i] == '-' ? '_' : ascii_lower(source->data[i]));
    string_release(source);
    return result;
}

Value php_locale_filter_matches(String *languageTag, String *locale, bool canonicalize)
{
    const char *name = begin_with_locale(locale);
    if (!name || !check_locale_length(languageTag->data))
        return value_null();
    if (strcmp(name, "*") == 0)
        return value_bool(true);
    String *tag = comparable(languageTag->data, canonicalize), *range = comparable(name, canonicalize);
    bool matches = range->length && strncmp(tag->data, range->data, range->length) == 0 &&
                   strchr(canonicalize ? "_@" : "_", tag->data[range->length]);
    string_release(tag);
    string_release(range);
    return value_bool(matches);
}

/* Without its last subtag, and without a singleton that would then be last. */
static size_t shorten_range(const char *range, size_t length)
{
    while (length && !strchr("_@", range[--length]))
        continue;
    return length >= 2 && range[length - 2] == '_' ? length - 2 : length;
}

static String *look_up(const Array *tags, const String *range, bool is_canonical)
{
    for (size_t length = range->length; length; length = shorten_range(range->data, length)) {
        array_each(entry, tags) {
            String *given = entry_value(entry).string, *tag = comparable(given->data, is_canonical);
            bool matches = string_equal_span(tag, (Span){range->data, length});
            if (matches && is_canonical)
                return tag;
            string_release(tag);
            if (matches)
                return string_retain(given);
        }
    }
    return NULL;
}

Value php_locale_lookup(Array *languageTag, String *locale, bool canonicalize, String *defaultLocale)
{
    const char *name = begin_with_locale(locale->length || !defaultLocale ? locale : defaultLocale);
    if (!name)
        return value_null();
    if (!array_count(languageTag))
        return value_string(string_empty());
    array_each(entry, languageTag) {
        if (entry_value(entry).type != TYPE_STRING)
            return throw_argument_type_error(2, "must only contain string values");
    }
    String *range = comparable(name, canonicalize), *found = look_up(languageTag, range, canonicalize);
    string_release(range);
    return value_string(found ? found : defaultLocale ? string_retain(defaultLocale) : string_empty());
}
