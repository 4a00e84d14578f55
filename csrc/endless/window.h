/* The lattice of an endless world's ground, and rasters on it.
 *
 * Sample (x, z) of a LOD lies at (x, z) times its spacing. Doubles hold all of those exactly, so
 * algorithms give the same bits in every window that has the sample. */
#ifndef CR_ENDLESS_WINDOW_H
#define CR_ENDLESS_WINDOW_H

#include "endless/endless.h"
#include "raster/raster.h"

/* Metres between the samples of the true ground, which is LOD 0. */
#define CR_GROUND_SPACING 3.0

/* Layers that are maps are cached in squares of this many samples. Each belongs to one tile. */
enum { CR_TILE_SAMPLES = 128 };

typedef struct cr_window {
    cr_cell_box box;
    uint32_t lod;
} cr_window;

static inline double cr_lod_spacing(uint32_t lod)
{
    return CR_GROUND_SPACING * (double)(1U << lod);
}

/* From its first sample to its last, in world metres. */
static inline cr_rect cr_window_bounds(cr_window window)
{
    double spacing = cr_lod_spacing(window.lod);
    cr_cell_box box = window.box;
    return (cr_rect){.west = (double)box.left * spacing,
                     .north = (double)box.top * spacing,
                     .east = (double)(box.left + box.columns - 1) * spacing,
                     .south = (double)(box.top + box.rows - 1) * spacing};
}

/* Of windows that share their edge samples, exactly one holds each place. */
static inline bool cr_window_holds(cr_window window, cr_vec2 at)
{
    cr_rect bounds = cr_window_bounds(window);
    return at.x >= bounds.west && at.x < bounds.east && at.z >= bounds.north && at.z < bounds.south;
}

/* The least that covers a rectangle in world metres. */
cr_window cr_window_over(cr_rect area, uint32_t lod);

/* Of the tile at a key's x and z, whose `part` is its LOD. */
static inline cr_window cr_tile_window(cr_cache_key key)
{
    return (cr_window){
        {key.x * CR_TILE_SAMPLES, key.z * CR_TILE_SAMPLES, CR_TILE_SAMPLES, CR_TILE_SAMPLES},
        key.part};
}

/* With unset heights and no maps. The caller releases its heightmap. */
craton_status cr_window_raster(const cr_query *query, cr_window window, cr_raster *raster);

/* Also with the water's four maps, and `spare_maps` more of bytes after `water`, all zero. */
craton_status cr_window_water_raster(const cr_query *query, cr_window window, size_t spare_maps,
                                     cr_scratch *work, cr_raster *raster);

/* What a raster covers, in world metres. */
static inline cr_rect cr_raster_area(const cr_raster *raster)
{
    cr_rect local = cr_raster_bounds(raster);
    cr_vec2 origin = raster->origin;
    return (cr_rect){origin.x + local.west, origin.z + local.north, origin.x + local.east,
                     origin.z + local.south};
}

/* Copies the samples that two maps of one LOD share. */
void cr_copy_window(cr_cell_box from_box, const void *from, cr_cell_box to_box, void *to,
                    size_t item_size);

#endif
