/* The forests stage: spaces the lattice of plants to fit the budget, and stores what grows on it.
 * vegetation/placement.h decides where each plant stands.
 *
 * A sparse trial counts how many would grow, and so how far to widen the lattice. That leaves fewer
 * gaps than removing plants afterwards. Where too few would fit to look like woods, as on a whole
 * elevation tile, most of the budget goes near villages and roads, and elsewhere the ground's
 * colour shows the woods. Plants are placed on the world as it was before its roads' fine grading
 * (world/rough_roads.h says why), and then corrected beside the roads that have changed since. */
#include "craton/world_forests.h"

#include "core/context.h"
#include "core/draw.h"
#include "heightmap/rescale.h"
#include "vegetation/forest_mask.h"
#include "vegetation/placement.h"
#include "vegetation/placement_near_people.h"
#include "vegetation/plant_chooser.h"
#include "vegetation/plant_instance.h"
#include "vegetation/plant_nodes.h"
#include "version1/species_choice.h"
#include "world/biomes.h"
#include "world/default_biomes.h"
#include "world/footprints.h"
#include "world/guided/forests.h"
#include "world/plants.h"
#include "world/rough_roads.h"

#define OPTIONS craton_forests_options
CR_OPTION_TABLE(forests, CR_INT(max_count, 60000, 0, 10000000), CR_OPTIONAL_DOUBLE(density, 0, 8),
                CR_DOUBLE(rocks, 1, 0, 100), CR_INT(tiles, 3, 1, 64),
                CR_OPTIONAL_SEED(seed))
#undef OPTIONS

static const double trial_candidates = 30000;
/* The widened lattice aims at this share of the budget, */
static const double budget_aim = 0.99;
/* and may always have this many candidates, however few of them grow. */
static const double free_candidates = 1e6;
/* Trees with this many times their area no longer look like a wood. */
static const double thinnest_wood = 4;
/* The share of the budget that is then spread over all the land. */
static const double wild_share = 0.08;

/* Replaces `plants`, a list of cr_placed_plant. */
static craton_status plant_whole_map(const cr_planter *planter, double cell_area, cr_list *plants,
                                     craton_error *error)
{
    cr_rect map = cr_raster_bounds(&planter->site.raster);
    cr_plant_lattice lattice = cr_plant_lattice_fit(map, cell_area);
    plants->count = 0;
    return cr_place_plants(planter, &lattice, map, plants, error);
}

static void thin_evenly(cr_list *plants, size_t most)
{
    cr_placed_plant *items = plants->items;
    size_t kept = 0;
    for (size_t i = 0; i < plants->count && kept < most; i++)
        if (cr_in_share(i, (double)most / (double)plants->count))
            items[kept++] = items[i];
    plants->count = kept;
}

/* The cell area at which about `budget` would grow, if `grown` did at `trial_area`. */
static double cell_area_for_budget(double map_area, double trial_area, size_t grown, size_t budget)
{
    double most = (double)CR_MAX(budget, 1);
    double fitting = budget_aim * trial_area * (double)grown / most;
    double most_candidates = (double)CR_MAX_CANDIDATES_PER_PLANT * most + free_candidates;
    return CR_MAX(fitting, map_area / most_candidates);
}

static craton_status plant_within_budget(const cr_planter *planter,
                                         const craton_forests_options *options, cr_list *plants,
                                         cr_plant_spacing *spacing, craton_error *error)
{
    cr_rect map = cr_raster_bounds(&planter->site.raster);
    double map_area = cr_rect_width(map) * cr_rect_depth(map);
    double density = options->density == CRATON_AUTO ? 1 : options->density;
    double wanted_area = CR_CLOSED_WOOD_AREA / density;
    double cell_area = CR_MAX(wanted_area, map_area / trial_candidates);
    CR_TRY(plant_whole_map(planter, cell_area, plants, error));

    size_t budget = (size_t)options->max_count;
    double wooded_area = (double)plants->count * cell_area;
    bool is_thin = wooded_area / wanted_area > thinnest_wood * (double)budget;
    size_t villages = planter->site.features.village_count;
    bool is_near_people = is_thin && villages > 0;
    size_t lattice_budget = is_near_people ? (size_t)(wild_share * (double)budget) : budget;
    if (cell_area > wanted_area) {
        cell_area = cell_area_for_budget(map_area, cell_area, plants->count, lattice_budget);
        cell_area = CR_MAX(cell_area, wanted_area);
        CR_TRY(plant_whole_map(planter, cell_area, plants, error));
    }
    *spacing = (cr_plant_spacing){
        .closed_area = wanted_area,
        .lattice_area = cell_area,
        .kept_share =
            (double)lattice_budget / (double)CR_MAX(plants->count, CR_MAX(lattice_budget, 1)),
        .wood_radius =
            is_thin ? cr_village_wood_radius(villages, budget, wanted_area * map_area / wooded_area)
                    : 0};

    double wanted_count = (double)plants->count * (cell_area / wanted_area);
    if (plants->count > lattice_budget)
        thin_evenly(plants, lattice_budget);
    if (is_near_people)
        CR_TRY(cr_place_plants_near_people(planter, wanted_area, budget, plants, error));
    if (options->density != CRATON_AUTO && wanted_count > (double)plants->count)
        cr_warn(plants->context,
                "that density asks for about %.0f plants and rocks, which were thinned to %zu. "
                "Raise max_count for more",
                wanted_count, plants->count);
    return CRATON_OK;
}

