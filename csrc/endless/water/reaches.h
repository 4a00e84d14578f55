/* Making reaches. */
#ifndef CR_ENDLESS_WATER_REACHES_H
#define CR_ENDLESS_WATER_REACHES_H

#include "endless/water/network.h"
#include "endless/water/reach.h"

static inline cr_cache_key cr_reach_key(cr_cell head)
{
    return (cr_cache_key){head.x, head.z, CR_LAYER_REACHES, 0};
}

/* The one that starts at a node, or NULL if it would lie wholly under the sea or a lake. */
craton_status cr_read_reach(cr_stream_network *network, cr_cell head, const cr_reach **reach);

#endif
