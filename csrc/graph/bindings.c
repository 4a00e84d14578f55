#include "graph/bindings.h"

#include "core/hash.h"
#include "core/names.h"
#include "graph/name_index.h"

typedef struct binding {
    const craton_graph *value;
    uint64_t seed;
    bool is_used;
    bool is_shared;
} binding;

struct cr_bindings {
    cr_map places;    /* From a node to its entry. */
    cr_list entries;  /* binding. */
    cr_map namesakes; /* From a name's hash to how many nodes have had it. */
    cr_name_index names;
    cr_list given; /* For each parameter's name, the node that the caller gave, or NULL. */
};

static binding *binding_of(const cr_build *build, const craton_graph *node)
{
    uint32_t place = cr_map_find(&build->bindings->places, cr_node_key(node), 0);
    binding *entries = build->bindings->entries.items;
    return entries && place != CR_ABSENT ? entries + place : NULL;
}

const craton_graph *cr_resolve(const cr_build *build, const craton_graph *node)
{
    while (node->operation == &cr_parameter_operation)
        node = binding_of(build, node)->value;
    return node;
}

uint64_t cr_node_seed(const cr_build *build, const craton_graph *node)
{
    return binding_of(build, node)->seed;
}

bool cr_is_shared(const cr_build *build, const craton_graph *node)
{
    return binding_of(build, node)->is_shared;
}

static craton_status add_node(cr_build *build, const craton_graph *node)
{
    struct cr_bindings *bindings = build->bindings;
    uint64_t stream = cr_seed_for(build->options.seed, node->operation->info.name);
    stream = cr_seed_for(stream, node->name);
    uint32_t earlier = cr_map_find(&bindings->namesakes, stream, 0);
    earlier = earlier == CR_ABSENT ? 0 : earlier;
    CR_TRY(cr_map_put(&bindings->namesakes, stream, 0, earlier + 1, build->error));
    CR_TRY(cr_map_put(&bindings->places, cr_node_key(node), 0, (uint32_t)bindings->entries.count,
                      build->error));
    binding entry = {.seed = cr_seed_at(stream, earlier)};
    CR_TRY(cr_list_append(&bindings->entries, &entry, 1, build->error));
    for (uint32_t i = 0; i < node->input_count; i++) {
        binding *input = node->inputs[i] ? binding_of(build, node->inputs[i]) : NULL;
        if (!input)
            continue;
        input->is_shared |= input->is_used || node->operation == &cr_parameter_operation;
        input->is_used = true;
    }
    return CRATON_OK;
}

/* Fills `nodes` with all of the graph's, and gives an entry to each that has none. */
static craton_status add_graph(cr_build *build, const craton_graph *graph, cr_list *nodes)
{
    cr_map places = {.context = build->context};
    craton_status status = cr_graph_list(graph, nodes, &places, build->error);
    cr_map_release(&places);
    const craton_graph **node = (const craton_graph **)nodes->items;
    for (size_t i = 0; status == CRATON_OK && i < nodes->count; i++)
        if (!binding_of(build, node[i]))
            status = add_node(build, node[i]);
    return status;
}

static craton_status add_given(cr_build *build, const craton_graph_link *link)
{
    cr_list nodes = CR_LIST(build->context, const craton_graph *);
    craton_status status = add_graph(build, link->graph, &nodes);
    const craton_graph **node = (const craton_graph **)nodes.items;
    for (size_t i = 0; status == CRATON_OK && i < nodes.count; i++)
        if (node[i]->operation == &cr_parameter_operation)
            status = CR_FAIL(build->error, CRATON_ERROR_ARGUMENT,
                             "the value of parameter '%.80s' must have no parameters, got '%.80s'",
                             link->name, node[i]->name);
    cr_list_release(&nodes);
    if (status == CRATON_OK)
        binding_of(build, link->graph)->is_shared = true;
    return status;
}

