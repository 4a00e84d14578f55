/* Method: Matern's second hard-core process. Candidates come from a scatter that is much finer than
 * the spacing, so that even a narrow strip where the rule holds has some. Each that has room draws
 * a time of arrival, which is later the smaller its rule's value. It stays if none within the
 * spacing came earlier, and then with that value as its chance. */
#include "vegetation/prop_placement.h"

#include "core/draw.h"
#include "core/sort.h"
#include "raster/place_id.h"
#include "scatter/points.h"
#include "style/rule_set.h"
#include "vegetation/plant_instance.h"

#include <string.h>

/* Candidates lie this share of the spacing apart, and at most this many metres. */
static const double step_share = 0.125, widest_step = 40;
/* Metres from a prop's edge to water and to what is built. */
static const double gap = 2;
/* The least metres from its middle at which the slope under it is measured. */
static const double least_reach = 1;
static const double most_index_cells_along = 512;

enum { WHERE, SCALE, RULE_COUNT };
enum { BATCH_SIZE = 128, RIM_POINTS = 8 };

typedef struct candidate {
    cr_vec2 at;    /* In metres from the raster's origin, rounded as an instance's are. */
    cr_vec2 drawn; /* In world metres, before that. */
    double scale;
    uint64_t key;
    bool is_lucky;
} candidate;

typedef struct search {
    const cr_prop_placer *placer;
    const cr_prop_kind *kind;
    const cr_raster *raster;
    uint64_t seed;
    cr_rule_set rules;
    cr_list candidates;
    cr_list order; /* cr_keyed, by time of arrival. */
    cr_scratch memory;
} search;

static cr_vec2 scaled(cr_vec2 way, double factor)
{
    return (cr_vec2){way.x * factor, way.z * factor};
}

static double foot_radius(const search *work, const candidate *prop)
{
    return work->kind->shape.foot_radius * prop->scale;
}

static cr_vec2 gradient_under(const search *work, const candidate *prop)
{
    return cr_surface_gradient_at(work->raster, prop->at,
                                  CR_MAX(foot_radius(work, prop), least_reach));
}

/* From its middle. */
static cr_vec2 rim_point(int index, double radius)
{
    return scaled(cr_vec2_from_yaw(2 * CR_PI * index / (double)RIM_POINTS), radius);
}

/* From its middle to its rim. The gradient alone would find a crest level. */
static double steepest_grade(const search *work, const candidate *prop)
{
    double reach = CR_MAX(foot_radius(work, prop), least_reach);
    double middle = cr_raster_height_at(work->raster, prop->at.x, prop->at.z);
    cr_vec2 gradient = cr_surface_gradient_at(work->raster, prop->at, least_reach);
    double grade = cr_norm(gradient.x, gradient.z);
    for (int i = 0; i < RIM_POINTS; i++) {
        cr_vec2 out = rim_point(i, reach);
        double rim = cr_raster_height_at(work->raster, prop->at.x + out.x, prop->at.z + out.z);
        grade = CR_MAX(grade, fabs(rim - middle) / reach);
    }
    return grade;
}

static bool has_room(const search *work, const candidate *prop)
{
    return craton_atan2(steepest_grade(work, prop), 1) <= work->kind->max_slope &&
           cr_is_clear(work->placer->clearance, prop->at.x, prop->at.z,
                       work->kind->shape.radius * prop->scale + gap,
                       CR_FOOTPRINT_WATER | CR_FOOTPRINT_BUILT);
}

static craton_status consider(search *work, cr_vec2 position, const float values[RULE_COUNT],
                              craton_error *error)
{
    double chance = CR_MIN((double)values[WHERE], 1);
    if (chance <= 0)
        return CRATON_OK;
    cr_vec2 local = cr_raster_to_local(work->raster, position);
    float stored[2] = {(float)local.x, (float)local.z};
    candidate prop = {.at = {(double)stored[0], (double)stored[1]},
                      .drawn = position,
                      .key = cr_hash_position(position)};
    craton_random random = cr_stream(work->seed, "candidate", prop.key);
    double factor = cr_between(&random, work->kind->scale_range[0], work->kind->scale_range[1]);
    prop.scale = cr_clamp(factor * (double)values[SCALE], CR_LEAST_SCALE, CR_MOST_SCALE);
    prop.is_lucky = cr_chance(&random, chance);
    if (!has_room(work, &prop))
        return CRATON_OK;
    /* The bits of positive floats are in the order of their values. */
    float arrival = (float)cr_clamp(craton_random_uniform(&random) / chance, 0, 1e30);
    cr_keyed turn = {.index = (uint32_t)work->candidates.count};
    memcpy(&turn.key, &arrival, sizeof arrival);
    CR_TRY(cr_list_append(&work->order, &turn, 1, error));
    return cr_list_append(&work->candidates, &prop, 1, error);
}

