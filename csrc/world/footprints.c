#include "world/footprints.h"

#include "core/maths.h"
#include "craton/world_roads.h"
#include "craton/world_water.h"
#include "world/forests.h"
#include "world/villages.h"

static craton_status add_path(cr_list *footprints, const craton_waypoint *points, size_t count,
                              uint8_t kind, craton_error *error)
{
    for (size_t i = 1; i < count; i++) {
        const craton_waypoint *a = &points[i - 1];
        const craton_waypoint *b = &points[i];
        cr_footprint stroke = {{a->position[0], a->position[2]},
                               {b->position[0], b->position[2]},
                               {a->width / 2, b->width / 2},
                               .kind = kind};
        CR_TRY(cr_list_append(footprints, &stroke, 1, error));
    }
    return CRATON_OK;
}

static craton_status add_rivers(const craton_world *world, cr_list *footprints, craton_error *error)
{
    const craton_river *rivers = cr_world_items(world, CRATON_WORLD_RIVERS);
    const craton_waypoint *points = cr_world_items(world, CRATON_WORLD_RIVER_POINTS);
    for (size_t i = 0; i < cr_world_count(world, CRATON_WORLD_RIVERS, sizeof *rivers); i++)
        CR_TRY(add_path(footprints, points + rivers[i].first_point, rivers[i].point_count, CR_WATER,
                        error));
    return CRATON_OK;
}

static craton_status add_roads(const craton_world *world, cr_list *footprints, craton_error *error)
{
    const craton_road *roads = cr_world_items(world, CRATON_WORLD_ROADS);
    const craton_waypoint *points = cr_world_items(world, CRATON_WORLD_ROAD_POINTS);
    for (size_t i = 0; i < cr_world_count(world, CRATON_WORLD_ROADS, sizeof *roads); i++)
        CR_TRY(add_path(footprints, points + roads[i].first_point, roads[i].point_count, CR_ROADS,
                        error));
    return CRATON_OK;
}

cr_footprint cr_plot_footprint(const craton_plot *plot)
{
    float x = (float)craton_cos((double)plot->yaw) * plot->width / 2;
    float z = (float)-craton_sin((double)plot->yaw) * plot->width / 2;
    return (cr_footprint){{plot->position[0] - x, plot->position[2] - z},
                          {plot->position[0] + x, plot->position[2] + z},
                          {plot->depth / 2, plot->depth / 2},
                          .kind = CR_PLOTS,
                          .is_square = true};
}

static craton_status add_plots(const craton_world *world, craton_world_array array,
                               cr_list *footprints, craton_error *error)
{
    const craton_plot *plots = cr_world_items(world, array);
    for (size_t i = 0; i < cr_world_count(world, array, sizeof *plots); i++) {
        cr_footprint print = cr_plot_footprint(&plots[i]);
        CR_TRY(cr_list_append(footprints, &print, 1, error));
    }
    return CRATON_OK;
}

static craton_status add_plants(const craton_world *world, cr_list *footprints, craton_error *error)
{
    const craton_instance *plants = cr_world_items(world, CRATON_WORLD_PLANTS);
    const uint8_t *species = cr_world_items(world, CRATON_WORLD_SPECIES);
    for (size_t i = 0; i < cr_world_count(world, CRATON_WORLD_SPECIES, 1); i++) {
        const float *at = plants[i].position;
        float radius = (float)cr_all_species[species[i]].foot * plants[i].scale[0];
        cr_footprint print = {{at[0], at[2]}, {at[0], at[2]}, {radius, radius}, .kind = CR_PLANTS};
        CR_TRY(cr_list_append(footprints, &print, 1, error));
    }
    return CRATON_OK;
}

static craton_status add_stroke(cr_list *footprints, cr_spot from, cr_spot to, double radius,
                                uint8_t kind, unsigned variety, craton_error *error)
{
    cr_footprint print = {{(float)from.x, (float)from.z},
                          {(float)to.x, (float)to.z},
                          {(float)radius, (float)radius},
                          kind,
                          .variety = (uint8_t)variety};
    return cr_list_append(footprints, &print, 1, error);
}

static craton_status add_lanes(const cr_township *town, cr_list *footprints, craton_error *error)
{
    for (const cr_village_lane *lane = town->lanes; lane < town->lanes + town->lane_count; lane++)
        for (size_t i = 1; i < lane->count; i++)
            CR_TRY(add_stroke(footprints, lane->points[i - 1], lane->points[i], lane->width / 2,
                              CR_LANES, 0, error));
    return add_stroke(footprints, town->center, town->center, town->square_radius, CR_LANES, 0,
                      error);
}

static cr_footprint parcel_footprint(const cr_parcel *parcel)
{
    cr_footprint print = {{HUGE_VALF, HUGE_VALF},
                          {-HUGE_VALF, -HUGE_VALF},
                          .kind = CR_FIELDS,
                          .variety = (uint8_t)parcel->crop,
                          .corners = parcel->corners};
    for (int i = 0; i < 4; i++) {
        const float corner[2] = {(float)parcel->corners[i].x, (float)parcel->corners[i].z};
        for (int axis = 0; axis < 2; axis++) {
            print.from[axis] = CR_MIN(print.from[axis], corner[axis]);
            print.to[axis] = CR_MAX(print.to[axis], corner[axis]);
        }
    }
    return print;
}

