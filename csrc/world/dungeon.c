/* The dungeon stage: a level, a place for its entrance, and its depth. The ground gets no hole: a
 * game moves the player between the entrance's threshold and the level's start. */
#include "world/dungeon.h"

#include "core/context.h"
#include "craton/world_dungeon.h"
#include "style/stonework.h"
#include "world/dungeon_site.h"
#include "world/guided/dungeon.h"
#include "world/pin.h"
#include "world/places/dungeon.h"
#include "world/spawn_site.h"

#include <float.h>

static const char *const kind_names[] = {"rooms", "cave"};

#define OPTIONS craton_world_dungeon_options
CR_OPTION_TABLE(world_dungeon,
                CR_CHOICE(kind, CRATON_DUNGEON_ROOMS, kind_names),
                CR_INTS(size, 12, 512, 48, 36),
                CR_DOUBLE(cell_size, 2, 1, 10),
                CR_DOUBLE(depth, 8, 1, 1000),
                CR_OPTIONAL_DOUBLE(position, -1e9, 1e9),
                CR_DOUBLE(max_grade, 0.7, 0.05, CR_STEEPEST_WALK),
                CR_OPTIONAL_SEED(seed))
#undef OPTIONS

static const double wall_height = 3.5; /* Metres. */

enum { CELLS_PER_ROOM_ATTEMPT = 16, MAX_ROOM_SIZE = 8 };

typedef struct dungeon_level {
    craton_tile_map *map;
    craton_cell start;
} dungeon_level;

static void release_level(void *details)
{
    craton_tile_map_release(((dungeon_level *)details)->map);
    cr_free(details);
}

static craton_status generate_level(const craton_world *world, dungeon_level *made,
                                    craton_error *error)
{
    const craton_world_dungeon_options *options = (const void *)world->options;
    uint32_t width = (uint32_t)options->size[0];
    uint32_t height = (uint32_t)options->size[1];
    if (options->kind == CRATON_DUNGEON_CAVE) {
        craton_caves_options cave;
        craton_caves_options_init(&cave, sizeof cave);
        cave.seed = cr_stage_seed(world);
        cave.keep_largest = 0;
        cave.tunnel = 1;
        CR_TRY(craton_caves(world->object.context, width, height, &cave, &made->map, error));
    } else {
        craton_dungeon_options rooms;
        craton_dungeon_options_init(&rooms, sizeof rooms);
        rooms.seed = cr_stage_seed(world);
        rooms.attempts = (int32_t)(width * height / CELLS_PER_ROOM_ATTEMPT);
        rooms.max_room_size = MAX_ROOM_SIZE;
        CR_TRY(craton_dungeon(world->object.context, width, height, &rooms, &made->map, error));
    }
    craton_cell exit;
    return craton_tile_map_find_ends(made->map, &made->start, &exit, error);
}

cr_level_extent cr_dungeon_extent(const craton_world *world)
{
    world = craton_world_after(world, CRATON_STAGE_DUNGEON);
    const craton_world_dungeon_options *options = (const void *)world->options;
    const dungeon_level *made = world->details;
    double cell = options->cell_size;
    return (cr_level_extent){{(made->start.x + 0.5) * cell, (made->start.y + 0.5) * cell},
                             {options->size[0] * cell, options->size[1] * cell}};
}

/* Among the samples, and on the triangles, which may sag between them. */
static double lowest_ground(const craton_world *world, cr_rect area)
{
    const craton_heightmap *ground = world->heightmap;
    size_t first =
        cr_sample_at(ground, area.west - ground->spacing_x / 2, area.north - ground->spacing_z / 2);
    size_t last =
        cr_sample_at(ground, area.east + ground->spacing_x / 2, area.south + ground->spacing_z / 2);
    double lowest = DBL_MAX;
    for (size_t row = first / ground->width; row <= last / ground->width; row++) {
        for (size_t column = first % ground->width; column <= last % ground->width; column++) {
            double drawn = cr_world_height_at(world, cr_x_of(ground, (double)column),
                                              cr_z_of(ground, (double)row));
            lowest = CR_MIN(
                lowest, CR_MIN(drawn, (double)cr_heights(ground)[row * ground->width + column]));
        }
    }
    return lowest;
}

