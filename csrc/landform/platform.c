/* The apron does not replace the ground, but scales its height above the level, from nothing at the
 * platform to all of it at the apron's foot. So the gullies and spurs that erosion made run on up
 * to the platform. Noise moves the apron's top and foot, so that neither follows the drawn shape.
 * Aprons that overlap give a weighted mean, with weights that grow without bound at each platform.
 */
#include "landform/platform.h"

#include "core/heap.h"
#include "field/patch_noise.h"

/* Metres above the sea, or above the rim of a hollow. */
static const double sea_freeboard = 1.5;
static const double rim_freeboard = 0.5;

/* A way downhill that gets this many metres, or cells, from a platform counts as draining it. */
static const double drain_reach = 600;
static const double most_drain_cells = 250;

/* An apron's usual width is the first, in metres, and the second for each metre of cut or fill
 * at the platform's edge. */
static const double least_apron = 12;
static const double apron_run = 2.8;
static const double widest_apron = 150;
static const double apron_variation = 0.4; /* Either way, as a share of that. */

/* Level ground strays past the edge by up to this share of the radius, and these metres. */
static const double stray_share = 0.5;
static const double most_stray = 28;

/* The depth of the gullies in an apron, as a share of its cut or fill, and their spacing as a share
 * of its width. */
static const double gully_depth = 0.22;
static const double gully_spacing = 0.6;
static const double gully_length = 6; /* In spacings. */

/* The share of its width over which an apron's top is rounded. Below that it is concave. */
static const double shoulder_share = 0.16;

/* Floors and ceilings give way where they would leave a bank steeper than this at the edge. */
static const double steepest_bank = 0.8;

static const float level_weight = 1e30F;
static const double most_apron_weight = 1e6;

double cr_platform_distance(const cr_platform *platform, cr_vec2 at, double limit)
{
    if (platform->edges.count == 0)
        return cr_clamp(cr_vec2_distance(at, platform->center) - platform->radius, -limit, limit);
    double distance = cr_segment_tree_distance(&platform->edges, at, limit, NULL);
    return cr_segment_tree_encloses(&platform->edges, at) ? -distance : distance;
}

/* A cell that the platform touches has all its corners within this of it. */
static double pad_of(const craton_heightmap *ground)
{
    return cr_norm(ground->spacing_x, ground->spacing_z);
}

/* The samples within a margin of a platform, row by row. */
typedef struct sample_walk {
    const craton_heightmap *ground;
    const cr_platform *platform;
    double margin;
    cr_samples_box box;
    uint32_t column, row; /* Of the next. */
    size_t sample;
    cr_vec2 at;
    double distance;
} sample_walk;

static sample_walk walk_near(const cr_raster *raster, const cr_platform *platform, double margin)
{
    cr_samples_box box = cr_samples_near(raster->heightmap, platform->center.x, platform->center.z,
                                         platform->radius + margin);
    return (sample_walk){.ground = raster->heightmap,
                         .platform = platform,
                         .margin = margin,
                         .box = box,
                         .column = box.left,
                         .row = box.top};
}

static bool step(sample_walk *walk)
{
    while (walk->row <= walk->box.bottom) {
        walk->sample = (size_t)walk->row * walk->ground->width + walk->column;
        walk->at = (cr_vec2){cr_x_of(walk->ground, walk->column), cr_z_of(walk->ground, walk->row)};
        if (walk->column++ == walk->box.right) {
            walk->column = walk->box.left;
            walk->row++;
        }
        walk->distance = cr_platform_distance(walk->platform, walk->at, walk->margin);
        if (walk->distance < walk->margin)
            return true;
    }
    return false;
}

/* Draining: a flood from the platform's rim, lowest ground first, until it finds a way out. */

typedef struct flood {
    const cr_raster *raster;
    cr_samples_box box;
    uint8_t *is_reached; /* For each sample of the box. */
    cr_list heap;
} flood;

static bool reach_sample(const flood *water, size_t sample)
{
    uint32_t width = water->raster->heightmap->width;
    size_t inside = (sample / width - water->box.top) * (water->box.right - water->box.left + 1) +
                    sample % width - water->box.left;
    bool is_new = !water->is_reached[inside];
    water->is_reached[inside] = true;
    return is_new;
}

