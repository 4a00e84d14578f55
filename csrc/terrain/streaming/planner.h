/* Deciding what to load, drop and rebuild. An update recentres, drafts and commits. Nothing that is
 * shown changes before the commit, and no step allocates.
 *
 * A commit leaves each loaded chunk stitched to its loaded neighbours, and at the same edits. */
#ifndef CR_TERRAIN_STREAMING_PLANNER_H
#define CR_TERRAIN_STREAMING_PLANNER_H

#include "core/map.h"
#include "terrain/streaming/area.h"
#include "terrain/streaming/source.h"

/* Entries that can be found by their coordinates, with room for the whole area. */
typedef struct cr_chunk_set {
    craton_chunk_entry *entries;
    uint32_t count;
    cr_map places;
} cr_chunk_set;

/* A chunk that is missing, or at the wrong LOD. */
typedef struct cr_chunk_request {
    cr_offset offset;
    uint32_t lod;
} cr_chunk_request;

typedef struct cr_plan {
    cr_chunk_source source;
    cr_scratch memory;
    cr_area area;
    cr_chunk_set loaded;
    uint64_t revision; /* Of the edits that the loaded chunks show. */

    bool has_center;
    int64_t center[2];
    bool may_unload;            /* Some loaded chunks may lie past the unload radius. */
    cr_chunk_request *requests; /* Nearest first. */
    uint32_t request_count;
    uint32_t committed; /* How many of the first requests have been committed. */
    uint32_t in_draft;  /* How many of the next were last drafted, or 0 if the center has moved. */

    cr_chunk_set draft; /* What to build. A builder fills in the chunks. */
    uint64_t draft_revision;

    craton_chunk_entry *report; /* Behind the lists of `changes`. */
    craton_changes changes;
} cr_plan;

/* Takes a zeroed plan, which must be released even if this fails. */
craton_status cr_plan_init(cr_plan *plan, const cr_chunk_source *source,
                           const craton_streamer_options *options, const double *lod_distances,
                           size_t lod_count, craton_error *error);
void cr_plan_release(cr_plan *plan);

/* The loaded entry, or NULL. */
const craton_chunk_entry *cr_plan_find(const cr_plan *plan, int64_t x, int64_t z);

/* Checks the player's position and centres the area on it. */
craton_status cr_plan_recenter(cr_plan *plan, double x, double z, craton_error *error);

/* How many of the next `budget` requests it takes to reach that many cells. */
uint32_t cr_plan_budget_for(const cr_plan *plan, uint32_t budget, uint64_t cells);

/* Starts the draft with the nearest requests, and the neighbours that they leave unstitched. */
void cr_plan_draft_requests(cr_plan *plan, uint32_t budget);

/* Puts back an entry of an earlier draft. False if it has since fallen out of the area. */
bool cr_plan_draft_again(cr_plan *plan, const craton_chunk_entry *entry);

/* Ends every draft that is to be committed: adds the loaded chunks that new edits touch. */
void cr_plan_draft_edits(cr_plan *plan);

void cr_plan_clear_draft(cr_plan *plan);

/* Whether the next commit will leave chunks to drop. Its draft must then be empty, since nothing
 * is stitched to those. */
bool cr_plan_has_backlog(const cr_plan *plan);

/* Is given each chunk that a commit drops or replaces. */
typedef void (*cr_retire)(void *data, craton_chunk *chunk);

/* Drops what is too far, moves the draft in, and writes `changes`. `has_requests` says whether the
 * draft holds what `cr_plan_draft_requests` last drafted. `retire` may be NULL. */
void cr_plan_commit(cr_plan *plan, bool has_requests, cr_retire retire, void *data);

#endif
