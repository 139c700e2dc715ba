/* RecursiveIteratorIterator, a depth-first walk that stops at each element, and RecursiveTreeIterator. */
#include "ext/spl/interfaces.stub.h"
#include "ext/spl/iterators/caching.stub.h"
#include "ext/spl/iterators/outer.h"
#include "ext/spl/iterators/recursive.stub.h"
#include "vm/object/user_iterator.h"
#include "vm/value/string_builder.h"

enum { LEAVES_ONLY, SELF_FIRST, CHILD_FIRST };
enum { BYPASS_CURRENT = 4, BYPASS_KEY = 8, CATCH_GET_CHILD = 16 };
enum {
    PREFIX_LEFT,
    PREFIX_MID_HAS_NEXT,
    PREFIX_MID_LAST,
    PREFIX_END_HAS_NEXT,
    PREFIX_END_LAST,
    PREFIX_RIGHT,
    POSTFIX,
    AFFIX_COUNT
};

/* What the walk does next at one level. */
typedef enum Move { MOVE_ON, MOVE_LOOK, MOVE_SHOW_PARENT, MOVE_DESCEND } Move;

typedef struct Level {
    Object *iterator;
    Iterator *cursor;
    Move move;
} Level;

/* PHP code runs at almost every step, and may rewind the walk: no Level * is kept across a call. */
typedef struct Walk {
    Level *levels;
    uint32_t count, capacity;
    int64_t mode, flags, max_depth;
    bool is_under_way;
    String *affixes[AFFIX_COUNT]; /* NULL for the default */
} Walk;

static Level *top(const Walk *walk)
{
    return &walk->levels[walk->count - 1];
}

/* Takes the iterator. False if it threw. */
static bool push_level(Walk *walk, Object *iterator)
{
    Iterator *cursor = iterator_open(iterator, false);
    if (!cursor) {
        object_release(iterator);
        return false;
    }
    if (walk->count == walk->capacity) {
        walk->capacity = walk->capacity * 2 + 4;
        walk->levels =
            heap_realloc(walk->levels, walk->count * sizeof(Level), walk->capacity * sizeof(Level));
    }
    walk->levels[walk->count++] = (Level){iterator, cursor, MOVE_LOOK};
    return true;
}

static void pop_level(Walk *walk)
{
    Level level = walk->levels[--walk->count];
    iterator_close(level.cursor);
    object_release(level.iterator);
}

static void free_walk(Object *object)
{
    Walk *walk = NATIVE_STATE(Walk, object);
    while (walk->count)
        pop_level(walk);
    if (walk->levels)
        heap_free(walk->levels, walk->capacity * sizeof(Level));
    for (int i = 0; i < AFFIX_COUNT; i++)
        string_release_nullable(walk->affixes[i]);
    *walk = (Walk){0};
}

static void visit_levels(Object *object, ChildVisitor *visit, void *data)
{
    const Walk *walk = NATIVE_STATE(Walk, object);
    for (uint32_t i = 0; i < walk->count; i++) {
        visit(value_object(walk->levels[i].iterator), data);
        visit(value_object(iterator_object(walk->levels[i].cursor)), data);
    }
}

static Object *current_iterator(Object *object)
{
    const Walk *walk = NATIVE_STATE(Walk, object);
    return walk->count ? top(walk)->iterator : NULL;
}

static void step_rewind(Iterator *iterator)
{
    php_RecursiveIteratorIterator_rewind(iterator->subject);
}

static bool step_valid(Iterator *iterator)
{
    return is_true_result(php_RecursiveIteratorIterator_valid(iterator->subject));
}

static Value step_current(Iterator *iterator)
{
    return result_unless_thrown(php_RecursiveIteratorIterator_current(iterator->subject));
}

static Value step_key(Iterator *iterator)
{
    return result_unless_thrown(php_RecursiveIteratorIterator_key(iterator->subject));
}

static void step_next(Iterator *iterator)
{
    php_RecursiveIteratorIterator_next(iterator->subject);
}

static void return_to_root(Walk *walk)
{
    while (walk->count > 1)
        pop_level(walk);
}

static void end_foreach(Iterator *iterator)
{
    return_to_root(NATIVE_STATE(Walk, iterator->subject));
}

