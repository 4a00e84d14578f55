/* Lakes on rivers, each in a basin that is sunk into its valley. */
#ifndef CR_ENDLESS_WATER_BASINS_H
#define CR_ENDLESS_WATER_BASINS_H

#include "endless/water/lake.h"
#include "endless/water/network.h"
#include "raster/raster.h"

/* Coarser ground has none, since they are fitted to the pyramid's finest level. */
enum { CR_LAST_BASIN_LOD = 4 };

/* A lake's middle is that of a cell of the finest level, up to so many above its node's. */
enum { CR_MOST_BASIN_CELLS = 15 };

/* The lake that lies just above a node and drains through it, or NULL. */
craton_status cr_read_basin(cr_stream_network *network, cr_cell node, const cr_lake **lake);

/* Adds those whose ground touches `area` to a list of const cr_lake *. */
craton_status cr_find_basins(cr_stream_network *network, cr_rect area, cr_list *lakes);

/* Sinks one into a raster's heights, and then marks it in `water` and `water_level`. */
void cr_sink_basin(const cr_lake *lake, const cr_raster *raster);
void cr_fill_basin(const cr_lake *lake, const cr_raster *raster);

#endif
