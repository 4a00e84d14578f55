#include "check.h"

#define BLOCK(id, kind, members)                                                                   \
    "{\"id\": " #id ", \"customType\": \"BABYLON." kind "Block\", " members "},"
#define INPUTS(links) "\"inputs\": [" links "]"
#define LINK(port, id, output)                                                                     \
    "{\"name\": \"" port "\", \"targetBlockId\": " #id ", \"targetConnectionName\": \"" output "\"}"
#define AND(port, id, output) "," LINK(port, id, output)

/* A ring of three triangles, each left of a square that a texture cuts a corner from. */
/* clang-format off */
static const char file[] = "{\"outputNodeId\": 12, \"blocks\": ["
    BLOCK(1, "Mesh", "\"reverseWindingOrder\": true, "
                     "\"cachedVertexData\": {\"positions\": [0,0,0, 1,0,0, 0,1,0, 1,1,0],"
                     " \"normals\": [0,0,1, 1,0,0, 0,1,0, 1,1,0],"
                     " \"uvs\": [0,0, 0,0, 0,0, 1,1], \"indices\": [0,1,2, 1,3,2]}")
    BLOCK(2, "GeometryTexture", "\"width\": 2, \"height\": 1, \"data\": [0,0,0,0, 1,1,1,1]")
    BLOCK(3, "GeometryInput", "\"contextualValue\": 4")
    BLOCK(4, "GeometryTextureFetch",
          INPUTS(LINK("texture", 2, "texture") AND("coordinates", 3, "output")))
    BLOCK(5, "GeometryInput", "\"contextualValue\": 2")
    BLOCK(6, "Null", INPUTS(""))
    BLOCK(7, "Condition",
          INPUTS(LINK("left", 4, "r") AND("ifTrue", 5, "output") AND("ifFalse", 6, "vector")))
    BLOCK(8, "SetPositions", INPUTS(LINK("geometry", 1, "geometry") AND("positions", 7, "output")))
    BLOCK(9, "GeometryInput", "\"name\": \"Mesh\", \"value\": [0.5, 1, 2]")
    BLOCK(10, "Random",
          "\"lockMode\": 2, " INPUTS(LINK("min", 9, "output") AND("max", 9, "output")))
    BLOCK(11, "InstantiateRadial",
          INPUTS(LINK("instance", 8, "output") AND("rotation", 10, "output")
                 ", {\"name\": \"count\", \"value\": 3}"))
    "{\"id\": 12, \"customType\": \"GeometryOutputBlock\", "
    INPUTS(LINK("geometry", 11, "output")) "}]}";
/* clang-format on */

static craton_status load_and_build(craton_context *context, const char *text, uint32_t *triangles)
{
    craton_graph *graph = NULL;
    craton_mesh *mesh = NULL;
    craton_graph_options options;
    craton_graph_options_init(&options, sizeof options);
    craton_status status = craton_graph_from_json(context, text, sizeof file - 1, &graph, NULL);
    if (status == CRATON_OK)
        status = craton_graph_build(graph, NULL, 0, &options, &mesh, NULL);
    CHECK((status == CRATON_OK) == (mesh != NULL));
    *triangles = mesh ? craton_mesh_triangle_count(mesh) : 0;
    craton_mesh_release(mesh);
    craton_graph_release(graph);
    return status;
}

static craton_status a_file_is_built(craton_context *context)
{
    uint32_t triangles = 0;
    craton_status status = load_and_build(context, file, &triangles);
    CHECK(status != CRATON_OK || triangles == 3);
    return status;
}

static void a_damaged_file_leaks_nothing(craton_context *context)
{
    char text[sizeof file];
    for (size_t at = 0; at < sizeof file - 1; at++) {
        for (const char *damage = "2679"; *damage; damage++) {
            uint32_t triangles = 0;
            memcpy(text, file, sizeof file);
            text[at] = *damage;
            CHECK(load_and_build(context, text, &triangles) != CRATON_ERROR_MEMORY);
        }
    }
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    a_damaged_file_leaks_nothing(context);
    finish_context(context);
    check_survives_faults(a_file_is_built);
    return 0;
}
