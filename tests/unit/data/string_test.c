#include "tests/unit/data/support.h"
#include "vm/array/storage.h"
#include "vm/value/string_builder.h"

#include <pthread.h>
#include <stdio.h>

static Span random_bytes(Dice *dice, char *buffer, size_t length)
{
    for (size_t i = 0; i < length; i++)
        buffer[i] = (char)roll(dice, 256);
    return (Span){buffer, length};
}

REQUEST_TEST(string, static_strings_carry_their_hashes)
{
    cr_expect_eq(string_empty()->hash, bytes_hash(SPAN("")));
    for (int byte = 0; byte < 256; byte++) {
        String *string = string_of_byte((unsigned char)byte);
        cr_assert_eq(string->hash, bytes_hash(string_span(string)));
        cr_assert_eq(string_intern(string_span(string)), string);
    }
}

REQUEST_TEST(string, every_byte_counts_in_equality_and_hash)
{
    Dice dice = {1};
    char buffer[70];
    for (size_t length = 1; length <= sizeof(buffer); length++) {
        String *string = string_new(random_bytes(&dice, buffer, length));
        Span bytes = {buffer, length};
        cr_assert(string_equal_span(string, bytes) && string_hash(string) == bytes_hash(bytes));
        for (size_t at = 0; at < length; at++) {
            buffer[at] ^= 1;
            String *other = string_new(bytes);
            cr_assert(!string_equal_span(string, bytes) && string_hash(string) != bytes_hash(bytes));
            cr_assert_not(string_equal(string, other));
            string_release(other);
            buffer[at] ^= 1;
        }
        string_release(string);
    }
}

Test(string, similar_keys_spread_over_a_table)
{
    enum { SLOTS = 4096 };
    const char *const formats[] = {"%x", "k%d", "item_%d", "App\\Models\\Entity%dRepository"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        uint8_t loads[SLOTS] = {0};
        for (int number = 0; number < SLOTS; number++) {
            char key[64];
            snprintf(key, sizeof(key), formats[i], number);
            cr_assert_lt(++loads[bytes_hash(span_of(key)) % SLOTS], 12, "%s", key);
        }
    }
}

REQUEST_TEST(string, appending_agrees_with_a_builder_and_spares_other_owners)
{
    Dice dice = {2};
    StringBuilder builder = {0};
    String *string = string_empty();
    for (int i = 0; i < 600; i++) {
        char buffer[50];
        Span tail = i % 5 || string->length < 9 ? random_bytes(&dice, buffer, roll(&dice, sizeof(buffer)))
                                                : (Span){string->data + 2, 7};
        String *shared = i % 11 ? string_empty() : string_retain(string);
        uint32_t shared_length = shared->length;
        builder_append(&builder, tail);
        string = string_append(string, tail);
        cr_assert(string_equal_span(string, builder_span(&builder)) && string->data[string->length] == '\0');
        cr_assert_eq(string_hash(string), bytes_hash(builder_span(&builder)));
        cr_assert_eq(shared->length, shared_length);
        string_release(shared);
    }
    String *built = builder_finish(&builder);
    cr_expect(string_equal(built, string));
    string_release(built);
    string_release(string);
}

REQUEST_TEST(string, case_changes_touch_only_ascii_letters)
{
    Dice dice = {3};
    for (int round = 0; round < 2000; round++) {
        char buffer[30];
        String *string = string_new(random_bytes(&dice, buffer, roll(&dice, sizeof(buffer))));
        String *lower = string_to_lower(string);
        String *upper = string_to_upper(string);
        for (uint32_t i = 0; i <= string->length; i++)
            cr_assert(lower->data[i] == ascii_lower(string->data[i]) &&
                      upper->data[i] == ascii_upper(string->data[i]));
        cr_assert_eq(lower == string, string_equal(lower, string));
        string_release(lower);
        string_release(upper);
        string_release(string);
    }
}

enum { INTERNED_COUNT = 5000 };

static void *intern_many(void *results)
{
    for (int i = 0; i < INTERNED_COUNT; i++) {
        char text[32];
        snprintf(text, sizeof(text), "interned %d", i);
        ((String **)results)[i] = string_intern(span_of(text));
    }
    return NULL;
}

Test(string, threads_intern_to_the_same_strings)
{
    static String *results[4][INTERNED_COUNT];
    pthread_t threads[COUNT_OF(results)];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, intern_many, results[i]);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 1; i < COUNT_OF(threads); i++)
        cr_expect_arr_eq(results[i], results[0], sizeof(results[0]));
    cr_expect_str_eq(results[0][42]->data, "interned 42");
}

/* A first word equal to the mixer's constant would zero a factor, if no secret went into it. */
Test(string, keys_chosen_to_collide_still_spread)
{
    enum { COUNT = 4096 };
    static uint8_t string_loads[COUNT], int_loads[COUNT];
    for (uint64_t i = 0; i < COUNT; i++) {
        uint64_t words[] = {0x9E3779B97F4A7C15U, i << 32 | i, 0};
        cr_assert_lt(++string_loads[bytes_hash((Span){(const char *)words, 17}) % COUNT], 24);
        uint64_t run = i << 46;
        cr_assert_lt(++int_loads[scatter_int_key((int64_t)((run ^ run >> 29) << 6)) % COUNT], 24);
    }
}
