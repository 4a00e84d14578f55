/* Two ends that face each other are joined, the nearest pair first. Only the bare paper between
 * them counts as a gap. An end that is left then joins the side of another stroke just ahead of it.
 */
#include "sketch/gaps.h"

#include "core/sets.h"
#include "core/sort.h"
#include "craton/guides_sketch.h"

static const double max_hidden = 1.0 / 7; /* A share of the longer side. */

/* Cosines of the widest turn: over a gap, and under other paint. */
static const double min_facing = 0.5, min_hidden_facing = 0.7;

typedef struct stroke_end {
    uint32_t vertex;
    cr_vec2 heading; /* Outwards. A dot has none. */
} stroke_end;

typedef struct joining {
    const cr_bitmap *bitmap;
    const cr_skeleton *skeleton;
    const uint8_t *cover;
    stroke_end *ends;
    uint32_t end_count;
    uint32_t *sets; /* Which vertices are connected. */
} joining;

static double facing(const stroke_end *end, cr_vec2 way)
{
    return end->heading.x == 0 && end->heading.z == 0 ? 1 : cr_vec2_dot(end->heading, way);
}

static double bare_length(const joining *work, cr_vec2 from, cr_vec2 to)
{
    int steps = (int)cr_vec2_distance(from, to);
    int bare = 0;
    for (int i = 0; i < steps; i++) {
        cr_vec2 at = cr_vec2_lerp(from, to, (i + 0.5) / steps);
        bare += !work->cover[cr_pixel_at(work->bitmap, (int32_t)at.x, (int32_t)at.z)];
    }
    return bare;
}

/* Negative if they are not to be joined. */
static double joining_cost(const joining *work, const stroke_end *a, const stroke_end *b)
{
    const cr_skeleton_vertex *one = &work->skeleton->vertices[a->vertex];
    const cr_skeleton_vertex *other = &work->skeleton->vertices[b->vertex];
    double gap = CR_STROKE_GAP * work->bitmap->span + one->radius + other->radius;
    double length = cr_vec2_distance(one->at, other->at);
    if (length > gap + max_hidden * work->bitmap->span)
        return -1;
    cr_vec2 way = cr_vec2_direction(one->at, other->at);
    double ahead = facing(a, way);
    double back = facing(b, (cr_vec2){-way.x, -way.z});
    double least = CR_MIN(ahead, back);
    if (least < (length <= gap ? min_facing : min_hidden_facing) ||
        (length > gap && bare_length(work, one->at, other->at) > gap))
        return -1;
    return length * (2 - least);
}

static craton_status list_pairs(const joining *work, cr_list *pairs, craton_error *error)
{
    for (uint32_t a = 0; a < work->end_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            double cost = joining_cost(work, &work->ends[a], &work->ends[b]);
            cr_keyed pair = {(uint32_t)(16 * CR_MAX(cost, 0)), a * CRATON_MAX_SKETCH_ENDS + b};
            if (cost >= 0)
                CR_TRY(cr_list_append(pairs, &pair, 1, error));
        }
    }
    return cr_sort_keyed(pairs, error);
}

static void join_pairs(const joining *work, const cr_list *pairs)
{
    const cr_skeleton_vertex *vertices = work->skeleton->vertices;
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t index = ((const cr_keyed *)pairs->items)[i].index;
        uint32_t a = work->ends[index / CRATON_MAX_SKETCH_ENDS].vertex;
        uint32_t b = work->ends[index % CRATON_MAX_SKETCH_ENDS].vertex;
        if (vertices[a].degree < 2 && vertices[b].degree < 2) {
            cr_skeleton_link(work->skeleton, a, b);
            cr_sets_join(work->sets, a, b);
        }
    }
}

