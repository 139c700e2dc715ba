/* Resources: counted handles on C state, numbered from 1 in order of making and never renumbered. */
#pragma once

#include "vm/heap/heap.h"

/* Static data; a kind is told by its address. */
typedef struct ResourceKind {
    const char *name;                  /* as get_resource_type gives it */
    void (*close)(Resource *resource); /* frees `data`; runs once, when `kind` is already NULL; optional */
    /* It holds only request memory, so the request's end leaves it open for the PHP code that closing runs.
     */
    bool is_unlisted;
} ResourceKind;

struct Resource {
    Counted header;
    int64_t id;
    const ResourceKind *kind; /* NULL once closed */
    void *data;
    HeapLink link; /* in request->heap.resources, newest first, while open, unless its kind is unlisted */
};

Resource *resource_new(const ResourceKind *kind, void *data);
/* One that PHP code never sees, and that takes no id: engine state which a Value must own. */
Resource *resource_new_hidden(const ResourceKind *kind, void *data);
/* Does nothing if it is closed already. */
void resource_close(Resource *resource);
/* "Unknown" once closed. */
const char *resource_type_name(const Resource *resource);
/* Its data, or NULL after the TypeError "f(): supplied resource is not a valid NAME resource". */
void *resource_fetch(Resource *resource, const ResourceKind *kind);
/* The end of a request: closes those still open, newest first. */
void resources_close_all(void);

static inline Resource *resource_retain(Resource *resource)
{
    counted_retain(&resource->header);
    return resource;
}

static inline void resource_release(Resource *resource)
{
    counted_release(&resource->header);
}
