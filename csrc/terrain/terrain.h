/* The inside of a terrain, and its lattice of heights. */
#ifndef CR_TERRAIN_TERRAIN_H
#define CR_TERRAIN_TERRAIN_H

#include "core/memory.h"
#include "craton/terrain.h"
#include "field/reader.h"
#include "terrain/lattice.h"
#include "terrain/painting.h"

struct craton_terrain {
    cr_object object;
    uint64_t serial;
    const craton_field *field;
    craton_terrain_options options;
    cr_lattice lattice;
    struct cr_edits *edits;
    struct cr_index_cache *indices;
    cr_painting painting;
    atomic_bool has_built; /* From then on the painting is fixed. */
};

/* Tells sources of chunks apart. Unlike an address, it is never given out again. */
uint64_t cr_next_serial(void);

/* Metres between the samples of a LOD. */
static inline double cr_terrain_step(const craton_terrain *terrain, uint32_t lod)
{
    return cr_lattice_step(&terrain->lattice, lod);
}

/* Samples of one LOD: `start` and the counts go in its own steps of 2^lod. */
typedef struct cr_patch {
    int64_t start[2];
    uint32_t columns;
    uint32_t rows;
    uint32_t lod;
} cr_patch;

/* The field with the edits up to `revision`. A sample has the same bits in every patch and at every
 * LOD that has it. With a used reader, neither allocates. */
craton_status cr_terrain_read_patch(const craton_terrain *terrain, uint64_t revision,
                                    cr_field_reader *reader, cr_patch patch, float *heights,
                                    craton_error *error);

/* The same at listed samples, whose x and z are their LOD 0 indices times `step`. */
craton_status cr_terrain_read_samples(const craton_terrain *terrain, uint64_t revision,
                                      cr_field_reader *reader, const double *x, const double *z,
                                      size_t count, float *heights, craton_error *error);

/* As `craton_terrain_surface`, for finite positions and a valid LOD, which it does not check. */
craton_status cr_terrain_read_surface(const craton_terrain *terrain, uint64_t revision,
                                      cr_field_reader *reader, const double *x, const double *z,
                                      size_t count, uint32_t lod, double *heights, double *normals,
                                      craton_error *error);

/* These refuse NaN and positions past the limit, and a LOD that does not divide the resolution. */
craton_status cr_terrain_check_position(double x, double z, craton_error *error);
craton_status cr_terrain_check_lod(const craton_terrain *terrain, uint32_t lod,
                                   craton_error *error);

#endif
