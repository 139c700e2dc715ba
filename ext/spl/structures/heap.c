/*
 * SplHeap and SplPriorityQueue: binary heaps with the greatest element on top. Where a comparison may
 * run PHP code, elements move by swaps, so that it finds the heap whole.
 */
#include "ext/spl/structures/heap.stub.h"
#include "ext/spl/support.h"

#include <math.h>

enum { EXTRACT_DATA = 1, EXTRACT_PRIORITY = 2, EXTRACT_BOTH = 3 };

typedef struct Heap {
    Value *values; /* `width` for each element: what it is ordered by, then, in a queue, its data */
    size_t count, capacity;
    size_t width;
    Func *compare; /* if it is written in PHP */
    int64_t extract_flags;
    bool is_reversed, is_corrupted, is_being_modified;
} Heap;

static Heap *heap_of(Object *object)
{
    return NATIVE_STATE(Heap, object);
}

static void start_heap(Object *object)
{
    *heap_of(object) = (Heap){.width = 1,
                              .compare = find_override(object_class(object), SPAN("compare")),
                              .is_reversed = object_is_a(object, class_SplMinHeap())};
}

static void start_queue(Object *object)
{
    *heap_of(object) = (Heap){.width = 2,
                              .compare = find_override(object_class(object), SPAN("compare")),
                              .extract_flags = EXTRACT_DATA};
}

static size_t block_size(const Heap *heap)
{
    return heap->capacity * heap->width * sizeof(Value);
}

static void free_heap(Object *object)
{
    Heap *heap = heap_of(object);
    Heap old = *heap;
    heap->values = NULL;
    heap->count = heap->capacity = 0;
    for (size_t i = 0; i < old.count * old.width; i++)
        value_release(old.values[i]);
    if (old.values)
        heap_free(old.values, block_size(&old));
}

static void clone_heap(Object *copy, Object *original)
{
    Heap *heap = heap_of(copy);
    const Heap *from = heap_of(original);
    *heap = *from;
    heap->is_being_modified = false;
    heap->values = from->values ? heap_alloc(block_size(heap)) : NULL;
    for (size_t i = 0; heap->values && i < heap->count * heap->width; i++)
        heap->values[i] = value_retain(from->values[i]);
}

static void visit_values(Object *object, ChildVisitor *visit, void *data)
{
    const Heap *heap = heap_of(object);
    for (size_t i = 0; i < heap->count * heap->width; i++)
        visit_if_counted(heap->values[i], visit, data);
}

static int64_t count_elements(Object *object)
{
    return (int64_t)heap_of(object)->count;
}

const NativeClass native_SplHeap = {.size = sizeof(Heap),
                                    .init = start_heap,
                                    .free = free_heap,
                                    .clone = clone_heap,
                                    .children = visit_values,
                                    .count = count_elements};
const NativeClass native_SplPriorityQueue = {.size = sizeof(Heap),
                                             .init = start_queue,
                                             .free = free_heap,
                                             .clone = clone_heap,
                                             .children = visit_values,
                                             .count = count_elements};

static NOINLINE int compare_in_php(Heap *heap, Value left, Value right)
{
    Value result = object_call(OBJECT_OF_STATE(heap), heap->compare, (Value[]){left, right}, 2);
    int64_t order = value_is_thrown(result) ? 0 : value_to_int(result);
    value_release(result);
    return int_compare(order, 0);
}

ALWAYS_INLINE int compare_at(Heap *heap, size_t i, size_t j)
{
    Value left = heap->values[i * heap->width];
    Value right = heap->values[j * heap->width];
    if (exception_pending())
        return 0;
    if (heap->compare)
        return compare_in_php(heap, left, right);
    return heap->is_reversed ? value_compare(right, left) : value_compare(left, right);
}

ALWAYS_INLINE void swap(Heap *heap, size_t i, size_t j)
{
    for (size_t k = 0; k < heap->width; k++) {
        Value *a = &heap->values[i * heap->width + k];
        Value *b = &heap->values[j * heap->width + k];
        Value held = {.integer = a->integer, .type = a->type};
        value_store(a, *b);
        value_store(b, held);
    }
}

static bool is_usable(const Heap *heap, bool for_write)
{
    if (UNLIKELY(heap->is_corrupted))
        throw_error(class_RuntimeException(), "Heap is corrupted, heap properties are no longer ensured.");
    else if (UNLIKELY(for_write && heap->is_being_modified))
        throw_error(class_RuntimeException(), "Heap cannot be changed when it is already being modified.");
    return !exception_pending();
}

static void end_modification(Heap *heap)
{
    heap->is_being_modified = false;
    heap->is_corrupted |= exception_pending();
}

/*
 * Nothing can look on while numbers of one type are compared, so there the element that moves can wait
 * outside. These go as far as that holds, and give the place from which swaps must go on.
 */

