#include "endless/endless.h"

#include "core/hash.h"
#include "endless/cover/paints.h"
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

/* Noise in patches of `size` metres at a scale of 1, which is remapped from -1 and 1 to `range`. */
typedef struct noise_field {
    const char *name;
    double size;
    int32_t octaves;
    double gain;
    double range[2];
} noise_field;

static const noise_field sea_noise = {"sea", 80000, 11, 0.62, {-1.06, 0.94}};
static const noise_field uplift_noise = {"uplift", 11000, 4, 0.5, {-0.85, 1.3}};

static craton_status remap(const craton_field *noise, const double range[2], craton_field **field,
                           craton_context *context, craton_error *error)
{
    const double ends[4] = {-1, 1, range[0], range[1]};
    craton_field *inputs[5] = {(craton_field *)noise};
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < 4 && status == CRATON_OK; i++)
        status = craton_field_constant(context, ends[i], &inputs[i + 1], error);
    if (status == CRATON_OK)
        status = craton_field_apply(CRATON_OPERATION_REMAP, (const craton_field *const *)inputs, 5,
                                    field, error);
    for (size_t i = 1; i < 5; i++)
        craton_field_release(inputs[i]);
    return status;
}

static craton_status take_field(const craton_endless_world *world, const craton_field *given,
                                const noise_field *usual, const craton_field **field,
                                craton_error *error)
{
    if (given) {
        craton_field_retain(*field = given);
        return CRATON_OK;
    }
    craton_noise_options options;
    craton_noise_options_init(&options, sizeof options);
    options.seed = cr_seed_for(world->options.seed, usual->name);
    options.frequency = 1 / (usual->size * world->options.scale);
    options.fractal = CRATON_FRACTAL_FBM;
    options.octaves = usual->octaves;
    options.gain = usual->gain;
    craton_field *noise = NULL;
    CR_TRY(craton_field_noise(world->object.context, &options, &noise, error));
    craton_status status =
        remap(noise, usual->range, (craton_field **)field, world->object.context, error);
    craton_field_release(noise);
    return status;
}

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
    CR_TRY(take_field(world, options->sea, &sea_noise, &land->sea, error));
    CR_TRY(take_field(world, options->uplift, &uplift_noise, &land->uplift, error));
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
