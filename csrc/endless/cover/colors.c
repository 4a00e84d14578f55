#include "endless/cover.h"

#include <string.h>

craton_status cr_read_cover(cr_query *query, cr_window window, const cr_raster *raster)
{
    (void)query;
    size_t count = cr_box_count(window.box);
    for (size_t i = 0; i < count * CRATON_TEXTURE_COUNT && raster->weights; i++)
        raster->weights[i] = i % CRATON_TEXTURE_COUNT ? 0 : 255;
    if (raster->biomes)
        memset(raster->biomes, 3, count);
    if (raster->moisture)
        memset(raster->moisture, 128, count);
    return raster->biome_colors ? cr_read_ground_colors(query, window, raster->biome_colors)
                                : CRATON_OK;
}

craton_status cr_read_ground_colors(cr_query *query, cr_window window, uint8_t *colors)
{
    (void)query;
    for (size_t i = 0; i < cr_box_count(window.box); i++)
        memcpy(colors + 3 * i, "\x7a\x91\x4e", 3);
    return CRATON_OK;
}

#define NOTHING(name, ...)                                                                         \
    craton_status name(cr_query *query, __VA_ARGS__)                                               \
    {                                                                                              \
        (void)query;                                                                               \
        (void)a;                                                                                   \
        (void)b;                                                                                   \
        (void)c;                                                                                   \
        (void)origin;                                                                              \
        return CRATON_OK;                                                                          \
    }
NOTHING(cr_find_plants, cr_rect a, uint32_t b, cr_vec2 origin, cr_list *c)
NOTHING(cr_find_props, cr_rect a, uint32_t b, cr_vec2 origin, cr_list *c)
#define b a
NOTHING(cr_add_endless_props, cr_window a, cr_vec2 origin, craton_scene *c)
NOTHING(cr_add_endless_plants, cr_window a, cr_vec2 origin, craton_scene *c)
