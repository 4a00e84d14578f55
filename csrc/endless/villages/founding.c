/* A seat was chosen on coarse ground. Places round it are ranked again on the true ground, and the
 * best are tried as a finite world tries its sites. Roads may already lead here, so it cannot be
 * given up: if none will do, it is planned as hard as a guide's village is. */
#include "endless/villages/founding.h"

#include "core/heap.h"
#include "settlement/shore.h"
#include "settlement/site_score.h"

/* Metres from the seat to the last of those places, which loses so much of its score. */
static const double search_radius = 100, distance_penalty = 0.15;

/* Of its houses: with which it looks no further, and with which it stays on gentle ground. */
static const double good_share = 0.7, fair_share = 0.4;

enum { PLACES = 64, SHORE_TRIES = 4, TRIES = 8, TRIES_IN_FORM = 5, MIN_HOUSES = 4 };

typedef struct founding {
    const cr_village_planner *planner;
    const cr_rule_set *form_weights;
    const cr_village_seat *seat;
    cr_vec2 sites[PLACES]; /* In world metres, with the best first. */
    size_t count;
    cr_village_request best;
    uint32_t best_houses;
    cr_village_layout *village;
} founding;

static cr_vec2 spiral_point(const founding *work, uint32_t index)
{
    return cr_vec2_step(work->seat->at, cr_vec2_from_yaw(CR_GOLDEN_ANGLE * index),
                        search_radius * sqrt(index / (double)PLACES));
}

static craton_status rank_sites(founding *work)
{
    cr_site_scorer scorer = cr_site_scorer_begin(work->planner);
    cr_list heap = CR_LIST(work->planner->context, cr_heap_item);
    craton_status status = CRATON_OK;
    for (uint32_t i = 0; i < PLACES && status == CRATON_OK; i++) {
        double score = 0;
        if (cr_score_site(&scorer, spiral_point(work, i), &score))
            status = cr_heap_push(&heap, distance_penalty * i / (double)PLACES - score, i,
                                  work->planner->error);
    }
    while (heap.count > 0)
        work->sites[work->count++] = spiral_point(work, cr_heap_pop(&heap).index);
    cr_list_release(&heap);
    return status;
}

static uint32_t share_of_houses(const founding *work, double share)
{
    uint32_t houses = work->seat->houses;
    return CR_MIN((uint32_t)CR_MAX(share * houses, (double)MIN_HOUSES), houses);
}

static cr_village_request request_at(const founding *work, cr_vec2 site)
{
    return (cr_village_request){.site = site,
                                .seed = work->seat->seed,
                                .houses = work->seat->houses,
                                .min_houses = share_of_houses(work, fair_share)};
}

/* Keeps it if it has `share` of its houses. */
static craton_status try_request(founding *work, const cr_village_request *request, double share)
{
    cr_village_layout *village = NULL;
    CR_TRY(cr_plan_village(work->planner, request, &village));
    if (village->houses > work->best_houses) {
        work->best = *request;
        work->best_houses = village->houses;
    }
    if (village->houses >= share_of_houses(work, share))
        work->village = village;
    else
        cr_give_up_village(work->planner);
    return CRATON_OK;
}

/* A smaller harbour is worth more than a larger village inland. */
static craton_status try_shores(founding *work)
{
    const cr_village_planner *planner = work->planner;
    for (size_t i = 0, tries = 0; i < work->count && tries < SHORE_TRIES && !work->village; i++) {
        cr_village_request request = request_at(work, work->sites[i]);
        cr_vec2 at = cr_raster_to_local(&planner->raster, request.site);
        cr_vec2 seaward;
        if (!cr_find_seaward(planner, at, &seaward))
            continue;
        tries++;
        request.needs_dock = true;
        CR_TRY(cr_choose_form(planner, work->form_weights, &request, true, &request.form));
        for (size_t k = 0; k < CR_QUAY_WIDTHS && request.form && !work->village; k++) {
            cr_vec2 square = cr_quay_site(planner, at, seaward, cr_square_radius_for(&request), k);
            request.site = cr_raster_to_world(&planner->raster, square);
            CR_TRY(try_request(work, &request, fair_share));
        }
    }
    return CRATON_OK;
}

/* In a form that suits, and at last in the style's first. */
static craton_status try_sites(founding *work)
{
    for (size_t i = 0; i < CR_MIN(work->count, (size_t)TRIES) && !work->village; i++) {
        cr_village_request request = request_at(work, work->sites[i]);
        if (i < TRIES_IN_FORM)
            CR_TRY(
                cr_choose_form(work->planner, work->form_weights, &request, false, &request.form));
        request.form = request.form ? request.form : work->seat->style->villages->forms;
        CR_TRY(try_request(work, &request, good_share));
    }
    return CRATON_OK;
}

craton_status cr_found_village(const cr_village_planner *planner, const cr_rule_set *form_weights,
                               const cr_village_seat *seat, cr_village_layout **village)
{
    founding work = {.planner = planner, .form_weights = form_weights, .seat = seat};
    CR_TRY(rank_sites(&work));
    if (seat->is_harbour)
        CR_TRY(try_shores(&work));
    CR_TRY(try_sites(&work));
    uint32_t fair = share_of_houses(&work, fair_share);
    *village = work.village;
    if (work.village)
        return CRATON_OK;
    if (work.best_houses >= fair)
        return cr_plan_village(planner, &work.best, village);
    cr_village_brief brief = {.site = work.count > 0 ? work.sites[0] : seat->at,
                              .seed = seat->seed,
                              .houses = seat->houses,
                              .least_houses = fair,
                              .search_radius = HUGE_VAL};
    return cr_plan_directed_village(planner, form_weights, &brief, village);
}