double cr_dungeon_walk_grade(const craton_world *world)
{
    const void *options = craton_world_after(world, CRATON_STAGE_DUNGEON)->options;
    return ((const craton_world_dungeon_options *)options)->max_grade;
}

/* If the player's land has no place for it, the spawn stage will start them on the dungeon's. */
static craton_status choose_near_spawn(const craton_world *world, const cr_entrance_search *search,
                                       cr_scratch *work, cr_vec2 *at, bool *is_found,
                                       craton_error *error)
{
    cr_walkable walkable;
    cr_walk_constraint walk = {.walkable = &walkable};
    if (cr_find_spawn_site(world->previous, &search->clearance, &walk.from)) {
        CR_TRY(cr_walkable_begin(&search->clearance.raster, &search->features,
                                 cr_dungeon_walk_grade(world), work, &walkable, error));
        CR_TRY(cr_choose_entrance_site(search, &walk, at, is_found, error));
    }
    if (!*is_found)
        CR_TRY(cr_choose_entrance_site(search, NULL, at, is_found, error));
    if (!*is_found)
        cr_warn(work->context,
                "there is no dungeon, for want of open, dry, gentle ground away from "
                "the villages with the whole level under the map");
    return CRATON_OK;
}

static bool choose_near_pin(const craton_context *context, const cr_entrance_search *search,
                            cr_vec2 *at)
{
    cr_vec2 pin = *at;
    if (!cr_find_entrance_site_near(search, at)) {
        cr_warn(context,
                "there is no dungeon, for want of open, dry, gentle ground near (%g, %g) with the "
                "whole level under the map",
                pin.x, pin.z);
        return false;
    }
    if (at->x != pin.x || at->z != pin.z)
        cr_warn(context,
                "the dungeon's entrance was moved from (%g, %g) to open ground at (%g, %g)", pin.x,
                pin.z, at->x, at->z);
    return true;
}

static craton_status record_entrance(craton_world *world, cr_vec2 at, bool is_found,
                                     craton_error *error)
{
    craton_plot plot = is_found ? cr_entrance_plot(world, at) : (craton_plot){0};
    return cr_buffer_copy(world->object.context, &plot, is_found, sizeof plot,
                          &world->arrays[CRATON_WORLD_ENTRANCE], error);
}

craton_status cr_move_entrance(craton_world *world, const cr_walkable *walkable, cr_vec2 start,
                               craton_error *error)
{
    const craton_world *own = craton_world_after(world, CRATON_STAGE_DUNGEON);
    const craton_world_dungeon_options *options = (const void *)own->options;
    if (options->position[0] != CRATON_AUTO)
        return CRATON_OK;
    cr_scratch work = {.context = world->object.context};
    cr_entrance_search search;
    /* The player cannot give way now, so the entrance leaves them room. */
    cr_walk_constraint walk = {walkable, start, 2 * CR_ENTRANCE_RADIUS};
    cr_vec2 at = {0};
    bool is_found = false;
    craton_status status =
        cr_entrance_search_begin(own, cr_dungeon_extent(own), &work, &search, error);
    if (status == CRATON_OK)
        status = cr_choose_entrance_site(&search, &walk, &at, &is_found, error);
    cr_scratch_release(&work);
    CR_TRY(status);
    return is_found ? record_entrance(world, at, true, error) : CRATON_OK;
}

