#include "terrain/scatter.h"

#include "craton/terrain_scatter.h"
#include "scatter/points.h"
#include "terrain/chunk.h"
#include "terrain/edits/edits.h"

static craton_status read_lod(cr_terrain_ground *ground, uint32_t lod, cr_scatter_batch *batch,
                              craton_error *error)
{
    return cr_terrain_read_surface(ground->terrain, ground->revision, &ground->reader, batch->x,
                                   batch->z, batch->count, lod, batch->heights, batch->normals,
                                   error);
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
        cr_chunk_surface(ground->chunk, batch->x[i], batch->z[i], &batch->heights[i],
                         &batch->normals[3 * i]);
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

craton_status craton_terrain_scatter_chunk(const craton_terrain *terrain, const craton_chunk *chunk,
                                           double spacing, const craton_field *density,
                                           const craton_scatter_options *options,
                                           craton_scatter **scatter, craton_error *error)
{
    CR_REQUIRE_RESULT(scatter, error);
    CR_REQUIRE(terrain, error);
    CR_REQUIRE(chunk, error);
    if (chunk->source_serial != terrain->serial)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "the chunk is from another terrain");
    const double area[4] = {chunk->origin[0], chunk->origin[2],
                            cr_chunk_corner(&terrain->lattice, chunk->spec.x + 1),
                            cr_chunk_corner(&terrain->lattice, chunk->spec.z + 1)};
    cr_terrain_ground ground = {
        .terrain = terrain, .revision = chunk->revision, .lod = chunk->spec.lod, .chunk = chunk};
    return scatter_on(ground, spacing, area, density, options, scatter, error);
}
