/* An endless world's heights, for callers. */
#include "core/count.h"
#include "core/job.h"
#include "core/options.h"
#include "core/sort.h"
#include "endless/area/pieces.h"
#include "endless/ground.h"
#include "endless/land.h"
#include "endless/roads/road.h"
#include "endless/water/shaping.h"

/* Metres. What a query has read is held while the points stay so near. */
static const double held_reach = 3000;

/* Of the cell that holds a place along x or z. */
static int64_t cell_of(double metres, uint32_t lod)
{
    return (int64_t)floor(metres / cr_lod_spacing(lod));
}

static cr_window cells_over(cr_rect area, uint32_t lod)
{
    int64_t left = cell_of(area.west, lod);
    int64_t top = cell_of(area.north, lod);
    return (cr_window){{left, top, (uint32_t)(cell_of(area.east, lod) - left + 2),
                        (uint32_t)(cell_of(area.south, lod) - top + 2)},
                       lod};
}

/* The caller releases its heightmap, even if it fails. */
static craton_status read_ground(cr_query *query, cr_window window, cr_raster *raster)
{
    CR_TRY(cr_window_raster(query, window, raster));
    return cr_read_ground(query, window, raster);
}

/* It measures from the corner of the place's own cell, so that every window gives the same bits. */
static double height_in(cr_window window, const cr_raster *raster, cr_vec2 at)
{
    double spacing = cr_lod_spacing(window.lod);
    int64_t x = cell_of(at.x, window.lod);
    int64_t z = cell_of(at.z, window.lod);
    const float *north = cr_heights(raster->heightmap) + cr_box_index(window.box, x, z);
    const float *south = north + window.box.columns;
    double east = (at.x - (double)x * spacing) / spacing;
    double down = (at.z - (double)z * spacing) / spacing;
    bool is_north_west = east + down <= 1;
    double corner = (double)(is_north_west ? north[0] : south[1]);
    return corner + (is_north_west ? east : 1 - down) * ((double)north[1] - corner) +
           (is_north_west ? down : 1 - east) * ((double)south[0] - corner);
}

/* Points */

typedef struct sounding {
    cr_query query;
    const double *x, *z;
    double *heights;
    cr_list order; /* cr_keyed, with the points of each tile together. */
} sounding;

static int64_t tile_of(double metres)
{
    return (int64_t)floor(metres / ((double)CR_TILE_SAMPLES * CR_GROUND_SPACING));
}

static craton_status sort_by_tile(sounding *work, size_t count)
{
    cr_keyed *order = cr_list_grow(&work->order, count, work->query.error);
    if (!order)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        CR_TRY(cr_check_endless_square((cr_vec2){work->x[i], work->z[i]}, 0, work->query.error));
        order[i] = (cr_keyed){(uint32_t)tile_of(work->x[i]), (uint32_t)i};
    }
    CR_TRY(cr_sort_keyed(&work->order, work->query.error));
    order = work->order.items;
    for (size_t i = 0; i < count; i++)
        order[i].key = (uint32_t)tile_of(work->z[order[i].index]);
    return cr_sort_keyed(&work->order, work->query.error);
}

static cr_vec2 point_at(const sounding *work, size_t rank)
{
    uint32_t index = ((const cr_keyed *)work->order.items)[rank].index;
    return (cr_vec2){work->x[index], work->z[index]};
}

/* Reads the points of one tile, and moves `*next` past them. */
static craton_status sound_tile(sounding *work, size_t *next)
{
    size_t first = *next;
    cr_vec2 own = point_at(work, first);
    cr_rect bounds = CR_NO_RECT;
    for (; *next < work->order.count; ++*next) {
        cr_vec2 at = point_at(work, *next);
        if (tile_of(at.x) != tile_of(own.x) || tile_of(at.z) != tile_of(own.z))
            break;
        bounds = cr_rect_with(bounds, at);
    }
    cr_window window = cells_over(bounds, 0);
    cr_raster raster = {0};
    craton_status status = read_ground(&work->query, window, &raster);
    for (size_t i = first; i < *next && status == CRATON_OK; i++)
        work->heights[((const cr_keyed *)work->order.items)[i].index] =
            height_in(window, &raster, point_at(work, i));
    craton_heightmap_release(raster.heightmap);
    return status;
}

static craton_status sound(sounding *work, size_t count)
{
    CR_TRY(sort_by_tile(work, count));
    cr_job job = cr_job_begin(work->query.context, "making the ground", count);
    cr_vec2 held = point_at(work, 0);
    for (size_t next = 0; next < count;) {
        size_t first = next;
        if (cr_vec2_distance(point_at(work, first), held) > held_reach) {
            cr_query_end(&work->query);
            held = point_at(work, first);
        }
        CR_TRY(sound_tile(work, &next));
        CR_TRY(cr_job_advance(&job, next - first, work->query.error));
    }
    return CRATON_OK;
}

