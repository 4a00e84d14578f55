#include "graph/graph.h"

#include <string.h>

const cr_operation cr_constant_operation = {.info.name = "constant"};
const cr_operation cr_parameter_operation = {.info.name = "parameter"};

const char *cr_type_name(craton_graph_type type)
{
    static const char *const names[CR_GRAPH_TYPE_COUNT] = {
        "a number", "a vector of 2", "a vector of 3", "a vector of 4",    "a matrix",
        "geometry", "a texture",     "a field",       "a list of points", "a text"};
    return type >= 0 && type < CR_GRAPH_TYPE_COUNT ? names[type] : "an unknown type";
}

void cr_blame_node(const craton_graph *node, craton_error *error)
{
    if (node->name[0])
        cr_prefix_error(error, "node '%.80s' (%s)", node->name, node->operation->info.name);
    else
        cr_prefix_error(error, "%s", node->operation->info.name);
}

/* One block holds the node, its inputs, its constant and its name. */
craton_graph *cr_graph_create(craton_context *context, const cr_operation *operation,
                              const char *name, size_t input_count, craton_error *error)
{
    name = name ? name : "";
    size_t inputs_end = sizeof(craton_graph) + input_count * sizeof(const craton_graph *);
    size_t constant_start = (inputs_end + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    bool is_constant = operation == &cr_constant_operation;
    size_t name_start = constant_start + (is_constant ? sizeof(cr_graph_constant) : 0);
    size_t name_size = strlen(name) + 1;

    craton_graph *node = cr_object_create(context, name_start + name_size, error);
    if (!node)
        return NULL;
    char *bytes = (char *)node;
    node->operation = operation;
    node->name = memcpy(bytes + name_start, name, name_size);
    node->type = operation->type;
    node->depth = 1;
    node->constant = is_constant ? (void *)(bytes + constant_start) : NULL;
    node->input_count = (uint32_t)input_count;
    return node;
}

void craton_graph_retain(const craton_graph *graph)
{
    cr_object_retain(graph);
}

void craton_graph_release(const craton_graph *graph)
{
    if (!cr_object_release(graph))
        return;
    for (uint32_t i = 0; i < graph->input_count; i++)
        craton_graph_release(graph->inputs[i]);
    if (graph->constant) {
        craton_buffer_release(graph->constant->data);
        craton_mesh_release(graph->constant->mesh);
        craton_field_release(graph->constant->field);
    }
    cr_object_destroy((craton_graph *)graph);
}

craton_graph_type craton_graph_type_of(const craton_graph *graph)
{
    return graph ? graph->type : 0;
}

const char *craton_graph_operation_of(const craton_graph *graph)
{
    return graph ? graph->operation->info.name : NULL;
}

const char *craton_graph_name(const craton_graph *graph)
{
    return graph ? graph->name : NULL;
}

const craton_graph *craton_graph_fallback(const craton_graph *parameter)
{
    return parameter && parameter->operation == &cr_parameter_operation ? parameter->inputs[0]
                                                                        : NULL;
}

const double *craton_graph_values(const craton_graph *graph)
{
    return graph && graph->constant && cr_type_width(graph->type) ? graph->constant->numbers : NULL;
}

craton_status craton_graph_named(const craton_graph *graph, const char *name, craton_graph **result,
                                 craton_error *error)
{
    CR_REQUIRE_RESULT(result, error);
    CR_REQUIRE(graph, error);
    CR_REQUIRE(name, error);
    if (graph->operation == &cr_parameter_operation && !name[0])
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "a parameter needs a name");
    craton_graph *node =
        cr_graph_create(graph->object.context, graph->operation, name, graph->input_count, error);
    if (!node)
        return CRATON_ERROR_MEMORY;
    node->type = graph->type;
    node->depth = graph->depth;
    node->needs = graph->needs;
    for (uint32_t i = 0; i < graph->input_count; i++)
        craton_graph_retain(node->inputs[i] = graph->inputs[i]);
    if (graph->constant && node->constant) {
        *(cr_graph_constant *)node->constant = *graph->constant;
        craton_buffer_retain(graph->constant->data);
        craton_mesh_retain(graph->constant->mesh);
        craton_field_retain(graph->constant->field);
    }
    *result = node;
    return CRATON_OK;
}

craton_status cr_graph_list(const craton_graph *graph, cr_list *nodes, cr_map *places,
                            craton_error *error)
{
    if (!graph || cr_map_find(places, cr_node_key(graph), 0) != CR_ABSENT)
        return CRATON_OK;
    for (uint32_t i = 0; i < graph->input_count; i++)
        CR_TRY(cr_graph_list(graph->inputs[i], nodes, places, error));
    if (nodes->count >= CRATON_MAX_GRAPH_NODES) {
        cr_set_error(error, CRATON_ERROR_LIMIT, "the graph is past the limit of %d nodes",
                     CRATON_MAX_GRAPH_NODES);
        cr_blame_node(graph, error);
        return CRATON_ERROR_LIMIT;
    }
    CR_TRY(cr_map_put(places, cr_node_key(graph), 0, (uint32_t)nodes->count, error));
    return cr_list_append(nodes, (const void *)&graph, 1, error);
}
