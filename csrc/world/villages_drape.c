/* Paving, crops, fences and hedges, laid on the finished ground. */
#include "world/villages.h"

/* Layers, far enough apart for a depth buffer to tell from the air. */
#define PATH_LIFT 0.03
#define SIDE_LANE_LIFT 0.05
#define LANE_LIFT 0.07
#define SQUARE_LIFT 0.1
#define CROP_LIFT 0.14

enum { DIRT = 0xa8926c, COBBLES = 0xa59a86 };

static cr_point above(const cr_draper *draper, cr_spot at, double lift)
{
    return (cr_point){at.x, cr_world_height_at(draper->whole, at.x, at.z) + lift, at.z};
}

/* Higher on a hump, by as much as a sheet with corners `span` apart would sink into it. */
static cr_point clear_above(const cr_draper *draper, cr_spot at, double lift, double span)
{
    static const cr_spot ways[] = {{1, 0}, {0, 1}, {0.7, 0.7}, {0.7, -0.7}};
    cr_point point = above(draper, at, 0);
    double hump = 0;
    for (size_t i = 0; i < CR_COUNT(ways); i++) {
        double before = above(draper, cr_spot_step(at, ways[i], -span), 0).y;
        double after = above(draper, cr_spot_step(at, ways[i], span), 0).y;
        hump = CR_MAX(hump, point.y - (before + after) / 2);
    }
    point.y += lift + 0.6 * hump;
    return point;
}

/* Face up, whichever way round its corners go. */
static void lay(cr_carpenter *work, craton_material material, cr_point a, cr_point b, cr_point c,
                cr_point d)
{
    double area = (c.z - a.z) * (d.x - b.x) - (c.x - a.x) * (d.z - b.z);
    if (fabs(area) > 1e-3)
        CR_FACE(work, material, a, area > 0 ? b : d, c, area > 0 ? d : b);
}

static bool is_on_road(const cr_draper *draper, cr_spot at, double radius)
{
    return cr_plots_clash(&draper->roads, cr_round_plot(at, radius)) != NULL;
}

/* Raises the corners of each cell of a sheet until no crease of the ground shows through it. */
static void clear_creases(const cr_draper *draper, cr_point *sheet, size_t rows, size_t columns)
{
    enum { PROBES = 5 };
    for (size_t cell = 0; cell + columns < rows * columns; cell++) {
        if (cell % columns == columns - 1)
            continue;
        cr_point *corners[] = {&sheet[cell], &sheet[cell + 1], &sheet[cell + columns],
                               &sheet[cell + columns + 1]};
        double sunk = 0;
        for (int probe = 0; probe < PROBES * PROBES; probe++) {
            int line = probe / PROBES;
            double u = (probe % PROBES) / (double)(PROBES - 1);
            double v = line / (double)(PROBES - 1);
            /* On the two triangles that `lay` makes, which share the first and last corners. */
            const double weights[] = {1 - CR_MAX(u, v), CR_MAX(u - v, 0.0), CR_MAX(v - u, 0.0),
                                      CR_MIN(u, v)};
            cr_point at = {0};
            for (int i = 0; i < 4; i++)
                at = cr_point_add(at, cr_point_scale(*corners[i], weights[i]));
            sunk = CR_MAX(sunk, above(draper, (cr_spot){at.x, at.z}, 0.025).y - at.y);
        }
        for (int i = 0; i < 4; i++)
            corners[i]->y += sunk;
    }
}

enum { LANE_BANDS = 5, LANE_EDGES };

/* `width` is a share of the lane's own. */
static void section(const cr_draper *draper, const cr_village_lane *lane, size_t half_step,
                    double width, craton_random *random, cr_point points[LANE_EDGES])
{
    static const double offsets[LANE_EDGES] = {-0.5, -0.3, -0.11, 0.11, 0.3, 0.5};
    size_t before = half_step / 2;
    size_t after = (half_step + 1) / 2;
    cr_spot middle = cr_spot_between(lane->points[before], lane->points[after], 0.5);
    cr_spot aside = cr_spot_aside(
        cr_spot_between(cr_lane_direction(lane, before), cr_lane_direction(lane, after), 0.5));
    double lift = lane->junction > 0 ? SIDE_LANE_LIFT : LANE_LIFT;
    for (int i = 0; i < LANE_EDGES; i++) {
        double out = offsets[i] * lane->width + cr_jitter(random, i % LANE_BANDS ? 0.07 : 0.16);
        points[i] = above(draper, cr_spot_step(middle, aside, width * out), lift);
    }
}

