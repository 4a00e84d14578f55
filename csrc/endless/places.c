#include "endless/places.h"

#include "endless/cover.h"
#include "endless/roads.h"
#include "endless/styles.h"
#include "endless/villages/places.h"
#include "endless/water.h"
#include "world/places/roads.h"

static craton_status add_lakes(cr_query *query, cr_rect area, cr_list *places)
{
    cr_waters waters;
    craton_status status = cr_find_waters(query, area, &waters);
    for (size_t i = 0; i < waters.lakes.count && status == CRATON_OK; i++) {
        const cr_lake *lake = cr_lake_at(&waters, i);
        cr_place_def place = {lake->id, "lake", lake->name,
                              .at = {lake->at.x, lake->level, lake->at.z}};
        if (cr_rect_contains(area, lake->at))
            status = cr_add_place(places, place, query->error);
    }
    cr_waters_release(&waters);
    return status;
}

static craton_status add_bridges(cr_query *query, cr_rect area, cr_list *places)
{
    cr_list roads;
    craton_status status = cr_find_roads(query, area, &roads);
    for (size_t i = 0; i < roads.count && status == CRATON_OK; i++) {
        const cr_endless_road *road = cr_road_at(&roads, i);
        for (size_t k = 0; k < road->features.bridge_count && status == CRATON_OK; k++) {
            cr_place_def place = cr_bridge_place(&road->features, k, road->bridge_ids[k]);
            place.at.x += road->origin.x;
            place.at.z += road->origin.z;
            if (cr_rect_contains(area, (cr_vec2){place.at.x, place.at.z}))
                status = cr_add_place(places, place, query->error);
        }
    }
    cr_list_release(&roads);
    return status;
}

static craton_status add_props(cr_query *query, cr_rect area, cr_list *places)
{
    cr_list props = CR_LIST(query->context, cr_endless_prop);
    craton_status status = cr_find_props(query, area, 0, (cr_vec2){area.west, area.north}, &props);
    for (size_t i = 0; i < props.count && status == CRATON_OK; i++) {
        const cr_endless_prop *prop = (const cr_endless_prop *)props.items + i;
        const craton_instance *instance = &prop->placed.instance;
        cr_place_def place = {.id = prop->placed.id,
                              .kind = query->world->joined->props.kinds[prop->placed.kind].name,
                              .at = {prop->at.x, (double)instance->position[1], prop->at.z},
                              .yaw = prop->placed.yaw,
                              .scale = (double)instance->scale[0]};
        status = cr_add_place(places, place, query->error);
    }
    cr_list_release(&props);
    return status;
}

craton_status cr_find_places(cr_query *query, cr_rect area, cr_list *places)
{
    CR_TRY(add_lakes(query, area, places));
    CR_TRY(cr_list_endless_village_places(query, area, places));
    CR_TRY(add_bridges(query, area, places));
    return add_props(query, area, places);
}
