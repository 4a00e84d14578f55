#include "graph/graph.h"
#include "graph/name_index.h"

/* Keeps the first parameter of each name, at the front of the list. */
static craton_status keep_parameters(cr_list *list, cr_name_index *by_name, craton_error *error)
{
    const craton_graph **nodes = (const craton_graph **)list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (nodes[i]->operation != &cr_parameter_operation)
            continue;
        if (cr_name_index_find(by_name, nodes[i]->name) != CR_ABSENT)
            continue;
        CR_TRY(cr_name_index_add(by_name, nodes[i]->name, error));
        nodes[kept++] = nodes[i];
    }
    list->count = kept;
    return CRATON_OK;
}

craton_status craton_graph_parameters(const craton_graph *graph, craton_buffer **parameters,
                                      craton_error *error)
{
    CR_REQUIRE_RESULT(parameters, error);
    CR_REQUIRE(graph, error);
    craton_context *context = graph->object.context;
    cr_list nodes = CR_LIST(context, const craton_graph *);
    cr_map places = {.context = context};
    cr_name_index by_name = cr_name_index_empty(context);
    craton_status status = cr_graph_list(graph, &nodes, &places, error);
    if (status == CRATON_OK)
        status = keep_parameters(&nodes, &by_name, error);
    if (status == CRATON_OK)
        status = cr_list_to_buffer(&nodes, parameters, error);
    cr_list_release(&nodes);
    cr_map_release(&places);
    cr_name_index_release(&by_name);
    return status;
}
