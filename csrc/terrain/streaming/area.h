/* The area round a player: which chunks belong in it, in what order, and at what LOD. */
#ifndef CR_TERRAIN_STREAMING_AREA_H
#define CR_TERRAIN_STREAMING_AREA_H

#include "core/memory.h"
#include "craton/streamer.h"
#include "terrain/lattice.h"

/* No 32-bit resolution can be halved more often. */
enum { CR_MAX_LOD_DISTANCES = 31 };

typedef struct cr_offset {
    int16_t x;
    int16_t z;
} cr_offset;

typedef struct cr_area {
    craton_streamer_options options;
    double lod_distances[CR_MAX_LOD_DISTANCES];
    uint32_t lod_count;
    double fog_distance;
    cr_offset *offsets; /* Of every chunk within the unload radius, nearest first. */
    uint32_t count;
} cr_area;

/* Checks the caller's settings. `memory` owns the offsets. */
craton_status cr_area_init(cr_area *area, const cr_lattice *lattice,
                           const craton_streamer_options *options, const double *lod_distances,
                           size_t lod_count, cr_scratch *memory, craton_error *error);

/* The least `load_radius` of a round area that shows no edge within that many chunks. */
double cr_radius_to_see(double distance);

double cr_area_distance(const cr_area *area, int64_t x, int64_t z);

/* The LOD of a chunk that is loaded afresh at that distance. */
uint32_t cr_area_lod(const cr_area *area, double distance);

/* The LOD of one that is at `lod` now: finer at once, but coarser only past the hysteresis. */
uint32_t cr_area_next_lod(const cr_area *area, double distance, uint32_t lod);

#endif
