#include "mesh/normals.h"

#include "core/count.h"
#include "core/job.h"
#include "core/maths.h"
#include "core/options.h"
#include "mesh/values.h"

#include <string.h>

static const char *const weightings[] = {"area", "angle", "equal"};

#define OPTIONS craton_refresh_options
CR_OPTION_TABLE(refresh, CR_CHOICE(weighting, CRATON_WEIGHTING_AREA, weightings))
#undef OPTIONS

enum { VERTICES_PER_TASK = 8192 };

/* The parts of a buffer of fans. */
typedef struct fan_table {
    uint32_t *starts; /* Where each vertex's triangles begin in `others`, and where the last end. */
    uint32_t (*others)[2]; /* A triangle's other two corners, in order. */
    uint8_t *is_done;      /* For each vertex. All 0 between calls. */
} fan_table;

static fan_table table_in(const craton_buffer *fans, const craton_mesh *mesh)
{
    uint32_t *starts = fans->data;
    uint32_t (*others)[2] = (uint32_t (*)[2])(starts + mesh->vertex_count + 1);
    return (fan_table){starts, others, (uint8_t *)(others + 3 * (size_t)mesh->triangle_count)};
}

craton_status cr_fans_create(const craton_mesh *mesh, const uint32_t *firsts, craton_buffer **fans,
                             craton_error *error)
{
    size_t vertices = mesh->vertex_count;
    size_t corners = 3 * (size_t)mesh->triangle_count;
    CR_TRY(cr_buffer_create(mesh->object.context,
                            vertices + 1 + 2 * corners + cr_divide_up(vertices, 4),
                            sizeof(uint32_t), fans, error));
    fan_table table = table_in(*fans, mesh);
    memset(table.starts, 0, (vertices + 1) * sizeof *table.starts);
    memset(table.is_done, 0, vertices);

    const uint32_t *indices = cr_mesh_indices(mesh);
    for (size_t i = 0; i < corners; i++)
        table.starts[firsts ? firsts[indices[i]] : indices[i]]++;
    for (size_t i = 0; i < vertices; i++)
        table.starts[i + 1] += table.starts[i];
    for (size_t i = corners; i-- > 0;) {
        const uint32_t *triangle = indices + i / 3 * 3;
        uint32_t *others = table.others[--table.starts[firsts ? firsts[indices[i]] : indices[i]]];
        others[0] = triangle[(i + 1) % 3];
        others[1] = triangle[(i + 2) % 3];
    }
    return CRATON_OK;
}

static double angle_between(cr_point a, cr_point b)
{
    return craton_atan2(cr_point_length(cr_point_cross(a, b)), cr_point_dot(a, b));
}

typedef struct refreshing {
    const craton_mesh *mesh;
    const float *positions;
    float *normals;
    fan_table fans;
    craton_weighting weighting;
} refreshing;

static refreshing refreshing_of(craton_mesh *mesh, const craton_buffer *fans,
                                craton_weighting weighting)
{
    return (refreshing){mesh, cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION),
                        cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL), table_in(fans, mesh),
                        weighting};
}

/* False, with the normal left alone, if a position that it depends on is not finite. */
static inline bool set_normal(const refreshing *work, size_t vertex)
{
    cr_point at = cr_point_in(work->positions, vertex);
    cr_point sum = {0, 0, 0};
    for (uint32_t i = work->fans.starts[vertex]; i < work->fans.starts[vertex + 1]; i++) {
        cr_point a = cr_point_sub(cr_point_in(work->positions, work->fans.others[i][0]), at);
        cr_point b = cr_point_sub(cr_point_in(work->positions, work->fans.others[i][1]), at);
        cr_point facing = cr_point_cross(a, b);
        if (work->weighting != CRATON_WEIGHTING_AREA)
            facing = cr_point_unit(facing, facing);
        if (work->weighting == CRATON_WEIGHTING_ANGLE)
            facing = cr_point_scale(facing, angle_between(a, b));
        sum = cr_point_add(sum, facing);
    }
    if (!isfinite(cr_point_dot(sum, sum)))
        return false;
    cr_point_store(work->normals + 3 * vertex, cr_point_unit(sum, CR_UP));
    return true;
}

static craton_status refresh_some(void *data, size_t task, uint32_t worker, craton_error *error)
{
    (void)worker;
    const refreshing work = *(const refreshing *)data;
    size_t end = CR_MIN((task + 1) * VERTICES_PER_TASK, work.mesh->vertex_count);
    for (size_t i = task * VERTICES_PER_TASK; i < end; i++)
        if (!set_normal(&work, i))
            return cr_mesh_check_positions(work.mesh, error);
    return CRATON_OK;
}