static craton_status take_points(void *user, const cr_scatter_point *points, size_t count,
                                 craton_error *error)
{
    search *work = user;
    for (size_t next = 0; next < count;) {
        cr_vec2 places[BATCH_SIZE];
        float values[BATCH_SIZE][RULE_COUNT];
        size_t batch = 0;
        for (; next < count && batch < BATCH_SIZE; next++) {
            places[batch] = (cr_vec2){points[next].x, points[next].z};
            batch += cr_is_wild_land(work->raster, places[batch]);
        }
        CR_TRY(cr_rule_set_at(&work->rules, 0, places, batch, (float *)values, error));
        for (size_t i = 0; i < batch; i++)
            CR_TRY(consider(work, places[i], values[i], error));
    }
    return CRATON_OK;
}

static cr_vec2 towards_water(const cr_raster *raster, cr_vec2 at)
{
    const craton_heightmap *ground = raster->heightmap;
    const float *distances = raster->water_distance;
    if (!distances)
        return scaled(cr_surface_gradient_at(raster, at, widest_step), -1);
    double step = cr_longer_spacing(ground);
    return (cr_vec2){cr_map_at(ground, distances, at.x - step, at.z) -
                         cr_map_at(ground, distances, at.x + step, at.z),
                     cr_map_at(ground, distances, at.x, at.z - step) -
                         cr_map_at(ground, distances, at.x, at.z + step)};
}

static cr_vec2 towards_road(const cr_features *features, cr_vec2 at)
{
    cr_vec2 nearest = {0};
    for (size_t i = 0; i < features->road_point_count; i++) {
        cr_vec2 way = cr_vec2_sub(cr_vec2_xz(features->road_points[i].position), at);
        if (i == 0 || cr_vec2_dot(way, way) < cr_vec2_dot(nearest, nearest))
            nearest = way;
    }
    return nearest;
}

/* With nothing to face, it faces any way. */
static double choose_yaw(const search *work, const candidate *prop)
{
    const cr_features *features = &work->placer->site->features;
    cr_vec2 way = {0};
    double village_gap = 0;
    const craton_settlement *village = cr_nearest_village(features, prop->at, &village_gap);
    if (work->kind->facing == CR_FACING_YAW)
        return work->kind->yaw;
    if (work->kind->facing == CR_FACING_DOWNHILL)
        way = scaled(gradient_under(work, prop), -1);
    else if (work->kind->facing == CR_FACING_WATER)
        way = towards_water(work->raster, prop->at);
    else if (work->kind->facing == CR_FACING_ROAD)
        way = towards_road(features, prop->at);
    else if (work->kind->facing == CR_FACING_VILLAGE && village)
        way = cr_vec2_sub(cr_vec2_xz(village->position), prop->at);
    if (way.x != 0 || way.z != 0)
        return cr_vec2_yaw(way);
    craton_random random = cr_stream(work->seed, "yaw", prop->key);
    return cr_jitter(&random, CR_PI);
}

/* The highest at which neither the middle nor the rim of its tilted foot is above the ground. */
static double resting_height(const search *work, const candidate *prop, cr_vec2 tilt)
{
    double height = cr_raster_height_at(work->raster, prop->at.x, prop->at.z);
    for (int i = 0; i < RIM_POINTS; i++) {
        cr_vec2 out = rim_point(i, foot_radius(work, prop));
        double ground = cr_raster_height_at(work->raster, prop->at.x + out.x, prop->at.z + out.z);
        height = CR_MIN(height, ground - cr_vec2_dot(tilt, out));
    }
    return height;
}

static cr_placed_prop stand(const search *work, const candidate *prop, double yaw)
{
    cr_vec2 tilt = scaled(gradient_under(work, prop), work->kind->slope_alignment);
    float scale = (float)prop->scale;
    cr_placed_prop placed = {
        .instance = {.position = {(float)prop->at.x, (float)resting_height(work, prop, tilt),
                                  (float)prop->at.z},
                     .scale = {scale, scale, scale}},
        .drawn = prop->drawn,
        .yaw = yaw == CRATON_AUTO ? choose_yaw(work, prop) : yaw,
        .scale = prop->scale,
        .clearing = CR_MAX(work->kind->clear, work->kind->shape.radius * prop->scale),
        .key = prop->key,
        .kind = (uint32_t)(work->kind - work->placer->props->kinds)};
    cr_set_tilted_rotation(tilt, placed.yaw / 2, placed.instance.rotation);
    return placed;
}

/* `earlier` holds those that came before it. */
static bool is_crowded(const search *work, const cr_spatial_hash *earlier, const candidate *prop,
                       double spacing)
{
    const candidate *all = work->candidates.items;
    cr_spatial_query query = cr_spatial_query_begin(earlier, cr_rect_around(prop->at, spacing), 1);
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);)
        if (cr_vec2_distance(all[i].at, prop->at) < spacing)
            return true;
    return false;
}

