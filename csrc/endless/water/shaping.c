#include "endless/water/shaping.h"

#include "craton/guides_land.h"
#include "craton/guides_sites.h"
#include "endless/guides.h"
#include "endless/land.h"
#include "guides/messages.h"
#include "water/river_section.h"
#include "water/river_smooth.h"
#include "world/guided/brushes.h"
#include "world/guided/run.h"
#include "world/guided/site_shape.h"

static const double apron_reach = 250;   /* Metres from a site's edge. */
static const double survey_margin = 120; /* Round a site, in which it must find a way to drain. */
static const double most_survey_samples = 512; /* Along a side. */

static const double widest_pool = 1.5; /* Times a river's width. */

enum { DETOUR_ROUNDS = 8, DETOUR_BLUR_PASSES = 12 };

/* For each guide. */
typedef struct cr_shaping {
    double *levels; /* Of a brush's strokes. */
    double level, apron_width;
    cr_vec2 center; /* These four are a flat site's, and its radius is 0 until it is planned. */
    double radius;
} cr_shaping;

static cr_shaping *shaping_of(const craton_endless_world *world, const cr_guide *guide)
{
    return &world->shaping[guide - world->options.guides->items];
}

/* Applying them */

static void apply_brush(const cr_guide *guide, const double *levels, const cr_raster *raster)
{
    const craton_brush_guide_options *brush = guide->options;
    cr_rect reach = cr_rect_expand(cr_raster_bounds(raster), brush->radius);
    for (size_t i = 0; i < brush->points.count; i++) {
        const double *point = brush->points.values + 2 * i;
        cr_vec2 at = cr_raster_to_local(raster, (cr_vec2){point[0], point[1]});
        if (cr_rect_contains(reach, at))
            (void)cr_apply_stroke(raster, brush, at, levels[i]);
    }
}

/* A brush whose levels are not chosen yet comes later than the one that is being planned. */
static craton_status apply_brushes(const cr_query *query, const cr_raster *raster)
{
    cr_list guides;
    craton_status status =
        cr_find_guides(query, CRATON_GUIDE_BRUSH, cr_raster_area(raster), &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++) {
        const cr_guide *guide = cr_guide_at(&guides, i);
        if (shaping_of(query->world, guide)->levels)
            apply_brush(guide, shaping_of(query->world, guide)->levels, raster);
    }
    cr_list_release(&guides);
    return status;
}

static craton_status shape_site(const cr_query *query, const cr_guide *guide, cr_vec2 origin,
                                cr_scratch *work, cr_platform *platform)
{
    CR_TRY(cr_shape_site(guide, cr_endless_edit(query->world, guide->id), origin, work, platform,
                         query->error));
    platform->seed = cr_seed_at(query->world->options.seed, guide->id);
    return CRATON_OK;
}

static craton_status build_sites(const cr_query *query, const cr_list *guides,
                                 const cr_raster *raster, cr_scratch *work, float **weights)
{
    *weights =
        cr_scratch_zeros(work, cr_heightmap_count(raster->heightmap), sizeof(float), query->error);
    if (!*weights)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < guides->count; i++) {
        const cr_shaping *site = shaping_of(query->world, cr_guide_at(guides, i));
        if (site->radius == 0)
            continue;
        cr_platform platform;
        CR_TRY(shape_site(query, cr_guide_at(guides, i), raster->origin, work, &platform));
        platform.level = site->level;
        platform.apron_width = site->apron_width;
        (void)cr_build_platform(raster, &platform, false, *weights);
    }
    return CRATON_OK;
}

/* `weights` is as in `cr_build_platform`, or NULL if no site is near. */
static craton_status apply_sites(const cr_query *query, const cr_raster *raster, cr_scratch *work,
                                 float **weights)
{
    *weights = NULL;
    double reach = apron_reach + 2 * raster->heightmap->spacing_x;
    cr_list guides;
    craton_status status = cr_find_guides(query, CRATON_GUIDE_SITE,
                                          cr_rect_expand(cr_raster_area(raster), reach), &guides);
    if (status == CRATON_OK && guides.count > 0)
        status = build_sites(query, &guides, raster, work, weights);
    cr_list_release(&guides);
    return status;
}

