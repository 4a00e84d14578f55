/* The line follows the finest level of the pyramid from one node's pinned cell to the next. */
#include "endless/water/course.h"

#include "endless/land.h"
#include "endless/styles.h"
#include "endless/water/basins.h"
#include "endless/water/shaping.h"
#include "water/river_smooth.h"

/* A spring lies up to so many of the finest cells above its first node, while they drain this share
 * of the style's least area. */
enum { SPRING_CELLS = 14 };
static const double spring_share = 0.36;

enum { OFFSHORE_CELLS = 3 }; /* Past the first that is water. */
enum { CUT_CELLS = 8 };      /* The most that it cuts through after those. */
enum { JOINT_CELLS = 2 };    /* Beside a joint, which stands for them. */

/* Metres. */
static const double farthest_trunk = 150; /* From a tributary's end. */
static const double offshore_depth = 1;
static const double steps[2] = {3, 8}; /* Between points, which is about a quarter of the width. */
static const double step_share = 0.25;

/* Of a blur: over cells, and one more for each so many metres of width; then over points. */
enum { CELL_BLUR_PASSES = 2, POINT_BLUR_PASSES = 10, WIDTH_BLUR_PASSES = 24 };
static const double width_per_pass = 3;

craton_status cr_plan_reach(cr_stream_network *network, cr_cell head, cr_reach_plan *plan)
{
    cr_cell donors[CR_STEP_COUNT];
    *plan = (cr_reach_plan){.network = network,
                            .head = head,
                            .last = head,
                            .has_spring = cr_list_donors(network, head, donors) == 0};
    while (cr_is_stem(network, plan->last) &&
           !cr_is_head(network, cr_receiver_of(network, plan->last)))
        plan->last = cr_receiver_of(network, plan->last);
    plan->end = cr_receiver_of(network, plan->last);
    if (cr_read_node(network, plan->end).stream == CR_NODE_EMPTY)
        plan->ending = CR_REACH_AT_SEA;
    else
        plan->ending = cr_is_stem(network, plan->last) ? CR_REACH_GOES_ON : CR_REACH_JOINS;
    if (!plan->has_spring) {
        plan->first_joint = cr_joint_at(network, head);
        CR_TRY(cr_read_basin(network, head, &plan->out_of));
    }
    if (plan->ending == CR_REACH_GOES_ON) {
        plan->end_joint = cr_joint_at(network, plan->end);
        CR_TRY(cr_read_basin(network, plan->end, &plan->into));
    }
    return network->cells.status;
}

size_t cr_nearest_reach_point(const cr_reach *reach, cr_vec2 at, double *distance)
{
    const cr_river *river = &reach->river;
    at = cr_vec2_sub(at, river->origin);
    size_t nearest = 0;
    *distance = HUGE_VAL;
    for (size_t i = 0; i < river->points.count; i++) {
        double own = cr_vec2_distance(cr_river_points(river)[i].at, at);
        nearest = own < *distance ? i : nearest;
        *distance = CR_MIN(*distance, own);
        i += (size_t)((own - *distance) / (2 * river->step)); /* None of those can be nearer. */
    }
    return nearest;
}

typedef struct tracer {
    cr_reach_plan *plan;
    cr_cell_reader *cells;
    const craton_endless_world *world;
    cr_river *river;
    cr_cell cell; /* Of the finest level: the next to add. */
    craton_error *error;
} tracer;

static cr_cell_values read_finest(const tracer *work, cr_cell cell)
{
    return cr_read_cell(work->cells, work->world->finest_depth, cell);
}

static cr_vec2 place_of(const tracer *work, cr_cell cell)
{
    return cr_cell_place(work->world, work->world->finest_depth, cell);
}

static craton_status add_place(const tracer *work, cr_vec2 at, double width)
{
    return cr_river_add_point(work->river, cr_vec2_sub(at, work->river->origin), width,
                              work->error);
}

static double last_width(const tracer *work)
{
    return cr_river_points(work->river)[work->river->points.count - 1].width;
}

static craton_status add_spring(const tracer *work, double first_width)
{
    const craton_style *style = cr_ruling_style(work->world, place_of(work, work->cell));
    double least_area = spring_share * cr_spring_area(style);
    cr_cell above[SPRING_CELLS];
    size_t count = 0;
    for (cr_cell cell = work->cell; count < SPRING_CELLS; above[count++] = cell)
        if (!cr_find_largest_donor(work->cells, work->world->finest_depth, cell, &cell) ||
            (double)read_finest(work, cell).area < least_area)
            break;
    while (count-- > 0) {
        double width = cr_stream_width(style, (double)read_finest(work, above[count]).area);
        CR_TRY(add_place(work, place_of(work, above[count]), CR_MIN(width, first_width)));
    }
    return CRATON_OK;
}

