/* Random operations on arrays, checked after each step against a plain list of pairs. */
#include "tests/unit/data/support.h"
#include "vm/array/iterator.h"
#include "vm/array/sort.h"
#include "vm/value/compare.h"
#include "vm/value/convert.h"
#include "vm/value/intern.h"

#include <stdio.h>

enum { MODEL_CAPACITY = 400, NAME_COUNT = 60, STEPS = 150 };

typedef struct Pair {
    ArrayKey key;
    int64_t value;
} Pair;

typedef struct Model {
    Pair pairs[MODEL_CAPACITY];
    uint32_t count;
    int64_t next_key; /* INT64_MIN before the first integer key */
} Model;

static uint32_t model_find(const Model *model, ArrayKey key)
{
    uint32_t at = 0;
    while (at < model->count && !key_equal(model->pairs[at].key, key))
        at++;
    return at;
}

static void model_set(Model *model, ArrayKey key, int64_t value)
{
    uint32_t at = model_find(model, key);
    model->count += at == model->count;
    model->pairs[at] = (Pair){key, value};
    if (!key.string && key.integer >= model->next_key)
        model->next_key = key.integer + 1;
}

static void model_remove_at(Model *model, uint32_t at)
{
    memmove(&model->pairs[at], &model->pairs[at + 1], (--model->count - at) * sizeof(Pair));
}

static void model_renumber(Model *model)
{
    model->next_key = INT64_MIN;
    for (uint32_t i = 0, next = 0; i < model->count; i++) {
        if (!model->pairs[i].key.string) {
            model->pairs[i].key.integer = next++;
            model->next_key = next;
        }
    }
}

/* Values are counted strings, so that a wrong count shows as a leak or a wrong value. */
static Value boxed(int64_t value)
{
    return value_string(string_from_int(value));
}

static bool matches(const Array *array, const Model *model)
{
    uint32_t index = 0;
    array_each(entry, array) {
        const Pair *pair = &model->pairs[index];
        if (index++ == model->count || !key_equal(entry_key(entry), pair->key) ||
            value_to_int(entry_value(entry)) != pair->value || array_find(array, pair->key) != entry.slot)
            return false;
    }
    return index == model->count && index == array_count(array);
}

static String *name_number(uint32_t number)
{
    char text[16];
    snprintf(text, sizeof(text), "key%u", number);
    return string_intern(span_of(text));
}

typedef enum Step { APPEND, POP, SHIFT, SPLICE, SET_LITERAL, SET_NAME, SET_INT, REMOVE, STEP_COUNT } Step;

static void step_splice(Dice *dice, Array **array, Model *model, int64_t value)
{
    uint32_t offset = roll(dice, model->count + 1);
    uint32_t length = roll(dice, MIN(model->count - offset, 2U) + 1);
    Value inserted = boxed(value);
    Array *removed = array_splice(array, offset, length, &inserted, 1);
    cr_assert_eq(array_count(removed), length);
    array_release(removed);
    value_release(inserted);
    memmove(&model->pairs[offset + 1], &model->pairs[offset + length],
            (model->count - offset - length) * sizeof(Pair));
    model->pairs[offset] = (Pair){key_of_int(0), value};
    model->count += 1 - length;
    model_renumber(model);
}

static void step_remove(Dice *dice, Step step, Array **array, Model *model)
{
    uint32_t at = step == POP ? model->count - 1 : step == SHIFT ? 0 : roll(dice, model->count);
    Pair pair = model->pairs[at];
    Value taken = step == POP     ? array_pop(array)
                  : step == SHIFT ? array_shift(array)
                                  : array_take(array, pair.key);
    cr_assert_eq(value_to_int(taken), pair.value);
    value_release(taken);
    model_remove_at(model, at);
    if (step == SHIFT)
        model_renumber(model);
    else
        cr_assert_null(array_find(*array, pair.key));
    if (step == POP && !pair.key.string && pair.key.integer == model->next_key - 1)
        model->next_key--;
}

static void take_step(Dice *dice, Step step, Array **array, Model *model)
{
    int64_t value = 100 + roll(dice, 1000);
    String *name = name_number(roll(dice, NAME_COUNT));
    ArrayKey key = key_of_name(name);
    switch (step) {
    case APPEND:
        key = key_of_int(model->next_key == INT64_MIN ? 0 : model->next_key);
        array_append(array, boxed(value));
        break;
    case SET_LITERAL: array_set_literal(array, name, boxed(value)); break;
    case SET_NAME: array_set_span(array, string_span(name), boxed(value)); break;
    case SET_INT:
        key = key_of_int((int64_t)roll(dice, 40) << (roll(dice, 4) * 12));
        array_set_int(array, key.integer, boxed(value));
        break;
    case SPLICE: step_splice(dice, array, model, value); return;
    default:
        if (model->count)
            step_remove(dice, step, array, model);
        return;
    }
    model_set(model, key, value);
}

/* Starts with steps from `first` to `last` alone, which keep one layout, and later takes any. */
static void run_against_model(uint64_t seed, Step first, Step last, HeapKind layout)
{
    Dice dice = {seed};
    Model model = {.next_key = INT64_MIN};
    Model kept_model = model;
    Array *array = array_empty();
    Array *kept = array_empty();
    if (layout == HEAP_BASED) {
        ArrayKey first_key = key_of_int(1 + roll(&dice, 3));
        array_set(&array, first_key, boxed(7));
        model_set(&model, first_key, 7);
    }
    uint32_t pure_steps = 1 + roll(&dice, 40);
    for (uint32_t i = 0; i < STEPS; i++) {
        Step step = i < pure_steps ? first + roll(&dice, last - first + 1) : roll(&dice, STEP_COUNT);
        take_step(&dice, step, &array, &model);
        cr_assert(matches(array, &model), "seed %lu, step %u", seed, i);
        cr_assert(matches(kept, &kept_model), "a copy changed: seed %lu, step %u", seed, i);
        if (i < pure_steps)
            cr_assert_eq(array->header.kind, layout);
        if (roll(&dice, 8) == 0) {
            array_release(kept);
            kept = array_retain(array);
            kept_model = model;
        }
    }
    array_release(array);
    array_release(kept);
}

