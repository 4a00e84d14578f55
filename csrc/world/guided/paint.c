#include "world/guided/paint.h"

#include "craton/guides_cover.h"
#include "guides/messages.h"
#include "style/plants.h"

_Static_assert(CRATON_MAX_GUIDES < UINT16_MAX, "16 bits number the paints");

static const double group_density = 2;

craton_status cr_find_guide_target(const cr_guide *guide, const craton_style *style,
                                   cr_paint_target *target, craton_error *error)
{
    const craton_paint_guide_options *paint = guide->options;
    bool has_density = paint->density != CRATON_AUTO;
    bool has_fallback = paint->fallback && paint->fallback[0];
    craton_status status =
        cr_find_paint_target(style, paint->name, has_density, target, has_fallback ? NULL : error);
    if (status == CRATON_OK || !has_fallback)
        return status;
    return cr_find_paint_target(style, paint->fallback, has_density, target, error);
}

craton_status cr_read_paint(const cr_guide *guide, const craton_style *style, uint64_t seed,
                            cr_paint *paint, craton_error *error)
{
    const craton_paint_guide_options *options = guide->options;
    *paint = (cr_paint){.area = CR_AREA_OF(options),
                        .style = style,
                        .density = options->density,
                        .roughness = options->roughness,
                        .softness = options->softness};
    CR_TRY(cr_find_guide_target(guide, style, &paint->target, error));
    paint->seed = cr_seed_at(seed, paint->target.species);
    if (paint->density == CRATON_AUTO && paint->target.kind != CR_PAINT_SPECIES)
        paint->density = paint->target.kind == CR_PAINT_GROUP ? group_density : 1;
    return CRATON_OK;
}

craton_status cr_list_paints(const craton_world *world, cr_list *paints, craton_error *error)
{
    CR_EACH_GUIDE (guide, world->guides, CRATON_GUIDE_PAINT) {
        cr_paint paint;
        CR_TRY(cr_guide_within(
            guide, cr_read_paint(guide, world->style, cr_stage_seed(world), &paint, error), error));
        paint.order = (uint16_t)(paints->count + 1);
        CR_TRY(cr_list_append(paints, &paint, 1, error));
    }
    return CRATON_OK;
}

static void warn_of_no_effect(const craton_world *world, const cr_guide *guide,
                              const cr_paint *paint)
{
    cr_raster raster = cr_world_raster(world);
    cr_rect bounds = CR_NO_RECT;
    for (size_t i = 0; i < paint->area.outline.count; i++)
        bounds = cr_rect_with(bounds, (cr_vec2){paint->area.outline.values[2 * i],
                                                paint->area.outline.values[2 * i + 1]});
    if (paint->area.outline.count > 0 && cr_warn_if_off_map(&raster, guide, bounds))
        return;
    const char *cause = "no such plant grows in its area";
    if (cr_paints_ground(paint->target))
        cause = "no sample in its area can take that biome";
    else if (paint->target.kind == CR_PAINT_SPECIES &&
             (paint->density > 1 || paint->density == CRATON_AUTO))
        cause = "nothing can be planted in its area";
    cr_guide_warn(world->object.context, guide,
                  "it changed nothing, since %s; is that all water, cliff or built on?", cause);
}

craton_status cr_report_paints(const craton_world *world, const cr_list *paints,
                               craton_status status, craton_error *error)
{
    bool is_ground = world->stage->info.id == CRATON_STAGE_BIOMES;
    const cr_guide *guide = cr_first_guide(world->guides, CRATON_GUIDE_PAINT);
    for (size_t i = 0; guide && i < paints->count; i++, guide = guide->next_of_kind) {
        const cr_paint *paint = (const cr_paint *)paints->items + i;
        if (status != CRATON_OK && paint->has_failed)
            return cr_guide_within(guide, status, error);
        if (status != CRATON_OK)
            continue;
        if (paint->is_thinned)
            cr_guide_warn(world->object.context, guide,
                          "its plants were thinned, to keep the world within twice the forests' "
                          "max_count. Raise that for more");
        else if (paint->effect == 0 && cr_paints_ground(paint->target) == is_ground)
            warn_of_no_effect(world, guide, paint);
    }
    return status;
}

craton_status cr_add_paint_to_layout(const cr_guide *guide, const craton_style *style,
                                     cr_guide_builder *layout, craton_error *error)
{
    craton_paint_guide_options paint = *(const craton_paint_guide_options *)guide->options;
    cr_paint_target target;
    if (!(paint.fallback && paint.fallback[0]) &&
        cr_find_guide_target(guide, style, &target, NULL) == CRATON_OK) {
        bool is_wood = target.kind == CR_PAINT_SPECIES && paint.density == CRATON_AUTO &&
                       style->plants->species[target.index].kind == CR_PLANT_TREE;
        paint.fallback = cr_general_paint_word(
            style, is_wood ? (cr_paint_target){.kind = CR_PAINT_FOREST} : target);
    }
    return cr_add_guide(layout, CRATON_GUIDE_PAINT, &paint, error);
}
