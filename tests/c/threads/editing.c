/* What may change while other threads use it: a terrain's edits, and the context. */
#include "threads.h"

#include <sched.h>
#include <stdatomic.h>

enum { STROKES = 40, EDITORS = 2 };

/* No stroke touches another, so their order cannot matter. */
static void make_stroke(craton_terrain *terrain, int editor, int stroke)
{
    const int row = stroke / 10;
    const double x = 4 * (stroke % 10) - 18, z = 4 * (EDITORS * row + editor) - 14;
    DEFAULTS(brush, brush);
    brush.radius = 1.9;
    MUST(craton_terrain_edit, terrain, &x, &z, 1, &brush);
}

typedef struct workplace {
    craton_terrain *terrain;
    craton_streamer *streamer;
    atomic_int editors;
} workplace;

static void edit_or_read(trial *t, void *data, int number)
{
    workplace *site = data;
    if (number < EDITORS) {
        for (int stroke = 0; stroke < STROKES; stroke++) {
            make_stroke(site->terrain, number, stroke);
            sched_yield();
        }
        site->editors--;
        return;
    }
    for (int round = 0; round < 2 || site->editors > 0; round++) {
        const craton_changes *changes;
        if (number == EDITORS)
            MUST(craton_streamer_update, site->streamer, 8 * (round % 3), 0, 4, &changes);
        else
            read_terrain(t, site->terrain);
        sched_yield();
    }
}

/* Once the edits end, the streamer shows what one would that was made after them all. */
static void edits_while_streaming(trial *t, craton_bool background)
{
    workplace site = {.terrain = sample_terrain(t), .editors = EDITORS};
    site.streamer = sample_streamer(site.terrain, background);
    uint64_t hashes[THREADS];
    (void)settle(site.streamer, 0);
    run_together(t->context, edit_or_read, &site, hashes);
    require(craton_terrain_edit_count(site.terrain) == 1 + EDITORS * STROKES, "no stroke is lost");

    craton_terrain *calm = sample_terrain(t);
    for (int stroke = 0; stroke < EDITORS * STROKES; stroke++)
        make_stroke(calm, stroke % EDITORS, stroke / EDITORS);
    craton_streamer *later = sample_streamer(calm, false);
    uint64_t expected = settle(later, 0);
    require(settle(site.streamer, 0) == expected, "every edit is shown");
    HASH(t, expected);
    craton_streamer_release(later);
    craton_terrain_release(calm);
    craton_streamer_release(site.streamer);
    craton_terrain_release(site.terrain);
}

static void edits(trial *t)
{
    edits_while_streaming(t, false);
}

static void edits_in_the_background(trial *t)
{
    edits_while_streaming(t, true);
}

typedef struct interruption {
    craton_field *field;
    uint64_t expected;
    atomic_int samplers;
} interruption;

static craton_status sample(trial *t, const craton_field *field)
{
    enum { SIDE = 160 };
    float values[SIDE * SIDE];
    craton_status status = craton_field_grid(field, SIDE, SIDE, NULL, NULL, values, NULL);
    t->hash = 0;
    if (status == CRATON_OK)
        HASH(t, values);
    return status;
}

static void interrupt(craton_context *context, const interruption *shared)
{
    DEFAULTS(context, options);
    for (int turn = 0; shared->samplers > 0; turn++) {
        options.threads = 1 + turn % 4;
        options.simd = turn % 3 == 0 ? CRATON_SIMD_SCALAR : CRATON_SIMD_AUTO;
        MUST(craton_context_configure, context, &options);
        craton_context_set_cancelled(context, turn % 5 == 0);
        (void)craton_context_take_memory_peak(context);
        sched_yield();
    }
    craton_context_set_cancelled(context, false);
}

static void sample_or_interrupt(trial *t, void *data, int number)
{
    interruption *shared = data;
    if (number == 0) {
        interrupt(t->context, shared);
        return;
    }
    for (int whole = 0; whole < 10; sched_yield()) {
        craton_status status = sample(t, shared->field);
        require(status == CRATON_CANCELLED || (status == CRATON_OK && t->hash == shared->expected),
                "a call is cancelled, or gives the right bits");
        whole += status == CRATON_OK;
    }
    shared->samplers--;
}

static void configuring_and_cancelling(trial *t)
{
    interruption shared = {.field = sample_noise(t, 1, 0.03), .samplers = THREADS - 1};
    require(sample(t, shared.field) == CRATON_OK, "craton_field_grid");
    shared.expected = t->hash;
    uint64_t hashes[THREADS];
    run_together(t->context, sample_or_interrupt, &shared, hashes);
    craton_field_release(shared.field);
}

/* Whichever thread lets go last frees the terrain, its field, and the context with its pool. */
static void use_and_let_go(trial *t, void *terrain, int number)
{
    (void)number;
    read_terrain(t, terrain);
    craton_terrain_release(terrain);
}

static void last_release(trial *t)
{
    trial own = {0};
    DEFAULTS(context, options);
    options.threads = 2;
    MUST(craton_context_create, &options, NULL, &own.context);
    craton_terrain *terrain = sample_terrain(&own);
    craton_context_release(own.context);
    for (int i = 1; i < THREADS; i++)
        craton_terrain_retain(terrain);
    uint64_t hashes[THREADS];
    run_together(NULL, use_and_let_go, terrain, hashes);
    for (int i = 1; i < THREADS; i++)
        require(hashes[i] == hashes[0], "the terrain lasts until the last thread lets go");
    HASH(t, hashes);
}

static void borrow_style(trial *t, void *unused, int number)
{
    (void)unused;
    (void)number;
    for (int i = 0; i < 8; i++) {
        craton_style *style;
        MUST(craton_style_builtin, t->context, "temperate", &style);
        require(strcmp(craton_style_name(style), "temperate") == 0, "the style is whole");
        craton_style_release(style);
    }
}

/* The context shares a built-in style, so one thread may find it while another lets it go. */
static void builtin_style(trial *t)
{
    uint64_t hashes[THREADS];
    run_together(t->context, borrow_style, NULL, hashes);
    HASH(t, hashes);
}

const golden_case editing_cases[] = {
    {"built-in style", builtin_style},
    {"edits", edits},
    {"edits in the background", edits_in_the_background},
    {"streaming an endless world", stream_endless_world},
    {"last release", last_release},
    {"configuring and cancelling", configuring_and_cancelling},
    {NULL, NULL},
};
