#include "endless/streaming/chunk_common.h"

#include "core/color.h"
#include "craton/endless_streaming.h"
#include "terrain/terrain.h"

craton_status cr_chunk_common_create(craton_context *context, cr_chunk_common **common,
                                     craton_error *error)
{
    cr_chunk_common *made = *common = cr_allocate(context, 1, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    const craton_terrain_options layout = {.resolution = CRATON_ENDLESS_CHUNK_CELLS,
                                           .chunk_size = CRATON_ENDLESS_CHUNK_SIZE,
                                           .diagonal = CRATON_DIAGONAL_NORTHEAST};
    *made = (cr_chunk_common){.serial = cr_next_serial(), .lattice = cr_lattice_of(&layout)};
    for (int i = 0; i <= UINT8_MAX; i++)
        made->linear[i] = (float)cr_srgb_to_linear((double)i / UINT8_MAX);
    return cr_index_cache_create(context, &made->indices, error);
}

void cr_chunk_common_free(cr_chunk_common *common)
{
    if (common)
        cr_index_cache_free(common->indices);
    cr_free(common);
}
