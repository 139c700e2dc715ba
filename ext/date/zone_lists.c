/* What the time zone database holds: its identifiers and abbreviations. */
#include "base/chars.h"
#include "ext/date/date.h"
#include "ext/date/zones/abbreviations.h"

enum { ALL_WITH_OLD_NAMES = 4095, PER_COUNTRY = 4096 };

static bool is_in_groups(const ZoneEntry *entry, int64_t groups)
{
    /* In the order of their bits. */
    static const char *const prefixes[] = {"Africa/", "America/",  "Antarctica/", "Arctic/",
                                           "Asia/",   "Atlantic/", "Australia/",  "Europe/",
                                           "Indian/", "Pacific/",  "UTC"};
    for (size_t bit = 0; bit < COUNT_OF(prefixes) && entry->is_canonical; bit++)
        if ((groups >> bit & 1) && span_starts_with(span_of(entry->name), span_of(prefixes[bit])))
            return true;
    return groups == ALL_WITH_OLD_NAMES;
}

Value php_timezone_identifiers_list(int64_t group, String *country)
{
    if (group == PER_COUNTRY && (!country || country->length != 2))
        return throw_argument_value_error(2, "must be a two-letter ISO 3166-1 compatible country code when "
                                             "argument #1 ($timezoneGroup) is DateTimeZone::PER_COUNTRY");

    const ZoneIndex *index = zone_index();
    Array *names = array_empty();
    for (uint32_t i = 0; i < index->count; i++) {
        const ZoneEntry *entry = &index->entries[i];
        if (group == PER_COUNTRY ? string_equal_span(country, span_of(entry->country))
                                 : is_in_groups(entry, group))
            array_append(&names, value_from_chars(entry->name));
    }
    return value_array(names);
}

Value php_DateTimeZone_listIdentifiers(Class *called, int64_t group, String *country)
{
    return php_timezone_identifiers_list(group, country);
}

Value php_timezone_version_get(void)
{
    return value_from_chars(zone_index()->version);
}

/* Is shown each meaning that a zone gives to a known abbreviation; returns false to stop. */
typedef bool MeaningVisitor(const Abbreviation *meaning, void *data);

static bool is_first_of_its_kind(const ZoneRules *rules, const LocalType *type)
{
    for (const LocalType *earlier = rules->types; earlier < type; earlier++)
        if (earlier->offset == type->offset && strcmp(earlier->abbreviation, type->abbreviation) == 0)
            return false;
    return true;
}

/* The preferred meanings come first. */
static void visit_meanings(MeaningVisitor *visit, void *data)
{
    for (size_t i = 0; i < abbreviation_count; i++)
        if (!visit(&abbreviations[i], data))
            return;
    const ZoneIndex *index = zone_index();
    for (ZoneEntry *entry = index->entries; entry && entry < index->entries + index->count; entry++) {
        const ZoneRules *rules =
            strchr(entry->name, '/') || entry->is_canonical ? zone_entry_rules(entry) : NULL;
        for (uint32_t i = 0; rules && i < rules->type_count; i++) {
            const LocalType *type = &rules->types[i];
            const Abbreviation *preferred = abbreviation_named(span_of(type->abbreviation));
            if (!preferred || !preferred->zone || !is_first_of_its_kind(rules, type) ||
                (preferred->offset == type->offset && strcmp(preferred->zone, entry->name) == 0))
                continue;
            Abbreviation meaning = {.is_dst = type->is_dst, .offset = type->offset, .zone = entry->name};
            memcpy(meaning.name, preferred->name, sizeof meaning.name);
            if (!visit(&meaning, data))
                return;
        }
    }
}

static bool list_meaning(const Abbreviation *meaning, void *lists)
{
    Array *entry = array_empty();
    array_set_field(&entry, "dst", value_bool(meaning->is_dst));
    array_set_field(&entry, "offset", value_int(meaning->offset));
    array_set_field(&entry, "timezone_id", meaning->zone ? value_from_chars(meaning->zone) : value_null());
    Value *list = array_slot_name(lists, string_intern(span_of(meaning->name)));
    if (list->type != TYPE_ARRAY)
        *list = value_array(array_empty());
    return array_append(&list->array, value_array(entry));
}

Value php_timezone_abbreviations_list(void)
{
    Array *lists = array_new_hash(abbreviation_count);
    visit_meanings(list_meaning, &lists);
    return value_array(lists);
}

Value php_DateTimeZone_listAbbreviations(Class *called)
{
    return php_timezone_abbreviations_list();
}

/* Gives `wanted` the first zone that has its name and offset. */
static bool match_meaning(const Abbreviation *meaning, void *data)
{
    Abbreviation *wanted = data;
    if (meaning->offset != wanted->offset || strcmp(meaning->name, wanted->name) != 0)
        return true;
    wanted->zone = meaning->zone;
    return false;
}

Value php_timezone_name_from_abbr(String *abbr, int64_t utc_offset, int64_t is_dst)
{
    Span name = string_span(abbr);
    if (span_equal_folded(name, SPAN("GMT")) || span_equal_folded(name, SPAN("UTC")))
        return value_from_chars("UTC");
    const Abbreviation *preferred = abbreviation_named(name);
    Abbreviation found =
        preferred ? *preferred : (Abbreviation){.zone = zone_name_for_offset(utc_offset, is_dst)};
    if (preferred && utc_offset != -1) {
        found.offset = (int32_t)utc_offset;
        visit_meanings(match_meaning, &found);
    }
    return found.zone ? value_from_chars(found.zone) : value_bool(false);
}
