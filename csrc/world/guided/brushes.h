/* The shaping stage's step for `Brush`. */
#ifndef CR_WORLD_GUIDED_BRUSHES_H
#define CR_WORLD_GUIDED_BRUSHES_H

#include "craton/guides_land.h"
#include "world/world.h"

/* At a place in the raster's frame, with the level that it flattens to. It marks `fixed_ground`, if
 * there is one, and returns how many samples it reached. */
size_t cr_apply_stroke(const cr_raster *raster, const craton_brush_guide_options *brush,
                       cr_vec2 middle, double level);

craton_status cr_shape_brushes(craton_world *world, craton_error *error);

#endif
