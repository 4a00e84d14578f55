/* The heights and colours from which a window's vertices are made. */
#ifndef CR_ENDLESS_STREAMING_SAMPLES_H
#define CR_ENDLESS_STREAMING_SAMPLES_H

#include "endless/window.h"

typedef struct cr_ground_samples {
    float *heights;  /* With one more sample all round, for the normals. */
    uint8_t *colors; /* Three sRGB bytes each. */
} cr_ground_samples;

/* The bytes that they need, and their arrays laid out in those. */
size_t cr_ground_samples_size(cr_window window);
cr_ground_samples cr_ground_samples_in(cr_window window, void *memory);

craton_status cr_read_ground_samples(cr_query *query, cr_window window, cr_ground_samples samples);

#endif
