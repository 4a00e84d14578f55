/* All that is not a village's to build on is marked as fixed ground, which the planner keeps off
 * and never regrades. That includes all beyond its reach, so no two villages can overlap. */
#include "endless/villages/works.h"

#include "endless/guides.h"
#include "endless/villages/founding.h"
#include "endless/villages/sites.h"
#include "endless/water/washes.h"
#include "settlement/edits.h"
#include "settlement/fields.h"
#include "settlement/yards.h"
#include "world/guided/village_ground.h"

#include <string.h>

/* Metres inside its reach that are left for what may overhang, such as a dock. */
static const double rim = 24;

enum { KEPT = CRATON_GROUND_KEPT_LEVEL | CRATON_GROUND_KEPT_CLEAR };

/* Keeps the ground outside a disc, or else that inside it. */
static void keep_by_disc(const cr_raster *raster, cr_vec2 middle, double radius, bool is_outside)
{
    const craton_heightmap *ground = raster->heightmap;
    for (uint32_t row = 0; row < ground->height; row++) {
        for (uint32_t column = 0; column < ground->width; column++) {
            cr_vec2 out = {cr_x_of(ground, column) - middle.x, cr_z_of(ground, row) - middle.z};
            if ((cr_vec2_dot(out, out) > radius * radius) == is_outside)
                raster->fixed_ground[(size_t)row * ground->width + column] |= KEPT;
        }
    }
}

static craton_status keep_off_pin(cr_village_works *works, const cr_village_pin *pin)
{
    const cr_raster *raster = &works->survey.raster;
    cr_cell_box box = works->survey.window.box;
    int64_t right = CR_MIN(box.left + box.columns, pin->box.left + pin->box.columns);
    int64_t bottom = CR_MIN(box.top + box.rows, pin->box.top + pin->box.rows);
    for (int64_t z = CR_MAX(box.top, pin->box.top); z < bottom; z++) {
        for (int64_t x = CR_MAX(box.left, pin->box.left); x < right; x++) {
            size_t bit = cr_box_index(pin->box, x, z);
            if (pin->used[bit / 8] >> bit % 8 & 1)
                raster->fixed_ground[cr_box_index(box, x, z)] |= KEPT;
        }
    }
    for (size_t i = 0; i < pin->claim_count; i++) {
        cr_shape2 claim = pin->claims[i];
        claim.center = cr_vec2_step(claim.center, cr_raster_to_local(raster, pin->origin), 1);
        CR_TRY(cr_occupancy_add(&works->set.directed_claims, claim, works->query->error));
    }
    cr_vec2 center = cr_raster_to_local(raster, pin->seat.at);
    return cr_list_append(&works->set.former_centers, &center, 1, works->query->error);
}

/* One of the planner's keeps off all that a pin may take. One that is moved is laid out only to
 * learn what it was. */
static void keep_off_reaches_of_pins(const cr_village_works *works)
{
    const craton_endless_world *world = works->query->world;
    const cr_raster *raster = &works->survey.raster;
    if (cr_endless_edit(world, works->seat->id))
        return;
    for (size_t i = 0; i < world->village_pin_count; i++) {
        const cr_village_pin *pin = &world->village_pins[i];
        if (cr_vec2_distance(pin->brief.site, works->seat->at) < pin->reach + works->seat->reach)
            keep_by_disc(raster, cr_raster_to_local(raster, pin->brief.site), pin->reach + rim,
                         false);
    }
}

static craton_status keep_off_pins(cr_village_works *works, const cr_village_pin *first,
                                   const cr_village_pin *end)
{
    for (const cr_village_pin *pin = first; pin < end; pin++)
        if (cr_rect_touches(cr_seat_bounds(&pin->seat), cr_window_bounds(works->survey.window)))
            CR_TRY(keep_off_pin(works, pin));
    return cr_measure_fixed_ground(&works->planner, &works->memory);
}

/* A road that ends in one of the planner's villages leads to that, and not through its houses. */
static cr_shape2 village_round(const cr_village_works *works, cr_vec2 end)
{
    const cr_village_seat *seat = works->seat;
    bool is_in = !seat->guide && cr_vec2_distance(seat->at, end) < seat->radius;
    return cr_disc_at(cr_raster_to_local(&works->survey.raster, is_in ? seat->at : end),
                      is_in ? seat->radius : 0);
}

static craton_status reserve_roadways(const cr_village_works *works)
{
    cr_list guides;
    craton_status status = cr_find_guides(works->query, CRATON_GUIDE_ROAD,
                                          cr_window_bounds(works->survey.window), &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++) {
        const craton_road_guide_options *road = cr_guide_at(&guides, i)->options;
        const cr_vec2 *points = (const void *)road->points.values;
        if (road->points.count == 0)
            continue;
        const cr_shape2 ends[2] = {village_round(works, points[0]),
                                   village_round(works, points[road->points.count - 1])};
        status = cr_reserve_roadway(&works->planner, road, ends);
    }
    cr_list_release(&guides);
    return status;
}

