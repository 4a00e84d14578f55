#include "world/guided/brushes.h"

#include "core/job.h"
#include "craton/guides_land.h"
#include "guides/messages.h"
#include "terrain/edits/profile.h"
#include "world/shaping.h"

/* The share of the radius in which later stages must leave the ground alone: water would fill a
 * hollow, and carve a level patch. Raised ground is as any hill. */
static double kept_share(const craton_brush_options *brush)
{
    if (brush->brush == CRATON_BRUSH_FLATTEN)
        return brush->strength == 1 ? brush->hardness : 0;
    return brush->brush != CRATON_BRUSH_RAISE && brush->strength * brush->amount > 0 ? 1 : 0;
}

size_t cr_apply_stroke(const cr_raster *raster, const craton_brush_guide_options *brush,
                       cr_vec2 middle, double level)
{
    const cr_stroke *stroke = &(cr_stroke){{middle.x, middle.z},
                                           {.brush = brush->brush,
                                            .radius = brush->radius,
                                            .amount = brush->amount,
                                            .height = level,
                                            .hardness = brush->hardness,
                                            .strength = brush->strength}};
    const craton_heightmap *ground = raster->heightmap;
    double radius = stroke->options.radius;
    double kept = radius * kept_share(&stroke->options);
    bool is_dug = stroke->options.brush != CRATON_BRUSH_FLATTEN;
    cr_samples_box box = cr_samples_near(ground, middle.x, middle.z, radius);
    size_t reached = 0;
    for (size_t row = box.top; row <= box.bottom; row++)
        for (size_t column = box.left; column <= box.right; column++) {
            size_t i = row * ground->width + column;
            cr_vec2 at = {cr_x_of(ground, (double)column), cr_z_of(ground, (double)row)};
            double distance = cr_vec2_distance(at, middle);
            bool was_dry = !cr_is_below_sea(raster, i);
            cr_heights(ground)[i] = cr_brushed(stroke, at.x, at.z, cr_heights(ground)[i]);
            reached += distance < radius;
            if (!raster->fixed_ground)
                continue;
            if (distance < kept && is_dug)
                raster->fixed_ground[i] &= (uint8_t)~CRATON_GROUND_FLATTENED;
            if (distance < kept && (is_dug ? was_dry : !cr_is_below_sea(raster, i)))
                raster->fixed_ground[i] |= is_dug
                                               ? CRATON_GROUND_KEPT_LEVEL
                                               : CRATON_GROUND_KEPT_LEVEL | CRATON_GROUND_FLATTENED;
        }
    return reached;
}

static void warn_of_misses(const cr_raster *raster, const cr_guide *guide, size_t missed)
{
    const craton_brush_guide_options *brush = guide->options;
    cr_rect bounds = CR_NO_RECT;
    for (size_t i = 0; i < brush->points.count; i++)
        bounds = cr_rect_with(
            bounds, (cr_vec2){brush->points.values[2 * i], brush->points.values[2 * i + 1]});
    if (missed > 0 && !cr_warn_if_off_map(raster, guide, cr_rect_expand(bounds, brush->radius)))
        cr_guide_warn(cr_raster_context(raster), guide,
                      "%zu of its %zu strokes reach no sample: they are off the map, or too small "
                      "for cells of %.3g m",
                      missed, brush->points.count, cr_longer_spacing(raster->heightmap));
}

/* `levels` has room for each stroke's. */
static craton_status apply_brush(const cr_raster *raster, const cr_guide *guide, double *levels,
                                 craton_error *error)
{
    const craton_brush_guide_options *brush = guide->options;
    const double *points = brush->points.values;
    for (size_t i = 0; i < brush->points.count; i++)
        levels[i] = brush->height != CRATON_AUTO
                        ? brush->height
                        : cr_raster_height_at(raster, points[2 * i], points[2 * i + 1]);
    cr_job job = cr_job_begin(cr_raster_context(raster), "brushing", brush->points.count);
    size_t missed = 0;
    for (size_t i = 0; i < brush->points.count; i++) {
        cr_vec2 at = {points[2 * i], points[2 * i + 1]};
        missed += cr_apply_stroke(raster, brush, at, levels[i]) == 0;
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    warn_of_misses(raster, guide, missed);
    return CRATON_OK;
}

craton_status cr_shape_brushes(craton_world *world, craton_error *error)
{
    CR_EACH_GUIDE (guide, world->guides, CRATON_GUIDE_BRUSH) {
        const craton_brush_guide_options *brush = guide->options;
        if (!cr_shaping_fixed_ground(world, error))
            return CRATON_ERROR_MEMORY;
        cr_raster raster;
        CR_TRY(cr_shaping_raster(world, &raster, error));
        double *levels =
            cr_allocate(world->object.context, brush->points.count, sizeof *levels, error);
        craton_status status =
            levels ? apply_brush(&raster, guide, levels, error) : CRATON_ERROR_MEMORY;
        cr_free(levels);
        CR_TRY(status);
    }
    return CRATON_OK;
}