/* Two paler wheel tracks run along it. It dwindles to a footpath where no road goes on. */
static void lay_lane(const cr_draper *draper, const cr_village_lane *lane, craton_random *random,
                     cr_carpenter *work)
{
    static const double shades[LANE_BANDS] = {0.88, 1.04, 0.92, 1.04, 0.88};
    if (lane->count == 0)
        return;
    cr_point sheet[2 * CR_MAX_LANE_POINTS * LANE_EDGES];
    size_t rows = 2 * lane->count - 1;
    double last_width = is_on_road(draper, lane->points[lane->count - 1], 2) ? 1 : 0.15;
    for (size_t row = 0; row < rows; row++)
        section(draper, lane, row,
                cr_lerp(last_width, 1, cr_smoothstep(0, 8, (double)(rows - row))), random,
                &sheet[row * LANE_EDGES]);
    clear_creases(draper, sheet, rows, LANE_EDGES);
    for (size_t row = 1; row < rows; row++) {
        const cr_point *last = &sheet[(row - 1) * LANE_EDGES];
        const cr_point *next = last + LANE_EDGES;
        for (int i = 0; i < LANE_BANDS; i++)
            lay(work, cr_tinted(cr_coat(DIRT, 0), shades[i] + cr_jitter(random, 0.02)), last[i],
                last[i + 1], next[i + 1], next[i]);
    }
}

static void lay_path(const cr_draper *draper, const cr_building *building, cr_carpenter *work)
{
    enum { STEPS = 5 };
    bool is_chapel = building->design == CR_HOUSE_DESIGNS;
    const cr_plot *plot = &building->plot;
    double door = is_chapel ? 0 : draper->shire->designs[building->design].door_x;
    double half = is_chapel ? 1.3 : 0.6;
    double start = plot->half_depth - 0.6;
    double end = cr_spot_distance(plot->center, building->street) - 1;
    cr_point sheet[2 * (STEPS + 1)];
    for (size_t i = 0; i < CR_COUNT(sheet); i++) {
        size_t step = i / 2;
        double z = cr_lerp(start, end, (double)step / (double)STEPS);
        sheet[i] = above(draper, cr_plot_spot(plot, door + (i % 2 ? half : -half), z), PATH_LIFT);
    }
    clear_creases(draper, sheet, STEPS + 1, 2);
    for (size_t i = 2; i < CR_COUNT(sheet); i += 2)
        lay(work, cr_tinted(cr_coat(DIRT, 0), 0.88), sheet[i - 2], sheet[i - 1], sheet[i + 1],
            sheet[i]);
}

enum { SQUARE_SIDES = 96 };

static cr_point on_ring(cr_hoop ring, int side)
{
    cr_spot way = cr_spot_heading(2 * CR_PI * (side % SQUARE_SIDES) / (double)SQUARE_SIDES);
    return (cr_point){ring.radius * way.x, ring.y, ring.radius * way.z};
}

static void lay_course(cr_hoop inner, cr_hoop outer, double shade, craton_random *random,
                       cr_carpenter *work)
{
    craton_material stone = cr_coat(COBBLES, 0.1);
    double sides_a_stone = CR_MAX((double)SQUARE_SIDES / (2 * CR_PI * outer.radius), 1);
    for (int side = 0, joint = 0; side < SQUARE_SIDES; side++) {
        if (side == joint) {
            stone = cr_tinted(cr_coat(COBBLES, 0.1), shade * cr_between(random, 0.84, 1.16));
            joint += (int)(sides_a_stone * cr_between(random, 1, 1.6));
        }
        const cr_point corners[] = {on_ring(inner, side), on_ring(outer, side),
                                    on_ring(outer, side + 1), on_ring(inner, side + 1)};
        cr_face(work, stone, corners, inner.radius > 0 ? 4 : 3);
    }
}

