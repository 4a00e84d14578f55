/* The plan alone, for an engine that builds chunks on its own jobs. */
#include "terrain/streaming/planner_handle.h"

#include "terrain/streaming/planner.h"

struct craton_planner {
    cr_object object;
    cr_plan plan;
};

craton_status cr_planner_create(const cr_chunk_source *source, const double *lod_distances,
                                size_t lod_count, const craton_streamer_options *options,
                                craton_planner **planner, craton_error *error)
{
    craton_planner *made = cr_object_create(source->owner->context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    craton_status status =
        cr_plan_init(&made->plan, source, options, lod_distances, lod_count, error);
    if (status == CRATON_OK && made->plan.area.options.background)
        status = CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                         "a planner builds nothing, so it takes no background option");
    if (status == CRATON_OK)
        *planner = made;
    else
        craton_planner_release(made);
    return status;
}

craton_status craton_planner_create(craton_terrain *terrain, const double *lod_distances,
                                    size_t lod_count, const craton_streamer_options *options,
                                    craton_planner **planner, craton_error *error)
{
    CR_REQUIRE_RESULT(planner, error);
    CR_REQUIRE(terrain, error);
    cr_chunk_source source = cr_terrain_source(terrain);
    return cr_planner_create(&source, lod_distances, lod_count, options, planner, error);
}

void craton_planner_retain(craton_planner *planner)
{
    cr_object_retain(planner);
}

void craton_planner_release(craton_planner *planner)
{
    if (!cr_object_release(planner))
        return;
    cr_plan_release(&planner->plan);
    cr_object_destroy(planner);
}

craton_status craton_planner_update(craton_planner *planner, double x, double z, uint32_t budget,
                                    const craton_changes **changes, craton_error *error)
{
    CR_REQUIRE_RESULT(changes, error);
    CR_REQUIRE(planner, error);
    cr_plan *plan = &planner->plan;
    CR_TRY(cr_plan_recenter(plan, x, z, error));
    cr_plan_draft_requests(plan, budget);
    cr_plan_draft_edits(plan);
    cr_plan_commit(plan, true, NULL, NULL);
    *changes = &plan->changes;
    return CRATON_OK;
}

const craton_chunk_entry *craton_planner_chunks(const craton_planner *planner, size_t *count)
{
    if (count)
        *count = planner ? planner->plan.loaded.count : 0;
    return planner ? planner->plan.loaded.entries : NULL;
}

double craton_planner_fog_distance(const craton_planner *planner)
{
    return planner ? planner->plan.area.fog_distance : 0;
}
