/* The inside of a heightmap. */
#ifndef CR_HEIGHTMAP_HEIGHTMAP_H
#define CR_HEIGHTMAP_HEIGHTMAP_H

#include "core/buffer.h"
#include "core/grid.h"
#include "craton/heightmap.h"

struct craton_heightmap {
    cr_object object;
    uint32_t width;
    uint32_t height;
    double spacing_x;
    double spacing_z;
    /* Users write these in place, so an entry point checks them with `cr_grid_check_values`. */
    craton_buffer *heights;
    craton_buffer *voids; /* NULL if there are none. */
};

/* Checks the size and the spacings, and leaves the heights unset. */
craton_status cr_heightmap_create(craton_context *context, uint64_t width, uint64_t height,
                                  double spacing_x, double spacing_z, craton_heightmap **heightmap,
                                  craton_error *error);

static inline float *cr_heights(const craton_heightmap *heightmap)
{
    return heightmap->heights->data;
}

static inline cr_grid cr_heightmap_grid(const craton_heightmap *heightmap)
{
    return (cr_grid){cr_heights(heightmap), heightmap->width, heightmap->height};
}

#endif
