/* Any recipe as a scene. */
#include "core/buffer.h"
#include "core/options.h"
#include "craton/graph.h"
#include "craton/recipe.h"
#include "field/recipe.h"
#include "io/recipe/folder.h"
#include "io/recipe/world_file.h"
#include "terrain/recipe.h"
#include "world/recipe.h"

#define OPTIONS craton_recipe_options
CR_OPTION_TABLE(recipe, CR_BOOL(instances, false), CR_SEED(seed),
                CR_OPTIONAL_DOUBLE(size, 1e-3, 1e9),
                CR_OPTIONAL_INT(max_vertices, 1, CRATON_MAX_VERTICES))
#undef OPTIONS

enum { FIELD_METERS = 256, FIELD_CELLS = 256, TERRAIN_CHUNKS = 8 };

typedef struct request {
    craton_context *context;
    const char *json;
    size_t size;
    const cr_recipe_folder *folder;
    craton_recipe_options options;
    craton_recipe_kind kind;
} request;

/* The name of an option that was changed in vain, or NULL. */
static const char *stray_option(const craton_recipe_options *options, craton_recipe_kind kind)
{
    bool is_endless = kind == CRATON_RECIPE_FIELD || kind == CRATON_RECIPE_TERRAIN;
    if (!is_endless && (options->size[0] != CRATON_AUTO || options->size[1] != CRATON_AUTO))
        return "a size";
    if (kind == CRATON_RECIPE_GRAPH)
        return NULL;
    if (options->seed != 0)
        return "seed";
    if (options->instances)
        return "instances";
    return options->max_vertices != 0 ? "max_vertices" : NULL;
}

static double extent_or(const request *asked, int axis, double fallback)
{
    return asked->options.size[axis] == CRATON_AUTO ? fallback : asked->options.size[axis];
}

/* Takes over the mesh. */
static craton_status scene_of_mesh(const request *asked, craton_mesh *mesh, craton_scene **scene,
                                   craton_error *error)
{
    craton_scene *made = NULL;
    craton_node node = CRATON_NO_NODE;
    craton_status status = craton_scene_create(asked->context, &made, error);
    if (status == CRATON_OK)
        status = craton_scene_add(made, CRATON_ROOT_NODE, craton_recipe_kind_name(asked->kind),
                                  NULL, mesh, &node, error);
    if (status == CRATON_OK && asked->kind != CRATON_RECIPE_GRAPH)
        status = craton_scene_set_kind(made, node, CRATON_KIND_GROUND, error);
    craton_mesh_release(mesh);
    if (status == CRATON_OK)
        *scene = made;
    else
        craton_scene_release(made);
    return status;
}

static craton_status build_field(const request *asked, craton_scene **scene, craton_error *error)
{
    craton_field *field = NULL;
    CR_TRY(cr_field_from_recipe(asked->context, asked->json, asked->size, asked->folder, &field,
                                error));
    craton_meshing_options options;
    craton_meshing_options_init(&options, sizeof options);
    options.width = extent_or(asked, 0, FIELD_METERS);
    options.depth = extent_or(asked, 1, FIELD_METERS);
    options.subdivisions[0] = options.subdivisions[1] = FIELD_CELLS;
    craton_mesh *mesh = NULL;
    craton_status status = craton_field_to_mesh(field, &options, &mesh, error);
    craton_field_release(field);
    return status == CRATON_OK ? scene_of_mesh(asked, mesh, scene, error) : status;
}

static craton_status build_terrain(const request *asked, craton_scene **scene, craton_error *error)
{
    craton_terrain *terrain = NULL;
    CR_TRY(cr_terrain_from_recipe(asked->context, asked->json, asked->size, asked->folder, &terrain,
                                  error));
    double side = (double)TERRAIN_CHUNKS * craton_terrain_get_options(terrain)->chunk_size;
    craton_mesh *mesh = NULL;
    craton_status status = craton_terrain_to_mesh(terrain, 0, 0, extent_or(asked, 0, side),
                                                  extent_or(asked, 1, side), 0, &mesh, error);
    craton_terrain_release(terrain);
    return status == CRATON_OK ? scene_of_mesh(asked, mesh, scene, error) : status;
}

static craton_status build_graph(const request *asked, craton_scene **scene, craton_error *error)
{
    craton_graph *graph = NULL;
    CR_TRY(craton_graph_from_json(asked->context, asked->json, asked->size, &graph, error));
    craton_graph_options options;
    craton_graph_options_init(&options, sizeof options);
    options.seed = asked->options.seed;
    if (asked->options.max_vertices != 0)
        options.max_vertices = asked->options.max_vertices;
    craton_mesh *mesh = NULL;
    craton_status status = asked->options.instances
                               ? craton_graph_build_scene(graph, NULL, 0, &options, scene, error)
                               : craton_graph_build(graph, NULL, 0, &options, &mesh, error);
    craton_graph_release(graph);
    return mesh ? scene_of_mesh(asked, mesh, scene, error) : status;
}

static craton_status build_world(const request *asked, craton_scene **scene, craton_error *error)
{
    craton_world *world = NULL;
    CR_TRY(cr_read_world_recipe(asked->context, asked->json, asked->size, asked->folder, &world,
                                error));
    craton_status status = craton_world_scene(world, scene, error);
    craton_world_release(world);
    return status;
}

/* `folder` holds the files beside the recipe, and may be NULL. */
static craton_status build_recipe(craton_context *context, const char *json, size_t size,
                                  const cr_recipe_folder *folder,
                                  const craton_recipe_options *options, craton_scene **scene,
                                  craton_error *error)
{
    request asked = {.context = context, .json = json, .size = size, .folder = folder};
    CR_TRY(cr_options_read(&recipe_table, options, &asked.options, error));
    CR_TRY(craton_recipe_kind_of(context, json, size, &asked.kind, error));
    if (asked.kind == CRATON_RECIPE_ENDLESS)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "an endless world has no one scene to build; load it, and take an area or "
                       "chunks of it");
    const char *stray = stray_option(&asked.options, asked.kind);
    if (stray)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s does not apply to a %s", stray,
                       craton_recipe_kind_name(asked.kind));
    switch (asked.kind) {
    case CRATON_RECIPE_FIELD:
        return build_field(&asked, scene, error);
    case CRATON_RECIPE_TERRAIN:
        return build_terrain(&asked, scene, error);
    case CRATON_RECIPE_GRAPH:
        return build_graph(&asked, scene, error);
    default:
        return build_world(&asked, scene, error);
    }
}

craton_status craton_recipe_build(craton_context *context, const char *json, size_t size,
                                  const craton_recipe_options *options, craton_scene **scene,
                                  craton_error *error)
{
    CR_REQUIRE_RESULT(scene, error);
    return build_recipe(context, json, size, NULL, options, scene, error);
}

typedef struct file_request {
    const craton_recipe_options *options;
    craton_scene **scene;
} file_request;

static craton_status read_scene(craton_context *context, const craton_buffer *json,
                                const cr_recipe_folder *folder, void *result, craton_error *error)
{
    const file_request *asked = result;
    return build_recipe(context, json->data, json->size, folder, asked->options, asked->scene,
                        error);
}

craton_status craton_recipe_build_file(craton_context *context, const char *path,
                                       const craton_recipe_options *options, craton_scene **scene,
                                       craton_error *error)
{
    CR_REQUIRE_RESULT(scene, error);
    return cr_recipe_load(context, path, read_scene, &(file_request){options, scene}, error);
}
