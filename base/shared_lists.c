#include "base/shared_lists.h"

/* Each step back costs every reader, so it must save this many items. */
enum { LEAST_GAIN = 4 };

static uint32_t common_length(const SharedListWriter *writer, const char *items, uint32_t count)
{
    uint32_t length = 0, most = MIN(count, writer->last_items.count);
    while (length < most &&
           !memcmp(items + length * sizeof(uint32_t), &writer->last_items.items[length], sizeof(uint32_t)))
        length++;
    return length;
}

SharedList shared_lists_add(Arena *arena, SharedListWriter *writer, const void *items, uint32_t count)
{
    uint32_t borrowed = common_length(writer, items, count);
    if (borrowed == count)
        return writer->last;
    vec_reserve(arena, &writer->last_items, count);
    memcpy(writer->last_items.items, items, count * sizeof(uint32_t));
    writer->last_items.count = count;

    uint32_t lender = writer->last.start;
    while (borrowed && borrowed < writer->pool.items[lender + SHARED_LIST_BORROWED] + LEAST_GAIN) {
        borrowed = MIN(borrowed, writer->pool.items[lender + SHARED_LIST_BORROWED]);
        lender = writer->pool.items[lender + SHARED_LIST_LENDER];
    }
    writer->last = (SharedList){writer->pool.count};
    vec_push(arena, &writer->pool, lender);
    vec_push(arena, &writer->pool, borrowed);
    for (uint32_t i = borrowed; i < count; i++)
        vec_push(arena, &writer->pool, writer->last_items.items[i]);
    return writer->last;
}
