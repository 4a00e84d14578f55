/* Places on a lattice over the whole map are scored, and the best are tried in turn, by laying out
 * a village there. Each pass through the ranking gives up after a bounded number of failures in a
 * row, and the next asks for less: first fewer houses, then a closer spacing.
 *
 * A village takes a form that suits its site, or the style's first where that keeps failing. Some
 * look for a shore before they take the next site, since the sea leaves too little room to rank
 * well.
 *
 * Sites are judged on the samples, so the same world at another resolution may get other ones. */
#include "world/village_sites.h"

#include "core/context.h"
#include "core/heap.h"
#include "raster/place_id.h"
#include "settlement/forms.h"
#include "settlement/names.h"
#include "settlement/shore.h"
#include "settlement/site_score.h"
#include "world/land_masses.h"
#include "world/landform/voids.h"
#include "world/village_sizes.h"

/* Metres. */
#define MIN_LATTICE_STEP 16.0
#define MIN_AUTO_SPACING 260.0  /* Between villages' centres. */
#define PIN_SEARCH_RADIUS 300.0 /* And two cells. */

#define SCORE_JITTER 0.08
#define WIDE_SPACING_SHARE 0.6  /* Of sqrt(dry area / village count). */
#define CLOSE_SPACING_SHARE 0.7 /* Of the wide spacing. */
#define GOOD_HOUSE_SHARE 0.7    /* Of a village's houses, which the first pass asks for. */

enum {
    MAX_LATTICE_SIDE = CR_VILLAGE_SITE_STEPS,
    MAX_FAILURES = 60,
    MAX_SHORE_FAILURES = 30,
    FAILURES_BEFORE_FALLBACK = 20,
    MIN_HOUSES = 4
};

typedef struct placement {
    const cr_village_planner *planner;
    const cr_bedrock *bedrock;
    const craton_villages_options *options;
    const cr_style_villages *style;
    cr_rule_set preference; /* The style's `where`. */
    cr_rule_set form_weights;
    cr_list sites;   /* cr_vec2 */
    cr_list ranking; /* A heap of indices into `sites`, with the best on top. */
    double dry_area; /* Square metres. */
    cr_village_sizes sizes;
    size_t shores_asked; /* How many villages have had their turn to look for one. */
} placement;

/* What one pass through the ranking asks of a site. */
typedef struct pass {
    double spacing;
    double house_share;
    bool skips_banks; /* Spends no try where the square's cells hold a bank or a cliff. */
} pass;

static size_t placed_count(const placement *work)
{
    return work->planner->set->villages.count;
}

/* Also measures the dry land. Ground that was invented to fill a void counts for neither, nor
 * does ground above cliffs, which no road could reach. */
static craton_status rank_row(placement *work, const cr_lattice *lattice, int number,
                              const float *land_shares, craton_random *random)
{
    const cr_village_planner *planner = work->planner;
    cr_site_scorer scorer = cr_site_scorer_begin(planner);
    int count = lattice->columns;
    double area_each =
        cr_rect_width(lattice->bounds) * cr_rect_depth(lattice->bounds) / (count * lattice->rows);
    cr_vec2 row[MAX_LATTICE_SIDE];
    for (int i = 0; i < count; i++)
        row[i] = cr_lattice_point(lattice, i, number);
    float preferences[MAX_LATTICE_SIDE];
    CR_TRY(cr_rule_set_at(&work->preference, 0, row, (size_t)count, preferences, planner->error));
    for (int i = 0; i < count; i++) {
        double jitter = cr_between(random, 0, SCORE_JITTER);
        if (cr_is_invented(planner->raster.heightmap, row[i].x, row[i].z) ||
            cr_is_on_caprock(work->bedrock,
                             cr_sample_at(planner->raster.heightmap, row[i].x, row[i].z)))
            continue;
        if (cr_planner_is_dry(planner, row[i], 0))
            work->dry_area += area_each;
        double score = 0;
        if (!cr_score_site(&scorer, row[i], &score))
            continue;
        score += (double)preferences[i] +
                 work->style->mainland * (double)land_shares[number * count + i];
        CR_TRY(cr_heap_push(&work->ranking, -score - jitter, (uint32_t)work->sites.count,
                            planner->error));
        CR_TRY(cr_list_append(&work->sites, &row[i], 1, planner->error));
    }
    return cr_job_advance(planner->job, 1, planner->error);
}

