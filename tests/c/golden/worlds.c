/* Whole worlds, with every stage. */
#include "golden.h"

/* tests/test_golden_table.py builds this one through Python. */
static const char island_recipe[] =
    "{\"seed\": \"golden\", \"landform\": {\"resolution\": 161, \"size\": 1600},"
    " \"villages\": {\"count\": 2, \"houses\": 5}, \"forests\": {\"density\": 0.1},"
    " \"dungeon\": {\"size\": 18}}";

static const char inland_recipe[] =
    "{\"seed\": 8, \"landform\": {\"shape\": \"inland\", \"resolution\": 65, \"size\": 1000,"
    " \"peak\": 70}, \"villages\": {\"count\": 3, \"houses\": 3, \"spacing\": 250},"
    " \"forests\": {\"density\": 0.05}, \"dungeon\": {\"kind\": \"cave\", \"size\": 16}}";

static craton_world *world_of(trial *t, const char *recipe)
{
    craton_world *world;
    MUST(craton_world_from_json, t->context, recipe, strlen(recipe), &world);
    return world;
}

static void hash_stages(trial *t, const craton_world *world)
{
    for (craton_world_stage stage = 0; stage <= CRATON_STAGE_SPAWN; stage++) {
        const craton_world *after = craton_world_after(world, stage);
        require(after != NULL, "every stage runs");
        hash_buffer(t, craton_heightmap_heights(craton_world_heightmap(after)));
    }
    for (craton_world_array array = 0; array <= CRATON_WORLD_SPAWN; array++)
        hash_buffer(t, craton_world_buffer(world, array));
    hash_tile_map(t, craton_world_dungeon(world));
}

static void hash_views(trial *t, const craton_world *world, const craton_scene *scene)
{
    craton_buffer *buffer;
    MUST(craton_world_to_json, world, &buffer);
    take_buffer(t, buffer);

    double places[2][40], heights[40];
    draw(t, places[0], 2 * 40, 0, 600);
    MUST(craton_world_heights_at, world, places[0], places[1], 40, heights);
    HASH(t, heights);

    uint32_t width, height;
    DEFAULTS(world_preview, map);
    map.size = 90;
    MUST(craton_world_preview, world, &map, &width, &height, &buffer);
    take_buffer(t, buffer);

    DEFAULTS(render, render);
    render.width = 24;
    render.height = 16;
    render.samples = 1;
    MUST(craton_scene_render, scene, &render, NULL, &buffer);
    take_buffer(t, buffer);
}

static void island(trial *t)
{
    craton_world *world = world_of(t, island_recipe);
    craton_scene *scene;
    MUST(craton_world_scene, world, &scene);
    take_scene(t, scene);
    craton_world_release(world);
}

static void inland(trial *t)
{
    craton_world *world = world_of(t, inland_recipe);
    craton_scene *scene;
    const craton_world_array wanted[] = {CRATON_WORLD_RIVERS, CRATON_WORLD_LAKES,
                                         CRATON_WORLD_PLOTS,  CRATON_WORLD_BRIDGES,
                                         CRATON_WORLD_PLANTS, CRATON_WORLD_ENTRANCE};
    for (size_t i = 0; i < COUNT(wanted); i++)
        require(craton_buffer_size(craton_world_buffer(world, wanted[i])) > 0,
                "the world has one of everything: if not, choose another seed");
    MUST(craton_world_scene, world, &scene);
    hash_stages(t, world);
    hash_views(t, world, scene);
    take_scene(t, scene);
    craton_world_release(world);
}

static void cameras(trial *t)
{
    craton_world *world = world_of(t, inland_recipe);
    DEFAULTS(world_camera, options);
    for (options.view = 0; options.view <= CRATON_VIEW_STREET; options.view++) {
        craton_camera camera;
        MUST(craton_world_camera, world, NULL, &options, &camera);
        HASH(t, camera);
    }
    craton_world_release(world);
}

static void own_land(trial *t)
{
    craton_heightmap *ground = sample_heightmap(t, 41, 33);
    craton_field *field = sample_noise(t, 2, 0.01);
    craton_world *worlds[2];
    DEFAULTS(landform, options);
    options.resolution = 27;
    options.size = 50;
    options.peak = 12;
    MUST(craton_world_from_heightmap, ground, &options, &worlds[0]);
    MUST(craton_world_from_field, field, &options, &worlds[1]);
    for (size_t i = 0; i < COUNT(worlds); i++) {
        craton_buffer *json;
        MUST(craton_world_to_json, worlds[i], &json);
        take_buffer(t, json);
        hash_heightmap(t, craton_world_heightmap(worlds[i]));
        craton_world_release(worlds[i]);
    }
    craton_field_release(field);
    craton_heightmap_release(ground);
}

/* What `craton world --seed craton` makes. */
static void default_world(trial *t)
{
    craton_world *world;
    craton_scene *scene;
    MUST(craton_world_generate, t->context, craton_seed_parse("craton"), &world);
    MUST(craton_world_scene, world, &scene);
    take_scene(t, scene);
    craton_world_release(world);
}

const golden_case world_cases[] = {
    {"world/island", island},     {"world/inland", inland},      {"world/cameras", cameras},
    {"world/own_land", own_land}, {"full/world", default_world}, {NULL, NULL},
};
