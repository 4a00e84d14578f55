#include "world/guided/village_briefs.h"

#include "guides/messages.h"
#include "guides/villages.h"
#include "world/villages.h"

_Static_assert(CRATON_MAX_VILLAGE_STREETS == CR_MAX_LANES_WITH_HOUSES, "a street is a lane");

/* What is missed by less is met. */
#define STREET_TOLERANCE 20.0 /* Metres. */
#define YAW_TOLERANCE 0.01    /* Radians. */

#define LEAST_DRAWN_SHARE 0.6 /* Of a number of houses that nobody asked for. */

static const cr_village_form *find_form(const cr_style_villages *style, const char *name)
{
    for (size_t i = 0; name && i < style->form_count; i++)
        if (cr_same_name(style->form_names[i], name))
            return &style->forms[i];
    return NULL;
}

craton_status cr_check_village_guide(const craton_style *style, const cr_guide *guide,
                                     craton_error *error)
{
    const cr_style_villages *villages = style->villages;
    const craton_village_guide_options *options = guide->options;
    if (!options->form || options->streets.count > 0 || find_form(villages, options->form))
        return CRATON_OK;
    cr_set_unknown_name(error, CRATON_ERROR_ARGUMENT, "form", options->form, villages->form_names,
                        villages->form_count);
    return cr_guide_within(guide, CRATON_ERROR_ARGUMENT, error);
}

/* Most are small, as the planner's own are. */
static uint32_t draw_houses(const cr_style_villages *style, const int32_t given[2], uint64_t seed)
{
    double largest = given[1] > 0 ? given[1] : CR_MAX(style->largest[0], given[0]);
    double smallest = given[0] > 0 ? given[0] : CR_MIN(style->smallest[1], largest);
    craton_random random = cr_stream(seed, "size", 0);
    double rank = craton_random_uniform(&random);
    return (uint32_t)(cr_lerp(smallest, largest, rank * (0.5 + 0.5 * rank)) + 0.5);
}

static cr_street_plan streets_of(const craton_village_guide_options *options,
                                 cr_drawn_street *streets)
{
    cr_street_plan plan = {options->yaw != CRATON_AUTO, options->yaw, streets, 0};
    const cr_vec2 *points = (const void *)options->streets.values;
    for (size_t first = 0, end = 0; first < options->streets.count; first = end) {
        end = cr_guide_street_end(options, first);
        streets[plan.street_count++] = (cr_drawn_street){points + first, end - first, false};
    }
    for (size_t i = 1; i <= (size_t)options->dead_ends; i++)
        streets[plan.street_count - i].is_dead_end = true;
    return plan;
}

cr_village_brief cr_brief_of_guide(const craton_style *style, uint64_t seed,
                                   const int32_t houses[2], const cr_guide *guide,
                                   cr_drawn_street *streets)
{
    const craton_village_guide_options *options = guide->options;
    uint64_t own =
        options->seed != CRATON_INHERIT_SEED ? options->seed : cr_seed_at(seed, guide->id);
    uint32_t count =
        options->houses > 0 ? (uint32_t)options->houses : draw_houses(style->villages, houses, own);
    return (cr_village_brief){
        .site = {options->at[0], options->at[1]},
        .seed = own,
        .houses = count,
        .least_houses = options->houses > 0 ? count : (uint32_t)ceil(LEAST_DRAWN_SHARE * count),
        .form = find_form(style->villages, options->form),
        .harbour = options->harbour < 0   ? CR_HARBOUR_IF_ON_SHORE
                   : options->harbour > 0 ? CR_HARBOUR_ALWAYS
                                          : CR_HARBOUR_NEVER,
        .streets = streets_of(options, streets),
        .search_radius = HUGE_VAL};
}

cr_village_brief cr_brief_of_village(const cr_village_layout *village, cr_street_drawing *drawing)
{
    uint32_t houses = village->houses + village->removed_houses;
    return (cr_village_brief){.site = village->center,
                              .seed = village->seed,
                              .houses = houses,
                              .least_houses = houses,
                              .form = village->form,
                              .harbour =
                                  village->was_harbour ? CR_HARBOUR_IF_ON_SHORE : CR_HARBOUR_NEVER,
                              .streets = cr_draw_streets(village, (cr_vec2){0, 0}, drawing),
                              .search_radius = HUGE_VAL};
}

void cr_move_brief(cr_village_brief *brief, cr_vec2 to)
{
    if (cr_vec2_distance(brief->site, to) > 0)
        brief->streets.street_count = 0;
    brief->site = to;
}

const char *cr_fault_of_site(const cr_village_planner *planner, const cr_village_brief *brief,
                             const cr_village_layout *village)
{
    const double room = 12; /* Metres, for a square. */
    cr_vec2 at = cr_raster_to_local(&planner->raster, brief->site);
    if (!cr_rect_encloses(planner->bounds, cr_rect_around(at, room)))
        return "is off the map or at its edge";
    if (cr_planner_is_fixed(planner, at, room))
        return "is on or by ground that another guide keeps";
    if (!cr_planner_is_dry(planner, at, room))
        return "is in or too near water";
    if (cr_planner_is_taken(planner, cr_disc_at(at, room)))
        return "is in another village";
    if (village && brief->harbour == CR_HARBOUR_ALWAYS && village->was_harbour)
        return "is too steep or cramped, or has no shore for a dock";
    return "is too steep or cramped";
}

