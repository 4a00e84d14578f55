/* A finite world's search, with a node at each sample of a coarse LOD. Bridges cannot be sited
 * there, so a river is only costly to cross. No village is laid out: those that it passes are
 * discs. */
#include "endless/roads/draft.h"

#include "endless/guides.h"
#include "endless/roads/road.h"
#include "endless/villages/seats.h"
#include "endless/water/ground.h"
#include "geometry/shape2.h"
#include "raster/place_id.h"
#include "roads/router.h"
#include "roads/terminals.h"

enum { DRAFT_LOD = 3 };

/* How far it may stray: metres, and a share of the distance between its ends. */
static const struct {
    double least, share;
} straying = {170, 0.22};

/* In metres. */
static const double dry_radius = 50;  /* Round a seat, whatever the coarse ground has there. */
static const double village_gap = 40; /* From the houses of a village that it passes. */

static const float river_cost = 7;      /* A metre, so that a crossing costs about a bridge. */
static const double most_cost = 11;     /* For each metre between its ends. */
static const double search_grade = 0.9; /* A share of the design grade. */

typedef struct drafter {
    cr_query *query;
    const cr_village_seat *seats[2];
    cr_capsule reach;
    cr_raster raster;
    uint8_t *true_water;
    cr_list others; /* const cr_village_seat * */
    cr_router router;
    cr_job job;
    cr_scratch memory;
} drafter;

cr_capsule cr_draft_reach(cr_vec2 from, cr_vec2 to)
{
    return (cr_capsule){from, to, straying.least + straying.share * cr_vec2_distance(from, to)};
}

static double gap_to_ends(const drafter *work, cr_vec2 at)
{
    return CR_MIN(cr_vec2_distance(at, work->reach.from), cr_vec2_distance(at, work->reach.to));
}

static bool is_out_of_reach(const cr_capsule *reach, cr_vec2 at)
{
    double farthest = cr_vec2_distance(reach->from, reach->to) + CR_DRAFT_OVERSHOOT;
    return cr_capsule_distance(reach, at) > 0 || cr_vec2_distance(at, reach->from) > farthest ||
           cr_vec2_distance(at, reach->to) > farthest;
}

/* Rough ground costs far less, but shows no brushes. */
static craton_status read_coarse_ground(cr_query *query, cr_window window, const cr_raster *raster)
{
    cr_list brushes;
    craton_status status =
        cr_find_guides(query, CRATON_GUIDE_BRUSH, cr_window_bounds(window), &brushes);
    bool is_brushed = brushes.count > 0;
    cr_list_release(&brushes);
    CR_TRY(status);
    return (is_brushed ? cr_read_natural_ground : cr_read_rough_ground)(query, window, raster);
}

/* The raster's own water bars the way. */
static craton_status read_ground(drafter *work)
{
    cr_window window = cr_window_over(cr_capsule_bounds(&work->reach), DRAFT_LOD);
    size_t count = cr_box_count(window.box);
    cr_raster *raster = &work->raster;
    CR_TRY(cr_window_raster(work->query, window, raster));
    raster->water = cr_scratch_allocate(&work->memory, count, 2, work->query->error);
    if (!raster->water)
        return CRATON_ERROR_MEMORY;
    CR_TRY(read_coarse_ground(work->query, window, raster));
    work->true_water = raster->water;
    raster->water += count;
    for (size_t i = 0; i < count; i++) {
        cr_vec2 at = cr_raster_to_world(raster, cr_sample_position(raster->heightmap, i));
        bool is_barred = is_out_of_reach(&work->reach, at) ||
                         (cr_is_still(work->true_water[i]) && gap_to_ends(work, at) > dry_radius);
        raster->water[i] = is_barred ? CRATON_WATER_LAKE : CRATON_WATER_NONE;
    }
    return CRATON_OK;
}

static craton_status add_rivers_and_villages(drafter *work)
{
    cr_cost_grid *grid = &work->router.grid;
    for (uint32_t i = 0; i < cr_cost_grid_count(grid); i++) {
        cr_vec2 at = cr_cost_grid_position(grid, i);
        if (work->true_water[cr_sample_at(work->raster.heightmap, at.x, at.z)])
            grid->nodes[i].cost += river_cost;
    }
    CR_TRY(cr_find_seats(work->query, cr_capsule_bounds(&work->reach), &work->others));
    for (size_t i = 0; i < work->others.count; i++) {
        const cr_village_seat *seat = cr_seat_at(&work->others, i);
        cr_vec2 at = cr_raster_to_local(&work->raster, seat->at);
        double radius = seat->radius + village_gap;
        if (gap_to_ends(work, seat->at) > 2 * radius)
            cr_cost_grid_add_barrier(grid, at, at, radius);
    }
    return CRATON_OK;
}

