#include "endless/roads/requests.h"

#include "craton/guides_roads.h"
#include "endless/guides.h"
#include "endless/villages/seats.h"
#include "guides/messages.h"
#include "raster/place_id.h"
#include "world/guided/run.h"

#include <inttypes.h>

/* The land on either side of a line that its road may use: metres, a share of each leg that is not
 * drawn, and the most. */
static const struct {
    double least, share, most;
} leeway = {260, 0.3, 800};

static const double shortest_road = 0.1; /* Metres. */

typedef struct road_end {
    bool is_found;
    uint64_t place;
    cr_vec2 at;
    double radius;
} road_end;

static craton_status find_name(const cr_query *query, const cr_guide *guide, const char *which,
                               const char *name, uint64_t *id)
{
    const craton_guides *guides = query->world->options.guides;
    *id = 0;
    for (const cr_guide *other = guides->items; other < guides->items + guides->count; other++) {
        if ((other->kind != CRATON_GUIDE_VILLAGE && other->kind != CRATON_GUIDE_SITE) ||
            !other->name || strcmp(other->name, name) != 0)
            continue;
        if (*id)
            return CR_GUIDE_FAIL(guide, query->error,
                                 "%s: two places are named \"%s\"; give an id instead", which,
                                 name);
        *id = other->id;
    }
    if (*id)
        return CRATON_OK;
    return CR_GUIDE_FAIL(guide, query->error,
                         "%s: no village or site among the guides is named \"%s\"; names recur in "
                         "an endless world, so give any other village's id",
                         which, name);
}

/* `is_known` says whether it is, or was, the id of a place that a road can lead to. */
static craton_status find_id(cr_query *query, uint64_t id, road_end *end, bool *is_known)
{
    const craton_endless_world *world = query->world;
    const cr_guide *guide = cr_find_guide(world->options.guides, id);
    const cr_guide *edit = cr_endless_edit(world, id);
    if (cr_place_type_of(id) == CR_PLACE_VILLAGE) {
        const cr_village_seat *seat;
        CR_TRY(cr_find_seat_by_id(query, id, &seat));
        *is_known = seat || guide || edit;
        if (seat)
            *end = (road_end){true, id, seat->at, seat->reach};
    } else if (guide && guide->kind == CRATON_GUIDE_SITE) {
        cr_rect reach = cr_guide_reach(world, guide);
        cr_vec2 middle = {(reach.west + reach.east) / 2, (reach.north + reach.south) / 2};
        *is_known = true;
        if (!cr_is_removal(edit))
            *end = (road_end){true, id, middle,
                              cr_norm(cr_rect_width(reach), cr_rect_depth(reach)) / 2};
    }
    return CRATON_OK;
}

static craton_status find_end(cr_query *query, const cr_guide *guide, int end, road_end *found)
{
    const craton_road_guide_options *road = guide->options;
    const char *which = end ? "end" : "start";
    const char *name = end ? road->end_name : road->start_name;
    const double *at = end ? road->end : road->start;
    double given = end ? road->end_id : road->start_id;
    *found = (road_end){.is_found = at[0] != CRATON_AUTO, .at = {at[0], at[1]}};
    if (!name && given == CRATON_AUTO)
        return CRATON_OK;
    uint64_t id = name ? 0 : (uint64_t)given;
    if (name)
        CR_TRY(find_name(query, guide, which, name, &id));
    bool is_known = false;
    CR_TRY(find_id(query, id, found, &is_known));
    if (!is_known && road->points.count == 0)
        return CR_GUIDE_FAIL(guide, query->error,
                             "%s: no village or site has the id %" PRIu64 "; in an endless world, "
                             "give any other place by its x and z",
                             which, id);
    if (!found->is_found)
        cr_guide_warn(query->context, guide, "the place at its %s is not in this world, so %s",
                      which,
                      road->points.count > 0 ? "it stops where its points do" : "it is not built");
    return CRATON_OK;
}

