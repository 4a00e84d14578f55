/* The signs on a world's map, which are not to scale. */
#ifndef CR_WORLD_MAP_MARKS_H
#define CR_WORLD_MAP_MARKS_H

#include "world/map/canvas.h"
#include "world/world.h"

/* A dark disc with an arch for a dungeon's entrance, and a red one for the spawn point. */
void cr_draw_marks(const craton_world *world, const cr_canvas *canvas);

/* A dot for each village that an excerpt is too coarse to lay out. */
void cr_draw_village_marks(const craton_world *world, const cr_canvas *canvas);

#endif
