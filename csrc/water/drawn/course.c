/* The sea, the drawn lakes and earlier courses cut a line into pieces. Each runs as the whole line
 * does, unless its own ends say otherwise: towards the sea, or else the plainly lower end. Its
 * floor is the running minimum of the ground, but no lower than the water that it ends in. Where
 * that leaves its end in a cutting, it is led on downhill until it comes out. */
#include "water/drawn/course.h"

static const double snap_metres = 25, snap_cells = 3;
static const double plain_fall = 2; /* Metres. With less, a line runs as it was drawn. */
static const double over_sea = 0.3; /* Metres: the lowest floor, which keeps the sea out. */

/* On a slope, the floor is sunk to the ground this far to its side, but by no more than this. */
static const double side_cells = 4, side_widths = 2;
static const double max_sinking = 4;

static const double open_drop = 0.3; /* Below its floor, ground lets a course out. */
static const double join_cells = 2;  /* Past its width, a course takes in another. */

/* In points. */
enum { LAKE_POINTS = 3, MIN_LAND_POINTS = 3, MIN_DIVIDED_POINTS = 24, DIVIDE_GAP = 4 };
enum { SPRING_GAP = 10, TAIL_PASSES = 12 };

enum { MAX_TAIL_ATTEMPTS = 64 };

typedef struct piece {
    cr_vec2 *points; /* Each end is on land, or is the first point in water. */
    size_t count;
    size_t spare[2]; /* How many more of the line lie before and after it. */
} piece;

static size_t sample_of(const cr_course_planner *planner, cr_vec2 at)
{
    return cr_sample_at(planner->ground->raster.heightmap, at.x, at.z);
}

static craton_water_kind kind_at(const cr_course_planner *planner, cr_vec2 at)
{
    size_t sample = sample_of(planner, at);
    uint8_t water = planner->ground->raster.water[sample];
    return water ? water : planner->nearest[sample] ? CRATON_WATER_RIVER : CRATON_WATER_NONE;
}

static cr_course_point joined_at(const cr_course_planner *planner, cr_vec2 at)
{
    const cr_course_point *points = planner->ground->drawn->points.items;
    return points[planner->nearest[sample_of(planner, at)] - 1];
}

/* Of the water there, or else of the ground. */
static double level_at(const cr_course_planner *planner, cr_vec2 at)
{
    const cr_drawn_ground *ground = planner->ground;
    switch (kind_at(planner, at)) {
    case CRATON_WATER_SEA:
        return ground->raster.sea_level + over_sea;
    case CRATON_WATER_LAKE:
        return (double)ground->least[sample_of(planner, at)];
    case CRATON_WATER_RIVER:
        return joined_at(planner, at).floor;
    default:
        return cr_map_at(ground->raster.heightmap, ground->filled, at.x, at.z);
    }
}

static bool runs_backwards(const cr_course_planner *planner, cr_vec2 first, cr_vec2 last)
{
    craton_water_kind from = kind_at(planner, first);
    craton_water_kind to = kind_at(planner, last);
    if (from == CRATON_WATER_SEA || to == CRATON_WATER_SEA)
        return to != CRATON_WATER_SEA;
    double fall = level_at(planner, first) - level_at(planner, last);
    if (from == CRATON_WATER_LAKE && to != CRATON_WATER_NONE)
        return fall < 0;
    if (from == CRATON_WATER_RIVER && to != CRATON_WATER_RIVER)
        return fall < (to == CRATON_WATER_LAKE ? 0 : plain_fall);
    return fall < -plain_fall;
}

static void reverse(cr_vec2 *points, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        cr_vec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
}

double cr_course_snap(const cr_drawn_ground *ground)
{
    double cell = cr_longer_spacing(ground->raster.heightmap);
    return cr_clamp(snap_metres, snap_cells * cell, 8 * snap_cells * cell);
}

/* Leads a line's last point on to a drawn lake or river that it all but touches, and has not just
 * left. */
