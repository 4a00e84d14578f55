/* Method. The area is read through a domain warp, whose length is bounded, so a drawn edge gets
 * bays and spurs of every size and yet stays near the line. A field is run as a rule. */
#include "vegetation/paint.h"

#include "field/patch_noise.h"

/* The automatic roughness is this share of the area's radius, and at most these metres. */
static const double roughness_share = 0.25, most_roughness = 40;
/* With the automatic softness, this share of the roughness is a soft edge and the rest a warp. */
static const double soft_share = 0.4;
/* The largest bays are this many times as wide as the warp is long. */
static const double bay_width = 4.5;
static const double warp_gain = 3;
enum { WARP_OCTAVES = 4 };

static double ring_area(craton_list ring)
{
    const double *first = ring.values;
    double twice = 0;
    for (size_t i = 1; i + 1 < ring.count; i++) {
        const double *point = first + 2 * i;
        twice += (point[0] - first[0]) * (point[3] - first[1]) -
                 (point[1] - first[1]) * (point[2] - first[0]);
    }
    return fabs(twice) / 2;
}

/* Twice the area over the perimeter: a disc's radius, and a strip's width. */
static double radius_of(cr_area_def def, const cr_area *area)
{
    double inside = ring_area(def.outline);
    for (size_t i = 0; i < def.holes.count; i++)
        inside -= ring_area(def.holes.outlines[i]);
    for (size_t i = 0; i < (size_t)area->shares.width * area->shares.height; i++)
        inside += area->shares.values[i] >= 0.5F ? area->step.x * area->step.z : 0;
    double perimeter = 0;
    for (size_t i = 0; i < area->edges.count; i++)
        perimeter += cr_vec2_distance(area->edges.segments[i].from, area->edges.segments[i].to);
    return perimeter > 0 ? 2 * CR_MAX(inside, 0) / perimeter : 0;
}

craton_status cr_paint_shape_begin(cr_area_def def, const cr_raster *raster, cr_scratch *work,
                                   cr_paint_shape *shape, craton_error *error)
{
    CR_TRY(cr_area_begin(def, raster, work, &shape->area, error));
    shape->radius = radius_of(def, &shape->area);
    return CRATON_OK;
}

static craton_status begin_shape(const cr_raster *raster, cr_paint_sampler *sampler,
                                 craton_error *error)
{
    const cr_paint *paint = sampler->paint;
    cr_paint_shape shape;
    if (paint->shape)
        shape = *paint->shape;
    else
        CR_TRY(cr_paint_shape_begin(paint->area, raster, &sampler->memory, &shape, error));
    sampler->area = shape.area;
    sampler->warp = paint->roughness;
    if (paint->roughness == CRATON_AUTO)
        sampler->warp = CR_MIN(roughness_share * shape.radius, most_roughness);
    sampler->softness = CR_MAX(paint->softness, 0);
    if (paint->softness == CRATON_AUTO && !paint->area.mask) {
        /* A cell's width keeps steps out of the colours. */
        double cell = cr_paints_ground(paint->target) ? cr_longer_spacing(raster->heightmap) : 0;
        sampler->softness = 2 * CR_MAX(soft_share * sampler->warp, cell);
        sampler->warp *= 1 - soft_share;
    }
    return CRATON_OK;
}

static craton_status begin_field(cr_site *site, cr_paint_sampler *sampler, craton_error *error)
{
    cr_paint *paint = sampler->paint;
    cr_area_def def = paint->area;
    double x = def.size[0] == CRATON_AUTO ? HUGE_VAL : def.size[0] / 2;
    double z = def.size[1] == CRATON_AUTO ? HUGE_VAL : def.size[1] / 2;
    sampler->area.bounds =
        (cr_rect){def.center[0] - x, def.center[1] - z, def.center[0] + x, def.center[1] + z};
    sampler->warp = CR_MAX(paint->roughness, 0);
    cr_rule rule = {.field = def.field,
                    .scope = paint->style,
                    .phase = cr_paints_ground(paint->target) ? CR_SITE_BIOMES : CR_SITE_ROADS};
    craton_status status = cr_rule_set_compile(site, &rule, 1, 1, &sampler->field, error);
    paint->has_failed = status != CRATON_OK;
    return status;
}

craton_status cr_paint_sampler_begin(cr_site *site, cr_paint *paint, cr_paint_sampler *sampler,
                                     craton_error *error)
{
    const cr_raster *raster = &site->raster;
    *sampler = (cr_paint_sampler){.paint = paint,
                                  .seed = cr_seed_for(site->seed, "paint"),
                                  .memory = {.context = site->work->context}};
    CR_TRY(paint->area.field ? begin_field(site, sampler, error)
                             : begin_shape(raster, sampler, error));
    cr_rect reach = cr_rect_expand(sampler->area.bounds, sampler->warp + sampler->softness / 2);
    sampler->is_on_raster = cr_samples_under(raster, reach, &sampler->box);
    cr_rect map = cr_raster_bounds(raster);
    cr_vec2 low =
        cr_rect_clamp(map, cr_raster_to_local(raster, (cr_vec2){reach.west, reach.north}));
    cr_vec2 high =
        cr_rect_clamp(map, cr_raster_to_local(raster, (cr_vec2){reach.east, reach.south}));
    sampler->bounds = (cr_rect){low.x, low.z, high.x, high.z};
    return CRATON_OK;
}

void cr_paint_sampler_release(cr_paint_sampler *sampler)
{
    cr_rule_set_release(&sampler->field);
    cr_scratch_release(&sampler->memory);
}

static cr_vec2 warped(const cr_paint_sampler *sampler, cr_vec2 at)
{
    const double least_warp = 0.01;
    if (sampler->warp < least_warp)
        return at;
    double size = bay_width * sampler->warp;
    cr_vec2 way = {warp_gain * cr_patches(sampler->seed, at.x, at.z, size, WARP_OCTAVES),
                   warp_gain * cr_patches(sampler->seed + 1, at.z, at.x, size, WARP_OCTAVES)};
    return cr_vec2_step(at, way, sampler->warp / sqrt(1 + cr_vec2_dot(way, way)));
}

craton_status cr_paint_cover(const cr_paint_sampler *sampler, const cr_vec2 *places, size_t count,
                             float *cover, craton_error *error)
{
    const cr_area *area = &sampler->area;
    cr_vec2 read[CR_PAINT_BATCH] = {{0}};
    for (size_t i = 0; i < count; i++)
        read[i] = warped(sampler, places[i]);
    if (!sampler->paint->area.field) {
        for (size_t i = 0; i < count; i++)
            cover[i] =
                (float)(sampler->softness > 0 ? cr_area_weight(area, read[i], sampler->softness)
                                              : cr_area_share(area, read[i]));
        return CRATON_OK;
    }
    craton_status status = cr_rule_set_at(&sampler->field, 0, read, count, cover, error);
    sampler->paint->has_failed = status != CRATON_OK;
    for (size_t i = 0; i < count && status == CRATON_OK; i++)
        cover[i] =
            cr_rect_contains(area->bounds, read[i]) ? (float)cr_clamp((double)cover[i], 0, 1) : 0;
    return status;
}
