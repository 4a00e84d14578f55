#include "terrain/chunk_edges.h"

#include "core/maths.h"
#include "terrain/vertex_grid.h"

#include <string.h>

static size_t most_seams(uint32_t cells)
{
    return 4 + 2 * (size_t)cells;
}

size_t cr_seams_size(uint32_t cells)
{
    return most_seams(cells) * (4 * (2 * sizeof(double) + sizeof(float)) + 2 * sizeof(uint32_t));
}

static void add_seam(const craton_terrain *terrain, const craton_chunk_spec *spec, uint32_t vertex,
                     uint32_t lod, cr_seams *seams)
{
    static const int64_t east[4] = {[CRATON_EAST] = 1, [CRATON_WEST] = -1};
    static const int64_t south[4] = {[CRATON_SOUTH] = 1, [CRATON_NORTH] = -1};
    int64_t resolution = terrain->options.resolution;
    uint32_t side = ((uint32_t)resolution >> spec->lod) + 1;
    int64_t column = spec->x * resolution + (vertex % side << spec->lod);
    int64_t row = spec->z * resolution + (vertex / side << spec->lod);
    int64_t reach = (int64_t)1 << lod;
    for (size_t i = 0; i < 4; i++) {
        seams->x[4 * seams->count + i] = (double)(column + east[i] * reach) * terrain->lattice.step;
        seams->z[4 * seams->count + i] = (double)(row + south[i] * reach) * terrain->lattice.step;
    }
    seams->vertices[seams->count] = vertex;
    seams->lods[seams->count++] = lod;
}

cr_seams cr_seams_in(const craton_terrain *terrain, const craton_chunk_spec *spec,
                     const cr_stitching *stitching, void *memory)
{
    uint32_t cells = stitching->cells;
    size_t most = most_seams(cells);
    cr_seams seams = {.x = memory};
    seams.z = seams.x + 4 * most;
    seams.heights = (void *)(seams.z + 4 * most);
    seams.vertices = (void *)(seams.heights + 4 * most);
    seams.lods = seams.vertices + most;
    for (uint32_t corner = 0; spec->lod > 0 && corner < 4; corner++) {
        int side = corner < 2 ? CRATON_NORTH : CRATON_SOUTH;
        add_seam(terrain, spec, cr_edge_vertex(cells, side, corner % 2 * cells), 0, &seams);
    }
    for (int side = 0; side < 4; side++) {
        uint32_t stride = stitching->strides[side];
        for (uint32_t along = stride; stride > 1 && along < cells; along += stride)
            add_seam(terrain, spec, cr_edge_vertex(cells, side, along), spec->neighbor_lods[side],
                     &seams);
    }
    return seams;
}

static void straighten(uint32_t cells, int side, uint32_t stride, float *positions)
{
    for (uint32_t first = 0; first < cells; first += stride) {
        double from = (double)positions[3 * cr_edge_vertex(cells, side, first) + 1];
        double to = (double)positions[3 * cr_edge_vertex(cells, side, first + stride) + 1];
        for (uint32_t i = 1; i < stride; i++)
            positions[3 * cr_edge_vertex(cells, side, first + i) + 1] =
                (float)cr_lerp(from, to, (double)i / stride);
    }
}

void cr_straighten_edges(const cr_stitching *stitching, craton_mesh *mesh)
{
    for (int side = 0; side < 4; side++)
        if (stitching->strides[side] > 1)
            straighten(stitching->cells, side, stitching->strides[side],
                       cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION));
}

void cr_seams_close(const craton_terrain *terrain, const cr_seams *seams,
                    const cr_stitching *stitching, craton_mesh *mesh)
{
    float *normals = cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL);
    for (size_t i = 0; i < seams->count; i++)
        cr_vertex_grid_normal(&terrain->lattice, seams->lods[i], seams->heights + 4 * i,
                              normals + (size_t)3 * seams->vertices[i]);
    cr_straighten_edges(stitching, mesh);
}

static void copy_edges(uint32_t cells, const craton_buffer *buffer, size_t width)
{
    float *values = craton_buffer_data(buffer);
    for (int side = 0; values && side < 4; side++)
        for (uint32_t along = 0; along <= cells; along++)
            memcpy(values + width * cr_skirt_vertex(cells, side, along),
                   values + width * cr_edge_vertex(cells, side, along), width * sizeof *values);
}

void cr_chunk_add_skirt(const craton_terrain *terrain, uint32_t cells, craton_chunk *chunk)
{
    const craton_mesh *mesh = chunk->mesh;
    for (craton_attribute i = 0; i < CR_ATTRIBUTE_COUNT; i++)
        copy_edges(cells, mesh->attributes[i], craton_attribute_width(i));
    copy_edges(cells, chunk->weights, terrain->painting.layer_count);
    float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    for (size_t i = cr_skirt_vertex(cells, 0, 0); i < mesh->vertex_count; i++)
        positions[3 * i + 1] -= (float)terrain->options.skirt;
}
