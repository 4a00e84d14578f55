/* Method. A density under 1 keeps that share of the plants that are there. One over 1 runs the
 * style's rules again on a lattice of its own, and takes the chosen species from what grows, so
 * they keep their habits. A single species also gets a second lattice that heeds no rule, wherever
 * none of it grows nearby. Each paint then settles the fate of all that it covers, whatever earlier
 * ones said. Every draw is keyed by a position, so no plant depends on a far one. */
#include "vegetation/plant_paint.h"

#include "core/draw.h"
#include "core/job.h"
#include "vegetation/placement.h"
#include "vegetation/plant_chooser.h"
#include "vegetation/plant_instance.h"

/* The share of a closed wood that a stand fills, and that each unit of density over 1 plants. */
static const double stand_share = 0.92, planted_share = 0.25;
/* In sides of a cell: no more is planted this near to where the species grows by its rule. */
static const double native_reach = 2;
/* Metres between the feet of an added plant and another. */
static const double least_gap = 0.3;
/* Rise over run. Only rocks are planted on steeper ground. */
static const double steepest_soil = 1.2;
/* Bounds the work of one paint, for each plant that may be added. */
static const double most_candidates_per_plant = 20;
/* A lattice is shifted by up to this many metres, so that no two have the same draws. */
static const double lattice_shift = 1e4;
static const double most_index_cells_along = 512;

typedef struct origin {
    cr_paint *paint; /* That added it, or NULL, */
    uint16_t order;  /* and its order, or 0. */
    bool is_planted; /* Against its rule. */
    bool is_gone;
} origin;

typedef struct painter {
    const cr_plant_painting *job;
    cr_site site;
    cr_list *plants;
    size_t native_count;
    cr_list origins; /* One for each plant. */
    cr_list found;   /* The indices of some of them, as uint32_t. */
    cr_spatial_hash index;
    double widest_foot;
} painter;

static double draw_at(uint64_t seed, const char *label, cr_vec2 at)
{
    craton_random random = cr_stream(seed, label, cr_hash_position(at));
    return craton_random_uniform(&random);
}

static uint16_t ground_order(const painter *work, cr_vec2 position)
{
    cr_vec2 at = cr_raster_to_local(&work->site.raster, position);
    const uint16_t *painted = work->site.painted;
    return painted ? painted[cr_sample_at(work->site.raster.heightmap, at.x, at.z)] : 0;
}

/* Keeps those of `found` that the paint covers. A later paint of the ground hides it. */
static craton_status keep_covered(painter *work, const cr_paint_sampler *sampler,
                                  craton_error *error)
{
    const cr_paint *paint = sampler->paint;
    const cr_placed_plant *plants = work->plants->items;
    uint32_t *found = work->found.items;
    size_t kept = 0;
    for (size_t first = 0; first < work->found.count; first += CR_PAINT_BATCH) {
        size_t count = CR_MIN(work->found.count - first, (size_t)CR_PAINT_BATCH);
        cr_vec2 places[CR_PAINT_BATCH];
        float cover[CR_PAINT_BATCH];
        for (size_t i = 0; i < count; i++)
            places[i] = plants[found[first + i]].position;
        bool is_ground = cr_paints_ground(paint->target);
        if (!is_ground)
            CR_TRY(cr_paint_cover(sampler, places, count, cover, error));
        for (size_t i = 0; i < count; i++) {
            uint16_t under = ground_order(work, places[i]);
            if (is_ground ? under == paint->order
                          : under < paint->order &&
                                draw_at(paint->seed, "cover", places[i]) < (double)cover[i])
                found[kept++] = found[first + i];
        }
    }
    work->found.count = kept;
    return CRATON_OK;
}

static cr_rect in_world(const painter *work, cr_rect local)
{
    cr_vec2 by = work->site.raster.origin;
    return (cr_rect){local.west + by.x, local.north + by.z, local.east + by.x, local.south + by.z};
}

/* A planter that grows one species everywhere. */
typedef struct sower {
    cr_planter planter;
    int32_t species;
} sower;

static bool sow(const cr_planter *planter, craton_random *random, cr_placed_plant *plant)
{
    plant->species = ((const sower *)planter)->species;
    const cr_species *species = &planter->plants->species[plant->species];
    plant->scale = cr_between(random, species->scale_range[0], species->scale_range[1]);
    const cr_raster *raster = &planter->site.raster;
    cr_vec2 slope = cr_surface_gradient_at(raster, cr_raster_to_local(raster, plant->position), 1);
    return cr_is_wild_land(raster, plant->position) &&
           (species->kind == CR_PLANT_ROCK || cr_norm(slope.x, slope.z) < steepest_soil);
}