static craton_status rank_sites(placement *work, cr_scratch *scratch)
{
    const cr_village_planner *planner = work->planner;
    cr_lattice lattice = {
        planner->bounds,
        (int)cr_clamp(cr_rect_width(planner->bounds) / MIN_LATTICE_STEP, 1, MAX_LATTICE_SIDE),
        (int)cr_clamp(cr_rect_depth(planner->bounds) / MIN_LATTICE_STEP, 1, MAX_LATTICE_SIDE)};
    const float *land_shares =
        cr_measure_land_masses(&planner->raster, &lattice, scratch, planner->error);
    if (!land_shares)
        return CRATON_ERROR_MEMORY;
    craton_random random = cr_stream(planner->set->seed, "sites", 0);
    for (int row = 0; row < lattice.rows; row++)
        CR_TRY(rank_row(work, &lattice, row, land_shares, &random));
    return CRATON_OK;
}

/* In the style's first form. */
static cr_village_request next_request(const placement *work, cr_vec2 site, double house_share)
{
    size_t index = placed_count(work);
    uint32_t houses = work->sizes.houses[index];
    return (cr_village_request){.site = site,
                                .form = work->style->forms,
                                .seed = cr_seed_at(work->planner->set->seed, index + 1),
                                .houses = houses,
                                .min_houses =
                                    (uint32_t)CR_MAX(house_share * houses, (double)MIN_HOUSES)};
}

/* Any but the first form must fit well, since that one may fit better. */
static cr_village_request request_in_form(const placement *work, cr_vec2 site,
                                          const cr_village_form *form)
{
    cr_village_request request =
        next_request(work, site, work->sizes.are_given ? 1 : GOOD_HOUSE_SHARE);
    request.form = form;
    request.needs_dock = form->shore;
    return request;
}

static craton_status lay_out(const placement *work, const cr_village_request *plain,
                             bool is_on_shore, bool may_fall_back, cr_village_layout **village)
{
    const cr_village_form *form = NULL;
    *village = NULL;
    if (is_on_shore)
        CR_TRY(cr_choose_form(work->planner, &work->form_weights, plain, true, &form));
    if (!form)
        CR_TRY(cr_choose_form(work->planner, &work->form_weights, plain, false, &form));
    if (form && form != plain->form) {
        cr_village_request request = request_in_form(work, plain->site, form);
        CR_TRY(cr_lay_out_village(work->planner, &request, village));
        if (*village || !may_fall_back)
            return CRATON_OK;
    }
    return cr_lay_out_village(work->planner, plain, village);
}

static craton_status place_pin(const placement *work, cr_vec2 pin)
{
    const cr_village_planner *planner = work->planner;
    cr_village_request request = next_request(work, pin, 0);
    request.search_radius = PIN_SEARCH_RADIUS + 2 * planner->cell_size;
    cr_village_layout *village = NULL;
    cr_vec2 seaward;
    CR_TRY(lay_out(work, &request, cr_find_seaward(planner, pin, &seaward), true, &village));

    const char *fault =
        cr_planner_is_dry(planner, pin, 0) ? "is too steep or cramped" : "is in or too near water";
    if (!village) {
        cr_warn(planner->context,
                "the village pinned at (%.0f, %.0f) was left out: that place %s, and there is no "
                "room within %.0f m",
                pin.x, pin.z, fault, request.search_radius);
        return CRATON_OK;
    }
    village->pinned = true;
    double moved = cr_vec2_distance(pin, village->center);
    if (moved > 0)
        cr_warn(
            planner->context,
            "the village pinned at (%.0f, %.0f) was moved %.0f m to (%.0f, %.0f): that place %s",
            pin.x, pin.z, moved, village->center.x, village->center.z, fault);
    return CRATON_OK;
}

