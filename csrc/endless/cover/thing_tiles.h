/* The squares in which props and plants are cached. A thing belongs to the one that has its foot.
 */
#ifndef CR_ENDLESS_COVER_THING_TILES_H
#define CR_ENDLESS_COVER_THING_TILES_H

#include "craton/scene.h"
#include "endless/window.h"

/* Metres, at every LOD. */
#define CR_THING_TILE_SIZE ((double)CR_TILE_SAMPLES * CR_GROUND_SPACING)

/* The square of a grid, and the squares that have part of a rectangle in world metres. Neither has
 * its east and south sides. */
cr_rect cr_grid_square(int64_t x, int64_t z, double size);
cr_cell_box cr_squares_under(cr_rect area, double size);

static inline bool cr_rect_owns(cr_rect area, cr_vec2 at)
{
    return at.x >= area.west && at.x < area.east && at.z >= area.north && at.z < area.south;
}

/* Takes an instance from metres from one origin to metres from another. */
static inline void cr_shift_instance(craton_instance *instance, cr_vec2 from, cr_vec2 to)
{
    instance->position[0] = (float)((double)instance->position[0] + (from.x - to.x));
    instance->position[2] = (float)((double)instance->position[2] + (from.z - to.z));
}

/* Items that the cache holds, with instances in metres from `origin`. */
typedef struct cr_thing_tile {
    cr_vec2 origin;
    size_t count;
    double items[]; /* Of any type that needs no more alignment. */
} cr_thing_tile;

/* Copies a list into one, as a cache's value. */
craton_status cr_keep_things(const cr_list *things, cr_vec2 origin, cr_cache_value *value,
                             craton_error *error);

#endif