craton_status cr_shape_ground(const cr_query *query, const cr_raster *raster)
{
    CR_TRY(apply_brushes(query, raster));
    cr_scratch work = {.context = query->context};
    float *weights;
    craton_status status = apply_sites(query, raster, &work, &weights);
    cr_scratch_release(&work);
    return status;
}

craton_status cr_is_shaped(const cr_query *query, cr_rect area, bool *is_shaped)
{
    const craton_guide_kind kinds[] = {CRATON_GUIDE_BRUSH, CRATON_GUIDE_SITE};
    craton_status status = CRATON_OK;
    *is_shaped = false;
    for (size_t i = 0; i < CR_COUNT(kinds) && status == CRATON_OK; i++) {
        double reach = kinds[i] == CRATON_GUIDE_SITE ? apron_reach : 0;
        cr_list guides;
        status = cr_find_guides(query, kinds[i], cr_rect_expand(area, reach), &guides);
        *is_shaped = *is_shaped || guides.count > 0;
        cr_list_release(&guides);
    }
    return status;
}

/* Rivers */

/* Out to where its banks end, with the widest pool and bar. False if it is clear already. */
static bool push_off(const cr_shaping *site, cr_vec2 origin, double width, cr_vec2 *at)
{
    cr_vec2 center = cr_vec2_sub(site->center, origin);
    width *= widest_pool;
    double reach = site->radius + 2 * CR_GROUND_SPACING +
                   cr_falloff_radius(CR_GROUND_SPACING, width, width + CR_GROUND_SPACING);
    if (site->radius == 0 || cr_vec2_distance(*at, center) >= reach)
        return false;
    *at = cr_vec2_step(center, cr_vec2_direction(center, *at), reach);
    return true;
}

craton_status cr_leave_sites(const cr_query *query, double width, cr_vec2 *at)
{
    cr_list guides;
    craton_status status =
        cr_find_guides(query, CRATON_GUIDE_SITE, cr_rect_around(*at, apron_reach), &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++)
        (void)push_off(shaping_of(query->world, cr_guide_at(&guides, i)), (cr_vec2){0}, width, at);
    cr_list_release(&guides);
    return status;
}

static craton_status make_detours(const cr_query *query, const cr_list *guides, cr_river *river)
{
    for (int round = 0; round < DETOUR_ROUNDS; round++) {
        cr_river_point *points = cr_river_points(river);
        bool has_moved = false;
        for (size_t i = 0; i < guides->count; i++)
            for (size_t j = 1; j + 1 < river->points.count; j++)
                has_moved |= push_off(shaping_of(query->world, cr_guide_at(guides, i)),
                                      river->origin, points[j].width, &points[j].at);
        if (!has_moved)
            break;
        CR_TRY(cr_resample_river(river, query->error));
        cr_smooth_river(river, DETOUR_BLUR_PASSES / (round + 1));
    }
    return CRATON_OK;
}

craton_status cr_avoid_sites(const cr_query *query, cr_river *river)
{
    cr_rect area = CR_NO_RECT;
    for (size_t i = 0; i < river->points.count; i++)
        area = cr_rect_with(area, cr_vec2_step(river->origin, cr_river_points(river)[i].at, 1));
    cr_list guides;
    craton_status status =
        cr_find_guides(query, CRATON_GUIDE_SITE, cr_rect_expand(area, apron_reach), &guides);
    if (status == CRATON_OK)
        status = make_detours(query, &guides, river);
    cr_list_release(&guides);
    return status;
}

/* Planning them */

