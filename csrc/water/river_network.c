/* Main stems first. A queue starts with the mouths at the sea, the lakes and the raster's edge.
 * From each, a river is traced upstream along its largest branch, until too little drains to it or
 * it reaches a lake, and the other branches join the queue. It is shaped and carved before they
 * are, so a tributary ends on its river's final line and level.
 *
 * Washes wait in a second queue until every river is carved. They are the branches that drain too
 * little to hold water, and what is left of a valley above a river's spring.
 *
 * A drawn course is the main stem wherever it runs, and all that it feeds holds water. */
#include "water/river_network.h"

#include "water/river_bed.h"

/* The land that a stream must drain to be kept, in multiples of `source_catchment`. This leaves
 * out stubs. */
static const double min_catchments = 3;
static const double min_catchments_to_sea = 8;

/* Among washes, a stream holds water from this many times `source_catchment`. */
static const double min_wet_catchments = 1.25;
static const double min_wash_cells = 2.5; /* Its width. */

/* The least length of a stream with no tributary, in sides of a square of that catchment. */
static const double min_length_sides = 1.1;

/* An outflow starts this far out in its lake, so that its bed cuts through the shallows. */
enum { OUTFLOW_SAMPLES = 3 };
static const double outflow_widths = 1.5;

static const double drawn_meander = 0.5; /* The most, along a drawn course. */

typedef struct mouth {
    uint32_t sample; /* The last on land. */
    int32_t into;    /* The river or wash that it joins, or -1. */
    bool joins_wash;
} mouth;

typedef struct tracer {
    const cr_raster *raster;
    const uint32_t *receivers;
    const cr_river_network_params *params;
    cr_river_steering steering;
    cr_water_bodies *bodies;
    bool has_washes;
    double least_catchment; /* Of any stream, wet or dry. */
    cr_list mouths;
    cr_list wash_mouths;
    cr_river river; /* The one being made, */
    cr_list chain;  /* and its uint32_t samples. */
} tracer;

/* The least width that a drawn course gives a sample, or 0. */
static float fed_width(const tracer *work, uint32_t sample)
{
    return work->steering.widths ? work->steering.widths[sample] : 0;
}

static const cr_course *course_at(const tracer *work, uint32_t sample)
{
    uint32_t course = work->steering.courses ? work->steering.courses[sample] : 0;
    return course ? &work->steering.drawn[course - 1] : NULL;
}

static double drained_area(const tracer *work, uint32_t sample)
{
    return fed_width(work, sample) > 0 ? HUGE_VAL : (double)work->steering.flow[sample];
}

static bool drains_at_least(const tracer *work, uint32_t sample, double catchments)
{
    return drained_area(work, sample) >= catchments * work->least_catchment;
}

static double wet_catchments(const tracer *work, uint32_t sample)
{
    return drained_area(work, sample) / work->params->source_catchment;
}

/* `into` is as in `mouth`. A branch of a wash is always a wash. */
static craton_status queue_mouth(tracer *work, uint32_t sample, int32_t into, craton_error *error)
{
    bool is_dry = work->river.is_dry ||
                  (work->has_washes && wet_catchments(work, sample) < min_wet_catchments);
    mouth found = {sample, into, work->river.is_dry};
    return cr_list_append(is_dry ? &work->wash_mouths : &work->mouths, &found, 1, error);
}

/* The index that the one being made will have. */
static int32_t own_index(const tracer *work)
{
    return (int32_t)(work->river.is_dry ? work->bodies->washes : work->bodies->rivers).count;
}

static double width_at(const tracer *work, uint32_t sample)
{
    double width = cr_river_width(&work->params->width, (double)work->steering.flow[sample]);
    const cr_course *course = course_at(work, sample);
    if (!work->river.is_dry)
        return course && course->width > 0 ? course->width
                                           : CR_MAX(width, (double)fed_width(work, sample));
    return CR_MAX(width * work->params->wash_width,
                  min_wash_cells * cr_longer_spacing(work->raster->heightmap));
}

static craton_status add_sample(tracer *work, uint32_t sample, double width, craton_error *error)
{
    cr_vec2 at = cr_sample_position(work->raster->heightmap, sample);
    CR_TRY(cr_list_append(&work->chain, &sample, 1, error));
    return cr_river_add_point(&work->river, at, width, error);
}

static craton_status queue_outlets(tracer *work, craton_error *error)
{
    const uint8_t *water = work->raster->water;
    size_t count = cr_heightmap_count(work->raster->heightmap);
    for (uint32_t sample = 0; sample < count; sample++) {
        if (!drains_at_least(work, sample, min_catchments) || water[sample])
            continue;
        uint32_t receiver = work->receivers[sample];
        if (water[receiver] == CRATON_WATER_SEA &&
            !drains_at_least(work, sample, min_catchments_to_sea))
            continue;
        if (receiver == sample || water[receiver])
            CR_TRY(queue_mouth(work, sample, -1, error));
    }
    return CRATON_OK;
}

