/* Working out a node's inputs, and remembering geometry that may be asked for again. */
#include "core/options.h"
#include "graph/bindings.h"
#include "graph/expression.h"

#include <string.h>

enum { WORK_PER_NODE = 256, WORK_PER_VALUE = 64 };

/* A node's latest geometry or measure, with what it read of the scope. */
typedef struct memory {
    cr_scope scope;
    cr_geometry geometry;
    double values[3];
} memory;

struct cr_remembered {
    cr_map places;
    cr_list memories;
};

uint32_t cr_loop_needs(const craton_graph *node)
{
    uint32_t needs = node->needs;
    for (uint32_t i = 0; i < node->input_count; i++)
        needs |= node->inputs[i] ? node->inputs[i]->needs & CR_PART(KEY) : 0;
    return needs;
}

static uint32_t port_width(const craton_graph_port *port)
{
    craton_graph_type type = CRATON_GRAPH_MATRIX;
    while (type > CRATON_GRAPH_NUMBER && !(port->types >> type & 1))
        type--;
    return cr_type_width(type);
}

craton_status cr_input_values(cr_build *build, const craton_graph *node, uint32_t port,
                              const cr_scope *scope, double *values)
{
    const craton_graph_port *about = cr_input_port(node, port);
    uint32_t width = port_width(about);
    if (!node->inputs[port]) {
        for (uint32_t i = 0; i < width; i++)
            values[i] = about->defaults[i < about->default_count ? i : 0];
        return CRATON_OK;
    }
    const craton_graph *input = cr_resolve(build, node->inputs[port]);
    uint32_t own_width = cr_type_width(input->type);
    if (input->constant && (own_width == width || own_width == 1)) {
        for (uint32_t i = 0; i < width; i++)
            values[i] = input->constant->numbers[own_width == 1 ? 0 : i];
    } else {
        CR_TRY(cr_build_spend(build, WORK_PER_VALUE));
        cr_value_output output = {.value = input, .width = width, .doubles = values};
        CR_TRY(cr_evaluate(build, scope, NULL, &output, 1));
    }
    for (uint32_t i = 0; about->min < about->max && i < own_width && i < width; i++)
        CR_TRY(cr_check_range(about->name, values[i], about->min, about->max, build->error));
    return CRATON_OK;
}

void cr_remembered_release(cr_build *build)
{
    struct cr_remembered *remembered = build->remembered;
    if (!remembered)
        return;
    for (size_t i = 0; i < remembered->memories.count; i++)
        cr_geometry_release(&((memory *)remembered->memories.items)[i].geometry);
    cr_list_release(&remembered->memories);
    cr_map_release(&remembered->places);
    cr_free(remembered);
    build->remembered = NULL;
}

static uint32_t place_of(const cr_build *build, const craton_graph *node)
{
    const struct cr_remembered *remembered = build->remembered;
    return remembered ? cr_map_find(&remembered->places, cr_node_key(node), 0) : CR_ABSENT;
}

/* The node must have a place. */
static memory *memory_of(const cr_build *build, const craton_graph *node)
{
    return (memory *)build->remembered->memories.items + place_of(build, node);
}

static bool reads_the_same(uint32_t needs, const cr_scope *a, const cr_scope *b)
{
    if ((a->parts ^ b->parts) & needs)
        return false;
    for (cr_element_part part = 0; part < CR_ELEMENT_PART_COUNT; part++)
        for (int i = 0; (needs & a->parts) >> part & 1 && i < 4; i++)
            if (a->values[part][i] != b->values[part][i])
                return false;
    return true;
}

static bool is_remembered(const cr_build *build, const craton_graph *node, const cr_scope *scope)
{
    return place_of(build, node) != CR_ABSENT &&
           reads_the_same(node->needs, &memory_of(build, node)->scope, scope);
}

static craton_status add_memory(cr_build *build, const craton_graph *node)
{
    craton_context *context = build->context;
    if (!build->remembered) {
        build->remembered = cr_allocate(context, 1, sizeof *build->remembered, build->error);
        if (!build->remembered)
            return CRATON_ERROR_MEMORY;
        *build->remembered = (struct cr_remembered){.places = {.context = context},
                                                    .memories = CR_LIST(context, memory)};
    }
    cr_list *memories = &build->remembered->memories;
    CR_TRY(cr_list_append(memories, &(memory){.geometry = cr_geometry_empty(context)}, 1,
                          build->error));
    return cr_map_put(&build->remembered->places, cr_node_key(node), 0,
                      (uint32_t)memories->count - 1, build->error);
}

/* Takes `made` over. */
static craton_status remember(cr_build *build, const craton_graph *node, const cr_scope *scope,
                              cr_geometry *made)
{
    if (place_of(build, node) == CR_ABSENT)
        CR_TRY(add_memory(build, node));
    memory *kept = memory_of(build, node);
    cr_geometry_release(&kept->geometry);
    *kept = (memory){.scope = *scope, .geometry = *made};
    *made = cr_geometry_empty(build->context);
    return CRATON_OK;
}