static void join_to_side(const joining *work, const stroke_end *end)
{
    const cr_skeleton *skeleton = work->skeleton;
    const cr_skeleton_vertex *tip = &skeleton->vertices[end->vertex];
    double least = (0.75 * CR_STROKE_GAP) * work->bitmap->span + 2 * tip->radius;
    int32_t reach = (int32_t)least;
    uint32_t best = end->vertex;
    for (int32_t y = (int32_t)tip->at.z - reach; y <= (int32_t)tip->at.z + reach; y++) {
        for (int32_t x = (int32_t)tip->at.x - reach; x <= (int32_t)tip->at.x + reach; x++) {
            uint32_t other = skeleton->vertex_of[cr_pixel_at(work->bitmap, x, y)];
            if (other == UINT32_MAX || skeleton->vertices[other].degree < 2 ||
                cr_set_of(work->sets, other) == cr_set_of(work->sets, end->vertex))
                continue;
            cr_vec2 at = skeleton->vertices[other].at;
            double distance = cr_vec2_distance(tip->at, at);
            if (distance < least && facing(end, cr_vec2_direction(tip->at, at)) > min_facing) {
                least = distance;
                best = other;
            }
        }
    }
    if (cr_sets_join(work->sets, end->vertex, best))
        cr_skeleton_link(skeleton, end->vertex, best);
}

/* The heading of a stroke that is no longer than it is wide means nothing. */
static stroke_end end_at(const cr_skeleton *skeleton, uint32_t vertex, const uint32_t *sizes,
                         uint32_t *sets)
{
    const cr_skeleton_vertex *tip = &skeleton->vertices[vertex];
    if (tip->degree == 0 || sizes[cr_set_of(sets, vertex)] <= tip->radius)
        return (stroke_end){vertex, {0, 0}};
    cr_vec2 inward = cr_skeleton_heading(skeleton, vertex, 0);
    return (stroke_end){vertex, {-inward.x, -inward.z}};
}

static craton_status list_ends(joining *work, craton_error *error)
{
    const cr_skeleton *skeleton = work->skeleton;
    uint32_t *sizes = work->sets + skeleton->count;
    for (uint32_t i = 0; i < skeleton->count; i++)
        work->sets[i] = i;
    for (uint32_t i = 0; i < skeleton->count; i++)
        for (uint32_t link = 0; link < skeleton->vertices[i].degree; link++)
            cr_sets_join(work->sets, i, skeleton->vertices[i].links[link]);
    for (uint32_t i = 0; i < skeleton->count; i++)
        sizes[cr_set_of(work->sets, i)]++;
    for (uint32_t i = 0; i < skeleton->count; i++) {
        if (skeleton->vertices[i].is_removed || skeleton->vertices[i].degree > 1)
            continue;
        if (work->end_count == CRATON_MAX_SKETCH_ENDS)
            return CR_FAIL(error, CRATON_ERROR_LIMIT,
                           "its strokes and dots have more than the limit of %d ends; paint it "
                           "with a solid brush, or take it out of the legend",
                           CRATON_MAX_SKETCH_ENDS);
        work->ends[work->end_count++] = end_at(skeleton, i, sizes, work->sets);
    }
    return CRATON_OK;
}

craton_status cr_close_gaps(const cr_bitmap *bitmap, const cr_skeleton *skeleton,
                            const uint8_t *cover, cr_scratch *work, craton_error *error)
{
    joining state = {.bitmap = bitmap, .skeleton = skeleton, .cover = cover};
    state.ends = cr_scratch_allocate(work, CRATON_MAX_SKETCH_ENDS, sizeof *state.ends, error);
    state.sets =
        state.ends ? cr_scratch_zeros(work, skeleton->count, 2 * sizeof(uint32_t), error) : NULL;
    if (!state.sets)
        return CRATON_ERROR_MEMORY;
    CR_TRY(list_ends(&state, error));
    cr_list pairs = CR_LIST(work->context, cr_keyed);
    craton_status status = list_pairs(&state, &pairs, error);
    if (status == CRATON_OK)
        join_pairs(&state, &pairs);
    cr_list_release(&pairs);
    for (uint32_t i = 0; i < state.end_count && status == CRATON_OK; i++) {
        const stroke_end *end = &state.ends[i];
        if (skeleton->vertices[end->vertex].degree == 1 && facing(end, (cr_vec2){0, 0}) == 0)
            join_to_side(&state, end);
    }
    return status;
}
