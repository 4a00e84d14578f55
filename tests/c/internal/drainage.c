/* The drainage pyramid: every cell drains, and a window has the same bits however it was read. */
#include "../check.h"

#include "drainage/spline.h"
#include "endless/land.h"
#include "field/patch_kernels.h"
#include "field/patch_noise.h"

enum { SIDE = 200, DEEPEST = 6 };

static craton_status create(craton_context *context, int32_t cache_size,
                            craton_endless_world **world)
{
    craton_endless_options options;
    craton_endless_options_init(&options, sizeof options);
    const craton_style *style = lasting_style();
    options.style = (craton_styles){&style, 1};
    options.cache_size = cache_size;
    return craton_endless_world_create(context, &options, world, &last_error);
}

static craton_status read_window(const craton_endless_world *world, uint32_t depth, cr_cell_box box,
                                 cr_scratch *work, cr_drainage_level *level)
{
    cr_query query = cr_query_begin(world, &last_error);
    craton_status status = cr_read_pyramid(&world->pyramid, &query.cache, depth, box, work, level);
    cr_query_end(&query);
    return status;
}

/* Returns how many cells are land. */
static size_t check_drains(const cr_drainage_level *level)
{
    size_t land = 0;
    for (size_t i = 0; i < cr_box_count(level->box); i++) {
        if (cr_is_water_cell(level->kind[i])) {
            CHECK(level->height[i] <= 0);
            continue;
        }
        land++;
        CHECK(level->height[i] > 0 && level->step[i] != CR_NO_STEP);
        int column = (int)(i % SIDE) + cr_step_x[level->step[i]];
        int row = (int)(i / SIDE) + cr_step_z[level->step[i]];
        if (column < 0 || column >= SIDE || row < 0 || row >= SIDE)
            continue;
        CHECK(level->height[row * SIDE + column] < level->height[i]);
        CHECK(level->kind[i] != CR_CELL_RIVER || level->kind[row * SIDE + column] != CR_CELL_LAND);
    }
    return land;
}

static void check_agrees(const cr_drainage_level *part, const cr_drainage_level *whole)
{
    for (size_t i = 0; i < cr_box_count(part->box); i++) {
        size_t same = cr_box_index(whole->box, part->box.left + (int64_t)(i % part->box.columns),
                                   part->box.top + (int64_t)(i / part->box.columns));
        CHECK(part->height[i] == whole->height[same] && part->area[i] == whole->area[same]);
        CHECK(part->uplift[i] == whole->uplift[same]);
        CHECK(part->step[i] == whole->step[same] && part->kind[i] == whole->kind[same]);
    }
}

static void check_warp_is_undone(const craton_endless_world *world)
{
    for (int i = 0; i < 5000; i++) {
        cr_vec2 at = {1e9 + 137.0 * i, -91.0 * i};
        cr_vec2 warped = cr_to_pyramid(world, at);
        CHECK(cr_vec2_distance(at, warped) <= sqrt(2) * cr_most_warp(world));
        CHECK(cr_vec2_distance(at, cr_from_pyramid(world, warped)) < 0.5);
    }
}

static void check_patches_agree(const cr_patch_kernels *kernels, double start, double step)
{
    enum { COUNT = 203 };
    cr_patch_places places;
    for (int i = 0; i < COUNT; i++) {
        places.x[i] = start + step * i;
        places.z[i] = step * (i % 50) - start;
    }
    cr_pad_places(&places, COUNT);
    double noise[CR_PATCH_BATCH];
    double patches[CR_PATCH_BATCH];
    kernels->noise(7, &places, 0.5, noise);
    kernels->patches(7, &places, 46, 3, patches);
    for (size_t i = 0; i < COUNT; i++) {
        CHECK(noise[i] == cr_patch_noise(7, places.x[i] + 0.5, places.z[i] + 0.5));
        CHECK(patches[i] == cr_patches(7, places.x[i], places.z[i], 46, 3));
    }
}

static void read_land_with(craton_simd simd, float heights[SIDE])
{
    craton_context *context = new_context(1, simd);
    check_patches_agree(cr_patch_noise_kernels(context), -3, 0.07);
    check_patches_agree(cr_patch_noise_kernels(context), 3e9, 11.3);
    craton_endless_world *world = NULL;
    CHECK_OK(create(context, 0, &world));
    cr_query query = cr_query_begin(world, &last_error);
    cr_vec2 warped[SIDE];
    cr_grid_to_pyramid(&query, (cr_vec2){-1e9, 0}, 400, 1, SIDE, warped);
    for (int i = 0; i < SIDE; i++)
        CHECK(cr_vec2_distance(warped[i], cr_to_pyramid(world, (cr_vec2){-1e9, 400.0 * i})) == 0);
    CHECK_OK(cr_read_land_grid(&query, (cr_vec2){0, 0}, 6, 25, SIDE / 25, heights));
    cr_query_end(&query);
    craton_endless_world_release(world);
    finish_context(context);
}

static void check_kernels_agree(void)
{
    float scalar[SIDE];
    float widest[SIDE];
    read_land_with(CRATON_SIMD_SCALAR, scalar);
    read_land_with(CRATON_SIMD_AUTO, widest);
    for (size_t i = 0; i < SIDE; i++)
        CHECK(scalar[i] == widest[i]);
}

static void check_spline_keeps_a_plane(void)
{
    float heights[8][8];
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++)
            heights[row][column] = (float)(3 * (column - 3.5) + 4 * (row - 3.5));
    cr_drainage_level level = {.box = {-4, -4, 8, 8}, .height = (float *)heights};
    for (int i = -20; i < 20; i++) {
        cr_vec2 at = {0.1 * i, -0.07 * i};
        double rise;
        CHECK(fabs(cr_spline_height(&level, at, &rise) - (3 * at.x + 4 * at.z)) < 1e-4);
        CHECK(fabs(rise - 5) < 1e-4);
    }
}

static craton_status read_and_release(craton_context *context)
{
    craton_endless_world *world = NULL;
    TRY(create(context, 0, &world));
    cr_scratch work = {.context = context};
    cr_drainage_level level;
    craton_status status = read_window(world, 1, (cr_cell_box){5, 5, 4, 4}, &work, &level);
    cr_scratch_release(&work);
    craton_endless_world_release(world);
    return status;
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_endless_world *cached = NULL;
    craton_endless_world *uncached = NULL;
    CHECK_OK(create(context, 256, &cached));
    CHECK_OK(create(context, 0, &uncached));
    check_warp_is_undone(cached);
    size_t land = 0;
    for (uint32_t depth = 0; depth <= DEEPEST; depth++) {
        cr_scratch work = {.context = context};
        int64_t start = (depth % 2 ? -976500 : 30) * ((int64_t)1 << depth);
        cr_drainage_level whole;
        cr_drainage_level part;
        CHECK_OK(
            read_window(cached, depth, (cr_cell_box){start, -start, SIDE, SIDE}, &work, &whole));
        CHECK_OK(read_window(uncached, depth, (cr_cell_box){start + 71, 53 - start, 40, 70}, &work,
                             &part));
        land += check_drains(&whole);
        check_agrees(&part, &whole);
        CHECK(cr_cache_size(uncached->cache) == 0);
        cr_scratch_release(&work);
    }
    CHECK(land > 2 * SIDE * SIDE);
    craton_endless_world_release(cached);
    craton_endless_world_release(uncached);
    finish_context(context);
    check_kernels_agree();
    check_spline_keeps_a_plane();
    check_survives_some_faults(read_and_release, 20);
    return 0;
}
