#include "endless/area/records.h"

#include "endless/roads.h"
#include "endless/villages.h"
#include "endless/water.h"
#include "water/river_bed.h"

#include <stdio.h>

static void to_world(cr_vec2 origin, const float local[3], double world[3])
{
    world[0] = origin.x + (double)local[0];
    world[1] = (double)local[1];
    world[2] = origin.z + (double)local[2];
}

static cr_vec2 place_of(const double position[3])
{
    return (cr_vec2){position[0], position[2]};
}

static bool stretch_touches(const double from[3], const double to[3], double width, cr_rect area)
{
    cr_rect bounds = cr_rect_with(cr_rect_around(place_of(from), 0), place_of(to));
    return cr_rect_touches(cr_rect_expand(bounds, width / 2), area);
}

/* Adds a line of waypoints to `points` if it touches the area, and says whether it does. */
static craton_status add_line(const craton_waypoint *line, size_t count, cr_vec2 origin,
                              cr_rect area, cr_list *points, bool *touches, craton_error *error)
{
    craton_area_waypoint *added = cr_list_grow(points, count, error);
    if (!added)
        return CRATON_ERROR_MEMORY;
    *touches = false;
    for (size_t i = 0; i < count; i++) {
        to_world(origin, line[i].position, added[i].position);
        added[i].width = (double)line[i].width;
        *touches |= i > 0 &&
                    stretch_touches(added[i - 1].position, added[i].position, added[i].width, area);
    }
    points->count -= *touches ? 0 : count;
    return CRATON_OK;
}

static double length_of(const craton_waypoint *line, size_t count)
{
    double length = 0;
    for (size_t i = 1; i < count; i++)
        length += cr_vec2_distance(cr_vec2_xz(line[i - 1].position), cr_vec2_xz(line[i].position));
    return length;
}

/* Water */

/* In doubles, so that a reach ends on the very point that it joins. */
static craton_status add_reach(const cr_reach *reach, cr_rect area, cr_list *lists,
                               craton_error *error)
{
    const cr_river *river = &reach->river;
    const cr_river_point *line = river->points.items;
    craton_area_river record = {.id = river->id,
                                .into = reach->into,
                                .out_of = reach->out_of,
                                .catchment = (double)river->catchment,
                                .first_point = (uint32_t)lists[1].count,
                                .point_count = (uint32_t)river->points.count,
                                .end = river->end,
                                .is_dry = river->is_dry};
    craton_area_waypoint *added = cr_list_grow(&lists[1], record.point_count, error);
    if (!added)
        return CRATON_ERROR_MEMORY;
    bool touches = false;
    for (size_t i = 0; i < record.point_count; i++) {
        cr_vec2 at = cr_reach_place(reach, i);
        double level = line[i].level + (river->is_dry ? CR_WASH_FLOOR : 0);
        added[i] = (craton_area_waypoint){{at.x, level, at.z}, line[i].width};
        if (i == 0)
            continue;
        record.length += cr_vec2_distance(line[i - 1].at, line[i].at);
        touches |= stretch_touches(added[i - 1].position, added[i].position, line[i].width, area);
    }
    if (!touches) {
        lists[1].count = record.first_point;
        return CRATON_OK;
    }
    (void)snprintf(record.name, sizeof record.name, "%s", reach->name);
    return cr_list_append(&lists[0], &record, 1, error);
}

craton_status cr_list_river_records(cr_query *query, cr_rect area, cr_list *lists)
{
    cr_waters waters;
    craton_status status = cr_find_waters(query, area, &waters);
    for (size_t i = 0; i < waters.reaches.count && status == CRATON_OK; i++)
        status = add_reach(cr_reach_at(&waters, i), area, lists, query->error);
    for (size_t i = 0; i < waters.washes.count && status == CRATON_OK; i++)
        status = add_reach(cr_wash_at(&waters, i), area, lists, query->error);
    cr_waters_release(&waters);
    return status;
}

craton_status cr_list_lake_records(cr_query *query, cr_rect area, cr_list *lists)
{
    cr_waters waters;
    craton_status status = cr_find_waters(query, area, &waters);
    for (size_t i = 0; i < waters.lakes.count && status == CRATON_OK; i++) {
        const cr_lake *lake = cr_lake_at(&waters, i);
        craton_area_lake record = {.id = lake->id,
                                   .position = {lake->at.x, lake->level, lake->at.z},
                                   .depth = lake->depth,
                                   .area = lake->area};
        (void)snprintf(record.name, sizeof record.name, "%s", lake->name);
        status = cr_list_append(&lists[0], &record, 1, query->error);
    }
    cr_waters_release(&waters);
    return status;
}

