/* Merging a scene into one mesh. */
#include "mesh/merge.h"
#include "scene/flatten.h"

static craton_status merge(const craton_scene *scene, cr_list *placed, cr_scratch *work,
                           craton_mesh **mesh, craton_error *error)
{
    CR_TRY(cr_scene_flatten(scene, placed, NULL, error));
    cr_mesh_part *parts = cr_scratch_allocate(work, placed->count, sizeof *parts, error);
    if (!parts)
        return CRATON_ERROR_MEMORY;
    const cr_placed_mesh *meshes = placed->items;
    for (size_t i = 0; i < placed->count; i++)
        parts[i] = (cr_mesh_part){meshes[i].mesh, meshes[i].to_world};
    return cr_mesh_merge(work->context, parts, placed->count, mesh, error);
}

craton_status craton_scene_to_mesh(const craton_scene *scene, craton_mesh **mesh,
                                   craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    CR_REQUIRE(scene, error);
    cr_scratch work = {.context = cr_scene_context(scene)};
    cr_list placed = CR_LIST(work.context, cr_placed_mesh);
    craton_status status = merge(scene, &placed, &work, mesh, error);
    cr_list_release(&placed);
    cr_scratch_release(&work);
    return status;
}
