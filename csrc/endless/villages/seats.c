#include "endless/villages/seats.h"

#include "craton/guides_roads.h"
#include "endless/guides.h"
#include "endless/villages/candidates.h"
#include "endless/villages/layout.h"
#include "endless/villages/pin.h"
#include "endless/villages/sites.h"

/* Whether any pin's reach comes within `radius` of a seat. */
static bool is_near_pin(const craton_endless_world *world, const cr_village_seat *seat,
                        double radius)
{
    for (size_t i = 0; i < world->village_pin_count; i++) {
        const cr_village_pin *pin = &world->village_pins[i];
        if (cr_vec2_distance(pin->brief.site, seat->at) < pin->reach + radius)
            return true;
    }
    return false;
}

/* A road that is routed goes round villages. */
static bool keeps_ground(const cr_guide *guide)
{
    return guide->kind != CRATON_GUIDE_ROAD ||
           ((const craton_road_guide_options *)guide->options)->points.count > 0;
}

static craton_status is_near_kept_ground(const cr_query *query, const cr_village_seat *seat,
                                         bool *is_near)
{
    static const craton_guide_kind kinds[] = {CRATON_GUIDE_SITE, CRATON_GUIDE_BRUSH,
                                              CRATON_GUIDE_ROAD};
    *is_near = false;
    for (size_t i = 0; i < CR_COUNT(kinds); i++) {
        cr_list guides;
        craton_status status = cr_find_guides(query, kinds[i], cr_seat_bounds(seat), &guides);
        for (size_t k = 0; k < guides.count; k++)
            *is_near |= keeps_ground(cr_guide_at(&guides, k));
        cr_list_release(&guides);
        CR_TRY(status);
    }
    return CRATON_OK;
}

/* Whether one of the planner's is left standing by the guides. Where they keep ground from it, only
 * laying it out can tell. */
static craton_status survives(cr_query *query, const cr_village_seat *seat, bool *stands)
{
    const craton_endless_world *world = query->world;
    *stands = !cr_endless_edit(world, seat->id) &&
              !cr_find_guide(world->options.guides, seat->id) &&
              !is_near_pin(world, seat, seat->radius);
    bool is_near = *stands && is_near_pin(world, seat, seat->reach);
    if (*stands && !is_near)
        CR_TRY(is_near_kept_ground(query, seat, &is_near));
    if (!is_near)
        return CRATON_OK;
    bool is_covered = false;
    const cr_endless_village *village = NULL;
    CR_TRY(cr_is_on_site(query, seat->at, &is_covered));
    if (!is_covered)
        CR_TRY(cr_get_village(query, seat, &village));
    *stands = village != NULL;
    return CRATON_OK;
}

craton_status cr_find_seats(cr_query *query, cr_rect area, cr_list *seats)
{
    const craton_endless_world *world = query->world;
    *seats = CR_LIST(query->context, const cr_village_seat *);
    CR_TRY(cr_list_planned_seats(query, area, seats));
    size_t kept = 0;
    for (size_t i = 0; i < seats->count; i++) {
        bool stands = false;
        CR_TRY(survives(query, cr_seat_at(seats, i), &stands));
        if (stands)
            ((const cr_village_seat **)seats->items)[kept++] = cr_seat_at(seats, i);
    }
    seats->count = kept;
    for (size_t i = 0; i < world->village_pin_count; i++) {
        const cr_village_seat *seat = &world->village_pins[i].seat;
        if (cr_rect_touches(area, cr_seat_bounds(seat)))
            CR_TRY(cr_list_append(seats, (const void *)&seat, 1, query->error));
    }
    return CRATON_OK;
}

craton_status cr_find_seat_by_id(cr_query *query, uint64_t id, const cr_village_seat **seat)
{
    for (size_t i = 0; i < query->world->village_pin_count; i++) {
        *seat = &query->world->village_pins[i].seat;
        if ((*seat)->id == id)
            return CRATON_OK;
    }
    bool stands = false;
    CR_TRY(cr_find_planned_seat(query, id, seat));
    if (*seat)
        CR_TRY(survives(query, *seat, &stands));
    *seat = stands ? *seat : NULL;
    return CRATON_OK;
}
