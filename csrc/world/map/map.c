/* A world's map: what is drawn over the relief, and in which order. */
#include "core/color.h"
#include "craton/world_preview.h"
#include "craton/world_roads.h"
#include "settlement/footprints.h"
#include "style/buildings.h"
#include "vegetation/plant_nodes.h"
#include "world/excerpt.h"
#include "world/footprints.h"
#include "world/map/marks.h"
#include "world/map/overlay.h"
#include "world/map/relief.h"
#include "world/props.h"
#include "world/villages.h"

#define OPTIONS craton_world_preview_options
CR_OPTION_TABLE(world_preview, CR_INT(size, 1536, 1, 16384), CR_BOOL(marks, 1), CR_BOOL(guides, 0),
                CR_OPTIONAL_DOUBLE(exaggeration, 0, 1e9))
#undef OPTIONS

/* Between these sizes, the canvas's unit is a pixel. */
static const double units_across[2] = {1024, 1536};

/* With a unit of more metres than this, a village's houses are widened to merge into one dot. */
static const double merging_unit = 15;

static const cr_map_paint river_paint = {0, 1, 0.85, .lit = 0.3, .is_water = true};
static const cr_map_paint road_outline = {0x4a3c28, 0.45, 0.9, .border = 0.7};
static const cr_map_paint road_paint = {0xe4d2a4, 1, 0.9, .lit = 0.3};
static const cr_map_paint site_outline = {0x4a3c28, 0.7, 3, .border = 1};
static const cr_map_paint site_paint = {0xd8ccac, 0.9, 3, .lit = 1};
static const cr_map_paint bridge_outline = {0x3c342c, 1, .min_radius = 1, .border = 0.9};
static const cr_map_paint bridge_paint = {0xe6dcc4, 1, .min_radius = 1};

enum { TREE_SHADOW = 0x1c2c24, BUILDING_OUTLINE = 0x38281e };

static uint32_t lightened(uint32_t color, uint32_t light)
{
    uint32_t sum = 0;
    for (size_t channel = 0; channel < 3; channel++) {
        int value = cr_color_channel(color, channel) + cr_color_channel(light, channel);
        sum = sum << 8 | (uint32_t)CR_MIN(value, UINT8_MAX);
    }
    return sum;
}

/* Lit on one side, and faded out where it is much smaller than a pixel. */
static void draw_crown(const cr_canvas *canvas, double x, double z, double radius, uint32_t color,
                       bool as_shadow)
{
    double opacity = cr_smoothstep(0.1, 0.7, radius / canvas->step_x);
    if (opacity == 0)
        return;
    if (as_shadow) {
        cr_canvas_draw(canvas, cr_map_disc(x + radius / 2, z + radius / 2, radius),
                       (cr_map_paint){TREE_SHADOW, .opacity = 0.3 * opacity});
        return;
    }
    cr_canvas_draw(canvas, cr_map_disc(x, z, radius),
                   (cr_map_paint){lightened(color, 0x0a060c), opacity, .lit = 1});
    cr_canvas_draw(canvas, cr_map_disc(x - radius / 4, z - radius / 4, radius / 2),
                   (cr_map_paint){lightened(color, 0x2a2420), 0.6 * opacity, .lit = 1});
}

static void draw_farms(const cr_canvas *canvas, const cr_style_farmland *style,
                       const cr_list *footprints)
{
    const cr_footprint *prints = footprints->items;
    double fineness = cr_clamp(2 / canvas->step_x, 0, 1);
    for (size_t i = 0; i < footprints->count; i++) {
        if (prints[i].kind == CR_FOOTPRINT_FIELD)
            cr_canvas_draw(
                canvas, prints[i],
                (cr_map_paint){style->crops[prints[i].variety].map_color, 0.9, .lit = 1});
        else
            cr_canvas_draw(canvas, prints[i],
                           (cr_map_paint){style->borders[prints[i].variety].color, 0.8 * fineness,
                                          0.4, .lit = 1});
    }
}

/* All take the colour of the style's first. */
static void draw_village_trees(const cr_canvas *canvas, const cr_style_fixtures *fixtures,
                               const cr_list *footprints)
{
    const cr_style_fixture *tree = NULL;
    for (size_t i = fixtures->count; i-- > 0;)
        if (fixtures->items[i].role == CR_FIXTURE_TREE && fixtures->items[i].is_shape)
            tree = &fixtures->items[i];
    const cr_footprint *prints = footprints->items;
    for (size_t i = 0; tree && i < footprints->count; i++) {
        if (prints[i].kind != CR_FOOTPRINT_FIXTURE || prints[i].variety != CR_FIXTURE_TREE)
            continue;
        for (int pass = 0; pass < 2; pass++)
            draw_crown(canvas, (double)prints[i].from[0], (double)prints[i].from[1],
                       2.4 * (double)prints[i].radii[0], cr_shape_color(&tree->shape, 0),
                       pass == 0);
    }
}

