/* A river is a ribbon five vertices across, with a row at each of its points. A row reaches from
 * one waterline to the other, which are found on the drawn ground, so that the water can fade out
 * just there. It starts level, just above the river's surface, and is then draped: the outer
 * vertices are tucked into the ground, and the inner ones come down wherever they would hang higher
 * over it than the river is deep. Between two rows, probes look for a surface that hangs or dips
 * into the ground, and the segment is halved until there is none. At each end, a ribbon slips under
 * the water there. */
#include "water/river_mesh.h"

#include "core/hash.h"
#include "geometry/polyline.h"
#include "geometry/strip.h"
#include "mesh/trim.h"
#include "water/mesh_clip.h"
#include "water/river.h"
#include "water/river_bed.h"
#include "water/river_colors.h"

#include <string.h>

enum { COLUMNS = 5, MIDDLE = COLUMNS / 2, MAX_HALVINGS = 3, PROBES = 8, WATERLINE_PROBES = 4 };

/* Shares of the way to the waterline, from the left bank to the right. */
static const double column_offsets[COLUMNS] = {1, 0.7, 0, -0.7, -1};

/* In half widths from the middle. Where the ground stays low, the water ends at the last. */
static const double nearest_waterline = 0.7, farthest_waterline = 1.35;
/* Metres. Plants keep this far from a river's edge, so the water spreads no farther past it. */
static const double max_spread = 0.3;

/* At a spring, the ribbon tapers: its share of the river's width, and what each point adds. */
static const double spring_taper = 0.15;
static const double taper_per_point = 0.17;

/* Metres. */
static const double lift = 0.04;           /* Over the river's points, so over still water too. */
static const double end_sink = 0.1;        /* Under still water, at an end. */
static const double hang_tolerance = 0.15; /* More than the river's depth, over the ground. */

/* A tributary is lifted twice as far near its river, so as to lie over that. In points from it. */
static const double confluence_lift_from = 16, confluence_lift_to = 8;

/* The drawn triangles may stand a little over the carved bed, and the ribbon rises to clear them.
 * More than these metres is something built there, which may cover it. */
static const double clearance_per_cell = 0.008;
static const double max_rise = 0.5;
static const double max_rise_per_cell = 0.06;

static const double max_tilt = 0.6;   /* Of a normal, as a grade. */
static const double choppiness = 0.7; /* Its random share. */

typedef struct ribbon {
    const cr_raster *carved;
    const cr_raster *drawn;
    const craton_river *river;
    const craton_waypoint *points; /* The river's own. */
    cr_river_painter painter;
    const cr_rect *clip;
    cr_water_builder *builder;
} ribbon;

typedef struct row {
    cr_water_vertex vertices[COLUMNS];
    double max_depth; /* The most that it may stand over dry ground. */
} row;

static bool is_edge(size_t column)
{
    return column == 0 || column == COLUMNS - 1;
}

static double raise_over_bed(const ribbon *work, cr_vec2 at, double surface)
{
    double cell = work->carved->heightmap->spacing_x;
    double carved = cr_raster_height_at(work->carved, at.x, at.z);
    double drawn = cr_raster_height_at(work->drawn, at.x, at.z);
    double highest = CR_MAX(surface, carved) + max_rise + max_rise_per_cell * cell;
    return cr_clamp(drawn + CR_MAX(lift, clearance_per_cell * cell), surface, highest);
}

static double surface_at(const ribbon *work, size_t i)
{
    const craton_river *river = work->river;
    size_t last = river->point_count - 1;
    cr_river_point point = cr_river_point_from(&work->points[i]);
    if ((i == last && cr_ends_in_still_water(river->end)) || (i == 0 && river->out_of >= 0))
        return point.level - end_sink;
    double surface = point.level + lift;
    if (river->end == CRATON_RIVER_ENDS_IN_RIVER) {
        if (i == last)
            return point.level;
        surface +=
            lift * cr_smoothstep(confluence_lift_from, confluence_lift_to, (double)(last - i));
    }
    return raise_over_bed(work, point.at, surface);
}

/* In the station's units, on its left if `side` is 1 and on its right if it is -1. */
static double find_waterline(const ribbon *work, cr_station station, double side, double surface)
{
    double farthest =
        CR_MIN(farthest_waterline, 1 + max_spread / CR_MAX(station.scale, max_spread));
    double step = (farthest - nearest_waterline) / (double)(WATERLINE_PROBES - 1);
    double last_depth = 0;
    for (int probe = 0; probe < WATERLINE_PROBES; probe++) {
        double offset = nearest_waterline + step * probe;
        cr_vec2 at = cr_vec2_step(station.at, station.left, side * offset * station.scale);
        double depth = surface - cr_raster_height_at(work->drawn, at.x, at.z);
        if (depth < 0)
            return probe == 0 ? offset : offset - step * depth / (depth - last_depth);
        last_depth = depth;
    }
    return farthest;
}

/* A normal leans downstream with the surface, and at random too, as that of rough water does. Where
 * the river is level it points up, so that the light is the same on both sides of a join. */
