/* Villages and sites in one frame, as a finite world has them. */
#ifndef CR_ENDLESS_VILLAGES_STORED_H
#define CR_ENDLESS_VILLAGES_STORED_H

#include "endless/villages/village.h"
#include "settlement/features.h"

typedef struct cr_stored_villages {
    cr_list wholes;  /* const cr_endless_village *, which are valid until the query ends. */
    cr_list layouts; /* cr_village_layout: a copy of each one's, in the frame. */
    cr_village_features features;
    cr_list sites;       /* craton_site */
    cr_list site_points; /* cr_vec2 */
} cr_stored_villages;

/* Finds those that touch `area`, in world metres, and stores them whole in metres from `origin`.
 * Release `stored` even if it fails. A zeroed one may be released too. */
craton_status cr_store_villages(cr_query *query, cr_rect area, cr_vec2 origin,
                                cr_stored_villages *stored);
void cr_stored_villages_release(cr_stored_villages *stored);

/* The same for the sites alone, which lays out no village. */
craton_status cr_store_sites(cr_query *query, cr_rect area, cr_vec2 origin,
                             cr_stored_villages *stored);

/* Adds one village to those, but not to `wholes`. */
craton_status cr_store_village(const cr_endless_village *village, cr_vec2 origin,
                               cr_stored_villages *stored, craton_error *error);

/* Points the villages, plots, gates and sites of `features` at them, and leaves the rest. */
void cr_set_village_features(const cr_stored_villages *stored, cr_features *features);

/* Adds their lanes, fields, borders and fixtures, if among `kinds`, to a list of cr_footprint that
 * borrows from them. `cr_list_feature_footprints` adds the buildings and the sites. */
craton_status cr_list_stored_footprints(const cr_stored_villages *stored, unsigned kinds,
                                        cr_list *footprints, craton_error *error);

#endif