/* From the lake's middle, which is one of the cells above. */
static craton_status add_outflow(const tracer *work, double width)
{
    cr_vec2 middle = work->plan->out_of->at;
    cr_vec2 above[CR_MOST_BASIN_CELLS];
    size_t count = 0;
    for (cr_cell cell = work->cell;
         count < CR_COUNT(above) &&
         (count == 0 || cr_vec2_distance(above[count - 1], middle) > 0);) {
        (void)cr_find_largest_donor(work->cells, work->world->finest_depth, cell, &cell);
        above[count++] = place_of(work, cell);
    }
    while (count-- > 0)
        CR_TRY(add_place(work, above[count], width));
    return CRATON_OK;
}

/* As far as the cell that the next node pins, or the first that is water. */
static craton_status add_step(tracer *work, cr_cell node)
{
    cr_stream_network *network = work->plan->network;
    cr_cell next = cr_receiver_of(network, node);
    bool has_goal = cr_read_node(network, next).stream != CR_NODE_EMPTY;
    cr_cell goal = has_goal ? cr_pinned_cell(work->cells, cr_node_depth(work->world), next) : next;
    double width = (double)cr_read_node(network, node).width;
    size_t first = work->river->points.count;
    for (uint8_t step = read_finest(work, work->cell).step;
         step != CR_NO_STEP && !(has_goal && cr_is_same_cell(work->cell, goal));
         step = read_finest(work, work->cell).step) {
        CR_TRY(add_place(work, place_of(work, work->cell), width));
        work->cell = cr_cell_step(work->cell, step);
    }
    size_t count = work->river->points.count - first;
    double next_width =
        cr_is_stem(network, node) ? (double)cr_read_node(network, next).width : width;
    for (size_t i = 0; i < count; i++)
        cr_river_points(work->river)[first + i].width =
            cr_lerp(width, next_width, (double)i / (double)count);
    return CRATON_OK;
}

/* A cell of water under a cliff may be smoothed away. Then it cuts through to the nearest. */
static craton_status cut_to_water(const tracer *work)
{
    cr_cell_box box = cr_box_grown((cr_cell_box){work->cell.x, work->cell.z, 1, 1}, CUT_CELLS);
    cr_vec2 from = place_of(work, work->cell);
    cr_vec2 nearest = from;
    double least = HUGE_VAL;
    for (size_t i = 0; i < cr_box_count(box); i++) {
        if (!cr_is_water_cell(read_finest(work, cr_box_cell(box, i)).kind))
            continue;
        cr_vec2 at = place_of(work, cr_box_cell(box, i));
        if (cr_vec2_distance(at, from) < least &&
            cr_read_land_at(work->cells, at) < -offshore_depth) {
            least = cr_vec2_distance(at, from);
            nearest = at;
        }
    }
    return least < HUGE_VAL ? add_place(work, nearest, last_width(work)) : CRATON_OK;
}

/* Down the finest level until the land is under water, and then down the bed. */
static craton_status run_to_sea(tracer *work)
{
    work->plan->ending = CR_REACH_AT_SEA;
    work->plan->into = NULL;
    for (cr_cell_values at = read_finest(work, work->cell); at.step != CR_NO_STEP;
         at = read_finest(work, work->cell)) {
        cr_vec2 place = place_of(work, work->cell);
        CR_TRY(add_place(work, place, last_width(work)));
        if (cr_land_height(work->world, place, (double)at.height) < -offshore_depth &&
            cr_read_land_at(work->cells, place) < 0)
            return CRATON_OK;
        work->cell = cr_cell_step(work->cell, at.step);
    }
    CR_TRY(add_place(work, place_of(work, work->cell), last_width(work)));
    for (int i = 0; i < OFFSHORE_CELLS; i++) {
        cr_cell from = work->cell;
        for (int step = 0; step < CR_STEP_COUNT; step++)
            if (read_finest(work, cr_cell_step(from, step)).height <
                read_finest(work, work->cell).height)
                work->cell = cr_cell_step(from, step);
        if (cr_is_same_cell(from, work->cell))
            break;
        CR_TRY(add_place(work, place_of(work, work->cell), last_width(work)));
    }
    bool is_wet = cr_read_land_at(work->cells, place_of(work, work->cell)) < 0;
    return is_wet ? CRATON_OK : cut_to_water(work);
}

