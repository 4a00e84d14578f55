/* A k-d subdivision: the raster is halved until each patch has one level, and colours that a
 * bilinear blend of its corners gives to within a tolerance. If that makes too many patches, it is
 * done again with a looser one.
 *
 * A patch takes in the corners of its neighbours, as a fan, so there are no T-junctions. It runs on
 * under the shore, so the waterline is wherever it meets the ground. */
#include "water/still_mesh.h"

#include "core/job.h"
#include "core/map.h"
#include "water/mesh_builder.h"

#include <string.h>

enum { MAX_SHORE_PATCH = 16 }; /* Cells along a patch that has land in it. */

/* The error in red and green, as far as they show, plus half that in alpha, each of 255. The last
 * passes any colour. */
static const float first_tolerance = 5;
static const float tolerance_growth = 1.5F;
static const float last_tolerance = 1000;

/* Cells from the raster's edge over which a sea turns opaque, since it has no bed beyond. */
static const double edge_fade = 12;

/* The sea outside the raster is rings: its outline scaled, each deeper than the last. */
enum { RINGS = 5 };
static const struct {
    float scale;
    double min_depth; /* Metres, for its colour. */
} rings[RINGS] = {{1, 3}, {1.02F, 12}, {1.2F, HUGE_VAL}, {3, HUGE_VAL}, {16, HUGE_VAL}};

typedef struct patch {
    cr_samples_box box;
    float level;
} patch;

/* A `cr_water_color` in a quarter of the memory. */
typedef struct packed_color {
    uint8_t red, green, blue, alpha;
} packed_color;

typedef struct mesher {
    cr_water_painter painter;
    bool reaches_horizon;
    const craton_heightmap *ground;
    const float *heights;
    const float *levels;
    const uint8_t *water;
    craton_water_kind kind;
    float tolerance;
    packed_color *colors; /* Of the samples of that kind. */
    uint8_t *is_corner;   /* Of any patch. */
    cr_list patches;
    cr_list outline; /* The indices of the vertices round one patch. */
    cr_map vertices; /* By sample and level. */
    cr_water_builder builder;
} mesher;

static cr_water_color paint_sample(const mesher *work, size_t column, size_t row)
{
    const craton_heightmap *ground = work->ground;
    size_t sample = row * ground->width + column;
    /* A river's sample has the river's level, which at its mouth is that of the sea or lake. */
    float level = work->water[sample] ? work->levels[sample] : work->heights[sample];
    cr_water_color color = cr_water_sample_color(&work->painter, sample, level);
    /* There the river's own mesh takes over. */
    if (work->water[sample] == CRATON_WATER_RIVER && !cr_is_frozen(work->painter.style, work->kind))
        color.alpha = 0;
    size_t to_edge =
        CR_MIN(CR_MIN(column, ground->width - 1 - column), CR_MIN(row, ground->height - 1 - row));
    if (work->reaches_horizon && (double)to_edge < edge_fade)
        color.alpha = CR_OPAQUE - (CR_OPAQUE - color.alpha) *
                                      (float)cr_smoothstep(0, edge_fade, (double)to_edge);
    return color;
}

static packed_color pack(cr_water_color color)
{
    return (packed_color){(uint8_t)(color.red + 0.5F), (uint8_t)(color.green + 0.5F),
                          (uint8_t)(color.blue + 0.5F), (uint8_t)(color.alpha + 0.5F)};
}

static cr_water_color color_at(const mesher *work, size_t column, size_t row)
{
    size_t sample = row * work->ground->width + column;
    if (work->water[sample] != work->kind)
        return paint_sample(work, column, row);
    packed_color color = work->colors[sample];
    return (cr_water_color){color.red, color.green, color.blue, color.alpha};
}

static float color_error(cr_water_color blend, packed_color wanted)
{
    float tint = fabsf(blend.red - (float)wanted.red) + fabsf(blend.green - (float)wanted.green);
    return tint * (float)wanted.alpha * (1 / CR_OPAQUE) +
           fabsf(blend.alpha - (float)wanted.alpha) / 2;
}

