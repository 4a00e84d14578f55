#include "check.h"
#include "system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 30, HEIGHT = 20 };

typedef struct things {
    craton_tile_map *maps[3];
    craton_buffer *buffers[2];
    craton_scene *scenes[2];
    craton_path_grid *grid;
} things;

static char folder[] = "tiles-XXXXXX";

static craton_status use_everything(craton_context *context, things *made)
{
    craton_caves_options caves;
    craton_caves_options_init(&caves, sizeof caves);
    caves.tunnel = 1;
    TRY(craton_caves(context, WIDTH, HEIGHT, &caves, &made->maps[0], &last_error));
    TRY(craton_dungeon(context, WIDTH, HEIGHT, NULL, &made->maps[1], &last_error));
    TRY(craton_tile_map_to_text(made->maps[1], &made->buffers[0], &last_error));
    TRY(craton_tile_map_from_text(context, craton_buffer_data(made->buffers[0]),
                                  craton_buffer_size(made->buffers[0]), &made->maps[2],
                                  &last_error));
    for (int i = 0; i < 2; i++)
        TRY(craton_tile_map_to_scene(made->maps[i], NULL, &made->scenes[i], &last_error));
    char path[64];
    (void)snprintf(path, sizeof path, "%s/level.tmj", folder);
    TRY(craton_tile_map_save(made->maps[1], path, &last_error));

    float costs[WIDTH * HEIGHT];
    double distances[WIDTH * HEIGHT];
    craton_cell start;
    craton_cell goal;
    double cost = 0;
    TRY(craton_tile_map_to_costs(made->maps[2], NULL, costs, &last_error));
    TRY(craton_tile_map_find_ends(made->maps[2], &start, &goal, &last_error));
    TRY(craton_path_grid_create(context, costs, WIDTH, HEIGHT, NULL, &made->grid, &last_error));
    TRY(craton_path_grid_find_path(made->grid, &start, &goal, &made->buffers[1], &cost,
                                   &last_error));
    TRY(craton_path_grid_distance_map(made->grid, &start, 1, distances, &last_error));
    CHECK(cost > 0 && fabs(distances[goal.y * WIDTH + goal.x] - cost) < 1e-9);
    return CRATON_OK;
}

static craton_status use_tiles(craton_context *context)
{
    things made = {0};
    craton_status status = use_everything(context, &made);
    for (int i = 0; i < 3; i++)
        craton_tile_map_release(made.maps[i]);
    for (int i = 0; i < 2; i++) {
        craton_buffer_release(made.buffers[i]);
        craton_scene_release(made.scenes[i]);
    }
    craton_path_grid_release(made.grid);
    return status;
}

static void test_every_small_size(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_dungeon_options crowded;
    craton_dungeon_options_init(&crowded, sizeof crowded);
    crowded.min_room_size = 1;
    crowded.max_room_size = 2;
    for (uint32_t width = 3; width < 70; width++) {
        for (uint32_t height = 3; height < 12; height++) {
            craton_tile_map *maps[2];
            CHECK_OK(craton_caves(context, width, height, NULL, &maps[0], &last_error));
            CHECK_OK(craton_dungeon(context, width, height, &crowded, &maps[1], &last_error));
            craton_tile_map_release(maps[0]);
            craton_tile_map_release(maps[1]);
        }
    }
    craton_tile_map *map = NULL;
    CHECK_FAILS(craton_caves(NULL, 9, 9, NULL, &map, &last_error), CRATON_ERROR_ARGUMENT,
                "context");
    CHECK_FAILS(craton_dungeon(context, UINT32_MAX, 9, NULL, &map, &last_error), CRATON_ERROR_LIMIT,
                "limit");
    finish_context(context);
}

int main(void)
{
    test_every_small_size();
    make_temporary_folder(folder);
    check_survives_faults(use_tiles);
    /* No failed save may have left anything else there. */
    CHECK(chdir(folder) == 0 && remove("level.tmj") == 0 && remove("level.tileset.png") == 0);
    CHECK(chdir("..") == 0 && rmdir(folder) == 0);
    return 0;
}
