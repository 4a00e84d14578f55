/* Ground as a heightfield in each physics engine's layout. */
#include "core/maths.h"
#include "core/number.h"
#include "core/options.h"
#include "heightmap/heightmap.h"
#include "heightmap/meshing_rows.h"
#include "mesh/mesh.h"
#include "terrain/chunk.h"
#include "terrain/collider.h"
#include "terrain/terrain.h"

#include <float.h>

static const char *const engine_names[] = {"rapier", "bullet", "physx", "jolt"};

#define OPTIONS craton_heightfield_options
CR_OPTION_TABLE(heightfield, CR_CHOICE(engine, CRATON_PHYSICS_RAPIER, engine_names),
                CR_OPTIONAL_DOUBLE(height_step, 1e-8, 1e12))
#undef OPTIONS

enum { SMALLEST_JOLT_SIDE = 4 };

/* Bullet and PhysX can be told to cut either way. */
static craton_status check_diagonal(craton_physics_engine engine, craton_diagonal diagonal,
                                    const char *where, craton_error *error)
{
    craton_diagonal needed = diagonal;
    if (engine == CRATON_PHYSICS_RAPIER)
        needed = CRATON_DIAGONAL_NORTHEAST;
    if (engine == CRATON_PHYSICS_JOLT)
        needed = CRATON_DIAGONAL_NORTHWEST;
    if (needed == diagonal)
        return CRATON_OK;
    return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                   "%s cannot cut cells along the %s diagonal, so its ground would not be the one"
                   " drawn; set diagonal=\"%s\" %s",
                   engine_names[engine], cr_diagonal_names[diagonal], cr_diagonal_names[needed],
                   where);
}

/* In metres, from the corner, a cell at a time. Each engine departs from that in its own way. */
static craton_heightfield measure(const cr_placed_grid *ground)
{
    cr_grid grid = ground->grid;
    float low = grid.values[0];
    float high = low;
    for (size_t i = 0; i < (size_t)grid.width * grid.height; i++) {
        low = CR_MIN(low, grid.values[i]);
        high = CR_MAX(high, grid.values[i]);
    }
    return (craton_heightfield){
        .samples = {grid.width, grid.height},
        .counts = {grid.width, grid.height},
        .scale = {ground->spacing[0], 1, ground->spacing[1]},
        .position = {ground->corner[0], 0, ground->corner[1]},
        .center = {ground->corner[0] + ground->spacing[0] * (grid.width - 1) / 2,
                   ((double)low + (double)high) / 2,
                   ground->corner[1] + ground->spacing[1] * (grid.height - 1) / 2},
        .min_height = (double)low,
        .max_height = (double)high};
}

static double in_steps(double height, double step)
{
    return floor(height / step + 0.5);
}

static bool fits_16_bits(const craton_heightfield *field, double step)
{
    double span = in_steps(field->max_height, step) - in_steps(field->min_height, step);
    return span <= 2 * INT16_MAX;
}

/* Heights go to whole steps from y = 0, not from the middle, so that neighbours round alike. */
static craton_status choose_steps(craton_heightfield *field, double step, craton_error *error)
{
    if (step == CRATON_AUTO) {
        step = 1.0 / 1024;
        while (!fits_16_bits(field, step))
            step *= 2;
    }
    if (!fits_16_bits(field, step))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "heights from %s to %s do not fit 16 bits at a height_step of %s; raise it,"
                       " or leave it out",
                       cr_format_float((float)field->min_height).text,
                       cr_format_float((float)field->max_height).text, cr_format_double(step).text);
    double ends = in_steps(field->min_height, step) + in_steps(field->max_height, step);
    field->scale[1] = step;
    field->position[1] = floor(ends / 2) * step;
    return CRATON_OK;
}

static craton_status adapt(const cr_placed_grid *ground, const craton_heightfield_options *options,
                           craton_heightfield *field, craton_error *error)
{
    cr_grid grid = ground->grid;
    if (options->engine == CRATON_PHYSICS_JOLT) {
        uint32_t longer = CR_MAX(grid.width, grid.height);
        uint32_t side = CR_MAX(longer, SMALLEST_JOLT_SIDE);
        field->samples[0] = field->samples[1] = field->counts[0] = field->counts[1] = side;
        return cr_grid_check_size(side, side, error);
    }
    field->flip_diagonal = ground->diagonal == CRATON_DIAGONAL_NORTHWEST;
    if (options->engine == CRATON_PHYSICS_PHYSX)
        return choose_steps(field, options->height_step, error);

    field->position[0] = field->center[0];
    field->position[2] = field->center[2];
    if (options->engine == CRATON_PHYSICS_BULLET) {
        field->position[1] = field->center[1];
    } else {
        field->counts[0] = grid.height - 1;
        field->counts[1] = grid.width - 1;
        field->scale[0] *= grid.width - 1;
        field->scale[2] *= grid.height - 1;
    }
    return CRATON_OK;
}

static void write_integers(cr_grid grid, const craton_heightfield *field, int16_t *heights)
{
    double step = field->scale[1];
    double middle = in_steps(field->position[1], step);
    for (size_t x = 0; x < grid.width; x++)
        for (size_t z = 0; z < grid.height; z++) {
            double steps = in_steps((double)grid.values[z * grid.width + x], step) - middle;
            *heights++ = (int16_t)cr_clamp(steps, -INT16_MAX, INT16_MAX);
        }
}