/* Rings of flagstones and a kerb. All have the same corners, which leaves no crack. */
static void lay_square(const cr_township *town, craton_random *random, cr_carpenter *work)
{
    int courses = (int)(town->square_radius / 0.8);
    double step = (town->square_radius + 0.6) / courses;
    cr_enter(work, (cr_point){town->center.x, town->level + SQUARE_LIFT, town->center.z}, 0);
    for (int course = 0; course < courses; course++)
        lay_course((cr_hoop){step * course, 0}, (cr_hoop){step * (course + 1), 0},
                   course + 1 < courses ? 1 : 0.8, random, work);
    lay_course((cr_hoop){step * courses, 0}, (cr_hoop){step * courses + 0.3, -0.4}, 0.7, random,
               work);
    cr_leave(work);
}

void cr_drape_paving(const cr_draper *draper, const cr_township *town, cr_carpenter *work)
{
    craton_random random = cr_stream(town->seed, "paving", 0);
    lay_square(town, &random, work);
    for (size_t i = 0; i < town->lane_count; i++)
        lay_lane(draper, &town->lanes[i], &random, work);
    for (size_t i = 0; i < town->buildings.count; i++)
        lay_path(draper, (const cr_building *)town->buildings.items + i, work);
}

static void lay_vegetables(const cr_draper *draper, const cr_parcel *bed, craton_random *random,
                           cr_carpenter *work)
{
    static const uint32_t leaves[] = {0x5f8f3a, 0x86a044, 0x3f7045, 0x9a9a48};
    int rows = (int)(cr_spot_distance(bed->corners[0], bed->corners[3]));
    int steps = (int)(cr_spot_distance(bed->corners[0], bed->corners[1]) / 0.9);
    for (int row = 0; row < rows; row++) {
        craton_material green = cr_coat(leaves[craton_random_below(random, CR_COUNT(leaves))], 0);
        for (int step = 0; step < steps; step++) {
            cr_spot at = cr_parcel_spot(bed, (step + 0.5) / steps, (row + 0.5) / rows);
            cr_enter(work, above(draper, at, 0), cr_between(random, 0, CR_PI));
            cr_band(work, green, (cr_hoop){0.48, 0}, (cr_hoop){0, cr_between(random, 0.4, 0.6)}, 3,
                    NULL);
            cr_leave(work);
        }
    }
}

/* Where a road crosses, each row stops at the verge. */
static void lay_row(const cr_draper *draper, const cr_parcel *parcel, const double sides[2],
                    craton_material material, cr_carpenter *work)
{
    double length = cr_spot_distance(parcel->corners[0], parcel->corners[1]);
    int steps = (int)(length / 4.5) + 1;
    for (int step = 0; step < steps; step++) {
        double ends[2] = {(double)step / steps, (step + 1.0) / steps};
        cr_point corners[4];
        bool is_clear = true;
        for (int i = 0; i < 4; i++) {
            cr_spot at = cr_parcel_spot(parcel, ends[i / 2], sides[(i + 1) / 2 % 2]);
            corners[i] = clear_above(draper, at, CROP_LIFT, 4);
            is_clear &= !is_on_road(draper, at, 1);
        }
        if (is_clear)
            lay(work, material, corners[0], corners[1], corners[2], corners[3]);
    }
}

void cr_drape_parcels(const cr_draper *draper, const cr_township *town, cr_carpenter *work)
{
    static const uint32_t colors[][2] = {
        [CR_CROP_WHEAT] = {0xc2a962, 0xbaa05a},    [CR_CROP_BARLEY] = {0xb5b067, 0xaaa75d},
        [CR_CROP_PLOUGHED] = {0x826a4e, 0x755e45}, [CR_CROP_GREENS] = {0x63853f, 0x7a8449},
        [CR_CROP_HAY] = {0x9da558, 0x91a052},      [CR_CROP_VEGETABLES] = {0x604a35, 0x604a35}};
    craton_random random = cr_stream(town->seed, "crops", 0);
    for (size_t i = 0; i < town->parcels.count; i++) {
        const cr_parcel *parcel = (const cr_parcel *)town->parcels.items + i;
        int rows = (int)(cr_spot_distance(parcel->corners[0], parcel->corners[3]) / 2.2) + 1;
        double shade = cr_between(&random, 0.85, 1.08);
        /* Rows overlap by a hair, so that welding leaves each its own colour. */
        for (int row = 0; row < rows; row++)
            lay_row(draper, parcel, (double[]){(double)row / rows, (row + 1.002) / rows},
                    cr_tinted(cr_coat(colors[parcel->crop][row % 2], 0), shade), work);
        if (parcel->crop == CR_CROP_VEGETABLES)
            lay_vegetables(draper, parcel, &random, work);
    }
}

