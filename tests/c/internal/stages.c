/* A stage with a new value runs where its row stands, and every stage's description is sound. */
#include "../check.h"

#include "world/pipeline.h"
#include "world/world.h"

enum { STAGE_MARKER = 31 };

static craton_status add_marker(const craton_world *own, const craton_world *whole,
                                craton_scene *scene, craton_error *error)
{
    (void)own;
    (void)whole;
    return craton_scene_add(scene, CRATON_ROOT_NODE, "marker", NULL, NULL, NULL, error);
}

static craton_status do_nothing(craton_world *world, craton_error *error)
{
    (void)world;
    (void)error;
    return CRATON_OK;
}

static const cr_stage *stage_of(craton_world_stage id)
{
    return cr_world_pipeline.stages[cr_pipeline_index(&cr_world_pipeline, id)];
}

static void test_a_stage_can_be_inserted(craton_context *context)
{
    const cr_stage marker = {
        .info = {.id = STAGE_MARKER, .name = "marker", .table = craton_spawn_options_table()},
        .run = do_nothing,
        .add_to_scene = add_marker};
    const cr_stage *const stages[] = {stage_of(CRATON_STAGE_LANDFORM), &marker,
                                      stage_of(CRATON_STAGE_BIOMES)};
    const cr_pipeline pipeline = {stages, CR_COUNT(stages)};
    craton_landform_options options;
    craton_landform_options_init(&options, sizeof options);
    options.resolution = 9;

    craton_world *land, *marked, *covered, *refused;
    CHECK_OK(cr_world_start(context, &pipeline, &options, NULL, &land, &last_error));
    CHECK_OK(cr_world_apply(land, &marker, NULL, &marked, &last_error));
    CHECK_OK(craton_world_add_biomes(marked, NULL, &covered, &last_error));
    CHECK_FAILS(cr_world_apply(covered, &marker, NULL, &refused, &last_error),
                CRATON_ERROR_ARGUMENT, "marker cannot follow biomes");
    CHECK(craton_world_after(covered, STAGE_MARKER) == marked);
    CHECK(cr_world_before(covered, CRATON_STAGE_BIOMES) == marked);
    CHECK(cr_world_before(covered, STAGE_MARKER) == land);

    craton_scene *scene;
    craton_scene_counts counts;
    CHECK_OK(craton_world_scene(covered, &scene, &last_error));
    CHECK_OK(craton_scene_count(scene, &counts, &last_error));
    CHECK(counts.nodes == 1);
    craton_scene_release(scene);
    craton_world_release(covered);
    craton_world_release(marked);
    craton_world_release(land);
}

static void test_every_stage_is_described_soundly(void)
{
    uint32_t seen = 0;
    for (size_t i = 0; i < cr_world_pipeline.count; i++) {
        const cr_stage *stage = cr_world_pipeline.stages[i];
        const craton_option_table *table = stage->info.table;
        CHECK(stage->info.id >= 0 && stage->info.id < 32 && !(seen & CR_STAGE_BIT(stage->info.id)));
        seen |= CR_STAGE_BIT(stage->info.id);
        CHECK(table->size <= CR_MAX_STAGE_OPTIONS_SIZE && stage->memory.kept <= stage->memory.peak);
        CHECK(!stage->info.shorthand || cr_option_find(table, stage->info.shorthand, NULL));
        for (size_t j = 0; j < CR_COUNT(stage->exclusive) && stage->exclusive[j].names[0]; j++)
            CHECK(cr_option_find(table, stage->exclusive[j].names[0], NULL) &&
                  cr_option_find(table, stage->exclusive[j].names[1], NULL));
    }
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    test_a_stage_can_be_inserted(context);
    test_every_stage_is_described_soundly();
    finish_context(context);
    return 0;
}