/* A foreach walks without calling the methods, so backtraces lack them. A tree has methods of its own. */
static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {step_rewind, step_valid, step_current, step_key, step_next, end_foreach};
    iterator->ops = object_is_a(object, class_RecursiveTreeIterator()) ? &user_iterator_ops : &ops;
    return iterator_check_by_value(by_ref);
}

const NativeClass native_RecursiveIteratorIterator = {.size = sizeof(Walk),
                                                      .free = free_walk,
                                                      .children = visit_levels,
                                                      .iterate = iterate,
                                                      .delegate = current_iterator};

static Walk *walk_of(Object *self)
{
    Walk *walk = NATIVE_STATE(Walk, self);
    if (walk->count)
        return walk;
    throw_plain_error("The %s instance wasn't initialized properly", object_class(self)->name->data);
    return NULL;
}

static bool is_recursive_iterator(Value value)
{
    return value.type == TYPE_OBJECT && object_is_a(value.object, class_RecursiveIterator());
}

static Value root_iterator(Object *given)
{
    const Class *cls = object_class(given);
    return cls->special[METHOD_GET_ITERATOR] ? iterator_from_aggregate(given, cls)
                                             : value_object(object_retain(given));
}

/* Takes the root. */
static Value start_walk(Object *self, Value root, int64_t mode, int64_t flags)
{
    if (!is_recursive_iterator(root)) {
        value_release(root);
        return exception_pending()
                   ? value_thrown()
                   : throw_error(
                         class_InvalidArgumentException(),
                         "An instance of RecursiveIterator or IteratorAggregate creating it is required");
    }
    Walk *walk = NATIVE_STATE(Walk, self);
    if (!push_level(walk, root.object))
        return value_thrown();
    /* After an earlier construction the new root takes the old one's place, so that there always is one. */
    Level old_root = walk->levels[0];
    walk->levels[0] = *top(walk);
    *top(walk) = old_root;
    return_to_root(walk);
    walk->mode = mode;
    walk->flags = flags;
    walk->max_depth = -1;
    walk->is_under_way = false;
    return value_null();
}

Value php_RecursiveIteratorIterator___construct(Object *self, Object *iterator, int64_t mode, int64_t flags)
{
    return start_walk(self, root_iterator(iterator), mode, flags);
}

static void notify(Object *self, Span event)
{
    if (find_override(object_class(self), event))
        value_release(call_by_name(self, event));
}

static Value ask(Object *self, Span own_method, Span inner_method)
{
    bool is_overridden = find_override(object_class(self), own_method);
    return call_by_name(is_overridden ? self : current_iterator(self),
                        is_overridden ? own_method : inner_method);
}

static bool may_go_on(const Walk *walk)
{
    return walk->flags & CATCH_GET_CHILD ? catch_throwable() : !exception_pending();
}

/* Each of these makes one move, and tells whether the walk goes on rather than stopping at an element. */

static bool leave_level(Object *self, Walk *walk)
{
    if (walk->count == 1 || exception_pending())
        return false;
    notify(self, SPAN("endChildren"));
    if (!may_go_on(walk))
        return false;
    if (walk->count > 1)
        pop_level(walk);
    return true;
}

static bool look(Object *self, Walk *walk)
{
    if (!cursor_valid(top(walk)->cursor))
        return leave_level(self, walk);
    bool has_children = is_true_result(ask(self, SPAN("callHasChildren"), SPAN("hasChildren")));
    top(walk)->move = MOVE_ON;
    if (!may_go_on(walk))
        return false;
    if (has_children && (walk->max_depth < 0 || walk->max_depth >= walk->count)) {
        top(walk)->move = walk->mode == SELF_FIRST ? MOVE_SHOW_PARENT : MOVE_DESCEND;
        return true;
    }
    if (has_children && walk->mode == LEAVES_ONLY)
        return true;
    notify(self, SPAN("nextElement"));
    may_go_on(walk);
    return false;
}

