/* An endless world, near the origin and 1e9 m out. */
#include "golden.h"

static craton_endless_world *sample_world(trial *t, const craton_style *style)
{
    DEFAULTS(endless, options);
    options.seed = 7;
    options.style = (craton_styles){&style, style ? 1 : 0};
    /* Low land, so that there are villages wherever the case looks. */
    craton_field *sea, *uplift;
    MUST(craton_field_constant, t->context, -1, &sea);
    MUST(craton_field_constant, t->context, 0.15, &uplift);
    options.sea = sea;
    options.uplift = uplift;
    craton_endless_world *world;
    MUST(craton_endless_world_create, t->context, &options, &world);
    craton_field_release(sea);
    craton_field_release(uplift);
    return world;
}

static void recipe(trial *t)
{
    craton_style *style = sample_style(t);
    craton_endless_world *world = sample_world(t, style), *again;
    craton_buffer *json;
    MUST(craton_endless_world_to_json, world, &json);
    MUST(craton_endless_world_from_json, t->context, craton_buffer_data(json),
         craton_buffer_size(json), &again);
    take_buffer(t, json);
    craton_endless_world_release(again);
    craton_endless_world_release(world);
    craton_style_release(style);
}

/* With the seed's own sea. */
static void land(trial *t)
{
    DEFAULTS(endless, options);
    options.seed = 7;
    craton_endless_world *world;
    MUST(craton_endless_world_create, t->context, &options, &world);
    for (int far = 0; far < 2; far++) {
        craton_heightmap *heights;
        MUST(craton_endless_world_heightmap, world, far * 1e9, 0, 4000, 17, &heights);
        take_heightmap(t, heights);
    }
    craton_endless_world_release(world);
}

static craton_place nearest_village(const craton_endless_world *world, double x)
{
    for (int radius = 500;; radius *= 2) {
        craton_buffer *places;
        MUST(craton_endless_world_places, world, x, 0, radius, "village", &places);
        craton_place village = {0};
        if (craton_buffer_size(places) > 0)
            village = *(const craton_place *)craton_buffer_data(places);
        craton_buffer_release(places);
        if (village.id)
            return village;
    }
}

/* The chunk under a village has its plants. Its features are whole, and so reach beyond it. */
static void hash_village(trial *t, const craton_endless_world *world, double x)
{
    craton_place village = nearest_village(world, x);
    DEFAULTS(area, options);
    options.center[0] = village.position[0];
    options.center[1] = village.position[2];
    options.size = CRATON_ENDLESS_CHUNK_SIZE;
    craton_area *area;
    MUST(craton_endless_world_area, world, &options, &area);
    craton_heightmap *heights;
    MUST(craton_area_heightmap, area, &heights);
    take_heightmap(t, heights);
    craton_buffer *items;
    MUST(craton_area_buffer, area, CRATON_WORLD_WATER, &items);
    take_buffer(t, items);
    for (craton_area_array array = 0; array < CRATON_AREA_PLACES; array++) {
        MUST(craton_area_features, area, array, &items);
        take_buffer(t, items);
    }
    craton_area_release(area);

    craton_chunk_spec spec = {.x = (int64_t)(options.center[0] / CRATON_ENDLESS_CHUNK_SIZE),
                              .z = (int64_t)(options.center[1] / CRATON_ENDLESS_CHUNK_SIZE)};
    spec.x -= options.center[0] < 0;
    spec.z -= options.center[1] < 0;
    craton_chunk *chunk;
    MUST(craton_endless_world_chunk, world, &spec, NULL, &chunk);
    craton_scene *scene = (craton_scene *)craton_chunk_scene(chunk);
    craton_scene_retain(scene);
    take_scene(t, scene);
    craton_chunk_release(chunk);
}

static void villages(trial *t)
{
    craton_endless_world *world = sample_world(t, NULL);
    hash_village(t, world, 0);
    hash_village(t, world, 1e9);
    craton_endless_world_release(world);
}

const golden_case endless_cases[] = {
    {"recipe/endless", recipe},
    {"endless/land", land},
    {"full/endless", villages},
    {NULL, NULL},
};
