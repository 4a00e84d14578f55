#include "endless/roads/gates.h"

#include "endless/villages/village.h"
#include "endless/water/ground.h"

#include <float.h>

/* In metres. */
static const double outskirts = 40;  /* From a village's houses to where it leaves its draft. */
static const double gate_throw = 25; /* That a road goes straight out of a gate. */
static const double side_gate_cost = 25;

/* Of a metre over a lake or the sea, and over a river. One over land costs 1. */
static const double still_water_cost = 12, river_cost = 6;

enum { MAIN_GATES = 2 };

typedef struct chooser {
    cr_query *query;
    const cr_road_link *link;
    int end;
    cr_raster raster;
    cr_scratch memory;
} chooser;

static double cost_between(const cr_raster *raster, cr_vec2 from, cr_vec2 to)
{
    double length = cr_vec2_distance(from, to);
    int steps = (int)(length / CR_GROUND_SPACING) + 1;
    double cost = 0;
    for (int i = 1; i <= steps; i++) {
        cr_vec2 at = cr_raster_to_local(raster, cr_vec2_lerp(from, to, (double)i / steps));
        uint8_t water = raster->water[cr_sample_at(raster->heightmap, at.x, at.z)];
        cost += cr_is_still(water) ? still_water_cost : water ? river_cost : 1;
    }
    return cost * length / steps;
}

static cr_vec2 gate_towards(const cr_endless_village *village, const cr_raster *raster,
                            cr_vec2 goal)
{
    cr_vec2 best = village->seat.at;
    double least = DBL_MAX;
    for (size_t i = 0; i < village->features.gate_count; i++) {
        const craton_gate *gate = &village->features.gates[i];
        cr_vec2 at = cr_vec2_step(village->origin, cr_vec2_xz(gate->position), 1);
        cr_vec2 direction = {(double)gate->direction[0], (double)gate->direction[1]};
        cr_vec2 out = cr_vec2_step(at, direction, gate_throw);
        double cost = cost_between(raster, at, out) + cost_between(raster, out, goal) +
                      (i < MAIN_GATES ? 0 : side_gate_cost);
        best = cost < least ? at : best;
        least = CR_MIN(least, cost);
    }
    return best;
}

static craton_status choose(chooser *work, cr_link_gate *gate)
{
    const cr_road_link *link = work->link;
    const cr_village_seat *seat = &link->seats[work->end];
    const cr_endless_village *village;
    CR_TRY(cr_get_village(work->query, seat, &village));
    if (!village)
        return CRATON_OK;
    double radius = CR_MIN((double)village->features.villages->radius + outskirts, seat->reach);
    size_t last = link->point_count - 1;
    size_t count = 0;
    while (2 * (count + 1) <= last &&
           cr_vec2_distance(link->points[work->end ? last - count : count], seat->at) < radius)
        count++;
    cr_window window = cr_window_over(cr_rect_around(seat->at, radius), 0);
    CR_TRY(cr_natural_raster(work->query, window, &work->memory, &work->raster));
    cr_vec2 goal = link->points[work->end ? last - count : count];
    *gate = (cr_link_gate){true, gate_towards(village, &work->raster, goal), count};
    return CRATON_OK;
}

static craton_status make_gate(void *user, cr_cache_key key, cr_cache_value *value)
{
    (void)key;
    chooser *work = user;
    cr_link_gate *gate = cr_allocate(work->query->context, 1, sizeof *gate, work->query->error);
    if (!gate)
        return CRATON_ERROR_MEMORY;
    *gate = (cr_link_gate){0};
    *value = (cr_cache_value){gate, sizeof *gate, cr_free};
    craton_status status = choose(work, gate);
    craton_heightmap_release(work->raster.heightmap);
    cr_scratch_release(&work->memory);
    return status;
}

craton_status cr_get_link_gate(cr_query *query, const cr_road_link *link, int end,
                               const cr_link_gate **gate)
{
    chooser work = {query, link, end, .memory = {.context = query->context}};
    cr_cache_key key =
        cr_link_key(link, CR_LAYER_ROAD_LINKS, end ? CR_LINK_END_GATE : CR_LINK_START_GATE);
    return cr_cache_get(&query->cache, key, make_gate, &work, (const void **)gate);
}
