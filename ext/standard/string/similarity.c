/* How alike two strings are. */
#include "ext/standard/string/similarity.stub.h"

#include "ext/standard/string/chars.h"
#include "vm/value/ref.h"
#include "vm/value/string.h"

typedef struct CommonRun {
    size_t in_a, in_b, length;
} CommonRun;

/* The first of the longest. */
static CommonRun longest_common_run(Span a, Span b)
{
    CommonRun best = {0};
    for (size_t i = 0; i + best.length < a.length; i++) {
        for (size_t j = 0; j + best.length < b.length && i + best.length < a.length; j++) {
            if (a.data[i + best.length] != b.data[j + best.length])
                continue;
            size_t length = 0;
            while (i + length < a.length && j + length < b.length && a.data[i + length] == b.data[j + length])
                length++;
            if (length > best.length)
                best = (CommonRun){i, j, length};
        }
    }
    return best;
}

/* The longest common run, plus the same for what lies before it and after it. */
static size_t common_length(Span a, Span b)
{
    size_t total = 0;
    for (CommonRun run; (run = longest_common_run(a, b)).length && request_check_stack();) {
        total += run.length + common_length((Span){a.data, run.in_a}, (Span){b.data, run.in_b});
        a = span_from(a, run.in_a + run.length);
        b = span_from(b, run.in_b + run.length);
    }
    return total;
}

Value php_similar_text(String *string1, String *string2, Value *percent)
{
    size_t common = common_length(string_span(string1), string_span(string2));
    if (percent)
        place_assign(
            percent,
            value_float(common ? (double)common * 200.0 / ((double)string1->length + string2->length) : 0));
    return value_int((int64_t)common);
}

/* Absurd costs wrap around, as they do in PHP. */
static int64_t add_cost(int64_t total, int64_t cost)
{
    return (int64_t)((uint64_t)total + (uint64_t)cost);
}

Value php_levenshtein(String *string1, String *string2, int64_t insertion_cost, int64_t replacement_cost,
                      int64_t deletion_cost)
{
    size_t columns = string2->length;
    size_t size = (columns + 1) * sizeof(int64_t);
    int64_t *row = heap_alloc(size);
    row[0] = 0;
    for (size_t j = 0; j < columns; j++)
        row[j + 1] = add_cost(row[j], insertion_cost);
    for (size_t i = 0; i < string1->length; i++) {
        int64_t diagonal = row[0];
        int64_t left = row[0] = add_cost(diagonal, deletion_cost);
        for (size_t j = 0; j < columns; j++) {
            int64_t replaced =
                add_cost(diagonal, string1->data[i] == string2->data[j] ? 0 : replacement_cost);
            diagonal = row[j + 1];
            int64_t from_above = MIN(replaced, add_cost(diagonal, deletion_cost));
            left = row[j + 1] = MIN(from_above, add_cost(left, insertion_cost));
        }
    }
    int64_t distance = row[columns];
    heap_free(row, size);
    return value_int(distance);
}
