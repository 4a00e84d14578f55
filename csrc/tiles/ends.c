/* Where a level might start and end. The farthest place from anywhere is one far end of the map. */
#include "core/job.h"
#include "tiles/map.h"

#include <string.h>

enum { CELLS_PER_REPORT = 1 << 16 };

typedef struct flood {
    const craton_tile_map *map;
    craton_cell *order;
    uint32_t *steps; /* One more than the distance, or 0 where it has not reached. */
    size_t reached;
    cr_job job;
} flood;

static uint32_t *steps_to(const flood *water, craton_cell cell)
{
    return &water->steps[cr_tile_index(water->map, cell.x, cell.y)];
}

/* Floods what has not been reached yet, and lists it in `order`, nearest first. */
static craton_status spread(flood *water, craton_cell from, craton_error *error)
{
    water->order[0] = from;
    water->reached = 1;
    *steps_to(water, from) = 1;
    for (size_t i = 0; i < water->reached; i++) {
        craton_cell at = water->order[i];
        for (int way = 0; way < 4; way++) {
            craton_cell next = {at.x + cr_four_ways[way].x, at.y + cr_four_ways[way].y};
            if (cr_tile_at(water->map, next.x, next.y) == CRATON_TILE_WALL ||
                *steps_to(water, next))
                continue;
            *steps_to(water, next) = *steps_to(water, at) + 1;
            water->order[water->reached++] = next;
        }
        if ((i + 1) % CELLS_PER_REPORT == 0)
            CR_TRY(cr_job_advance(&water->job, CELLS_PER_REPORT, error));
    }
    return CRATON_OK;
}

static craton_status spread_afresh(flood *water, craton_cell from, craton_error *error)
{
    memset(water->steps, 0, water->map->tiles->size * sizeof *water->steps);
    return spread(water, from, error);
}

static craton_cell farthest_floor(const flood *water)
{
    for (size_t i = water->reached; i-- > 0;)
        if (cr_tile_at(water->map, water->order[i].x, water->order[i].y) == CRATON_TILE_FLOOR)
            return water->order[i];
    return water->order[water->reached - 1];
}

static craton_cell farthest_room(const flood *water)
{
    craton_cell best = farthest_floor(water);
    uint32_t most = 0;
    const craton_room *rooms = water->map->rooms->data;
    for (size_t i = 0; i < water->map->rooms->size / sizeof *rooms; i++) {
        craton_cell center = cr_room_center(rooms[i]);
        if (*steps_to(water, center) > most) {
            most = *steps_to(water, center);
            best = center;
        }
    }
    return best;
}

static craton_status find_ends(flood *water, craton_cell *start, craton_cell *exit,
                               craton_error *error)
{
    /* A map of the user's may be in pieces, and the largest is the level. */
    size_t largest = 0;
    size_t regions = 0;
    craton_cell inside = {0};
    for (craton_cell at = {0}; at.y < water->map->height; at.y++) {
        for (at.x = 0; at.x < water->map->width; at.x++) {
            if (cr_tile_at(water->map, at.x, at.y) == CRATON_TILE_WALL || *steps_to(water, at))
                continue;
            CR_TRY(spread(water, at, error));
            regions++;
            inside = water->reached > largest ? at : inside;
            largest = water->reached > largest ? water->reached : largest;
        }
    }
    if (regions == 0)
        return CRATON_OK;
    if (regions > 1)
        CR_TRY(spread_afresh(water, inside, error));
    *start = farthest_room(water);
    CR_TRY(spread_afresh(water, *start, error));
    *exit = farthest_floor(water);
    return CRATON_OK;
}

craton_status craton_tile_map_find_ends(const craton_tile_map *map, craton_cell *start,
                                        craton_cell *exit, craton_error *error)
{
    CR_TRY(cr_tile_map_check(map, error));
    CR_REQUIRE(start, error);
    CR_REQUIRE(exit, error);
    *start = *exit = (craton_cell){-1, -1};
    size_t cells = map->tiles->size;
    cr_scratch work = {.context = map->object.context};
    flood water = {.map = map, .job = cr_job_begin(work.context, "finding the ends", 2 * cells)};
    water.order = cr_scratch_allocate(&work, cells, sizeof *water.order, error);
    water.steps = water.order ? cr_scratch_zeros(&work, cells, sizeof *water.steps, error) : NULL;
    craton_status status =
        water.steps ? find_ends(&water, start, exit, error) : CRATON_ERROR_MEMORY;
    cr_scratch_release(&work);
    return status;
}
