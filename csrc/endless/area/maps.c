#include "endless/area/maps.h"

#include "endless/area/pieces.h"
#include "endless/cover.h"
#include "endless/ground.h"
#include "endless/styles.h"

#include <string.h>

static const struct {
    craton_world_array array;
    size_t item_size;
} map_kinds[] = {{CRATON_WORLD_FLOW, sizeof(float)},
                 {CRATON_WORLD_WATER, 1},
                 {CRATON_WORLD_WATER_LEVEL, sizeof(float)},
                 {CRATON_WORLD_WATER_DISTANCE, sizeof(float)},
                 {CRATON_WORLD_BIOMES, 1},
                 {CRATON_WORLD_MOISTURE, 1},
                 {CRATON_WORLD_WEIGHTS, CRATON_TEXTURE_COUNT},
                 {CRATON_WORLD_BIOME_COLORS, 3},
                 {CRATON_WORLD_LAND_USE, 1},
                 {CRATON_WORLD_ROAD_MASK, 1},
                 {CRATON_WORLD_COLORS, 3}};

const craton_option_table cr_no_stage_options = {.name = "area"};

static const cr_stage ground_stage = {
    .info = {.id = CRATON_STAGE_LANDFORM, .name = "area", .table = &cr_no_stage_options}};

craton_world *cr_area_link(const craton_area *area, const craton_world *previous,
                           const cr_stage *stage, craton_error *error)
{
    static const cr_pipeline no_stages = {0};
    craton_world *link = cr_object_create(area->object.context, sizeof *link, error);
    if (!link)
        return NULL;
    link->pipeline = &no_stages;
    link->stage = stage;
    link->style = &area->world->joined->views[cr_style_index_at(area->world, area->origin)];
    link->guides = area->world->options.guides;
    link->seed = area->world->options.seed;
    if (previous) {
        craton_world_retain(link->previous = previous);
        craton_heightmap_retain(link->heightmap = previous->heightmap);
        link->excerpt = previous->excerpt;
    }
    return link;
}

typedef struct map_reader {
    cr_cell_box box;
    craton_world *maps;
    cr_list pieces;
} map_reader;

/* A sample that two pieces share is written by the later. */
static void copy_piece(cr_cell_box piece, const void *from, cr_cell_box box, void *to, size_t size)
{
    size_t columns = piece.columns - (piece.left + piece.columns < box.left + box.columns);
    size_t rows = piece.rows - (piece.top + piece.rows < box.top + box.rows);
    for (size_t row = 0; row < rows; row++)
        memcpy((char *)to + cr_box_index(box, piece.left, piece.top + (int64_t)row) * size,
               (const char *)from + row * piece.columns * size, columns * size);
}

static craton_status read_piece(cr_query *query, const map_reader *reader, cr_window piece,
                                cr_scratch *work, cr_raster *raster)
{
    void *maps[CR_WORLD_ARRAY_COUNT] = {0};
    for (size_t i = 0; i < CR_COUNT(map_kinds); i++) {
        maps[map_kinds[i].array] = cr_scratch_allocate(work, cr_box_count(piece.box),
                                                       map_kinds[i].item_size, query->error);
        if (!maps[map_kinds[i].array])
            return CRATON_ERROR_MEMORY;
    }
    CR_TRY(cr_window_raster(query, piece, raster));
    raster->flow = maps[CRATON_WORLD_FLOW];
    raster->water = maps[CRATON_WORLD_WATER];
    raster->water_level = maps[CRATON_WORLD_WATER_LEVEL];
    raster->water_distance = maps[CRATON_WORLD_WATER_DISTANCE];
    raster->biomes = maps[CRATON_WORLD_BIOMES];
    raster->moisture = maps[CRATON_WORLD_MOISTURE];
    raster->weights = maps[CRATON_WORLD_WEIGHTS];
    raster->biome_colors = maps[CRATON_WORLD_BIOME_COLORS];
    raster->land_use = maps[CRATON_WORLD_LAND_USE];
    raster->road_mask = maps[CRATON_WORLD_ROAD_MASK];
    CR_TRY(cr_read_ground(query, piece, raster));
    CR_TRY(cr_read_cover(query, piece, raster));
    CR_TRY(cr_read_ground_colors(query, piece, maps[CRATON_WORLD_COLORS]));

    copy_piece(piece.box, cr_heights(raster->heightmap), reader->box,
               cr_heights(reader->maps->heightmap), sizeof(float));
    for (size_t i = 0; i < CR_COUNT(map_kinds); i++)
        copy_piece(piece.box, maps[map_kinds[i].array], reader->box,
                   reader->maps->arrays[map_kinds[i].array]->data, map_kinds[i].item_size);
    return CRATON_OK;
}

static craton_status run_piece(cr_query *query, size_t index, void *data)
{
    const map_reader *reader = data;
    cr_scratch work = {.context = query->context};
    cr_raster raster = {0};
    craton_status status =
        read_piece(query, reader, cr_piece_at(&reader->pieces, index), &work, &raster);
    craton_heightmap_release(raster.heightmap);
    cr_scratch_release(&work);
    return status;
}

static craton_status read_maps(const craton_area *area, map_reader *reader, craton_error *error)
{
    CR_TRY(cr_heightmap_create(area->object.context, reader->box.columns, reader->box.rows,
                               area->grid.spacing, area->grid.spacing, &reader->maps->heightmap,
                               error));
    for (size_t i = 0; i < CR_COUNT(map_kinds); i++)
        if (!cr_world_new_map(reader->maps, map_kinds[i].array, map_kinds[i].item_size, error))
            return CRATON_ERROR_MEMORY;
    CR_TRY(cr_cut_window(area->window, &reader->pieces, error));
    cr_piece_work work = {"making the ground", reader->pieces.count, run_piece, .data = reader};
    return cr_run_pieces(area->world, work, error);
}

craton_status cr_area_maps(const craton_area *area, const craton_world **maps, craton_error *error)
{
    *maps = atomic_load(&((craton_area *)area)->maps);
    if (*maps)
        return CRATON_OK;
    map_reader reader = {area->window.box, cr_area_link(area, NULL, &ground_stage, error),
                         CR_LIST(area->object.context, cr_window)};
    craton_status status = reader.maps ? read_maps(area, &reader, error) : CRATON_ERROR_MEMORY;
    cr_list_release(&reader.pieces);
    return cr_keep_area_world(status, reader.maps, &area->maps, maps);
}

craton_status craton_area_heightmap(const craton_area *area, craton_heightmap **heightmap,
                                    craton_error *error)
{
    CR_REQUIRE_RESULT(heightmap, error);
    CR_REQUIRE(area, error);
    const craton_world *maps = NULL;
    CR_TRY(cr_area_maps(area, &maps, error));
    return craton_heightmap_copy(maps->heightmap, heightmap, error);
}

bool cr_is_area_map(craton_world_array array)
{
    for (size_t i = 0; i < CR_COUNT(map_kinds); i++)
        if (map_kinds[i].array == array)
            return true;
    return false;
}
