/* Placed meshes as a scene of instances. */
#include "core/grid.h"
#include "graph/geometry.h"
#include "mesh/point.h"

#include <stdio.h>

typedef struct batch {
    const craton_mesh *mesh;
    cr_list instances;
} batch;

typedef struct sorting {
    craton_context *context;
    cr_map places; /* From a mesh to its batch. */
    cr_list batches;
    cr_geometry baked;
} sorting;

/* Shepperd's method: the largest of the four elements is found first, and gives the others. */
static void rotation_of(const cr_point axes[3], float rotation[4])
{
    cr_point x = axes[0];
    cr_point y = axes[1];
    cr_point z = axes[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    for (int i = 0; i < 4; i++)
        rotation[i] = (float)(rows[best][i] / (2 * sqrt(rows[best][best])));
}

/* False if the map shears or flattens, or is out of an instance's range. */
static bool as_instance(const cr_affine *map, craton_instance *instance)
{
    cr_point axes[3];
    for (int i = 0; i < 3; i++) {
        cr_point axis = {map->rows[0][i], map->rows[1][i], map->rows[2][i]};
        double scale = cr_point_length(axis);
        if (!(scale > 1e-8 && scale < 1e8 && fabs(map->rows[i][3]) < CR_MAX_MAGNITUDE / 2))
            return false;
        scale = i == 0 && cr_affine_determinant(map) < 0 ? -scale : scale;
        axes[i] = cr_point_scale(axis, 1 / scale);
        instance->scale[i] = (float)scale;
        instance->position[i] = (float)map->rows[i][3];
    }
    for (int i = 0; i < 3; i++)
        if (fabs(cr_point_dot(axes[i], axes[(i + 1) % 3])) > 1e-6)
            return false;
    rotation_of(axes, instance->rotation);
    return true;
}

static craton_status sort_part(sorting *work, const cr_mesh_part *part, craton_error *error)
{
    craton_instance instance;
    if (!as_instance(&part->map, &instance))
        return cr_geometry_add(&work->baked, part->mesh, &part->map, error);
    uint64_t key = (uintptr_t)part->mesh;
    uint32_t place = cr_map_find(&work->places, key, 0);
    if (place == CR_ABSENT) {
        place = (uint32_t)work->batches.count;
        batch added = {part->mesh, CR_LIST(work->context, craton_instance)};
        CR_TRY(cr_list_append(&work->batches, &added, 1, error));
        CR_TRY(cr_map_put(&work->places, key, 0, place, error));
    }
    return cr_list_append(&((batch *)work->batches.items)[place].instances, &instance, 1, error);
}

static craton_status add_batch(craton_scene *scene, const batch *copies, size_t index,
                               craton_error *error)
{
    craton_mesh *mesh = (craton_mesh *)copies->mesh;
    craton_mesh_retain(mesh);
    CR_TRY(cr_mesh_make_own(&mesh, error));
    char name[32];
    (void)snprintf(name, sizeof name, "part %zu", index);
    bool is_single = copies->instances.count == 1;
    craton_transform transform = cr_transform_of_instance(copies->instances.items);
    craton_node node = 0;
    craton_status status = craton_scene_add(scene, CRATON_ROOT_NODE, name,
                                            is_single ? &transform : NULL, mesh, &node, error);
    craton_mesh_release(mesh);
    if (status != CRATON_OK || is_single)
        return status;
    return craton_scene_set_instances(scene, node, copies->instances.items, copies->instances.count,
                                      error);
}

static craton_status fill_scene(sorting *work, const cr_geometry *geometry, craton_scene *scene,
                                craton_error *error)
{
    for (size_t i = 0; i < geometry->parts.count; i++)
        CR_TRY(sort_part(work, (const cr_mesh_part *)geometry->parts.items + i, error));
    for (size_t i = 0; i < work->batches.count; i++)
        CR_TRY(add_batch(scene, (const batch *)work->batches.items + i, i, error));
    if (work->baked.parts.count == 0)
        return CRATON_OK;
    craton_mesh *mesh = NULL;
    CR_TRY(cr_geometry_mesh(&work->baked, &mesh, error));
    craton_status status =
        craton_scene_add(scene, CRATON_ROOT_NODE, "sheared", NULL, mesh, NULL, error);
    craton_mesh_release(mesh);
    return status;
}

craton_status cr_geometry_scene(const cr_geometry *geometry, craton_scene **scene,
                                craton_error *error)
{
    craton_context *context = geometry->parts.context;
    craton_scene *made = NULL;
    CR_TRY(craton_scene_create(context, &made, error));
    sorting work = {.context = context,
                    .places = {.context = context},
                    .batches = CR_LIST(context, batch),
                    .baked = cr_geometry_empty(context)};
    craton_status status = fill_scene(&work, geometry, made, error);
    for (size_t i = 0; i < work.batches.count; i++)
        cr_list_release(&((batch *)work.batches.items)[i].instances);
    cr_list_release(&work.batches);
    cr_map_release(&work.places);
    cr_geometry_release(&work.baked);
    if (status == CRATON_OK)
        *scene = made;
    else
        craton_scene_release(made);
    return status;
}