/* Gives a sown plant the size that its rule asks for. It may then have no room. */
static craton_status resize_sown(const painter *work, cr_placed_plant *plants, size_t count,
                                 craton_error *error)
{
    const cr_planter *planter = work->job->planter;
    cr_plant_chooser *chooser = planter->chooser;
    if (!chooser || chooser->scales.count == 0)
        return CRATON_OK;
    for (size_t first = 0; first < count; first += CR_PLANT_QUEUE_SIZE) {
        size_t batch = CR_MIN(count - first, (size_t)CR_PLANT_QUEUE_SIZE);
        for (size_t i = 0; i < batch; i++)
            chooser->places[i] = plants[first + i].position;
        CR_TRY(cr_rule_set_at(&chooser->scales, 0, chooser->places, batch, chooser->values, error));
        for (size_t i = 0; i < batch; i++) {
            cr_placed_plant *plant = &plants[first + i];
            float by_rule = chooser->values[i * chooser->scales.count + (size_t)plant->species];
            plant->scale = cr_clamp(plant->scale * (double)by_rule, CR_LEAST_SCALE, CR_MOST_SCALE);
            if (!cr_plant_has_room(planter, plant))
                plant->species = CR_NO_SPECIES;
        }
    }
    return CRATON_OK;
}

/* Adds what grows on a lattice with `share` of a closed wood's candidates, over the paint's bounds.
 */
static craton_status grow(painter *work, const cr_paint_sampler *sampler, double share,
                          bool is_planted, craton_error *error)
{
    cr_paint *paint = sampler->paint;
    cr_rect area = sampler->bounds;
    if (share <= 0)
        return CRATON_OK;
    double wanted_area = work->job->cell_area / share;
    double least_area = cr_rect_width(area) * cr_rect_depth(area) /
                        (most_candidates_per_plant * (double)(work->job->most_added + 1));
    paint->is_thinned |= least_area > wanted_area;
    cr_plant_lattice lattice =
        cr_plant_lattice_fit(work->job->frame, CR_MAX(wanted_area, least_area));
    if (lattice.columns == 0)
        return CRATON_OK;
    craton_random random = cr_stream(paint->seed, "lattice", is_planted);
    double east = cr_jitter(&random, lattice_shift);
    double south = cr_jitter(&random, lattice_shift);
    cr_rect frame = lattice.frame;
    lattice.frame =
        (cr_rect){frame.west + east, frame.north + south, frame.east + east, frame.south + south};

    sower single = {*work->job->planter, (int32_t)paint->target.index};
    single.planter.chooser = NULL;
    single.planter.choose = sow;
    size_t first = work->plants->count;
    CR_TRY(cr_place_plants(is_planted ? &single.planter : work->job->planter, &lattice,
                           in_world(work, area), work->plants, error));
    if (!is_planted || work->plants->count == first)
        return CRATON_OK;
    return resize_sown(work, (cr_placed_plant *)work->plants->items + first,
                       work->plants->count - first, error);
}

static bool is_among(uint64_t species, const cr_placed_plant *plant)
{
    return plant->species != CR_NO_SPECIES && species >> plant->species & 1;
}

/* Of what grows, keeps the paint's species where it covers, as far as the budget goes. */
static craton_status add_plants(painter *work, const cr_paint_sampler *sampler, double share,
                                bool is_planted, craton_error *error)
{
    cr_paint *paint = sampler->paint;
    size_t first = work->plants->count;
    CR_TRY(grow(work, sampler, share, is_planted, error));
    cr_placed_plant *plants = work->plants->items;
    work->found.count = 0;
    for (size_t i = first; i < work->plants->count; i++)
        if (is_among(paint->target.species, &plants[i]))
            CR_TRY(cr_list_append(&work->found, &(uint32_t){(uint32_t)i}, 1, error));
    CR_TRY(keep_covered(work, sampler, error));

    size_t room = work->job->most_added - (first - work->native_count);
    paint->is_thinned |= work->found.count > room;
    work->plants->count = first;
    for (size_t i = 0; i < work->found.count && work->plants->count < first + room; i++) {
        if (work->found.count > room && !cr_in_share(i, (double)room / (double)work->found.count))
            continue;
        plants[work->plants->count++] = plants[((const uint32_t *)work->found.items)[i]];
        CR_TRY(cr_list_append(&work->origins, &(origin){paint, paint->order, is_planted, false}, 1,
                              error));
    }
    return CRATON_OK;
}

static bool is_stand(const cr_paint *paint)
{
    return paint->density == CRATON_AUTO;
}

static craton_status thicken(painter *work, const cr_paint_sampler *sampler, craton_error *error)
{
    const cr_paint *paint = sampler->paint;
    if (is_stand(paint))
        return add_plants(work, sampler, stand_share, true, error);
    CR_TRY(add_plants(work, sampler, paint->density - 1, false, error));
    if (paint->target.kind != CR_PAINT_SPECIES)
        return CRATON_OK;
    return add_plants(work, sampler, planted_share * (paint->density - 1), true, error);
}