/* That of its first sample of the kind, or false if it has none. */
static bool find_level(const mesher *work, patch *of)
{
    size_t length = of->box.right - of->box.left + 1;
    for (size_t row = of->box.top; row <= of->box.bottom; row++) {
        const uint8_t *start = work->water + row * work->ground->width + of->box.left;
        const uint8_t *wet = memchr(start, work->kind, length);
        if (wet) {
            of->level = work->levels[wet - work->water];
            return true;
        }
    }
    return false;
}

static bool is_within_tolerance(const mesher *work, patch whole)
{
    cr_samples_box box = whole.box;
    uint32_t columns = box.right - box.left;
    uint32_t rows = box.bottom - box.top;
    bool may_hold_land = CR_MAX(columns, rows) <= MAX_SHORE_PATCH;
    const cr_water_color corners[4] = {
        color_at(work, box.left, box.top), color_at(work, box.left, box.bottom),
        color_at(work, box.right, box.top), color_at(work, box.right, box.bottom)};
    for (size_t row = box.top; row <= box.bottom; row++) {
        double south = (double)(row - box.top) / rows;
        cr_water_color left = cr_water_color_lerp(corners[0], corners[1], south);
        cr_water_color right = cr_water_color_lerp(corners[2], corners[3], south);
        for (size_t column = box.left; column <= box.right; column++) {
            size_t sample = row * work->ground->width + column;
            if (work->water[sample] != work->kind) {
                if (!may_hold_land || work->heights[sample] < whole.level)
                    return false;
                continue;
            }
            double east = (double)(column - box.left) / columns;
            cr_water_color blend = cr_water_color_lerp(left, right, east);
            float difference = color_error(blend, work->colors[sample]);
            if (difference > work->tolerance || work->levels[sample] != whole.level)
                return false;
        }
    }
    return true;
}

static craton_status subdivide(mesher *work, cr_samples_box box, craton_error *error)
{
    patch whole = {.box = box};
    uint32_t columns = box.right - box.left;
    uint32_t rows = box.bottom - box.top;
    if (columns == 0 || rows == 0 || !find_level(work, &whole))
        return CRATON_OK;
    if ((columns == 1 && rows == 1) || is_within_tolerance(work, whole))
        return cr_list_append(&work->patches, &whole, 1, error);
    cr_samples_box other = box;
    if (columns > rows)
        box.right = other.left = box.left + columns / 2;
    else
        box.bottom = other.top = box.top + rows / 2;
    CR_TRY(subdivide(work, box, error));
    return subdivide(work, other, error);
}

static craton_status choose_patches(mesher *work, const cr_still_mesh_params *params, cr_job *job,
                                    craton_error *error)
{
    const craton_heightmap *ground = work->ground;
    uint32_t margin = params->margin;
    cr_samples_box box = {margin, margin, ground->width - 1 - margin, ground->height - 1 - margin};
    for (size_t row = box.top; row <= box.bottom; row++)
        for (size_t column = box.left; column <= box.right; column++)
            if (work->water[row * ground->width + column] == work->kind)
                work->colors[row * ground->width + column] = pack(paint_sample(work, column, row));

    work->tolerance = first_tolerance;
    do {
        work->patches.count = 0;
        CR_TRY(subdivide(work, box, error));
        CR_TRY(cr_job_advance(job, 0, error));
        work->tolerance *= tolerance_growth;
    } while (work->patches.count > params->max_patches && work->tolerance < last_tolerance);
    return CRATON_OK;
}

static void mark_corners(mesher *work, cr_samples_box box)
{
    uint8_t *top = work->is_corner + (size_t)box.top * work->ground->width;
    uint8_t *bottom = work->is_corner + (size_t)box.bottom * work->ground->width;
    top[box.left] = top[box.right] = bottom[box.left] = bottom[box.right] = true;
}