static craton_status take_given(cr_build *build, const craton_graph_link *link)
{
    struct cr_bindings *bindings = build->bindings;
    CR_REQUIRE(link->name, build->error);
    uint32_t place = cr_name_index_find(&bindings->names, link->name);
    if (bindings->given.count == 0)
        return CR_FAIL(build->error, CRATON_ERROR_ARGUMENT,
                       "unknown parameter '%.80s'; the graph has none", link->name);
    if (place == CR_ABSENT) {
        cr_set_unknown_name(build->error, CRATON_ERROR_ARGUMENT, "parameter", link->name,
                            (const char *const *)bindings->names.names.items,
                            bindings->given.count);
        return CRATON_ERROR_ARGUMENT;
    }
    const craton_graph **given = (const craton_graph **)bindings->given.items + place;
    if (*given)
        return CR_FAIL(build->error, CRATON_ERROR_ARGUMENT, "parameter '%.80s' is given twice",
                       link->name);
    *given = link->graph;
    return link->graph ? add_given(build, link) : CRATON_OK;
}

static craton_status bind_parameter(cr_build *build, const craton_graph *node)
{
    struct cr_bindings *bindings = build->bindings;
    uint32_t place = cr_name_index_find(&bindings->names, node->name);
    const craton_graph *value = ((const craton_graph **)bindings->given.items)[place];
    value = value ? value : node->inputs[0];
    if (!value)
        return CR_FAIL(build->error, CRATON_ERROR_ARGUMENT,
                       "parameter '%.80s' has no default, so the build must give it %s", node->name,
                       cr_type_name(node->type));
    if (value->type != node->type)
        return CR_FAIL(build->error, CRATON_ERROR_ARGUMENT, "parameter '%.80s' must be %s, got %s",
                       node->name, cr_type_name(node->type), cr_type_name(value->type));
    /* The nodes above it have already settled what they depend on. */
    if (value->needs & ~node->needs & ~CR_PART(KEY))
        return CR_FAIL(build->error, CRATON_ERROR_ARGUMENT,
                       "the value of parameter '%.80s' must not depend on the element", node->name);
    binding_of(build, node)->value = value;
    return CRATON_OK;
}

static craton_status bind_parameters(cr_build *build, const cr_list *nodes,
                                     const craton_graph_link *parameters, size_t count)
{
    struct cr_bindings *bindings = build->bindings;
    const craton_graph **node = (const craton_graph **)nodes->items;
    for (size_t i = 0; i < nodes->count; i++) {
        if (node[i]->operation != &cr_parameter_operation ||
            cr_name_index_find(&bindings->names, node[i]->name) != CR_ABSENT)
            continue;
        const craton_graph *none = NULL;
        CR_TRY(cr_name_index_add(&bindings->names, node[i]->name, build->error));
        CR_TRY(cr_list_append(&bindings->given, (const void *)&none, 1, build->error));
    }
    for (size_t i = 0; i < count; i++) {
        CR_REQUIRE(parameters, build->error);
        CR_TRY(take_given(build, &parameters[i]));
    }
    for (size_t i = 0; i < nodes->count; i++)
        if (node[i]->operation == &cr_parameter_operation)
            CR_TRY(bind_parameter(build, node[i]));
    return CRATON_OK;
}

craton_status cr_bind(cr_build *build, const craton_graph *graph,
                      const craton_graph_link *parameters, size_t count)
{
    craton_context *context = build->context;
    build->bindings = cr_allocate(context, 1, sizeof *build->bindings, build->error);
    if (!build->bindings)
        return CRATON_ERROR_MEMORY;
    *build->bindings = (struct cr_bindings){.places = {.context = context},
                                            .entries = CR_LIST(context, binding),
                                            .namesakes = {.context = context},
                                            .names = cr_name_index_empty(context),
                                            .given = CR_LIST(context, const craton_graph *)};
    cr_list nodes = CR_LIST(context, const craton_graph *);
    craton_status status = add_graph(build, graph, &nodes);
    if (status == CRATON_OK)
        status = bind_parameters(build, &nodes, parameters, count);
    cr_list_release(&nodes);
    return status;
}

void cr_bindings_release(cr_build *build)
{
    struct cr_bindings *bindings = build->bindings;
    if (!bindings)
        return;
    cr_map_release(&bindings->places);
    cr_list_release(&bindings->entries);
    cr_map_release(&bindings->namesakes);
    cr_name_index_release(&bindings->names);
    cr_list_release(&bindings->given);
    cr_free(bindings);
    build->bindings = NULL;
}
