/** The guide for a road. */
#ifndef CRATON_GUIDES_ROADS_H
#define CRATON_GUIDES_ROADS_H

#include "guides.h"

/** The most that a road's line may measure, as a multiple of the map's longer side. */
#define CRATON_MAX_ROAD_LENGTH_IN_MAPS 30

/** A road along `points`, or by the best way from a start to an end. Each end is given by at most
 *  one of its three options, and with `points` it says where the road goes on to. An end that is
 *  only a position joins a village, a site or a road that it lies near. */
typedef struct craton_road_guide_options {
    uint32_t struct_size;
    craton_bool approximate; /**< It may stray four times as far with no warning. */
    double width;            /**< CRATON_AUTO is the stage's. */
    double max_grade;        /**< The same. */
    double id;
    double start[2]; /**< x and z. */
    double end[2];
    double start_id; /**< Of a place that is made before the roads, or of a bridge. */
    double end_id;
    craton_list points;
    craton_list via;     /**< Points that a road with no `points` passes, in order. */
    craton_list bridges; /**< Ids for its bridges, each for the one nearest to where that was. */
    const char *name;
    const char *start_name; /**< Of a village or a site. */
    const char *end_name;
} craton_road_guide_options;

CRATON_API void craton_road_guide_options_init(craton_road_guide_options *options, size_t size);
CRATON_API const craton_option_table *craton_road_guide_options_table(void);

#endif
