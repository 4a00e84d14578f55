/* The public functions on an endless world's styles. */
#include "craton/endless_cover.h"

#include "endless/styles.h"

#include <string.h>

craton_status craton_endless_world_style_at(const craton_endless_world *world, double x, double z,
                                            craton_style **style, craton_error *error)
{
    CR_REQUIRE_RESULT(style, error);
    CR_REQUIRE(world, error);
    CR_TRY(cr_check_endless_square((cr_vec2){x, z}, 0, error));
    *style = (craton_style *)cr_ruling_style(world, (cr_vec2){x, z});
    craton_style_retain(*style);
    return CRATON_OK;
}

const char *craton_endless_world_entry_name(const craton_endless_world *world, const char *list,
                                            size_t index)
{
    if (!world || !list)
        return NULL;
    const cr_joined_styles *joined = world->joined;
    if (strcmp(list, "biomes") == 0 && index < joined->biomes.count)
        return joined->biome_names[index];
    if (strcmp(list, "plants") == 0 && index < joined->plants.count)
        return joined->plants.species[index].name;
    return NULL;
}
