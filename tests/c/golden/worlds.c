/* Whole worlds, in the parts that worlds.inc lists. tests/support/world_hashes.py reads the recipes
 * from this file, and must hash the same bytes. */
#include "golden.h"

static const char island_recipe[] =
    "{\"seed\": \"golden\", \"landform\": {\"resolution\": 161, \"size\": 1600},"
    " \"villages\": {\"count\": 2, \"houses\": 5}, \"forests\": {\"density\": 0.1},"
    " \"dungeon\": {\"size\": 18}}";

static const char inland_recipe[] =
    "{\"seed\": 8, \"landform\": {\"shape\": \"inland\", \"resolution\": 65, \"size\": 1000,"
    " \"peak\": 70}, \"villages\": {\"count\": 3, \"houses\": 3, \"spacing\": 250},"
    " \"forests\": {\"density\": 0.05}, \"dungeon\": {\"kind\": \"cave\", \"size\": 16}}";

static const char on_field_recipe[] =
    "{\"seed\": 2, \"landform\": {\"resolution\": 27, \"size\": 50, \"peak\": 12, \"field\":"
    " {\"nodes\": [{\"id\": \"a\", \"op\": \"noise\", \"frequency\": 0.01}], \"output\": \"a\"}},"
    " \"villages\": false, \"dungeon\": false}";

static const char on_heights_recipe[] =
    "{\"seed\": 3, \"landform\": {\"resolution\": 27, \"size\": 50, \"peak\": 12,"
    " \"spacing\": [20, 18], \"heights\":"
    " {\"width\": 5, \"height\": 4, \"hash\": \"c09de16b11973e7b\", \"base64\":"
    " \"AAAAQAAAoEAAABBBAADAQAAAQEAAAIBAAABgQQAAsEEAAEBBAACgQAAAQEAAADBBAACIQQAAmEEAAABBAACAPwAA"
    "gEAAAOBAAAAQQQAAgEA=\"}}, \"erosion\": false, \"villages\": false, \"dungeon\": false}";

/* Built-in styles may improve, so all of these worlds counts as shown, and none as stored. */
static const char temperate_recipe[] =
    "{\"seed\": 5, \"style\": \"temperate\", \"landform\": {\"resolution\": 49, \"size\": 700,"
    " \"peak\": 45}, \"villages\": {\"count\": 1, \"houses\": 3},"
    " \"forests\": {\"max_count\": 200}, \"dungeon\": false}";

static const char desert_recipe[] =
    "{\"seed\": 5, \"style\": \"desert\", \"landform\": {\"resolution\": 49, \"size\": 700,"
    " \"peak\": 45}, \"villages\": {\"count\": 1, \"houses\": 3},"
    " \"forests\": {\"max_count\": 200}, \"dungeon\": false}";

static const char arctic_recipe[] =
    "{\"seed\": 5, \"style\": \"arctic\", \"landform\": {\"resolution\": 49, \"size\": 700,"
    " \"peak\": 45}, \"villages\": {\"count\": 1, \"houses\": 3},"
    " \"forests\": {\"max_count\": 200}, \"dungeon\": false}";

static const char tropical_recipe[] =
    "{\"seed\": 5, \"style\": \"tropical\", \"landform\": {\"resolution\": 49, \"size\": 700,"
    " \"peak\": 45}, \"villages\": {\"count\": 1, \"houses\": 3},"
    " \"forests\": {\"max_count\": 200}, \"dungeon\": false}";

