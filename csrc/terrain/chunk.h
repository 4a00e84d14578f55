/* Building chunks into memory that is used again. */
#ifndef CR_TERRAIN_CHUNK_H
#define CR_TERRAIN_CHUNK_H

#include "core/cache.h"
#include "craton/pbr_material.h"
#include "terrain/terrain.h"

struct craton_chunk {
    cr_object object;
    craton_chunk_spec spec;
    double origin[3];
    cr_lattice lattice;
    uint64_t source_serial;
    uint64_t revision; /* Of the edits that it shows. */
    craton_mesh *mesh;
    craton_buffer *weights; /* NULL without layers. */
    uint32_t attributes;    /* The set that the mesh was built with. */

    /* An endless world's chunks have these, and share them with those that restitch them. */
    craton_scene *scene;
    craton_pbr_material *material; /* NULL far away. */
    craton_buffer *samples;        /* The ground before any stitch. */

    craton_chunk *next_retired; /* See streaming/chunk_pool.h. */
};

/* Working memory for one thread, which grows to fit. Start with `{0}`, and set `reader.is_alone`
 * to build inside a task or on a thread of your own. */
typedef struct cr_chunk_scratch {
    cr_field_reader reader;
    void *memory;
    size_t size;
    cr_cache_query held; /* What a run of an endless world's chunks has read, or all zero. */
} cr_chunk_scratch;

/* Lets go of `held`. */
void cr_chunk_scratch_end_run(cr_chunk_scratch *scratch);
void cr_chunk_scratch_release(cr_chunk_scratch *scratch);

/* Makes `*chunk` if it is NULL. Otherwise overwrites it, which takes a reusable chunk of the same
 * terrain and LOD, and then allocates only for a pattern of edges that the terrain has not seen. */
craton_status cr_chunk_build(craton_terrain *terrain, const craton_chunk_spec *spec,
                             cr_chunk_scratch *scratch, craton_chunk **chunk, craton_error *error);

/* Whether the caller's is the only hold on the chunk, its mesh and its vertex buffers, and they are
 * still laid out as they were built. */
bool cr_chunk_is_reusable(const craton_chunk *chunk);

/* Whether an edit made since it was built changes any of its heights or normals. */
bool cr_chunk_is_stale(struct cr_edits *edits, const craton_chunk *chunk);

/* The triangle that the chunk draws under a world position inside it, stitches included. */
void cr_chunk_surface(const craton_chunk *chunk, double x, double z, double *height,
                      double normal[3]);

#endif
