#include "world/places/dungeon.h"

craton_status cr_list_dungeon_places(const craton_world *own, const craton_world *whole,
                                     cr_list *places, craton_error *error)
{
    (void)own;
    const craton_plot *entrance = cr_world_items(whole, CRATON_WORLD_ENTRANCE);
    if (!entrance || cr_world_count(whole, CRATON_WORLD_ENTRANCE, sizeof *entrance) == 0)
        return CRATON_OK;
    cr_place_def place = {.id = cr_place_id(CR_PLACE_DUNGEON, 0),
                          .kind = "dungeon",
                          .at = cr_point_load(entrance->position),
                          .yaw = (double)entrance->yaw};
    return cr_add_place(places, place, error);
}
