#include "base/shared_lists.h"
#include "tests/unit/data/support.h"

enum { LIST_COUNT = 500, LONGEST = 60 };

Test(shared_lists, read_back_what_was_added_in_less_room)
{
    static uint32_t items[LIST_COUNT][LONGEST], counts[LIST_COUNT];
    SharedList lists[LIST_COUNT];
    Arena arena = {0};
    SharedListWriter writer = {0};
    Dice dice = {1};
    size_t total = 0;
    for (uint32_t n = 0; n < LIST_COUNT; n++) {
        uint32_t kept = n ? counts[n - 1] - roll(&dice, MIN(counts[n - 1], 6) + 1) : 0;
        uint32_t added = roll(&dice, 8);
        counts[n] = MIN(kept + added, LONGEST);
        for (uint32_t i = 0; i < counts[n]; i++)
            items[n][i] = i < kept ? items[n - 1][i] : roll(&dice, 3);
        lists[n] = shared_lists_add(&arena, &writer, items[n], counts[n]);
        total += counts[n];
    }
    for (uint32_t n = 0; n < LIST_COUNT; n++) {
        uint32_t copy[LONGEST];
        shared_list_copy(writer.pool.items, lists[n], counts[n], copy);
        for (uint32_t i = 0; i < counts[n]; i++) {
            cr_assert_eq(copy[i], items[n][i]);
            cr_assert_eq(*shared_list_item(writer.pool.items, lists[n], i), items[n][i]);
        }
    }
    cr_assert_lt(writer.pool.count, total / 3);
    arena_free(&arena);
}
