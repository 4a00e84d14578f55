/* A network of roads that is edited one road at a time, each at a cost that follows its own length.
 *
 * A line is laid into the plan, and lifted out of it to be changed. Two roads meet where both have
 * a node at exactly the same place, so an edit leaves no reference to mend. The steps of an edit
 * are, in order: held.h, drawn.h, links.h, bridges.h, rework.h and listing.h. */
#ifndef CR_ROADS_PLAN_PLAN_H
#define CR_ROADS_PLAN_PLAN_H

#include "core/job.h"
#include "geometry/occupancy.h"
#include "roads/plan/line.h"

typedef struct cr_node_ref {
    uint32_t slot;
    uint32_t node;
    uint32_t version; /* The reference is stale once the line's differs. */
} cr_node_ref;

/* Bits that a connected part of the network has if any of its members does. */
enum { CR_PART_HAS_VILLAGE = 1, CR_PART_IS_SETTLED = 2, CR_PART_IS_STRANDED = 4 };

typedef struct cr_road_plan {
    /* The caller sets these, and then calls `cr_road_plan_begin`. */
    cr_raster raster;     /* The ground before any road. */
    cr_features features; /* With no roads. */
    cr_road_params params;
    cr_job *job;
    craton_error *error;

    cr_list lines;          /* cr_road_line. One with no nodes is gone. */
    cr_occupancy nodes;     /* Of every line that was ever laid, */
    cr_list node_refs;      /* and a cr_node_ref for each. */
    cr_occupancy obstacles; /* The plots, then the wells, then the discs that hold the sites. */
    cr_list sites;          /* cr_footprint */
    cr_occupancy villages;
    cr_occupancy rivers; /* Their points, */
    cr_list river_refs;  /* and for each a cr_node_ref: its river, and its index in all points. */
    cr_list parts;       /* uint32_t: disjoint sets of the villages, the sites and the slots. */
    cr_list part_bits;   /* uint8_t, which count at each set's root. */
    cr_list road_counts; /* uint32_t: the roads that end at each village and site. */
    cr_list avoided;     /* cr_vec2 that cost more to pass. */
} cr_road_plan;

/* The caller releases it, even after a failure. */
craton_status cr_road_plan_begin(cr_road_plan *plan);
void cr_road_plan_release(cr_road_plan *plan);

static inline craton_context *cr_plan_context(const cr_road_plan *plan)
{
    return cr_raster_context(&plan->raster);
}

static inline cr_road_line *cr_plan_line(const cr_road_plan *plan, size_t slot)
{
    return (cr_road_line *)plan->lines.items + slot;
}

static inline cr_road_node *cr_plan_node(const cr_road_plan *plan, cr_node_ref ref)
{
    return cr_line_nodes(cr_plan_line(plan, ref.slot)) + ref.node;
}

static inline double cr_plan_ground_at(const cr_road_plan *plan, cr_vec2 at)
{
    return cr_raster_height_at(&plan->raster, at.x, at.z);
}

/* How many nodes lie along so many metres. */
static inline size_t cr_plan_nodes_in(const cr_road_plan *plan, double metres)
{
    return (size_t)(metres / plan->params.waypoint_spacing) + 1;
}

/* Takes the line's nodes, and gives it a slot if it has none. A mere stub is left to the caller. */
craton_status cr_plan_lay(cr_road_plan *plan, cr_road_line *line);

/* Empties a slot. The caller releases the line's nodes. */
cr_road_line cr_plan_lift(cr_road_plan *plan, size_t slot);

/* Goes through the laid nodes within `reach` of a place. One may come twice. */
typedef struct cr_node_query {
    const cr_road_plan *plan;
    cr_spatial_query cells;
    cr_vec2 at;
    double reach;
} cr_node_query;

cr_node_query cr_nodes_near(const cr_road_plan *plan, cr_vec2 at, double reach);
bool cr_next_node(cr_node_query *query, cr_node_ref *ref);

/* Fills a list of cr_node_ref with the laid nodes in an area, each line's in their order. */
craton_status cr_plan_list_nodes(const cr_road_plan *plan, cr_rect area, cr_list *refs);

/* Whether a line other than that in `slot` has a node at exactly this place. */
bool cr_plan_find_shared(const cr_road_plan *plan, cr_vec2 at, uint32_t slot, cr_node_ref *ref);

/* The site that an item of `obstacles` stands for, or NULL. */
const cr_footprint *cr_plan_obstacle_site(const cr_road_plan *plan, uint32_t obstacle);

/* Whether a plot, a well or a site lies within `reach` of a place. */
bool cr_plan_has_obstacle(const cr_road_plan *plan, cr_vec2 at, double reach);

/* The point of a river that is nearest to a place, or false if none is within `reach`. */
bool cr_plan_find_river(const cr_road_plan *plan, cr_vec2 at, double reach, cr_vec2 *point,
                        cr_vec2 *flow);

/* Members of `parts`. A village's is its index. */
static inline uint32_t cr_site_member(const cr_road_plan *plan, uint32_t site)
{
    return (uint32_t)plan->features.village_count + site;
}

static inline uint32_t cr_slot_member(const cr_road_plan *plan, uint32_t slot)
{
    return cr_site_member(plan, (uint32_t)plan->features.site_count) + slot;
}

/* The member at a line's end, or CR_NO_INDEX if that is no village or site. */
uint32_t cr_end_member(const cr_road_plan *plan, cr_line_end end);

/* Lifting a line divides no part until this is called. It also resets their bits. */
void cr_plan_find_parts(cr_road_plan *plan);

/* The root of a member's part. */
uint32_t cr_plan_part(const cr_road_plan *plan, uint32_t member);
uint8_t *cr_plan_part_bits(const cr_road_plan *plan, uint32_t member);

#endif
