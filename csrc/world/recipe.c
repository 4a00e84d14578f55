/* A world's recipe is its seed, under each stage's name that stage's options or false, and its
 * guides and style. It is written complete, so that defaults and built-in styles are free to
 * change. */
#include "world/recipe.h"
#include "world/excerpt.h"

#include "guides/json.h"
#include "options/values.h"
#include "style/writer.h"
#include "version1/migrate.h"
#include "world/guided/stages.h"
#include "world/landform/landform.h"
#include "world/plan.h"

enum { VERSION = 2 };

/* Whether the shape was left to the style, so that another style will bring its own. */
#define USUAL_LAND_KEY "usual_land"

/* The landform's options, parted from the seed, the guides and the style. Those are the whole
 * world's, and so stand at the top of a recipe. A recipe says `keep_island` by naming a shape. */
typedef struct split_table {
    craton_option rows[CR_MAX_OPTIONS];
    craton_option_table seed, rest;
} split_table;

static void split_landform(split_table *split)
{
    const craton_option_table *whole = cr_world_pipeline.stages[0]->info.table;
    split->seed = (craton_option_table){whole->size, 1, whole->name, NULL};
    split->rest = (craton_option_table){whole->size, 0, whole->name, split->rows};
    CR_EACH_OPTION (row, whole) {
        if (row->type == CRATON_OPTION_SEED)
            split->seed.options = row;
        else if (row->type != CRATON_OPTION_STYLE && row->type != CRATON_OPTION_GUIDES &&
                 row->offset != offsetof(craton_landform_options, keep_island))
            split->rows[split->rest.count++] = *row;
    }
}

/* Writing */

void cr_world_put_seed(cr_json_writer *json, const craton_world *world)
{
    if (world->excerpt) {
        world->excerpt->put_seed(world->excerpt->source, json);
        return;
    }
    const craton_world *land = craton_world_after(world, CRATON_STAGE_LANDFORM);
    split_table split;
    split_landform(&split);
    cr_recipe_put_seeded_options(json, &split.seed, land->options, land->seed_text);
}

static craton_status put_world(cr_json_writer *json, const craton_world *world,
                               const cr_recipe_folder *folder, craton_error *error)
{
    split_table split;
    split_landform(&split);
    cr_recipe_begin(json, "world", VERSION);
    cr_world_put_seed(json, world);
    const craton_landform_options land = cr_world_land_options(world);
    for (size_t i = 0; i < cr_world_pipeline.count; i++) {
        const craton_stage_info *info = &cr_world_pipeline.stages[i]->info;
        const craton_world *own = craton_world_after(world, info->id);
        if (i == 0)
            CR_TRY(cr_options_to_json(json, info->name, NULL, &split.rest, &land, folder, error));
        else if (own)
            CR_TRY(cr_options_to_json(json, info->name, NULL, info->table, own->options, folder,
                                      error));
        else if (cr_is_stage_due(cr_world_pipeline.stages[i], world->guides))
            cr_json_put_bool(json, info->name, false);
    }
    cr_json_put_bool(json, USUAL_LAND_KEY, cr_world_has_usual_land(world));
    if (world->guides)
        CR_TRY(cr_guides_put(json, "guides", world->guides, folder, error));
    CR_TRY(cr_style_put(json, "style", world->style, folder, error));
    cr_json_close_object(json);
    return CRATON_OK;
}

craton_status cr_world_to_recipe(const craton_world *world, const cr_recipe_folder *folder,
                                 craton_buffer **json, craton_error *error)
{
    if (world->excerpt)
        return world->excerpt->to_recipe(world->excerpt->source, folder, json, error);
    cr_json_writer out = cr_json_begin(world->object.context, 1, error);
    craton_status status = put_world(&out, world, folder, error);
    return cr_recipe_finish(&out, status, json, error);
}

/* Reading */

static bool is_given(const cr_json *object, const char *key)
{
    const cr_json *value = cr_recipe_optional(object, key);
    return value && !(value->type == CR_JSON_BOOL && value->number == 0);
}

static craton_status get_options(const cr_option_source *source, const craton_option_table *table,
                                 cr_planned_stage *planned, craton_error *error)
{
    CR_TRY(cr_json_expect(source->object, CR_JSON_OBJECT, "it", error));
    /* Before either value is read, since one may be large. */
    const cr_option_pair *pairs = planned->stage->exclusive;
    for (size_t i = 0; i < CR_COUNT(planned->stage->exclusive) && pairs[i].names[0]; i++)
        if (is_given(source->object, pairs[i].names[0]) &&
            is_given(source->object, pairs[i].names[1]))
            return cr_refuse_both(&pairs[i], error);
    return cr_options_from_json(source, table, planned->options, error);
}

static craton_status get_stage(const cr_option_source *source, cr_planned_stage *planned,
                               craton_error *error)
{
    const craton_stage_info *info = &planned->stage->info;
    const cr_json *value = source->object;
    planned->choice = CR_STAGE_ON;
    if (value->type == CR_JSON_BOOL) {
        planned->choice = value->number != 0 ? CR_STAGE_ON : CR_STAGE_OFF;
        return CRATON_OK;
    }
    if (value->type == CR_JSON_NUMBER && info->shorthand)
        return craton_options_set(info->table, planned->options, info->shorthand, &value->number, 1,
                                  error);
    if (value->type != CR_JSON_OBJECT)
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "it must be an object of options, true or false");
    return get_options(source, info->table, planned, error);
}

