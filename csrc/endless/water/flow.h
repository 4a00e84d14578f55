/* How much land drains through each sample. */
#ifndef CR_ENDLESS_WATER_FLOW_H
#define CR_ENDLESS_WATER_FLOW_H

#include "endless/window.h"

/* Square metres, from the level that the window's land is read from. */
craton_status cr_read_flow(cr_query *query, cr_window window, float *flow);

#endif
