#include "endless/guides.h"

#include "core/sort.h"
#include "craton/guides_cover.h"
#include "craton/guides_land.h"
#include "craton/guides_roads.h"
#include "craton/guides_villages.h"
#include "endless/villages/ids.h"
#include "guides/messages.h"
#include "world/guided/run.h"
#include "world/guided/site_shape.h"

#include <string.h>

static const bool is_taken[CR_MAX_GUIDE_KINDS] = {
    [CRATON_GUIDE_BRUSH] = true, [CRATON_GUIDE_VILLAGE] = true, [CRATON_GUIDE_SITE] = true,
    [CRATON_GUIDE_ROAD] = true,  [CRATON_GUIDE_PAINT] = true,   [CRATON_GUIDE_REMOVE] = true,
    [CRATON_GUIDE_MOVE] = true,
};

static const struct {
    const char *name;
    bool can_remove, can_move;
} places[CR_PLACE_TYPE_COUNT] = {
    [CR_PLACE_VILLAGE] = {"a village", true, true},
    [CR_PLACE_DOOR] = {"a building", true, true},
    [CR_PLACE_WELL] = {"a well", true, true},
    [CR_PLACE_SITE] = {"a site", true, true},
    [CR_PLACE_ROAD] = {"a road", true, false},
    [CR_PLACE_BRIDGE] = {"a bridge", true, false},
    [CR_PLACE_PROP] = {"a prop", true, false},
    [CR_PLACE_DUNGEON] = {"a dungeon", true, false},
    [CR_PLACE_SPAWN] = {"the spawn point", false, false},
    [CR_PLACE_PEAK] = {"a peak", false, false},
    [CR_PLACE_LAKE] = {"a lake", false, false},
    [CR_PLACE_RIVER] = {"a river", false, false},
};

/* Metres. The second is past any roughness or softness that a paint chooses for itself. */
static const double index_cell = 1024;
static const double usual_paint_margin = 64;

/* Refusing */

static craton_status check_edit(const cr_guide *edit, craton_error *error)
{
    cr_place_type type = cr_place_type_of(edit->id);
    if (!places[type].name)
        return CR_GUIDE_FAIL(edit, error, "no place has that id; take one from the world's places");
    if (cr_is_removal(edit) ? places[type].can_remove : places[type].can_move)
        return CRATON_OK;
    return CR_GUIDE_FAIL(edit, error, "an endless world cannot %s %s; a finite world can",
                         cr_guide_kind_at(edit->kind)->name, places[type].name);
}

static craton_status check(const cr_guide *guide, craton_error *error)
{
    if (!is_taken[guide->kind])
        return CR_GUIDE_FAIL(guide, error,
                             "an endless world takes only village, site, road, paint, brush, "
                             "remove and move guides; shape its land with the fields sea and "
                             "uplift, or with brushes");
    if (guide->kind != CRATON_GUIDE_PAINT)
        return cr_is_edit(guide) ? check_edit(guide, error) : CRATON_OK;
    const craton_paint_guide_options *paint = guide->options;
    if (paint->mask && (paint->size[0] == CRATON_AUTO || paint->size[1] == CRATON_AUTO))
        return CR_GUIDE_FAIL(guide, error,
                             "an endless world has no map to stretch a mask over; give it a size "
                             "and a center");
    return CRATON_OK;
}

/* Reaches */

static cr_rect with_points(cr_rect rect, craton_list points)
{
    for (size_t i = 0; i < points.count; i++)
        rect = cr_rect_with(rect, (cr_vec2){points.values[2 * i], points.values[2 * i + 1]});
    return rect;
}

static cr_rect reach_of_paint(const craton_paint_guide_options *paint)
{
    double margin = (paint->roughness == CRATON_AUTO ? usual_paint_margin : paint->roughness) +
                    (paint->softness == CRATON_AUTO ? usual_paint_margin : paint->softness);
    if (paint->outline.count > 0)
        return cr_rect_expand(with_points(CR_NO_RECT, paint->outline), margin);
    double reach[2];
    for (int i = 0; i < 2; i++)
        reach[i] = paint->size[i] == CRATON_AUTO ? 2 * (double)CRATON_MAX_ENDLESS_DISTANCE
                                                 : paint->size[i] / 2 + margin;
    return (cr_rect){paint->center[0] - reach[0], paint->center[1] - reach[1],
                     paint->center[0] + reach[0], paint->center[1] + reach[1]};
}

