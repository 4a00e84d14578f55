/* At each step of the grid along a river, a line at right angles to the flow is followed out to
 * both banks. It is a site if each bank is dry, clear of plots and linked to the grid. Lakes and
 * the sea are never bridged. */
#include "roads/bridge_sites.h"

#include "roads/ground_limits.h"

/* In metres. */
static const double abutment_setback = 2.5; /* From the river's edge, at the least. */
static const double shortest_stride = 0.5;

enum { STRIDES_PER_CELL = 6, MAX_STRIDES = 16 };

static bool is_cell_dry(const cr_raster *raster, cr_vec2 at)
{
    const craton_heightmap *map = raster->heightmap;
    for (int corner = 0; corner < 4; corner++) {
        size_t sample = cr_sample_at(map, at.x + (corner & 1 ? 0.5 : -0.5) * map->spacing_x,
                                     at.z + (corner & 2 ? 0.5 : -0.5) * map->spacing_z);
        if (cr_road_is_wet(raster, sample))
            return false;
    }
    return true;
}

/* An abutment stands in the first cell that is wholly dry, so that its bank can be raised. Where
 * cells are wide, a bridge therefore spans every cell that its river touches. */
static bool find_abutment(const cr_cost_grid *grid, const craton_waypoint *point, cr_vec2 outwards,
                          cr_connector *bank)
{
    const cr_raster *raster = &grid->raster;
    cr_vec2 middle = cr_vec2_xz(point->position);
    double nearest = (double)point->width / 2 + abutment_setback;
    double stride =
        CR_MAX(cr_longer_spacing(raster->heightmap) / (double)STRIDES_PER_CELL, shortest_stride);
    for (int i = 0; i < MAX_STRIDES; i++) {
        cr_vec2 at = cr_vec2_step(middle, outwards, nearest + i * stride);
        if (!cr_cost_grid_contains(grid, at) || cr_cost_grid_is_on_plot(grid, at))
            return false;
        if (is_cell_dry(raster, at))
            return cr_cost_grid_connect(grid, at, outwards, bank);
        if (cr_is_submerged(raster, cr_sample_at(raster->heightmap, at.x, at.z)))
            return false;
    }
    return false;
}

static craton_status try_site(cr_cost_grid *grid, const craton_waypoint *point, cr_vec2 flow,
                              cr_list *sites, craton_error *error)
{
    cr_connector banks[2];
    if (!find_abutment(grid, point, cr_vec2_perpendicular(flow), &banks[0]) ||
        !find_abutment(grid, point, (cr_vec2){-flow.z, flow.x}, &banks[1]))
        return CRATON_OK;
    for (int side = 0; side < 2; side++) {
        cr_bridge_site site = {banks[side], banks[!side],
                               (double)point->position[1] + CR_DECK_ABOVE_WATER, false};
        grid->nodes[banks[side].node].bridge_site = (uint32_t)sites->count;
        CR_TRY(cr_list_append(sites, &site, 1, error));
    }
    return CRATON_OK;
}

craton_status cr_find_bridge_sites(cr_cost_grid *grid, cr_list *sites, craton_error *error)
{
    const cr_features *features = &grid->features;
    for (size_t i = 0; i < features->river_count; i++) {
        const craton_waypoint *points = features->river_points + features->rivers[i].first_point;
        double since_last = 0;
        for (uint32_t k = 1; k + 1 < features->rivers[i].point_count; k++) {
            cr_vec2 before = cr_vec2_xz(points[k - 1].position);
            since_last += cr_vec2_distance(before, cr_vec2_xz(points[k].position));
            if (since_last < grid->step)
                continue;
            since_last = 0;
            cr_vec2 flow = cr_vec2_direction(before, cr_vec2_xz(points[k + 1].position));
            CR_TRY(try_site(grid, &points[k], flow, sites, error));
        }
    }
    return CRATON_OK;
}
