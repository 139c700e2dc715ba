#include "jit/code/granules.h"

/* The first granule in [from, end) that is used, or that is free; else `end`. */
static size_t find(const Granules *granules, size_t from, size_t end, bool used)
{
    while (from < end) {
        uint64_t word = granules->used[from / 64];
        uint64_t matches = (used ? word : ~word) >> (from % 64);
        if (matches)
            return MIN(from + __builtin_ctzll(matches), end);
        from = align_up(from + 1, 64);
    }
    return end;
}

static void flip(Granules *granules, size_t first, size_t length)
{
    for (size_t i = first; i < first + length; i++)
        granules->used[i / 64] ^= (uint64_t)1 << (i % 64);
}

bool granules_take(Granules *granules, size_t length, size_t *first)
{
    granules->first_free = find(granules, granules->first_free, granules->count, false);
    for (size_t start = granules->first_free; start + length <= granules->count;) {
        size_t obstacle = find(granules, start, start + length, true);
        if (obstacle == start + length) {
            flip(granules, start, length);
            granules->high_water = MAX(granules->high_water, start + length);
            *first = start;
            return true;
        }
        start = find(granules, obstacle, granules->count, false);
    }
    return false;
}

void granules_give_back(Granules *granules, size_t first, size_t length)
{
    flip(granules, first, length);
    granules->first_free = MIN(granules->first_free, first);
}

bool granules_are_free(const Granules *granules, size_t first, size_t length)
{
    return find(granules, first, first + length, true) == first + length;
}
