/* Whole graphs, from Craton's JSON and from Babylon.js's. */
#include "golden.h"

/* Single quotes stand for double ones. */
static void take_graph(trial *t, const char *recipe)
{
    char text[4096];
    size_t size = strlen(recipe);
    require(size <= sizeof text, "the recipe fits");
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(recipe[i] == '\'' ? '"' : recipe[i]);

    craton_graph *graph;
    craton_buffer *json;
    craton_mesh *mesh;
    craton_scene *scene;
    DEFAULTS(graph, options);
    options.seed = UINT64_C(0x123456789abcdef);
    MUST(craton_graph_from_json, t->context, text, size, &graph);
    MUST(craton_graph_to_json, graph, &json);
    MUST(craton_graph_build, graph, NULL, 0, &options, &mesh);
    MUST(craton_graph_build_scene, graph, NULL, 0, &options, &scene);
    take_buffer(t, json);
    take_mesh(t, mesh);
    take_scene(t, scene);
    craton_graph_release(graph);
}

static void instances(trial *t)
{
    take_graph(t,
               "{'kind': 'graph', 'version': 1, 'output': 'all', 'nodes': ["
               "{'id': 'size', 'op': 'parameter', 'default': [0.1, 0.2, 0.3]},"
               "{'id': 'crate', 'op': 'box', 'size': 'size'},"
               "{'id': 'ball', 'op': 'icosphere', 'subdivisions': 2, 'radius': [3, 2, 4]},"
               "{'id': 'luck', 'op': 'random', 'min': [0.5, 0.5, 0.5], 'max': 2, 'per': 'element'},"
               "{'id': 'face', 'op': 'face_id'}, {'id': 'loop', 'op': 'loop_id'},"
               "{'id': 'copy', 'op': 'instance_id'},"
               "{'id': 'a', 'op': 'instance_on_faces', 'geometry': 'ball', 'instance': 'crate',"
               " 'count': 30, 'by_area': 1, 'align': 1, 'scale': 'luck', 'rotation': 'face'},"
               "{'id': 'b', 'op': 'instance_on_vertices', 'geometry': 'ball', 'instance': 'crate',"
               " 'density': 0.6, 'align': 1, 'offset': 'copy'},"
               "{'id': 'c', 'op': 'instance_in_volume', 'geometry': 'ball', 'instance': 'crate',"
               " 'count': 20, 'grid': 1, 'rotation': 'luck'},"
               "{'id': 'd', 'op': 'instance_radial', 'instance': 'crate', 'count': 7, 'radius': 5,"
               " 'rotation': 'loop'},"
               "{'id': 'both', 'op': 'merge', 'geometry': ['a', 'b', 'c', 'd']},"
               "{'id': 'all', 'op': 'transform', 'geometry': 'both', 'rotation': [0.3, 1, -2],"
               " 'scale': [1, 2, 0.7], 'pivot': [1, 0, 2]}]}");
}

#define BLOCK(id, kind, members)                                                                   \
    "{'id': " #id ", 'customType': 'BABYLON." kind "Block', " members "}"
#define LINK(port, id, output)                                                                     \
    "{'name': '" port "', 'targetBlockId': " #id ", 'targetConnectionName': '" output "'}"
#define VALUE(port, value) "{'name': '" port "', 'value': " #value "}"

/* A ring of lumpy rocks, each turned at random. */
static void babylon(trial *t)
{
    /* clang-format off */
    take_graph(t, "{'outputNodeId': 11, 'blocks': ["
        BLOCK(1, "IcoSphere", "'inputs': [" VALUE("subdivisions", 2) "]") ","
        BLOCK(2, "GeometryInput", "'contextualValue': 1") ","
        BLOCK(3, "Noise", "'inputs': [" VALUE("scale", 1.7) "]") ","
        BLOCK(4, "Math", "'operation': 2, 'inputs': ["
              LINK("left", 2, "output") "," LINK("right", 3, "output") "]") ","
        BLOCK(5, "SetPositions", "'inputs': ["
              LINK("geometry", 1, "geometry") "," LINK("positions", 4, "output") "]") ","
        BLOCK(6, "ComputeNormals", "'inputs': [" LINK("geometry", 5, "output") "]") ","
        BLOCK(7, "GeometryInput", "'name': 'least', 'value': [0, 0.1, 0]") ","
        BLOCK(8, "GeometryInput", "'name': 'most', 'value': [0.5, 3, 1]") ","
        BLOCK(9, "Random", "'inputs': ["
              LINK("min", 7, "output") "," LINK("max", 8, "output") "]") ","
        BLOCK(10, "InstantiateRadial", "'inputs': [" LINK("instance", 6, "output") ","
              LINK("rotation", 9, "output") "," VALUE("count", 5) "," VALUE("radius", 4) "]") ","
        BLOCK(11, "GeometryOutput", "'inputs': [" LINK("geometry", 10, "output") "]") "]}");
    /* clang-format on */
}

const golden_case graph_recipe_cases[] = {
    {"graph/instances", instances},
    {"graph/babylon", babylon},
    {NULL, NULL},
};