/* Of the neighbours that drain to a sample, or the sample itself if none does. */
static uint32_t largest_donor(const tracer *work, const float *flow, uint32_t sample)
{
    uint32_t neighbors[8];
    uint32_t largest = sample;
    for (size_t i = cr_samples_round(work->raster->heightmap, sample, neighbors); i-- > 0;) {
        if (work->receivers[neighbors[i]] == sample &&
            (largest == sample || flow[neighbors[i]] > flow[largest]))
            largest = neighbors[i];
    }
    return largest;
}

/* The one that the main stem comes from. A drawn course has none at its source. */
static uint32_t stem_donor(const tracer *work, uint32_t sample)
{
    const cr_course *course = course_at(work, sample);
    if (course) {
        uint32_t neighbors[8];
        for (size_t i = cr_samples_round(work->raster->heightmap, sample, neighbors); i-- > 0;)
            if (work->receivers[neighbors[i]] == sample && course_at(work, neighbors[i]) == course)
                return neighbors[i];
        return sample;
    }
    uint32_t largest = largest_donor(work, work->steering.flow, sample);
    if (fed_width(work, sample) == 0)
        return largest;
    uint32_t fed = largest_donor(work, work->steering.widths, sample);
    bool is_wider = wet_catchments(work, largest) >= min_wet_catchments &&
                    width_at(work, largest) > width_at(work, fed);
    return is_wider ? largest : fed;
}

static craton_status queue_tributaries(tracer *work, uint32_t sample, uint32_t main_donor,
                                       craton_error *error)
{
    uint32_t neighbors[8];
    for (size_t i = cr_samples_round(work->raster->heightmap, sample, neighbors); i-- > 0;) {
        uint32_t branch = neighbors[i];
        if (work->receivers[branch] == sample && branch != main_donor &&
            !cr_is_still(work->raster->water[branch]) &&
            drains_at_least(work, branch, min_catchments))
            CR_TRY(queue_mouth(work, branch, own_index(work), error));
    }
    return CRATON_OK;
}

static craton_status trace_into_lake(tracer *work, uint32_t sample, craton_error *error)
{
    double width = width_at(work, sample);
    double cell = cr_longer_spacing(work->raster->heightmap);
    work->river.out_of = (int32_t)work->bodies->lake_map[sample];
    for (size_t left = OUTFLOW_SAMPLES + (size_t)(outflow_widths * width / cell); left > 0;
         left--) {
        CR_TRY(add_sample(work, sample, width, error));
        uint32_t donor = stem_donor(work, sample);
        if (donor == sample || work->raster->water[donor] != CRATON_WATER_LAKE)
            break;
        sample = donor;
    }
    return CRATON_OK;
}

static craton_status trace_upstream(tracer *work, uint32_t sample, craton_error *error)
{
    uint32_t below = work->receivers[sample];
    if (below != sample)
        CR_TRY(add_sample(work, below, width_at(work, sample), error));
    do {
        if (work->raster->water[sample] == CRATON_WATER_LAKE)
            return trace_into_lake(work, sample, error);
        CR_TRY(add_sample(work, sample, width_at(work, sample), error));
        below = sample;
        sample = stem_donor(work, below);
        CR_TRY(queue_tributaries(work, below, sample, error));
        if (work->has_washes && !work->river.is_dry && sample != below &&
            wet_catchments(work, sample) < 1 && !cr_is_still(work->raster->water[sample]))
            return queue_mouth(work, sample, own_index(work), error);
    } while (sample != below && drains_at_least(work, sample, 1));
    return CRATON_OK;
}

/* Leaves the river as a chain of samples from source to mouth. Its id is the last of them. */
static craton_status trace_river(tracer *work, mouth from, craton_error *error)
{
    cr_river *river = &work->river;
    river->id = work->receivers[from.sample];
    river->origin = work->raster->origin;
    river->points.count = work->chain.count = 0;
    river->end = from.into < 0 ? CRATON_RIVER_ENDS_AT_EDGE : CRATON_RIVER_ENDS_IN_RIVER;
    river->into = from.into;
    river->out_of = -1;
    river->catchment = work->raster->flow[from.sample];
    CR_TRY(trace_upstream(work, from.sample, error));

    cr_river_point *points = cr_river_points(river);
    uint32_t *chain = work->chain.items;
    for (size_t i = 0, j = river->points.count - 1; i < j; i++, j--) {
        cr_river_point swapped = points[i];
        points[i] = points[j];
        points[j] = swapped;
        uint32_t sample = chain[i];
        chain[i] = chain[j];
        chain[j] = sample;
    }
    return CRATON_OK;
}

