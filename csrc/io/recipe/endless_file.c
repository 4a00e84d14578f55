/* Reading an endless world's recipe, and its files. */
#include "craton/endless_recipe.h"

#include "core/seed_text.h"
#include "endless/endless.h"
#include "endless/recipe.h"
#include "guides/json.h"
#include "io/recipe/folder.h"
#include "io/recipe/style_file.h"
#include "options/values.h"

/* The options that are numbers. */
static craton_option_table numbers_of(craton_option rows[CR_MAX_OPTIONS])
{
    craton_option_table table = *craton_endless_options_table();
    table.count = 0;
    CR_EACH_OPTION (row, craton_endless_options_table())
        if (row->count > 0)
            rows[table.count++] = *row;
    table.options = rows;
    return table;
}

/* It owns the options' values. */
typedef struct reader {
    cr_option_source source;
    craton_endless_options options;
    craton_style *styles[CRATON_MAX_ENDLESS_STYLES];
} reader;

static craton_status get_style(reader *in, const cr_json *value, craton_error *error)
{
    craton_style **style = &in->styles[in->options.style.count++];
    craton_status status =
        cr_get_recipe_style(in->source.context, value, in->source.folder, style, error);
    return cr_recipe_within("style", status, error);
}

static craton_status get_styles(reader *in, craton_error *error)
{
    const cr_json *value = cr_recipe_optional(in->source.object, "style");
    in->options.style.items = (const craton_style *const *)in->styles;
    if (!value)
        return CRATON_OK;
    if (value->type != CR_JSON_ARRAY)
        return get_style(in, value, error);
    if (value->count > CRATON_MAX_ENDLESS_STYLES)
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "style must have at most %d styles, got %u",
                       CRATON_MAX_ENDLESS_STYLES, value->count);
    CR_JSON_EACH (each, value)
        CR_TRY(get_style(in, each, error));
    return CRATON_OK;
}

static craton_status get_options(reader *in, craton_error *error)
{
    const cr_json *root = in->source.object;
    const craton_option_table *table = craton_endless_options_table();
    CR_TRY(cr_json_expect(root, CR_JSON_OBJECT, "a recipe", error));
    CR_TRY(cr_recipe_check_given(root, CR_ENDLESS_RECIPE_KIND, CR_ENDLESS_RECIPE_VERSION, error));
    const char *keys[2 + CR_MAX_OPTIONS] = {"kind", "version"};
    CR_TRY(cr_json_check_keys(root, keys, cr_recipe_add_keys(table, keys, 2), error));
    craton_option rows[CR_MAX_OPTIONS];
    const craton_option_table numbers = numbers_of(rows);
    CR_TRY(cr_recipe_get_options(root, &numbers, &in->options, error));
    CR_EACH_OPTION (row, table)
        if (row->type == CRATON_OPTION_FIELD)
            CR_TRY(
                cr_field_option.get(&in->source, row, (char *)&in->options + row->offset, error));
    CR_TRY(get_styles(in, error));
    cr_option_source guides = in->source;
    guides.object = cr_recipe_optional(root, "guides");
    return guides.object ? cr_guides_get(&guides, (craton_guides **)&in->options.guides, error)
                         : CRATON_OK;
}

static craton_status build(reader *in, craton_endless_world **world, craton_error *error)
{
    craton_context *context = in->source.context;
    CR_TRY(get_options(in, error));
    craton_endless_world *made = NULL;
    CR_TRY(craton_endless_world_create(context, &in->options, &made, error));
    craton_status status = cr_keep_recipe_seed(context, in->source.object, &made->seed_text, error);
    if (status == CRATON_OK)
        *world = made;
    else
        craton_endless_world_release(made);
    return status;
}

static craton_status from_recipe(craton_context *context, const char *json, size_t size,
                                 const cr_recipe_folder *folder, craton_endless_world **world,
                                 craton_error *error)
{
    cr_json_file file = {context, folder ? folder->path : NULL};
    const cr_style_source files = cr_files_beside(&file);
    reader in = {.source = {.context = context, .folder = folder, .files = &files}};
    craton_endless_options_init(&in.options, sizeof in.options);
    cr_scratch work = {.context = context};
    craton_status status = cr_json_parse(json, size, &work, &in.source.object, error);
    if (status == CRATON_OK)
        status = build(&in, world, error);
    for (size_t i = 0; i < in.options.style.count; i++)
        craton_style_release(in.styles[i]);
    in.options.style = (craton_styles){0};
    cr_options_release(craton_endless_options_table(), &in.options);
    cr_scratch_release(&work);
    return cr_recipe_failure(status, error);
}

static craton_status read_world(craton_context *context, const craton_buffer *json,
                                const cr_recipe_folder *folder, void *world, craton_error *error)
{
    return from_recipe(context, json->data, json->size, folder, (craton_endless_world **)world,
                       error);
}

const craton_endless_options *craton_endless_world_get_options(const craton_endless_world *world)
{
    return world ? &world->options : NULL;
}

const char *craton_endless_world_seed_text(const craton_endless_world *world)
{
    return world ? world->seed_text : NULL;
}

craton_status craton_endless_world_set_seed_text(craton_endless_world *world, const char *text,
                                                 size_t length, craton_error *error)
{
    CR_REQUIRE(world, error);
    return cr_keep_seed_text(world->object.context, world->options.seed, text, length,
                             &world->seed_text, error);
}

craton_status craton_endless_world_to_json(const craton_endless_world *world, craton_buffer **json,
                                           craton_error *error)
{
    CR_REQUIRE_RESULT(json, error);
    CR_REQUIRE(world, error);
    return cr_endless_to_recipe(world, NULL, json, error);
}

craton_status craton_endless_world_from_json(craton_context *context, const char *json, size_t size,
                                             craton_endless_world **world, craton_error *error)
{
    CR_REQUIRE_RESULT(world, error);
    CR_REQUIRE(context, error);
    CR_REQUIRE(json, error);
    return from_recipe(context, json, size, NULL, world, error);
}

craton_status craton_endless_world_save(const craton_endless_world *world, const char *path,
                                        craton_error *error)
{
    CR_REQUIRE(world, error);
    return cr_recipe_save(world->object.context, path, "world", cr_endless_to_recipe, world, error);
}

craton_status craton_endless_world_load(craton_context *context, const char *path,
                                        craton_endless_world **world, craton_error *error)
{
    CR_REQUIRE_RESULT(world, error);
    return cr_recipe_load(context, path, read_world, (void *)world, error);
}
