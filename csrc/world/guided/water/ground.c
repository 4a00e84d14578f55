#include "world/guided/water/ground.h"

#include "core/heap.h"
#include "water/drawn/routing.h"
#include "water/keep_off.h"
#include "water/river_bed.h"
#include "world/guided/shaped_land.h"
#include "world/guided/water/moves.h"

static const float site_freeboard = 0.3F; /* Metres over the water of a hollow that it lies in. */

/* A drawn river that has no width is at least as wide as one with this many springs' catchment. */
static const double drawn_catchments = 20;

/* The twin's lakes never touch, so each is a flood fill of its map. */
static void map_twin_lakes(const cr_guided_water *work)
{
    const craton_heightmap *ground = work->raster.heightmap;
    const cr_raster *twin = &work->twin_raster;
    uint32_t *queue = work->network->order;
    for (uint32_t lake = 0; lake < work->twins.features.lake_count; lake++) {
        const float *position = work->twins.features.lakes[lake].position;
        queue[0] = (uint32_t)cr_sample_at(ground, (double)position[0], (double)position[2]);
        work->twin_lakes[queue[0]] = lake + 1;
        for (size_t next = 0, count = 1; next < count; next++) {
            uint32_t neighbors[8];
            for (size_t i = cr_samples_round(ground, queue[next], neighbors); i-- > 0;) {
                uint32_t sample = neighbors[i];
                if (twin->water[sample] == CRATON_WATER_LAKE && !work->twin_lakes[sample] &&
                    twin->water_level[sample] == position[1]) {
                    work->twin_lakes[sample] = lake + 1;
                    queue[count++] = sample;
                }
            }
        }
    }
}

/* Adds `set` to the fixed samples within `reach` of a place, and takes `cleared` from those that
 * are no site's. */
static void remark_disc(const cr_guided_water *work, cr_vec2 at, double reach, uint8_t set,
                        uint8_t cleared)
{
    const craton_heightmap *ground = work->raster.heightmap;
    cr_samples_box box = cr_samples_near(ground, at.x, at.z, reach);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t column = box.left; column <= box.right; column++) {
            uint8_t *mark = &work->marks[row * ground->width + column];
            cr_vec2 here = {cr_x_of(ground, (double)column), cr_z_of(ground, (double)row)};
            if ((*mark & (CR_MARK_FIXED | CR_MARK_SITE)) == CR_MARK_FIXED &&
                cr_vec2_distance(here, at) <= reach)
                *mark = (uint8_t)((*mark | set) & ~cleared);
        }
    }
}

static void mark_ground(cr_guided_water *work)
{
    const float *before = cr_heights(cr_world_unguided(work->world)->previous->heightmap);
    for (size_t i = 0; i < work->network->count; i++) {
        bool is_fixed = cr_is_fixed(&work->raster, i, CRATON_GROUND_KEPT_LEVEL);
        work->marks[i] = (uint8_t)((work->shaped[i] != before[i] ? CR_MARK_CHANGED : 0) |
                                   (is_fixed ? CR_MARK_FIXED : 0));
        work->has_fixed |= is_fixed;
    }
    for (size_t i = 0; i < work->held->shaped_basins.count; i++)
        work->marks[((const uint32_t *)work->held->shaped_basins.items)[i]] |= CR_MARK_SHAPED;

    const craton_site *sites = cr_world_items(work->world, CRATON_WORLD_SITES);
    double cell = cr_longer_spacing(work->raster.heightmap);
    for (size_t i = 0; sites && i < cr_world_count(work->world, CRATON_WORLD_SITES, sizeof *sites);
         i++)
        remark_disc(work, cr_vec2_xz(sites[i].position), (double)sites[i].radius + 2 * cell,
                    CR_MARK_SITE, 0);
}

static craton_status copy_list(cr_list *to, const cr_list *from, craton_error *error)
{
    return from->count ? cr_list_append(to, from->items, from->count, error) : CRATON_OK;
}