static bool is_approximate(const cr_guide *guide)
{
    return guide->kind == CRATON_GUIDE_VILLAGE &&
           ((const craton_village_guide_options *)guide->options)->approximate;
}

static void warn_of_details(const cr_village_planner *planner, const cr_guide *guide,
                            const cr_village_brief *brief, const cr_village_layout *village)
{
    const craton_context *context = planner->context;
    const cr_style_villages *style = village->style->villages;
    const cr_street_plan *streets = &brief->streets;
    double street_miss = cr_street_plan_miss(planner, village, streets);
    if (street_miss > STREET_TOLERANCE && !is_approximate(guide))
        cr_guide_warn(context, guide, "a street ends %.0f m from where it was drawn to",
                      street_miss);
    if (streets->has_yaw) {
        cr_vec2 asked = cr_vec2_from_yaw(streets->yaw);
        cr_vec2 made = cr_lane_direction(&village->lanes[0], 0);
        double miss = fabs(craton_atan2(cr_vec2_dot(cr_vec2_perpendicular(asked), made),
                                        cr_vec2_dot(asked, made)));
        if (miss > YAW_TOLERANCE)
            cr_guide_warn(
                context, guide,
                "its main street is %.0f degrees off its yaw, where the ground has no room "
                "for it",
                miss * 180 / CR_PI);
    }
    if (brief->form && village->form != brief->form && !brief->form_yields_to_shore &&
        streets->street_count == 0)
        cr_guide_warn(context, guide, "it has the form '%s', since '%s' does not fit there",
                      style->form_names[village->form - style->forms],
                      style->form_names[brief->form - style->forms]);
    if (brief->harbour == CR_HARBOUR_ALWAYS && !village->was_harbour)
        cr_guide_warn(context, guide,
                      "it has no dock: that needs a low shore of the sea or a lake, and a style "
                      "with docks");
}

void cr_warn_of_unmet_brief(const cr_village_planner *planner, const cr_guide *guide,
                            const cr_village_brief *brief, const cr_village_layout *village,
                            const char *fault)
{
    const craton_context *context = planner->context;
    if (!village) {
        cr_guide_warn(context, guide,
                      "the village was left out: its place %s, and the map has no other with room",
                      fault);
        return;
    }
    cr_vec2 at = cr_raster_to_world(&planner->raster, village->center);
    double moved =
        cr_vec2_distance(cr_raster_to_local(&planner->raster, brief->site), village->center);
    if (moved > (is_approximate(guide) ? CR_APPROXIMATE_REACH : 0))
        cr_guide_warn(context, guide,
                      "the village stands %.0f m away, at (%.0f, %.0f), since its place %s", moved,
                      at.x, at.z, fault);
    double least_houses =
        is_approximate(guide) ? LEAST_DRAWN_SHARE * brief->houses : brief->least_houses;
    if (village->houses < least_houses)
        cr_guide_warn(context, guide, "only %u of %u houses fit", village->houses, brief->houses);
    warn_of_details(planner, guide, brief, village);
}

static craton_status add_guide_for(const cr_village_layout *village, cr_guide_builder *layout,
                                   craton_error *error)
{
    const cr_style_villages *style = village->style->villages;
    cr_street_drawing drawing;
    cr_village_brief brief = cr_brief_of_village(village, &drawing);
    craton_village_guide_options options = {.struct_size = sizeof options,
                                            .houses = (int32_t)brief.houses,
                                            .at = {brief.site.x, brief.site.z},
                                            .yaw = CRATON_AUTO,
                                            .id = (double)village->id,
                                            .seed = brief.seed,
                                            .harbour = brief.harbour == CR_HARBOUR_NEVER ? 0 : -1,
                                            .approximate = true,
                                            .streets.values = (const void *)drawing.points,
                                            .name = village->name,
                                            .form =
                                                style->form_names[village->form - style->forms]};
    for (size_t i = 0; i < brief.streets.street_count; i++) {
        options.streets.count += drawing.streets[i].count;
        options.dead_ends += drawing.streets[i].is_dead_end;
    }
    return cr_add_guide(layout, CRATON_GUIDE_VILLAGE, &options, error);
}

craton_status cr_add_village_layout(const craton_world *own, const craton_world *whole,
                                    cr_guide_builder *layout, craton_error *error)
{
    (void)whole;
    const cr_village_set *set = cr_world_villages(own);
    for (size_t i = 0; i < set->villages.count; i++)
        CR_TRY(add_guide_for(cr_village_at(set, i), layout, error));
    return CRATON_OK;
}
