/*
 * The cycle collector: trial deletion without a root buffer.
 *
 * Arrays have value semantics, so every cycle passes through an object or a reference, and all of
 * those can be listed. From them a run finds every container, and takes from each count the owners
 * that it met on the way. A count that stays above zero proves an owner outside the graph, such as
 * a variable. What those containers reach is alive; the rest is garbage. Owners that the collector
 * cannot see thus only keep things alive, and nobody need report roots.
 *
 * A WeakMap's value has one owner, which is alive only if both the map and the key are.
 *
 * If garbage has destructors, they run first, and since they may revive any of it the search is
 * repeated. Garbage is freed by emptying its objects and references, which breaks every cycle.
 */
#include "vm/array/array.h"
#include "vm/heap/account.h"
#include "vm/interp/fiber.h"
#include "vm/object/object.h"
#include "vm/object/weak.h"
#include "vm/request/ini.h"

typedef enum Mark { MARK_NONE, MARK_SUSPECT, MARK_DOOMED } Mark;

typedef struct Search {
    BlockList found;   /* every container, and at the end only the garbage */
    BlockList pending; /* alive, with children yet to visit */
} Search;

/* Destructors can make new garbage with destructors; that waits for the next run. */
enum { MAX_DESTRUCTOR_ROUNDS = 2 };

enum { PREFETCH_DISTANCE = 12 };

ALWAYS_INLINE bool is_container(Value value)
{
    return value.type >= TYPE_ARRAY && value.type != TYPE_RESOURCE && value.counted->count >= 0;
}

/* Most objects own only their slots, and for those the visitor can be inlined. */
ALWAYS_INLINE void visit_object(Object *object, ChildVisitor *visit, void *data)
{
    const Class *cls = object_class(object);
    if (cls->native ||
        object->header.flags & (OBJECT_EMPTIED | OBJECT_HAS_DYNAMIC_PROPERTIES | OBJECT_LAZY)) {
        object_visit_children(object, visit, data);
        return;
    }
    for (const Value *slot = object->properties, *end = slot + cls->slot_count; slot < end; slot++)
        visit(*slot, data);
}

ALWAYS_INLINE void visit_children(Counted *block, ChildVisitor *visit, void *data)
{
    if (block->kind == HEAP_OBJECT) {
        visit_object((Object *)block, visit, data);
    } else if (block->kind == HEAP_REF) {
        visit(((Ref *)block)->value, data);
    } else {
        array_each(entry, (Array *)block)
            visit(*entry.slot, data);
    }
}

ALWAYS_INLINE void suspect(Search *search, Counted *block)
{
    if (block->gc_mark == MARK_NONE) {
        block->gc_mark = MARK_SUSPECT;
        vec_push(NULL, &search->found, block);
    }
}

/* The containers are scattered over more memory than the caches hold, but the list tells which come next. */
ALWAYS_INLINE void prefetch_ahead(const BlockList *list, Counted *const *current)
{
    enum { CACHE_LINE = 64 };
    if (list->items + list->count - current > PREFETCH_DISTANCE) {
        __builtin_prefetch(current[PREFETCH_DISTANCE]);
        __builtin_prefetch((const char *)current[PREFETCH_DISTANCE] + CACHE_LINE);
    }
}

static void suspect_ref(Ref *ref, void *search)
{
    if (is_container(ref->value))
        suspect(search, &ref->header);
}

static inline void discount_edge(Value child, void *search)
{
    if (is_container(child)) {
        assert(child.counted->count > 0);
        child.counted->count--;
        suspect(search, child.counted);
    }
}

static inline void restore_edge(Value child, void *unused)
{
    if (is_container(child))
        child.counted->count++;
}

ALWAYS_INLINE void acquit(Search *search, Counted *block)
{
    if (block->gc_mark == MARK_SUSPECT) {
        block->gc_mark = MARK_NONE;
        vec_push(NULL, &search->pending, block);
    }
}

static inline void restore_live_edge(Value child, void *search)
{
    if (is_container(child)) {
        child.counted->count++;
        acquit(search, child.counted);
    }
}

static void acquit_weak_value(Object *partner, Value value, void *search)
{
    if (partner->header.gc_mark == MARK_NONE && is_container(value))
        acquit(search, value.counted);
}

static void discount_inner_owners(Search *search)
{
    for (uint32_t id = 1; id <= request->objects.used; id++) {
        Object *object = object_with_id(id);
        if (id + PREFETCH_DISTANCE <= request->objects.used)
            __builtin_prefetch(object_with_id(id + PREFETCH_DISTANCE));
        /* One that is being freed just now may hold pointers to what it has released. */
        if (object && object->header.count > 0 && !(object->header.flags & OBJECT_EMPTIED))
            suspect(search, &object->header);
    }
    heap_each_ref(suspect_ref, search);
    weak_each_value(discount_edge, search);
    for (uint32_t i = 0; i < search->found.count; i++) {
        prefetch_ahead(&search->found, &search->found.items[i]);
        visit_children(search->found.items[i], discount_edge, search);
    }
}

static void acquit_reachable(Search *search)
{
    vec_each(block, &search->found) {
        if ((*block)->count > 0)
            acquit(search, *block);
        while (search->pending.count) {
            Counted *alive = vec_pop(&search->pending);
            visit_children(alive, restore_live_edge, search);
            if (alive->kind == HEAP_OBJECT && weak_has_entries((Object *)alive))
                weak_visit_entries((Object *)alive, acquit_weak_value, search);
        }
    }
    weak_each_value(restore_edge, NULL);
}

