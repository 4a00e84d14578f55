/* A tile is worked out on a raster that is wider by as far as water's distance is measured: the
 * land, its guides, still water, the rivers' beds, and then the shores and distances. */
#include "endless/water/ground.h"

#include "endless/land.h"
#include "endless/terrain_ground.h"
#include "endless/water/basins.h"
#include "endless/water/flow.h"
#include "endless/water/outlets.h"
#include "endless/water/rough_rivers.h"
#include "endless/water/shaping.h"
#include "endless/water/stems.h"
#include "water/distance.h"
#include "water/river_carve.h"
#include "water/shores.h"

enum { TILE_COUNT = CR_TILE_SAMPLES * CR_TILE_SAMPLES };
enum { EDGE_SAMPLES = 3 }; /* More margin, in which carving depends on the raster's edge. */
enum { ROUGH = 0x80 };     /* In a key's part, beside the LOD. */

/* A river is carved where its width is at least this share of a cell, and else only marked. */
static const double least_carved_width = 0.14;

/* From a river's water to where its banks end: these metres, and these cells. */
static const double bank_reach = 140;
static const double bank_cells = 5;

/* Metres: land that is nowhere this low at that LOD has no shore; and what unread land is given. */
enum { SHORE_SURVEY_LOD = 2 };
static const float shore_height = 4, dry_height = 1000;

typedef struct tile {
    float heights[TILE_COUNT], water_level[TILE_COUNT], water_distance[TILE_COUNT];
    float flow[TILE_COUNT];
    uint8_t water[TILE_COUNT], fixed_ground[TILE_COUNT];
} tile;

typedef struct tile_maker {
    cr_stream_network network;
    cr_cell_box own;
    cr_window window; /* With the margin. */
    bool is_rough;
    cr_raster raster;
    cr_carve_maps maps;
    cr_scratch memory;
    cr_list basins, stems;
    cr_water_bodies bodies;
} tile_maker;

static craton_status may_have_shore(tile_maker *work, bool *may)
{
    cr_query *query = work->network.cells.query;
    cr_rect area = cr_window_bounds(work->window);
    CR_TRY(cr_is_shaped(query, area, may));
    *may = *may || work->basins.count > 0 || work->window.lod >= SHORE_SURVEY_LOD;
    if (*may)
        return CRATON_OK;
    cr_window survey = cr_window_over(area, SHORE_SURVEY_LOD);
    float *heights = cr_heights(work->raster.heightmap);
    CR_TRY(cr_read_land(query, survey, heights));
    for (size_t i = 0; i < cr_box_count(survey.box); i++)
        *may = *may || heights[i] < shore_height;
    return CRATON_OK;
}

/* The margin is half of a fine tile's cost, and only a shore needs its heights. */
static craton_status read_land(tile_maker *work)
{
    cr_query *query = work->network.cells.query;
    float *heights = cr_heights(work->raster.heightmap);
    bool needs_margin;
    CR_TRY(may_have_shore(work, &needs_margin));
    if (needs_margin)
        return cr_read_land(query, work->window, heights);
    cr_window inner = {cr_box_grown(work->own, EDGE_SAMPLES), work->window.lod};
    float *read =
        cr_scratch_allocate(&work->memory, cr_box_count(inner.box), sizeof *read, query->error);
    if (!read)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_read_land(query, inner, read));
    for (size_t i = 0; i < cr_box_count(work->window.box); i++)
        heights[i] = dry_height;
    cr_copy_window(inner.box, read, work->window.box, heights, sizeof *read);
    return CRATON_OK;
}

static craton_status add_still_water(tile_maker *work)
{
    const cr_raster *raster = &work->raster;
    if (!work->is_rough)
        CR_TRY(cr_shape_ground(work->network.cells.query, raster));
    CR_TRY(cr_flood_outlets(&work->network.cells, raster));
    for (size_t i = 0; i < work->basins.count; i++) {
        cr_sink_basin(((const cr_lake **)work->basins.items)[i], raster);
        cr_fill_basin(((const cr_lake **)work->basins.items)[i], raster);
    }
    return CRATON_OK;
}

static void mark_river(const cr_raster *raster, const cr_river *river)
{
    const craton_heightmap *ground = raster->heightmap;
    const cr_river_point *points = cr_river_points(river);
    cr_rect bounds = cr_raster_bounds(raster);
    for (size_t i = 0; i + 1 < river->points.count; i++) {
        int steps = (int)(2 * cr_vec2_distance(points[i].at, points[i + 1].at) / ground->spacing_x);
        for (int step = 0; step <= steps; step++) {
            cr_vec2 at = cr_vec2_lerp(points[i].at, points[i + 1].at, step / (steps + 1.0));
            size_t sample = cr_sample_at(ground, at.x, at.z);
            if (raster->water[sample] || !cr_rect_contains(bounds, at))
                continue;
            raster->water[sample] = CRATON_WATER_RIVER;
            raster->water_level[sample] = cr_heights(ground)[sample];
        }
    }
}