static void write_floats(cr_grid grid, const uint32_t samples[2], bool by_columns, float *heights)
{
    size_t per_x = by_columns ? samples[1] : 1;
    size_t per_z = by_columns ? 1 : samples[0];
    for (size_t z = 0; z < samples[1]; z++)
        for (size_t x = 0; x < samples[0]; x++) {
            bool is_ground = x < grid.width && z < grid.height;
            heights[x * per_x + z * per_z] = is_ground ? grid.values[z * grid.width + x] : FLT_MAX;
        }
}

static craton_status lay_out(craton_context *context, const cr_placed_grid *ground,
                             const craton_heightfield_options *options,
                             craton_heightfield *heightfield, craton_buffer **heights,
                             craton_error *error)
{
    craton_heightfield field = measure(ground);
    CR_TRY(adapt(ground, options, &field, error));
    bool is_integer = options->engine == CRATON_PHYSICS_PHYSX;
    CR_TRY(cr_buffer_create(context, (size_t)field.samples[0] * field.samples[1],
                            is_integer ? sizeof(int16_t) : sizeof(float), heights, error));
    if (is_integer)
        write_integers(ground->grid, &field, (*heights)->data);
    else
        write_floats(ground->grid, field.samples, options->engine == CRATON_PHYSICS_RAPIER,
                     (*heights)->data);
    *heightfield = field;
    return CRATON_OK;
}

craton_status craton_terrain_heightfield(const craton_terrain *terrain, int64_t x, int64_t z,
                                         const craton_region_options *region,
                                         const craton_heightfield_options *options,
                                         craton_heightfield *heightfield, craton_buffer **heights,
                                         craton_error *error)
{
    CR_REQUIRE_RESULT(heights, error);
    CR_REQUIRE(terrain, error);
    CR_REQUIRE(heightfield, error);
    craton_heightfield_options checked;
    CR_TRY(cr_options_read(&heightfield_table, options, &checked, error));
    CR_TRY(check_diagonal(checked.engine, terrain->options.diagonal, "on the terrain", error));
    cr_scratch work = {.context = terrain->object.context};
    cr_placed_grid ground;
    craton_status status = cr_read_region(terrain, x, z, region, &work, &ground, error);
    if (status == CRATON_OK)
        status = lay_out(work.context, &ground, &checked, heightfield, heights, error);
    cr_scratch_release(&work);
    return status;
}

/* Its owner may have written anything into the mesh. */
static craton_status read_chunk(const craton_chunk *chunk, cr_scratch *work, cr_placed_grid *ground,
                                craton_error *error)
{
    uint32_t side = (chunk->lattice.resolution >> chunk->spec.lod) + 1;
    size_t count = (size_t)side * side;
    float *heights = cr_scratch_allocate(work, count, sizeof *heights, error);
    if (!heights)
        return CRATON_ERROR_MEMORY;
    const float *positions = cr_mesh_values(chunk->mesh, CRATON_ATTRIBUTE_POSITION);
    for (size_t i = 0; i < count; i++) {
        heights[i] = positions[3 * i + 1];
        if (!isfinite(heights[i]))
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                           "vertex %zu of the chunk's mesh has a height that is not finite", i);
    }
    double spacing = cr_lattice_step(&chunk->lattice, chunk->spec.lod);
    *ground = (cr_placed_grid){.grid = {heights, side, side},
                               .corner = {chunk->origin[0], chunk->origin[2]},
                               .spacing = {spacing, spacing},
                               .diagonal = chunk->lattice.diagonal};
    return CRATON_OK;
}

craton_status craton_chunk_heightfield(const craton_chunk *chunk,
                                       const craton_heightfield_options *options,
                                       craton_heightfield *heightfield, craton_buffer **heights,
                                       craton_error *error)
{
    CR_REQUIRE_RESULT(heights, error);
    CR_REQUIRE(chunk, error);
    CR_REQUIRE(heightfield, error);
    craton_heightfield_options checked;
    CR_TRY(cr_options_read(&heightfield_table, options, &checked, error));
    CR_TRY(check_diagonal(checked.engine, chunk->lattice.diagonal,
                          "on a terrain, or give it the chunk's mesh", error));
    cr_scratch work = {.context = chunk->object.context};
    cr_placed_grid ground;
    craton_status status = read_chunk(chunk, &work, &ground, error);
    if (status == CRATON_OK)
        status = lay_out(work.context, &ground, &checked, heightfield, heights, error);
    cr_scratch_release(&work);
    return status;
}

craton_status craton_heightmap_heightfield(const craton_heightmap *heightmap,
                                           craton_diagonal diagonal,
                                           const craton_heightfield_options *options,
                                           craton_heightfield *heightfield, craton_buffer **heights,
                                           craton_error *error)
{
    CR_REQUIRE_RESULT(heights, error);
    CR_REQUIRE(heightfield, error);
    CR_TRY(cr_heightmap_check(heightmap, error));
    craton_heightfield_options checked;
    CR_TRY(cr_options_read(&heightfield_table, options, &checked, error));
    CR_TRY(cr_check_range("diagonal", diagonal, 0, CRATON_DIAGONAL_NORTHWEST, error));
    CR_TRY(check_diagonal(checked.engine, diagonal, "here and for the mesh", error));
    if (heightmap->width < 2 || heightmap->height < 2)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "a heightfield needs at least 2 x 2 samples, got %u x %u", heightmap->width,
                       heightmap->height);
    cr_placed_grid ground = {.grid = cr_heightmap_grid(heightmap),
                             .corner = {heightmap->spacing_x * (heightmap->width - 1) / -2,
                                        heightmap->spacing_z * (heightmap->height - 1) / -2},
                             .spacing = {heightmap->spacing_x, heightmap->spacing_z},
                             .diagonal = diagonal};
    return lay_out(heightmap->object.context, &ground, &checked, heightfield, heights, error);
}
