#include "world/guided/road_guides.h"

#include "craton/guides_roads.h"
#include "guides/messages.h"
#include "roads/bridge_id.h"
#include "roads/plan/misses.h"
#include "world/guided/run.h"
#include "world/places.h"
#include "world/villages.h"

#include <inttypes.h>

static const double approximate_scale = 4; /* Of the tolerance. */

/* The keys of the map of places. Those that are gone were the twin's, or a guide's. */
enum { BY_ID, BY_NAME, GONE = CR_ABSENT - 1, AMBIGUOUS = CR_ABSENT - 2 };

typedef struct reader {
    cr_road_work *work;
    cr_map index;   /* Into `places`. */
    cr_list places; /* place */
    bool has_all;   /* And not only the villages and sites. */
    cr_list corners;
} reader;

typedef struct place {
    cr_vec2 at;
    cr_line_end end;
} place;

static craton_status note(reader *read, uint64_t id, const char *name, const place *found)
{
    craton_error *error = read->work->error;
    uint32_t index = found ? (uint32_t)read->places.count : GONE;
    uint32_t known = cr_map_find(&read->index, id, BY_ID);
    if (known != CR_ABSENT && (known != GONE || !found))
        return CRATON_OK;
    CR_TRY(cr_list_append(&read->places, found, found != NULL, error));
    CR_TRY(cr_map_put(&read->index, id, BY_ID, index, error));
    if (!name)
        return CRATON_OK;
    uint64_t key = cr_seed_for(0, name);
    bool is_taken = cr_map_find(&read->index, key, BY_NAME) != CR_ABSENT;
    return is_taken && !found
               ? CRATON_OK
               : cr_map_put(&read->index, key, BY_NAME, is_taken ? AMBIGUOUS : index, error);
}

static craton_status note_villages_and_sites(reader *read)
{
    const craton_world *world = read->work->world;
    const cr_features *features = &read->work->plan.features;
    for (uint32_t i = 0; i < features->village_count; i++) {
        const cr_village_layout *village = cr_world_village(world, i);
        place own = {cr_vec2_xz(features->villages[i].position),
                     {.kind = CR_END_VILLAGE, .place = i}};
        CR_TRY(note(read, village->id, village->name, &own));
    }
    for (uint32_t i = 0; i < features->site_count; i++) {
        const craton_site *site = &features->sites[i];
        place own = {cr_vec2_xz(site->position), {.kind = CR_END_SITE, .place = i}};
        CR_TRY(note(read, site->id, world->guides->items[site->guide].name, &own));
    }
    for (size_t i = 0; i < read->work->held.features.village_count; i++) {
        const cr_village_layout *village = cr_world_village(cr_world_unguided(world), i);
        CR_TRY(note(read, village->id, village->name, NULL));
    }
    for (size_t i = 0; i < world->guides->count; i++) {
        const cr_guide *guide = &world->guides->items[i];
        bool is_named = guide->kind == CRATON_GUIDE_VILLAGE || guide->kind == CRATON_GUIDE_SITE;
        if (guide->id && !cr_is_edit(guide))
            CR_TRY(note(read, guide->id, is_named ? guide->name : NULL, NULL));
    }
    return CRATON_OK;
}

static craton_status note_other_places(reader *read, const craton_world *world, bool is_twin)
{
    cr_list list = CR_LIST(world->object.context, craton_place);
    craton_status status = cr_list_places(world, &list, read->work->error);
    for (size_t i = 0; i < list.count && status == CRATON_OK; i++) {
        const craton_place *other = (const craton_place *)list.items + i;
        place own = {.at = {other->position[0], other->position[2]}};
        status = note(read, other->id, NULL, is_twin ? NULL : &own);
    }
    cr_list_release(&list);
    return status;
}

static craton_status find_id(reader *read, uint64_t id, uint32_t *index)
{
    const craton_world *world = read->work->world;
    place bridge = {0};
    *index = cr_map_find(&read->index, id, BY_ID);
    if (*index < AMBIGUOUS)
        return CRATON_OK;
    if (cr_bridge_id_place(world->seed, id, (cr_vec2){0}, &bridge.at)) {
        (void)cr_is_move(cr_find_edit(world->guides, id), &bridge.at);
        CR_TRY(note(read, id, NULL, &bridge));
    } else if (!read->has_all) {
        read->has_all = true;
        CR_TRY(note_other_places(read, world->previous, false));
        CR_TRY(note_other_places(read, cr_world_unguided(world)->previous, true));
    }
    *index = cr_map_find(&read->index, id, BY_ID);
    return CRATON_OK;
}

