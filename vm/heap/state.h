/* The heap's part of a request. */
#pragma once

#include "vm/types.h"

enum { HEAP_SIZE_CLASS_COUNT = 37 };

/* A node of a doubly linked list whose head is a plain pointer. */
typedef struct HeapLink {
    struct HeapLink *next;
    struct HeapLink **back; /* the pointer that points here */
} HeapLink;

typedef struct HeapState {
    /* A free block's first word points at the next one. */
    void *free_lists[HEAP_SIZE_CLASS_COUNT];
    uint32_t destroy_depth; /* of containers being freed inside one another */
    uint32_t last_resource_id;
    HeapLink *array_iterators;
    HeapLink *resources;
    struct HeapAccount *account; /* all else, which only vm/heap sees */
} HeapState;

static inline void heap_link_insert(HeapLink **head, HeapLink *link)
{
    *link = (HeapLink){*head, head};
    if (link->next)
        link->next->back = &link->next;
    *head = link;
}

static inline void heap_link_remove(HeapLink *link)
{
    *link->back = link->next;
    if (link->next)
        link->next->back = link->back;
}
