#include "endless/area/ground_mesh.h"

#include "endless/streaming/chunk_common.h"
#include "endless/streaming/samples.h"
#include "heightmap/meshing.h"
#include "mesh/mesh_materials.h"
#include "props/prop.h"

#include <string.h>

static const double curtain_cells = 6; /* How far it hangs. */

static craton_status mesh_samples(const cr_query *query, const cr_ground_piece *piece,
                                  cr_ground_samples samples, craton_mesh **mesh)
{
    cr_cell_box box = piece->window.box;
    double spacing = cr_lod_spacing(piece->window.lod);
    cr_rect bounds = cr_window_bounds(piece->window);
    cr_meshing plan;
    CR_TRY(cr_meshing_plan(NULL, NULL, &plan, query->error));
    plan.ground = (cr_ground){.heights = samples.heights + box.columns + 3,
                              .stride = box.columns + 2,
                              .columns = box.columns,
                              .rows = box.rows,
                              .has_apron = true,
                              .first = {(bounds.west - piece->origin.x) / spacing,
                                        (bounds.north - piece->origin.z) / spacing},
                              .step = {spacing, spacing},
                              .scale = 1};
    CR_TRY(cr_meshing_build(query->context, &plan, mesh, query->error));
    CR_TRY(cr_mesh_add_attribute(*mesh, CRATON_ATTRIBUTE_COLOR, query->error));
    float *colors = cr_mesh_values(*mesh, CRATON_ATTRIBUTE_COLOR);
    for (size_t i = 0; i < (*mesh)->vertex_count; i++)
        for (size_t k = 0; k < 4; k++)
            colors[4 * i + k] = k < 3 ? query->world->chunks->linear[samples.colors[3 * i + k]] : 1;
    return CRATON_OK;
}

static craton_status texture(const cr_ground_piece *piece, craton_mesh *mesh, craton_error *error)
{
    cr_cell_box box = piece->window.box;
    cr_cell_box mapped = piece->mapped;
    float *uv = cr_mesh_values(mesh, CRATON_ATTRIBUTE_UV);
    for (int64_t z = box.top; uv && z < box.top + box.rows; z++) {
        for (int64_t x = box.left; x < box.left + box.columns; x++) {
            *uv++ = (float)((double)(x - mapped.left) / (mapped.columns - 1));
            *uv++ = (float)((double)(z - mapped.top) / (mapped.rows - 1));
        }
    }
    if (!piece->material)
        return CRATON_OK;
    CR_TRY(cr_mesh_list_materials(mesh, &piece->material, 1, error));
    memset(cr_mesh_material_indices(mesh), 0, mesh->triangle_count * sizeof(uint32_t));
    return CRATON_OK;
}

/* The vertex that is `step` cells clockwise round the edge from the north-west corner. */
static size_t edge_vertex(cr_cell_box box, size_t step)
{
    size_t across = box.columns - 1;
    size_t down = box.rows - 1;
    if (step <= across + down)
        return step <= across ? step : (step - across) * box.columns + across;
    step -= across + down;
    return step <= across ? down * box.columns + across - step
                          : (down - (step - across)) * box.columns;
}

/* It has the edge's own normals and colours, so it is lit as the ground is. */
static void hang_curtain(cr_window window, const craton_mesh *ground, craton_mesh *curtain)
{
    static const craton_attribute attributes[] = {CRATON_ATTRIBUTE_POSITION,
                                                  CRATON_ATTRIBUTE_NORMAL, CRATON_ATTRIBUTE_COLOR};
    static const uint32_t corners[6] = {0, 2, 1, 1, 2, 3};
    for (size_t i = 0; i < curtain->vertex_count; i++) {
        for (size_t k = 0; k < CR_COUNT(attributes); k++) {
            size_t width = attributes[k] == CRATON_ATTRIBUTE_COLOR ? 4 : 3;
            memcpy(cr_mesh_values(curtain, attributes[k]) + width * i,
                   cr_mesh_values(ground, attributes[k]) + width * edge_vertex(window.box, i / 2),
                   width * sizeof(float));
        }
        if (i % 2)
            cr_mesh_values(curtain, CRATON_ATTRIBUTE_POSITION)[3 * i + 1] -=
                (float)(curtain_cells * cr_lod_spacing(window.lod));
    }
    for (uint32_t i = 0; i < 3 * curtain->triangle_count; i++)
        cr_mesh_indices(curtain)[i] = 2 * (i / 6) + corners[i % 6];
}

static craton_status add_curtain(cr_window window, const craton_mesh *ground, craton_scene *scene,
                                 craton_node group, craton_error *error)
{
    uint64_t cells = 2 * ((uint64_t)window.box.columns + window.box.rows - 2);
    craton_mesh *curtain = NULL;
    CR_TRY(cr_mesh_create(ground->object.context, 2 * (cells + 1), 2 * cells,
                          CR_HAS(NORMAL) | CR_HAS(COLOR), &curtain, error));
    hang_curtain(window, ground, curtain);
    craton_status status = craton_scene_add(scene, group, "curtain", NULL, curtain, NULL, error);
    craton_mesh_release(curtain);
    return status;
}

static craton_status add_mesh(cr_query *query, const cr_ground_piece *piece, craton_mesh *mesh,
                              craton_scene *scene)
{
    craton_error *error = query->error;
    CR_TRY(texture(piece, mesh, error));
    craton_node group = 0;
    craton_node node = 0;
    CR_TRY(cr_add_group(scene, "ground", CRATON_KIND_GROUND, &group, error));
    CR_TRY(craton_scene_add(scene, group, piece->name, NULL, mesh, &node, error));
    if (piece->is_backdrop)
        return add_curtain(piece->window, mesh, scene, group, error);
    craton_collider_options collider;
    craton_collider_options_init(&collider, sizeof collider);
    collider.shape = CRATON_COLLIDER_MESH;
    return craton_scene_add_collider(scene, node, NULL, NULL, &collider, error);
}

craton_status cr_add_ground_piece(cr_query *query, const cr_ground_piece *piece,
                                  craton_scene *scene)
{
    void *memory =
        cr_allocate(query->context, cr_ground_samples_size(piece->window), 1, query->error);
    if (!memory)
        return CRATON_ERROR_MEMORY;
    cr_ground_samples samples = cr_ground_samples_in(piece->window, memory);
    craton_mesh *mesh = NULL;
    craton_status status = cr_read_ground_samples(query, piece->window, samples);
    if (status == CRATON_OK)
        status = mesh_samples(query, piece, samples, &mesh);
    if (status == CRATON_OK)
        status = add_mesh(query, piece, mesh, scene);
    craton_mesh_release(mesh);
    cr_free(memory);
    return status;
}
