/** A world with no edge. docs/endless.md describes it.
 *
 *  Any place has the same bits whatever was asked before. A world never changes, and any number of
 *  threads may ask one. The sea is at y = 0. */
#ifndef CRATON_ENDLESS_H
#define CRATON_ENDLESS_H

#include "field.h"
#include "guides.h"
#include "heightmap.h"
#include "style.h"

/** Metres from the origin, along x or z. */
#define CRATON_MAX_ENDLESS_DISTANCE 1000000000000
/** Samples along the side of an endless world's heightmap, and metres along it. */
#define CRATON_MAX_ENDLESS_RESOLUTION 2049
#define CRATON_MAX_ENDLESS_MAP_SIZE 500000
/** Metres along x or z that one Road guide may span. */
#define CRATON_MAX_ENDLESS_ROAD_SPAN 5000
#define CRATON_MAX_ENDLESS_STYLES 8

typedef struct craton_endless_world craton_endless_world;

typedef struct craton_endless_options {
    uint32_t struct_size;
    int32_t cache_size; /**< MiB that it keeps between calls. It changes no result. */
    uint64_t seed;
    double scale; /**< Of seas, ranges and valleys. */
    /** None is temperate. With several, each borders those beside it in the list. */
    craton_styles style;
    const craton_field *sea;    /**< Above 0 at sea. NULL takes one from the seed. */
    const craton_field *uplift; /**< 0 for plains to 1 for high mountains, or NULL likewise. */
    /** Villages, sites, roads, paint, brushes, and Remove or Move of places. May be NULL. */
    const craton_guides *guides;
} craton_endless_options;

CRATON_API void craton_endless_options_init(craton_endless_options *options, size_t size);
CRATON_API const craton_option_table *craton_endless_options_table(void);

/** Makes land only where guides ask for something, and warns of each that it cannot meet. */
CRATON_API craton_status craton_endless_world_create(craton_context *context,
                                                     const craton_endless_options *options,
                                                     craton_endless_world **world,
                                                     craton_error *error);
CRATON_API void craton_endless_world_retain(const craton_endless_world *world);
CRATON_API void craton_endless_world_release(const craton_endless_world *world);

/** Heights on the triangles of the true ground, with its river beds, plots and roads. It makes the
 *  ground under each point, which can take a second where nothing near has been made. */
CRATON_API craton_status craton_endless_world_heights_at(const craton_endless_world *world,
                                                         const double *x, const double *z,
                                                         size_t count, double *heights,
                                                         craton_error *error);

/** A square of `size` metres round (x, z), from a level as coarse as its samples. If they are under
 *  6 m apart it is the true ground. From 12 m it has no river beds, plots or roads, and is quick.
 */
CRATON_API craton_status craton_endless_world_heightmap(const craton_endless_world *world, double x,
                                                        double z, double size, uint32_t resolution,
                                                        craton_heightmap **heightmap,
                                                        craton_error *error);

#endif
