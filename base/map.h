/*
 * A hash map from keys to non-NULL pointers, in malloc memory. A zeroed Map is empty. One map
 * takes either word keys or text keys; it does not copy a text key, which must outlive it.
 */
#pragma once

#include "base/base.h"

typedef struct MapEntry {
    uint64_t hash; /* for a word key, the word itself */
    Span text;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    uint32_t count;
    uint32_t capacity;
} Map;

uint64_t hash_bytes(Span bytes);

void *map_get_word(const Map *map, uint64_t key);
void map_set_word(Map *map, uint64_t key, void *value);
void map_remove_word(Map *map, uint64_t key);

void *map_get_text(const Map *map, Span key);
void map_set_text(Map *map, Span key, void *value);
void map_remove_text(Map *map, Span key);

void map_free(Map *map);

/* The first entry in use after `entry` (after NULL: the first of all), or NULL. */
MapEntry *map_next(const Map *map, MapEntry *entry);

#define map_each(entry, map) \
    for (MapEntry *entry = map_next(map, NULL); /* NOLINT(bugprone-macro-parentheses): a name */ \
         entry; (entry) = map_next(map, entry))
