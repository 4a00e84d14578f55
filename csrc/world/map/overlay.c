/* A guide is drawn from whichever of the usual options it has, so a new kind needs no code here. */
#include "world/map/overlay.h"

#include "guides/guides.h"
#include "options/values.h"

/* In the canvas's units, of which there are more to a pixel on a small map. */
static const double line_radius = 1.5, halo_width = 1.2, place_radius = 9;
static const double min_line_radius = 0.7; /* Pixels. */

enum { RING_SIDES = 32, HALO = 0x101018 };

static uint32_t color_of(craton_guide_kind kind)
{
    switch (kind) {
    case CRATON_GUIDE_LAND:
    case CRATON_GUIDE_SEA:
        return 0xffffff;
    case CRATON_GUIDE_LAKE:
    case CRATON_GUIDE_RIVER:
        return 0x40f0ff;
    case CRATON_GUIDE_RIDGE:
    case CRATON_GUIDE_PEAK:
    case CRATON_GUIDE_BRUSH:
        return 0xffe030;
    case CRATON_GUIDE_PAINT:
        return 0x90ff60;
    case CRATON_GUIDE_ROAD:
        return 0xff9020;
    default:
        return 0xff50d0;
    }
}

/* A long line goes in pieces, since each costs all the pixels in its bounds. */
static craton_status add_line(const cr_canvas *canvas, cr_vec2 from, cr_vec2 to, cr_list *lines,
                              craton_error *error)
{
    from = cr_vec2_sub(from, canvas->origin);
    to = cr_vec2_sub(to, canvas->origin);
    int pieces = (int)cr_clamp(cr_vec2_distance(from, to) / (16 * canvas->step_x), 1, 64);
    for (int i = 0; i < pieces; i++) {
        cr_vec2 a = cr_vec2_lerp(from, to, (double)i / pieces);
        cr_vec2 b = cr_vec2_lerp(from, to, (double)(i + 1) / pieces);
        cr_footprint line = {
            .from = {(float)a.x, (float)a.z}, .to = {(float)b.x, (float)b.z}, .kind = 1};
        CR_TRY(cr_list_append(lines, &line, 1, error));
    }
    return CRATON_OK;
}

static craton_status add_ring(const cr_canvas *canvas, cr_vec2 middle, double radius,
                              cr_list *lines, craton_error *error)
{
    for (int i = 0; i < RING_SIDES; i++) {
        cr_vec2 from = cr_vec2_polar(radius, 2 * CR_PI * i / (double)RING_SIDES);
        cr_vec2 to = cr_vec2_polar(radius, 2 * CR_PI * (i + 1) / (double)RING_SIDES);
        CR_TRY(add_line(canvas, cr_vec2_step(middle, from, 1), cr_vec2_step(middle, to, 1), lines,
                        error));
    }
    return CRATON_OK;
}

static craton_status add_path(const cr_canvas *canvas, craton_list path, bool is_closed,
                              cr_list *lines, craton_error *error)
{
    const cr_vec2 *points = (const void *)path.values;
    for (size_t i = 0; i < path.count; i++) {
        size_t next = i + 1 < path.count ? i + 1 : is_closed ? 0 : i;
        CR_TRY(add_line(canvas, points[i], points[next], lines, error));
    }
    return CRATON_OK;
}

/* NULL unless the guide has that option, and it was given. */
static const void *given(const cr_guide *guide, const char *name)
{
    const craton_option *row = cr_option_find(cr_guide_kind_at(guide->kind)->table, name, NULL);
    if (!row || !guide->options || !cr_option_is_set(row, guide->options))
        return NULL;
    return (const char *)guide->options + row->offset;
}

static craton_status add_area(const craton_world *world, const cr_canvas *canvas,
                              const cr_guide *guide, cr_list *lines, craton_error *error)
{
    static const double whole_map[2] = {CRATON_AUTO, CRATON_AUTO};
    static const double origin[2] = {0, 0};
    const craton_heightmap *const *mask = given(guide, "mask");
    const craton_field *const *field = given(guide, "field");
    const craton_rings *holes = given(guide, "holes");
    for (size_t i = 0; holes && i < holes->count; i++)
        CR_TRY(add_path(canvas, holes->outlines[i], true, lines, error));
    /* A painted field may be a rule, which has no edge apart from the ground. */
    if (!mask && (!field || guide->kind == CRATON_GUIDE_PAINT))
        return CRATON_OK;
    cr_area_def def = {.mask = mask ? *mask : NULL,
                       .field = field ? *field : NULL,
                       .size = given(guide, "size") ? given(guide, "size") : whole_map,
                       .center = given(guide, "center") ? given(guide, "center") : origin};
    cr_raster raster = cr_world_raster(world);
    raster.origin = canvas->origin;
    cr_scratch work = {.context = lines->context};
    cr_area area;
    craton_status status = cr_area_begin(def, &raster, &work, &area, error);
    for (size_t i = 0; status == CRATON_OK && i < area.edges.count; i++)
        status =
            add_line(canvas, area.edges.segments[i].from, area.edges.segments[i].to, lines, error);
    cr_scratch_release(&work);
    return status;
}

static craton_status add_guide(const craton_world *world, const cr_canvas *canvas,
                               const cr_guide *guide, cr_list *lines, craton_error *error)
{
    const craton_list *outline = given(guide, "outline");
    const craton_list *points = given(guide, "points");
    const double *at = given(guide, "at") ? given(guide, "at") : given(guide, "to");
    const double *radius = given(guide, "radius");
    if (outline)
        CR_TRY(add_path(canvas, *outline, true, lines, error));
    if (points)
        CR_TRY(add_path(canvas, *points, false, lines, error));
    if (at)
        CR_TRY(add_ring(canvas, (cr_vec2){at[0], at[1]},
                        radius ? *radius : place_radius * canvas->unit, lines, error));
    return add_area(world, canvas, guide, lines, error);
}

craton_status cr_draw_guides(const craton_world *world, const cr_canvas *canvas,
                             craton_error *error)
{
    cr_list lines = CR_LIST(world->object.context, cr_footprint);
    double radius = CR_MAX(line_radius, min_line_radius * canvas->step_x / canvas->unit);
    craton_status status = CRATON_OK;
    for (craton_guide_kind kind = 0; cr_guide_kind_at(kind) && status == CRATON_OK; kind++) {
        lines.count = 0;
        CR_EACH_GUIDE (guide, world->guides, kind)
            if (status == CRATON_OK)
                status = add_guide(world, canvas, guide, &lines, error);
        if (lines.count == 0)
            continue;
        cr_canvas_draw_kinds(canvas, &lines, 1,
                             (cr_map_paint){HALO, 0.6, radius, .border = halo_width});
        cr_canvas_draw_kinds(canvas, &lines, 1,
                             (cr_map_paint){color_of(kind), 1, .min_radius = radius});
    }
    cr_list_release(&lines);
    return status;
}
