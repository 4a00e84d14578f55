#include "endless/area/pieces.h"

#include "core/job.h"

static int64_t next_border(int64_t sample, int64_t last)
{
    int64_t past = (sample % CR_TILE_SAMPLES + CR_TILE_SAMPLES) % CR_TILE_SAMPLES;
    return CR_MIN(sample - past + CR_TILE_SAMPLES, last);
}

craton_status cr_cut_window(cr_window window, cr_list *pieces, craton_error *error)
{
    int64_t right = window.box.left + window.box.columns - 1;
    int64_t bottom = window.box.top + window.box.rows - 1;
    for (int64_t z = window.box.top; z < bottom; z = next_border(z, bottom)) {
        for (int64_t x = window.box.left; x < right; x = next_border(x, right)) {
            cr_window piece = {{x, z, (uint32_t)(next_border(x, right) - x + 1),
                                (uint32_t)(next_border(z, bottom) - z + 1)},
                               window.lod};
            CR_TRY(cr_list_append(pieces, &piece, 1, error));
        }
    }
    return CRATON_OK;
}

typedef struct piece_run {
    cr_piece_work work;
    cr_query *queries; /* For each worker. */
} piece_run;

static craton_status run_piece(void *data, size_t index, uint32_t worker, craton_error *error)
{
    const piece_run *run = data;
    cr_query *query = &run->queries[worker];
    query->error = query->cache.error = error;
    craton_status status = run->work.run(query, index, run->work.data);
    if (run->work.is_too_large_to_hold)
        cr_query_end(query);
    return status;
}

craton_status cr_run_pieces(const craton_endless_world *world, cr_piece_work work,
                            craton_error *error)
{
    cr_job job = cr_job_begin(world->object.context, work.stage, work.count);
    piece_run run = {work, cr_allocate(job.context, job.workers, sizeof(cr_query), error)};
    if (!run.queries)
        return CRATON_ERROR_MEMORY;
    for (uint32_t i = 0; i < job.workers; i++)
        run.queries[i] = cr_query_begin(world, error);
    craton_status status = cr_job_run(&job, work.count, run_piece, &run, error);
    for (uint32_t i = 0; i < job.workers; i++)
        cr_query_end(&run.queries[i]);
    cr_free(run.queries);
    return status;
}
