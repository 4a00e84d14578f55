/* The rivers and lakes that touch a rectangle, each of them whole. */
#ifndef CR_ENDLESS_WATER_BODIES_H
#define CR_ENDLESS_WATER_BODIES_H

#include "endless/water/lake.h"
#include "endless/water/network.h"
#include "endless/water/reach.h"

/* They are valid until the query ends, and any two lists have what they share in the same order. */
typedef struct cr_waters {
    cr_list reaches; /* const cr_reach *, the largest first. */
    cr_list washes;  /* The same, for dry beds. */
    cr_list lakes;   /* const cr_lake * */
} cr_waters;

static inline const cr_reach *cr_reach_at(const cr_waters *waters, size_t index)
{
    return ((const cr_reach *const *)waters->reaches.items)[index];
}

static inline const cr_reach *cr_wash_at(const cr_waters *waters, size_t index)
{
    return ((const cr_reach *const *)waters->washes.items)[index];
}

static inline const cr_lake *cr_lake_at(const cr_waters *waters, size_t index)
{
    return ((const cr_lake *const *)waters->lakes.items)[index];
}

/* The reaches whose water touches `area`, in world metres, and the lakes whose bounds do. Release
 * `waters` even if it fails. */
craton_status cr_find_waters(cr_query *query, cr_rect area, cr_waters *waters);
void cr_waters_release(cr_waters *waters);

/* The same, without the lakes. */
craton_status cr_find_reaches(cr_stream_network *network, cr_rect area, cr_waters *waters);

/* Adds them in the same order to empty `bodies`, in metres from `origin`, for
 * `cr_water_bodies_features`. `into` and `out_of` are -1 where that is not among them. */
craton_status cr_store_waters(const cr_waters *waters, cr_vec2 origin, cr_water_bodies *bodies,
                              craton_error *error);

/* Finds and stores the rivers and washes that touch `area`, without the lakes. */
craton_status cr_store_reaches(cr_query *query, cr_rect area, cr_vec2 origin,
                               cr_water_bodies *bodies);

#endif