ALWAYS_INLINE bool is_below(const Heap *heap, const Value *left, const Value *right, ValueType type)
{
    int64_t flip = -(int64_t)heap->is_reversed;
    if (type == TYPE_INT)
        return (left->integer ^ flip) < (right->integer ^ flip);
    return heap->is_reversed ? right->real < left->real : left->real < right->real;
}

ALWAYS_INLINE bool is_ordered_as(const Value *value, ValueType type)
{
    return value->type == type && (type == TYPE_INT || !isnan(value->real));
}

ALWAYS_INLINE void copy_element(Value *to, const Value *from, size_t width)
{
    value_store(to, value_load(from));
    value_store(to + width - 1, value_load(from + width - 1));
}

ALWAYS_INLINE size_t rise_among(const Heap *heap, size_t i, ValueType type)
{
    size_t width = heap->width;
    Value *values = heap->values, moving[2];
    copy_element(moving, &values[i * width], width);
    for (; i > 0; i = (i - 1) / 2) {
        const Value *parent = &values[(i - 1) / 2 * width];
        if (!is_ordered_as(parent, type) || !is_below(heap, parent, moving, type))
            break;
        copy_element(&values[i * width], parent, width);
    }
    copy_element(&values[i * width], moving, width);
    return i;
}

ALWAYS_INLINE size_t sink_among(const Heap *heap, size_t i, ValueType type)
{
    size_t width = heap->width, count = heap->count;
    Value *values = heap->values, moving[2];
    copy_element(moving, &values[i * width], width);
    for (size_t child; (child = 2 * i + 1) + 1 < count; i = child) {
        const Value *left = &values[child * width], *right = left + width;
        if (!is_ordered_as(left, type) || !is_ordered_as(right, type))
            break;
        child += is_below(heap, left, right, type);
        if (!is_below(heap, moving, &values[child * width], type))
            break;
        copy_element(&values[i * width], &values[child * width], width);
    }
    copy_element(&values[i * width], moving, width);
    return i;
}

ALWAYS_INLINE size_t move_among_numbers(const Heap *heap, size_t i,
                                        size_t (*move)(const Heap *, size_t, ValueType))
{
    const Value *order = &heap->values[i * heap->width];
    if (heap->compare)
        return i;
    return is_ordered_as(order, TYPE_INT)     ? move(heap, i, TYPE_INT)
           : is_ordered_as(order, TYPE_FLOAT) ? move(heap, i, TYPE_FLOAT)
                                              : i;
}

static Value insert(Heap *heap, Value order, Value data)
{
    if (!is_usable(heap, true))
        return value_thrown();
    if (heap->count == heap->capacity) {
        size_t old_size = block_size(heap);
        heap->capacity = heap->capacity * 2 + 8;
        heap->values = heap_realloc(heap->values, old_size, block_size(heap));
    }
    size_t i = heap->count++;
    value_store(&heap->values[i * heap->width], value_retain(order));
    if (heap->width > 1)
        value_store(&heap->values[i * heap->width + 1], value_retain(data));
    heap->is_being_modified = true;
    for (i = move_among_numbers(heap, i, rise_among); i > 0 && compare_at(heap, (i - 1) / 2, i) < 0;
         i = (i - 1) / 2)
        swap(heap, i, (i - 1) / 2);
    end_modification(heap);
    return value_bool(true);
}

static void remove_top(Heap *heap)
{
    Value removed[] = {heap->values[0], heap->width > 1 ? heap->values[1] : value_null()};
    swap(heap, 0, --heap->count);
    heap->is_being_modified = true;
    size_t i = move_among_numbers(heap, 0, sink_among);
    for (size_t child; (child = 2 * i + 1) < heap->count; i = child) {
        child += child + 1 < heap->count && compare_at(heap, child + 1, child) > 0;
        if (compare_at(heap, i, child) >= 0)
            break;
        swap(heap, i, child);
    }
    end_modification(heap);
    value_release(removed[0]);
    value_release(removed[1]);
}

static Value shown_element(const Heap *heap, size_t index, int64_t flags)
{
    const Value *element = &heap->values[index * heap->width];
    if (heap->width == 1 || flags != EXTRACT_BOTH)
        return value_retain(element[heap->width > 1 && flags == EXTRACT_DATA]);
    Array *both = array_empty();
    array_set_field(&both, "data", value_retain(element[1]));
    array_set_field(&both, "priority", value_retain(element[0]));
    return value_array(both);
}

static Value all_elements(const Heap *heap)
{
    Array *elements = array_new(heap->count);
    for (size_t i = 0; i < heap->count; i++)
        array_push_reserved(elements, shown_element(heap, i, EXTRACT_BOTH));
    return value_array(elements);
}

Value php_SplHeap_insert(Object *self, Value value)
{
    return insert(heap_of(self), value, value_null());
}

Value php_SplPriorityQueue_insert(Object *self, Value value, Value priority)
{
    return insert(heap_of(self), priority, value);
}

