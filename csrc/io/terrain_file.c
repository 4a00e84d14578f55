#include "craton/terrain_file.h"

#include "io/file.h"
#include "io/recipe_folder.h"
#include "terrain/recipe.h"

craton_status craton_terrain_save(const craton_terrain *terrain, const char *path,
                                  craton_error *error)
{
    CR_REQUIRE(terrain, error);
    CR_REQUIRE(path, error);
    if (!cr_path_ends_with(path, ".json"))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s: a terrain is saved as .json", path);
    cr_recipe_file recipe = {terrain->object.context, path};
    cr_recipe_folder folder = cr_folder_of(&recipe);

    /* Opened first, so that a bad path leaves no grids behind. */
    cr_output output;
    CR_TRY(cr_output_open(recipe.context, path, &output, error));
    craton_buffer *json = NULL;
    craton_status status = cr_terrain_to_recipe(terrain, &folder, &json, error);
    if (status == CRATON_OK)
        cr_output_write(&output, json->data, json->size);
    craton_buffer_release(json);
    return cr_output_finish(&output, status);
}

craton_status craton_terrain_load(craton_context *context, const char *path,
                                  craton_terrain **terrain, craton_error *error)
{
    CR_REQUIRE_RESULT(terrain, error);
    CR_REQUIRE(context, error);
    CR_REQUIRE(path, error);
    craton_buffer *json = NULL;
    CR_TRY(cr_file_read(context, path, INT32_MAX, &json, error));
    cr_recipe_file recipe = {context, path};
    cr_recipe_folder folder = cr_folder_of(&recipe);
    craton_status status =
        cr_terrain_from_recipe(context, json->data, json->size, &folder, terrain, error);
    craton_buffer_release(json);
    if (status != CRATON_OK)
        cr_prefix_error(error, "%s", path);
    return status;
}