/* Two triangles, from corners that run counter-clockwise. */
static craton_status add_quad(mesher *work, uint32_t a, uint32_t b, uint32_t c, uint32_t d,
                              craton_error *error)
{
    return cr_list_append(&work->builder.indices, (uint32_t[]){a, b, c, a, c, d}, 6, error);
}

/* If the sample is a corner, adds its vertex at `level` to the outline. */
static craton_status add_corner(mesher *work, uint32_t column, uint32_t row, float level,
                                craton_error *error)
{
    size_t sample = (size_t)row * work->ground->width + column;
    if (!work->is_corner[sample])
        return CRATON_OK;
    uint32_t bits;
    memcpy(&bits, &level, sizeof bits);
    uint32_t index = cr_map_find(&work->vertices, sample, bits);
    if (index == CR_ABSENT) {
        index = (uint32_t)work->builder.vertices.count;
        cr_water_vertex vertex = {.position = {(float)cr_x_of(work->ground, column), level,
                                               (float)cr_z_of(work->ground, row)},
                                  .color = color_at(work, column, row)};
        CR_TRY(cr_list_append(&work->builder.vertices, &vertex, 1, error));
        CR_TRY(cr_map_put(&work->vertices, sample, bits, index, error));
    }
    return cr_list_append(&work->outline, &index, 1, error);
}

static craton_status trace_outline(mesher *work, patch of, craton_error *error)
{
    cr_samples_box box = of.box;
    work->outline.count = 0;
    for (uint32_t row = box.top; row < box.bottom; row++)
        CR_TRY(add_corner(work, box.left, row, of.level, error));
    for (uint32_t column = box.left; column < box.right; column++)
        CR_TRY(add_corner(work, column, box.bottom, of.level, error));
    for (uint32_t row = box.bottom; row > box.top; row--)
        CR_TRY(add_corner(work, box.right, row, of.level, error));
    for (uint32_t column = box.right; column > box.left; column--)
        CR_TRY(add_corner(work, column, box.top, of.level, error));
    return CRATON_OK;
}

/* From the outline to a new vertex in the middle. */
static craton_status add_fan(mesher *work, patch of, craton_error *error)
{
    const uint32_t *outline = work->outline.items;
    size_t count = work->outline.count;
    uint32_t columns = of.box.left + of.box.right; /* Twice the middle's. */
    uint32_t rows = of.box.top + of.box.bottom;
    cr_water_vertex center = {
        .position = {(float)cr_x_of(work->ground, columns / 2.0), of.level,
                     (float)cr_z_of(work->ground, rows / 2.0)},
        .color = cr_water_color_lerp(color_at(work, columns / 2, rows / 2),
                                     color_at(work, (columns + 1) / 2, (rows + 1) / 2), 0.5)};
    uint32_t index = (uint32_t)work->builder.vertices.count;
    CR_TRY(cr_list_append(&work->builder.vertices, &center, 1, error));
    for (size_t i = 0; i < count; i++) {
        uint32_t triangle[] = {index, outline[i], outline[(i + 1) % count]};
        CR_TRY(cr_list_append(&work->builder.indices, triangle, 3, error));
    }
    return CRATON_OK;
}

static craton_status add_patch(mesher *work, patch of, craton_error *error)
{
    CR_TRY(trace_outline(work, of, error));
    const uint32_t *outline = work->outline.items;
    if (work->outline.count == 4)
        return add_quad(work, outline[1], outline[2], outline[3], outline[0], error);
    return add_fan(work, of, error);
}