/* The land with the brushes so far. The caller releases its heightmap, even if it fails. */
static craton_status survey(cr_query *query, cr_rect area, cr_raster *raster)
{
    uint32_t lod = 0;
    while (cr_rect_width(area) > most_survey_samples * cr_lod_spacing(lod))
        lod++;
    cr_window window = cr_window_over(area, lod);
    CR_TRY(cr_window_raster(query, window, raster));
    CR_TRY(cr_read_land(query, window, cr_heights(raster->heightmap)));
    return apply_brushes(query, raster);
}

static craton_status plan_brush(cr_query *query, const cr_guide *guide, cr_scratch *memory)
{
    const craton_brush_guide_options *brush = guide->options;
    double *levels = cr_scratch_allocate(memory, brush->points.count, sizeof *levels, query->error);
    if (!levels)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < brush->points.count; i++) {
        levels[i] = brush->height;
        if (brush->brush != CRATON_BRUSH_FLATTEN || brush->height != CRATON_AUTO)
            continue;
        cr_vec2 at = {brush->points.values[2 * i], brush->points.values[2 * i + 1]};
        cr_raster raster = {0};
        craton_status status = survey(query, cr_rect_around(at, 0), &raster);
        at = cr_raster_to_local(&raster, at);
        if (status == CRATON_OK)
            levels[i] = cr_raster_height_at(&raster, at.x, at.z);
        craton_heightmap_release(raster.heightmap);
        CR_TRY(status);
    }
    shaping_of(query->world, guide)->levels = levels;
    return CRATON_OK;
}

static craton_status level_site(cr_query *query, const cr_guide *guide, cr_raster *raster,
                                cr_scratch *work)
{
    const craton_site_guide_options *options = guide->options;
    cr_platform platform;
    CR_TRY(shape_site(query, guide, (cr_vec2){0}, work, &platform));
    cr_shaping site = {.center = platform.center, .radius = platform.radius};
    CR_TRY(survey(query, cr_rect_around(site.center, site.radius + survey_margin), raster));
    CR_TRY(shape_site(query, guide, raster->origin, work, &platform));
    bool is_on_raster;
    CR_TRY(cr_plan_platform(raster, &platform, &is_on_raster, query->error));
    if (options->height != CRATON_AUTO && platform.level > options->height)
        cr_guide_warn(query->context, guide, "it was raised by %.1f m, to stay above the sea",
                      platform.level - options->height);
    float *weights;
    CR_TRY(apply_sites(query, raster, work, &weights));
    if (!is_on_raster || !weights)
        return CRATON_OK;
    cr_warn_if_off_level(
        query->context, guide,
        cr_build_platform(raster, &platform, options->height == CRATON_AUTO, weights));
    site.level = platform.level;
    site.apron_width = platform.apron_width;
    *shaping_of(query->world, guide) = site;
    return CRATON_OK;
}

static craton_status plan_site(cr_query *query, const cr_guide *guide)
{
    if (!((const craton_site_guide_options *)guide->options)->flat ||
        cr_is_removal(cr_endless_edit(query->world, guide->id)))
        return CRATON_OK;
    cr_scratch work = {.context = query->context};
    cr_raster raster = {0};
    craton_status status = level_site(query, guide, &raster, &work);
    craton_heightmap_release(raster.heightmap);
    cr_scratch_release(&work);
    return status;
}

craton_status cr_meet_shaping_guides(craton_endless_world *world, craton_error *error)
{
    const craton_guides *guides = world->options.guides;
    world->shaping = cr_scratch_zeros(&world->memory, guides->count, sizeof(cr_shaping), error);
    if (!world->shaping)
        return CRATON_ERROR_MEMORY;
    cr_query query = cr_query_begin(world, error);
    craton_status status = CRATON_OK;
    CR_EACH_GUIDE (guide, guides, CRATON_GUIDE_BRUSH) {
        status = status == CRATON_OK ? plan_brush(&query, guide, &world->memory) : status;
        cr_query_end(&query);
    }
    CR_EACH_GUIDE (guide, guides, CRATON_GUIDE_SITE) {
        status = status == CRATON_OK ? plan_site(&query, guide) : status;
        cr_query_end(&query);
    }
    return status;
}
