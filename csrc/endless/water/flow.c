/* Areas differ a thousandfold from one cell to the next, so their fourth roots are interpolated. */
#include "endless/water/flow.h"

#include "endless/land.h"
#include "endless/water/cells.h"

/* Metres between the places at which the warp is worked out. */
static const double warp_step = 24;

enum { MARGIN = 3 }; /* Cells. */

/* `at` is in cells. */
static float flow_at(const cr_drainage_level *roots, cr_vec2 at)
{
    cr_vec2 corner = {floor(at.x - 0.5), floor(at.z - 0.5)};
    const float *north =
        roots->area + cr_box_index(roots->box, (int64_t)corner.x, (int64_t)corner.z);
    const float *south = north + roots->box.columns;
    const double corners[4] = {(double)north[0], (double)north[1], (double)south[0],
                               (double)south[1]};
    double root = cr_bilerp(corners, at.x - 0.5 - corner.x, at.z - 0.5 - corner.z);
    return (float)(root * root * root * root);
}

/* The samples from `first` on, `stride` along each side. Its corners are in the pyramid's metres.
 */
static void fill_square(const cr_drainage_level *roots, double cell, const cr_vec2 corners[4],
                        cr_window window, cr_cell first, int64_t stride, float *flow)
{
    int64_t right = CR_MIN(first.x + stride, window.box.left + window.box.columns);
    int64_t bottom = CR_MIN(first.z + stride, window.box.top + window.box.rows);
    for (int64_t z = CR_MAX(first.z, window.box.top); z < bottom; z++) {
        double south = (double)(z - first.z) / (double)stride;
        cr_vec2 from = cr_vec2_lerp(corners[0], corners[2], south);
        cr_vec2 to = cr_vec2_lerp(corners[1], corners[3], south);
        for (int64_t x = CR_MAX(first.x, window.box.left); x < right; x++) {
            cr_vec2 at = cr_vec2_lerp(from, to, (double)(x - first.x) / (double)stride);
            flow[cr_box_index(window.box, x, z)] =
                flow_at(roots, (cr_vec2){at.x / cell, at.z / cell});
        }
    }
}

static craton_status fill_squares(const cr_query *query, const cr_drainage_level *roots,
                                  cr_window window, cr_scratch *work, float *flow)
{
    double spacing = cr_lod_spacing(window.lod);
    double cell = cr_drainage_cell(&query->world->pyramid.params, roots->depth);
    int64_t stride = (int64_t)CR_MAX(warp_step / spacing, 1);
    cr_cell_box squares = cr_box_coarsened(window.box, stride);
    cr_cell_box posts = {squares.left, squares.top, squares.columns + 1, squares.rows + 1};
    cr_vec2 *warped = cr_scratch_allocate(work, cr_box_count(posts), sizeof *warped, query->error);
    if (!warped)
        return CRATON_ERROR_MEMORY;
    double side = (double)stride * spacing;
    cr_grid_to_pyramid(query, (cr_vec2){(double)posts.left * side, (double)posts.top * side}, side,
                       posts.columns, posts.rows, warped);
    for (int64_t z = squares.top; z < squares.top + squares.rows; z++) {
        for (int64_t x = squares.left; x < squares.left + squares.columns; x++) {
            const cr_vec2 *north = warped + cr_box_index(posts, x, z);
            const cr_vec2 *south = north + posts.columns;
            const cr_vec2 corners[4] = {north[0], north[1], south[0], south[1]};
            fill_square(roots, cell, corners, window, (cr_cell){x * stride, z * stride}, stride,
                        flow);
        }
    }
    return CRATON_OK;
}

craton_status cr_read_flow(cr_query *query, cr_window window, float *flow)
{
    const craton_endless_world *world = query->world;
    double spacing = cr_lod_spacing(window.lod);
    uint32_t depth = cr_depth_for(world, spacing);
    cr_rect area = cr_rect_expand(cr_window_bounds(window), warp_step);
    cr_scratch work = {.context = query->context};
    cr_drainage_level roots;
    craton_status status =
        cr_read_pyramid(&world->pyramid, &query->cache, depth,
                        cr_cells_under(world, depth, area, MARGIN), &work, &roots);
    for (size_t i = 0; status == CRATON_OK && i < cr_box_count(roots.box); i++)
        roots.area[i] = sqrtf(sqrtf(roots.area[i] * 1e6F));
    if (status == CRATON_OK)
        status = fill_squares(query, &roots, window, &work, flow);
    cr_scratch_release(&work);
    return status;
}