/* Villages */

static craton_status add_village(const cr_endless_village *village, cr_list *lists,
                                 craton_error *error)
{
    const cr_features *own = &village->features;
    craton_area_village record = {.id = village->layout.id,
                                  .radius = (double)own->villages->radius,
                                  .first_plot = (uint32_t)lists[1].count,
                                  .plot_count = (uint32_t)own->plot_count,
                                  .first_gate = (uint32_t)lists[2].count,
                                  .gate_count = (uint32_t)own->gate_count,
                                  .houses = own->villages->houses,
                                  .pinned = own->villages->pinned};
    to_world(village->origin, own->villages->position, record.position);
    (void)snprintf(record.name, sizeof record.name, "%s", village->layout.name);
    for (size_t i = 0; i < own->plot_count; i++) {
        const craton_plot *from = &own->plots[i];
        craton_area_plot plot = {{0}, from->yaw, from->width, from->depth, from->kind, record.id};
        to_world(village->origin, from->position, plot.position);
        CR_TRY(cr_list_append(&lists[1], &plot, 1, error));
    }
    for (size_t i = 0; i < own->gate_count; i++) {
        const craton_gate *from = &own->gates[i];
        craton_area_gate gate = {.direction = {from->direction[0], from->direction[1]},
                                 .width = from->width,
                                 .village = record.id};
        to_world(village->origin, from->position, gate.position);
        CR_TRY(cr_list_append(&lists[2], &gate, 1, error));
    }
    return cr_list_append(&lists[0], &record, 1, error);
}

/* By its houses and lanes. Its fields do not count. */
static bool village_touches(const cr_endless_village *village, cr_rect area)
{
    return cr_vec2_distance(cr_rect_clamp(area, village->middle), village->middle) <=
           (double)village->features.villages->radius;
}

craton_status cr_list_village_records(cr_query *query, cr_rect area, cr_list *lists)
{
    cr_list villages;
    craton_status status = cr_find_villages(query, area, &villages);
    for (size_t i = 0; i < villages.count && status == CRATON_OK; i++)
        if (village_touches(cr_endless_village_at(&villages, i), area))
            status = add_village(cr_endless_village_at(&villages, i), lists, query->error);
    cr_list_release(&villages);
    return status;
}

/* Roads */

static craton_status add_road(const cr_endless_road *road, cr_rect area, cr_list *lists,
                              craton_error *error)
{
    const craton_road *own = road->features.roads;
    const craton_waypoint *line = road->features.road_points + own->first_point;
    craton_area_road record = {road->info,       own->start,
                               own->end,         (uint32_t)lists[1].count,
                               own->point_count, length_of(line, own->point_count)};
    bool touches = false;
    CR_TRY(add_line(line, own->point_count, road->origin, area, &lists[1], &touches, error));
    return touches ? cr_list_append(&lists[0], &record, 1, error) : CRATON_OK;
}

static craton_status add_bridges(const cr_endless_road *road, cr_rect area, cr_list *lists,
                                 craton_error *error)
{
    for (size_t i = 0; i < road->features.bridge_count; i++) {
        const craton_bridge *own = &road->features.bridges[i];
        craton_area_bridge record = {.id = road->bridge_ids[i],
                                     .road = road->info.id,
                                     .width = (double)own->width,
                                     .first_point =
                                         own->first_point - road->features.roads->first_point,
                                     .point_count = own->point_count};
        to_world(road->origin, own->start, record.start);
        to_world(road->origin, own->end, record.end);
        if (stretch_touches(record.start, record.end, 0, area))
            CR_TRY(cr_list_append(&lists[0], &record, 1, error));
    }
    return CRATON_OK;
}

typedef craton_status road_lister(const cr_endless_road *road, cr_rect area, cr_list *lists,
                                  craton_error *error);

static craton_status list_roads(cr_query *query, cr_rect area, road_lister *add, cr_list *lists)
{
    cr_list roads;
    craton_status status = cr_find_roads(query, area, &roads);
    for (size_t i = 0; i < roads.count && status == CRATON_OK; i++)
        status = add(cr_road_at(&roads, i), area, lists, query->error);
    cr_list_release(&roads);
    return status;
}

craton_status cr_list_road_records(cr_query *query, cr_rect area, cr_list *lists)
{
    return list_roads(query, area, add_road, lists);
}

craton_status cr_list_bridge_records(cr_query *query, cr_rect area, cr_list *lists)
{
    return list_roads(query, area, add_bridges, lists);
}
