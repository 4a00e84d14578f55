/* Method. A cover is an endless world whose ground is a terrain's (terrain_ground.h), so the rules
 * run on that world's lattice. Their results are then moved onto a chunk's own vertices. */
#include "craton/terrain_cover.h"

#include "core/options.h"
#include "craton/mesh_operations.h"
#include "endless/cover.h"
#include "endless/scene.h"
#include "endless/streaming/chunk_common.h"
#include "endless/terrain_ground.h"
#include "mesh/mesh.h"
#include "terrain/chunk.h"
#include "terrain/terrain.h"
#include "world/ground_detail.h"

#include <string.h>

#define OPTIONS craton_cover_options
CR_OPTION_TABLE(cover, CR_BOOL(sea, 0), CR_SEED(seed), CR_DOUBLE(base, 0, -1e15, 1e15),
                CR_DOUBLE(scale, 1, 0.5, 4), CR_STYLE(style))
#undef OPTIONS

enum { CACHE_MIB = 64 };

struct craton_cover {
    cr_object object;
    craton_terrain *terrain;
    craton_endless_world *world;
};

craton_status craton_cover_create(craton_terrain *terrain, const craton_cover_options *options,
                                  craton_cover **cover, craton_error *error)
{
    CR_REQUIRE_RESULT(cover, error);
    CR_REQUIRE(terrain, error);
    craton_cover_options chosen;
    CR_TRY(cr_options_read(&cover_table, options, &chosen, error));
    craton_endless_options land;
    craton_endless_options_init(&land, sizeof land);
    land.cache_size = CACHE_MIB;
    land.seed = chosen.seed;
    land.scale = chosen.scale;
    if (chosen.style)
        land.style = (craton_styles){.items = &chosen.style, .count = 1};
    craton_cover *made = cr_object_create(terrain->object.context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    craton_terrain_retain(made->terrain = terrain);
    craton_status status =
        craton_endless_world_create(terrain->object.context, &land, &made->world, error);
    if (status != CRATON_OK) {
        craton_cover_release(made);
        return status;
    }
    made->world->covered = (cr_covered_terrain){terrain, chosen.base, chosen.sea};
    *cover = made;
    return CRATON_OK;
}

void craton_cover_retain(const craton_cover *cover)
{
    cr_object_retain(cover);
}

void craton_cover_release(const craton_cover *cover)
{
    if (!cr_object_release(cover))
        return;
    craton_endless_world_release(cover->world);
    craton_terrain_release(cover->terrain);
    cr_object_destroy((craton_cover *)cover);
}

typedef struct covering {
    cr_query query;
    const craton_chunk *chunk;
    cr_rect area;
    cr_window window; /* Over that. */
    cr_scratch memory;
    cr_raster lattice; /* Of the window, */
    cr_raster grid;    /* and of the chunk's vertices. */
    craton_mesh *ground;
    craton_pbr_material *material;
    craton_scene *scene;
} covering;

/* A place in metres from the chunk's corner, in the window's cells. */
static cr_vec2 cell_at(const covering *work, double x, double z)
{
    cr_rect bounds = cr_window_bounds(work->window);
    double spacing = cr_lod_spacing(work->window.lod);
    double column = (work->area.west - bounds.west + x) / spacing;
    double row = (work->area.north - bounds.north + z) / spacing;
    return (cr_vec2){column > 0 ? CR_MIN(column, work->window.box.columns - 1) : 0,
                     row > 0 ? CR_MIN(row, work->window.box.rows - 1) : 0};
}

static void blend_color(const covering *work, const uint8_t *srgb, cr_vec2 cell, float *color)
{
    const float *linear = work->query.world->chunks->linear;
    size_t columns = work->window.box.columns;
    size_t column = CR_MIN((size_t)cell.x, columns - 2);
    size_t row = CR_MIN((size_t)cell.z, (size_t)work->window.box.rows - 2);
    const uint8_t *north = srgb + 3 * (row * columns + column);
    const uint8_t *south = north + 3 * columns;
    double across = cell.x - (double)column;
    for (size_t k = 0; k < 3; k++)
        color[k] =
            (float)cr_lerp(cr_lerp((double)linear[north[k]], (double)linear[north[k + 3]], across),
                           cr_lerp((double)linear[south[k]], (double)linear[south[k + 3]], across),
                           cell.z - (double)row);
    color[3] = 1;
}

static craton_status paint_ground(covering *work)
{
    craton_error *error = work->query.error;
    uint8_t *srgb = cr_scratch_allocate(&work->memory, cr_box_count(work->window.box), 3, error);
    if (!srgb)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_read_ground_colors(&work->query, work->window, srgb));
    CR_TRY(craton_mesh_copy(work->chunk->mesh, &work->ground, error));
    craton_mesh *mesh = work->ground;
    if (!cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR))
        CR_TRY(cr_mesh_add_attribute(mesh, CRATON_ATTRIBUTE_COLOR, error));
    if (!cr_mesh_values(mesh, CRATON_ATTRIBUTE_UV))
        CR_TRY(cr_mesh_add_attribute(mesh, CRATON_ATTRIBUTE_UV, error));
    const float *position = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    float *colors = cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR);
    float *uvs = cr_mesh_values(mesh, CRATON_ATTRIBUTE_UV);
    for (size_t i = 0; i < mesh->vertex_count; i++, position += 3) {
        cr_vec2 at = {(double)position[0], (double)position[2]};
        blend_color(work, srgb, cell_at(work, at.x, at.z), colors + 4 * i);
        uvs[2 * i] = (float)(at.x / (work->area.east - work->area.west));
        uvs[2 * i + 1] = (float)(at.z / (work->area.south - work->area.north));
    }
    return CRATON_OK;
}

