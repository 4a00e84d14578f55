/* Method. The twin's plants are held wherever the surface is the twin's. The rest is planted on the
 * twin's lattice, so a plant comes up as before unless its own ground has changed. Since the twin
 * has spent the budget, guides may take the world to twice `max_count`. */
#include "world/guided/forests.h"

#include "core/context.h"
#include "core/draw.h"
#include "craton/world_forests.h"
#include "vegetation/placement.h"
#include "vegetation/plant_instance.h"
#include "vegetation/plant_paint.h"
#include "world/guided/changes.h"
#include "world/guided/paint.h"
#include "world/guided/run.h"
#include "world/plants.h"

/* Metres from a change within which a plant may gain or lose its room or its hedge. */
static const double change_reach = 25;
/* A village's wood thins out to this many times its radius, and the largest's is this much wider.
 */
static const double wood_rim = 1.4, capital_wood = 2;

typedef struct replanting {
    const craton_world *twin;
    const cr_planter *planter;
    const cr_plant_spacing *spacing;
    size_t max_count;
    cr_changes changes;
    cr_list plants;    /* cr_placed_plant */
    size_t held_count; /* They come first, and the key of each is its index in the twin. */
    cr_list paints;
} replanting;

static craton_status hold_plants(replanting *work, craton_error *error)
{
    cr_plant_set old = cr_world_plants(work->twin);
    for (size_t i = 0; i < old.count; i++) {
        cr_placed_plant plant = {cr_vec2_xz(old.instances[i].position), old.species[i],
                                 (double)old.instances[i].scale[0], i};
        if (!cr_changes_at(&work->changes, plant.position))
            CR_TRY(cr_list_append(&work->plants, &plant, 1, error));
    }
    work->held_count = work->plants.count;
    return CRATON_OK;
}

static bool stands_at(const craton_settlement *village, cr_vec2 at)
{
    return cr_vec2_distance(cr_vec2_xz(village->position), at) == 0;
}

/* The twin's village in the same place, or NULL. */
static const craton_settlement *twin_of(const cr_features *twin, const craton_settlement *village)
{
    for (size_t i = 0; i < twin->village_count; i++)
        if (stands_at(&twin->villages[i], cr_vec2_xz(village->position)))
            return &twin->villages[i];
    return NULL;
}

static double wood_radius_of(const replanting *work, const craton_settlement *village)
{
    cr_features twin = cr_world_features(work->twin);
    const craton_settlement *same = twin_of(&twin, village);
    for (size_t i = 0; same && i < twin.village_count; i++)
        if (twin.villages[i].houses > same->houses)
            same = NULL;
    /* The village's own ground takes none of its share. */
    return cr_norm(work->spacing->wood_radius * (same ? capital_wood : 1), (double)village->radius);
}

static cr_rect wood_bounds(const replanting *work, const craton_settlement *village)
{
    return cr_rect_around(cr_vec2_xz(village->position), wood_rim * wood_radius_of(work, village));
}

/* The chance that a plant is part of the wood round a village. */
static double wood_share(const replanting *work, const craton_settlement *village, double radius,
                         cr_vec2 at)
{
    double gap;
    if (cr_nearest_village(&work->planter->site.features, at, &gap) != village)
        return 0;
    return cr_smoothstep(wood_rim * radius, radius,
                         cr_vec2_distance(cr_vec2_xz(village->position), at));
}

/* Plants the changed part of `area` on the map's lattice, or as the wood round a village. */
static craton_status plant_area(replanting *work, cr_rect area, const craton_settlement *village,
                                craton_error *error)
{
    if (area.west >= area.east || area.north >= area.south)
        return CRATON_OK;
    cr_rect map = cr_raster_bounds(&work->planter->site.raster);
    double cell_area = village ? work->spacing->closed_area : work->spacing->lattice_area;
    cr_plant_lattice lattice = cr_plant_lattice_fit(map, cell_area);
    area = cr_rect_expand(area, sqrt(cell_area) + change_reach);
    cr_vec2 low = cr_rect_clamp(map, (cr_vec2){area.west, area.north});
    cr_vec2 high = cr_rect_clamp(map, (cr_vec2){area.east, area.south});
    size_t kept = work->plants.count;
    CR_TRY(cr_place_plants(work->planter, &lattice, (cr_rect){low.x, low.z, high.x, high.z},
                           &work->plants, error));

    double radius = village ? wood_radius_of(work, village) : 0;
    cr_placed_plant *plants = work->plants.items;
    for (size_t i = kept; i < work->plants.count; i++) {
        cr_vec2 at = plants[i].position;
        /* As the twin's are rounded. */
        float stored[2] = {(float)at.x, (float)at.z};
        if (!cr_changes_at(&work->changes, (cr_vec2){(double)stored[0], (double)stored[1]}))
            continue;
        craton_random random = cr_stream(work->planter->seed, "kept", plants[i].key);
        if (cr_chance(&random,
                      village ? wood_share(work, village, radius, at) : work->spacing->kept_share))
            plants[kept++] = plants[i];
    }
    work->plants.count = kept;
    return CRATON_OK;
}