/* Their footprints of one kind, each village's in its own style. */
static craton_status draw_villages(const craton_world *world, const cr_canvas *canvas,
                                   unsigned kind, cr_list *footprints, craton_error *error)
{
    const cr_village_set *set = cr_world_villages(world);
    for (size_t i = 0; set && i < set->villages.count; i++) {
        const cr_village_layout *village = cr_village_at(set, i);
        CR_TRY(cr_list_village_footprints(village, kind, footprints, error));
        if (kind == CR_FOOTPRINT_FIXTURE)
            draw_village_trees(canvas, village->style->fixtures, footprints);
        else
            draw_farms(canvas, village->style->farmland, footprints);
        footprints->count = 0;
    }
    return CRATON_OK;
}

static void draw_plants(const craton_world *world, const cr_canvas *canvas, bool as_shadows)
{
    const craton_instance *plants = cr_world_items(world, CRATON_WORLD_PLANTS);
    const uint8_t *species = cr_world_items(world, CRATON_WORLD_SPECIES);
    for (size_t i = 0; i < cr_world_count(world, CRATON_WORLD_SPECIES, 1); i++) {
        const cr_species *kind = &world->style->plants->species[species[i]];
        double x = (double)plants[i].position[0];
        double z = (double)plants[i].position[2];
        double radius = 0.9 * kind->shape.radius * (double)plants[i].scale[0];
        uint32_t color = cr_shape_color(&kind->shape, cr_plant_variant(&plants[i], kind));
        if (kind->on_map)
            draw_crown(canvas, x, z, radius, color, as_shadows);
    }
}

/* Large enough to find, unless that would be far out of scale. */
static void draw_props(const craton_world *world, const cr_canvas *canvas)
{
    cr_prop_set props = cr_world_props(world);
    double min_radius = canvas->unit > merging_unit ? 0 : 2;
    for (size_t i = 0; i < props.count; i++) {
        const craton_instance *prop = &props.items[i].instance;
        const cr_shape *shape = &world->style->props->kinds[props.items[i].kind].shape;
        cr_footprint body = cr_map_disc((double)prop->position[0], (double)prop->position[2],
                                        shape->radius * (double)prop->scale[0]);
        uint32_t color = cr_shape_color(shape, props.items[i].key % shape->variant_count);
        cr_canvas_draw(canvas, body,
                       (cr_map_paint){BUILDING_OUTLINE, 0.7, min_radius, .border = min_radius / 3});
        cr_canvas_draw(canvas, body,
                       (cr_map_paint){lightened(color, 0x202020), 1, min_radius, .lit = 0.3});
    }
}

static void draw_bridges(const craton_world *world, const cr_canvas *canvas)
{
    const craton_bridge *bridges = cr_world_items(world, CRATON_WORLD_BRIDGES);
    size_t count = cr_world_count(world, CRATON_WORLD_BRIDGES, sizeof *bridges);
    for (const craton_bridge *bridge = bridges; count-- > 0; bridge++) {
        cr_footprint deck = {.from = {bridge->start[0], bridge->start[2]},
                             .to = {bridge->end[0], bridge->end[2]},
                             .radii = {bridge->width / 2, bridge->width / 2},
                             .is_square = true};
        if ((double)bridge->width < 0.5 * canvas->unit)
            continue;
        cr_canvas_draw(canvas, deck, bridge_outline);
        cr_canvas_draw(canvas, deck, bridge_paint);
    }
}

/* That of its first kind. The style has one, since a plot of that role was laid out. */
static uint32_t color_of_role(const cr_style_buildings *buildings, uint32_t role)
{
    size_t i = 0;
    while (i + 1 < buildings->count && (uint32_t)buildings->kinds[i].role != role)
        i++;
    return buildings->kinds[i].map_color;
}

static void draw_houses(const craton_world *world, const cr_canvas *canvas)
{
    const craton_plot *plots = cr_world_items(world, CRATON_WORLD_PLOTS);
    size_t count = cr_world_count(world, CRATON_WORLD_PLOTS, sizeof *plots);
    double min_radius = canvas->unit > merging_unit ? 4 : 1.3;
    for (size_t i = 0; i < count; i++)
        cr_canvas_draw(
            canvas, cr_plot_footprint(&plots[i]),
            (cr_map_paint){BUILDING_OUTLINE, 0.75, .min_radius = min_radius, .border = 0.3});
    for (size_t i = 0; i < count; i++) {
        const craton_style *style = cr_world_village(world, plots[i].village)->style;
        cr_map_paint roof = {color_of_role(style->buildings, plots[i].kind), 1,
                             .min_radius = min_radius, .border = -0.4};
        cr_canvas_draw(canvas, cr_plot_footprint(&plots[i]), roof);
    }
}

