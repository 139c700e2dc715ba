#include "vm/value/resource.h"

#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

Resource *resource_new_hidden(const ResourceKind *kind, void *data)
{
    Resource *resource = counted_alloc(HEAP_RESOURCE, sizeof(Resource));
    resource->id = 0;
    resource->kind = kind;
    resource->data = data;
    if (!kind->is_unlisted)
        heap_link_insert(&request->heap.resources, &resource->link);
    return resource;
}

Resource *resource_new(const ResourceKind *kind, void *data)
{
    Resource *resource = resource_new_hidden(kind, data);
    resource->id = ++request->heap.last_resource_id;
    return resource;
}

void resource_close(Resource *resource)
{
    const ResourceKind *kind = resource->kind;
    if (!kind)
        return;
    resource->kind = NULL;
    if (!kind->is_unlisted)
        heap_link_remove(&resource->link);
    if (kind->close) {
        resource_retain(resource);
        kind->close(resource);
        resource->data = NULL;
        resource_release(resource);
    }
}

const char *resource_type_name(const Resource *resource)
{
    return resource->kind ? resource->kind->name : "Unknown";
}

void *resource_fetch(Resource *resource, const ResourceKind *kind)
{
    if (LIKELY(resource->kind == kind))
        return resource->data;
    throw_type_error("%s(): supplied resource is not a valid %s resource", running_function_name(),
                     kind->name);
    return NULL;
}

void resources_close_all(void)
{
    while (request->heap.resources)
        resource_close(CONTAINER_OF(request->heap.resources, Resource, link));
}
