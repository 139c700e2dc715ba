#include "ext/pcre/pattern.h"

#include "base/map.h"
#include "base/vec.h"

#include <pthread.h>

enum { SHARED_CAPACITY = 4096, LOCAL_CAPACITY = 1024 };

/* The oldest pattern leaves when the table is full; threads that use it still own it. */
static struct {
    pthread_mutex_t lock;
    Map by_source;
    Pattern *ring[SHARED_CAPACITY];
    uint32_t next;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER};

typedef struct LocalEntry {
    const String *literal; /* the interned source, if it was ever asked for by that */
    Pattern *pattern;
    StringHolder holder; /* of the literal, or another string could get its address */
} LocalEntry;

/* A long pattern is often put together anew for each call. A few of its bytes then suggest its entry. */
enum { HINT_COUNT = 256, SHORTEST_HINTED = 48 };

static _Thread_local uint16_t *local_hints __attribute__((tls_model("initial-exec")));
static _Thread_local LocalEntry *local_entries __attribute__((tls_model("initial-exec")));

/* A pin costs no count, unless the thread's table drops the pattern and hands its own over. */
typedef struct Pin {
    Pattern *pattern;
    bool is_owner;
} Pin;

typedef VEC(Pin) Pins;

static void drop_pins(void *state)
{
    Pins *pins = state;
    vec_each(pin, pins) {
        if (pin->is_owner)
            pattern_release(pin->pattern);
    }
    vec_free(pins);
}

static RequestState pins_state = {.size = sizeof(Pins), .finish = drop_pins};

void pattern_pin(const Pattern *pattern)
{
    Pins *pins = request_state(&pins_state);
    vec_push(NULL, pins, (Pin){(Pattern *)pattern, false});
}

/* Releases a count on the pattern, or leaves it with a pin that needs it. */
static void release_unless_pinned(Pattern *pattern)
{
    Pins *pins = request_state(&pins_state);
    vec_each(pin, pins) {
        if (pin->pattern == pattern && !pin->is_owner) {
            pin->is_owner = true;
            return;
        }
    }
    pattern_release(pattern);
}

void pattern_unpin(const Pattern *pattern)
{
    Pins *pins = request_state(&pins_state);
    Pin *pin = &vec_last(pins);
    while (pin->pattern != pattern) /* fibers unpin in any order */
        pin--;
    Pin removed = *pin;
    *pin = vec_pop(pins);
    if (removed.is_owner)
        release_unless_pinned(removed.pattern);
}

static Span source_of(const Pattern *pattern)
{
    return (Span){pattern->source, pattern->source_length};
}

static Pattern *shared_find(Span source)
{
    pthread_mutex_lock(&shared.lock);
    Pattern *pattern = map_get_text(&shared.by_source, source);
    if (pattern)
        atomic_fetch_add(&pattern->owners, 1);
    pthread_mutex_unlock(&shared.lock);
    return pattern;
}

static void shared_add(Pattern *pattern)
{
    Pattern *evicted = NULL;
    pthread_mutex_lock(&shared.lock);
    if (!map_get_text(&shared.by_source, source_of(pattern))) {
        Pattern **slot = &shared.ring[shared.next++ % SHARED_CAPACITY];
        evicted = *slot;
        if (evicted)
            map_remove_text(&shared.by_source, source_of(evicted));
        *slot = pattern;
        atomic_fetch_add(&pattern->owners, 1);
        map_set_text(&shared.by_source, source_of(pattern), pattern);
    }
    pthread_mutex_unlock(&shared.lock);
    if (evicted)
        pattern_release(evicted);
}

static pthread_key_t local_key;

static void free_local_entries(void *table)
{
    LocalEntry *entries = table;
    for (size_t i = 0; i < LOCAL_CAPACITY; i++) {
        if (entries[i].pattern)
            pattern_release(entries[i].pattern);
        string_holder_release(&entries[i].holder);
    }
    free(entries);
}

static void create_local_key(void)
{
    pthread_key_create(&local_key, free_local_entries);
}

COLD static void create_local_entries(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_local_key);
    local_entries = checked_calloc(1, LOCAL_CAPACITY * sizeof(LocalEntry) + HINT_COUNT * sizeof(uint16_t));
    local_hints = (uint16_t *)(local_entries + LOCAL_CAPACITY);
    pthread_setspecific(local_key, local_entries);
}

static uint16_t *hint_for(const String *source)
{
    const char *middle = source->data + source->length / 2;
    uint64_t sample = hash_combine(source->length ^ bytes_load64(source->data), bytes_load64(middle));
    return &local_hints[hash_combine(sample, bytes_load64(source->data + source->length - 16)) % HINT_COUNT];
}

NOINLINE static const Pattern *find_by_text(const String *source)
{
    if (!local_entries)
        create_local_entries();
    if (!source->hash && source->length >= SHORTEST_HINTED) {
        uint16_t *hint = hint_for(source);
        const Pattern *suggested = local_entries[*hint].pattern;
        if (suggested && string_equal_span(source, source_of(suggested)))
            return suggested;
        *hint = string_hash(source) % LOCAL_CAPACITY;
    }
    LocalEntry *entry = &local_entries[string_hash(source) % LOCAL_CAPACITY];
    if (!entry->pattern || !string_equal_span(source, source_of(entry->pattern))) {
        Pattern *pattern = shared_find(string_span(source));
        if (!pattern && (pattern = pattern_compile(source)))
            shared_add(pattern);
        if (!pattern)
            return NULL;
        if (entry->pattern)
            release_unless_pinned(entry->pattern);
        string_holder_release(&entry->holder);
        *entry = (LocalEntry){NULL, pattern};
    }
    if (string_is_interned(source))
        entry->literal = string_hold(&entry->holder, (String *)source);
    return entry->pattern;
}

const Pattern *pattern_find(const String *source)
{
    if (LIKELY(local_entries)) {
        const LocalEntry *entry = &local_entries[source->hash % LOCAL_CAPACITY];
        if (LIKELY(entry->literal == source))
            return entry->pattern;
    }
    return find_by_text(source);
}
