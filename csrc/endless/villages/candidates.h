/* Where the planner would put villages, before any guide has its say. */
#ifndef CR_ENDLESS_VILLAGES_CANDIDATES_H
#define CR_ENDLESS_VILLAGES_CANDIDATES_H

#include "endless/villages/seat.h"
#include "endless/window.h"

/* Metres across a square whose candidates are made together. */
#define CR_VILLAGE_BLOCK 1536.0

/* A place with room for a village. */
typedef struct cr_candidate {
    cr_vec2 at; /* World metres. */
    double score;
    double room;
    bool is_on_shore;
} cr_candidate;

/* Appends the cr_candidates that lie in `area`. */
craton_status cr_list_candidates(cr_query *query, cr_rect area, cr_list *candidates);

/* Appends a const cr_village_seat * for each of the chosen ones whose reach touches `area`. */
craton_status cr_list_planned_seats(cr_query *query, cr_rect area, cr_list *seats);

/* NULL if the planner has none with that id. */
craton_status cr_find_planned_seat(cr_query *query, uint64_t id, const cr_village_seat **seat);

#endif
