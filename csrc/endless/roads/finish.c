#include "endless/roads/finish.h"

#include "endless/guides.h"
#include "roads/plan/bridges.h"
#include "roads/plan/links.h"
#include "roads/plan/listing.h"
#include "roads/snap.h"
#include "world/guided/run.h"
#include "world/road_info.h"

enum { MAX_RETRIES = 4 };

/* Banks run on past where a road may go. */
static craton_status rework(cr_corridor *corridor)
{
    cr_road_plan *plan = &corridor->work.plan;
    uint8_t *barred = plan->raster.water;
    plan->raster.water = corridor->true_water;
    craton_status status = cr_rework_ground(&corridor->work.rework, plan);
    plan->raster.water = barred;
    return status;
}

craton_status cr_grade_corridor(cr_corridor *corridor)
{
    cr_road_work *work = &corridor->work;
    cr_road_plan *plan = &work->plan;
    CR_TRY(craton_heightmap_copy(plan->raster.heightmap, &work->rework.built, work->error));
    work->rework.mask =
        cr_scratch_zeros(&work->memory, cr_box_count(corridor->window.box), 1, work->error);
    if (!work->rework.mask)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_rework_begin(&work->rework, plan, &(cr_held_network){.raster = plan->raster}));
    CR_TRY(rework(corridor));
    for (int i = 0; i < MAX_RETRIES && work->rework.steep.count > 0; i++) {
        CR_TRY(cr_avoid_steep_places(&work->rework, plan));
        if (work->rework.first_slot == 0) /* It would take earlier roads' junctions for loose. */
            CR_TRY(cr_tie_loose_ends(plan));
        CR_TRY(rework(corridor));
    }
    return CRATON_OK;
}

static bool is_removed(const cr_corridor *corridor, uint64_t id)
{
    return cr_is_removal(cr_endless_edit(corridor->query->world, id));
}

/* What lies beyond a bridge gets a later slot, and so comes round again. */
static craton_status remove_bridges(cr_corridor *corridor, bool *has_changed)
{
    cr_road_plan *plan = &corridor->work.plan;
    CR_TRY(cr_name_bridges(plan, corridor->query->world->options.seed));
    for (size_t slot = corridor->work.rework.first_slot; slot < plan->lines.count; slot++) {
        for (size_t i = 0; i < cr_plan_line(plan, slot)->nodes.count; i++) {
            const cr_road_node *nodes = cr_plan_line(plan, slot)->nodes.items;
            if (!nodes[i].starts_deck || !is_removed(corridor, nodes[i].bridge))
                continue;
            cr_deck deck = {(uint32_t)slot, i, i};
            while (nodes[deck.last].starts_deck)
                deck.last++;
            CR_TRY(cr_remove_bridge(plan, deck));
            *has_changed = true;
        }
    }
    return CRATON_OK;
}

/* From the last, since each counts the earlier pieces by the id that they still share. */
static void name_pieces(cr_corridor *corridor, bool *has_changed)
{
    cr_road_plan *plan = &corridor->work.plan;
    size_t first = corridor->work.rework.first_slot;
    for (size_t slot = plan->lines.count; slot-- > first;) {
        cr_road_line *line = cr_plan_line(plan, slot);
        uint32_t earlier = 0;
        for (const cr_road_line *other = cr_plan_line(plan, first); other < line; other++)
            earlier += other->nodes.count > 0 && other->source.id == line->source.id;
        if (earlier == 0 || line->nodes.count == 0)
            continue;
        line->source.id = cr_place_id_in(CR_PLACE_ROAD, line->source.id, earlier);
        if (is_removed(corridor, line->source.id)) {
            cr_road_line removed = cr_plan_lift(plan, slot);
            cr_list_release(&removed.nodes);
            *has_changed = true;
        }
    }
}

static const char *name_of_village(const cr_corridor *corridor, uint32_t village)
{
    return ((const cr_village_layout *)corridor->villages.layouts.items)[village].name;
}

static craton_road_info describe(const cr_corridor *corridor, const cr_road_line *line)
{
    const cr_road_source *source = &line->source;
    craton_road_info info = {
        .id = source->id, .width = source->width, .max_grade = source->max_grade};
    const char *place_name = NULL;
    for (int end = 1; end >= 0; end--) {
        uint64_t *place = end ? &info.end_place : &info.start_place;
        uint32_t index = line->ends[end].place;
        if (line->ends[end].kind == CR_END_VILLAGE) {
            *place = ((const cr_village_layout *)corridor->villages.layouts.items)[index].id;
            place_name = name_of_village(corridor, index);
        } else if (line->ends[end].kind == CR_END_SITE) {
            const craton_site *site = &corridor->work.plan.features.sites[index];
            *place = site->id;
            place_name = corridor->query->world->options.guides->items[site->guide].name;
        }
    }
    const cr_guide *guide = cr_guide_of_source(&corridor->work, source);
    if (!guide)
        cr_name_road(&info, place_name);
    else if (guide->name)
        cr_fit_name(info.name, sizeof info.name, guide->name);
    return info;
}

/* The lists of one road. */
typedef struct listing {
    cr_road_set set;
    cr_list joints, bridge_ids;
} listing;

