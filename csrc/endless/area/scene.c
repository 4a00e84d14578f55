/* Each piece is made as a chunk is, in a scene of its own. Those are then merged in order. */
#include "endless/area/scene.h"

#include "endless/area/ground_mesh.h"
#include "endless/area/maps.h"
#include "endless/area/pieces.h"
#include "endless/scene.h"
#include "endless/styles.h"
#include "scene/add_scene.h"
#include "world/light.h"

#include <stdio.h>

typedef struct scene_maker {
    const cr_list *pieces;
    cr_ground_piece ground; /* What all of them share. */
    craton_scene **scenes;
} scene_maker;

typedef struct piece_name {
    char text[64];
} piece_name;

static piece_name name_of(const char *stem, cr_cell_box piece, cr_cell_box whole)
{
    piece_name name;
    (void)snprintf(name.text, sizeof name.text, "%s_%zu_%zu", stem,
                   cr_divide_up((size_t)(piece.left - whole.left), CR_TILE_SAMPLES),
                   cr_divide_up((size_t)(piece.top - whole.top), CR_TILE_SAMPLES));
    return name;
}

static craton_status add_ground(cr_query *query, cr_ground_piece ground, craton_scene *scene)
{
    if (!ground.is_backdrop)
        return cr_add_ground_piece(query, &ground, scene);
    if (ground.window.lod <= CR_LAST_TEXTURED_LOD)
        CR_TRY(cr_window_ground_material(query, ground.window, &ground.material));
    craton_status status = cr_add_ground_piece(query, &ground, scene);
    craton_pbr_material_release(ground.material);
    return status;
}

/* The first half of the scenes have the ground, so that it comes first. */
static craton_status make_piece(cr_query *query, size_t index, void *data)
{
    const scene_maker *maker = data;
    craton_scene **ground = &maker->scenes[index];
    craton_scene **things = ground + maker->pieces->count;
    cr_ground_piece piece = maker->ground;
    piece.window = cr_piece_at(maker->pieces, index);
    piece.mapped = piece.is_backdrop ? piece.window.box : piece.mapped;
    piece_name name = name_of("tile", piece.window.box, piece.mapped);
    piece.name = name.text;
    CR_TRY(craton_scene_create(query->context, ground, query->error));
    CR_TRY(add_ground(query, piece, *ground));

    CR_TRY(craton_scene_create(query->context, things, query->error));
    CR_TRY(cr_add_window_things(query, piece.window, piece.origin, *things));
    craton_node plants = craton_scene_find(*things, CRATON_ROOT_NODE, "/forests/plants_0_0");
    if (plants == CRATON_NO_NODE)
        return CRATON_OK;
    name = name_of("plants", piece.window.box, piece.mapped);
    return craton_scene_set_name(*things, plants, name.text, query->error);
}

static craton_status add_pieces(const craton_endless_world *world, scene_maker maker,
                                craton_scene *scene, craton_error *error)
{
    size_t count = 2 * maker.pieces->count;
    cr_scratch memory = {.context = world->object.context};
    maker.scenes = (craton_scene **)cr_scratch_zeros(&memory, count, sizeof *maker.scenes, error);
    if (!maker.scenes)
        return CRATON_ERROR_MEMORY;
    cr_piece_work work = {"building the scene", maker.pieces->count, make_piece, .data = &maker};
    craton_status status = cr_run_pieces(world, work, error);
    for (size_t i = 0; i < count; i++) {
        if (status == CRATON_OK)
            status = cr_scene_merge(scene, maker.scenes[i], error);
        craton_scene_release(maker.scenes[i]);
    }
    cr_scratch_release(&memory);
    return status;
}

craton_status cr_add_backdrop(const craton_endless_world *world, const cr_list *pieces,
                              cr_vec2 origin, craton_scene *scene, craton_error *error)
{
    scene_maker maker = {pieces, .ground = {.origin = origin, .is_backdrop = true}};
    return add_pieces(world, maker, scene, error);
}

craton_status craton_area_environment(const craton_area *area, craton_time_of_day time,
                                      craton_environment_options *options, craton_error *error)
{
    CR_REQUIRE(area, error);
    return cr_light_for_map(cr_ruling_style(area->world, area->origin),
                            cr_rect_width(cr_window_bounds(area->window)), true, time, options,
                            error);
}

static craton_status make_material(const craton_area *area, craton_pbr_material **material,
                                   craton_error *error)
{
    const craton_world *maps = NULL;
    CR_TRY(cr_area_maps(area, &maps, error));
    cr_raster raster = cr_world_raster(maps);
    raster.origin = area->origin;
    cr_query query = cr_query_begin(area->world, error);
    craton_status status = cr_raster_ground_material(&query, &raster, material);
    cr_query_end(&query);
    return status;
}

static craton_status fill(const craton_area *area, cr_list *pieces, craton_scene *scene,
                          craton_error *error)
{
    craton_environment_options light;
    craton_environment_options_init(&light, sizeof light);
    CR_TRY(craton_area_environment(area, CRATON_TIME_NOON, &light, error));
    CR_TRY(craton_scene_set_environment(scene, &light, error));
    CR_TRY(cr_cut_window(area->window, pieces, error));
    scene_maker maker = {pieces, .ground = {.origin = area->origin, .mapped = area->window.box}};
    CR_TRY(make_material(area, &maker.ground.material, error));
    craton_status status = add_pieces(area->world, maker, scene, error);
    craton_pbr_material_release(maker.ground.material);
    return status;
}

craton_status craton_area_scene(const craton_area *area, craton_scene **scene, craton_error *error)
{
    CR_REQUIRE_RESULT(scene, error);
    CR_REQUIRE(area, error);
    craton_scene *made = NULL;
    CR_TRY(craton_scene_create(area->object.context, &made, error));
    cr_list pieces = CR_LIST(area->object.context, cr_window);
    craton_status status = fill(area, &pieces, made, error);
    cr_list_release(&pieces);
    if (status == CRATON_OK)
        *scene = made;
    else
        craton_scene_release(made);
    return status;
}
