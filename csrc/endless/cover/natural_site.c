#include "endless/cover/natural_site.h"

#include "endless/cover/climate.h"
#include "endless/cover/surroundings.h"
#include "endless/water/ground.h"
#include "endless/water/washes.h"

/* Metres that the blurs for hollows and drainage reach. */
static const double relief_margin = 40;
/* In its cells, the most by which a distance of the surroundings is wrong. */
static const double coarse_error = 2;

/* On coarser ground a wash is narrower than a cell. */
enum { LAST_WASH_LOD = 2 };

enum { LEVEL, TO_WATER, NEAR_MEAN, DRAINAGE, FAR_MEAN, TO_SEA, TO_FRESH, HUMIDITY, MAP_COUNT };

/* Measures a wider window, and keeps the middle. */
static craton_status read_relief(cr_query *query, cr_window window, cr_site *wider,
                                 const cr_raster *raster, float *const maps[MAP_COUNT])
{
    uint32_t margin = (uint32_t)(relief_margin / cr_lod_spacing(window.lod)) + 2;
    cr_cell_box from = cr_box_grown(window.box, margin);
    CR_TRY(cr_natural_raster(query, (cr_window){from, window.lod}, wider->work, &wider->raster));
    CR_TRY(cr_site_prepare(wider, CR_MEASURE_NEAR_MEAN, query->error));
    CR_TRY(cr_site_prepare(wider, CR_MEASURE_DRAINAGE, query->error));
    const float *measured[] = {[LEVEL] = wider->raster.water_level,
                               [TO_WATER] = wider->raster.water_distance,
                               [NEAR_MEAN] = wider->maps[CR_MEASURE_NEAR_MEAN],
                               [DRAINAGE] = wider->maps[CR_MEASURE_DRAINAGE]};
    for (size_t i = 0; i < CR_COUNT(measured); i++)
        cr_copy_window(from, measured[i], window.box, maps[i], sizeof(float));
    cr_copy_window(from, cr_heights(wider->raster.heightmap), window.box,
                   cr_heights(raster->heightmap), sizeof(float));
    cr_copy_window(from, wider->raster.water, window.box, raster->water, 1);
    return CRATON_OK;
}

static float at_least(float distance, float least)
{
    return (double)distance < CR_RULE_REACH ? CR_MAX(distance, least) : (float)CR_SITE_FAR;
}

/* The ground's own distance is exact, but it stops short and does not say to which water. */
static void join_distances(cr_surroundings around, double slack, float *const maps[MAP_COUNT],
                           size_t sample)
{
    float nearby = maps[TO_WATER][sample];
    maps[TO_SEA][sample] = at_least(around.to_sea, nearby);
    maps[TO_FRESH][sample] = at_least(around.to_fresh, nearby);
    if ((double)nearby >= CR_MAX_WATER_DISTANCE) {
        maps[TO_WATER][sample] = CR_MIN(maps[TO_SEA][sample], maps[TO_FRESH][sample]);
        maps[LEVEL][sample] = around.water_level;
        return;
    }
    bool is_sea = fabs((double)maps[LEVEL][sample]) < CR_SEA_LEVEL_TOLERANCE &&
                  (double)(around.to_sea - nearby) < slack;
    maps[is_sea ? TO_SEA : TO_FRESH][sample] = nearby;
}

static craton_status add_surroundings(cr_query *query, cr_window window, cr_scratch *work,
                                      float *const maps[MAP_COUNT])
{
    size_t count = cr_box_count(window.box);
    cr_surroundings *around = cr_scratch_allocate(work, count, sizeof *around, query->error);
    if (!around)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_read_surroundings(query, window, around));
    double slack = coarse_error * cr_lod_spacing(cr_surroundings_lod(window.lod));
    for (size_t i = 0; i < count; i++) {
        join_distances(around[i], slack, maps, i);
        maps[FAR_MEAN][i] = around[i].far_mean;
        maps[HUMIDITY][i] = (float)cr_humidity_at(query->world, cr_window_place(window, i));
    }
    return CRATON_OK;
}

craton_status cr_natural_site(cr_query *query, cr_window window, uint32_t style, cr_scratch *work,
                              cr_site *site)
{
    *site = cr_bare_site(query->world, style, work);
    CR_TRY(cr_window_raster(query, window, &site->raster));
    size_t count = cr_box_count(window.box);
    float *memory = cr_scratch_allocate(work, count, MAP_COUNT * sizeof *memory + 1, query->error);
    if (!memory)
        return CRATON_ERROR_MEMORY;
    float *maps[MAP_COUNT];
    for (size_t i = 0; i < MAP_COUNT; i++)
        maps[i] = memory + i * count;
    site->raster.water = (uint8_t *)(memory + MAP_COUNT * count);
    site->raster.water_level = maps[LEVEL];
    site->raster.water_distance = maps[TO_WATER];
    site->maps[CR_MEASURE_NEAR_MEAN] = maps[NEAR_MEAN];
    site->maps[CR_MEASURE_FAR_MEAN] = maps[FAR_MEAN];
    site->maps[CR_MEASURE_DRAINAGE] = maps[DRAINAGE];
    site->maps[CR_MEASURE_TO_SEA] = maps[TO_SEA];
    site->maps[CR_MEASURE_TO_FRESH_WATER] = maps[TO_FRESH];
    site->maps[CR_MEASURE_HUMIDITY] = maps[HUMIDITY];

    cr_scratch spare = {.context = query->context};
    cr_site wider = cr_bare_site(query->world, style, &spare);
    craton_status status = read_relief(query, window, &wider, &site->raster, maps);
    if (status == CRATON_OK)
        status = add_surroundings(query, window, &spare, maps);
    craton_heightmap_release(wider.raster.heightmap);
    cr_scratch_release(&spare);
    if (status != CRATON_OK || window.lod > LAST_WASH_LOD)
        return status;
    return cr_measure_washes(query, window, &site->raster, work, &site->maps[CR_MEASURE_TO_WASH]);
}
