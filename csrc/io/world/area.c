#include "core/options.h"
#include "craton/endless_area_io.h"
#include "endless/area/world.h"

craton_status craton_area_save(const craton_area *area, const craton_scene *scene,
                               const char *folder, const craton_world_save_options *options,
                               craton_error *error)
{
    CR_REQUIRE(area, error);
    CR_REQUIRE(folder, error);
    craton_world_save_options chosen;
    CR_TRY(cr_options_read(craton_world_save_options_table(), options, &chosen, error));
    const craton_world *world = NULL;
    CR_TRY(cr_area_world(area, &world, error));
    return craton_world_save_with_scene(world, scene, folder, &chosen, error);
}
