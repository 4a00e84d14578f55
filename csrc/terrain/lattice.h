/* How endless ground is cut into chunks, and where their samples are drawn. */
#ifndef CR_TERRAIN_LATTICE_H
#define CR_TERRAIN_LATTICE_H

#include "craton/terrain.h"

#include <math.h>
#include <stdbool.h>

typedef struct cr_lattice {
    double chunk_size;
    double step;  /* Metres between samples at LOD 0. */
    double grain; /* A power of two. Chunks start at its multiples, so that floats span them. */
    uint32_t resolution;
    uint32_t max_lod;
    craton_diagonal diagonal;
    bool has_skirt;
} cr_lattice;

cr_lattice cr_lattice_of(const craton_terrain_options *options);

/* Metres between the samples of a LOD. */
static inline double cr_lattice_step(const cr_lattice *lattice, uint32_t lod)
{
    return lattice->step * (double)(1U << lod);
}

/* The chunk that holds a coordinate, as `craton_terrain_surface` reckons it. */
static inline int64_t cr_chunk_index(const cr_lattice *lattice, double coordinate)
{
    return (int64_t)floor(coordinate / lattice->chunk_size);
}

/* Where a chunk starts along an axis. */
static inline double cr_chunk_corner(const cr_lattice *lattice, int64_t index)
{
    double corner = (double)index * lattice->chunk_size;
    return floor(corner / lattice->grain + 0.5) * lattice->grain;
}

/* How far from there its LOD 0 sample `sample` is drawn, from 0 to the resolution. */
static inline float cr_chunk_offset(const cr_lattice *lattice, int64_t index, uint32_t sample)
{
    if (sample < lattice->resolution)
        return (float)(sample * lattice->step);
    return (float)(cr_chunk_corner(lattice, index + 1) - cr_chunk_corner(lattice, index));
}

/* Refuses NaN, and positions past the limit of `owner`, which is "terrain" or the like. */
craton_status cr_check_lattice_position(const char *owner, double x, double z, craton_error *error);

#endif