static craton_status add_leg(cr_road_request *request, cr_vec2 from, cr_vec2 to, bool is_drawn,
                             craton_error *error)
{
    double radius = leeway.least + (is_drawn ? 0 : leeway.share * cr_vec2_distance(from, to));
    request->bounds = cr_rect_with(cr_rect_with(request->bounds, from), to);
    return cr_list_append(&request->shape, &(cr_capsule){from, to, CR_MIN(radius, leeway.most)}, 1,
                          error);
}

static craton_status find_shape(cr_road_request *request, const road_end ends[2],
                                craton_error *error)
{
    const cr_vec2 *corners = request->corners.items;
    size_t last = request->corners.count - 1;
    for (size_t i = 0; i < last; i++)
        CR_TRY(add_leg(request, corners[i], corners[i + 1], !request->is_routed, error));
    for (int end = 0; end < 2; end++) {
        if (!ends[end].place)
            continue;
        cr_vec2 at = ends[end].at;
        CR_TRY(add_leg(request, at, corners[end ? last : 0], false, error));
        cr_capsule round = {at, at, CR_MIN(ends[end].radius + leeway.least / 2, leeway.most)};
        CR_TRY(cr_list_append(&request->shape, &round, 1, error));
    }
    return CRATON_OK;
}

static craton_status check_size(const cr_road_request *request, double length, craton_error *error)
{
    double span = CR_MAX(cr_rect_width(request->bounds), cr_rect_depth(request->bounds));
    if (span > CRATON_MAX_ENDLESS_ROAD_SPAN)
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "it spans %.0f m, and the limit is %d; give it as several roads, each "
                       "starting where the last ends",
                       span, CRATON_MAX_ENDLESS_ROAD_SPAN);
    if (length > (double)CRATON_MAX_ROAD_LENGTH_IN_MAPS * CRATON_MAX_ENDLESS_ROAD_SPAN)
        return CR_FAIL(
            error, CRATON_ERROR_LIMIT,
            "it is %.0f m long, and the limit is %d times %d m; give it as several roads", length,
            CRATON_MAX_ROAD_LENGTH_IN_MAPS, CRATON_MAX_ENDLESS_ROAD_SPAN);
    return CRATON_OK;
}

/* A line reaches a village or a site by a search, so only other ends are added to it. */
static craton_status list_corners(cr_query *query, cr_road_request *request, road_end ends[2])
{
    const craton_road_guide_options *road = request->guide->options;
    craton_list middle = request->is_routed ? road->via : road->points;
    for (int end = 0; end < 2; end++) {
        CR_TRY(find_end(query, request->guide, end, &ends[end]));
        request->places[end] = ends[end].place;
        bool is_corner = ends[end].is_found && (request->is_routed || !ends[end].place);
        CR_TRY(cr_list_append(&request->corners, &ends[end].at, is_corner, query->error));
        if (end == 0)
            CR_TRY(cr_list_append(&request->corners, middle.values, middle.count, query->error));
    }
    if (request->is_routed && !(ends[0].is_found && ends[1].is_found))
        request->corners.count = 0;
    return CRATON_OK;
}

craton_status cr_read_road_request(cr_query *query, const cr_guide *guide, cr_road_request *request)
{
    *request = (cr_road_request){
        .guide = guide,
        .is_routed = ((const craton_road_guide_options *)guide->options)->points.count == 0,
        .corners = CR_LIST(query->context, cr_vec2),
        .bounds = CR_NO_RECT,
        .shape = CR_LIST(query->context, cr_capsule)};
    road_end ends[2];
    CR_TRY(list_corners(query, request, ends));
    if (request->corners.count == 0)
        return CRATON_OK;
    double length = cr_polyline_length(
        CR_POLYLINE((const cr_vec2 *)request->corners.items, request->corners.count));
    if (length < shortest_road) {
        cr_guide_warn(query->context, guide, "it is not built, since it has no length");
        request->corners.count = 0;
        return CRATON_OK;
    }
    CR_TRY(find_shape(request, ends, query->error));
    return cr_guide_within(guide, check_size(request, length, query->error), query->error);
}

void cr_road_request_release(cr_road_request *request)
{
    cr_list_release(&request->corners);
    cr_list_release(&request->shape);
}