craton_status craton_endless_world_heights_at(const craton_endless_world *world, const double *x,
                                              const double *z, size_t count, double *heights,
                                              craton_error *error)
{
    CR_REQUIRE(world, error);
    CR_REQUIRE_COUNT(count, error);
    CR_TRY(cr_check_range("count", (double)count, 0, UINT32_MAX, error));
    if (count == 0)
        return CRATON_OK;
    CR_REQUIRE(x, error);
    CR_REQUIRE(z, error);
    CR_REQUIRE(heights, error);
    sounding work = {cr_query_begin(world, error), x, z, NULL,
                     CR_LIST(world->object.context, cr_keyed)};
    work.heights = heights;
    craton_status status = sound(&work, count);
    cr_query_end(&work.query);
    cr_list_release(&work.order);
    return status;
}

/* Heightmaps */

typedef struct resampling {
    cr_vec2 first;
    craton_heightmap *made;
    cr_list pieces;
} resampling;

static cr_vec2 place_of(const resampling *work, uint32_t column, uint32_t row)
{
    double spacing = work->made->spacing_x;
    return (cr_vec2){work->first.x + column * spacing, work->first.z + row * spacing};
}

static bool has_cell(int64_t first, uint32_t samples, int64_t cell)
{
    return cell >= first && cell < first + samples - 1;
}

static craton_status resample_piece(cr_query *query, size_t index, void *data)
{
    const resampling *work = data;
    cr_window piece = cr_piece_at(&work->pieces, index);
    uint32_t side = work->made->width;
    cr_raster raster = {0};
    craton_status status = read_ground(query, piece, &raster);
    for (uint32_t row = 0; row < side && status == CRATON_OK; row++) {
        if (!has_cell(piece.box.top, piece.box.rows, cell_of(place_of(work, 0, row).z, piece.lod)))
            continue;
        for (uint32_t column = 0; column < side; column++) {
            cr_vec2 at = place_of(work, column, row);
            if (has_cell(piece.box.left, piece.box.columns, cell_of(at.x, piece.lod)))
                cr_heights(work->made)[(size_t)row * side + column] =
                    (float)height_in(piece, &raster, at);
        }
    }
    craton_heightmap_release(raster.heightmap);
    return status;
}

static craton_status read_finished(const craton_endless_world *world, cr_vec2 first, uint32_t lod,
                                   craton_heightmap *made, craton_error *error)
{
    resampling work = {first, made, CR_LIST(world->object.context, cr_window)};
    cr_vec2 last = place_of(&work, made->width - 1, made->height - 1);
    cr_rect square = {first.x, first.z, last.x, last.z};
    craton_status status = cr_cut_window(cells_over(square, lod), &work.pieces, error);
    cr_piece_work pieces = {"making the ground", work.pieces.count, resample_piece, &work,
                            cr_rect_width(square) > 2 * held_reach};
    if (status == CRATON_OK)
        status = cr_run_pieces(world, pieces, error);
    cr_list_release(&work.pieces);
    return status;
}

static craton_status read_shaped_land(const craton_endless_world *world, cr_vec2 first,
                                      const cr_raster *raster, craton_error *error)
{
    craton_heightmap *made = raster->heightmap;
    cr_query query = cr_query_begin(world, error);
    craton_status status = cr_read_land_grid(&query, first, made->spacing_x, made->width,
                                             made->height, cr_heights(made));
    if (status == CRATON_OK)
        status = cr_shape_ground(&query, raster);
    cr_query_end(&query);
    return status;
}

craton_status craton_endless_world_heightmap(const craton_endless_world *world, double x, double z,
                                             double size, uint32_t resolution,
                                             craton_heightmap **heightmap, craton_error *error)
{
    CR_REQUIRE_RESULT(heightmap, error);
    CR_REQUIRE(world, error);
    CR_TRY(cr_check_range("size", size, 1, CRATON_MAX_ENDLESS_MAP_SIZE, error));
    CR_TRY(cr_check_range("resolution", resolution, 2, CRATON_MAX_ENDLESS_RESOLUTION, error));
    CR_TRY(cr_check_endless_square((cr_vec2){x, z}, size, error));
    double spacing = size / (resolution - 1);
    cr_raster raster = {.origin = {x, z}};
    CR_TRY(cr_heightmap_create(world->object.context, resolution, resolution, spacing, spacing,
                               &raster.heightmap, error));
    uint32_t lod = 0;
    while (lod <= CR_LAST_ROAD_LOD && spacing >= cr_lod_spacing(lod + 1))
        lod++;
    cr_vec2 first = {x - size / 2, z - size / 2};
    craton_status status = lod <= CR_LAST_ROAD_LOD
                               ? read_finished(world, first, lod, raster.heightmap, error)
                               : read_shaped_land(world, first, &raster, error);
    return cr_heightmap_deliver(status, raster.heightmap, heightmap);
}