/* It takes runs of points that are all wide enough to carve, or all too narrow. */
static void carve_stem(const tile_maker *work, const cr_river *stem)
{
    double cell = work->raster.heightmap->spacing_x;
    double least = work->window.lod < CR_LAST_REACH_LOD ? 0 : least_carved_width * cell;
    cr_river_point *points = cr_river_points(stem);
    for (size_t first = 0, last = 0; first + 1 < stem->points.count; first = last) {
        bool is_carved = points[first].width >= least;
        while (last + 1 < stem->points.count && (points[last].width >= least) == is_carved)
            last++;
        cr_river run = *stem;
        run.points.items = points + first;
        run.points.count = last - first + 1;
        if (is_carved)
            cr_carve_river(&work->raster, &run, work->maps);
        else if (!stem->is_dry)
            mark_river(&work->raster, &run);
    }
}

/* An outlet may be so small that the smoothed land hides it. The river's bed opens it again. */
static void open_outlet(const cr_raster *raster, const cr_river *stem)
{
    const craton_heightmap *ground = raster->heightmap;
    const cr_river_point *tip = &cr_river_points(stem)[stem->points.count - 1];
    if (stem->is_dry || !cr_ends_in_still_water(stem->end) ||
        !cr_rect_contains(cr_raster_bounds(raster), tip->at) ||
        cr_still_water_at(raster, tip->at.x, tip->at.z) >= tip->level)
        return;
    cr_samples_box box = cr_samples_near(ground, tip->at.x, tip->at.z, tip->width / 2);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t i = row * ground->width + box.left; i <= row * ground->width + box.right; i++) {
            if ((double)cr_heights(ground)[i] >= tip->level)
                continue;
            raster->water[i] =
                stem->end == CRATON_RIVER_ENDS_IN_SEA ? CRATON_WATER_SEA : CRATON_WATER_LAKE;
            raster->water_level[i] = (float)tip->level;
        }
    }
}

static craton_status add_rivers(tile_maker *work)
{
    cr_query *query = work->network.cells.query;
    const cr_raster *raster = &work->raster;
    bool has_reaches = work->window.lod <= CR_LAST_REACH_LOD;
    double reach = bank_reach + bank_cells * raster->heightmap->spacing_x;
    double margin = has_reaches ? CR_MAX(reach - CR_MAX_WATER_DISTANCE, 0) : 0;
    if (work->is_rough)
        CR_TRY(cr_list_rough_rivers(query, raster, 0, &work->stems));
    else
        CR_TRY(cr_list_stems(&work->network, raster, work->window.lod, margin, &work->stems));
    for (size_t i = 0; i < work->stems.count; i++) {
        const cr_river *stem = cr_stem_at(&work->stems, i);
        if (has_reaches && !work->is_rough)
            carve_stem(work, stem);
        else
            mark_river(raster, stem);
        open_outlet(raster, stem);
        if (has_reaches)
            CR_TRY(cr_river_store(stem, &work->bodies, query->error));
    }
    return CRATON_OK;
}

static craton_status work_out(tile_maker *work)
{
    cr_query *query = work->network.cells.query;
    cr_raster *raster = &work->raster;
    size_t count = cr_box_count(work->window.box);
    CR_TRY(cr_window_raster(query, work->window, raster));
    float *maps = cr_scratch_zeros(&work->memory, count, 2 * sizeof *maps + 3, query->error);
    if (!maps)
        return CRATON_ERROR_MEMORY;
    raster->water_level = maps;
    raster->water_distance = maps + count;
    raster->water = (uint8_t *)(maps + 2 * count);
    raster->fixed_ground = raster->water + count;
    work->maps = (cr_carve_maps){raster->water + 2 * count, raster->water_distance};

    if (work->window.lod <= CR_LAST_BASIN_LOD)
        CR_TRY(cr_find_basins(&work->network, cr_window_bounds(work->window), &work->basins));
    CR_TRY(read_land(work));
    CR_TRY(add_still_water(work));
    CR_TRY(add_rivers(work));
    cr_raise_shores(raster, work->maps.channel);
    cr_features features = cr_water_bodies_features(&work->bodies);
    CR_TRY(cr_measure_water_distance(raster, &features, query->error));
    for (size_t i = 0; i < count; i++) {
        if ((double)raster->water_distance[i] >= CR_MAX_WATER_DISTANCE) {
            raster->water_distance[i] = (float)CR_MAX_WATER_DISTANCE;
            raster->water_level[i] = 0;
        }
    }
    return CRATON_OK;
}

