/* Warnings and errors that name a guide, as `guides[3] (river "Ouse"): ...`. */
#ifndef CR_GUIDES_MESSAGES_H
#define CR_GUIDES_MESSAGES_H

#include "guides/guides.h"

/* Metres by which a place that is `approximate` may be missed with no warning. */
#define CR_APPROXIMATE_REACH 60.0

typedef struct cr_guide_label {
    char text[CRATON_MAX_GUIDE_NAME_BYTES + 64];
} cr_guide_label;

/* It needs only the guide's index, kind and name. */
cr_guide_label cr_label_of_guide(const cr_guide *guide);

/* Say by how much the guide was missed, and what would meet it. */
void cr_guide_warn(const craton_context *context, const cr_guide *guide, const char *format, ...)
    CR_PRINTF(3);

/* Passes `status` on, and names the guide before a failure's message. */
craton_status cr_guide_within(const cr_guide *guide, craton_status status, craton_error *error);

#define CR_GUIDE_FAIL(guide, error, ...)                                                           \
    ((void)cr_guide_within(guide, CR_FAIL(error, CRATON_ERROR_ARGUMENT, __VA_ARGS__), error),      \
     CRATON_ERROR_ARGUMENT)

/* Warns, and returns true, if nothing within `bounds`, in world metres, lies on the raster. */
bool cr_warn_if_off_map(const cr_raster *raster, const cr_guide *guide, cr_rect bounds);

#endif
