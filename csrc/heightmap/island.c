/* The coast is a contour of a cone that has been bent, and roughened by fractal noise and by the
 * ground itself, so that valleys end in bays and ridges in capes. It is laid out on the map as a
 * whole, from -1 to 1 each way, so that it grows with the map. */
#include "heightmap/island.h"

#include "core/hash.h"
#include "core/job.h"
#include "core/maths.h"
#include "heightmap/rescale.h"

/* Few enough for the noise to stay in cache and to be done before it would report progress. */
enum { STRIP_SAMPLES = 131072 };

#define MEAN_RADIUS 0.8
#define BEND 0.2
#define COAST_FREQUENCY 0.95
#define COAST_ROUGHNESS 0.85
#define GROUND_INFLUENCE 0.3
#define BORDER_REPULSION 0.06
#define LOWLAND 0.12 /* The height of the lowest ground far inland, so that it stays dry. */

/* What a column or a row adds to each of its samples. */
typedef struct line {
    double position;
    double shift;     /* Along the line, which bends the cone. */
    double closeness; /* 1 in the middle of the map, and without bound towards the border. */
} line;

static line *lay_lines(uint32_t count, uint64_t seed, cr_scratch *work, craton_error *error)
{
    line *lines = cr_scratch_allocate(work, count, sizeof *lines, error);
    double phase = (double)(seed >> 11) * 0x1p-53 * 2 * CR_PI;
    for (uint32_t i = 0; lines && i < count; i++) {
        double position = 2.0 * i / CR_MAX(count - 1, 1) - 1;
        double room = 1 - position * position;
        lines[i] = (line){position, BEND * craton_sin(3.5 * position + phase), 1 / (room + 1e-9)};
    }
    return lines;
}

static float sink(float height, float noise, const line *column, const line *row)
{
    double x = column->position + row->shift;
    double z = row->position + column->shift;
    double inland = 1 - cr_norm(x, z) / MEAN_RADIUS + COAST_ROUGHNESS * (double)noise +
                    GROUND_INFLUENCE * ((double)height - 0.5) -
                    BORDER_REPULSION * (column->closeness * row->closeness - 1);
    /* Coastal plains first, then a rise that levels off and leaves the interior to the ground. */
    double reach = cr_clamp(inland, 0, 1);
    double share = cr_lerp(reach * (2 - reach), cr_smoothstep(0, 1, reach), 0.75);
    return (float)(share * cr_lerp(LOWLAND, 1, (double)height));
}

/* Noise is as wide as it is deep on the ground, so a long island is not a stretched round one. */
static void choose_noise_steps(const craton_heightmap *ground, double step[2])
{
    double width = ground->width * ground->spacing_x;
    double depth = ground->height * ground->spacing_z;
    double shorter = CR_MIN(width, depth);
    double across = CR_MIN(sqrt(width * depth), 2 * shorter);
    step[0] = CR_MIN(2 * ground->spacing_x / across, 1.0);
    step[1] = CR_MIN(2 * ground->spacing_z / across, 1.0);
}

static craton_status sink_strips(craton_heightmap *ground, const craton_field *coast, uint64_t seed,
                                 cr_scratch *work, craton_error *error)
{
    uint32_t width = ground->width;
    uint32_t strip_rows = CR_MIN((uint32_t)cr_divide_up(STRIP_SAMPLES, width), ground->height);
    const line *columns = lay_lines(width, cr_seed_for(seed, "coast columns"), work, error);
    const line *rows = lay_lines(ground->height, cr_seed_for(seed, "coast rows"), work, error);
    float *noise = cr_scratch_allocate(work, strip_rows, width * sizeof *noise, error);
    if (!columns || !rows || !noise)
        return CRATON_ERROR_MEMORY;
    double step[2];
    choose_noise_steps(ground, step);

    cr_job job = cr_job_begin(work->context, "shaping the coast", ground->height);
    for (uint32_t first = 0; first < ground->height; first += strip_rows) {
        uint32_t count = CR_MIN(strip_rows, ground->height - first);
        CR_TRY(craton_field_grid(coast, width, count, (int64_t[]){0, first}, step, noise, error));
        float *heights = cr_heights(ground) + (size_t)first * width;
        for (size_t z = 0, i = 0; z < count; z++)
            for (size_t x = 0; x < width; x++, i++)
                heights[i] = sink(heights[i], noise[i], &columns[x], &rows[first + z]);
        CR_TRY(cr_job_advance(&job, count, error));
    }
    return CRATON_OK;
}

/* On a map of a few samples, every one of them can fall in a bay. */
static void keep_some_land(craton_heightmap *ground)
{
    if (ground->width > 2 && ground->height > 2 && cr_heightmap_range(ground).high == 0)
        cr_heights(ground)[(size_t)(ground->height / 2) * ground->width + ground->width / 2] = 1;
}

craton_status cr_sink_coast(craton_heightmap *ground, uint64_t seed, craton_error *error)
{
    craton_noise_options options;
    craton_noise_options_init(&options, sizeof options);
    options.seed = cr_seed_for(seed, "coast");
    options.frequency = COAST_FREQUENCY;
    options.fractal = CRATON_FRACTAL_FBM;
    options.octaves = 8;
    options.gain = 0.52;
    craton_field *coast = NULL;
    cr_scratch work = {.context = ground->object.context};
    CR_TRY(craton_field_noise(work.context, &options, &coast, error));
    craton_status status = sink_strips(ground, coast, seed, &work, error);
    if (status == CRATON_OK)
        keep_some_land(ground);
    cr_scratch_release(&work);
    craton_field_release(coast);
    return status;
}
