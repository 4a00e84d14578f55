/* The true ground that some roads may use, as a finite world's plan of roads. */
#ifndef CR_ENDLESS_ROADS_CORRIDOR_H
#define CR_ENDLESS_ROADS_CORRIDOR_H

#include "endless/roads/capsule.h"
#include "endless/roads/works.h"
#include "endless/villages/stored.h"
#include "water/bodies.h"
#include "world/guided/road_work.h"

/* It must not be moved once begun. */
typedef struct cr_corridor {
    cr_query *query;
    /* With no world. Its plan's raster has a lake wherever a road may not go, and the lines before
     * `rework.first_slot` are those of earlier works. */
    cr_road_work work;
    uint8_t *true_water;
    cr_window window;
    cr_stored_villages villages;
    cr_water_bodies waters;
    cr_job job;
} cr_corridor;

/* `shape` is a list of cr_capsule, and so is `kept_off`, which may be NULL: roads keep out of where
 * they are deeper in that than in the shape. `key` seeds the routes. Release it even if this fails.
 */
craton_status cr_corridor_begin(cr_corridor *corridor, cr_query *query, const cr_list *shape,
                                const cr_list *kept_off, uint64_t key);

/* A zeroed one may be released too. */
void cr_corridor_release(cr_corridor *corridor);

/* Lays a list of const cr_roadworks *, before any new road. New ones may join and cross them, and
 * leave their beds as they are. */
craton_status cr_corridor_add_works(cr_corridor *corridor, const cr_list *works);

/* The end at a village or a site, which is free if the corridor has none with that id. */
cr_line_end cr_corridor_place(const cr_corridor *corridor, uint64_t id);

/* For a road of the planner's. */
static inline cr_road_source cr_corridor_source(const cr_corridor *corridor, uint64_t id)
{
    const cr_road_params *params = &corridor->work.plan.params;
    return (cr_road_source){id, params->width, params->max_grade, CR_NO_INDEX, CR_NO_INDEX, NULL,
                            0};
}

#endif
