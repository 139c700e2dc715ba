/* SplDoublyLinkedList, SplQueue and SplStack, kept in a ring buffer: no allocation per element. */
#include "ext/spl/legacy_format.h"
#include "ext/spl/structures/list.stub.h"
#include "ext/spl/support.h"
#include "vm/object/type_check.h"

enum { MODE_DELETE = 1, MODE_LIFO = 2, MODE_MASK = 3, MODE_IS_FROZEN = 4 };
enum { FIRST_CAPACITY = 8 };

/* The index of a cursor at the end, and of one that has lost its element but still makes one more step. */
enum { AT_END = -1, DETACHED = -2 };

/* A place in the list: `index` counts from the bottom, and is negative at the end. */
typedef struct Cursor {
    int64_t index, key;
} Cursor;

/* That of a foreach, which keeps the mode that it began with. */
typedef struct LoopCursor {
    Cursor cursor;
    int64_t mode;
    struct LoopCursor *next, **link; /* `link` is NULL once the list is gone */
} LoopCursor;

typedef struct List {
    Value *ring;
    size_t capacity; /* a power of two */
    size_t first, count;
    int64_t mode;
    Cursor cursor;
    LoopCursor *loops;
} List;

static List *list_of(Object *object)
{
    return NATIVE_STATE(List, object);
}

static Value *at(const List *list, size_t index)
{
    return &list->ring[(list->first + index) & (list->capacity - 1)];
}

static NOINLINE void grow(List *list)
{
    size_t capacity = list->capacity ? list->capacity * 2 : FIRST_CAPACITY;
    Value *ring = heap_alloc(capacity * sizeof(Value));
    for (size_t i = 0; i < list->count; i++)
        ring[i] = *at(list, i);
    if (list->ring)
        heap_free(list->ring, list->capacity * sizeof(Value));
    list->ring = ring;
    list->capacity = capacity;
    list->first = 0;
}

static void note_removal(Cursor *cursor, size_t index, int64_t if_removed)
{
    if (cursor->index >= (int64_t)index)
        cursor->index = cursor->index == (int64_t)index ? if_removed : cursor->index - 1;
}

/* These two move whichever side of `index` is shorter, and keep each cursor on its element. */

ALWAYS_INLINE void insert_at(List *list, size_t index, Value value)
{
    if (UNLIKELY(list->count == list->capacity))
        grow(list);
    if (index < list->count - index) {
        list->first--;
        for (size_t i = 0; i < index; i++)
            *at(list, i) = *at(list, i + 1);
    } else {
        for (size_t i = list->count; i > index; i--)
            *at(list, i) = *at(list, i - 1);
    }
    value_store(at(list, index), value);
    list->count++;
    list->cursor.index += list->cursor.index >= (int64_t)index;
    for (LoopCursor *loop = list->loops; loop; loop = loop->next)
        loop->cursor.index += loop->cursor.index >= (int64_t)index;
}

ALWAYS_INLINE Value remove_at(List *list, size_t index, int64_t if_removed)
{
    Value removed = *at(list, index);
    list->count--;
    if (index < list->count - index) {
        for (size_t i = index; i > 0; i--)
            *at(list, i) = *at(list, i - 1);
        list->first++;
    } else {
        for (size_t i = index; i < list->count; i++)
            *at(list, i) = *at(list, i + 1);
    }
    note_removal(&list->cursor, index, if_removed);
    for (LoopCursor *loop = list->loops; loop; loop = loop->next)
        note_removal(&loop->cursor, index, DETACHED);
    return removed;
}

static void clear(List *list)
{
    while (list->count)
        value_release(remove_at(list, 0, DETACHED));
}

static void start_list(Object *object)
{
    List *list = list_of(object);
    list->cursor.index = AT_END;
    if (object_is_a(object, class_SplStack()))
        list->mode = MODE_IS_FROZEN | MODE_LIFO;
    else if (object_is_a(object, class_SplQueue()))
        list->mode = MODE_IS_FROZEN;
}

static void free_list(Object *object)
{
    List *list = list_of(object);
    clear(list);
    for (; list->loops; list->loops = list->loops->next)
        list->loops->link = NULL;
    if (list->ring)
        heap_free(list->ring, list->capacity * sizeof(Value));
    list->ring = NULL;
    list->capacity = 0;
}

