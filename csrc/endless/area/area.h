/* The inside of an area. */
#ifndef CR_ENDLESS_AREA_AREA_H
#define CR_ENDLESS_AREA_AREA_H

#include "craton/endless_area.h"
#include "endless/window.h"

enum {
    CR_LAST_AREA_LOD = 8,
    CR_AREA_FEATURE_KINDS = 6,
    CR_AREA_FEATURE_LISTS = 3 /* The records of a kind, and those of their parts. */
};

typedef struct cr_feature_buffers {
    craton_buffer *lists[CR_AREA_FEATURE_LISTS];
} cr_feature_buffers;

struct craton_area {
    cr_object object;
    const craton_endless_world *world;
    cr_rect square;   /* That was asked for. */
    cr_window window; /* Its first, middle and last samples are also the next LOD's. */
    cr_vec2 origin;
    craton_area_grid grid;

    /* Each is made when it is first asked for. Of threads that ask together, the first wins. */
    craton_world *_Atomic maps;
    craton_world *_Atomic whole;
    cr_feature_buffers *_Atomic features[CR_AREA_FEATURE_KINDS];
};

/* The least window round a square that has the form of an area's. */
cr_window cr_area_window(cr_vec2 center, double size, uint32_t lod);

craton_status cr_create_area(const craton_endless_world *world, cr_vec2 center, double size,
                             uint32_t lod, craton_area **area, craton_error *error);

void cr_feature_buffers_free(cr_feature_buffers *buffers);

/* Keeps a world that was just made, or releases it if it failed or came second. */
craton_status cr_keep_area_world(craton_status status, craton_world *made,
                                 craton_world *_Atomic const *place, const craton_world **kept);

#endif
