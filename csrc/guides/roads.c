/* The guide for a road. */
#include "core/number.h"
#include "craton/guides_roads.h"
#include "guides/kind.h"

#define OPTIONS craton_road_guide_options
CR_OPTION_TABLE(road_guide,
                CR_GUIDE_NAME,
                CR_GUIDE_POINTS(points),
                CR_GUIDE_PLACE(start),
                CR_TEXT(start_name, CRATON_MAX_GUIDE_NAME_BYTES),
                CR_OPTIONAL_DOUBLE(start_id, 1, CR_MAX_PLACE_ID),
                CR_GUIDE_PLACE(end),
                CR_TEXT(end_name, CRATON_MAX_GUIDE_NAME_BYTES),
                CR_OPTIONAL_DOUBLE(end_id, 1, CR_MAX_PLACE_ID),
                CR_GUIDE_POINTS(via),
                CR_OPTIONAL_DOUBLE(width, 2, 12),
                CR_OPTIONAL_DOUBLE(max_grade, 0.01, 1),
                CR_NUMBERS(bridges, CRATON_MAX_GUIDE_POINTS, 1, CR_MAX_PLACE_ID),
                CR_BOOL(approximate, 0),
                CR_GUIDE_ID)
#undef OPTIONS

static cr_place_type type_of(double id)
{
    return id == floor(id) ? cr_place_type_of((uint64_t)id) : CR_PLACE_NONE;
}

static craton_status check_end(const char *which, bool is_needed, const double at[2],
                               const char *name, double id, craton_error *error)
{
    int given = (at[0] != CRATON_AUTO) + (name != NULL) + (id != CRATON_AUTO);
    if (given > 1)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "give only one of %s, %s_name and %s_id",
                       which, which, which);
    if (given == 0 && is_needed)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "it has no %s; give points, or both a start and an end", which);
    if (id == CRATON_AUTO)
        return CRATON_OK;
    cr_place_type type = type_of(id);
    if (type == CR_PLACE_NONE)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "%s: no place has the id %s; take an id from the world's places", which,
                       cr_format_double(id).text);
    if (type == CR_PLACE_PROP || type == CR_PLACE_DUNGEON || type == CR_PLACE_SPAWN ||
        type == CR_PLACE_RIVER || type == CR_PLACE_ROAD)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "%s: that id is of a line, or of a place that is chosen after the roads; "
                       "give its x and z instead",
                       which);
    return CRATON_OK;
}

static craton_status check_road(const void *options, craton_error *error)
{
    const craton_road_guide_options *road = options;
    bool is_routed = road->points.count == 0;
    CR_TRY(check_end("start", is_routed, road->start, road->start_name, road->start_id, error));
    CR_TRY(check_end("end", is_routed, road->end, road->end_name, road->end_id, error));
    for (size_t i = 0; i < road->bridges.count; i++)
        if (type_of(road->bridges.values[i]) != CR_PLACE_BRIDGE)
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                           "bridges[%zu] is no bridge's id; take one from the world's bridges", i);
    if (!is_routed && road->via.count > 0)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "give points or via, not both");
    return is_routed ? CRATON_OK : cr_check_guide_line("points", road->points, error);
}

const cr_guide_kind cr_road_guide = {
    .name = "road",
    .table = &road_guide_table,
    .place_type = CR_PLACE_ROAD,
    .check = check_road,
};
