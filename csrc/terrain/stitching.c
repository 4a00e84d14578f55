/* Stitching by edge collapse. Along an edge with a coarser neighbour, each vertex's index is
 * snapped to the nearest vertex that the neighbour has too, and the triangles that collapse are
 * dropped. That leaves no crack and no T-junction, at any difference of LOD.
 *
 * Only indices change, so all chunks with one pattern of edges share one index buffer
 * (index_cache.h). A skirt is for engines that choose a LOD without knowing the neighbours'. */
#include "terrain/stitching.h"

#include "heightmap/meshing_rows.h"

cr_stitching cr_stitching_for(const cr_lattice *lattice, const craton_chunk_spec *spec)
{
    cr_stitching stitching = {.cells = lattice->resolution >> spec->lod,
                              .diagonal = lattice->diagonal,
                              .has_skirt = lattice->has_skirt};
    for (int side = 0; side < 4; side++)
        stitching.strides[side] = 1U << (spec->neighbor_lods[side] - spec->lod);
    return stitching;
}

uint32_t cr_stitching_vertex_count(const cr_stitching *stitching)
{
    uint32_t side = stitching->cells + 1;
    return side * (side + (stitching->has_skirt ? 4 : 0));
}

uint32_t cr_stitching_triangle_count(const cr_stitching *stitching)
{
    uint32_t cells = stitching->cells;
    uint32_t count = 2 * cells * cells;
    for (int side = 0; side < 4; side++) {
        uint32_t spans = cells / stitching->strides[side];
        count -= cells - spans;
        count += stitching->has_skirt ? 2 * spans : 0;
    }
    return count;
}

/* A tie goes towards the corner that the diagonal cuts off. The triangle behind that corner has a
 * vertex on each of two edges, and would fold if both moved away. */
static uint32_t snap_to_neighbor(const cr_stitching *stitching, int side, uint32_t along)
{
    bool is_cut_at_start = stitching->diagonal == CRATON_DIAGONAL_NORTHEAST
                               ? side == CRATON_NORTH || side == CRATON_WEST
                               : side == CRATON_SOUTH || side == CRATON_EAST;
    uint32_t stride = stitching->strides[side];
    return (along + (is_cut_at_start ? stride - 1 : stride) / 2) / stride * stride;
}

static uint32_t drawn_vertex(const cr_stitching *stitching, uint32_t column, uint32_t row)
{
    uint32_t cells = stitching->cells;
    if (row == 0 || row == cells)
        column = snap_to_neighbor(stitching, row == 0 ? CRATON_NORTH : CRATON_SOUTH, column);
    else if (column == 0 || column == cells)
        row = snap_to_neighbor(stitching, column == 0 ? CRATON_WEST : CRATON_EAST, row);
    return row * (cells + 1) + column;
}

size_t cr_stitch_cell(const cr_stitching *stitching, uint32_t column, uint32_t row,
                      uint32_t *indices)
{
    uint32_t corners[6];
    cr_ground_indices(2, 0, stitching->diagonal, corners);
    for (int i = 0; i < 6; i++)
        corners[i] = drawn_vertex(stitching, column + corners[i] % 2, row + corners[i] / 2);
    size_t count = 0;
    for (const uint32_t *triangle = corners; triangle < corners + 6; triangle += 3) {
        if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0])
            continue;
        for (size_t i = 0; i < 3; i++)
            indices[3 * count + i] = triangle[i];
        count++;
    }
    return count;
}

static uint32_t *add_skirt(const cr_stitching *stitching, int side, uint32_t *indices)
{
    uint32_t cells = stitching->cells;
    uint32_t stride = stitching->strides[side];
    bool runs_clockwise = side == CRATON_NORTH || side == CRATON_EAST;
    for (uint32_t along = 0; along < cells; along += stride, indices += 6) {
        uint32_t from = runs_clockwise ? along : along + stride;
        uint32_t to = runs_clockwise ? along + stride : along;
        indices[0] = cr_edge_vertex(cells, side, from);
        indices[1] = indices[3] = cr_edge_vertex(cells, side, to);
        indices[2] = indices[5] = cr_skirt_vertex(cells, side, from);
        indices[4] = cr_skirt_vertex(cells, side, to);
    }
    return indices;
}

void cr_stitch(const cr_stitching *stitching, uint32_t *indices)
{
    uint32_t cells = stitching->cells;
    uint32_t plain[6]; /* The first cell's, were nothing stitched. */
    cr_ground_indices(2, 0, stitching->diagonal, plain);
    for (int i = 0; i < 6; i++)
        plain[i] = plain[i] / 2 * (cells + 1) + plain[i] % 2;
    for (uint32_t row = 0; row < cells; row++) {
        bool is_inner_row = row > 0 && row + 1 < cells;
        indices += 3 * cr_stitch_cell(stitching, 0, row, indices);
        uint32_t column = 1;
        for (; is_inner_row && column + 1 < cells; column++, indices += 6)
            for (int i = 0; i < 6; i++)
                indices[i] = row * (cells + 1) + column + plain[i];
        for (; column < cells; column++)
            indices += 3 * cr_stitch_cell(stitching, column, row, indices);
    }
    for (int side = 0; stitching->has_skirt && side < 4; side++)
        indices = add_skirt(stitching, side, indices);
}
