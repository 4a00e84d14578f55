/* Grids of growing size find the land that is nearest to the origin. Round a few probes of it, well
 * apart, villages are scored by what a short walk from them meets, until one has it all. */
#include "endless/places/spawn_site.h"

#include "core/job.h"
#include "core/sort.h"
#include "endless/cover/colors.h"
#include "endless/land.h"
#include "endless/roads/links.h"
#include "endless/villages/layout.h"
#include "endless/villages/seats.h"
#include "endless/water/bodies.h"
#include "endless/water/ground.h"

static const struct grid {
    double reach;
    uint32_t side;
} grids[] = {{4000, 33}, {32000, 65}, {CR_SPAWN_SEARCH, 251}};

/* Metres. */
static const double probe_reach = 1200; /* Within which its villages are. */
static const double least_height = 2;
static const double walk =
    450; /* Along x and z from a seat. A gate is further from the far side. */
static const double setback = 5;

/* Of the dry ground, that is not of the commonest biome, for a change of country. */
static const double least_other_share = 0.25;

enum { MOST_PROBES = 12, COARSE_LOD = 3 };

/* What a village may have, as bits of its score. */
enum { HAS_CHANGE = 1, HAS_RIVER = 2, HAS_ROAD = 4, IS_VILLAGE = 8, HAS_ALL = 15 };

typedef struct search {
    cr_query query;
    cr_job job;
    cr_scratch memory;
    cr_list order;
    cr_vec2 probes[MOST_PROBES];
    size_t probe_count;
    unsigned score;
    cr_spawn_site best;
} search;

static bool is_varied(const cr_raster *raster)
{
    size_t counts[UINT8_MAX + 1] = {0};
    size_t dry = 0;
    size_t most = 0;
    for (size_t i = 0; i < cr_heightmap_count(raster->heightmap); i++) {
        if (cr_is_wet(raster, i))
            continue;
        dry++;
        counts[raster->biomes[i]]++;
        most = CR_MAX(most, counts[raster->biomes[i]]);
    }
    return (double)(dry - most) >= least_other_share * (double)dry;
}

static craton_status read_country(search *work, cr_window window, cr_raster *raster)
{
    CR_TRY(cr_natural_raster(&work->query, window, &work->memory, raster));
    raster->biomes =
        cr_scratch_allocate(&work->memory, cr_box_count(window.box), 1, work->query.error);
    return raster->biomes ? cr_read_cover(&work->query, window, raster) : CRATON_ERROR_MEMORY;
}

static craton_status score_surroundings(search *work, const cr_village_seat *seat, unsigned *score)
{
    cr_raster raster = {0};
    craton_status status =
        read_country(work, cr_window_over(cr_rect_around(seat->at, walk), COARSE_LOD), &raster);
    *score |= status == CRATON_OK && is_varied(&raster) ? HAS_CHANGE : 0;
    craton_heightmap_release(raster.heightmap);
    CR_TRY(status);
    cr_list links;
    status = cr_find_links(&work->query, cr_rect_around(seat->at, 0), 0, &links);
    for (size_t i = 0; i < 2 * links.count; i++)
        *score |= cr_link_at(&links, i / 2)->seats[i % 2].id == seat->id ? HAS_ROAD : 0;
    cr_list_release(&links);
    return status;
}

/* The higher end of the main street has the better view. */
static cr_vec2 outside_gate(const cr_endless_village *village)
{
    const craton_gate *gate = village->features.gates;
    if (village->features.gate_count < 2)
        return village->middle;
    gate += gate[1].position[1] > gate[0].position[1];
    cr_vec2 outward = {(double)gate->direction[0], (double)gate->direction[1]};
    return cr_vec2_step(cr_vec2_step(village->origin, cr_vec2_xz(gate->position), 1), outward,
                        setback);
}

static craton_status try_seat(search *work, const cr_village_seat *seat)
{
    cr_waters waters;
    craton_status status = cr_find_waters(&work->query, cr_rect_around(seat->at, walk), &waters);
    unsigned score = IS_VILLAGE | (waters.reaches.count > 0 ? HAS_RIVER : 0);
    cr_waters_release(&waters);
    if (status != CRATON_OK || (score | HAS_ROAD | HAS_CHANGE) <= work->score)
        return status;
    CR_TRY(score_surroundings(work, seat, &score));
    const cr_endless_village *village = NULL;
    if (score > work->score)
        CR_TRY(cr_get_village(&work->query, seat, &village));
    if (village) {
        work->score = score;
        work->best = (cr_spawn_site){true, true, outside_gate(village), village->middle};
    }
    return CRATON_OK;
}

