/* All ground below 0 is under water. That is a lake's if the top level drains it to one nearby, so
 * the border with the sea lies on a divide, where the land is high. */
#include "endless/water/outlets.h"

#include "drainage/outlets.h"
#include "endless/land.h"
#include "endless/styles.h"
#include "raster/place_id.h"
#include "style/naming.h"

enum { LAKE_STREAM = 2 };

/* Cells of the top level from a lake's own, past which water is no part of it. */
enum { LAKE_REACH = 7 };

/* A lake is measured with this many samples to such a cell. */
enum { SAMPLES_PER_CELL = 8, SIDE = 2 * (LAKE_REACH + 1) * SAMPLES_PER_CELL + 1 };

/* Metres at a scale of 1. On ground lower than this at those samples, finer levels have long
 * inlets. */
static const double inlet_height = 6;

static uint64_t id_of(const craton_endless_world *world, cr_cell lake)
{
    return cr_place_id(CR_PLACE_LAKE, cr_cell_hash(world, LAKE_STREAM, lake));
}

uint64_t cr_outlet_lake_at(cr_cell_reader *cells, cr_vec2 at)
{
    const craton_endless_world *world = cells->query->world;
    cr_cell start = cr_cell_at(world, 0, at);
    cr_cell end = start;
    cr_cell_values values = cr_read_cell(cells, 0, end);
    for (; values.step != CR_NO_STEP; values = cr_read_cell(cells, 0, end))
        end = cr_cell_step(end, values.step);
    bool is_near = CR_MAX(end.x - start.x, start.x - end.x) <= LAKE_REACH &&
                   CR_MAX(end.z - start.z, start.z - end.z) <= LAKE_REACH;
    return values.kind == CR_CELL_LAKE && is_near ? id_of(world, end) : 0;
}

static void measure(cr_cell_reader *cells, const float *heights, cr_vec2 first, double spacing,
                    cr_lake *lake)
{
    double highest = inlet_height * cells->query->world->options.scale;
    lake->depth = 0;
    lake->bounds = cr_rect_around(lake->at, 0);
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE; column++) {
            double depth = -(double)heights[row * SIDE + column];
            cr_vec2 at = cr_vec2_step(first, (cr_vec2){(double)column, (double)row}, spacing);
            if (-depth >= highest || cr_outlet_lake_at(cells, at) != lake->id)
                continue;
            lake->bounds = cr_rect_with(lake->bounds, at);
            lake->area += depth > 0 ? spacing * spacing : 0;
            lake->at = depth > lake->depth ? at : lake->at;
            lake->depth = CR_MAX(lake->depth, depth);
        }
    }
    /* On steeper ground they have short ones. */
    lake->bounds = cr_rect_expand(lake->bounds, (double)SAMPLES_PER_CELL * spacing);
}

static craton_status make_lake(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_cell_reader *cells = user;
    cr_query *query = cells->query;
    const craton_endless_world *world = query->world;
    cr_lake *lake = cr_allocate(query->context, 1, sizeof *lake, query->error);
    if (!lake)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){lake, sizeof *lake, cr_free};
    cr_cell cell = {key.x, key.z};
    *lake = (cr_lake){.id = id_of(world, cell), .at = cr_cell_place(world, 0, cell)};
    cr_name name = cr_name_for(cr_ruling_style(world, lake->at), CR_NAME_LAKE, lake->id);
    cr_fit_name(lake->name, sizeof lake->name, name.text);

    float *heights = cr_allocate(query->context, SIDE, SIDE * sizeof *heights, query->error);
    if (!heights)
        return CRATON_ERROR_MEMORY;
    double spacing = world->pyramid.params.top_cell / (double)SAMPLES_PER_CELL;
    cr_vec2 first = cr_vec2_step(lake->at, (cr_vec2){-spacing, -spacing}, (SIDE - 1) / 2.0);
    craton_status status = cr_read_land_grid(query, first, spacing, SIDE, SIDE, heights);
    if (status == CRATON_OK)
        measure(cells, heights, first, spacing, lake);
    cr_free(heights);
    return status == CRATON_OK ? cells->status : status;
}

/* The place for a lake that a block has, if it got one, and if that is in `box`. */
static bool find_lake_cell(cr_cell_reader *cells, cr_cell_box box, cr_cell block, cr_cell *lake)
{
    const cr_drainage_params *params = &cells->query->world->pyramid.params;
    double size = (double)CR_LAKE_BLOCK * params->top_cell;
    cr_vec2 at = cr_outlet_lake_near(
        params, (cr_vec2){((double)block.x + 0.5) * size, ((double)block.z + 0.5) * size});
    *lake =
        (cr_cell){(int64_t)floor(at.x / params->top_cell), (int64_t)floor(at.z / params->top_cell)};
    return lake->x >= box.left && lake->x < box.left + box.columns && lake->z >= box.top &&
           lake->z < box.top + box.rows && cr_read_cell(cells, 0, *lake).kind == CR_CELL_LAKE;
}

craton_status cr_find_outlet_lakes(cr_cell_reader *cells, cr_rect area, cr_list *lakes)
{
    cr_query *query = cells->query;
    cr_cell_box box = cr_cells_under(query->world, 0, area, LAKE_REACH + 2);
    cr_cell_box blocks = cr_box_coarsened(box, CR_LAKE_BLOCK);
    for (size_t i = 0; i < cr_box_count(blocks); i++) {
        cr_cell cell;
        if (!find_lake_cell(cells, box, cr_box_cell(blocks, i), &cell))
            continue;
        const void *lake;
        cr_cache_key key = {cell.x, cell.z, CR_LAYER_OUTLET_LAKES, 0};
        CR_TRY(cr_cache_get(&query->cache, key, make_lake, cells, &lake));
        if (cr_rect_touches(((const cr_lake *)lake)->bounds, area))
            CR_TRY(cr_list_append(lakes, (const void *)&lake, 1, query->error));
    }
    return cells->status;
}

static bool has_lake_near(cr_cell_reader *cells, const cr_raster *raster)
{
    cr_cell_box box =
        cr_cells_under(cells->query->world, 0, cr_raster_area(raster), LAKE_REACH + 1);
    cr_cell_box blocks = cr_box_coarsened(box, CR_LAKE_BLOCK);
    cr_cell lake;
    for (size_t i = 0; i < cr_box_count(blocks); i++)
        if (find_lake_cell(cells, box, cr_box_cell(blocks, i), &lake))
            return true;
    return false;
}

craton_status cr_flood_outlets(cr_cell_reader *cells, const cr_raster *raster)
{
    const craton_heightmap *ground = raster->heightmap;
    const float *heights = cr_heights(ground);
    bool may_be_lake = has_lake_near(cells, raster);
    for (size_t i = 0, count = cr_heightmap_count(ground); i < count; i++) {
        raster->water_level[i] = 0;
        raster->water[i] = heights[i] < 0 ? CRATON_WATER_SEA : CRATON_WATER_NONE;
        if (heights[i] < 0 && may_be_lake &&
            cr_outlet_lake_at(cells, cr_raster_to_world(raster, cr_sample_position(ground, i))))
            raster->water[i] = CRATON_WATER_LAKE;
    }
    return cells->status;
}
