/* A hollow is dammed if it now stands well over one of the twin's lakes or rivers. The dam is the
 * earthwork that has raised its rim most. */
#include "world/guided/water/dams.h"

#include "guides/messages.h"
#include "world/guided/shaped_land.h"

/* Metres. A valley that silts up by less than the second only has a wider floor. */
static const float min_rise = 1, min_silting = 10;
static const double hectare = 1e4;
static const double min_pond_area = 1e4; /* Square metres. A smaller one passes for a tarn. */

typedef struct flooding {
    const craton_lake_info *lake; /* The twin's, or NULL. */
    const craton_river_info *river;
    float lake_rise, river_rise, river_flow;
    size_t samples; /* That were dry land. */
} flooding;

static flooding measure(const cr_guided_water *work, cr_basin basin)
{
    const cr_raster *twin = &work->twin_raster;
    flooding found = {0};
    for (size_t i = 0; i < basin.count; i++) {
        uint32_t sample = basin.samples[i];
        uint32_t lake = work->twin_lakes[sample];
        float old =
            twin->water[sample] ? twin->water_level[sample] : cr_heights(twin->heightmap)[sample];
        float rise = basin.lake.position[1] - CR_MAX(old, work->shaped[sample]);
        found.samples += !cr_is_still(twin->water[sample]) && rise > 0;
        if (lake && !work->is_dropped[lake - 1] && rise > found.lake_rise) {
            found.lake = &work->twins.lakes[lake - 1];
            found.lake_rise = rise;
        }
        uint32_t river = cr_map_find(&work->held_rivers.index, sample, CR_LOGGED_RIVER);
        if (river >= work->twins.features.river_count)
            continue;
        found.river_rise = CR_MAX(found.river_rise, rise);
        if (twin->flow[sample] > found.river_flow) {
            found.river = cr_stream_info(&work->twins, river);
            found.river_flow = twin->flow[sample];
        }
    }
    return found;
}

static const cr_earthwork *find_dam(const cr_guided_water *work, const cr_list *earthworks,
                                    cr_basin basin)
{
    const craton_heightmap *ground = work->raster.heightmap;
    const float *before = cr_heights(cr_world_unguided(work->world)->previous->heightmap);
    float most = 0;
    cr_vec2 at = {0, 0};
    for (size_t i = 0; i < basin.count; i++) {
        uint32_t neighbors[8];
        for (size_t j = cr_samples_round(ground, basin.samples[i], neighbors); j-- > 0;) {
            float raised = work->shaped[neighbors[j]] - before[neighbors[j]];
            at = raised > most ? cr_sample_position(ground, neighbors[j]) : at;
            most = CR_MAX(most, raised);
        }
    }
    const cr_earthwork *dam = NULL;
    double least = 1;
    for (size_t i = 0; most > 0 && i < earthworks->count; i++) {
        const cr_earthwork *each = (const cr_earthwork *)earthworks->items + i;
        double share = cr_vec2_distance(at, each->at) / each->reach;
        dam = share < least ? each : dam;
        least = CR_MIN(least, share);
    }
    return dam;
}

void cr_warn_if_dammed(const cr_guided_water *work, cr_basin basin, bool is_lake, double min_area)
{
    const cr_shaped_land *land = cr_world_shaped_land(work->world);
    if (!land || land->earthworks.count == 0 || (double)basin.lake.area < min_area)
        return;
    const craton_heightmap *ground = work->raster.heightmap;
    flooding found = measure(work, basin);
    double area = (double)found.samples * ground->spacing_x * ground->spacing_z;
    bool raises_lake = found.lake_rise > min_rise;
    bool ponds_river = !found.lake && found.river &&
                       found.river_rise > (is_lake ? min_rise : min_silting) &&
                       area >= CR_MAX(min_area, min_pond_area);
    const cr_earthwork *dam =
        raises_lake || ponds_river ? find_dam(work, &land->earthworks, basin) : NULL;
    /* A stream finds its way round a site. */
    if (!dam || (ponds_river && dam->guide->kind == CRATON_GUIDE_SITE))
        return;
    cr_guide_warn(
        work->scratch->context, dam->guide,
        "it dams the %s \"%s\", which rises %.1f m at (%.0f, %.0f) and %s %.1f ha; draw a "
        "River to let the water out, or a Lake to keep it",
        raises_lake ? "lake" : "river", raises_lake ? found.lake->name : found.river->name,
        (double)(raises_lake ? found.lake_rise : found.river_rise), (double)basin.lake.position[0],
        (double)basin.lake.position[2], is_lake ? "floods" : "silts up", area / hectare);
}
