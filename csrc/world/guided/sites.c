/* Every level is chosen before any site is built, so that none depends on the order of the list. */
#include "world/guided/sites.h"

#include "core/job.h"
#include "craton/guides_sites.h"
#include "guides/messages.h"
#include "water/lake_rims.h"
#include "world/guided/run.h"
#include "world/guided/shaped_land.h"
#include "world/guided/site_shape.h"
#include "world/shaping.h"

typedef struct planned_site {
    const cr_guide *guide;
    cr_platform platform;
} planned_site;

typedef struct siting {
    craton_world *world;
    cr_raster raster;
    cr_scratch memory;
    cr_list planned, points, sites;
    float *floors, *ceilings; /* As in `cr_platform`, once a site is flat. */
} siting;

/* Planning and building */

static void warn_of_misses(const siting *work, const cr_guide *guide, const cr_platform *platform,
                           cr_rect bounds)
{
    const craton_site_guide_options *site = guide->options;
    cr_rect map = cr_raster_bounds(&work->raster);
    double excess = CR_MAX(CR_MAX(bounds.east, -bounds.west) - map.east,
                           CR_MAX(bounds.south, -bounds.north) - map.south);
    if (excess > 0)
        cr_guide_warn(work->memory.context, guide, "it reaches %.0f m past the map's edge",
                      ceil(excess));
    if (site->height != CRATON_AUTO && platform->level > site->height)
        cr_guide_warn(work->memory.context, guide, "it was raised by %.1f m, to stay above the sea",
                      platform->level - site->height);
}

/* A site beside a lake must not drain it or dam it, which would move all its shores. */
static craton_status spare_lakes(siting *work, cr_platform *platform, craton_error *error)
{
    if (!work->floors) {
        size_t count = cr_heightmap_count(work->raster.heightmap);
        work->floors = cr_scratch_allocate(&work->memory, count, 2 * sizeof *work->floors, error);
        if (!work->floors)
            return CRATON_ERROR_MEMORY;
        work->ceilings = work->floors + count;
        CR_TRY(cr_map_lake_rims(&work->raster, cr_stage_seed(work->world), work->floors,
                                work->ceilings, error));
    }
    platform->floors = work->floors;
    platform->ceilings = work->ceilings;
    return CRATON_OK;
}

static craton_status plan_site(siting *work, const cr_guide *guide, craton_error *error)
{
    const cr_guide *edit = cr_world_edit(work->world, guide->id);
    if (cr_is_removal(edit))
        return CRATON_OK;
    planned_site planned = {.guide = guide};
    cr_platform *platform = &planned.platform;
    CR_TRY(cr_shape_site(guide, edit, work->raster.origin, &work->memory, platform, error));
    platform->seed = cr_seed_at(cr_stage_seed(work->world), guide->id);
    cr_rect bounds = cr_site_bounds(platform);
    if (cr_warn_if_off_map(&work->raster, edit ? edit : guide, bounds))
        return CRATON_OK;
    bool is_on_map = true;
    if (((const craton_site_guide_options *)guide->options)->flat) {
        CR_TRY(spare_lakes(work, platform, error));
        CR_TRY(cr_plan_platform(&work->raster, platform, &is_on_map, error));
    }
    if (!is_on_map) {
        (void)cr_warn_if_off_map(&work->raster, edit ? edit : guide, CR_NO_RECT);
        return CRATON_OK;
    }
    warn_of_misses(work, guide, platform, bounds);
    return cr_list_append(&work->planned, &planned, 1, error);
}

static craton_status level_site(siting *work, planned_site *planned, float **weights,
                                craton_error *error)
{
    const craton_site_guide_options *options = planned->guide->options;
    if (!*weights) {
        CR_TRY(cr_shaping_raster(work->world, &work->raster, error));
        *weights = cr_scratch_zeros(&work->memory, cr_heightmap_count(work->raster.heightmap),
                                    sizeof **weights, error);
    }
    if (!*weights)
        return CRATON_ERROR_MEMORY;
    double mismatch = cr_build_platform(&work->raster, &planned->platform,
                                        options->height == CRATON_AUTO, *weights);
    cr_warn_if_off_level(work->memory.context, planned->guide, mismatch);
    const cr_platform *platform = &planned->platform;
    cr_earthwork apron = {platform->center,
                          platform->radius + cr_platform_reach(&work->raster, platform),
                          planned->guide};
    return cr_note_earthwork(work->world, apron, error);
}