static bool is_worth_keeping(const cr_river *river, double source_catchment, bool is_needed)
{
    if (river->points.count < 2)
        return false;
    if (river->out_of >= 0)
        return river->end != CRATON_RIVER_ENDS_IN_LAKE || river->into != river->out_of;
    double length = (double)river->points.count * river->step;
    return is_needed || length >= min_length_sides * sqrt(source_catchment);
}

static cr_river_shape_params shape_params(const tracer *work)
{
    cr_river_shape_params params = work->params->shape;
    for (size_t i = 0; i + 1 < work->chain.count && work->steering.courses; i++) {
        const cr_course *course = course_at(work, ((const uint32_t *)work->chain.items)[i]);
        if (course)
            params.meander = CR_MIN(params.meander, course->meander * drawn_meander);
    }
    return params;
}

/* Shaping knows only rivers, so the washes stand in for them where one is joined. */
static craton_status shape_river(tracer *work, mouth from, craton_error *error)
{
    cr_river *river = &work->river;
    cr_features earlier = cr_water_bodies_features(work->bodies);
    if (from.joins_wash) {
        earlier.rivers = earlier.washes;
        earlier.river_count = earlier.wash_count;
        earlier.river_points = earlier.wash_points;
    }
    const uint32_t *lake_map = work->bodies->lake_map;
    cr_river_shape_params params = shape_params(work);
    if (!work->steering.held)
        return cr_shape_river(work->raster, &earlier, lake_map, &params, river, error);
    return cr_mend_river(work->raster, &earlier, lake_map, &params, work->steering.held,
                         work->chain.items, river, error);
}

static craton_status keep_river(tracer *work, mouth from, cr_carve_maps maps, craton_error *error)
{
    cr_river *river = &work->river;
    CR_TRY(cr_log_river(work->params->log, work->raster, river, &work->chain, from.sample, error));
    if (from.joins_wash && river->end == CRATON_RIVER_ENDS_IN_RIVER) {
        river->end = CRATON_RIVER_ENDS_IN_WASH;
        /* It came down to that floor, to which its own floor's height would be added again. */
        for (size_t i = 0; i < river->points.count; i++)
            cr_river_points(river)[i].level -= CR_WASH_FLOOR;
    }
    cr_carve_river(work->raster, river, maps);
    return cr_river_store(river, work->bodies, error);
}

static craton_status make_rivers(tracer *work, const cr_list *queue, cr_carve_maps maps,
                                 cr_job *job, craton_error *error)
{
    cr_river *river = &work->river;
    for (size_t next = 0; next < queue->count; next++) {
        size_t rivers = work->mouths.count;
        size_t washes = work->wash_mouths.count;
        mouth from = ((const mouth *)queue->items)[next];
        CR_TRY(trace_river(work, from, error));
        CR_TRY(shape_river(work, from, error));
        bool has_tributaries = work->mouths.count > rivers || work->wash_mouths.count > washes;
        bool is_needed = has_tributaries || fed_width(work, from.sample) > 0;
        if (is_worth_keeping(river, work->least_catchment, is_needed)) {
            CR_TRY(keep_river(work, from, maps, error));
        } else { /* Its tributaries go with it. */
            work->mouths.count = rivers;
            work->wash_mouths.count = washes;
        }
        CR_TRY(cr_job_advance(job, 0, error));
    }
    return CRATON_OK;
}

static craton_status make_network(tracer *work, cr_carve_maps maps, cr_job *job,
                                  craton_error *error)
{
    CR_TRY(queue_outlets(work, error));
    CR_TRY(make_rivers(work, &work->mouths, maps, job, error));
    work->river.is_dry = true;
    return make_rivers(work, &work->wash_mouths, maps, job, error);
}

craton_status cr_make_river_network(const cr_raster *raster, const uint32_t *receivers,
                                    const cr_river_network_params *params, cr_carve_maps maps,
                                    cr_water_bodies *bodies, cr_job *job, craton_error *error)
{
    craton_context *context = cr_raster_context(raster);
    bool has_washes =
        params->wash_catchment > 0 && params->wash_catchment < params->source_catchment;
    tracer work = {.raster = raster,
                   .receivers = receivers,
                   .params = params,
                   .steering = params->steering ? *params->steering
                                                : (cr_river_steering){.flow = raster->flow},
                   .bodies = bodies,
                   .has_washes = has_washes,
                   .least_catchment =
                       has_washes ? params->wash_catchment : params->source_catchment,
                   .mouths = CR_LIST(context, mouth),
                   .wash_mouths = CR_LIST(context, mouth),
                   .river = cr_river_begin(context, 0),
                   .chain = CR_LIST(context, uint32_t)};
    craton_status status = make_network(&work, maps, job, error);
    cr_list_release(&work.mouths);
    cr_list_release(&work.wash_mouths);
    cr_river_release(&work.river);
    cr_list_release(&work.chain);
    return status;
}
