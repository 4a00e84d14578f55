/* A bounding volume hierarchy over boxes, with four children to a node. */
#ifndef CR_MESH_BVH_H
#define CR_MESH_BVH_H

#include "core/list.h"

/* No path from the root is longer. */
enum { CR_BVH_MAX_DEPTH = 64 };

typedef struct cr_bvh_item {
    float low[3];
    uint32_t id;
    float high[3];
    uint32_t unused;
} cr_bvh_item;

/* A child with a count is a leaf, of the items from `first` on. Otherwise `first` is a node.
 * An absent child has an inside-out box, which no ray enters. */
typedef struct cr_bvh_node {
    float planes[6][4]; /* Low x, y and z, then high, for each child. */
    uint32_t first[4];
    uint32_t count[4];
} cr_bvh_node;

/* Sorts finite `items` into leaves of at most `leaf_size`, and fills an empty list of
 * `cr_bvh_node`, root first. There is a root even with no items. */
craton_status cr_bvh_build(cr_bvh_item *items, uint32_t count, uint32_t leaf_size, cr_list *nodes,
                           craton_error *error);

/* The box round everything, which is inside out if there is nothing. */
void cr_bvh_bounds(const cr_bvh_node *root, double low[3], double high[3]);

#endif
