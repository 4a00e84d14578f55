#include "world/guided/water/lakes.h"

#include "core/sort.h"
#include "world/guided/run.h"
#include "world/guided/water/dams.h"
#include "world/water/names.h"

/* One of the twin's lakes that a guide has shrunk stays, down to this share of the least. */
static const double min_held_share = 0.25;

typedef struct chooser {
    const cr_guided_water *work;
    const cr_lake_params *params;
} chooser;

static bool is_dropped_at(const cr_guided_water *work, size_t sample)
{
    return work->twin_lakes[sample] && work->is_dropped[work->twin_lakes[sample] - 1];
}

static bool is_shaped(void *data, cr_basin basin)
{
    const cr_guided_water *work = ((const chooser *)data)->work;
    for (size_t i = 0; i < basin.count; i++)
        if (work->marks[basin.samples[i]] & CR_MARK_SHAPED)
            return !is_dropped_at(work, basin.samples[i]);
    return false;
}

/* Whether a guide has made the hollow, and not by way of shaping the ground for something else. */
static bool is_new_hollow(const cr_guided_water *work, cr_basin basin)
{
    const float *before = cr_heights(cr_world_unguided(work->world)->previous->heightmap);
    const float *after = cr_heights(work->twin_raster.heightmap);
    size_t filled_in_twin = 0;
    uint8_t marks = 0;
    for (size_t i = 0; i < basin.count; i++) {
        uint32_t sample = basin.samples[i];
        if (work->kept && work->kept[sample])
            return false;
        filled_in_twin += after[sample] > before[sample];
        uint32_t neighbors[8];
        for (size_t j = cr_samples_round(work->raster.heightmap, sample, neighbors); j-- > 0;)
            marks |= work->marks[neighbors[j]];
    }
    return (marks & CR_MARK_CHANGED) && !(marks & CR_MARK_FIXED) &&
           2 * filled_in_twin < basin.count;
}

static bool holds_lake(const cr_guided_water *work, const cr_lake_params *params, cr_basin basin)
{
    bool is_held = false;
    bool is_dropped = false;
    for (size_t i = 0; i < basin.count; i++) {
        is_dropped |= is_dropped_at(work, basin.samples[i]);
        is_held |= work->twin_lakes[basin.samples[i]] && !is_dropped_at(work, basin.samples[i]);
    }
    double share = is_held ? min_held_share : 1;
    if ((double)basin.lake.area < share * params->min_area ||
        (double)basin.lake.depth < share * params->min_depth)
        return false;
    uint64_t id = cr_planned_water_id(work->world, CR_PLACE_LAKE, cr_vec2_xz(basin.lake.position));
    if (cr_is_removal(cr_find_edit(work->world->guides, id)))
        return !cr_world_edit(work->world, id);
    /* Where a number of lakes was asked for, the twin has them all. */
    const craton_water_options *options = (const void *)work->world->options;
    return is_held || (!is_dropped && options->lakes < 0 && params->max_count > 0 &&
                       is_new_hollow(work, basin));
}

/* Every hollow is asked once. */
static bool is_kept(void *data, cr_basin basin)
{
    const chooser *choice = data;
    bool is_lake = holds_lake(choice->work, choice->params, basin);
    cr_warn_if_dammed(choice->work, basin, is_lake, choice->params->min_area);
    return is_lake;
}

static bool may_dig_oasis(const cr_guided_water *work, cr_vec2 site, double reach)
{
    const craton_heightmap *ground = work->raster.heightmap;
    cr_samples_box box = cr_samples_near(ground, site.x, site.z, reach);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t column = box.left; column <= box.right; column++) {
            size_t sample = row * ground->width + column;
            if ((work->marks[sample] & CR_MARK_FIXED) ||
                work->raster.water[sample] == CRATON_WATER_LAKE)
                return false;
        }
    }
    return !is_dropped_at(work, cr_sample_at(ground, site.x, site.z));
}