static craton_status add_end(const drafter *work, cr_vec2 place, cr_list *terminals)
{
    cr_vec2 at = cr_raster_to_local(&work->raster, place);
    cr_terminal terminal = {.connector.anchor = at,
                            .height = cr_raster_height_at(&work->raster, at.x, at.z)};
    return cr_add_terminals(&work->router.grid, terminal, terminals, work->query->error);
}

static craton_status search(drafter *work, uint64_t id)
{
    craton_error *error = work->query->error;
    cr_router *router = &work->router;
    cr_road_params params =
        cr_endless_road_params(cr_seed_at(work->query->world->options.seed, id));
    params.grid_step = cr_lod_spacing(DRAFT_LOD);
    CR_TRY(read_ground(work));
    cr_road_site site = {.raster = &work->raster, .features = &(cr_features){0}};
    CR_TRY(cr_router_begin(router, &site, &params, &work->job, error));
    CR_TRY(add_rivers_and_villages(work));
    CR_TRY(add_end(work, work->reach.from, &router->search.targets));
    CR_TRY(add_end(work, work->reach.to, &router->search.sources));
    cr_shape2 goal = cr_disc_at(cr_raster_to_local(&work->raster, work->reach.from), 0);
    CR_TRY(cr_list_append(&router->search.goals, &goal, 1, error));
    return cr_road_search_run(&router->search, search_grade * CR_DESIGN_GRADE * params.max_grade,
                              most_cost * cr_vec2_distance(work->reach.from, work->reach.to),
                              &router->route, error);
}

static craton_status store(drafter *work, uint64_t id, cr_cache_value *value)
{
    const cr_list *stations = &work->router.route.stations;
    cr_vec2 *places =
        cr_scratch_allocate(&work->memory, stations->count, sizeof *places, work->query->error);
    if (!places)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < stations->count; i++)
        places[i] = ((const cr_route_station *)stations->items)[i].at;
    cr_polyline corners = CR_POLYLINE(places, stations->count);
    double length = corners.count > 0 ? cr_polyline_length(corners) : 0;
    size_t steps = (size_t)(length / CR_DRAFT_SPACING) + 1;
    size_t size = sizeof(cr_road_link) + (steps + 1) * sizeof(cr_vec2);
    cr_road_link *link = cr_allocate(work->query->context, 1, size, work->query->error);
    if (!link)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){link, size, cr_free};
    *link = (cr_road_link){id, {*work->seats[0], *work->seats[1]}, length, 0};
    if (corners.count == 0)
        return CRATON_OK;
    link->point_count = steps + 1;
    cr_polyline_resample(corners, length, steps, 2, link->points);
    for (size_t i = 0; i < steps; i++)
        link->points[i] = cr_raster_to_world(&work->raster, link->points[i]);
    link->points[steps] = work->reach.to;
    return CRATON_OK;
}

static craton_status make_draft(void *user, cr_cache_key key, cr_cache_value *value)
{
    drafter *work = user;
    uint64_t id = cr_place_id_in(CR_PLACE_ROAD, (uint64_t)key.x, (uint64_t)key.z);
    work->reach = cr_draft_reach(work->seats[0]->at, work->seats[1]->at);
    work->job = cr_job_begin(work->query->context, "planning roads", 1);
    work->memory.context = work->query->context;
    craton_status status = search(work, id);
    if (status == CRATON_OK)
        status = store(work, id, value);
    cr_router_release(&work->router);
    cr_list_release(&work->others);
    craton_heightmap_release(work->raster.heightmap);
    cr_scratch_release(&work->memory);
    return status;
}

craton_status cr_get_draft(cr_query *query, const cr_village_seat *a, const cr_village_seat *b,
                           const cr_road_link **link)
{
    drafter work = {.query = query, .seats = {a->id < b->id ? a : b, a->id < b->id ? b : a}};
    cr_cache_key key = {(int64_t)work.seats[0]->id, (int64_t)work.seats[1]->id, CR_LAYER_ROAD_LINKS,
                        CR_LINK_DRAFT};
    return cr_cache_get(&query->cache, key, make_draft, &work, (const void **)link);
}
