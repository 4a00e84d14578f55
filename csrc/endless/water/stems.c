#include "endless/water/stems.h"

#include "endless/water/bodies.h"
#include "endless/water/rough_rivers.h"

static const double least_step = 0.75; /* In cells. */

typedef struct joiner {
    const cr_raster *raster;
    cr_map above; /* From a reach's id to the index of the one that goes on as it. */
    cr_map stems; /* From a reach's id to the index of its stem. */
    cr_map listed;
    cr_list intos; /* uint64_t, for each stem. */
    craton_error *error;
} joiner;

/* From its mouth upstream, without the point that it shares with the reach below. */
static craton_status add_reach(const joiner *work, const cr_river *reach, cr_river *stem)
{
    size_t stride = (size_t)(least_step * work->raster->heightmap->spacing_x / reach->step) + 1;
    size_t last = reach->points.count - 1;
    cr_vec2 shift = cr_vec2_sub(reach->origin, stem->origin);
    for (size_t i = last + (stem->points.count == 0); i-- > 0;) {
        if (i != last && i != 0 && (i % stride != 0 || last - i < stride / 2))
            continue;
        cr_river_point point = cr_river_points(reach)[i];
        point.at = cr_vec2_step(point.at, shift, 1);
        CR_TRY(cr_list_append(&stem->points, &point, 1, work->error));
    }
    return CRATON_OK;
}

static craton_status add_stem(joiner *work, const cr_reach *const *reaches, uint32_t lowest,
                              cr_list *stems)
{
    cr_river *stem = cr_list_grow(stems, 1, work->error);
    if (!stem)
        return CRATON_ERROR_MEMORY;
    const cr_reach *reach = reaches[lowest];
    *stem = cr_river_begin(stems->context, reach->river.id);
    stem->origin = work->raster->origin;
    stem->end = reach->river.end;
    stem->is_dry = reach->river.is_dry;
    CR_TRY(cr_list_append(&work->intos, &reach->into, 1, work->error));
    for (uint32_t i = lowest; i != CR_ABSENT;
         i = cr_map_find(&work->above, reach->river.id, stem->is_dry)) {
        reach = reaches[i];
        CR_TRY(add_reach(work, &reach->river, stem));
        CR_TRY(
            cr_map_put(&work->stems, reach->river.id, 0, (uint32_t)stems->count - 1, work->error));
    }
    stem->out_of = reach->out_of || reach->starts_offshore ? 0 : -1;
    cr_river_point *points = cr_river_points(stem);
    for (size_t i = 0, j = stem->points.count - 1; i < j; i++, j--) {
        cr_river_point swapped = points[i];
        points[i] = points[j];
        points[j] = swapped;
    }
    return CRATON_OK;
}

static craton_status join_reaches(joiner *work, const cr_list *list, bool is_dry, cr_list *stems)
{
    const cr_reach *const *reaches = list->items;
    for (uint32_t i = 0; i < list->count; i++) {
        CR_TRY(cr_map_put(&work->listed, reaches[i]->river.id, is_dry, i, work->error));
        if (reaches[i]->goes_on)
            CR_TRY(cr_map_put(&work->above, reaches[i]->into, is_dry, i, work->error));
    }
    for (uint32_t i = 0; i < list->count; i++)
        if (!reaches[i]->goes_on ||
            cr_map_find(&work->listed, reaches[i]->into, is_dry) == CR_ABSENT)
            CR_TRY(add_stem(work, reaches, i, stems));
    return CRATON_OK;
}

static craton_status join_all(joiner *work, const cr_waters *waters, cr_list *stems)
{
    CR_TRY(join_reaches(work, &waters->reaches, false, stems));
    CR_TRY(join_reaches(work, &waters->washes, true, stems));
    for (size_t i = 0; i < work->intos.count; i++) {
        cr_river *stem = cr_stem_at(stems, i);
        uint32_t into = cr_map_find(&work->stems, ((const uint64_t *)work->intos.items)[i], 0);
        if (into != CR_ABSENT)
            stem->into = (int32_t)into;
        else if (stem->end == CRATON_RIVER_ENDS_IN_RIVER)
            stem->end = CRATON_RIVER_ENDS_AT_EDGE;
    }
    return CRATON_OK;
}

craton_status cr_list_stems(cr_stream_network *network, const cr_raster *raster, uint32_t lod,
                            double margin, cr_list *stems)
{
    cr_query *query = network->cells.query;
    cr_rect area = cr_rect_expand(cr_raster_area(raster), margin);
    if (lod > CR_LAST_REACH_LOD)
        return cr_list_rough_rivers(query, raster, cr_least_shown_area(cr_lod_spacing(lod)), stems);
    joiner work = {.raster = raster,
                   .above = {.context = query->context},
                   .stems = {.context = query->context},
                   .listed = {.context = query->context},
                   .intos = CR_LIST(query->context, uint64_t),
                   .error = query->error};
    cr_waters waters;
    craton_status status = cr_find_reaches(network, area, &waters);
    if (status == CRATON_OK)
        status = join_all(&work, &waters, stems);
    cr_waters_release(&waters);
    cr_map_release(&work.above);
    cr_map_release(&work.stems);
    cr_map_release(&work.listed);
    cr_list_release(&work.intos);
    return status;
}

void cr_stems_release(cr_list *stems)
{
    for (size_t i = 0; i < stems->count; i++)
        cr_river_release(cr_stem_at(stems, i));
    cr_list_release(stems);
}
