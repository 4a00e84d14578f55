/* Roads that were built together, and what they do to the ground. */
#ifndef CR_ENDLESS_ROADS_WORKS_H
#define CR_ENDLESS_ROADS_WORKS_H

#include "endless/roads/road.h"
#include "endless/window.h"

enum { CR_ROAD_PATCH_SIDE = 16, CR_ROAD_PATCH_SAMPLES = CR_ROAD_PATCH_SIDE * CR_ROAD_PATCH_SIDE };

/* A square of LOD 0. Its rises add to those of other works, so that none need know of all. */
typedef struct cr_road_patch {
    int64_t left, top; /* Multiples of its side. */
    float rises[CR_ROAD_PATCH_SAMPLES];
    uint8_t mask[CR_ROAD_PATCH_SAMPLES];
} cr_road_patch;

typedef struct cr_roadworks {
    cr_endless_road *roads;
    size_t road_count; /* 0 if there was no way. */
    cr_road_patch *patches;
    size_t patch_count;
    cr_rect bounds;
    size_t size; /* In bytes. */
    cr_scratch memory;
} cr_roadworks;

/* With no roads, or NULL when out of memory. */
cr_roadworks *cr_roadworks_create(craton_context *context, craton_error *error);

/* It takes NULL too, and suits a `cr_cache_value`. */
void cr_roadworks_free(void *works);

/* A copy that lasts as long as the works, or NULL when out of memory. */
void *cr_roadworks_keep(cr_roadworks *works, const cr_list *list, craton_error *error);

/* Adds them to a list of const cr_roadworks *, if their bounds touch `area`. */
craton_status cr_add_roadworks(cr_list *list, const cr_roadworks *works, cr_rect area,
                               craton_error *error);

static inline const cr_roadworks *cr_roadworks_at(const cr_list *list, size_t index)
{
    return ((const cr_roadworks *const *)list->items)[index];
}

/* Changes the heights of the window's raster, and raises its `road_mask` if it has one. */
void cr_apply_roadworks(const cr_roadworks *works, cr_window window, const cr_raster *raster);

#endif
