/* The ground of an endless world's chunk, as a mesh that meets its neighbours'. */
#ifndef CR_ENDLESS_STREAMING_CHUNK_MESH_H
#define CR_ENDLESS_STREAMING_CHUNK_MESH_H

#include "endless/window.h"
#include "terrain/chunk.h"

/* The samples of a chunk's square at a LOD, with those on all four edges. */
cr_window cr_chunk_window(const craton_chunk_spec *spec, uint32_t lod);

/* Makes `chunk->mesh` from its spec, samples and material. If it fails, it may leave one there. */
craton_status cr_mesh_chunk(cr_query *query, craton_chunk *chunk);

#endif
