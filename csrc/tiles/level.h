/* A tile map on its way to being a scene. Parts are given in cells, with y in metres. */
#ifndef CR_TILES_LEVEL_H
#define CR_TILES_LEVEL_H

#include "core/job.h"
#include "core/list.h"
#include "mesh/carpenter.h"
#include "tiles/map.h"

typedef struct cr_level {
    const craton_tile_map *map;
    craton_level_options options;
    craton_material floor;
    craton_material wall;
    craton_material top; /* Of the walls, and the ceiling. */
    uint8_t *kinds;      /* Working memory for (width + 1) * (height + 1) cells. */
    cr_list patches;     /* cr_patch_of_cells */
    cr_job job;
    craton_error *error;
} cr_level;

typedef struct cr_patch_of_cells {
    craton_room area;
    uint8_t kind;
} cr_patch_of_cells;

/* Covers the cells of `level->kinds` that are not 0 with few rectangles, each of one kind, and
 * leaves them in `level->patches`. It clears the kinds. */
craton_status cr_merge_cells(cr_level *level, int32_t width, int32_t height);

/* A position in cells, in metres. Whatever lies off the map is brought to its edge. */
cr_point cr_level_point(const cr_level *level, double x, double y, double z);

/* The chosen faces of a box over cells that are `shift` further north and west. */
void cr_level_block(const cr_level *level, cr_carpenter *work, craton_material material,
                    craton_room area, double shift, double low, double high, unsigned faces);

/* What a style builds. `cover` lays a floor or a ceiling at `y` over all that can be seen of it. */
typedef struct cr_wall_style {
    craton_status (*cover)(cr_level *level, cr_carpenter *work, craton_material material, double y,
                           unsigned face);
    craton_status (*raise_walls)(cr_level *level, cr_carpenter *work);
} cr_wall_style;

extern const cr_wall_style cr_block_walls;
extern const cr_wall_style cr_rock_walls;

void cr_build_door_frames(const cr_level *level, cr_carpenter *work, bool is_rock);

#endif
