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
    bool is_elevation;    /* Metres above the real sea. */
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

static inline size_t cr_heightmap_count(const craton_heightmap *heightmap)
{
    return (size_t)heightmap->width * heightmap->height;
}

/* What an entry point asks of a heightmap: that it is there, and that its heights are usable. */
static inline craton_status cr_heightmap_check(const craton_heightmap *heightmap,
                                               craton_error *error)
{
    CR_REQUIRE(heightmap, error);
    return cr_grid_check_values(cr_heightmap_grid(heightmap), "height", error);
}

/* Keeps `voids` NULL where no sample is marked. */
void cr_heightmap_drop_empty_voids(craton_heightmap *heightmap);

/* Passes a new heightmap on if `status` is CRATON_OK, and releases it otherwise. */
craton_status cr_heightmap_deliver(craton_status status, craton_heightmap *made,
                                   craton_heightmap **result);

#endif
