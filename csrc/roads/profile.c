/* The profile starts as the ground under the alignment, raised clear of water. It is smoothed, and
 * each segment that is still too steep is shared between a cut above it and a fill below, so that
 * the two about balance. One pass from the start then clamps each height to what can be reached
 * from the station before and can still reach the end, which makes the limits exact. A last
 * smoothing rounds the crests and sags that the clamp leaves. */
#include "roads/profile.h"

#include "roads/ground_limits.h"

enum { SMOOTHING_ROUNDS = 24, ROUNDING_ROUNDS = 10, MAX_BALANCING_ROUNDS = 400 };

/* Shares of the grade. */
static const double deck_share = 0.25;
static const double drawn_deck_share = 0.6; /* A drawn line cannot choose level banks. */
static const double junction_share = 0.15;
static const double approach_share = 0.7; /* Of the way up to a least height, such as a deck's. */

/* In metres. */
static const double junction_apron = 4; /* Of a side road, that lie about level with the other. */
static const double inner_edge = 2;     /* From the centre line. */
static const double balance_tolerance = 0.002;
static const double deck_tolerance = 1; /* Below its least height, at which a deck is still dry. */

/* The share of a segment's excess that each end takes. Over a half, it converges sooner. */
static const double over_relaxation = 0.75;

static bool is_by_junction(const cr_route *route, size_t segment)
{
    const cr_route_station *stations = route->stations.items;
    const cr_route_station *last = stations + route->stations.count - 1;
    return (route->start.village == CRATON_JUNCTION &&
            cr_vec2_distance(stations[segment].at, stations[0].at) < junction_apron) ||
           (route->end.village == CRATON_JUNCTION &&
            cr_vec2_distance(stations[segment + 1].at, last->at) < junction_apron);
}

/* Gives their sum. The inner edge of a bend is steeper than its middle, so bends climb less. */
static double set_max_rises(cr_route *route, double grade)
{
    cr_route_station *stations = route->stations.items;
    size_t last = route->stations.count - 1;
    double total = 0;
    for (size_t i = 0; i < last; i++) {
        double length = cr_vec2_distance(stations[i].at, stations[i + 1].at);
        cr_vec2 before = cr_vec2_direction(stations[i - (i > 0)].at, stations[i + (i == 0)].at);
        cr_vec2 after =
            cr_vec2_direction(stations[i + (i + 1 < last)].at, stations[CR_MIN(i + 2, last)].at);
        double curvature = cr_vec2_distance(before, after) / (2 * length + 1e-9);
        double share = stations[i].starts_deck ? deck_share : 1 / (1 + inner_edge * curvature);
        if (is_by_junction(route, i))
            share = junction_share;
        stations[i].max_rise = grade * share * length;
        total += stations[i].max_rise;
    }
    return total;
}

static void follow_ground(cr_route_station *stations, size_t count, const cr_raster *raster)
{
    for (cr_route_station *station = stations; station < stations + count; station++) {
        double dry = cr_road_min_height(raster, station->at);
        station->min_height = CR_MAX(station->min_height, dry);
        double ground = cr_raster_height_at(raster, station->at.x, station->at.z);
        station->height = CR_MAX(ground, station->min_height);
    }
}

/* Spreads each least height both ways, as a ramp. */
static void add_approaches(cr_route_station *stations, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        double ramp = stations[i - 1].min_height - approach_share * stations[i - 1].max_rise;
        stations[i].min_height = CR_MAX(stations[i].min_height, ramp);
    }
    for (size_t i = count - 1; i-- > 0;) {
        double ramp = stations[i + 1].min_height - approach_share * stations[i].max_rise;
        stations[i].min_height = CR_MAX(stations[i].min_height, ramp);
    }
}

static void smooth(cr_route_station *stations, size_t count, int rounds)
{
    cr_polyline_smooth(&stations->height, sizeof *stations, count, CR_SMOOTH_BOX, rounds);
}

static void balance_cut_and_fill(cr_route_station *stations, size_t count)
{
    double worst = DBL_MAX;
    for (int round = 0; round < MAX_BALANCING_ROUNDS && worst > balance_tolerance; round++) {
        worst = 0;
        for (size_t n = 0; n + 1 < count; n++) {
            cr_route_station *station = stations + (round % 2 ? n : count - 2 - n);
            double rise = station[1].height - station[0].height;
            double excess = rise - cr_clamp(rise, -station->max_rise, station->max_rise);
            station[0].height += over_relaxation * excess;
            station[1].height -= over_relaxation * excess;
            worst = CR_MAX(worst, fabs(excess));
        }
    }
}

