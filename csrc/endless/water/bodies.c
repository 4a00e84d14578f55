#include "endless/water/bodies.h"

#include "core/sort.h"
#include "endless/water/basins.h"
#include "endless/water/outlets.h"
#include "endless/water/reaches.h"

/* Nodes from its own, within which a reach's water lies. */
enum { REACH_MARGIN = 2 };

enum { BATCH = 32 }; /* Nodes along a square whose ground is made at once. */

static bool touches(const cr_reach *reach, cr_rect area)
{
    if (!cr_rect_touches(reach->bounds, area))
        return false;
    for (size_t i = 0; i < reach->river.points.count; i++) {
        double half = cr_river_points(&reach->river)[i].width / 2;
        if (cr_rect_touches(cr_rect_around(cr_reach_place(reach, i), half), area))
            return true;
    }
    return false;
}

/* The words of what reaches are sorted by, from the least to the most significant. */
enum { LOW_ID, HIGH_ID, CATCHMENT, SORT_WORDS };

static uint32_t sort_word(const cr_reach *reach, int word)
{
    uint32_t bits;
    memcpy(&bits, &reach->river.catchment, sizeof bits);
    return word == CATCHMENT ? ~bits : (uint32_t)(reach->river.id >> 32 * word);
}

static craton_status sort_reaches(const cr_list *reaches, cr_list *order, cr_list *unsorted,
                                  craton_error *error)
{
    CR_TRY(cr_list_append(unsorted, reaches->items, reaches->count, error));
    for (uint32_t i = 0; i < reaches->count; i++)
        CR_TRY(cr_list_append(order, &(cr_keyed){.index = i}, 1, error));
    const cr_reach *const *given = unsorted->items;
    for (int word = 0; word < SORT_WORDS; word++) {
        cr_keyed *items = order->items;
        for (size_t i = 0; i < order->count; i++)
            items[i].key = sort_word(given[items[i].index], word);
        CR_TRY(cr_sort_keyed(order, error));
    }
    for (size_t i = 0; i < order->count; i++)
        ((const cr_reach **)reaches->items)[i] = given[((cr_keyed *)order->items)[i].index];
    return CRATON_OK;
}

static craton_status put_largest_first(const cr_list *reaches, craton_error *error)
{
    if (reaches->count < 2)
        return CRATON_OK;
    cr_list order = CR_LIST(reaches->context, cr_keyed);
    cr_list unsorted = CR_LIST(reaches->context, const cr_reach *);
    craton_status status = sort_reaches(reaches, &order, &unsorted, error);
    cr_list_release(&order);
    cr_list_release(&unsorted);
    return status;
}

/* The finest level under some nodes, and under the reaches that run a little way out of them. */
static craton_status prepare_ground(cr_query *query, cr_cell_box nodes)
{
    const uint32_t cells = 1U << CR_NODE_LEVELS;
    nodes = cr_box_grown(nodes, REACH_MARGIN);
    return cr_prepare_cells(query, query->world->finest_depth,
                            (cr_cell_box){nodes.left * cells, nodes.top * cells,
                                          nodes.columns * cells, nodes.rows * cells});
}

static craton_status search_nodes(cr_stream_network *network, cr_cell_box nodes, cr_rect area,
                                  cr_map *seen, cr_waters *waters)
{
    cr_query *query = network->cells.query;
    bool is_prepared = false;
    for (size_t i = 0; i < cr_box_count(nodes); i++) {
        if (cr_read_node(network, cr_box_cell(nodes, i)).stream == CR_NODE_EMPTY)
            continue;
        cr_cell head = cr_head_of(network, cr_box_cell(nodes, i));
        if (cr_map_find(seen, (uint64_t)head.x, (uint64_t)head.z) != CR_ABSENT)
            continue;
        CR_TRY(cr_map_put(seen, (uint64_t)head.x, (uint64_t)head.z, 0, query->error));
        const void *made = NULL;
        CR_TRY(network->cells.status);
        CR_TRY(cr_cache_find(&query->cache, cr_reach_key(head), &made));
        if (!made && !is_prepared)
            CR_TRY(prepare_ground(query, nodes));
        is_prepared = is_prepared || !made;
        const cr_reach *reach;
        CR_TRY(cr_read_reach(network, head, &reach));
        if (reach && touches(reach, area))
            CR_TRY(cr_list_append(reach->river.is_dry ? &waters->washes : &waters->reaches,
                                  (const void *)&reach, 1, query->error));
    }
    return CRATON_OK;
}

static craton_status find_reaches(cr_stream_network *network, cr_rect area, cr_map *seen,
                                  cr_waters *waters)
{
    const craton_endless_world *world = network->world;
    cr_cell_box box = cr_cells_under(world, cr_node_depth(world), area, REACH_MARGIN);
    for (uint32_t row = 0; row < box.rows; row += BATCH) {
        for (uint32_t column = 0; column < box.columns; column += BATCH) {
            cr_cell_box nodes = {box.left + column, box.top + row,
                                 CR_MIN(box.columns - column, (uint32_t)BATCH),
                                 CR_MIN(box.rows - row, (uint32_t)BATCH)};
            CR_TRY(search_nodes(network, nodes, area, seen, waters));
        }
    }
    CR_TRY(network->cells.status);
    CR_TRY(put_largest_first(&waters->reaches, network->cells.query->error));
    return put_largest_first(&waters->washes, network->cells.query->error);
}

