/* What the instancers share: each finds sites, and one loop puts an instance on each. */
#ifndef CR_GRAPH_INSTANCING_H
#define CR_GRAPH_INSTANCING_H

#include "graph/attributes.h"
#include "graph/ports.h"

#define CR_COUNTED_PARTS (CR_PART(LOOP_ID) | CR_PART(INSTANCE_ID) | CR_PART(KEY))

/* The last ports of every instancer. An instance is scaled, rotated, put through the matrix, turned
 * as its site is, and moved to the site plus the offset. */
#define CR_PLACING_PORTS(parts)                                                                    \
    CR_VECTOR3_PORT("rotation", 0, 0, 0, .provides = (parts)),                                     \
        CR_VECTOR3_PORT("scale", 1, 1, 1, .provides = (parts)),                                    \
        CR_VECTOR3_PORT("offset", 0, 0, 0, .provides = (parts)),                                   \
        CR_PORT("matrix", CR_TAKES(MATRIX), .optional = true, .provides = (parts))

/* It is rounded down. */
#define CR_COUNT_PORT(count) CR_NUMBER_PORT("count", count, 0, CR_ANY)

typedef struct cr_instance_site {
    /* The loop sets the loop and instance ids, and a key that the finder may change. */
    double values[CR_ELEMENT_PART_COUNT][4];
    double heading;  /* A turn about y. */
    bool is_missing; /* There are no more. */
} cr_instance_site;

typedef struct cr_instancer {
    cr_build *build;
    const craton_graph *node;
    const cr_scope *scope;
    uint32_t instance_port;
    uint32_t parts; /* Those that the sites have. */
    size_t count;
    bool may_run_out; /* There may be fewer sites than `count`. */
    double align;     /* How far an instance's y leans to the site's normal, from 0 to 1. */
    /* Called for each index in turn. */
    craton_status (*find)(const struct cr_instancer *loop, size_t index, cr_instance_site *site);
    void *data;
} cr_instancer;

/* These refuse a count that is past `max_vertices`. */
craton_status cr_check_instance_count(const cr_build *build, double count);
craton_status cr_input_count(cr_build *build, const craton_graph *node, uint32_t port,
                             const cr_scope *scope, size_t *count);

craton_status cr_place_instances(const cr_instancer *loop, cr_geometry *geometry);

#endif
