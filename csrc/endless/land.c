#include "endless/land.h"

#include "core/hash.h"
#include "drainage/ridges.h"
#include "drainage/spline.h"
#include "field/patch_kernels.h"
#include "field/patch_noise.h"

/* In cells of the top level. Each octave's amplitude is that share of its size. */
static const double warp_sizes[] = {2.3, 0.71, 0.21};
static const double warp_share = 0.135;

/* Undoing an octave ends after so many rounds, or with one that moves less than these metres. */
enum { UNWARP_ROUNDS = 10 };
static const double unwarp_tolerance = 0.1;

/* Outlets sink by between the two depths, in patches of `size`. Land above `reach` times that depth
 * does not. Lengths are metres at a scale of 1. */
static const struct {
    double least, most, size, reach;
} sinking = {1.5, 22, 7000, 4};

/* Where outlets sink least, the land instead rises by `height` within `foot` of the sea. */
static const struct {
    double height, foot;
} bluffs = {16, 1.8};

/* In patches of `size`, land above `floor` is made benches and scarps, a pair to each `period`. */
static const struct {
    double size, period, floor, strength;
} scarps = {9000, 85, 50, 0.92};

/* Bumps and crags, in patches of `size` metres. Their height is metres for a grade of 1, and for
 * its square, so that valley floors stay smooth. */
static const struct {
    double size, per_grade, per_square;
} roughness = {46, 3.5, 5};

/* An octave of the warp. */
typedef struct warp {
    uint64_t seed;
    cr_vec2 axis; /* Of its lattice, in cells to a metre. */
    double amplitude;
} warp;

static warp warp_of(const craton_endless_world *world, size_t octave)
{
    static const cr_vec2 turns[] = {{0.8, 0.6}, {0.28, 0.96}, {0.936, 0.352}};
    const cr_drainage_params *land = &world->pyramid.params;
    double size = warp_sizes[octave] * land->top_cell;
    return (warp){cr_mix(land->seed + octave),
                  {turns[octave].x / size, turns[octave].z / size},
                  warp_share * size};
}

static cr_vec2 on_lattice(warp octave, cr_vec2 at)
{
    return (cr_vec2){cr_vec2_dot(at, octave.axis),
                     cr_vec2_dot(at, cr_vec2_perpendicular(octave.axis))};
}

static inline cr_vec2 warp_at(warp octave, cr_vec2 at)
{
    at = on_lattice(octave, at);
    return (cr_vec2){octave.amplitude * cr_patch_noise(octave.seed, at.x, at.z),
                     octave.amplitude * cr_patch_noise(~octave.seed, at.x + 0.5, at.z + 0.5)};
}

/* The octaves follow one another. Each alone is too gentle to fold the land, as their sum would. */
cr_vec2 cr_to_pyramid(const craton_endless_world *world, cr_vec2 at)
{
    for (size_t i = CR_COUNT(warp_sizes); i-- > 0;)
        at = cr_vec2_step(at, warp_at(warp_of(world, i), at), 1);
    return at;
}

cr_vec2 cr_from_pyramid(const craton_endless_world *world, cr_vec2 at)
{
    for (size_t k = 0; k < CR_COUNT(warp_sizes); k++) {
        warp octave = warp_of(world, k);
        cr_vec2 goal = at;
        for (int i = 0; i < UNWARP_ROUNDS; i++) {
            cr_vec2 last = at;
            at = cr_vec2_sub(goal, warp_at(octave, at));
            if (cr_vec2_distance(at, last) < unwarp_tolerance)
                break;
        }
    }
    return at;
}

double cr_most_warp(const craton_endless_world *world)
{
    double most = 0;
    for (size_t i = 0; i < CR_COUNT(warp_sizes); i++)
        most += warp_share * warp_sizes[i] * world->pyramid.params.top_cell;
    return most;
}

uint32_t cr_depth_for(const craton_endless_world *world, double spacing)
{
    uint32_t depth = 0;
    while (depth < world->finest_depth &&
           cr_drainage_cell(&world->pyramid.params, depth) > 1.5 * spacing)
        depth++;
    return depth;
}

/* The arguments of `cr_patches`, but for the place. */
typedef struct pattern {
    uint64_t seed;
    double size;
    int octaves;
} pattern;

