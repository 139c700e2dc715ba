/* The table of interned strings. Finding one that is not aging takes no lock. */
#include "vm/value/intern.h"

#include "vm/value/shared_set.h"

#include <pthread.h>
#include <stdlib.h>

typedef enum __attribute__((packed)) Age { AGE_PERMANENT, AGE_FRESH, AGE_IDLE, AGE_DOOMED, AGE_DEAD } Age;

/* Lies before each interned string of more than one byte. It changes only under the lock. */
typedef struct Tenure {
    uint32_t holders;
    _Atomic uint16_t position; /* in the last of those, so that a holder seldom lists a string twice */
    _Atomic Age age;
    bool is_listed; /* in `unheld` */
} Tenure;

static SharedSet interned;
static pthread_mutex_t writer_lock = PTHREAD_MUTEX_INITIALIZER;
/* All that have no holder and are not permanent, and some that have since changed in that. */
static VEC(String *) unheld;

static Tenure *tenure_of(const String *string)
{
    return (Tenure *)string - 1;
}

static Age age_of(const String *string)
{
    return string->length > 1 ? tenure_of(string)->age : AGE_PERMANENT;
}

static void set_age(const String *string, Age age)
{
    atomic_store_explicit(&tenure_of(string)->age, age, memory_order_release);
}

static bool has_bytes(const void *string, Span bytes)
{
    return string_equal_span(string, bytes);
}

static uint32_t hash_of(const void *string)
{
    return ((const String *)string)->hash;
}

/* Whatever its age. */
static String *find(Span bytes, uint32_t hash)
{
    if (bytes.length <= 1)
        return bytes.length ? string_of_byte((unsigned char)bytes.data[0]) : string_empty();
    return shared_set_find(&interned, hash, has_bytes, bytes);
}

static bool is_ascii(Span bytes)
{
    unsigned char seen = 0;
    for (size_t i = 0; i < bytes.length; i++)
        seen |= (unsigned char)bytes.data[i];
    return seen < 0x80;
}

static size_t block_size(size_t length)
{
    return sizeof(Tenure) + align_up(length + STRING_OVERHEAD, 8);
}

/* These three need the lock. */

static String *find_or_add(Span bytes, uint32_t hash)
{
    String *string = find(bytes, hash);
    if (string)
        return string;
    if (bytes.length > STRING_MAX_LENGTH)
        panic("cannot intern a string longer than 4 GB");
    string = (String *)((Tenure *)low_alloc_preferred(block_size(bytes.length)) + 1);
    string->header =
        (Counted){UNCOUNTED, HEAP_STRING, 0, STRING_INTERNED | (is_ascii(bytes) ? STRING_VALID_UTF8 : 0)};
    string->length = (uint32_t)bytes.length;
    string->hash = hash;
    memcpy(string->data, bytes.data, bytes.length);
    set_age(string, AGE_FRESH);
    shared_set_add(&interned, string, hash_of);
    return string;
}

static void make_fresh(const String *string)
{
    if (string_is_aging(string))
        set_age(string, AGE_FRESH);
}

static void list_if_unheld(String *string)
{
    Tenure *tenure = tenure_of(string);
    if (!tenure->holders && !tenure->is_listed) {
        tenure->is_listed = true;
        vec_push(NULL, &unheld, string);
    }
}

bool string_is_aging(const String *string)
{
    return age_of(string) > AGE_FRESH;
}

bool string_is_dead(const String *string)
{
    return age_of(string) == AGE_DEAD;
}

static NOINLINE bool refresh_aging(const String *string)
{
    pthread_mutex_lock(&writer_lock);
    bool lives = !string_is_dead(string);
    if (lives)
        make_fresh(string);
    pthread_mutex_unlock(&writer_lock);
    return lives;
}

bool string_refresh(const String *string)
{
    return LIKELY(!string_is_aging(string)) || refresh_aging(string);
}

static String *look_up(Span bytes, uint32_t hash)
{
    String *string = find(bytes, hash);
    return string && string_refresh(string) ? string : NULL;
}

String *string_find_interned(const String *string)
{
    return string_is_interned(string) ? (String *)string : look_up(string_span(string), string_hash(string));
}

String *string_find_interned_span(Span bytes)
{
    return look_up(bytes, bytes_hash(bytes));
}