static craton_status snap_end(const cr_course_planner *planner, cr_list *run, craton_error *error)
{
    const craton_heightmap *map = planner->ground->raster.heightmap;
    const cr_vec2 *points = run->items;
    double cell = cr_longer_spacing(map);
    double least = cr_course_snap(planner->ground);
    for (size_t i = 0; i < run->count && (double)i * cell < 2 * least; i++)
        if (kind_at(planner, points[run->count - 1 - i]))
            return CRATON_OK;
    cr_vec2 end = points[run->count - 1];
    cr_vec2 goal = end;
    cr_samples_box box = cr_samples_near(map, end.x, end.z, least);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t column = box.left; column <= box.right; column++) {
            cr_vec2 at = cr_sample_position(map, row * map->width + column);
            double distance = cr_vec2_distance(at, end);
            if (distance < least && kind_at(planner, at) > CRATON_WATER_SEA &&
                distance < cr_vec2_distance(at, points[0])) {
                least = distance;
                goal = at;
            }
        }
    }
    size_t steps = (size_t)ceil(cr_vec2_distance(end, goal) / cell);
    for (size_t i = 1; i <= steps; i++) {
        cr_vec2 at = i == steps ? goal : cr_vec2_lerp(end, goal, (double)i / (double)steps);
        CR_TRY(cr_list_append(run, &at, 1, error));
    }
    return CRATON_OK;
}

static double floor_under(const cr_course_planner *planner, cr_polyline line, size_t i)
{
    const craton_heightmap *map = planner->ground->raster.heightmap;
    cr_vec2 at = cr_polyline_point(line, i);
    double middle = level_at(planner, at);
    if (kind_at(planner, at))
        return middle;
    double reach =
        side_cells * cr_longer_spacing(map) + side_widths * cr_course_width(planner->river->width);
    cr_vec2 side = cr_vec2_perpendicular(cr_polyline_tangent(line, i));
    double lowest = middle;
    for (int sign = -1; sign <= 1; sign += 2) {
        cr_vec2 probe = cr_vec2_step(at, side, sign * reach);
        double beside = cr_map_at(map, planner->ground->filled, probe.x, probe.z);
        lowest = CR_MIN(lowest, beside);
    }
    return CR_MAX(lowest, middle - max_sinking);
}

static cr_course_point *points_of(const cr_course_planner *planner, const cr_course *course)
{
    return (cr_course_point *)planner->ground->drawn->points.items + course->first_point;
}

static craton_status add_point(const cr_course_planner *planner, cr_course *course,
                               cr_course_point point, craton_error *error)
{
    course->point_count++;
    return cr_list_append(&planner->ground->drawn->points, &point, 1, error);
}

/* The last point of the line that a place is near, well before its end, or else its count. */
static size_t return_point(const cr_course_planner *planner, const cr_course *course, cr_vec2 at)
{
    double cell = cr_longer_spacing(planner->ground->raster.heightmap);
    double neck = cr_course_width(course->width) + 2 * join_cells * cell;
    const cr_course_point *points = points_of(planner, course);
    for (size_t i = (size_t)CR_MAX((double)course->drawn_count - 2 * neck / cell, 0); i-- > 0;)
        if (cr_vec2_distance(points[i].at, at) < neck)
            return i;
    return course->drawn_count;
}

/* Leads it downhill until it is out of its cutting, or `*back` is a point that it comes back to. */
static craton_status trace_tail(const cr_course_planner *planner, cr_course *course, size_t *back,
                                craton_error *error)
{
    const cr_drawn_ground *ground = planner->ground;
    cr_course_point end = points_of(planner, course)[course->point_count - 1];
    size_t sample = sample_of(planner, end.at);
    *back = course->drawn_count;
    while (*back == course->drawn_count && !kind_at(planner, end.at) &&
           (double)ground->filled[sample] > end.floor - open_drop &&
           ground->receivers[sample] != sample) {
        sample = ground->receivers[sample];
        end.at = cr_sample_position(ground->raster.heightmap, sample);
        *back = return_point(planner, course, end.at);
        CR_TRY(add_point(planner, course, end, error));
    }
    return CRATON_OK;
}

/* If the only way down is back along the line, the line ends there, and the way is sought again.
 * From a shallow cutting, routing.h finds another. */