static craton_status replant(replanting *work, craton_error *error)
{
    cr_rect changed;
    if (!cr_changes_bounds(&work->changes, &changed))
        return CRATON_OK;
    CR_TRY(plant_area(work, changed, NULL, error));
    const cr_features *features = &work->planter->site.features;
    for (size_t i = 0; work->spacing->wood_radius > 0 && i < features->village_count; i++) {
        cr_rect wood = wood_bounds(work, &features->villages[i]);
        cr_vec2 low = cr_rect_clamp(changed, (cr_vec2){wood.west, wood.north});
        cr_vec2 high = cr_rect_clamp(changed, (cr_vec2){wood.east, wood.south});
        CR_TRY(plant_area(work, (cr_rect){low.x, low.z, high.x, high.z}, &features->villages[i],
                          error));
    }
    return CRATON_OK;
}

static void fit_budget(replanting *work)
{
    size_t room = 2 * work->max_count - work->held_count;
    size_t grown = work->plants.count - work->held_count;
    if (grown <= room)
        return;
    cr_placed_plant *plants = (cr_placed_plant *)work->plants.items + work->held_count;
    size_t kept = 0;
    for (size_t i = 0; i < grown && kept < room; i++)
        if (cr_in_share(i, (double)room / (double)grown))
            plants[kept++] = plants[i];
    work->plants.count = work->held_count + kept;
    if (work->max_count > 0)
        cr_warn(work->plants.context,
                "%zu plants would grow on the land that guides changed, which were thinned to %zu. "
                "Raise the forests' max_count for more",
                grown, kept);
}

static craton_status find_changes(const craton_world *world, replanting *work, craton_error *error)
{
    const cr_site *site = &work->planter->site;
    CR_TRY(cr_find_surface_changes(world, work->twin, site, CR_FOOTPRINT_ALL & ~CR_FOOTPRINT_PLANT,
                                   &work->changes, error));
    cr_changes_grow(&work->changes, change_reach);
    cr_features twin = cr_world_features(work->twin);
    for (size_t i = 0; work->spacing->wood_radius > 0 && i < site->features.village_count; i++)
        if (!twin_of(&twin, &site->features.villages[i]))
            cr_changes_mark(&work->changes, wood_bounds(work, &site->features.villages[i]));
    return CRATON_OK;
}

static craton_status paint(const craton_world *world, replanting *work, craton_error *error)
{
    CR_TRY(cr_list_paints(world, &work->paints, error));
    const cr_plant_spacing *spacing = work->spacing;
    cr_plant_painting painting = {.planter = work->planter,
                                  .paints = work->paints.items,
                                  .paint_count = work->paints.count,
                                  .frame = cr_raster_bounds(&work->planter->site.raster),
                                  .cell_area = spacing->wood_radius > 0 ? spacing->closed_area
                                                                        : spacing->lattice_area,
                                  .most_added = 2 * work->max_count - work->plants.count};
    craton_status status =
        spacing->closed_area > 0 ? cr_paint_plants(&painting, &work->plants, error) : CRATON_OK;
    return cr_report_paints(world, &work->paints, status, error);
}

static craton_status store(craton_world *world, const replanting *work, craton_error *error)
{
    const cr_placed_plant *plants = work->plants.items;
    size_t count = 0;
    for (size_t i = 0; i < work->plants.count; i++)
        count += plants[i].species != CR_NO_SPECIES;
    craton_context *context = world->object.context;
    craton_buffer **arrays = world->arrays;
    CR_TRY(cr_buffer_create(context, count, sizeof(craton_instance), &arrays[CRATON_WORLD_PLANTS],
                            error));
    CR_TRY(cr_buffer_create(context, count, 1, &arrays[CRATON_WORLD_SPECIES], error));
    craton_instance *instance = arrays[CRATON_WORLD_PLANTS]->data;
    uint8_t *species = arrays[CRATON_WORLD_SPECIES]->data;
    const cr_raster *raster = &work->planter->site.raster;
    cr_plant_set old = cr_world_plants(work->twin);
    for (size_t i = 0; i < work->plants.count; i++) {
        const cr_placed_plant *plant = &plants[i];
        if (plant->species == CR_NO_SPECIES)
            continue;
        if (i < work->held_count) {
            /* The triangles under it may differ, though the samples do not. */
            *instance = old.instances[plant->key];
            instance->position[1] =
                (float)cr_raster_height_at(raster, plant->position.x, plant->position.z);
        } else {
            *instance = cr_plant_instance(raster, old.style, work->planter->seed, plant);
        }
        instance++;
        *species++ = (uint8_t)plant->species;
    }
    return cr_world_update_forest_mask(world, work->twin, error);
}

static craton_status run(craton_world *world, replanting *work, craton_error *error)
{
    if (work->spacing->closed_area > 0) {
        CR_TRY(find_changes(world, work, error));
        CR_TRY(hold_plants(work, error));
        CR_TRY(replant(work, error));
        fit_budget(work);
    }
    cr_repeat_twin_warnings(world, "thinned");
    CR_TRY(paint(world, work, error));
    return store(world, work, error);
}

craton_status cr_plant_guided_world(craton_world *world, const craton_world *twin,
                                    const cr_planter *planter, craton_error *error)
{
    const craton_forests_options *options = (const void *)world->options;
    replanting work = {.twin = twin,
                       .planter = planter,
                       .spacing = twin->details,
                       .max_count = (size_t)options->max_count,
                       .plants = CR_LIST(world->object.context, cr_placed_plant),
                       .paints = CR_LIST(world->object.context, cr_paint)};
    craton_status status = run(world, &work, error);
    cr_list_release(&work.plants);
    cr_list_release(&work.paints);
    return status;
}
