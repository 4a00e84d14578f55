/* A strip that is draped on the finished ground, with a row at each waypoint and more where the
 * ground curves between two. Its edges cross the ground's, so each vertex is raised until none of
 * its edges dips under a crease. Rows are then lifted until that has made no step too steep. The
 * crown, ruts and verges are vertex colours. */
#include "roads/surface_mesh.h"

#include "core/color.h"
#include "core/draw.h"
#include "geometry/polyline.h"
#include "geometry/strip.h"
#include "mesh/point.h"
#include "mesh/trim.h"
#include "props/bridge.h"
#include "roads/params.h"

#include <stdlib.h>

enum { COLUMNS = 9, MIDDLE = COLUMNS / 2, MAX_HALVINGS = 3, JOINT_REACH = 5 /* Waypoints. */ };

/* In half widths, from left to right. */
static const double offsets[COLUMNS] = {1.14, 0.92, 0.42, 0.2, -0.0, -0.2, -0.42, -0.92, -1.14};

/* The bands from the middle outwards, and the share of the ground's own colour in each. The
 * crown's is the style's. */
enum { CROWN_BAND = 0, RUT_BAND = 2 };
static const double ground_shares[MIDDLE + 1] = {0, 0, 0, 0.04, 1};

/* The ranges of random factors. */
static const struct {
    double width[2], shade[2], crown_grass[2];
} variation = {{0.95, 1.05}, {0.965, 1.035}, {0.3, 1.7}};

/* Metres from a road's end, over which its ruts appear. */
static const double ruts_fade_in[2] = {1, 9};

/* A side road's mouth: its length in metres, and the share by which it widens. */
static const struct {
    double length, widening;
} flare = {7, 1.3};

/* A road that leads nowhere fades into the ground over this many metres, and narrows by a share. */
static const struct {
    double length, narrowing;
} dead_end = {9, 0.35};

/* In metres. */
static const double verge_lift = 0.02;
static const double side_road_lift = 0.035; /* Over the road that it meets. */
static const double apron_overlap = 0.1;    /* Under a bridge's paving. */
static const double max_sag = 0.025;        /* Of the ground between two rows. */

/* Wide country may sag more: a cell's width over this. */
static const double cells_per_sag = 300;

typedef struct cross_section {
    cr_station station; /* Its scale is half the width. */
    double rutting;     /* 0 where ruts and verges give way to plain dirt, as at a junction. */
    double fading;      /* 1 where it has the ground's own colour. */
    bool is_over;       /* It is near a joint at which it lies on top. */
    uint64_t seed;      /* Of its own stream, if rows have those. */
} cross_section;

typedef struct row {
    cr_point ground[COLUMNS];
    double raises[COLUMNS];
    double lift; /* Added to the raises of all but the verges. */
    double rutting, fading;
    uint64_t seed;
    bool is_over;
    bool joins_last;
} row;

typedef struct mesher {
    const cr_road_surface *surface;
    const craton_road *road;
    craton_random random;
    cr_list rows;
    craton_error *error;
} mesher;

static double draw(mesher *work, const double range[2])
{
    return cr_between(&work->random, range[0], range[1]);
}

static void use_row_stream(mesher *work, uint64_t seed)
{
    if (work->surface->row_seed)
        craton_random_init(&work->random, seed);
}

static row row_at(const mesher *work, cross_section section)
{
    cr_vec2 at[COLUMNS];
    cr_strip_row(section.station, offsets, COLUMNS, at);
    row made = {.rutting = section.rutting,
                .fading = section.fading,
                .seed = section.seed,
                .is_over = section.is_over};
    for (int i = 0; i < COLUMNS; i++)
        made.ground[i] = (cr_point){
            at[i].x, cr_raster_height_at(work->surface->raster, at[i].x, at[i].z), at[i].z};
    return made;
}

/* How far the ground lies over the line from `a` to `b`, at a share `t` of the way. */
static double ground_over(const mesher *work, cr_point a, cr_point b, double t)
{
    return cr_raster_height_at(work->surface->raster, cr_lerp(a.x, b.x, t), cr_lerp(a.z, b.z, t)) -
           cr_lerp(a.y, b.y, t);
}

