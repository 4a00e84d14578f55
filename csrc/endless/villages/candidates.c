/* Method. Each block scatters points uniformly at random, so together they have no lattice. They
 * are scored on coarse ground as a finite world's sites are, and those with room are candidates.
 * One is chosen if no better one lies within the spacing, chosen or not (Matérn's second hard-core
 * process). So a choice reads only the blocks within that distance, and depends on no other.
 * The ground is without its guides, so that a site or a brush moves no village but those it hits.
 */
#include "endless/villages/candidates.h"

#include "endless/styles.h"
#include "endless/villages/ids.h"
#include "endless/villages/sizes.h"
#include "endless/villages/survey.h"
#include "settlement/shore.h"
#include "settlement/site_score.h"
#include "style/rule_set.h"

enum { POINTS = 384, MAX_CONTENDERS = 12, SURVEY_LOD = 4 };

/* Metres round a block, which hold a score's probes and the water that it counts. */
static const double survey_margin = 264;

/* Of the ground round a candidate, the share that must be dry and gentle. */
static const double least_room = 0.5, least_shore_room = 0.3;

/* Metres at a scale of 1. A candidate's score falls from the first, and it has none past the
 * second. */
static const double upland = 100, highest = 360, upland_penalty = 0.4;

/* A shore gets back some of what the water takes from its room, and more by its style's share of
 * harbours. */
static const double shore_bonus = 0.12, harbour_bonus = 0.5;
static const double score_jitter = 0.2;

/* A candidate that no other of its own block beats. */
typedef struct contender {
    cr_village_seat seat;
    double score;
} contender;

typedef struct block {
    size_t count, contender_count;
    cr_candidate candidates[POINTS];
    contender contenders[MAX_CONTENDERS];
} block;

typedef struct scoring {
    cr_query *query;
    cr_survey survey;
    cr_scratch memory;
    craton_random random;
    cr_vec2 points[POINTS];
    uint32_t styles[POINTS];
    block *made;
} scoring;

static bool score_point(const cr_site_scorer *scorer, double scale, cr_candidate *own)
{
    const cr_village_planner *planner = scorer->planner;
    cr_vec2 at = cr_raster_to_local(&planner->raster, own->at);
    double altitude = cr_planner_height(planner, at) / scale;
    if (altitude > highest || !cr_score_site(scorer, own->at, &own->score))
        return false;
    cr_vec2 seaward;
    own->is_on_shore = cr_find_seaward(planner, at, &seaward);
    own->room = cr_room_around(scorer, at);
    own->score -= upland_penalty * cr_smoothstep(upland, highest, altitude);
    if (own->is_on_shore)
        own->score += shore_bonus + harbour_bonus * planner->set->style->villages->harbours;
    return own->room >= (own->is_on_shore ? least_shore_room : least_room);
}

static craton_status run_rule(const scoring *work, uint32_t style, const cr_rule *rule,
                              float *values)
{
    craton_error *error = work->query->error;
    cr_site site;
    cr_rule_set compiled = {0};
    craton_status status = cr_survey_site(work->query, &work->survey, style, rule, 1, &site);
    if (status == CRATON_OK)
        status = cr_rule_set_compile(&site, rule, 1, 1, &compiled, error);
    if (status == CRATON_OK) {
        status = cr_rule_set_at(&compiled, 0, work->points, POINTS, values, error);
        cr_rule_set_release(&compiled);
    }
    craton_heightmap_release(site.raster.heightmap);
    return status;
}

/* Those of the points where one style rules. */
static craton_status score_points(scoring *work, uint32_t style)
{
    const cr_query *query = work->query;
    cr_village_set set = {.style = cr_endless_style(query->world, style)};
    float preferences[POINTS];
    CR_TRY(run_rule(work, style, &set.style->villages->where, preferences));
    cr_village_planner planner =
        cr_village_planner_begin(&work->survey.raster, &set, CR_VILLAGE_GRADE, NULL, query->error);
    cr_site_scorer scorer = cr_site_scorer_begin(&planner);
    for (size_t i = 0; i < POINTS; i++) {
        cr_candidate own = {.at = work->points[i]};
        if (work->styles[i] != style)
            continue;
        double jitter = cr_between(&work->random, 0, score_jitter);
        if (!score_point(&scorer, query->world->options.scale, &own))
            continue;
        own.score += (double)preferences[i] + jitter;
        work->made->candidates[work->made->count++] = own;
    }
    return CRATON_OK;
}

/* Of two that tie, which only a rule's huge values can make them do, the western one wins. */
static bool is_beaten(const block *rivals, cr_vec2 at, double score)
{
    for (size_t i = 0; i < rivals->count; i++) {
        const cr_candidate *rival = &rivals->candidates[i];
        bool is_first = rival->at.x < at.x || (rival->at.x == at.x && rival->at.z < at.z);
        cr_vec2 apart = cr_vec2_sub(rival->at, at);
        if ((rival->score > score || (rival->score == score && is_first)) &&
            cr_vec2_dot(apart, apart) < CR_VILLAGE_SPACING * CR_VILLAGE_SPACING)
            return true;
    }
    return false;
}

static void list_contenders(const scoring *work)
{
    block *made = work->made;
    for (size_t i = 0; i < made->count && made->contender_count < MAX_CONTENDERS; i++) {
        const cr_candidate *own = &made->candidates[i];
        if (is_beaten(made, own->at, own->score))
            continue;
        cr_vec2 at = cr_raster_to_local(&work->survey.raster, own->at);
        contender next = {.seat = {.at = own->at,
                                   .height = cr_raster_height_at(&work->survey.raster, at.x, at.z),
                                   .is_harbour = own->is_on_shore},
                          .score = own->score};
        if (cr_size_planned_seat(work->query->world, own->room, &next.seat))
            made->contenders[made->contender_count++] = next;
    }
}

