/* Normals by crease angle. Corners that meet across a gentle edge are joined into one patch, by
 * union-find, and each patch gets one normal. */
#include "core/job.h"
#include "core/map.h"
#include "core/maths.h"
#include "core/options.h"
#include "core/sets.h"
#include "craton/mesh_operations.h"
#include "mesh/angles.h"
#include "mesh/normals.h"
#include "mesh/values.h"
#include "mesh/vertices.h"

#include <string.h>

#define OPTIONS craton_shading_options
CR_OPTION_TABLE(shading, CR_DOUBLE(crease_angle, CR_PI, 0, CR_PI))
#undef OPTIONS

/* Rounding must not crease a flat face, or an edge that bends by just the angle given. */
#define SLACK_ANGLE 1e-5

/* The cosine below which two faces are the sides of one sheet. */
#define BACK_TO_BACK (-0.9999)

/* The most faces tried at one edge, so that a heap of copies cannot take quadratic time. */
enum { MOST_NEIGHBORS = 16, CORNERS_PER_REPORT = 4096 };

typedef struct shading {
    const craton_mesh *mesh;
    size_t corner_count;
    cr_scratch work;
    uint32_t *places;  /* For each vertex, the first at its position. */
    cr_point *facings; /* For each triangle: of unit length, or 0 if it has no area. */
    uint32_t *edges; /* Corners, by the place that their edge leaves and then the one it reaches. */
    uint32_t *starts;  /* For each place, where its edges begin, and at the last where they end. */
    uint32_t *patches; /* For each corner, an earlier one of its patch, or itself, or CR_ABSENT. */
} shading;

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static uint32_t place_of(const shading *shade, uint32_t corner)
{
    return shade->places[cr_mesh_indices(shade->mesh)[corner]];
}

static uint32_t end_of(const shading *shade, uint32_t corner, bool is_far_end)
{
    return place_of(shade, is_far_end ? next_corner(corner) : corner);
}

/* A stable counting sort of corners by one end of their edges. NULL is every corner in order. */
static void sort_edges(shading *shade, const uint32_t *from, bool by_far_end, uint32_t *to)
{
    size_t places = shade->mesh->vertex_count;
    memset(shade->starts, 0, (places + 1) * sizeof *shade->starts);
    for (uint32_t i = 0; i < shade->corner_count; i++)
        shade->starts[end_of(shade, i, by_far_end)]++;
    for (size_t i = 0; i < places; i++)
        shade->starts[i + 1] += shade->starts[i];
    for (uint32_t i = (uint32_t)shade->corner_count; i-- > 0;) {
        uint32_t corner = from ? from[i] : i;
        to[--shade->starts[end_of(shade, corner, by_far_end)]] = corner;
    }
}

