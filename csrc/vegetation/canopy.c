/* Method. A tree's chance, times the area of its crown, over that of a cell, is how many times over
 * its kind covers the ground. Crowns fall at random, so they leave the exponential of that open. */
#include "vegetation/canopy.h"

#include "core/color.h"
#include "field/patch_noise.h"
#include "vegetation/plant_paint.h"

#include <string.h>

enum { BATCH = CR_PAINT_BATCH };

/* Crowns shade each other, so a wood has this much of its leaves' brightness, give or take a share
 * from sample to sample. */
static const double shading = 0.72, mottle = 0.14;

typedef struct tree {
    uint32_t species;
    double color[3];
    double area; /* Of its crown in cells, where its rule's scale is 1. */
} tree;

typedef struct estimate {
    cr_site *site;
    tree trees[CRATON_MAX_STYLE_PLANTS];
    size_t tree_count;
    cr_rule_set rules; /* Each tree's density and scale. */
    float *values;
    cr_paint_sampler *samplers;
    size_t sampler_count;
} estimate;

static tree tree_of(const cr_style_plants *plants, uint32_t index)
{
    const cr_species *species = &plants->species[index];
    const cr_shape *shape = &species->shape;
    double radius = shape->radius * (species->scale_range[0] + species->scale_range[1]) / 2;
    tree made = {.species = index, .area = CR_PI * radius * radius / CR_CLOSED_WOOD_AREA};
    for (size_t i = 0; i < shape->colors.count; i++)
        for (size_t k = 0; k < 3; k++)
            made.color[k] +=
                cr_color_channel(shape->colors.colors[i], k) / (double)shape->colors.count;
    return made;
}

/* As plant_paint.h does on average. */
static void paint_chances(const estimate *work, const cr_paint *paint, double cover, float *values)
{
    bool is_stand = paint->density == CRATON_AUTO;
    if (is_stand && paint->style->plants->species[paint->target.index].kind != CR_PLANT_TREE)
        return;
    for (size_t i = 0; i < work->tree_count; i++) {
        double chance = (double)values[2 * i];
        bool is_chosen = paint->target.species >> work->trees[i].species & 1;
        double painted = is_stand ? is_chosen : is_chosen ? chance * paint->density : chance;
        values[2 * i] = (float)cr_lerp(chance, painted, cover);
    }
}

static craton_status apply_paints(const estimate *work, const cr_vec2 *places, size_t first,
                                  size_t count, craton_error *error)
{
    for (size_t j = 0; j < work->sampler_count; j++) {
        const cr_paint *paint = work->samplers[j].paint;
        bool is_ground = cr_paints_ground(paint->target);
        float cover[BATCH] = {0};
        if (!is_ground)
            CR_TRY(cr_paint_cover(&work->samplers[j], places, count, cover, error));
        for (size_t i = 0; i < count; i++) {
            uint16_t under = work->site->painted ? work->site->painted[first + i] : 0;
            if (under <= paint->order)
                paint_chances(work, paint, is_ground ? under == paint->order : (double)cover[i],
                              work->values + i * work->rules.count);
        }
    }
    return CRATON_OK;
}

static void mix_crowns(const estimate *work, const float *values, cr_vec2 at, uint8_t canopy[4])
{
    double shade = shading * (1 + mottle * cr_patch_corner(cr_mix(cr_hash_position(at))));
    double chances = 0;
    double depth = 0;
    double color[3] = {0};
    for (size_t i = 0; i < work->tree_count; i++) {
        double chance = (double)values[2 * i];
        if (chance <= 0)
            continue;
        double scale = cr_clamp((double)values[2 * i + 1], CR_LEAST_SCALE, CR_MOST_SCALE);
        double covered = chance * scale * scale * work->trees[i].area;
        chances += chance;
        depth += covered;
        for (size_t k = 0; k < 3; k++)
            color[k] += covered * work->trees[i].color[k];
    }
    for (size_t k = 0; k < 3; k++)
        canopy[k] = (uint8_t)(depth > 0 ? shade * color[k] / depth : 0);
    /* From the side, crowns hide about twice what they cover. */
    double open = depth > 0 ? craton_exp(-2 * depth / CR_MAX(chances, 1)) : 1;
    canopy[3] = (uint8_t)(UINT8_MAX * (1 - open) + 0.5);
}

static craton_status fill_map(const estimate *work, uint8_t *canopy, craton_error *error)
{
    const cr_raster *raster = &work->site->raster;
    size_t total = cr_heightmap_count(raster->heightmap);
    for (size_t first = 0; first < total; first += BATCH) {
        size_t count = CR_MIN(total - first, (size_t)BATCH);
        cr_vec2 places[BATCH];
        for (size_t i = 0; i < count; i++)
            places[i] =
                cr_raster_to_world(raster, cr_sample_position(raster->heightmap, first + i));
        CR_TRY(cr_rule_set_at(&work->rules, 0, places, count, work->values, error));
        CR_TRY(apply_paints(work, places, first, count, error));
        for (size_t i = 0; i < count; i++)
            if (!cr_is_wet(raster, first + i))
                mix_crowns(work, work->values + i * work->rules.count, places[i],
                           canopy + 4 * (first + i));
    }
    return CRATON_OK;
}

static craton_status begin(estimate *work, const cr_style_plants *plants, cr_paint *paints,
                           size_t paint_count, craton_error *error)
{
    cr_rule rules[2 * CRATON_MAX_STYLE_PLANTS];
    size_t count = 0;
    for (uint32_t i = 0; i < plants->count; i++) {
        if (plants->species[i].kind != CR_PLANT_TREE)
            continue;
        work->trees[work->tree_count++] = tree_of(plants, i);
        rules[count++] = plants->species[i].density;
        rules[count++] = plants->species[i].scale;
    }
    if (count == 0)
        return CRATON_OK;
    cr_scratch *memory = work->site->work;
    work->values = cr_scratch_allocate(memory, BATCH * count, sizeof *work->values, error);
    work->samplers = cr_scratch_allocate(memory, paint_count, sizeof *work->samplers, error);
    if (!work->values || !work->samplers)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < paint_count; i++)
        if (cr_sets_density(&paints[i]))
            CR_TRY(cr_paint_sampler_begin(work->site, &paints[i],
                                          &work->samplers[work->sampler_count++], error));
    return cr_rule_set_compile(work->site, rules, count, 1, &work->rules, error);
}

craton_status cr_find_canopy(cr_site *site, const cr_style_plants *plants, cr_paint *paints,
                             size_t paint_count, uint8_t *canopy, craton_error *error)
{
    memset(canopy, 0, 4 * cr_heightmap_count(site->raster.heightmap));
    estimate work = {.site = site};
    craton_status status = begin(&work, plants, paints, paint_count, error);
    if (status == CRATON_OK && work.tree_count > 0)
        status = fill_map(&work, canopy, error);
    for (size_t i = 0; i < work.sampler_count; i++)
        cr_paint_sampler_release(&work.samplers[i]);
    cr_rule_set_release(&work.rules);
    return status;
}
