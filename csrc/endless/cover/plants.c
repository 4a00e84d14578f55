/* Method. Candidates are one Poisson-disc scatter over the whole plane, which has no lattice and
 * keeps its spacing across any border. Each draws a style, whose rules then choose what grows, by
 * draws that are keyed by its position. Every LOD tries the same candidates on its own ground, so
 * far trees stand where the true ones will. */
#include "endless/cover/plants.h"

#include "endless/cover/built_site.h"
#include "endless/cover/climate.h"
#include "endless/cover/paints.h"
#include "endless/cover/prop_sites.h"
#include "endless/cover/thing_tiles.h"
#include "endless/cover/transition.h"
#include "scatter/points.h"
#include "vegetation/plant_chooser.h"
#include "vegetation/plant_instance.h"
#include "vegetation/plant_paint.h"

/* The scatter has this many points to a square spacing. */
static const double scatter_density = 0.66;
/* Metres round a tile from which a plant may join a hedge inside it, or crowd a painted one. */
static const double candidate_margin = 16;
static const double widest_margin = 192;
/* Paints plant on lattices of their own, which every tile shares. */
static const cr_rect paint_frame = {0, 0, 3072, 3072};
enum { MOST_PAINTED_PLANTS = 200000 };

/* What a LOD shows: plants of at least this many metres' height, and one in so many of those. The
 * crowns of the rest are wider, so that a wood stays closed. */
static const struct {
    double least_height;
    uint32_t one_in;
    float widening;
} lods[CR_LAST_PLANT_LOD + 1] = {{0, 1, 1}, {1.8, 1, 1}, {4, 2, 1.25F}};

typedef struct candidate {
    cr_vec2 at;
    uint32_t style;
} candidate;

typedef struct tile_planting {
    cr_query *query;
    cr_rect bounds;
    uint32_t lod;
    uint64_t seed;
    cr_list candidates;
    uint32_t styles; /* A bit for each that has some. */
    cr_list plants;  /* cr_endless_plant, from the tile's north-west corner. */
} tile_planting;

typedef struct style_planting {
    tile_planting *tile;
    uint32_t style;
    cr_built_site built;
    cr_clearance clearance;
    cr_planter planter;
    cr_plant_chooser chooser;
    cr_list paints;
    cr_list grown; /* cr_placed_plant */
} style_planting;

static bool is_shown(const tile_planting *tile, cr_vec2 at)
{
    return cr_seed_at(tile->seed, ~cr_hash_position(at)) % lods[tile->lod].one_in == 0;
}

static craton_status take_candidates(void *user, const cr_scatter_point *points, size_t count,
                                     craton_error *error)
{
    tile_planting *tile = user;
    for (size_t i = 0; i < count; i++) {
        candidate added = {.at = {points[i].x, points[i].z}};
        if (!is_shown(tile, added.at))
            continue;
        added.style = cr_draw_style_at(tile->query->world, added.at);
        tile->styles |= 1U << added.style;
        CR_TRY(cr_list_append(&tile->candidates, &added, 1, error));
    }
    return CRATON_OK;
}

/* A plant has no room where its crown and its gaps leave the raster. */
static double room_margin(const cr_style_plants *plants)
{
    const double most_rule_scale = 2;
    double margin = 0;
    for (size_t i = 0; i < plants->count; i++) {
        const cr_species *species = &plants->species[i];
        double gap = CR_MAX(species->water_gap, CR_MAX(species->built_gap, species->building_gap));
        margin =
            CR_MAX(margin, species->shape.radius * species->scale_range[1] * most_rule_scale + gap);
    }
    return CR_MIN(margin + candidate_margin, widest_margin);
}

static bool has_field(const cr_list *paints)
{
    bool found = false;
    for (size_t i = 0; i < paints->count; i++) {
        const cr_paint *paint = (const cr_paint *)paints->items + i;
        found |= paint->area.field && !cr_paints_ground(paint->target);
    }
    return found;
}

static craton_status begin_planter(style_planting *work)
{
    const tile_planting *tile = work->tile;
    cr_query *query = tile->query;
    const cr_style_plants *plants = cr_endless_style(query->world, work->style)->plants;
    const cr_style_numbers *numbers;
    CR_TRY(cr_get_style_numbers(query, work->style, &numbers));
    cr_rect area = cr_rect_expand(tile->bounds, room_margin(plants));
    CR_TRY(cr_find_paints(query, area, work->style, &work->paints));
    cr_site_request request = {cr_window_over(area, tile->lod), work->style,
                               numbers->plants_read_roads || has_field(&work->paints), false};
    cr_built_site *built = &work->built;
    CR_TRY(cr_built_site_begin(query, request, built));
    const cr_raster *raster = &built->site.raster;
    if (tile->lod <= CR_LAST_PROP_LOD && !query->world->covered.terrain)
        CR_TRY(cr_list_prop_clearings(query, area, raster->origin, &built->footprints));
    CR_TRY(cr_clearance_begin(raster, &built->footprints, &built->memory, &work->clearance,
                              query->error));
    work->planter = (cr_planter){.site = built->site,
                                 .plants = plants,
                                 .clearance = &work->clearance,
                                 .seed = tile->seed,
                                 .rocks = 1};
    return cr_plant_chooser_begin(&work->planter, &work->chooser, query->error);
}

