/* The land before any river is carved: the pyramid, as a function of place. */
#ifndef CR_ENDLESS_LAND_H
#define CR_ENDLESS_LAND_H

#include "endless/window.h"

/* The pyramid is read through a warp, which hides its grid. These go between world metres and its
 * own, and the second is right to half a metre. */
cr_vec2 cr_to_pyramid(const craton_endless_world *world, cr_vec2 at);
cr_vec2 cr_from_pyramid(const craton_endless_world *world, cr_vec2 at);

/* `cr_to_pyramid`, to the bit, of `columns` by `rows` places from `first`. */
void cr_grid_to_pyramid(const cr_query *query, cr_vec2 first, double spacing, uint32_t columns,
                        uint32_t rows, cr_vec2 *warped);

/* No place is moved further by it, in metres along x or z. */
double cr_most_warp(const craton_endless_world *world);

/* The level that suits samples this many metres apart. */
uint32_t cr_depth_for(const craton_endless_world *world, double spacing);

/* The land's height at a place whose height in the pyramid is given, but for its roughness. The
 * pyramid's outlets are at 0, and this sinks them, so that the sea floods their valleys and every
 * shore is a contour. It also makes bluffs and scarps. At one place it never falls as `height`
 * rises, but along a slow river it may rise a little. */
double cr_land_height(const craton_endless_world *world, cr_vec2 at, double height);

/* Heights at `columns` by `rows` places from `first`, in world metres. */
craton_status cr_read_land_grid(cr_query *query, cr_vec2 first, double spacing, uint32_t columns,
                                uint32_t rows, float *heights);

/* A sample has the same bits in every window of its LOD. */
static inline craton_status cr_read_land(cr_query *query, cr_window window, float *heights)
{
    cr_rect bounds = cr_window_bounds(window);
    return cr_read_land_grid(query, (cr_vec2){bounds.west, bounds.north},
                             cr_lod_spacing(window.lod), window.box.columns, window.box.rows,
                             heights);
}

#endif
