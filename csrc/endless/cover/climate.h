/* What a finite world works out from its whole map, as fixed numbers and slow fields. */
#ifndef CR_ENDLESS_COVER_CLIMATE_H
#define CR_ENDLESS_COVER_CLIMATE_H

#include "endless/window.h"
#include "style/site.h"

/* Metres. Rules see water, villages and roads no farther away. */
#define CR_RULE_REACH 500.0

/* With a style's climate and the world's seed, and no raster yet. */
cr_site cr_bare_site(const craton_endless_world *world, uint32_t style, cr_scratch *work);

/* The input "humidity", at a place in world metres. */
double cr_humidity_at(const craton_endless_world *world, cr_vec2 at);

typedef struct cr_style_numbers {
    /* The value of the rule "woods" above which they have the style's usual share of the land, and
     * how much higher or lower that is in the most open and the most wooded country. */
    double wood_threshold, open_rise, wooded_fall;
    bool plants_read_roads, props_read_roads;
} cr_style_numbers;

/* They are valid until the query ends. */
craton_status cr_get_style_numbers(cr_query *query, uint32_t style,
                                   const cr_style_numbers **numbers);

/* What is added to the rule "woods" at a place in world metres. */
double cr_wood_bias_at(const craton_endless_world *world, const cr_style_numbers *numbers,
                       cr_vec2 at, double moisture);

#endif