static craton_status find_lakes(cr_stream_network *network, cr_rect area, cr_list *lakes)
{
    CR_TRY(cr_find_outlet_lakes(&network->cells, area, lakes));
    CR_TRY(cr_find_basins(network, area, lakes));
    const cr_lake **items = lakes->items;
    size_t kept = 0;
    for (size_t i = 0; i < lakes->count; i++)
        if (cr_rect_touches(items[i]->bounds, area))
            items[kept++] = items[i];
    lakes->count = kept;
    return CRATON_OK;
}

static cr_waters no_waters(craton_context *context)
{
    return (cr_waters){CR_LIST(context, const cr_reach *), CR_LIST(context, const cr_reach *),
                       CR_LIST(context, const cr_lake *)};
}

craton_status cr_find_reaches(cr_stream_network *network, cr_rect area, cr_waters *waters)
{
    craton_context *context = network->cells.query->context;
    *waters = no_waters(context);
    cr_map seen = {.context = context};
    craton_status status = find_reaches(network, area, &seen, waters);
    cr_map_release(&seen);
    return status == CRATON_OK ? network->cells.status : status;
}

craton_status cr_find_waters(cr_query *query, cr_rect area, cr_waters *waters)
{
    cr_stream_network network = cr_stream_network_begin(query);
    craton_status status = cr_find_reaches(&network, area, waters);
    if (status == CRATON_OK)
        status = find_lakes(&network, area, &waters->lakes);
    return cr_cell_reader_end(&network.cells, status);
}

void cr_waters_release(cr_waters *waters)
{
    cr_list_release(&waters->reaches);
    cr_list_release(&waters->washes);
    cr_list_release(&waters->lakes);
}

/* Storing */

static int32_t index_of(const cr_map *indices, uint64_t id, bool is_dry)
{
    uint32_t index = cr_map_find(indices, id, is_dry);
    return index == CR_ABSENT ? -1 : (int32_t)index;
}

static craton_status store_reach(const cr_reach *reach, const cr_map *indices, cr_river *copy,
                                 cr_vec2 origin, cr_water_bodies *bodies, craton_error *error)
{
    const cr_river *river = &reach->river;
    cr_list points = copy->points;
    *copy = *river;
    copy->points = points;
    copy->points.count = 0;
    CR_TRY(cr_list_append(&copy->points, river->points.items, river->points.count, error));
    cr_river_set_origin(copy, origin);
    copy->out_of = index_of(indices, reach->out_of, false);
    copy->into = index_of(indices, reach->into, false);
    if (river->is_dry && index_of(indices, reach->into, true) >= 0) {
        copy->end = CRATON_RIVER_ENDS_IN_WASH;
        copy->into = index_of(indices, reach->into, true);
    }
    return cr_river_store(copy, bodies, error);
}

static craton_status store(const cr_waters *waters, cr_map *indices, cr_river *copy, cr_vec2 origin,
                           cr_water_bodies *bodies, craton_error *error)
{
    for (size_t i = 0; i < waters->lakes.count; i++) {
        const cr_lake *lake = cr_lake_at(waters, i);
        cr_vec2 at = cr_vec2_sub(lake->at, origin);
        craton_lake record = {
            {(float)at.x, (float)lake->level, (float)at.z}, (float)lake->depth, (float)lake->area};
        CR_TRY(cr_list_append(&bodies->lakes, &record, 1, error));
        CR_TRY(cr_map_put(indices, lake->id, false, (uint32_t)i, error));
    }
    for (size_t i = 0; i < waters->reaches.count; i++)
        CR_TRY(cr_map_put(indices, cr_reach_at(waters, i)->river.id, false, (uint32_t)i, error));
    for (size_t i = 0; i < waters->washes.count; i++)
        CR_TRY(cr_map_put(indices, cr_wash_at(waters, i)->river.id, true, (uint32_t)i, error));
    for (size_t i = 0; i < waters->reaches.count; i++)
        CR_TRY(store_reach(cr_reach_at(waters, i), indices, copy, origin, bodies, error));
    for (size_t i = 0; i < waters->washes.count; i++)
        CR_TRY(store_reach(cr_wash_at(waters, i), indices, copy, origin, bodies, error));
    return CRATON_OK;
}

craton_status cr_store_waters(const cr_waters *waters, cr_vec2 origin, cr_water_bodies *bodies,
                              craton_error *error)
{
    cr_map indices = {.context = waters->lakes.context};
    cr_river copy = cr_river_begin(waters->lakes.context, 0);
    craton_status status = store(waters, &indices, &copy, origin, bodies, error);
    cr_list_release(&copy.points);
    cr_map_release(&indices);
    return status;
}

craton_status cr_store_reaches(cr_query *query, cr_rect area, cr_vec2 origin,
                               cr_water_bodies *bodies)
{
    cr_waters waters;
    cr_stream_network network = cr_stream_network_begin(query);
    craton_status status = cr_find_reaches(&network, area, &waters);
    status = cr_cell_reader_end(&network.cells, status);
    if (status == CRATON_OK)
        status = cr_store_waters(&waters, origin, bodies, query->error);
    cr_waters_release(&waters);
    return status;
}
