/* Building what the planner drafts, now or in the background. Chunks are built before the old ones
 * are dropped, a terrain's into the memory of pooled ones, so that steady walking allocates
 * nothing. */
#include "terrain/streaming/streamer.h"

#include "core/context.h"
#include "core/count.h"
#include "core/job.h"
#include "core/maths.h"
#include "terrain/streaming/background.h"
#include "terrain/streaming/chunk_pool.h"
#include "terrain/streaming/planner.h"

enum { MOST_WORKERS = 16 };

struct craton_streamer {
    cr_object object;
    cr_plan plan;
    cr_chunk_pool pool;
    cr_chunk_scratch scratches[MOST_WORKERS];
    cr_background background;
    uint32_t batch_requests; /* How many requests the background's batch holds. */
    bool is_updating;
};

static craton_status set_up(craton_streamer *streamer, craton_error *error)
{
    craton_context *context = streamer->object.context;
    if (streamer->plan.area.options.background && context->hooks.parallel_for)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "background needs a thread, and a context with parallel_for starts none; "
                       "use a planner and build on your own jobs");
    for (size_t i = 0; i < MOST_WORKERS; i++)
        streamer->scratches[i].reader.is_alone = true;
    if (!streamer->plan.source.recycles_chunks)
        return CRATON_OK;
    return cr_chunk_pool_init(&streamer->pool, context, &streamer->plan.area, error);
}

