/* Each LOD reads its own level of the pyramid, so two LODs disagree even where their samples
 * coincide. A vertex that chunks share is therefore made wholly from one LOD: its edge's or its
 * corner's, on which the planner has made them agree. The triangles are stitched as a terrain's. */
#include "endless/streaming/chunk_mesh.h"

#include "craton/endless_streaming.h"
#include "endless/streaming/chunk_common.h"
#include "endless/streaming/samples.h"
#include "mesh/mesh_materials.h"
#include "terrain/chunk_edges.h"
#include "terrain/vertex_grid.h"

#include <string.h>

enum { MOST_SAMPLES = CRATON_ENDLESS_CHUNK_CELLS + 1 };

cr_window cr_chunk_window(const craton_chunk_spec *spec, uint32_t lod)
{
    uint32_t cells = (uint32_t)CRATON_ENDLESS_CHUNK_CELLS >> lod;
    return (cr_window){{spec->x * cells, spec->z * cells, cells + 1, cells + 1}, lod};
}

static void set_color(const cr_chunk_common *common, const uint8_t *srgb, float *color)
{
    for (size_t k = 0; k < 3; k++)
        color[k] = common->linear[srgb[k]];
    color[3] = 1;
}

static void write_grid(const cr_chunk_common *common, const craton_chunk *chunk)
{
    uint32_t lod = chunk->spec.lod;
    cr_window window = cr_chunk_window(&chunk->spec, lod);
    cr_ground_samples samples = cr_ground_samples_in(window, chunk->samples->data);
    uint32_t side = window.box.columns;
    float offsets[MOST_SAMPLES];
    float uvs[MOST_SAMPLES];
    for (uint32_t i = 0; i < side; i++) {
        offsets[i] = (float)(i * cr_lod_spacing(lod));
        uvs[i] = (float)i / (float)(side - 1);
    }
    const cr_vertex_grid grid = {.patch = {.columns = side, .rows = side, .lod = lod},
                                 .heights = samples.heights,
                                 .offsets = {offsets, offsets},
                                 .uvs = {uvs, uvs}};
    cr_vertex_grid_write(&common->lattice, &grid, chunk->mesh);
    float *colors = cr_mesh_values(chunk->mesh, CRATON_ATTRIBUTE_COLOR);
    for (size_t i = 0; i < chunk->mesh->vertex_count; i++)
        set_color(common, samples.colors + 3 * i, colors + 4 * i);
}

/* `height` is one of a map that is `width` samples wide. */
static void set_shape(const craton_chunk *chunk, size_t vertex, uint32_t lod, const float *height,
                      size_t width)
{
    const float around[4] = {[CRATON_NORTH] = *(height - width),
                             [CRATON_EAST] = height[1],
                             [CRATON_SOUTH] = height[width],
                             [CRATON_WEST] = height[-1]};
    cr_mesh_values(chunk->mesh, CRATON_ATTRIBUTE_POSITION)[3 * vertex + 1] = *height;
    cr_vertex_grid_normal(&chunk->lattice, lod, around,
                          cr_mesh_values(chunk->mesh, CRATON_ATTRIBUTE_NORMAL) + 3 * vertex);
}

/* Remakes the vertices that lie on a row or a column of a coarser LOD's samples. */
static craton_status take_samples(cr_query *query, const craton_chunk *chunk, cr_window line)
{
    if (line.lod == chunk->spec.lod)
        return CRATON_OK;
    float heights[3 * (MOST_SAMPLES + 2)];
    uint8_t colors[3 * MOST_SAMPLES];
    CR_TRY(cr_read_ground_samples(query, line, (cr_ground_samples){heights, colors}));
    cr_cell_box own = cr_chunk_window(&chunk->spec, chunk->spec.lod).box;
    cr_cell_box wider = cr_box_grown(line.box, 1);
    int64_t stride = (int64_t)1 << (line.lod - chunk->spec.lod);
    for (size_t i = 0; i < cr_box_count(line.box); i++) {
        int64_t x = line.box.left + (int64_t)(i % line.box.columns);
        int64_t z = line.box.top + (int64_t)(i / line.box.columns);
        size_t vertex = cr_box_index(own, x * stride, z * stride);
        set_shape(chunk, vertex, line.lod, heights + cr_box_index(wider, x, z), wider.columns);
        set_color(query->world->chunks, colors + 3 * i,
                  cr_mesh_values(chunk->mesh, CRATON_ATTRIBUTE_COLOR) + 4 * vertex);
    }
    return CRATON_OK;
}

static cr_window edge_window(const craton_chunk_spec *spec, int side)
{
    cr_window line = cr_chunk_window(spec, spec->neighbor_lods[side]);
    uint32_t cells = line.box.columns - 1;
    line.box.left += side == CRATON_EAST ? cells : 0;
    line.box.top += side == CRATON_SOUTH ? cells : 0;
    *(cr_runs_along_x(side) ? &line.box.rows : &line.box.columns) = 1;
    return line;
}

static cr_window corner_window(const craton_chunk_spec *spec, int corner)
{
    cr_window whole = cr_chunk_window(spec, spec->corner_lods[corner]);
    int64_t cells = whole.box.columns - 1;
    return (cr_window){{whole.box.left + cr_corner_x(corner) * cells,
                        whole.box.top + cr_corner_z(corner) * cells, 1, 1},
                       whole.lod};
}

static craton_status allocate_mesh(cr_query *query, const cr_stitching *stitching,
                                   craton_chunk *chunk)
{
    craton_mesh *mesh = chunk->mesh = cr_object_create(query->context, sizeof *mesh, query->error);
    if (!mesh)
        return CRATON_ERROR_MEMORY;
    mesh->vertex_count = cr_stitching_vertex_count(stitching);
    mesh->triangle_count = cr_stitching_triangle_count(stitching);
    chunk->attributes = CR_HAS(POSITION) | CR_HAS(NORMAL) | CR_HAS(UV) | CR_HAS(COLOR);
    for (craton_attribute i = 0; i < CR_ATTRIBUTE_COUNT; i++)
        if (chunk->attributes >> i & 1)
            CR_TRY(cr_mesh_add_attribute(mesh, i, query->error));
    CR_TRY(
        cr_index_cache_get(query->world->chunks->indices, stitching, &mesh->indices, query->error));
    if (!chunk->material)
        return CRATON_OK;
    CR_TRY(cr_mesh_list_materials(mesh, &chunk->material, 1, query->error));
    memset(cr_mesh_material_indices(mesh), 0, mesh->material_indices->size);
    return CRATON_OK;
}

craton_status cr_mesh_chunk(cr_query *query, craton_chunk *chunk)
{
    cr_stitching stitching = cr_stitching_for(&chunk->lattice, &chunk->spec);
    CR_TRY(allocate_mesh(query, &stitching, chunk));
    write_grid(query->world->chunks, chunk);
    for (int side = 0; side < 4; side++)
        CR_TRY(take_samples(query, chunk, edge_window(&chunk->spec, side)));
    for (int corner = 0; corner < 4; corner++)
        CR_TRY(take_samples(query, chunk, corner_window(&chunk->spec, corner)));
    cr_straighten_edges(&stitching, chunk->mesh);
    return CRATON_OK;
}
