/* Node geometry. The library's own list of operations drives this, so a new one is covered, and
 * changes a hash, without a word here. */
#include "golden.h"

enum { MOST_PORTS = 16, MOST_NODES = 64 };

/* The nodes of one small graph, released together. */
typedef struct workbench {
    trial *t;
    craton_graph *nodes[MOST_NODES];
    size_t count;
} workbench;

static craton_graph **next_node(workbench *bench)
{
    if (bench->count >= MOST_NODES)
        fail("the graph fits the workbench");
    return &bench->nodes[bench->count++];
}

static void clear(workbench *bench)
{
    while (bench->count > 0)
        craton_graph_release(bench->nodes[--bench->count]);
}

static craton_graph *apply(workbench *bench, const char *operation, const craton_graph_link *links,
                           size_t count)
{
    craton_graph **node = next_node(bench);
    MUST(craton_graph_apply, bench->t->context, operation, NULL, links, count, node);
    return *node;
}

static craton_graph *apply2(workbench *bench, const char *operation, const char *first,
                            const craton_graph *a, const char *second, const craton_graph *b)
{
    return apply(bench, operation, (const craton_graph_link[]){{first, a}, {second, b}}, 2);
}

static craton_graph *number(workbench *bench, double value)
{
    craton_graph **node = next_node(bench);
    MUST(craton_graph_numbers, bench->t->context, &value, 1, node);
    return *node;
}

static craton_graph *random_numbers(workbench *bench, size_t count)
{
    double values[16];
    craton_graph **node = next_node(bench);
    draw(bench->t, values, count, 0.3, 1.2);
    MUST(craton_graph_numbers, bench->t->context, values, count, node);
    return *node;
}

/* With every attribute that a node can read. */
static craton_graph *solid(workbench *bench)
{
    DEFAULTS(sphere, options);
    options.segments = 6;
    draw(bench->t, options.radius, 3, 1, 0.5);
    craton_mesh *sphere, *mesh;
    craton_graph **node = next_node(bench);
    MUST(craton_shape_sphere, bench->t->context, &options, &sphere);
    MUST(craton_mesh_with_tangents, sphere, &mesh);
    MUST(craton_mesh_color_ground, mesh, NULL);
    craton_mesh_release(sphere);
    MUST(craton_graph_mesh, mesh, node);
    craton_mesh_release(mesh);
    return *node;
}

static craton_graph *data_of(workbench *bench, craton_graph_type type)
{
    static const float values[] = {0.1F, 0.9F, 0.4F, 1, 0, 0.7F, 0.2F, 0.3F, 0.8F, 0.6F, 0.5F, 1};
    craton_graph **node = next_node(bench);
    if (type == CRATON_GRAPH_TEXTURE) {
        MUST(craton_graph_texture, bench->t->context, values, 2, 2, 3, node);
    } else if (type == CRATON_GRAPH_POINTS) {
        MUST(craton_graph_points, bench->t->context, values, 4, node);
    } else {
        craton_field *field = sample_noise(bench->t, 1, 0.9);
        MUST(craton_graph_field, field, node);
        craton_field_release(field);
    }
    return *node;
}

static bool takes(const craton_graph_port *port, craton_graph_type type)
{
    return port->types >> type & 1;
}

/* Something that the port takes. If `varying`, a vector differs from vertex to vertex. */
static craton_graph *input_for(workbench *bench, const craton_graph_port *port, bool varying)
{
    if (takes(port, CRATON_GRAPH_GEOMETRY))
        return solid(bench);
    for (craton_graph_type type = CRATON_GRAPH_TEXTURE; type <= CRATON_GRAPH_POINTS; type++) {
        if (takes(port, type))
            return data_of(bench, type);
    }
    for (craton_graph_type type = CRATON_GRAPH_VECTOR3; type >= CRATON_GRAPH_VECTOR2; type--) {
        if (!takes(port, type))
            continue;
        craton_graph *constant = random_numbers(bench, (size_t)type + 1);
        if (!varying)
            return constant;
        craton_graph *place =
            apply(bench, type == CRATON_GRAPH_VECTOR3 ? "position" : "uv", NULL, 0);
        return apply2(bench, "multiply", "a", place, "b", constant);
    }
    if (takes(port, CRATON_GRAPH_VECTOR4))
        return random_numbers(bench, 4);
    if (takes(port, CRATON_GRAPH_MATRIX) && !takes(port, CRATON_GRAPH_NUMBER))
        return random_numbers(bench, 16);
    return number(bench, 0);
}

