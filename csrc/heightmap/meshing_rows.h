/* The vertices and triangles of a regular grid of heights, a row at a time, over plain arrays. */
#ifndef CR_HEIGHTMAP_MESHING_ROWS_H
#define CR_HEIGHTMAP_MESHING_ROWS_H

#include "craton/meshing.h"

#include <stdbool.h>

/* For CR_CHOICE. */
extern const char *const cr_diagonal_names[2];

typedef struct cr_ground {
    const float *heights; /* The first vertex's. All are within CR_MAX_MAGNITUDE. */
    size_t stride;        /* Floats from one row of heights to the next. */
    uint32_t columns;     /* Of vertices: two or more, as are the rows. */
    uint32_t rows;
    /* One more height can be read past each edge, so that neighbours agree on border normals. */
    bool has_apron;
    double first[2]; /* Vertex i of an axis lies at (first + i) * step, for x and z. */
    double step[2];
    double base; /* y is base + height * scale. */
    double scale;
} cr_ground;

/* Each fills one row's values. */
void cr_ground_positions(const cr_ground *ground, uint32_t row, float *positions);
void cr_ground_normals(const cr_ground *ground, uint32_t row, float *normals);
void cr_ground_uvs(const cr_ground *ground, uint32_t row, float *uvs);

/* Six indices for each of the `columns` - 1 cells between vertex rows `row` and `row` + 1. */
void cr_ground_indices(uint32_t columns, uint32_t row, craton_diagonal diagonal, uint32_t *indices);

#endif