/* Each kind of guide that needs no id. */
static const char guided_recipe[] =
    "{\"seed\": 5, \"style\": \"temperate\", \"landform\": {\"resolution\": 81, \"size\": 900},"
    " \"villages\": {\"count\": 1, \"houses\": 3}, \"forests\": {\"max_count\": 200},"
    " \"dungeon\": {\"size\": 16}, \"guides\": ["
    "{\"kind\": \"land\", \"outline\": [[-390, -350], [380, -380], [370, 360], [-360, 380]]},"
    " {\"kind\": \"sea\", \"outline\": [[-420, 200], [-260, 260], [-300, 420]]},"
    " {\"kind\": \"ridge\", \"points\": [[-250, -260], [0, -290]], \"height\": 60},"
    " {\"kind\": \"peak\", \"at\": [270, -270], \"height\": 45},"
    " {\"kind\": \"lake\", \"outline\": [[-120, -120], [-10, -130], [0, -40], [-110, -30]]},"
    " {\"kind\": \"river\", \"points\": [[-50, -70], [-20, 150], [10, 400]]},"
    " {\"kind\": \"brush\", \"brush\": \"crater\", \"points\": [[130, -120]], \"radius\": 30},"
    " {\"kind\": \"village\", \"name\": \"Ashby\", \"at\": [190, 170], \"houses\": 4},"
    " {\"kind\": \"site\", \"name\": \"arena\", \"at\": [-220, 40], \"radius\": 25, \"road\": "
    "true},"
    " {\"kind\": \"road\", \"points\": [[-170, 130], [90, 120]]},"
    " {\"kind\": \"paint\", \"name\": \"conifer\", \"outline\": [[150, -80], [330, -90], [300, "
    "30]]},"
    " {\"kind\": \"dungeon\", \"at\": [-140, 240]}, {\"kind\": \"spawn\", \"at\": [90, 260]}]}";

/* Version 1's world of the seed, at full size. */
static const char default_recipe[] = "{\"seed\": \"craton\"}";

static bool is_color(craton_world_array array)
{
    return array == CRATON_WORLD_BIOME_COLORS || array == CRATON_WORLD_COLORS;
}

static void hash_if_changed(trial *t, const craton_buffer *before, const craton_buffer *after)
{
    size_t size = craton_buffer_size(after);
    if (size > 0 && (size != craton_buffer_size(before) ||
                     memcmp(craton_buffer_data(before), craton_buffer_data(after), size) != 0))
        hash_buffer(t, after);
}

/* The ground's triangles, by their heights on a grid that shares few lines with the samples. */
static void hash_surface(trial *t, const craton_world *world)
{
    enum { SIDE = 38 };
    const craton_heightmap *ground = craton_world_heightmap(world);
    double width = (craton_heightmap_width(ground) - 1) * craton_heightmap_spacing_x(ground);
    double depth = (craton_heightmap_height(ground) - 1) * craton_heightmap_spacing_z(ground);
    for (int row = 0; row < SIDE; row++) {
        double x[SIDE], z[SIDE], heights[SIDE];
        for (int column = 0; column < SIDE; column++) {
            x[column] = (column / (double)(SIDE - 1) - 0.5) * width;
            z[column] = (row / (double)(SIDE - 1) - 0.5) * depth;
        }
        MUST(craton_world_heights_at, world, x, z, SIDE, heights);
        HASH(t, heights);
    }
}

/* Each stage by what it added or changed, so that a part differs only if that stage's work does. */
static void hash_stages(trial *t, const craton_world *world, const char *kind)
{
    const craton_world *before = NULL;
    for (size_t i = 0; craton_world_stage_at(i); i++) {
        craton_world_stage stage = craton_world_stage_at(i)->id;
        const craton_world *after = craton_world_after(world, stage);
        if (!after)
            continue;
        hash_if_changed(t, craton_heightmap_heights(craton_world_heightmap(before)),
                        craton_heightmap_heights(craton_world_heightmap(after)));
        for (craton_world_array array = 0; array <= CRATON_WORLD_WASH_POINTS; array++) {
            if (!is_color(array))
                hash_if_changed(t, craton_world_buffer(before, array),
                                craton_world_buffer(after, array));
        }
        if (stage == CRATON_STAGE_GROUND)
            hash_surface(t, after);
        if (stage == CRATON_STAGE_DUNGEON)
            hash_tile_map(t, craton_world_dungeon(after));
        if (stage == CRATON_STAGE_PROPS) {
            craton_buffer *places;
            MUST(craton_world_places, after, &places);
            take_buffer(t, places);
        }
        end_part(t, kind, craton_world_stage_at(i)->name);
        before = after;
    }
}

