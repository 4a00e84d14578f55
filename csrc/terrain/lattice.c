#include "terrain/lattice.h"

#include "core/error.h"
#include "core/number.h"

#include <float.h>

/* The gap between floats of a chunk's size, with room for what doubles round off far out. */
static double grain_for(double chunk_size)
{
    int exponent = 0;
    (void)frexp(chunk_size * 1.001 + 1e-3, &exponent);
    return ldexp(1, exponent - FLT_MANT_DIG);
}

cr_lattice cr_lattice_of(const craton_terrain_options *options)
{
    return (cr_lattice){.chunk_size = options->chunk_size,
                        .step = options->chunk_size / options->resolution,
                        .grain = grain_for(options->chunk_size),
                        .resolution = (uint32_t)options->resolution,
                        .max_lod = (uint32_t)__builtin_ctz((uint32_t)options->resolution),
                        .diagonal = options->diagonal,
                        .has_skirt = options->skirt > 0};
}

craton_status cr_check_lattice_position(const char *owner, double x, double z, craton_error *error)
{
    const double limit = CRATON_MAX_TERRAIN_DISTANCE;
    if (fabs(x) <= limit && fabs(z) <= limit)
        return CRATON_OK;
    if (!isfinite(x) || !isfinite(z))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "a position must be finite, got (%s, %s)",
                       cr_format_double(x).text, cr_format_double(z).text);
    return CR_FAIL(
        error, CRATON_ERROR_LIMIT, "the position (%s, %s) is past the %s's limit of %s metres",
        cr_format_double(x).text, cr_format_double(z).text, owner, cr_format_double(limit).text);
}