static cr_vec2 tilt_at(const ribbon *work, size_t i, uint64_t noise)
{
    const craton_waypoint *before = &work->points[i - (i > 0)];
    const craton_waypoint *after = &work->points[i + (i + 1 < work->river->point_count)];
    cr_vec2 run = cr_vec2_sub(cr_vec2_xz(after->position), cr_vec2_xz(before->position));
    double fall = (double)(before->position[1] - after->position[1]);
    double grade = cr_clamp(fall / CR_MAX(cr_norm(run.x, run.z), 1e-9), 0, max_tilt);
    cr_vec2 chop = {(double)(noise & 0xff) / 128 - 1, (double)(noise >> 8 & 0xff) / 128 - 1};
    cr_vec2 lean = cr_vec2_step(cr_vec2_unit(run, (cr_vec2){0, 0}), chop, choppiness);
    return (cr_vec2){lean.x * grade, lean.z * grade};
}

/* A point's index differs from one clip to the next, and its level and width do not. */
static uint64_t key_of(const ribbon *work, size_t i)
{
    if (!work->clip)
        return work->river->first_point + i;
    uint32_t bits[2];
    memcpy(&bits[0], &work->points[i].position[1], sizeof bits[0]);
    memcpy(&bits[1], &work->points[i].width, sizeof bits[1]);
    return (uint64_t)bits[0] << 32 | bits[1];
}

static row level_row_at(const ribbon *work, size_t i)
{
    const craton_heightmap *ground = work->carved->heightmap;
    const craton_river *river = work->river;
    cr_river_point point = cr_river_point_from(&work->points[i]);
    cr_vec2 chord = cr_waypoints_chord(work->points, river->point_count, i);
    cr_station station = {.at = point.at,
                          .left = cr_vec2_perpendicular(cr_vec2_unit(chord, (cr_vec2){0, 0})),
                          .scale = point.width / 2};
    if (river->out_of < 0)
        station.scale *= CR_MIN(spring_taper + taper_per_point * (double)i, 1);
    double surface = surface_at(work, i);
    double left = find_waterline(work, station, 1, surface);
    double right = find_waterline(work, station, -1, surface);
    double offsets[COLUMNS];
    for (size_t j = 0; j < COLUMNS; j++)
        offsets[j] = column_offsets[j] * (j < MIDDLE ? left : right);
    cr_vec2 places[COLUMNS];
    cr_strip_row(station, offsets, COLUMNS, places);

    row made = {.max_depth =
                    cr_river_depth(cr_longer_spacing(ground), point.width) + hang_tolerance};
    for (size_t j = 0; j < COLUMNS; j++) {
        cr_river_vertex vertex = {
            .point = i,
            .at = cr_rect_clamp(cr_raster_bounds(work->carved), places[j]),
            .across = fabs(column_offsets[j]),
            .noise = cr_seed_at(work->painter.seed, key_of(work, i) * COLUMNS + j)};
        cr_vec2 tilt = tilt_at(work, i, vertex.noise);
        made.vertices[j] =
            (cr_water_vertex){{(float)vertex.at.x, (float)surface, (float)vertex.at.z},
                              cr_river_color(&work->painter, vertex),
                              {(float)tilt.x, (float)tilt.z}};
    }
    return made;
}

static row lerp_rows(const row *a, const row *b, double share)
{
    row made = {.max_depth = cr_lerp(a->max_depth, b->max_depth, share)};
    for (size_t j = 0; j < COLUMNS; j++)
        made.vertices[j] = cr_water_vertex_lerp(&a->vertices[j], &b->vertices[j], share);
    return made;
}

/* The same between level rows, but not under the bed. */
static row level_row_between(const ribbon *work, const row *a, const row *b, double share)
{
    row made = lerp_rows(a, b, share);
    const float *middle = made.vertices[MIDDLE].position;
    double surface = raise_over_bed(work, cr_vec2_xz(middle), (double)middle[1]);
    for (size_t j = 0; j < COLUMNS; j++)
        made.vertices[j].position[1] = (float)surface;
    return made;
}

static double ground_under(const ribbon *work, const row *of, size_t column)
{
    cr_vec2 at = cr_vec2_xz(of->vertices[column].position);
    return cr_raster_height_at(work->drawn, at.x, at.z);
}

/* How far a vertex stands above the highest that it may. */
static double excess_height(const ribbon *work, const row *of, size_t column)
{
    const float *at = of->vertices[column].position;
    double ground = ground_under(work, of, column);
    if (is_edge(column))
        return (double)at[1] - (ground - lift);
    double still = cr_still_water_at(work->carved, (double)at[0], (double)at[2]);
    return (double)at[1] - CR_MAX(ground + of->max_depth, still + lift);
}

static row drape_row(const ribbon *work, const row *level)
{
    row made = *level;
    for (size_t j = 0; j < COLUMNS; j++) {
        double excess = excess_height(work, level, j);
        made.vertices[j].position[1] -= (float)CR_MAX(excess, 0);
    }
    return made;
}

