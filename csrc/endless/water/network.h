/* Which way rivers run, and where one reach ends and the next begins. network.c has the method. */
#ifndef CR_ENDLESS_WATER_NETWORK_H
#define CR_ENDLESS_WATER_NETWORK_H

#include "endless/water/cells.h"

/* A node is a cell of this many levels above the finest, which makes it 184 to 368 m wide. */
enum { CR_NODE_LEVELS = 4 };

static inline uint32_t cr_node_depth(const craton_endless_world *world)
{
    return world->finest_depth - CR_NODE_LEVELS;
}

/* What runs through a node. It is never less downstream, until the sea or a lake. */
enum { CR_NODE_EMPTY, CR_NODE_WASH, CR_NODE_RIVER };

typedef struct cr_stream_node {
    float area;    /* Square kilometres that drain through it. */
    float width;   /* Metres. */
    float height;  /* In the pyramid. */
    float highest; /* The level that its own ground would allow its water. */
    uint8_t step;
    uint8_t stream;
} cr_stream_node;

/* After a failure every node is empty, and `cells.status` says why. End it as `cells`. */
typedef struct cr_stream_network {
    cr_cell_reader cells;
    const craton_endless_world *world;
    cr_cache_key key; /* Of the block that was read last. */
    const cr_stream_node *block;
} cr_stream_network;

static inline cr_stream_network cr_stream_network_begin(cr_query *query)
{
    return (cr_stream_network){.cells = cr_cell_reader_begin(query), .world = query->world};
}

cr_stream_node cr_read_node(cr_stream_network *network, cr_cell cell);

static inline cr_cell cr_receiver_of(cr_stream_network *network, cr_cell cell)
{
    return cr_cell_step(cell, cr_read_node(network, cell).step);
}

/* The nodes whose streams run into one, and how many they are. The first is its stem, and the rest
 * follow by size. */
size_t cr_list_donors(cr_stream_network *network, cr_cell cell, cr_cell donors[CR_STEP_COUNT]);

/* Whether its stream goes on as the stem of its receiver. */
bool cr_is_stem(cr_stream_network *network, cr_cell cell);

/* Whether a stem is cut there into two reaches. */
bool cr_is_cut(cr_stream_network *network, cr_cell cell);

/* Whether a reach starts there, and where the one starts that leaves a node. */
bool cr_is_head(cr_stream_network *network, cr_cell cell);
cr_cell cr_head_of(cr_stream_network *network, cr_cell cell);

/* The least that the ground allows anywhere upstream. It never rises downstream, nor is it below
 * the sea. */
double cr_highest_level(cr_stream_network *network, cr_cell cell);

/* The least square kilometres that a style's rivers drain, and the metres across one. */
double cr_spring_area(const craton_style *style);
double cr_stream_width(const craton_style *style, double area);

#endif
