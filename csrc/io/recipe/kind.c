/* Telling the kinds of recipe apart. */
#include "core/buffer.h"
#include "core/names.h"
#include "craton/recipe.h"
#include "graph/babylon/import.h"
#include "io/recipe/folder.h"
#include "world/pipeline.h"

static const char *const kind_names[] = {[CRATON_RECIPE_FIELD] = "field",
                                         [CRATON_RECIPE_TERRAIN] = "terrain",
                                         [CRATON_RECIPE_GRAPH] = "graph",
                                         [CRATON_RECIPE_WORLD] = "world",
                                         [CRATON_RECIPE_ENDLESS] = "endless"};

const char *craton_recipe_kind_name(craton_recipe_kind kind)
{
    return kind >= 0 && (size_t)kind < CR_COUNT(kind_names) ? kind_names[kind] : NULL;
}

static bool looks_like_world(const cr_json *root)
{
    bool has_key =
        cr_json_find(root, "seed") || cr_json_find(root, "style") || cr_json_find(root, "guides");
    for (size_t i = 0; i < cr_world_pipeline.count; i++)
        has_key = has_key || cr_json_find(root, cr_world_pipeline.stages[i]->info.name);
    return has_key && !cr_json_find(root, "nodes");
}

/* Babylon's files have no kind, and a world's may leave it out. */
static craton_status guess_kind(const cr_json *root, craton_recipe_kind *kind, craton_error *error)
{
    bool is_babylon = cr_is_babylon_graph(root);
    if (!is_babylon && !looks_like_world(root)) {
        CR_TRY(cr_json_check_case(root, "kind", error));
        CR_TRY(cr_json_check_case(root, "blocks", error));
        CR_TRY(cr_json_check_case(root, "seed", error));
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "this JSON is no recipe: it has no 'kind'");
    }
    *kind = is_babylon ? CRATON_RECIPE_GRAPH : CRATON_RECIPE_WORLD;
    return CRATON_OK;
}

static craton_status find_kind(const cr_json *root, craton_recipe_kind *kind, craton_error *error)
{
    CR_TRY(cr_json_expect(root, CR_JSON_OBJECT, "a recipe", error));
    const cr_json *named = cr_json_find(root, "kind");
    if (!named)
        return guess_kind(root, kind, error);
    CR_TRY(cr_json_expect(named, CR_JSON_STRING, "kind", error));
    for (size_t i = 0; i < CR_COUNT(kind_names); i++) {
        if (cr_same_name(named->string, kind_names[i])) {
            *kind = (craton_recipe_kind)i;
            return CRATON_OK;
        }
    }
    if (cr_same_name(named->string, "style"))
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "this is a style, which builds nothing by itself; give it to a world");
    return CR_FAIL(
        error, CRATON_ERROR_FORMAT,
        "this recipe is of kind '%.80s'; expected graph, field, terrain, world or endless",
        named->string);
}

craton_status craton_recipe_kind_of(craton_context *context, const char *json, size_t size,
                                    craton_recipe_kind *kind, craton_error *error)
{
    CR_REQUIRE(context, error);
    CR_REQUIRE(json, error);
    CR_REQUIRE(kind, error);
    cr_scratch work = {.context = context};
    const cr_json *root = NULL;
    craton_status status = cr_json_parse(json, size, &work, &root, error);
    if (status == CRATON_OK)
        status = find_kind(root, kind, error);
    cr_scratch_release(&work);
    return status;
}

static craton_status read_kind(craton_context *context, const craton_buffer *json,
                               const cr_recipe_folder *folder, void *kind, craton_error *error)
{
    (void)folder;
    return craton_recipe_kind_of(context, json->data, json->size, kind, error);
}

craton_status craton_recipe_kind_of_file(craton_context *context, const char *path,
                                         craton_recipe_kind *kind, craton_error *error)
{
    CR_REQUIRE(kind, error);
    return cr_recipe_load(context, path, read_kind, kind, error);
}
