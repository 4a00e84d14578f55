/* Summits that are removed or moved are levelled first. Then every mountain makes room for itself,
 * and only then does each rise, so that none lowers another. */
#include "world/guided/mountains.h"

#include "guides/messages.h"
#include "landform/drawn_mountain.h"
#include "landform/summits.h"
#include "world/guided/mountain_list.h"
#include "world/guided/shaped_land.h"
#include "world/shaping.h"

/* Of the summit's height over the land's foot, or of the rise if that is more. */
static const double summit_tolerance = 0.02;
static const double crest_tolerance = 0.1;

/* A summit is cut down to its col, but by no more than a share of its height, and within so many
 * metres for each of that cut. */
static const double most_levelled = 0.4;
static const double levelled_run = 5;

typedef struct mountain_step {
    craton_world *world;
    cr_natural_land natural;
    cr_raster raster;
    float *before; /* The heights as this pass found them. */
    float *deposits;
    cr_list own_peaks;
    cr_list mountains;
    cr_scratch work;
} mountain_step;

typedef craton_status (*mountain_pass)(mountain_step *step, const cr_guided_mountain *mountain,
                                       const cr_crest *crest, craton_error *error);

static craton_status level_summits(const mountain_step *step, craton_error *error)
{
    const cr_own_peak *peaks = step->own_peaks.items;
    for (size_t i = 0; i < step->own_peaks.count; i++) {
        if (!peaks[i].edit)
            continue;
        double top = (double)cr_heights(step->natural.ground)[peaks[i].sample];
        double depth = fmin(peaks[i].prominence, most_levelled * (top - step->natural.foot));
        double reach = levelled_run * depth + 2 * cr_longer_spacing(step->raster.heightmap);
        CR_TRY(cr_level_summit(step->raster.heightmap, peaks[i].sample, top - depth, reach, error));
    }
    return CRATON_OK;
}

/* The worst so far of the metres by which a mountain is too high, or if negative too low. */
typedef struct height_miss {
    double excess;
    cr_vec2 at;
} height_miss;

static void note_miss(height_miss *worst, double excess, cr_vec2 at)
{
    if (fabs(excess) > fabs(worst->excess))
        *worst = (height_miss){excess, at};
}

static double highest_near(const mountain_step *step, const float *heights, cr_vec2 at,
                           double reach)
{
    return (double)heights[cr_highest_sample_near(step->raster.heightmap, heights, at, reach)];
}

/* Another mountain may cross a ridge, so only the land itself can stand too high on one. */
static height_miss miss_of_ridge(const mountain_step *step, const cr_crest *crest)
{
    const cr_crest_params *params = &crest->params;
    cr_rect map = cr_raster_bounds(&step->raster);
    height_miss worst = {0};
    for (size_t i = 0; i < crest->count; i++) {
        cr_vec2 at = crest->stations[i].at;
        if (cr_rect_contains(map, at))
            note_miss(&worst,
                      fmax(highest_near(step, step->before, at, 0) - crest->stations[i].level, 0),
                      at);
    }
    const float *heights = cr_heights(step->raster.heightmap);
    double reach = CR_CREST_WANDER * params->half_width + cr_longer_spacing(step->raster.heightmap);
    for (size_t i = 0; params->level_count > 1 && i < params->count; i++) {
        cr_vec2 at = params->points[i];
        if (!cr_rect_contains(map, at))
            continue;
        note_miss(&worst, fmin(highest_near(step, heights, at, reach) - params->levels[i], 0), at);
        note_miss(&worst, fmax(highest_near(step, step->before, at, 0) - params->levels[i], 0), at);
    }
    return worst;
}

static craton_status check_and_keep(mountain_step *step, const cr_guided_mountain *mountain,
                                    const cr_crest *crest, craton_error *error)
{
    const craton_heightmap *ground = step->raster.heightmap;
    const cr_crest_station *summit = crest->count > 0 ? &crest->stations[crest->summit] : NULL;
    if (!summit || !cr_rect_contains(cr_raster_bounds(&step->raster), summit->at)) {
        cr_guide_warn(ground->object.context, mountain->guide,
                      "its summit lies off the map, which is %g m across", step->natural.side);
        return CRATON_OK;
    }
    cr_vec2 at = cr_sample_position(ground, cr_sample_at(ground, summit->at.x, summit->at.z));
    bool is_ridge = mountain->guide->kind == CRATON_GUIDE_RIDGE;
    height_miss miss = {
        highest_near(step, cr_heights(ground), at, CR_CREST_WANDER * summit->half_width) -
            summit->level,
        at};
    if (is_ridge)
        miss = miss_of_ridge(step, crest);
    double height = fmax(summit->level - step->natural.foot, crest->params.rise);
    if (fabs(miss.excess) > (is_ridge ? crest_tolerance : summit_tolerance) * height)
        cr_guide_warn(ground->object.context, mountain->guide,
                      "it is %.0f m too %s at (%.0f, %.0f), %s", fabs(miss.excess),
                      miss.excess > 0 ? "high" : "low", miss.at.x, miss.at.z,
                      miss.excess > 0 ? "where the ground round it is higher; give it more height"
                                      : "where its heights change too fast for its width");
    cr_shaped_land *land = cr_shaping_land(step->world, error);
    if (!land)
        return CRATON_ERROR_MEMORY;
    return cr_list_append(&land->peaks, &(cr_raised_peak){mountain->id, at, mountain->guide}, 1,
                          error);
}

