#include "endless/cover/thing_tiles.h"

#include <string.h>

cr_rect cr_grid_square(int64_t x, int64_t z, double size)
{
    return (cr_rect){(double)x * size, (double)z * size, (double)(x + 1) * size,
                     (double)(z + 1) * size};
}

cr_cell_box cr_squares_under(cr_rect area, double size)
{
    double left = floor(area.west / size);
    double top = floor(area.north / size);
    return (cr_cell_box){(int64_t)left, (int64_t)top,
                         (uint32_t)CR_MAX(ceil(area.east / size) - left, 0),
                         (uint32_t)CR_MAX(ceil(area.south / size) - top, 0)};
}

craton_status cr_keep_things(const cr_list *things, cr_vec2 origin, cr_cache_value *value,
                             craton_error *error)
{
    size_t size = things->count * things->item_size;
    cr_thing_tile *tile = cr_allocate(things->context, 1, sizeof *tile + size, error);
    if (!tile)
        return CRATON_ERROR_MEMORY;
    tile->origin = origin;
    tile->count = things->count;
    if (size > 0)
        memcpy(tile->items, things->items, size);
    *value = (cr_cache_value){tile, sizeof *tile + size, cr_free};
    return CRATON_OK;
}