static craton_status thin(painter *work, const cr_paint_sampler *sampler, craton_error *error)
{
    cr_paint *paint = sampler->paint;
    const craton_style *style = paint->style;
    uint64_t species = paint->target.species;
    if (is_stand(paint))
        species = cr_species_of_kind(style, style->plants->species[paint->target.index].kind);
    const cr_placed_plant *plants = work->plants->items;
    origin *origins = work->origins.items;
    work->found.count = 0;
    cr_spatial_query query =
        cr_spatial_query_begin(&work->index, in_world(work, sampler->bounds), 1);
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);)
        if (origins[i].order < paint->order && is_among(species, &plants[i]))
            CR_TRY(cr_list_append(&work->found, &i, 1, error));
    CR_TRY(keep_covered(work, sampler, error));
    const uint32_t *found = work->found.items;
    for (size_t i = 0; i < work->found.count; i++)
        origins[found[i]].is_gone = origins[found[i]].order > 0 || is_stand(paint) ||
                                    draw_at(work->job->planter->seed, "thinning",
                                            plants[found[i]].position) >= paint->density;
    paint->effect += work->found.count;
    return CRATON_OK;
}

typedef craton_status paint_step(painter *work, const cr_paint_sampler *sampler,
                                 craton_error *error);

static craton_status each_paint(painter *work, paint_step *step, craton_error *error)
{
    cr_job job = cr_job_begin(work->plants->context, "painting plants", work->job->paint_count);
    for (size_t i = 0; i < work->job->paint_count; i++) {
        cr_paint *paint = &work->job->paints[i];
        if (!cr_sets_density(paint))
            continue;
        cr_paint_sampler sampler;
        craton_status status = cr_paint_sampler_begin(&work->site, paint, &sampler, error);
        if (status == CRATON_OK && sampler.is_on_raster)
            status = step(work, &sampler, error);
        cr_paint_sampler_release(&sampler);
        CR_TRY(status);
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    return CRATON_OK;
}

static double foot_of(const painter *work, const cr_placed_plant *plant)
{
    return work->job->planter->plants->species[plant->species].shape.foot_radius * plant->scale;
}

static craton_status build_index(painter *work, craton_error *error)
{
    cr_rect bounds = cr_raster_bounds(&work->site.raster);
    double side = CR_MAX(cr_rect_width(bounds), cr_rect_depth(bounds));
    double cell = CR_MAX(sqrt(work->job->cell_area), side / most_index_cells_along);
    uint32_t cells = (uint32_t)ceil(side / cell) + 2;
    work->index = cr_spatial_hash_begin(cell, cells, cells);
    CR_TRY(cr_spatial_hash_allocate(&work->index, work->plants->count, work->site.work, error));
    const cr_placed_plant *plants = work->plants->items;
    for (uint32_t i = 0; i < work->plants->count; i++) {
        cr_spatial_hash_insert(&work->index, i, cr_rect_around(plants[i].position, 0), 1);
        work->widest_foot = CR_MAX(work->widest_foot, foot_of(work, &plants[i]));
    }
    return CRATON_OK;
}

/* Whether an added plant must give way to one that came before it. */
static bool is_crowded(const painter *work, uint32_t added)
{
    const cr_placed_plant *plants = work->plants->items;
    const origin *origins = work->origins.items;
    const cr_placed_plant *plant = &plants[added];
    double gap = foot_of(work, plant) + least_gap;
    double native_gap = origins[added].is_planted ? native_reach * sqrt(work->job->cell_area) : 0;
    cr_rect near = cr_rect_around(plant->position, CR_MAX(gap + work->widest_foot, native_gap));
    cr_spatial_query query = cr_spatial_query_begin(&work->index, near, 1);
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);) {
        if (i >= added || origins[i].is_gone)
            continue;
        double distance = cr_vec2_distance(plants[i].position, plant->position);
        bool is_native = i < work->native_count && plants[i].species == plant->species;
        if (distance < gap + foot_of(work, &plants[i]) || (is_native && distance < native_gap))
            return true;
    }
    return false;
}

static craton_status paint_all(painter *work, craton_error *error)
{
    for (size_t i = 0; i < work->native_count; i++)
        CR_TRY(cr_list_append(&work->origins, &(origin){0}, 1, error));
    CR_TRY(each_paint(work, thicken, error));
    CR_TRY(build_index(work, error));
    CR_TRY(each_paint(work, thin, error));
    origin *origins = work->origins.items;
    for (size_t i = work->native_count; i < work->plants->count; i++) {
        origins[i].paint->effect++;
        origins[i].is_gone = origins[i].is_gone || is_crowded(work, (uint32_t)i);
    }
    cr_placed_plant *plants = work->plants->items;
    for (size_t i = 0; i < work->plants->count; i++)
        if (origins[i].is_gone)
            plants[i].species = CR_NO_SPECIES;
    return CRATON_OK;
}

craton_status cr_paint_plants(const cr_plant_painting *painting, cr_list *plants,
                              craton_error *error)
{
    bool has_work = false;
    for (size_t i = 0; i < painting->paint_count; i++)
        has_work |= cr_sets_density(&painting->paints[i]);
    if (!has_work)
        return CRATON_OK;
    painter work = {.job = painting,
                    .site = painting->planter->site,
                    .plants = plants,
                    .native_count = plants->count,
                    .origins = CR_LIST(plants->context, origin),
                    .found = CR_LIST(plants->context, uint32_t)};
    craton_status status = paint_all(&work, error);
    cr_list_release(&work.origins);
    cr_list_release(&work.found);
    return status;
}