/* Where in `edges` those from one place to another begin, if there are any. */
static uint32_t find_edge(const shading *shade, uint32_t from, uint32_t to)
{
    uint32_t low = shade->starts[from];
    for (uint32_t high = shade->starts[from + 1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (end_of(shade, shade->edges[middle], true) < to)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Each corner of a triangle with an area starts as a patch of its own. */
static void find_facings(shading *shade)
{
    const float *positions = cr_mesh_values(shade->mesh, CRATON_ATTRIBUTE_POSITION);
    for (uint32_t i = 0; i < shade->corner_count; i += 3) {
        const uint32_t places[3] = {place_of(shade, i), place_of(shade, i + 1),
                                    place_of(shade, i + 2)};
        cr_point facing = cr_point_unit(cr_triangle_facing(positions, places), (cr_point){0, 0, 0});
        shade->facings[i / 3] = facing;
        for (uint32_t j = i; j < i + 3; j++)
            shade->patches[j] = cr_point_dot(facing, facing) > 0 ? j : CR_ABSENT;
    }
}

/* Of the faces across the edge that leaves `corner`, it takes the one that bends least. */
static void join_across(shading *shade, uint32_t corner, double least_cosine)
{
    uint32_t best = CR_ABSENT;
    uint32_t tail = end_of(shade, corner, false);
    uint32_t head = end_of(shade, corner, true);
    uint32_t first = find_edge(shade, head, tail);
    for (uint32_t i = first; i < shade->starts[head + 1] && i - first < MOST_NEIGHBORS; i++) {
        uint32_t other = shade->edges[i];
        if (end_of(shade, other, true) != tail)
            break;
        if (shade->patches[other] == CR_ABSENT)
            continue;
        double cosine = cr_point_dot(shade->facings[corner / 3], shade->facings[other / 3]);
        if (cosine >= least_cosine) {
            least_cosine = cosine;
            best = other;
        }
    }
    if (best != CR_ABSENT) {
        cr_sets_join(shade->patches, corner, next_corner(best));
        cr_sets_join(shade->patches, next_corner(corner), best);
    }
}

static craton_status find_patches(shading *shade, double crease_angle, craton_error *error)
{
    cr_job job = cr_job_begin(shade->work.context, "finding creases", shade->corner_count);
    sort_edges(shade, NULL, true, shade->patches); /* They are free until the facings are found. */
    sort_edges(shade, shade->patches, false, shade->edges);
    find_facings(shade);
    double least_cosine = cr_clamp(craton_cos(crease_angle + SLACK_ANGLE), BACK_TO_BACK, 1);
    for (uint32_t i = 0; i < shade->corner_count; i++) {
        if ((i + 1) % CORNERS_PER_REPORT == 0)
            CR_TRY(cr_job_advance(&job, CORNERS_PER_REPORT, error));
        if (shade->patches[i] != CR_ABSENT)
            join_across(shade, i, least_cosine);
    }
    for (uint32_t i = 0; i < shade->corner_count; i++)
        if (shade->patches[i] != CR_ABSENT)
            shade->patches[i] = cr_set_of(shade->patches, i);
    return CRATON_OK;
}

static void set_normals(const shading *shade, cr_point *sums, craton_mesh *result)
{
    cr_angles angles = {.mesh = result};
    const uint32_t *indices = cr_mesh_indices(result);
    float *normals = cr_mesh_values(result, CRATON_ATTRIBUTE_NORMAL);
    for (size_t i = 0; i < shade->corner_count; i++) {
        uint32_t patch = shade->patches[i];
        if (patch == CR_ABSENT)
            continue;
        double angle = cr_corner_angle(&angles, i);
        sums[patch] = cr_point_add(sums[patch], cr_point_scale(shade->facings[i / 3], angle));
    }
    for (size_t i = 0; i < result->vertex_count; i++)
        cr_point_store(normals + 3 * i, CR_UP);
    for (size_t i = 0; i < shade->corner_count; i++)
        if (shade->patches[i] != CR_ABSENT)
            cr_point_store(normals + 3 * (size_t)indices[i],
                           cr_point_unit(sums[shade->patches[i]], shade->facings[i / 3]));
}

static craton_status shade_mesh(shading *shade, double crease_angle, craton_mesh **result,
                                craton_error *error)
{
    const craton_mesh *mesh = shade->mesh;
    cr_scratch *work = &shade->work;
    shade->places = cr_scratch_allocate(work, mesh->vertex_count, sizeof(uint32_t), error);
    shade->facings = cr_scratch_allocate(work, mesh->triangle_count, sizeof(cr_point), error);
    shade->starts = cr_scratch_allocate(work, mesh->vertex_count + 1, sizeof(uint32_t), error);
    shade->edges = cr_scratch_allocate(work, shade->corner_count, sizeof(uint32_t), error);
    shade->patches = cr_scratch_allocate(work, shade->corner_count, sizeof(uint32_t), error);
    if (!shade->places || !shade->facings || !shade->starts || !shade->edges || !shade->patches)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_match_positions(mesh, cr_seam_tolerance(mesh), shade->places, error));
    CR_TRY(find_patches(shade, crease_angle, error));

    cr_point *sums = cr_scratch_zeros(work, shade->corner_count, sizeof *sums, error);
    if (!sums)
        return CRATON_ERROR_MEMORY;
    uint32_t attributes = (cr_mesh_attributes(mesh) | CR_HAS(NORMAL)) & ~CR_HAS(TANGENT);
    CR_TRY(cr_mesh_split(mesh, shade->patches, attributes, result, error));
    set_normals(shade, sums, *result);
    return CRATON_OK;
}

craton_status craton_mesh_shaded(const craton_mesh *mesh, const craton_shading_options *options,
                                 craton_mesh **result, craton_error *error)
{
    CR_REQUIRE_RESULT(result, error);
    CR_REQUIRE(mesh, error);
    craton_shading_options chosen;
    CR_TRY(cr_options_read(&shading_table, options, &chosen, error));
    CR_TRY(cr_mesh_check_finite(mesh, error));
    shading shade = {.mesh = mesh,
                     .corner_count = 3 * (size_t)mesh->triangle_count,
                     .work = {.context = mesh->object.context}};
    craton_status status = shade_mesh(&shade, chosen.crease_angle, result, error);
    cr_scratch_release(&shade.work);
    return status;
}