/* A vertex for each ring, on the ray from the raster's middle through a corner on its edge. */
static craton_status add_ray(mesher *work, uint32_t sample, float level, uint32_t ray[RINGS],
                             craton_error *error)
{
    uint32_t width = work->ground->width;
    work->outline.count = 0;
    CR_TRY(add_corner(work, sample % width, sample / width, level, error));
    ray[0] = *(const uint32_t *)work->outline.items;
    cr_vec2 edge = cr_sample_position(work->ground, sample);
    /* Behind land the first is a vertex of its own, since the patch's has the colour of surf. */
    for (size_t i = work->water[sample] == CRATON_WATER_SEA; i < RINGS; i++) {
        double depth = CR_MAX((double)(level - work->heights[sample]), rings[i].min_depth);
        cr_water_vertex vertex = {
            .position = {(float)edge.x * rings[i].scale, level, (float)edge.z * rings[i].scale},
            .color = cr_water_depth_color(&work->painter.style->sea_look, depth)};
        vertex.color.alpha = CR_OPAQUE;
        ray[i] = (uint32_t)work->builder.vertices.count;
        CR_TRY(cr_list_append(&work->builder.vertices, &vertex, 1, error));
    }
    return CRATON_OK;
}

/* All round the raster, also behind land that meets its edge. */
static craton_status add_rings(mesher *work, float level, craton_error *error)
{
    const craton_heightmap *ground = work->ground;
    mark_corners(work, (cr_samples_box){0, 0, ground->width - 1, ground->height - 1});
    uint32_t from[RINGS];
    uint32_t to[RINGS];
    CR_TRY(add_ray(work, 0, level, from, error));
    for (size_t step = 1; step <= cr_edge_length(ground); step++) {
        uint32_t sample = cr_edge_sample(ground, step);
        if (!work->is_corner[sample])
            continue;
        CR_TRY(add_ray(work, sample, level, to, error));
        for (size_t i = 0; i + 1 < RINGS; i++)
            CR_TRY(add_quad(work, from[i], from[i + 1], to[i + 1], to[i], error));
        memcpy(from, to, sizeof from);
    }
    return CRATON_OK;
}

static craton_status build(mesher *work, const cr_still_mesh_params *params, craton_error *error)
{
    cr_job job = cr_job_begin(work->ground->object.context, "meshing the water", 1);
    CR_TRY(choose_patches(work, params, &job, error));
    const patch *patches = work->patches.items;
    for (size_t i = 0; i < work->patches.count; i++)
        mark_corners(work, patches[i].box);
    for (size_t i = 0; i < work->patches.count; i++)
        CR_TRY(add_patch(work, patches[i], error));
    if (params->reaches_horizon && work->patches.count > 0)
        CR_TRY(add_rings(work, patches[0].level, error));
    return cr_job_advance(&job, 1, error);
}

craton_status cr_mesh_still_water(const cr_raster *raster, const cr_still_mesh_params *params,
                                  craton_mesh **mesh, craton_error *error)
{
    craton_context *context = cr_raster_context(raster);
    size_t count = cr_heightmap_count(raster->heightmap);
    mesher work = {.painter = {raster, params->style, params->seed, params->kind, params->mixer,
                               params->has_flats},
                   .reaches_horizon = params->reaches_horizon,
                   .ground = raster->heightmap,
                   .heights = cr_heights(raster->heightmap),
                   .levels = raster->water_level,
                   .water = raster->water,
                   .kind = params->kind,
                   .patches = CR_LIST(context, patch),
                   .outline = CR_LIST(context, uint32_t),
                   .vertices = {.context = context},
                   .builder = cr_water_builder_begin(context)};
    if (cr_is_frozen(params->style, params->kind))
        work.builder.gloss = CR_ICE_GLOSS;
    cr_scratch scratch = {.context = context};
    work.colors = cr_scratch_allocate(&scratch, count, sizeof *work.colors, error);
    work.is_corner = cr_scratch_zeros(&scratch, count, 1, error);
    craton_status status =
        work.colors && work.is_corner ? build(&work, params, error) : CRATON_ERROR_MEMORY;
    cr_scratch_release(&scratch);
    cr_list_release(&work.patches);
    cr_list_release(&work.outline);
    cr_map_release(&work.vertices);
    return cr_water_builder_finish(&work.builder, status, mesh, error);
}
