/*
 * Slabs and their pages.
 *
 * Allocating and freeing a block know nothing of pages. So a page stays with its size class until a
 * trim counts the free lists and finds all of its blocks there.
 */
#include "vm/heap/account.h"

#include <stdlib.h>
#include <sys/mman.h>

#ifndef MADV_COLLAPSE
#define MADV_COLLAPSE 25
#endif

enum { MAX_SPARE_SLABS = 16 };

/* A thread keeps these between requests, so that the next one faults in no pages. */
static _Thread_local Slab *spare_slabs;
static _Thread_local unsigned spare_slab_count;

static Slab *slab_of(const void *block)
{
    return (Slab *)((char *)block - (uintptr_t)block % SLAB_SIZE);
}

static unsigned page_index_of(const void *block)
{
    return (unsigned)((uintptr_t)block % SLAB_SIZE / HEAP_PAGE_SIZE);
}

static char *page_at(const Slab *slab, unsigned index)
{
    return (char *)slab + (size_t)index * HEAP_PAGE_SIZE;
}

/* Clearing a huge page takes longer than a tiny script runs, so a first slab gets one only when reused. */
static Slab *slab_obtain(bool is_first)
{
    Slab *slab = spare_slabs;
    if (slab) {
        spare_slabs = slab->next;
        spare_slab_count--;
        if (slab->wants_huge_page)
            madvise(slab, SLAB_SIZE, MADV_COLLAPSE);
        slab->wants_huge_page = false;
        return slab;
    }
    slab = aligned_alloc(SLAB_SIZE, SLAB_SIZE);
    if (!slab)
        panic("out of memory");
    if (!is_first)
        madvise(slab, SLAB_SIZE, MADV_HUGEPAGE);
    slab->wants_huge_page = is_first;
    return slab;
}

static void slab_give_back(Slab *slab)
{
    if (spare_slab_count == MAX_SPARE_SLABS) {
        free(slab);
        return;
    }
    slab->next = spare_slabs;
    spare_slabs = slab;
    spare_slab_count++;
}

static char *find_page(HeapAccount *account)
{
    void **page = account->unused_pages;
    if (page) {
        account->unused_pages = *page;
        return (char *)page;
    }
    Slab *slab = account->slabs;
    if (!slab || slab->pages_reached == PAGES_PER_SLAB) {
        spare_give_way(account, SLAB_SIZE);
        slab = slab_obtain(!slab);
        slab->next = account->slabs;
        slab->pages_reached = 1;
        account->slabs = slab;
        account->reserved += SLAB_SIZE;
    }
    return page_at(slab, slab->pages_reached++);
}

void *slab_take_page(HeapAccount *account, unsigned size_class)
{
    char *page = find_page(account);
    slab_of(page)->page_classes[page_index_of(page)] = (uint8_t)size_class;
    account->usage += HEAP_PAGE_SIZE;

    size_t size = heap_class_sizes[size_class];
    char *block = page;
    for (; block + 2 * size <= page + HEAP_PAGE_SIZE; block += size)
        *(void **)block = block + size;
    *(void **)block = NULL;
    if (size_class == HEAP_REF_CLASS) {
        for (size_t i = 0; i < HEAP_PAGE_SIZE / sizeof(Ref); i++)
            ((Ref *)page)[i].value.type = TYPE_UNDEF;
    }
    return page;
}

void slabs_each_ref(const HeapAccount *account, void (*visit)(Ref *ref, void *data), void *data)
{
    for (const Slab *slab = account->slabs; slab; slab = slab->next) {
        for (unsigned index = 1; index < slab->pages_reached; index++) {
            if (slab->page_classes[index] != HEAP_REF_CLASS)
                continue;
            Ref *refs = (Ref *)page_at(slab, index);
            for (size_t i = 0; i < HEAP_PAGE_SIZE / sizeof(Ref); i++) {
                if (refs[i].value.type != TYPE_UNDEF)
                    visit(&refs[i], data);
            }
        }
    }
}

static uint16_t *free_blocks_beside(const void *block)
{
    return &slab_of(block)->free_blocks[page_index_of(block)];
}

/* Takes the blocks of wholly free pages off the list, and marks those pages unused. */
static void trim_class(HeapAccount *account, unsigned size_class)
{
    void **link = &request->heap.free_lists[size_class];
    for (void **block = *link; block; block = *block)
        ++*free_blocks_beside(block);

    unsigned blocks_per_page = HEAP_PAGE_SIZE / heap_class_sizes[size_class];
    for (void **block = *link; block; block = *block) {
        if (*free_blocks_beside(block) != blocks_per_page) {
            *link = block;
            link = block;
        } else if ((uintptr_t)block % HEAP_PAGE_SIZE == 0) {
            slab_of(block)->page_classes[page_index_of(block)] = PAGE_UNUSED;
            account->usage -= HEAP_PAGE_SIZE;
        }
    }
    *link = NULL;
}

static bool slab_is_unused(const Slab *slab)
{
    for (unsigned index = 1; index < slab->pages_reached; index++) {
        if (slab->page_classes[index] != PAGE_UNUSED)
            return false;
    }
    return true;
}

static void gather_unused_pages(HeapAccount *account)
{
    account->unused_pages = NULL;
    for (Slab **link = &account->slabs, *slab; (slab = *link);) {
        if (slab_is_unused(slab)) {
            *link = slab->next;
            account->reserved -= SLAB_SIZE;
            slab_give_back(slab);
            continue;
        }
        for (unsigned index = slab->pages_reached; --index;) {
            if (slab->page_classes[index] == PAGE_UNUSED) {
                *(void **)page_at(slab, index) = account->unused_pages;
                account->unused_pages = page_at(slab, index);
            }
        }
        link = &slab->next;
    }
}

size_t heap_trim(void)
{
    HeapAccount *account = request->heap.account;
    size_t before = account->usage;
    for (Slab *slab = account->slabs; slab; slab = slab->next)
        memset(slab->free_blocks, 0, sizeof(slab->free_blocks));
    for (unsigned size_class = 0; size_class < HEAP_SIZE_CLASS_COUNT; size_class++)
        trim_class(account, size_class);
    gather_unused_pages(account);
    return before - account->usage;
}

void slabs_release(HeapAccount *account)
{
    for (Slab *slab; (slab = account->slabs);) {
        account->slabs = slab->next;
        slab_give_back(slab);
    }
}

void heap_thread_exit(void)
{
    for (Slab *slab; (slab = spare_slabs);) {
        spare_slabs = slab->next;
        free(slab);
    }
    spare_slab_count = 0;
}
