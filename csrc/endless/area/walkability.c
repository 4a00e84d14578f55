#include "core/number.h"
#include "endless/area/maps.h"

craton_status craton_area_walkability(const craton_area *area, const craton_scene *scene,
                                      const craton_walkability_options *options,
                                      craton_walkability *map, craton_buffer **costs,
                                      craton_error *error)
{
    CR_REQUIRE_RESULT(costs, error);
    CR_REQUIRE(area, error);
    CR_REQUIRE(map, error);
    craton_walkability_options chosen;
    CR_TRY(cr_options_read(craton_walkability_options_table(), options, &chosen, error));
    if (area->window.lod > 0)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "walkability needs the true ground, but this area's samples are %s m apart; "
                       "ask for a smaller area, or a higher resolution",
                       cr_format_double(area->grid.spacing).text);
    if (chosen.center[0] != CRATON_AUTO) {
        chosen.center[0] -= area->origin.x;
        chosen.center[1] -= area->origin.z;
    }
    const craton_world *maps = NULL;
    CR_TRY(cr_area_maps(area, &maps, error));
    craton_scene *own = NULL;
    if (!scene)
        CR_TRY(craton_area_scene(area, &own, error));
    craton_status status =
        craton_world_walkability(maps, scene ? scene : own, &chosen, map, costs, error);
    craton_scene_release(own);
    CR_TRY(status);
    map->origin[0] += area->origin.x;
    map->origin[1] += area->origin.z;
    return CRATON_OK;
}
