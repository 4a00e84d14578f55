/* Ranges follow the lines on which a very slow noise is 0, so they are long and they wind. Another
 * lifts whole regions into uplands, and breaks the ranges where it leaves lowlands. A third makes
 * hills and vales everywhere, and summits and passes in the ranges. */
#include "endless/default_fields.h"

#include "core/hash.h"
#include "core/maths.h"
#include "craton/noise.h"

/* In patches of `size` metres at a scale of 1. */
typedef struct noise_shape {
    const char *name;
    double size;
    int32_t octaves;
    double gain;
} noise_shape;

static const noise_shape sea_noise = {"sea", 80000, 11, 0.62};
static const noise_shape hill_noise = {"uplift", 11000, 4, 0.5};
static const noise_shape range_noise = {"ranges", 190000, 4, 0.42};
static const noise_shape region_noise = {"regions", 90000, 2, 0.5};

static const double mean_sea = -0.06;

/* The uplift away from ranges, and what each part adds at its most. */
static const struct {
    double mean, hills, regions, ranges;
} lift = {0.15, 0.66, 0.22, 0.8};

/* Their own noise, from a range's foot to its crest; and the regions', from none to a full one. */
static const double range_flank[2] = {0.3, -0.02}, range_strength[2] = {-0.8, 0.1};

enum { MOST_PARTS = 32 };

/* Holds every part of a formula. After a failure it makes no more, and gives NULL. */
typedef struct builder {
    craton_context *context;
    const craton_endless_options *options;
    craton_error *error;
    craton_status status;
    craton_field *parts[MOST_PARTS];
    size_t count;
} builder;

static const craton_field *constant(builder *work, double value)
{
    craton_field **made = &work->parts[work->count++];
    if (work->status == CRATON_OK)
        work->status = craton_field_constant(work->context, value, made, work->error);
    return *made;
}

static const craton_field *noise(builder *work, const noise_shape *shape)
{
    craton_noise_options options;
    craton_noise_options_init(&options, sizeof options);
    options.seed = cr_seed_for(work->options->seed, shape->name);
    options.frequency = 1 / (shape->size * work->options->scale);
    options.fractal = CRATON_FRACTAL_FBM;
    options.octaves = shape->octaves;
    options.gain = shape->gain;
    craton_field **made = &work->parts[work->count++];
    if (work->status == CRATON_OK)
        work->status = craton_field_noise(work->context, &options, made, work->error);
    return *made;
}

static const craton_field *apply(builder *work, craton_operation operation,
                                 const craton_field *const *inputs, uint32_t count)
{
    craton_field **made = &work->parts[work->count++];
    if (work->status == CRATON_OK)
        work->status = craton_field_apply(operation, inputs, count, made, work->error);
    return *made;
}

static const craton_field *combine(builder *work, craton_operation operation, const craton_field *a,
                                   const craton_field *b)
{
    return apply(work, operation, (const craton_field *[]){a, b}, 2);
}

static const craton_field *add_share(builder *work, const craton_field *sum, double share,
                                     const craton_field *term)
{
    term = combine(work, CRATON_OPERATION_MULTIPLY, term, constant(work, share));
    return combine(work, CRATON_OPERATION_ADD, sum, term);
}

static const craton_field *smoothstep(builder *work, const craton_field *value,
                                      const double ends[2])
{
    const craton_field *from = constant(work, ends[0]);
    const craton_field *to = constant(work, ends[1]);
    return apply(work, CRATON_OPERATION_SMOOTHSTEP, (const craton_field *[]){value, from, to}, 3);
}

static craton_status finish(builder *work, const craton_field *whole, const craton_field **field)
{
    if (work->status == CRATON_OK)
        craton_field_retain(*field = whole);
    for (size_t i = 0; i < work->count; i++)
        craton_field_release(work->parts[i]);
    return work->status;
}

craton_status cr_default_sea(craton_context *context, const craton_endless_options *options,
                             const craton_field **sea, craton_error *error)
{
    builder work = {.context = context, .options = options, .error = error};
    const craton_field *mean = constant(&work, mean_sea);
    return finish(&work, combine(&work, CRATON_OPERATION_ADD, noise(&work, &sea_noise), mean), sea);
}

craton_status cr_default_uplift(craton_context *context, const craton_endless_options *options,
                                const craton_field **uplift, craton_error *error)
{
    builder work = {.context = context, .options = options, .error = error};
    const craton_field *regions = noise(&work, &region_noise);
    const craton_field *lines = noise(&work, &range_noise);
    const craton_field *ranges =
        smoothstep(&work, apply(&work, CRATON_OPERATION_ABS, &lines, 1), range_flank);
    ranges = combine(&work, CRATON_OPERATION_MULTIPLY, ranges,
                     smoothstep(&work, regions, range_strength));
    const craton_field *sum = constant(&work, lift.mean);
    sum = add_share(&work, sum, lift.hills, noise(&work, &hill_noise));
    sum = add_share(&work, sum, lift.regions, regions);
    return finish(&work, add_share(&work, sum, lift.ranges, ranges), uplift);
}
