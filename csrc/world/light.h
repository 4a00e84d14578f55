/* A style's light, with haze and fog that suit a map. */
#ifndef CR_WORLD_LIGHT_H
#define CR_WORLD_LIGHT_H

#include "craton/environment.h"
#include "style/style.h"

/* As `craton_world_environment`. `side` is the map's longer, in metres. `has_horizon` says that
 * the sea or the land goes on past its edge. */
craton_status cr_light_for_map(const craton_style *style, double side, bool has_horizon,
                               craton_time_of_day time, craton_environment_options *options,
                               craton_error *error);

#endif