static bool descend(Object *self, Walk *walk)
{
    Value children = ask(self, SPAN("callGetChildren"), SPAN("getChildren"));
    if (exception_pending()) {
        value_release(children);
        if (may_go_on(walk))
            top(walk)->move = MOVE_ON;
        return !exception_pending();
    }
    if (!is_recursive_iterator(children)) {
        value_release(children);
        throw_error(class_UnexpectedValueException(),
                    "Objects returned by RecursiveIterator::getChildren() must implement RecursiveIterator");
        return false;
    }
    top(walk)->move = walk->mode == CHILD_FIRST ? MOVE_SHOW_PARENT : MOVE_ON;
    if (!push_level(walk, children.object))
        return false;
    cursor_rewind(top(walk)->cursor);
    notify(self, SPAN("beginChildren"));
    return find_override(object_class(self), SPAN("beginChildren")) ? may_go_on(walk) : !exception_pending();
}

static bool make_move(Object *self, Walk *walk)
{
    switch (top(walk)->move) {
    case MOVE_ON: cursor_next(top(walk)->cursor); return may_go_on(walk) && look(self, walk);
    case MOVE_LOOK: return look(self, walk);
    case MOVE_DESCEND: return descend(self, walk);
    case MOVE_SHOW_PARENT:
        notify(self, SPAN("nextElement"));
        top(walk)->move = walk->mode == SELF_FIRST ? MOVE_DESCEND : MOVE_ON;
        return false;
    }
    UNREACHABLE();
}

Value php_RecursiveIteratorIterator_next(Object *self)
{
    Walk *walk = walk_of(self);
    while (!exception_pending() && make_move(self, walk))
        request_poll();
    return value_null();
}

Value php_RecursiveIteratorIterator_rewind(Object *self)
{
    Walk *walk = walk_of(self);
    if (!walk)
        return value_thrown();
    while (walk->count > 1) {
        pop_level(walk);
        notify(self, SPAN("endChildren"));
    }
    top(walk)->move = MOVE_LOOK;
    cursor_rewind(top(walk)->cursor);
    if (!walk->is_under_way)
        notify(self, SPAN("beginIteration"));
    walk->is_under_way = true;
    return php_RecursiveIteratorIterator_next(self);
}

Value php_RecursiveIteratorIterator_valid(Object *self)
{
    Walk *walk = walk_of(self);
    if (!walk)
        return value_thrown();
    for (uint32_t depth = walk->count; depth > 0; depth = MIN(depth - 1, walk->count)) {
        if (cursor_valid(walk->levels[depth - 1].cursor))
            return value_bool(true);
    }
    if (walk->is_under_way)
        notify(self, SPAN("endIteration"));
    walk->is_under_way = false;
    return value_bool(false);
}

Value php_RecursiveIteratorIterator_key(Object *self)
{
    const Walk *walk = walk_of(self);
    return walk ? cursor_key(top(walk)->cursor, 0) : value_thrown();
}

Value php_RecursiveIteratorIterator_current(Object *self)
{
    const Walk *walk = walk_of(self);
    return walk ? cursor_current(top(walk)->cursor) : value_thrown();
}

Value php_RecursiveIteratorIterator_getDepth(Object *self)
{
    const Walk *walk = walk_of(self);
    return walk ? value_int(walk->count - 1) : value_thrown();
}

Value php_RecursiveIteratorIterator_getSubIterator(Object *self, Value level)
{
    const Walk *walk = walk_of(self);
    if (!walk)
        return value_thrown();
    uint64_t depth = level.type == TYPE_INT ? (uint64_t)level.integer : walk->count - 1;
    return depth < walk->count ? value_object(object_retain(walk->levels[depth].iterator)) : value_null();
}

Value php_RecursiveIteratorIterator_getInnerIterator(Object *self)
{
    return php_RecursiveIteratorIterator_getSubIterator(self, value_null());
}

Value php_RecursiveIteratorIterator_beginIteration(Object *self)
{
    return value_null();
}

Value php_RecursiveIteratorIterator_callHasChildren(Object *self)
{
    return walk_of(self) ? call_by_name(current_iterator(self), SPAN("hasChildren")) : value_thrown();
}

Value php_RecursiveIteratorIterator_callGetChildren(Object *self)
{
    return walk_of(self) ? call_by_name(current_iterator(self), SPAN("getChildren")) : value_thrown();
}

Value php_RecursiveIteratorIterator_setMaxDepth(Object *self, int64_t max_depth)
{
    Walk *walk = walk_of(self);
    if (!walk || max_depth < -1)
        return throw_argument_value_error(1, "must be greater than or equal to -1");
    walk->max_depth = MIN(max_depth, INT32_MAX);
    return value_null();
}