static craton_status try_probe(search *work, cr_vec2 at)
{
    for (size_t i = 0; i < work->probe_count; i++)
        if (cr_vec2_distance(work->probes[i], at) < 2 * probe_reach)
            return CRATON_OK;
    work->probes[work->probe_count++] = at;
    cr_list seats;
    craton_status status = cr_find_seats(&work->query, cr_rect_around(at, probe_reach), &seats);
    for (size_t i = 0; i < seats.count && status == CRATON_OK && work->score != HAS_ALL; i++)
        status = try_seat(work, cr_seat_at(&seats, i));
    cr_list_release(&seats);
    CR_TRY(status);
    return cr_job_advance(&work->job, 1, work->query.error);
}

/* Coarse ground may be land where the true ground is not. */
static craton_status try_wild_ground(search *work, cr_vec2 at)
{
    cr_raster raster = {0};
    craton_status status = cr_natural_raster(&work->query, cr_window_over(cr_rect_around(at, 0), 0),
                                             &work->memory, &raster);
    if (status == CRATON_OK && !cr_is_wet(&raster, 0))
        work->best = (cr_spawn_site){.has_land = true, .at = at};
    craton_heightmap_release(raster.heightmap);
    return status;
}

static bool is_over(const search *work)
{
    return work->score == HAS_ALL || work->probe_count == MOST_PROBES;
}

static cr_vec2 place_in(struct grid grid, uint32_t sample)
{
    double spacing = 2 * grid.reach / (grid.side - 1);
    uint32_t row = sample / grid.side;
    return (cr_vec2){sample % grid.side * spacing - grid.reach, row * spacing - grid.reach};
}

static craton_status try_grid(search *work, struct grid grid)
{
    craton_error *error = work->query.error;
    uint32_t count = grid.side * grid.side;
    CR_TRY(cr_job_advance(&work->job, 0, error));
    float *heights = cr_scratch_allocate(&work->memory, count, sizeof *heights, error);
    if (!heights)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_read_land_grid(&work->query, place_in(grid, 0), 2 * grid.reach / (grid.side - 1),
                             grid.side, grid.side, heights));
    work->order.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        cr_keyed land = {(uint32_t)cr_vec2_distance(place_in(grid, i), (cr_vec2){0}), i};
        if ((double)heights[i] > least_height)
            CR_TRY(cr_list_append(&work->order, &land, 1, error));
    }
    CR_TRY(cr_sort_keyed(&work->order, error));
    for (size_t i = 0; i < work->order.count && !is_over(work); i++) {
        cr_vec2 at = place_in(grid, ((const cr_keyed *)work->order.items)[i].index);
        size_t before = work->probe_count;
        CR_TRY(try_probe(work, at));
        if (!work->best.has_land && work->probe_count > before)
            CR_TRY(try_wild_ground(work, at));
    }
    return CRATON_OK;
}

static craton_status choose(const craton_endless_world *world, cr_spawn_site *site,
                            craton_error *error)
{
    craton_context *context = world->object.context;
    search work = {.query = cr_query_begin(world, error),
                   .job = cr_job_begin(context, "choosing the spawn point", MOST_PROBES),
                   .memory = {.context = context},
                   .order = CR_LIST(context, cr_keyed)};
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < CR_COUNT(grids) && status == CRATON_OK && !is_over(&work); i++)
        status = try_grid(&work, grids[i]);
    *site = work.best;
    cr_query_end(&work.query);
    cr_scratch_release(&work.memory);
    cr_list_release(&work.order);
    return status;
}

/* Threads that ask together each choose the same, and all take the first that is finished. */
craton_status cr_get_spawn_site(const craton_endless_world *world, const cr_spawn_site **site,
                                craton_error *error)
{
    cr_spawn_site *_Atomic *kept = &((craton_endless_world *)world)->spawn_site;
    *site = atomic_load(kept);
    if (*site)
        return CRATON_OK;
    cr_spawn_site chosen;
    CR_TRY(choose(world, &chosen, error));
    cr_spawn_site *made = cr_allocate(world->object.context, 1, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *made = chosen;
    cr_spawn_site *none = NULL;
    if (!atomic_compare_exchange_strong(kept, &none, made))
        cr_free(made);
    *site = atomic_load(kept);
    return CRATON_OK;
}
