#include "craton/field_file.h"

#include "field/field.h"
#include "field/recipe.h"
#include "io/file.h"
#include "io/recipe_folder.h"

craton_status craton_field_save(const craton_field *field, const char *path, craton_error *error)
{
    CR_REQUIRE(field, error);
    CR_REQUIRE(path, error);
    if (!cr_path_ends_with(path, ".json"))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s: a field is saved as .json", path);
    cr_recipe_file recipe = {field->object.context, path};
    cr_recipe_folder folder = cr_folder_of(&recipe);

    /* Opened first, so that a bad path leaves no grids behind. */
    cr_output output;
    CR_TRY(cr_output_open(recipe.context, path, &output, error));
    craton_buffer *json = NULL;
    craton_status status = cr_field_to_recipe(field, &folder, &json, error);
    if (status == CRATON_OK)
        cr_output_write(&output, json->data, json->size);
    craton_buffer_release(json);
    return cr_output_finish(&output, status);
}

craton_status craton_field_load(craton_context *context, const char *path, craton_field **field,
                                craton_error *error)
{
    CR_REQUIRE_RESULT(field, error);
    CR_REQUIRE(context, error);
    CR_REQUIRE(path, error);
    craton_buffer *json = NULL;
    CR_TRY(cr_file_read(context, path, INT32_MAX, &json, error));
    cr_recipe_file recipe = {context, path};
    cr_recipe_folder folder = cr_folder_of(&recipe);
    craton_status status =
        cr_field_from_recipe(context, json->data, json->size, &folder, field, error);
    craton_buffer_release(json);
    if (status != CRATON_OK)
        cr_prefix_error(error, "%s", path);
    return status;
}
