/* A lake's level is that of its lowest pass. So each sample of its rim gets a floor at that level,
 * and each on its way out a ceiling. Both fall away as paraboloids, which leaves a rounded bank or
 * valley, and not a wall or a slot. */
#include "water/lake_rims.h"

#include "water/breach.h"
#include "water/drainage.h"
#include "water/lakes.h"
#include "water/sea.h"

static const double min_depth = 1; /* Metres. */
static const double min_cells = 8;

/* A limit reaches this many metres, within a range of cells, and falls away by the last. */
static const double usual_reach = 40, least_reach_cells = 2, most_reach_cells = 16;
static const double fall_per_reach = 0.4;

static const double outflow_length = 300; /* Metres that are kept open. */

typedef struct rim_mapper {
    cr_raster raster; /* With `water` and `water_level` of its own. */
    cr_flow network;
    cr_water_bodies bodies;
    double reach;
} rim_mapper;

/* `sign` is 1 for floors and -1 for ceilings. */
static void limit_round(const rim_mapper *work, size_t sample, float level, double sign,
                        float *limits)
{
    const craton_heightmap *ground = work->raster.heightmap;
    cr_vec2 middle = cr_sample_position(ground, sample);
    cr_samples_box box = cr_samples_near(ground, middle.x, middle.z, work->reach);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t column = box.left; column <= box.right; column++) {
            size_t i = row * ground->width + column;
            double distance = cr_vec2_distance(cr_sample_position(ground, i), middle);
            double limit =
                CR_MIN(sign * (double)cr_heights(ground)[i],
                       sign * (double)level - fall_per_reach * distance * distance / work->reach);
            if (distance <= work->reach && limit > sign * (double)limits[i])
                limits[i] = (float)(sign * limit);
        }
    }
}

static void hold_rims(const rim_mapper *work, float *floors)
{
    const cr_raster *raster = &work->raster;
    for (uint32_t i = 0; i < work->network.count; i++) {
        if (raster->water[i])
            continue;
        float level = -HUGE_VALF;
        uint32_t neighbors[8];
        for (size_t j = cr_samples_round(raster->heightmap, i, neighbors); j-- > 0;)
            if (raster->water[neighbors[j]] == CRATON_WATER_LAKE)
                level = CR_MAX(level, raster->water_level[neighbors[j]]);
        if (level > -HUGE_VALF)
            limit_round(work, i, level, 1, floors);
    }
}

static size_t outlet_of(const rim_mapper *work, const craton_lake *lake)
{
    const craton_heightmap *ground = work->raster.heightmap;
    const uint32_t *receivers = work->network.receivers;
    size_t sample = cr_sample_at(ground, (double)lake->position[0], (double)lake->position[2]);
    while (work->raster.water[sample] && receivers[sample] != sample)
        sample = receivers[sample];
    return sample;
}

static void keep_outflow_open(const rim_mapper *work, size_t sample, float level, float *ceilings)
{
    const craton_heightmap *ground = work->raster.heightmap;
    const uint32_t *receivers = work->network.receivers;
    for (double length = 0; length < outflow_length && !work->raster.water[sample];) {
        limit_round(work, sample, level, -1, ceilings);
        if (receivers[sample] == sample)
            break;
        length += cr_vec2_distance(cr_sample_position(ground, sample),
                                   cr_sample_position(ground, receivers[sample]));
        sample = receivers[sample];
    }
}

static void map_limits(const rim_mapper *work, float *floors, float *ceilings)
{
    for (size_t i = 0; i < work->network.count; i++) {
        floors[i] = -HUGE_VALF;
        ceilings[i] = HUGE_VALF;
    }
    hold_rims(work, floors);
    craton_lake *lakes = work->bodies.lakes.items;
    for (size_t i = 0; i < work->bodies.lakes.count; i++) {
        size_t outlet = outlet_of(work, &lakes[i]);
        keep_outflow_open(work, outlet, lakes[i].position[1], ceilings);
        lakes[i].position[1] -= cr_breach_depth(work->network.area[outlet]);
    }
    for (size_t i = 0; i < work->network.count; i++)
        if (work->raster.water[i] == CRATON_WATER_LAKE)
            floors[i] = lakes[work->bodies.lake_map[i]].position[1];
}

static craton_status find_lakes(rim_mapper *work, uint64_t seed, float *filled, cr_scratch *memory,
                                craton_error *error)
{
    cr_raster *raster = &work->raster;
    const craton_heightmap *ground = raster->heightmap;
    CR_TRY(cr_flow_create(ground, memory, &work->network, error));
    raster->water = cr_scratch_zeros(memory, work->network.count, 1, error);
    raster->water_level = cr_scratch_zeros(memory, work->network.count, sizeof(float), error);
    work->bodies.lake_map = cr_scratch_zeros(memory, work->network.count, sizeof(uint32_t), error);
    if (!raster->water || !raster->water_level || !work->bodies.lake_map)
        return CRATON_ERROR_MEMORY;
    raster->flow = NULL;
    cr_flood_sea(raster, work->network.order);
    CR_TRY(cr_route_drainage(raster, seed, &work->network, filled, error));
    cr_lake_params params = {.min_area = min_cells * ground->spacing_x * ground->spacing_z,
                             .min_depth = min_depth,
                             .max_count = SIZE_MAX};
    return cr_place_lakes(raster, &params, filled, work->network.order, &work->bodies, error);
}

craton_status cr_map_lake_rims(const cr_raster *raster, uint64_t seed, float *floors,
                               float *ceilings, craton_error *error)
{
    cr_scratch memory = {.context = cr_raster_context(raster)};
    double cell = cr_longer_spacing(raster->heightmap);
    rim_mapper work = {
        .raster = *raster,
        .bodies = cr_water_bodies_begin(memory.context),
        .reach = cr_clamp(usual_reach, least_reach_cells * cell, most_reach_cells * cell)};
    craton_status status = find_lakes(&work, seed, floors, &memory, error);
    if (status == CRATON_OK)
        map_limits(&work, floors, ceilings);
    cr_water_bodies_release(&work.bodies);
    cr_scratch_release(&memory);
    return status;
}
