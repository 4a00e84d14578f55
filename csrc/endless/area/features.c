/* An area's features. Its square is cut into blocks, which are listed on several threads. Their
 * records are then joined in the order of their ids, each once. */
#include "core/number.h"
#include "core/options.h"
#include "core/sort.h"
#include "endless/area/pieces.h"
#include "endless/area/records.h"
#include "endless/places.h"

#include <string.h>

/* Metres along the side of a block, and of the largest square whose layers are all held at once. */
static const double block_size = 1536;
static const double most_held_size = 6000;

/* A record starts with its id. Its `spans` are the offsets of its first part and their count. */
typedef struct feature_kind {
    const char *stage;
    cr_record_lister *list;
    craton_area_array first_array;
    size_t sizes[CR_AREA_FEATURE_LISTS];
    size_t spans[CR_AREA_FEATURE_LISTS];
} feature_kind;

static const feature_kind kinds[CR_AREA_FEATURE_KINDS] = {
    {"tracing rivers",
     cr_list_river_records,
     CRATON_AREA_RIVERS,
     {sizeof(craton_area_river), sizeof(craton_area_waypoint)},
     {0, offsetof(craton_area_river, first_point)}},
    {"finding lakes", cr_list_lake_records, CRATON_AREA_LAKES, {sizeof(craton_area_lake)}, {0}},
    {"founding villages",
     cr_list_village_records,
     CRATON_AREA_VILLAGES,
     {sizeof(craton_area_village), sizeof(craton_area_plot), sizeof(craton_area_gate)},
     {0, offsetof(craton_area_village, first_plot), offsetof(craton_area_village, first_gate)}},
    {"routing roads",
     cr_list_road_records,
     CRATON_AREA_ROADS,
     {sizeof(craton_area_road), sizeof(craton_area_waypoint)},
     {0, offsetof(craton_area_road, first_point)}},
    {"routing roads",
     cr_list_bridge_records,
     CRATON_AREA_BRIDGES,
     {sizeof(craton_area_bridge)},
     {0}},
    {"finding places", cr_find_places, CRATON_AREA_PLACES, {sizeof(craton_place)}, {0}}};

typedef cr_list list_set[CR_AREA_FEATURE_LISTS];

typedef struct found_record {
    uint64_t id;
    const char *record;
    const cr_list *lists; /* Its block's. */
} found_record;

typedef struct listing {
    const feature_kind *kind;
    cr_rect square;
    size_t across;    /* Blocks. */
    list_set *blocks; /* After theirs comes the set that they are joined in. */
    cr_list found;    /* found_record */
    cr_list order;    /* cr_keyed */
    craton_error *error;
} listing;

static double border_at(double low, double high, size_t index, size_t count)
{
    return index == count ? high : low + (high - low) * (double)index / (double)count;
}

static craton_status list_block(cr_query *query, size_t index, void *data)
{
    const listing *work = data;
    cr_rect all = work->square;
    size_t column = index % work->across;
    size_t row = index / work->across;
    cr_rect block = {border_at(all.west, all.east, column, work->across),
                     border_at(all.north, all.south, row, work->across),
                     border_at(all.west, all.east, column + 1, work->across),
                     border_at(all.north, all.south, row + 1, work->across)};
    return work->kind->list(query, block, work->blocks[index]);
}

static craton_status gather(listing *work, const cr_list *lists)
{
    for (size_t i = 0; i < lists->count; i++) {
        found_record found = {0, (const char *)lists->items + i * lists->item_size, lists};
        memcpy(&found.id, found.record, sizeof found.id);
        cr_keyed keyed = {(uint32_t)found.id, (uint32_t)work->found.count};
        CR_TRY(cr_list_append(&work->found, &found, 1, work->error));
        CR_TRY(cr_list_append(&work->order, &keyed, 1, work->error));
    }
    return CRATON_OK;
}

/* By the low half of each id, and then by the high half, since the sort is stable. */
static craton_status sort_by_id(listing *work)
{
    CR_TRY(cr_sort_keyed(&work->order, work->error));
    const found_record *found = work->found.items;
    cr_keyed *order = work->order.items;
    for (size_t i = 0; i < work->order.count; i++)
        order[i].key = (uint32_t)(found[order[i].index].id >> 32);
    return cr_sort_keyed(&work->order, work->error);
}

