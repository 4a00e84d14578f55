/* Matérn's second process: hashed points, of which each is kept unless one of higher rank is near.
 * That needs no ground, and shows no lattice. A point that is kept ranks some spots round it on
 * coarse ground, and takes the first that is open on the true ground, or none. */
#include "endless/places/entrances.h"

#include "core/draw.h"
#include "core/sort.h"
#include "endless/guides.h"
#include "endless/roads/through_roads.h"
#include "endless/villages/seats.h"
#include "endless/villages/sites.h"
#include "endless/water/bodies.h"
#include "endless/water/ground.h"
#include "props/dungeon_entrance.h"
#include "raster/open_ground.h"
#include "raster/place_id.h"
#include "world/dungeon_site.h"
#include "world/guided/run.h"

/* Metres. */
#define STRAY 100.0 /* From a point to its spots. */
#define POINT_SPACING (CR_ENTRANCE_SPACING + 2 * STRAY)
static const double cell_size = POINT_SPACING;
static const double village_gap = 30; /* Beyond a seat's reach. */
static const double least_road_gap = CR_ROADSIDE + 2 * CR_ENTRANCE_RADIUS + 4;
static const double prominence_reach = 40;
static const double full_prominence = 6;
static const double least_water_distance = 24;

static const cr_open_ground wanted = {CR_ENTRANCE_RADIUS + 2, 0.22};

enum { POINTS_PER_CELL = 6, SPOTS = 32, MOST_TRIES = 4, COARSE_LOD = 3, RANKS = 1000 };

typedef struct point {
    cr_vec2 at;
    uint64_t rank; /* Also its seed. */
} point;

static point point_of(const craton_endless_world *world, int64_t x, int64_t z, uint32_t index)
{
    uint64_t cell = cr_seed_at(cr_seed_at(world->options.seed, (uint64_t)x), (uint64_t)z);
    craton_random random = cr_stream(cell, "entrances", index);
    point made;
    made.at.x = ((double)x + craton_random_uniform(&random)) * cell_size;
    made.at.z = ((double)z + craton_random_uniform(&random)) * cell_size;
    made.rank = craton_random_next(&random);
    return made;
}

static bool is_kept(const craton_endless_world *world, int64_t x, int64_t z, point own)
{
    for (uint32_t i = 0; i < 9 * POINTS_PER_CELL; i++) {
        point other = point_of(world, x + i % 3 - 1, z + i / 3 % 3 - 1, i / 9);
        if (other.rank > own.rank && cr_vec2_distance(other.at, own.at) < POINT_SPACING)
            return false;
    }
    return true;
}

/* Siting */

typedef struct search {
    cr_query *query;
    point own;
    cr_scratch memory;
    cr_list seats, order;
    cr_vec2 spots[SPOTS];
} search;

static bool is_in_a_village(const search *work, cr_vec2 at)
{
    for (size_t i = 0; i < work->seats.count; i++) {
        const cr_village_seat *seat = cr_seat_at(&work->seats, i);
        if (cr_vec2_distance(seat->at, at) < seat->reach + village_gap)
            return true;
    }
    return false;
}

/* From 0, for a level rise, upwards. */
static double cost_of(const cr_raster *coarse, cr_vec2 at)
{
    double east = cr_raster_height_at(coarse, at.x + prominence_reach, at.z);
    double west = cr_raster_height_at(coarse, at.x - prominence_reach, at.z);
    double south = cr_raster_height_at(coarse, at.x, at.z + prominence_reach);
    double north = cr_raster_height_at(coarse, at.x, at.z - prominence_reach);
    double prominence = cr_raster_height_at(coarse, at.x, at.z) - (east + west + south + north) / 4;
    double grade = cr_norm(east - west, south - north) / (2 * prominence_reach);
    return 1 - cr_clamp(prominence / full_prominence, -1, 1) + CR_MIN(grade / wanted.max_grade, 9);
}