craton_status cr_fans_refresh(craton_mesh *mesh, const craton_buffer *fans, const uint32_t *firsts,
                              craton_weighting weighting, craton_error *error)
{
    refreshing work = refreshing_of(mesh, fans, weighting);
    size_t tasks = cr_divide_up(mesh->vertex_count, VERTICES_PER_TASK);
    cr_job job = cr_job_begin(mesh->object.context, "refreshing normals", tasks);
    CR_TRY(cr_job_run(&job, tasks, refresh_some, &work, error));
    for (size_t i = 0; firsts && i < mesh->vertex_count; i++)
        if (firsts[i] != i)
            cr_vec_store(work.normals + 3 * i, cr_vec_load(work.normals + 3 * (size_t)firsts[i]));
    return CRATON_OK;
}

craton_status cr_fan_normals(craton_mesh *mesh, const uint32_t *firsts, craton_weighting weighting,
                             craton_error *error)
{
    craton_buffer *fans = NULL;
    CR_TRY(cr_fans_create(mesh, firsts, &fans, error));
    craton_status status = cr_fans_refresh(mesh, fans, firsts, weighting, error);
    craton_buffer_release(fans);
    return status;
}

static bool visit(const refreshing *work, uint32_t vertex, bool is_setting)
{
    bool is_due = is_setting && !work->fans.is_done[vertex];
    work->fans.is_done[vertex] = is_setting;
    return !is_due || set_normal(work, vertex);
}

/* Sets the normals at and next to the moved vertices, once each, or else clears their marks. */
static bool visit_round(const refreshing *work, const uint32_t *moved, size_t count,
                        bool is_setting)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= visit(work, moved[i], is_setting);
        for (uint32_t j = work->fans.starts[moved[i]]; j < work->fans.starts[moved[i] + 1]; j++) {
            finite &= visit(work, work->fans.others[j][0], is_setting);
            finite &= visit(work, work->fans.others[j][1], is_setting);
        }
    }
    return finite;
}

static craton_status add_normals(craton_mesh *mesh, craton_weighting weighting, craton_error *error)
{
    CR_TRY(cr_mesh_add_attribute(mesh, CRATON_ATTRIBUTE_NORMAL, error));
    craton_status status = cr_fans_refresh(mesh, mesh->fans, NULL, weighting, error);
    if (status != CRATON_OK) {
        craton_buffer_release(mesh->attributes[CRATON_ATTRIBUTE_NORMAL]);
        mesh->attributes[CRATON_ATTRIBUTE_NORMAL] = NULL;
    }
    return status;
}

static craton_status refresh(craton_mesh *mesh, const uint32_t *moved, size_t moved_count,
                             craton_weighting weighting, craton_error *error)
{
    if (!mesh->attributes[CRATON_ATTRIBUTE_NORMAL])
        return add_normals(mesh, weighting, error);
    if (!moved)
        return cr_fans_refresh(mesh, mesh->fans, NULL, weighting, error);

    refreshing work = refreshing_of(mesh, mesh->fans, weighting);
    bool finite = visit_round(&work, moved, moved_count, true);
    visit_round(&work, moved, moved_count, false);
    return finite ? CRATON_OK : cr_mesh_check_positions(mesh, error);
}

craton_status craton_mesh_refresh_normals(craton_mesh *mesh, const uint32_t *moved,
                                          size_t moved_count, const craton_refresh_options *options,
                                          craton_error *error)
{
    CR_REQUIRE(mesh, error);
    if (moved)
        CR_REQUIRE_COUNT(moved_count, error);
    craton_refresh_options chosen;
    CR_TRY(cr_options_read(&refresh_table, options, &chosen, error));
    for (size_t i = 0; moved && i < moved_count; i++)
        if (moved[i] >= mesh->vertex_count)
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                           "moved has the index %u, but there are only %u vertices", moved[i],
                           mesh->vertex_count);
    craton_buffer *fans = mesh->fans;
    if (!fans)
        CR_TRY(cr_fans_create(mesh, NULL, &fans, error));
    mesh->fans = fans;
    CR_TRY(refresh(mesh, moved, moved_count, chosen.weighting, error));
    cr_refresh_tangents(mesh);
    return CRATON_OK;
}