REQUEST_TEST(array, every_layout_follows_the_model)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        run_against_model(seed, APPEND, SPLICE, HEAP_PACKED);
        run_against_model(seed, APPEND, POP, HEAP_BASED);
        run_against_model(seed, SET_LITERAL, SET_LITERAL, HEAP_RECORD);
        run_against_model(seed, SET_NAME, SET_NAME, HEAP_HASH);
    }
}

REQUEST_TEST(array, only_canonical_integers_become_integer_keys)
{
    int64_t integer;
    const char *const names[] = {"", "-", "-0", "00", "01", "1.0", " 1", "1 ", "+1", "9223372036854775808"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_not(key_is_integer_like(span_of(names[i]), &integer), "%s", names[i]);
    cr_expect(key_is_integer_like(SPAN("0"), &integer) && integer == 0);
    cr_expect(key_is_integer_like(SPAN("-12"), &integer) && integer == -12);
    cr_expect(key_is_integer_like(SPAN("9223372036854775807"), &integer) && integer == INT64_MAX);
}

REQUEST_TEST(array, literals_and_transitions_share_a_shape)
{
    Array *built = array_empty();
    array_set_field(&built, "x", value_int(1));
    array_set_field(&built, "y", boxed(22));
    const Shape *shape = shape_for_keys((String *[]){LITERAL("x"), LITERAL("y")}, 2);
    cr_expect_eq(record_shape(built), shape);
    cr_expect_null(shape_for_keys((String *[]){LITERAL("x"), LITERAL("x")}, 2));
    cr_expect_null(shape_for_keys((String *[]){LITERAL("12")}, 1));

    Array *hash = array_empty();
    array_set_span(&hash, SPAN("x"), value_int(1));
    array_set_span(&hash, SPAN("y"), boxed(22));
    static Arena literals;
    static StringHolder holder;
    Value literal = value_make_persistent(&literals, &holder, value_array(hash));
    cr_expect_eq(record_shape(literal.array), shape);
    cr_expect_lt(literal.array->header.count, 0);
    cr_expect(value_identical(literal, value_array(built)));
    array_release(built);
}

REQUEST_TEST(array, a_live_iterator_sees_each_element_once)
{
    enum { LAST = 500 };
    Array *array = array_empty();
    array_append(&array, value_int(0));
    LiveIterator *iterator = live_iterator_new(&array, 0);
    int64_t expected = 0;
    ArrayKey key;
    for (Value *slot; (slot = live_iterator_next(iterator, &array, &key)); expected++) {
        cr_assert_eq(slot->integer, expected);
        Array *copy = expected % 7 ? array_empty() : array_retain(array);
        if (expected < LAST)
            array_append(&array, value_int(expected + 1));
        if (expected > 20)
            array_remove(&array, key);
        array_release(copy);
    }
    cr_expect_eq(expected, LAST + 1);
    live_iterator_free(iterator);
    array_release(array);
}

REQUEST_TEST(array, freeing_deep_nesting_needs_little_stack)
{
    Array *array = array_empty();
    for (int depth = 0; depth < 1000000; depth++)
        array = array_new_list((Value[]){value_array(array)}, 1);
    array_release(array);
    cr_expect_eq(request->heap.destroy_depth, 0);
}

static int compare_values(const SortItem *a, const SortItem *b, void *is_descending)
{
    return value_compare(a->value, b->value) * (*(bool *)is_descending ? -1 : 1);
}

static Value random_sortable(Dice *dice, ValueType type)
{
    int64_t number = (int64_t)roll_word(dice) >> roll(dice, 64);
    if (type == TYPE_FLOAT && roll(dice, 3) == 0)
        return value_int(number >> 12);
    if (type != TYPE_STRING)
        return type == TYPE_INT ? value_int(number)
                                : value_float((double)number * (roll(dice, 2) ? -0.5 : 0.5));
    String *string = string_alloc(roll(dice, 24));
    for (uint32_t i = 0; i < string->length; i++)
        string->data[i] = "aaaaaaaab\0\xFF"[roll(dice, 11)];
    return value_string(string);
}

REQUEST_TEST(array, ranks_sort_as_comparisons_do)
{
    Dice dice = {1};
    for (int round = 0; round < 120; round++) {
        ValueType type = (ValueType[]){TYPE_INT, TYPE_FLOAT, TYPE_STRING}[round % 3];
        Array *array = array_empty();
        for (uint32_t count = 1 + roll(&dice, round % 4 ? 40 : 1500); count; count--)
            array_append(&array, random_sortable(&dice, type));
        PlainSort how = {.is_descending = roll(&dice, 2), .keys = SORT_KEEP_KEYS};
        Array *quick = array_sorted_plainly(array, how);
        Array *general = array_sorted(array, compare_values, &how.is_descending, SORT_KEEP_KEYS);
        cr_assert(quick && value_identical(value_array(quick), value_array(general)), "round %d", round);
        array_release(quick);
        array_release(general);
        array_release(array);
    }
}
