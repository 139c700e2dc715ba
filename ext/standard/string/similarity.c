/* How alike two strings are. */
#include "ext/standard/string/similarity.stub.h"

#include "base/chars.h"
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

/*
 * With unit costs, neighbours in the table of distances differ by at most one, so a column of up to 64 rows
 * is two words: the rows that rise from the one above, and those that fall. An addition carries a run of
 * matches down the column. This is Myers's method.
 */
static int64_t distance_by_bits(Span shorter, Span longer)
{
    uint64_t rows_with[256];
    for (size_t j = 0; j < longer.length; j++)
        rows_with[(unsigned char)longer.data[j]] = 0;
    for (size_t i = 0; i < shorter.length; i++)
        rows_with[(unsigned char)shorter.data[i]] = 0;
    for (size_t i = 0; i < shorter.length; i++)
        rows_with[(unsigned char)shorter.data[i]] |= UINT64_C(1) << i;
    uint64_t rises = UINT64_MAX, falls = 0;
    int64_t distance = (int64_t)shorter.length;
    size_t last_row = shorter.length - 1;
    for (size_t j = 0; j < longer.length; j++) {
        uint64_t matches = rows_with[(unsigned char)longer.data[j]];
        uint64_t keeps_diagonal = (((matches & rises) + rises) ^ rises) | matches | falls;
        uint64_t rises_across = falls | ~(keeps_diagonal | rises);
        uint64_t falls_across = rises & keeps_diagonal;
        distance += (int64_t)(rises_across >> last_row & 1) - (int64_t)(falls_across >> last_row & 1);
        rises_across = rises_across << 1 | 1;
        rises = falls_across << 1 | ~(keeps_diagonal | rises_across);
        falls = rises_across & keeps_diagonal;
    }
    return distance;
}

Value php_levenshtein(String *string1, String *string2, int64_t insertion_cost, int64_t replacement_cost,
                      int64_t deletion_cost)
{
    const String *shorter = string1->length < string2->length ? string1 : string2;
    if (insertion_cost == 1 && replacement_cost == 1 && deletion_cost == 1 && shorter->length &&
        shorter->length <= 64)
        return value_int(
            distance_by_bits(string_span(shorter), string_span(shorter == string1 ? string2 : string1)));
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
