/* A village's square, lanes and paths. */
#include "world/villages_drape.h"

/* Layers, far enough apart for a depth buffer to tell from the air. */
#define PATH_LIFT 0.03
#define SIDE_LANE_LIFT 0.05
#define LANE_LIFT 0.07
#define SQUARE_LIFT 0.1

enum { DIRT = 0xa8926c, COBBLES = 0xa59a86 };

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
            /* On the two triangles that `cr_lay_face_up` makes, which share the first and last
             * corners. */
            const double weights[] = {1 - CR_MAX(u, v), CR_MAX(u - v, 0.0), CR_MAX(v - u, 0.0),
                                      CR_MIN(u, v)};
            cr_point at = {0};
            for (int i = 0; i < 4; i++)
                at = cr_point_add(at, cr_point_scale(*corners[i], weights[i]));
            sunk = CR_MAX(sunk, cr_drape_above(draper, (cr_spot){at.x, at.z}, 0.025).y - at.y);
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
        points[i] = cr_drape_above(draper, cr_spot_step(middle, aside, width * out), lift);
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
    double last_width = cr_is_on_road(draper, lane->points[lane->count - 1], 2) ? 1 : 0.15;
    for (size_t row = 0; row < rows; row++)
        section(draper, lane, row,
                cr_lerp(last_width, 1, cr_smoothstep(0, 8, (double)(rows - row))), random,
                &sheet[row * LANE_EDGES]);
    clear_creases(draper, sheet, rows, LANE_EDGES);
    for (size_t row = 1; row < rows; row++) {
        const cr_point *last = &sheet[(row - 1) * LANE_EDGES];
        const cr_point *next = last + LANE_EDGES;
        for (int i = 0; i < LANE_BANDS; i++)
            cr_lay_face_up(work, cr_tinted(cr_coat(DIRT, 0), shades[i] + cr_jitter(random, 0.02)),
                           last[i], last[i + 1], next[i + 1], next[i]);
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
        sheet[i] =
            cr_drape_above(draper, cr_plot_spot(plot, door + (i % 2 ? half : -half), z), PATH_LIFT);
    }
    clear_creases(draper, sheet, STEPS + 1, 2);
    for (size_t i = 2; i < CR_COUNT(sheet); i += 2)
        cr_lay_face_up(work, cr_tinted(cr_coat(DIRT, 0), 0.88), sheet[i - 2], sheet[i - 1],
                       sheet[i + 1], sheet[i]);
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
