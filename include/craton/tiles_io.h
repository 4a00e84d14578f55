/** Tile maps as files. A failure leaves older files as they were. */
#ifndef CRATON_TILES_IO_H
#define CRATON_TILES_IO_H

#include "tiles.h"

/** Writes what `path` ends in: ".txt"; ".png", a picture from above; ".glb" or ".obj", its scene
 *  with the default options; or Tiled's ".tmj", with "<stem>.tileset.png" beside it. A tileset
 *  that is already there may have been repainted, and is kept. */
CRATON_API craton_status craton_tile_map_save(const craton_tile_map *map, const char *path,
                                              craton_error *error);

/** Reads a text file, as `craton_tile_map_from_text` does, or a Tiled map of our tiles, with its
 *  rooms and links. */
CRATON_API craton_status craton_tile_map_load(craton_context *context, const char *path,
                                              craton_tile_map **map, craton_error *error);

#endif