static craton_status keep(const style_planting *work, const cr_placed_plant *plant)
{
    tile_planting *tile = work->tile;
    const cr_planter *planter = &work->planter;
    const cr_species *species = &planter->plants->species[plant->species];
    if (!cr_rect_owns(tile->bounds, plant->position) ||
        species->shape.height * plant->scale < lods[tile->lod].least_height)
        return CRATON_OK;
    cr_endless_plant kept = {
        .at = plant->position,
        .instance = cr_plant_instance(&planter->site.raster, planter->plants, tile->seed, plant),
        .species = tile->query->world->joined->species_indices[work->style][plant->species],
        .style = (uint8_t)work->style,
        .own_species = (uint8_t)plant->species,
        .variant = (uint8_t)(plant->key % species->shape.variant_count)};
    cr_shift_instance(&kept.instance, planter->site.raster.origin,
                      (cr_vec2){tile->bounds.west, tile->bounds.north});
    if (species->kind == CR_PLANT_TREE) {
        kept.instance.scale[0] *= lods[tile->lod].widening;
        kept.instance.scale[2] *= lods[tile->lod].widening;
    }
    return cr_list_append(&tile->plants, &kept, 1, tile->query->error);
}

static craton_status plant_style(style_planting *work)
{
    const tile_planting *tile = work->tile;
    craton_error *error = tile->query->error;
    CR_TRY(begin_planter(work));
    const candidate *candidates = tile->candidates.items;
    for (size_t i = 0; i < tile->candidates.count; i++)
        if (candidates[i].style == work->style)
            CR_TRY(cr_offer_place(&work->planter, candidates[i].at, NULL, &work->grown, error));
    CR_TRY(cr_flush_places(&work->planter, 0, &work->grown, error));
    size_t native_count = work->grown.count;
    cr_plant_painting painting = {.planter = &work->planter,
                                  .paints = work->paints.items,
                                  .paint_count = work->paints.count,
                                  .frame = paint_frame,
                                  .cell_area = CR_CLOSED_WOOD_AREA,
                                  .most_added = MOST_PAINTED_PLANTS};
    CR_TRY(cr_paint_plants(&painting, &work->grown, error));
    const cr_placed_plant *plant = work->grown.items;
    for (size_t i = 0; i < work->grown.count; i++, plant++) {
        bool is_own = i < native_count ||
                      (is_shown(tile, plant->position) &&
                       cr_draw_style_at(tile->query->world, plant->position) == work->style);
        if (is_own && plant->species != CR_NO_SPECIES)
            CR_TRY(keep(work, plant));
    }
    return CRATON_OK;
}

static craton_status plant_tile(tile_planting *tile)
{
    cr_query *query = tile->query;
    CR_TRY(cr_scatter_far_points(
        query->context, tile->seed, sqrt(scatter_density * CR_CLOSED_WOOD_AREA),
        cr_rect_expand(tile->bounds, candidate_margin), take_candidates, tile, query->error));
    for (uint32_t style = 0; tile->styles >> style; style++) {
        if (!(tile->styles >> style & 1))
            continue;
        style_planting work = {
            .tile = tile, .style = style, .grown = CR_LIST(query->context, cr_placed_plant)};
        craton_status status = plant_style(&work);
        status = cr_blame_paints(query, &work.paints, status);
        cr_plant_chooser_release(&work.chooser);
        cr_built_site_release(&work.built);
        cr_list_release(&work.paints);
        cr_list_release(&work.grown);
        CR_TRY(status);
    }
    return CRATON_OK;
}

static craton_status make_tile(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_query *query = user;
    tile_planting tile = {.query = query,
                          .bounds = cr_grid_square(key.x, key.z, CR_THING_TILE_SIZE),
                          .lod = key.part,
                          .seed = cr_seed_for(query->world->options.seed, "forests"),
                          .candidates = CR_LIST(query->context, candidate),
                          .plants = CR_LIST(query->context, cr_endless_plant)};
    craton_status status = plant_tile(&tile);
    if (status == CRATON_OK)
        status = cr_keep_things(&tile.plants, (cr_vec2){tile.bounds.west, tile.bounds.north}, value,
                                query->error);
    cr_list_release(&tile.candidates);
    cr_list_release(&tile.plants);
    return status;
}

craton_status cr_find_plants(cr_query *query, cr_rect area, uint32_t lod, cr_vec2 origin,
                             cr_list *plants)
{
    cr_cell_box tiles = cr_squares_under(area, CR_THING_TILE_SIZE);
    for (size_t i = 0; lod <= CR_LAST_PLANT_LOD && i < cr_box_count(tiles); i++) {
        cr_cache_key key = {tiles.left + (int64_t)(i % tiles.columns),
                            tiles.top + (int64_t)(i / tiles.columns), CR_LAYER_PLANTS,
                            (uint8_t)lod};
        const cr_thing_tile *tile;
        CR_TRY(cr_cache_get(&query->cache, key, make_tile, query, (const void **)&tile));
        for (size_t j = 0; j < tile->count; j++) {
            cr_endless_plant plant = ((const cr_endless_plant *)(const void *)tile->items)[j];
            cr_shift_instance(&plant.instance, tile->origin, origin);
            if (cr_rect_owns(area, plant.at))
                CR_TRY(cr_list_append(plants, &plant, 1, query->error));
        }
    }
    return CRATON_OK;
}
