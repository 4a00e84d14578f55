#include "terrain/terrain.h"

#include "core/maths.h"
#include "core/number.h"
#include "core/options.h"
#include "field/field.h"
#include "heightmap/heightmap.h"
#include "heightmap/meshing_rows.h"
#include "terrain/edits/edits.h"
#include "terrain/index_cache.h"

#define OPTIONS craton_terrain_options
CR_OPTION_TABLE(terrain, CR_INT(resolution, 64, 1, 4096), CR_DOUBLE(chunk_size, 64, 1e-3, 1e6),
                CR_DOUBLE(skirt, 0, 0, 1e6), CR_CHOICE(diagonal, CRATON_DIAGONAL_NORTHEAST, cr_diagonal_names),
                CR_OPTIONAL_DOUBLE(texture_size, 1e-3, 1e9))
#undef OPTIONS

uint64_t cr_next_serial(void)
{
    static _Atomic uint64_t given;
    return ++given;
}

craton_status craton_terrain_create(const craton_field *field,
                                    const craton_terrain_options *options, craton_terrain **terrain,
                                    craton_error *error)
{
    /* Any finer, and doubles could not tell the farthest samples apart. */
    const double finest_step = 1e-3;
    CR_REQUIRE_RESULT(terrain, error);
    CR_REQUIRE(field, error);
    craton_terrain_options chosen;
    CR_TRY(cr_options_read(&terrain_table, options, &chosen, error));
    double step = chosen.chunk_size / chosen.resolution;
    if (step < finest_step)
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "a chunk_size of %s at a resolution of %d makes cells under a millimetre",
                       cr_format_double(chosen.chunk_size).text, chosen.resolution);

    craton_context *context = field->object.context;
    craton_terrain *made = cr_object_create(context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    craton_field_retain(field);
    made->serial = cr_next_serial();
    made->field = field;
    made->options = chosen;
    made->painting.context = context;
    made->lattice = cr_lattice_of(&chosen);
    craton_status status = cr_edits_create(context, &made->edits, error);
    if (status == CRATON_OK)
        status = cr_index_cache_create(context, &made->indices, error);
    if (status == CRATON_OK)
        *terrain = made;
    else
        craton_terrain_release(made);
    return status;
}

craton_status craton_terrain_from_heightmap(const craton_heightmap *heightmap, craton_edge edge,
                                            const craton_terrain_options *options,
                                            craton_terrain **terrain, craton_error *error)
{
    CR_REQUIRE_RESULT(terrain, error);
    CR_REQUIRE(heightmap, error);
    craton_samples_options samples;
    craton_samples_options_init(&samples, sizeof samples);
    samples.spacing[0] = heightmap->spacing_x;
    samples.spacing[1] = heightmap->spacing_z;
    samples.edge = edge;
    craton_field *field = NULL;
    CR_TRY(craton_field_samples(heightmap->object.context, cr_heights(heightmap), heightmap->width,
                                heightmap->height, &samples, &field, error));
    craton_status status = craton_terrain_create(field, options, terrain, error);
    craton_field_release(field);
    return status;
}

void craton_terrain_retain(craton_terrain *terrain)
{
    cr_object_retain(terrain);
}

void craton_terrain_release(craton_terrain *terrain)
{
    if (!cr_object_release(terrain))
        return;
    for (uint32_t i = 0; i < terrain->painting.layer_count; i++)
        craton_field_release(terrain->painting.layers[i].mask);
    cr_index_cache_free(terrain->indices);
    if (terrain->edits)
        cr_edits_free(terrain->edits);
    craton_field_release(terrain->field);
    cr_object_destroy(terrain);
}

const craton_field *craton_terrain_field(const craton_terrain *terrain)
{
    return terrain ? terrain->field : NULL;
}

const craton_terrain_options *craton_terrain_get_options(const craton_terrain *terrain)
{
    return terrain ? &terrain->options : NULL;
}

uint32_t craton_terrain_max_lod(const craton_terrain *terrain)
{
    return terrain ? terrain->lattice.max_lod : 0;
}

craton_status cr_terrain_read_patch(const craton_terrain *terrain, uint64_t revision,
                                    cr_field_reader *reader, cr_patch patch, float *heights,
                                    craton_error *error)
{
    double step = cr_terrain_step(terrain, patch.lod);
    CR_TRY(cr_field_read_grid(reader, terrain->field, patch.columns, patch.rows, patch.start,
                              (const double[]){step, step}, heights, error));
    cr_edits_apply_to_patch(terrain->edits, revision, patch, terrain->lattice.step, heights);
    return CRATON_OK;
}

craton_status cr_terrain_read_samples(const craton_terrain *terrain, uint64_t revision,
                                      cr_field_reader *reader, const double *x, const double *z,
                                      size_t count, float *heights, craton_error *error)
{
    CR_TRY(cr_field_read_points(reader, terrain->field, x, NULL, z, count, heights, error));
    cr_edits_apply_to_samples(terrain->edits, revision, x, z, count, terrain->lattice.step,
                              heights);
    return CRATON_OK;
}

craton_status cr_terrain_check_position(double x, double z, craton_error *error)
{
    return cr_check_lattice_position("terrain", x, z, error);
}

craton_status cr_terrain_check_lod(const craton_terrain *terrain, uint32_t lod, craton_error *error)
{
    if (lod <= terrain->lattice.max_lod)
        return CRATON_OK;
    return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                   "LOD %u needs a resolution that 2^%u divides; %d allows up to LOD %u", lod, lod,
                   terrain->options.resolution, terrain->lattice.max_lod);
}