static cross_section midway(cross_section a, cross_section b)
{
    return (cross_section){{cr_vec2_lerp(a.station.at, b.station.at, 0.5),
                            cr_vec2_lerp(a.station.left, b.station.left, 0.5),
                            (a.station.scale + b.station.scale) / 2},
                           (a.rutting + b.rutting) / 2,
                           (a.fading + b.fading) / 2,
                           a.is_over || b.is_over,
                           cr_seed_at(a.seed, b.seed)};
}

/* Adds the rows after `from`, which is the last so far, up to `to`. */
static craton_status extend(mesher *work, cross_section from, cross_section to, int halvings)
{
    row next = row_at(work, to);
    const row *last = (const row *)work->rows.items + work->rows.count - 1;
    double sag = 0;
    for (int i = 0; i < COLUMNS; i++) {
        double own = fabs(ground_over(work, last->ground[i], next.ground[i], 0.5));
        sag = CR_MAX(sag, own);
    }
    double tolerance = CR_MAX(max_sag, work->surface->raster->heightmap->spacing_x / cells_per_sag);
    if (sag > tolerance && halvings < MAX_HALVINGS) {
        cross_section middle = midway(from, to);
        CR_TRY(extend(work, from, middle, halvings + 1));
        return extend(work, middle, to, halvings + 1);
    }
    next.joins_last = true;
    return cr_list_append(&work->rows, &next, 1, work->error);
}

static double flare_at(double out)
{
    double opening = cr_clamp(1 - out / flare.length, 0, 1);
    return 1 + flare.widening * opening * opening;
}

/* At a crossing, both sides are like the mouth of a side road. */
static void meet_crossings(const mesher *work, uint32_t index, cross_section *section)
{
    const craton_road *road = work->road;
    const craton_waypoint *points = work->surface->roads->road_points + road->first_point;
    uint32_t last = road->point_count - 1;
    uint32_t from = index - CR_MIN(index, (uint32_t)JOINT_REACH);
    for (uint32_t i = from; work->surface->joints && i <= CR_MIN(index + JOINT_REACH, last); i++) {
        if (work->surface->joints[road->first_point + i] != CR_JOINT_OVER)
            continue;
        double out = cr_vec2_distance(section->station.at, cr_vec2_xz(points[i].position));
        section->is_over = true;
        section->rutting *= cr_smoothstep(ruts_fade_in[0], ruts_fade_in[1], out);
        if (i > 0 && i < last)
            section->station.scale *= flare_at(out);
    }
}

static cross_section section_at(mesher *work, uint32_t index)
{
    const craton_road *road = work->road;
    const craton_waypoint *points = work->surface->roads->road_points + road->first_point;
    uint32_t last = road->point_count - 1;
    cr_vec2 along = cr_waypoints_tangent(points, road->point_count, index);
    cr_station station = {cr_vec2_xz(points[index].position), cr_vec2_perpendicular(along),
                          (double)points[index].width / 2};
    uint64_t seed = cr_seed_at(work->surface->row_seed, road->first_point + index);
    use_row_stream(work, ~seed);
    station.scale *= draw(work, variation.width);

    bool is_nearer_end = 2 * index > last;
    double out =
        cr_vec2_distance(station.at, cr_vec2_xz(points[is_nearer_end ? last : 0].position));
    uint32_t end = is_nearer_end ? road->end : road->start;
    const uint8_t *joints = work->surface->joints;
    cross_section section = {.rutting = cr_smoothstep(ruts_fade_in[0], ruts_fade_in[1], out),
                             .seed = seed};
    if (joints && joints[road->first_point + (is_nearer_end ? last : 0)] == CR_JOINT_BUTT) {
        section.rutting = 1;
    } else if (end == CRATON_FREE_END) {
        section.rutting = 1;
        section.fading = cr_smoothstep(dead_end.length, 0, out);
        station.scale *= 1 - dead_end.narrowing * section.fading;
    } else if (end == CRATON_JUNCTION) {
        /* A side road starts at the near rut of the road that it meets, and its mouth flares. */
        if (out == 0)
            station.at =
                cr_vec2_step(station.at, along, (is_nearer_end ? -0.5 : 0.5) * station.scale);
        station.scale *= flare_at(out);
    }
    section.station = station;
    meet_crossings(work, index, &section);
    return section;
}

