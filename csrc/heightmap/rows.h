/* Sharing a grid's rows among threads. */
#ifndef CR_HEIGHTMAP_ROWS_H
#define CR_HEIGHTMAP_ROWS_H

#include "core/job.h"

typedef void (*cr_row_task)(const void *data, uint32_t row, uint32_t worker);

typedef struct cr_rows {
    cr_job job;
    uint32_t count;
    uint32_t per_task;
} cr_rows;

/* `row_cost` is about how many samples one row reads. */
cr_rows cr_rows_begin(craton_context *context, const char *stage, uint32_t count, size_t row_cost);
craton_status cr_rows_run(cr_rows *rows, cr_row_task task, const void *data, craton_error *error);

#endif