static void clone_list(Object *copy, Object *original)
{
    const List *from = list_of(original);
    for (size_t i = 0; i < from->count; i++)
        php_SplDoublyLinkedList_push(copy, *at(from, i));
    list_of(copy)->mode = from->mode;
    list_of(copy)->cursor.index = from->count ? 0 : AT_END;
}

static void visit_elements(Object *object, ChildVisitor *visit, void *data)
{
    const List *list = list_of(object);
    for (size_t i = 0; i < list->count; i++)
        visit_if_counted(*at(list, i), visit, data);
}

static int64_t count_elements(Object *object)
{
    return (int64_t)list_of(object)->count;
}

/* Cursors */

static Cursor first_cursor(const List *list, int64_t mode)
{
    int64_t start = mode & MODE_LIFO ? (int64_t)list->count - 1 : 0;
    return (Cursor){list->count ? start : AT_END, start};
}

static bool is_valid(const List *list, Cursor cursor)
{
    return (uint64_t)cursor.index < list->count;
}

static Value element_at(const List *list, Cursor cursor)
{
    return is_valid(list, cursor) ? value_retain(*at(list, (size_t)cursor.index)) : value_null();
}

static void move_cursor(List *list, Cursor *cursor, int64_t mode)
{
    bool is_detached = cursor->index == DETACHED;
    if (!is_detached && !is_valid(list, *cursor))
        return;
    int64_t step = mode & MODE_LIFO ? -1 : 1;
    Cursor next = {cursor->index + step, cursor->key + step};
    Value removed = value_undef();
    if (mode & MODE_DELETE) {
        if (list->count)
            removed = remove_at(list, step < 0 ? list->count - 1 : 0, DETACHED);
        next = step < 0 ? next : (Cursor){next.index - 1, next.key - 1};
    }
    *cursor = (Cursor){!is_detached && is_valid(list, next) ? next.index : AT_END, next.key};
    value_release(removed);
}

static LoopCursor *loop_of(const Iterator *iterator)
{
    return (LoopCursor *)iterator->data;
}

static void free_loop(Iterator *iterator)
{
    LoopCursor *loop = loop_of(iterator);
    if (loop->link)
        *loop->link = loop->next;
    if (loop->link && loop->next)
        loop->next->link = loop->link;
    heap_free(loop, sizeof(LoopCursor));
}

static void step_rewind(Iterator *iterator)
{
    loop_of(iterator)->cursor = first_cursor(list_of(iterator->subject), loop_of(iterator)->mode);
}

static bool step_valid(Iterator *iterator)
{
    return is_valid(list_of(iterator->subject), loop_of(iterator)->cursor);
}

static Value step_current(Iterator *iterator)
{
    return element_at(list_of(iterator->subject), loop_of(iterator)->cursor);
}

static Value step_key(Iterator *iterator)
{
    return value_int(loop_of(iterator)->cursor.key);
}

static void step_next(Iterator *iterator)
{
    move_cursor(list_of(iterator->subject), &loop_of(iterator)->cursor, loop_of(iterator)->mode);
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {step_rewind, step_valid, step_current,
                                    step_key,    step_next,  .free = free_loop};
    List *list = list_of(object);
    LoopCursor *loop = heap_alloc(sizeof(LoopCursor));
    *loop = (LoopCursor){list->cursor, list->mode, list->loops, &list->loops};
    if (loop->next)
        loop->next->link = &loop->next;
    list->loops = loop;
    iterator->ops = &ops;
    iterator->data = loop;
    return iterator_check_by_value(by_ref);
}

const NativeClass native_SplDoublyLinkedList = {.size = sizeof(List),
                                                .init = start_list,
                                                .free = free_list,
                                                .clone = clone_list,
                                                .children = visit_elements,
                                                .count = count_elements,
                                                .iterate = iterate};

/* Methods */

static COLD Value throw_empty(const char *action)
{
    return throw_error(class_RuntimeException(), "Can't %s an empty datastructure", action);
}

