/* Each part of an area survives a refused allocation. The world's cache is warm, so the faults fall
 * in the area's own code and not in the layers below it. */
#include "../check.h"

#include "endless/area/start.h"
#include "endless/villages.h"

#include <stdlib.h>

enum { SEED = 5, STRIKES = 8 };

static long countdown = -1;

static void *allocate_until_fault(void *user, size_t size, size_t alignment)
{
    (void)user;
    if (countdown-- == 0)
        return NULL;
    /* The block's own address is kept just before the aligned part. */
    char *block = malloc(size + alignment + sizeof block);
    CHECK(block != NULL);
    char *aligned = block + sizeof block;
    aligned += (alignment - (uintptr_t)aligned % alignment) % alignment;
    memcpy(aligned - sizeof block, (void *)&block, sizeof block);
    return aligned;
}

static void deallocate(void *user, void *memory, size_t size)
{
    (void)user, (void)size;
    char *block = NULL;
    memcpy((void *)&block, (char *)memory - sizeof block, sizeof block);
    free(block);
}

typedef craton_status part(const craton_area *area);

static craton_status list_features(const craton_area *area)
{
    for (craton_area_array array = 0; array <= CRATON_AREA_PLACES; array++) {
        craton_buffer *items = NULL;
        TRY(craton_area_features(area, array, &items, &last_error));
        CHECK(array != CRATON_AREA_PLOTS || craton_buffer_size(items) > 0);
        craton_buffer_release(items);
    }
    return CRATON_OK;
}

static craton_status draw_map(const craton_area *area)
{
    craton_world_preview_options options;
    craton_world_preview_options_init(&options, sizeof options);
    options.size = 16;
    uint32_t size[2];
    craton_buffer *pixels = NULL;
    TRY(craton_area_preview(area, &options, &size[0], &size[1], &pixels, &last_error));
    craton_buffer_release(pixels);
    return CRATON_OK;
}

static craton_status build_scene(const craton_area *area)
{
    craton_scene *scene = NULL;
    TRY(craton_area_scene(area, &scene, &last_error));
    CHECK(craton_scene_find(scene, CRATON_ROOT_NODE, "/villages") != CRATON_NO_NODE);
    craton_scene_release(scene);
    return CRATON_OK;
}

static craton_status read_heights(const craton_area *area)
{
    const double x[2] = {area->origin.x, area->origin.x + 9};
    const double z[2] = {area->origin.z, area->origin.z};
    double heights[2];
    TRY(craton_endless_world_heights_at(area->world, x, z, 2, heights, &last_error));
    craton_heightmap *map = NULL;
    TRY(craton_endless_world_heightmap(area->world, x[0], z[0], 18, 7, &map, &last_error));
    CHECK(cr_heights(map)[3 * 7 + 6] == (float)heights[1]);
    craton_heightmap_release(map);
    return CRATON_OK;
}

static craton_status find_start(const craton_area *area)
{
    double start[4];
    return cr_find_area_start(area, start, &last_error);
}

/* From so high that the area's own ground will do, and with one ring round it. */
static craton_status render(const craton_area *area)
{
    craton_render_options view;
    craton_render_options_init(&view, sizeof view);
    view.width = view.height = view.samples = 1;
    memcpy(view.position, (double[]){0, 9000, 0}, sizeof view.position);
    memcpy(view.target, (double[]){9000, 9000, 0}, sizeof view.target);
    view.fov = 0.01;
    craton_environment_options light;
    craton_environment_options_init(&light, sizeof light);
    light.fog_start = 100;
    light.fog_end = 200;
    craton_buffer *pixels = NULL;
    TRY(craton_area_render(area, NULL, &view, &light, &pixels, &last_error));
    craton_buffer_release(pixels);
    return CRATON_OK;
}

/* Returns how many allocations the run had, if none was refused. */
static long strike(const craton_endless_world *world, const craton_area_options *options, part *run,
                   long event)
{
    countdown = event;
    craton_area *area = NULL;
    craton_status status = craton_endless_world_area(world, options, &area, &last_error);
    if (status == CRATON_OK)
        status = run(area);
    craton_area_release(area);
    long count = event - countdown;
    CHECK(status == (event >= 0 && countdown < 0 ? CRATON_ERROR_MEMORY : CRATON_OK));
    countdown = -1;
    return count;
}

static void sweep(const craton_endless_world *world, const craton_area_options *options, part *run)
{
    strike(world, options, run, -1);
    long count = strike(world, options, run, -1);
    for (long event = 1; event < count; event += 1 + count / STRIKES)
        strike(world, options, run, event);
}

static cr_vec2 find_village(const craton_endless_world *world)
{
    cr_query query = cr_query_begin(world, &last_error);
    cr_list seats = {0};
    for (int i = 0; seats.count == 0; i++) {
        CHECK(i < 100);
        cr_list_release(&seats);
        CHECK_OK(cr_find_seats(&query, cr_rect_around((cr_vec2){9000.0 * i, 0}, 600), &seats));
    }
    cr_vec2 at = cr_seat_at(&seats, 0)->at;
    cr_list_release(&seats);
    cr_query_end(&query);
    return at;
}

int main(void)
{
    craton_context_options settings;
    craton_context_options_init(&settings, sizeof settings);
    settings.threads = 1;
    craton_hooks hooks = {sizeof hooks, .allocate = allocate_until_fault, .deallocate = deallocate};
    craton_context *context = NULL;
    CHECK_OK(craton_context_create(&settings, &hooks, &context, &last_error));
    craton_endless_options land;
    craton_endless_options_init(&land, sizeof land);
    land.seed = SEED;
    craton_endless_world *world = NULL;
    CHECK_OK(craton_endless_world_create(context, &land, &world, &last_error));

    cr_vec2 at = find_village(world);
    craton_area_options options = {sizeof options, 99, {at.x, at.z}, 60};
    sweep(world, &options, list_features);
    sweep(world, &options, draw_map);
    sweep(world, &options, build_scene);
    sweep(world, &options, read_heights);
    sweep(world, &options, find_start);
    options = (craton_area_options){sizeof options, 9, {at.x, at.z}, 140};
    sweep(world, &options, draw_map);
    options.size = 280;
    sweep(world, &options, draw_map);
    sweep(world, &options, render);
    craton_endless_world_release(world);
    finish_context(context);
    return 0;
}
