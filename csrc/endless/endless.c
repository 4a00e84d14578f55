#include "endless/endless.h"

#include "core/hash.h"
#include "endless/cover/paints.h"
#include "endless/default_fields.h"
#include "endless/guides.h"
#include "endless/materials.h"
#include "endless/roads/guided.h"
#include "endless/roads/pinned.h"
#include "endless/streaming/chunk_common.h"
#include "endless/styles.h"
#include "endless/villages/guided.h"
#include "endless/water/shaping.h"
#include "options/values.h"

#define OPTIONS craton_endless_options
CR_OPTION_TABLE(endless, CR_INT(cache_size, 256, 0, 1 << 20), CR_SEED(seed),
                CR_DOUBLE(scale, 1, 0.5, 4), CR_STYLES(style, CRATON_MAX_ENDLESS_STYLES),
                CR_FIELD(sea), CR_FIELD(uplift), CR_GUIDES(guides))
#undef OPTIONS

/* Metres. The first is at a scale of 1, and the finest level's cells are at most the second. */
static const double top_cell = 1024;
static const double finest_cell = 23;

static craton_status set_up(craton_endless_world *world, const craton_endless_options *given,
                            craton_error *error)
{
    craton_context *context = world->object.context;
    craton_endless_options *options = &world->options;
    world->memory.context = context;
    CR_TRY(cr_options_keep(context, &endless_table, given, options, error));
    CR_TRY(cr_join_styles(world, error));
    cr_drainage_params *land = &world->pyramid.params;
    world->pyramid.cache_layer = CR_LAYER_PYRAMID;
    land->seed = cr_seed_for(options->seed, "drainage");
    land->top_cell = top_cell * options->scale;
    while (cr_drainage_cell(land, world->finest_depth) > finest_cell)
        world->finest_depth++;
    CR_TRY(cr_chunk_common_create(context, &world->chunks, error));
    if (options->sea)
        craton_field_retain(land->sea = options->sea);
    else
        CR_TRY(cr_default_sea(context, options, &land->sea, error));
    if (options->uplift)
        craton_field_retain(land->uplift = options->uplift);
    else
        CR_TRY(cr_default_uplift(context, options, &land->uplift, error));
    return cr_cache_create(context, (uint64_t)options->cache_size << 20, &world->cache, error);
}

/* Layers are made lazily and perhaps many times, so this is the one place for warnings. */
static craton_status meet_guides(craton_endless_world *world, craton_error *error)
{
    if (!world->options.guides)
        return CRATON_OK;
    CR_TRY(cr_index_guides(world, error));
    CR_TRY(cr_meet_shaping_guides(world, error));
    CR_TRY(cr_prepare_paints(world, error));
    CR_TRY(cr_meet_village_guides(world, error));
    return cr_build_endless_guided_roads(world, error);
}

craton_status craton_endless_world_create(craton_context *context,
                                          const craton_endless_options *options,
                                          craton_endless_world **world, craton_error *error)
{
    CR_REQUIRE_RESULT(world, error);
    CR_REQUIRE(context, error);
    craton_endless_world *made = cr_object_create(context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    craton_status status = set_up(made, options, error);
    if (status == CRATON_OK)
        status = meet_guides(made, error);
    if (status == CRATON_OK)
        *world = made;
    else
        craton_endless_world_release(made);
    return status;
}

void craton_endless_world_retain(const craton_endless_world *world)
{
    cr_object_retain(world);
}

void craton_endless_world_release(const craton_endless_world *world)
{
    if (!cr_object_release(world))
        return;
    craton_endless_world *own = (craton_endless_world *)world;
    cr_cache_free(own->cache);
    cr_free(atomic_load(&own->spawn_site));
    cr_free(own->seed_text);
    cr_release_pinned_works(&own->drawn_roads);
    cr_release_pinned_works(&own->site_roads);
    for (size_t i = 0; i < CRATON_MAX_ENDLESS_STYLES; i++)
        cr_endless_materials_free(own->materials[i]);
    cr_scratch_release(&own->memory);
    cr_chunk_common_free(own->chunks);
    craton_field_release(own->pyramid.params.sea);
    craton_field_release(own->pyramid.params.uplift);
    cr_joined_styles_free(own->joined);
    cr_options_release(&endless_table, &own->options);
    cr_object_destroy(own);
}
