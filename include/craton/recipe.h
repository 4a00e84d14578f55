/** One way in for every recipe: a field's, a terrain's, a graph's or a world's.
 *  docs/recipes.md has the formats. Each kind's own header gives more control. */
#ifndef CRATON_RECIPE_H
#define CRATON_RECIPE_H

#include "scene.h"

typedef int32_t craton_recipe_kind;
enum {
    CRATON_RECIPE_FIELD = 0,
    CRATON_RECIPE_TERRAIN = 1,
    CRATON_RECIPE_GRAPH = 2, /**< Craton's, or what Babylon.js's Node Geometry Editor exports. */
    CRATON_RECIPE_WORLD = 3,
    CRATON_RECIPE_ENDLESS = 4 /**< An endless world's. It has no one scene to build. */
};

/** "field", "terrain", "graph", "world" or "endless". NULL for any other number. */
CRATON_API const char *craton_recipe_kind_name(craton_recipe_kind kind);

/** Says which reader the JSON is meant for. It builds nothing, and checks no more than that. */
CRATON_API craton_status craton_recipe_kind_of(craton_context *context, const char *json,
                                               size_t size, craton_recipe_kind *kind,
                                               craton_error *error);
CRATON_API craton_status craton_recipe_kind_of_file(craton_context *context, const char *path,
                                                    craton_recipe_kind *kind, craton_error *error);

/** What a recipe leaves open. Changing one that does not apply to the recipe's kind is an error. */
typedef struct craton_recipe_options {
    uint32_t struct_size;
    craton_bool instances; /**< For a graph: copies of one mesh stay true instances. */
    uint64_t seed;         /**< For a graph. The other kinds hold their own. */
    /** For a field or a terrain: metres along x and z, round the origin. CRATON_AUTO is 256 for a
     *  field, which gets 256 cells each way, and eight chunks for a terrain. */
    double size[2];
    int32_t max_vertices; /**< For a graph, as in `craton_graph_options`. 0 is the default there. */
    uint32_t reserved;
} craton_recipe_options;

CRATON_API void craton_recipe_options_init(craton_recipe_options *options, size_t size);
CRATON_API const craton_option_table *craton_recipe_options_table(void);

/** A world gives its scene. A field, a terrain, or a graph without `instances` gives one node,
 *  named after the kind, that holds one mesh. A graph's parameters take their defaults. */
CRATON_API craton_status craton_recipe_build(craton_context *context, const char *json, size_t size,
                                             const craton_recipe_options *options,
                                             craton_scene **scene, craton_error *error);

/** The same from a file, which may name .r32 files beside it. */
CRATON_API craton_status craton_recipe_build_file(craton_context *context, const char *path,
                                                  const craton_recipe_options *options,
                                                  craton_scene **scene, craton_error *error);

#endif