static void hash_views(trial *t, const craton_world *world, const craton_scene *scene)
{
    DEFAULTS(world_camera, options);
    for (options.view = 0; options.view <= CRATON_VIEW_STREET; options.view++) {
        craton_camera camera;
        MUST(craton_world_camera, world, scene, &options, &camera);
        HASH(t, camera);
    }
    end_part(t, "shown", "cameras");

    craton_buffer *buffer;
    uint32_t width, height;
    DEFAULTS(world_preview, map);
    map.size = 90;
    MUST(craton_world_preview, world, &map, &width, &height, &buffer);
    take_buffer(t, buffer);
    end_part(t, "shown", "map");

    DEFAULTS(render, render);
    render.width = 24;
    render.height = 16;
    render.samples = 1;
    MUST(craton_scene_render, scene, &render, NULL, &buffer);
    take_buffer(t, buffer);
    end_part(t, "shown", "render");
}

static void require_one_of_everything(const craton_world *world)
{
    const craton_world_array wanted[] = {CRATON_WORLD_RIVERS, CRATON_WORLD_LAKES,
                                         CRATON_WORLD_PLOTS,  CRATON_WORLD_BRIDGES,
                                         CRATON_WORLD_PLANTS, CRATON_WORLD_ENTRANCE};
    for (size_t i = 0; i < COUNT(wanted); i++)
        require(craton_buffer_size(craton_world_buffer(world, wanted[i])) > 0,
                "the world has one of everything: if not, choose another seed");
}

static void hash_world(trial *t, const char *recipe)
{
    craton_world *world;
    MUST(craton_world_from_json, t->context, recipe, strlen(recipe), &world);
    hash_stages(t, world, strstr(recipe, "\"style\"") ? "shown" : "stored");

    hash_buffer(t, craton_world_buffer(world, CRATON_WORLD_BIOME_COLORS));
    hash_buffer(t, craton_world_buffer(world, CRATON_WORLD_COLORS));
    end_part(t, "shown", "colors");

    craton_buffer *json;
    MUST(craton_world_to_json, world, &json);
    take_buffer(t, json);
    end_part(t, "shown", "recipe");

    craton_scene *scene;
    MUST(craton_world_scene, world, &scene);
    if (recipe == inland_recipe) {
        require_one_of_everything(world);
        hash_views(t, world, scene);
    }
    take_scene(t, scene);
    end_part(t, "shown", "glb");
    craton_world_release(world);
}

static void island(trial *t)
{
    hash_world(t, island_recipe);
}

static void inland(trial *t)
{
    hash_world(t, inland_recipe);
}

static void on_field(trial *t)
{
    hash_world(t, on_field_recipe);
}

static void on_heights(trial *t)
{
    hash_world(t, on_heights_recipe);
}

static void temperate(trial *t)
{
    hash_world(t, temperate_recipe);
}

static void desert(trial *t)
{
    hash_world(t, desert_recipe);
}

static void arctic(trial *t)
{
    hash_world(t, arctic_recipe);
}

static void tropical(trial *t)
{
    hash_world(t, tropical_recipe);
}

static void guided(trial *t)
{
    hash_world(t, guided_recipe);
}

static void default_world(trial *t)
{
    hash_world(t, default_recipe);
}

const golden_case world_cases[] = {
    {"world/island", island},
    {"world/inland", inland},
    {"world/on_field", on_field},
    {"world/on_heights", on_heights},
    {"world/temperate", temperate},
    {"world/desert", desert},
    {"world/arctic", arctic},
    {"world/tropical", tropical},
    {"world/guided", guided},
    {"full/default", default_world},
    {NULL, NULL},
};
