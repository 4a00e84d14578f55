/* The cover that one style would give the land, were it the only one. */
#ifndef CR_ENDLESS_COVER_BIOMES_H
#define CR_ENDLESS_COVER_BIOMES_H

#include "endless/window.h"
#include "style/site.h"

/* With a sample all round for its slopes, that is a whole number of the rules' own tiles. */
enum { CR_COVER_TILE_SAMPLES = 62, CR_COVER_TILE_COUNT = 62 * 62 };

/* From this LOD on, some or all trees are left out, and their colour is on the ground. */
enum { CR_FIRST_CANOPY_LOD = 2 };

/* The maps of a `cr_site`, with the style's own indices, and that of vegetation/canopy.h. */
typedef struct cr_cover_tile {
    uint16_t painted[CR_COVER_TILE_COUNT];
    uint8_t biomes[CR_COVER_TILE_COUNT];
    uint8_t moisture[CR_COVER_TILE_COUNT];
    uint8_t weights[CR_COVER_TILE_COUNT][CRATON_TEXTURE_COUNT];
    uint8_t colors[CR_COVER_TILE_COUNT][3];
    uint8_t canopy[CR_COVER_TILE_COUNT][4];
} cr_cover_tile;

static inline cr_cell_box cr_cover_tile_box(int64_t x, int64_t z)
{
    return (cr_cell_box){x * CR_COVER_TILE_SAMPLES, z * CR_COVER_TILE_SAMPLES,
                         CR_COVER_TILE_SAMPLES, CR_COVER_TILE_SAMPLES};
}

/* It is valid until the query ends. */
craton_status cr_get_cover_tile(cr_query *query, int64_t x, int64_t z, uint32_t lod, uint32_t style,
                                const cr_cover_tile **tile);

/* As `cr_natural_site`, and with `biomes`, `moisture`, `weights` and `painted`. */
craton_status cr_covered_site(cr_query *query, cr_window window, uint32_t style, cr_scratch *work,
                              cr_site *site);

#endif