static craton_status keep_earliest(search *work, double spacing, cr_list *props,
                                   craton_error *error)
{
    const candidate *all = work->candidates.items;
    size_t count = work->candidates.count;
    for (size_t i = 0; i < count; i++) /* Whatever the spacing, no two overlap. */
        spacing = CR_MAX(spacing, 2 * work->kind->shape.radius * all[i].scale);
    cr_rect bounds = cr_raster_bounds(work->raster);
    double side = CR_MAX(cr_rect_width(bounds), cr_rect_depth(bounds));
    double cell = CR_MAX(spacing, side / most_index_cells_along);
    uint32_t cells = (uint32_t)ceil(side / cell);
    cr_spatial_hash earlier = cr_spatial_hash_begin(cell, cells, cells);
    CR_TRY(cr_spatial_hash_allocate(&earlier, count, &work->memory, error));
    CR_TRY(cr_sort_keyed(&work->order, error));
    const cr_keyed *order = work->order.items;
    for (size_t i = 0; i < count; i++) {
        const candidate *prop = &all[order[i].index];
        if (prop->is_lucky && !is_crowded(work, &earlier, prop, spacing)) {
            cr_placed_prop placed = stand(work, prop, CRATON_AUTO);
            placed.id = cr_place_id_at(CR_PLACE_PROP, cr_seed_for(0, work->kind->name),
                                       cr_raster_to_world(work->raster, prop->at));
            CR_TRY(cr_list_append(props, &placed, 1, error));
        }
        cr_spatial_hash_insert(&earlier, order[i].index, cr_rect_around(prop->at, 0), 1);
    }
    return CRATON_OK;
}

static craton_status place(search *work, cr_list *props, craton_error *error)
{
    const cr_prop_placer *placer = work->placer;
    const cr_rule rules[RULE_COUNT] = {[WHERE] = work->kind->where, [SCALE] = work->kind->scale};
    CR_TRY(cr_rule_set_compile(placer->site, rules, RULE_COUNT, 1, &work->rules, error));
    double spacing = work->kind->spacing / sqrt(placer->density);
    double step = CR_MAX(CR_MIN(step_share * spacing, widest_step), placer->finest_step);
    cr_rect bounds = placer->area ? *placer->area : cr_raster_bounds(work->raster);
    cr_vec2 origin = work->raster->origin;
    cr_rect area = {origin.x + bounds.west, origin.z + bounds.north, origin.x + bounds.east,
                    origin.z + bounds.south};
    CR_TRY(cr_scatter_far_points(props->context, work->seed, step, area, take_points, work, error));
    return keep_earliest(work, spacing, props, error);
}

static search search_for(const cr_prop_placer *placer, uint32_t kind)
{
    craton_context *context = placer->site->work->context;
    return (search){.placer = placer,
                    .kind = &placer->props->kinds[kind],
                    .raster = &placer->site->raster,
                    .seed = cr_seed_for(placer->seed, placer->props->kinds[kind].name),
                    .candidates = CR_LIST(context, candidate),
                    .order = CR_LIST(context, cr_keyed),
                    .memory = {.context = context}};
}

bool cr_prop_has_room(const cr_prop_placer *placer, const cr_placed_prop *prop, cr_vec2 at)
{
    search work = search_for(placer, prop->kind);
    return has_room(&work, &(candidate){.at = at, .scale = prop->scale});
}

void cr_stand_prop(const cr_prop_placer *placer, cr_vec2 at, double yaw, cr_placed_prop *prop)
{
    search work = search_for(placer, prop->kind);
    uint64_t id = prop->id;
    *prop = stand(&work, &(candidate){at, prop->drawn, prop->scale, prop->key, true}, yaw);
    prop->id = id;
}

craton_status cr_place_props(const cr_prop_placer *placer, uint32_t kind, cr_list *props,
                             craton_error *error)
{
    search work = search_for(placer, kind);
    craton_status status = place(&work, props, error);
    cr_rule_set_release(&work.rules);
    cr_list_release(&work.candidates);
    cr_list_release(&work.order);
    cr_scratch_release(&work.memory);
    return status;
}

cr_footprint cr_prop_clearing(const cr_placed_prop *prop)
{
    const float *at = prop->instance.position;
    float radius = (float)prop->clearing;
    return (cr_footprint){
        {at[0], at[2]}, {at[0], at[2]}, {radius, radius}, .kind = CR_FOOTPRINT_CLEARING};
}

cr_footprint cr_prop_body(const cr_style_props *props, const cr_placed_prop *prop)
{
    cr_placed_prop bare = *prop;
    bare.clearing = props->kinds[prop->kind].shape.radius * prop->scale;
    return cr_prop_clearing(&bare);
}
