/* Building a network tile by tile, and finding heights on it. */
#include "heightmap/tin.h"

#include "core/job.h"
#include "core/maths.h"
#include "heightmap/tin_refine.h"

#include <string.h>

/* Places are rounded to this part of a cell, so that a walk's tests are exact and it must end. */
static const int64_t fine = (int64_t)1 << 36;

uint16_t cr_tin_walk(const cr_tin_tile *tile, uint16_t start, int64_t column, int64_t row,
                     int64_t scale)
{
    uint16_t at = start;
    for (int edge = 0; edge < 3;) {
        const cr_tin_triangle *triangle = &tile->triangles[at];
        cr_tin_point from = tile->points[triangle->corners[edge]];
        cr_tin_point to = tile->points[triangle->corners[(edge + 1) % 3]];
        bool is_beyond = cr_tin_side(from, to, column, row, scale) < 0;
        at = is_beyond ? triangle->neighbours[edge] : at;
        edge = is_beyond ? 0 : edge + 1;
    }
    return at;
}

static size_t blocks_along(uint32_t cells)
{
    return cells / CR_TIN_BLOCK + 1;
}

static void find_starts(cr_tin_tile *tile)
{
    size_t across = blocks_along(tile->width);
    for (size_t j = 0; j < blocks_along(tile->height); j++) {
        uint16_t at = j > 0 ? tile->starts[(j - 1) * across] : 0;
        size_t row = CR_MIN(j * CR_TIN_BLOCK + CR_TIN_BLOCK / 2, tile->height);
        for (size_t i = 0; i < across; i++) {
            size_t column = CR_MIN(i * CR_TIN_BLOCK + CR_TIN_BLOCK / 2, tile->width);
            at = cr_tin_walk(tile, at, (int64_t)column, (int64_t)row, 1);
            tile->starts[j * across + i] = at;
        }
    }
}

/* Copies a tile out of its refiner into a block that just holds it. */
static craton_status keep_tile(craton_context *context, const cr_tin_tile *made, cr_tin_tile *tile,
                               craton_error *error)
{
    size_t triangles = made->triangle_count * sizeof(cr_tin_triangle);
    size_t blocks = blocks_along(made->width) * blocks_along(made->height);
    size_t points = made->point_count * sizeof(cr_tin_point);
    *tile = *made;
    tile->triangles = cr_allocate(context, triangles + blocks * sizeof(uint16_t) + points, 1, error);
    if (!tile->triangles)
        return CRATON_ERROR_MEMORY;
    tile->starts = (uint16_t *)(tile->triangles + tile->triangle_count);
    tile->points = (cr_tin_point *)(tile->starts + blocks);
    memcpy(tile->triangles, made->triangles, triangles);
    memcpy(tile->points, made->points, points);
    find_starts(tile);
    return CRATON_OK;
}

typedef struct building {
    craton_context *context;
    const cr_tin_source *source;
    cr_tin *tin;
    cr_tin_refiner *refiners[CRATON_MAX_THREADS];
} building;

/* Cells are shared out evenly, so that no tile is a thin remainder. */
static uint32_t tile_start(size_t index, uint32_t tiles, uint32_t samples)
{
    return (uint32_t)((uint64_t)index * (samples - 1) / tiles);
}

static size_t tile_holding(double place, uint32_t tiles, uint32_t samples)
{
    uint64_t cell = CR_MIN((uint32_t)place, samples - 2);
    return (size_t)(((cell + 1) * tiles - 1) / (samples - 1));
}

static craton_status build_tile(void *data, size_t index, uint32_t worker, craton_error *error)
{
    building *build = data;
    const cr_tin *tin = build->tin;
    size_t i = index % tin->across;
    size_t j = index / tin->across;
    cr_tin_tile made = {.left = tile_start(i, tin->across, tin->ground.columns),
                        .top = tile_start(j, tin->down, tin->ground.rows)};
    made.width = tile_start(i + 1, tin->across, tin->ground.columns) - made.left;
    made.height = tile_start(j + 1, tin->down, tin->ground.rows) - made.top;
    if (!build->refiners[worker])
        build->refiners[worker] = cr_tin_refiner_create(build->context, error);
    if (!build->refiners[worker])
        return CRATON_ERROR_MEMORY;
    cr_tin_refine(build->refiners[worker], build->source, &made);
    return keep_tile(build->context, &made, &tin->tiles[index], error);
}

craton_status cr_tin_build(craton_context *context, const cr_tin_source *source, cr_tin *tin,
                           craton_error *error)
{
    *tin = (cr_tin){.ground = source->ground,
                    .across = (uint32_t)cr_divide_up(source->ground.columns - 1, CR_TIN_TILE),
                    .down = (uint32_t)cr_divide_up(source->ground.rows - 1, CR_TIN_TILE)};
    size_t count = cr_tin_tile_count(tin);
    tin->tiles = cr_allocate(context, count, sizeof *tin->tiles, error);
    if (!tin->tiles)
        return CRATON_ERROR_MEMORY;
    memset(tin->tiles, 0, count * sizeof *tin->tiles);
    building build = {.context = context, .source = source, .tin = tin};
    cr_job job = cr_job_begin(context, "triangulating", count);
    craton_status status = cr_job_run(&job, count, build_tile, &build, error);
    for (uint32_t i = 0; i < job.workers; i++)
        cr_free(build.refiners[i]);
    return status;
}

void cr_tin_release(cr_tin *tin)
{
    for (size_t i = 0; tin->tiles && i < cr_tin_tile_count(tin); i++)
        cr_free(tin->tiles[i].triangles);
    cr_free(tin->tiles);
    tin->tiles = NULL;
}

uint64_t cr_tin_triangle_count(const cr_tin *tin)
{
    uint64_t count = 0;
    for (size_t i = 0; i < cr_tin_tile_count(tin); i++)
        count += tin->tiles[i].triangle_count;
    return count;
}

double cr_tin_height_at(const cr_tin *tin, double column, double row)
{
    const cr_ground *ground = &tin->ground;
    column = cr_clamp(column, 0, ground->columns - 1);
    row = cr_clamp(row, 0, ground->rows - 1);
    const cr_tin_tile *tile = &tin->tiles[tile_holding(row, tin->down, ground->rows) * tin->across +
                                          tile_holding(column, tin->across, ground->columns)];
    int64_t x = (int64_t)((column - tile->left) * (double)fine);
    int64_t z = (int64_t)((row - tile->top) * (double)fine);
    size_t block = (size_t)(z / fine / CR_TIN_BLOCK) * blocks_along(tile->width) +
                   (size_t)(x / fine / CR_TIN_BLOCK);
    const uint16_t *corners =
        tile->triangles[cr_tin_walk(tile, tile->starts[block], x, z, fine)].corners;

    const float *heights = ground->heights + tile->top * ground->stride + tile->left;
    double sum = 0;
    double total = 0;
    for (int i = 0; i < 3; i++) {
        cr_tin_point corner = tile->points[corners[i]];
        double weight = (double)cr_tin_side(tile->points[corners[(i + 1) % 3]],
                                            tile->points[corners[(i + 2) % 3]], x, z, fine);
        sum += weight * (double)heights[corner.row * ground->stride + corner.column];
        total += weight;
    }
    return ground->base + ground->scale * (sum / total);
}