Value php_RecursiveIteratorIterator_getMaxDepth(Object *self)
{
    const Walk *walk = walk_of(self);
    return walk && walk->max_depth >= 0 ? value_int(walk->max_depth) : value_bool(false);
}

/* RecursiveTreeIterator */

Value php_RecursiveTreeIterator___construct(Object *self, Object *iterator, int64_t flags,
                                            int64_t caching_flags, int64_t mode)
{
    Value args[] = {root_iterator(iterator), value_int(caching_flags)};
    Value root = construct_value(class_RecursiveCachingIterator(), args, COUNT_OF(args));
    value_release(args[0]);
    return start_walk(self, root, mode, flags);
}

static Span affix(const Walk *walk, int which)
{
    static const char defaults[AFFIX_COUNT][4] = {"", "| ", "  ", "|-", "\\-", "", ""};
    return walk->affixes[which] ? string_span(walk->affixes[which]) : span_of(defaults[which]);
}

static Value set_affix(Object *self, int64_t which, String *text)
{
    Walk *walk = walk_of(self);
    if (walk) {
        string_release_nullable(walk->affixes[which]);
        walk->affixes[which] = string_retain(text);
    }
    return value_null();
}

Value php_RecursiveTreeIterator_setPrefixPart(Object *self, int64_t part, String *value)
{
    if (part < PREFIX_LEFT || part > PREFIX_RIGHT)
        return throw_argument_value_error(1, "must be a RecursiveTreeIterator::PREFIX_* constant");
    return set_affix(self, part, value);
}

Value php_RecursiveTreeIterator_setPostfix(Object *self, String *postfix)
{
    return set_affix(self, POSTFIX, postfix);
}

Value php_RecursiveTreeIterator_getPostfix(Object *self)
{
    const Walk *walk = walk_of(self);
    return walk ? value_from_span(affix(walk, POSTFIX)) : value_thrown();
}

Value php_RecursiveTreeIterator_getPrefix(Object *self)
{
    const Walk *walk = walk_of(self);
    if (!walk)
        return value_thrown();
    StringBuilder prefix = {0};
    builder_append(&prefix, affix(walk, PREFIX_LEFT));
    for (uint32_t depth = 0; depth < walk->count; depth++) {
        int if_more = depth + 1 < walk->count ? PREFIX_MID_HAS_NEXT : PREFIX_END_HAS_NEXT;
        bool has_next = is_true_result(call_by_name(walk->levels[depth].iterator, SPAN("hasNext")));
        builder_append(&prefix, affix(walk, has_next ? if_more : if_more + 1));
    }
    builder_append(&prefix, affix(walk, PREFIX_RIGHT));
    return value_string(builder_finish(&prefix));
}

/* Takes the value. An array is shown without a warning. */
static Value as_entry(Value value)
{
    String *text = value.type == TYPE_ARRAY ? LITERAL("Array")
                   : exception_pending()    ? NULL
                                            : value_to_string(value);
    value_release(value);
    return text ? value_string(text) : value_thrown();
}

/* Takes the entry. */
static Value decorate(Object *self, Value entry)
{
    Value prefix = exception_pending() ? value_thrown() : php_RecursiveTreeIterator_getPrefix(self);
    Value line = value_thrown();
    if (!exception_pending())
        line = value_string(string_concat_spans(string_span(prefix.string), string_span(entry.string),
                                                affix(NATIVE_STATE(Walk, self), POSTFIX)));
    value_release(prefix);
    value_release(entry);
    return line;
}

Value php_RecursiveTreeIterator_getEntry(Object *self)
{
    return as_entry(php_RecursiveIteratorIterator_current(self));
}

Value php_RecursiveTreeIterator_current(Object *self)
{
    Value current = php_RecursiveIteratorIterator_current(self);
    return NATIVE_STATE(Walk, self)->flags & BYPASS_CURRENT ? current : decorate(self, as_entry(current));
}

Value php_RecursiveTreeIterator_key(Object *self)
{
    Value key = php_RecursiveIteratorIterator_key(self);
    return NATIVE_STATE(Walk, self)->flags & BYPASS_KEY ? key : decorate(self, as_entry(key));
}
