/* The roads stage. */
#include "world/roads.h"

#include "core/context.h"
#include "world/ground.h"

#include <stdio.h>

#define OPTIONS craton_roads_options
CR_OPTION_TABLE(roads,
                CR_INT(loops, 2, 0, 100),
                CR_DOUBLE(max_grade, 0.12, 0.01, 1),
                CR_DOUBLE(width, 4.5, 2, 12))
#undef OPTIONS

cr_road_plan cr_road_plan_of(const craton_world *world)
{
    return (cr_road_plan){world->arrays[CRATON_WORLD_ROADS]->data,
                          cr_world_count(world, CRATON_WORLD_ROADS, sizeof(craton_road)),
                          world->arrays[CRATON_WORLD_ROAD_POINTS]->data,
                          cr_world_count(world, CRATON_WORLD_ROAD_POINTS, sizeof(craton_waypoint)),
                          world->arrays[CRATON_WORLD_BRIDGES]->data,
                          cr_world_count(world, CRATON_WORLD_BRIDGES, sizeof(craton_bridge))};
}

static craton_status build_roads(craton_world *world, const void *given, craton_error *error)
{
    (void)given;
    const craton_roads_options *options = (const void *)world->options;
    size_t villages = cr_world_count(world, CRATON_WORLD_VILLAGES, sizeof(craton_settlement));
    cr_job job = cr_job_begin(world->object.context, "building roads",
                              villages + (size_t)options->loops + 2);
    if (!cr_world_new_map(world, CRATON_WORLD_ROAD_MASK, 1, error))
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_roads_lay_out(world, &job, error));

    double steepest = 0;
    if (cr_road_plan_of(world).road_count > 0)
        CR_TRY(cr_roads_dig(world, &job, &steepest, error));
    if (steepest > options->max_grade)
        cr_warn(world->object.context,
                "a road has a grade of %.3g, over the limit of %g, where its bends share cells or "
                "water or plots hold the ground; a finer heightmap gives it more room",
                steepest, options->max_grade);
    return cr_job_advance(&job, job.total - job.done, error);
}

static craton_status show_ribbons(const cr_road_plan *plan, const craton_world *whole,
                                  craton_scene *scene, craton_node group, craton_error *error)
{
    craton_buffer *colors;
    CR_TRY(cr_ground_color_map(whole, &colors, error));
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < plan->road_count && status == CRATON_OK; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "road_%zu", i);
        craton_mesh *mesh = NULL;
        status = cr_road_ribbon(plan, i, whole, colors->data, &mesh, error);
        if (status == CRATON_OK)
            status = craton_scene_add(scene, group, name, NULL, mesh, NULL, error);
        craton_mesh_release(mesh);
    }
    craton_buffer_release(colors);
    return status;
}

static craton_status show_roads(const craton_world *own, const craton_world *whole,
                                craton_scene *scene, craton_error *error)
{
    cr_road_plan plan = cr_road_plan_of(own);
    craton_node group;
    CR_TRY(craton_scene_add(scene, CRATON_ROOT_NODE, "roads", NULL, NULL, &group, error));
    if (plan.road_count > 0)
        CR_TRY(show_ribbons(&plan, whole, scene, group, error));
    for (size_t i = 0; i < plan.bridge_count; i++)
        CR_TRY(cr_bridge_show(&plan, i, whole, scene, group, error));
    return CRATON_OK;
}

static const cr_stage stage = {CRATON_STAGE_ROADS, "roads", &roads_table, .run = build_roads,
                               .show = show_roads};

craton_status craton_world_add_roads(const craton_world *world, const craton_roads_options *options,
                                     craton_world **result, craton_error *error)
{
    return cr_world_apply(NULL, world, &stage, options, NULL, result, error);
}
