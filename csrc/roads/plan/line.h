/* A road while it can still be edited: nodes with heights, and what lies at its two ends. */
#ifndef CR_ROADS_PLAN_LINE_H
#define CR_ROADS_PLAN_LINE_H

#include "roads/route.h"

typedef struct cr_road_node {
    cr_vec2 at; /* First, for `cr_polyline`. Floats hold it, so junctions can be found by it. */
    double height;
    double width;
    uint64_t bridge;  /* The id of the deck that starts here, or 0 until it has one. */
    bool starts_deck; /* The way to the next is on a bridge. */
    bool is_crossing; /* It overlaps what the line crosses or joins. */
    bool is_bad;      /* It must be routed again. */
    bool is_blocked;  /* And not only for its grade: no road can be here. */
    bool is_fixed;    /* A detour stops short of it, if it can. */
    bool is_built;    /* The ground has its earthworks. */
    bool is_held;     /* It is as an earlier network had it. */
} cr_road_node;

typedef enum cr_end_kind {
    CR_END_FREE,
    CR_END_VILLAGE,
    CR_END_SITE,
    CR_END_JUNCTION,
    CR_END_LOOSE /* What it led to is gone, so it is to be joined to something else, or pruned. */
} cr_end_kind;

/* Which roads and gates an end may join. */
typedef enum cr_join_filter {
    CR_JOIN_ROAD,          /* Any road, but no gate. */
    CR_JOIN_ANY,           /* Any of either. */
    CR_JOIN_OTHER,         /* Those that the line is not yet connected with, */
    CR_JOIN_OTHER_VILLAGE, /* and that a village is, */
    CR_JOIN_PLACE          /* or those that are connected with the village `place`. */
} cr_join_filter;

typedef struct cr_line_end {
    cr_end_kind kind;
    uint32_t place; /* The index of the village or site. */
    /* For a junction that is yet to be found, or a loose end: what may be joined, and within how
     * many metres of the end node. */
    cr_join_filter filter;
    double reach;
} cr_line_end;

/* One that is on another road, and may move so many metres along it. */
#define CR_JUNCTION_END ((cr_line_end){CR_END_JUNCTION, 0, CR_JOIN_ROAD, 45})

/* What all the pieces of one road share. */
typedef struct cr_road_source {
    uint64_t id;
    double width;
    double max_grade;
    uint32_t held;              /* Its index in the earlier network, or CR_NO_INDEX. */
    uint32_t drawn;             /* Its index among the drawn roads, or CR_NO_INDEX. */
    const uint64_t *bridge_ids; /* Those that its bridges had, and take again. */
    size_t bridge_id_count;
} cr_road_source;

typedef struct cr_road_line {
    cr_list nodes; /* cr_road_node */
    cr_line_end ends[2];
    cr_road_source source;
    uint32_t slot;    /* In its plan, or CR_NO_INDEX until it is laid. */
    uint32_t version; /* How often that slot has been emptied. */
} cr_road_line;

static inline cr_road_line cr_line_begin(craton_context *context, cr_road_source source)
{
    return (cr_road_line){CR_LIST(context, cr_road_node), .source = source, .slot = CR_NO_INDEX};
}

static inline cr_road_node *cr_line_nodes(const cr_road_line *line)
{
    return line->nodes.items;
}

static inline cr_road_node *cr_line_end_node(const cr_road_line *line, int end)
{
    return cr_line_nodes(line) + (end ? line->nodes.count - 1 : 0);
}

static inline cr_polyline cr_line_polyline(const cr_road_line *line)
{
    return CR_POLYLINE(cr_line_nodes(line), line->nodes.count);
}

/* Abutments too. */
static inline bool cr_line_is_on_deck(const cr_road_line *line, size_t index)
{
    const cr_road_node *nodes = line->nodes.items;
    return nodes[index].starts_deck || (index > 0 && nodes[index - 1].starts_deck);
}

/* A deck or a crossing is kept or given up whole. */
static inline bool cr_line_is_rigid(const cr_road_line *line, size_t index)
{
    return cr_line_is_on_deck(line, index) || cr_line_nodes(line)[index].is_crossing;
}

cr_road_node cr_road_node_at(cr_vec2 at, double height);

/* Adds a bad node at the end, which stands for a stretch that is yet to be routed. */
craton_status cr_line_add_placeholder(cr_road_line *line, cr_vec2 at, craton_error *error);

void cr_line_reverse(cr_road_line *line);

/* Drops `count` nodes from one end, and more if that would leave it on a bridge. */
void cr_line_trim(cr_road_line *line, int end, size_t count);

/* Puts `count` nodes in the place of those from `first` to `last`. */
craton_status cr_line_splice(cr_road_line *line, size_t first, size_t last,
                             const cr_road_node *nodes, size_t count, craton_error *error);

/* Moves the first `count` nodes to `head`, which also takes the line's start and its slot. The two
 * new ends are `cut`. The caller releases `head`, even after a failure. */
craton_status cr_line_split(cr_road_line *line, size_t count, cr_line_end cut, cr_road_line *head,
                            craton_error *error);

/* The index of its node that is nearest to a place. */
size_t cr_line_nearest(const cr_road_line *line, cr_vec2 at);

#endif