Value php_SplHeap_current(Object *self)
{
    const Heap *heap = heap_of(self);
    return heap->count ? shown_element(heap, 0, heap->extract_flags) : value_null();
}

Value php_SplHeap_top(Object *self)
{
    if (!is_usable(heap_of(self), false))
        return value_thrown();
    return heap_of(self)->count ? php_SplHeap_current(self)
                                : throw_error(class_RuntimeException(), "Can't peek at an empty heap");
}

Value php_SplHeap_extract(Object *self)
{
    Heap *heap = heap_of(self);
    if (!is_usable(heap, true))
        return value_thrown();
    if (!heap->count)
        return throw_error(class_RuntimeException(), "Can't extract from an empty heap");
    Value top = php_SplHeap_current(self);
    remove_top(heap);
    return top;
}

Value php_SplHeap_next(Object *self)
{
    Heap *heap = heap_of(self);
    if (is_usable(heap, true) && heap->count)
        remove_top(heap);
    return value_null();
}

Value php_SplHeap_count(Object *self)
{
    return value_int(count_elements(self));
}

Value php_SplHeap_isEmpty(Object *self)
{
    return value_bool(!heap_of(self)->count);
}

Value php_SplHeap_rewind(Object *self)
{
    return value_null();
}

Value php_SplHeap_key(Object *self)
{
    return value_int(count_elements(self) - 1);
}

Value php_SplHeap_valid(Object *self)
{
    return value_bool(heap_of(self)->count);
}

Value php_SplHeap_recoverFromCorruption(Object *self)
{
    heap_of(self)->is_corrupted = false;
    return value_bool(true);
}

Value php_SplHeap_isCorrupted(Object *self)
{
    return value_bool(heap_of(self)->is_corrupted);
}

Value php_SplMinHeap_compare(Object *self, Value value1, Value value2)
{
    return value_int(value_compare(value2, value1));
}

Value php_SplMaxHeap_compare(Object *self, Value value1, Value value2)
{
    return value_int(value_compare(value1, value2));
}

Value php_SplPriorityQueue_setExtractFlags(Object *self, int64_t flags)
{
    if (!(flags & EXTRACT_BOTH))
        return throw_error(class_RuntimeException(), "Must specify at least one extract flag");
    return value_int(heap_of(self)->extract_flags = flags & EXTRACT_BOTH);
}

Value php_SplPriorityQueue_getExtractFlags(Object *self)
{
    return value_int(heap_of(self)->extract_flags);
}

Value php_SplHeap___debugInfo(Object *self)
{
    const Heap *heap = heap_of(self);
    const char *owner = heap->width > 1 ? "SplPriorityQueue" : "SplHeap";
    Array *shown = object_plain_properties(self);
    add_private_property(&shown, owner, "flags", value_int(heap->extract_flags));
    add_private_property(&shown, owner, "isCorrupted", value_bool(heap->is_corrupted));
    add_private_property(&shown, owner, "heap", all_elements(heap));
    return value_array(shown);
}

Value php_SplHeap___serialize(Object *self)
{
    const Heap *heap = heap_of(self);
    if (!is_usable(heap, false))
        return value_thrown();
    if (heap->is_being_modified)
        return throw_error(class_RuntimeException(), "Cannot serialize heap while it is being modified.");
    Array *state = array_empty();
    array_set_field(&state, "flags", value_int(heap->extract_flags));
    array_set_field(&state, "heap_elements", all_elements(heap));
    Value parts[] = {value_array(object_plain_properties(self)), value_array(state)};
    return value_array(array_new_list(parts, COUNT_OF(parts)));
}

static Value field_of(Value record, const char *name)
{
    return record.type == TYPE_ARRAY ? array_get_field(record.array, name) : value_undef();
}

static bool restore(Heap *heap, Value state)
{
    Value flags = field_of(state, "flags");
    Value elements = field_of(state, "heap_elements");
    bool is_queue = heap->width > 1;
    if (flags.type != TYPE_INT || elements.type != TYPE_ARRAY ||
        (is_queue ? !(flags.integer & EXTRACT_BOTH) : flags.integer != 0))
        return false;
    heap->extract_flags = flags.integer & EXTRACT_BOTH;
    array_each(entry, elements.array) {
        Value order = is_queue ? field_of(entry_value(entry), "priority") : entry_value(entry);
        Value data = is_queue ? field_of(entry_value(entry), "data") : value_null();
        if (order.type == TYPE_UNDEF || data.type == TYPE_UNDEF || value_is_thrown(insert(heap, order, data)))
            return false;
    }
    return true;
}

Value php_SplHeap___unserialize(Object *self, Array *data)
{
    Value members = array_get_int(data, 0);
    if (!is_usable(heap_of(self), true))
        return value_thrown();
    if (array_count(data) == 2 && members.type == TYPE_ARRAY && load_properties(self, members.array) &&
        restore(heap_of(self), array_get_int(data, 1)))
        return value_null();
    return throw_exception("Invalid serialization data for %s object", object_class(self)->name->data);
}
