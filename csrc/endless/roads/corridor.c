/* The raster covers the whole shape, but only the squares that the shape touches are read. */
#include "endless/roads/corridor.h"

#include "core/sets.h"
#include "endless/villages.h"
#include "endless/water.h"

#include <float.h>
#include <string.h>

/* Samples along a block, which is barred or not as a whole, and along a square that is read. */
enum { BLOCK = 4, SQUARE = 2 * CR_ROAD_PATCH_SIDE, BLOCKS_PER_SQUARE = SQUARE / BLOCK };

/* In metres. The first is round the shape, for earthworks. The second holds every corner of the
 * cells under a road's middle. */
static const double apron = CR_ROADSIDE + CR_WIDEST_ROAD;
static const double bed_reach = 4.5;

typedef struct blocks {
    cr_cell_box box;
    float *outside; /* Metres from the shape, and FLT_MAX beyond its apron. */
    bool *is_barred;
} blocks;

static void stamp(const blocks *grid, const cr_capsule *capsule, bool is_own)
{
    const double size = (double)BLOCK * CR_GROUND_SPACING;
    const double middle = (size - CR_GROUND_SPACING) / 2;
    cr_rect bounds = cr_rect_expand(cr_capsule_bounds(capsule), is_own ? apron : 0);
    cr_cell_box box = grid->box;
    int64_t left = CR_MAX(box.left, (int64_t)floor(bounds.west / size));
    int64_t right = CR_MIN(box.left + box.columns - 1, (int64_t)floor(bounds.east / size));
    int64_t bottom = CR_MIN(box.top + box.rows - 1, (int64_t)floor(bounds.south / size));
    for (int64_t z = CR_MAX(box.top, (int64_t)floor(bounds.north / size)); z <= bottom; z++) {
        for (int64_t x = left; x <= right; x++) {
            size_t i = cr_box_index(box, x, z);
            cr_vec2 at = {(double)x * size + middle, (double)z * size + middle};
            float outside = (float)cr_capsule_distance(capsule, at);
            if (is_own)
                grid->outside[i] = CR_MIN(grid->outside[i], outside);
            else
                grid->is_barred[i] |= outside < grid->outside[i];
        }
    }
}

static craton_status mark_blocks(cr_corridor *corridor, const cr_list *shape,
                                 const cr_list *kept_off, blocks *grid)
{
    cr_road_work *work = &corridor->work;
    grid->box = cr_box_coarsened(corridor->window.box, BLOCK);
    size_t count = cr_box_count(grid->box);
    grid->outside = cr_scratch_allocate(&work->memory, count, sizeof(float) + 1, work->error);
    if (!grid->outside)
        return CRATON_ERROR_MEMORY;
    grid->is_barred = (bool *)(grid->outside + count);
    for (size_t i = 0; i < count; i++)
        grid->outside[i] = FLT_MAX;
    for (size_t i = 0; i < shape->count; i++)
        stamp(grid, (const cr_capsule *)shape->items + i, true);
    for (size_t i = 0; i < count; i++)
        grid->is_barred[i] = grid->outside[i] > 0;
    for (size_t i = 0; kept_off && i < kept_off->count; i++)
        stamp(grid, (const cr_capsule *)kept_off->items + i, false);
    return CRATON_OK;
}

static bool is_square_needed(const blocks *grid, int64_t x, int64_t z)
{
    for (int64_t i = 0; i < (int64_t)BLOCKS_PER_SQUARE * BLOCKS_PER_SQUARE; i++) {
        size_t block = cr_box_index(grid->box, x * BLOCKS_PER_SQUARE + i % BLOCKS_PER_SQUARE,
                                    z * BLOCKS_PER_SQUARE + i / BLOCKS_PER_SQUARE);
        if ((double)grid->outside[block] < apron)
            return true;
    }
    return false;
}

/* With zeros in all maps but the heights. */
static craton_status make_raster(cr_corridor *corridor, cr_window window, cr_raster *raster)
{
    size_t count = cr_box_count(window.box);
    CR_TRY(cr_window_raster(corridor->query, window, raster));
    float *maps =
        cr_scratch_zeros(&corridor->work.memory, count, 2 * sizeof *maps + 3, corridor->work.error);
    if (!maps)
        return CRATON_ERROR_MEMORY;
    raster->water_level = maps;
    raster->water_distance = maps + count;
    raster->water = (uint8_t *)(maps + 2 * count);
    raster->fixed_ground = raster->water + count;
    raster->land_use = raster->water + 2 * count;
    return CRATON_OK;
}

