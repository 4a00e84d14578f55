#include "check.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>

/* Its nodes are out of order, and it has each kind of constant. */
static const char recipe[] =
    "{\"kind\": \"graph\", \"version\": 1, \"output\": \"all\", \"nodes\": ["
    "{\"id\": \"all\", \"op\": \"merge\", \"geometry\": [\"ground\", \"crates\", \"sail\"]},"
    "{\"id\": \"crates\", \"op\": \"instance_on_vertices\", \"geometry\": \"spots\","
    " \"instance\": \"crate\", \"scale\": \"luck\"},"
    "{\"id\": \"luck\", \"op\": \"random\", \"min\": 1, \"max\": 2, \"per\": \"element\"},"
    "{\"id\": \"crate\", \"op\": \"box\", \"size\": \"size\"},"
    "{\"id\": \"size\", \"op\": \"parameter\", \"default\": [1, 2, 3]},"
    "{\"id\": \"spots\", \"op\": \"point_list\", \"points\": \"#1\"},"
    "{\"id\": \"#1\", \"op\": \"constant\", \"points\": [0, 0, 0, 5, 0, 0]},"
    "{\"id\": \"sail\", \"op\": \"constant\","
    " \"mesh\": {\"positions\": [0, 0, 0, 1, 0, 0, 0, 1, 0], \"indices\": [0, 1, 2]}},"
    "{\"id\": \"ground\", \"op\": \"set_colors\", \"geometry\": \"#2\", \"colors\": \"#3\"},"
    "{\"id\": \"#2\", \"op\": \"grid\", \"subdivisions\": 2},"
    "{\"id\": \"#3\", \"op\": \"sample_texture\", \"texture\": \"#4\", \"at\": \"#5\"},"
    "{\"id\": \"#4\", \"op\": \"constant\","
    " \"texture\": {\"width\": 1, \"height\": 1, \"channels\": 1, \"texels\": \"AAAAPw==\"}},"
    "{\"id\": \"#5\", \"op\": \"sample\", \"field\": \"#6\", \"at\": \"#7\"},"
    "{\"id\": \"#6\", \"op\": \"constant\","
    " \"field\": {\"nodes\": [{\"id\": \"n\", \"op\": \"noise\"}], \"output\": \"n\"}},"
    "{\"id\": \"#7\", \"op\": \"position\"}]}";

static char folder[] = "graph-XXXXXX";
static char path[64];

typedef struct held {
    craton_graph *graphs[6];
    craton_buffer *buffers[2];
    craton_mesh *meshes[2];
    craton_scene *scene;
} held;

static craton_status let_go(craton_status status, held *made)
{
    for (int i = 0; i < 6; i++)
        craton_graph_release(made->graphs[i]);
    for (int i = 0; i < 2; i++) {
        craton_buffer_release(made->buffers[i]);
        craton_mesh_release(made->meshes[i]);
    }
    craton_scene_release(made->scene);
    return status;
}

static bool same_bytes(craton_buffer *a, craton_buffer *b)
{
    return craton_buffer_size(a) == craton_buffer_size(b) &&
           memcmp(craton_buffer_data(a), craton_buffer_data(b), craton_buffer_size(a)) == 0;
}

static craton_status save_and_load(craton_context *context, held *made)
{
    TRY(craton_graph_from_json(context, recipe, sizeof recipe - 1, &made->graphs[0], &last_error));
    TRY(craton_graph_save(made->graphs[0], path, &last_error));
    TRY(craton_graph_load(context, path, &made->graphs[1], &last_error));
    for (int i = 0; i < 2; i++) {
        TRY(craton_graph_to_json(made->graphs[i], &made->buffers[i], &last_error));
        TRY(craton_graph_build(made->graphs[i], NULL, 0, NULL, &made->meshes[i], &last_error));
    }
    CHECK(same_bytes(made->buffers[0], made->buffers[1]));
    CHECK(craton_mesh_triangle_count(made->meshes[0]) == 8 + 2 * 12 + 1);
    CHECK(same_bytes(craton_mesh_attribute(made->meshes[0], CRATON_ATTRIBUTE_POSITION),
                     craton_mesh_attribute(made->meshes[1], CRATON_ATTRIBUTE_POSITION)));
    return craton_graph_build_scene(made->graphs[1], NULL, 0, NULL, &made->scene, &last_error);
}

static craton_status a_recipe_comes_back(craton_context *context)
{
    held made = {0};
    return let_go(save_and_load(context, &made), &made);
}