/* The dirt ends just under a bridge's paving. */
static cr_vec2 stop_at_apron(const craton_bridge *bridge, uint32_t point, cr_vec2 at)
{
    cr_vec2 along = cr_vec2_direction(cr_vec2_xz(bridge->start), cr_vec2_xz(bridge->end));
    if (point == bridge->first_point)
        return cr_vec2_step(at, along, apron_overlap - CR_BRIDGE_APRON);
    if (point == bridge->first_point + bridge->point_count - 1)
        return cr_vec2_step(at, along, CR_BRIDGE_APRON - apron_overlap);
    return at;
}

/* The strip breaks off at each bridge, and starts again at its far end. */
static craton_status add_rows(mesher *work)
{
    const cr_features *roads = work->surface->roads;
    const craton_road *road = work->road;
    cross_section last = {0};
    for (uint32_t i = 0; i < road->point_count; i++) {
        bool starts_strip = i == 0;
        for (size_t k = 0; k < roads->bridge_count; k++) {
            if (roads->bridges[k].first_point + 1 == road->first_point + i) {
                i += roads->bridges[k].point_count - 2;
                starts_strip = true;
            }
        }
        cross_section next = section_at(work, i);
        for (size_t k = 0; k < roads->bridge_count; k++)
            next.station.at =
                stop_at_apron(&roads->bridges[k], road->first_point + i, next.station.at);
        if (starts_strip) {
            row first = row_at(work, next);
            CR_TRY(cr_list_append(&work->rows, &first, 1, work->error));
        } else {
            CR_TRY(extend(work, last, next, 0));
        }
        last = next;
    }
    return CRATON_OK;
}

static void raise_edge(const mesher *work, row *a, int a_column, row *b, int b_column)
{
    for (int quarter = 1; quarter < 4; quarter++) {
        double over = ground_over(work, a->ground[a_column], b->ground[b_column], quarter / 4.0);
        a->raises[a_column] = CR_MAX(a->raises[a_column], over);
        b->raises[b_column] = CR_MAX(b->raises[b_column], over);
    }
}

static void raise_over_creases(const mesher *work)
{
    row *rows = work->rows.items;
    for (row *at = rows; at < rows + work->rows.count; at++) {
        for (int i = 0; i < COLUMNS; i++) {
            if (i > 0)
                raise_edge(work, at, i - 1, at, i);
            if (at->joins_last)
                raise_edge(work, at - 1, i, at, i);
            if (at->joins_last && i > 0)
                raise_edge(work, at - 1, i - 1, at, i);
        }
    }
}

/* Lifts a row until the way down to it from its neighbour is no steeper than the limit, or than the
 * ground where that breaks it. */
static void keep_grade(const row *neighbour, row *lifted, double limit)
{
    cr_point from = neighbour->ground[MIDDLE];
    cr_point to = lifted->ground[MIDDLE];
    double fall = CR_MAX(limit * cr_norm(to.x - from.x, to.z - from.z), from.y - to.y);
    double lowest = from.y + neighbour->raises[MIDDLE] + neighbour->lift - fall;
    lifted->lift = CR_MAX(lifted->lift, lowest - to.y - lifted->raises[MIDDLE]);
}

static void lift_rows(const mesher *work)
{
    row *rows = work->rows.items;
    size_t count = work->rows.count;
    double limit = CR_ALLOWED_GRADE * work->surface->max_grade;
    for (size_t i = 0; i < count; i++) {
        /* It ends on top of the road that it meets, or level with the lane. */
        bool is_side_road = rows[i].is_over || (2 * i < count ? work->road->start
                                                              : work->road->end) == CRATON_JUNCTION;
        rows[i].lift = CR_PAVING_LIFT + (is_side_road ? side_road_lift * (1 - rows[i].rutting) : 0);
        if (rows[i].joins_last)
            keep_grade(&rows[i - 1], &rows[i], limit);
    }
    for (size_t i = count; i-- > 1;)
        if (rows[i].joins_last)
            keep_grade(&rows[i], &rows[i - 1], limit);
}