static craton_status reach_of_site(const cr_guide *guide, const cr_guide *edit,
                                   craton_context *context, cr_rect *reach, craton_error *error)
{
    cr_scratch work = {.context = context};
    cr_platform platform;
    craton_status status = cr_shape_site(guide, edit, (cr_vec2){0}, &work, &platform, error);
    if (status == CRATON_OK)
        *reach = cr_rect_with(cr_site_bounds(&platform), platform.center);
    cr_scratch_release(&work);
    return status;
}

/* Of any but a road, whose ends may be among these. */
static craton_status find_reach(const craton_endless_world *world, const cr_guide *guide,
                                cr_rect *reach, craton_error *error)
{
    const cr_guide *edit = cr_endless_edit(world, guide->id);
    *reach = CR_NO_RECT;
    if (cr_is_removal(edit))
        return CRATON_OK;
    if (guide->kind == CRATON_GUIDE_SITE)
        return reach_of_site(guide, edit, world->object.context, reach, error);
    if (guide->kind == CRATON_GUIDE_PAINT)
        *reach = reach_of_paint(guide->options);
    if (guide->kind == CRATON_GUIDE_BRUSH) {
        const craton_brush_guide_options *brush = guide->options;
        *reach = cr_rect_expand(with_points(CR_NO_RECT, brush->points), brush->radius);
    }
    if (guide->kind == CRATON_GUIDE_VILLAGE) {
        const craton_village_guide_options *village = guide->options;
        cr_vec2 at = {village->at[0], village->at[1]};
        (void)cr_is_move(edit, &at);
        *reach = cr_rect_around(at, 0);
    }
    return CRATON_OK;
}

static cr_rect reach_of_end(const craton_endless_world *world, const cr_rect *reaches,
                            const double at[2], const char *name, double given_id)
{
    const craton_guides *guides = world->options.guides;
    if (at[0] != CRATON_AUTO)
        return cr_rect_around((cr_vec2){at[0], at[1]}, 0);
    for (size_t i = 0; name && i < guides->count; i++) {
        const cr_guide *guide = &guides->items[i];
        if ((guide->kind == CRATON_GUIDE_VILLAGE || guide->kind == CRATON_GUIDE_SITE) &&
            guide->name && strcmp(guide->name, name) == 0)
            return reaches[i];
    }
    uint64_t id = given_id == CRATON_AUTO ? 0 : (uint64_t)given_id;
    const cr_guide *guide = cr_find_guide(guides, id);
    if (guide)
        return reaches[guide - guides->items];
    cr_vec2 to;
    if (cr_is_move(cr_endless_edit(world, id), &to))
        return cr_rect_around(to, 0);
    return cr_village_id_area(world, id);
}

static cr_rect reach_of_road(const craton_endless_world *world, const cr_rect *reaches,
                             const craton_road_guide_options *road)
{
    cr_rect start = reach_of_end(world, reaches, road->start, road->start_name, road->start_id);
    cr_rect end = reach_of_end(world, reaches, road->end, road->end_name, road->end_id);
    return with_points(with_points(cr_rect_union(start, end), road->points), road->via);
}

craton_status cr_index_guides(craton_endless_world *world, craton_error *error)
{
    const craton_guides *guides = world->options.guides;
    for (size_t i = 0; i < guides->count; i++)
        CR_TRY(check(&guides->items[i], error));
    cr_rect *reaches = cr_scratch_allocate(&world->memory, guides->count, sizeof *reaches, error);
    if (!reaches)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < guides->count; i++)
        CR_TRY(find_reach(world, &guides->items[i], &reaches[i], error));
    CR_EACH_GUIDE (guide, guides, CRATON_GUIDE_ROAD)
        if (!cr_is_removal(cr_endless_edit(world, guide->id)))
            reaches[guide - guides->items] = reach_of_road(world, reaches, guide->options);
    return cr_rect_index_build(reaches, guides->count, index_cell, &world->memory,
                               &world->guide_index, error);
}

craton_status cr_find_guides(const cr_query *query, craton_guide_kind kind, cr_rect area,
                             cr_list *guides)
{
    const craton_endless_world *world = query->world;
    *guides = CR_LIST(query->context, const cr_guide *);
    if (!cr_first_guide(world->options.guides, kind))
        return CRATON_OK;
    cr_list found = CR_LIST(query->context, cr_keyed);
    craton_status status = cr_rect_index_find(&world->guide_index, area, &found, query->error);
    for (size_t i = 0; i < found.count && status == CRATON_OK; i++) {
        const cr_guide *guide = &world->options.guides->items[((cr_keyed *)found.items)[i].index];
        if (guide->kind == kind)
            status = cr_list_append(guides, (const void *)&guide, 1, query->error);
    }
    cr_list_release(&found);
    return status;
}