static bool is_way_out(const flood *water, uint32_t sample)
{
    uint32_t column = sample % water->raster->heightmap->width;
    uint32_t row = sample / water->raster->heightmap->width;
    return column == water->box.left || column == water->box.right || row == water->box.top ||
           row == water->box.bottom || cr_is_below_sea(water->raster, sample);
}

static craton_status find_spill(flood *water, const cr_platform *platform, double *spill,
                                craton_error *error)
{
    const craton_heightmap *ground = water->raster->heightmap;
    const float *heights = cr_heights(ground);
    for (sample_walk walk = walk_near(water->raster, platform, 2 * pad_of(ground)); step(&walk);)
        if (reach_sample(water, walk.sample) && walk.distance >= pad_of(ground))
            CR_TRY(cr_heap_push(&water->heap, (double)heights[walk.sample], (uint32_t)walk.sample,
                                error));
    while (water->heap.count > 0) {
        cr_heap_item lowest = cr_heap_pop(&water->heap);
        *spill = CR_MAX(*spill, lowest.key);
        if (is_way_out(water, lowest.index))
            break;
        uint32_t round[8];
        for (size_t i = cr_samples_round(ground, lowest.index, round); i-- > 0;)
            if (reach_sample(water, round[i]))
                CR_TRY(cr_heap_push(&water->heap, (double)heights[round[i]], round[i], error));
    }
    return CRATON_OK;
}

static craton_status lift_out_of_hollow(const cr_raster *raster, cr_platform *platform,
                                        craton_error *error)
{
    double pad = pad_of(raster->heightmap);
    double reach = CR_MIN(drain_reach, most_drain_cells * cr_longer_spacing(raster->heightmap));
    cr_scratch work = {.context = cr_raster_context(raster)};
    flood water = {.raster = raster,
                   .box = walk_near(raster, platform, 2 * pad + reach).box,
                   .heap = CR_LIST(work.context, cr_heap_item)};
    water.is_reached = cr_scratch_zeros(&work, water.box.bottom - water.box.top + 1,
                                        water.box.right - water.box.left + 1, error);
    double spill = -HUGE_VAL;
    craton_status status =
        water.is_reached ? find_spill(&water, platform, &spill, error) : CRATON_ERROR_MEMORY;
    if (spill > platform->level)
        platform->level = spill + rim_freeboard;
    cr_list_release(&water.heap);
    cr_scratch_release(&work);
    return status;
}

craton_status cr_plan_platform(const cr_raster *raster, cr_platform *platform, bool *is_on_raster,
                               craton_error *error)
{
    const float *heights = cr_heights(raster->heightmap);
    double sum = 0;
    double count = 0;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    double highest_floor = -HUGE_VAL;
    for (sample_walk walk = walk_near(raster, platform, pad_of(raster->heightmap)); step(&walk);) {
        double height = (double)heights[walk.sample];
        sum += height;
        count++;
        if (platform->floors)
            highest_floor = CR_MAX(highest_floor, (double)platform->floors[walk.sample]);
        if (walk.distance > -walk.margin) {
            low = CR_MIN(low, height);
            high = CR_MAX(high, height);
        }
    }
    *is_on_raster = count > 0;
    if (count == 0)
        return CRATON_OK;
    bool is_given = platform->level != CRATON_AUTO;
    if (!is_given) {
        platform->level = sum / count; /* It cuts as much as it fills. */
        CR_TRY(lift_out_of_hollow(raster, platform, error));
        platform->level = CR_MAX(platform->level, highest_floor + rim_freeboard);
    }
    if (cr_raster_has_sea(raster))
        platform->level =
            CR_MAX(platform->level, raster->sea_level + (is_given ? rim_freeboard : sea_freeboard));
    double earthworks = CR_MAX(CR_MAX(high - platform->level, platform->level - low), 0);
    platform->apron_width = CR_MIN(least_apron + apron_run * earthworks, widest_apron);
    return CRATON_OK;
}

/* Building */

static double stray_of(const cr_platform *platform)
{
    return CR_MIN(stray_share * platform->radius, most_stray);
}

