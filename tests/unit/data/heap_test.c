#include "tests/unit/data/support.h"
#include "vm/array/array.h"
#include "vm/heap/collector.h"

Test(heap, each_size_gets_the_smallest_class_that_holds_it)
{
    for (size_t size = 1; size <= HEAP_LARGEST_SMALL; size++) {
        unsigned size_class = heap_size_class(size);
        cr_assert(size_class != HEAP_REF_CLASS && heap_class_sizes[size_class] >= size);
        cr_assert(size_class == 1 || heap_class_sizes[size_class - 1] < size);
    }
}

static bool is_filled_with(const char *block, size_t size, char byte)
{
    return size == 0 || (block[0] == byte && memcmp(block, block + 1, size - 1) == 0);
}

REQUEST_TEST(heap, blocks_keep_their_bytes_through_reuse_and_trims)
{
    enum { BLOCKS = 2000 };
    char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    Dice dice = {1};
    for (int round = 0; round < 40000; round++) {
        uint32_t at = roll(&dice, BLOCKS);
        size_t size = roll(&dice, (uint64_t)1 << roll(&dice, 15));
        blocks[at] = heap_realloc(blocks[at], sizes[at], size);
        if (!is_filled_with(blocks[at], MIN(size, sizes[at]), (char)at))
            cr_assert_fail("round %d", round);
        memset(blocks[at], (char)at, sizes[at] = size);
        if (round % 1000 == 0)
            heap_trim();
    }
    cr_expect_geq(heap_peak_usage(false), heap_usage(false));
    for (size_t at = 0; at < BLOCKS; at++)
        heap_free(blocks[at], sizes[at]);
}

Test(heap, low_memory_is_low_and_zeroed_when_reused)
{
    for (size_t size = 1; size < 20000; size *= 3) {
        for (int use = 0; use < 2; use++) {
            char *block = low_alloc(size);
            cr_assert((uintptr_t)block + size < (uintptr_t)1 << 31 && is_filled_with(block, size, 0));
            low_free(memset(block, 1, size));
        }
    }
}

/* $a = []; $a[] = &$a; */
static Value new_cycle(void)
{
    Value cycle = value_ref(ref_new(value_array(array_empty())));
    array_append(&cycle.ref->value.array, value_retain(cycle));
    return cycle;
}

REQUEST_TEST(heap, the_collector_frees_only_unreachable_cycles)
{
    Value kept = new_cycle();
    for (int i = 0; i < 1000; i++)
        value_release(new_cycle());
    cr_expect_eq(collector_run(), 1000);
    cr_expect_eq(kept.ref->header.count, 2);
    cr_expect_eq(array_find_int(kept.ref->value.array, 0)->ref, kept.ref);
    value_release(kept);
    cr_expect_eq(collector_run(), 1);
}