/* `is_found` is false if the end was not given, or its place is gone. */
static craton_status find_end(reader *read, const cr_guide *guide, int end, place *found,
                              bool *is_found)
{
    const craton_road_guide_options *road = guide->options;
    craton_error *error = read->work->error;
    const char *which = end ? "end" : "start";
    const char *name = end ? road->end_name : road->start_name;
    const double *at = end ? road->end : road->start;
    double id = end ? road->end_id : road->start_id;
    *found = (place){.at = {at[0], at[1]}};
    *is_found = at[0] != CRATON_AUTO;
    if (!name && id == CRATON_AUTO)
        return CRATON_OK;

    uint32_t index = name ? cr_map_find(&read->index, cr_seed_for(0, name), BY_NAME) : CR_ABSENT;
    if (!name)
        CR_TRY(find_id(read, (uint64_t)id, &index));
    if (index == AMBIGUOUS)
        return CR_GUIDE_FAIL(guide, error, "%s: two places are named \"%s\"; give an id instead",
                             which, name);
    if (index == CR_ABSENT && name)
        return CR_GUIDE_FAIL(guide, error,
                             "%s: no village or site is named \"%s\"; see the world's places",
                             which, name);
    if (index == CR_ABSENT && road->points.count == 0)
        return CR_GUIDE_FAIL(guide, error,
                             "%s: no place has the id %" PRIu64 "; take an id from the places of a "
                             "world with the same seed and options",
                             which, (uint64_t)id);
    *is_found = index < read->places.count;
    if (*is_found)
        *found = ((const place *)read->places.items)[index];
    else
        cr_guide_warn(read->work->world->object.context, guide,
                      "the place at its %s is not in this world, so %s", which,
                      road->points.count > 0 ? "it stops where its points do" : "it is not built");
    return CRATON_OK;
}

/* A line reaches a village or a site by a search, so only other ends are added to it. */
static craton_status list_corners(reader *read, const cr_guide *guide, cr_drawn_road *road)
{
    const craton_road_guide_options *options = guide->options;
    craton_list middle = road->is_routed ? options->via : options->points;
    craton_error *error = read->work->error;
    bool is_whole = true;
    read->corners.count = 0;
    for (int end = 0; end < 2; end++) {
        place own;
        bool is_found;
        CR_TRY(find_end(read, guide, end, &own, &is_found));
        road->ends[end] = own.end;
        is_whole &= is_found || !road->is_routed;
        if (is_found && (road->is_routed || own.end.kind == CR_END_FREE))
            CR_TRY(cr_list_append(&read->corners, &own.at, 1, error));
        if (end == 0)
            CR_TRY(cr_list_append(&read->corners, middle.values, middle.count, error));
    }
    read->corners.count = is_whole ? read->corners.count : 0;
    return CRATON_OK;
}

/* Leaves the road with fewer than two corners if none of it can be built. */
static craton_status clip_to_map(reader *read, const cr_guide *guide, cr_drawn_road *road)
{
    const cr_road_work *work = read->work;
    const craton_context *context = work->world->object.context;
    cr_polyline line = CR_POLYLINE((const cr_vec2 *)read->corners.items, read->corners.count);
    cr_rect map = cr_raster_bounds(&work->plan.raster);
    double side = CR_MAX(cr_rect_width(map), cr_rect_depth(map));
    double inset = CR_MIN(road->source.width / 2, CR_MIN(map.east, map.south));
    CR_TRY(cr_clip_line(line, cr_rect_expand(map, -inset), &road->corners, work->error));
    double off = 0;
    for (size_t i = 0; i < line.count; i++) {
        cr_vec2 at = cr_polyline_point(line, i);
        off = CR_MAX(off, cr_vec2_distance(at, cr_rect_clamp(map, at)));
    }
    double length =
        cr_polyline_length(CR_POLYLINE((const cr_vec2 *)road->corners.items, road->corners.count));
    if (length > CRATON_MAX_ROAD_LENGTH_IN_MAPS * side)
        return cr_guide_within(
            guide,
            CR_FAIL(work->error, CRATON_ERROR_LIMIT,
                    "it is %.0f m long, and the limit is %d times the map's size", length,
                    CRATON_MAX_ROAD_LENGTH_IN_MAPS),
            work->error);
    if (line.count > 0 && road->corners.count < 2 && off > 0)
        cr_guide_warn(context, guide, "it lies off the map, by up to %.0f m, so it is not built",
                      off);
    else if (line.count > 0 && road->corners.count < 2)
        cr_guide_warn(context, guide, "it is not built, since it has no length on the map");
    else if (off > cr_road_tolerance(work))
        cr_guide_warn(context, guide, "it runs %.0f m off the map, where it is not built", off);
    return CRATON_OK;
}