static craton_status add_tail(const cr_course_planner *planner, cr_course *course,
                              craton_error *error)
{
    for (int attempt = 0; attempt < MAX_TAIL_ATTEMPTS; attempt++) {
        size_t back;
        CR_TRY(trace_tail(planner, course, &back, error));
        if (back == course->drawn_count)
            break;
        cr_course_point end = points_of(planner, course)[course->drawn_count - 1];
        bool is_shallow = level_at(planner, end.at) <= end.floor + max_sinking;
        course->drawn_count = is_shallow ? course->drawn_count : CR_MAX(back + 1, MIN_LAND_POINTS);
        course->point_count = course->drawn_count;
        planner->ground->drawn->points.count = course->first_point + course->point_count;
        if (is_shallow)
            break;
    }
    cr_course_point *tail = points_of(planner, course) + course->drawn_count - 1;
    size_t count = course->point_count - course->drawn_count + 1;
    cr_polyline_smooth(&tail->at.x, sizeof *tail, count, CR_SMOOTH_BINOMIAL, TAIL_PASSES);
    cr_polyline_smooth(&tail->at.z, sizeof *tail, count, CR_SMOOTH_BINOMIAL, TAIL_PASSES);
    return CRATON_OK;
}

static void settle_floor(const cr_course_planner *planner, const cr_course *course)
{
    const cr_raster *raster = &planner->ground->raster;
    cr_course_point *points = points_of(planner, course);
    cr_vec2 mouth = points[course->point_count - 1].at;
    double base = kind_at(planner, mouth)     ? level_at(planner, mouth)
                  : cr_raster_has_sea(raster) ? raster->sea_level + over_sea
                                              : -HUGE_VAL;
    cr_course_report *report = planner->report;
    for (size_t i = 0; i < course->point_count; i++) {
        points[i].floor = CR_MAX(points[i].floor, base);
        double cut = level_at(planner, points[i].at) - points[i].floor;
        if (cut > report->cut) {
            report->cut = cut;
            report->cut_at = points[i].at;
            report->cut_from = points[i].floor + cut;
        } else if (-cut > report->fill) {
            report->fill = -cut;
            report->fill_at = points[i].at;
        }
    }
}

static craton_status add_course(const cr_course_planner *planner, cr_polyline line,
                                craton_error *error)
{
    cr_drawn_water *drawn = planner->ground->drawn;
    cr_course course = {.source = planner->river->source,
                        .width = planner->river->width,
                        .meander = cr_river_meander_share(
                            planner->river, cr_longer_spacing(planner->ground->raster.heightmap)),
                        .first_point = drawn->points.count};
    cr_course_point point = {.floor = HUGE_VAL};
    for (size_t i = 0; i < line.count; i++) {
        double level = floor_under(planner, line, i);
        point = (cr_course_point){cr_polyline_point(line, i), CR_MIN(point.floor, level)};
        CR_TRY(add_point(planner, &course, point, error));
    }
    course.drawn_count = course.point_count;
    CR_TRY(add_tail(planner, &course, error));
    cr_vec2 mouth = points_of(planner, &course)[course.point_count - 1].at;
    if (kind_at(planner, mouth) == CRATON_WATER_RIVER) {
        course.drawn_count += course.drawn_count == course.point_count;
        CR_TRY(add_point(planner, &course, joined_at(planner, mouth), error));
    }
    settle_floor(planner, &course);
    return cr_list_append(&drawn->courses, &course, 1, error);
}

/* It already runs from source to mouth. */
static craton_status add_piece(const cr_course_planner *planner, piece part, craton_error *error)
{
    craton_water_kind from = kind_at(planner, part.points[0]);
    if (from == CRATON_WATER_RIVER) {
        if (part.count < SPRING_GAP + 2 * MIN_LAND_POINTS)
            return CRATON_OK;
        part.points += SPRING_GAP;
        part.count -= SPRING_GAP;
        planner->report->is_broken = true;
        planner->report->spring = part.points[0];
    }
    if (part.count <= MIN_LAND_POINTS && from != CRATON_WATER_LAKE)
        return CRATON_OK;
    for (size_t i = 0; from == CRATON_WATER_LAKE && i < CR_MIN(part.spare[0], LAKE_POINTS) &&
                       kind_at(planner, part.points[-1]) == CRATON_WATER_LAKE;
         i++) {
        part.points--;
        part.count++;
    }
    return add_course(planner, CR_POLYLINE(part.points, part.count), error);
}

