/*
 * The dominator tree of a control-flow graph, for any type of block that has these fields:
 *
 *   order            its place in reverse postorder
 *   dominator        the immediate one; NULL for the entry
 *   first_dominated  its number in a preorder walk of the tree, which takes siblings in order
 *   dominated_count  of the blocks that it dominates, itself included; 1 before the tree is numbered
 */
#pragma once

#include "base/base.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a type */
#define DEFINE_DOMINATOR_TREE(Block) \
    /* Takes in a forward edge. In a reducible graph back edges decide nothing, so one sweep is enough. */ \
    static void dominators_add_edge(Block *from, Block *to) \
    { \
        Block *common = to->dominator ? to->dominator : from; \
        while (common != from) { \
            if (common->order > from->order) \
                common = common->dominator; \
            else \
                from = from->dominator; \
        } \
        to->dominator = common; \
    } \
\
    /* First each block's distance from the end of its dominator's numbers, then the numbers. */ \
    static void dominators_number(Block **order, uint32_t count) \
    { \
        for (uint32_t i = count; i-- > 1;) { \
            order[i]->dominator->dominated_count += order[i]->dominated_count; \
            order[i]->first_dominated = order[i]->dominator->dominated_count - 1; \
        } \
        order[0]->first_dominated = 0; \
        for (uint32_t i = 1; i < count; i++) { \
            const Block *parent = order[i]->dominator; \
            order[i]->first_dominated = \
                parent->first_dominated + parent->dominated_count - order[i]->first_dominated; \
        } \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
