/* Sharing out a village's nodes among windows. */
#ifndef CR_ENDLESS_VILLAGES_CUT_H
#define CR_ENDLESS_VILLAGES_CUT_H

#include "geometry/rect.h"
#include "scene/scene.h"

/* Its east and south edges are the next window's. */
static inline bool cr_owns_place(cr_rect area, cr_vec2 at)
{
    return at.x >= area.west && at.x < area.east && at.z >= area.north && at.z < area.south;
}

/* Copies `village`, a node of `source`, with the part of its children that `area` owns, `by` metres
 * further on. It leaves nothing if that is empty. */
craton_status cr_add_village_part(const craton_scene *source, craton_node village, cr_rect area,
                                  cr_vec2 by, craton_scene *scene, craton_node parent,
                                  craton_error *error);

#endif
