/* An endless world's roads and bridges.
 *
 * Near villages are linked (links.h) by drafts on coarse ground (draft.h). Links share out the land
 * (rivals.h), and each is then routed on the true ground of its corridor (link_road.h). Guides'
 * roads come before all links (guided.h), and spurs after them (spur.h). */
#ifndef CR_ENDLESS_ROADS_H
#define CR_ENDLESS_ROADS_H

#include "endless/roads/link_road.h"
#include "endless/roads/links.h"
#include "endless/roads/network.h"
#include "endless/roads/scene.h"

#endif