static bool is_apart(const cr_village_set *set, cr_vec2 at, double spacing)
{
    for (size_t i = 0; i < set->villages.count; i++)
        if (cr_vec2_distance(at, cr_village_at(set, i)->center) < spacing)
            return false;
    return true;
}

/* Moves the site towards the water or away, to make a quay. Counts a failure if it tried at all. */
static craton_status try_shore(const placement *work, cr_vec2 site, double spacing, int *failures,
                               cr_village_layout **village)
{
    const cr_village_planner *planner = work->planner;
    cr_vec2 seaward;
    const cr_village_form *form = NULL;
    cr_village_request request = next_request(work, site, 0);
    if (is_apart(planner->set, site, spacing) && cr_find_seaward(planner, site, &seaward))
        CR_TRY(cr_choose_form(planner, &work->form_weights, &request, true, &form));
    if (!form)
        return CRATON_OK;
    ++*failures;
    request = request_in_form(work, site, form);
    for (size_t i = 0; i < CR_QUAY_WIDTHS && !*village; i++) {
        request.site = cr_quay_site(planner, site, seaward, cr_square_radius_for(&request), i);
        if (is_apart(planner->set, request.site, spacing) &&
            !cr_is_invented(planner->raster.heightmap, request.site.x, request.site.z))
            CR_TRY(cr_lay_out_village(planner, &request, village));
    }
    return CRATON_OK;
}

static craton_status copy_ranking(const placement *work, cr_list *queue)
{
    *queue = CR_LIST(work->planner->context, cr_heap_item);
    return cr_list_append(queue, work->ranking.items, work->ranking.count, work->planner->error);
}

static cr_vec2 pop_site(const placement *work, cr_list *queue)
{
    return ((const cr_vec2 *)work->sites.items)[cr_heap_pop(queue).index];
}

/* The style's share of the villages do, evenly through their order. */
static bool looks_for_shore(const placement *work, size_t index)
{
    craton_random random = cr_stream(work->planner->set->seed, "harbours", 0);
    double before = craton_random_uniform(&random) + work->style->harbours * (double)index;
    return floor(before + work->style->harbours) > floor(before);
}

/* Puts the next village on the best shore that takes it, if it looks for one. */
static craton_status place_harbour(placement *work, double spacing)
{
    size_t index = placed_count(work);
    work->shores_asked = index + 1;
    if (!looks_for_shore(work, index))
        return CRATON_OK;
    cr_list queue;
    craton_status status = copy_ranking(work, &queue);
    cr_village_layout *village = NULL;
    int failures = 0;
    while (status == CRATON_OK && queue.count > 0 && !village && failures < MAX_SHORE_FAILURES)
        status = try_shore(work, pop_site(work, &queue), spacing, &failures, &village);
    cr_list_release(&queue);
    return status;
}

static craton_status run_pass(placement *work, pass rules)
{
    if (work->sites.count == 0)
        return CRATON_OK;
    const cr_village_planner *planner = work->planner;
    cr_list queue;
    craton_status status = copy_ranking(work, &queue);
    int failures = 0;
    while (status == CRATON_OK && queue.count > 0 && placed_count(work) < work->sizes.count &&
           failures < MAX_FAILURES) {
        if (work->shores_asked <= placed_count(work)) {
            status = place_harbour(work, rules.spacing);
            continue;
        }
        cr_village_request request = next_request(work, pop_site(work, &queue), rules.house_share);
        if (!is_apart(planner->set, request.site, rules.spacing) ||
            (rules.skips_banks && !cr_can_level_square(planner, &request)))
            continue;
        cr_village_layout *village = NULL;
        bool may_fall_back = rules.house_share == 0 || failures >= FAILURES_BEFORE_FALLBACK;
        status = lay_out(work, &request, false, may_fall_back, &village);
        failures = village ? 0 : failures + 1;
    }
    cr_list_release(&queue);
    return status;
}