static craton_status link_and_bind(craton_context *context, held *made)
{
    craton_graph **two = &made->graphs[0], **five = &made->graphs[1], **side = &made->graphs[2];
    craton_graph **square = &made->graphs[3], **area = &made->graphs[4];
    TRY(craton_graph_numbers(context, (const double[]){2}, 1, two, &last_error));
    TRY(craton_graph_numbers(context, (const double[]){5}, 1, five, &last_error));
    TRY(craton_graph_parameter(context, "side", CRATON_GRAPH_NUMBER, *two, side, &last_error));
    const craton_graph_link inputs[] = {{"a", *side}, {"b", *side}};
    TRY(craton_graph_apply(context, "multiply", NULL, inputs, 2, square, &last_error));
    TRY(craton_graph_named(*square, "area", area, &last_error));
    TRY(craton_graph_parameters(*area, &made->buffers[0], &last_error));
    CHECK(craton_buffer_size(made->buffers[0]) == sizeof(craton_graph *));

    double values[16];
    TRY(craton_graph_evaluate(*area, NULL, 0, NULL, values, &last_error));
    CHECK(values[0] == 4);
    const craton_graph_link bound = {"side", *five};
    TRY(craton_graph_evaluate(*area, &bound, 1, NULL, values, &last_error));
    CHECK(values[0] == 25);
    return CRATON_OK;
}

static craton_status nodes_are_linked_by_hand(craton_context *context)
{
    held made = {0};
    return let_go(link_and_bind(context, &made), &made);
}

/* The first of its 600 turns measures two million vertices, which prompts a dry run. */
static craton_status a_loop_gets_a_dry_run(craton_context *context)
{
    static const char loop[] =
        "{\"kind\": \"graph\", \"version\": 1, \"output\": \"loop\", \"nodes\": ["
        "{\"id\": \"turn\", \"op\": \"instance_id\"},"
        "{\"id\": \"copies\", \"op\": \"where\", \"condition\": \"turn\", \"a\": 0, \"b\": 1300},"
        "{\"id\": \"grid\", \"op\": \"grid\", \"subdivisions\": 40},"
        "{\"id\": \"pile\", \"op\": \"instance_times\", \"instance\": \"grid\", \"count\": "
        "\"copies\"},"
        "{\"id\": \"corner\", \"op\": \"bounds_max\", \"geometry\": \"pile\"},"
        "{\"id\": \"box\", \"op\": \"box\"},"
        "{\"id\": \"moved\", \"op\": \"transform\", \"geometry\": \"box\", \"pivot\": \"corner\"},"
        "{\"id\": \"loop\", \"op\": \"instance_times\", \"instance\": \"moved\", \"count\": 600}]}";
    held made = {0};
    TRY(craton_graph_from_json(context, loop, sizeof loop - 1, &made.graphs[0], &last_error));
    craton_status status =
        craton_graph_build(made.graphs[0], NULL, 0, NULL, &made.meshes[0], &last_error);
    CHECK(status != CRATON_OK || craton_mesh_vertex_count(made.meshes[0]) == 600 * 24);
    return let_go(status, &made);
}

static void a_damaged_recipe_leaks_nothing(craton_context *context)
{
    char text[sizeof recipe];
    for (size_t at = 0; at < sizeof recipe - 1; at++) {
        craton_graph *graph = NULL;
        CHECK(craton_graph_from_json(context, recipe, at, &graph, NULL) == CRATON_ERROR_FORMAT);
        memcpy(text, recipe, sizeof recipe);
        text[at] = '7';
        craton_status status = craton_graph_from_json(context, text, sizeof text - 1, &graph, NULL);
        CHECK((status == CRATON_OK) == (graph != NULL));
        craton_graph_release(graph);
    }
}

static void bad_arguments_are_refused(craton_context *context)
{
    const craton_status bad = CRATON_ERROR_ARGUMENT;
    craton_graph *graph = NULL;
    craton_buffer *json = NULL;
    CHECK_FAILS(craton_graph_from_json(NULL, "", 0, &graph, &last_error), bad, "context");
    CHECK_FAILS(craton_graph_from_json(context, NULL, 0, &graph, &last_error), bad, "json");
    CHECK_FAILS(craton_graph_to_json(NULL, &json, &last_error), bad, "graph");
    CHECK_FAILS(craton_graph_save(NULL, path, &last_error), bad, "graph");
    CHECK_FAILS(craton_graph_load(context, NULL, &graph, &last_error), bad, "path");
    CHECK_FAILS(craton_graph_apply(context, "bx", "crate", NULL, 0, &graph, &last_error), bad,
                "node 'crate'");
    CHECK_FAILS(craton_graph_apply(context, "add", NULL, NULL, 0, &graph, &last_error), bad, "'a'");
    CHECK_FAILS(craton_graph_parameter(context, "p", 99, NULL, &graph, &last_error), bad, "type");
    CHECK_FAILS(craton_graph_texture(context, NULL, 1, 1, 5, &graph, &last_error), bad, "channels");
    CHECK(graph == NULL && json == NULL);
}

int main(void)
{
    make_temporary_folder(folder);
    (void)snprintf(path, sizeof path, "%s/graph.json", folder);
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    bad_arguments_are_refused(context);
    a_damaged_recipe_leaks_nothing(context);
    finish_context(context);
    check_survives_faults(nodes_are_linked_by_hand);
    check_survives_faults(a_recipe_comes_back);
    check_survives_some_faults(a_loop_gets_a_dry_run, 8);
    CHECK(remove(path) == 0 && rmdir(folder) == 0);
    return 0;
}
