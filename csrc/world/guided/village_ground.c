#include "world/guided/village_ground.h"

#include "craton/guides_roads.h"
#include "raster/distance_transform.h"
#include "world/guided/run.h"
#include "world/villages.h"

/* Metres. */
#define USUAL_ROAD_WIDTH 4.0
#define ROAD_VERGE 2.5
#define ROADWAY_STEP 12.0 /* The longest shape, so that each spans few cells of the index. */
#define FAR 1e6
#define LEVEL_TOLERANCE 0.002

static craton_status measure(const cr_village_planner *planner, const uint8_t *sources,
                             cr_scratch *work, const float **distances)
{
    const craton_heightmap *ground = planner->raster.heightmap;
    float *map = cr_scratch_allocate(work, cr_heightmap_count(ground), sizeof *map, planner->error);
    if (!map)
        return CRATON_ERROR_MEMORY;
    cr_distance_transform transform = {.ground = ground, .sources = sources};
    CR_TRY(cr_distance_begin(&transform, planner->error));
    cr_distance_finish(&transform, (float)FAR, map);
    *distances = map;
    return CRATON_OK;
}

static bool is_level(const craton_heightmap *ground, size_t sample)
{
    size_t column = sample % ground->width;
    size_t row = sample / ground->width;
    if (column == 0 || row == 0 || column + 1 == ground->width || row + 1 == ground->height)
        return false;
    const float *heights = cr_heights(ground);
    const size_t sides[] = {sample - 1, sample + 1, sample - ground->width, sample + ground->width};
    for (size_t i = 0; i < CR_COUNT(sides); i++)
        if ((double)fabsf(heights[sides[i]] - heights[sample]) > LEVEL_TOLERANCE)
            return false;
    return true;
}

/* Ground that a brush has flattened needs no change to be built on, and may be meant for that. */
craton_status cr_measure_fixed_ground(cr_village_planner *planner, cr_scratch *work)
{
    const cr_raster *raster = &planner->raster;
    if (!raster->fixed_ground)
        return CRATON_OK;
    CR_TRY(measure(planner, raster->fixed_ground, work, &planner->fixed_distance));
    size_t count = cr_heightmap_count(raster->heightmap);
    uint8_t *uneven = cr_scratch_allocate(work, count, 1, planner->error);
    if (!uneven)
        return CRATON_ERROR_MEMORY;
    bool has_level = false;
    for (size_t i = 0; i < count; i++) {
        bool is_open = cr_is_fixed(raster, i, CRATON_GROUND_FLATTENED) &&
                       !cr_is_fixed(raster, i, CRATON_GROUND_KEPT_CLEAR) &&
                       is_level(raster->heightmap, i);
        uneven[i] = raster->fixed_ground[i] && !is_open;
        has_level |= is_open;
    }
    planner->uneven_fixed_distance = planner->fixed_distance;
    return has_level ? measure(planner, uneven, work, &planner->uneven_fixed_distance) : CRATON_OK;
}

/* A road that ends in one of the planner's villages leads to that, and not through its houses. */
static cr_shape2 village_round(const craton_world *world, cr_vec2 end)
{
    const cr_village_set *twins = cr_world_villages(cr_world_unguided(world));
    for (size_t i = 0; i < twins->villages.count; i++) {
        const cr_village_layout *village = cr_village_at(twins, i);
        if (cr_vec2_distance(village->center, end) < village->radius)
            return cr_disc_at(village->center, village->radius);
    }
    return cr_disc_at(end, 0);
}

/* Cuts a segment to the part that lies in a rectangle. False if none does. */
static bool clip(cr_rect bounds, cr_vec2 *from, cr_vec2 *to)
{
    const double starts[2] = {from->x, from->z};
    const double runs[2] = {to->x - from->x, to->z - from->z};
    const double sides[2][2] = {{bounds.west, bounds.east}, {bounds.north, bounds.south}};
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 2; axis++) {
        if (runs[axis] == 0 && (starts[axis] < sides[axis][0] || starts[axis] > sides[axis][1]))
            return false;
        if (runs[axis] == 0)
            continue;
        double low = (sides[axis][0] - starts[axis]) / runs[axis];
        double high = (sides[axis][1] - starts[axis]) / runs[axis];
        first = CR_MAX(first, CR_MIN(low, high));
        last = CR_MIN(last, CR_MAX(low, high));
    }
    if (first >= last)
        return false;
    cr_vec2 start = cr_vec2_lerp(*from, *to, first);
    *to = cr_vec2_lerp(*from, *to, last);
    *from = start;
    return true;
}

static craton_status reserve_segment(const cr_village_planner *planner, cr_vec2 from, cr_vec2 to,
                                     double width, const cr_shape2 ends[2])
{
    if (!clip(planner->bounds, &from, &to))
        return CRATON_OK;
    double step = CR_MAX(ROADWAY_STEP, planner->cell_size);
    int pieces = (int)(cr_vec2_distance(from, to) / step) + 1;
    for (int i = 0; i < pieces; i++) {
        cr_shape2 piece = cr_box_between(cr_vec2_lerp(from, to, (double)i / pieces),
                                         cr_vec2_lerp(from, to, (i + 1.0) / pieces), width);
        if (!cr_shape2_overlap(&piece, &ends[0]) && !cr_shape2_overlap(&piece, &ends[1]))
            CR_TRY(cr_occupancy_add(&planner->set->roadways, piece, planner->error));
    }
    return CRATON_OK;
}

craton_status cr_reserve_roadway(const cr_village_planner *planner,
                                 const craton_road_guide_options *road, const cr_shape2 ends[2])
{
    const cr_vec2 *points = (const void *)road->points.values;
    double width = (road->width == CRATON_AUTO ? USUAL_ROAD_WIDTH : road->width) + 2 * ROAD_VERGE;
    for (size_t i = 1; i < road->points.count; i++)
        CR_TRY(reserve_segment(planner, cr_raster_to_local(&planner->raster, points[i - 1]),
                               cr_raster_to_local(&planner->raster, points[i]), width, ends));
    return cr_job_advance(planner->job, 0, planner->error);
}

craton_status cr_reserve_guided_ground(const craton_world *world, cr_village_planner *planner,
                                       cr_scratch *work)
{
    CR_EACH_GUIDE (guide, world->guides, CRATON_GUIDE_ROAD) {
        const craton_road_guide_options *road = guide->options;
        const cr_vec2 *points = (const void *)road->points.values;
        if (road->points.count == 0 || cr_is_removal(cr_find_edit(world->guides, guide->id)))
            continue;
        const cr_shape2 ends[2] = {village_round(world, points[0]),
                                   village_round(world, points[road->points.count - 1])};
        CR_TRY(cr_reserve_roadway(planner, road, ends));
    }
    return cr_measure_fixed_ground(planner, work);
}