static craton_status read_ground(cr_village_works *works, cr_vec2 middle, double reach)
{
    cr_query *query = works->query;
    cr_raster *raster = &works->survey.raster;
    cr_window window = cr_window_over(cr_rect_around(middle, reach), 0);
    CR_TRY(cr_survey_ground(query, window, true, &works->memory, &works->survey));
    size_t count = cr_box_count(works->survey.window.box);
    float *natural = cr_scratch_allocate(&works->memory, count, sizeof *natural, query->error);
    if (!natural)
        return CRATON_ERROR_MEMORY;
    works->natural = memcpy(natural, cr_heights(raster->heightmap), count * sizeof *natural);
    keep_by_disc(raster, cr_raster_to_local(raster, middle), reach - rim, true);
    return cr_mark_sites(query, works->survey.window, raster);
}

static craton_status prepare_rules(cr_village_works *works)
{
    const cr_village_seat *seat = works->seat;
    const cr_style_villages *style = seat->style->villages;
    cr_rule rules[CRATON_MAX_STYLE_VILLAGE_FORMS + 1] = {seat->style->farmland->where};
    for (size_t i = 0; i < style->form_count; i++)
        rules[i + 1] = style->forms[i].weight;
    CR_TRY(cr_survey_site(works->query, &works->survey, seat->style_index, rules,
                          style->form_count + 1, &works->site));
    return cr_compile_form_weights(&works->site, style, &works->form_weights, works->query->error);
}

craton_status cr_village_works_begin(cr_query *query, const cr_village_seat *seat,
                                     cr_village_works *works)
{
    const cr_village_pin *pin = seat->pin;
    craton_error *error = query->error;
    *works = (cr_village_works){.query = query,
                                .seat = seat,
                                .memory = {.context = query->context},
                                .job = cr_job_begin(query->context, "founding a village", 1)};
    CR_TRY(cr_village_set_begin(query->context, seat->style, cr_villages_seed(query->world),
                                &works->set, error));
    CR_TRY(read_ground(works, pin ? pin->brief.site : seat->at, pin ? pin->reach : seat->reach));
    cr_village_planner *planner = &works->planner;
    *planner = cr_village_planner_begin(&works->survey.raster, &works->set, CR_VILLAGE_GRADE,
                                        &works->job, error);
    CR_TRY(cr_measure_washes(query, works->survey.window, &works->survey.raster, &works->memory,
                             &planner->wash_distance));
    CR_TRY(reserve_roadways(works));
    CR_TRY(prepare_rules(works));
    if (!pin) {
        keep_off_reaches_of_pins(works);
        CR_TRY(cr_measure_fixed_ground(planner, &works->memory));
        return cr_found_village(planner, &works->form_weights, seat, &works->village);
    }
    CR_TRY(keep_off_pins(works, query->world->village_pins, pin));
    *planner = cr_planner_for_pinned(planner);
    return cr_plan_directed_village(planner, &works->form_weights, &pin->brief, &works->village);
}

void cr_village_works_release(cr_village_works *works)
{
    cr_rule_set_release(&works->form_weights);
    cr_village_set_release(&works->set);
    craton_heightmap_release(works->survey.raster.heightmap);
    craton_heightmap_release(works->site.raster.heightmap);
    cr_scratch_release(&works->memory);
}

craton_status cr_build_village(cr_village_works *works, const cr_village_editor *editor)
{
    cr_village_layout *village = works->village;
    village->id = works->seat->id;
    village->pinned = works->seat->guide != NULL;
    cr_fit_name(village->name, sizeof village->name, works->seat->name.text);
    CR_TRY(cr_edit_doors(editor, &works->planner, village));
    CR_TRY(cr_settle_village(&works->planner, village));
    CR_TRY(cr_edit_well(editor, &works->planner, village));
    return cr_furnish_village(&works->planner, village);
}

craton_status cr_farm_round_village(cr_village_works *works)
{
    const craton_endless_world *world = works->query->world;
    const cr_village_pin *pin = works->seat->pin;
    if (pin)
        CR_TRY(keep_off_pins(works, pin + 1, world->village_pins + world->village_pin_count));
    /* So that its fields stay nearer to it than to `former_centers`. */
    works->village->is_directed = false;
    cr_rule_set where;
    CR_TRY(cr_rule_set_compile(&works->site, &works->seat->style->farmland->where, 1, 1, &where,
                               works->query->error));
    craton_status status = cr_lay_out_fields(&works->planner, works->village, &where, 1);
    cr_rule_set_release(&where);
    cr_drop_removed_buildings(works->village);
    return status;
}