static craton_status rank_spots(search *work, const cr_raster *coarse)
{
    craton_random random = cr_stream(work->own.rank, "spots", 0);
    for (uint32_t i = 0; i < SPOTS; i++) {
        double yaw = cr_jitter(&random, CR_PI);
        double out = STRAY * sqrt(craton_random_uniform(&random));
        work->spots[i] = cr_vec2_step(work->own.at, cr_vec2_from_yaw(yaw), out);
        cr_vec2 at = cr_raster_to_local(coarse, work->spots[i]);
        size_t sample = cr_sample_at(coarse->heightmap, at.x, at.z);
        if ((double)coarse->water_distance[sample] < least_water_distance ||
            cr_is_wet(coarse, sample) || is_in_a_village(work, work->spots[i]))
            continue;
        cr_keyed entry = {(uint32_t)((double)RANKS * cost_of(coarse, at)), i};
        CR_TRY(cr_list_append(&work->order, &entry, 1, work->query->error));
    }
    return cr_sort_keyed(&work->order, work->query->error);
}

static craton_status judge_raster(search *work, cr_window window, cr_raster *raster, cr_vec2 spot,
                                  bool *is_open)
{
    cr_query *query = work->query;
    size_t count = cr_box_count(window.box);
    raster->water = cr_scratch_zeros(&work->memory, count, 2, query->error);
    if (!raster->water)
        return CRATON_ERROR_MEMORY;
    raster->fixed_ground = raster->water + count;
    CR_TRY(cr_read_natural_ground(query, window, raster));
    CR_TRY(cr_mark_sites(query, window, raster));
    *is_open = cr_is_gentle_ground(raster, cr_raster_to_local(raster, spot), wanted);
    for (size_t i = 0; i < count; i++)
        *is_open = *is_open && !cr_is_wet(raster, i) && !raster->fixed_ground[i];
    return CRATON_OK;
}

static craton_status judge_ground(search *work, cr_endless_entrance *entrance, bool *is_open)
{
    cr_rect area = cr_rect_around(entrance->at, wanted.radius);
    cr_window window = cr_window_over(area, 0);
    cr_raster raster;
    CR_TRY(cr_window_raster(work->query, window, &raster));
    craton_status status = judge_raster(work, window, &raster, entrance->at, is_open);
    if (status == CRATON_OK) {
        cr_vec2 at = cr_raster_to_local(&raster, entrance->at);
        entrance->height = cr_raster_height_at(&raster, at.x, at.z);
        entrance->yaw = (double)cr_entrance_plot_on(&raster, at).yaw;
    }
    craton_heightmap_release(raster.heightmap);
    if (status != CRATON_OK || !*is_open)
        return status;
    cr_waters waters;
    status = cr_find_waters(work->query, area, &waters);
    *is_open = waters.reaches.count + waters.washes.count == 0;
    cr_waters_release(&waters);
    return status;
}

static craton_status measure_road_gap(cr_query *query, cr_endless_entrance *entrance)
{
    double gap = DBL_MAX;
    cr_list works;
    craton_status status =
        cr_find_through_roads(query, cr_rect_around(entrance->at, CR_ENTRANCE_ROAD_SEARCH), &works);
    for (size_t i = 0; i < works.count; i++) {
        const cr_roadworks *own = cr_roadworks_at(&works, i);
        for (const cr_endless_road *road = own->roads; road != own->roads + own->road_count; road++)
            for (size_t k = 0; k < road->features.road_point_count; k++)
                gap = CR_MIN(gap, cr_vec2_distance(cr_road_point(road, k), entrance->at) -
                                      road->info.width / 2);
    }
    cr_list_release(&works);
    entrance->road_gap = gap <= CR_ENTRANCE_ROAD_SEARCH ? gap : DBL_MAX;
    return status;
}

