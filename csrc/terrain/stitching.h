/* A chunk's triangles, stitched to its coarser neighbours. */
#ifndef CR_TERRAIN_STITCHING_H
#define CR_TERRAIN_STITCHING_H

#include "terrain/lattice.h"

typedef struct cr_stitching {
    uint32_t cells;      /* Along a side. */
    uint32_t strides[4]; /* Cells from one drawn vertex to the next, along each edge. */
    craton_diagonal diagonal;
    bool has_skirt;
} cr_stitching;

/* No neighbour's LOD in `spec` may be below the chunk's. */
cr_stitching cr_stitching_for(const cr_lattice *lattice, const craton_chunk_spec *spec);

static inline bool cr_runs_along_x(int side)
{
    return side == CRATON_NORTH || side == CRATON_SOUTH;
}

/* Corners go clockwise from the north-west. These give 1 for those to the east, and to the south.
 */
static inline uint32_t cr_corner_x(int corner)
{
    return corner == 1 || corner == 2;
}

static inline uint32_t cr_corner_z(int corner)
{
    return corner >= 2;
}

/* The coarser LOD of the two edges that meet there. */
static inline uint32_t cr_least_corner_lod(const craton_chunk_spec *spec, int corner)
{
    uint32_t before = spec->neighbor_lods[(corner + 3) % 4];
    return before > spec->neighbor_lods[corner] ? before : spec->neighbor_lods[corner];
}

/* The vertex that is `along` cells from an edge's west or north end. */
static inline uint32_t cr_edge_vertex(uint32_t cells, int side, uint32_t along)
{
    uint32_t across = side == CRATON_NORTH || side == CRATON_WEST ? 0 : cells;
    return cr_runs_along_x(side) ? across * (cells + 1) + along : along * (cells + 1) + across;
}

/* The one that hangs below it. */
static inline uint32_t cr_skirt_vertex(uint32_t cells, int side, uint32_t along)
{
    return (cells + 1) * (cells + 1 + (uint32_t)side) + along;
}

uint32_t cr_stitching_vertex_count(const cr_stitching *stitching);
uint32_t cr_stitching_triangle_count(const cr_stitching *stitching);

/* Writes what is left of one cell's two triangles, and returns their number. */
size_t cr_stitch_cell(const cr_stitching *stitching, uint32_t column, uint32_t row,
                      uint32_t *indices);

void cr_stitch(const cr_stitching *stitching, uint32_t *indices);

#endif
