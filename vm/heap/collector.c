/*
 * The cycle collector: trial deletion without a root buffer.
 *
 * Arrays have value semantics, so every cycle passes through an object or a reference, and all of
 * those can be listed. From them a run finds every container, and takes from each count the owners
 * that it met on the way. A count that stays above zero proves an owner outside the graph, such as
 * a variable. What those containers reach is alive; the rest is garbage. Owners that the collector
 * cannot see thus only keep things alive, and nobody need report roots.
 *
 * If garbage has destructors, they run first, and since they may revive any of it the search is
 * repeated. Garbage is freed by emptying its objects and references, which breaks every cycle.
 */
#include "vm/array/array.h"
#include "vm/heap/account.h"
#include "vm/object/object.h"
#include "vm/request/ini.h"

typedef enum Mark { MARK_NONE, MARK_SUSPECT } Mark;

typedef VEC(Counted *) BlockList;

typedef struct Search {
    BlockList found;   /* every container, and at the end only the garbage */
    BlockList pending; /* alive, with children yet to visit */
} Search;

/* Destructors can make new garbage with destructors; that waits for the next run. */
enum { MAX_DESTRUCTOR_ROUNDS = 2 };

ALWAYS_INLINE bool is_container(Value value)
{
    return value.type >= TYPE_ARRAY && value.type != TYPE_RESOURCE && value.counted->count >= 0;
}

ALWAYS_INLINE void visit_children(Counted *block, ChildVisitor *visit, void *data)
{
    if (block->kind == HEAP_OBJECT) {
        object_visit_children((Object *)block, visit, data);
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

static void discount_inner_owners(Search *search)
{
    for (uint32_t id = 1; id <= request->objects.used; id++) {
        Object *object = object_with_id(id);
        /* One that is being freed just now may hold pointers to what it has released. */
        if (object && object->header.count > 0 && !(object->header.flags & OBJECT_EMPTIED))
            suspect(search, &object->header);
    }
    heap_each_ref(suspect_ref, search);
    for (uint32_t i = 0; i < search->found.count; i++)
        visit_children(search->found.items[i], discount_edge, search);
}

static void acquit_reachable(Search *search)
{
    vec_each(block, &search->found) {
        if ((*block)->count > 0)
            acquit(search, *block);
        while (search->pending.count)
            visit_children(vec_pop(&search->pending), restore_live_edge, search);
    }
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
        if ((*block)->gc_mark == MARK_SUSPECT) {
            (*block)->gc_mark = MARK_NONE;
            visit_children(*block, restore_edge, NULL);
            search.found.items[kept++] = *block;
        }
    }
    search.found.count = kept;
    return search.found;
}

/* In the request heap, which a fatal error in a destructor does not leak. Holds a count on each block. */
typedef struct Held {
    Counted **blocks;
    uint32_t count, capacity;
} Held;

static Held hold_those(BlockList *list, bool (*wanted)(const Counted *block))
{
    Held held = {0};
    vec_each(block, list)
        held.capacity += wanted(*block);
    /* The memory limit must not stop the one thing that can get the request back under it. */
    HeapAccount *account = request->heap.account;
    size_t grace = account->grace;
    account->grace = SIZE_MAX;
    held.blocks = heap_alloc(held.capacity * sizeof(Counted *));
    account->grace = grace;
    vec_each(block, list) {
        if (wanted(*block)) {
            (*block)->count++;
            held.blocks[held.count++] = *block;
        }
    }
    return held;
}

static void let_go(Held held)
{
    for (uint32_t i = 0; i < held.count; i++)
        counted_release(held.blocks[i]);
    heap_free(held.blocks, held.capacity * sizeof(Counted *));
}

static bool awaits_destructor(const Counted *block)
{
    return block->kind == HEAP_OBJECT && object_needs_destructor((const Object *)block);
}

static bool can_close_cycle(const Counted *block)
{
    return block->kind == HEAP_OBJECT || block->kind == HEAP_REF;
}

static bool any_awaits_destructor(BlockList *garbage)
{
    vec_each(block, garbage) {
        if (awaits_destructor(*block))
            return true;
    }
    return false;
}

static void run_destructors(BlockList *garbage)
{
    Held held = hold_those(garbage, awaits_destructor);
    vec_free(garbage);
    for (uint32_t i = 0; i < held.count; i++) {
        if (awaits_destructor(held.blocks[i]))
            object_run_destructor((Object *)held.blocks[i]);
    }
    let_go(held);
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

/* Returns the number of arrays and objects. */
static int64_t free_garbage(BlockList *garbage)
{
    int64_t freed = 0;
    vec_each(block, garbage)
        freed += (*block)->kind != HEAP_REF;
    Held held = hold_those(garbage, can_close_cycle);
    vec_free(garbage);
    for (uint32_t i = 0; i < held.count; i++) {
        if (held.blocks[i]->kind == HEAP_OBJECT)
            object_empty((Object *)held.blocks[i]);
        else
            place_replace(&((Ref *)held.blocks[i])->value, value_null());
    }
    let_go(held);
    return freed;
}

int64_t collector_run(void)
{
    CollectorStatus *status = &request->heap.account->collector;
    if (status->is_running)
        return 0;
    status->is_running = true;
    double started_at = heap_clock_seconds();

    BlockList garbage = find_garbage();
    for (int round = 0; any_awaits_destructor(&garbage); round++) {
        if (round == MAX_DESTRUCTOR_ROUNDS) {
            spare_undestructed(&garbage);
            break;
        }
        double before = heap_clock_seconds();
        run_destructors(&garbage);
        status->destructor_seconds += heap_clock_seconds() - before;
        garbage = find_garbage();
    }
    double freeing_at = heap_clock_seconds();
    int64_t freed = free_garbage(&garbage);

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