static craton_status read_square(const cr_corridor *corridor, cr_window square, cr_raster *part)
{
    const cr_raster *whole = &corridor->work.plan.raster;
    cr_rect bounds = cr_window_bounds(square);
    part->origin = (cr_vec2){(bounds.west + bounds.east) / 2, (bounds.north + bounds.south) / 2};
    memset(part->fixed_ground, 0, cr_box_count(square.box));
    CR_TRY(cr_read_natural_ground(corridor->query, square, part));
    CR_TRY(cr_apply_villages(corridor->query, square, part));
    const struct {
        const void *from;
        void *to;
        size_t size;
    } maps[] = {{cr_heights(part->heightmap), cr_heights(whole->heightmap), sizeof(float)},
                {part->water_level, whole->water_level, sizeof(float)},
                {part->water_distance, whole->water_distance, sizeof(float)},
                {part->water, corridor->true_water, 1},
                {part->fixed_ground, whole->fixed_ground, 1},
                {part->land_use, whole->land_use, 1}};
    for (size_t i = 0; i < CR_COUNT(maps); i++)
        cr_copy_window(square.box, maps[i].from, corridor->window.box, maps[i].to, maps[i].size);
    return CRATON_OK;
}

static craton_status read_squares(cr_corridor *corridor, const blocks *grid)
{
    cr_cell_box squares = cr_box_coarsened(corridor->window.box, SQUARE);
    cr_window square = {{0, 0, SQUARE, SQUARE}, 0};
    cr_raster part = {0};
    craton_status status = make_raster(corridor, square, &part);
    for (size_t i = 0; i < cr_box_count(squares) && status == CRATON_OK; i++) {
        int64_t x = squares.left + (int64_t)(i % squares.columns);
        int64_t z = squares.top + (int64_t)(i / squares.columns);
        square.box.left = x * SQUARE;
        square.box.top = z * SQUARE;
        if (is_square_needed(grid, x, z))
            status = read_square(corridor, square, &part);
    }
    craton_heightmap_release(part.heightmap);
    return status;
}

static craton_status read_ground(cr_corridor *corridor, const blocks *grid)
{
    cr_raster *raster = &corridor->work.plan.raster;
    cr_cell_box box = corridor->window.box;
    size_t count = cr_box_count(box);
    CR_TRY(make_raster(corridor, corridor->window, raster));
    corridor->true_water =
        cr_scratch_allocate(&corridor->work.memory, count, 1, corridor->work.error);
    if (!corridor->true_water)
        return CRATON_ERROR_MEMORY;
    memset(cr_heights(raster->heightmap), 0, count * sizeof(float));
    memset(corridor->true_water, CRATON_WATER_LAKE, count);
    CR_TRY(read_squares(corridor, grid));
    for (size_t row = 0, i = 0; row < box.rows; row++) {
        const bool *is_barred = grid->is_barred + row / BLOCK * grid->box.columns;
        for (size_t column = 0; column < box.columns; column++, i++)
            raster->water[i] =
                is_barred[column / BLOCK] ? CRATON_WATER_LAKE : corridor->true_water[i];
    }
    return CRATON_OK;
}

static craton_status read_villages(cr_corridor *corridor, const cr_list *shape)
{
    cr_query *query = corridor->query;
    cr_rect area = cr_window_bounds(corridor->window);
    cr_vec2 origin = corridor->work.plan.raster.origin;
    CR_TRY(cr_store_sites(query, area, origin, &corridor->villages));
    cr_list seats;
    craton_status status = cr_find_seats(query, area, &seats);
    for (size_t i = 0; i < seats.count && status == CRATON_OK; i++) {
        const cr_village_seat *seat = cr_seat_at(&seats, i);
        const cr_endless_village *village = NULL;
        if (cr_capsules_distance(shape, seat->at) < seat->reach)
            status = cr_get_village(query, seat, &village);
        if (status == CRATON_OK && village)
            status = cr_store_village(village, origin, &corridor->villages, query->error);
    }
    cr_list_release(&seats);
    return status;
}

static craton_status read_waters(cr_corridor *corridor)
{
    cr_waters waters;
    craton_status status =
        cr_find_waters(corridor->query, cr_window_bounds(corridor->window), &waters);
    if (status == CRATON_OK)
        status = cr_store_waters(&waters, corridor->work.plan.raster.origin, &corridor->waters,
                                 corridor->work.error);
    cr_waters_release(&waters);
    return status;
}

craton_status cr_corridor_begin(cr_corridor *corridor, cr_query *query, const cr_list *shape,
                                const cr_list *kept_off, uint64_t key)
{
    craton_context *context = query->context;
    cr_rect area = cr_rect_expand(cr_capsules_bounds(shape), apron);
    cr_cell_box squares = cr_box_coarsened(cr_window_over(area, 0).box, SQUARE);
    uint64_t seed = cr_seed_at(query->world->options.seed, key);
    *corridor = (cr_corridor){.query = query,
                              .work = {.plan = {.params = cr_endless_road_params(seed),
                                                .job = &corridor->job,
                                                .error = query->error},
                                       .drawn = cr_drawn_roads_begin(context),
                                       .guides = CR_LIST(context, const cr_guide *),
                                       .memory = {.context = context},
                                       .error = query->error},
                              .window.box = {squares.left * SQUARE, squares.top * SQUARE,
                                             squares.columns * SQUARE, squares.rows * SQUARE},
                              .waters = cr_water_bodies_begin(context),
                              .job = cr_job_begin(context, "building roads", 1)};
    blocks grid;
    CR_TRY(mark_blocks(corridor, shape, kept_off, &grid));
    CR_TRY(read_ground(corridor, &grid));
    CR_TRY(read_villages(corridor, shape));
    CR_TRY(read_waters(corridor));
    cr_road_plan *plan = &corridor->work.plan;
    plan->features = cr_water_bodies_features(&corridor->waters);
    cr_set_village_features(&corridor->villages, &plan->features);
    return cr_road_plan_begin(plan);
}