static craton_status keep_road(const cr_corridor *corridor, const cr_road_line *line,
                               listing *lists, cr_roadworks *works, cr_endless_road *road)
{
    craton_error *error = corridor->work.error;
    cr_road_set *set = &lists->set;
    cr_raster built = corridor->work.plan.raster;
    built.heightmap = corridor->work.rework.built;
    CR_TRY(cr_list_line(&corridor->work.plan, line, set, &lists->joints, &lists->bridge_ids));
    cr_roads_snap_to_ground(&built, line->source.max_grade, set->points.items, set->points.count,
                            set->bridges.items, set->bridges.count);
    craton_road *record = set->roads.items;
    record->start = record->start < CRATON_SITE_END ? 0 : record->start;
    record->end = record->end < CRATON_SITE_END ? 0 : record->end;

    const cr_list *all[] = {&set->roads, &set->points, &set->bridges, &lists->bridge_ids,
                            &lists->joints};
    const void *kept[CR_COUNT(all)];
    for (size_t i = 0; i < CR_COUNT(all); i++) {
        kept[i] = cr_roadworks_keep(works, all[i], error);
        if (!kept[i])
            return CRATON_ERROR_MEMORY;
    }
    *road = (cr_endless_road){.info = describe(corridor, line),
                              .origin = built.origin,
                              .bounds = CR_NO_RECT,
                              .features = cr_road_set_features(set),
                              .bridge_ids = kept[3],
                              .joints = kept[4]};
    road->features.roads = kept[0];
    road->features.road_points = kept[1];
    road->features.bridges = kept[2];
    for (size_t i = 0; i < set->points.count; i++)
        road->bounds = cr_rect_with(road->bounds, cr_road_point(road, i));
    road->bounds = cr_rect_expand(road->bounds, line->source.width / 2 + CR_ROADSIDE);
    return CRATON_OK;
}

static craton_status store_roads(const cr_corridor *corridor, const uint64_t leads_to[2],
                                 cr_roadworks *works)
{
    const cr_road_plan *plan = &corridor->work.plan;
    craton_context *context = corridor->query->context;
    size_t most = plan->lines.count - corridor->work.rework.first_slot;
    works->roads = cr_scratch_allocate(&works->memory, most, sizeof *works->roads, plan->error);
    works->size += most * sizeof *works->roads;
    if (!works->roads)
        return CRATON_ERROR_MEMORY;
    for (size_t slot = corridor->work.rework.first_slot; slot < plan->lines.count; slot++) {
        const cr_road_line *line = cr_plan_line(plan, slot);
        if (line->nodes.count == 0)
            continue;
        cr_endless_road *road = &works->roads[works->road_count++];
        listing lists = {cr_road_set_begin(context), CR_LIST(context, uint8_t),
                         CR_LIST(context, uint64_t)};
        craton_status status = keep_road(corridor, line, &lists, works, road);
        cr_road_set_release(&lists.set);
        cr_list_release(&lists.joints);
        cr_list_release(&lists.bridge_ids);
        CR_TRY(status);
        for (int end = 0; end < 2; end++)
            road->leads_to[end] = line->ends[end].kind == CR_END_JUNCTION ? leads_to[end] : 0;
        cr_line_end village = cr_corridor_place(corridor, leads_to[0]);
        if (!road->info.name[0] && village.kind == CR_END_VILLAGE)
            cr_name_road(&road->info, name_of_village(corridor, village.place));
        works->bounds = cr_rect_union(works->bounds, road->bounds);
    }
    return CRATON_OK;
}

/* False if the roads leave it as it was. */
static bool fill_patch(const cr_corridor *corridor, cr_road_patch *patch)
{
    const float *before = cr_heights(corridor->work.plan.raster.heightmap);
    const float *after = cr_heights(corridor->work.rework.built);
    bool is_changed = false;
    for (int64_t row = 0, i = 0; row < CR_ROAD_PATCH_SIDE; row++) {
        size_t sample = cr_box_index(corridor->window.box, patch->left, patch->top + row);
        for (int column = 0; column < CR_ROAD_PATCH_SIDE; column++, sample++, i++) {
            patch->rises[i] = after[sample] - before[sample];
            patch->mask[i] = corridor->work.rework.mask[sample];
            is_changed |= patch->rises[i] != 0 || patch->mask[i] != 0;
        }
    }
    return is_changed;
}

static craton_status store_patches(const cr_corridor *corridor, cr_roadworks *works)
{
    craton_error *error = corridor->work.error;
    cr_cell_box box = cr_box_coarsened(corridor->window.box, CR_ROAD_PATCH_SIDE);
    cr_list patches = CR_LIST(corridor->query->context, cr_road_patch);
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < cr_box_count(box) && status == CRATON_OK; i++) {
        cr_road_patch patch = {.left = (box.left + (int64_t)(i % box.columns)) * CR_ROAD_PATCH_SIDE,
                               .top = (box.top + (int64_t)(i / box.columns)) * CR_ROAD_PATCH_SIDE};
        if (fill_patch(corridor, &patch))
            status = cr_list_append(&patches, &patch, 1, error);
    }
    works->patches = status == CRATON_OK ? cr_roadworks_keep(works, &patches, error) : NULL;
    works->patch_count = patches.count;
    cr_list_release(&patches);
    return works->patches ? CRATON_OK : CRATON_ERROR_MEMORY;
}

craton_status cr_store_corridor(cr_corridor *corridor, const uint64_t leads_to[2],
                                cr_roadworks *works)
{
    bool has_changed = false;
    CR_TRY(remove_bridges(corridor, &has_changed));
    name_pieces(corridor, &has_changed);
    if (has_changed)
        CR_TRY(rework(corridor));
    CR_TRY(store_roads(corridor, leads_to, works));
    return store_patches(corridor, works);
}

craton_status cr_finish_corridor(cr_corridor *corridor, const uint64_t leads_to[2],
                                 cr_roadworks *works)
{
    CR_TRY(cr_grade_corridor(corridor));
    if (corridor->work.rework.steep.count > 0)
        return CRATON_OK;
    return cr_store_corridor(corridor, leads_to, works);
}