/* Every count and mark is as before when it returns. */
static BlockList find_garbage(void)
{
    Search search = {0};
    discount_inner_owners(&search);
    acquit_reachable(&search);
    vec_free(&search.pending);

    uint32_t kept = 0;
    vec_each(block, &search.found) {
        prefetch_ahead(&search.found, block);
        if ((*block)->gc_mark == MARK_SUSPECT) {
            (*block)->gc_mark = MARK_NONE;
            visit_children(*block, restore_edge, NULL);
            search.found.items[kept++] = *block;
        }
    }
    search.found.count = kept;
    return search.found;
}

static bool awaits_destructor(const Counted *block)
{
    return block->kind == HEAP_OBJECT && object_needs_destructor((const Object *)block);
}

static bool any_awaits_destructor(BlockList *garbage)
{
    vec_each(block, garbage) {
        if (awaits_destructor(*block))
            return true;
    }
    return false;
}

/*
 * One destructor may free other garbage, and make new objects in its place, so a mark tells which
 * objects are meant. Returns the number that only their own destructor's run still held.
 */
static int64_t run_destructors(BlockList *garbage)
{
    vec_each(block, garbage) {
        if (awaits_destructor(*block))
            (*block)->gc_mark = MARK_DOOMED;
    }
    vec_free(garbage);
    int64_t freed = 0;
    for (uint32_t id = 1; id <= request->objects.used; id++) {
        Object *object = object_with_id(id);
        if (!object || object->header.gc_mark != MARK_DOOMED)
            continue;
        object->header.gc_mark = MARK_NONE;
        if (object_needs_destructor(object)) {
            fiber_destruct_apart(object_retain(object));
            freed += object->header.count == 1;
            object_release(object);
        }
    }
    return freed;
}

static void spare_edge(Value child, void *search)
{
    if (is_container(child))
        acquit(search, child.counted);
}

/* Takes off the list whatever a destructor that has yet to run could see. */
static void spare_undestructed(BlockList *garbage)
{
    Search search = {0};
    vec_each(block, garbage)
        (*block)->gc_mark = MARK_SUSPECT;
    vec_each(block, garbage) {
        if (awaits_destructor(*block))
            acquit(&search, *block);
        while (search.pending.count)
            visit_children(vec_pop(&search.pending), spare_edge, &search);
    }
    vec_free(&search.pending);
    uint32_t kept = 0;
    vec_each(block, garbage) {
        if ((*block)->gc_mark == MARK_SUSPECT)
            garbage->items[kept++] = *block;
        (*block)->gc_mark = MARK_NONE;
    }
    garbage->count = kept;
}

/* As PHP counts: objects and arrays, but not an object's own table of properties. */
static int size_in_php(const Counted *block)
{
    if (block->kind != HEAP_OBJECT)
        return block->kind != HEAP_REF;
    const Array *table = object_dynamic_properties((const Object *)block);
    return !table || table->header.count != 1;
}

/* The account owns the list, since freeing a resource can run PHP code that ends the request. */
static int64_t free_garbage(BlockList *garbage)
{
    int64_t freed = 0;
    uint32_t held = 0;
    vec_each(block, garbage) {
        freed += size_in_php(*block);
        if ((*block)->kind == HEAP_OBJECT || (*block)->kind == HEAP_REF) {
            (*block)->count++;
            garbage->items[held++] = *block;
        }
    }
    garbage->count = held;
    vec_each(block, garbage) {
        prefetch_ahead(garbage, block);
        if ((*block)->kind == HEAP_OBJECT)
            object_empty((Object *)*block);
        else
            place_replace(&((Ref *)*block)->value, value_null());
    }
    vec_each(block, garbage)
        counted_release(*block);
    vec_free(garbage);
    return freed;
}

int64_t collector_run(void)
{
    CollectorStatus *status = &request->heap.account->collector;
    if (status->is_running)
        return 0;
    status->is_running = true;
    double started_at = heap_clock_seconds();

    int64_t freed = 0;
    BlockList *garbage = &request->heap.account->garbage;
    *garbage = find_garbage();
    for (int round = 0; any_awaits_destructor(garbage); round++) {
        if (round == MAX_DESTRUCTOR_ROUNDS) {
            spare_undestructed(garbage);
            break;
        }
        double before = heap_clock_seconds();
        freed += run_destructors(garbage);
        status->destructor_seconds += heap_clock_seconds() - before;
        *garbage = find_garbage();
    }
    double freeing_at = heap_clock_seconds();
    freed += free_garbage(garbage);

    double finished_at = heap_clock_seconds();
    status->free_seconds += finished_at - freeing_at;
    status->collector_seconds += finished_at - started_at;
    status->runs++;
    status->collected += (uint64_t)freed;
    status->is_running = false;
    return freed;
}

/* A run costs in proportion to the heap, so the heap must grow in proportion first: more, after a vain run.
 */
void collector_serve_interrupt(void)
{
    bool was_fruitful =
        ini_bool(&ini_enable_gc) && collector_run() > 0 && heap_trim() > heap_usage(false) / 8;
    heap_schedule_collection(MAX(heap_usage(false) * (was_fruitful ? 1 : 3), (size_t)COLLECTION_MIN_GROWTH));
}

CollectorStatus collector_status(void)
{
    const HeapAccount *account = request->heap.account;
    CollectorStatus status = account->collector;
    status.application_seconds = heap_clock_seconds() - account->started_at;
    return status;
}