static pattern coast_pattern(const craton_endless_world *world)
{
    return (pattern){world->pyramid.params.seed + 1, sinking.size * world->options.scale, 2};
}

static pattern scarp_pattern(const craton_endless_world *world)
{
    return (pattern){world->pyramid.params.seed + 2, scarps.size * world->options.scale, 1};
}

/* Only those octaves that samples so far apart can show. */
static pattern bump_pattern(const craton_endless_world *world, double spacing)
{
    return (pattern){world->pyramid.params.seed + 3, roughness.size,
                     (spacing <= 12) + (spacing <= 6) + (spacing <= 3)};
}

static double pattern_at(pattern own, cr_vec2 at)
{
    return cr_patches(own.seed, at.x, at.z, own.size, own.octaves);
}

static void read_pattern(const cr_query *query, pattern own, const cr_patch_places *places,
                         double values[CR_PATCH_BATCH])
{
    cr_patch_noise_kernels(query->context)
        ->patches(own.seed, places, own.size, own.octaves, values);
}

static double shape_coast(double scale, double kind, double height)
{
    double reach = sinking.reach * sinking.most * scale;
    if (height >= reach)
        return height;
    double share = cr_smoothstep(-0.4, 0.9, kind);
    double depth = scale * cr_lerp(sinking.least, sinking.most, share * share);
    double left = cr_clamp(1 - height / (sinking.reach * depth), 0, 1);
    height -= depth * left * left;
    return height + bluffs.height * scale * cr_smoothstep(-0.15, -0.7, kind) *
                        cr_smoothstep(0, bluffs.foot, height) * cr_smoothstep(reach, 0, height);
}

static double cut_scarps(double scale, double patch, double height)
{
    double steps = (height / scale - scarps.floor) / scarps.period;
    if (steps <= 0)
        return height;
    double t = steps - (double)(int64_t)steps;
    double stepped = 0.3 * t + 0.7 * cr_smoothstep(0.38, 0.62, t);
    return height +
           scarps.strength * cr_smoothstep(0.1, 0.6, patch) * (stepped - t) * scarps.period * scale;
}

double cr_land_height(const craton_endless_world *world, cr_vec2 at, double height)
{
    height = shape_coast(world->options.scale, pattern_at(coast_pattern(world), at), height);
    return cut_scarps(world->options.scale, pattern_at(scarp_pattern(world), at), height);
}

static double bump_height(double grade)
{
    grade = CR_MIN(grade, 1.0);
    return grade * (roughness.per_grade + grade * roughness.per_square);
}

typedef struct grid {
    cr_vec2 first;
    double spacing;
    uint32_t columns;
    size_t count;
} grid;

static cr_vec2 get_place(const cr_patch_places *places, size_t index)
{
    return (cr_vec2){places->x[index], places->z[index]};
}

static void set_place(cr_patch_places *places, size_t index, cr_vec2 at)
{
    places->x[index] = at.x;
    places->z[index] = at.z;
}

/* A batch of the grid's places, from the one at `start`. */
static void list_places(grid own, size_t start, cr_patch_places *places)
{
    size_t count = CR_MIN(own.count - start, (size_t)CR_PATCH_BATCH);
    uint32_t row = (uint32_t)(start / own.columns);
    uint32_t column = (uint32_t)(start % own.columns);
    for (size_t i = 0; i < count; i++) {
        set_place(places, i, cr_vec2_step(own.first, (cr_vec2){column, row}, own.spacing));
        if (++column == own.columns) {
            column = 0;
            row++;
        }
    }
    cr_pad_places(places, count);
}

static void move_to_pyramid(const cr_query *query, cr_patch_places *places)
{
    const cr_patch_kernels *kernels = cr_patch_noise_kernels(query->context);
    size_t count = places->count;
    for (size_t k = CR_COUNT(warp_sizes); k-- > 0;) {
        warp octave = warp_of(query->world, k);
        cr_patch_places turned;
        for (size_t i = 0; i < count; i++)
            set_place(&turned, i, on_lattice(octave, get_place(places, i)));
        cr_pad_places(&turned, count);
        double east[CR_PATCH_BATCH];
        double south[CR_PATCH_BATCH];
        kernels->noise(octave.seed, &turned, 0, east);
        kernels->noise(~octave.seed, &turned, 0.5, south);
        for (size_t i = 0; i < count; i++) {
            places->x[i] += octave.amplitude * east[i];
            places->z[i] += octave.amplitude * south[i];
        }
    }
}