static void keep(const tile_maker *work, tile *made)
{
    cr_cell_box box = work->own;
    const cr_raster *raster = &work->raster;
    cr_cell_box from = work->window.box;
    cr_copy_window(from, cr_heights(raster->heightmap), box, made->heights, sizeof(float));
    cr_copy_window(from, raster->water_level, box, made->water_level, sizeof(float));
    cr_copy_window(from, raster->water_distance, box, made->water_distance, sizeof(float));
    cr_copy_window(from, raster->water, box, made->water, 1);
    cr_copy_window(from, raster->fixed_ground, box, made->fixed_ground, 1);
}

static cr_window with_margin(cr_window window)
{
    uint32_t margin = (uint32_t)(CR_MAX_WATER_DISTANCE / cr_lod_spacing(window.lod));
    return (cr_window){cr_box_grown(window.box, margin + EDGE_SAMPLES), window.lod};
}

static craton_status make_tile(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_query *query = user;
    tile *made = cr_allocate(query->context, 1, sizeof *made, query->error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){made, sizeof *made, cr_free};
    bool is_rough = key.part >= ROUGH;
    key.part %= ROUGH;
    tile_maker work = {.network = cr_stream_network_begin(query),
                       .own = cr_tile_window(key).box,
                       .window = with_margin(cr_tile_window(key)),
                       .is_rough = is_rough,
                       .memory = {.context = query->context},
                       .basins = CR_LIST(query->context, const cr_lake *),
                       .stems = CR_LIST(query->context, cr_river),
                       .bodies = cr_water_bodies_begin(query->context)};
    craton_status status = cr_cell_reader_end(&work.network.cells, work_out(&work));
    if (status == CRATON_OK)
        keep(&work, made);
    craton_heightmap_release(work.raster.heightmap);
    cr_scratch_release(&work.memory);
    cr_list_release(&work.basins);
    cr_stems_release(&work.stems);
    cr_water_bodies_release(&work.bodies);
    return status == CRATON_OK ? cr_read_flow(query, cr_tile_window(key), made->flow) : status;
}

/* Reading */

static void copy_tile(const tile *from, cr_cell_box box, cr_cell_box to, const cr_raster *raster)
{
    cr_copy_window(box, from->heights, to, cr_heights(raster->heightmap), sizeof(float));
    if (raster->water_level)
        cr_copy_window(box, from->water_level, to, raster->water_level, sizeof(float));
    if (raster->water_distance)
        cr_copy_window(box, from->water_distance, to, raster->water_distance, sizeof(float));
    if (raster->flow)
        cr_copy_window(box, from->flow, to, raster->flow, sizeof(float));
    if (raster->water)
        cr_copy_window(box, from->water, to, raster->water, 1);
    if (raster->fixed_ground)
        cr_copy_window(box, from->fixed_ground, to, raster->fixed_ground, 1);
}

static craton_status read_tiles(cr_query *query, cr_window window, bool is_rough,
                                const cr_raster *raster)
{
    cr_cell_box tiles = cr_box_coarsened(window.box, CR_TILE_SAMPLES);
    for (size_t i = 0; i < cr_box_count(tiles); i++) {
        cr_cell at = cr_box_cell(tiles, i);
        cr_cache_key key = {at.x, at.z, CR_LAYER_NATURAL_GROUND, (uint8_t)window.lod};
        cr_window own = cr_tile_window(key);
        key.part = (uint8_t)(is_rough ? window.lod + ROUGH : window.lod);
        const void *made;
        CR_TRY(cr_cache_get(&query->cache, key, make_tile, query, &made));
        copy_tile(made, own.box, window.box, raster);
    }
    return CRATON_OK;
}

craton_status cr_read_natural_ground(cr_query *query, cr_window window, const cr_raster *raster)
{
    if (query->world->covered.terrain)
        return cr_read_terrain_ground(query, window, raster);
    return read_tiles(query, window, false, raster);
}

craton_status cr_read_rough_ground(cr_query *query, cr_window window, const cr_raster *raster)
{
    return read_tiles(query, window, true, raster);
}

craton_status cr_natural_raster(cr_query *query, cr_window window, cr_scratch *work,
                                cr_raster *raster)
{
    CR_TRY(cr_window_water_raster(query, window, 0, work, raster));
    return cr_read_natural_ground(query, window, raster);
}