/* By central differences, so that it is as smooth as the ground's own. */
static cr_point ground_normal_at(const craton_heightmap *map, cr_point at)
{
    const float *heights = cr_heights(map);
    double reach = cr_clamp(map->spacing_x, 1, 100);
    double west = cr_map_at(map, heights, at.x - reach, at.z);
    double east = cr_map_at(map, heights, at.x + reach, at.z);
    double north = cr_map_at(map, heights, at.x, at.z - reach);
    double south = cr_map_at(map, heights, at.x, at.z + reach);
    return cr_point_unit((cr_point){west - east, 2 * reach, north - south}, CR_UP);
}

static void write_color(mesher *work, cr_point at, int band, const row *from, float color[4])
{
    double rutting = from->rutting;
    const cr_road_surface *surface = work->surface;
    double shade = draw(work, variation.shade);
    const cr_style_roads *style = surface->style;
    uint32_t own_color = band == RUT_BAND ? style->rut_color : style->color;
    double ground_share = ground_shares[band];
    if (band == CROWN_BAND) {
        own_color = style->crown_color;
        ground_share = style->overgrowth * rutting * draw(work, variation.crown_grass);
    }
    ground_share += (1 - ground_share) * from->fading;
    for (size_t k = 0; k < 3; k++) {
        /* Where it meets a lane, it has that one's colour. */
        double plain = cr_color_channel(style->lane_color, k);
        double own = shade * cr_lerp(plain, cr_color_channel(own_color, k), rutting);
        own = CR_MIN(own, 255);
        double ground =
            cr_byte_map_at(surface->raster->heightmap, surface->ground_colors + k, 3, at.x, at.z);
        color[k] = (float)cr_srgb_to_linear(cr_lerp(own, ground, ground_share) / 255);
    }
    color[3] = 1;
}

static void write_row(mesher *work, const row *from, craton_mesh *mesh, size_t first_vertex)
{
    use_row_stream(work, from->seed);
    for (int column = 0; column < COLUMNS; column++) {
        size_t vertex = first_vertex + (size_t)column;
        int band = abs(column - MIDDLE);
        cr_point at = from->ground[column];
        at.y += from->raises[column] + (band == MIDDLE ? verge_lift : from->lift);
        cr_point_store(cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION) + 3 * vertex, at);
        cr_point_store(cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL) + 3 * vertex,
                       ground_normal_at(work->surface->raster->heightmap, at));
        write_color(work, at, band, from,
                    cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR) + 4 * vertex);
    }
}

static craton_status make_mesh(mesher *work, craton_mesh **mesh)
{
    const row *rows = work->rows.items;
    size_t count = work->rows.count;
    uint64_t indices = 0;
    for (size_t i = 0; i < count; i++)
        indices += rows[i].joins_last ? cr_strip_index_count(COLUMNS) : 0;
    CR_TRY(cr_mesh_create(work->rows.context, (uint64_t)count * COLUMNS, indices / 3,
                          CR_HAS(NORMAL) | CR_HAS(COLOR), mesh, work->error));
    uint32_t *index = cr_mesh_indices(*mesh);
    for (size_t i = 0; i < count; i++) {
        write_row(work, &rows[i], *mesh, i * COLUMNS);
        if (rows[i].joins_last)
            index = cr_strip_write_indices(index, (uint32_t)(i * COLUMNS), COLUMNS);
    }
    return cr_trim_own_overlaps(mesh, work->error); /* The inside of a tight bend may fold. */
}

craton_status cr_road_surface_mesh(const cr_road_surface *surface, size_t road,
                                   craton_random random, craton_mesh **mesh, craton_error *error)
{
    mesher work = {surface, &surface->roads->roads[road], random,
                   CR_LIST(cr_raster_context(surface->raster), row), error};
    craton_status status = add_rows(&work);
    if (status == CRATON_OK) {
        raise_over_creases(&work);
        lift_rows(&work);
        status = make_mesh(&work, mesh);
    }
    cr_list_release(&work.rows);
    return status;
}
