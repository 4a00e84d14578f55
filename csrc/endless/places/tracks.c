#include "endless/places/tracks.h"

#include "endless/places/entrances.h"
#include "endless/roads/spur.h"
#include "props/dungeon_entrance.h"
#include "raster/place_id.h"

/* Metres that a track may lie beyond the nearest road, to wind down to it. */
static const double slack = 60;

typedef struct request {
    cr_query *query;
    const cr_endless_entrance *entrance;
} request;

/* From the entrance's middle, with its earthworks. */
static double reach_of(double road_gap)
{
    return CR_ENTRANCE_RADIUS + road_gap + slack + CR_ROADSIDE;
}

static craton_status make_track(void *user, cr_cache_key key, cr_cache_value *value)
{
    (void)key;
    const request *asked = user;
    const cr_endless_entrance *entrance = asked->entrance;
    cr_roadworks *works = cr_roadworks_create(asked->query->context, asked->query->error);
    if (!works)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){works, 0, cr_roadworks_free};
    cr_vec2 facing = cr_vec2_from_yaw(entrance->yaw);
    cr_spur spur = {.id = cr_place_id_in(CR_PLACE_ROAD, entrance->id, 0),
                    .at = cr_vec2_step(entrance->at, facing, CR_ENTRANCE_RADIUS),
                    .reach = entrance->road_gap + slack,
                    .direction = facing,
                    .kept_clear = CR_ENTRANCE_RADIUS};
    CR_TRY(cr_build_spur(asked->query, &spur, works));
    value->size = works->size;
    /* To a road, the entrance is a site. */
    if (works->road_count > 0 && works->roads->features.roads->start == CRATON_FREE_END) {
        ((craton_road *)works->roads->features.roads)->start = CRATON_SITE_END;
        works->roads->info.start_place = entrance->id;
    }
    return CRATON_OK;
}

static craton_status add_track(request asked, cr_rect area, cr_list *works)
{
    const cr_endless_entrance *entrance = asked.entrance;
    if (entrance->road_gap == DBL_MAX ||
        !cr_rect_touches(area, cr_rect_around(entrance->at, reach_of(entrance->road_gap))))
        return CRATON_OK;
    cr_cache_key key = {(int64_t)entrance->id, (int64_t)entrance->at.x, CR_LAYER_ENTRANCES,
                        CR_PART_TRACK};
    const void *track = NULL;
    CR_TRY(cr_cache_get(&asked.query->cache, key, make_track, &asked, &track));
    return cr_add_roadworks(works, track, area, asked.query->error);
}

craton_status cr_add_tracks(cr_query *query, cr_rect area, cr_list *works)
{
    cr_list entrances;
    craton_status status = cr_find_entrances(
        query, cr_rect_expand(area, reach_of(CR_ENTRANCE_ROAD_SEARCH)), &entrances);
    for (size_t i = 0; i < entrances.count && status == CRATON_OK; i++)
        status = add_track((request){query, cr_entrance_at(&entrances, i)}, area, works);
    cr_list_release(&entrances);
    return status;
}