/* Version 1 has each plant's rotation seeded by its place in this list. */
static void key_by_index(const cr_planter *planter, cr_list *plants, uint64_t first_key)
{
    if (!planter->plants->has_version1_rules)
        return;
    cr_placed_plant *items = plants->items;
    for (size_t i = 0; i < plants->count; i++)
        items[i].key = first_key + i;
}

static void remove_crowded(const cr_planter *planter, cr_list *plants)
{
    cr_placed_plant *items = plants->items;
    size_t kept = 0;
    for (size_t i = 0; i < plants->count; i++)
        if (cr_plant_has_room(planter, &items[i]))
            items[kept++] = items[i];
    plants->count = kept;
}

/* Plants the strip that a road has left, as far as the budget goes. */
static craton_status plant_abandoned_roads(const cr_planter *rough, const cr_planter *final,
                                           double cell_area, size_t budget, cr_list *plants,
                                           craton_error *error)
{
    cr_list all = CR_LIST(plants->context, cr_placed_plant);
    craton_status status = plant_whole_map(final, cell_area, &all, error);
    key_by_index(final, &all, budget);
    const cr_placed_plant *items = all.items;
    for (size_t i = 0; i < all.count && status == CRATON_OK; i++)
        if (plants->count < budget && !cr_plant_has_room(rough, &items[i]))
            status = cr_list_append(plants, &items[i], 1, error);
    cr_list_release(&all);
    return status;
}

/* A planter on one view of the world, with what it points to. */
typedef struct planting_view {
    cr_planter planter;
    cr_clearance clearance;
    cr_plant_chooser chooser;
} planting_view;

static craton_status begin_view(const craton_world *world, const craton_world *with_biomes,
                                cr_scratch *work, planting_view *view, craton_error *error)
{
    const craton_forests_options *options = (const void *)world->options;
    view->planter = (cr_planter){.site = cr_world_site_with(world, with_biomes, work),
                                 .plants = world->style->plants,
                                 .clearance = &view->clearance,
                                 .seed = cr_stage_seed(world),
                                 .rocks = options->rocks};
    return cr_world_clearance(world, work, &view->clearance, error);
}

static craton_status begin_choosing(planting_view *view, craton_error *error)
{
    if (!view->planter.plants->has_version1_rules)
        return cr_plant_chooser_begin(&view->planter, &view->chooser, error);
    view->planter.choose = cr_version1_choose_plant;
    return CRATON_OK;
}

static craton_status place_plants(const craton_world *world, const craton_world *with_biomes,
                                  planting_view *rough, planting_view *final, cr_scratch *work,
                                  cr_list *plants, craton_error *error)
{
    const craton_forests_options *options = (const void *)world->options;
    if (options->density == 0)
        return CRATON_OK;
    craton_world rough_world;
    CR_TRY(cr_world_with_rough_roads(world, work, &rough_world, error));
    cr_plant_spacing *spacing = world->details;
    CR_TRY(begin_view(&rough_world, with_biomes, work, rough, error));
    if (world->style->plants->has_version1_rules)
        rough->planter.site.climate.foot =
            cr_land_foot(world, cr_heightmap_range(rough_world.heightmap).low);
    CR_TRY(begin_choosing(rough, error));
    CR_TRY(plant_within_budget(&rough->planter, options, plants, spacing, error));
    key_by_index(&rough->planter, plants, 0);

    CR_TRY(begin_view(world, with_biomes, work, final, error));
    final->planter.site.climate = rough->planter.site.climate;
    if (rough_world.heightmap != world->heightmap || rough_world.tin != world->tin)
        remove_crowded(&final->planter, plants);
    if (!cr_is_rerouted(world, &rough_world))
        return CRATON_OK;
    CR_TRY(begin_choosing(final, error));
    return plant_abandoned_roads(&rough->planter, &final->planter, spacing->lattice_area,
                                 (size_t)options->max_count, plants, error);
}

