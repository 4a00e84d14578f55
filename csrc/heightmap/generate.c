/* From a field to a heightmap. */
#include "core/options.h"
#include "field/field.h"
#include "heightmap/island.h"
#include "heightmap/rescale.h"
#include "heightmap/thermal.h"

#define OPTIONS craton_heightmap_options
CR_OPTION_TABLE(heightmap, CR_BOOL(island, 0), CR_SEED(seed),
                CR_DOUBLE(min, 0, -CR_MAX_MAGNITUDE, CR_MAX_MAGNITUDE),
                CR_DOUBLE(max, 1, -CR_MAX_MAGNITUDE, CR_MAX_MAGNITUDE),
                CR_DOUBLE(step, 1, CR_MIN_SPACING, CR_MAX_SPACING),
                CR_DOUBLE(spacing, 1, CR_MIN_SPACING, CR_MAX_SPACING),
                CR_DOUBLE(talus_share, CR_DEFAULT_TALUS_SHARE, 0, 1),
                CR_INT(erosion, 0, 0, CR_MAX_THERMAL_ITERATIONS))
#undef OPTIONS

static double relief_of(const craton_heightmap *ground)
{
    cr_height_range range = cr_heightmap_range(ground);
    return range.high - range.low;
}

static craton_status shape(craton_heightmap *ground, const craton_field *field,
                           const craton_heightmap_options *options, craton_error *error)
{
    CR_TRY(craton_field_grid(field, ground->width, ground->height, NULL, options->step,
                             cr_heights(ground), error));
    if ((options->island || options->erosion > 0) && relief_of(ground) > 0) {
        cr_heightmap_rescale(ground, 0, 1);
        if (options->island)
            CR_TRY(cr_sink_coast(ground, options->seed, error));
        double stable_drop = options->talus_share * relief_of(ground);
        CR_TRY(cr_erode_thermal(ground, options->erosion, stable_drop, options->island, error));
    }
    cr_heightmap_rescale(ground, options->min, options->max);
    return CRATON_OK;
}

craton_status craton_heightmap_generate(const craton_field *field, uint32_t width, uint32_t height,
                                        const craton_heightmap_options *options,
                                        craton_heightmap **heightmap, craton_error *error)
{
    CR_REQUIRE_RESULT(heightmap, error);
    CR_REQUIRE(field, error);
    craton_heightmap_options chosen;
    CR_TRY(cr_options_read(&heightmap_table, options, &chosen, error));
    CR_TRY(cr_check_min_and_max(chosen.min, chosen.max, error));
    craton_heightmap *made = NULL;
    CR_TRY(cr_heightmap_create(field->object.context, width, height, chosen.spacing[0],
                               chosen.spacing[1], &made, error));
    return cr_heightmap_deliver(shape(made, field, &chosen, error), made, heightmap);
}
