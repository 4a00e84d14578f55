/* A rectangle of the lattice as vertices: what a chunk and a region's mesh have in common. */
#ifndef CR_TERRAIN_VERTEX_GRID_H
#define CR_TERRAIN_VERTEX_GRID_H

#include "mesh/mesh.h"
#include "terrain/terrain.h"

typedef struct cr_vertex_grid {
    cr_patch patch;   /* Its vertices. */
    double origin[2]; /* The x and z that they are relative to. */
    float *heights;   /* With one more sample all round, so that neighbours agree on normals. */
    float *masks;
    /* For the caller to fill: each column's x and u, and each row's z and v. */
    float *offsets[2];
    float *uvs[2];
} cr_vertex_grid;

/* The floats of working memory that it needs, and its arrays laid out in them. */
size_t cr_vertex_grid_size(const craton_terrain *terrain, cr_patch patch);
cr_vertex_grid cr_vertex_grid_in(const craton_terrain *terrain, cr_patch patch, float *memory);

craton_status cr_vertex_grid_read(const craton_terrain *terrain, uint64_t revision,
                                  cr_field_reader *reader, const cr_vertex_grid *grid,
                                  craton_error *error);

/* Fills `uvs` from `origin` and `offsets`. Whole repeats are left out, which keeps them precise. */
void cr_vertex_grid_tile_uvs(const cr_vertex_grid *grid, double texture_size);

/* The set that the terrain's meshes have. */
uint32_t cr_vertex_grid_attributes(const craton_terrain *terrain);

/* Positions, normals and UVs. */
void cr_vertex_grid_write(const cr_lattice *lattice, const cr_vertex_grid *grid, craton_mesh *mesh);

/* Colours and, unless NULL, weights, from the mesh's positions and normals. */
void cr_vertex_grid_paint(const craton_terrain *terrain, const cr_vertex_grid *grid,
                          craton_mesh *mesh, float *weights);

/* The very bits that `cr_vertex_grid_write` gives, from the heights one step of `lod` to the north,
 * east, south and west. */
void cr_vertex_grid_normal(const cr_lattice *lattice, uint32_t lod, const float around[4],
                           float normal[3]);

#endif
