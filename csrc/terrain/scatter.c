#include "terrain/scatter.h"

#include "craton/terrain_scatter.h"
#include "mesh/mesh.h"
#include "scene/scatter_facet.h"
#include "scene/scatter_points.h"
#include "terrain/chunk.h"
#include "terrain/edits.h"

/* Unlike `craton_terrain_surface`, it keeps its reader, so that grass need not allocate. */
static craton_status read_lod(cr_terrain_ground *ground, uint32_t lod, cr_scatter_batch *batch,
                              craton_error *error)
{
    enum { PART = 128 };
    const craton_terrain *terrain = ground->terrain;
    double step = cr_terrain_step(terrain, lod);
    for (size_t first = 0; first < batch->count; first += PART) {
        size_t count = CR_MIN(batch->count - first, (size_t)PART);
        cr_facet facets[PART];
        double x[3 * PART];
        double z[3 * PART];
        float heights[3 * PART];
        for (size_t i = 0; i < count; i++) {
            double u = batch->x[first + i] / step;
            double v = batch->z[first + i] / step;
            double column = floor(u);
            double row = floor(v);
            cr_facet facet = cr_facet_at(u - column, v - row, terrain->options.diagonal);
            for (size_t k = 0; k < 3; k++) {
                x[3 * i + k] = (column + (facet.east ^ (k == 1))) * step;
                z[3 * i + k] = (row + (facet.south ^ (k == 2))) * step;
            }
            facets[i] = facet;
        }
        CR_TRY(cr_terrain_read_samples(terrain, ground->revision, &ground->reader, x, z, 3 * count,
                                       heights, error));
        for (size_t i = 0; i < count; i++)
            cr_facet_surface(&facets[i], &heights[3 * i], step, step, batch, first + i);
    }
    return CRATON_OK;
}

static craton_status finest_ground(void *user, cr_scatter_batch *batch, craton_error *error)
{
    return read_lod(user, 0, batch, error);
}

static craton_status drawn_ground(void *user, cr_scatter_batch *batch, craton_error *error)
{
    cr_terrain_ground *ground = user;
    if (!ground->chunk)
        return read_lod(ground, ground->lod, batch, error);
    for (size_t i = 0; i < batch->count; i++)
        cr_chunk_surface(ground->terrain, ground->chunk, batch->x[i], batch->z[i],
                         &batch->heights[i], &batch->normals[3 * i]);
    return CRATON_OK;
}

craton_status cr_terrain_site(cr_terrain_ground *ground, const craton_field *density,
                              const craton_scatter_options *options, cr_scatter_site *site,
                              craton_error *error)
{
    CR_TRY(cr_terrain_check_lod(ground->terrain, ground->lod, error));
    ground->reader.is_alone = true;
    *site = (cr_scatter_site){.density = density,
                              .reader.is_alone = true,
                              .drawn = drawn_ground,
                              .judged = ground->lod > 0 || ground->chunk ? finest_ground : NULL,
                              .user = ground};
    return cr_scatter_read_options(options, &site->options, error);
}

static craton_status scatter_on(cr_terrain_ground ground, double spacing, const double area[4],
                                const craton_field *density, const craton_scatter_options *options,
                                craton_scatter **scatter, craton_error *error)
{
    cr_scatter_site site;
    CR_TRY(cr_terrain_site(&ground, density, options, &site, error));
    site.origin[0] = area[0];
    site.origin[2] = area[1];
    craton_status status =
        cr_scatter_run(ground.terrain->object.context, &site, spacing, area, scatter, error);
    cr_field_reader_release(&ground.reader);
    return status;
}

craton_status craton_terrain_scatter(const craton_terrain *terrain, uint32_t lod, double spacing,
                                     const double *area, const craton_field *density,
                                     const craton_scatter_options *options,
                                     craton_scatter **scatter, craton_error *error)
{
    CR_REQUIRE_RESULT(scatter, error);
    CR_REQUIRE(terrain, error);
    CR_TRY(cr_scatter_check_area(area, error));
    CR_TRY(cr_terrain_check_position(area[0], area[1], error));
    CR_TRY(cr_terrain_check_position(area[2], area[3], error));
    cr_terrain_ground ground = {
        .terrain = terrain, .revision = cr_edits_revision(terrain->edits), .lod = lod};
    return scatter_on(ground, spacing, area, density, options, scatter, error);
}

/* A chunk does not know its terrain, but one that is laid out differently must not be read. */
static bool has_shape_of(const craton_terrain *terrain, const craton_chunk *chunk)
{
    for (int side = 0; side < 4; side++)
        if (chunk->spec.neighbor_lods[side] > terrain->max_lod)
            return false;
    uint64_t side = ((uint32_t)terrain->options.resolution >> chunk->spec.lod) + 1;
    uint64_t most_in_skirt = terrain->options.skirt > 0 ? 4 * side : 0;
    return chunk->mesh->vertex_count >= side * side &&
           chunk->mesh->vertex_count <= side * side + most_in_skirt &&
           chunk->origin[0] == cr_chunk_corner(terrain, chunk->spec.x) &&
           chunk->origin[2] == cr_chunk_corner(terrain, chunk->spec.z);
}

craton_status craton_terrain_scatter_chunk(const craton_terrain *terrain, const craton_chunk *chunk,
                                           double spacing, const craton_field *density,
                                           const craton_scatter_options *options,
                                           craton_scatter **scatter, craton_error *error)
{
    CR_REQUIRE_RESULT(scatter, error);
    CR_REQUIRE(terrain, error);
    CR_REQUIRE(chunk, error);
    if (!has_shape_of(terrain, chunk))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "the chunk is from another terrain");
    const double area[4] = {chunk->origin[0], chunk->origin[2],
                            cr_chunk_corner(terrain, chunk->spec.x + 1),
                            cr_chunk_corner(terrain, chunk->spec.z + 1)};
    cr_terrain_ground ground = {
        .terrain = terrain, .revision = chunk->revision, .lod = chunk->spec.lod, .chunk = chunk};
    return scatter_on(ground, spacing, area, density, options, scatter, error);
}
