/* All that stands on a window of an endless world, as nodes of a scene. */
#ifndef CR_ENDLESS_SCENE_H
#define CR_ENDLESS_SCENE_H

#include "craton/pbr_material.h"
#include "craton/scene.h"
#include "endless/window.h"

/* From farther off than this LOD is seen, a texture is only its mean colour. */
enum { CR_LAST_TEXTURED_LOD = 1 };

/* Adds all but the ground to an empty scene, in metres from `origin`, and in the groups of a finite
 * world's. A group that would be empty is left out, and coarser LODs have less. Of windows that
 * share their edge samples, exactly one has each thing. */
craton_status cr_add_window_things(cr_query *query, cr_window window, cr_vec2 origin,
                                   craton_scene *scene);

/* The ground's textured material, for UVs that run from 0 to 1 across the window. All windows of
 * one style share their layers. */
craton_status cr_window_ground_material(cr_query *query, cr_window window,
                                        craton_pbr_material **material);

/* The same for a raster that has its `weights`, `land_use` and `road_mask`. */
craton_status cr_raster_ground_material(const cr_query *query, const cr_raster *raster,
                                        craton_pbr_material **material);

#endif
