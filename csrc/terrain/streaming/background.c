#include "terrain/streaming/background.h"

#include "core/float_mode.h"
#include "core/worker.h"
#include "terrain/streaming/chunk_pool.h"

/* A build takes its source's locks, and a child forked meanwhile would find them shut for ever.
 * The caller cannot know when a background thread is building, so a fork waits for a gap. */
static struct {
    cr_monitor monitor;
    uint32_t builds;
    uint32_t forks;
} gate;

static void close_gate(void)
{
    cr_monitor_lock(&gate.monitor);
    gate.forks++;
    while (gate.builds > 0)
        cr_monitor_wait(&gate.monitor);
}

static void open_gate(void)
{
    gate.forks--;
    cr_monitor_wake_all(&gate.monitor);
    cr_monitor_unlock(&gate.monitor);
}

static void reset_gate(void)
{
    cr_monitor_init(&gate.monitor);
    gate.builds = gate.forks = 0;
}

static void install_gate(void)
{
    reset_gate();
    cr_on_fork(close_gate, open_gate, reset_gate);
}

static void begin_build(void)
{
    cr_monitor_lock(&gate.monitor);
    while (gate.forks > 0)
        cr_monitor_wait(&gate.monitor);
    gate.builds++;
    cr_monitor_unlock(&gate.monitor);
}

static void end_build(void)
{
    cr_monitor_lock(&gate.monitor);
    gate.builds--;
    cr_monitor_wake_all(&gate.monitor);
    cr_monitor_unlock(&gate.monitor);
}

static void let_go(cr_background *background)
{
    cr_chunk_scratch_end_run(&background->scratch);
    for (uint32_t i = 0; i < background->count; i++) {
        craton_chunk_release(background->previous[i]);
        background->previous[i] = NULL;
    }
    cr_release_retired(&background->retired);
}

static void build_batch(cr_background *background)
{
    const cr_chunk_source *source = background->source;
    background->scratch.reader.is_alone = true;
    background->status = CRATON_OK;
    for (uint32_t i = 0; i < background->count; i++) {
        if (background->is_stopping || background->status != CRATON_OK)
            break;
        craton_chunk_entry *entry = &background->batch[i];
        begin_build();
        background->status = source->build(source->owner, &entry->spec, background->previous[i],
                                           &background->scratch, &entry->chunk, &background->error);
        end_build();
    }
    begin_build();
    let_go(background);
    end_build();
}

static void *serve(void *data)
{
    cr_background *background = data;
    (void)cr_float_mode_reset();
    cr_thread_role role = {.stop = &background->is_stopping};
    cr_swap_role(&role);
    cr_monitor_lock(&background->monitor);
    while (!background->is_stopping) {
        if (!background->is_building) {
            cr_monitor_wait(&background->monitor);
            continue;
        }
        cr_monitor_unlock(&background->monitor);
        build_batch(background);
        cr_monitor_lock(&background->monitor);
        background->is_building = false;
        cr_monitor_wake_all(&background->monitor);
    }
    cr_monitor_unlock(&background->monitor);
    cr_swap_role(NULL);
    return NULL;
}

static void discard_batch(cr_background *background)
{
    let_go(background);
    while (background->count > 0)
        craton_chunk_release(background->batch[--background->count].chunk);
}

/* A fork copies no thread, so in the child a batch under way is given up. */
static bool has_thread(cr_background *background)
{
    if (background->process == cr_process_id())
        return true;
    if (background->is_building) {
        discard_batch(background);
        background->is_building = false;
    }
    background->process = 0;
    return false;
}

static bool start_thread(cr_background *background)
{
    cr_monitor_init(&background->monitor);
    if (!cr_thread_start(&background->thread, serve, background)) {
        cr_monitor_destroy(&background->monitor);
        return false;
    }
    background->process = cr_process_id();
    return true;
}

static void raise_flag(cr_background *background, atomic_bool *flag)
{
    cr_monitor_lock(&background->monitor);
    *flag = true;
    cr_monitor_unlock(&background->monitor);
    cr_monitor_wake_all(&background->monitor);
}

void cr_background_start(cr_background *background, const cr_chunk_source *source)
{
    static cr_once once = CR_ONCE_INIT;
    cr_run_once(&once, install_gate);
    background->source = source;
    if (has_thread(background) || start_thread(background))
        raise_flag(background, &background->is_building);
    else
        build_batch(background);
}

bool cr_background_is_ready(cr_background *background)
{
    return !background->is_building || !has_thread(background);
}

void cr_background_wait(cr_background *background)
{
    if (cr_background_is_ready(background))
        return;
    cr_monitor_lock(&background->monitor);
    while (background->is_building)
        cr_monitor_wait(&background->monitor);
    cr_monitor_unlock(&background->monitor);
}

void cr_background_release(cr_background *background)
{
    if (has_thread(background)) {
        raise_flag(background, &background->is_stopping);
        cr_thread_join(background->thread);
        cr_monitor_destroy(&background->monitor);
    }
    discard_batch(background);
    cr_chunk_scratch_release(&background->scratch);
}
