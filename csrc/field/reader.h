/* Reading fields again and again without allocating. */
#ifndef CR_FIELD_READER_H
#define CR_FIELD_READER_H

#include "core/error.h"
#include "craton/field.h"

/* Working memory that grows to fit the largest read so far, of any field. Start with `{0}`.
 * It serves one read at a time. */
typedef struct cr_field_reader {
    /* Stays on the calling thread, with no progress or cancellation: for use inside a task. */
    bool is_alone;
    char *memory;
    size_t size;
} cr_field_reader;

/* As `craton_field_grid`. */
craton_status cr_field_read_grid(cr_field_reader *reader, const craton_field *field, uint32_t width,
                                 uint32_t height, const int64_t *start, const double *step,
                                 float *values, craton_error *error);

/* As `craton_field_points3`, or with a NULL `y` as `craton_field_points`. */
craton_status cr_field_read_points(cr_field_reader *reader, const craton_field *field,
                                   const double *x, const double *y, const double *z, size_t count,
                                   float *values, craton_error *error);

void cr_field_reader_release(cr_field_reader *reader);

#endif
