#include "graph/mesh_step.h"

craton_status cr_geometry_take(cr_geometry *geometry, craton_mesh *mesh, craton_error *error)
{
    craton_status status = cr_geometry_add(geometry, mesh, NULL, error);
    craton_mesh_release(mesh);
    return status;
}

craton_status cr_run_mesh_step(cr_mesh_step step, cr_mesh_changer *change, cr_geometry *geometry)
{
    cr_build *build = step.build;
    cr_geometry input = cr_geometry_empty(build->context);
    craton_mesh *merged = NULL;
    craton_status status = cr_input_geometry(build, step.node, 0, step.scope, &input);
    if (status == CRATON_OK && input.vertex_count > 0)
        status = cr_geometry_mesh(&input, &merged, build->error);
    cr_geometry_release(&input);
    if (!merged)
        return status;

    step.mesh = merged;
    craton_mesh *made = NULL;
    status = cr_build_afford(build, merged->vertex_count, merged->triangle_count);
    if (status == CRATON_OK)
        status = change(&step, &made);
    craton_mesh_release(merged);
    if (status == CRATON_OK)
        return cr_geometry_take(geometry, made, build->error);
    craton_mesh_release(made);
    return status;
}
