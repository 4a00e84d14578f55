#include "graph/name_index.h"
#include "graph/recipe.h"

#include <stdio.h>

typedef struct writer {
    cr_json_writer json;
    cr_map numbers;      /* Of the nodes that are written: 0 where the name is the id. */
    cr_name_index names; /* Those that are taken as ids. */
    craton_error *error;
} writer;

/* Whether an input is written at its port, and has no node of its own. */
static bool is_inline(const craton_graph *node, uint32_t place)
{
    const craton_graph *input = node->inputs[place];
    if (node->operation != &cr_parameter_operation && cr_input_port(node, place)->choices)
        return true;
    return craton_graph_values(input) && !input->name[0];
}

static void put_id(writer *out, const char *key, const craton_graph *node)
{
    uint32_t number = cr_map_find(&out->numbers, cr_node_key(node), 0);
    char id[16];
    (void)snprintf(id, sizeof id, "%c%u", CR_NAMELESS, number);
    cr_json_put_string(&out->json, key, number ? id : node->name);
}

static void put_input(writer *out, const char *key, const craton_graph *node, uint32_t place)
{
    if (!node->inputs[place])
        return;
    if (is_inline(node, place))
        cr_graph_put_value(&out->json, key, node->inputs[place]);
    else
        put_id(out, key, node->inputs[place]);
}

static void put_ports(writer *out, const craton_graph *node)
{
    for (uint32_t place = 0; place < node->input_count; place++) {
        const craton_graph_port *port = cr_input_port(node, place);
        if (!port->repeats) {
            put_input(out, port->name, node, place);
            continue;
        }
        cr_json_open_array(&out->json, port->name);
        for (uint32_t rest = place; rest < node->input_count; rest++)
            put_input(out, NULL, node, rest);
        cr_json_close_array(&out->json);
        return;
    }
}

static craton_status put_node(writer *out, const craton_graph *node)
{
    bool name_is_id = node->name[0] && node->name[0] != CR_NAMELESS &&
                      cr_name_index_find(&out->names, node->name) == CR_ABSENT;
    if (name_is_id)
        CR_TRY(cr_name_index_add(&out->names, node->name, out->error));
    uint32_t number = name_is_id ? 0 : (uint32_t)out->numbers.count + 1;
    CR_TRY(cr_map_put(&out->numbers, cr_node_key(node), 0, number, out->error));

    cr_json_open_object(&out->json, NULL);
    put_id(out, "id", node);
    cr_json_put_string(&out->json, "op", node->operation->info.name);
    if (node->name[0] && !name_is_id)
        cr_json_put_string(&out->json, "name", node->name);
    if (node->constant) {
        CR_TRY(cr_graph_put_constant_node(&out->json, node, out->error));
    } else if (node->operation == &cr_parameter_operation) {
        cr_json_put_string(&out->json, "type", cr_graph_type_keys[node->type]);
        put_input(out, "default", node, 0);
    } else {
        put_ports(out, node);
    }
    cr_json_close_object(&out->json);
    return CRATON_OK;
}

static craton_status put_with_inputs(writer *out, const craton_graph *node)
{
    if (cr_map_find(&out->numbers, cr_node_key(node), 0) != CR_ABSENT)
        return CRATON_OK;
    for (uint32_t place = 0; place < node->input_count; place++)
        if (node->inputs[place] && !is_inline(node, place))
            CR_TRY(put_with_inputs(out, node->inputs[place]));
    if (out->numbers.count >= CRATON_MAX_GRAPH_NODES)
        return CR_FAIL(out->error, CRATON_ERROR_LIMIT, "the graph is past the limit of %d nodes",
                       CRATON_MAX_GRAPH_NODES);
    return put_node(out, node);
}

craton_status craton_graph_to_json(const craton_graph *graph, craton_buffer **json,
                                   craton_error *error)
{
    CR_REQUIRE_RESULT(json, error);
    CR_REQUIRE(graph, error);
    craton_context *context = graph->object.context;
    writer out = {cr_json_begin(context, 2, error),
                  {.context = context},
                  cr_name_index_empty(context),
                  error};
    cr_recipe_begin(&out.json, "graph", CR_GRAPH_VERSION);
    cr_json_open_array(&out.json, "nodes");
    craton_status status = put_with_inputs(&out, graph);
    if (status == CRATON_OK) {
        cr_json_close_array(&out.json);
        put_id(&out, "output", graph);
        cr_json_close_object(&out.json);
    }
    cr_map_release(&out.numbers);
    cr_name_index_release(&out.names);
    return cr_recipe_finish(&out.json, status, json, error);
}
