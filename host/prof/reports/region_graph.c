/* A region's basic blocks, from the successors that its sites name. Inlined calls stay single steps. */
#include "host/prof/reports/reports.h"

typedef struct Edge {
    uint32_t to; /* a pc */
    uint64_t count;
} Edge;

typedef struct Block {
    const Site *first, *last;
    VEC(Edge) edges;
    bool is_hot;
    const Edge *hot_edge;
} Block;

typedef struct Graph {
    const Function *function;
    Arena arena;
    VEC(const Site *) sites; /* those that the region covers */
    Map jump_targets;
    VEC(Block *) blocks;
    Map blocks_by_pc;
} Graph;

static void find_sites(Graph *graph, const Region *region)
{
    const PcRange *range = region->covers.items, *end = range + region->covers.count;
    vec_each(site, &graph->function->sites) {
        while (range < end && range->last < site->pc)
            range++;
        if (range == end || site->pc < range->first)
            continue;
        vec_push(&graph->arena, &graph->sites, site);
        vec_each(pc, &site->next)
            map_set_word(&graph->jump_targets, *pc, graph);
    }
    map_set_word(&graph->jump_targets, region->pc, graph);
}

static void find_blocks(Graph *graph)
{
    Block *block = NULL;
    vec_each(each, &graph->sites) {
        const Site *site = *each;
        if (!block || block->last->has_next || block->last->pc + 1 != site->pc ||
            map_get_word(&graph->jump_targets, site->pc)) {
            block = arena_new(&graph->arena, Block);
            block->first = site;
            vec_push(&graph->arena, &graph->blocks, block);
            map_set_word(&graph->blocks_by_pc, site->pc, block);
        }
        block->last = site;
    }
}

/* A switch does not count its cases, so each is put at how often its first instruction ran. */
static uint64_t edge_count(const Graph *graph, const Site *from, uint32_t index)
{
    const Site *to = function_site(graph->function, from->next.items[index]);
    uint64_t taken = MIN(from->taken, from->count);
    if (!to)
        return 0;
    if (from->next.count == 2 && strcmp(from->op, "SWITCH") != 0)
        return index ? taken : from->count - taken;
    return MIN(from->count, to->count);
}

static void find_edges(Graph *graph, Block *block)
{
    const Site *last = block->last;
    if (!last->has_next) {
        bool goes_on = function_site(graph->function, last->pc + 1);
        vec_push(&graph->arena, &block->edges, (Edge){last->pc + 1, goes_on ? last->count : 0});
    }
    Map seen = {0};
    for (uint32_t i = 0; i < last->next.count; i++) {
        if (!map_get_word(&seen, last->next.items[i]))
            vec_push(&graph->arena, &block->edges, (Edge){last->next.items[i], edge_count(graph, last, i)});
        map_set_word(&seen, last->next.items[i], graph);
    }
    map_free(&seen);
}

/* Takes the likeliest edge of each block, until that ends the function or closes a loop. */
static void mark_hot_path(Graph *graph, uint32_t entry)
{
    for (Block *block = map_get_word(&graph->blocks_by_pc, entry); block && !block->is_hot;) {
        block->is_hot = true;
        vec_each(edge, &block->edges) {
            if (edge->count > (block->hot_edge ? block->hot_edge->count : 0))
                block->hot_edge = edge;
        }
        block = block->hot_edge ? map_get_word(&graph->blocks_by_pc, block->hot_edge->to) : NULL;
    }
}

static json_t *block_json(const Graph *graph, const Block *block)
{
    json_t *edges = json_array();
    vec_each(edge, &block->edges)
        json_array_append_new(edges, json_pack("{so so sb sb}", "to", json_count(edge->to), "count",
                                               json_count(edge->count), "hot", edge == block->hot_edge,
                                               "leaves", !map_get_word(&graph->blocks_by_pc, edge->to)));
    return json_pack("{so so so so sb so}", "pc", json_count(block->first->pc), "last_pc",
                     json_count(block->last->pc), "line", json_count(block->first->line), "count",
                     json_count(block->first->count), "hot", block->is_hot, "edges", edges);
}

json_t *region_blocks(const Function *function, const Region *region)
{
    Graph graph = {function};
    find_sites(&graph, region);
    find_blocks(&graph);
    vec_each(block, &graph.blocks)
        find_edges(&graph, *block);
    mark_hot_path(&graph, region->pc);
    json_t *blocks = json_array();
    vec_each(block, &graph.blocks)
        json_array_append_new(blocks, block_json(&graph, *block));
    map_free(&graph.jump_targets);
    map_free(&graph.blocks_by_pc);
    arena_free(&graph.arena);
    return blocks;
}
