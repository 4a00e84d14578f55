#include "world/guided/water/shaping.h"

#include "core/job.h"
#include "guides/messages.h"
#include "water/drawn/basin.h"
#include "water/drawn/rivers.h"
#include "water/drawn/shore.h"
#include "water/drawn/survey.h"
#include "world/guided/run.h"
#include "world/landform/landform.h"
#include "world/shaping.h"

#include <string.h>

/* Metres by which a valley may be cut or filled with no warning, and more for each of a cell. */
static const double max_quiet_cut = 12, max_quiet_fill = 4, quiet_per_cell = 0.25;
/* No one can draw round the low hills of a seed, so there only a deeper cut is worth a warning. */
static const double max_quiet_seeded_cut = 45;

typedef struct shaper {
    const craton_world *world;
    cr_drawn_ground ground;
    cr_flow network;
    cr_scratch scratch;
} shaper;

static bool is_removed(const craton_world *world, const cr_guide *guide)
{
    return cr_is_removal(cr_find_edit(world->guides, guide->id));
}

/* The place farthest inside an area, of a lattice over it. */
static cr_vec2 middle_of(const cr_area *area)
{
    enum { SIDE = 33 };
    cr_rect bounds = area->bounds;
    cr_vec2 middle = {bounds.west, bounds.north};
    double least = HUGE_VAL;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            cr_vec2 at = {cr_lerp(bounds.west, bounds.east, (column + 0.5) / (double)SIDE),
                          cr_lerp(bounds.north, bounds.south, (row + 0.5) / (double)SIDE)};
            double distance = cr_area_distance(area, at, cr_rect_width(bounds));
            middle = distance < least ? at : middle;
            least = CR_MIN(distance, least);
        }
    }
    return middle;
}

/* An area that holds no sample gets the one nearest to its middle. */
static void mark_inside(const cr_raster *raster, const cr_area *area, cr_vec2 shift,
                        const cr_basin_params *basin)
{
    const craton_heightmap *ground = raster->heightmap;
    bool has_any = false;
    for (size_t i = 0; i < cr_box_count(basin->box); i++) {
        cr_vec2 at = cr_sample_position(ground, cr_box_sample(ground, basin->box, i));
        basin->inside[i] = cr_area_contains(area, cr_vec2_sub(at, shift));
        has_any |= basin->inside[i];
    }
    cr_vec2 middle = has_any ? shift : middle_of(area);
    cr_vec2 at = cr_vec2_step(middle, shift, 1);
    if (!has_any && cr_area_contains(area, middle) &&
        cr_rect_contains(cr_raster_bounds(raster), at))
        basin->inside[cr_box_index(ground, basin->box, cr_sample_at(ground, at.x, at.z))] = 1;
}

static void warn_of_lake(const shaper *work, const cr_guide *guide, const cr_basin_params *basin,
                         cr_rect bounds, size_t first_dug)
{
    const craton_context *context = work->scratch.context;
    const cr_raster *raster = &work->ground.raster;
    const craton_lake_guide_options *lake = guide->options;
    cr_rect map = cr_raster_bounds(raster);
    double past = CR_MAX(CR_MAX(bounds.east, -bounds.west) - map.east,
                         CR_MAX(bounds.south, -bounds.north) - map.south);
    if (work->ground.drawn->lakes.count == first_dug)
        cr_guide_warn(context, guide, "it covers nothing on the map, and has no effect");
    else if (lake->outline.count > 0 && past > 0)
        cr_guide_warn(context, guide,
                      "it reaches %.0f m past the map's edge, and has a shore short of that",
                      ceil(past));
    if (basin->level != CRATON_AUTO && cr_raster_has_sea(raster) &&
        basin->level < raster->sea_level)
        cr_guide_warn(context, guide,
                      "its level is %.1f m below the sea's, so it is raised to that",
                      raster->sea_level - basin->level);
}

static craton_status dig_lake(const shaper *work, const cr_guide *guide, cr_scratch *scratch,
                              craton_error *error)
{
    const craton_lake_guide_options *lake = guide->options;
    const cr_raster *raster = &work->ground.raster;
    cr_area area;
    CR_TRY(cr_area_begin(CR_AREA_OF(lake), raster, scratch, &area, error));
    cr_vec2 deepest = {lake->deepest[0], lake->deepest[1]};
    cr_basin_params basin = {.source = (uint32_t)(guide - work->world->guides->items),
                             .level = lake->level,
                             .depth = lake->depth,
                             .roughness = lake->roughness,
                             .deepest = deepest.x == CRATON_AUTO ? NULL : &deepest};
    cr_vec2 shift = {0, 0};
    cr_vec2 goal;
    cr_rect bounds = area.bounds;
    if (bounds.west <= bounds.east &&
        cr_is_move(cr_find_edit(work->world->guides, guide->id), &goal)) {
        shift = cr_vec2_sub(goal, basin.deepest ? deepest : middle_of(&area));
        bounds = (cr_rect){bounds.west + shift.x, bounds.north + shift.z, bounds.east + shift.x,
                           bounds.south + shift.z};
        basin.deepest = &goal;
        basin.level = CRATON_AUTO;
    }
    if (cr_warn_if_off_map(raster, guide, bounds) || !cr_samples_under(raster, bounds, &basin.box))
        return CRATON_OK;
    basin.inside = cr_scratch_allocate(scratch, cr_box_count(basin.box), 1, error);
    if (!basin.inside)
        return CRATON_ERROR_MEMORY;
    mark_inside(raster, &area, shift, &basin);
    size_t first_dug = work->ground.drawn->lakes.count;
    CR_TRY(cr_dig_basin(&work->ground, &basin, error));
    warn_of_lake(work, guide, &basin, bounds, first_dug);
    return CRATON_OK;
}