Value php_SplDoublyLinkedList_push(Object *self, Value value)
{
    List *list = list_of(self);
    insert_at(list, list->count, value_retain(value));
    return value_null();
}

Value php_SplDoublyLinkedList_unshift(Object *self, Value value)
{
    insert_at(list_of(self), 0, value_retain(value));
    return value_null();
}

Value php_SplDoublyLinkedList_pop(Object *self)
{
    List *list = list_of(self);
    return list->count ? remove_at(list, list->count - 1, DETACHED) : throw_empty("pop from");
}

Value php_SplDoublyLinkedList_shift(Object *self)
{
    List *list = list_of(self);
    return list->count ? remove_at(list, 0, DETACHED) : throw_empty("shift from");
}

Value php_SplDoublyLinkedList_top(Object *self)
{
    const List *list = list_of(self);
    return list->count ? value_retain(*at(list, list->count - 1)) : throw_empty("peek at");
}

Value php_SplDoublyLinkedList_bottom(Object *self)
{
    const List *list = list_of(self);
    return list->count ? value_retain(*at(list, 0)) : throw_empty("peek at");
}

Value php_SplDoublyLinkedList_count(Object *self)
{
    return value_int(count_elements(self));
}

Value php_SplDoublyLinkedList_isEmpty(Object *self)
{
    return value_bool(special_override(self, METHOD_COUNT) ? !object_count(self) : !list_of(self)->count);
}

Value php_SplDoublyLinkedList_toArray(Object *self)
{
    const List *list = list_of(self);
    Array *elements = array_new(list->count);
    for (size_t i = 0; i < list->count; i++)
        array_push_reserved(elements, value_retain(*at(list, i)));
    return value_array(elements);
}

Value php_SplDoublyLinkedList___debugInfo(Object *self)
{
    Array *shown = object_plain_properties(self);
    add_private_property(&shown, "SplDoublyLinkedList", "flags", value_int(list_of(self)->mode));
    add_private_property(&shown, "SplDoublyLinkedList", "dllist", php_SplDoublyLinkedList_toArray(self));
    return value_array(shown);
}

Value php_SplDoublyLinkedList_setIteratorMode(Object *self, int64_t mode)
{
    List *list = list_of(self);
    if (list->mode & MODE_IS_FROZEN && (list->mode ^ mode) & MODE_LIFO)
        return throw_error(class_RuntimeException(),
                           "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen");
    list->mode = (mode & MODE_MASK) | (list->mode & MODE_IS_FROZEN);
    return value_int(list->mode);
}

Value php_SplDoublyLinkedList_getIteratorMode(Object *self)
{
    return value_int(list_of(self)->mode);
}

/* As if the parameter's type were int. False if it threw. */
static bool coerce_index(Value *index, const char *type)
{
    if (LIKELY(index->type == TYPE_INT))
        return true;
    if (index->type == TYPE_NULL) {
        *index = value_int(0);
        return builtin_deprecated("Passing null to parameter #1 ($index) of type int is deprecated");
    }
    value_retain(*index);
    if (hint_coerce_scalar(HINT_INT, index, caller_is_strict()))
        return !exception_pending();
    throw_argument_type_error(1, "must be of type %s, %s given", type, value_name(*index));
    value_release(*index);
    return false;
}

/* An offset counts in the direction of iteration. Gives the index from the bottom, or -1 if it threw. */
static int64_t index_of_offset(const List *list, Value offset, const char *type)
{
    if (!coerce_index(&offset, type))
        return -1;
    if ((uint64_t)offset.integer < list->count)
        return list->mode & MODE_LIFO ? (int64_t)list->count - 1 - offset.integer : offset.integer;
    throw_argument_error(class_OutOfRangeException(), 1, "is out of range");
    return -1;
}

Value php_SplDoublyLinkedList_add(Object *self, int64_t offset, Value value)
{
    List *list = list_of(self);
    int64_t index =
        (uint64_t)offset == list->count ? offset : index_of_offset(list, value_int(offset), "int");
    if (index >= 0)
        insert_at(list, (size_t)index, value_retain(value));
    return value_null();
}

