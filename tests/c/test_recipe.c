#include "check.h"

#include <stdio.h>

#define NODES "\"nodes\": [{\"id\": \"a\", \"op\": \"constant\", \"value\": 3}], \"output\": \"a\""

static const char field[] = "{\"kind\": \"Field\", \"version\": 1, " NODES "}";
static const char terrain[] = "{\"kind\": \"terrain\", \"version\": 1, \"chunk_size\": 10,"
                              " \"resolution\": 2, \"field\": {" NODES "}}";
static const char graph[] =
    "{\"kind\": \"graph\", \"version\": 1, \"output\": \"row\", \"nodes\": ["
    "{\"id\": \"crate\", \"op\": \"box\"},"
    "{\"id\": \"row\", \"op\": \"instance_linear\", \"instance\": \"crate\", \"count\": 5}]}";
static const char world[] = "{\"landform\": {\"resolution\": 9, \"size\": 40},"
                            " \"villages\": false, \"forests\": false, \"dungeon\": false}";

static craton_recipe_options defaults(void)
{
    craton_recipe_options options;
    craton_recipe_options_init(&options, sizeof options);
    return options;
}

typedef struct summary {
    craton_scene_counts counts;
    double bounds[6];
} summary;

static craton_status build(craton_context *context, const char *json,
                           const craton_recipe_options *options, summary *found)
{
    craton_scene *scene = NULL;
    craton_status status =
        craton_recipe_build(context, json, strlen(json), options, &scene, &last_error);
    CHECK((scene != NULL) == (status == CRATON_OK));
    if (scene && found) {
        CHECK_OK(craton_scene_count(scene, &found->counts, &last_error));
        CHECK_OK(craton_scene_bounds(scene, found->bounds, &last_error));
    }
    craton_scene_release(scene);
    return status;
}

static bool is_kind(craton_context *context, const char *json, const char *name)
{
    craton_recipe_kind kind = -1;
    CHECK_OK(craton_recipe_kind_of(context, json, strlen(json), &kind, &last_error));
    return strcmp(craton_recipe_kind_name(kind), name) == 0;
}

static void test_kinds_are_told_apart(craton_context *context)
{
    CHECK(is_kind(context, field, "field"));
    CHECK(is_kind(context, terrain, "terrain"));
    CHECK(is_kind(context, graph, "graph"));
    CHECK(is_kind(context, "{\"blocks\": [], \"seed\": 1}", "graph"));
    CHECK(is_kind(context, world, "world"));
    CHECK(is_kind(context, "{\"seed\": 7}", "world"));
    CHECK(!craton_recipe_kind_name(-1) && !craton_recipe_kind_name(CRATON_RECIPE_ENDLESS + 1));
}

static void test_ground_has_the_size_asked_for(craton_context *context)
{
    summary found = {0};
    CHECK_OK(build(context, field, NULL, &found));
    CHECK(found.counts.nodes == 1 && found.counts.triangles == (uint64_t)2 * 256 * 256);
    CHECK(found.bounds[0] == -128 && found.bounds[4] == 3 && found.bounds[5] == 128);
    CHECK_OK(build(context, terrain, NULL, &found));
    CHECK(found.counts.triangles == (uint64_t)2 * 16 * 16 && found.bounds[3] == 40);

    craton_recipe_options options = defaults();
    options.size[0] = 20;
    options.size[1] = 60;
    CHECK_OK(build(context, field, &options, &found));
    CHECK(found.bounds[3] == 10 && found.bounds[5] == 30);
    CHECK_OK(build(context, terrain, &options, &found));
    CHECK(found.bounds[3] == 10 && found.bounds[5] == 30);
}

static void test_bad_calls_are_named(craton_context *context)
{
    craton_recipe_options options = defaults();
    options.max_vertices = 30;
    CHECK_FAILS(build(context, graph, &options, NULL), CRATON_ERROR_LIMIT, "max_vertices");
    CHECK_FAILS(build(context, world, &options, NULL), CRATON_ERROR_ARGUMENT,
                "max_vertices does not apply to a world");
    CHECK_FAILS(build(context, "{}", NULL, NULL), CRATON_ERROR_FORMAT, "no 'kind'");
    CHECK_FAILS(build(context, "[]", NULL, NULL), CRATON_ERROR_FORMAT, "a recipe");
    CHECK_FAILS(build(context, "{\"kind\": 3}", NULL, NULL), CRATON_ERROR_FORMAT, "kind");
    CHECK_FAILS(build(NULL, field, NULL, NULL), CRATON_ERROR_ARGUMENT, "context");
    craton_scene *scene = NULL;
    CHECK_FAILS(craton_recipe_build(context, NULL, 0, NULL, &scene, &last_error),
                CRATON_ERROR_ARGUMENT, "json");
    CHECK_FAILS(craton_recipe_build_file(context, "absent.json", NULL, &scene, &last_error),
                CRATON_ERROR_FILE, "absent.json");
    for (size_t size = 0; size < strlen(terrain); size++)
        CHECK(craton_recipe_build(context, terrain, size, NULL, &scene, NULL) ==
              CRATON_ERROR_FORMAT);
}

static craton_status small_kinds(craton_context *context)
{
    craton_recipe_options options = defaults();
    options.instances = true;
    TRY(build(context, terrain, NULL, NULL));
    TRY(build(context, graph, NULL, NULL));
    return build(context, graph, &options, NULL);
}

static const char field_path[] = "test_recipe.json";

static craton_status field_from_a_file(craton_context *context)
{
    craton_recipe_kind kind = -1;
    TRY(craton_recipe_kind_of_file(context, field_path, &kind, &last_error));
    CHECK(kind == CRATON_RECIPE_FIELD);
    craton_scene *scene = NULL;
    TRY(craton_recipe_build_file(context, field_path, NULL, &scene, &last_error));
    CHECK(craton_scene_mesh(scene, craton_scene_find(scene, CRATON_ROOT_NODE, "field")) != NULL);
    craton_scene_release(scene);
    return CRATON_OK;
}

static craton_status small_world(craton_context *context)
{
    return build(context, world, NULL, NULL);
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    test_kinds_are_told_apart(context);
    test_ground_has_the_size_asked_for(context);
    test_bad_calls_are_named(context);
    finish_context(context);

    check_survives_faults(small_kinds);
    check_survives_some_faults(small_world, 30);
    FILE *file = fopen(field_path, "wb");
    CHECK(file && fputs(field, file) >= 0 && fclose(file) == 0);
    check_survives_faults(field_from_a_file);
    CHECK(remove(field_path) == 0);
    return 0;
}