/* The ends and the grade come first, and the least heights are kept if those allow. */
static void clamp_to_limits(const cr_route *route, double total_rise)
{
    cr_route_station *stations = route->stations.items;
    double rise_left = total_rise;
    stations[0].height = route->start.height;
    for (size_t i = 1; i < route->stations.count; i++) {
        const cr_route_station *before = &stations[i - 1];
        rise_left = CR_MAX(rise_left - before->max_rise, 0);
        double height = cr_clamp(CR_MAX(stations[i].height, stations[i].min_height),
                                 route->end.height - rise_left, route->end.height + rise_left);
        stations[i].height =
            cr_clamp(height, before->height - before->max_rise, before->height + before->max_rise);
    }
}

/* An end may be too low and too near for a deck's full height. */
static bool are_decks_dry(const cr_route_station *stations, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (stations[i].starts_deck && stations[i].height < stations[i].min_height - deck_tolerance)
            return false;
    return true;
}

static bool design_part(cr_route *route, const cr_raster *raster, double grade)
{
    cr_route_station *stations = route->stations.items;
    size_t count = route->stations.count;
    double total_rise = set_max_rises(route, grade);
    if (fabs(route->end.height - route->start.height) > total_rise)
        return false;

    follow_ground(stations, count, raster);
    add_approaches(stations, count);
    smooth(stations, count, SMOOTHING_ROUNDS);
    balance_cut_and_fill(stations, count);
    clamp_to_limits(route, total_rise);
    smooth(stations, count, ROUNDING_ROUNDS);
    clamp_to_limits(route, total_rise);
    return are_decks_dry(stations, count);
}

/* A crossing is a junction of the parts on either side of it. */
bool cr_route_design_profile(cr_route *route, const cr_raster *raster, double grade)
{
    cr_route_station *stations = route->stations.items;
    cr_route part = *route;
    size_t first = 0;
    for (size_t i = 1; i < route->stations.count; i++) {
        if (stations[i].is_crossing)
            part.end = (cr_terminal){.height = stations[i].height, .village = CRATON_JUNCTION};
        else if (i + 1 == route->stations.count)
            part.end = route->end;
        else
            continue;
        part.stations.items = stations + first;
        part.stations.count = i - first + 1;
        if (!design_part(&part, raster, grade))
            return false;
        part.start = part.end;
        first = i;
    }
    return true;
}

/* Lowers each `height` and raises each `min_height`, as little as makes both keep the grade. */
static void find_envelopes(cr_route_station *stations, size_t count)
{
    for (size_t n = 0; n < 2 * (count - 1); n++) {
        bool is_forwards = n < count - 1;
        size_t segment = is_forwards ? n : 2 * count - 3 - n;
        const cr_route_station *from = &stations[segment + !is_forwards];
        cr_route_station *to = &stations[segment + is_forwards];
        to->height = CR_MIN(to->height, from->height + stations[segment].max_rise);
        to->min_height = CR_MAX(to->min_height, from->min_height - stations[segment].max_rise);
    }
}

/* Midway between the highest profile that needs no fill and the lowest that needs no cut, which
 * makes the deepest of either as shallow as it can be. That is then raised to the ranges, and
 * lowered to them. */
static void fit_to_ranges(cr_route_station *stations, size_t count, const cr_height_range *ranges)
{
    for (size_t i = 0; i < count; i++)
        stations[i].min_height = stations[i].height;
    find_envelopes(stations, count);
    for (size_t i = 0; i < count; i++)
        stations[i].min_height =
            CR_MAX((stations[i].height + stations[i].min_height) / 2, ranges[i].least);
    find_envelopes(stations, count);
    for (size_t i = 0; i < count; i++)
        stations[i].height = CR_MIN(stations[i].min_height, ranges[i].most);
    find_envelopes(stations, count);
}

void cr_route_fit_profile(cr_route *route, const cr_raster *raster, double grade,
                          const cr_height_range *ranges)
{
    cr_route_station *stations = route->stations.items;
    size_t count = route->stations.count;
    (void)set_max_rises(route, grade);
    for (size_t i = 0; i < count; i++) {
        if (stations[i].starts_deck)
            stations[i].max_rise *= drawn_deck_share / deck_share;
        else if (stations[i].is_crossing || (i + 1 < count && stations[i + 1].is_crossing))
            stations[i].max_rise *= junction_share;
        stations[i].min_height = ranges[i].least;
    }
    follow_ground(stations, count, raster);
    smooth(stations, count, SMOOTHING_ROUNDS);
    fit_to_ranges(stations, count, ranges);
    smooth(stations, count, ROUNDING_ROUNDS);
    fit_to_ranges(stations, count, ranges);
}
