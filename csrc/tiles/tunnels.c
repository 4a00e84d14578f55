/* Every cave grows into the rock at the same pace. Where two that are not yet joined meet, the way
 * back to each is dug out. */
#include "core/hash.h"
#include "core/sets.h"
#include "tiles/caves.h"

enum { CELLS_PER_REPORT = 1 << 16 };

#define UNCLAIMED UINT32_MAX

typedef struct growth {
    craton_tile_map *map;
    uint32_t *caves;
    uint32_t *owners;
    uint32_t *queue;
    uint8_t *came_by;
    size_t queued;
    uint64_t seed;
} growth;

static uint32_t step_from(const growth *rock, uint32_t cell, uint32_t way)
{
    return cell + (uint32_t)(cr_four_ways[way].x + cr_four_ways[way].y * rock->map->width);
}

static void dig_back(const growth *rock, uint32_t cell)
{
    uint8_t *tiles = cr_tiles(rock->map);
    for (; tiles[cell] == CRATON_TILE_WALL; cell = step_from(rock, cell, rock->came_by[cell] ^ 2U))
        tiles[cell] = CRATON_TILE_CORRIDOR;
}

static void grow_from(growth *rock, uint32_t cell)
{
    int32_t x = (int32_t)cell % rock->map->width;
    int32_t y = (int32_t)cell / rock->map->width;
    uint32_t first_way = (uint32_t)cr_mix(rock->seed + cell); /* So that tunnels wander. */
    for (uint32_t turn = 0; turn < 4; turn++) {
        uint32_t way = (first_way + turn) % 4;
        craton_cell to = {x + cr_four_ways[way].x, y + cr_four_ways[way].y};
        if (to.x == 0 || to.y == 0 || to.x == rock->map->width - 1 || to.y == rock->map->height - 1)
            continue;
        uint32_t next = step_from(rock, cell, way);
        if (rock->owners[next] == UNCLAIMED) {
            rock->owners[next] = rock->owners[cell];
            rock->came_by[next] = (uint8_t)way;
            rock->queue[rock->queued++] = next;
        } else if (rock->owners[next] != rock->owners[cell] &&
                   cr_sets_join(rock->caves, rock->owners[next], rock->owners[cell])) {
            dig_back(rock, cell);
            dig_back(rock, next);
        }
    }
}

craton_status cr_tunnel_caves(craton_tile_map *map, cr_cave_runs *found, uint64_t seed,
                              cr_scratch *work, craton_error *error)
{
    size_t cells = map->tiles->size;
    growth rock = {.map = map, .caves = found->caves, .seed = cr_seed_for(seed, "tunnels")};
    rock.owners = cr_scratch_allocate(work, cells, 2 * sizeof(uint32_t) + 1, error);
    if (!rock.owners)
        return CRATON_ERROR_MEMORY;
    rock.queue = rock.owners + cells;
    rock.came_by = (uint8_t *)(rock.queue + cells);
    memset(rock.owners, 0xff, cells * sizeof *rock.owners);

    for (uint32_t i = 0; i < found->count; i++) {
        for (int32_t x = found->runs[i].start; x < found->runs[i].end; x++) {
            size_t cell = cr_tile_index(map, x, found->runs[i].y);
            rock.owners[cell] = found->caves[i];
            rock.queue[rock.queued++] = (uint32_t)cell;
        }
    }
    cr_job job = cr_job_begin(work->context, "tunnelling", cells);
    for (size_t i = 0; i < rock.queued; i++) {
        grow_from(&rock, rock.queue[i]);
        if (i % CELLS_PER_REPORT == 0)
            CR_TRY(cr_job_advance(&job, CELLS_PER_REPORT, error));
    }
    return CRATON_OK;
}