String *string_intern(Span bytes)
{
    uint32_t hash = bytes_hash(bytes);
    String *string = find(bytes, hash);
    if (string && age_of(string) == AGE_PERMANENT)
        return string;
    pthread_mutex_lock(&writer_lock);
    string = find_or_add(bytes, hash);
    set_age(string, AGE_PERMANENT);
    pthread_mutex_unlock(&writer_lock);
    return string;
}

String *string_intern_into(_Atomic(String *) *cache, const char *text, size_t length)
{
    String *string = string_intern((Span){text, length});
    atomic_store_explicit(cache, string, memory_order_release);
    return string;
}

String *string_intern_briefly(Span bytes)
{
    uint32_t hash = bytes_hash(bytes);
    String *string = look_up(bytes, hash);
    if (string)
        return string;
    pthread_mutex_lock(&writer_lock);
    string = find_or_add(bytes, hash);
    make_fresh(string);
    list_if_unheld(string);
    pthread_mutex_unlock(&writer_lock);
    return string;
}

/* Holders */

static bool needs_no_hold(const StringHolder *holder, const String *string)
{
    if (age_of(string) == AGE_PERMANENT)
        return true;
    uint16_t position = atomic_load_explicit(&tenure_of(string)->position, memory_order_relaxed);
    return position < holder->strings.count && holder->strings.items[position] == string;
}

/* With the lock. */
static String *add_hold(StringHolder *holder, String *string)
{
    Tenure *tenure = tenure_of(string);
    make_fresh(string);
    tenure->holders++;
    atomic_store_explicit(&tenure->position, (uint16_t)holder->strings.count, memory_order_relaxed);
    vec_push(NULL, &holder->strings, string);
    return string;
}

String *string_hold(StringHolder *holder, String *string)
{
    if (!needs_no_hold(holder, string)) {
        pthread_mutex_lock(&writer_lock);
        add_hold(holder, string);
        pthread_mutex_unlock(&writer_lock);
    }
    return string;
}

String *string_intern_for(StringHolder *holder, Span bytes)
{
    uint32_t hash = bytes_hash(bytes);
    String *string = look_up(bytes, hash);
    if (string)
        return string_hold(holder, string);
    pthread_mutex_lock(&writer_lock);
    string = add_hold(holder, find_or_add(bytes, hash));
    pthread_mutex_unlock(&writer_lock);
    return string;
}

void string_holder_release(StringHolder *holder)
{
    if (!holder->strings.count)
        return;
    pthread_mutex_lock(&writer_lock);
    vec_each(string, &holder->strings) {
        tenure_of(*string)->holders--;
        list_if_unheld(*string);
    }
    pthread_mutex_unlock(&writer_lock);
    vec_free(&holder->strings);
}

/* The steps */

StringAges strings_age(void)
{
    StringAges ages = {0};
    uint32_t kept = 0;
    pthread_mutex_lock(&writer_lock);
    vec_each(string, &unheld) {
        Tenure *tenure = tenure_of(*string);
        tenure->is_listed = !tenure->holders && tenure->age != AGE_PERMANENT;
        if (!tenure->is_listed)
            continue;
        bool was_fresh = tenure->age == AGE_FRESH;
        tenure->age = was_fresh ? AGE_IDLE : AGE_DOOMED;
        ++*(was_fresh ? &ages.idle : &ages.doomed);
        unheld.items[kept++] = *string;
    }
    unheld.count = kept;
    pthread_mutex_unlock(&writer_lock);
    return ages;
}

void strings_detach_doomed(DeadStrings *dead)
{
    uint32_t kept = 0;
    pthread_mutex_lock(&writer_lock);
    vec_each(string, &unheld) {
        if (age_of(*string) == AGE_DOOMED) {
            set_age(*string, AGE_DEAD);
            shared_set_remove(&interned, *string, (*string)->hash);
            vec_push(NULL, &dead->strings, *string);
        } else {
            unheld.items[kept++] = *string;
        }
    }
    unheld.count = kept;
    shared_set_take_replaced(&interned, &dead->tables);
    pthread_mutex_unlock(&writer_lock);
}

void strings_free_dead(DeadStrings *dead)
{
    vec_each(string, &dead->strings)
        low_free_preferred(tenure_of(*string), block_size((*string)->length));
    vec_free(&dead->strings);
    shared_tables_free(dead->tables);
    *dead = (DeadStrings){0};
}