void cr_corridor_release(cr_corridor *corridor)
{
    cr_road_work *work = &corridor->work;
    cr_road_plan_release(&work->plan);
    cr_drawn_roads_release(&work->drawn);
    cr_list_release(&work->guides);
    cr_rework_release(&work->rework);
    craton_heightmap_release(work->rework.built);
    craton_heightmap_release(work->plan.raster.heightmap);
    cr_scratch_release(&work->memory);
    cr_stored_villages_release(&corridor->villages);
    cr_water_bodies_release(&corridor->waters);
}

cr_line_end cr_corridor_place(const cr_corridor *corridor, uint64_t id)
{
    const cr_features *features = &corridor->work.plan.features;
    const cr_village_layout *layouts = corridor->villages.layouts.items;
    for (uint32_t i = 0; i < features->village_count; i++)
        if (layouts[i].id == id)
            return (cr_line_end){.kind = CR_END_VILLAGE, .place = i};
    for (uint32_t i = 0; i < features->site_count; i++)
        if (features->sites[i].id == id)
            return (cr_line_end){.kind = CR_END_SITE, .place = i};
    return (cr_line_end){.kind = CR_END_FREE};
}

/* Earlier works */

static void keep_bed(const cr_raster *raster, cr_vec2 at)
{
    const craton_heightmap *map = raster->heightmap;
    cr_samples_box box = cr_samples_near(map, at.x, at.z, bed_reach);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t column = box.left; column <= box.right; column++) {
            size_t sample = row * map->width + column;
            if (cr_vec2_distance(cr_sample_position(map, sample), at) < bed_reach)
                raster->fixed_ground[sample] |= CRATON_GROUND_KEPT_LEVEL;
        }
    }
}

static craton_status trace_road(const cr_corridor *corridor, const cr_endless_road *road,
                                cr_road_line *line)
{
    const cr_raster *raster = &corridor->work.plan.raster;
    const cr_features *own = &road->features;
    cr_vec2 shift = cr_raster_to_local(raster, road->origin);
    cr_road_node *nodes = cr_list_grow(&line->nodes, own->road_point_count, corridor->work.error);
    if (!nodes)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < own->road_point_count; i++) {
        const craton_waypoint *point = &own->road_points[i];
        nodes[i] = cr_road_node_at(cr_vec2_step(cr_vec2_xz(point->position), shift, 1),
                                   (double)point->position[1]);
        nodes[i].width = (double)point->width;
        nodes[i].is_held = true;
        keep_bed(raster, nodes[i].at);
    }
    for (size_t i = 0; i < own->bridge_count; i++) {
        for (size_t k = 0; k + 1 < own->bridges[i].point_count; k++) {
            nodes[own->bridges[i].first_point + k].starts_deck = true;
            nodes[own->bridges[i].first_point + k].bridge = road->bridge_ids[i];
        }
    }
    for (int end = 0; end < 2; end++) {
        line->ends[end] =
            cr_corridor_place(corridor, end ? road->info.end_place : road->info.start_place);
        if (line->ends[end].kind == CR_END_FREE &&
            (end ? own->roads->end : own->roads->start) != CRATON_FREE_END)
            line->ends[end] = CR_JUNCTION_END;
    }
    return CRATON_OK;
}

/* The road that it joins may not be laid, so it is told what that leads to. */
static craton_status lay_road(cr_corridor *corridor, const cr_endless_road *road)
{
    cr_road_plan *plan = &corridor->work.plan;
    cr_road_line line =
        cr_line_begin(corridor->query->context, cr_corridor_source(corridor, road->info.id));
    line.source.width = road->info.width;
    craton_status status = trace_road(corridor, road, &line);
    if (status == CRATON_OK)
        status = cr_plan_lay(plan, &line);
    cr_list_release(&line.nodes);
    for (int end = 0; end < 2 && status == CRATON_OK && line.slot != CR_NO_INDEX; end++) {
        uint32_t member = cr_end_member(plan, cr_corridor_place(corridor, road->leads_to[end]));
        if (member != CR_NO_INDEX)
            cr_sets_join(plan->parts.items, member, cr_slot_member(plan, line.slot));
    }
    return status;
}

craton_status cr_corridor_add_works(cr_corridor *corridor, const cr_list *works)
{
    cr_road_plan *plan = &corridor->work.plan;
    for (size_t i = 0; i < works->count; i++) {
        const cr_roadworks *own = cr_roadworks_at(works, i);
        cr_apply_roadworks(own, corridor->window, &plan->raster);
        for (size_t k = 0; k < own->road_count; k++)
            if (cr_rect_touches(own->roads[k].bounds, cr_window_bounds(corridor->window)))
                CR_TRY(lay_road(corridor, &own->roads[k]));
    }
    corridor->work.rework.first_slot = plan->lines.count;
    return CRATON_OK;
}