static craton_status add_village(const cr_township *town, unsigned kinds, cr_list *footprints,
                                 craton_error *error)
{
    const cr_parcel *parcels = town->parcels.items;
    const cr_border *borders = town->borders.items;
    const cr_fixture *fixtures = town->fixtures.items;
    for (size_t i = 0; kinds & CR_FIELDS && i < town->parcels.count; i++) {
        cr_footprint print = parcel_footprint(&parcels[i]);
        CR_TRY(cr_list_append(footprints, &print, 1, error));
    }
    for (size_t i = 0; kinds & CR_BORDERS && i < town->borders.count; i++)
        CR_TRY(add_stroke(footprints, borders[i].from, borders[i].to, 0.6, CR_BORDERS,
                          borders[i].kind, error));
    for (size_t i = 0; kinds & CR_FIXTURES && i < town->fixtures.count; i++)
        CR_TRY(add_stroke(footprints, fixtures[i].at, fixtures[i].at, 1.2 * fixtures[i].scale,
                          CR_FIXTURES, fixtures[i].kind, error));
    return kinds & CR_LANES ? add_lanes(town, footprints, error) : CRATON_OK;
}

craton_status cr_list_footprints(const craton_world *world, unsigned kinds, cr_list *footprints,
                                 craton_error *error)
{
    const craton_world *settled = craton_world_after(world, CRATON_STAGE_VILLAGES);
    const cr_shire *shire = settled ? settled->details : NULL;
    for (size_t i = 0; shire && i < shire->townships.count; i++)
        CR_TRY(
            add_village((const cr_township *)shire->townships.items + i, kinds, footprints, error));
    if (kinds & CR_WATER)
        CR_TRY(add_rivers(world, footprints, error));
    if (kinds & CR_ROADS)
        CR_TRY(add_roads(world, footprints, error));
    if (kinds & CR_PLANTS)
        CR_TRY(add_plants(world, footprints, error));
    if (kinds & CR_PLOTS) {
        CR_TRY(add_plots(world, CRATON_WORLD_PLOTS, footprints, error));
        CR_TRY(add_plots(world, CRATON_WORLD_ENTRANCE, footprints, error));
    }
    return CRATON_OK;
}

static double quadrilateral_distance(const cr_spot corners[4], double x, double z)
{
    double nearest = HUGE_VAL;
    int sides_to_the_left = 0;
    for (int i = 0; i < 4; i++) {
        cr_spot run = {corners[(i + 1) % 4].x - corners[i].x,
                       corners[(i + 1) % 4].z - corners[i].z};
        cr_spot off = {x - corners[i].x, z - corners[i].z};
        double along = cr_share_of_run(run, off, 0);
        double distance = cr_spot_distance(off, (cr_spot){along * run.x, along * run.z});
        nearest = CR_MIN(nearest, distance);
        sides_to_the_left += off.x * run.z > off.z * run.x;
    }
    return sides_to_the_left % 4 == 0 ? -nearest : nearest;
}

double cr_footprint_distance(const cr_footprint *print, double x, double z)
{
    if (print->corners)
        return quadrilateral_distance(print->corners, x, z);
    double run_x = (double)print->to[0] - (double)print->from[0];
    double run_z = (double)print->to[1] - (double)print->from[1];
    double squared = run_x * run_x + run_z * run_z;
    x -= (double)print->from[0];
    z -= (double)print->from[1];
    double along = squared > 0 ? (x * run_x + z * run_z) / squared : 0;
    if (print->is_square && squared > 0) {
        double length = sqrt(squared);
        double past = (fabs(along - 0.5) - 0.5) * length;
        double aside = fabs(x * run_z - z * run_x) / length - (double)print->radii[0];
        return past > 0 && aside > 0 ? cr_norm(past, aside) : CR_MAX(past, aside);
    }
    along = cr_clamp(along, 0, 1);
    x -= along * run_x;
    z -= along * run_z;
    return cr_norm(x, z) - cr_lerp((double)print->radii[0], (double)print->radii[1], along);
}

cr_map_area cr_footprint_area(const cr_footprint *print, double margin)
{
    double reach = (double)CR_MAX(print->radii[0], print->radii[1]) + margin;
    return (cr_map_area){(double)CR_MIN(print->from[0], print->to[0]) - reach,
                         (double)CR_MIN(print->from[1], print->to[1]) - reach,
                         (double)CR_MAX(print->from[0], print->to[0]) + reach,
                         (double)CR_MAX(print->from[1], print->to[1]) + reach};
}

double cr_still_water_at(const craton_world *world, double x, double z)
{
    const uint8_t *water = cr_world_items(world, CRATON_WORLD_WATER);
    const float *levels = cr_world_items(world, CRATON_WORLD_WATER_LEVEL);
    if (!water || !levels)
        return cr_world_has_sea(world) ? world->sea_level : -HUGE_VAL;

    const craton_heightmap *ground = world->heightmap;
    size_t north_west = cr_square_at(ground, x, z).north_west;
    double level = -HUGE_VAL;
    for (size_t corner = 0; corner < 4; corner++) {
        size_t i = north_west + corner / 2 * ground->width + corner % 2;
        if (cr_is_still(water[i]))
            level = CR_MAX(level, (double)levels[i]);
    }
    return level;
}
