/* What the ground stage's files share, and what stands in for it in a world without it. */
#ifndef CR_WORLD_GROUND_H
#define CR_WORLD_GROUND_H

#include "heightmap/tin.h"
#include "world/world.h"

/* The values of CRATON_WORLD_WATER and CRATON_WORLD_LAND_USE. */
enum { CR_GROUND_DRY, CR_GROUND_SEA, CR_GROUND_LAKE, CR_GROUND_RIVER };
enum { CR_GROUND_WILD, CR_GROUND_GREEN, CR_GROUND_FIELD, CR_GROUND_LANE, CR_GROUND_PLOT };

/* Fills a map of three sRGB bytes from whatever stages the world has. */
craton_status cr_ground_paint(const craton_world *world, uint8_t *colors, craton_error *error);

/* CRATON_WORLD_COLORS, or else what it would be. The caller releases it. */
craton_status cr_ground_color_map(const craton_world *world, craton_buffer **colors,
                                  craton_error *error);

/* Adds the group "ground". With no `tin`, every sample is a vertex. */
craton_status cr_ground_show(const craton_world *world, const cr_tin *tin, bool wants_skirt,
                             craton_scene *scene, craton_error *error);

#endif