/* Whether the surface between two level rows, once draped, hangs or dips into the ground. */
static bool needs_halving(const ribbon *work, const row *from, const row *to)
{
    row ends[2] = {drape_row(work, from), drape_row(work, to)};
    for (int probe = 1; probe < PROBES; probe++) {
        row draped = lerp_rows(&ends[0], &ends[1], probe / (double)PROBES);
        row level = level_row_between(work, from, to, probe / (double)PROBES);
        for (size_t j = 1; j + 1 < COLUMNS; j++) {
            double ground = ground_under(work, &draped, j);
            double lowest = CR_MIN(ground, (double)level.vertices[j].position[1] - lift);
            if (excess_height(work, &draped, j) > hang_tolerance ||
                (double)draped.vertices[j].position[1] < lowest)
                return true;
        }
    }
    return false;
}

/* Joins a row to the mesh's last, and sinks both their edges as far as the ground between dips. */
static craton_status add_row(const ribbon *work, const row *level, craton_error *error)
{
    cr_water_builder *builder = work->builder;
    uint32_t first = (uint32_t)builder->vertices.count;
    cr_water_vertex *last = (cr_water_vertex *)builder->vertices.items + first - COLUMNS;
    row from = {.max_depth = 0};
    memcpy(from.vertices, last, sizeof from.vertices);
    row to = drape_row(work, level);
    for (size_t j = 0; j < COLUMNS; j += COLUMNS - 1) {
        double dip = 0;
        for (int probe = 1; probe < PROBES; probe++) {
            row between = lerp_rows(&from, &to, probe / (double)PROBES);
            double excess = excess_height(work, &between, j);
            dip = CR_MAX(dip, excess);
        }
        last[j].position[1] -= (float)dip;
        to.vertices[j].position[1] -= (float)dip;
    }
    CR_TRY(cr_list_append(&builder->vertices, to.vertices, COLUMNS, error));
    return cr_strip_append_indices(&builder->indices, first, COLUMNS, error);
}

static craton_status add_segment(const ribbon *work, const row *from, const row *to, int halvings,
                                 craton_error *error)
{
    if (halvings == MAX_HALVINGS || !needs_halving(work, from, to))
        return add_row(work, to, error);
    row middle = level_row_between(work, from, to, 0.5);
    CR_TRY(add_segment(work, from, &middle, halvings + 1, error));
    return add_segment(work, &middle, to, halvings + 1, error);
}

static craton_status add_span(const ribbon *work, size_t first, size_t last, craton_error *error)
{
    row from = level_row_at(work, first);
    row source = drape_row(work, &from);
    CR_TRY(cr_list_append(&work->builder->vertices, source.vertices, COLUMNS, error));
    for (size_t i = first + 1; i <= last; i++) {
        row to = level_row_at(work, i);
        CR_TRY(add_segment(work, &from, &to, 0, error));
        from = to;
    }
    return CRATON_OK;
}

/* Whether the segment from a point, or one beside it, which shares a row, may reach the clip. */
static bool is_needed(const ribbon *work, size_t i)
{
    cr_rect bounds = CR_NO_RECT;
    for (size_t j = i - (i > 0); work->clip && j <= i + 2 && j < work->river->point_count; j++) {
        double reach = farthest_waterline * (double)work->points[j].width / 2;
        bounds = cr_rect_union(bounds, cr_rect_around(cr_vec2_xz(work->points[j].position), reach));
    }
    return !work->clip || cr_rect_touches(bounds, *work->clip);
}

static craton_status add_ribbon(const ribbon *work, craton_error *error)
{
    size_t end = work->river->point_count - 1;
    for (size_t first = 0, last = 0; first < end; first = last + 1) {
        for (last = first; last < end && is_needed(work, last);)
            last++;
        if (last > first)
            CR_TRY(add_span(work, first, last, error));
    }
    return CRATON_OK;
}

craton_status cr_mesh_rivers(const cr_raster *carved, const cr_raster *drawn,
                             const cr_features *features, const cr_river_mesh_params *params,
                             craton_mesh **mesh, craton_error *error)
{
    cr_water_builder builder = cr_water_builder_begin(cr_raster_context(carved));
    builder.gloss = CR_RIVER_GLOSS;
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < features->river_count && status == CRATON_OK; i++) {
        const craton_river *river = &features->rivers[i];
        ribbon work = {
            .carved = carved,
            .drawn = drawn,
            .river = river,
            .points = features->river_points + river->first_point,
            .painter = {carved, params->style, features, river, params->seed, params->mixer},
            .clip = params->clip,
            .builder = &builder};
        status = add_ribbon(&work, error);
    }
    if (status == CRATON_OK && params->clip)
        status = cr_clip_water(&builder, *params->clip, error);
    CR_TRY(cr_water_builder_finish(&builder, status, mesh, error));
    status = *mesh ? cr_trim_own_overlaps(mesh, error) : CRATON_OK;
    if (status != CRATON_OK) {
        craton_mesh_release(*mesh);
        *mesh = NULL;
    }
    return status;
}
