/* Cutting a water's surface to a rectangle. */
#ifndef CR_WATER_MESH_CLIP_H
#define CR_WATER_MESH_CLIP_H

#include "water/mesh_builder.h"

/* Keeps just what lies in `rect`, and the vertices of that. */
craton_status cr_clip_water(cr_water_builder *builder, cr_rect rect, craton_error *error);

#endif
