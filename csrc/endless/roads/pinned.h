/* The roadworks that guides ask for. A world makes them once, and keeps them outside its cache. */
#ifndef CR_ENDLESS_ROADS_PINNED_H
#define CR_ENDLESS_ROADS_PINNED_H

#include "endless/roads/works.h"

/* `pinned` is one of the world's lists of cr_roadworks *, which owns them. This adds those that
 * touch `area` to `found`. */
craton_status cr_add_pinned_works(const cr_list *pinned, cr_rect area, cr_list *found,
                                  craton_error *error);

/* Adds empty works to it, to be filled. NULL when out of memory. */
cr_roadworks *cr_new_pinned_works(craton_context *context, cr_list *pinned, craton_error *error);

void cr_release_pinned_works(cr_list *pinned);

#endif