/* The line round it is turned too, and turned back. */
static craton_status add_reversed(const cr_course_planner *planner, piece part, craton_error *error)
{
    size_t spare = CR_MIN(part.spare[1], LAKE_POINTS);
    reverse(part.points, part.count + spare);
    craton_status status =
        add_piece(planner, (piece){part.points + spare, part.count, {spare, 0}}, error);
    reverse(part.points, part.count + spare);
    return status;
}

static craton_status divide(const cr_course_planner *planner, piece part, craton_error *error)
{
    if (part.count < MIN_DIVIDED_POINTS)
        return CRATON_OK;
    size_t top = DIVIDE_GAP;
    for (size_t i = top; i + DIVIDE_GAP < part.count; i++)
        if (level_at(planner, part.points[i]) > level_at(planner, part.points[top]))
            top = i;
    planner->report->is_divided = true;
    planner->report->divide = part.points[top];
    CR_TRY(add_reversed(planner, (piece){part.points, top - DIVIDE_GAP + 1, {0, 0}}, error));
    top += DIVIDE_GAP;
    return add_piece(planner, (piece){part.points + top, part.count - top, {0, 0}}, error);
}

/* A line that only overshoots its mouth, across a spit or an islet, makes no river there. */
static craton_status plan_piece(const cr_course_planner *planner, piece part, bool is_long,
                                craton_error *error)
{
    cr_vec2 first = part.points[0];
    cr_vec2 last = part.points[part.count - 1];
    craton_water_kind from = kind_at(planner, first);
    if (from == kind_at(planner, last)) {
        if (from == CRATON_WATER_SEA)
            return is_long ? divide(planner, part, error) : CRATON_OK;
        if (from == CRATON_WATER_LAKE && level_at(planner, first) == level_at(planner, last) &&
            part.count < MIN_DIVIDED_POINTS)
            return CRATON_OK;
    }
    return (runs_backwards(planner, first, last) ? add_reversed : add_piece)(planner, part, error);
}

craton_status cr_plan_courses(const cr_course_planner *planner, cr_list *run, craton_error *error)
{
    if (run->count < 2)
        return CRATON_OK;
    for (int end = 0; end < 2; end++) {
        CR_TRY(snap_end(planner, run, error));
        reverse(run->items, run->count);
    }
    cr_vec2 *points = run->items;
    if (runs_backwards(planner, points[0], points[run->count - 1]))
        reverse(points, run->count);
    size_t longest = 0;
    for (size_t i = 0, length = 0; i < run->count; i++) {
        length = kind_at(planner, points[i]) == CRATON_WATER_SEA ? 0 : length + 1;
        longest = CR_MAX(longest, length);
    }
    for (size_t i = 0; i < run->count; i++) {
        if (kind_at(planner, points[i]))
            continue;
        size_t first = i - (i > 0);
        while (i + 1 < run->count && !kind_at(planner, points[i]))
            i++;
        piece part = {points + first, i - first + 1, {first, run->count - 1 - i}};
        CR_TRY(plan_piece(planner, part, 2 * part.count >= longest, error));
    }
    return CRATON_OK;
}

void cr_mark_course(const cr_course_planner *planner, const cr_course *course)
{
    const craton_heightmap *map = planner->ground->raster.heightmap;
    const cr_course_point *all = planner->ground->drawn->points.items;
    double reach = cr_course_width(course->width) / 2 + join_cells * cr_longer_spacing(map);
    for (size_t i = course->first_point; i < course->first_point + course->point_count; i++) {
        cr_samples_box box = cr_samples_near(map, all[i].at.x, all[i].at.z, reach);
        for (size_t row = box.top; row <= box.bottom; row++) {
            for (size_t column = box.left; column <= box.right; column++) {
                uint32_t *nearest = &planner->nearest[row * map->width + column];
                cr_vec2 at = {cr_x_of(map, (double)column), cr_z_of(map, (double)row)};
                double least = *nearest ? cr_vec2_distance(all[*nearest - 1].at, at) : reach;
                if (cr_vec2_distance(all[i].at, at) < least)
                    *nearest = (uint32_t)i + 1;
            }
        }
    }
}