craton_status cr_streamer_create(const cr_chunk_source *source, const double *lod_distances,
                                 size_t lod_count, const craton_streamer_options *options,
                                 craton_streamer **streamer, craton_error *error)
{
    craton_streamer *made = cr_object_create(source->owner->context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    craton_status status =
        cr_plan_init(&made->plan, source, options, lod_distances, lod_count, error);
    if (status == CRATON_OK)
        status = set_up(made, error);
    if (status == CRATON_OK)
        *streamer = made;
    else
        craton_streamer_release(made);
    return status;
}

craton_status craton_streamer_create(craton_terrain *terrain, const double *lod_distances,
                                     size_t lod_count, const craton_streamer_options *options,
                                     craton_streamer **streamer, craton_error *error)
{
    CR_REQUIRE_RESULT(streamer, error);
    CR_REQUIRE(terrain, error);
    cr_chunk_source source = cr_terrain_source(terrain);
    return cr_streamer_create(&source, lod_distances, lod_count, options, streamer, error);
}

void craton_streamer_retain(craton_streamer *streamer)
{
    cr_object_retain(streamer);
}

void craton_streamer_release(craton_streamer *streamer)
{
    if (!cr_object_release(streamer))
        return;
    cr_background_release(&streamer->background);
    for (size_t i = 0; i < MOST_WORKERS; i++)
        cr_chunk_scratch_release(&streamer->scratches[i]);
    for (uint32_t i = 0; i < streamer->plan.loaded.count; i++)
        craton_chunk_release(streamer->plan.loaded.entries[i].chunk);
    cr_chunk_pool_release(&streamer->pool);
    cr_plan_release(&streamer->plan);
    cr_object_destroy(streamer);
}

static void retire(void *pool, craton_chunk *chunk)
{
    cr_chunk_pool_put(pool, chunk);
}

static void retire_all(craton_streamer *streamer, const craton_chunk_entry *entries, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        cr_chunk_pool_put(&streamer->pool, entries[i].chunk);
}

/* Entries of the draft from `first` on get a pooled chunk to overwrite. Returns their cells. */
static uint64_t assign_pooled_chunks(craton_streamer *streamer, uint32_t first)
{
    const cr_plan *plan = &streamer->plan;
    uint64_t cells = 0;
    for (uint32_t i = first; i < plan->draft.count; i++) {
        craton_chunk_entry *entry = &plan->draft.entries[i];
        entry->chunk = cr_chunk_pool_take(&streamer->pool, entry->spec.lod);
        uint64_t side = plan->source.lattice.resolution >> entry->spec.lod;
        cells += side * side;
    }
    return cells;
}

typedef struct building {
    craton_streamer *streamer;
    uint32_t built; /* The first entries of the draft, which come from the background. */
} building;

static craton_chunk *previous_of(const cr_plan *plan, const craton_chunk_spec *spec)
{
    const craton_chunk_entry *entry =
        plan->source.recycles_chunks ? NULL : cr_plan_find(plan, spec->x, spec->z);
    return entry ? entry->chunk : NULL;
}

static craton_status build_entry(void *data, size_t index, uint32_t worker, craton_error *error)
{
    const building *work = data;
    const cr_plan *plan = &work->streamer->plan;
    const cr_chunk_source *source = &plan->source;
    craton_chunk_entry *entry = &plan->draft.entries[index];
    if (index < work->built && !cr_chunk_is_stale(source->edits, entry->chunk))
        return CRATON_OK;
    return source->build(source->owner, &entry->spec, previous_of(plan, &entry->spec),
                         &work->streamer->scratches[worker], &entry->chunk, error);
}

static craton_status build_draft(craton_streamer *streamer, uint32_t built, craton_error *error)
{
    uint32_t count = streamer->plan.draft.count;
    if (count == 0)
        return CRATON_OK;
    uint64_t cells = assign_pooled_chunks(streamer, built);
    cr_job job = cr_job_begin(streamer->object.context, "building chunks", count);
    bool is_shared = cells >= streamer->plan.source.fewest_shared_cells;
    job.workers = is_shared ? CR_MIN(job.workers, (uint32_t)MOST_WORKERS) : 1;
    craton_status status =
        cr_job_run(&job, count, build_entry, &(building){streamer, built}, error);
    for (uint32_t i = 0; i < job.workers; i++)
        cr_chunk_scratch_end_run(&streamer->scratches[i]);
    return status;
}

/* Adds the edits to the draft, builds it and shows it, or else throws it away. */
static craton_status commit_draft(craton_streamer *streamer, uint32_t built, bool has_requests,
                                  craton_error *error)
{
    cr_plan *plan = &streamer->plan;
    cr_plan_draft_edits(plan);
    craton_status status = build_draft(streamer, built, error);
    if (status == CRATON_OK) {
        cr_plan_commit(plan, has_requests, retire, &streamer->pool);
    } else {
        retire_all(streamer, plan->draft.entries, plan->draft.count);
        cr_plan_clear_draft(plan);
    }
    return status;
}

/* Moves a finished batch into the draft, or reports why it failed. */
static craton_status take_batch(craton_streamer *streamer, craton_error *error)
{
    cr_background *background = &streamer->background;
    uint32_t count = background->count;
    background->count = 0;
    if (count > 0 && background->status != CRATON_OK) {
        retire_all(streamer, background->batch, count);
        if (error)
            *error = background->error;
        return background->status;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!cr_plan_draft_again(&streamer->plan, &background->batch[i]))
            cr_chunk_pool_put(&streamer->pool, background->batch[i].chunk);
    return CRATON_OK;
}

static void start_batch(craton_streamer *streamer, uint32_t budget)
{
    cr_plan *plan = &streamer->plan;
    cr_background *background = &streamer->background;
    budget = CR_MIN(budget, (uint32_t)CR_BATCH_REQUESTS);
    budget = CR_MIN(budget, plan->source.batch_requests);
    cr_plan_draft_requests(plan, cr_plan_budget_for(plan, budget, plan->source.batch_cells));
    streamer->batch_requests = plan->in_draft;
    if (plan->draft.count == 0 && !background->retired)
        return;
    assign_pooled_chunks(streamer, 0);
    background->count = plan->draft.count;
    for (uint32_t i = 0; i < plan->draft.count; i++) {
        background->batch[i] = plan->draft.entries[i];
        background->previous[i] = previous_of(plan, &plan->draft.entries[i].spec);
        craton_chunk_retain(background->previous[i]);
    }
    cr_plan_clear_draft(plan);
    cr_background_start(background, &plan->source);
}

/* While a batch is away, chunks are only dropped or edited, so its stitches stay right. */
static craton_status update_in_background(craton_streamer *streamer, uint32_t budget,
                                          craton_error *error)
{
    cr_plan *plan = &streamer->plan;
    bool is_ready = !cr_plan_has_backlog(plan) && cr_background_is_ready(&streamer->background);
    if (is_ready && !streamer->background.retired)
        streamer->background.retired = cr_chunk_pool_take_retired(&streamer->pool);
    if (is_ready)
        CR_TRY(take_batch(streamer, error));
    CR_TRY(commit_draft(streamer, plan->draft.count, plan->draft.count > 0, error));
    if (is_ready)
        start_batch(streamer, budget);
    plan->changes.pending = CR_MAX(plan->changes.pending, streamer->batch_requests);
    return CRATON_OK;
}

static craton_status update_now(craton_streamer *streamer, uint32_t budget, craton_error *error)
{
    cr_release_retired(&streamer->pool.retired);
    cr_plan_draft_requests(&streamer->plan, budget);
    return commit_draft(streamer, 0, true, error);
}

craton_status craton_streamer_update(craton_streamer *streamer, double x, double z, uint32_t budget,
                                     const craton_changes **changes, craton_error *error)
{
    CR_REQUIRE_RESULT(changes, error);
    CR_REQUIRE(streamer, error);
    if (streamer->is_updating)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "a streamer cannot be updated from inside its own update");
    CR_TRY(cr_plan_recenter(&streamer->plan, x, z, error));
    streamer->is_updating = true;
    cr_chunk_pool_begin_update(&streamer->pool);
    craton_status status = streamer->plan.area.options.background
                               ? update_in_background(streamer, budget, error)
                               : update_now(streamer, budget, error);
    streamer->is_updating = false;
    if (status == CRATON_OK)
        *changes = &streamer->plan.changes;
    return status;
}

