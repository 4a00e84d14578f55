/* Making reaches. */
#ifndef CR_ENDLESS_WATER_REACHES_H
#define CR_ENDLESS_WATER_REACHES_H

#include "endless/water/network.h"
#include "endless/water/reach.h"

/* The one that starts at a node, or NULL if it would lie wholly under the sea or a lake. */
craton_status cr_read_reach(cr_network *network, cr_cell head, const cr_reach **reach);

#endif
