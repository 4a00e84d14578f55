#include "heightmap/rows.h"

#include "core/maths.h"

enum { SAMPLES_PER_TASK = 32768 };

typedef struct row_work {
    const cr_rows *rows;
    cr_row_task task;
    const void *data;
} row_work;

cr_rows cr_rows_begin(craton_context *context, const char *stage, uint32_t count, size_t row_cost)
{
    uint32_t per_task = (uint32_t)cr_divide_up(SAMPLES_PER_TASK, row_cost);
    return (cr_rows){cr_job_begin(context, stage, cr_divide_up(count, per_task)), count, per_task};
}

static craton_status run_band(void *data, size_t band, uint32_t worker, craton_error *error)
{
    (void)error;
    const row_work *work = data;
    uint32_t first = (uint32_t)band * work->rows->per_task;
    uint32_t end = CR_MIN(first + work->rows->per_task, work->rows->count);
    for (uint32_t row = first; row < end; row++)
        work->task(work->data, row, worker);
    return CRATON_OK;
}

craton_status cr_rows_run(cr_rows *rows, cr_row_task task, const void *data, craton_error *error)
{
    row_work work = {rows, task, data};
    return cr_job_run(&rows->job, (size_t)rows->job.total, run_band, &work, error);
}