static craton_status site_entrance(search *work, uint64_t id, cr_endless_entrance *found)
{
    cr_query *query = work->query;
    cr_rect area = cr_rect_around(work->own.at, STRAY + prominence_reach);
    CR_TRY(cr_find_seats(query, area, &work->seats));
    cr_raster coarse = {0};
    craton_status status =
        cr_natural_raster(query, cr_window_over(area, COARSE_LOD), &work->memory, &coarse);
    if (status == CRATON_OK)
        status = rank_spots(work, &coarse);
    craton_heightmap_release(coarse.heightmap);
    CR_TRY(status);
    for (size_t i = 0; i < CR_MIN(work->order.count, MOST_TRIES) && !found->id; i++) {
        cr_endless_entrance tried = {.id = id,
                                     .at = work->spots[((cr_keyed *)work->order.items)[i].index]};
        bool is_open = false;
        CR_TRY(judge_ground(work, &tried, &is_open));
        if (is_open)
            CR_TRY(measure_road_gap(query, &tried));
        if (is_open && tried.road_gap >= least_road_gap)
            *found = tried;
    }
    return CRATON_OK;
}

static craton_status make_entrance(void *user, cr_cache_key key, cr_cache_value *value)
{
    search *work = user;
    cr_endless_entrance *made =
        cr_allocate(work->query->context, 1, sizeof *made, work->query->error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *made = (cr_endless_entrance){0};
    *value = (cr_cache_value){made, sizeof *made, cr_free};
    craton_status status = site_entrance(work, (uint64_t)key.x, made);
    cr_scratch_release(&work->memory);
    cr_list_release(&work->seats);
    cr_list_release(&work->order);
    return status;
}

static craton_status offer_point(cr_query *query, point own, cr_rect area, cr_list *entrances)
{
    uint64_t id = cr_place_id(CR_PLACE_DUNGEON, own.rank);
    if (cr_is_removal(cr_endless_edit(query->world, id)))
        return CRATON_OK;
    search work = {query, own, .memory = {.context = query->context},
                   .order = CR_LIST(query->context, cr_keyed)};
    /* Ids alone may repeat, somewhere in so large a world. */
    cr_cache_key key = {(int64_t)id, (int64_t)own.at.x, CR_LAYER_ENTRANCES, CR_PART_ENTRANCE};
    const void *data = NULL;
    CR_TRY(cr_cache_get(&query->cache, key, make_entrance, &work, &data));
    const cr_endless_entrance *entrance = data;
    if (!entrance->id || !cr_rect_contains(area, entrance->at))
        return CRATON_OK;
    return cr_list_append(entrances, entrance, 1, query->error);
}

craton_status cr_find_entrances(cr_query *query, cr_rect area, cr_list *entrances)
{
    *entrances = CR_LIST(query->context, cr_endless_entrance);
    cr_rect wide = cr_rect_expand(area, STRAY);
    int64_t right = (int64_t)floor(wide.east / cell_size);
    int64_t bottom = (int64_t)floor(wide.south / cell_size);
    for (int64_t z = (int64_t)floor(wide.north / cell_size); z <= bottom; z++) {
        for (int64_t x = (int64_t)floor(wide.west / cell_size); x <= right; x++) {
            for (uint32_t i = 0; i < POINTS_PER_CELL; i++) {
                point own = point_of(query->world, x, z, i);
                if (cr_rect_contains(wide, own.at) && is_kept(query->world, x, z, own))
                    CR_TRY(offer_point(query, own, area, entrances));
            }
        }
    }
    return CRATON_OK;
}

craton_status cr_list_entrance_footprints(cr_query *query, cr_rect area, cr_vec2 origin,
                                          cr_list *footprints)
{
    cr_list entrances;
    craton_status status =
        cr_find_entrances(query, cr_rect_expand(area, wanted.radius), &entrances);
    for (size_t i = 0; i < entrances.count && status == CRATON_OK; i++) {
        cr_vec2 at = cr_vec2_sub(cr_entrance_at(&entrances, i)->at, origin);
        float radius = (float)wanted.radius;
        cr_footprint disc = {{(float)at.x, (float)at.z},
                             {(float)at.x, (float)at.z},
                             {radius, radius},
                             .kind = CR_FOOTPRINT_BUILDING};
        status = cr_list_append(footprints, &disc, 1, query->error);
    }
    cr_list_release(&entrances);
    return status;
}