static craton_status fill_block(scoring *work, cr_cache_key key)
{
    const craton_endless_world *world = work->query->world;
    cr_vec2 corner = {(double)key.x * CR_VILLAGE_BLOCK, (double)key.z * CR_VILLAGE_BLOCK};
    cr_rect bounds = {corner.x, corner.z, corner.x + CR_VILLAGE_BLOCK, corner.z + CR_VILLAGE_BLOCK};
    work->random = cr_stream(cr_seed_at(cr_villages_seed(world), (uint64_t)key.x), "candidates",
                             (uint64_t)key.z);
    bool rules[CRATON_MAX_ENDLESS_STYLES] = {false};
    for (size_t i = 0; i < POINTS; i++) {
        /* Whole metres are exact in every frame. */
        work->points[i].x = corner.x + floor(cr_between(&work->random, 0, CR_VILLAGE_BLOCK));
        work->points[i].z = corner.z + floor(cr_between(&work->random, 0, CR_VILLAGE_BLOCK));
        work->styles[i] = cr_style_index_at(world, work->points[i]);
        rules[work->styles[i]] = true;
    }
    cr_window window = cr_window_over(cr_rect_expand(bounds, survey_margin), SURVEY_LOD);
    CR_TRY(cr_survey_ground(work->query, window, false, &work->memory, &work->survey));
    for (uint32_t style = 0; style < cr_style_count(world); style++)
        if (rules[style])
            CR_TRY(score_points(work, style));
    list_contenders(work);
    return CRATON_OK;
}

static craton_status make_block(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_query *query = user;
    block *made = cr_allocate(query->context, 1, sizeof *made, query->error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){made, sizeof *made, cr_free};
    made->count = made->contender_count = 0;
    scoring work = {.query = query, .memory = {.context = query->context}, .made = made};
    craton_status status = fill_block(&work, key);
    craton_heightmap_release(work.survey.raster.heightmap);
    cr_scratch_release(&work.memory);
    return status;
}

/* Of the blocks that touch an area. */
static cr_cell_box blocks_over(cr_rect area)
{
    if (area.west > area.east)
        return (cr_cell_box){0};
    int64_t left = (int64_t)floor(area.west / CR_VILLAGE_BLOCK);
    int64_t top = (int64_t)floor(area.north / CR_VILLAGE_BLOCK);
    return (cr_cell_box){left, top,
                         (uint32_t)((int64_t)floor(area.east / CR_VILLAGE_BLOCK) + 1 - left),
                         (uint32_t)((int64_t)floor(area.south / CR_VILLAGE_BLOCK) + 1 - top)};
}

static craton_status get_block(cr_query *query, cr_cell_box box, size_t index, const block **found)
{
    cr_cache_key key = {box.left + (int64_t)(index % box.columns),
                        box.top + (int64_t)(index / box.columns), CR_LAYER_VILLAGE_CANDIDATES, 0};
    const void *data = NULL;
    CR_TRY(cr_cache_get(&query->cache, key, make_block, query, &data));
    *found = data;
    return CRATON_OK;
}

craton_status cr_list_candidates(cr_query *query, cr_rect area, cr_list *candidates)
{
    cr_cell_box box = blocks_over(area);
    for (size_t i = 0; i < cr_box_count(box); i++) {
        const block *own = NULL;
        CR_TRY(get_block(query, box, i, &own));
        for (size_t k = 0; k < own->count; k++)
            if (cr_rect_contains(area, own->candidates[k].at))
                CR_TRY(cr_list_append(candidates, &own->candidates[k], 1, query->error));
    }
    return CRATON_OK;
}

static craton_status list_if_chosen(cr_query *query, const contender *own, cr_list *seats)
{
    const cr_village_seat *seat = &own->seat;
    cr_cell_box box = blocks_over(cr_rect_around(seat->at, CR_VILLAGE_SPACING));
    for (size_t i = 0; i < cr_box_count(box); i++) {
        const block *rivals = NULL;
        CR_TRY(get_block(query, box, i, &rivals));
        if (is_beaten(rivals, seat->at, own->score))
            return CRATON_OK;
    }
    return cr_list_append(seats, (const void *)&seat, 1, query->error);
}

craton_status cr_list_planned_seats(cr_query *query, cr_rect area, cr_list *seats)
{
    cr_cell_box box = blocks_over(cr_rect_expand(area, CR_MAX_PLANNED_REACH));
    for (size_t i = 0; i < cr_box_count(box); i++) {
        const block *own = NULL;
        CR_TRY(get_block(query, box, i, &own));
        for (size_t k = 0; k < own->contender_count; k++)
            if (cr_rect_touches(area, cr_seat_bounds(&own->contenders[k].seat)))
                CR_TRY(list_if_chosen(query, &own->contenders[k], seats));
    }
    return CRATON_OK;
}

craton_status cr_find_planned_seat(cr_query *query, uint64_t id, const cr_village_seat **seat)
{
    *seat = NULL;
    cr_list seats = CR_LIST(query->context, const cr_village_seat *);
    craton_status status =
        cr_list_planned_seats(query, cr_village_id_area(query->world, id), &seats);
    for (size_t i = 0; i < seats.count; i++)
        if (cr_seat_at(&seats, i)->id == id)
            *seat = cr_seat_at(&seats, i);
    cr_list_release(&seats);
    return status;
}