static void build_fence(const cr_draper *draper, const cr_border *border, craton_random *random,
                        cr_carpenter *work)
{
    craton_material wood = cr_coat(0x9c8160, 0.05);
    int spans = (int)(cr_spot_distance(border->from, border->to) / 2.8) + 1;
    cr_point last = {0};
    for (int i = 0; i <= spans; i++) {
        cr_point foot =
            above(draper, cr_spot_between(border->from, border->to, 1.0 * i / spans), 0);
        cr_enter(work, foot, 0);
        cr_band(work, wood, (cr_hoop){0.09, -0.3}, (cr_hoop){0.06, 1.05}, 3, NULL);
        cr_leave(work);
        for (int rail = 1; rail <= 2 && i > 0; rail++) {
            double y = 0.4 * rail + cr_jitter(random, 0.03);
            cr_sheet(work, cr_tinted(wood, cr_between(random, 1, 1.35)),
                     (const cr_point[]){{last.x, last.y + y - 0.05, last.z},
                                        {foot.x, foot.y + y - 0.05, foot.z},
                                        {foot.x, foot.y + y + 0.05, foot.z},
                                        {last.x, last.y + y + 0.05, last.z}});
        }
        last = foot;
    }
}

/* A hedge or a wall: an uneven four-cornered section, swept along and capped where it stops. */
static void build_bank(const cr_draper *draper, const cr_border *border, craton_random *random,
                       cr_carpenter *work)
{
    bool is_hedge = border->kind == CR_BORDER_HEDGE;
    craton_material coat = cr_coat(is_hedge ? 0x527538 : 0x968c78, 0.05);
    cr_spot aside = cr_spot_aside(cr_spot_direction(border->from, border->to));
    int spans = (int)(cr_spot_distance(border->from, border->to) / (is_hedge ? 2.2 : 4)) + 1;
    cr_point rows[2][4];
    bool is_open = false;
    for (int i = 0; i <= spans; i++) {
        cr_spot at = cr_spot_between(border->from, border->to, 1.0 * i / spans);
        const cr_point *last = rows[(i + 1) % 2];
        cr_point *next = rows[i % 2];
        double height = is_hedge ? cr_between(random, 1.2, 2.1) : cr_between(random, 0.85, 1.05);
        double half = is_hedge ? cr_between(random, 0.8, 1.2) : 0.38;
        next[0] = above(draper, cr_spot_step(at, aside, half), -0.3);
        next[1] = above(draper, cr_spot_step(at, aside, 0.55 * half), height);
        next[2] = above(draper, cr_spot_step(at, aside, -0.55 * half), height);
        next[3] = above(draper, cr_spot_step(at, aside, -half), -0.3);
        bool was_open = is_open;
        is_open = !is_on_road(draper, at, 1.5);
        if (is_open && !was_open)
            CR_FACE(work, coat, next[3], next[2], next[1], next[0]);
        for (int k = 0; k < 3 && is_open && was_open; k++)
            CR_FACE(work, cr_tinted(coat, cr_between(random, 0.82, 1.18)), last[k], last[k + 1],
                    next[k + 1], next[k]);
        if (is_open ? i == spans : was_open)
            cr_face(work, coat, is_open ? next : last, 4);
    }
}

void cr_drape_hedges(const cr_draper *draper, const cr_township *town, cr_carpenter *work)
{
    craton_random random = cr_stream(town->seed, "hedges", 0);
    const cr_border *borders = town->borders.items;
    for (size_t i = 0; i < town->borders.count; i++)
        if (borders[i].kind == CR_BORDER_HEDGE)
            build_bank(draper, &borders[i], &random, work);
}

void cr_drape_fences(const cr_draper *draper, const cr_township *town, cr_carpenter *work)
{
    craton_random random = cr_stream(town->seed, "borders", 0);
    for (size_t i = 0; i < town->borders.count; i++) {
        const cr_border *border = (const cr_border *)town->borders.items + i;
        if (border->kind == CR_BORDER_WALL)
            build_bank(draper, border, &random, work);
        else if (border->kind == CR_BORDER_FENCE &&
                 !cr_plots_clash(&draper->roads, cr_strip_plot(border->from, border->to, 0.1)))
            build_fence(draper, border, &random, work);
    }
}
