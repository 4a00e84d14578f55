/* Each patch of voids or of level ground that reaches the map's edge is flooded and then judged:
 * either must be wide, and voids must also lie along a shore. */
#include "heightmap/coast.h"

#include "core/job.h"
#include "core/maths.h"

/* What a sample is. SEEN is set beside LEVEL or VOID once its patch has been judged. */
enum { LAND = 0, SEA = 1, LEVEL = 2, VOID = 4, SEEN = 8 };

/* A wide patch has this many samples with nothing but the patch round them. */
enum { LEAST_INNER_SAMPLES = 8 };

/* The last sample of a flat shore stands this high: metres, and a grade over its cell. */
static const double shore_height = 5;
static const double shore_grade = 0.05;
/* Of a coast. The rest may be cliffs, or the border of the survey. */
static const double least_shore_share = 1.0 / 3;

typedef struct search {
    const craton_heightmap *ground;
    const float *heights;
    const uint8_t *voids; /* NULL if there are none. */
    float level;
    uint8_t *kinds;
    uint32_t *queue;
    bool has_sea;
} search;

typedef struct patch {
    size_t count; /* Its samples are the start of the queue. */
    size_t inner;
    size_t rim, shore; /* Its contacts with land, and those of them at a shore. */
} patch;

cr_edge_count cr_count_edge(const craton_heightmap *ground, float level)
{
    cr_edge_count count = {.total = cr_edge_length(ground)};
    for (size_t step = 0; step < count.total; step++) {
        float height = cr_heights(ground)[cr_edge_sample(ground, step)];
        count.below += height < level;
        count.at += height == level;
    }
    return count;
}

/* Whether the land, going on as it slopes, would meet the level within two cells. */
static bool is_shore(const search *work, uint32_t sample)
{
    uint32_t round[8];
    float height = work->heights[sample];
    float rise = 0;
    for (size_t i = cr_samples_round(work->ground, sample, round); i-- > 0;)
        if (work->kinds[round[i]] == LAND)
            rise = CR_MAX(rise, work->heights[round[i]] - height);
    double cell = CR_MAX(work->ground->spacing_x, work->ground->spacing_z);
    double above = (double)height - (double)work->level;
    return above > -shore_height && above <= shore_height + shore_grade * cell + 2 * (double)rise;
}

static patch flood(search *work, uint32_t start)
{
    uint8_t kind = work->kinds[start];
    patch found = {.count = 1};
    work->queue[0] = start;
    work->kinds[start] |= SEEN;
    for (size_t next = 0; next < found.count; next++) {
        uint32_t sample = work->queue[next];
        uint32_t round[8];
        /* Voids that were taken for level ground do not make it wide. */
        bool is_inner = kind == VOID || !work->voids || !work->voids[sample];
        for (size_t i = cr_samples_round(work->ground, sample, round); i-- > 0;) {
            uint8_t *other = &work->kinds[round[i]];
            is_inner &= (*other & kind) != 0;
            if (*other == kind) {
                *other |= SEEN;
                work->queue[found.count++] = round[i];
            } else if (*other == LAND && kind == VOID) {
                found.rim++;
                found.shore += is_shore(work, round[i]);
            }
        }
        found.inner += is_inner;
    }
    return found;
}

static void judge_patches(search *work, uint8_t kind, size_t least_inner)
{
    for (size_t step = 0; step < cr_edge_length(work->ground); step++) {
        uint32_t start = cr_edge_sample(work->ground, step);
        if (work->kinds[start] != kind)
            continue;
        patch found = flood(work, start);
        bool is_coast =
            found.rim > 0 && (double)found.shore >= least_shore_share * (double)found.rim;
        if (found.inner < least_inner || (kind == VOID && !is_coast))
            continue;
        work->has_sea = true;
        for (size_t i = 0; i < found.count; i++)
            work->kinds[work->queue[i]] = SEA;
    }
}

