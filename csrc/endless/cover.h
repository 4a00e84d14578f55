/* What covers an endless world: biomes and colours, props and plants. Their indices are those of
 * the world's joined lists (endless/styles.h). */
#ifndef CR_ENDLESS_COVER_H
#define CR_ENDLESS_COVER_H

#include "endless/cover/colors.h"
#include "endless/cover/nodes.h"
#include "endless/cover/plants.h"
#include "endless/cover/props.h"

#endif