static craton_status make_room(mountain_step *step, const cr_guided_mountain *mountain,
                               const cr_crest *crest, craton_error *error)
{
    (void)mountain;
    return crest->count > 0 ? cr_make_room_for_mountain(&step->raster, step->before, crest, error)
                            : CRATON_OK;
}

static craton_status raise_mountain(mountain_step *step, const cr_guided_mountain *mountain,
                                    const cr_crest *crest, craton_error *error)
{
    for (size_t i = 0; i < crest->count; i++) {
        const cr_crest_station *station = &crest->stations[i];
        cr_earthwork slopes = {station->at, CR_CREST_REACH * station->half_width + crest->step,
                               mountain->guide};
        CR_TRY(cr_note_earthwork(step->world, slopes, error));
    }
    return crest->count > 0
               ? cr_raise_mountain(&step->raster, step->before, crest,
                                   cr_natural_erosion(&step->natural), step->deposits, error)
               : CRATON_OK;
}

/* Each crest is traced afresh, so that only one's maps are held at a time. */
static craton_status run_pass(mountain_step *step, mountain_pass pass, craton_error *error)
{
    const cr_guided_mountain *mountains = step->mountains.items;
    for (size_t i = 0; i < step->mountains.count; i++) {
        cr_scratch work = {.context = step->work.context};
        cr_crest crest;
        craton_status status =
            cr_trace_crest(&step->raster, mountains[i].crest, &crest, &work, error);
        if (status == CRATON_OK)
            status = pass(step, &mountains[i], &crest, error);
        cr_scratch_release(&work);
        CR_TRY(status);
    }
    return CRATON_OK;
}

static bool has_peak_edit(const craton_guides *guides)
{
    for (size_t i = 0; i < craton_guides_count(guides); i++)
        if (cr_is_edit(&guides->items[i]) && cr_place_type_of(guides->items[i].id) == CR_PLACE_PEAK)
            return true;
    return false;
}

static craton_status shape(mountain_step *step, craton_error *error)
{
    craton_world *world = step->world;
    CR_TRY(cr_shaping_raster(world, &step->raster, error));
    if (has_peak_edit(world->guides))
        CR_TRY(cr_find_own_peaks(world, &step->natural, NULL, &step->own_peaks, error));
    CR_TRY(level_summits(step, error));
    CR_TRY(cr_list_guided_mountains(world, &step->natural, &step->own_peaks, &step->mountains,
                                    &step->work, error));
    CR_TRY(cr_shaping_deposits(world, &step->deposits, error));
    const craton_buffer *heights = world->heightmap->heights;
    step->before = cr_scratch_allocate(&step->work, heights->size, 1, error);
    if (!step->before)
        return CRATON_ERROR_MEMORY;
    memcpy(step->before, heights->data, heights->size);
    CR_TRY(run_pass(step, make_room, error));
    memcpy(step->before, heights->data, heights->size);
    CR_TRY(run_pass(step, raise_mountain, error));
    return run_pass(step, check_and_keep, error);
}

craton_status cr_shape_mountains(craton_world *world, craton_error *error)
{
    if (!cr_first_guide(world->guides, CRATON_GUIDE_RIDGE) &&
        !cr_first_guide(world->guides, CRATON_GUIDE_PEAK) && !has_peak_edit(world->guides))
        return CRATON_OK;
    craton_context *context = world->object.context;
    mountain_step step = {.world = world,
                          .natural = cr_world_natural_land(world),
                          .own_peaks = CR_LIST(context, cr_own_peak),
                          .mountains = CR_LIST(context, cr_guided_mountain),
                          .work = {.context = context}};
    craton_status status = shape(&step, error);
    cr_list_release(&step.own_peaks);
    cr_list_release(&step.mountains);
    cr_scratch_release(&step.work);
    return status;
}