craton_status cr_measure_once(cr_build *build, const craton_graph *node, const cr_scope *scope,
                              cr_measurer *measure, double *values)
{
    if (!is_remembered(build, node, scope)) {
        double measured[3] = {0};
        cr_geometry geometry = cr_geometry_empty(build->context);
        craton_status status = cr_input_geometry(build, node, 0, scope, &geometry);
        bool has_gaps = geometry.has_gaps;
        if (status == CRATON_OK && !has_gaps)
            status = measure(build, &geometry, measured);
        cr_geometry_release(&geometry);
        CR_TRY(status);
        geometry.has_gaps = has_gaps;
        CR_TRY(remember(build, node, scope, &geometry));
        memcpy(memory_of(build, node)->values, measured, sizeof measured);
    }
    if (memory_of(build, node)->geometry.has_gaps)
        return cr_omit(build, 0);
    memcpy(values, memory_of(build, node)->values, cr_type_width(node->type) * sizeof *values);
    return cr_build_spend(build, 1);
}

static craton_status make(cr_build *build, const craton_graph *node, const cr_scope *scope,
                          cr_geometry *made)
{
    craton_status status = cr_build_spend(build, WORK_PER_NODE);
    if (status == CRATON_OK)
        status = node->constant ? cr_geometry_add(made, node->constant->mesh, NULL, build->error)
                                : node->operation->make(build, node, scope, made);
    if (status == CR_OMITTED) {
        cr_geometry_release(made);
        cr_geometry_add_gap(made, build->dry_run.omitted_vertices);
        status = CRATON_OK;
    }
    if (status == CRATON_OK)
        status = cr_build_afford_parts(build, (double)made->vertex_count,
                                       (double)made->triangle_count, 0);
    /* A node with no name is found by the first named one that it feeds. */
    bool adds_name = node->name[0] && !build->is_blamed_by_name;
    if (status != CRATON_OK && status != CRATON_CANCELLED && (!build->is_blamed || adds_name)) {
        build->is_blamed_by_name = adds_name;
        cr_blame_node(node, build->error);
        build->is_blamed = true;
    }
    return status;
}

static craton_status add_copy(cr_build *build, const cr_geometry *from, cr_geometry *to)
{
    CR_TRY(cr_build_afford_parts(build, (double)(to->vertex_count + from->vertex_count),
                                 (double)(to->triangle_count + from->triangle_count),
                                 (double)from->parts.count));
    return cr_geometry_append(to, from, NULL, build->error);
}

craton_status cr_node_geometry(cr_build *build, const craton_graph *node, const cr_scope *scope,
                               cr_geometry *geometry)
{
    node = cr_resolve(build, node);
    if (is_remembered(build, node, scope))
        return add_copy(build, &memory_of(build, node)->geometry, geometry);

    bool is_kept = cr_is_shared(build, node) ||
                   (scope->parts & ~node->needs && !(node->needs & scope->parts & CR_PART(KEY)));
    if (!is_kept && geometry->vertex_count == 0)
        return make(build, node, scope, geometry);
    cr_geometry made = cr_geometry_empty(build->context);
    craton_status status = make(build, node, scope, &made);
    if (status == CRATON_OK)
        status = add_copy(build, &made, geometry);
    if (status == CRATON_OK && is_kept)
        status = remember(build, node, scope, &made);
    cr_geometry_release(&made);
    return status;
}

craton_status cr_input_geometry(cr_build *build, const craton_graph *node, uint32_t port,
                                const cr_scope *scope, cr_geometry *geometry)
{
    if (port >= node->input_count || !node->inputs[port])
        return CRATON_OK;
    return cr_node_geometry(build, node->inputs[port], scope, geometry);
}

craton_status cr_input_mesh(cr_build *build, const craton_graph *node, uint32_t port,
                            const cr_scope *scope, craton_mesh **mesh)
{
    *mesh = NULL;
    cr_geometry geometry = cr_geometry_empty(build->context);
    craton_status status = cr_input_geometry(build, node, port, scope, &geometry);
    if (status == CRATON_OK)
        status =
            cr_build_afford(build, (double)geometry.vertex_count, (double)geometry.triangle_count);
    if (status == CRATON_OK && (geometry.has_gaps || cr_dry_run_omits(build, node, scope)))
        status = cr_omit(build, node->operation->keeps_vertices ? geometry.vertex_count : 0);
    if (status == CRATON_OK)
        status = cr_geometry_mesh(&geometry, mesh, build->error);
    if (status == CRATON_OK && build->has_raw_normals)
        cr_geometry_stretch_normals(&geometry, *mesh);
    cr_geometry_release(&geometry);
    return status;
}
