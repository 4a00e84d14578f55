/* Heights and normals on the triangles that a moving window shows. */
#include "core/count.h"
#include "core/job.h"
#include "core/maths.h"
#include "scene/raycaster.h"
#include "terrain/window.h"

#include <float.h>

enum { TRIANGLES_PER_REPORT = 65536 };

typedef struct surface {
    double height;
    double normal[3];
} surface;

/* Rounding to floats must not put a point of the rim outside. */
static double to_local(const cr_window_axis *axis, double origin, double world)
{
    double local = world - origin;
    double inside = cr_clamp(local, (double)axis->shown[0], (double)axis->shown[axis->count - 1]);
    double slack = fabs(local) * (double)FLT_EPSILON + 2 * fabs(world) * DBL_EPSILON;
    return fabs(local - inside) <= slack ? inside : local;
}

/* The first quad whose far side is not before `local`, or else the last. */
static uint32_t first_quad(const cr_window_axis *axis, double local)
{
    uint32_t low = 0;
    uint32_t high = axis->count - 2;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if ((double)axis->shown[middle + 1] < local)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Two triangles work out their shared edge from the same products, so no point falls between. */
static void keep_if_higher(const float *positions, const uint32_t corners[3], double x, double z,
                           surface *best)
{
    double at[3][3];
    for (int i = 0; i < 3; i++) {
        const float *corner = positions + 3 * (size_t)corners[i];
        at[i][0] = (double)corner[0] - x;
        at[i][1] = (double)corner[1];
        at[i][2] = (double)corner[2] - z;
    }
    double weights[3];
    for (int i = 0; i < 3; i++) {
        const double *from = at[(i + 1) % 3];
        const double *to = at[(i + 2) % 3];
        weights[i] = from[2] * to[0] - from[0] * to[2];
    }
    double area = weights[0] + weights[1] + weights[2];
    if (area == 0 || weights[0] * area < 0 || weights[1] * area < 0 || weights[2] * area < 0)
        return;
    double u[3];
    double v[3];
    for (int k = 0; k < 3; k++) {
        u[k] = at[1][k] - at[0][k];
        v[k] = at[2][k] - at[0][k];
    }
    double height = at[0][1] + (weights[1] * u[1] + weights[2] * v[1]) / area;
    if (!isfinite(height) || height <= best->height)
        return;
    double up = area < 0 ? -1 : 1;
    *best = (surface){
        height, {up * (u[1] * v[2] - u[2] * v[1]), up * area, up * (u[0] * v[1] - u[1] * v[0])}};
}

/* Looks in every quad that the hook could have moved over the point. Counts the triangles tried. */
static surface surface_at(const craton_window *window, double x, double z, size_t *tried)
{
    const cr_window_axis *across = &window->axes[0];
    const cr_window_axis *down = &window->axes[1];
    x = to_local(across, window->origin[0], x);
    z = to_local(down, window->origin[2], z);
    uint32_t west = first_quad(across, x - across->drift);
    uint32_t east = first_quad(across, x + across->drift);
    uint32_t north = first_quad(down, z - down->drift);
    uint32_t south = first_quad(down, z + down->drift);
    /* A point on a quad's far side may belong to the next one alone, once a hook has moved them. */
    east += across->drift > 0 && east + 2 < across->count;
    south += down->drift > 0 && south + 2 < down->count;

    const float *positions = cr_mesh_values(window->mesh, CRATON_ATTRIBUTE_POSITION);
    const double none = (double)NAN;
    surface best = {none, {none, none, none}};
    for (size_t row = north; row <= south; row++) {
        const uint32_t *line = cr_mesh_indices(window->mesh) + 6 * row * (across->count - 1);
        for (size_t triangle = 2 * west; triangle < 2 * (east + 1); triangle++, ++*tried)
            keep_if_higher(positions, line + 3 * triangle, x, z, &best);
    }
    return best;
}

craton_status craton_window_surface(const craton_window *window, const double *x, const double *z,
                                    size_t count, double *heights, double *normals,
                                    craton_error *error)
{
    CR_REQUIRE(window, error);
    CR_REQUIRE_COUNT(count, error);
    if (count == 0)
        return CRATON_OK;
    CR_REQUIRE(x, error);
    CR_REQUIRE(z, error);
    cr_job job = cr_job_begin(window->object.context, "finding heights", count);
    size_t tried = 0;
    for (size_t i = 0; i < count; i++) {
        CR_TRY(cr_terrain_check_position(x[i], z[i], error));
        surface found = surface_at(window, x[i], z[i], &tried);
        if (heights)
            heights[i] = found.height;
        if (normals && !isnan(found.height))
            cr_make_unit(found.normal);
        for (size_t k = 0; normals && k < 3; k++)
            normals[3 * i + k] = found.normal[k] + 0.0;
        if (tried >= TRIANGLES_PER_REPORT) {
            CR_TRY(cr_job_advance(&job, i + 1 - job.done, error));
            tried = 0;
        }
    }
    return CRATON_OK;
}
