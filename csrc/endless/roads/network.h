/* The roads that touch a rectangle, each of them whole. */
#ifndef CR_ENDLESS_ROADS_NETWORK_H
#define CR_ENDLESS_ROADS_NETWORK_H

#include "endless/roads/works.h"

/* As `cr_find_through_roads`, but with every road that the world has. */
craton_status cr_find_roadworks(cr_query *query, cr_rect area, cr_list *works);

/* Makes `roads` a list of const cr_endless_road *: those that come into `area`, in world metres,
 * with their earthworks. They are valid until the query ends, and any two lists have what they
 * share in the same order. Release it even if this fails. */
craton_status cr_find_roads(cr_query *query, cr_rect area, cr_list *roads);

static inline const cr_endless_road *cr_road_at(const cr_list *roads, size_t index)
{
    return ((const cr_endless_road *const *)roads->items)[index];
}

/* Roads in one frame, as a finite world's arrays have them. */
typedef struct cr_stored_roads {
    cr_list roads;      /* craton_road */
    cr_list infos;      /* craton_road_info */
    cr_list points;     /* craton_waypoint */
    cr_list bridges;    /* craton_bridge */
    cr_list bridge_ids; /* uint64_t */
} cr_stored_roads;

/* Finds them, and stores them in metres from `origin`. Release `stored` even if it fails. */
craton_status cr_store_roads(cr_query *query, cr_rect area, cr_vec2 origin,
                             cr_stored_roads *stored);
void cr_stored_roads_release(cr_stored_roads *stored);

/* The same, one road at a time. */
cr_stored_roads cr_stored_roads_begin(craton_context *context);
craton_status cr_store_road(const cr_endless_road *road, cr_vec2 origin, cr_stored_roads *stored,
                            craton_error *error);

/* Points the roads and bridges of `features` at them, and leaves the rest. */
void cr_set_road_features(const cr_stored_roads *stored, cr_features *features);

#endif