/* Each of the twin's lakes goes on as the largest that covers some of it. */
static craton_status find_origins(cr_guided_water *work, craton_error *error)
{
    size_t twins = work->twins.features.lake_count;
    uint32_t *heirs = cr_scratch_allocate(work->scratch, twins, sizeof *heirs, error);
    if (!heirs)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < twins; i++)
        heirs[i] = CR_ABSENT;
    for (size_t i = 0; i < work->network->count; i++) {
        uint32_t twin = work->twin_lakes[i];
        if (twin && !work->is_dropped[twin - 1] && work->raster.water[i] == CRATON_WATER_LAKE)
            heirs[twin - 1] = CR_MIN(heirs[twin - 1], work->bodies->lake_map[i]);
    }
    cr_lake_origin *origins = work->origins.items;
    for (uint32_t i = (uint32_t)twins; i-- > 0;)
        if (heirs[i] != CR_ABSENT && origins[heirs[i]].source == CR_ABSENT)
            origins[heirs[i]].twin = i;
    return CRATON_OK;
}

static craton_status add_pools(cr_guided_water *work, craton_error *error)
{
    cr_list *lakes = &work->bodies->lakes;
    while (work->origins.count < lakes->count)
        CR_TRY(cr_list_append(&work->origins, &(cr_lake_origin){CR_ABSENT, CR_ABSENT}, 1, error));
    const uint32_t *samples = work->pools.samples.items;
    for (size_t i = 0; i < work->pools.pools.count; i++) {
        const cr_filled_lake *pool = (const cr_filled_lake *)work->pools.pools.items + i;
        uint32_t source = ((const cr_dug_lake *)work->drawn.lakes.items)[pool->dug].source;
        for (size_t j = pool->first_sample; j < pool->first_sample + pool->sample_count; j++)
            work->bodies->lake_map[samples[j]] = (uint32_t)lakes->count;
        CR_TRY(cr_list_append(lakes, &pool->lake, 1, error));
        CR_TRY(cr_list_append(&work->origins, &(cr_lake_origin){CR_ABSENT, source}, 1, error));
    }
    return CRATON_OK;
}

typedef struct ranked_lake {
    craton_lake lake;
    cr_lake_origin origin;
    uint32_t rank;
} ranked_lake;

/* Largest first. */
static craton_status sort_lakes(const cr_guided_water *work, cr_list *ranks, craton_error *error)
{
    const craton_heightmap *ground = work->raster.heightmap;
    craton_lake *lakes = work->bodies->lakes.items;
    cr_lake_origin *origins = work->origins.items;
    size_t count = work->bodies->lakes.count;
    ranked_lake *old = cr_scratch_allocate(work->scratch, count, sizeof *old, error);
    if (!old)
        return CRATON_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        double samples = (double)lakes[i].area / (ground->spacing_x * ground->spacing_z);
        cr_keyed rank = {UINT32_MAX - (uint32_t)(samples + 0.5), i};
        old[i] = (ranked_lake){lakes[i], origins[i], 0};
        CR_TRY(cr_list_append(ranks, &rank, 1, error));
    }
    CR_TRY(cr_sort_keyed(ranks, error));
    for (uint32_t i = 0; i < count; i++) {
        ranked_lake *from = &old[((const cr_keyed *)ranks->items)[i].index];
        from->rank = i;
        lakes[i] = from->lake;
        origins[i] = from->origin;
    }
    for (size_t i = 0; i < work->network->count; i++)
        if (work->raster.water[i] == CRATON_WATER_LAKE)
            work->bodies->lake_map[i] = old[work->bodies->lake_map[i]].rank;
    return CRATON_OK;
}

craton_status cr_place_guided_lakes(cr_guided_water *work, const cr_lake_params *params,
                                    const cr_oasis_params *oases, float *filled,
                                    craton_error *error)
{
    for (size_t i = 0; i < work->held->oases.count; i++)
        if (may_dig_oasis(work, work->held->oases.sites[i], cr_oasis_reach(oases)))
            cr_dig_oasis(&work->raster, oases, work->held->oases.sites[i], filled);

    cr_lake_chooser choice = {is_shaped, is_kept, &(chooser){work, params}};
    cr_lake_params held = *params;
    held.max_count = SIZE_MAX;
    held.chooser = &choice;
    CR_TRY(cr_place_lakes(&work->raster, &held, filled, work->network->order, work->bodies, error));
    CR_TRY(add_pools(work, error));
    cr_list ranks = CR_LIST(work->scratch->context, cr_keyed);
    craton_status status = sort_lakes(work, &ranks, error);
    cr_list_release(&ranks);
    CR_TRY(status);
    return find_origins(work, error);
}
