#include "base/map.h"

#include <stdlib.h>

#ifndef NDEBUG
#define XXH_NO_INLINE_HINTS 1 /* -Og cannot honour them */
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(Span bytes)
{
    return XXH3_64bits(bytes.data, bytes.length);
}

static uint32_t home_of(const Map *map, uint64_t hash)
{
    return (uint32_t)hash_combine(0, hash) & (map->capacity - 1);
}

/* The key's entry, or the free one where it belongs. */
static MapEntry *probe(const Map *map, uint64_t hash, Span text)
{
    for (uint32_t at = home_of(map, hash);; at = (at + 1) & (map->capacity - 1)) {
        MapEntry *entry = &map->entries[at];
        if (!entry->value || (entry->hash == hash && span_equal(entry->text, text)))
            return entry;
    }
}

static void grow(Map *map)
{
    Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 8};
    grown.entries = checked_calloc(grown.capacity, sizeof(MapEntry));
    map_each(entry, map)
        *probe(&grown, entry->hash, entry->text) = *entry;
    free(map->entries);
    *map = grown;
}

static void *get(const Map *map, uint64_t hash, Span text)
{
    return map->count ? probe(map, hash, text)->value : NULL;
}

static void set(Map *map, uint64_t hash, Span text, void *value)
{
    assert(value);
    if (map->count >= map->capacity / 4 * 3)
        grow(map);
    MapEntry *entry = probe(map, hash, text);
    map->count += !entry->value;
    *entry = (MapEntry){hash, text, value};
}

/* Leaves no tombstone: later entries of the run move back into the gap where their home allows. */
static void erase(Map *map, uint64_t hash, Span text)
{
    if (!get(map, hash, text))
        return;
    uint32_t mask = map->capacity - 1;
    uint32_t gap = (uint32_t)(probe(map, hash, text) - map->entries);
    for (uint32_t at = (gap + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].hash)) & mask) >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap] = (MapEntry){0};
    map->count--;
}

void *map_get_word(const Map *map, uint64_t key)
{
    return get(map, key, (Span){0});
}

void map_set_word(Map *map, uint64_t key, void *value)
{
    set(map, key, (Span){0}, value);
}

void map_remove_word(Map *map, uint64_t key)
{
    erase(map, key, (Span){0});
}

void *map_get_text(const Map *map, Span key)
{
    return get(map, hash_bytes(key), key);
}

void map_set_text(Map *map, Span key, void *value)
{
    set(map, hash_bytes(key), key, value);
}

void map_remove_text(Map *map, Span key)
{
    erase(map, hash_bytes(key), key);
}

void map_free(Map *map)
{
    free(map->entries);
    *map = (Map){0};
}

MapEntry *map_next(const Map *map, MapEntry *entry)
{
    for (size_t at = entry ? (size_t)(entry - map->entries) + 1 : 0; at < map->capacity; at++) {
        if (map->entries[at].value)
            return &map->entries[at];
    }
    return NULL;
}
