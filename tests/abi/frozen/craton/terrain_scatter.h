/** Scattering on endless ground. Height and slope limits are always judged at LOD 0, so a change of
 *  LOD moves instances up or down but never adds or removes one. */
#ifndef CRATON_TERRAIN_SCATTER_H
#define CRATON_TERRAIN_SCATTER_H

#include "scatter.h"
#include "terrain.h"

/** As `craton_scatter_create`, on the triangles of unstitched chunks at `lod`. */
CRATON_API craton_status craton_terrain_scatter(const craton_terrain *terrain, uint32_t lod,
                                                double spacing, const double *area,
                                                const craton_field *density,
                                                const craton_scatter_options *options,
                                                craton_scatter **scatter, craton_error *error);

/** On the triangles that one of the terrain's chunks draws, stitches included, and with its
 *  origin. */
CRATON_API craton_status craton_terrain_scatter_chunk(const craton_terrain *terrain,
                                                      const craton_chunk *chunk, double spacing,
                                                      const craton_field *density,
                                                      const craton_scatter_options *options,
                                                      craton_scatter **scatter,
                                                      craton_error *error);

#endif