Value php_SplDoublyLinkedList_offsetExists(Object *self, Value offset)
{
    return value_bool(coerce_index(&offset, "int") && (uint64_t)offset.integer < list_of(self)->count);
}

Value php_SplDoublyLinkedList_offsetGet(Object *self, Value offset)
{
    const List *list = list_of(self);
    int64_t index = index_of_offset(list, offset, "int");
    return index < 0 ? value_thrown() : value_retain(*at(list, (size_t)index));
}

Value php_SplDoublyLinkedList_offsetSet(Object *self, Value offset, Value value)
{
    if (offset.type == TYPE_NULL)
        return php_SplDoublyLinkedList_push(self, value);
    const List *list = list_of(self);
    int64_t index = index_of_offset(list, offset, "?int");
    if (index >= 0)
        place_replace(at(list, (size_t)index), value_retain(value));
    return value_null();
}

Value php_SplDoublyLinkedList_offsetUnset(Object *self, Value offset)
{
    List *list = list_of(self);
    int64_t index = index_of_offset(list, offset, "int");
    if (index >= 0)
        value_release(remove_at(list, (size_t)index, AT_END));
    return value_null();
}

Value php_SplDoublyLinkedList_rewind(Object *self)
{
    list_of(self)->cursor = first_cursor(list_of(self), list_of(self)->mode);
    return value_null();
}

Value php_SplDoublyLinkedList_valid(Object *self)
{
    const List *list = list_of(self);
    return value_bool(is_valid(list, list->cursor) || list->cursor.index == DETACHED);
}

Value php_SplDoublyLinkedList_current(Object *self)
{
    return element_at(list_of(self), list_of(self)->cursor);
}

Value php_SplDoublyLinkedList_key(Object *self)
{
    return value_int(list_of(self)->cursor.key);
}

Value php_SplDoublyLinkedList_next(Object *self)
{
    List *list = list_of(self);
    move_cursor(list, &list->cursor, list->mode);
    return value_null();
}

Value php_SplDoublyLinkedList_prev(Object *self)
{
    List *list = list_of(self);
    move_cursor(list, &list->cursor, list->mode ^ MODE_LIFO);
    return value_null();
}

Value php_SplDoublyLinkedList_serialize(Object *self)
{
    Serializer *serializer = serializer_open();
    StringBuilder text = {0};
    serializer_write(serializer, &text, value_int(list_of(self)->mode));
    for (size_t i = 0; i < list_of(self)->count && !exception_pending(); i++) {
        Value element = value_retain(*at(list_of(self), i));
        builder_append_char(&text, ':');
        serializer_write(serializer, &text, element);
        value_release(element);
    }
    serializer_close(serializer);
    return value_string(builder_finish(&text));
}

Value php_SplDoublyLinkedList_unserialize(Object *self, String *data)
{
    if (!data->length)
        return value_null();
    List *list = list_of(self);
    clear(list);
    LegacyReader reader = legacy_open(data);
    Value mode = legacy_read(&reader, TYPE_INT);
    list->mode = reader.has_failed ? list->mode : mode.integer;
    while (legacy_accept(&reader, ":")) {
        Value element = legacy_read(&reader, TYPE_UNDEF);
        if (!reader.has_failed)
            insert_at(list, list->count, element);
    }
    reader.has_failed |= *reader.next != '\0';
    return legacy_close(&reader);
}

Value php_SplDoublyLinkedList___serialize(Object *self)
{
    Value parts[] = {value_int(list_of(self)->mode), php_SplDoublyLinkedList_toArray(self),
                     value_array(object_plain_properties(self))};
    return value_array(array_new_list(parts, COUNT_OF(parts)));
}

Value php_SplDoublyLinkedList___unserialize(Object *self, Array *data)
{
    Value mode = array_get_int(data, 0);
    Value elements = array_get_int(data, 1);
    Value members = array_get_int(data, 2);
    if (mode.type != TYPE_INT || elements.type != TYPE_ARRAY || members.type != TYPE_ARRAY)
        return throw_ill_typed_data();
    list_of(self)->mode = mode.integer;
    array_each(entry, elements.array)
        php_SplDoublyLinkedList_push(self, entry_value(entry));
    load_properties(self, members.array);
    return value_null();
}
