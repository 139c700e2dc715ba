#include "vasm/emit/assembly.h"

#include <stdatomic.h>

static const Site *search(const StackMaps *maps, size_t offset)
{
    if (!maps->site_count)
        return NULL;
    const Site *site = maps->sites;
    for (uint32_t count = maps->site_count; count > 1; count -= count / 2) {
        if (site[count / 2].offset <= offset)
            site += count / 2;
    }
    return site->offset == offset ? site : NULL;
}

const Site *stack_maps_find(const StackMaps *maps, size_t offset)
{
    /* The same few sites are asked for again and again. A hint is checked, so it need never be cleared. */
    static _Atomic uint16_t hints[1 << 12];
    _Atomic uint16_t *hint = &hints[((uintptr_t)maps / 16 + offset) % COUNT_OF(hints)];
    uint32_t index = atomic_load_explicit(hint, memory_order_relaxed);
    if (index < maps->site_count && maps->sites[index].offset == offset)
        return &maps->sites[index];
    const Site *site = search(maps, offset);
    if (site)
        atomic_store_explicit(hint, (uint16_t)(site - maps->sites), memory_order_relaxed);
    return site;
}

static uint32_t location_count(const PendingSite *pending)
{
    const Vlist *values = vinst_state_values(pending->inst);
    return values ? values->count : 0;
}

void assembly_add_site(Assembly *assembly, const PendingSite *pending, uint32_t offset)
{
    const Target *target = assembly->machine->target;
    const Vinst *inst = pending->inst;
    Site site = {
        .tag = inst->site->state.tag,
        .offset = offset,
        .locations = pending->locations,
        .location_count = location_count(pending),
        .kind = SITE_EXIT,
        .is_exit_after_call = pending->is_exit_after_call,
        .results = {target->word_results[0], target->word_results[1]},
    };
    if (inst->op == VOP_CALL_FULL) {
        site.kind = SITE_FULL_CALL;
    } else if (inst->op == VOP_CALL_PRESERVING) {
        site.kind = SITE_PRESERVING_CALL;
        site.results[0] = site.results[1] = target->scratch[VCLASS_GENERAL];
    }
    StackMaps *maps = assembly->maps;
    assert(maps->site_count < assembly->as->sites.count);
    assert(maps->site_count == 0 || maps->sites[maps->site_count - 1].offset < offset);
    ((Site *)(maps + 1))[maps->site_count++] = site;
}

static char *copy_bytes(char *to, const void *from, size_t size)
{
    return size ? memcpy(to, from, size) : to;
}

/* Neighbouring sites differ mostly in their innermost values, which come last. */
static SharedListWriter share_locations(Assembly *assembly)
{
    SharedListWriter lists = {0};
    const Location *all = assembly->allocation.state_locations.items;
    vec_each(site, &assembly->as->sites) {
        if (location_count(site))
            site->locations = shared_lists_add(assembly->as->arena, &lists, all + site->first_location,
                                               location_count(site));
    }
    return lists;
}

StackMaps *vasm_link(Assembly *assembly, CodeSpace hot, CodeSpace cold)
{
    const Allocation *allocation = &assembly->allocation;
    SharedListWriter lists = share_locations(assembly);
    size_t constants_at = sizeof(StackMaps) + assembly->as->sites.count * sizeof(Site);
    size_t locations_at = constants_at + allocation->state_constants.count * sizeof(uint64_t);
    size_t size = locations_at + lists.pool.count * sizeof(uint32_t);
    char *block = checked_malloc(size);
    StackMaps *maps = (StackMaps *)block;
    *maps = (StackMaps){
        .sites = (Site *)(maps + 1),
        .constants = (uint64_t *)copy_bytes(block + constants_at, allocation->state_constants.items,
                                            locations_at - constants_at),
        .locations = (uint32_t *)copy_bytes(block + locations_at, lists.pool.items, size - locations_at),
        .frame_area_offset = allocation->frame_area_offset,
        .frame_size = allocation->frame_size,
        .size = size,
    };
    assembly->maps = maps;
    assembler_write(assembly->as, hot, cold, assembly);
    if (assembly->dump)
        assembly_print_places(assembly, hot, cold, assembly->dump);
    return maps;
}
