/*
 * Freeing what nobody owns any more.
 *
 * Containers free their contents by recursion, which gives destructors PHP's order. Below a depth
 * that no sensible structure reaches, arrays are put off instead, and the call at that depth frees
 * them one after another, so that nesting of any depth needs little stack. Objects, which weak
 * references could still reach while they wait, keep a list of their own.
 */
#include "vm/array/storage.h"
#include "vm/heap/account.h"
#include "vm/object/object.h"
#include "vm/value/resource.h"

enum { MAX_DESTROY_DEPTH = 4096 };

static COLD void destroy_at_depth_limit(Counted *block)
{
    HeapAccount *account = request->heap.account;
    vec_push(NULL, &account->postponed, block);
    if (account->is_freeing_postponed)
        return;
    account->is_freeing_postponed = true;
    while (account->postponed.count)
        counted_destroy(vec_pop(&account->postponed));
    account->is_freeing_postponed = false;
}

void counted_destroy_nested(Counted *block)
{
    HeapState *heap = &request->heap;
    if (UNLIKELY(heap->destroy_depth >= MAX_DESTROY_DEPTH)) {
        destroy_at_depth_limit(block);
        return;
    }
    heap->destroy_depth++;
    counted_destroy(block);
    heap->destroy_depth--;
}

static NOINLINE void destroy_ref_or_resource(Counted *block)
{
    if (block->kind == HEAP_REF) {
        Value value = ((Ref *)block)->value;
        ref_free((Ref *)block);
        value_release(value);
        return;
    }
    /* Closing may run PHP code, which may see the resource. */
    resource_close((Resource *)block);
    if (--block->count == 0)
        counted_free(block);
}

void counted_destroy(Counted *block)
{
    if (block->kind == HEAP_STRING)
        counted_free(block);
    else if (block->kind < HEAP_OBJECT)
        array_destroy((Array *)block);
    else if (LIKELY(block->kind == HEAP_OBJECT))
        object_destroy((Object *)block);
    else
        destroy_ref_or_resource(block);
}