static craton_status store_plants(craton_world *world, const cr_list *list, craton_error *error)
{
    craton_buffer **instances = &world->arrays[CRATON_WORLD_PLANTS];
    craton_buffer **species = &world->arrays[CRATON_WORLD_SPECIES];
    CR_TRY(cr_buffer_create(list->context, list->count, sizeof(craton_instance), instances, error));
    CR_TRY(cr_buffer_create(list->context, list->count, 1, species, error));
    uint8_t *mask = cr_world_new_map(world, CRATON_WORLD_FOREST_MASK, 1, error);
    if (!mask)
        return CRATON_ERROR_MEMORY;
    const cr_placed_plant *plants = list->items;
    cr_raster raster = cr_world_raster(world);
    const cr_style_plants *style = world->style->plants;
    uint64_t seed = cr_stage_seed(world);
    for (size_t i = 0; i < list->count; i++) {
        ((craton_instance *)(*instances)->data)[i] =
            cr_plant_instance(&raster, style, seed, &plants[i]);
        ((uint8_t *)(*species)->data)[i] = (uint8_t)plants[i].species;
    }
    cr_draw_forest_mask(&raster, style, plants, list->count, mask);
    return CRATON_OK;
}

static craton_status plant_guided(craton_world *world, const craton_world *with_biomes,
                                  craton_error *error)
{
    cr_scratch work = {.context = world->object.context};
    planting_view view = {0};
    craton_status status = begin_view(world, with_biomes, &work, &view, error);
    if (status == CRATON_OK)
        status = begin_choosing(&view, error);
    if (status == CRATON_OK)
        status = cr_plant_guided_world(world, cr_world_unguided(world), &view.planter, error);
    cr_plant_chooser_release(&view.chooser);
    cr_scratch_release(&work);
    return status;
}

static craton_status plant(craton_world *world, const craton_world *with_biomes,
                           craton_error *error)
{
    cr_scratch work = {.context = world->object.context};
    cr_list plants = CR_LIST(work.context, cr_placed_plant);
    planting_view rough = {0};
    planting_view final = {0};
    craton_status status = place_plants(world, with_biomes, &rough, &final, &work, &plants, error);
    if (status == CRATON_OK)
        status = store_plants(world, &plants, error);
    cr_plant_chooser_release(&rough.chooser);
    cr_plant_chooser_release(&final.chooser);
    cr_list_release(&plants);
    cr_scratch_release(&work);
    return status;
}

static craton_status add_to_scene(const craton_world *own, const craton_world *whole,
                                  craton_scene *scene, craton_error *error)
{
    const craton_forests_options *options = (const void *)own->options;
    cr_raster raster = cr_world_raster(own);
    cr_plant_set plants = cr_world_plants(whole); /* Later stages may have felled some. */
    uint8_t *variants = cr_allocate(own->object.context, plants.count, 1, error);
    if (!variants)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < plants.count; i++)
        variants[i] =
            cr_plant_variant(&plants.instances[i], &plants.style->species[plants.species[i]]);
    plants.variants = variants;
    craton_status status = cr_add_plant_nodes(&raster, &plants, (uint32_t)options->tiles,
                                              cr_stage_seed(own), scene, error);
    cr_free(variants);
    return status;
}

static craton_status run(craton_world *world, craton_error *error)
{
    if (cr_world_unguided(world))
        return cr_run_with_biomes(world, plant_guided, error);
    cr_plant_spacing *spacing = cr_allocate(world->object.context, 1, sizeof *spacing, error);
    if (!spacing)
        return CRATON_ERROR_MEMORY;
    *spacing = (cr_plant_spacing){0};
    world->details = spacing;
    return cr_run_with_biomes(world, plant, error);
}

const cr_stage cr_forests_stage = {
    .info = {.id = CRATON_STAGE_FORESTS, .name = "forests", .table = &forests_table},
    .memory = {.kept = 1, .peak = 1},
    .run = run,
    .add_to_scene = add_to_scene,
    .release = cr_free,
};

craton_status craton_world_add_forests(const craton_world *world,
                                       const craton_forests_options *options, craton_world **result,
                                       craton_error *error)
{
    return cr_world_apply(world, &cr_forests_stage, options, result, error);
}