static craton_status dig_lakes(const shaper *work, craton_error *error)
{
    cr_job job = cr_job_begin(work->scratch.context, "digging lakes", work->world->guides->count);
    CR_EACH_GUIDE (guide, work->world->guides, CRATON_GUIDE_LAKE) {
        if (is_removed(work->world, guide))
            continue;
        cr_scratch scratch = {.context = work->scratch.context};
        craton_status status = dig_lake(work, guide, &scratch, error);
        cr_scratch_release(&scratch);
        CR_TRY(status);
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    return CRATON_OK;
}

/* Whether the designer gave the ground that a river cuts deepest, or raised it with a guide. */
static bool cuts_designed_ground(const shaper *work, const cr_course_report *report)
{
    const craton_heightmap *seeded = work->world->previous->heightmap;
    double before = cr_map_at(seeded, cr_heights(seeded), report->cut_at.x, report->cut_at.z);
    return cr_world_has_given_land(work->world) || report->cut_from - before > max_quiet_cut;
}

static void warn_of_river(const shaper *work, const cr_guide *guide, const cr_course_report *report)
{
    const craton_context *context = work->scratch.context;
    double slack = quiet_per_cell * cr_longer_spacing(work->ground.raster.heightmap);
    double quiet_cut = cuts_designed_ground(work, report) ? max_quiet_cut : max_quiet_seeded_cut;
    if (report->cut > quiet_cut + slack)
        cr_guide_warn(
            context, guide,
            "it is drawn over higher ground, and cuts a gorge %.0f m deep at (%.0f, %.0f)",
            report->cut, report->cut_at.x, report->cut_at.z);
    if (report->fill > max_quiet_fill + slack)
        cr_guide_warn(
            context, guide,
            "it crosses ground below the water that it runs to, which is raised by %.0f m "
            "at (%.0f, %.0f)",
            report->fill, report->fill_at.x, report->fill_at.z);
    if (report->is_divided)
        cr_guide_warn(context, guide,
                      "it leads from the sea to the sea, so it runs both ways from (%.0f, %.0f)",
                      report->divide.x, report->divide.z);
    if (report->is_broken)
        cr_guide_warn(context, guide,
                      "it leads out of another river, and rivers never part, so it rises beside "
                      "that at (%.0f, %.0f)",
                      report->spring.x, report->spring.z);
}

static craton_status shape_rivers(shaper *work, craton_error *error)
{
    const craton_guides *guides = work->world->guides;
    cr_drawn_river *rivers =
        cr_scratch_allocate(&work->scratch, guides->count, sizeof *rivers, error);
    cr_course_report *reports =
        cr_scratch_allocate(&work->scratch, guides->count, sizeof *reports, error);
    if (!rivers || !reports)
        return CRATON_ERROR_MEMORY;
    size_t count = 0;
    CR_EACH_GUIDE (guide, guides, CRATON_GUIDE_RIVER)
        if (!is_removed(work->world, guide))
            rivers[count++] = cr_river_of_guide(guides, guide);
    if (count == 0)
        return CRATON_OK;
    craton_heightmap *former = work->world->previous->heightmap;
    if (work->ground.drawn->lakes.count > 0 ||
        memcmp(former->heights->data, work->ground.raster.heightmap->heights->data,
               former->heights->size) != 0)
        CR_TRY(cr_survey_undammed_ground(&work->ground, former, &work->network, &work->scratch,
                                         error));
    CR_TRY(cr_shape_drawn_rivers(&work->ground, rivers, count, reports, error));
    for (size_t i = 0; i < count; i++)
        warn_of_river(work, &guides->items[rivers[i].source], &reports[i]);
    return CRATON_OK;
}

static craton_status shape(shaper *work, craton_error *error)
{
    CR_TRY(cr_begin_drawn_ground(&work->ground, &work->network, &work->scratch, error));
    CR_TRY(dig_lakes(work, error));
    return shape_rivers(work, error);
}

craton_status cr_shape_drawn_water(craton_world *world, cr_shaped_water *shaped,
                                   craton_error *error)
{
    craton_context *context = world->object.context;
    shaped->drawn = cr_drawn_water_begin(context);
    if (!cr_first_guide(world->guides, CRATON_GUIDE_LAKE) &&
        !cr_first_guide(world->guides, CRATON_GUIDE_RIVER))
        return CRATON_OK;
    size_t count = cr_heightmap_count(world->heightmap);
    shaped->kept = cr_allocate(context, count, 1, error);
    if (!shaped->kept)
        return CRATON_ERROR_MEMORY;
    shaper work = {.world = world,
                   .ground = {.seed = cr_seed_for(cr_stage_seed(world), "water"),
                              .kept = memset(shaped->kept, 0, count),
                              .drawn = &shaped->drawn},
                   .scratch = {.context = context}};
    CR_TRY(cr_shaping_raster(world, &work.ground.raster, error));
    craton_status status = shape(&work, error);
    cr_scratch_release(&work.scratch);
    return status;
}
