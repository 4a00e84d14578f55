#include "endless/cover/paints.h"

#include "craton/guides_cover.h"
#include "endless/cover/climate.h"
#include "endless/guides.h"
#include "endless/styles.h"
#include "guides/messages.h"
#include "world/guided/paint.h"

static craton_status read_paint(const craton_endless_world *world, const cr_guide *guide,
                                uint32_t style, cr_paint *paint, craton_error *error)
{
    size_t index = (size_t)(guide - world->options.guides->items);
    CR_TRY(cr_read_paint(guide, cr_endless_style(world, style),
                         cr_seed_for(world->options.seed, "paints"), paint, error));
    paint->shape = &world->paint_shapes[index];
    paint->order = (uint16_t)(index + 1);
    return CRATON_OK;
}

/* Beginning a sampler compiles its field. */
static craton_status check_under(const craton_endless_world *world, const cr_guide *guide,
                                 uint32_t style, const cr_raster *raster, craton_error *error)
{
    cr_paint paint;
    CR_TRY(read_paint(world, guide, style, &paint, error));
    cr_scratch work = {.context = world->object.context};
    cr_site site = cr_bare_site(world, style, &work);
    site.raster = *raster;
    cr_paint_sampler sampler;
    craton_status status = cr_paint_sampler_begin(&site, &paint, &sampler, error);
    cr_paint_sampler_release(&sampler);
    cr_scratch_release(&work);
    return status;
}

static craton_status check(const craton_endless_world *world, const cr_guide *guide,
                           const cr_raster *raster, craton_error *error)
{
    uint32_t styles = cr_styles_under(world, cr_guide_reach(world, guide));
    for (uint32_t style = 0; style < cr_style_count(world); style++) {
        craton_status status =
            styles >> style & 1 ? check_under(world, guide, style, raster, error) : CRATON_OK;
        if (status == CRATON_ERROR_ARGUMENT && cr_style_count(world) > 1)
            cr_prefix_error(error, "it lies on style[%u] and needs a name or a fallback from it",
                            style);
        CR_TRY(status);
    }
    return CRATON_OK;
}

/* No paint here is stretched over a map, so any raster will do. */
static craton_status prepare(craton_endless_world *world, const cr_raster *raster,
                             craton_error *error)
{
    const craton_guides *guides = world->options.guides;
    cr_paint_shape *shapes = cr_scratch_zeros(&world->memory, guides->count, sizeof *shapes, error);
    if (!shapes)
        return CRATON_ERROR_MEMORY;
    world->paint_shapes = shapes;
    CR_EACH_GUIDE (guide, guides, CRATON_GUIDE_PAINT) {
        const craton_paint_guide_options *options = guide->options;
        if (!options->field)
            CR_TRY(cr_paint_shape_begin(CR_AREA_OF(options), raster, &world->memory,
                                        &shapes[guide - guides->items], error));
        CR_TRY(cr_guide_within(guide, check(world, guide, raster, error), error));
    }
    return CRATON_OK;
}

craton_status cr_prepare_paints(craton_endless_world *world, craton_error *error)
{
    if (!cr_first_guide(world->options.guides, CRATON_GUIDE_PAINT))
        return CRATON_OK;
    cr_raster raster = {0};
    CR_TRY(cr_heightmap_create(world->object.context, 2, 2, 1, 1, &raster.heightmap, error));
    for (size_t i = 0; i < cr_heightmap_count(raster.heightmap); i++)
        cr_heights(raster.heightmap)[i] = 0;
    craton_status status = prepare(world, &raster, error);
    craton_heightmap_release(raster.heightmap);
    return status;
}

craton_status cr_find_paints(const cr_query *query, cr_rect area, uint32_t style, cr_list *paints)
{
    *paints = CR_LIST(query->context, cr_paint);
    cr_list guides;
    craton_status status = cr_find_guides(query, CRATON_GUIDE_PAINT, area, &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++) {
        cr_paint paint;
        /* A style that lacks its name has at most a sliver of it. */
        if (read_paint(query->world, cr_guide_at(&guides, i), style, &paint, NULL) == CRATON_OK)
            status = cr_list_append(paints, &paint, 1, query->error);
    }
    cr_list_release(&guides);
    return status;
}

craton_status cr_blame_paints(const cr_query *query, const cr_list *paints, craton_status status)
{
    for (size_t i = 0; i < paints->count && status != CRATON_OK; i++) {
        const cr_paint *paint = (const cr_paint *)paints->items + i;
        if (paint->has_failed)
            return cr_guide_within(&query->world->options.guides->items[paint->order - 1], status,
                                   query->error);
    }
    return status;
}