static craton_status check_envelope(const cr_json *root, craton_error *error)
{
    CR_TRY(cr_json_expect(root, CR_JSON_OBJECT, "a recipe", error));
    CR_TRY(cr_recipe_check_given(root, "world", VERSION, error));
    const char *keys[6 + CR_MAX_STAGES] = {"kind",  "version", "seed",
                                           "style", "guides",  USUAL_LAND_KEY};
    size_t count = 6;
    for (size_t i = 0; i < cr_world_pipeline.count; i++)
        keys[count++] = cr_world_pipeline.stages[i]->info.name;
    return cr_json_check_keys(root, keys, count, error);
}

static bool is_version1(const cr_json *root)
{
    const cr_json *version = cr_json_find(root, "version");
    return version ? version->number == 1 : cr_is_version1_recipe(root);
}

/* Makes the plan what a recipe of version 1 starts from. */
static craton_status migrate(craton_context *context, bool has_style, cr_world_plan *plan,
                             craton_error *error)
{
    for (size_t i = 0; i < plan->count; i++) {
        cr_planned_stage *planned = &plan->stages[i];
        const craton_stage_info *info = &planned->stage->info;
        CR_TRY(cr_version1_set_options(info->name, info->table, planned->options, error));
        if (cr_version1_lacks_stage(info->name) && !planned->stage->is_for_guides)
            planned->choice = CR_STAGE_OFF;
    }
    craton_landform_options *land = (void *)plan->stages[0].options;
    return has_style ? CRATON_OK : cr_version1_style(context, (craton_style **)&land->style, error);
}

static craton_status get_stages(craton_context *context, const cr_json *root,
                                const cr_recipe_folder *folder, cr_world_plan *plan,
                                craton_error *error)
{
    split_table split;
    split_landform(&split);
    CR_TRY(cr_recipe_get_options(root, &split.seed, plan->stages[0].options, error));
    const cr_json *seed = cr_json_find(root, "seed");
    plan->seed_text = seed && seed->type == CR_JSON_STRING ? seed->string : NULL;

    for (size_t i = 0; i < plan->count; i++) {
        cr_planned_stage *planned = &plan->stages[i];
        const char *name = planned->stage->info.name;
        cr_option_source source = {
            .context = context, .object = cr_recipe_optional(root, name), .folder = folder};
        if (!source.object)
            continue;
        craton_status status = i == 0 ? get_options(&source, &split.rest, planned, error)
                                      : get_stage(&source, planned, error);
        CR_TRY(cr_recipe_within(name, status, error));
    }
    return CRATON_OK;
}

/* A shape that the recipe names always counts, since someone may have edited it or the style. */
static craton_status settle_shape(const cr_json *root, const char *stage,
                                  craton_landform_options *land, craton_error *error)
{
    const cr_json *landform = cr_recipe_optional(root, stage);
    const cr_json *usual = cr_recipe_optional(root, USUAL_LAND_KEY);
    if (usual)
        CR_TRY(cr_json_expect(usual, CR_JSON_BOOL, USUAL_LAND_KEY, error));
    land->keep_island = landform && cr_recipe_optional(landform, "shape");
    if (is_given(root, USUAL_LAND_KEY) && land->style && land->shape == land->style->land) {
        land->shape = CRATON_LAND_ISLAND;
        land->keep_island = false;
    }
    return CRATON_OK;
}

/* The plan's options come to own their values. */
static craton_status get_plan(craton_context *context, const cr_json *root,
                              const cr_world_readers *readers, cr_world_plan *plan,
                              craton_error *error)
{
    const cr_recipe_folder *folder = readers->folder;
    CR_TRY(check_envelope(root, error));
    const cr_json *style = cr_recipe_optional(root, "style");
    if (is_version1(root))
        CR_TRY(migrate(context, style != NULL, plan, error));
    CR_TRY(get_stages(context, root, folder, plan, error));

    craton_landform_options *land = (void *)plan->stages[0].options;
    if (style)
        CR_TRY(cr_recipe_within(
            "style",
            readers->get_style(context, style, folder, (craton_style **)&land->style, error),
            error));
    const cr_option_source guides = {context, cr_recipe_optional(root, "guides"), folder,
                                     &readers->files, NULL};
    if (guides.object)
        CR_TRY(cr_guides_get(&guides, (craton_guides **)&land->guides, error));
    return settle_shape(root, plan->stages[0].stage->info.name, land, error);
}

craton_status cr_world_from_recipe(craton_context *context, const char *json, size_t size,
                                   const cr_world_readers *readers, craton_world **world,
                                   craton_error *error)
{
    cr_scratch work = {.context = context};
    cr_world_plan plan;
    cr_world_plan_init(&plan);
    const cr_json *root = NULL;
    craton_status status = cr_json_parse(json, size, &work, &root, error);
    if (status == CRATON_OK)
        status = get_plan(context, root, readers, &plan, error);
    if (status == CRATON_OK)
        status = cr_world_plan_build(context, &plan, NULL, world, error);
    for (size_t i = 0; i < plan.count; i++)
        cr_options_release(plan.stages[i].stage->info.table, plan.stages[i].options);
    cr_scratch_release(&work);
    return cr_recipe_failure(status, error);
}
