/* A chunk's border: normals that its neighbours share at any LOD, and the skirt. */
#ifndef CR_TERRAIN_CHUNK_EDGES_H
#define CR_TERRAIN_CHUNK_EDGES_H

#include "terrain/chunk.h"
#include "terrain/stitching.h"

/* The vertices whose normals are not taken at the chunk's own step. A stitched edge's are taken at
 * the neighbour's. A corner's are taken at LOD 0, since a chunk is not told the LOD of the one
 * across it. Each has four samples, as `cr_vertex_grid_normal` wants them. */
typedef struct cr_seams {
    size_t count;
    double *x;
    double *z;
    float *heights;
    uint32_t *vertices;
    uint32_t *lods;
} cr_seams;

/* Bytes of working memory, a multiple of 8, for any edges of a chunk with that many cells. */
size_t cr_seams_size(uint32_t cells);

/* Lists them in `memory`, and leaves `heights` to be read. */
cr_seams cr_seams_in(const craton_terrain *terrain, const craton_chunk_spec *spec,
                     const cr_stitching *stitching, void *memory);

/* Moves each vertex that stitching skips onto the edge that is drawn. */
void cr_straighten_edges(const cr_stitching *stitching, craton_mesh *mesh);

/* Sets their normals, and straightens the edges. */
void cr_seams_close(const craton_terrain *terrain, const cr_seams *seams,
                    const cr_stitching *stitching, craton_mesh *mesh);

/* Copies each edge vertex, `skirt` metres lower. */
void cr_chunk_add_skirt(const craton_terrain *terrain, uint32_t cells, craton_chunk *chunk);

#endif
