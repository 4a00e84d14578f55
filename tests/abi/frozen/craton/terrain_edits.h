/** Brush strokes: a layer of changes over a terrain's field, applied in the order they were made.
 *  They belong to the terrain, not to its chunks, so they outlast unloading. */
#ifndef CRATON_TERRAIN_EDITS_H
#define CRATON_TERRAIN_EDITS_H

#include "terrain.h"

/** So that they always fit in a recipe. */
#define CRATON_MAX_STROKES 200000

typedef int32_t craton_brush;
enum {
    CRATON_BRUSH_RAISE = 0,
    CRATON_BRUSH_LOWER = 1,
    CRATON_BRUSH_FLATTEN = 2,
    CRATON_BRUSH_CRATER = 3 /**< A bowl, with a rim a quarter as high at 0.7 of the radius. */
};

typedef struct craton_brush_options {
    uint32_t struct_size;
    craton_brush brush;
    double radius; /**< Metres. Nothing changes from here outwards. */
    double amount; /**< Metres that the middle is raised, lowered or dug. Flatten ignores it. */
    /** Only for flatten: the level. CRATON_AUTO takes the ground under each stroke's middle, as it
     *  was before the call. */
    double height;
    double hardness; /**< The share of the radius that gets the whole effect. Not for a crater. */
    double strength; /**< 0 to 1: the share of the change that is made. */
} craton_brush_options;

CRATON_API void craton_brush_options_init(craton_brush_options *options, size_t size);
CRATON_API const craton_option_table *craton_brush_options_table(void);

/** Makes one stroke at each (x, z): all of them, or on failure none. Other threads may build,
 *  query and edit meanwhile. Chunks that are already built stay as they are. */
CRATON_API craton_status craton_terrain_edit(craton_terrain *terrain, const double *x,
                                             const double *z, size_t count,
                                             const craton_brush_options *options,
                                             craton_error *error);

/** The strokes made so far. */
CRATON_API size_t craton_terrain_edit_count(const craton_terrain *terrain);

#endif