/* Keeps villages the wide spacing apart, or the close one where too few fit. The option `spacing`
 * replaces both. */
static craton_status place_on_best_sites(placement *work)
{
    const craton_villages_options *options = work->options;
    double wide = options->spacing;
    double close = options->spacing;
    if (options->spacing == CRATON_AUTO) {
        double area_each = work->dry_area / (double)CR_MAX(work->sizes.count, (size_t)1);
        wide = CR_MAX(WIDE_SPACING_SHARE * sqrt(area_each), MIN_AUTO_SPACING);
        close = options->count >= 0 ? MIN_AUTO_SPACING
                                    : CR_MAX(CLOSE_SPACING_SHARE * wide, MIN_AUTO_SPACING);
    }
    double house_share = options->houses[1] > 0 ? 1 : GOOD_HOUSE_SHARE;

    /* Sites by water rank highest, and in wide cells those can use up every try. */
    for (int skips_banks = 0; skips_banks < 2; skips_banks++) {
        CR_TRY(run_pass(work, (pass){wide, house_share, skips_banks}));
        CR_TRY(run_pass(work, (pass){wide, 0, skips_banks}));
        CR_TRY(run_pass(work, (pass){close, 0, skips_banks}));
    }
    return CRATON_OK;
}

static void warn_of_shortfalls(const placement *work)
{
    const craton_context *context = work->planner->context;
    size_t placed = placed_count(work);
    if (placed < work->sizes.least_count)
        cr_warn(context,
                "only %zu of %zu villages fit on gentle, dry ground; ask for a count of %zu, or "
                "for a smaller spacing or a larger max_grade",
                placed, work->sizes.least_count, placed);
    for (size_t i = 0; i < placed && work->sizes.are_given; i++) {
        const cr_village_layout *village = cr_village_at(work->planner->set, i);
        if (village->houses < work->sizes.houses[i])
            cr_warn(context, "only %u of %u houses fit in the village at (%.0f, %.0f)",
                    village->houses, work->sizes.houses[i], village->center.x, village->center.z);
    }
}

/* From where each stands, as its `craton_settlement` has that. */
static void give_ids(const cr_village_set *set)
{
    for (size_t i = 0; i < set->villages.count; i++) {
        cr_village_layout *village = cr_village_at(set, i);
        const float position[3] = {(float)village->center.x, 0, (float)village->center.z};
        village->id = cr_place_id_at(CR_PLACE_VILLAGE, 0, cr_vec2_xz(position));
    }
}

static craton_status place_all(placement *work, cr_site *site)
{
    const cr_village_planner *planner = work->planner;
    CR_TRY(cr_rule_set_compile(site, &work->style->where, 1, 1, &work->preference, planner->error));
    CR_TRY(cr_compile_form_weights(site, work->style, &work->form_weights, planner->error));
    CR_TRY(rank_sites(work, site->work));
    work->sizes =
        cr_choose_village_sizes(work->style, work->options, planner->set->seed, work->dry_area);
    const double *pins = work->options->at.values;
    for (size_t i = 0; i < work->options->at.count; i++)
        CR_TRY(place_pin(work, (cr_vec2){pins[2 * i], pins[2 * i + 1]}));
    CR_TRY(place_on_best_sites(work));
    cr_name_villages(planner->set);
    give_ids(planner->set);
    warn_of_shortfalls(work);
    return CRATON_OK;
}

craton_status cr_place_villages(const cr_village_planner *planner, cr_site *site,
                                const cr_bedrock *bedrock, const craton_villages_options *options)
{
    placement work = {.planner = planner,
                      .bedrock = bedrock,
                      .options = options,
                      .style = planner->set->style->villages,
                      .sites = CR_LIST(planner->context, cr_vec2),
                      .ranking = CR_LIST(planner->context, cr_heap_item)};
    craton_status status = place_all(&work, site);
    cr_rule_set_release(&work.preference);
    cr_rule_set_release(&work.form_weights);
    cr_list_release(&work.sites);
    cr_list_release(&work.ranking);
    return status;
}