static craton_status add_dungeon(craton_world *world, craton_error *error)
{
    const craton_world_dungeon_options *options = (const void *)world->options;
    craton_context *context = world->object.context;
    CR_TRY(cr_check_pin(world, options->position, error));
    dungeon_level *made = cr_allocate(context, 1, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *made = (dungeon_level){0};
    world->details = made;
    CR_TRY(generate_level(world, made, error));
    if (cr_world_unguided(world))
        CR_TRY(cr_place_guided_entrance(world, cr_dungeon_extent(world), error));
    if (world->arrays[CRATON_WORLD_ENTRANCE])
        return CRATON_OK;

    cr_scratch work = {.context = context};
    cr_entrance_search search;
    cr_vec2 at = {options->position[0], options->position[1]};
    bool is_found = false;
    craton_status status =
        cr_entrance_search_begin(world, cr_dungeon_extent(world), &work, &search, error);
    if (status == CRATON_OK && at.x == CRATON_AUTO)
        status = choose_near_spawn(world, &search, &work, &at, &is_found, error);
    else if (status == CRATON_OK)
        is_found = choose_near_pin(context, &search, &at);
    cr_scratch_release(&work);
    CR_TRY(status);
    return record_entrance(world, at, is_found, error);
}

static craton_status add_level_to_scene(const craton_world *own, const craton_plot *entrance,
                                        craton_scene *scene, craton_node group, craton_error *error)
{
    const craton_world_dungeon_options *options = (const void *)own->options;
    const dungeon_level *made = own->details;
    craton_level_options style;
    craton_level_options_init(&style, sizeof style);
    style.cell_size = options->cell_size;
    style.wall_height = wall_height;
    style.ceiling = 1;
    craton_scene *level;
    CR_TRY(craton_tile_map_to_scene(made->map, &style, &level, error));
    cr_rect area = cr_level_area(cr_dungeon_extent(own), cr_vec2_xz(entrance->position));
    double floor = lowest_ground(own, area) - options->depth - wall_height;
    craton_transform place = cr_yaw_transform((cr_point){area.west, floor, area.north}, 0);
    craton_node node = 0;
    craton_status status =
        craton_scene_add_scene(scene, group, "level", &place, level, &node, error);
    craton_scene_release(level);
    CR_TRY(status);

    craton_node start = craton_scene_find(scene, node, "start");
    return cr_add_firelight(scene, start, (const double[]){0, wall_height - 1, 0}, error);
}

cr_entrance cr_styled_entrance(const craton_style *style, craton_plot plot, uint64_t seed)
{
    cr_entrance entrance = {plot, seed, .look = &style->stonework->entrance};
    cr_model_list models = style->stonework->entrance_models;
    if (models.count > 0)
        entrance.model = models.scenes[cr_seed_for(seed, "entrance") % models.count];
    return entrance;
}

static craton_status add_dungeon_to_scene(const craton_world *own, const craton_world *whole,
                                          craton_scene *scene, craton_error *error)
{
    const craton_tile_map *map = craton_world_dungeon(own);
    if (!map)
        return CRATON_OK;
    const craton_plot *plot = cr_world_items(whole, CRATON_WORLD_ENTRANCE);
    cr_entrance entrance = cr_styled_entrance(whole->style, *plot, whole->seed);
    entrance.is_cave = craton_tile_map_is_cave(map);
    cr_raster raster = cr_world_raster(whole);
    craton_node group;
    CR_TRY(craton_scene_add(scene, CRATON_ROOT_NODE, "dungeon", NULL, NULL, &group, error));
    CR_TRY(cr_add_entrance(&raster, &entrance, scene, group, error));
    return add_level_to_scene(own, plot, scene, group, error);
}

const cr_stage cr_dungeon_stage = {
    .info = {.id = CRATON_STAGE_DUNGEON, .name = "dungeon", .table = &world_dungeon_table},
    .run = add_dungeon,
    .add_to_scene = add_dungeon_to_scene,
    .list_places = cr_list_dungeon_places,
    .add_layout = cr_add_dungeon_layout,
    .release = release_level,
};

craton_status craton_world_add_dungeon(const craton_world *world,
                                       const craton_world_dungeon_options *options,
                                       craton_world **result, craton_error *error)
{
    return cr_world_apply(world, &cr_dungeon_stage, options, result, error);
}

const craton_tile_map *craton_world_dungeon(const craton_world *world)
{
    if (cr_world_count(world, CRATON_WORLD_ENTRANCE, sizeof(craton_plot)) == 0)
        return NULL;
    return ((const dungeon_level *)craton_world_after(world, CRATON_STAGE_DUNGEON)->details)->map;
}
