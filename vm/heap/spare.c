/*
 * Large blocks that the request has freed, kept for it to use again.
 *
 * Programs build and drop much the same big arrays and strings round after round. malloc would merge
 * them, split them differently and grow them into fresh addresses, and each new page is a fault.
 * Here a block keeps its size, one of four per doubling, and waits on that size's list. The lists
 * give way whenever the request needs other memory, so they add little to its peak.
 */
#include "vm/heap/account.h"

#include <stdlib.h>

enum { SMALLEST_SHIFT = 11, MOST_SPARE_BYTES = 64 << 20 };

_Static_assert(HEAP_LARGEST_SMALL == 1 << SMALLEST_SHIFT, "the bins start where the size classes end");

static unsigned bin_of(size_t size)
{
    unsigned shift = 63 - (unsigned)__builtin_clzll(size - 1);
    return (shift - SMALLEST_SHIFT) * 4 + (unsigned)((size - 1) >> (shift - 2) & 3);
}

static size_t bin_size(unsigned bin)
{
    return (size_t)(5 + bin % 4) << (bin / 4 + SMALLEST_SHIFT - 2);
}

static bool has_bin(size_t size)
{
#ifdef KILN_MALLOC_HEAP
    return false;
#else
    return size <= bin_size(SPARE_BIN_COUNT - 1);
#endif
}

size_t spare_block_size(size_t size)
{
    return has_bin(size) ? bin_size(bin_of(size)) : size;
}

static void *pop(SpareBlocks *spare, unsigned bin)
{
    void **block = spare->bins[bin];
    if (block) {
        spare->bins[bin] = *block;
        spare->bytes -= bin_size(bin);
    }
    return block;
}

void *spare_take(SpareBlocks *spare, size_t size)
{
    return has_bin(size) ? pop(spare, bin_of(size)) : NULL;
}

void spare_keep(SpareBlocks *spare, void *block, size_t size)
{
    if (!has_bin(size) || spare->bytes + size > MOST_SPARE_BYTES) {
        free(block);
        spare->returned_bytes += size;
        return;
    }
    unsigned bin = bin_of(size);
    *(void **)block = spare->bins[bin];
    spare->bins[bin] = block;
    spare->bytes += bin_size(bin);
}

void spare_shrink(SpareBlocks *spare, size_t bytes)
{
    for (unsigned bin = SPARE_BIN_COUNT - 1; spare->bytes > bytes;) {
        if (spare->bins[bin]) {
            free(pop(spare, bin));
            spare->returned_bytes += bin_size(bin);
        } else {
            bin--;
        }
    }
}

void spare_give_way(HeapAccount *account, size_t wanted)
{
    enum { LEAST_ALLOWANCE = 1 << 20, LEAST_WORTH_PURGING = 4 << 20, LARGE_PEAK = 24 << 20 };
    size_t needed = account->reserved + wanted;
    size_t peak = MAX(account->peak_reserved, needed);
    spare_shrink(&account->spare, peak - needed + MAX(peak / 16, (size_t)LEAST_ALLOWANCE));
    /* What malloc has got back stays resident for a while, and would add to the peak. Purging it costs faults
     * later, so a small heap does that only while it grows. */
    size_t returned = account->spare.returned_bytes;
    bool adds_to_peak = needed > account->peak_reserved ||
                        (peak > LARGE_PEAK && needed + account->spare.bytes + returned > peak + peak / 16);
    if (returned > LEAST_WORTH_PURGING && adds_to_peak) {
        heap_purge_free_pages();
        account->spare.returned_bytes = 0;
    }
}