static craton_status draw_layers(const craton_world *world, const cr_canvas *canvas,
                                 const craton_world_preview_options *options, cr_list *footprints,
                                 craton_error *error)
{
    CR_TRY(cr_draw_relief(world, canvas, options->exaggeration, error));
    CR_TRY(draw_villages(world, canvas, CR_FOOTPRINT_FIELD, footprints, error));
    CR_TRY(draw_villages(world, canvas, CR_FOOTPRINT_BORDER, footprints, error));
    CR_TRY(cr_list_footprints(world, CR_FOOTPRINT_SITE, footprints, error));
    cr_canvas_draw_kinds(canvas, footprints, CR_FOOTPRINT_SITE, site_outline);
    cr_canvas_draw_kinds(canvas, footprints, CR_FOOTPRINT_SITE, site_paint);
    footprints->count = 0;
    CR_TRY(draw_villages(world, canvas, CR_FOOTPRINT_FIXTURE, footprints, error));
    CR_TRY(cr_list_footprints(world, CR_FOOTPRINT_WATER | CR_FOOTPRINT_ROAD | CR_FOOTPRINT_LANE,
                              footprints, error));
    if (world->excerpt)
        CR_TRY(cr_list_append(footprints, world->excerpt->strokes, world->excerpt->stroke_count,
                              error));
    draw_plants(world, canvas, true);
    draw_plants(world, canvas, false);
    cr_map_paint rivers = river_paint;
    rivers.color = cr_map_river_color(world);
    cr_canvas_draw_kinds(canvas, footprints, CR_FOOTPRINT_WATER, rivers);
    cr_canvas_draw_kinds(canvas, footprints, CR_FOOTPRINT_ROAD | CR_FOOTPRINT_LANE, road_outline);
    cr_canvas_draw_kinds(canvas, footprints, CR_FOOTPRINT_ROAD | CR_FOOTPRINT_LANE, road_paint);
    draw_props(world, canvas);
    draw_bridges(world, canvas);
    draw_houses(world, canvas);
    cr_draw_village_marks(world, canvas);
    if (options->marks)
        cr_draw_marks(world, canvas);
    return options->guides ? cr_draw_guides(world, canvas, error) : CRATON_OK;
}

static cr_canvas canvas_for(const craton_world *world, int32_t extent)
{
    cr_rect bounds = cr_grid_bounds(world->heightmap);
    double width = cr_rect_width(bounds);
    double depth = cr_rect_depth(bounds);
    double longer = CR_MAX(width, depth);
    cr_canvas canvas = {.west = bounds.west, .north = bounds.north};
    if (world->excerpt)
        canvas.origin = world->excerpt->origin;
    canvas.width = (uint32_t)cr_clamp(width / longer * extent + 0.5, 1, extent);
    canvas.height = (uint32_t)cr_clamp(depth / longer * extent + 0.5, 1, extent);
    canvas.step_x = width / canvas.width;
    canvas.step_z = depth / canvas.height;
    canvas.unit = longer / cr_clamp(extent, units_across[0], units_across[1]);
    return canvas;
}

craton_status craton_world_preview(const craton_world *world,
                                   const craton_world_preview_options *options, uint32_t *width,
                                   uint32_t *height, craton_buffer **pixels, craton_error *error)
{
    CR_REQUIRE_RESULT(pixels, error);
    CR_REQUIRE(world, error);
    CR_REQUIRE(width, error);
    CR_REQUIRE(height, error);
    craton_world_preview_options chosen;
    CR_TRY(cr_options_read(&world_preview_table, options, &chosen, error));

    cr_canvas canvas = canvas_for(world, chosen.size);
    size_t count = (size_t)canvas.width * canvas.height;
    craton_buffer *picture;
    CR_TRY(cr_buffer_create(world->object.context, count, 3, &picture, error));
    cr_scratch work = {.context = world->object.context};
    cr_list footprints = CR_LIST(work.context, cr_footprint);
    craton_status status = CRATON_ERROR_MEMORY;
    canvas.pixels = picture->data;
    canvas.light = cr_scratch_zeros(&work, count, 3, error);
    if (canvas.light) {
        canvas.water_cover = canvas.light + count;
        canvas.stencil = canvas.water_cover + count;
        status = draw_layers(world, &canvas, &chosen, &footprints, error);
    }
    cr_list_release(&footprints);
    cr_scratch_release(&work);
    if (status != CRATON_OK) {
        craton_buffer_release(picture);
        return status;
    }
    *width = canvas.width;
    *height = canvas.height;
    *pixels = picture;
    return CRATON_OK;
}
