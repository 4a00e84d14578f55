/* The places round a point, found square by square so that little is held at once. */
#include "core/job.h"
#include "core/names.h"
#include "core/options.h"
#include "core/sort.h"
#include "craton/endless_places.h"
#include "craton/endless_streaming.h"
#include "endless/cover/thing_tiles.h"
#include "endless/places.h"
#include "endless/styles.h"

#include <string.h>

static const double square_size = 4.0 * CRATON_ENDLESS_CHUNK_SIZE;

/* Steps in a metre, by which they are sorted. */
static const double sort_steps = 1e5;

static const struct {
    const char *kind;
    unsigned source;
} sources[] = {{"village", CR_LIST_VILLAGES},  {"well", CR_LIST_BUILDINGS},
               {"door", CR_LIST_BUILDINGS},    {"site", CR_LIST_BUILDINGS},
               {"bridge", CR_LIST_BRIDGES},    {"lake", CR_LIST_LAKES},
               {"dungeon", CR_LIST_ENTRANCES}, {"spawn", CR_LIST_SPAWN}};

typedef struct search {
    cr_query query;
    cr_vec2 center;
    double radius;
    const char *kind;
    unsigned sources;
    cr_list found, order;
} search;

static craton_status choose_sources(search *work)
{
    const cr_style_props *props = &work->query.world->joined->props;
    work->sources = work->kind ? 0 : CR_LIST_ALL;
    for (size_t i = 0; work->kind && i < CR_COUNT(sources); i++)
        work->sources |= cr_same_name(work->kind, sources[i].kind) ? sources[i].source : 0;
    for (size_t i = 0; work->kind && i < props->count; i++)
        work->sources |= cr_same_name(work->kind, props->kinds[i].name) ? CR_LIST_PROPS : 0;
    if (work->sources)
        return CRATON_OK;
    return CR_FAIL(work->query.error, CRATON_ERROR_ARGUMENT,
                   "this world has no places of the kind '%.80s'; expected village, well, door, "
                   "site, bridge, lake, dungeon, spawn or the name of one of its styles' props",
                   work->kind);
}

static craton_status search_square(search *work, cr_rect square)
{
    if (cr_vec2_distance(cr_rect_clamp(square, work->center), work->center) > work->radius)
        return CRATON_OK;
    cr_rect bounds = cr_rect_around(work->center, work->radius + 1);
    cr_rect area = {CR_MAX(square.west, bounds.west), CR_MAX(square.north, bounds.north),
                    CR_MIN(square.east, bounds.east), CR_MIN(square.south, bounds.south)};
    size_t first = work->found.count;
    CR_TRY(cr_find_some_places(&work->query, area, work->sources, &work->found));
    for (size_t i = first; i < work->found.count; i++) {
        const craton_place *place = (const craton_place *)work->found.items + i;
        cr_vec2 at = {place->position[0], place->position[2]};
        double distance = cr_vec2_distance(at, work->center);
        if (distance > work->radius || !cr_rect_owns(square, at) ||
            (work->kind && !cr_same_name(work->kind, place->kind)))
            continue;
        cr_keyed entry = {(uint32_t)(distance * sort_steps), (uint32_t)i};
        CR_TRY(cr_list_append(&work->order, &entry, 1, work->query.error));
    }
    return CRATON_OK;
}

static craton_status search_disc(search *work, craton_buffer **places)
{
    craton_error *error = work->query.error;
    CR_TRY(choose_sources(work));
    cr_cell_box box = cr_squares_under(cr_rect_around(work->center, work->radius + 1), square_size);
    cr_job job = cr_job_begin(work->query.context, "finding places", cr_box_count(box));
    for (uint32_t i = 0; i < cr_box_count(box); i++) {
        CR_TRY(search_square(work, cr_grid_square(box.left + i % box.columns,
                                                  box.top + i / box.columns, square_size)));
        cr_query_end(&work->query);
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    CR_TRY(cr_sort_keyed(&work->order, error));
    CR_TRY(cr_buffer_create(work->query.context, work->order.count, sizeof(craton_place), places,
                            error));
    const craton_place *found = work->found.items;
    const cr_keyed *order = work->order.items;
    for (size_t i = 0; i < work->order.count; i++)
        ((craton_place *)(*places)->data)[i] = found[order[i].index];
    return CRATON_OK;
}

craton_status craton_endless_world_places(const craton_endless_world *world, double x, double z,
                                          double radius, const char *kind, craton_buffer **places,
                                          craton_error *error)
{
    CR_REQUIRE_RESULT(places, error);
    CR_REQUIRE(world, error);
    CR_TRY(cr_check_range("radius", radius, 0, CRATON_MAX_PLACES_RADIUS, error));
    CR_TRY(cr_check_endless_square((cr_vec2){x, z}, 0, error));
    search work = {.query = cr_query_begin(world, error),
                   .center = {x, z},
                   .radius = radius,
                   .kind = kind,
                   .found = CR_LIST(world->object.context, craton_place),
                   .order = CR_LIST(world->object.context, cr_keyed)};
    craton_status status = search_disc(&work, places);
    cr_query_end(&work.query);
    cr_list_release(&work.found);
    cr_list_release(&work.order);
    return status;
}
