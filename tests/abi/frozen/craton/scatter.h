/** Trees, rocks and the like, strewn evenly but with no pattern.
 *
 *  A seed and a spacing fix one endless set of points, no two closer along x and z than the
 *  spacing. A call gives those that lie in its area and pass its limits, so areas that tile the
 *  ground give each point exactly once. Calls may run on any threads at once. */
#ifndef CRATON_SCATTER_H
#define CRATON_SCATTER_H

#include "meshing.h"
#include "transform.h"

typedef struct craton_scatter craton_scatter;

/** Which points are kept, and how their instances stand. None of these but the seed moves one. */
typedef struct craton_scatter_options {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t seed;
    /** The share of points kept, 0 to 1. A call's `density` field, which may be NULL, multiplies
     *  it. Lowering either only removes points. */
    double density;
    double min_height; /**< Of the ground. CRATON_AUTO is no limit. */
    double max_height;
    double min_slope; /**< Radians from level. CRATON_AUTO is no limit. */
    double max_slope;
    double scale[2]; /**< Each instance draws one between the two. */
    double turn;     /**< The most radians that it turns about its own up, either way. */
    double lean;     /**< 0 stands upright, and 1 square to the ground. */
    double sink;     /**< Metres that it goes straight down, at a scale of 1. */
} craton_scatter_options;

CRATON_API void craton_scatter_options_init(craton_scatter_options *options, size_t size);
CRATON_API const craton_option_table *craton_scatter_options_table(void);

/** On level ground at y = 0. `area` is the least x and z, which are included, then the greatest,
 *  which are not. It may be as large as 8,000 spacings square, and lie 1e11 spacings out.
 *  The result's origin is the area's least corner. */
CRATON_API craton_status craton_scatter_create(craton_context *context, double spacing,
                                               const double *area, const craton_field *density,
                                               const craton_scatter_options *options,
                                               craton_scatter **scatter, craton_error *error);

/** On the triangles of the heightmap's default mesh, cut along `diagonal`. Like the mesh, `area`
 *  and `density` have the map's middle at 0, and that is the result's origin. A NULL `area` is the
 *  whole map. `mask`, of any size or NULL, is stretched over the map and multiplies the density. */
CRATON_API craton_status craton_heightmap_scatter(const craton_heightmap *heightmap,
                                                  craton_diagonal diagonal, double spacing,
                                                  const double *area, const craton_field *density,
                                                  const craton_heightmap *mask,
                                                  const craton_scatter_options *options,
                                                  craton_scatter **scatter, craton_error *error);

CRATON_API void craton_scatter_retain(craton_scatter *scatter);
CRATON_API void craton_scatter_release(craton_scatter *scatter);

CRATON_API size_t craton_scatter_count(const craton_scatter *scatter);

/** x, y and z, which the instances are relative to. */
CRATON_API const double *craton_scatter_origin(const craton_scatter *scatter);

/** Packed `craton_instance`s. */
CRATON_API craton_buffer *craton_scatter_instances(const craton_scatter *scatter);

/** Three doubles each: where it meets the ground, in the world. */
CRATON_API craton_buffer *craton_scatter_positions(const craton_scatter *scatter);

/** A random uint64_t each, the same in every area: for picking a species, or noting a felled
 *  tree. */
CRATON_API craton_buffer *craton_scatter_ids(const craton_scatter *scatter);

#endif
