/* What a recipe keeps of a heightmap besides its heights: "elevation" and "voids". */
#ifndef CR_WORLD_LANDFORM_RECIPE_H
#define CR_WORLD_LANDFORM_RECIPE_H

#include "core/recipe.h"
#include "heightmap/heightmap.h"

/* Writes them as members of the open object, unless they are false and empty. */
craton_status cr_landform_put_marks(cr_json_writer *json, const craton_heightmap *heights,
                                    craton_error *error);

/* `heights` is NULL if the landform has none. */
craton_status cr_landform_get_marks(const cr_json *landform, craton_heightmap *heights,
                                    craton_error *error);

#endif