static craton_status copy_drawn(cr_guided_water *work, craton_error *error)
{
    const cr_shaped_land *land = cr_world_shaped_land(work->world);
    if (!land)
        return CRATON_OK;
    const cr_shaped_water *shaped = &land->water;
    work->kept = shaped->kept;
    CR_TRY(copy_list(&work->drawn.lakes, &shaped->drawn.lakes, error));
    CR_TRY(copy_list(&work->drawn.lake_samples, &shaped->drawn.lake_samples, error));
    CR_TRY(copy_list(&work->drawn.courses, &shaped->drawn.courses, error));
    return copy_list(&work->drawn.points, &shaped->drawn.points, error);
}

craton_status cr_begin_guided_water(cr_guided_water *work, craton_error *error)
{
    const craton_world *twin = cr_world_unguided(work->world);
    craton_context *context = work->scratch->context;
    size_t count = work->network->count;
    work->held = twin->details;
    work->twins = cr_world_water_graph(twin);
    work->twin_raster = cr_world_raster(twin);
    work->drawn = cr_drawn_water_begin(context);
    work->pools = (cr_filled_lakes){CR_LIST(context, cr_filled_lake), CR_LIST(context, uint32_t)};
    work->origins = CR_LIST(context, cr_lake_origin);
    work->held_rivers = (cr_held_rivers){.log = &work->held->log, .index = {.context = context}};
    work->shaped = cr_heights(work->world->previous->heightmap);
    work->marks = cr_scratch_allocate(work->scratch, count, 1, error);
    work->twin_lakes = cr_scratch_zeros(work->scratch, count, sizeof *work->twin_lakes, error);
    work->is_dropped =
        cr_scratch_zeros(work->scratch, work->twins.features.lake_count, sizeof(bool), error);
    if (!work->marks || !work->twin_lakes || !work->is_dropped)
        return CRATON_ERROR_MEMORY;
    CR_TRY(copy_drawn(work, error));
    map_twin_lakes(work);
    CR_TRY(cr_edit_twin_lakes(work, error));
    mark_ground(work);
    return cr_index_river_log(&work->held->log, &work->held_rivers.index, error);
}

void cr_end_guided_water(cr_guided_water *work)
{
    cr_drawn_water_release(&work->drawn);
    cr_list_release(&work->pools.pools);
    cr_list_release(&work->pools.samples);
    cr_list_release(&work->origins);
    cr_map_release(&work->held_rivers.index);
}

void cr_level_dug_lakes(const cr_guided_water *work)
{
    float *heights = cr_heights(work->raster.heightmap);
    for (size_t i = 0; i < work->drawn.lakes.count; i++) {
        cr_dug_lake dug = ((const cr_dug_lake *)work->drawn.lakes.items)[i];
        const uint32_t *samples = work->drawn.lake_samples.items;
        for (size_t j = dug.first_sample; j < dug.first_sample + dug.sample_count; j++)
            heights[samples[j]] = CR_MAX(heights[samples[j]], dug.level);
    }
}

void cr_restore_dug_lakes(const cr_guided_water *work)
{
    const craton_heightmap *ground = work->raster.heightmap;
    for (size_t i = 0; i < work->drawn.lake_samples.count; i++) {
        uint32_t sample = ((const uint32_t *)work->drawn.lake_samples.items)[i];
        uint32_t neighbors[8];
        cr_heights(ground)[sample] = work->shaped[sample];
        for (size_t j = cr_samples_round(ground, sample, neighbors); j-- > 0;)
            cr_heights(ground)[neighbors[j]] = work->shaped[neighbors[j]];
    }
    cr_restore_fixed_ground(work);
}

craton_status cr_drain_marked_ground(const cr_guided_water *work, uint8_t mark, float *filled,
                                     craton_error *error)
{
    const float *heights = cr_heights(work->raster.heightmap);
    cr_list heap = CR_LIST(work->scratch->context, cr_heap_item);
    craton_status status = CRATON_OK;
    for (uint32_t i = 0; work->has_fixed && i < work->network->count && status == CRATON_OK; i++) {
        if (!(work->marks[i] & mark) || work->raster.water[i] || filled[i] <= heights[i])
            continue;
        filled[i] = heights[i];
        status = cr_heap_push(&heap, (double)(heights[i] - site_freeboard), i, error);
    }
    if (status == CRATON_OK)
        status = cr_drain_hollows(&work->raster, &heap, filled, error);
    cr_list_release(&heap);
    return status;
}

