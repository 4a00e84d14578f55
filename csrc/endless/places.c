#include "endless/places.h"

#include "endless/cover.h"
#include "endless/places/entrances.h"
#include "endless/places/spawn.h"
#include "endless/roads.h"
#include "endless/styles.h"
#include "endless/villages/places.h"
#include "endless/villages/village.h"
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

static craton_status add_villages(cr_query *query, cr_rect area, cr_list *places)
{
    cr_list villages;
    craton_status status = cr_find_villages(query, area, &villages);
    for (size_t i = 0; i < villages.count && status == CRATON_OK; i++) {
        const cr_endless_village *village = cr_endless_village_at(&villages, i);
        if (cr_rect_contains(area, village->middle))
            status = cr_add_place(places, cr_endless_village_place(village), query->error);
    }
    cr_list_release(&villages);
    return status;
}

static craton_status add_entrances(cr_query *query, cr_rect area, cr_list *places)
{
    cr_list entrances;
    craton_status status = cr_find_entrances(query, area, &entrances);
    for (size_t i = 0; i < entrances.count && status == CRATON_OK; i++) {
        const cr_endless_entrance *own = cr_entrance_at(&entrances, i);
        cr_place_def place = {own->id, "dungeon", .at = {own->at.x, own->height, own->at.z},
                              .yaw = own->yaw};
        status = cr_add_place(places, place, query->error);
    }
    cr_list_release(&entrances);
    return status;
}

craton_status cr_find_some_places(cr_query *query, cr_rect area, unsigned sources, cr_list *places)
{
    if (sources & CR_LIST_LAKES)
        CR_TRY(add_lakes(query, area, places));
    if (sources & CR_LIST_BUILDINGS)
        CR_TRY(cr_list_endless_village_places(query, area, places));
    else if (sources & CR_LIST_VILLAGES)
        CR_TRY(add_villages(query, area, places));
    if (sources & CR_LIST_BRIDGES)
        CR_TRY(add_bridges(query, area, places));
    if (sources & CR_LIST_PROPS)
        CR_TRY(add_props(query, area, places));
    if (sources & CR_LIST_ENTRANCES)
        CR_TRY(add_entrances(query, area, places));
    return sources & CR_LIST_SPAWN ? cr_list_spawn(query, area, places) : CRATON_OK;
}

craton_status cr_find_places(cr_query *query, cr_rect area, cr_list *places)
{
    return cr_find_some_places(query, area, CR_LIST_ALL, places);
}