void craton_streamer_wait(craton_streamer *streamer)
{
    if (streamer)
        cr_background_wait(&streamer->background);
}

const craton_chunk_entry *craton_streamer_chunks(const craton_streamer *streamer, size_t *count)
{
    if (count)
        *count = streamer ? streamer->plan.loaded.count : 0;
    return streamer ? streamer->plan.loaded.entries : NULL;
}

double craton_streamer_fog_distance(const craton_streamer *streamer)
{
    return streamer ? streamer->plan.area.fog_distance : 0;
}

/* A point on a border belongs to the chunk after it, but the one before it draws it too. */
static const craton_chunk *chunk_under(const cr_plan *plan, double x, double z)
{
    int64_t last_x = cr_chunk_index(&plan->source.lattice, x);
    int64_t last_z = cr_chunk_index(&plan->source.lattice, z);
    double size = plan->source.lattice.chunk_size;
    int64_t first_x = last_x - (x <= (double)last_x * size);
    int64_t first_z = last_z - (z <= (double)last_z * size);
    for (int64_t chunk_z = last_z; chunk_z >= first_z; chunk_z--)
        for (int64_t chunk_x = last_x; chunk_x >= first_x; chunk_x--) {
            const craton_chunk_entry *entry = cr_plan_find(plan, chunk_x, chunk_z);
            if (entry)
                return entry->chunk;
        }
    return NULL;
}

craton_status craton_streamer_surface(const craton_streamer *streamer, const double *x,
                                      const double *z, size_t count, double *heights,
                                      double *normals, craton_error *error)
{
    CR_REQUIRE(streamer, error);
    CR_REQUIRE_COUNT(count, error);
    if (count == 0)
        return CRATON_OK;
    CR_REQUIRE(x, error);
    CR_REQUIRE(z, error);
    for (size_t i = 0; i < count; i++) {
        CR_TRY(cr_check_lattice_position(streamer->plan.source.name, x[i], z[i], error));
        double height = (double)NAN;
        double normal[3] = {height, height, height};
        const craton_chunk *chunk = chunk_under(&streamer->plan, x[i], z[i]);
        if (chunk)
            cr_chunk_surface(chunk, x[i], z[i], &height, normal);
        if (heights)
            heights[i] = height;
        for (size_t axis = 0; normals && axis < 3; axis++)
            normals[3 * i + axis] = normal[axis];
    }
    return CRATON_OK;
}