/* Each void that is left becomes what the nearest known sample is, so that level ground reaches the
 * edge through the blank margin of a reprojected tile. */
static void extend_into_voids(search *work)
{
    size_t count = 0;
    for (uint32_t sample = 0; sample < cr_heightmap_count(work->ground); sample++)
        if (!work->voids[sample])
            work->queue[count++] = sample;
    for (size_t next = 0; next < count; next++) {
        uint32_t round[8];
        uint32_t sample = work->queue[next];
        for (size_t i = cr_samples_round(work->ground, sample, round); i-- > 0;) {
            if (work->kinds[round[i]] & VOID) {
                work->kinds[round[i]] = work->kinds[sample];
                work->queue[count++] = round[i];
            }
        }
    }
}

/* The sea runs on through all that is no higher, such as a narrow creek or a survey's noise. */
static void run_inland(search *work)
{
    size_t total = cr_heightmap_count(work->ground);
    size_t count = 0;
    for (uint32_t sample = 0; sample < total; sample++)
        if (work->kinds[sample] == SEA)
            work->queue[count++] = sample;
    for (size_t next = 0; next < count; next++) {
        uint32_t round[8];
        for (size_t i = cr_samples_round(work->ground, work->queue[next], round); i-- > 0;) {
            uint8_t *kind = &work->kinds[round[i]];
            if (*kind != SEA && ((*kind & LEVEL) || work->heights[round[i]] <= work->level)) {
                *kind = SEA;
                work->queue[count++] = round[i];
            }
        }
    }
    for (size_t i = 0; i < total; i++)
        work->kinds[i] = work->kinds[i] == SEA;
}

static craton_status find(search *work, craton_error *error)
{
    cr_job job = cr_job_begin(work->ground->object.context, "finding the sea", 2);
    for (size_t i = 0; i < cr_heightmap_count(work->ground); i++) {
        uint8_t known = work->heights[i] == work->level ? LEVEL : LAND;
        work->kinds[i] = work->voids && work->voids[i] ? VOID : known;
    }
    if (work->voids) {
        judge_patches(work, VOID, LEAST_INNER_SAMPLES);
        extend_into_voids(work);
    }
    CR_TRY(cr_job_advance(&job, 1, error));
    judge_patches(work, LEVEL, LEAST_INNER_SAMPLES);
    if (work->has_sea) {
        /* On a coast, a small patch is an inlet whose mouth lies off the map. */
        for (size_t i = 0; i < cr_heightmap_count(work->ground); i++)
            work->kinds[i] &= (uint8_t)~SEEN;
        judge_patches(work, LEVEL, 1);
        run_inland(work);
    }
    return cr_job_advance(&job, 1, error);
}

static bool may_have_sea(const search *work)
{
    for (size_t step = 0; step < cr_edge_length(work->ground); step++) {
        uint32_t sample = cr_edge_sample(work->ground, step);
        if (work->heights[sample] == work->level || (work->voids && work->voids[sample]))
            return true;
    }
    return false;
}

craton_status cr_find_level_sea(const craton_heightmap *ground, float level, uint8_t **is_sea,
                                craton_error *error)
{
    *is_sea = NULL;
    search work = {.ground = ground,
                   .heights = cr_heights(ground),
                   .voids = ground->voids ? ground->voids->data : NULL,
                   .level = level};
    if (ground->width < 2 || ground->height < 2 || !may_have_sea(&work))
        return CRATON_OK;
    size_t count = cr_heightmap_count(ground);
    work.kinds = cr_allocate(ground->object.context, count, sizeof *work.kinds, error);
    work.queue = cr_allocate(ground->object.context, count, sizeof *work.queue, error);
    craton_status status = work.kinds && work.queue ? find(&work, error) : CRATON_ERROR_MEMORY;
    cr_free(work.queue);
    if (status == CRATON_OK && work.has_sea)
        *is_sea = work.kinds;
    else
        cr_free(work.kinds);
    return status;
}