static craton_status copy_record(const listing *work, const found_record *found, cr_list *joined)
{
    CR_TRY(cr_list_append(joined, found->record, 1, work->error));
    char *record = (char *)joined->items + (joined->count - 1) * joined->item_size;
    for (size_t part = 1; part < CR_AREA_FEATURE_LISTS && work->kind->sizes[part] > 0; part++) {
        uint32_t span[2];
        memcpy(span, record + work->kind->spans[part], sizeof span);
        const cr_list *from = &found->lists[part];
        uint32_t first = (uint32_t)joined[part].count;
        memcpy(record + work->kind->spans[part], &first, sizeof first);
        if (span[1] > 0)
            CR_TRY(cr_list_append(&joined[part],
                                  (const char *)from->items + span[0] * from->item_size, span[1],
                                  work->error));
    }
    return CRATON_OK;
}

static craton_status list_and_join(const craton_area *area, listing *work, cr_feature_buffers *made)
{
    size_t count = work->across * work->across;
    cr_piece_work pieces = {work->kind->stage, count, list_block, work,
                            cr_rect_width(work->square) > most_held_size};
    CR_TRY(cr_run_pieces(area->world, pieces, work->error));
    for (size_t i = 0; i < count; i++)
        CR_TRY(gather(work, work->blocks[i]));
    CR_TRY(sort_by_id(work));
    const found_record *found = work->found.items;
    const cr_keyed *order = work->order.items;
    cr_list *joined = work->blocks[count];
    for (size_t i = 0; i < work->order.count; i++)
        if (i == 0 || found[order[i].index].id != found[order[i - 1].index].id)
            CR_TRY(copy_record(work, &found[order[i].index], joined));
    for (size_t i = 0; i < CR_AREA_FEATURE_LISTS && work->kind->sizes[i] > 0; i++)
        CR_TRY(cr_list_to_buffer(&joined[i], &made->lists[i], work->error));
    return CRATON_OK;
}

static craton_status list_kind(const craton_area *area, const feature_kind *kind,
                               cr_feature_buffers *made, craton_error *error)
{
    craton_context *context = area->object.context;
    listing work = {.kind = kind,
                    .square = area->square,
                    .across = (size_t)ceil(cr_rect_width(area->square) / block_size),
                    .found = CR_LIST(context, found_record),
                    .order = CR_LIST(context, cr_keyed),
                    .error = error};
    size_t sets = work.across * work.across + 1;
    work.blocks = cr_allocate(context, sets, sizeof *work.blocks, error);
    if (!work.blocks)
        return CRATON_ERROR_MEMORY;
    for (size_t set = 0; set < sets; set++)
        for (size_t i = 0; i < CR_AREA_FEATURE_LISTS; i++)
            work.blocks[set][i] = (cr_list){.context = context, .item_size = kind->sizes[i]};
    craton_status status = list_and_join(area, &work, made);
    for (size_t set = 0; set < sets; set++)
        for (size_t i = 0; i < CR_AREA_FEATURE_LISTS; i++)
            cr_list_release(&work.blocks[set][i]);
    cr_free(work.blocks);
    cr_list_release(&work.found);
    cr_list_release(&work.order);
    return status;
}

static craton_status make_kind(const craton_area *area, size_t kind, craton_error *error)
{
    cr_feature_buffers *_Atomic *kept = &((craton_area *)area)->features[kind];
    if (atomic_load(kept))
        return CRATON_OK;
    cr_feature_buffers *made = cr_allocate(area->object.context, 1, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *made = (cr_feature_buffers){{0}};
    craton_status status = list_kind(area, &kinds[kind], made, error);
    cr_feature_buffers *none = NULL;
    if (status != CRATON_OK || !atomic_compare_exchange_strong(kept, &none, made))
        cr_feature_buffers_free(made);
    return status;
}

craton_status craton_area_features(const craton_area *area, craton_area_array array,
                                   craton_buffer **items, craton_error *error)
{
    CR_REQUIRE_RESULT(items, error);
    CR_REQUIRE(area, error);
    CR_TRY(cr_check_range("array", array, 0, CRATON_AREA_PLACES, error));
    double size = floor(cr_rect_width(area->square) + 0.5);
    if (size > CRATON_MAX_AREA_FEATURES_SIZE)
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "an area of %s m is past the limit of %d m for listing features; ask "
                       "smaller areas, in which each has the same id",
                       cr_format_double(size).text, CRATON_MAX_AREA_FEATURES_SIZE);
    size_t kind = CR_AREA_FEATURE_KINDS - 1;
    while (kinds[kind].first_array > array)
        kind--;
    CR_TRY(make_kind(area, kind, error));
    const cr_feature_buffers *made = atomic_load(&((craton_area *)area)->features[kind]);
    craton_buffer_retain(*items = made->lists[array - kinds[kind].first_array]);
    return CRATON_OK;
}
