/** A field's recipe as a file. */
#ifndef CRATON_FIELD_IO_H
#define CRATON_FIELD_IO_H

#include "field.h"

/** Writes the JSON to `path`, and each sampled grid beside it as `<stem>.<hash>.r32`.
 *  A failure leaves an existing recipe, and the grids that it names, as they were. */
CRATON_API craton_status craton_field_save(const craton_field *field, const char *path,
                                           craton_error *error);

CRATON_API craton_status craton_field_load(craton_context *context, const char *path,
                                           craton_field **field, craton_error *error);

#endif
