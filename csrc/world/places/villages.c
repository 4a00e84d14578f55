#include "world/places/villages.h"

#include "settlement/doors.h"
#include "world/villages.h"

static cr_point in_world(const cr_drape_surface *surface, cr_point at)
{
    return (cr_point){surface->raster.origin.x + at.x, at.y, surface->raster.origin.z + at.z};
}

static cr_point on_ground(const cr_drape_surface *surface, cr_vec2 at)
{
    return in_world(surface, cr_drape_point(surface, at, 0));
}

static craton_status add_doors(const cr_drape_surface *surface, const cr_village_layout *village,
                               cr_list *places)
{
    const cr_building *buildings = village->buildings.items;
    for (size_t i = 0; i < village->buildings.count; i++) {
        cr_door door = cr_door_of(&buildings[i]);
        cr_place_def place = {cr_door_id(village->id, buildings[i].role, buildings[i].number),
                              "door", village->name, on_ground(surface, door.at),
                              .yaw = cr_vec2_yaw(door.facing)};
        CR_TRY(cr_add_place(places, place, surface->error));
    }
    return CRATON_OK;
}

craton_status cr_add_village_places(const cr_drape_surface *surface,
                                    const cr_village_layout *village, cr_list *places)
{
    const float middle[3] = {(float)village->center.x, (float)village->level,
                             (float)village->center.z};
    cr_place_def place = {village->id, "village", village->name,
                          in_world(surface, cr_point_load(middle)),
                          .yaw = cr_vec2_yaw(cr_lane_direction(&village->lanes[0], 0))};
    CR_TRY(cr_add_place(places, place, surface->error));

    /* It is the first fixture, and like any is left out where a road has run over it. */
    const cr_fixture *well = village->fixtures.items;
    if (village->has_well && !cr_drape_is_on_road(surface, well->at, well->scale)) {
        place.id = cr_well_id(village->id);
        place.kind = "well";
        place.at = cr_is_well_moved(village) ? on_ground(surface, well->at) : place.at;
        CR_TRY(cr_add_place(places, place, surface->error));
    }
    return add_doors(surface, village, places);
}

craton_status cr_list_village_places(const craton_world *own, const craton_world *whole,
                                     cr_list *places, craton_error *error)
{
    cr_raster raster = cr_world_raster(whole);
    cr_features features = cr_world_features(whole);
    cr_drape_surface surface;
    craton_status status = cr_drape_surface_begin(&raster, &features, &surface, error);
    for (size_t i = 0; i < cr_world_villages(own)->villages.count && status == CRATON_OK; i++)
        status = cr_add_village_places(&surface, cr_world_village(whole, i), places);
    cr_drape_surface_release(&surface);
    return status;
}