static craton_status make_sites(siting *work, craton_error *error)
{
    craton_world *world = work->world;
    if (!cr_shaping_fixed_ground(world, error))
        return CRATON_ERROR_MEMORY;
    work->raster = cr_world_raster(world);
    cr_job job = cr_job_begin(work->memory.context, "levelling sites", 2 * world->guides->count);
    CR_EACH_GUIDE (guide, world->guides, CRATON_GUIDE_SITE) {
        CR_TRY(plan_site(work, guide, error));
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    float *weights = NULL;
    for (size_t i = 0; i < work->planned.count; i++) {
        planned_site *planned = (planned_site *)work->planned.items + i;
        bool is_flat = ((const craton_site_guide_options *)planned->guide->options)->flat;
        if (is_flat)
            CR_TRY(level_site(work, planned, &weights, error));
        cr_mark_platform(&work->raster, &planned->platform,
                         CRATON_GROUND_KEPT_CLEAR | (is_flat ? CRATON_GROUND_KEPT_LEVEL : 0));
        cr_vec2 at = planned->platform.center;
        double y =
            is_flat ? planned->platform.level : cr_raster_height_at(&work->raster, at.x, at.z);
        CR_TRY(cr_record_site(planned->guide, &planned->platform, y, &work->sites, &work->points,
                              error));
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    CR_TRY(cr_list_to_buffer(&work->points, &world->arrays[CRATON_WORLD_SITE_POINTS], error));
    return cr_list_to_buffer(&work->sites, &world->arrays[CRATON_WORLD_SITES], error);
}

craton_status cr_shape_sites(craton_world *world, craton_error *error)
{
    if (!cr_first_guide(world->guides, CRATON_GUIDE_SITE))
        return CRATON_OK;
    craton_context *context = world->object.context;
    siting work = {.world = world,
                   .memory = {.context = context},
                   .planned = CR_LIST(context, planned_site),
                   .points = CR_LIST(context, cr_vec2),
                   .sites = CR_LIST(context, craton_site)};
    craton_status status = make_sites(&work, error);
    cr_list_release(&work.planned);
    cr_list_release(&work.points);
    cr_list_release(&work.sites);
    cr_scratch_release(&work.memory);
    return status;
}

/* Later stages */

static void warn_if_disturbed(const craton_world *world, const craton_site *site,
                              const cr_vec2 *points)
{
    cr_raster raster = cr_world_raster(world);
    const craton_heightmap *ground = raster.heightmap;
    const float *before = cr_heights(world->previous->heightmap);
    cr_footprint print = cr_site_footprint(site, points);
    cr_samples_box box = {0};
    (void)cr_samples_under(&raster, cr_footprint_bounds(&print, 0), &box);
    double change = 0;
    double wet_area = 0;
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t i = row * ground->width + box.left; i <= row * ground->width + box.right; i++) {
            double moved = fabs((double)cr_heights(ground)[i] - (double)before[i]);
            bool is_wet = world->arrays[CRATON_WORLD_WATER] && cr_is_wet(&raster, i);
            cr_vec2 at = cr_sample_position(ground, i);
            if ((moved == 0 && !is_wet) || !cr_is_fixed(&raster, i, CRATON_GROUND_KEPT_LEVEL))
                continue;
            double distance = cr_footprint_distance(&print, at.x, at.z);
            if (distance < cr_norm(ground->spacing_x, ground->spacing_z))
                change = CR_MAX(change, moved);
            wet_area += is_wet && distance <= 0 ? ground->spacing_x * ground->spacing_z : 0;
        }
    }
    const cr_guide *guide = &world->guides->items[site->guide];
    if (wet_area > 0)
        cr_guide_warn(world->object.context, guide,
                      "%.0f square metres of it are under water; raise its height", ceil(wet_area));
    if (change > 0)
        cr_guide_warn(world->object.context, guide, "the %s stage left it %.2g m off level",
                      world->stage->info.name, change);
}

void cr_warn_of_disturbed_sites(const craton_world *world)
{
    if (world->arrays[CRATON_WORLD_SITES] ||
        (world->heightmap == world->previous->heightmap && !world->arrays[CRATON_WORLD_WATER]))
        return;
    cr_features features = cr_world_features(world);
    for (size_t i = 0; i < features.site_count; i++)
        if (features.sites[i].is_flat)
            warn_if_disturbed(world, &features.sites[i], features.site_points);
}
