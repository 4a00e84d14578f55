/* A map as a picture from above. */
#include "core/color.h"
#include "core/grid.h"
#include "core/maths.h"
#include "tiles/map.h"

enum { USUAL_SIDE = 800, LARGEST_SCALE = 32, GRID_FROM_SCALE = 5, DEEP_ROCK = 0x24222a };

const uint32_t cr_tile_colors[CR_TILE_COUNT] = {0x5b5564, 0xe2d5b8, 0xb3a284, 0xc2602c};

static bool borders_floor(const craton_tile_map *map, int32_t x, int32_t y)
{
    for (int32_t i = 0; i < 9; i++)
        if (cr_tile_at(map, x + i % 3 - 1, y + i / 3 - 1) != CRATON_TILE_WALL)
            return true;
    return false;
}

static void draw_cell(const craton_tile_map *map, int32_t x, int32_t y, size_t scale,
                      uint8_t *pixels)
{
    uint8_t tile = cr_tile_at(map, x, y);
    uint32_t color = borders_floor(map, x, y) ? cr_tile_colors[tile] : DEEP_ROCK;
    bool has_lines = scale >= GRID_FROM_SCALE && tile != CRATON_TILE_WALL;
    for (size_t row = 0; row < scale; row++) {
        uint8_t *pixel =
            pixels + 3 * scale * (((size_t)y * scale + row) * (size_t)map->width + (size_t)x);
        for (size_t column = 0; column < scale; column++) {
            uint32_t sixteenths = has_lines && (row == 0 || column == 0) ? 15 : 16;
            for (size_t channel = 0; channel < 3; channel++)
                *pixel++ = (uint8_t)(cr_color_channel(color, channel) * sixteenths / 16);
        }
    }
}

craton_status craton_tile_map_preview(const craton_tile_map *map, uint32_t scale, uint32_t *width,
                                      uint32_t *height, craton_buffer **pixels, craton_error *error)
{
    CR_REQUIRE_RESULT(pixels, error);
    CR_TRY(cr_tile_map_check(map, error));
    CR_REQUIRE(width, error);
    CR_REQUIRE(height, error);
    if (scale == 0) {
        int32_t fitting = USUAL_SIDE / CR_MAX(map->width, map->height);
        scale = (uint32_t)cr_clamp(fitting, 1, LARGEST_SCALE);
    }
    CR_TRY(cr_grid_check_size((uint64_t)map->width * scale, (uint64_t)map->height * scale, error));
    *width = (uint32_t)map->width * scale;
    *height = (uint32_t)map->height * scale;
    CR_TRY(cr_buffer_create(map->object.context, (size_t)*width * *height, 3, pixels, error));
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            draw_cell(map, x, y, scale, (*pixels)->data);
    return CRATON_OK;
}