/* Gives a new map of the ground round the samples that have a mark. */
static craton_status block(const cr_guided_water *work, uint8_t mark, double widest_drawn,
                           uint8_t **is_blocked, craton_error *error)
{
    size_t count = work->network->count;
    uint8_t *is_marked = work->network->donors; /* Which is only working memory. */
    *is_blocked = cr_scratch_allocate(work->scratch, count, 1, error);
    if (!*is_blocked)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        is_marked[i] = (work->marks[i] & mark) && !work->raster.water[i];
    return cr_block_fixed_ground(&work->raster, is_marked, &work->held->rivers.width, widest_drawn,
                                 work->network->order, *is_blocked, error);
}

/* A drawn river goes round a site, but cuts its bed through brushed ground. */
static craton_status block_fixed_ground(cr_guided_water *work, cr_course_routing *routing,
                                        craton_error *error)
{
    const cr_course *courses = work->drawn.courses.items;
    const cr_course_point *points = work->drawn.points.items;
    double cell = cr_longer_spacing(work->raster.heightmap);
    double widest = 0;
    for (size_t i = 0; i < work->drawn.courses.count; i++) {
        double width = courses[i].width > 0 ? courses[i].width : routing->auto_width;
        widest = CR_MAX(widest, width);
        for (size_t j = 0; j < courses[i].point_count; j++)
            remark_disc(work, points[courses[i].first_point + j].at,
                        2 * (cr_bank_crest_offset(cell, width) + width), 0, CR_MARK_FIXED);
    }
    CR_TRY(block(work, CR_MARK_FIXED, 0, &work->is_blocked, error));
    routing->is_blocked = work->is_blocked;
    uint8_t *is_barred = NULL;
    if (widest > 0)
        CR_TRY(block(work, CR_MARK_SITE, widest, &is_barred, error));
    routing->is_barred = is_barred;
    return CRATON_OK;
}

static bool has_closed_pool(const cr_guided_water *work)
{
    for (size_t i = 0; i < work->pools.pools.count; i++)
        if (((const cr_filled_lake *)work->pools.pools.items)[i].is_closed)
            return true;
    return false;
}

craton_status cr_steer_drainage(cr_guided_water *work, float *filled, craton_error *error)
{
    CR_TRY(cr_drain_marked_ground(work, CR_MARK_SITE, filled, error));
    CR_TRY(cr_fill_dug_lakes(&work->raster, &work->drawn, filled, &work->pools, error));
    if (work->drawn.courses.count == 0 && !work->has_fixed && !has_closed_pool(work))
        return CRATON_OK;

    const cr_river_width_params *width = &work->held->rivers.width;
    cr_course_routing routing = {
        .seed = cr_stage_seed(work->world),
        .drawn = &work->drawn,
        .pools = &work->pools,
        .filled = filled,
        .auto_width = cr_river_width(width, drawn_catchments * width->reference_catchment)};
    if (work->has_fixed)
        CR_TRY(block_fixed_ground(work, &routing, error));
    if (work->drawn.courses.count > 0) {
        size_t count = work->network->count;
        routing.courses = work->courses =
            cr_scratch_zeros(work->scratch, count, sizeof *work->courses, error);
        routing.widths = work->widths =
            cr_scratch_zeros(work->scratch, count, sizeof *work->widths, error);
        if (!work->courses || !work->widths)
            return CRATON_ERROR_MEMORY;
    }
    return cr_route_courses(&work->raster, &routing, work->network, error);
}

void cr_restore_fixed_ground(const cr_guided_water *work)
{
    float *heights = cr_heights(work->raster.heightmap);
    for (size_t i = 0; work->has_fixed && i < work->network->count; i++) {
        if (!(work->marks[i] & CR_MARK_FIXED) || cr_is_still(work->raster.water[i]))
            continue;
        heights[i] = work->shaped[i];
        work->raster.water[i] = CRATON_WATER_NONE;
    }
}