/* From where the line comes nearest to the lake's middle. */
static craton_status run_to_lake(const tracer *work)
{
    cr_river *river = work->river;
    cr_vec2 middle = cr_vec2_sub(work->plan->into->at, river->origin);
    const cr_river_point *points = cr_river_points(river);
    size_t nearest = 0;
    for (size_t i = 1; i < river->points.count; i++)
        if (cr_vec2_distance(points[i].at, middle) < cr_vec2_distance(points[nearest].at, middle))
            nearest = i;
    river->points.count = CR_MAX(nearest, 1);
    return add_place(work, work->plan->into->at, last_width(work));
}

/* Its trunk may have ended in a lake or the sea before the place where they would meet. */
static craton_status run_to_trunk(tracer *work)
{
    cr_reach_plan *plan = work->plan;
    cr_vec2 end = place_of(work, work->cell);
    CR_TRY(add_place(work, end, last_width(work)));
    cr_cell below = plan->end;
    while (cr_is_stem(plan->network, below) && !cr_is_head(plan->network, below))
        below = cr_receiver_of(plan->network, below);
    const cr_lake *lake;
    CR_TRY(cr_read_basin(plan->network, below, &lake));
    if (lake && cr_vec2_distance(lake->at, end) < lake->radius) {
        plan->into = lake;
        return run_to_lake(work);
    }
    double distance = HUGE_VAL;
    if (plan->trunk_count > 0)
        (void)cr_nearest_reach_point(plan->trunks[0].reach, end, &distance);
    if (distance <= farthest_trunk)
        return CRATON_OK;
    work->river->points.count--;
    return run_to_sea(work);
}

static craton_status add_ending(tracer *work)
{
    cr_reach_plan *plan = work->plan;
    if (plan->ending == CR_REACH_AT_SEA || read_finest(work, work->cell).step == CR_NO_STEP)
        return run_to_sea(work);
    if (plan->ending == CR_REACH_JOINS)
        return run_to_trunk(work);
    if (plan->into)
        return run_to_lake(work);
    cr_list *points = &work->river->points;
    points->count -= CR_MIN(points->count - 1, JOINT_CELLS - 1);
    return add_place(work, plan->end_joint.at,
                     (double)cr_read_node(plan->network, plan->end).width);
}

static craton_status leave_sites(const tracer *work, size_t index)
{
    cr_river_point *point = &cr_river_points(work->river)[index];
    cr_vec2 at = cr_vec2_step(work->river->origin, point->at, 1);
    CR_TRY(cr_leave_sites(work->cells->query, point->width, &at));
    point->at = cr_vec2_sub(at, work->river->origin);
    return CRATON_OK;
}

static craton_status add_cells(tracer *work)
{
    const cr_reach_plan *plan = work->plan;
    double width = (double)cr_read_node(plan->network, plan->head).width;
    if (plan->has_spring)
        CR_TRY(add_spring(work, width));
    if (plan->out_of)
        CR_TRY(add_outflow(work, width));
    size_t first = work->river->points.count;
    for (cr_cell node = plan->head;
         !cr_is_same_cell(node, plan->end) && work->cells->status == CRATON_OK;
         node = cr_receiver_of(plan->network, node))
        CR_TRY(add_step(work, node));
    CR_TRY(work->cells->status);
    if (!plan->has_spring)
        cr_river_points(work->river)[first].at =
            cr_vec2_sub(plan->first_joint.at, work->river->origin);
    CR_TRY(add_ending(work));
    if (plan->has_spring)
        CR_TRY(leave_sites(work, 0));
    bool has_free_end = plan->ending != CR_REACH_GOES_ON && !plan->into;
    return has_free_end ? leave_sites(work, work->river->points.count - 1) : CRATON_OK;
}

craton_status cr_trace_course(cr_reach_plan *plan, cr_river *river)
{
    cr_stream_network *network = plan->network;
    tracer work = {.plan = plan,
                   .cells = &network->cells,
                   .world = network->world,
                   .river = river,
                   .cell =
                       cr_pinned_cell(&network->cells, cr_node_depth(network->world), plan->head),
                   .error = network->cells.query->error};
    if (read_finest(&work, work.cell).step == CR_NO_STEP)
        return work.cells->status;
    river->origin = place_of(&work, work.cell);
    CR_TRY(add_cells(&work));
    CR_TRY(work.cells->status);

    double width = (double)cr_read_node(network, plan->last).width;
    river->step = cr_clamp(step_share * width, steps[0], steps[1]);
    cr_smooth_river(river, CELL_BLUR_PASSES + (int)(width / width_per_pass));
    CR_TRY(cr_resample_river(river, work.error));
    cr_smooth_river(river, POINT_BLUR_PASSES);
    cr_blur_along_river(river, &cr_river_points(river)->width, WIDTH_BLUR_PASSES);
    return cr_resample_river(river, work.error);
}
