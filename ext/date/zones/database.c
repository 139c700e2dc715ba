#include "ext/date/zones/database.h"

#include "base/text.h"
#include "base/vec.h"
#include "vm/value/bytes.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>

const ZoneRules utc_rules = {.types = &(const LocalType){0, false, "UTC"}, .type_count = 1};

static Arena storage;
static pthread_mutex_t storage_lock = PTHREAD_MUTEX_INITIALIZER;
static ZoneIndex shared_index;
static pthread_once_t index_once = PTHREAD_ONCE_INIT;

/* Empty if it cannot be read. */
static Text read_data_file(const char *name)
{
    const char *directory = getenv("TZDIR");
    Text path = {0};
    text_printf(&path, "%s/%s", directory ? directory : "/usr/share/zoneinfo", name);
    FILE *file = fopen(text_chars(&path), "rbe");
    text_free(&path);
    Text contents = {0};
    if (!file)
        return contents;
    char chunk[8192];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, file));)
        text_append(&contents, (Span){chunk, length});
    fclose(file);
    return contents;
}

static const char *keep(const char *text)
{
    return arena_copy_span(&storage, span_of(text)).data;
}

static int compare_name_with_entry(const void *name, const void *entry)
{
    return bytes_compare_folded(*(const Span *)name, span_of(((const ZoneEntry *)entry)->name));
}

static int compare_entries(const void *a, const void *b)
{
    Span name = span_of(((const ZoneEntry *)a)->name);
    return compare_name_with_entry(&name, b);
}

static ZoneEntry *find_entry(Span name)
{
    if (!shared_index.count)
        return NULL;
    return bsearch(&name, shared_index.entries, shared_index.count, sizeof(ZoneEntry),
                   compare_name_with_entry);
}

static void read_version(const char *first_line)
{
    char year[5];
    char release;
    char version[16] = "0.system";
    if (sscanf(first_line, "# version %4[0-9]%c", year, &release) == 2)
        snprintf(version, sizeof version, "%s.%d", year, release - 'a' + 1);
    shared_index.version = keep(version);
}

/* tzdata.zi has a line `Z name ...` for each zone, and `L target name` for each link. */
static void read_names(void)
{
    Text source = read_data_file("tzdata.zi");
    VEC(ZoneEntry) entries = {0};
    read_version(text_chars(&source));
    for (char *rest = source.data, *line; (line = strsep(&rest, "\n"));) {
        const char *name = NULL;
        for (int fields = line[0] == 'Z' ? 2 : line[0] == 'L' ? 3 : 0; fields; fields--)
            name = strsep(&line, " ");
        if (name)
            vec_push(NULL, &entries, (ZoneEntry){keep(name), strcmp(name, "UTC") == 0, "??", -90, -180, ""});
    }
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(ZoneEntry), compare_entries);
    shared_index.entries = entries.items;
    shared_index.count = entries.count;
    text_free(&source);
}

/* From a sign and DDMM or DDMMSS, at the precision that PHP keeps. */
static double read_coordinate(char **cursor, int degree_digits, int limit)
{
    const char *start = *cursor;
    long digits = labs(strtol(start, cursor, 10));
    if (*cursor - start < 1 + degree_digits + 4)
        digits *= 100;
    long whole_degrees = digits / 10000;
    double degrees =
        (double)whole_degrees + (double)(digits / 100 % 100) / 60 + (double)(digits % 100) / 3600;
    return floor(((*start == '-' ? -degrees : degrees) + limit) * 100000) / 100000 - limit;
}

static void read_locations(void)
{
    Text table = read_data_file("zone.tab");
    for (char *rest = table.data, *line; (line = strsep(&rest, "\n"));) {
        const char *country = strsep(&line, "\t");
        char *coordinates = strsep(&line, "\t");
        const char *name = strsep(&line, "\t");
        ZoneEntry *entry = name && strlen(country) == 2 ? find_entry(span_of(name)) : NULL;
        if (!entry)
            continue;
        entry->is_canonical = true;
        memcpy(entry->country, country, 2);
        entry->latitude = read_coordinate(&coordinates, 2, 90);
        entry->longitude = read_coordinate(&coordinates, 3, 180);
        entry->comment = line ? keep(line) : "";
    }
    text_free(&table);
}

static void read_index(void)
{
    read_names();
    read_locations();
}

const ZoneIndex *zone_index(void)
{
    pthread_once(&index_once, read_index);
    return &shared_index;
}

ZoneEntry *zone_entry_named(Span name)
{
    zone_index();
    return find_entry(name);
}

const ZoneRules *zone_entry_rules(ZoneEntry *entry)
{
    if (entry->rules)
        return entry->rules;
    Text file = read_data_file(entry->name);
    pthread_mutex_lock(&storage_lock);
    if (!entry->rules)
        entry->rules = zone_rules_read(&storage, text_span(&file));
    pthread_mutex_unlock(&storage_lock);
    text_free(&file);
    return entry->rules;
}

const ZoneRules *zone_rules_named(Span name)
{
    if (span_equal_folded(name, SPAN("UTC")))
        return &utc_rules;
    ZoneEntry *entry = zone_entry_named(name);
    return entry ? zone_entry_rules(entry) : NULL;
}