craton_status cr_read_road_source(cr_road_work *work, const cr_guide *guide, cr_road_source *source)
{
    const craton_road_guide_options *road = guide->options;
    const cr_road_params *params = &work->plan.params;
    uint64_t *ids =
        cr_scratch_allocate(&work->memory, road->bridges.count, sizeof *ids, work->error);
    if (!ids)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < road->bridges.count; i++)
        ids[i] = (uint64_t)road->bridges.values[i];
    *source = (cr_road_source){.id = guide->id,
                               .width = road->width == CRATON_AUTO ? params->width : road->width,
                               .max_grade = road->max_grade == CRATON_AUTO ? params->max_grade
                                                                           : road->max_grade,
                               .held = CR_NO_INDEX,
                               .drawn = (uint32_t)work->drawn.roads.count,
                               .bridge_ids = ids,
                               .bridge_id_count = road->bridges.count};
    return CRATON_OK;
}

static craton_status read_guide(reader *read, const cr_guide *guide)
{
    cr_road_work *work = read->work;
    cr_drawn_road road = {
        .corners = CR_LIST(work->world->object.context, cr_vec2),
        .is_routed = ((const craton_road_guide_options *)guide->options)->points.count == 0};
    CR_TRY(cr_read_road_source(work, guide, &road.source));
    CR_TRY(list_corners(read, guide, &road));
    craton_status status = clip_to_map(read, guide, &road);
    bool is_kept = status == CRATON_OK && road.corners.count > 1;
    if (is_kept)
        status = cr_list_append(&work->drawn.roads, &road, 1, work->error);
    if (is_kept && status == CRATON_OK)
        return cr_list_append(&work->guides, (const void *)&guide, 1, work->error);
    cr_list_release(&road.corners);
    return status;
}

craton_status cr_read_road_guides(cr_road_work *work)
{
    craton_context *context = work->world->object.context;
    reader read = {
        work, {.context = context}, CR_LIST(context, place), false, CR_LIST(context, cr_vec2)};
    craton_status status = note_villages_and_sites(&read);
    CR_EACH_GUIDE (guide, work->world->guides, CRATON_GUIDE_ROAD)
        if (status == CRATON_OK && !cr_is_removal(cr_world_edit(work->world, guide->id)))
            status = read_guide(&read, guide);
    cr_map_release(&read.index);
    cr_list_release(&read.places);
    cr_list_release(&read.corners);
    return status;
}

static void warn_of_outcome(const cr_road_work *work, const cr_drawn_road *road,
                            const cr_drawn_outcome *made)
{
    const craton_context *context = work->memory.context;
    const cr_guide *guide = cr_guide_of_source(work, &road->source);
    cr_vec2 origin = work->plan.raster.origin;
    double grade = road->source.max_grade;
    double tolerance = cr_road_tolerance(work);
    if (((const craton_road_guide_options *)guide->options)->approximate)
        tolerance *= approximate_scale;
    if (made->pieces == 0) {
        cr_guide_warn(context, guide,
                      "none of its %.0f m is built: it is too short, or water, buildings, roads or "
                      "slopes leave no way within a grade of %g",
                      cr_polyline_length(
                          CR_POLYLINE((const cr_vec2 *)road->corners.items, road->corners.count)),
                      grade);
        return;
    }
    if (made->gaps > 0)
        cr_guide_warn(context, guide,
                      "no way within a grade of %g gets past what lies across it, so it is built "
                      "in %u pieces, with a gap of %.0f m at (%.0f, %.0f); redraw it there",
                      grade, made->gaps + 1, made->gap.metres, origin.x + made->gap.at.x,
                      origin.z + made->gap.at.z);
    else if (made->miss.metres > tolerance)
        cr_guide_warn(context, guide,
                      "it strays %.0f m from where it was drawn, at (%.0f, %.0f), to keep out of "
                      "water, buildings and roads and within a grade of %g; redraw it there, or "
                      "raise max_grade",
                      made->miss.metres, origin.x + made->miss.at.x, origin.z + made->miss.at.z,
                      grade);
    for (int end = 0; end < 2; end++)
        if (road->end_gaps[end] > 0)
            cr_guide_warn(
                context, guide,
                "its %s stops at (%.0f, %.0f), %.0f m short of what it should join, since "
                "no way within a grade of %g leads on",
                end ? "end" : "start", origin.x + road->unmet_ends[end].x,
                origin.z + road->unmet_ends[end].z, road->end_gaps[end], grade);
}

craton_status cr_warn_of_road_guides(cr_road_work *work)
{
    size_t count = work->drawn.roads.count;
    cr_drawn_outcome *outcomes =
        cr_scratch_allocate(&work->memory, count, sizeof *outcomes, work->error);
    if (!outcomes)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_measure_drawn_roads(&work->plan, &work->drawn, cr_road_tolerance(work), outcomes));
    for (size_t i = 0; i < count; i++)
        warn_of_outcome(work, (const cr_drawn_road *)work->drawn.roads.items + i, &outcomes[i]);
    return CRATON_OK;
}
