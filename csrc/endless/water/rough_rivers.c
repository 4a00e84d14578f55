/* Each is a chain of cells of the level that the ground is read from, so it lies in that ground's
 * valley. Cutting the chain's corners smooths it, and depends on nothing far away. */
#include "endless/water/rough_rivers.h"

#include "endless/land.h"
#include "endless/styles.h"
#include "endless/water/network.h"
#include "water/river.h"

/* Cells round the area, so that a chain's false ends lie well outside it. */
enum { MARGIN = 5 };

typedef struct tracer {
    const craton_endless_world *world;
    const cr_raster *raster;
    double least_area;
    bool is_unbroken;
    cr_drainage_level level;
    uint8_t *is_river;
    uint32_t *stems; /* One more than the index of a cell's largest donor, or 0. */
    craton_error *error;
} tracer;

static cr_vec2 place_of(const tracer *work, size_t index)
{
    return cr_cell_place(work->world, work->level.depth, cr_box_cell(work->level.box, index));
}

/* False at the box's edge. */
static bool step_down(const tracer *work, size_t *index)
{
    cr_cell_box box = work->level.box;
    cr_cell next = cr_cell_step(cr_box_cell(box, *index), work->level.step[*index]);
    if (next.x < box.left || next.x >= box.left + box.columns || next.z < box.top ||
        next.z >= box.top + box.rows)
        return false;
    *index = cr_box_index(box, next.x, next.z);
    return true;
}

static void mark_river(const tracer *work, size_t cell)
{
    const cr_drainage_level *level = &work->level;
    for (size_t below = cell; level->kind[cell] == CR_CELL_RIVER && !work->is_river[cell];
         cell = below) {
        work->is_river[cell] = true;
        if (!step_down(work, &below))
            return;
        if (!work->stems[below] || level->area[cell] > level->area[work->stems[below] - 1])
            work->stems[below] = (uint32_t)cell + 1;
        if (!work->is_unbroken)
            return;
    }
}

static void mark_rivers(const tracer *work)
{
    const cr_drainage_level *level = &work->level;
    for (size_t i = 0, count = cr_box_count(level->box); i < count; i++) {
        if (level->kind[i] != CR_CELL_RIVER || (double)level->area[i] < work->least_area)
            continue;
        cr_vec2 at = place_of(work, i);
        if ((double)level->area[i] >= cr_spring_area(cr_ruling_style(work->world, at)) &&
            cr_land_height(work->world, at, (double)level->height[i]) >= 0)
            mark_river(work, i);
    }
}

static craton_status add_point(const tracer *work, cr_vec2 at, double width, cr_river *river)
{
    cr_river_point point = {.at = cr_raster_to_local(work->raster, at), .width = width};
    double ground = cr_raster_height_at(work->raster, point.at.x, point.at.z);
    point.level = CR_MAX(ground, 0);
    return cr_list_append(&river->points, &point, 1, work->error);
}

static craton_status trace(const tracer *work, size_t cell, cr_river *river)
{
    cr_vec2 at = place_of(work, cell);
    for (size_t next = cell; step_down(work, &next); cell = next) {
        cr_vec2 to = place_of(work, next);
        double width =
            cr_stream_width(cr_ruling_style(work->world, at), (double)work->level.area[cell]);
        CR_TRY(add_point(work, cr_vec2_lerp(at, to, 0.25), width, river));
        CR_TRY(add_point(work, cr_vec2_lerp(at, to, 0.75), width, river));
        at = to;
        if (!work->is_river[next] || work->stems[next] != cell + 1)
            return add_point(work, to, width, river);
    }
    return CRATON_OK;
}

static craton_status list_rivers(cr_query *query, tracer *work, cr_scratch *memory, cr_list *rivers)
{
    const craton_endless_world *world = query->world;
    uint32_t depth = cr_depth_for(world, work->raster->heightmap->spacing_x);
    cr_cell_box box = cr_cells_under(world, depth, cr_raster_area(work->raster), MARGIN);
    CR_TRY(cr_read_pyramid(&world->pyramid, &query->cache, depth, box, memory, &work->level));
    size_t count = cr_box_count(box);
    work->stems = cr_scratch_zeros(memory, count, sizeof *work->stems + 1, query->error);
    if (!work->stems)
        return CRATON_ERROR_MEMORY;
    work->is_river = (uint8_t *)(work->stems + count);
    mark_rivers(work);
    for (size_t i = 0; i < count; i++) {
        if (!work->is_river[i] || work->stems[i])
            continue;
        cr_river *river = cr_list_grow(rivers, 1, query->error);
        if (!river)
            return CRATON_ERROR_MEMORY;
        *river = cr_river_begin(query->context, 0);
        river->origin = work->raster->origin;
        CR_TRY(trace(work, i, river));
        rivers->count -= river->points.count == 0;
    }
    return CRATON_OK;
}

static craton_status list_with(cr_query *query, tracer work, cr_list *rivers)
{
    work.world = query->world;
    work.error = query->error;
    cr_scratch memory = {.context = query->context};
    craton_status status = list_rivers(query, &work, &memory, rivers);
    cr_scratch_release(&memory);
    return status;
}

craton_status cr_list_rough_rivers(cr_query *query, const cr_raster *raster, double least_area,
                                   cr_list *rivers)
{
    return list_with(query, (tracer){.raster = raster, .least_area = least_area}, rivers);
}

craton_status cr_list_mapped_rivers(cr_query *query, const cr_raster *raster, double least_area,
                                    cr_list *rivers)
{
    return list_with(
        query, (tracer){.raster = raster, .least_area = least_area, .is_unbroken = true}, rivers);
}
