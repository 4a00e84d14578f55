/* The stages of a cave after its automaton has run. */
#ifndef CR_TILES_CAVES_H
#define CR_TILES_CAVES_H

#include "core/job.h"
#include "core/list.h"
#include "tiles/map.h"

/* A bit for each cell, set for a wall. The border, and the bits past it in a row, are all set. */
typedef struct cr_wall_bits {
    uint64_t *words;
    size_t stride; /* Words in a row. */
    size_t height;
} cr_wall_bits;

/* Floor from `start` up to `end` in one row. */
typedef struct cr_floor_run {
    uint16_t y;
    uint16_t start;
    uint16_t end;
} cr_floor_run;

/* All the floor, and for each run the first run of its cave. */
typedef struct cr_cave_runs {
    cr_floor_run *runs;
    uint32_t *caves;
    uint32_t count;
} cr_cave_runs;

craton_status cr_find_caves(cr_wall_bits walls, cr_scratch *work, cr_cave_runs *found,
                            craton_error *error);

/* Digs corridors, the shortest first, until every cave is joined. It joins `found->caves` too. */
craton_status cr_tunnel_caves(craton_tile_map *map, cr_cave_runs *found, uint64_t seed,
                              cr_scratch *work, craton_error *error);

#endif