/* The map of layers has its corners on the chunk's, and about the window's spacing. */
static craton_status texture_ground(covering *work)
{
    cr_query *query = &work->query;
    cr_cell_box box = work->window.box;
    size_t count = cr_box_count(box);
    cr_raster *grid = &work->grid;
    CR_TRY(cr_window_raster(query, work->window, grid));
    grid->weights =
        cr_scratch_allocate(&work->memory, 2 * count, CRATON_TEXTURE_COUNT, query->error);
    if (!grid->weights)
        return CRATON_ERROR_MEMORY;
    work->lattice.weights = grid->weights + CRATON_TEXTURE_COUNT * count;
    CR_TRY(cr_read_cover(query, work->window, &work->lattice));
    double size = work->area.east - work->area.west;
    for (size_t row = 0, i = 0; row < box.rows; row++) {
        for (size_t column = 0; column < box.columns; column++, i++) {
            cr_vec2 cell = cell_at(work, size * (double)column / (box.columns - 1),
                                   size * (double)row / (box.rows - 1));
            size_t nearest = (size_t)round(cell.z) * box.columns + (size_t)round(cell.x);
            memcpy(grid->weights + CRATON_TEXTURE_COUNT * i,
                   work->lattice.weights + CRATON_TEXTURE_COUNT * nearest, CRATON_TEXTURE_COUNT);
        }
    }
    CR_TRY(cr_raster_ground_material(query, grid, &work->material));
    return cr_dress_mesh(work->ground, work->material, query->error);
}

/* Each keeps its depth below the ground. */
static void move_onto_chunk(const covering *work, craton_buffer *instances)
{
    craton_instance *plant = instances->data;
    for (size_t i = 0; i < instances->size / sizeof *plant; i++) {
        float *position = plant[i].position;
        cr_vec2 at = {work->chunk->origin[0] + (double)position[0],
                      work->chunk->origin[2] + (double)position[2]};
        cr_vec2 local = cr_raster_to_local(&work->lattice, at);
        double drawn;
        cr_chunk_surface(work->chunk, at.x, at.z, &drawn, NULL);
        position[1] = (float)((double)position[1] + drawn -
                              cr_raster_height_at(&work->lattice, local.x, local.z));
    }
}

static craton_status cover_chunk(covering *work)
{
    cr_query *query = &work->query;
    CR_TRY(cr_window_raster(query, work->window, &work->lattice));
    CR_TRY(paint_ground(work));
    if (work->window.lod <= CR_LAST_TEXTURED_LOD)
        CR_TRY(texture_ground(work));
    CR_TRY(craton_scene_create(query->context, &work->scene, query->error));
    craton_scene *scene = work->scene;
    craton_node node = 0;
    CR_TRY(craton_scene_add(scene, CRATON_ROOT_NODE, "ground", NULL, work->ground, &node,
                            query->error));
    CR_TRY(craton_scene_set_kind(scene, node, CRATON_KIND_GROUND, query->error));
    if (work->window.lod > CR_LAST_PLANT_LOD)
        return CRATON_OK;
    cr_vec2 origin = {work->chunk->origin[0], work->chunk->origin[2]};
    CR_TRY(cr_add_plants_in(query, work->area, work->window.lod, origin, scene));
    CR_TRY(cr_read_terrain_ground(query, work->window, &work->lattice));
    for (; node != CRATON_NO_NODE; node = craton_scene_next(scene, CRATON_ROOT_NODE, node))
        if (craton_scene_instances(scene, node))
            move_onto_chunk(work, craton_scene_instances(scene, node));
    return CRATON_OK;
}

craton_status craton_cover_chunk(const craton_cover *cover, const craton_chunk *chunk, uint32_t lod,
                                 craton_scene **scene, craton_error *error)
{
    CR_REQUIRE_RESULT(scene, error);
    CR_REQUIRE(cover, error);
    CR_REQUIRE(chunk, error);
    CR_TRY(cr_check_range("lod", lod, 0, CRATON_MAX_COVER_LOD, error));
    cr_rect area = {.west = chunk->origin[0],
                    .north = chunk->origin[2],
                    .east = cr_chunk_corner(&chunk->lattice, chunk->spec.x + 1),
                    .south = cr_chunk_corner(&chunk->lattice, chunk->spec.z + 1)};
    if (area.east - area.west > CRATON_MAX_COVER_CELLS * cr_lod_spacing(lod))
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "at a lod of %u the chunk is past the limit of %d cells a side; raise it",
                       lod, CRATON_MAX_COVER_CELLS);
    covering work = {.query = cr_query_begin(cover->world, error),
                     .chunk = chunk,
                     .area = area,
                     .window = cr_window_over(area, lod),
                     .memory = {.context = cover->object.context}};
    craton_status status = cover_chunk(&work);
    if (status == CRATON_OK)
        *scene = work.scene;
    else
        craton_scene_release(work.scene);
    craton_pbr_material_release(work.material);
    craton_mesh_release(work.ground);
    craton_heightmap_release(work.grid.heightmap);
    craton_heightmap_release(work.lattice.heightmap);
    cr_scratch_release(&work.memory);
    cr_query_end(&work.query);
    return status;
}
