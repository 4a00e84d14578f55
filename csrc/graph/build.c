/* The calls that build a graph. */
#include "core/count.h"
#include "core/options.h"
#include "graph/bindings.h"
#include "graph/expression.h"

#define OPTIONS craton_graph_options
CR_OPTION_TABLE(graph, CR_INT(max_vertices, 1 << 24, 1, CRATON_MAX_VERTICES), CR_SEED(seed))
#undef OPTIONS

/* A build may work through its largest geometry many times over, and a small limit still leaves
 * room to visit every node of the largest graph. */
enum { WORK_PER_VERTEX = 64, LEAST_WORK = 1 << 25, WORK_PER_PART = 8, WORK_PER_REPORT = 16384 };

static uint64_t work_allowed(const cr_build *build)
{
    return (uint64_t)build->options.max_vertices * WORK_PER_VERTEX + LEAST_WORK;
}

static bool has_room_for(const cr_build *build, double work)
{
    return work <= (double)(work_allowed(build) - build->work);
}

bool cr_build_has_room(const cr_build *build, double work, double vertex_count)
{
    return has_room_for(build, work) && vertex_count <= build->options.max_vertices;
}

craton_status cr_build_spend(cr_build *build, double work)
{
    if (!has_room_for(build, work))
        return CR_FAIL(build->error, CRATON_ERROR_LIMIT,
                       "the graph takes more work than the limit of %d vertices allows; lower the "
                       "counts of its loops, or raise max_vertices",
                       build->options.max_vertices);
    build->work += (uint64_t)work;
    if (build->work - build->reported_work < WORK_PER_REPORT)
        return CRATON_OK;
    uint64_t steps = build->dry_run.is_on ? 0 : build->work - build->reported_work;
    build->reported_work = build->work;
    return cr_job_advance(&build->job, steps, build->error);
}

static craton_status check_size(const cr_build *build, double vertex_count, double triangle_count)
{
    /* A closed surface has two triangles for each vertex, and twice that if it is double-sided. */
    double most = build->options.max_vertices;
    if (!(vertex_count <= most))
        return CR_FAIL(build->error, CRATON_ERROR_LIMIT,
                       "%.15g vertices are past the limit of %.0f; ask for fewer, or raise "
                       "max_vertices",
                       vertex_count, most);
    if (!(triangle_count <= 4 * most))
        return CR_FAIL(build->error, CRATON_ERROR_LIMIT,
                       "%.15g triangles are past the limit of %.0f; ask for fewer, or raise "
                       "max_vertices",
                       triangle_count, 4 * most);
    return CRATON_OK;
}

craton_status cr_build_afford(cr_build *build, double vertex_count, double triangle_count)
{
    CR_TRY(check_size(build, vertex_count, triangle_count));
    return cr_build_spend(build, vertex_count + triangle_count / 4);
}

craton_status cr_build_afford_parts(cr_build *build, double vertex_count, double triangle_count,
                                    double part_count)
{
    CR_TRY(check_size(build, vertex_count, triangle_count));
    return cr_build_spend(build, part_count * (double)WORK_PER_PART);
}

static craton_status begin(cr_build *build, const craton_graph *graph,
                           const craton_graph_options *options, const craton_graph_link *parameters,
                           size_t parameter_count)
{
    CR_REQUIRE_COUNT(parameter_count, build->error);
    CR_TRY(cr_options_read(&graph_table, options, &build->options, build->error));
    build->job = cr_job_begin(build->context, "building a graph", work_allowed(build));
    build->root = graph;
    return cr_bind(build, graph, parameters, parameter_count);
}

void cr_build_forget(cr_build *build)
{
    cr_programs_release(build);
    cr_remembered_release(build);
}

static void end(cr_build *build)
{
    cr_build_forget(build);
    cr_bindings_release(build);
}

static craton_status refuse_type(const craton_graph *graph, const char *wanted, craton_error *error)
{
    cr_set_error(error, CRATON_ERROR_ARGUMENT, "only %s, got %s", wanted,
                 cr_type_name(graph->type));
    cr_blame_node(graph, error);
    return CRATON_ERROR_ARGUMENT;
}

static craton_status build_geometry(const craton_graph *graph, const craton_graph_options *options,
                                    const craton_graph_link *parameters, size_t parameter_count,
                                    cr_geometry *geometry, craton_error *error)
{
    if (graph->type != CRATON_GRAPH_GEOMETRY)
        return refuse_type(graph, "geometry can be built", error);
    cr_build build = {.context = graph->object.context, .error = error};
    craton_status status = begin(&build, graph, options, parameters, parameter_count);
    if (status == CRATON_OK)
        status = cr_node_geometry(&build, graph, &(cr_scope){0}, geometry);
    end(&build);
    return status;
}

craton_status craton_graph_build(const craton_graph *graph, const craton_graph_link *parameters,
                                 size_t parameter_count, const craton_graph_options *options,
                                 craton_mesh **mesh, craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    CR_REQUIRE(graph, error);
    cr_geometry geometry = cr_geometry_empty(graph->object.context);
    craton_status status =
        build_geometry(graph, options, parameters, parameter_count, &geometry, error);
    if (status == CRATON_OK) {
        status = cr_geometry_mesh(&geometry, mesh, error);
        if (status == CRATON_ERROR_LIMIT)
            cr_blame_node(graph, error);
    }
    cr_geometry_release(&geometry);
    return status == CRATON_OK ? cr_mesh_make_own(mesh, error) : status;
}

craton_status craton_graph_build_scene(const craton_graph *graph,
                                       const craton_graph_link *parameters, size_t parameter_count,
                                       const craton_graph_options *options, craton_scene **scene,
                                       craton_error *error)
{
    CR_REQUIRE_RESULT(scene, error);
    CR_REQUIRE(graph, error);
    cr_geometry geometry = cr_geometry_empty(graph->object.context);
    craton_status status =
        build_geometry(graph, options, parameters, parameter_count, &geometry, error);
    if (status == CRATON_OK)
        status = cr_geometry_scene(&geometry, scene, error);
    cr_geometry_release(&geometry);
    return status;
}

craton_status craton_graph_evaluate(const craton_graph *graph, const craton_graph_link *parameters,
                                    size_t parameter_count, const craton_graph_options *options,
                                    double *values, craton_error *error)
{
    CR_REQUIRE(graph, error);
    CR_REQUIRE(values, error);
    cr_value_output output = {.value = graph, .width = cr_type_width(graph->type)};
    output.doubles = values;
    if (output.width == 0)
        return refuse_type(graph, "a number, a vector or a matrix can be evaluated", error);
    cr_build build = {.context = graph->object.context, .error = error};
    craton_status status = begin(&build, graph, options, parameters, parameter_count);
    if (status == CRATON_OK)
        status = cr_evaluate(&build, &(cr_scope){0}, NULL, &output, 1);
    end(&build);
    return status;
}