double cr_platform_reach(const cr_raster *raster, const cr_platform *platform)
{
    return pad_of(raster->heightmap) + stray_of(platform) +
           (1 + apron_variation) * platform->apron_width;
}

static double noise_at(const cr_platform *platform, uint64_t stream, cr_vec2 at, double size)
{
    return cr_clamp(1.3 * cr_patches(cr_seed_at(platform->seed, stream), at.x, at.z, size, 2), -1,
                    1);
}

/* From about -1 in a gully to 1 on a spur. The noise is drawn out down the slope. */
static double spurs_at(const cr_platform *platform, cr_vec2 middle, cr_vec2 at, double distance)
{
    double back = (1 - 1 / gully_length) * (distance - platform->apron_width / 2);
    at = cr_vec2_step(at, cr_vec2_direction(at, middle), back);
    return 2 * fabs(noise_at(platform, 2, at, gully_spacing * platform->apron_width)) - 0.8;
}

static void blend_apron(const cr_raster *raster, const cr_platform *platform, cr_vec2 at,
                        double distance, float *height, float *weight)
{
    double lobe_size = 0.5 * CR_MIN(platform->radius, widest_apron) + 0.4 * platform->apron_width;
    double top = stray_of(platform) * (0.5 + 0.5 * noise_at(platform, 0, at, lobe_size));
    double width =
        platform->apron_width * (1 + apron_variation * noise_at(platform, 1, at, lobe_size));
    double down = cr_clamp((distance - top) / width, 0, 1);
    if (down == 1)
        return;
    double past =
        down < shoulder_share ? down * down / (2 * shoulder_share) : down - shoulder_share / 2;
    past /= 1 - shoulder_share / 2;
    double natural = past * (2 - past);
    double spurs = spurs_at(platform, cr_raster_to_world(raster, platform->center), at, distance);
    double is_fill = platform->level > (double)*height ? 1 : -1;
    natural -= is_fill * gully_depth * spurs * 2 * natural * (1 - natural);
    double own = CR_MIN((1 - natural) / CR_MAX(natural, 1 / most_apron_weight), most_apron_weight);
    double total = 1 + (double)*weight + own;
    *height = (float)cr_lerp((double)*height, platform->level, own / total);
    *weight += (float)own;
}

static float within_limits(const cr_platform *platform, size_t sample, double distance,
                           float before, float height)
{
    if (!platform->floors)
        return height;
    float least =
        CR_MIN(platform->floors[sample], (float)(platform->level + steepest_bank * distance));
    float most =
        CR_MAX(platform->ceilings[sample], (float)(platform->level - steepest_bank * distance));
    return CR_MIN(CR_MAX(height, CR_MIN(least, before)), CR_MAX(most, before));
}

double cr_build_platform(const cr_raster *raster, cr_platform *platform, bool may_yield,
                         float *weights)
{
    float *heights = cr_heights(raster->heightmap);
    double pad = pad_of(raster->heightmap);
    for (sample_walk walk = walk_near(raster, platform, pad); may_yield && step(&walk);) {
        may_yield = weights[walk.sample] != level_weight;
        platform->level = may_yield ? platform->level : (double)heights[walk.sample];
    }
    platform->level = (double)(float)platform->level;

    double mismatch = 0;
    double reach = cr_platform_reach(raster, platform);
    for (sample_walk walk = walk_near(raster, platform, reach); step(&walk);) {
        size_t i = walk.sample;
        if (weights[i] == level_weight) {
            if (walk.distance < pad)
                mismatch = CR_MAX(mismatch, fabs((double)heights[i] - platform->level));
        } else if (walk.distance < pad) {
            heights[i] = (float)platform->level;
            weights[i] = level_weight;
        } else {
            float before = heights[i];
            blend_apron(raster, platform, cr_raster_to_world(raster, walk.at), walk.distance - pad,
                        &heights[i], &weights[i]);
            heights[i] = within_limits(platform, i, walk.distance - pad, before, heights[i]);
        }
    }
    return mismatch;
}

void cr_mark_platform(const cr_raster *raster, const cr_platform *platform, uint8_t bits)
{
    for (sample_walk walk = walk_near(raster, platform, pad_of(raster->heightmap)); step(&walk);)
        raster->fixed_ground[walk.sample] |= bits;
}