void cr_grid_to_pyramid(const cr_query *query, cr_vec2 first, double spacing, uint32_t columns,
                        uint32_t rows, cr_vec2 *warped)
{
    grid own = {first, spacing, columns, (size_t)columns * rows};
    for (size_t start = 0; start < own.count; start += CR_PATCH_BATCH) {
        cr_patch_places places;
        list_places(own, start, &places);
        move_to_pyramid(query, &places);
        for (size_t i = 0; i < places.count; i++)
            warped[start + i] = get_place(&places, i);
    }
}

/* Turns metres into cells, and gives those that the spline reads. */
static cr_cell_box to_cells(cr_vec2 *places, size_t count, double cell)
{
    double per_metre = 1 / cell;
    cr_vec2 low = {HUGE_VAL, HUGE_VAL};
    cr_vec2 high = {-HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < count; i++) {
        cr_vec2 at = {places[i].x * per_metre, places[i].z * per_metre};
        low = (cr_vec2){CR_MIN(low.x, at.x), CR_MIN(low.z, at.z)};
        high = (cr_vec2){CR_MAX(high.x, at.x), CR_MAX(high.z, at.z)};
        places[i] = at;
    }
    int64_t left = (int64_t)floor(low.x) - 2;
    int64_t top = (int64_t)floor(low.z) - 2;
    return (cr_cell_box){left, top, (uint32_t)((int64_t)floor(high.x) + 3 - left),
                         (uint32_t)((int64_t)floor(high.z) + 3 - top)};
}

/* Each step has a loop of its own, in which the processor can work on several samples at once. */
static void read_batch(const cr_query *query, const cr_drainage_level *level, double spacing,
                       const cr_patch_places *places, const cr_vec2 *cells, float *heights)
{
    const craton_endless_world *world = query->world;
    double per_metre = 1 / cr_drainage_cell(&world->pyramid.params, level->depth);
    size_t count = places->count;
    double noise[CR_PATCH_BATCH];
    double land[CR_PATCH_BATCH];
    pattern bumps = bump_pattern(world, spacing);
    read_pattern(query, bumps, places, noise);
    for (size_t i = 0; i < count; i++) {
        double rise = 0;
        land[i] = cr_spline_height(level, cells[i], bumps.octaves > 0 ? &rise : NULL);
        land[i] += bump_height(rise * per_metre) * noise[i];
    }
    read_pattern(query, coast_pattern(world), places, noise);
    for (size_t i = 0; i < count; i++)
        land[i] = shape_coast(world->options.scale, noise[i], land[i]);
    read_pattern(query, scarp_pattern(world), places, noise);
    for (size_t i = 0; i < count; i++)
        heights[i] = (float)cut_scarps(world->options.scale, noise[i], land[i]);
}

craton_status cr_read_land_grid(cr_query *query, cr_vec2 first, double spacing, uint32_t columns,
                                uint32_t rows, float *heights)
{
    const craton_endless_world *world = query->world;
    grid own = {first, spacing, columns, (size_t)columns * rows};
    uint32_t depth = cr_depth_for(world, spacing);
    cr_scratch work = {.context = query->context};
    cr_vec2 *cells = cr_scratch_allocate(&work, own.count, sizeof *cells, query->error);
    if (!cells)
        return CRATON_ERROR_MEMORY;
    cr_grid_to_pyramid(query, first, spacing, columns, rows, cells);
    cr_cell_box box = to_cells(cells, own.count, cr_drainage_cell(&world->pyramid.params, depth));
    cr_drainage_level level;
    craton_status status =
        cr_read_pyramid(&world->pyramid, &query->cache, depth, box, &work, &level);
    if (status == CRATON_OK && depth < world->finest_depth)
        cr_raise_ridges(&world->pyramid.params, &level);
    for (size_t start = 0; start < own.count && status == CRATON_OK; start += CR_PATCH_BATCH) {
        cr_patch_places places;
        list_places(own, start, &places);
        read_batch(query, &level, spacing, &places, cells + start, heights + start);
    }
    cr_scratch_release(&work);
    return status;
}
