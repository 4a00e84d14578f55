#include "endless/recipe.h"

#include "endless/endless.h"
#include "guides/json.h"
#include "options/values.h"
#include "style/writer.h"

static craton_status put_options(cr_json_writer *json, const craton_endless_world *world,
                                 const cr_recipe_folder *folder, craton_error *error)
{
    const craton_option_table *table = craton_endless_options_table();
    const craton_endless_options *options = &world->options;
    CR_EACH_OPTION (row, table) {
        const craton_option_table alone = {table->size, 1, table->name, row};
        /* The cache's size changes no result, so its default is free to change. */
        if (row->type == CRATON_OPTION_SEED ||
            row->offset == offsetof(craton_endless_options, cache_size))
            cr_recipe_put_seeded_options(json, &alone, options, world->seed_text);
        else if (row->count > 0)
            cr_recipe_put_option(json, row, options);
        if (row->type != CRATON_OPTION_FIELD || !cr_option_is_set(row, options))
            continue;
        json->spread_depth += cr_field_option.spread_depth;
        CR_TRY(cr_field_option.put(json, row, (const char *)options + row->offset, folder, error));
        json->spread_depth -= cr_field_option.spread_depth;
    }
    return CRATON_OK;
}

static craton_status put_world(cr_json_writer *json, const craton_endless_world *world,
                               const cr_recipe_folder *folder, craton_error *error)
{
    cr_recipe_begin(json, CR_ENDLESS_RECIPE_KIND, CR_ENDLESS_RECIPE_VERSION);
    CR_TRY(put_options(json, world, folder, error));
    if (world->options.guides && world->options.guides->count > 0)
        CR_TRY(cr_guides_put(json, "guides", world->options.guides, folder, error));
    json->spread_depth++;
    cr_json_open_array(json, "style");
    for (size_t i = 0; i < world->options.style.count; i++)
        CR_TRY(cr_style_put(json, NULL, world->options.style.items[i], folder, error));
    cr_json_close_array(json);
    json->spread_depth--;
    cr_json_close_object(json);
    return CRATON_OK;
}

craton_status cr_endless_to_recipe(const void *subject, const cr_recipe_folder *folder,
                                   craton_buffer **json, craton_error *error)
{
    const craton_endless_world *world = subject;
    cr_json_writer out = cr_json_begin(world->object.context, 1, error);
    return cr_recipe_finish(&out, put_world(&out, world, folder, error), json, error);
}