/* Fills the ports that have no default, and takes the `variant`th of each one's choices. */
static craton_graph *node_of(workbench *bench, const craton_graph_operation *operation,
                             size_t variant, bool varying)
{
    craton_graph_link links[MOST_PORTS];
    size_t count = 0;
    for (size_t i = 0; i < operation->port_count; i++) {
        const craton_graph_port *port = &operation->ports[i];
        if (port->choices) {
            const char *const *choice = port->choices;
            for (size_t k = 0; k < variant; k++)
                choice = choice[1] ? choice + 1 : port->choices;
            craton_graph **text = next_node(bench);
            MUST(craton_graph_text, bench->t->context, *choice, text);
            links[count++] = (craton_graph_link){port->name, *text};
        } else if (port->default_count == 0 && !port->optional) {
            links[count++] = (craton_graph_link){port->name, input_for(bench, port, varying)};
        }
    }
    return apply(bench, operation->name, links, count);
}

static size_t variant_count(const craton_graph_operation *operation)
{
    size_t most = 1;
    for (size_t i = 0; i < operation->port_count; i++) {
        const char *const *choices = operation->ports[i].choices;
        for (size_t k = 0; choices && choices[k]; k++)
            most = k + 1 > most ? k + 1 : most;
    }
    return most;
}

/* Geometry that shows the value at each vertex of a solid. */
static craton_graph *shown(workbench *bench, craton_graph *value)
{
    craton_graph_type type = craton_graph_type_of(value);
    if (type == CRATON_GRAPH_GEOMETRY)
        return value;
    craton_graph *canvas = solid(bench);
    if (type == CRATON_GRAPH_MATRIX)
        value = apply2(bench, "transform_point", "matrix", value, "vector",
                       apply(bench, "position", NULL, 0));
    if (type == CRATON_GRAPH_VECTOR2)
        return apply2(bench, "set_uvs", "geometry", canvas, "uvs", value);
    if (type == CRATON_GRAPH_VECTOR4)
        return apply2(bench, "set_colors", "geometry", canvas, "colors", value);
    value = apply2(bench, "max", "a", value, "b", number(bench, -1e30)); /* The log of 0. */
    return apply2(bench, "set_positions", "geometry", canvas, "positions", value);
}

static void take_built(workbench *bench, craton_graph *geometry)
{
    craton_mesh *mesh;
    MUST(craton_graph_build, geometry, NULL, 0, NULL, &mesh);
    take_mesh(bench->t, mesh);
    clear(bench);
}

/* Values that only an instancer provides. graph_recipes.c reads them. */
static bool needs_an_instancer(const char *name)
{
    return !strcmp(name, "face_id") || !strcmp(name, "loop_id") || !strcmp(name, "instance_id");
}

static bool takes_geometry_or_makes_it(const craton_graph_operation *operation, workbench *bench)
{
    for (size_t i = 0; i < operation->port_count; i++) {
        if (takes(&operation->ports[i], CRATON_GRAPH_GEOMETRY))
            return true;
    }
    bool makes = craton_graph_type_of(node_of(bench, operation, 0, false)) == CRATON_GRAPH_GEOMETRY;
    clear(bench);
    return makes;
}

static void sweep(trial *t, bool geometry, bool varying)
{
    workbench bench = {.t = t};
    const craton_graph_operation *operation;
    for (size_t i = 0; (operation = craton_graph_operation_at(i)) != NULL; i++) {
        if (needs_an_instancer(operation->name) ||
            takes_geometry_or_makes_it(operation, &bench) != geometry)
            continue;
        for (size_t variant = 0; variant < variant_count(operation); variant++)
            take_built(&bench, shown(&bench, node_of(&bench, operation, variant, varying)));
    }
}

static void geometry_nodes(trial *t)
{
    sweep(t, true, false);
}

static void constant_values(trial *t)
{
    sweep(t, false, false);
}

static void varying_values(trial *t)
{
    sweep(t, false, true);
}

const golden_case graph_cases[] = {
    {"graph/geometry_nodes", geometry_nodes},
    {"graph/constant_values", constant_values},
    {"graph/varying_values", varying_values},
    {NULL, NULL},
};
